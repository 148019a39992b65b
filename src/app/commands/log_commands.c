#include "log_commands.h"

#include "handlers.h"
#include "opening.h"

#include <stdlib.h>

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
    struct replay *replay = &history_current(&app->workspace.document.history)->log->replay;
    const double seconds = player->moment.seconds;
    if (track < replay->track_count) {
        replay_show(replay, track);
        log_player_start(player, replay);
        log_player_seek(player, replay->rows[replay_row_at(replay, seconds + 1e-3)].time, false);
    }
}

/* The unit on show, unless another is nearer and within reach. */
static size_t other_unit_at(const struct app *app, const struct replay *replay,
                            const struct lens *lens, vec2s at) {
    const double seconds = app->workspace.log.moment.seconds;
    size_t nearest = replay->shown;
    float reach = UNIT_REACH;
    for (size_t i = 0; i < replay->track_count; i++) {
        bool is_there = false;
        const vec3s place = replay_track_at(replay->tracks[i], seconds, &is_there).pose.position;
        vec2s seen;
        if (is_there && lens_project(lens, place, &seen) && glms_vec2_distance(seen, at) < reach) {
            reach = glms_vec2_distance(seen, at);
            nearest = i;
        }
    }
    return nearest;
}

/* The row whose unit is nearest, or row_count if none is near. */
static size_t pick_row(const struct replay *replay, const struct lens *lens, vec2s at) {
    size_t best = replay->row_count;
    float reach = ROW_REACH;
    for (size_t i = 0; i < replay->row_count; i++) {
        vec2s seen;
        if (lens_project(lens, replay->rows[i].unit.position, &seen) &&
            glms_vec2_distance(seen, at) < reach) {
            reach = glms_vec2_distance(seen, at);
            best = i;
        }
    }
    return best;
}

HANDLER_OF(DO_SHOW_ROW_NEAR, vec2s at) {
    const struct replay *replay = &document_log(&app->workspace.document)->replay;
    const struct lens lens = viewer_lens(&app->viewer);
    const size_t other = other_unit_at(app, replay, &lens, at);
    if (other != replay->shown) {
        handle_DO_SHOW_LOGGED_UNIT(app, other, problem);
        return;
    }
    const size_t row = pick_row(replay, &lens, at);
    if (row < replay->row_count) {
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

struct planned_scene *log_plan_track(const struct opened_log *log, struct problem *problem) {
    struct scene_reading reading = {0};
    if (!opened_log_track(log, &reading)) {
        *problem = reading.problem;
        return NULL;
    }
    struct planned_scene *planned = calloc(1, sizeof *planned);
    if (!(planned ? planned_update(planned, &reading.scene, problem)
                  : FAIL(problem, "out of memory"))) {
        free(planned);
        planned = NULL;
    }
    scene_free(&reading.scene);
    return planned;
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

struct command command_over_log(struct app *app, struct command command) {
    const enum action action = command.action;
    if (action == DO_PLACE_TARGET) {
        return COMMAND(DO_SHOW_ROW_NEAR, command.DO_PLACE_TARGET);
    }
    if (action == DO_NUDGE || action == DO_INSERT_WAYPOINT) {
        app_say(app, "A log cannot be edited. Choose Sail its track, or File and New.");
        return (struct command){DO_NOTHING};
    }
    return command;
}

LOG_ACTIONS(RUN_PLAIN, RUN_WITH)
