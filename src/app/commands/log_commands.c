/* Commands about a game's log that is being replayed. */
#include "commands.h"
#include "handlers.h"

/* In points. */
static const float UNIT_REACH = 22;
static const float ROW_REACH = 28;

static void show_row(struct app *app, size_t row) {
    playback_pause(app->workspace.playback, true);
    struct log_player *player = &app->workspace.log;
    log_player_seek(player, player->replay->rows[row].time, false);
}

static void show_wrong_row(struct app *app, enum way way, bool by_stretches) {
    const struct replay *replay = &document_log(&app->workspace.document)->replay;
    const size_t row = replay_next_wrong(replay, app->workspace.log.row, way, by_stretches);
    if (row < replay->row_count) {
        show_row(app, row);
    } else {
        app_say(app, "No row %sis wrong.",
                replay->track_count > 1                   ? "of this ship "
                : replay->report.rows > replay->row_count ? "of the replay "
                                                          : "");
    }
}

HANDLER_OF(DO_NEXT_WRONG_ROW, enum way way) {
    show_wrong_row(app, way, false);
}

HANDLER_OF(DO_NEXT_WRONG_STRETCH, enum way way) {
    show_wrong_row(app, way, true);
}

/* Which unit is on show is no edit, so it is no step of undo. */
HANDLER_OF(DO_SHOW_LOGGED_UNIT, size_t track) {
    struct log_player *player = &app->workspace.log;
    struct replay *replay = &app_snapshot(app)->log->replay;
    const double seconds = player->moment.seconds;
    if (track < replay->track_count) {
        replay_show(replay, track);
        log_player_start(player, replay);
        log_player_seek(player, replay->rows[replay_row_at(replay, seconds + 1e-3)].time, false);
    }
}

/* Whether a place is within reach of a point on the screen. If so, the reach shrinks to it. */
static bool is_nearer(const struct lens *lens, vec3s place, vec2s at, float *reach) {
    vec2s seen;
    const bool is = lens_project(lens, place, &seen) && glms_vec2_distance(seen, at) < *reach;
    *reach = is ? glms_vec2_distance(seen, at) : *reach;
    return is;
}

/* Another unit comes before a row of the one on show. */
HANDLER_OF(DO_SHOW_ROW_NEAR, vec2s at) {
    const struct replay *replay = &document_log(&app->workspace.document)->replay;
    const struct lens lens = viewer_lens(&app->viewer);
    const double seconds = app->workspace.log.moment.seconds;
    size_t unit = replay->shown, row = replay->row_count;
    float unit_reach = UNIT_REACH, row_reach = ROW_REACH;
    for (size_t i = 0; i < replay->track_count; i++) {
        bool is_there = false;
        const vec3s place = replay_track_at(replay->tracks[i], seconds, &is_there).pose.position;
        unit = is_there && is_nearer(&lens, place, at, &unit_reach) ? i : unit;
    }
    for (size_t i = 0; i < replay->row_count; i++) {
        row = is_nearer(&lens, replay->rows[i].unit.position, at, &row_reach) ? i : row;
    }
    if (unit != replay->shown) {
        handle_DO_SHOW_LOGGED_UNIT(app, unit, problem);
    } else if (row < replay->row_count) {
        show_row(app, row);
    }
}

HANDLER_OF(DO_READ_LOG_AGAIN, double dead_band) {
    const struct opened_log *log = document_log(&app->workspace.document);
    struct log_options options = log->options;
    options.dead_band = dead_band;
    struct problem cause;
    struct opened_log *fresh = opened_log_read(log->file.text, log->text, &options, &cause);
    if (!fresh || !opening_adopt_log(app, fresh, viewer_view_settings(&app->viewer), &cause)) {
        app_complain(app, "Cannot read the log again: %s", cause.text);
    }
}

HANDLER(DO_SAIL_TRACK) {
    const struct opened_log *log = document_log(&app->workspace.document);
    struct scene_reading reading = {0};
    if (opened_log_scene(log, &reading)) {
        struct origin origin = app->workspace.document.origin;
        origin.example = 0;
        opening_adopt(app, &reading.scene, origin,
                      (struct view_settings){DEFAULT_OVERLAYS, app->viewer.camera_control.view});
    } else {
        app_complain(app, "Cannot sail the track: %s", reading.problem.text);
    }
}

LOG_ACTIONS(RUN_PLAIN, RUN_WITH)
