/* Edits that draw a unit's route, a point at a time. `jitter` is the hand's, in metres. */
#ifndef BROADSIDE_STROKES_H
#define BROADSIDE_STROKES_H

#include "moment.h"

/* A ship's first route, with no points yet. Its orders go, and so do the engage orders of the ships
 * in its line; each keeps the target that it has at `tick`. */
void edit_begin_voyage(struct scene *scene, int ship, int64_t tick, double jitter);

/* A route order for that moment. */
bool edit_begin_order(struct scene *scene, int ship, const struct moment *moment, double jitter,
                      struct problem *problem);

/* A target's first route, from where it is at that moment. Its route orders and stops go. */
bool edit_begin_target_route(struct scene *scene, int target, const struct moment *moment,
                             double jitter, struct problem *problem);

bool edit_extend_stroke(struct scene *scene, struct route_id route, vec3s point,
                        struct problem *problem);

/* Whether a stroke that came back to its start would be a ring, and not a way out and back. */
bool stroke_goes_round(const struct course *course);

#endif
