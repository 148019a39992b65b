/* The routes that are sailed, and those that might have been. */
#include "evidence.h"
#include "layers.h"
#include "outline.h"

/* In points. */
static const double LONGEST_BEARING_STRETCH = 10;

/* Of a unit's other routes, this many are drawn before the present one, and as many after. */
enum { NEARBY_ROUTES = 8, MAX_AGROUND_DRAWN = 64, AGROUND_STEPS = 48 };

static struct world_trail bearing_trail(const struct draw_context *context, keel_side side) {
    return pen_trail(context->pen, side == KEEL_ON_LINE ? 1.5f : 4.5f, side_color(side));
}

static void draw_bearing(const struct draw_context *context, const struct outline *outline) {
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
            const vec3s point =
                plan_pose(
                    planned_route(planned, context->world->gunner, context->moment->tick)->plan,
                    change)
                    .position;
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

static void draw_shadow(const struct draw_context *context, const struct outline *outline) {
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

static void draw_present_route(const struct draw_context *context, int unit) {
    const struct world *world = context->world;
    const struct route *route = planned_route(world->planned, unit, context->moment->tick);
    if (!route || route->plan->length == 0) {
        return;
    }
    const bool is_prominent = unit == world->unit || unit == world->ship;
    const bool bearing = shown(world, SHOW_BEARING) && unit == world->gunner && has_target(context);
    const SDL_Color color =
        faded(route_color(context->scene, unit), is_prominent                    ? 1
                                                 : is_ship(context->scene, unit) ? 0.55f
                                                                                 : 0.35f);
    draw_turns_about(context, route, color);
    if (!bearing && shown(world, SHOW_CURVATURE) && unit == world->unit) {
        return;
    }
    const struct outline *outline = outline_trace(context->lens, route->plan->keel->route,
                                                  bearing ? LONGEST_BEARING_STRETCH : INFINITY);
    if (is_prominent && outline->gaps > 0) {
        labels_add_legend(context->labels, COLOR_MUTED,
                          phrase("The route is too dense to show whole: dots lie on it"));
    }
    if (is_prominent) {
        draw_shadow(context, outline);
        outline_keep_labels_off(outline, context);
    }
    if (bearing) {
        draw_bearing(context, outline);
    } else {
        outline_draw(outline, context->pen,
                     !is_prominent                   ? 1.4f
                     : is_ship(context->scene, unit) ? 2.6f
                                                     : 2.2f,
                     color);
    }
}

/* As far as it is sailed, with a dot where the next order finds the unit. */
static void draw_sailed_part(const struct draw_context *context, const struct route *route,
                             SDL_Color color) {
    const struct outline *outline =
        outline_trace(context->lens, route->plan->keel->route, INFINITY);
    struct world_trail line = pen_trail(context->pen, 1.6f, color);
    for (size_t i = 0; i < outline->count && outline->distances[i] < route->sailed; i++) {
        outline_step(outline, i, &line);
    }
    const vec3s end = plan_pose(route->plan, route->sailed).position;
    pen_trail_to(&line, end);
    pen_trail_end(&line);
    pen_dot(context->pen, end, 3, color);
}

void draw_other_routes(const struct draw_context *context) {
    const struct world *world = context->world;
    for (size_t i = 0; i < scene_unit_count(context->scene); i++) {
        const int id = context->scene->ids[i];
        const struct planned_unit *unit = world->planned->units[id];
        if (!unit) {
            continue;
        }
        const size_t now = planned_unit_at(unit, context->moment->tick)->route;
        const size_t reach = id == world->unit ? NEARBY_ROUTES : 1;
        for (size_t k = now > reach ? now - reach : 0; k < unit->route_count && k <= now + reach;
             k++) {
            if (k != now && unit->routes[k].plan->length > 0) {
                draw_sailed_part(
                    context, &unit->routes[k],
                    faded(route_color(context->scene, id), id == world->unit ? 0.38f : 0.2f));
            }
        }
        if (id != world->ship) {
            draw_present_route(context, id);
        }
    }
}

void draw_route(const struct draw_context *context) {
    draw_present_route(context, context->world->ship);
}

static void draw_stretch_aground(const struct draw_context *context, const keel_route *route,
                                 keel_stretch stretch, bool labelled) {
    vec3s points[AGROUND_STEPS + 1];
    for (int i = 0; i <= AGROUND_STEPS; i++) {
        keel_pose pose = {0};
        keel_route_at(route, stretch.from + (stretch.to - stretch.from) * i / AGROUND_STEPS, &pose);
        points[i] = pose.position;
    }
    pen_polyline(context->pen, points, AGROUND_STEPS + 1, 7, COLOR_SHADOW);
    pen_polyline(context->pen, points, AGROUND_STEPS + 1, 4, COLOR_FAULT);
    pen_dot(context->pen, points[0], 3.5f, COLOR_FAULT);
    pen_dot(context->pen, points[AGROUND_STEPS], 3.5f, COLOR_FAULT);
    if (labelled) {
        label_point(context, points[AGROUND_STEPS / 2], 10, RANK_URGENT, COLOR_FAULT,
                    phrase("aground for %s m", figure(stretch.to - stretch.from).text));
    }
}

void draw_aground(const struct draw_context *context) {
    size_t drawn = 0;
    for (size_t i = 0; i < scene_unit_count(context->scene); i++) {
        const struct route *route =
            planned_route(context->world->planned, context->scene->ids[i], context->moment->tick);
        const struct plan *plan = route && route->plan->length > 0 ? route->plan : NULL;
        for (size_t k = 0; plan && k < plan->aground_count && drawn < MAX_AGROUND_DRAWN; k++) {
            draw_stretch_aground(context, plan->keel->route, plan->aground[k], drawn++ < 4);
        }
    }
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
        const struct outline *outline = outline_trace(context->lens, plan->fitted->route, INFINITY);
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
    const struct outline *outline = outline_trace(context->lens, route, INFINITY);
    outline_draw(outline, context->pen, 1.5f, faded(COLOR_FAULT, 0.8f));
    outline_keep_labels_off(outline, context);
    labels_add_legend(context->labels, COLOR_FAULT, phrase("Pink line: the route with %s", legend));
}

void draw_shortcut_routes(const struct draw_context *context) {
    const struct plan *plan = context->plan;
    if (plan->uncleared) {
        draw_shortcut(context, plan->uncleared->route, "no waypoints added");
    } else if (plan->keel->unlimited) {
        draw_shortcut(context, plan->keel->unlimited, "no turning radius");
    }
}
