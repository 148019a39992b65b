/* How the route of the unit being tuned turns. */
#include "evidence.h"
#include "layers.h"
#include "outline.h"

/* In points. */
static const double LONGEST_STRETCH = 7;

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
    const struct outline *outline =
        outline_trace(context->lens, plan->keel->route, LONGEST_STRETCH);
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
