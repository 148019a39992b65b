/* A stroke, and the evidence for its waypoints. */
#include "evidence.h"
#include "world.h"

/* ---- What was kept of it, what jitter left out, and how far the route is from it ---- */

enum { LONG_STROKE = 1000, SAMPLE_STEP = 61, MAX_STROKE_WORK = 150000 };

/* Of what jitter left out. */
enum { MAX_MARKED = 12, MAX_POINTS_SHOWN = 200 };

#define COLOR_LEFT_OUT HEX(0xE8A9A0)

/* Draws one segment in `every`. */
static void draw_segments(const struct draw_context *context, size_t every, bool kept_clear) {
    const keel_plan *keel = context->plan->keel;
    const vec3s *points = context->course->points;
    const float opacity = context->world->drawing ? 0.8f : 0.5f;
    struct world_trail line = pen_trail(context->pen, 1.5f, faded(COLOR_STROKE, opacity));
    /* Points within three pixels of the last one drawn add triangles and nothing to see. */
    vec3s last = points[keel->kept[0]];
    float least = 0;
    size_t segment = 0;
    for (size_t i = 0; i < keel->kept_count; i++) {
        const vec3s point = points[keel->kept[i]];
        if (glms_vec3_distance2(last, point) < least * least && i + 1 < keel->kept_count) {
            continue;
        }
        if (kept_clear) {
            keep_labels_off_line(context, last, point);
        }
        last = point;
        least = 3 / lens_zoom_at(context->lens, last);
        if (segment++ % every <= 1) {
            pen_trail_to(&line, last);
        } else {
            pen_trail_end(&line);
        }
    }
    pen_trail_end(&line);
}

/* Roughly how many pixels' worth of work the whole stroke would be, from a sample of it that is
 * drawn and taken back. */
static double estimate_work(const struct draw_context *context) {
    struct canvas *canvas = context->canvas;
    const size_t first_vertex = canvas->count;
    draw_segments(context, SAMPLE_STEP, false);
    double work = 0;
    for (size_t i = first_vertex; i + 6 <= canvas->count; i += 6) {
        const SDL_Vertex *v = &canvas->vertices[i];
        work += 20 + fabsf(v[2].position.x - v[0].position.x) +
                fabsf(v[2].position.y - v[0].position.y);
    }
    canvas->count = first_vertex;
    return work / canvas->scale * SAMPLE_STEP;
}

/* A stroke that covers the screen many times over is thinned. */
void draw_stroke(const struct draw_context *context) {
    if (!has_stroke(context)) {
        return;
    }
    const size_t every = context->plan->keel->kept_count > LONG_STROKE
                             ? (size_t)(estimate_work(context) / MAX_STROKE_WORK) | 1
                             : 1;
    draw_segments(context, every, every == 1);
    if (every > 1) {
        labels_add_legend(context->labels, COLOR_MUTED,
                          phrase("The stroke is too dense to show whole: 1 segment in %zu", every));
    }
}

/* Draws the stretch with the kept points on either side. Returns how far the pen went. */
static float draw_stretch(const struct draw_context *context, struct left_out stretch) {
    const struct course *course = context->course;
    const size_t first = stretch.first - (stretch.first > 0);
    const size_t end = stretch.end + (stretch.end < course->point_count);
    const size_t step = (end - first) / MAX_POINTS_SHOWN + 1;
    struct world_trail line = pen_trail(context->pen, 1.5f, COLOR_LEFT_OUT);
    float length = 0;
    vec3s last = course->points[first];
    for (size_t i = first; i < end; i += step) {
        pen_trail_to(&line, course->points[i]);
        length += glms_vec3_distance(last, course->points[i]);
        last = course->points[i];
    }
    pen_trail_end(&line);
    return length;
}

/* Whether the points from `first` to before `end` are all about where the first is. */
static bool stays_put(const struct course *course, size_t first, size_t end) {
    size_t i = first;
    while (i < end &&
           glms_vec3_distance(course->points[i], course->points[first]) <= 2 * course->jitter) {
        i++;
    }
    return i == end;
}

/* A few points of a hook may stay, between the stretch and the stroke's end. */
static const char *name_of_stretch(const struct draw_context *context, struct left_out stretch) {
    const struct course *course = context->course;
    if (stays_put(course, stretch.end, course->point_count)) {
        return context->plan->closed ? "overlap" : "hook";
    }
    return stays_put(course, 0, stretch.first) ? "hook" : "pause";
}

/* It is a few pixels across, and often under a waypoint, so a broken ring points it out. */
static void mark_stretch(const struct draw_context *context, struct left_out stretch) {
    const vec3s middle = context->course->points[(stretch.first + stretch.end) / 2];

    const float across = (float)context->course->jitter * lens_zoom_at(context->lens, middle);
    const float radius = fminf(WAYPOINT_RADIUS + 4 + across, 150);
    vec2s at;
    if (!lens_project(context->lens, middle, &at)) {
        return;
    }
    for (int dash = 0; dash < 10; dash++) {
        canvas_arc(context->canvas, at, radius, (float)dash * GLM_PIf / 5, 0.34f, 1.1f,
                   faded(COLOR_LEFT_OUT, 0.7f));
    }
    label_point(context, middle, radius + 1, RANK_MINOR, COLOR_LEFT_OUT,
                phrase("%s left out", name_of_stretch(context, stretch)));
}

void draw_left_out(const struct draw_context *context) {
    const size_t kept_count = context->plan->keel->kept_count;
    if (!has_stroke(context) || kept_count == context->course->point_count) {
        return;
    }
    const size_t first_vertex = context->canvas->count;
    const float jitter = (float)context->course->jitter;
    int marked = 0;
    vec3s last_marked = glms_vec3_fill(FLT_MAX);
    for (size_t place = 0;
         place <= kept_count && context->canvas->count - first_vertex < MAX_STROKE_WORK / 10;
         place++) {
        const struct left_out stretch = left_out_before(context->plan, context->course, place);
        if (stretch.first == stretch.end || draw_stretch(context, stretch) < jitter / 4 ||
            context->world->drawing) {
            continue;
        }
        /* One pause may be several stretches. */
        const vec3s first = context->course->points[stretch.first];
        if (glms_vec3_distance(first, last_marked) > 3 * jitter && marked++ < MAX_MARKED) {
            mark_stretch(context, stretch);
            last_marked = first;
        }
    }
}

void draw_ring_light(const struct draw_context *context) {
    const float light = context->world->ring_light;
    vec2s at;
    if (light <= 0 || context->course->point_count == 0 ||
        !lens_project(context->lens, context->course->points[0], &at)) {
        return;
    }
    const float radius = WAYPOINT_RADIUS + 12 + 16 * (1 - light);
    canvas_glow(context->canvas, at, 34 + 24 * light, faded(COLOR_WAYPOINT, 0.5f * light));
    canvas_ring(context->canvas, at, radius, light < 1 ? 1.3f : 3, faded(COLOR_WAYPOINT, light));
    if (light >= 1) {
        label_point(context, context->course->points[0], radius + 6, RANK_URGENT, COLOR_WAYPOINT,
                    phrase("Release to close the ring"));
    }
}

void draw_deviation(const struct draw_context *context) {
    const keel_deviation *deviation = &context->plan->keel->deviation;
    if (!has_stroke(context)) {
        return;
    }
    const SDL_Color color = plan_strays(context->plan) ? COLOR_FAULT : COLOR_STROKE;
    draw_rule(context, deviation->on_stroke, deviation->on_route, 2, color);
    pen_dot(context->pen, deviation->on_stroke, 3.5f, color);
    pen_dot(context->pen, deviation->on_route, 3.5f, color);
    label_line(context, deviation->on_stroke, deviation->on_route, RANK_MAIN, color,
               phrase("deviation: %s m", figure(deviation->distance).text));
}

/* ---- Chords. Decisions are made on the ground, and drawn there ---- */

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
