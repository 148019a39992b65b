/* Motion along the route: the wake, equal-time ticks, the heading and the ghost. */
#include "compare.h"
#include "draw.h"

enum { MOST_TICKS = 160, WAKE_STEPS = 16 };

static const double CLOSEST_TICKS = 26; /* points */

/* The first of 1, 2 or 5 times a power of ten that is at least `least`. */
static double round_up(double least) {
    const double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

void draw_ticks(const struct frame *frame) {
    const struct plan *plan = frame->world.plan;
    const struct lens *lens = &frame->pen->lens;
    const double speed = frame->world.scene->speed;
    const double closest = CLOSEST_TICKS * lens->camera.span / lens->viewport.h;
    const double seconds = round_up(fmax(closest, plan->length / MOST_TICKS) / speed);
    if (plan->length == 0 || !isfinite(seconds)) {
        return;
    }
    for (int i = 1; i <= MOST_TICKS && i * seconds * speed < plan->length; i++) {
        const double distance = i * seconds * speed;
        pen_dot(frame->pen, plan_pose(plan, distance).position, 2.8f, COLOR_FOAM);
        if (shown(frame, SHOW_COMPARE)) {
            const keel_pose ghost = even_parameter_pose(plan, distance / plan->length);
            const vec3s across = starboard_of(ghost.heading);
            const float reach = 6 / lens_zoom_at(lens, ghost.position);
            pen_line(frame->pen, xyz_step(ghost.position, across, -reach),
                     xyz_step(ghost.position, across, reach), 1.2f, COLOR_FAULT);
        }
    }
    labels_add_legend(frame->labels, COLOR_MUTED,
                      phrase("A dot every %g s%s", seconds,
                             shown(frame, SHOW_COMPARE) ? "; bars are the ghost's" : ""));
}

void draw_heading(const struct frame *frame) {
    const keel_pose ship = frame->world.voyage->ship;
    const vec3s tip = xyz_step(ship.position, ship.heading, 1.25f * frame->hull);
    vec2s from;
    vec2s to;
    if (lens_project(&frame->pen->lens, ship.position, &from) &&
        lens_project(&frame->pen->lens, tip, &to)) {
        canvas_line(frame->pen->canvas, from, glms_vec2_lerp(from, to, 0.95f), 1.6f, COLOR_TEXT);
        canvas_arrowhead(frame->pen->canvas, to, from, 9, COLOR_TEXT);
        frame_label(frame, tip, 8, RANK_MINOR, COLOR_TEXT, phrase("h"));
    }
}

void draw_ghost(const struct frame *frame) {
    const struct plan *plan = frame->world.plan;
    const struct voyage *voyage = frame->world.voyage;
    if (plan->length == 0) {
        return;
    }
    keel_pose ghost = even_parameter_pose(plan, voyage->distance / plan->length);
    ghost.heading = glms_vec3_scale(ghost.heading, voyage->returning ? -1 : 1);
    draw_ship_outline(frame, ghost, COLOR_FAULT);
    frame_label(frame, ghost.position,
                0.4f * frame->hull * lens_zoom_at(&frame->pen->lens, ghost.position), RANK_MAIN,
                COLOR_FAULT, phrase("even steps of t"));
}

void draw_wake(const struct frame *frame) {
    const struct world *world = &frame->world;
    const struct voyage *voyage = world->voyage;
    const double length = world->plan->length;
    const double sailed = voyage->returning ? length - voyage->distance : voyage->distance;
    const double moored =
        world->scene->at_end == AT_END_STOP
            ? (double)voyage->tick - voyage_ticks_to_end(world->scene, world->plan)
            : 0;
    const float strength = (float)(1 - SDL_clamp(moored / TICKS_PER_SECOND, 0, 1));
    const double reach = fmin(2.2 * frame->hull, sailed);
    for (int way = -1; way <= 1 && strength > 0; way += 2) {
        struct world_trail line = pen_trail(frame->pen, 2, COLOR_FOAM);
        for (int i = 0; i <= WAKE_STEPS; i++) {
            const float age = (float)i / WAKE_STEPS;
            const double back = reach * age * (voyage->returning ? 1 : -1);
            const keel_pose pose = plan_pose(world->plan, voyage->distance + back);
            const float spread = 0.1f * frame->hull + 0.13f * (float)reach * age;
            pen_trail_to(&line,
                         xyz_step(pose.position, starboard_of(pose.heading), (float)way * spread));
            line.trail.color = faded(COLOR_FOAM, 0.4f * strength * (1 - age));
        }
        pen_trail_end(&line);
    }
}
