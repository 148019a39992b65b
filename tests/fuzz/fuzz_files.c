/* Reads whatever libFuzzer offers as a log, a replay, a table and a Godot curve, and stops at any
 * broken promise. */
#include "godot.h"
#include "log_check.h"
#include "log_file.h"
#include "log_report.h"
#include "replay.h"
#include "scene.h"
#include "scene_open.h"

#include "hold.h"

#include <jansson.h>
#include <string.h>

static const char *const SCENES[] = {
    "{\"points\": [[0, 0], [6, 5], [12, 0]], \"at_end\": \"loop\"}",
    "{\"points\": [[0, 0], [0, 9], [9, 9]], \"at_end\": \"pingpong\", \"turn_radius\": 2}"};

static const struct planned_scene *planned_numbered(size_t number) {
    static struct planned_scene planned[COUNT_OF(SCENES)];
    if (!planned[number].units[scene_ship(&planned[number].scene, 0)]) {
        struct scene_reading reading = {0};
        HOLD(scene_parse(SCENES[number], strlen(SCENES[number]), &reading));
        HOLD(planned_update(&planned[number], &reading.scene, &reading.problem));
        scene_free(&reading.scene);
    }
    return &planned[number];
}

static void check_report(const struct log_report *report) {
    HOLD(report->judged > 0 && report->wrong_rows <= report->judged &&
         report->judged <= report->rows);
    HOLD(report->right + report->too_close + report->findings[FINDING_SIDE].count <= report->rows);
    for (int i = 0; i < MISTAKE_COUNT; i++) {
        HOLD(!report_names(report, i) || report->wrong_rows > 0);
    }
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    HOLD(stream);
    report_write_json(stream, report);
    HOLD(fflush(stream) == 0);
    json_t *json = json_loadb(text, size, 0, NULL);
    HOLD(json);
    json_decref(json);
    report_write_plain(stream, report);
    fclose(stream);
    free(text);
}

static void check_shown_track(const struct replay *replay) {
    HOLD(replay->row_count > 0);
    for (size_t i = 0; i < replay->row_count; i++) {
        const struct replay_row *row = &replay->rows[i];
        const vec3s heading = row->unit.heading;
        HOLD(isfinite(row->time) && replay_row_at(replay, row->time) == i);
        HOLD(fabsf(hypotf(hypotf(heading.x, heading.y), heading.z) - 1) < 1e-4f);
        for (int axis = 0; axis < 3; axis++) {
            HOLD(fabsf(row->unit.position.raw[axis]) <= WORLD_LIMIT);
            HOLD(fabsf(row->target.raw[axis]) <= WORLD_LIMIT);
        }
    }
}

static void check_replay(struct replay *replay) {
    for (size_t i = 0; i < replay->track_count; i++) {
        const struct log_report *report = &replay->report;
        replay_show(replay, i);
        HOLD(replay->row_count == (report->unit_count > 0 ? report->units[i].rows : report->rows));
        check_shown_track(replay);
    }
    replay_free(replay);
}

static void check_preview(FILE *stream, const struct log_options *options) {
    static struct log_preview preview;
    enum log_column roles[PREVIEW_COLUMNS];
    struct column_renames renames;
    log_read_preview((struct log_source){stream}, options, &preview);
    preview_guess(&preview, &options->renames, roles);
    preview_rename(&preview, roles, &renames);
}

/* The size picks them, so that one input always gets the same. */
static struct log_options options_for(size_t size) {
    static const char *const COLUMNS[] = {"x=1,z=2", "x=1,z=2,yaw=3,tx=4,tz=5,is_left=6",
                                          "x=pos.x,z=pos.z,ship_id="};
    struct log_options options = {
        size % 6 < AXES_COUNT ? (enum log_axes)(size % 6) : AXES_UNITY, size % 6 < AXES_COUNT,
        size % 11 == 0 ? UNITS_CM : UNITS_NOT_GIVEN, size % 13 == 0 ? 5 : 0};
    struct problem problem;
    snprintf(options.only, sizeof options.only, "%s", size % 17 > 0 ? "" : "a");
    snprintf(options.curve, sizeof options.curve, "%s", size % 5 > 1 ? "" : "Lane");
    HOLD(size % 19 >= COUNT_OF(COLUMNS) ||
         log_options_set_columns(&options, COLUMNS[size % 19], &problem));
    return options;
}

static void check_import(bool read, struct scene_reading *reading) {
    HOLD(read || reading->problem.text[0]);
    if (read) {
        HOLD(reading->is_foreign && scene_check(&reading->scene, &reading->problem));
        scene_free(&reading->scene);
    }
    *reading = (struct scene_reading){0};
}

static FILE *from_start(FILE *stream) {
    HOLD(stream && fseek(stream, 0, SEEK_SET) == 0);
    return stream;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static struct scene_reading reading;
    if (size == 0) {
        return 0;
    }
    char *text = malloc(size);
    HOLD(text);
    FILE *stream = fmemopen(memcpy(text, bytes, size), size, "rb");
    const struct log_options options = options_for(size);
    /* A check against a scene first samples its route, which costs more than all the rest. */
    struct log_checking checking = {&options, size % 29 < 2 ? planned_numbered(size % 29) : NULL};
    if (check_log(from_start(stream), &checking)) {
        check_report(&checking.report);
        log_report_free(&checking.report);
    } else {
        HOLD(checking.problem.text[0]);
    }
    struct replay replay;
    if (replay_read((struct log_source){from_start(stream)}, &options, &replay,
                    &checking.problem)) {
        check_replay(&replay);
    }
    check_import(table_open((struct log_source){from_start(stream)}, &options, &reading,
                            &(struct opened_as){0}),
                 &reading);
    check_preview(from_start(stream), &options);
    check_import(godot_curve_parse(text, size, &options, &reading), &reading);
    fclose(stream);
    free(text);
    return 0;
}
