#include "turn_near.h"

static struct ground_pose from_above(keel_pose pose) {
    return (struct ground_pose){xz_of(pose.position), xz_unit(xz_of(pose.heading))};
}

/* Rise over ground distance, held to 2 so that a steep heading does not throw the turn far up. */
static double slope_of(vec3s heading) {
    const double ground = xz_length(xz_of(heading));
    return ground > 0 ? clamped(heading.y / ground, -2, 2) : 0;
}

/* Height is one cubic in the distance covered, with each pose's own slope at its end. */
static void climb(keel_pose from, keel_pose to, keel_cubic *curves, size_t count) {
    double length = 0;
    for (size_t i = 0; i < count; i++) {
        length += ground_chord(&curves[i]);
    }
    const double rise = (double)to.position.y - from.position.y;
    const double first = slope_of(from.heading) * length;
    const double last = slope_of(to.heading) * length;
    const double square = 3 * rise - 2 * first - last;
    const double cube = first + last - 2 * rise;
    double covered = 0;
    for (size_t i = 0; i < count; i++) {
        vec3s *control = curves[i].control;
        for (int end = 0; end < 2; end++) {
            vec3s *knot = &control[end ? 3 : 0];
            vec3s *handle = &control[end ? 2 : 1];
            covered += end ? ground_chord(&curves[i]) : 0;
            const double u = length > 0 ? covered / length : end;
            const double reach = xz_length(xz_between(*knot, *handle));
            const double share = length > 0 ? (end ? -reach : reach) / length : 0;
            knot->y = u < 1 ? (float)(from.position.y + u * (first + u * (square + u * cube)))
                            : to.position.y;
            handle->y = (float)(knot->y + share * (first + u * (2 * square + 3 * u * cube)));
        }
    }
}

keel_status keel_turn_between(keel_pose from, keel_pose to, double radius,
                              keel_cubic curves[KEEL_MOST_TURN_CURVES], size_t *count) {
    const vec3s given[] = {from.position, to.position, from.heading, to.heading};
    keel_status status = curves && count ? keel_internal_check_radius(radius) : KEEL_ERROR_ARGUMENT;
    status = status == KEEL_OK ? keel_internal_check_points(given, 4) : status;
    if (status != KEEL_OK) {
        return status;
    }
    struct turn_cubics cubics;
    const struct turn_limit limit = keel_internal_turn_limit(radius, xz_reach(given, 2));
    keel_internal_turn_near(from_above(from), from_above(to), &limit, &cubics);
    if (cubics.count == 0 && xyz_length(xyz_between(from.position, to.position)) > 0) {
        cubics.curves[cubics.count++] =
            (keel_cubic){{from.position, from.position, to.position, to.position}};
    }
    climb(from, to, cubics.curves, cubics.count);
    for (size_t i = 0; i < cubics.count; i++) {
        curves[i] = cubics.curves[i];
    }
    *count = cubics.count;
    return keel_internal_check_cubics(curves, *count) == KEEL_OK ? KEEL_OK : KEEL_ERROR_TOO_LARGE;
}
