/* What shapes the route of the unit being tuned. */
#include "evidence.h"
#include "world.h"

/* ---- Waypoints or control points, and those that a turning radius misses ---- */

/* Of more than this in view, only some are drawn. */
enum { MAX_DOTS = 400, MAX_MISSES = 32 };

static const float DOT_RADIUS = 4.5f;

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

/* Of those that are too small to see at this zoom, only the widest is pointed out. */
static void draw_misses(const struct draw_context *context) {
    const keel_plan *keel = context->plan->keel;
    int drawn = 0;
    double widest = 0;
    for (size_t i = 0; keel->unlimited && keel->missed_by && i < keel->waypoint_count; i++) {
        widest = fmax(widest, keel->missed_by[i]);
    }
    for (size_t i = 0; keel->unlimited && i < keel->waypoint_count && drawn < MAX_MISSES; i++) {
        vec3s passing;
        vec2s at;
        double metres = 0;
        if (marker_place(context->lens, keel->waypoints[i], &at) &&
            waypoint_miss(context->plan, i, &passing, &metres) &&
            (metres == widest ||
             metres * lens_zoom_at(context->lens, passing) > WAYPOINT_RADIUS / 2)) {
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
        } else if (has_room_beside(numbered, drawn, at)) {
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

/* ---- Handles, or the control polygon ---- */

/* Where there are too many to show, only the handles this near to what is selected are. */
enum { NEARBY_HANDLES = 4, MAX_HANDLES_DRAWN = 2048 };

/* In points. A shorter handle would lie under its waypoint. */
static const float SHORTEST_HANDLE = 5;

static vec3s root_of(const struct plan *plan, size_t index) {
    return plan->keel->joins[index / 2].control[index % 2 ? 3 : 0];
}

static bool is_near_selection(struct thing selected, size_t index) {
    const size_t middle = selected.kind == THING_WAYPOINT ? 2 * selected.index : selected.index;
    return (selected.kind == THING_WAYPOINT || selected.kind == THING_HANDLE) &&
           index + NEARBY_HANDLES > middle && index < middle + NEARBY_HANDLES - 1;
}

static bool is_crowded(const struct plan *plan, const struct lens *lens) {
    return waypoints_in_view(plan, lens) > MAX_WAYPOINTS;
}

bool world_shows_handle(const struct world *world, const struct lens *lens, size_t index) {
    const struct plan *plan = world_route(world)->plan;
    if (!shown(world, SHOW_HANDLES) || index >= 2 * plan->keel->join_count) {
        return false;
    }
    const vec3s tip = plan_handle(plan, index);
    return same_thing(world->selected, (struct thing){THING_HANDLE, index}) ||
           (glms_vec3_distance(tip, root_of(plan, index)) * lens_zoom_at(lens, tip) >=
                SHORTEST_HANDLE &&
            (is_near_selection(world->selected, index) || !is_crowded(plan, lens)));
}

/* A knob: hollow at rest like a waypoint, larger under the pointer, and solid when selected. */
static bool draw_handle(const struct draw_context *context, size_t index) {
    const struct thing thing = {THING_HANDLE, index};
    const bool hovered = same_thing(thing, context->world->hovered);
    const bool selected = same_thing(thing, context->world->selected);
    const bool small = context->plan->keel->waypoint_count > MAX_NUMBERED;
    const float radius = (small ? 3.5f : 6) + (hovered ? 1.5f : 0);
    const vec3s tip = plan_handle(context->plan, index);

    vec2s at;
    const bool root_is_seen = marker_place(context->lens, root_of(context->plan, index), &at);
    const bool tip_is_seen = marker_place(context->lens, tip, &at);
    if (!tip_is_seen && !root_is_seen && small) {
        return false;
    }
    draw_rule(context, root_of(context->plan, index), tip, hovered || selected ? 1.8f : 1.2f,
              faded(COLOR_HANDLE, hovered || selected ? 1 : 0.6f));
    if (tip_is_seen) {
        draw_halo(context, thing, at, radius);
        canvas_disc(context->canvas, at, radius, selected ? COLOR_TEXT : COLOR_HANDLE);
        canvas_disc(context->canvas, at, radius - 2.3f,
                    hovered || selected ? COLOR_HANDLE
                                        : color_mix(COLOR_WATER, COLOR_HANDLE, 0.3f));
    }
    return true;
}

void draw_handles(const struct draw_context *context) {
    const keel_plan *keel = context->plan->keel;
    if (context->plan->mode == KEEL_MODE_BEZIER) {
        draw_polyline(context, keel->waypoints, keel->waypoint_count, 1.2f,
                      faded(COLOR_HANDLE, 0.6f));
        return;
    }
    const bool crowded = is_crowded(context->plan, context->lens);
    size_t drawn = 0;
    for (size_t i = 0; i < 2 * keel->join_count && drawn < MAX_HANDLES_DRAWN; i++) {
        if ((!crowded || is_near_selection(context->world->selected, i)) &&
            world_shows_handle(context->world, context->lens, i)) {
            drawn += draw_handle(context, i);
        }
    }
    if (crowded) {
        labels_add_legend(context->labels, COLOR_MUTED,
                          phrase("Select a waypoint, or zoom in, to see handles"));
    }
}

/* ---- De Casteljau's rows, closing in on the unit ---- */

/* More rows than this are thinned, or they would be one solid patch. */
enum { MAX_ROWS_DRAWN = 16 };

void draw_construction(const struct draw_context *context) {
    static struct construction construction; /* too large for a browser's stack */
    if (!construction_at(context->plan, context->moment->units[context->world->unit].motion,
                         &construction)) {
        return;
    }
    const size_t count = context->plan->keel->waypoint_count;
    const size_t every = (count - 1) / MAX_ROWS_DRAWN + 1;
    const vec3s *row = construction.rows;
    for (size_t length = count - 1; length >= 2; row += length--) {
        if ((length - 2) % every != 0) {
            continue;
        }
        const float depth = 1 - (float)(length - 2) / (float)(count - 2);
        const SDL_Color color = color_mix(COLOR_HANDLE, COLOR_WAYPOINT, depth);
        pen_polyline(context->pen, row, length, 1, faded(color, 0.3f + 0.55f * depth));
        for (size_t i = 0; i < length && (count <= 8 || length <= 4); i++) {
            pen_dot(context->pen, row[i], 2.5f, color);
        }
    }
    labels_add_legend(context->labels, COLOR_HANDLE,
                      phrase("De Casteljau, degree %zu, at t = %.3f", count - 1, construction.t));
}

/* ---- A line down to the water from whatever is raised, and its shadow there ---- */

static void draw_drop_line(const struct draw_context *context, vec3s point, SDL_Color color,
                           bool labelled) {
    const struct pen *pen = context->pen;
    const vec3s foot = keel_to_ground(point);
    vec2s at;
    if (point.y == 0) {
        return;
    }
    if (lens_project(&pen->lens, foot, &at)) {
        /* From straight above the shadow would be hidden, so there it falls a little aside. */
        const float aside = (1 - pen->lens.camera.perspective) *
                            glm_clamp(point.y * lens_zoom_at(&pen->lens, foot) / 3, -26, 26);
        const vec2s center = xy(at.x + aside, at.y + aside);
        vec2s rim[14];
        for (int i = 0; i < 14; i++) {
            rim[i] = xy_around(center, 10, (float)i * GLM_PIf / 7);
            rim[i].y = center.y + (rim[i].y - center.y) * -pen->lens.forward.y;
        }
        canvas_polygon(pen->canvas, rim, 14, faded(COLOR_SHADOW, 0.75f));
        canvas_line(pen->canvas, at, center, 1, faded(color, 0.6f));
        canvas_disc(pen->canvas, center, 2, color);
    }
    pen_line(pen, point, foot, 1, faded(color, 0.6f));
    if (labelled) {
        const struct phrase text = phrase("y %s m", figure(point.y).text);
        if (pen->lens.camera.perspective > 0.5f) {
            label_line(context, point, foot, RANK_MINOR, COLOR_MUTED, text);
        } else {
            label_point(context, point, TARGET_RADIUS + 10, RANK_MINOR, COLOR_MUTED, text);
        }
    }
}

void draw_drop_lines(const struct draw_context *context) {
    const keel_plan *keel = context->plan->keel;
    for (size_t i = 0; i < keel->waypoint_count && keel->waypoint_count <= MAX_WAYPOINTS; i++) {
        draw_drop_line(context, keel->waypoints[i], waypoint_color(context->plan), true);
    }
    for (size_t i = scene_unit_count(context->scene); i-- > 0;) {
        const int unit = context->scene->ids[i];
        if (!context->moment->units[unit].is_sunk) {
            draw_drop_line(context, moment_pose(context->moment, unit).position,
                           is_ship(context->scene, unit) ? COLOR_FOAM : COLOR_TEXT,
                           !is_ship(context->scene, unit));
        }
    }
}
