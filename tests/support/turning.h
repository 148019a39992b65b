/* Plain measures of how curves and routes turn, seen from above. They share no code with keel. */
#ifndef TESTS_TURNING_H
#define TESTS_TURNING_H

#include "reference.h"
#include "samples.h"

static inline double ground_gap(vec3s a, vec3s b) {
    return hypot((double)a.x - b.x, (double)a.z - b.z);
}

/* Radians to the left, from one direction to another. */
static inline double ground_turn(double ax, double az, double bx, double bz) {
    return atan2(ax * bz - az * bx, ax * bx + az * bz);
}

static inline double heading_turn(vec3s from, vec3s to) {
    return ground_turn(from.x, from.z, to.x, to.z);
}

/* The textbook formula at t; 0 where the curve is at rest. */
static inline double cubic_curvature(const keel_cubic *curve, double t) {
    double first[2];
    double second[2];
    for (size_t axis = 0; axis < 2; axis++) {
        double edge[3];
        for (int i = 0; i < 3; i++) {
            edge[i] = (double)curve->control[i + 1].raw[2 * axis] - curve->control[i].raw[2 * axis];
        }
        first[axis] =
            3 * ((1 - t) * (1 - t) * edge[0] + 2 * t * (1 - t) * edge[1] + t * t * edge[2]);
        second[axis] = 6 * ((1 - t) * (edge[1] - edge[0]) + t * (edge[2] - edge[1]));
    }
    const double speed = sqrt(first[0] * first[0] + first[1] * first[1]);
    return speed > 0 ? (first[0] * second[1] - first[1] * second[0]) / (speed * speed * speed) : 0;
}

static inline double greatest_curvature(const keel_cubic *curves, size_t count) {
    double greatest = 0;
    for (size_t i = 0; i < count; i++) {
        for (int k = 0; k <= 64; k++) {
            greatest = fmax(greatest, fabs(cubic_curvature(&curves[i], k / 64.0)));
        }
    }
    return greatest;
}

/* The direction in which a curve leaves or arrives; zero if it stays on one spot. */
static inline struct precise end_direction(const keel_cubic *curve, bool at_end) {
    for (int i = 1; i < 4; i++) {
        const vec3s a = curve->control[at_end ? 3 - i : 0];
        const vec3s b = curve->control[at_end ? 3 : i];
        if (ground_gap(a, b) > 0) {
            return (struct precise){(double)b.x - a.x, (double)b.y - a.y, (double)b.z - a.z};
        }
    }
    return (struct precise){0, 0, 0};
}

static inline double corner_between(struct precise a, struct precise b) {
    return fabs(ground_turn((double)a.x, (double)a.z, (double)b.x, (double)b.z));
}

static inline struct precise precise_of(vec3s v) {
    return (struct precise){v.x, v.y, v.z};
}

/* In radians. A ring's seam counts. */
static inline double sharpest_corner(const keel_cubic *curves, size_t count, bool closed) {
    double sharpest = 0;
    struct precise before = {0, 0, 0};
    for (size_t i = 0; i < (closed ? 2 * count : count); i++) {
        const keel_cubic *curve = &curves[i < count ? i : i - count];
        const struct precise start = end_direction(curve, false);
        if (reference_norm(start) > 0) {
            if (reference_norm(before) > 0) {
                sharpest = fmax(sharpest, corner_between(before, start));
            }
            before = end_direction(curve, true);
        }
    }
    return sharpest;
}

static inline bool same_point(vec3s a, vec3s b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool joins_up(const keel_cubic *curves, size_t count) {
    for (size_t i = 1; i < count; i++) {
        if (!same_point(curves[i - 1].control[3], curves[i].control[0])) {
            return false;
        }
    }
    return true;
}

static inline keel_cubic line_cubic(vec3s a, vec3s b) {
    keel_cubic line = {{a, a, b, b}};
    for (int axis = 0; axis < 3; axis++) {
        line.control[1].raw[axis] += (b.raw[axis] - a.raw[axis]) / 3;
        line.control[2].raw[axis] -= (b.raw[axis] - a.raw[axis]) / 3;
    }
    return line;
}

/* Part of a circle round the origin, to the left from angle `from`, rising by `climb` a radian. */
static inline keel_cubic arc_cubic(double radius, double from, double to, double climb) {
    const double handle = 4 * tan((to - from) / 4) / 3;
    keel_cubic arc;
    for (int i = 0; i < 4; i++) {
        const double angle = i < 2 ? from : to;
        const double along = (const double[]){0, handle, -handle, 0}[i];
        arc.control[i] = ground(radius * (cos(angle) - along * sin(angle)),
                                radius * (sin(angle) + along * cos(angle)));
        arc.control[i].y = (float)(climb * (angle + along));
    }
    return arc;
}

#endif
