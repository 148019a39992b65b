/* The waypoints or control points of the unit being tuned, and those that its turning radius
 * misses. */
#include "evidence.h"
#include "layers.h"

/* Of more than this in view, only some are drawn. */
enum { MAX_DOTS = 400, MAX_MISSES = 32 };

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
    return plan->keel->waypoint_count <= MAX_NUMBERED ? WAYPOINT_RADIUS : DOT_RADIUS;
}

/* Those that were added to keep clear have no number, so the three are still 1, 2 and 3. */
static size_t number_of(const keel_plan *keel, size_t index) {
    size_t number = 1;
    for (size_t i = 0; i < index; i++) {
        number += !keel_plan_waypoint_was_added(keel, i);
    }
    return number;
}

static void draw_added_waypoint(const struct draw_context *context, vec2s at, bool selected) {
    for (int coat = 0; coat < 2; coat++) {
        const float reach = coat == 0 ? 9 : 6;
        canvas_polygon(context->canvas,
                       (vec2s[]){xy(at.x, at.y - reach), xy(at.x + reach, at.y + 0.7f * reach),
                                 xy(at.x - reach, at.y + 0.7f * reach)},
                       3, coat == 0 || selected ? COLOR_SAND : COLOR_WATER);
    }
}

static void draw_waypoint(const struct draw_context *context, size_t index, vec2s at) {
    const SDL_Color color = waypoint_color(context->plan);
    const bool selected =
        same_thing((struct thing){THING_WAYPOINT, index}, context->world->selected);
    const float radius = radius_of(context->plan);
    if (keel_plan_waypoint_was_added(context->plan->keel, index)) {
        draw_added_waypoint(context, at, selected);
        return;
    }
    canvas_disc(context->canvas, at, radius, selected ? color : COLOR_WATER);
    canvas_ring(context->canvas, at, radius, 1.8f, color);
    if (context->plan->keel->waypoint_count <= MAX_NUMBERED) {
        text_draw(context->canvas, rect_around(at, radius), ALIGN_CENTER, TEXT_SMALL,
                  selected ? COLOR_WATER : color,
                  phrase("%zu", number_of(context->plan->keel, index)).text);
    }
}

static void draw_misses(const struct draw_context *context) {
    const keel_plan *keel = context->plan->keel;
    int drawn = 0;
    for (size_t i = 0; keel->unlimited && i < keel->waypoint_count && drawn < MAX_MISSES; i++) {
        vec3s passing;
        vec2s at;
        double metres = 0;
        if (marker_place(context->lens, keel->waypoints[i], &at) &&
            waypoint_miss(context->plan, i, &passing, &metres)) {
            draw_rule(context, passing, keel->waypoints[i], 1.5f, COLOR_FAULT);
            pen_dot(context->pen, passing, 3, COLOR_FAULT);
            label_end(context, passing, keel->waypoints[i], drawn++ < 4 ? RANK_MAIN : RANK_MINOR,
                      COLOR_FAULT, phrase("missed by %s m", figure(metres).text));
        }
    }
}

/* Too many for markers: plain dots, of every so many. */
static void draw_dots(const struct draw_context *context, float in_view) {
    const keel_plan *keel = context->plan->keel;
    size_t every = 1;
    while (in_view > (float)(every * MAX_DOTS)) {
        every *= 2;
    }
    for (size_t i = 0; i < keel->waypoint_count; i += every) {
        vec2s at;
        if (marker_place(context->lens, keel->waypoints[i], &at)) {
            canvas_disc(context->canvas, at, 1.6f, COLOR_WAYPOINT);
        }
    }
    if (every > 1) {
        labels_add_legend(context->labels, COLOR_MUTED,
                          phrase("1 waypoint in %zu is shown; zoom in for more", every));
    }
}

void draw_waypoints(const struct draw_context *context) {
    const keel_plan *keel = context->plan->keel;
    const float in_view = waypoints_in_view(context->plan, context->lens);
    draw_misses(context);
    if (context->plan->uncleared) {
        labels_add_legend(context->labels, COLOR_SAND,
                          phrase("Triangles: waypoints added to keep clear of land"));
    }
    if (in_view > MAX_WAYPOINTS) {
        draw_dots(context, in_view);
        return;
    }
    const bool small = keel->waypoint_count > MAX_NUMBERED;
    const float radius = radius_of(context->plan);
    vec2s numbered[MAX_NUMBERED];
    size_t drawn = 0;
    for (size_t i = 0; i < keel->waypoint_count && drawn < (size_t)4 * MAX_DOTS; i++) {
        vec2s at;
        if (!marker_place(context->lens, keel->waypoints[i], &at)) {
            continue;
        }
        draw_halo(context, (struct thing){THING_WAYPOINT, i}, at, radius);
        if (small) {
            draw_waypoint(context, i, at);
            drawn++;
        } else if (has_room_for_number(numbered, drawn, at)) {
            draw_waypoint(context, i, at);
            numbered[drawn++] = at;
        } else {
            /* An outer ring alone, which leaves the earlier number readable. */
            canvas_ring(context->canvas, at, radius + 3.5f, 1.2f,
                        faded(waypoint_color(context->plan), 0.7f));
        }
    }
}

static void draw_again(const struct draw_context *context, size_t index) {
    const keel_plan *keel = context->plan->keel;
    vec2s at;
    if (index < keel->waypoint_count && marker_place(context->lens, keel->waypoints[index], &at)) {
        draw_waypoint(context, index, at);
    }
}

size_t waypoint_under_resting_hull(const struct world *world, float hull) {
    const struct plan *plan = world_route(world)->plan;
    const size_t count = plan->keel->waypoint_count;
    const double left = plan->length - world->moment->units[world->unit].motion.distance;
    return plan->length == 0 || left >= hull ? count : plan->closed ? 0 : count - 1;
}

/* That one, and the one that is hovered or selected. */
void draw_waypoints_over_ships(const struct draw_context *context) {
    const struct world *world = context->world;
    draw_again(context, waypoint_under_resting_hull(world, context->hull));
    const struct thing thing =
        world->hovered.kind == THING_WAYPOINT ? world->hovered : world->selected;
    if (thing.kind == THING_WAYPOINT) {
        draw_again(context, thing.index);
    }
}
