#include "view_commands.h"

static void move_camera(struct viewer *viewer, struct command command) {
    struct director *director = &viewer->director;
    const struct lens lens = viewer_lens(viewer);
    switch (command.action) {
    case DO_SET_VIEW:
        director_set_view(director, (enum view)command.value);
        break;
    case DO_NEXT_VIEW:
        director_set_view(director, (director->view + 1) % VIEW_COUNT);
        break;
    case DO_GRAB_WATER:
        viewer->grabbed = command.at;
        break;
    case DO_PAN:
        director_pan(director, &lens, viewer->grabbed, command.at);
        viewer->grabbed = command.at;
        break;
    case DO_ORBIT:
        director_orbit(director, command.at);
        break;
    default:
        director_zoom(director, &lens, command.at, (float)command.value);
        break;
    }
}

void view_command_run(struct app *app, struct command command) {
    struct playback *playback = app->desk.playback;
    struct viewer *viewer = &app->viewer;
    switch (command.action) {
    case DO_PAUSE:
        playback_pause(playback, !playback_is_paused(playback));
        break;
    case DO_STEP:
        app_settle(app);
        playback_step(playback, command.which);
        break;
    case DO_RESTART:
        app_settle(app);
        playback_seek(playback, 0);
        break;
    case DO_SCRUB:
        app->drag.wants_seek = true;
        app->drag.seek_share = command.value;
        break;
    case DO_TOGGLE_OVERLAY:
        viewer->overlays ^= 1U << (int)command.value;
        break;
    case DO_FRAME:
        app_settle(app);
        director_frame(&viewer->director, viewer->layout.water, playback_chart(playback));
        break;
    case DO_POINT:
        viewer->has_pointer = command.which;
        viewer->by_finger = command.value == BY_FINGER;
        viewer->pointer = command.at;
        break;
    default:
        move_camera(viewer, command);
        break;
    }
}
