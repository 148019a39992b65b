#include <keel/ground.h>

#include "internal.h"

vec3s keel_to_ground(vec3s point) {
    return (vec3s){{point.x, 0.0f, point.z}};
}

static keel_nearest nearest_at(struct xz point, struct xz foot) {
    return (keel_nearest){xz_rounded(foot), sqrt(xz_distance2(point, foot))};
}

static keel_nearest nearest(struct xz point, struct xz a, struct xz b, bool between_ends) {
    const struct xz edge = xz_sub(b, a);
    const struct xz offset = xz_sub(point, a);
    const double length2 = xz_dot(edge, edge);
    const double along = xz_dot(offset, edge);
    if (!isfinite(along)) {
        return (keel_nearest){.distance = NAN};
    }
    if (length2 == 0 || (between_ends && along <= 0)) {
        return nearest_at(point, a);
    }
    if (between_ends && along >= length2) {
        return nearest_at(point, b);
    }
    /* The cross product is exactly 0 on the line, where the distance to a rounded foot is not. */
    return (keel_nearest){xz_rounded(xz_step(a, edge, along / length2)),
                          fabs(xz_cross(edge, offset)) / sqrt(length2)};
}

keel_nearest keel_nearest_on_line(vec3s point, vec3s a, vec3s b) {
    return nearest(xz_of(point), xz_of(a), xz_of(b), false);
}

keel_nearest keel_nearest_on_segment(vec3s point, vec3s a, vec3s b) {
    return nearest(xz_of(point), xz_of(a), xz_of(b), true);
}
