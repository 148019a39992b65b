/* The routes that are sailed, and the two that might have been. */
#include "bearing.h"
#include "layers.h"
#include "outline.h"
#include "stroke_points.h"

/* In points. */
static const double LONGEST_BEARING_STRETCH = 10;

static struct world_trail bearing_trail(const struct draw_context *context, keel_side side) {
    return pen_trail(context->pen, side == KEEL_ON_LINE ? 1.5f : 4.5f, side_color(side));
}

static void draw_bearing(const struct draw_context *context, const struct outline *outline) {
    const struct planned_scene *planned = context->world->planned;
    keel_side side = bearing_at(planned, context->moment, 0);
    struct world_trail line = bearing_trail(context, side);
    outline_step(outline, 0, &line);
    for (size_t i = 1; i < outline->count; i++) {
        const keel_side next = bearing_at(planned, context->moment, outline->distances[i]);
        if (next != side && !outline->coarse) {
            const double change = bearing_change(planned, context->moment,
                                                 outline->distances[i - 1], outline->distances[i]);
            const vec3s point = plan_pose(&planned->ship, change).position;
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

static bool is_coloured_by_curvature(const struct draw_context *context, int unit) {
    return shown(context->world, SHOW_CURVATURE) && context->world->unit == unit;
}

void draw_route(const struct draw_context *context) {
    const bool bearing = shown(context->world, SHOW_BEARING) && context->moment->has_target;
    if (!bearing && is_coloured_by_curvature(context, UNIT_SHIP)) {
        return;
    }
    const struct outline *outline =
        outline_trace(context->lens, context->world->planned->ship.keel->route,
                      bearing ? LONGEST_BEARING_STRETCH : INFINITY);
    if (outline->gaps > 0) {
        labels_add_legend(context->labels, COLOR_MUTED,
                          phrase("The route is too dense to show whole: dots lie on it"));
    }
    draw_shadow(context, outline);
    outline_keep_clear(outline, context);
    if (bearing) {
        draw_bearing(context, outline);
        return;
    }

    outline_draw(outline, context->pen, 2.6f, COLOR_ROUTE);
}

void draw_target_routes(const struct draw_context *context) {
    for (int unit = 0; unit < (int)context->scene->target_count; unit++) {
        const struct plan *plan = planned_plan(context->world->planned, unit);
        if (!plan || is_coloured_by_curvature(context, unit)) {
            continue;
        }
        const bool in_hand = unit == context->world->unit;
        const struct outline *outline = outline_trace(context->lens, plan->keel->route, INFINITY);
        outline_draw(outline, context->pen, in_hand ? 2.2f : 1.4f,
                     faded(COLOR_TARGET_ROUTE, in_hand ? 0.9f : 0.35f));
        if (in_hand) {
            outline_keep_clear(outline, context);
        }
    }
}

void draw_fitted_route(const struct draw_context *context) {
    const keel_plan *fitted = context->plan->fitted;
    if (!fitted || context->world->drawing) {
        return;
    }
    const struct outline *outline = outline_trace(context->lens, fitted->route, INFINITY);
    outline_draw(outline, context->pen, 5, faded(COLOR_ROUTE, 0.2f));
    outline_keep_clear(outline, context);
    label_point(context, fitted_gain_place(context->plan), 8, RANK_MAIN,
                color_mix(COLOR_ROUTE, COLOR_MUTED, 0.45f), phrase("Fit follows closer · F"));
}

void draw_unlimited_route(const struct draw_context *context) {
    const keel_route *unlimited = context->plan->keel->unlimited;
    if (!unlimited) {
        return;
    }
    const struct outline *outline = outline_trace(context->lens, unlimited, INFINITY);
    outline_draw(outline, context->pen, 1.5f, faded(COLOR_FAULT, 0.8f));
    outline_keep_clear(outline, context);
    labels_add_legend(context->labels, COLOR_FAULT,
                      phrase("Pink line: the route with no turning radius"));
}
