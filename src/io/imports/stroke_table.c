#include "stroke_table.h"

#include "log_file.h"
#include "reading_words.h"

#include <cglm/struct/vec3.h>

/* With fewer, the last may be the sum of the rest by chance. */
enum { FEWEST_ROWS_WITH_A_SUM = 5 };

struct stroke {
    struct course *course;
    uint64_t last_line;
    bool has_several_units;
    double sums[3]; /* of every point but the last */
    vec3s least, most;
};

static bool add_point(void *context, const struct log_row *row, struct problem *problem) {
    struct stroke *stroke = context;
    struct course *course = stroke->course;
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
    const vec3s point = logged_point(at);
    const bool is_first = course->point_count == 0;
    for (int axis = 0; axis < 3 && !is_first; axis++) {
        stroke->sums[axis] += course->points[course->point_count - 1].raw[axis];
    }
    stroke->least = is_first ? point : glms_vec3_minv(stroke->least, point);
    stroke->most = is_first ? point : glms_vec3_maxv(stroke->most, point);
    stroke->last_line = row->line;
    stroke->has_several_units |= row->unit > 1;
    course->points[course->point_count++] = point;
    return true;
}

static bool ends_with_a_sum(const struct stroke *stroke) {
    const vec3s last = stroke->course->points[stroke->course->point_count - 1];
    bool is_sum = stroke->course->point_count >= FEWEST_ROWS_WITH_A_SUM && glms_vec3_norm(last) > 1;
    for (int axis = 0; axis < 3; axis++) {
        is_sum &= fabs(stroke->sums[axis] - last.raw[axis]) <= 1e-5 * glms_vec3_norm(last);
    }
    return is_sum;
}

static void warn_of_guesses(const struct stroke *stroke, struct log_reading *table) {
    const struct log_options *options = table->options;
    const vec3s span = glms_vec3_sub(stroke->most, stroke->least);
    const double across = fmaxf(span.x, span.z);
    if (across > 0 && across < 1) {
        warning_add(&table->warning,
                    "the route is only %.2g m across; if its numbers are degrees of longitude and "
                    "latitude, turn them into metres first",
                    across);
    }
    if (span.y > fminf(span.x, span.z) && (table->is_bare || span.y > across / 4)) {
        const bool y_is_up = table->frame.compass.up == 1;
        warning_add(
            &table->warning,
            "%s is read as height, and spans %.3g m, but the route is only %.3g m wide%s",
            !table->is_bare ? (y_is_up ? "y" : "z")
            : y_is_up       ? "column 2"
                            : "column 3",
            span.y, fminf(span.x, span.z),
            unless_in_window(options, table->is_bare
                                          ? "; pick others with --columns, as in x=1,z=2"
                                          : "; for a 2D game, give --axes unity2d or screen"));
    }
    if (ends_with_a_sum(stroke)) {
        warning_add(&table->warning,
                    "line %.0f is the sum of those above it, and is read as a point",
                    (double)stroke->last_line);
    }
    if (stroke->has_several_units) {
        warning_add(&table->warning, "the rows of several units are joined into one stroke%s",
                    unless_in_window(options, "; pick one with --only ID"));
    }
}

bool stroke_table_read(FILE *stream, const struct log_options *options,
                       struct scene_reading *reading, struct table_form *form) {
    scene_start(&reading->scene);
    struct stroke stroke = {&reading->scene.units[scene_ship(&reading->scene, 0)].course};
    struct log_reading table = {options, PART_POSITION, true, add_point, &stroke};
    if (!log_read((struct log_source){stream}, &table)) {
        reading->problem = table.problem;
        form->lacks_columns = !(table.parts & PART_POSITION);
        scene_free(&reading->scene);
        return false;
    }
    warn_of_guesses(&stroke, &table);
    const int up = table.frame.compass.up;
    *form =
        (struct table_form){table.frame, table.is_bare, up >= 0 && table.columns & column_bit(up)};
    reading->warning = table.warning;
    reading->is_foreign = true;
    return scene_finish_reading(reading);
}
