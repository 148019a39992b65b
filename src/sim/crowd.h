/* Unarmed followers. Each one's place is a function of its number and the tick, so none is stored.
 */
#ifndef BROADSIDE_CROWD_H
#define BROADSIDE_CROWD_H

#include "plan.h"

enum { CROWD_CHUNK = 256 };

struct crowd_chunk {
    size_t count;
    keel_pose poses[CROWD_CHUNK];
    keel_side sides[CROWD_CHUNK]; /* of the engaged target; on the line when there is none */
};

/* Followers from `first` on, as many as fit. */
void crowd_place(struct crowd_chunk *chunk, const struct scene *scene, const struct plan *plan,
                 int64_t tick, size_t first);

#endif
