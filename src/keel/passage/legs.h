/* A passage as legs, counted from 0. A leg is the route sailed once, either way, and then the turn
 * that follows it, if any. Times here are seconds sailed, so they include the head start. */
#ifndef KEEL_LEGS_H
#define KEEL_LEGS_H

#include <keel/passage.h>

#include "../core/internal.h"
#include "run.h"

#include <float.h>

/* Lengths and times come out a hair above or below round numbers; that must not cost a frame. */
#define HAIR 1e-10

struct keel_passage {
    const keel_route *route;
    keel_sailing sailing;
    double length;
    keel_route *turns[2];  /* after even and odd legs, or NULL. A loop has one for both. */
    double leg_lengths[2]; /* even and odd, with their turns */
    bool stops;            /* there is only one leg */
    bool seamless;         /* each leg of a loop begins where the last one ended */

    /* If it brakes, each leg is a run: the first, and then later ones from rest. If not, the first
     * run is endless and covers them all. */
    bool brakes;
    struct run first, later;
};

/* A leg includes its far end, so a unit that lands exactly there is seen there. */
struct progress {
    double leg; /* a whole number, which may be too large for any integer */
    bool odd;
    double along; /* from the leg's start; beyond the route's length on the turn */
    double speed;
};

struct progress keel_internal_progress(const keel_passage *passage, double sailed);

/* The reverse: when it is that far along that leg. */
double keel_internal_sailed(const keel_passage *passage, double leg, double along);

/* Between progress, with no speed, and the metres sailed over all legs. */
struct progress keel_internal_progress_at(const keel_passage *passage, double distance);
double keel_internal_distance(const keel_passage *passage, struct progress progress);

keel_motion keel_internal_motion(const keel_passage *passage, struct progress progress);
keel_status keel_internal_curvature(const keel_passage *passage, struct progress progress,
                                    double *curvature);

static inline double sailed_by(const keel_passage *passage, double time) {
    return smaller(time + passage->sailing.head_start, DBL_MAX);
}

static inline keel_pose pose_reversed(keel_pose pose) {
    return (keel_pose){pose.position, {{-pose.heading.x, -pose.heading.y, -pose.heading.z}}};
}

#endif
