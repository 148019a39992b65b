#include "replay_file.h"

#include "files.h"
#include "log_check.h"
#include "log_file.h"
#include "paths.h"

#include <stdlib.h>
#include <string.h>

enum { ROWS_TO_FIND_A_SIDE = 1000, FIRST_CAPACITY = 1024 };

/* A longer wait between two rows is a clock that was set, not a pause worth playing. */
static const double LONGEST_WAIT = 3600;

struct loading {
    struct replay *replay;
    struct log_check *check;
    size_t capacity;
    size_t unplaced; /* rows at the start that have no position yet */
    double clock;    /* the log's own, at the last row that had one */
    bool has_clock;
};

static bool look_for_side(void *reading, const struct log_row *row, struct problem *problem) {
    (void)problem;
    return !(((struct log_reading *)reading)->parts & PART_SIDE) &&
           row->number < ROWS_TO_FIND_A_SIDE;
}

bool is_replay_file(const char *path, const struct log_options *options) {
    struct log_reading reading = {.options = options, .sink = look_for_side, .context = &reading};
    /* Only a plain file has a checksum. */
    if (strcmp(path, "-") != 0 && file_checksum(path) != 0) {
        log_load(path, &reading);
    }
    /* A JSON list of points is a scene, whatever else they hold, unless it is a whole log. */
    const unsigned needed = path_has_extension(path, "json") ? PARTS_OF_SIDE_CHECK : PART_SIDE;
    return has_parts(reading.parts, needed) && !reading.is_trace;
}

static bool is_in_world(const struct logged_vector *point) {
    return fabs(point->east.value) <= WORLD_LIMIT && fabs(point->north.value) <= WORLD_LIMIT &&
           fabs(point->up) <= WORLD_LIMIT;
}

static double wait_before(struct loading *loading, const struct log_row *row) {
    if (!(row->parts & PART_TIME) || !isfinite(row->time.value)) {
        return UNTIMED_ROW_SECONDS;
    }
    const double wait = loading->has_clock ? row->time.value - loading->clock : -1;
    loading->has_clock = true;
    loading->clock = row->time.value;
    /* Rows at one rounded time must still come one after another. */
    return wait >= 0 && wait <= LONGEST_WAIT ? fmax(wait, 1e-6) : UNTIMED_ROW_SECONDS;
}

static void place(struct loading *loading, const struct log_row *row, struct replay_row *played) {
    if (row->parts & PART_POSITION && is_in_world(&row->position)) {
        played->unit.position = logged_point(&row->position);
        for (; loading->unplaced > 0; loading->unplaced--) {
            loading->replay->rows[loading->unplaced - 1].unit.position = played->unit.position;
        }
    } else if (loading->unplaced == loading->replay->row_count) {
        loading->unplaced++;
    }
    const struct logged_vector *heading = &row->heading;
    const double length = ground_length(logged_length(heading), heading->up);
    if (length > 0 && isfinite(length)) {
        played->unit.heading =
            (vec3s){{(float)(heading->east.value / length), (float)(heading->up / length),
                     (float)(heading->north.value / length)}};
    }
}

static bool make_room(struct loading *loading, struct problem *problem) {
    struct replay *replay = loading->replay;
    if (replay->row_count == MAX_REPLAY_ROWS) {
        return FAIL(problem, "a replay takes up to 100,000 rows; `broadside check` takes more");
    }
    if (replay->row_count == loading->capacity) {
        loading->capacity = loading->capacity > 0 ? 2 * loading->capacity : FIRST_CAPACITY;
        struct replay_row *rows = realloc(replay->rows, loading->capacity * sizeof *rows);
        if (!rows) {
            return FAIL(problem, "out of memory");
        }
        replay->rows = rows;
    }
    return true;
}

static bool add_row(void *context, const struct log_row *row, struct problem *problem) {
    struct loading *loading = context;
    struct replay *replay = loading->replay;
    if (!make_room(loading, problem)) {
        return false;
    }
    const struct row_result result = log_check_row(loading->check, row);
    const double wait = wait_before(loading, row);
    struct replay_row played = {.unit.heading = {{0, 0, 1}}};
    if (replay->row_count > 0) {
        played = replay->rows[replay->row_count - 1];
        played.time += wait;
    }
    place(loading, row, &played);
    const struct sighting *sighting =
        row->sighting_count > 0 ? &row->sightings[result.sighting] : NULL;
    played.has_target = sighting && is_in_world(&sighting->target);
    played.target = played.has_target ? logged_point(&sighting->target) : played.target;
    played.answer = sighting ? sighting->answer : KEEL_SIDE_ERROR;
    played.truth = result.truth;
    played.verdict = result.verdict;
    played.findings = result.findings;
    replay->rows[replay->row_count++] = played;
    return true;
}

bool replay_read(struct log_source source, const struct log_options *options, struct replay *replay,
                 struct problem *problem) {
    *replay = (struct replay){0};
    struct loading loading = {replay, log_check_create(NULL, options->axes == AXES_UNREAL)};
    struct log_reading reading = {
        .options = options, .needed = PARTS_OF_SIDE_CHECK, .sink = add_row, .context = &loading};
    const bool read =
        (loading.check ? log_read(source, &reading) : FAIL(&reading.problem, "out of memory")) &&
        (loading.unplaced == 0 ||
         FAIL(&reading.problem, "no row has a position within 1e6 of the origin, to replay"));
    if (read) {
        replay_measure(replay);
        replay->report = log_check_report(loading.check, reading.parts);
        replay->verdict = report_verdict(&replay->report);
        replay->diagnosis = report_diagnosis(&replay->report);
        replay->warning = reading.warning;
    } else {
        *problem = reading.problem;
        replay_free(replay);
    }
    log_check_destroy(loading.check);
    return read;
}
