/* The stroke: what was kept of it, what jitter left out, and how far the route is from it. */
#include "layers.h"
#include "stroke_points.h"

enum { LONG_STROKE = 1000, SAMPLE_STEP = 61, MOST_STROKE_WORK = 150000 };

/* Of what jitter left out. */
enum { MOST_MARKED = 12, MOST_POINTS_SHOWN = 200 };

#define COLOR_LEFT_OUT HEX(0xE8A9A0)

/* Draws one segment in `every`. */
static void draw_segments(const struct easel *easel, size_t every, bool kept_clear) {
    const keel_plan *keel = easel->plan->keel;
    const vec3s *points = easel->course->points;
    const float opacity = easel->world->drawing ? 0.8f : 0.5f;
    struct world_trail line = pen_trail(easel->pen, 1.5f, faded(COLOR_STROKE, opacity));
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
            keep_clear(easel, last, point);
        }
        last = point;
        least = 3 / lens_zoom_at(easel->lens, last);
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
static double estimate_work(const struct easel *easel) {
    struct canvas *canvas = easel->canvas;
    const size_t first_vertex = canvas->count;
    draw_segments(easel, SAMPLE_STEP, false);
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
void draw_stroke(const struct easel *easel) {
    if (!has_stroke(easel)) {
        return;
    }
    const size_t every = easel->plan->keel->kept_count > LONG_STROKE
                             ? (size_t)(estimate_work(easel) / MOST_STROKE_WORK) | 1
                             : 1;
    draw_segments(easel, every, every == 1);
    if (every > 1) {
        labels_add_legend(easel->labels, COLOR_MUTED,
                          phrase("The stroke is too dense to show whole: 1 segment in %zu", every));
    }
}

/* Draws the run with the kept points on either side. Returns how far the pen went. */
static float draw_run(const struct easel *easel, struct left_out run) {
    const struct course *course = easel->course;
    const size_t first = run.first - (run.first > 0);
    const size_t end = run.end + (run.end < course->point_count);
    const size_t step = (end - first) / MOST_POINTS_SHOWN + 1;
    struct world_trail line = pen_trail(easel->pen, 1.5f, COLOR_LEFT_OUT);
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

/* A few points of a hook may stay, between the run and the stroke's end. */
static const char *name_of_run(const struct easel *easel, struct left_out run) {
    const struct course *course = easel->course;
    if (stays_put(course, run.end, course->point_count)) {
        return easel->plan->closed ? "overlap" : "hook";
    }
    return stays_put(course, 0, run.first) ? "hook" : "pause";
}

/* It is a few pixels across, and often under a waypoint, so a broken ring points it out. */
static void mark_run(const struct easel *easel, struct left_out run) {
    const vec3s middle = easel->course->points[(run.first + run.end) / 2];

    const float across = (float)easel->course->jitter * lens_zoom_at(easel->lens, middle);
    const float radius = fminf(WAYPOINT_RADIUS + 4 + across, 150);
    vec2s at;
    if (!lens_project(easel->lens, middle, &at)) {
        return;
    }
    for (int dash = 0; dash < 10; dash++) {
        canvas_arc(easel->canvas, at, radius, (float)dash * GLM_PIf / 5, 0.34f, 1.1f,
                   faded(COLOR_LEFT_OUT, 0.7f));
    }
    label_point(easel, middle, radius + 1, RANK_MINOR, COLOR_LEFT_OUT,
                phrase("%s left out", name_of_run(easel, run)));
}

void draw_left_out(const struct easel *easel) {
    const size_t kept_count = easel->plan->keel->kept_count;
    if (!has_stroke(easel) || kept_count == easel->course->point_count) {
        return;
    }
    const size_t first_vertex = easel->canvas->count;
    const float jitter = (float)easel->course->jitter;
    int marked = 0;
    vec3s last_marked = glms_vec3_fill(FLT_MAX);
    for (size_t place = 0;
         place <= kept_count && easel->canvas->count - first_vertex < MOST_STROKE_WORK / 10;
         place++) {
        const struct left_out run = left_out_before(easel->plan, easel->course, place);
        if (run.first == run.end || draw_run(easel, run) < jitter / 4 || easel->world->drawing) {
            continue;
        }
        /* One pause may be several runs. */
        const vec3s first = easel->course->points[run.first];
        if (glms_vec3_distance(first, last_marked) > 3 * jitter && marked++ < MOST_MARKED) {
            mark_run(easel, run);
            last_marked = first;
        }
    }
}

void draw_ring_light(const struct easel *easel) {
    const float light = easel->world->ring_light;
    vec2s at;
    if (light <= 0 || easel->course->point_count == 0 ||
        !lens_project(easel->lens, easel->course->points[0], &at)) {
        return;
    }
    const float radius = WAYPOINT_RADIUS + 12 + 16 * (1 - light);
    canvas_glow(easel->canvas, at, 34 + 24 * light, faded(COLOR_WAYPOINT, 0.5f * light));
    canvas_ring(easel->canvas, at, radius, light < 1 ? 1.3f : 3, faded(COLOR_WAYPOINT, light));
    if (light >= 1) {
        label_point(easel, easel->course->points[0], radius + 6, RANK_URGENT, COLOR_WAYPOINT,
                    phrase("Release to close the ring"));
    }
}

void draw_deviation(const struct easel *easel) {
    const keel_deviation *deviation = &easel->plan->keel->deviation;
    if (!has_stroke(easel)) {
        return;
    }
    const SDL_Color color = plan_strays(easel->plan) ? COLOR_FAULT : COLOR_STROKE;
    draw_rule(easel, deviation->on_stroke, deviation->on_route, 2, color);
    pen_dot(easel->pen, deviation->on_stroke, 3.5f, color);
    pen_dot(easel->pen, deviation->on_route, 3.5f, color);
    label_line(easel, deviation->on_stroke, deviation->on_route, RANK_MAIN, color,
               phrase("deviation: %s m", figure(deviation->distance).text));
}
