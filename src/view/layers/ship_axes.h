/* Places on a hull, in hulls. */
#ifndef BROADSIDE_SHIP_AXES_H
#define BROADSIDE_SHIP_AXES_H

#include "draw_context.h"

#define DECK 0.085f

/* The ship's own axes, each a hull long. */
struct ship_axes {
    vec3s origin, forward, right, up;
};

static inline struct ship_axes ship_axes_of(keel_pose pose, float hull) {
    const vec3s right = starboard_of(pose.heading);
    return (struct ship_axes){pose.position, glms_vec3_scale(pose.heading, hull),
                              glms_vec3_scale(right, hull),
                              glms_vec3_scale(glms_vec3_cross(pose.heading, right), hull)};
}

static inline vec3s aboard(const struct ship_axes *axes, float forward, float right, float up) {
    return xyz_step(xyz_step(xyz_step(axes->origin, axes->forward, forward), axes->right, right),
                    axes->up, up);
}

#endif
