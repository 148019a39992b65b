#include "scene_open.h"

#include "files.h"
#include "godot.h"

#include <cglm/struct/vec3.h>
#include <stdlib.h>
#include <string.h>

/* With fewer, the last may be the sum of the rest by chance. */
enum { FEWEST_ROWS_WITH_A_SUM = 5 };

struct stroke {
    struct course *course;
    size_t last_line;
    size_t units, first_rows; /* how many ids there have been; the rows that begin with the first */
    bool has_repeated_id;
};

/* Ids that never repeat are those of points, and not of units. */
static bool is_of_a_fleet(const struct stroke *stroke) {
    return stroke->units > 1 && stroke->has_repeated_id;
}

/* A stroke is one unit's track, so a fleet's other rows are left out. */
static bool is_wanted(struct stroke *stroke, size_t unit) {
    stroke->has_repeated_id |= unit > 0 && unit <= stroke->units;
    stroke->units = unit > stroke->units ? unit : stroke->units;
    if (is_of_a_fleet(stroke)) {
        stroke->course->point_count = stroke->first_rows;
    }
    stroke->first_rows += unit <= 1;
    return unit <= 1 || !is_of_a_fleet(stroke);
}

static bool add_point(void *context, const struct log_row *row, struct problem *problem) {
    struct stroke *stroke = context;
    struct course *course = stroke->course;
    const struct logged_vector *at = &row->position;
    if (!is_wanted(stroke, row->unit)) {
        return true;
    }
    if (!(row->parts & PART_POSITION)) {
        return FAIL(problem, "line %zu: a coordinate is empty", row->line);
    }
    if (!row->is_finite ||
        fmax(fmax(fabs(at->east.value), fabs(at->north.value)), fabs(at->up)) > WORLD_LIMIT) {
        return FAIL(problem, "line %zu: each coordinate must be finite, and within ±1e6",
                    row->line);
    }
    if (course->point_count == MAX_POINTS) {
        return FAIL(problem, "a stroke may have up to %d points", MAX_POINTS);
    }
    if (!course_reserve(course, course->point_count + 1)) {
        return FAIL(problem, "out of memory");
    }
    stroke->last_line = row->line;
    course->points[course->point_count++] = logged_point(at);
    return true;
}

/* Of the box round the first `count` points. */
static vec3s extent_of(const struct course *course, size_t count) {
    vec3s least = count > 0 ? course->points[0] : (vec3s){{0}}, most = least;
    for (size_t i = 1; i < count; i++) {
        least = glms_vec3_minv(least, course->points[i]);
        most = glms_vec3_maxv(most, course->points[i]);
    }
    return glms_vec3_sub(most, least);
}

/* A spreadsheet's total, under whatever name. Among the other points, it may be one of them. */
static void leave_out_a_sum(const struct stroke *stroke, struct problem *warning) {
    struct course *course = stroke->course;
    const size_t count = course->point_count;
    bool is_sum = count >= FEWEST_ROWS_WITH_A_SUM && glms_vec3_norm(course->points[count - 1]) > 1;
    for (int axis = 0; axis < 3 && is_sum; axis++) {
        double rest = course->points[count - 1].raw[axis];
        for (size_t i = 0; i + 1 < count; i++) {
            rest -= course->points[i].raw[axis];
        }
        is_sum = fabs(rest) <= 1e-5 * glms_vec3_norm(course->points[count - 1]);
    }
    if (is_sum) {
        const bool is_among = glms_vec3_eqv(extent_of(course, count), extent_of(course, count - 1));
        course->point_count -= !is_among;
        warning_add(warning, "line %zu is the sum of those above it, and is %s", stroke->last_line,
                    is_among ? "read as a point" : "left out");
    }
}

/* A route that climbs and goes nowhere north is a 2D game's, or has z up. */
static bool has_a_likely_shape(const struct course *course, struct log_reading *table) {
    const struct log_options *options = table->options;
    const vec3s span = extent_of(course, course->point_count);
    const double across = fmaxf(span.x, span.z);
    bool is_assumed = !table->frame.has_axes;
    for (int i = COLUMN_X; i < COLUMN_X + 3; i++) {
        is_assumed &= !options->renames.is_renamed[i];
    }
    if (is_assumed && span.y > fminf(span.x, span.z) && (table->is_bare || span.y > across / 4)) {
        struct problem doubt;
        problem_set(&doubt, "as height, %s spans %.3g m, but the route is only %.3g m wide; %s",
                    table->is_bare ? "column 2" : "y", span.y, fminf(span.x, span.z),
                    options->in_window ? "pick its axes"
                    : table->is_bare   ? "give --axes, or pick two with --columns, as in x=1,z=2"
                                       : "give --axes unity, or for a 2D game unity2d or screen");
        if (span.y > across / 4 && span.y > 10 * span.z) {
            return FAIL(&table->problem, "%s", doubt.text);
        }
        warning_add(&table->warning, "%s", doubt.text);
    }
    if (across > 0 && across < 1) {
        warning_add(&table->warning,
                    "the route is only %.2g m across; if its numbers are degrees of longitude and "
                    "latitude, turn them into metres first",
                    across);
    }
    return true;
}

bool table_open(struct log_source source, const struct log_options *options,
                struct scene_reading *reading, struct opened_as *opened) {
    scene_start(&reading->scene);
    struct stroke stroke = {&reading->scene.units[scene_ship(&reading->scene, 0)].course};
    struct log_reading table = {options, PART_POSITION, true, add_point, &stroke};
    const bool read = log_read(source, &table);
    if (read) {
        leave_out_a_sum(&stroke, &table.warning);
    }
    if (!read || !has_a_likely_shape(stroke.course, &table)) {
        reading->problem = table.problem;
        opened->lacks_columns = read || !(table.parts & PART_POSITION);
        scene_free(&reading->scene);
        return false;
    }
    if (is_of_a_fleet(&stroke)) {
        warning_add(&table.warning, "only the first of its %zu units is read%s", stroke.units,
                    unless_in_window(options, "; pick another with --only ID"));
    }
    const int up = table.frame.compass.up;
    *opened = (struct opened_as){OPENED_TABLE, table.frame, table.is_bare,
                                 up >= 0 && table.columns & column_bit(up)};
    reading->warning = table.warning;
    reading->is_foreign = true;
    return scene_finish_reading(reading);
}

static bool open_godot(const char *path, const struct log_options *options,
                       struct scene_reading *reading) {
    struct contents contents;
    if (!file_read(path, LARGEST_SCENE_FILE + 1, &contents, &reading->problem)) {
        return false;
    }
    const bool read = godot_curve_parse(contents.bytes, contents.size, options, reading);
    free(contents.bytes);
    return read;
}

/* A scene opens whatever name it was saved under. */
static bool open_if_scene(const char *path, struct scene_reading *reading) {
    struct scene_reading tried = {reading->overrides, reading->override_count};
    const bool read = file_is_plain(path) && scene_load(path, &tried);
    if (read || tried.override_at_fault) {
        *reading = tried;
    }
    return read;
}

static bool is_plain_text(const char *path) {
    return path_has_extension(path, "txt") || path_has_extension(path, "log");
}

enum opened_kind kind_of_file(const char *path) {
    if (path_has_extension(path, "tres") || path_has_extension(path, "tscn")) {
        return OPENED_GODOT;
    }
    return path_has_extension(path, "csv") || path_has_extension(path, "tsv") ||
                   path_has_extension(path, "jsonl") || path_has_extension(path, "ndjson") ||
                   (is_plain_text(path) && file_is_plain(path))
               ? OPENED_TABLE
               : OPENED_SCENE;
}

enum beginning { BEGINS_AS_OTHER, BEGINS_AS_SCENE, BEGINS_AS_LIST_OF_POSITIONS };

/* For a file that was not read as its name suggests. */
static enum beginning beginning_of(const char *path) {
    struct contents start;
    struct problem problem;
    if (!file_is_plain(path) || !file_read(path, 4096, &start, &problem)) {
        return BEGINS_AS_OTHER;
    }
    const char *list = strchr(start.bytes, '[');
    const char *item = list ? list + 1 + strspn(list + 1, " \t\r\n") : "";
    const bool is_scene =
        strstr(start.bytes, "\"points\"") || strstr(start.bytes, "\"targets\"") || *item == '[';
    const bool is_list = strchr(start.bytes, '{') == item && strstr(start.bytes, "\"position\"");
    free(start.bytes);
    return is_scene ? BEGINS_AS_SCENE : is_list ? BEGINS_AS_LIST_OF_POSITIONS : BEGINS_AS_OTHER;
}

bool scene_open(const char *path, const struct log_options *options, struct scene_reading *reading,
                struct opened_as *opened) {
    const enum opened_kind kind = kind_of_file(path);
    const struct log_source file = {.path = path};
    *opened = (struct opened_as){OPENED_SCENE};
    if (kind == OPENED_SCENE) {
        return scene_load(path, reading) ||
               (!reading->override_at_fault && beginning_of(path) == BEGINS_AS_LIST_OF_POSITIONS &&
                table_open(file, options, reading, opened));
    }
    if (is_plain_text(path) && (open_if_scene(path, reading) || reading->override_at_fault)) {
        return !reading->override_at_fault;
    }
    if (kind == OPENED_GODOT ? open_godot(path, options, reading)
                             : table_open(file, options, reading, opened)) {
        opened->kind = kind;
        return true;
    }
    if (reading->override_at_fault) {
        return false;
    }
    return is_plain_text(path) ? beginning_of(path) == BEGINS_AS_SCENE && scene_load(path, reading)
                               : open_if_scene(path, reading);
}
