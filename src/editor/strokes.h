/* Edits that draw a unit's route, a point at a time. `jitter` is the hand's, in metres. */
#ifndef BROADSIDE_STROKES_H
#define BROADSIDE_STROKES_H

#include "moment.h"

/* The ship's, with no points yet. */
void edit_begin_voyage(struct scene *scene, double jitter);

/* The ship's, from its place, heading and speed at that moment, which becomes the scene's time 0.
 */
bool edit_begin_order(struct scene *scene, const struct moment *moment, double jitter,
                      struct problem *problem);

/* A target's, from where it is at that moment. */
bool edit_begin_target_route(struct scene *scene, size_t index, const struct moment *moment,
                             double jitter, struct problem *problem);

bool edit_extend_stroke(struct scene *scene, int unit, vec3s point, struct problem *problem);

/* Whether a stroke that came back to its start would be a ring, and not a way out and back. */
bool stroke_goes_round(const struct course *course);

#endif
