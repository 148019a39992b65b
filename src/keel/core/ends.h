/* How a route begins and ends, and how a ring closes. */
#ifndef KEEL_ENDS_H
#define KEEL_ENDS_H

#include <keel/deviation.h>
#include <keel/simplify.h>

#include "plane.h"

/* A ring's last point repeats its first. If it is headed too, it comes back in that heading. */
struct ends {
    bool ring, headed;
    double start_heading; /* degrees clockwise from +Z, if headed */
};

/* A stroke, and the points of it that a route is to pass through. */
struct picked_stroke {
    const vec3s *points;
    size_t count;
    const keel_pick *picks;
    size_t pick_count;
    struct ends ends;
};

static inline bool same_point(vec3s a, vec3s b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* With no handles to round, a cubic is exactly straight, however short it is. */
static inline keel_cubic straight_cubic(vec3s from, vec3s to) {
    return (keel_cubic){{from, from, to, to}};
}

/* The tangent's limit at the start or end of control points: a unit, or zero if they are all one.
 */
static inline struct xyz end_tangent(const vec3s *control, size_t count, bool at_end) {
    for (size_t i = 1; i < count; i++) {
        const struct xyz step = at_end ? xyz_between(control[count - 1 - i], control[count - 1])
                                       : xyz_between(control[0], control[i]);
        if (xyz_length(step) > 0) {
            return xyz_scale(step, 1 / xyz_length(step));
        }
    }
    return (struct xyz){0, 0, 0};
}

/* Rounds a handle's tip, and keeps it within what a route accepts. */
static inline vec3s handle_tip(vec3s waypoint, struct xyz direction, double length) {
    const struct xyz tip = xyz_step(xyz_of(waypoint), direction, length);
    const double most = KEEL_MAX_COORDINATE;
    return xyz_rounded((struct xyz){clamped(tip.x, -most, most), clamped(tip.y, -most, most),
                                    clamped(tip.z, -most, most)});
}

keel_status keel_internal_check_size(double size);

static inline keel_status check_positive_size(double size) {
    return size == 0 ? KEEL_ERROR_ARGUMENT : keel_internal_check_size(size);
}

/* Turns the handle at one end of a cubic to a level direction of travel, and gives it a length. */
static inline void aim_handle(keel_cubic *curve, bool at_end, struct xz direction, double length) {
    curve->control[at_end ? 2 : 1] =
        handle_tip(curve->control[at_end ? 3 : 0], (struct xyz){direction.x, 0, direction.z},
                   at_end ? -length : length);
}

/* Each of these writes one cubic fewer than it has waypoints or picks. */
keel_status keel_internal_chain(const vec3s *waypoints, size_t count, double tangent_size,
                                struct ends ends, keel_cubic *curves);
keel_status keel_internal_chain_picks(const struct picked_stroke *stroke, double tangent_size,
                                      keel_cubic *curves);
keel_status keel_internal_fit(const struct picked_stroke *stroke, double tangent_size,
                              keel_cubic *curves, keel_deviation *deviation);

/* Exported and hand-placed ends seldom meet exactly, and to sail the tiny step between them a unit
 * would have to turn right round. They meet within this share of the length, and 1°. */
static const double SEAM_GAP = 1e-3;
static const double SEAM_RADIANS = 0.017453292519943295;

/* How many of two or more waypoints a ring has, without any last ones that meet the first. */
size_t keel_internal_ring_count(const vec3s *waypoints, size_t count);

/* Moves the end of one or more curves onto their start if the two meet, or else adds
 * keel_closing_curve, for which there must be room. A heading turns the handles at the seam. */
keel_status keel_internal_close_curves(keel_cubic *curves, size_t *count, struct ends ends);

#endif
