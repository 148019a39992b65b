#include "replay_file.h"

#include "files.h"
#include "log_check.h"
#include "log_file.h"

#include <stdlib.h>
#include <string.h>

enum { ROWS_TO_FIND_A_SIDE = 1000, FIRST_CAPACITY = 1024 };

/* A longer wait between two rows is a clock that was set, not a pause worth playing. */
static const double LONGEST_WAIT = 3600;

/* In seconds: of one unit, after the first. */
static const double LATEST_START = 86400;

struct unit_loading {
    size_t row_count, last_row;
    size_t next_place;         /* among the replay's rows */
    double first_clock, clock; /* the log's own, at its first and latest rows that had one */
    bool has_clock;
};

struct loading {
    struct log_check *check;
    struct replay_row *rows; /* in the file's order */
    size_t row_count, capacity;
    struct unit_loading units[MAX_IDS + 1]; /* by a row's `unit` */
};

static bool look_for_sides(void *reading, const struct log_row *row, struct problem *problem) {
    (void)problem;
    return !has_parts(((struct log_reading *)reading)->parts, PARTS_OF_SIDE_CHECK) &&
           row->number < ROWS_TO_FIND_A_SIDE;
}

bool is_replay_file(const char *path, const struct log_options *options) {
    struct log_reading reading = {.options = options, .sink = look_for_sides, .context = &reading};
    /* Only a plain file has a checksum. */
    if (strcmp(path, "-") != 0 && file_checksum(path) != 0) {
        log_load(path, &reading);
    }
    /* A JSON list of points is a scene, whatever else they hold, unless it is a whole log. */
    const bool may_be_scene =
        path_has_extension(path, "json") ||
        (reading.is_json && (path_has_extension(path, "txt") || path_has_extension(path, "log")));
    return !reading.is_trace && (has_parts(reading.parts, PARTS_OF_SIDE_CHECK) ||
                                 (reading.columns & column_bit(COLUMN_SIDE) && !may_be_scene));
}

static bool is_in_world(const struct logged_vector *point) {
    return fabs(point->east.value) <= WORLD_LIMIT && fabs(point->north.value) <= WORLD_LIMIT &&
           fabs(point->up) <= WORLD_LIMIT;
}

static double wait_before(struct unit_loading *unit, const struct log_row *row) {
    if (!(row->parts & PART_TIME) || !isfinite(row->time.value)) {
        return UNTIMED_ROW_SECONDS;
    }
    const double wait = unit->has_clock ? row->time.value - unit->clock : -1;
    unit->first_clock = unit->has_clock ? unit->first_clock : row->time.value;
    unit->has_clock = true;
    unit->clock = row->time.value;
    /* Rows at one rounded time must still come one after another. */
    return wait >= 0 && wait <= LONGEST_WAIT ? fmax(wait, 1e-6) : UNTIMED_ROW_SECONDS;
}

static void place(const struct log_row *row, struct replay_row *played) {
    if (row->parts & PART_POSITION && is_in_world(&row->position)) {
        played->unit.position = logged_point(&row->position);
        played->has_position = true;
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
    if (loading->row_count == MAX_REPLAY_ROWS) {
        return FAIL(problem, "a replay takes up to 100,000 rows; `broadside check` takes more");
    }
    if (loading->row_count == loading->capacity) {
        loading->capacity = loading->capacity > 0 ? 2 * loading->capacity : FIRST_CAPACITY;
        struct replay_row *rows = realloc(loading->rows, loading->capacity * sizeof *rows);
        if (!rows) {
            return FAIL(problem, "out of memory");
        }
        loading->rows = rows;
    }
    return true;
}

static bool add_row(void *context, const struct log_row *row, struct problem *problem) {
    struct loading *loading = context;
    struct unit_loading *unit = &loading->units[row->unit];
    struct row_result result;
    if (!make_room(loading, problem)) {
        return false;
    }
    if (!log_check_row(loading->check, row, &result)) {
        return FAIL(problem, "out of memory");
    }
    const double wait = wait_before(unit, row);
    struct replay_row played = {.unit.heading = {{0, 0, 1}}, .unit_index = (uint16_t)row->unit};
    if (unit->row_count++ > 0) {
        played = loading->rows[unit->last_row];
        played.time += wait;
    }
    place(row, &played);
    const struct sighting *sighting =
        row->sighting_count > 0 ? &row->sightings[result.sighting] : NULL;
    played.has_target = sighting && is_in_world(&sighting->target);
    played.target = played.has_target ? logged_point(&sighting->target) : played.target;
    played.target_index = sighting ? (uint16_t)sighting->index : 0;
    played.answer = sighting ? sighting->answer : KEEL_SIDE_ERROR;
    played.truth = result.truth;
    played.verdict = result.verdict;
    played.findings = result.findings;
    played.number = (uint32_t)row->number;
    unit->last_row = loading->row_count;
    loading->rows[loading->row_count++] = played;
    return true;
}

/* Rows before a unit's first position take that one, or else `fallback`. */
static void place_first_rows(struct replay_track track, vec3s fallback) {
    size_t first = 0;
    while (first < track.row_count && !track.rows[first].has_position) {
        first++;
    }
    const vec3s position = first < track.row_count ? track.rows[first].unit.position : fallback;
    for (size_t i = 0; i < first; i++) {
        track.rows[i].unit.position = position;
    }
}

/* Puts each unit's rows together, on one clock. In a fleet, rows of no unit are not played. */
static bool sort_into_tracks(struct loading *loading, struct replay *replay,
                             struct problem *problem) {
    const size_t first_unit = replay->report.unit_count > 0;
    struct unit_loading *units = &loading->units[first_unit];
    const struct replay_row *placed = loading->rows;
    while (placed < loading->rows + loading->row_count && !placed->has_position) {
        placed++;
    }
    if (loading->row_count == 0 || placed == loading->rows + loading->row_count) {
        return FAIL(problem, "no row has a position within 1e6 of the origin, to replay");
    }
    replay->track_count = first_unit ? replay->report.unit_count : 1;
    replay->tracks = calloc(replay->track_count, sizeof *replay->tracks);
    replay->all_rows = calloc(loading->row_count, sizeof *replay->all_rows);
    if (!replay->tracks || !replay->all_rows) {
        return FAIL(problem, "out of memory");
    }
    double start = INFINITY;
    for (size_t i = 0, taken = 0; i < replay->track_count; taken += units[i++].row_count) {
        replay->tracks[i] = (struct replay_track){&replay->all_rows[taken], units[i].row_count};
        units[i].next_place = taken;
        start = units[i].has_clock ? fmin(start, units[i].first_clock) : start;
    }
    for (size_t i = 0; i < loading->row_count; i++) {
        struct replay_row row = loading->rows[i];
        struct unit_loading *unit = &loading->units[row.unit_index];
        row.time += unit->has_clock ? fmin(unit->first_clock - start, LATEST_START) : 0;
        if (row.unit_index >= first_unit) {
            replay->all_rows[unit->next_place++] = row;
        }
    }
    for (size_t i = 0; i < replay->track_count; i++) {
        place_first_rows(replay->tracks[i], placed->unit.position);
    }
    return true;
}

static bool load(struct log_source source, struct log_reading *reading, struct replay *replay) {
    struct loading *loading = reading->context;
    if (!log_read(source, reading)) {
        return false;
    }
    replay->report = log_check_finish(loading->check, reading->parts);
    replay->warning = reading->warning;
    return report_has_verdict(&replay->report,
                              reading->options->in_window ? IN_WINDOW : IN_TERMINAL,
                              &reading->problem) &&
           sort_into_tracks(loading, replay, &reading->problem);
}

bool replay_read(struct log_source source, const struct log_options *options, struct replay *replay,
                 struct problem *problem) {
    memset(replay, 0, sizeof *replay);
    struct loading *loading = calloc(1, sizeof *loading);
    struct log_reading reading = {
        .options = options, .needed = PARTS_OF_SIDE_CHECK, .sink = add_row, .context = loading};
    if (!loading) {
        return FAIL(problem, "out of memory");
    }
    loading->check = log_check_create(NULL, &reading.frame, options->dead_band);
    const bool read =
        loading->check ? load(source, &reading, replay) : FAIL(&reading.problem, "out of memory");
    if (read) {
        replay_finish(replay);
    } else {
        *problem = reading.problem;
        replay_free(replay);
    }
    log_check_destroy(loading->check);
    free(loading->rows);
    free(loading);
    return read;
}
