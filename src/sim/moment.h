/* One tick of a voyage, worked out in full. The view, the panel and the trace only read it. */
#ifndef BROADSIDE_MOMENT_H
#define BROADSIDE_MOMENT_H

#include "scene.h"

enum {
    TICKS_PER_SECOND = 120,
    LONGEST_RUN_TICKS = 3600 * TICKS_PER_SECOND,
    MAX_SHELLS = 512,
    LEAD_COUNT = 3,
    WAKE_POSES = 32,
    TRACK_POINTS = 24
};

/* A shell hits if it lands within this many metres of its target's centre. */
#define HIT_RADIUS 3.0

/* How long a shell is still listed after it has landed, and how far back a wake goes. */
#define SPLASH_SECONDS 2.0
#define WAKE_SECONDS 3.0

enum battery_state {
    BATTERY_NO_TARGET,
    BATTERY_OTHER_SIDE,
    BATTERY_OUT_OF_ARC,
    BATTERY_OUT_OF_RANGE,
    BATTERY_CROSSING,
    BATTERY_UNCATCHABLE,
    BATTERY_RELOADING,
    BATTERY_READY
};

struct salvo {
    int64_t tick; /* below 0 for one fired before an order */
    keel_side side;
    int target;
    keel_pose ship;
    vec3s aim;
    double flight; /* seconds */
    double miss;   /* how far the target is from the aim point then, on the ground */
};

struct shell {
    struct salvo salvo;
    double age;     /* seconds since the salvo; it has landed once that reaches the flight */
    double share;   /* of the way, from 0 to 1 */
    vec3s position; /* on the straight line from the ship's centre to the aim point */
    bool landed, hit;
};

/* What one lead does: now, and over the shells that have landed. */
struct lead_report {
    keel_intercept intercept;
    double miss; /* of a shell fired now */
    uint64_t landed, hits;
    double mean_miss;
};

/* Where a unit has been, newest first, at equal times over WAKE_SECONDS. */
struct wake {
    int unit;
    keel_motion at[WAKE_POSES];
};

struct moment {
    int64_t tick;
    double seconds;
    size_t row; /* of a log that is being replayed, from 0 */
    keel_motion ship;
    double curvature;

    keel_motion targets[MAX_TARGETS];
    keel_side sides[MAX_TARGETS];

    bool has_target;
    keel_solution solution;               /* at the engaged target */
    struct lead_report leads[LEAD_COUNT]; /* by keel_lead; all three, whichever the guns use */
    vec3s track[TRACK_POINTS]; /* the engaged target, from now until the exact lead meets it */

    enum battery_state batteries[2]; /* by battery_index, as is the next */
    double loaded[2];                /* from 0 just after a salvo to 1 */

    struct shell shells[MAX_SHELLS]; /* newest first */
    size_t shell_count;

    struct wake wakes[1 + MAX_MOVING_TARGETS]; /* the ship's first */
    size_t wake_count;
};

static inline int battery_index(keel_side side) {
    return side == KEEL_LEFT ? 0 : 1;
}

static inline double tick_seconds(int64_t tick) {
    return (double)tick / TICKS_PER_SECOND;
}

/* The first tick at or after a time, and at least 0. May be far more than fits an integer. */
double ticks_until(double seconds);

const char *battery_state_text(enum battery_state state);

#endif
