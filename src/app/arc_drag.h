/* An edge or the range of a mount's arc, being dragged. */
#ifndef BROADSIDE_ARC_DRAG_H
#define BROADSIDE_ARC_DRAG_H

#include "lens.h"
#include "workspace.h"

/* As the drag found them, since the clock is held. */
struct arc_drag {
    size_t mount;
    enum arc_grip grip;
    keel_mount gun;
    vec3s from;
    double yaw; /* the hull's, in degrees */
};

/* For a THING_ARC_GRIP that the settled workspace has. */
struct arc_drag arc_drag_begin(const struct workspace *workspace, struct thing thing);

bool arc_drag_to(const struct arc_drag *drag, struct workspace *workspace, const struct lens *lens,
                 vec2s at, struct problem *problem);

#endif
