/* The shortest ways over the ground that never turn tighter than a radius. Dubins showed that they
 * have three legs at most, each a straight line or an arc of that radius. */
#ifndef KEEL_DUBINS_H
#define KEEL_DUBINS_H

#include <keel/turn.h>

#include "../core/ends.h"

struct ground_pose {
    struct xz position;
    struct xz heading; /* of unit length; zero leaves it free, where a call says so */
};

struct leg {
    double side; /* 1 turns left, -1 turns right, and 0 is straight */
    double length;
};

enum { LEGS = 3 };

struct dubins {
    struct ground_pose start;
    struct leg legs[LEGS];
    double radius, length;
};

/* Either heading may be free. The way may end up to `slack` from `to`, if that saves a circle. */
struct dubins keel_internal_dubins(struct ground_pose from, struct ground_pose to, double radius,
                                   double slack);

enum { MOST_DUBINS_WAYS = 6 };

struct dubins_ways {
    struct dubins ways[MOST_DUBINS_WAYS];
    size_t count;
};

/* That way and its rivals, such as the other way round, shortest first. `from` has a heading. */
void keel_internal_dubins_ways(struct ground_pose from, struct ground_pose to, double radius,
                               double slack, struct dubins_ways *all);

struct ground_pose keel_internal_dubins_at(const struct dubins *way, double distance);

/* Writes steps + 1 evenly spaced points, from one end to the other. */
void keel_internal_dubins_points(const struct dubins *way, size_t steps, struct xz *points);

/* A Dubins path as cubics whose floats still obey the radius. */

/* A radius, and what floats can do at the coordinates where it is used. */
struct turn_limit {
    double radius;     /* to obey */
    double arc_radius; /* to plan with: wider by what rounding may take away */
    double step;       /* from one float to the next */
    double slack;      /* how far rounding may have moved a pose */
};

struct turn_cubics {
    keel_cubic curves[KEEL_MOST_TURN_CURVES]; /* at height 0 */
    size_t count;
};

static inline void straight_cubics(struct xz from, struct xz to, struct turn_cubics *cubics) {
    cubics->curves[0] = straight_cubic(xz_rounded(from), xz_rounded(to));
    cubics->count = 1;
}

/* For turns among points whose coordinates are no larger than `reach`. */
struct turn_limit keel_internal_turn_limit(double radius, double reach);

/* Whether a rounded cubic still obeys the radius, and has the headings that it was meant to. */
bool keel_internal_turn_holds(const keel_cubic *curve, struct xz start, struct xz end,
                              double radius);

/* The cubics end exactly at `end`. False if rounding has left one too tight, or a corner; they are
 * then still the nearest thing to the way. */
bool keel_internal_turn_cubics(const struct dubins *way, struct xz end,
                               const struct turn_limit *limit, struct turn_cubics *cubics);

/* The shortest way between two poses or, if floats cannot hold that, one like it that they can. */
void keel_internal_turn_near(struct ground_pose from, struct ground_pose to,
                             const struct turn_limit *limit, struct turn_cubics *cubics);

/* Rise over ground distance, held to 2 so that a steep heading does not throw the turn far up. */
static inline double slope_of(vec3s heading) {
    const double ground = xz_length(xz_of(heading));
    return ground > 0 ? clamped(heading.y / ground, -2, 2) : 0;
}

/* Height becomes one cubic in the distance covered, with each pose's own slope at its end. */
void keel_internal_climb(keel_pose from, keel_pose to, keel_cubic *curves, size_t count);

/* A goal on the very edge of a turning circle. A hair inside it, the shortest way is a whole circle
 * longer; and a unit that is ordered to its goal again during its last turn is always on that edge,
 * to within rounding. */

/* A short way to a goal that the plain way fails to reach directly: an arc that is under 1% too
 * tight or, over a distance too short for floats to hold any arc, a straight line with no handles,
 * which may be a little off the heading. False if the plain way will do, or if neither does. */
bool keel_internal_turn_at_edge(struct ground_pose from, struct xz goal,
                                const struct turn_limit *limit, double longest_line,
                                struct dubins *way, struct turn_cubics *cubics);

#endif
