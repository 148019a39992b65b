#include "sketch.h"

#include "fields.h"
#include "order_edits.h"
#include "picking.h"
#include "scale.h"
#include "strokes.h"

/* In points. */
static const float JITTER = 6;
static const float CLOSING_REACH = 18;
static const float LIGHTING_REACH = 80;
static const float OVERSHOOT_REACH = 26;

/* A share of the stroke's size: how far past its start a ring may be drawn. */
static const float LONGEST_OVERSHOOT = 0.45f;

static double jitter_at(const struct lens *lens, vec3s point) {
    const double metres = JITTER / fmax(lens_zoom_at(lens, point), 1e-9);
    return two_figures(metres, metres);
}

/* Such orders are a plan of fire, which a target's new route must not wipe out. */
static bool engages_another(const struct unit *ship, int target) {
    size_t changes = 0;
    for (size_t i = 0; i < ship->order_count; i++) {
        changes += ship->orders[i].kind == ORDER_ENGAGE && ship->orders[i].engaged != target;
    }
    return changes > 0;
}

bool sketch_begin(struct sketch *sketch, struct workspace *workspace, const struct lens *lens,
                  struct thing from, vec2s pressed_at, struct problem *problem) {
    const struct moment *moment = playback_moment(workspace->playback);
    vec3s start = lens->camera.focus;
    *sketch = (struct sketch){from.kind == THING_NONE ? workspace->ship : (int)from.index,
                              from.kind == THING_SHIP ? moment->tick : 0, moment->tick,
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
        edit_begin_voyage(scene, sketch->unit, moment->tick, jitter);
    } else if (!(from.kind == THING_SHIP
                     ? edit_begin_order(scene, sketch->unit, moment, jitter, problem)
                     : edit_begin_target_route(scene, sketch->unit, moment, jitter, problem) &&
                           (engages_another(&scene->units[workspace->ship], sketch->unit) ||
                            edit_engage(scene, workspace->ship, sketch->unit, 0, problem)))) {
        return false;
    }
    playback_hold(workspace->playback, true);
    if (sketch->tick == 0) {
        playback_restart(workspace->playback);
    }
    workspace_select(workspace, (struct thing){THING_SHIP, (size_t)(is_ship(scene, sketch->unit)
                                                                        ? sketch->unit
                                                                        : workspace->ship)});
    workspace->unit = sketch->unit;
    workspace->selected = (struct thing){THING_NONE};
    return true;
}

/* Found anew each time, since an engage order may be given meanwhile. */
static struct route_id route_of(const struct sketch *sketch, const struct scene *scene) {
    return scene_route_at(scene, sketch->unit, sketch->tick);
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

/* A hand that closes a ring often runs on, along the way that it first went. */
static bool retraces_start(const struct course *course, const struct lens *lens, vec2s at) {
    const vec3s *points = course->points;
    float size = 0;
    for (size_t i = 1; i < course->point_count; i++) {
        size = fmaxf(size, glms_vec3_distance(points[0], points[i]));
    }
    size_t count = 1;
    while (count < course->point_count &&
           glms_vec3_distance(points[0], points[count]) < LONGEST_OVERSHOOT * size) {
        count++;
    }
    size_t nearest = 0;
    return lens_nearest(lens, points, count, at, OVERSHOOT_REACH, &nearest);
}

static float ring_light(const struct sketch *sketch, const struct course *course,
                        const struct lens *lens, vec2s at) {
    vec2s start;
    if (course->point_count < 3 || !lens_project(lens, course->points[0], &start)) {
        return 0;
    }
    const float gap = glms_vec2_distance(start, at);
    if (sketch->ring_light == 1 && retraces_start(course, lens, at)) {
        return 1;
    }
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
    if (!edit_extend_stroke(scene, route_of(sketch, scene), point, problem)) {
        return false;
    }
    struct course *course = scene_course(scene, route_of(sketch, scene));
    sketch->ring_light = sketch->may_close ? ring_light(sketch, course, lens, at) : 0;
    course->closed = sketch->ring_light == 1;
    return true;
}

bool sketch_has_length(const struct sketch *sketch, const struct workspace *workspace) {
    const struct scene *scene = &workspace->document.scene;
    const struct course course = course_in_force(scene, route_of(sketch, scene));
    return course.point_count > 2 ||
           (course.point_count == 2 && !glms_vec3_eqv(course.points[0], course.points[1]));
}
