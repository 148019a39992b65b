/* What lies under a place on the screen. */
#ifndef BROADSIDE_PICKING_H
#define BROADSIDE_PICKING_H

#include "edits.h"
#include "world.h"

/* What is drawn on top takes it, at the size that it is drawn; failing that, what is nearest within
 * the tool's reach. With `handles_first`, a handle wins even where it lies hidden. */
struct thing pick_thing(const struct world *world, const struct lens *lens, vec2s at,
                        bool handles_first, bool by_finger);

/* The point at `height`, in decimals no finer than the screen can tell apart, so that saved scenes
 * read well. False above the horizon. */
bool pick_point(const struct lens *lens, vec2s at, float height, vec3s *point);

/* `metres` rounded likewise, at `zoom` screen points to a metre. */
float tidy_metres(double metres, float zoom);

/* Where a new waypoint goes: between the two whose stretch of the route (or of the control polygon)
 * is under `at`, at that stretch's height; or else at the end. False above the horizon. */
bool pick_insertion(const struct plan *plan, const struct lens *lens, vec2s at, bool by_finger,
                    struct insertion *insertion);

#endif
