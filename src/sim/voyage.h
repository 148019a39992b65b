/* The ship's passage, a tick at a time: where it is, and what its guns do. */
#ifndef BROADSIDE_VOYAGE_H
#define BROADSIDE_VOYAGE_H

#include "plan.h"

enum {
    TICKS_PER_SECOND = 120,
    LONGEST_RUN_TICKS = 3600 * TICKS_PER_SECOND,
    /* Enough for one on every tick for as long as any is still in sight. */
    RECENT_SALVOS = 512
};

enum battery_state {
    BATTERY_NO_TARGET,
    BATTERY_OTHER_SIDE,
    BATTERY_OUT_OF_ARC,
    BATTERY_OUT_OF_RANGE,
    BATTERY_RELOADING,
    BATTERY_READY
};

struct salvo {
    int64_t tick;
    keel_side side;
    int target;
    keel_pose ship;
    vec3s aimed_at;
};

struct voyage {
    int64_t tick;
    double distance; /* along the route, from its start */
    bool returning;
    keel_pose ship;
    bool has_target;
    keel_aim aim;          /* at the engaged target; the guns and the overlays read this one */
    int64_t last_fired[2]; /* by battery_index; -1 before the first salvo */
    uint64_t salvo_count;
    struct salvo recent[RECENT_SALVOS];
};

static inline int battery_index(keel_side side) {
    return side == KEEL_LEFT ? 0 : 1;
}

/* Ticks until the ship first reaches the end. May be far more than fits an integer. */
double voyage_ticks_to_end(const struct scene *scene, const struct plan *plan);

/* Tick 0 with both sides loaded, before any gun has fired. */
void voyage_moor(struct voyage *voyage, const struct scene *scene, const struct plan *plan);

/* Replays up to `tick`, that tick's salvo included: from the start, or to bound the cost, from the
 * last whole hour before it. */
void voyage_seek(struct voyage *voyage, const struct scene *scene, const struct plan *plan,
                 int64_t tick);

/* Only the first tick of that replay. */
void voyage_rewind(struct voyage *voyage, const struct scene *scene, const struct plan *plan,
                   int64_t tick);
void voyage_step(struct voyage *voyage, const struct scene *scene, const struct plan *plan);

/* Takes in a changed scene at the same tick, with the guns as loaded as they were. */
void voyage_observe(struct voyage *voyage, const struct scene *scene, const struct plan *plan);

/* Fires the battery that bears, if it is loaded. */
void voyage_fire(struct voyage *voyage, const struct scene *scene);

/* The ship's pose at a distance along the route, facing the way it is sailing now. */
keel_pose voyage_pose_at(const struct voyage *voyage, const struct plan *plan, double distance);

enum battery_state voyage_battery(const struct voyage *voyage, const struct scene *scene,
                                  keel_side side);
const char *battery_state_text(enum battery_state state);

/* From 0 just after a salvo to 1 when loaded. */
double voyage_loaded_share(const struct voyage *voyage, const struct scene *scene, keel_side side);

/* 0 is the latest. NULL past the oldest that is still kept. */
const struct salvo *voyage_salvo(const struct voyage *voyage, uint64_t age);

#endif
