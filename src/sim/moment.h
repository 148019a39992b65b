/* One tick of a voyage, worked out in full. The view and the panel only read it. */
#ifndef BROADSIDE_MOMENT_H
#define BROADSIDE_MOMENT_H

#include "voyage.h"

enum { WAKE_POSES = 32, MAX_WAKES = MAX_SHIPS + MAX_MOVING_TARGETS };

/* How far back a wake goes. */
#define WAKE_SECONDS 3.0
#define WAKE_STEP (WAKE_SECONDS / (WAKE_POSES - 1))

struct shell {
    struct salvo salvo;
    double age;     /* seconds since the salvo; it has landed once that reaches the flight */
    double share;   /* of the way, from 0 to 1 */
    vec3s position; /* on the straight line from the mount to the aim point */
    double miss;    /* once it has landed */
    bool landed, hit;
};

struct mount_moment {
    keel_shot shot;
    double loaded; /* from 0 just after a salvo to 1 */
};

struct unit_moment {
    keel_motion motion;
    int engaged;       /* an id, or NO_UNIT, as is the next */
    int leader;        /* the ship just ahead of it in line */
    bool is_sunk;      /* its motion is then as it sank */
    keel_side side;    /* that it is on; on the line if there is none */
    double side_value; /* keel_side_value */
    struct mount_moment mounts[KEEL_MAX_MOUNTS];
    size_t mount_count;
    struct score scores[LEAD_COUNT]; /* by keel_lead; all three, whichever its guns use */
};

/* Where a unit has been, newest first, at equal times over WAKE_SECONDS. */
struct wake {
    int unit;
    keel_motion at[WAKE_POSES];
};

struct moment {
    int64_t tick;
    double seconds;

    /* The guns' past is still being played, so reloads, shells and scores are not known yet. */
    bool is_catching_up;

    struct unit_moment units[MAX_UNITS]; /* by id */

    struct shell shells[MAX_SHELLS]; /* newest first */
    size_t shell_count;

    struct wake wakes[MAX_WAKES]; /* the first ship's first */
    size_t wake_count;
};

static inline keel_pose moment_pose(const struct moment *moment, int unit) {
    return moment->units[unit].motion.pose;
}

/* Which side of one unit another is on. */
static inline keel_side moment_side(const struct moment *moment, int unit, int other) {
    return keel_side_beyond_rounding(moment_pose(moment, unit),
                                     moment_pose(moment, other).position);
}

static inline bool mount_bears(const struct mount_moment *mount) {
    return mount->shot.state == KEEL_MOUNT_READY || mount->shot.state == KEEL_MOUNT_RELOADING;
}

static inline const char *mount_state_text(const struct moment *moment,
                                           const struct mount_moment *mount) {
    return moment->is_catching_up && mount_bears(mount) ? "bears"
                                                        : keel_mount_state_text(mount->shot.state);
}

/* From 0 as a unit sinks, to 1 when nothing of it is left to see. */
float sinking_share(const struct planned_scene *planned, const struct moment *moment, int unit);

/* The voyage is standing on that tick, or NULL if it has not got there yet. */
void observe(struct moment *moment, const struct planned_scene *planned, int64_t tick,
             const struct voyage *voyage);

/* Whether every later moment will look the same. */
bool moment_is_final(const struct moment *moment, const struct planned_scene *planned);

#endif
