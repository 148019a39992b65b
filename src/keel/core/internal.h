/* Double-precision vectors and input checks. keel takes floats and decides in doubles. */
#ifndef KEEL_INTERNAL_H
#define KEEL_INTERNAL_H

#include <keel/base.h>

#include <math.h>
#include <stdint.h>

#define DEGREES_PER_RADIAN 57.29577951308232

struct xz {
    double x, z;
};

struct xyz {
    double x, y, z;
};

/* Unlike fmin and fmax, these are one instruction each. */
static inline double smaller(double a, double b) {
    return a < b ? a : b;
}

static inline double larger(double a, double b) {
    return a > b ? a : b;
}

static inline double clamped(double value, double low, double high) {
    return smaller(larger(value, low), high);
}

static inline struct xz xz_of(vec3s v) {
    return (struct xz){v.x, v.z};
}

static inline vec3s xz_rounded(struct xz v) {
    return (vec3s){{(float)v.x, 0.0f, (float)v.z}};
}

static inline struct xz xz_sub(struct xz a, struct xz b) {
    return (struct xz){a.x - b.x, a.z - b.z};
}

/* a + b * scale */
static inline struct xz xz_step(struct xz a, struct xz b, double scale) {
    return (struct xz){a.x + b.x * scale, a.z + b.z * scale};
}

static inline struct xz xz_mix(struct xz a, struct xz b, double t) {
    return xz_step(a, xz_sub(b, a), t);
}

static inline double xz_dot(struct xz a, struct xz b) {
    return a.x * b.x + a.z * b.z;
}

static inline double xz_cross(struct xz a, struct xz b) {
    return a.x * b.z - a.z * b.x;
}

static inline double xz_distance2(struct xz a, struct xz b) {
    return xz_dot(xz_sub(a, b), xz_sub(a, b));
}

/* How far from a to b, in [0, 1], the segment comes nearest to the point. */
static inline double xz_nearest_fraction(struct xz point, struct xz a, struct xz b) {
    const struct xz edge = xz_sub(b, a);
    const double length2 = xz_dot(edge, edge);
    return length2 > 0 ? clamped(xz_dot(xz_sub(point, a), edge) / length2, 0, 1) : 0;
}

static inline struct xz xz_nearest(struct xz point, struct xz a, struct xz b) {
    return xz_mix(a, b, xz_nearest_fraction(point, a, b));
}

static inline double xz_segment_distance2(struct xz point, struct xz a, struct xz b) {
    return xz_distance2(point, xz_nearest(point, a, b));
}

static inline struct xyz xyz_of(vec3s v) {
    return (struct xyz){v.x, v.y, v.z};
}

static inline vec3s xyz_rounded(struct xyz v) {
    return (vec3s){{(float)v.x, (float)v.y, (float)v.z}};
}

static inline struct xyz xyz_sub(struct xyz a, struct xyz b) {
    return (struct xyz){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline struct xyz xyz_between(vec3s from, vec3s to) {
    return xyz_sub(xyz_of(to), xyz_of(from));
}

static inline struct xyz xyz_scale(struct xyz v, double scale) {
    return (struct xyz){v.x * scale, v.y * scale, v.z * scale};
}

/* a + b * scale */
static inline struct xyz xyz_step(struct xyz a, struct xyz b, double scale) {
    return (struct xyz){a.x + b.x * scale, a.y + b.y * scale, a.z + b.z * scale};
}

static inline struct xyz xyz_mix(struct xyz a, struct xyz b, double t) {
    return xyz_step(a, xyz_sub(b, a), t);
}

static inline double xyz_length(struct xyz v) {
    return sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
}

static inline double span_between(vec3s a, vec3s b) {
    return xyz_length(xyz_between(a, b));
}

/* The powers of the cubic over [0, 1] that has these values and derivatives at its ends. */
static inline void hermite(double from, double from_rate, double to, double to_rate,
                           double power[4]) {
    power[0] = from;
    power[1] = from_rate;
    power[2] = 3 * (to - from) - 2 * from_rate - to_rate;
    power[3] = from_rate + to_rate - 2 * (to - from);
}

static inline double power_at(const double p[4], double t) {
    return p[0] + t * (p[1] + t * (p[2] + t * p[3]));
}

static inline double rate_at(const double p[4], double t) {
    return p[1] + t * (2 * p[2] + 3 * t * p[3]);
}

/* C libraries differ in the last bits of these, so keel has its own: see elementary.c. */
struct xz keel_internal_unit_at(double radians);
double keel_internal_arctangent2(double y, double x);
double keel_internal_logarithm(double value);
double keel_internal_hypotenuse(double a, double b);

#define unit_at keel_internal_unit_at /* (cosine, sine) */
#define arctangent2 keel_internal_arctangent2
#define logarithm keel_internal_logarithm
#define hypotenuse keel_internal_hypotenuse

static inline double sine(double radians) {
    return unit_at(radians).z;
}

static inline double cosine(double radians) {
    return unit_at(radians).x;
}

static inline double tangent(double radians) {
    const struct xz unit = unit_at(radians);
    return unit.z / unit.x;
}

/* Near ±1 one factor is exact, where 1 - value² would cancel. */
static inline double arccosine(double value) {
    return arctangent2(sqrt((1 - value) * (1 + value)), value);
}

/* To the left. Taking from 0 makes no negative zero. */
static inline struct xz quarter_turned(struct xz v, int quarters) {
    const struct xz odd = quarters & 1 ? (struct xz){0 - v.z, v.x} : v;
    return quarters & 2 ? (struct xz){0 - odd.x, 0 - odd.z} : odd;
}

/* One step of a hash. Each is one to one, so a change in one word always changes the result. */
static inline uint64_t mix_in_bits(uint64_t hash, uint64_t bits) {
    hash = (hash ^ bits) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 29;
}

static inline uint64_t mix_in(uint64_t hash, double value) {
    const union {
        double value;
        uint64_t bits;
    } same = {value};
    return mix_in_bits(hash, same.bits);
}

/* Of two checks that change nothing. */
static inline keel_status first_error(keel_status first, keel_status second) {
    return first != KEEL_OK ? first : second;
}

keel_status keel_internal_check_points(const vec3s *points, size_t count);
keel_status keel_internal_check_cubics(const keel_cubic *curves, size_t count);

/* As malloc, calloc, realloc and free, through the game's allocator if it has set one. */
void *keel_internal_allocate(size_t size);
void *keel_internal_zeroed(size_t count, size_t size);
void *keel_internal_resize(void *memory, size_t size);
void keel_internal_free(void *memory);

/* Returns `items` with room for `needed`, or NULL, in which case `items` is still the caller's. */
void *keel_internal_reserve(void *items, size_t *capacity, size_t needed, size_t item_size);

/* Adds to a struct with items, count, capacity and has_failed, unless memory has ever run out. */
#define APPEND(list, ...)                                                                          \
    do {                                                                                           \
        void *grown_ = keel_internal_reserve((list)->items, &(list)->capacity, (list)->count + 1,  \
                                             sizeof *(list)->items);                               \
        (list)->items = grown_ ? grown_ : (list)->items;                                           \
        (list)->has_failed |= !grown_;                                                             \
        if (!(list)->has_failed) {                                                                 \
            (list)->items[(list)->count] = __VA_ARGS__;                                            \
            (list)->count++;                                                                       \
        }                                                                                          \
    } while (0)

/* What never changes may have many users, on any threads. Its count starts at 1. */
void keel_internal_add_user(long *users);

/* Whether that was the last, which must then free it. */
bool keel_internal_drop_user(long *users);

struct bezier_sample {
    struct xyz point, derivative;
};

/* For count >= 1 and t in [0, 1]. */
struct bezier_sample keel_internal_bezier(const vec3s *control, size_t count, double t);

/* The cubic with a Bézier's point and derivative at two values of t. Up to degree 3, that is the
 * curve itself between them. */
static inline keel_cubic bezier_part(const vec3s *control, size_t count, double from, double to) {
    const struct bezier_sample a = keel_internal_bezier(control, count, from);
    const struct bezier_sample b = keel_internal_bezier(control, count, to);
    const double third = (to - from) / 3;
    return (keel_cubic){{xyz_rounded(a.point), xyz_rounded(xyz_step(a.point, a.derivative, third)),
                         xyz_rounded(xyz_step(b.point, b.derivative, -third)),
                         xyz_rounded(b.point)}};
}

#endif
