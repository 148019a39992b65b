/* The waypoints or control points of the unit in hand, and those that its turning radius misses. */
#include "bends.h"
#include "layers.h"

/* Of more than this in view, only some are drawn. */
enum { MOST_DOTS = 400, MOST_MISSES = 32 };

static const float DOT_RADIUS = 4.5f;

static bool has_room_for_number(const vec2s *numbered, size_t count, vec2s at) {
    for (size_t i = 0; i < count; i++) {
        if (glms_vec2_distance(numbered[i], at) < 1.7f * WAYPOINT_RADIUS) {
            return false;
        }
    }
    return true;
}

static float radius_of(const struct plan *plan) {
    return plan->keel->waypoint_count <= MOST_NUMBERED ? WAYPOINT_RADIUS : DOT_RADIUS;
}

static void draw_waypoint(const struct easel *easel, size_t index, vec2s at) {
    const SDL_Color color = waypoint_color(easel->plan);
    const bool selected = same_thing((struct thing){THING_WAYPOINT, index}, easel->world->selected);
    const float radius = radius_of(easel->plan);
    canvas_disc(easel->canvas, at, radius, selected ? color : COLOR_WATER);
    canvas_ring(easel->canvas, at, radius, 1.8f, color);
    if (easel->plan->keel->waypoint_count <= MOST_NUMBERED) {
        text_draw(easel->canvas, rect_around(at, radius), ALIGN_CENTER, TEXT_SMALL,
                  selected ? COLOR_WATER : color, phrase("%zu", index + 1).text);
    }
}

static void draw_misses(const struct easel *easel) {
    const keel_plan *keel = easel->plan->keel;
    int drawn = 0;
    for (size_t i = 0; keel->unlimited && i < keel->waypoint_count && drawn < MOST_MISSES; i++) {
        vec3s passing;
        vec2s at;
        double metres = 0;
        if (marker_place(easel->lens, keel->waypoints[i], &at) &&
            waypoint_miss(easel->plan, i, &passing, &metres)) {
            draw_rule(easel, passing, keel->waypoints[i], 1.5f, COLOR_FAULT);
            pen_dot(easel->pen, passing, 3, COLOR_FAULT);
            label_end(easel, passing, keel->waypoints[i], drawn++ < 4 ? RANK_MAIN : RANK_MINOR,
                      COLOR_FAULT, phrase("missed by %s m", figure(metres).text));
        }
    }
}

/* Too many for markers: plain dots, of every so many. */
static void draw_dots(const struct easel *easel, float in_view) {
    const keel_plan *keel = easel->plan->keel;
    size_t every = 1;
    while (in_view > (float)(every * MOST_DOTS)) {
        every *= 2;
    }
    for (size_t i = 0; i < keel->waypoint_count; i += every) {
        vec2s at;
        if (marker_place(easel->lens, keel->waypoints[i], &at)) {
            canvas_disc(easel->canvas, at, 1.6f, COLOR_WAYPOINT);
        }
    }
    if (every > 1) {
        labels_add_legend(easel->labels, COLOR_MUTED,
                          phrase("1 waypoint in %zu is shown; zoom in for more", every));
    }
}

void draw_waypoints(const struct easel *easel) {
    const keel_plan *keel = easel->plan->keel;
    const float in_view = waypoints_in_view(easel->plan, easel->lens);
    draw_misses(easel);
    if (in_view > MOST_WAYPOINTS) {
        draw_dots(easel, in_view);
        return;
    }
    const bool small = keel->waypoint_count > MOST_NUMBERED;
    const float radius = radius_of(easel->plan);
    vec2s numbered[MOST_NUMBERED];
    size_t drawn = 0;
    for (size_t i = 0; i < keel->waypoint_count && drawn < (size_t)4 * MOST_DOTS; i++) {
        vec2s at;
        if (!marker_place(easel->lens, keel->waypoints[i], &at)) {
            continue;
        }
        draw_halo(easel, (struct thing){THING_WAYPOINT, i}, at, radius);
        if (small) {
            draw_waypoint(easel, i, at);
            drawn++;
        } else if (has_room_for_number(numbered, drawn, at)) {
            draw_waypoint(easel, i, at);
            numbered[drawn++] = at;
        } else {
            /* An outer ring alone, which leaves the earlier number readable. */
            canvas_ring(easel->canvas, at, radius + 3.5f, 1.2f,
                        faded(waypoint_color(easel->plan), 0.7f));
        }
    }
}

static void draw_again(const struct easel *easel, size_t index) {
    const keel_plan *keel = easel->plan->keel;
    vec2s at;
    if (index < keel->waypoint_count && marker_place(easel->lens, keel->waypoints[index], &at)) {
        draw_waypoint(easel, index, at);
    }
}

/* The last one, as the unit comes to rest on it, and the one in hand. */
void draw_waypoints_over_ships(const struct easel *easel) {
    const struct world *world = easel->world;
    const struct plan *plan = easel->plan;
    if (plan->length > 0 && plan->length - easel->motion.distance < easel->hull) {
        draw_again(easel, plan->closed ? 0 : plan->keel->waypoint_count - 1);
    }
    const struct thing thing =
        world->hovered.kind == THING_WAYPOINT ? world->hovered : world->selected;
    if (thing.kind == THING_WAYPOINT) {
        draw_again(easel, thing.index);
    }
}
