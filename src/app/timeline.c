#include "timeline.h"

#include <string.h>

enum { SCOUTED_TICKS_PER_FRAME = 6000, LENGTH_WITHOUT_A_ROUTE = 10 * TICKS_PER_SECOND };

double timeline_share(const struct timeline *timeline, int64_t tick) {
    return fmin(fmax((double)(tick - timeline->first) / (double)timeline->length, 0), 1);
}

int64_t timeline_tick(const struct timeline *timeline, double share) {
    /* A later page begins where the one before ends, and that tick belongs to the earlier. */
    const int64_t least = timeline->first > 0;
    const int64_t offset = llround(fmin(fmax(share, 0), 1) * (double)timeline->length);
    return timeline->first + (offset > least ? offset : least);
}

static size_t bin_of(const struct timeline *timeline, int64_t tick) {
    return (size_t)lround(timeline_share(timeline, tick) * (TIMELINE_BINS - 1));
}

static void mark_salvo(struct timeline *timeline) {
    const struct salvo *salvo = voyage_salvo(&timeline->scout, 0);
    if (salvo && salvo->tick >= timeline->first &&
        salvo->tick <= timeline->first + timeline->length) {
        timeline->fired[battery_index(salvo->side)][bin_of(timeline, salvo->tick)] = true;
    }
}

static int64_t page_length(const struct scene *scene, const struct plan *plan) {
    const double lap =
        voyage_ticks_to_end(scene, plan) * (scene->at_end == AT_END_PINGPONG ? 2 : 1);
    if (lap == 0) {
        return LENGTH_WITHOUT_A_ROUTE;
    }
    /* Laps too quick to follow share a page. */
    const double laps = scene->at_end == AT_END_STOP ? 1 : ceil(TICKS_PER_SECOND / lap);
    return (int64_t)fmin(lap * laps, LONGEST_RUN_TICKS);
}

/* A ship that stops keeps the page on which it arrived. */
static int64_t page_start(const struct timeline *timeline, const struct scene *scene,
                          const struct plan *plan, int64_t tick) {
    if (scene->at_end == AT_END_STOP && plan->length > 0) {
        tick = (int64_t)fmin((double)tick, voyage_ticks_to_end(scene, plan));
    }
    return tick > 0 ? (tick - 1) / timeline->length * timeline->length : 0;
}

void timeline_reset(struct timeline *timeline, const struct scene *scene, const struct plan *plan,
                    int64_t tick) {
    timeline->length = page_length(scene, plan);
    timeline->first = page_start(timeline, scene, plan, tick);
    timeline->from_start = true;
    memset(timeline->fired, 0, sizeof timeline->fired);
    voyage_rewind(&timeline->scout, scene, plan, timeline->first + 1);
    mark_salvo(timeline);
}

void timeline_note_seek(struct timeline *timeline, const struct scene *scene,
                        const struct plan *plan, int64_t tick) {
    if (!timeline->from_start || page_start(timeline, scene, plan, tick) != timeline->first) {
        timeline_reset(timeline, scene, plan, tick);
    }
}

void timeline_branch(struct timeline *timeline, const struct voyage *voyage) {
    for (size_t bin = bin_of(timeline, voyage->tick) + 1; bin < TIMELINE_BINS; bin++) {
        timeline->fired[0][bin] = timeline->fired[1][bin] = false;
    }
    timeline->from_start = false;
    timeline->scout = *voyage;
    mark_salvo(timeline);
}

bool timeline_is_complete(const struct timeline *timeline) {
    return timeline->scout.tick >= timeline->first + timeline->length;
}

void timeline_advance(struct timeline *timeline, const struct scene *scene, const struct plan *plan,
                      const struct voyage *voyage) {
    const int64_t first = page_start(timeline, scene, plan, voyage->tick);
    if (first != timeline->first) {
        timeline->first = first;
        memset(timeline->fired, 0, sizeof timeline->fired);
    }
    for (int i = 0; i < SCOUTED_TICKS_PER_FRAME && !timeline_is_complete(timeline); i++) {
        voyage_step(&timeline->scout, scene, plan);
        mark_salvo(timeline);
    }
}
