#include "replay.h"

#include "arrays.h"
#include "files.h"
#include "log_check.h"

#include <cglm/struct/vec3.h>

/* ---- Loading ---- */

/* A longer wait between two rows is a clock that was set, not a pause worth playing. */
static const double LONGEST_WAIT = 3600;

/* In seconds: of one unit, after the first. */
static const double LATEST_START = 86400;

/* A target is framed if it is within this many times the size of the action. Games park one that is
 * out of play far away, and that would shrink the track to a dot. */
static const float FARTHEST_FRAMED = 4;

struct unit_loading {
    struct replay_track track;
    size_t capacity;
    double first_clock, clock; /* the log's own, at its first and latest rows that had one */
    bool has_clock;
};

struct loading {
    size_t row_count;
    bool has_place;
    vec3s first_place;                      /* of any unit */
    struct unit_loading units[MAX_IDS + 1]; /* by a row's `unit` */
};

bool is_replay_file(const char *path, const struct log_options *options) {
    struct log_reading reading = {options, PARTS_OF_SIDE_CHECK};
    log_read((struct log_source){.path = path}, &reading);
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

static bool add_row(void *context, const struct log_row *row, const struct row_result *result) {
    struct loading *loading = context;
    struct unit_loading *unit = &loading->units[row->unit];
    struct replay_track *track = &unit->track;
    if (loading->row_count >= MAX_REPLAY_ROWS && track->row_count > 0) {
        return true;
    }
    if (!RESERVE(track->rows, unit->capacity, track->row_count + 1)) {
        return false;
    }
    const double wait = wait_before(unit, row);
    struct replay_row played = {.unit.heading = {{0, 0, 1}}};
    if (track->row_count > 0) {
        played = track->rows[track->row_count - 1];
        played.time += wait;
    }
    place(row, &played);
    const struct sighting *sighting =
        row->sighting_count > 0 ? &row->sightings[result->sighting] : NULL;
    played.has_target = sighting && is_in_world(&sighting->target);
    played.target = played.has_target ? logged_point(&sighting->target) : played.target;
    played.target_index = sighting ? (uint16_t)sighting->index : 0;
    played.answer = sighting ? sighting->answer : KEEL_SIDE_ERROR;
    played.is_new_track = result->is_new_track;
    played.truth = result->truth;
    played.verdict = result->verdict;
    played.findings = result->findings;
    played.number = (uint32_t)row->number;
    track->rows[track->row_count++] = played;
    loading->row_count++;
    loading->first_place = loading->has_place ? loading->first_place : played.unit.position;
    loading->has_place |= played.has_position;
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

/* Puts the units on one clock. In a fleet, rows of no unit are not played. */
static bool take_tracks(struct loading *loading, struct replay *replay, struct problem *problem) {
    const size_t count = replay->report.unit_count > 0 ? replay->report.unit_count : 1;
    struct unit_loading *units = &loading->units[replay->report.unit_count > 0];
    if (!loading->has_place) {
        return FAIL(problem, "no row has a position within 1e6 of the origin, to replay");
    }
    replay->tracks = calloc(count, sizeof *replay->tracks);
    if (!replay->tracks) {
        return FAIL(problem, "out of memory");
    }
    double start = INFINITY;
    for (size_t i = 0; i < count; i++) {
        start = units[i].has_clock ? fmin(start, units[i].first_clock) : start;
    }
    for (struct unit_loading *unit = units; unit < units + count; unit++) {
        for (size_t k = 0; unit->has_clock && k < unit->track.row_count; k++) {
            unit->track.rows[k].time += fmin(unit->first_clock - start, LATEST_START);
        }
        place_first_rows(unit->track, loading->first_place);
        replay->tracks[replay->track_count++] = unit->track;
        unit->track.rows = NULL;
    }
    return true;
}

static void take_in(vec3s box[2], vec3s point) {
    box[0] = glms_vec3_minv(box[0], point);
    box[1] = glms_vec3_maxv(box[1], point);
}

static float range_of(const struct replay_row *row) {
    return row->has_target ? glms_vec3_distance(row->unit.position, row->target) : INFINITY;
}

static void measure(struct replay *replay) {
    const struct replay_track *end = replay->tracks + replay->track_count;
    float nearest = INFINITY;
    replay->box[0] = replay->box[1] = replay->rows[0].unit.position;
    for (const struct replay_track *track = replay->tracks; track < end; track++) {
        for (const struct replay_row *row = track->rows; row < track->rows + track->row_count;
             row++) {
            take_in(replay->box, row->unit.position);
            nearest = fminf(nearest, range_of(row));
        }
    }
    const float size = fmaxf(glms_vec3_distance(replay->box[0], replay->box[1]), nearest);
    for (const struct replay_track *track = replay->tracks; track < end; track++) {
        for (const struct replay_row *row = track->rows; row < track->rows + track->row_count;
             row++) {
            if (row->has_target && range_of(row) <= FARTHEST_FRAMED * size) {
                take_in(replay->box, row->target);
            }
        }
    }
}

/* With no axes there is no verdict: the rows are only drawn, as if in Unity's. */
static void put_into_words(struct replay *replay, size_t rows_played) {
    struct log_report *report = &replay->report;
    const bool has_menus = report->in_window;
    report->in_window = true;
    replay->coverage = report_coverage(report);
    replay->caveats = report_caveats(report);
    replay->ignored = report_ignored(report);
    if (!report->frame.has_axes) {
        problem_add(&replay->verdict, "No verdict: left and right depend on the axes.");
        problem_add(&replay->caption, "This is drawn as if they were Unity's. %s",
                    has_menus ? "Choose its engine under File › How it is read." : "Give --axes.");
        return;
    }
    replay->verdict = report_verdict(report);
    /* A clean verdict is worth only as much as what was tried. */
    replay->caption = report->wrong_rows > 0 ? report_diagnosis(report) : replay->coverage;
    if (rows_played < report->rows) {
        problem_add(&replay->caption, " The replay has the first 100,000 rows.");
    }
    for (enum mistake mistake = 0; mistake < MISTAKE_COUNT; mistake++) {
        if (report_names(report, mistake)) {
            replay->cures[mistake] = mistake_cure(mistake, report);
        }
    }
    replay->right_test = report_right_test(report);
}

bool replay_read(struct log_source source, const struct log_options *options, struct replay *replay,
                 struct problem *problem) {
    memset(replay, 0, sizeof *replay);
    struct loading loading = {0};
    struct log_checking checking = {options, .watch = add_row, .context = &loading};
    bool read = check_log_once(source, &checking);
    replay->report = checking.report;
    replay->warning = checking.warning;
    read = read && take_tracks(&loading, replay, &checking.problem);
    if (read) {
        log_report_rank_units(&replay->report, replay->ranking);
        replay_show(replay, replay->ranking[0]);
        measure(replay);
        put_into_words(replay, loading.row_count);
    } else {
        *problem = checking.problem;
        replay_free(replay);
    }
    for (size_t i = 0; i < COUNT_OF(loading.units); i++) {
        free(loading.units[i].track.rows);
    }
    return read;
}

void replay_free(struct replay *replay) {
    for (size_t i = 0; i < replay->track_count; i++) {
        free(replay->tracks[i].rows);
    }
    free(replay->tracks);
    log_report_free(&replay->report);
    memset(replay, 0, sizeof *replay);
}

/* ---- Playing ---- */

void replay_show(struct replay *replay, size_t track) {
    replay->shown = track;
    replay->rows = replay->tracks[track].rows;
    replay->row_count = replay->tracks[track].row_count;
}

static double replay_seconds(const struct replay *replay) {
    return replay->rows[replay->row_count - 1].time;
}

static size_t row_at(struct replay_track track, double seconds) {
    size_t first = 0;
    for (size_t end = track.row_count; end - first > 1;) {
        const size_t middle = (first + end) / 2;
        *(track.rows[middle].time <= seconds ? &first : &end) = middle;
    }
    return first;
}

size_t replay_row_at(const struct replay *replay, double seconds) {
    return row_at(replay->tracks[replay->shown], seconds);
}

/* How far from a row towards the next the unit is at a time. */
static float replay_glide(const struct replay_row *row, const struct replay_row *next,
                          double seconds) {
    const double wait = next->time - row->time;
    return wait > 0 && wait <= LONGEST_GLIDE && !next->is_new_track
               ? (float)(fmax(seconds - row->time, 0) / wait)
               : 0;
}

keel_motion replay_track_at(struct replay_track track, double seconds, bool *is_there) {
    const size_t index = row_at(track, seconds);
    const struct replay_row *row = &track.rows[index];
    const struct replay_row *next = row + (index + 1 < track.row_count);
    const float share = replay_glide(row, next, seconds);
    keel_motion motion = {.pose = row->unit, .arrived = row == next};
    *is_there = seconds >= track.rows[0].time - LONGEST_GLIDE &&
                seconds <= track.rows[track.row_count - 1].time + LONGEST_GLIDE;
    if (row != next && !next->is_new_track) {
        motion.speed =
            glms_vec3_distance(row->unit.position, next->unit.position) / (next->time - row->time);
    }
    if (share > 0) {
        motion.pose.position = glms_vec3_lerp(row->unit.position, next->unit.position, share);
    }
    if (share > 0 && glms_vec3_dot(row->unit.heading, next->unit.heading) > 0) {
        motion.pose.heading =
            glms_vec3_normalize(glms_vec3_lerp(row->unit.heading, next->unit.heading, share));
    }
    return motion;
}

size_t replay_next_wrong(const struct replay *replay, size_t row, int way, bool starts_run) {
    const size_t count = replay->row_count;
    for (size_t step = 1; step <= count; step++) {
        const size_t next = (way > 0 ? row + step : row + count - step) % count;
        const bool follows_wrong = next > 0 && replay->rows[next - 1].verdict == VERDICT_WRONG;
        if (replay->rows[next].verdict == VERDICT_WRONG && !(starts_run && follows_wrong)) {
            return next;
        }
    }
    return count;
}

static int64_t nearest_tick(double seconds) {
    return llround(seconds * TICKS_PER_SECOND);
}

/* The last row has no next, and is its own. */
static const struct replay_row *row_after(const struct replay *replay, size_t index) {
    return &replay->rows[index + (index + 1 < replay->row_count)];
}

static keel_motion unit_at(const struct replay *replay, double seconds) {
    bool is_there = false;
    return replay_track_at(replay->tracks[replay->shown], seconds, &is_there);
}

static void observe_target(struct moment *moment, const struct replay *replay, size_t index) {
    const struct replay_row *row = &replay->rows[index];
    const struct replay_row *next = row_after(replay, index);
    const float share = next->has_target && next->target_index == row->target_index
                            ? replay_glide(row, next, moment->seconds)
                            : 0;
    struct unit_moment *ship = &moment->units[LOGGED_UNIT];
    moment->units[LOGGED_TARGET].motion = (keel_motion){
        .pose = {share > 0 ? glms_vec3_lerp(row->target, next->target, share) : row->target,
                 {{0, 0, 1}}}};
    ship->engaged = row->has_target ? LOGGED_TARGET : NO_UNIT;
    ship->side = row->truth == KEEL_SIDE_ERROR ? KEEL_ON_LINE : row->truth;
    ship->side_value = keel_side_value(row->unit.position, row->unit.heading, row->target);
}

void log_player_seek(struct log_player *player, double seconds, bool glides) {
    const struct replay *replay = player->replay;
    struct moment *moment = &player->moment;
    player->seconds = fmin(fmax(seconds, 0), replay_seconds(replay));
    player->row = replay_row_at(replay, player->seconds);
    moment->seconds = glides ? player->seconds : replay->rows[player->row].time;
    moment->tick = nearest_tick(moment->seconds);
    moment->units[LOGGED_UNIT].motion = unit_at(replay, moment->seconds);
    observe_target(moment, replay, player->row);
    moment->wake_count = 1;
    moment->wakes[0].unit = LOGGED_UNIT;
    for (int i = 0; i < WAKE_POSES; i++) {
        moment->wakes[0].at[i] =
            unit_at(replay, moment->seconds - i * WAKE_SECONDS / (WAKE_POSES - 1));
    }
}

static void mark_wrong_rows(struct timeline *timeline, const struct replay *replay) {
    *timeline = (struct timeline){.complete = true};
    timeline_set_length(timeline,
                        (int64_t)fmin(fmax(ticks_until(replay_seconds(replay)), 1), LAST_TICK));
    for (size_t i = 0; i < replay->row_count; i++) {
        const struct replay_row *row = &replay->rows[i];
        if (row->verdict != VERDICT_WRONG) {
            continue;
        }
        /* A row lasts until the next, so that a run of them is one unbroken mark. */
        const double until = fmin(row_after(replay, i)->time, row->time + LONGEST_GLIDE);
        int64_t tick = nearest_tick(row->time);
        do {
            timeline_mark(timeline, tick, row->answer);
            tick += (int64_t)1 << timeline->bin_bits;
        } while (tick < nearest_tick(until));
    }
}

void log_player_start(struct log_player *player, const struct replay *replay) {
    player->replay = replay;
    if (replay) {
        mark_wrong_rows(&player->timeline, replay);
        log_player_seek(player, 0, false);
    }
}

void log_player_step(struct log_player *player, int way) {
    const struct replay *replay = player->replay;
    const struct replay_row *row =
        way < 0 ? &replay->rows[player->row - (player->row > 0)] : row_after(replay, player->row);
    log_player_seek(player, row->time, false);
}
