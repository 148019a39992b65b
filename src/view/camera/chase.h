/* The camera that follows the ship, and keeps the engaged target in view. */
#ifndef BROADSIDE_CHASE_H
#define BROADSIDE_CHASE_H

#include "lens.h"
#include "moment.h"
#include "planned_scene.h"

/* A value that follows a goal, critically damped: neither it nor its speed ever jumps. */
struct spring {
    double value, speed;
};

struct chase {
    vec2s orbit; /* the user's yaw, from where the camera would be, and pitch */
    int ship;    /* the one that it follows */
    float zoom;
    float aspect; /* the viewport's width over its height */
    struct spring focus[3], yaw, log_span;
    bool moving;
    bool by_heading; /* and not along the route */
};

struct chase chase_default(float aspect);
struct camera chase_camera(const struct chase *chase);
void chase_advance(struct chase *chase, const struct planned_scene *planned,
                   const struct moment *moment, double seconds);

#endif
