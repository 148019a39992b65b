/* What the guns do. It is all a function of each salvo's age, so seeking replays it. */
#include "evidence.h"
#include "ship_model.h"
#include "world.h"

#include <inttypes.h>

/* ---- Flash and smoke at the muzzles ---- */

static const float FLASH_SECONDS = 0.2f;
static const float SMOKE_SECONDS = 1.3f;

/* With a very short reload, only this many of the latest salvos smoke. */
enum { MAX_SMOKING = 8 };

/* The directions are a hull long. */
struct muzzle {
    vec3s at, outward, across;
    float points_per_hull;
};

static int muzzles_of(const struct draw_context *context, const struct salvo *salvo, keel_pose hull,
                      struct muzzle muzzles[GUNS_PER_SIDE]) {
    const float length = unit_drawn_length(context->scene, salvo->unit, context->hull);
    const struct ship_axes axes = unit_axes(context, salvo->unit, hull);
    struct barrel barrels[GUNS_PER_SIDE];
    const int count =
        barrels_of(&axes, &context->world->planned->units[salvo->unit]->mounts[salvo->mount],
                   salvo->off_bearing, barrels);
    for (int i = 0; i < count; i++) {
        const vec3s way = barrels[i].way;
        muzzles[i] = (struct muzzle){xyz_step(barrels[i].breech, way, barrels[i].length), way,
                                     glms_vec3_scale(starboard_of(way), length),
                                     length * lens_zoom_at(context->lens, hull.position)};
    }
    return count;
}

static void draw_flash(const struct draw_context *context, const struct muzzle *muzzle,
                       float life) {
    const float length = 0.1f + 0.2f * sqrtf(life);
    const vec3s widest = xyz_step(muzzle->at, muzzle->outward, length * 0.35f);
    pen_glow(context->pen, widest, 0.2f * muzzle->points_per_hull, faded(COLOR_FLAME, 0.6f * life));
    for (int core = 0; core < 2; core++) {
        const float width = (core ? 0.02f : 0.045f) * (0.5f + life / 2);
        pen_polygon(context->pen,
                    (vec3s[]){muzzle->at, xyz_step(widest, muzzle->across, width),
                              xyz_step(muzzle->at, muzzle->outward, length * (core ? 0.65f : 1)),
                              xyz_step(widest, muzzle->across, -width)},
                    4, faded(core ? COLOR_SPARK : COLOR_FLAME, 2.5f * life));
    }
}

static void draw_smoke(const struct draw_context *context, const struct muzzle *muzzle, float age) {
    vec3s center = xyz_step(muzzle->at, muzzle->outward, 0.1f + 0.3f * sqrtf(age));
    center.y += 0.12f * age * context->hull;
    pen_glow(context->pen, center, (0.08f + 0.2f * sqrtf(age)) * muzzle->points_per_hull,
             faded(HEX(0xC5CED6), 0.26f * fminf(age * 10, 1) * (1 - age) * (1 - age)));
}

static bool has_fired_since(const struct moment *moment, size_t shell) {
    const struct salvo *salvo = &moment->shells[shell].salvo;
    bool has_fired = false;
    for (size_t i = 0; i < shell; i++) {
        has_fired |= moment->shells[i].salvo.unit == salvo->unit &&
                     moment->shells[i].salvo.mount == salvo->mount;
    }
    return has_fired;
}

void draw_gunfire(const struct draw_context *context) {
    const struct moment *moment = context->moment;
    for (size_t i = 0; i < moment->shell_count && i < MAX_SMOKING; i++) {
        const struct salvo *salvo = &moment->shells[i].salvo;
        const float age = (float)moment->shells[i].age;
        struct muzzle muzzles[GUNS_PER_SIDE];
        int count = age < SMOKE_SECONDS ? muzzles_of(context, salvo, salvo->hull, muzzles) : 0;
        for (int gun = 0; gun < count; gun++) {
            draw_smoke(context, &muzzles[gun], age / SMOKE_SECONDS);
        }
        /* The flash stays on the muzzle as the ship moves on. */
        count = age < FLASH_SECONDS && !has_fired_since(moment, i)
                    ? muzzles_of(context, salvo, moment_pose(moment, salvo->unit), muzzles)
                    : 0;
        for (int gun = 0; gun < count; gun++) {
            draw_flash(context, &muzzles[gun], 1 - age / FLASH_SECONDS);
        }
    }
}

/* ---- Shells and their landings, which lie under the ships and markers ---- */

/* With a very short reload, only this many of the latest landings show. */
enum { MAX_LANDINGS = 6, SPARKS = 10 };

static const float HIT_SECONDS = 0.7f;
static const float TRAIL_SECONDS = 0.07f;

/* In metres, between neighbouring balls as they leave. They close up on the way. */
static const float BALL_SPACING = 0.16f * (float)HULL_LENGTH;

/* In metres along the way, so that the balls don't merge into a bar. Their mean is the shell. */
static const float STAGGER[GUNS_PER_SIDE] = {0.4f, -1.1f, 1.1f, -0.4f};

static SDL_Color flame_of(const struct scene *scene, const struct salvo *salvo) {
    return is_ship(scene, salvo->unit) ? COLOR_FLAME : HEX(0xFF8F8F);
}

static void draw_flight(const struct draw_context *context, const struct shell *shell) {
    const struct salvo *salvo = &shell->salvo;
    const float share = (float)shell->share;
    const vec3s way = glms_vec3_normalize(glms_vec3_sub(salvo->shot.aim, salvo->from));
    const vec3s tail =
        glms_vec3_lerp(shell->position, salvo->from, fminf(TRAIL_SECONDS / (float)shell->age, 1));
    const SDL_Color flame = flame_of(context->scene, salvo);
    if (!is_drawn_as_battery(&context->world->planned->units[salvo->unit]->mounts[salvo->mount])) {
        pen_fading_line(context->pen, shell->position, tail, 2.8f, faded(flame, 0.8f));
        pen_dot(context->pen, shell->position, 3.8f, color_mix(flame, COLOR_SPARK, 0.6f));
        return;
    }
    vec3s balls[GUNS_PER_SIDE];
    for (int gun = 0; gun < GUNS_PER_SIDE; gun++) {
        const float aside =
            ((float)gun - (GUNS_PER_SIDE - 1) / 2.0f) * BALL_SPACING * (1 - 0.55f * share);
        const vec3s offset =
            xyz_step(glms_vec3_scale(salvo->hull.heading, aside), way, STAGGER[gun]);
        balls[gun] = glms_vec3_add(shell->position, offset);
        pen_fading_line(context->pen, balls[gun], glms_vec3_add(tail, offset), 1.8f,
                        faded(flame, 0.6f));
    }
    for (int gun = 0; gun < GUNS_PER_SIDE; gun++) {
        pen_dot(context->pen, balls[gun], 2.8f,
                is_ship(context->scene, salvo->unit) ? COLOR_SPARK : flame);
    }
}

/* Sparks, which fly out from beyond the target's marker. */
static void draw_hit(const struct draw_context *context, const struct shell *shell, float age,
                     bool glows) {
    vec2s at;
    if (age >= 1 || !lens_project(context->lens, shell->salvo.shot.aim, &at)) {
        return;
    }
    const float life = 1 - age;
    const float reach = TARGET_RADIUS + 12 + 22 * sqrtf(age);
    if (glows) {
        canvas_glow(context->canvas, at, 1.5f * reach,
                    faded(flame_of(context->scene, &shell->salvo), 0.55f * life * life));
    }
    for (int i = 0; i < SPARKS; i++) {
        const float angle = 2 * GLM_PIf * (float)i / SPARKS + (float)(shell->salvo.tick % 7);
        const float far = reach * (i % 2 ? 1 : 0.85f);
        canvas_line(context->canvas, xy_around(at, far - 9 * life, angle),
                    xy_around(at, far, angle), 1.6f,
                    faded(flame_of(context->scene, &shell->salvo), life));
    }
}

static void draw_splash(const struct draw_context *context, const struct shell *shell, float age) {
    const vec3s place = shell->salvo.shot.aim;
    const float zoom = lens_zoom_at(context->lens, place);
    const float size = fmaxf((float)HIT_RADIUS, 16 / zoom);
    const float life = 1 - age;
    pen_glow(context->pen, place, size * zoom * (0.6f + age), faded(COLOR_FOAM, powf(life, 4)));
    pen_circle(context->pen, place, size * (0.2f + sqrtf(age)), 1.5f,
               faded(COLOR_FOAM, 0.7f * life));
    pen_circle(context->pen, place, size * 0.75f * age, 1.2f, faded(COLOR_FOAM, 0.5f * life));
}

void draw_shells(const struct draw_context *context) {
    int landings = 0;
    for (size_t i = 0; i < context->moment->shell_count; i++) {
        const struct shell *shell = &context->moment->shells[i];
        const float since = (float)fmax(shell->age - shell->salvo.shot.flight, 0);
        if (!shell->landed) {
            draw_flight(context, shell);
        } else if (landings++ >= MAX_LANDINGS) {
            continue;
        } else if (shell->hit) {
            draw_hit(context, shell, since / HIT_SECONDS, landings == 1);
        } else {
            draw_splash(context, shell, fminf(since / (float)SPLASH_SECONDS, 1));
        }
        if (shell->landed && !shell->hit && landings == 1) {
            label_point(context, shell->salvo.shot.aim, 16, RANK_MINOR, COLOR_FOAM,
                        phrase("miss: %s m", figure(shell->miss).text));
        }
    }
}

/* ---- Where the guns aim, and where the other leads would ---- */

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

void draw_aim(const struct draw_context *context) {
    if (!has_target(context) || context->gunner->mount_count == 0) {
        return;
    }
    const bool compared = shown(context->world, SHOW_COMPARE) && target_moves(context);
    if (target_moves(context) && !compared) {
        const struct leads leads =
            leads_of(context->world->planned, context->moment, context->world->gunner);
        draw_polyline(context, leads.track, TRACK_POINTS, 2.2f, faded(COLOR_FLAME, 0.85f));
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
    const struct leads leads =
        leads_of(context->world->planned, context->moment, context->world->gunner);
    draw_polyline(context, leads.track, TRACK_POINTS, 2.2f, faded(COLOR_FLAME, 0.85f));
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
