/* The evidence for a stroke's waypoints. Decisions are made on the ground, and drawn there. */
#include "evidence.h"
#include "layers.h"

enum { MAX_CHORDS = 24 };

static const float HOVER_REACH = 12;

static void draw_chord(const struct draw_context *context, size_t first, size_t last,
                       SDL_Color color) {
    const vec3s *points = context->course->points;
    draw_dashes(context, keel_to_ground(points[first]), keel_to_ground(points[last]), 1, color);
}

static void draw_distance(const struct draw_context *context, const keel_pick *pick,
                          SDL_Color color) {
    const vec3s *points = context->course->points;
    const vec3s point = keel_to_ground(points[pick->index]);
    const vec3s foot = pick->nearest.foot;
    /* The line metric's foot may lie beyond the chord. */
    const keel_nearest on_chord =
        keel_nearest_on_segment(foot, points[pick->chord_first], points[pick->chord_last]);
    pen_line(context->pen, on_chord.foot, foot, 1, faded(color, 0.35f));
    draw_rule(context, point, foot, 1.2f, color);
    pen_dot(context->pen, foot, 2.5f, color);
}

static const char *ordinal_ending(size_t number) {
    static const char *const ENDINGS[] = {"th", "st", "nd", "rd"};
    return ENDINGS[number % 10 > 3 || number / 10 % 10 == 1 ? 0 : number % 10];
}

/* Without those that were added to keep clear. */
static size_t simplified_count(const struct plan *plan) {
    return (plan->uncleared ? plan->uncleared : plan->keel)->waypoint_count;
}

void draw_chords(const struct draw_context *context) {
    const struct plan *plan = context->plan;
    if (!has_stroke(context)) {
        return;
    }
    const size_t count = plan->keel->waypoint_count;
    const size_t chosen = simplified_count(plan) - (plan->closed ? 1 : 2);
    /* A ring's first chord has no length: it is the start. */
    if (!plan->closed) {
        draw_chord(context, plan->keel->picks[0].index, plan->keel->picks[count - 1].index,
                   faded(COLOR_WAYPOINT, 0.45f));
    }
    for (size_t order = 1; order <= chosen; order++) {
        const keel_pick *pick = plan_pick_in_order(plan, order);
        if (!pick || keel_plan_waypoint_was_added(plan->keel, (size_t)(pick - plan->keel->picks))) {
            return;
        }
        const struct phrase distance = figure(pick->nearest.distance);
        if (order > 1 && order <= MAX_CHORDS) {
            draw_chord(context, pick->chord_first, pick->chord_last, faded(COLOR_WAYPOINT, 0.3f));
        }
        draw_distance(context, pick, faded(COLOR_WAYPOINT, order == 1 ? 0.75f : 0.5f));
        if (chosen == 1) {
            label_line(context, keel_to_ground(context->course->points[pick->index]),
                       pick->nearest.foot, RANK_MAIN, COLOR_WAYPOINT,
                       phrase("farthest: %s m", distance.text));
        } else {
            label_end(context, pick->nearest.foot, context->course->points[pick->index],
                      order <= 8 ? RANK_MAIN : RANK_MINOR, COLOR_WAYPOINT,
                      phrase("%zu%s: %s m", order, ordinal_ending(order), distance.text));
        }
    }
}

void draw_hovered_distance(const struct draw_context *context) {
    const struct world *world = context->world;
    const struct course *course = context->course;
    size_t index = 0;
    if (!has_stroke(context) || !world->has_pointer || world->hovered.kind != THING_NONE ||
        !lens_nearest(context->lens, course->points, course->point_count, world->pointer,
                      HOVER_REACH, &index)) {
        return;
    }
    keel_pick pick;
    struct phrase text = phrase("point %zu: left out as jitter", index);
    if (measure_point(context->plan, course, index, &pick)) {
        draw_chord(context, pick.chord_first, pick.chord_last, faded(COLOR_TEXT, 0.5f));
        draw_distance(context, &pick, COLOR_TEXT);
        text = phrase("point %zu: %s m", index, figure(pick.nearest.distance).text);
    }
    pen_dot(context->pen, course->points[index], 3.5f, COLOR_TEXT);
    label_point(context, course->points[index], 20, RANK_URGENT, COLOR_TEXT, text);
}

void draw_other_metric(const struct draw_context *context) {
    const struct plan *plan = context->plan;
    if (!has_stroke(context)) {
        return;
    }
    const char *name = context->course->metric == KEEL_METRIC_LINE ? "segment" : "line";
    size_t differences = 0;
    for (size_t i = 0; i < plan->other_metric_count; i++) {
        const keel_pick *pick = &plan->other_metric_picks[i];
        const vec3s point = context->course->points[pick->index];
        vec2s at;
        if (is_picked(plan, pick->index)) {
            continue;
        }
        draw_distance(context, pick, faded(COLOR_FAULT, 0.7f));
        if (lens_project(context->lens, point, &at)) {
            canvas_ring(context->canvas, at, 7, 2, COLOR_FAULT);
            labels_avoid(context->labels, rect_around(at, 8));
        }
        label_end(context, pick->nearest.foot, point, differences++ == 0 ? RANK_MAIN : RANK_MINOR,
                  COLOR_FAULT, phrase("%s metric picks this", name));
    }
    if (differences == 0) {
        labels_add_legend(
            context->labels, COLOR_MUTED,
            phrase("The %s metric picks %s waypoints", name,
                   plan->other_metric_count == simplified_count(plan) ? "the same" : "fewer"));
    }
}
