/* Finishing a limited route where its new cubics meet each other and those that were kept. */
#ifndef KEEL_TURN_JOINTS_H
#define KEEL_TURN_JOINTS_H

#include "turn_stations.h"

struct patchwork {
    keel_cubic *curves;
    bool *is_new;
    size_t count;
};

/* Moves the new cubics' handles to floats that are better in line with their neighbours'. */
void keel_internal_align_joints(const struct turn_task *task, struct patchwork route);

/* Gives the new cubics' handles their heights. Their ends must have theirs. */
void keel_internal_slope_joints(const struct turn_task *task, struct patchwork route);

#endif
