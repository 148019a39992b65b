/* Routes that never turn tighter than a radius, seen from above. */
#ifndef KEEL_TURN_H
#define KEEL_TURN_H

#include <keel/base.h>

KEEL_BEGIN_DECLS

#define KEEL_MOST_TURN_CURVES 32

/* The shortest way from one pose to another at `radius` (a Dubins path), as cubics. Height goes
 * smoothly from one to the other. Allocates nothing.
 *
 * The ends are exact, and a pose within float rounding of a short way gets that way, not a circle.
 * Where one of its arcs is too short for floats, all are made a little wider.
 * From a pose to itself there are no cubics. A radius too small for floats is raised, as by
 * keel_limit_turns. A heading with nothing on XZ counts as +Z. */
KEEL_API keel_status keel_turn_between(keel_pose from, keel_pose to, double radius,
                                       keel_cubic curves[KEEL_MOST_TURN_CURVES], size_t *count);

typedef struct keel_turn_options {
    double radius; /* above 0 */
    bool closed;   /* the curves are a ring, and the seam obeys the limit too */
    bool has_start_heading;
    double start_heading; /* degrees clockwise from +Z; for an open route */
} keel_turn_options;

/* Only keel makes one. */
typedef struct keel_limited {
    keel_cubic *curves;
    size_t count;
    double radius; /* as applied: more than was asked, if floats could not hold that */
    bool changed;  /* if not, the curves are those given */
} keel_limited;

/* An open route, a radius of 10 and a free start. */
KEEL_API keel_turn_options keel_turn_default(void);

/* Keeps the first and last positions, and every stretch that already obeys the limit, apart from
 * what the turn beside it needs. The rest is replaced by arcs and lines that stay close to it, with
 * its heights. Corners and gaps between cubics go too, and a ring ends on its first position.
 *
 * The radius holds to 1% in the cubics as rounded, and joints are in line to 0.09° at worst. For
 * that it is raised, if need be, to 4,096 steps from one float to the next at the route's largest
 * coordinate: 6 cm at 200 m, and 256 m at 1e6. A route of up to 2 m that is too short for floats to
 * hold its one turn is a straight line, a little off its start heading. A goal that is just inside
 * the first turning circle is reached within that 1%, not by a whole circle. After an error,
 * *limited is NULL. */
KEEL_API keel_status keel_limit_turns(const keel_cubic *curves, size_t count,
                                      keel_turn_options options, keel_limited **limited);

/* Accepts NULL. */
KEEL_API void keel_limited_destroy(keel_limited *limited);

/* One Bézier of any degree as cubics, within `tolerance` of it everywhere. Writes at most
 * `capacity`, and sets *curve_count to how many it takes. Up to degree 3 that is one. A tolerance
 * must be above 0; one below float rounding is raised to it. */
KEEL_API keel_status keel_bezier_to_cubics(const vec3s *control, size_t count, double tolerance,
                                           keel_cubic *curves, size_t capacity,
                                           size_t *curve_count);

KEEL_END_DECLS

#endif
