/* Where the guns aim, and where the other leads would. */
#include "layers.h"

#include <inttypes.h>

static const char *const LEAD_NAMES[LEAD_COUNT] = {"no lead", "linear lead", "exact lead"};

static SDL_Color lead_color(int lead) {
    return lead == KEEL_LEAD_EXACT    ? COLOR_FLAME
           : lead == KEEL_LEAD_LINEAR ? COLOR_FAULT
                                      : COLOR_STROKE;
}

static bool target_moves(const struct draw_context *context) {
    return context->moment->has_target && context->scene->targets[context->scene->engaged].moves;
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

static void add_score(const struct draw_context *context, int lead) {
    const struct lead_report *report = &context->moment->leads[lead];
    const char *in_use = lead == context->scene->lead ? " (in use)" : "";
    labels_add_legend(context->labels, lead_color(lead),
                      report->landed == 0
                          ? phrase("%s%s: no shell has landed", LEAD_NAMES[lead], in_use)
                          : phrase("%s%s: %" PRIu64 " of %" PRIu64 " hit, mean miss %.1f m",
                                   LEAD_NAMES[lead], in_use, report->hits, report->landed,
                                   report->mean_miss));
}

static void draw_track(const struct draw_context *context) {
    const vec3s *track = context->moment->track;
    pen_polyline(context->pen, track, TRACK_POINTS, 2.2f, faded(COLOR_FLAME, 0.85f));
    for (int i = 1; i < TRACK_POINTS; i++) {
        keep_clear(context, track[i - 1], track[i]);
    }
}

void draw_aim(const struct draw_context *context) {
    const struct moment *moment = context->moment;
    const keel_intercept *intercept = &moment->solution.intercept;
    const bool compared = shown(context->world, SHOW_COMPARE) && target_moves(context);
    if (target_moves(context) && !compared) {
        draw_track(context);
        add_score(context, context->scene->lead);
    }
    if (!moment->has_target || !intercept->found) {
        return;
    }
    const SDL_Color color = lead_color(context->scene->lead);
    draw_dashes(context, moment->ship.pose.position, intercept->aim, 1.2f,
                faded(color, moment->solution.hold == KEEL_HOLD_NONE ? 0.6f : 0.25f));
    if (!compared) {
        draw_cross_hair(context, intercept->aim, 7, color);
        label_end(context, moment->ship.pose.position, intercept->aim, RANK_MAIN, color,
                  phrase("aim: %.2f s of flight", intercept->flight));
    }
}

void draw_leads(const struct draw_context *context) {
    const struct moment *moment = context->moment;
    if (!target_moves(context)) {
        return;
    }
    const vec3s target = moment->targets[context->scene->engaged].pose.position;
    draw_track(context);
    for (int lead = LEAD_COUNT - 1; lead >= 0; lead--) {
        const struct lead_report *report = &moment->leads[lead];
        add_score(context, lead);
        if (!report->intercept.found) {
            continue;
        }
        if (lead == KEEL_LEAD_LINEAR) {
            draw_dashes(context, target, report->intercept.aim, 1.5f, lead_color(lead));
        }
        draw_cross_hair(context, report->intercept.aim, lead == KEEL_LEAD_EXACT ? 8 : 5,
                        lead_color(lead));
        const struct phrase text = phrase("%s: %.1f m off", LEAD_NAMES[lead], report->miss);
        if (lead == KEEL_LEAD_NONE) {
            label_traveller(context, target, 13, RANK_MAIN, lead_color(lead), text);
        } else {
            label_end(context, target, report->intercept.aim, RANK_MAIN, lead_color(lead), text);
        }
    }
}
