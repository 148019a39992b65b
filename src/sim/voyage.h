/* A fleet that runs the scene's script tick by tick, with its shells and scores. It is a function
 * of the planned scene and the tick. */
#ifndef BROADSIDE_VOYAGE_H
#define BROADSIDE_VOYAGE_H

#include "planned_scene.h"
#include "timeline.h"

/* A shell hits if it lands within this many metres of its target's centre. */
#define HIT_RADIUS 3.0

struct salvo {
    int64_t tick;
    int unit, target; /* ids */
    int mount;
    keel_side side; /* of the unit that the target is on */
    keel_pose hull;
    vec3s from;
    double off_bearing;
    keel_intercept shot;
};

/* One of those that a battle's fleet has just fired, on that tick. */
struct salvo salvo_of(const struct planned_scene *planned, const struct battle *battle,
                      const keel_salvo *fired, int64_t tick);

/* Where a unit's mount would aim with another lead. */
keel_intercept shot_with_lead(const struct planned_scene *planned, int unit, int mount,
                              int64_t tick, keel_lead lead);

/* How far the target is from the aim point when a shot of that tick lands, on the ground. A later
 * order changes that, so it is asked for and never kept. */
double shot_miss(const struct planned_scene *planned, int target, int64_t tick,
                 keel_intercept shot);

enum { MAX_SHELLS = 512, LEAD_COUNT = 3 };

/* How long a shell is still listed after it has landed. */
#define SPLASH_SECONDS 2.0

struct flying_salvo {
    struct salvo salvo;
    keel_intercept trials[LEAD_COUNT]; /* what each lead would have done */
};

struct score {
    uint64_t landed, hits;
    double total_miss;
};

/* Starts zeroed. */
struct voyage {
    struct battle battle;
    int64_t tick; /* the next to be played */
    /* It stays true if the scene changes only from this tick on. That is later than `tick` if a
     * shell was scored before it landed. */
    int64_t holds_from;
    struct score scores[MAX_UNITS][LEAD_COUNT]; /* of the salvos that have left the ring */
    size_t oldest, salvo_count;
    struct flying_salvo ring[MAX_SHELLS];
};

/* Tick 0, with no fleet yet, and so nothing to free. */
void voyage_reset(struct voyage *voyage);

/* Copies only the part of the ring that is in use. */
void voyage_copy(struct voyage *to, const struct voyage *from);

/* Gives the present tick's orders; and if `fires`, its guns fire. The clock stays. */
void voyage_stand(struct voyage *voyage, const struct planned_scene *planned, bool fires);

/* Plays one tick, and marks the ships' salvos on the timeline, which may be NULL. */
void voyage_step(struct voyage *voyage, const struct planned_scene *planned,
                 struct timeline *timeline);

/* 0 is the latest, and `age` is below salvo_count. */
const struct flying_salvo *voyage_salvo(const struct voyage *voyage, size_t age);

/* Adds each lead's shell that has landed by `age` seconds after the salvo. */
void score_salvo(struct score scores[LEAD_COUNT], const struct planned_scene *planned,
                 const struct flying_salvo *flying, double age);

/* A cache of voyages, evenly spread over all that has been played, from which to play on. */
enum { MAX_CHECKPOINTS = 64 };

/* Starts zeroed, and is then given checkpoints_forget_from. */
struct checkpoints {
    int64_t interval;
    size_t count;
    struct voyage at[MAX_CHECKPOINTS]; /* each an interval after the last, from tick 0 */
};

/* For a scene that has changed from that tick on. */
void checkpoints_forget_from(struct checkpoints *checkpoints, int64_t tick);

/* Keeps the voyage if it is the next one due. */
void checkpoints_note(struct checkpoints *checkpoints, const struct voyage *voyage);

/* The latest at or before a tick. */
const struct voyage *checkpoint_before(const struct checkpoints *checkpoints, int64_t tick);

#endif
