/* The commands that change what is seen of the scene: when, from where, and with what overlays. */
#include "handlers.h"

HANDLER(DO_PAUSE) {
    playback_pause(app->workspace.playback, !playback_is_paused(app->workspace.playback));
}

HANDLER(DO_STEP) {
    playback_step(app->workspace.playback, command.which);
}

HANDLER(DO_RESTART) {
    playback_restart(app->workspace.playback);
}

HANDLER(DO_SCRUB) {
    app->drag.wants_seek = true;
    app->drag.seek_share = command.value;
}

HANDLER(DO_TOGGLE_OVERLAY) {
    app->viewer.overlays ^= 1U << (int)command.value;
}

HANDLER(DO_SET_VIEW) {
    camera_control_set_view(&app->viewer.camera_control, (enum view)command.value);
}

HANDLER(DO_NEXT_VIEW) {
    struct camera_control *camera_control = &app->viewer.camera_control;
    camera_control_set_view(camera_control, (camera_control->view + 1) % VIEW_COUNT);
}

HANDLER(DO_FRAME) {
    viewer_frame(&app->viewer, playback_planned_scene(app->workspace.playback));
}

HANDLER(DO_GRAB_WATER) {
    app->viewer.grabbed = command.at;
}

HANDLER(DO_PAN) {
    const struct lens lens = viewer_lens(&app->viewer);
    camera_control_pan(&app->viewer.camera_control, &lens, app->viewer.grabbed, command.at);
    app->viewer.grabbed = command.at;
}

HANDLER(DO_ORBIT) {
    camera_control_orbit(&app->viewer.camera_control, command.at);
}

HANDLER(DO_ZOOM) {
    const struct lens lens = viewer_lens(&app->viewer);
    camera_control_zoom(&app->viewer.camera_control, &lens, command.at, (float)command.value);
}

HANDLER(DO_POINT) {
    struct viewer *viewer = &app->viewer;
    viewer->has_pointer = command.which == POINTER_HERE;
    viewer->by_finger = command.value == BY_FINGER;
    viewer->pointer = command.at;
    viewer->held_seconds = 0;
    viewer->explains = false;
    /* The sizes follow the tool, but nothing may move under a finger that is down. */
    if (viewer->layout.sizes != sizes_for(viewer->by_finger) &&
        (!viewer->by_finger || command.which == POINTER_GONE)) {
        app_resize(app, viewer->screen);
    }
}
