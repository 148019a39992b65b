/* Where the guns aim, and where the other leads would. */
#include "evidence.h"
#include "layers.h"

#include <inttypes.h>

static const char *const LEAD_NAMES[LEAD_COUNT] = {"no lead", "linear lead", "exact lead"};

static SDL_Color lead_color(int lead) {
    return lead == KEEL_LEAD_EXACT    ? COLOR_FLAME
           : lead == KEEL_LEAD_LINEAR ? COLOR_FAULT
                                      : COLOR_STROKE;
}

static bool target_moves(const struct draw_context *context) {
    return has_target(context) && context->gunner->mount_count > 0 &&
           (is_ship(context->scene, context->gunner->engaged) ||
            unit_moves(&context->scene->units[context->gunner->engaged]));
}

static void draw_cross_hair(const struct draw_context *context, vec3s point, float radius,
                            SDL_Color color) {
    vec2s at;
    if (!lens_project(context->lens, point, &at)) {
        return;
    }
    canvas_ring(context->canvas, at, radius, 4, faded(COLOR_SHADOW, 0.6f));
    canvas_ring(context->canvas, at, radius, 1.6f, color);
    for (int i = 0; i < 4; i++) {
        const float angle = GLM_PI_2f * (float)i;
        canvas_line(context->canvas, xy_around(at, radius - 3, angle),
                    xy_around(at, radius + 4, angle), 1.6f, color);
    }
    labels_avoid(context->labels, rect_around(at, radius + 4));
}

static int lead_in_use(const struct draw_context *context) {
    return context->scene->units[context->world->gunner].lead;
}

static void add_score(const struct draw_context *context, int lead) {
    const struct score *score = &context->gunner->scores[lead];
    const char *in_use = lead == lead_in_use(context) ? " (in use)" : "";
    labels_add_legend(
        context->labels, lead_color(lead),
        score->landed == 0
            ? phrase("%s%s: %s", LEAD_NAMES[lead], in_use,
                     context->moment->is_catching_up ? "counting…" : "no shell has landed")
            : phrase("%s%s: %" PRIu64 " of %" PRIu64 " hit, mean miss %.1f m", LEAD_NAMES[lead],
                     in_use, score->hits, score->landed,
                     score->total_miss / (double)score->landed));
}

static struct leads leads_in(const struct draw_context *context) {
    return leads_of(context->world->planned, context->moment, context->world->gunner);
}

static void draw_track(const struct draw_context *context, const vec3s *track) {
    pen_polyline(context->pen, track, TRACK_POINTS, 2.2f, faded(COLOR_FLAME, 0.85f));
    for (int i = 1; i < TRACK_POINTS; i++) {
        keep_labels_off_line(context, track[i - 1], track[i]);
    }
}

void draw_aim(const struct draw_context *context) {
    if (!has_target(context) || context->gunner->mount_count == 0) {
        return;
    }
    const bool compared = shown(context->world, SHOW_COMPARE) && target_moves(context);
    if (target_moves(context) && !compared) {
        const struct leads leads = leads_in(context);
        draw_track(context, leads.track);
        add_score(context, lead_in_use(context));
    }
    const struct mount_moment *mount = foremost_mount(context->gunner);
    const keel_shot *shot = &mount->shot;
    if (!shot->intercept.found) {
        return;
    }
    const SDL_Color color = lead_color(lead_in_use(context));
    draw_dashes(context, shot->from, shot->intercept.aim, 1.2f,
                faded(color, mount_bears(mount) ? 0.6f : 0.25f));
    if (!compared) {
        draw_cross_hair(context, shot->intercept.aim, 7, color);
        label_end(context, shot->from, shot->intercept.aim, RANK_MAIN, color,
                  phrase("aim: %.2f s of flight", shot->intercept.flight));
    }
}

void draw_leads(const struct draw_context *context) {
    if (!target_moves(context)) {
        return;
    }
    const vec3s target = target_place(context);
    const struct leads leads = leads_in(context);
    draw_track(context, leads.track);
    for (int lead = LEAD_COUNT - 1; lead >= 0; lead--) {
        const keel_intercept shot = leads.shots[lead];
        add_score(context, lead);
        if (!shot.found) {
            continue;
        }
        if (lead == KEEL_LEAD_LINEAR) {
            draw_dashes(context, target, shot.aim, 1.5f, lead_color(lead));
        }
        draw_cross_hair(context, shot.aim, lead == KEEL_LEAD_EXACT ? 8 : 5, lead_color(lead));
        const struct phrase text = phrase("%s: %.1f m off", LEAD_NAMES[lead], leads.misses[lead]);
        if (lead == KEEL_LEAD_NONE) {
            label_traveller(context, target, 13, RANK_MAIN, lead_color(lead), text);
        } else {
            label_end(context, target, shot.aim, RANK_MAIN, lead_color(lead), text);
        }
    }
}
