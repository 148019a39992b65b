#include "log_commands.h"

#include "opening.h"
#include "picking.h"

static void show_row(struct app *app, size_t row) {
    playback_pause(app->workspace.playback, true);
    playback_seek_row(app->workspace.playback, row);
}

static void show_next_wrong(struct app *app, const struct replay *replay, struct command command) {
    const size_t row = replay_next_wrong(replay, playback_moment(app->workspace.playback)->row,
                                         command.which, command.value != 0);
    if (row < replay->row_count) {
        show_row(app, row);
    } else {
        app_say(app, "No row is wrong.");
    }
}

static void show_row_near(struct app *app, const struct replay *replay, vec2s at) {
    const struct lens lens = viewer_lens(&app->viewer);
    const size_t row = pick_row(replay, &lens, at);
    if (row < replay->row_count) {
        show_row(app, row);
    }
}

static void read_again(struct app *app, const struct opened_log *log, enum log_axes axes) {
    struct log_options options = log->options;
    struct problem problem;
    options.axes = axes;
    struct opened_log *fresh = log->file.text[0]
                                   ? opened_log_load(log->file.text, &options, &problem)
                                   : opened_log_parse(log->text, &options, &problem);
    if (fresh && opening_adopt_log(app, fresh, viewer_view_settings(&app->viewer), &problem)) {
        app->tables.axes = fresh->file.text[0] ? axes : app->tables.axes;
    } else {
        app_complain(app, "Cannot read the log again: %s", problem.text);
    }
}

static void sail_track(struct app *app, const struct opened_log *log) {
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

void log_command_run(struct app *app, struct command command) {
    const struct opened_log *log = document_log(&app->workspace.document);
    if (!log || !app_settle(app)) {
        return;
    }
    switch (command.action) {
    case DO_NEXT_WRONG_ROW:
        show_next_wrong(app, &log->replay, command);
        break;
    case DO_SHOW_ROW_NEAR:
        show_row_near(app, &log->replay, command.at);
        break;
    case DO_READ_LOG_AGAIN:
        read_again(app, log, (enum log_axes)command.value);
        break;
    default:
        sail_track(app, log);
        break;
    }
}

struct command command_over_log(struct app *app, struct command command) {
    const int action = command.action;
    if (action == DO_PLACE_TARGET) {
        return (struct command){DO_SHOW_ROW_NEAR, .at = command.at};
    }
    if (action == DO_NUDGE || action == DO_INSERT_WAYPOINT) {
        app_say(app, "A log cannot be edited. Choose Sail its track, or File and New.");
    }
    const bool edits = action < DO_UNDO || (action >= DO_DRAW_VOYAGE && action < DO_ADJUST);
    return edits ? (struct command){DO_NOTHING} : command;
}
