#include "opened_log.h"

#include "edits.h"
#include "knots.h"

#include <cglm/struct/vec3.h>

#include <stdlib.h>

struct opened_log *opened_log_read(const char *path, struct log_source text,
                                   const struct log_options *options, struct problem *problem) {
    struct opened_log *log = calloc(1, sizeof *log);
    struct log_source source = text;
    source.path = path;
    if (!(log ? replay_read(source, options, &log->replay, problem)
              : FAIL(problem, "out of memory"))) {
        free(log);
        return NULL;
    }
    log->options = *options;
    log->options.in_window = true;
    log->file = path[0] ? path_absolute(path) : log->file;
    log->text = text;
    return log;
}

void opened_log_destroy(struct opened_log *log) {
    if (log) {
        replay_free(&log->replay);
        free(log);
    }
}

static void add_first_target(const struct replay *replay, struct scene_reading *reading) {
    for (size_t i = 0; i < replay->row_count; i++) {
        if (replay->rows[i].has_target) {
            edit_add_target(&reading->scene, replay->rows[i].target, &reading->problem);
            return;
        }
    }
}

bool opened_log_scene(const struct opened_log *log, struct scene_reading *reading) {
    const struct replay *replay = &log->replay;
    struct scene *scene = &reading->scene;
    scene_start(scene);
    struct course *course = &scene->units[scene_ship(scene, 0)].course;
    if (!course_reserve(course, replay->row_count)) {
        return FAIL(&reading->problem, "out of memory");
    }
    for (size_t i = 0; i < replay->row_count; i++) {
        course->points[course->point_count++] = replay->rows[i].unit.position;
    }
    add_first_target(replay, reading);
    reading->warning = replay->warning;
    reading->is_foreign = log->file.text[0];
    return scene_finish_reading(reading);
}

/* The next row to take that is somewhere else; or else this one. */
static size_t next_knot_row(const struct replay *replay, size_t row) {
    const size_t stride = replay->row_count / (MAX_POINTS / 3 - 2) + 1;
    const size_t last = replay->row_count - 1;
    for (size_t next = row; next < last;) {
        next = next + stride < last ? next + stride : last;
        if (!glms_vec3_eqv(replay->rows[next].unit.position, replay->rows[row].unit.position)) {
            return next;
        }
    }
    return row;
}

/* Each handle is a third of its own chord, so that no curve swings wide of uneven rows. */
static struct read_knot knot_between(vec3s before, vec3s at, vec3s after) {
    const vec3s way = glms_vec3_normalize(glms_vec3_sub(after, before));
    struct read_knot knot;
    for (int axis = 0; axis < 3; axis++) {
        knot.position[axis] = at.raw[axis];
        knot.in[axis] = -way.raw[axis] * glms_vec3_distance(before, at) / 3;
        knot.out[axis] = way.raw[axis] * glms_vec3_distance(at, after) / 3;
    }
    return knot;
}

bool opened_log_track(const struct opened_log *log, struct scene_reading *reading) {
    const struct replay_row *rows = log->replay.rows;
    scene_start(&reading->scene);
    struct knot_chain chain = {&reading->scene.units[scene_ship(&reading->scene, 0)].course};
    bool made = next_knot_row(&log->replay, 0) > 0 ||
                FAIL(&reading->problem, "the unit never moves, so it has no track");
    for (size_t before = 0, row = 0; made;) {
        const size_t next = next_knot_row(&log->replay, row);
        const struct read_knot knot = knot_between(
            rows[before].unit.position, rows[row].unit.position, rows[next].unit.position);
        made = knots_add(&chain, &knot, &reading->problem);
        if (next == row) {
            break;
        }
        before = row;
        row = next;
    }
    if (!made || !knots_finish(&chain, false, &reading->problem)) {
        scene_free(&reading->scene);
        return false;
    }
    add_first_target(&log->replay, reading);
    return scene_finish_reading(reading);
}
