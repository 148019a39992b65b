/* The stroke, and the evidence for its waypoints. Decisions are made on the ground, and drawn
 * there. */
#include "draw.h"

enum { MOST_CHORDS = 24, LONG_STROKE = 1000, SAMPLE_STEP = 61, MOST_STROKE_WORK = 150000 };

static const float HOVER_REACH = 12;

static bool has_stroke(const struct frame *frame) {
    return frame->world.plan->mode == MODE_STROKE && frame->world.plan->waypoint_count >= 2;
}

/* Draws one segment in `every`. */
static void draw_segments(const struct frame *frame, size_t every) {
    const struct scene *scene = frame->world.scene;
    struct world_trail line = pen_trail(frame->pen, 1.5f, faded(COLOR_STROKE, 0.6f));
    /* Points within three pixels of the last one drawn add triangles and nothing to see. */
    vec3s last = scene->points[0];
    float least = 0;
    size_t segment = 0;
    for (size_t i = 0; i < scene->point_count; i++) {
        if (glms_vec3_distance2(last, scene->points[i]) < least * least &&
            i + 1 < scene->point_count) {
            continue;
        }
        last = scene->points[i];
        least = 3 / lens_zoom_at(&frame->pen->lens, last);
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
static double estimate_work(const struct frame *frame) {
    struct canvas *canvas = frame->pen->canvas;
    const size_t first_vertex = canvas->count;
    draw_segments(frame, SAMPLE_STEP);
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
void draw_stroke(const struct frame *frame) {
    if (!has_stroke(frame)) {
        return;
    }
    const size_t every = frame->world.scene->point_count > LONG_STROKE
                             ? (size_t)(estimate_work(frame) / MOST_STROKE_WORK) | 1
                             : 1;
    draw_segments(frame, every);
    if (every > 1) {
        labels_add_legend(frame->labels, COLOR_MUTED,
                          phrase("The stroke is too dense to show whole: 1 segment in %zu", every));
    }
}

static void draw_chord(const struct frame *frame, size_t first, size_t last, SDL_Color color) {
    const vec3s *points = frame->world.scene->points;
    pen_dashes(frame->pen, keel_to_ground(points[first]), keel_to_ground(points[last]), 1, color);
}

static void draw_distance(const struct frame *frame, const keel_pick *pick, SDL_Color color) {
    const vec3s *points = frame->world.scene->points;
    const vec3s point = keel_to_ground(points[pick->index]);
    const vec3s foot = pick->nearest.foot;
    /* The line metric's foot may lie beyond the chord. */
    const keel_nearest on_chord =
        keel_nearest_on_segment(foot, points[pick->chord_first], points[pick->chord_last]);
    pen_line(frame->pen, on_chord.foot, foot, 1, faded(color, 0.35f));
    pen_line(frame->pen, point, foot, 1.2f, color);
    pen_dot(frame->pen, foot, 2.5f, color);
}

static const char *ordinal_ending(size_t number) {
    static const char *const ENDINGS[] = {"th", "st", "nd", "rd"};
    return ENDINGS[number % 10 > 3 || number / 10 % 10 == 1 ? 0 : number % 10];
}

void draw_chords(const struct frame *frame) {
    const struct plan *plan = frame->world.plan;
    if (!has_stroke(frame)) {
        return;
    }
    draw_chord(frame, 0, frame->world.scene->point_count - 1, faded(COLOR_WAYPOINT, 0.6f));
    for (size_t order = 1; order + 2 <= plan->waypoint_count; order++) {
        const keel_pick *pick = plan_pick_in_order(plan, order);
        const struct phrase distance = figure(pick->nearest.distance);
        if (order > 1 && order <= MOST_CHORDS) {
            draw_chord(frame, pick->chord_first, pick->chord_last, faded(COLOR_WAYPOINT, 0.3f));
        }
        draw_distance(frame, pick, faded(COLOR_WAYPOINT, order == 1 ? 0.9f : 0.55f));
        if (plan->waypoint_count == 3) {
            frame_line_label(frame, keel_to_ground(frame->world.scene->points[pick->index]),
                             pick->nearest.foot, RANK_MAIN, COLOR_WAYPOINT,
                             phrase("farthest: %s m", distance.text));
        } else {
            frame_end_label(frame, pick->nearest.foot, frame->world.scene->points[pick->index],
                            order <= 8 ? RANK_MAIN : RANK_MINOR, COLOR_WAYPOINT,
                            phrase("%zu%s: %s m", order, ordinal_ending(order), distance.text));
        }
    }
}

/* A point is measured from the chord on which it last competed: that of the later chosen of the
 * waypoints on either side of it. */
void draw_hovered_distance(const struct frame *frame) {
    const struct plan *plan = frame->world.plan;
    const struct scene *scene = frame->world.scene;
    size_t index = 0;
    if (!has_stroke(frame) || !frame->world.has_pointer ||
        frame->world.hovered.kind != THING_NONE ||
        !lens_nearest(&frame->pen->lens, scene->points, scene->point_count, frame->world.pointer,
                      HOVER_REACH, &index)) {
        return;
    }
    const keel_pick *after = plan->picks + 1;
    while (after->index < index) {
        after++;
    }
    const keel_pick *winner = after[-1].order > after->order ? after - 1 : after;
    keel_pick pick = {.index = index, .chord_last = scene->point_count - 1};
    if (winner->order > 0) {
        pick.chord_first = winner->chord_first;
        pick.chord_last = winner->chord_last;
    }
    pick.nearest =
        keel_nearest_on_chord(scene->points[index], scene->points[pick.chord_first],
                              scene->points[pick.chord_last], (keel_metric)scene->metric);
    draw_chord(frame, pick.chord_first, pick.chord_last, faded(COLOR_TEXT, 0.5f));
    draw_distance(frame, &pick, COLOR_TEXT);
    pen_dot(frame->pen, scene->points[index], 3.5f, COLOR_TEXT);
    frame_label(frame, scene->points[index], 20, RANK_URGENT, COLOR_TEXT,
                phrase("point %zu: %s m", index, figure(pick.nearest.distance).text));
}

static bool is_waypoint(const struct plan *plan, size_t index) {
    for (size_t i = 0; i < plan->waypoint_count; i++) {
        if (plan->picks[i].index == index) {
            return true;
        }
    }
    return false;
}

void draw_other_metric(const struct frame *frame) {
    const struct plan *plan = frame->world.plan;
    if (!has_stroke(frame)) {
        return;
    }
    const char *name = frame->world.scene->metric == KEEL_METRIC_LINE ? "segment" : "line";
    size_t differences = 0;
    for (size_t i = 0; i < plan->other_metric_count; i++) {
        const keel_pick *pick = &plan->other_metric_picks[i];
        const vec3s point = frame->world.scene->points[pick->index];
        vec2s at;
        if (is_waypoint(plan, pick->index)) {
            continue;
        }
        draw_distance(frame, pick, faded(COLOR_FAULT, 0.7f));
        if (lens_project(&frame->pen->lens, point, &at)) {
            canvas_ring(frame->pen->canvas, at, 7, 2, COLOR_FAULT);
            labels_avoid(frame->labels, rect_around(at, 8));
        }
        frame_end_label(frame, pick->nearest.foot, point,
                        differences++ == 0 ? RANK_MAIN : RANK_MINOR, COLOR_FAULT,
                        phrase("%s metric picks this", name));
    }
    if (differences == 0) {
        labels_add_legend(
            frame->labels, COLOR_MUTED,
            phrase("The %s metric picks %s waypoints", name,
                   plan->other_metric_count == plan->waypoint_count ? "the same" : "fewer"));
    }
}

void draw_deviation(const struct frame *frame) {
    const keel_deviation *deviation = &frame->world.plan->deviation;
    if (!has_stroke(frame)) {
        return;
    }
    pen_line(frame->pen, deviation->on_stroke, deviation->on_route, 2, COLOR_FAULT);
    pen_dot(frame->pen, deviation->on_stroke, 3.5f, COLOR_FAULT);
    pen_dot(frame->pen, deviation->on_route, 3.5f, COLOR_FAULT);
    frame_line_label(frame, deviation->on_stroke, deviation->on_route, RANK_MAIN, COLOR_FAULT,
                     phrase("deviation: %s m", figure(deviation->distance).text));
}
