#include "view_commands.h"

static void move_camera(struct viewer *viewer, struct command command) {
    struct camera_control *camera_control = &viewer->camera_control;
    const struct lens lens = viewer_lens(viewer);
    switch (command.action) {
    case DO_SET_VIEW:
        camera_control_set_view(camera_control, (enum view)command.value);
        break;
    case DO_NEXT_VIEW:
        camera_control_set_view(camera_control, (camera_control->view + 1) % VIEW_COUNT);
        break;
    case DO_GRAB_WATER:
        viewer->grabbed = command.at;
        break;
    case DO_PAN:
        camera_control_pan(camera_control, &lens, viewer->grabbed, command.at);
        viewer->grabbed = command.at;
        break;
    case DO_ORBIT:
        camera_control_orbit(camera_control, command.at);
        break;
    default:
        camera_control_zoom(camera_control, &lens, command.at, (float)command.value);
        break;
    }
}

void view_command_run(struct app *app, struct command command) {
    struct playback *playback = app->workspace.playback;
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
        camera_control_frame(&viewer->camera_control, viewer->layout.water,
                             playback_planned_scene(playback));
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
