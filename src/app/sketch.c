#include "sketch.h"

#include "picking.h"
#include "scale.h"
#include "strokes.h"

/* In points. */
static const float JITTER = 6;
static const float CLOSING_REACH = 18;
static const float LIGHTING_REACH = 80;

static double jitter_at(const struct lens *lens, vec3s point) {
    const double metres = JITTER / fmax(lens_zoom_at(lens, point), 1e-9);
    return two_figures(metres, metres);
}

bool sketch_begin(struct sketch *sketch, struct workspace *workspace, const struct lens *lens,
                  struct thing from, vec2s pressed_at, struct problem *problem) {
    const struct moment *moment = playback_moment(workspace->playback);
    vec3s start = lens->camera.focus;
    *sketch = (struct sketch){from.kind == THING_TARGET ? (int)from.index : UNIT_SHIP,
                              .may_close = from.kind != THING_SHIP, .center = pressed_at};
    if (from.kind == THING_NONE) {
        lens_pick(lens, pressed_at, 0, &start);
    } else {
        start = workspace_position(workspace, from);
        lens_project(lens, start, &sketch->center);
        sketch->height = start.y;
        sketch->clearance = glms_vec2_distance(sketch->center, pressed_at) + SHORTEST_STROKE / 2;
    }
    struct scene *scene = document_edit(&workspace->document);
    const double jitter = jitter_at(lens, start);
    if (from.kind == THING_NONE) {
        edit_begin_voyage(scene, jitter);
    } else if (!(from.kind == THING_SHIP
                     ? edit_begin_order(scene, moment, jitter, problem)
                     : edit_begin_target_route(scene, from.index, moment, jitter, problem))) {
        return false;
    }
    playback_hold(workspace->playback);
    workspace->resume = from.kind == THING_SHIP ? RESUME_ORDER : RESUME_MOORED;
    workspace->unit = sketch->unit;
    workspace->selected = (struct thing){THING_NONE};
    return true;
}

/* Whether the stroke has been well away from its start, and has come round to it. */
static bool is_ring(const struct course *course, const struct lens *lens) {
    const float far = 3 * CLOSING_REACH / fmaxf(lens_zoom_at(lens, course->points[0]), 1e-9f);
    size_t i = 0;
    while (i < course->point_count &&
           glms_vec3_distance(course->points[i], course->points[0]) < far) {
        i++;
    }
    return i < course->point_count && stroke_goes_round(course);
}

static float ring_light(const struct course *course, const struct lens *lens, vec2s at) {
    vec2s start;
    if (course->point_count < 3 || !lens_project(lens, course->points[0], &start)) {
        return 0;
    }
    const float gap = glms_vec2_distance(start, at);
    if (gap >= LIGHTING_REACH || !is_ring(course, lens)) {
        return 0;
    }
    /* A step short of full until it closes, so that the closing is seen. */
    return gap <= CLOSING_REACH ? 1
                                : 0.8f * (LIGHTING_REACH - gap) / (LIGHTING_REACH - CLOSING_REACH);
}

bool sketch_extend(struct sketch *sketch, struct workspace *workspace, const struct lens *lens,
                   vec2s at, struct problem *problem) {
    vec3s point;
    if (glms_vec2_distance(at, sketch->center) < sketch->clearance ||
        !pick_point(lens, at, sketch->height, &point)) {
        return true;
    }
    sketch->clearance = 0;
    struct scene *scene = document_edit(&workspace->document);
    if (!edit_extend_stroke(scene, sketch->unit, point, problem)) {
        return false;
    }
    struct course *course = scene_course_to_edit(scene, sketch->unit);
    sketch->ring_light = sketch->may_close ? ring_light(course, lens, at) : 0;
    course->closed = sketch->ring_light == 1;
    return true;
}

bool sketch_has_length(const struct sketch *sketch, const struct workspace *workspace) {
    return scene_course(&workspace->document.scene, sketch->unit)->point_count >= 2;
}
