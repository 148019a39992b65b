/* A crowd on the first ship's first route. Each one's place follows from its number and the time,
 * so none is stored. */
#ifndef BROADSIDE_CROWD_H
#define BROADSIDE_CROWD_H

#include "moment.h"
#include "planned_scene.h"

enum { CROWD_CHUNK = 256 };

struct crowd_chunk {
    size_t count;
    keel_pose poses[CROWD_CHUNK];
    keel_side sides[CROWD_CHUNK]; /* of the engaged target; on the line when there is none */
};

/* Followers from `first` on, as many as fit. */
void crowd_place(struct crowd_chunk *chunk, const struct planned_scene *planned,
                 const struct moment *moment, size_t first);

#endif
