/* The routes that are sailed, those that might have been, and what befalls a ship on them. */
#include "evidence.h"
#include "ship_model.h"
#include "world.h"

/* ---- A route as a line that looks smooth in this view ---- */

enum { DEEPEST_HALVING = 30, FIRST_STRETCHES = 16 };

/* In points. */
static const double FLAT_ENOUGH = 0.2;
static const double SHORT_ENOUGH = 3;
static const double TRUE_ENOUGH = 4;

/* Too large for a browser's stack. */
static struct route_outline traced;
static bool unsettled[MAX_OUTLINE_POINTS]; /* of the stretch that ends at each point */

/* Whether anything within `radius` of the point could be in view, and if so at what most zoom. */
static bool may_be_seen(const struct lens *lens, vec3s point, double radius, double *zoom) {
    const struct clip_point clip = lens_clip(lens, point);
    const double reach = 2 * radius / lens->camera.span;
    const double depth = reach * lens->camera.perspective / 2;
    *zoom = lens->viewport.h / lens->camera.span / fmax(clip.w - depth, NEAR_PLANE);
    return clip.w + depth > NEAR_PLANE && fabs(clip.y) - reach < clip.w + depth &&
           fabs(clip.x) - reach * lens->viewport.h / lens->viewport.w < clip.w + depth;
}

/* At most, in points; both are 0 for a stretch out of view. */
struct stretch {
    double length, bulge;
};

static struct stretch stretch_to(const struct lens *lens, size_t end) {
    const double length = traced.distances[end] - traced.distances[end - 1];
    const vec3s from = traced.points[end - 1];
    double zoom = 0;
    if (!may_be_seen(lens, from, length, &zoom) &&
        !may_be_seen(lens, keel_to_ground(from), length, &zoom)) {
        return (struct stretch){0};
    }
    /* A curve of this length between these ends stays within an ellipse of this half-width. */
    const double chord = glms_vec3_distance(from, traced.points[end]);
    return (struct stretch){length * zoom,
                            sqrt(fmax(length * length - chord * chord, 0)) / 2 * zoom};
}

static bool needs_halving(struct stretch stretch, double longest) {
    return (stretch.bulge > FLAT_ENOUGH && stretch.length > SHORT_ENOUGH) ||
           stretch.length > longest;
}

static void set_point(const keel_route *route, size_t index, double distance) {
    keel_pose pose = {0};
    keel_route_at(route, distance, &pose);
    traced.distances[index] = distance;
    traced.points[index] = pose.position;
    unsettled[index] = true;
}

/* In place, from the far end back. */
static void halve_unsettled(const keel_route *route, size_t added) {
    size_t from = traced.count - 1;
    traced.count += added;
    for (size_t to = traced.count - 1; to > from; from--) {
        traced.distances[to] = traced.distances[from];
        traced.points[to] = traced.points[from];
        unsettled[to--] = unsettled[from];
        if (unsettled[from]) {
            set_point(route, to--, (traced.distances[from - 1] + traced.distances[from]) / 2);
        }
    }
}

/* A level at a time, so that a route with too much detail is evenly coarse. */
const struct route_outline *outline_trace(const struct lens *lens, const keel_route *route,
                                          double longest) {
    traced.count = FIRST_STRETCHES + 1;
    traced.coarse = false;
    for (size_t i = 0; i < traced.count; i++) {
        set_point(route, i, keel_route_length(route) * (double)i / FIRST_STRETCHES);
    }
    for (int depth = 0; depth < DEEPEST_HALVING; depth++) {
        size_t added = 0;
        for (size_t i = 1; i < traced.count; i++) {
            unsettled[i] = unsettled[i] && needs_halving(stretch_to(lens, i), longest);
            added += unsettled[i];
        }
        traced.coarse = traced.count + added > MAX_OUTLINE_POINTS;
        if (added == 0 || traced.coarse) {
            break;
        }
        halve_unsettled(route, added);
    }
    traced.gaps = 0;
    for (size_t i = 1; i < traced.count; i++) {
        traced.gap_before[i] = traced.coarse && stretch_to(lens, i).bulge > TRUE_ENOUGH;
        traced.gaps += traced.gap_before[i];
    }
    return &traced;
}

/* Takes a line on to the point `index`, or across a gap, leaves a dot there. */
static void outline_step(const struct route_outline *outline, size_t index,
                         struct world_trail *line) {
    const bool mostly_gaps = 2 * outline->gaps > outline->count;
    if (outline->gap_before[index] || mostly_gaps) {
        pen_trail_end(line);
        pen_dot(line->pen, outline->points[index], 1.2f, line->trail.color);
    }
    pen_trail_to(line, outline->points[index]);
}

static void outline_draw(const struct route_outline *outline, const struct pen *pen, float width,
                         SDL_Color color) {
    struct world_trail line = pen_trail(pen, width, color);
    for (size_t i = 0; i < outline->count; i++) {
        outline_step(outline, i, &line);
    }
    pen_trail_end(&line);
}

static void outline_keep_labels_off(const struct route_outline *outline,
                                    const struct draw_context *context) {
    for (size_t i = 1; i < outline->count && !outline->coarse; i++) {
        keep_labels_off_line(context, outline->points[i - 1], outline->points[i]);
    }
}

/* ---- Routes ---- */

/* In points. */
static const double LONGEST_BEARING_STRETCH = 10;

/* Of a unit's other routes, this many are drawn before the present one, and as many after. */
enum { NEARBY_ROUTES = 8, MAX_QUEUED_DRAWN = 32 };

static struct world_trail bearing_trail(const struct draw_context *context, keel_side side) {
    return pen_trail(context->pen, side == KEEL_ON_LINE ? 1.5f : 4.5f, side_color(side));
}

static void draw_bearing(const struct draw_context *context, const struct plan *plan,
                         const struct route_outline *outline) {
    const struct planned_scene *planned = context->world->planned;
    keel_side side = bearing_at(planned, context->moment, context->world->gunner, 0);
    struct world_trail line = bearing_trail(context, side);
    outline_step(outline, 0, &line);
    for (size_t i = 1; i < outline->count; i++) {
        const keel_side next =
            bearing_at(planned, context->moment, context->world->gunner, outline->distances[i]);
        if (next != side && !outline->coarse) {
            const double change = bearing_change(planned, context->moment, context->world->gunner,
                                                 outline->distances[i - 1], outline->distances[i]);
            const vec3s point = plan_pose(plan, change).position;
            pen_trail_to(&line, point);
            pen_trail_end(&line);
            line = bearing_trail(context, next);
            pen_trail_to(&line, point);
        }
        side = next;
        outline_step(outline, i, &line);
        line.trail.color = side_color(side);
    }
    pen_trail_end(&line);
    labels_add_legend(context->labels, COLOR_MUTED,
                      phrase("Bearing: left in vermilion, right in green, neither in thin grey"));
}

static void draw_shadow(const struct draw_context *context, const struct route_outline *outline) {
    struct world_trail line = pen_trail(context->pen, 3, faded(COLOR_SHADOW, 0.7f));
    for (size_t i = 1; i < outline->count && !outline->coarse; i++) {
        if (outline->points[i - 1].y == 0 && outline->points[i].y == 0) {
            pen_trail_end(&line);
            continue;
        }
        if (!line.started) {
            pen_trail_to(&line, keel_to_ground(outline->points[i - 1]));
        }
        pen_trail_to(&line, keel_to_ground(outline->points[i]));
    }
    pen_trail_end(&line);
}

static SDL_Color route_color(const struct scene *scene, int unit) {
    return is_ship(scene, unit) ? COLOR_ROUTE : COLOR_TARGET_ROUTE;
}

/* The turns by which it comes about. */
static void draw_turns_about(const struct draw_context *context, const struct route *route,
                             SDL_Color color) {
    for (int returning = 0; returning < 2; returning++) {
        const keel_route *turn = keel_passage_turn(route->passage, returning);
        if (turn) {
            outline_draw(outline_trace(context->lens, turn, INFINITY), context->pen, 1.5f,
                         faded(color, 0.6f));
        }
    }
}

/* That may be the route of a leader that has sunk. */
static const struct route *sailed_route(const struct world *world, int unit) {
    const struct orders_so_far *step =
        planned_unit_at(world->planned->units[unit], world->moment->tick);
    return step->is_sunk ? NULL : step->sailing;
}

static void draw_present_route(const struct draw_context *context, int unit) {
    const struct world *world = context->world;
    const struct route *route = sailed_route(world, unit);
    if (!route || route->plan->length == 0) {
        return;
    }
    const bool is_prominent = unit == world->unit || unit == world->ship || route == context->route;
    const bool bearing = shown(world, SHOW_BEARING) && unit == world->gunner &&
                         route->id.unit == unit && has_target(context);
    const SDL_Color color =
        faded(route_color(context->scene, unit), is_prominent                    ? 1
                                                 : is_ship(context->scene, unit) ? 0.55f
                                                                                 : 0.35f);
    draw_turns_about(context, route, color);
    if (!bearing && shown(world, SHOW_CURVATURE) && route == context->route) {
        return;
    }
    const struct route_outline *outline = outline_trace(
        context->lens, route->plan->keel->route, bearing ? LONGEST_BEARING_STRETCH : INFINITY);
    if (is_prominent && outline->gaps > 0) {
        labels_add_legend(context->labels, COLOR_MUTED,
                          phrase("The route is too dense to show whole: dots lie on it"));
    }
    if (is_prominent) {
        draw_shadow(context, outline);
        outline_keep_labels_off(outline, context);
    }
    if (bearing) {
        draw_bearing(context, route->plan, outline);
    } else {
        outline_draw(outline, context->pen,
                     !is_prominent                   ? 1.4f
                     : is_ship(context->scene, unit) ? 2.6f
                                                     : 2.2f,
                     color);
    }
}

/* Up to a distance, with a dot there. One that is yet to be ordered is dotted. */
static void draw_part(const struct draw_context *context, const struct route *route, double end,
                      float width, SDL_Color color) {
    const vec3s last = plan_pose(route->plan, end).position;
    pen_dot(context->pen, last, 3, color);
    if (route->tick > context->moment->tick) {
        const double dots =
            fmin(end * context->lens->viewport.h / context->lens->camera.span / 7, 400);
        for (int i = 0; i < dots; i++) {
            pen_dot(context->pen, plan_pose(route->plan, end * i / dots).position, 1.3f,
                    faded((SDL_Color){color.r, color.g, color.b, 0xff}, 0.6f));
        }
        return;
    }
    const struct route_outline *outline =
        outline_trace(context->lens, route->plan->keel->route, INFINITY);
    struct world_trail line = pen_trail(context->pen, width, color);
    for (size_t i = 0; i < outline->count && outline->distances[i] < end; i++) {
        outline_step(outline, i, &line);
    }
    pen_trail_to(&line, last);
    pen_trail_end(&line);
}

/* Those of `owner` that a unit has in its queue, whole, since no order has cut them short yet. */
static void draw_queue(const struct draw_context *context, int id, int owner) {
    const struct planned_unit *unit = context->world->planned->units[owner];
    const struct orders_so_far *step =
        planned_unit_at(context->world->planned->units[id], context->moment->tick);
    keel_helm last = {0};
    keel_passage_helm(step->passage, keel_passage_arrival(step->passage), &last);
    for (size_t i = 0, drawn = 0; i < unit->route_count && drawn < MAX_QUEUED_DRAWN; i++) {
        const struct route *route = &unit->routes[i];
        if (route->number > step->sailing->number && route->number <= last.route &&
            route->begins > context->moment->seconds) {
            draw_part(
                context, route, route->plan->length, 2,
                faded(route_color(context->scene, id), id == context->world->unit ? 0.85f : 0.5f));
            drawn++;
        }
    }
}

/* Where a unit is between two times, halved until it looks smooth. A loop's jump is left out. */
static void trail_between(struct world_trail *line, const struct planned_scene *planned, int unit,
                          int64_t known, double from, double to, int depth) {
    const keel_motion first = planned_forecast(planned, unit, known, from);
    const keel_motion last = planned_forecast(planned, unit, known, to);
    const vec3s middle = planned_forecast(planned, unit, known, (from + to) / 2).pose.position;
    const float bulge =
        glms_vec3_distance(middle, glms_vec3_center(first.pose.position, last.pose.position));
    if (depth < 2 || (depth < 9 && bulge * lens_zoom_at(&line->pen->lens, middle) > 0.4f)) {
        trail_between(line, planned, unit, known, from, (from + to) / 2, depth + 1);
        trail_between(line, planned, unit, known, (from + to) / 2, to, depth + 1);
        return;
    }
    if (!line->started) {
        pen_trail_to(line, first.pose.position);
    }
    if (bulge > fmax(first.speed, last.speed) * (to - from)) {
        pen_trail_end(line);
    }
    pen_trail_to(line, last.pose.position);
}

static void draw_way_to_station(const struct draw_context *context, int unit) {
    const struct planned_scene *planned = context->world->planned;
    const struct moment *moment = context->moment;
    const double joins = time_on_station(planned, unit, moment->tick);
    const SDL_Color color = faded(COLOR_ROUTE, unit == context->world->ship ? 0.9f : 0.5f);
    if (joins > moment->seconds) {
        struct world_trail line = pen_trail(context->pen, 1.6f, color);
        trail_between(&line, planned, unit, moment->tick, moment->seconds, joins, 0);
        pen_trail_end(&line);
    }
    if (joins > moment->seconds && joins < moment->seconds + LONGEST_JOIN) {
        model_draw_ghost(context, planned_forecast(planned, unit, moment->tick, joins).pose, color);
    }
}

void draw_other_routes(const struct draw_context *context) {
    const struct world *world = context->world;
    for (size_t i = 0; i < scene_unit_count(context->scene); i++) {
        const int id = context->scene->ids[i];
        const struct planned_unit *unit = world->planned->units[id];
        if (!unit) {
            continue;
        }
        const struct orders_so_far *step = planned_unit_at(unit, context->moment->tick);
        const struct route *sailed = sailed_route(world, id);
        const size_t now = step->route;
        const size_t reach = id == world->unit ? NEARBY_ROUTES : step->is_sunk ? 0 : 1;
        for (size_t k = now > reach ? now - reach : 0;
             reach > 0 && k < unit->route_count && k <= now + reach; k++) {
            if (&unit->routes[k] != sailed && unit->routes[k].sailed > 0) {
                draw_part(context, &unit->routes[k], unit->routes[k].sailed, 1.6f,
                          faded(route_color(context->scene, id), id == world->unit ? 0.38f : 0.2f));
            }
        }
        if (sailed && sailed->id.unit != id) {
            draw_queue(context, id, sailed->id.unit);
        }
        if (sailed) {
            draw_queue(context, id, id);
        } else if (!step->is_sunk && step->leader != NO_UNIT) {
            draw_way_to_station(context, id);
        }
        if (id != world->ship) {
            draw_present_route(context, id);
        }
    }
}

void draw_route(const struct draw_context *context) {
    draw_present_route(context, context->world->ship);
}

static void add_hint(const struct draw_context *context, vec3s place, const char *text,
                     enum hint hint) {
    vec2s at;
    if (lens_project(context->lens, place, &at)) {
        labels_add(context->labels, (struct label){phrase("%s", text), at, 8,
                                                   color_mix(COLOR_ROUTE, COLOR_MUTED, 0.45f),
                                                   RANK_MAIN, .hint = hint});
    }
}

void draw_fitted_route(const struct draw_context *context) {
    const struct plan *plan = context->plan;
    if (context->world->drawing) {
        return;
    }
    if (plan->fitted) {
        const struct route_outline *outline =
            outline_trace(context->lens, plan->fitted->route, INFINITY);
        outline_draw(outline, context->pen, 5, faded(COLOR_ROUTE, 0.2f));
        outline_keep_labels_off(outline, context);
        add_hint(context, fitted_gain_place(plan), "Fit follows closer", HINT_FIT);
    }
    if (plan->needs_waypoints) {
        add_hint(context, plan->keel->deviation.on_stroke, "More waypoints would follow",
                 HINT_MORE_WAYPOINTS);
    }
}

static void draw_shortcut(const struct draw_context *context, const keel_route *route,
                          const char *legend) {
    const struct route_outline *outline = outline_trace(context->lens, route, INFINITY);
    outline_draw(outline, context->pen, 1.5f, faded(COLOR_FAULT, 0.8f));
    outline_keep_labels_off(outline, context);
    labels_add_legend(context->labels, COLOR_FAULT, phrase("Pink line: the route with %s", legend));
}

void draw_shortcut_routes(const struct draw_context *context) {
    const struct plan *plan = context->plan;
    const struct planned_scene *nimble = context->world->nimble;
    if (plan->uncleared) {
        draw_shortcut(context, plan->uncleared->route, "no waypoints added");
    } else if (nimble && plan->length > 0 && plan->keel->turn_radius > 0 &&
               context->course->rudder_length > 0) {
        const size_t index =
            (size_t)(context->route - context->world->planned->units[context->world->unit]->routes);
        draw_shortcut(context, nimble->units[context->world->unit]->routes[index].plan->keel->route,
                      "an instant rudder");
    } else if (plan->keel->unlimited) {
        draw_shortcut(context, plan->keel->unlimited, "no turning radius");
    }
}

/* ---- How the route of the unit being tuned turns ---- */

/* In points. */
static const double LONGEST_COLOR_STRETCH = 7;

static SDL_Color ramp_color(const struct ramp *ramp, double share) {
    const double place = share * (RAMP_COLORS - 1);
    const int below = (int)fmin(place, RAMP_COLORS - 2);
    return color_mix(ramp->colors[below], ramp->colors[below + 1], (float)(place - below));
}

void draw_curvature(const struct draw_context *context) {
    const struct plan *plan = context->plan;
    if (plan->length == 0) {
        return;
    }
    const struct sharpness_scale scale = sharpness_scale_of(plan);
    const struct ramp ramp = {phrase("Turn radius: over %s m", figure(scale.gentle).text),
                              phrase("%s m", figure(scale.sharp).text),
                              {HEX(0x3C86D0), HEX(0x9A7BFF), HEX(0xFF6FB0), HEX(0xFFE98A)}};
    const struct route_outline *outline =
        outline_trace(context->lens, plan->keel->route, LONGEST_COLOR_STRETCH);
    /* Wide enough to show on both sides of the Bearing overlay's line. */
    const bool under_bearing = shown(context->world, SHOW_BEARING) && has_target(context);
    struct world_trail line = pen_trail(context->pen, under_bearing ? 10 : 5, COLOR_ROUTE);
    for (size_t i = 0; i < outline->count; i++) {
        /* A trail colours a point when it is given the next. */
        outline_step(outline, i, &line);
        line.trail.color = ramp_color(&ramp, sharpness_at(plan, scale, outline->distances[i]));
    }
    pen_trail_end(&line);
    outline_keep_labels_off(outline, context);
    labels_add_ramp(context->labels, ramp);
}

void draw_tightest_turn(const struct draw_context *context) {
    struct turning_circle circle;
    if (!tightest_circle(context->plan, &circle)) {
        return;
    }
    const SDL_Color color = HEX(0xFFE98A);
    const struct phrase text = phrase("tightest turn: radius %s m", figure(circle.radius).text);
    const float points = (float)circle.radius * lens_zoom_at(context->lens, circle.touch);
    pen_circle(context->pen, circle.center, (float)circle.radius, 1.2f, faded(color, 0.7f));
    draw_rule(context, circle.center, circle.touch, 1.2f, faded(color, 0.7f));
    pen_dot(context->pen, circle.center, 2.5f, color);
    pen_dot(context->pen, circle.touch, 4.5f, color);
    if (points > 2 * WAYPOINT_RADIUS) {
        label_end(context, circle.center, circle.touch, RANK_MAIN, color, text);
    } else {
        label_point(context, circle.center, points + 6, RANK_MAIN, color, text);
    }
}

void draw_turns(const struct draw_context *context) {
    const struct plan *plan = context->plan;
    for (size_t i = 0; i < plan->turns.count; i++) {
        const vec3s point = plan_pose(plan, plan->turns.at[i].distance).position;
        vec2s at;
        if (lens_project(context->lens, point, &at)) {
            canvas_disc(context->canvas, at, 18, faded(COLOR_FAULT, 0.16f));
            canvas_ring(context->canvas, at, 18, 1.5f, COLOR_FAULT);
            label_point(context, point, 19, plan->turns.count > 4 ? RANK_MINOR : RANK_MAIN,
                        COLOR_FAULT, phrase("sharp turn: %.0f°", plan->turns.at[i].degrees));
        }
    }
}

/* ---- Dots at equal times, and the ghost that steps the curve parameter evenly instead ---- */

enum { MAX_TICKS = 160 };

static const double CLOSEST_TICKS = 34; /* points, on average */

void draw_ticks(const struct draw_context *context) {
    const struct lens *lens = context->lens;
    const struct even_times times =
        even_times_of(context->world->planned, context->world->unit, context->moment->tick,
                      CLOSEST_TICKS * lens->camera.span / lens->viewport.h, MAX_TICKS);
    const bool compare = shown(context->world, SHOW_COMPARE) && !context->world->nimble &&
                         is_ship(context->scene, context->world->unit);
    for (int i = 0; i < times.count; i++) {
        const keel_motion mark = even_times_mark(context->world->planned, context->world->unit,
                                                 context->moment->tick, times, i);
        pen_dot(context->pen, mark.pose.position, 2.7f, COLOR_FOAM);
        if (compare) {
            const keel_pose twin = even_parameter_twin(context->plan, mark);
            const vec3s across = starboard_of(twin.heading);
            const float reach = 6 / lens_zoom_at(lens, twin.position);
            pen_line(context->pen, xyz_step(twin.position, across, -reach),
                     xyz_step(twin.position, across, reach), 1.2f, COLOR_FAULT);
        }
    }
    if (times.count > 0) {
        labels_add_legend(
            context->labels, COLOR_MUTED,
            phrase("A dot every %g s%s", times.interval, compare ? "; bars are the ghost's" : ""));
    }
}

/* One at a time: a heavy ship's is its nimble self, and any other's steps evenly. */
void draw_ghost(const struct draw_context *context) {
    const struct world *world = context->world;
    const struct plan *plan = planned_route(world->planned, world->ship, world->moment->tick)->plan;
    if (!world->nimble && plan->length == 0) {
        return;
    }
    const keel_pose ghost =
        world->nimble ? planned_motion(world->nimble, world->unit, world->moment->seconds).pose
                      : even_parameter_twin(plan, context->moment->units[world->ship].motion);
    model_draw_ghost(context, ghost, COLOR_FAULT);
    label_traveller(context, ghost.position,
                    0.4f * context->hull * lens_zoom_at(context->lens, ghost.position), RANK_MAIN,
                    COLOR_FAULT,
                    phrase("%s", world->nimble ? "no slowing, instant rudder" : "even steps of t"));
}

/* ---- Hazards, from the planned scene's list alone ---- */

enum { MAX_HAZARDS_DRAWN = 64, MAX_HAZARDS_LABELLED = 4 };

/* The index of the ith to draw: those to come, and then those that are over. */
static size_t hazard_index(const struct hazards *hazards, size_t first, size_t i) {
    return first + i < hazards->count ? first + i : hazards->count - 1 - i;
}

void draw_hazard_tracks(const struct draw_context *context) {
    const struct planned_scene *planned = context->world->planned;
    const size_t first = coming_hazard(&planned->hazards, context->moment->seconds);
    const size_t count = SDL_min(planned->hazards.count, MAX_HAZARDS_DRAWN);
    for (size_t i = 0; i < 2 * count; i++) {
        const struct hazard *hazard =
            &planned->hazards.items[hazard_index(&planned->hazards, first, i % count)];
        const int units[] = {hazard->unit, hazard->other};
        for (size_t k = 0; k < COUNT_OF(units) && units[k] != NO_UNIT; k++) {
            struct world_trail line = i < count ? pen_trail(context->pen, 7, COLOR_SHADOW)
                                                : pen_trail(context->pen, 4, COLOR_FAULT);
            trail_between(&line, planned, units[k], INT64_MAX, hazard->from, hazard->to, 0);
            pen_trail_end(&line);
        }
    }
}

static struct phrase hazard_phrase(const struct scene *scene, const struct hazard *hazard) {
    if (hazard->kind == KEEL_HAZARD_COLLISION) {
        return phrase("ships %d and %d collide at %.1f s", scene_number(scene, hazard->unit),
                      scene_number(scene, hazard->other), hazard->from);
    }
    return phrase("%s aground at %.1f s",
                  scene->ship_count > 1 || !is_ship(scene, hazard->unit)
                      ? unit_phrase(scene, hazard->unit).text
                      : "runs",
                  hazard->from);
}

/* Where each begins. Of several in one place, as a line has, the sign is the next one's. */
void draw_hazard_signs(const struct draw_context *context) {
    const struct planned_scene *planned = context->world->planned;
    const size_t first = coming_hazard(&planned->hazards, context->moment->seconds);
    vec2s signs[MAX_HAZARDS_DRAWN];
    size_t count = 0;
    for (size_t i = 0; i < planned->hazards.count && i < MAX_HAZARDS_DRAWN; i++) {
        const struct thing thing = {THING_HAZARD, hazard_index(&planned->hazards, first, i)};
        const struct hazard *hazard = &planned->hazards.items[thing.index];
        const int other = hazard->other == NO_UNIT ? hazard->unit : hazard->other;
        const vec3s place =
            glms_vec3_center(planned_motion(planned, hazard->unit, hazard->from).pose.position,
                             planned_motion(planned, other, hazard->from).pose.position);
        vec2s at;
        if (!marker_place(context->lens, place, &at) || !has_room_beside(signs, count, at)) {
            continue;
        }
        signs[count++] = at;
        canvas_alert(context->canvas, at, 8, hazard->kind == KEEL_HAZARD_COLLISION);
        labels_add_mark(context->labels, at, 9, thing);
        if (count <= MAX_HAZARDS_LABELLED) {
            labels_add(context->labels,
                       (struct label){hazard_phrase(context->scene, hazard), at, 11, COLOR_FAULT,
                                      count == 1 ? RANK_URGENT : RANK_MAIN, .names = thing});
        }
    }
}
