/* The commands that change what is seen of the scene: when, from where, and with what overlays. */
#include "handlers.h"

HANDLER(DO_PAUSE) {
    playback_pause(app->workspace.playback, !playback_is_paused(app->workspace.playback));
}

HANDLER_OF(DO_STEP, enum way way) {
    workspace_step(&app->workspace, way);
}

HANDLER(DO_RESTART) {
    workspace_restart(&app->workspace);
}

HANDLER_OF(DO_SCRUB, double share) {
    app->drag.wants_seek = true;
    app->drag.seek_share = share;
}

HANDLER_OF(DO_TOGGLE_OVERLAY, enum overlay overlay) {
    app->viewer.overlays ^= 1U << overlay;
}

HANDLER_OF(DO_SET_VIEW, enum view view) {
    camera_control_set_view(&app->viewer.camera_control, view);
}

HANDLER(DO_NEXT_VIEW) {
    struct camera_control *camera_control = &app->viewer.camera_control;
    camera_control_set_view(camera_control, (camera_control->view + 1) % VIEW_COUNT);
}

HANDLER(DO_FRAME) {
    viewer_frame(&app->viewer, playback_planned_scene(app->workspace.playback));
}

HANDLER_OF(DO_PAN, struct pan pan) {
    const struct lens lens = viewer_lens(&app->viewer);
    camera_control_pan(&app->viewer.camera_control, &lens, pan.from, pan.to);
}

HANDLER_OF(DO_ORBIT, vec2s by) {
    camera_control_orbit(&app->viewer.camera_control, by);
}

HANDLER_OF(DO_ZOOM, struct zoom zoom) {
    const struct lens lens = viewer_lens(&app->viewer);
    camera_control_zoom(&app->viewer.camera_control, &lens, zoom.about, zoom.factor);
}

HANDLER_OF(DO_POINT, struct pointing pointing) {
    struct viewer *viewer = &app->viewer;
    viewer->has_pointer = pointing.state == POINTER_HERE;
    viewer->by_finger = pointing.tool == BY_FINGER;
    viewer->pointer = pointing.at;
    viewer->held_seconds = 0;
    viewer->explains = false;
    /* The sizes follow the tool, but nothing may move under a finger that is down. */
    if (viewer->layout.sizes != sizes_for(viewer->by_finger) &&
        (!viewer->by_finger || pointing.state == POINTER_GONE)) {
        app_resize(app, viewer->screen);
    }
}

VIEW_ACTIONS(RUN_PLAIN, RUN_WITH)
