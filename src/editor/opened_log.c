#include "opened_log.h"

#include "edits.h"

#include "files.h"
#include "replay_file.h"

#include <stdlib.h>

struct opened_log *opened_log_parse(struct log_source text, const struct log_options *options,
                                    struct problem *problem) {
    struct opened_log *log = calloc(1, sizeof *log);
    if (!(log ? replay_read(text, options, &log->replay, problem)
              : FAIL(problem, "out of memory"))) {
        free(log);
        return NULL;
    }
    log->options = *options;
    log->text = (struct log_source){.bytes = text.bytes, .size = text.size};
    return log;
}

struct opened_log *opened_log_load(const char *path, const struct log_options *options,
                                   struct problem *problem) {
    FILE *stream = file_open(path, problem);
    if (!stream) {
        return NULL;
    }
    struct opened_log *log = opened_log_parse((struct log_source){stream}, options, problem);
    file_close(stream);
    if (log) {
        log->file = path_absolute(path);
    }
    return log;
}

void opened_log_destroy(struct opened_log *log) {
    if (log) {
        replay_free(&log->replay);
        free(log);
    }
}

bool opened_log_scene(const struct opened_log *log, struct scene_reading *reading) {
    const struct replay *replay = &log->replay;
    struct scene *scene = &reading->scene;
    scene_start(scene);
    struct course *course = &scene->units[FIRST_SHIP].course;
    if (!course_reserve(course, replay->row_count)) {
        return FAIL(&reading->problem, "out of memory");
    }
    for (size_t i = 0; i < replay->row_count; i++) {
        const struct replay_row *row = &replay->rows[i];
        course->points[course->point_count++] = row->unit.position;
        if (row->has_target && scene->target_count == 0) {
            edit_add_target(scene, row->target, &reading->problem);
        }
    }
    reading->warning = replay->warning;
    reading->is_foreign = log->file.text[0];
    return scene_finish_reading(reading);
}
