#include "log_commands.h"

#include "handlers.h"
#include "opening.h"
#include "picking.h"

static void show_row(struct app *app, size_t row) {
    playback_pause(app->workspace.playback, true);
    playback_seek_row(app->workspace.playback, row);
}

HANDLER(DO_NEXT_WRONG_ROW) {
    const struct replay *replay = &document_log(&app->workspace.document)->replay;
    const size_t row = replay_next_wrong(replay, playback_moment(app->workspace.playback)->row,
                                         command.which, command.value != 0);
    if (row < replay->row_count) {
        show_row(app, row);
    } else {
        app_say(app, "No row is wrong.");
    }
}

HANDLER(DO_SHOW_ROW_NEAR) {
    const struct replay *replay = &document_log(&app->workspace.document)->replay;
    const struct lens lens = viewer_lens(&app->viewer);
    const size_t row = pick_row(replay, &lens, command.at);
    if (row < replay->row_count) {
        show_row(app, row);
    }
}

HANDLER(DO_READ_LOG_AGAIN) {
    const struct opened_log *log = document_log(&app->workspace.document);
    const enum log_axes axes = (enum log_axes)command.value;
    struct log_options options = log->options;
    struct problem cause;
    options.axes = axes;
    options.has_axes = true;
    struct opened_log *fresh = log->file.text[0] ? opened_log_load(log->file.text, &options, &cause)
                                                 : opened_log_parse(log->text, &options, &cause);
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

struct command command_over_log(struct app *app, struct command command) {
    const enum action action = command.action;
    if (action == DO_PLACE_TARGET) {
        return (struct command){DO_SHOW_ROW_NEAR, .at = command.at};
    }
    if (action == DO_NUDGE || action == DO_INSERT_WAYPOINT) {
        app_say(app, "A log cannot be edited. Choose Sail its track, or File and New.");
        return (struct command){DO_NOTHING};
    }
    return command;
}
