/* Directions and angles on the ground. Angles are radians, positive to the left. */
#ifndef KEEL_PLANE_H
#define KEEL_PLANE_H

#include "internal.h"

#include <float.h>

static const double HALF_TURN = 3.14159265358979323846;
static const double FULL_TURN = 2 * 3.14159265358979323846;

static inline double xz_length(struct xz v) {
    return sqrt(xz_dot(v, v));
}

static inline struct xz xz_between(vec3s from, vec3s to) {
    return xz_sub(xz_of(to), xz_of(from));
}

static inline struct xz xz_scale(struct xz v, double scale) {
    return (struct xz){v.x * scale, v.z * scale};
}

static inline bool xz_is_zero(struct xz v) {
    return v.x == 0 && v.z == 0;
}

/* A vector of no length gives +Z. */
static inline struct xz xz_unit(struct xz v) {
    const double length = xz_length(v);
    return length > 0 ? xz_scale(v, 1 / length) : (struct xz){0, 1};
}

static inline struct xz xz_left(struct xz v) {
    return (struct xz){-v.z, v.x};
}

/* along * v + aside * (v turned left): a rotation, if they are a cosine and a sine. */
static inline struct xz xz_turned(struct xz v, double along, double aside) {
    return xz_step(xz_scale(v, along), xz_left(v), aside);
}

static inline struct xz xz_rotated(struct xz v, double angle) {
    const struct xz unit = unit_at(angle);
    return xz_turned(v, unit.x, unit.z);
}

/* A finite compass heading, in degrees clockwise from +Z. The four quarters are exact. */
static inline struct xz direction_of(double degrees) {
    degrees = fmod(degrees, 360);
    const int quarters = (int)(degrees / 90 + copysign(0.5, degrees));
    const struct xz unit =
        quarter_turned(unit_at((degrees - 90 * quarters) / DEGREES_PER_RADIAN), quarters);
    return (struct xz){unit.z, unit.x};
}

static inline double xz_angle(struct xz from, struct xz to) {
    return arctangent2(xz_cross(from, to), xz_dot(from, to));
}

static inline double ground_distance(vec3s a, vec3s b) {
    return xz_length(xz_between(a, b));
}

static inline double ground_length(const vec3s *points, size_t count) {
    double length = 0;
    for (size_t i = 1; i < count; i++) {
        length += ground_distance(points[i - 1], points[i]);
    }
    return length;
}

static inline double ground_chord(const keel_cubic *curve) {
    return ground_distance(curve->control[0], curve->control[3]);
}

static inline double ground_chords(const keel_cubic *curves, size_t count) {
    double length = 0;
    for (size_t i = 0; i < count; i++) {
        length += ground_chord(&curves[i]);
    }
    return length;
}

/* By the sign of the area inside the points. */
static inline bool runs_clockwise(const vec3s *ring, size_t count) {
    double area = 0;
    for (size_t i = 1; i + 1 < count; i++) {
        area += xz_cross(xz_between(ring[0], ring[i]), xz_between(ring[0], ring[i + 1]));
    }
    return area < 0;
}

struct box {
    struct xz low, high;
};

static inline struct box box_union(struct box a, struct box b) {
    return (struct box){{smaller(a.low.x, b.low.x), smaller(a.low.z, b.low.z)},
                        {larger(a.high.x, b.high.x), larger(a.high.z, b.high.z)}};
}

static inline struct box box_with(struct box box, struct xz point) {
    return box_union(box, (struct box){point, point});
}

static inline double box_distance2(const struct box *box, struct xz point) {
    const double x = larger(larger(box->low.x - point.x, point.x - box->high.x), 0);
    const double z = larger(larger(box->low.z - point.z, point.z - box->high.z), 0);
    return x * x + z * z;
}

/* The largest of the points' coordinates on XZ, in size. */
static inline double xz_reach(const vec3s *points, size_t count) {
    double reach = 0;
    for (size_t i = 0; i < count; i++) {
        reach = larger(reach, larger(fabsf(points[i].x), fabsf(points[i].z)));
    }
    return reach;
}

/* The greatest that is no more than a positive, normal value: its exponent alone. */
static inline double power_of_two_within(double value) {
    union {
        double value;
        uint64_t bits;
    } same = {value};
    same.bits &= (uint64_t)0x7ff << 52;
    return same.value;
}

/* The step from one float to the next, at coordinates of this size. */
static inline double float_step(double reach) {
    return FLT_EPSILON * power_of_two_within(larger(reach, FLT_MIN));
}

#endif
