#include "stroke_table.h"

#include "log_file.h"

static bool add_point(void *context, const struct log_row *row, struct problem *problem) {
    struct course *course = context;
    const struct logged_vector *at = &row->position;
    if (!(row->parts & PART_POSITION)) {
        return FAIL(problem, "line %.0f: a coordinate is empty", (double)row->line);
    }
    if (!row->is_finite ||
        fmax(fmax(fabs(at->east.value), fabs(at->north.value)), fabs(at->up)) > WORLD_LIMIT) {
        return FAIL(problem, "line %.0f: each coordinate must be finite, and within ±1e6",
                    (double)row->line);
    }
    if (course->point_count == MAX_POINTS) {
        return FAIL(problem, "a stroke may have up to %d points", MAX_POINTS);
    }
    if (!course_reserve(course, course->point_count + 1)) {
        return FAIL(problem, "out of memory");
    }
    course->points[course->point_count++] = logged_point(at);
    return true;
}

bool stroke_table_read(FILE *stream, const struct log_options *options,
                       struct scene_reading *reading) {
    reading->scene = scene_default();
    struct log_reading table = {options, PART_POSITION, true, add_point, &reading->scene.ship};
    if (!log_read((struct log_source){stream}, &table)) {
        reading->problem = table.problem;
        scene_free(&reading->scene);
        return false;
    }
    reading->warning = table.warning;
    reading->is_foreign = true;
    return scene_finish_reading(reading);
}
