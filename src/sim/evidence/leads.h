/* What a unit's guns are doing about its target, and what each lead would do. */
#ifndef BROADSIDE_LEADS_H
#define BROADSIDE_LEADS_H

#include "moment.h"

enum { TRACK_POINTS = 24 };

struct leads {
    keel_intercept shots[LEAD_COUNT]; /* by keel_lead */
    double misses[LEAD_COUNT];        /* of a shell fired now, if no later order is given */
    vec3s track[TRACK_POINTS];        /* the target, from now until the exact lead meets it */
};

/* The mount that is nearest to firing, of a unit that has any. */
const struct mount_moment *foremost_mount(const struct unit_moment *unit);

/* By that mount, for a unit whose target is not a marker. */
struct leads leads_of(const struct planned_scene *planned, const struct moment *moment, int unit);

#endif
