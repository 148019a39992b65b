/* The one owner of the clock. The moment is a function of the scene and the tick, however the clock
 * got there; all else here is a cache. */
#ifndef BROADSIDE_PLAYBACK_H
#define BROADSIDE_PLAYBACK_H

#include "moment.h"

struct playback;

/* On an empty scene. NULL when out of memory. */
struct playback *playback_create(void);
void playback_destroy(struct playback *playback);

/* Copies the scene, and plans only what has changed. The clock keeps its time; but a lone ship with
 * no orders keeps its distance along the route. After a failure the last scene is still playing. */
bool playback_take(struct playback *playback, const struct scene *scene, struct problem *problem);

/* Sets the planned scene's `offers_fit`, for the scenes taken from now on. It is off at first. */
void playback_offer_fit(struct playback *playback, bool offers);

/* The scene with no slowing for turns and an instant rudder, or NULL if it has those already. It is
 * planned when first asked for, and is current until the next scene is taken. */
const struct planned_scene *playback_nimble(struct playback *playback);

/* Given a clock in seconds, the guns' past and the look ahead get a few milliseconds of each frame,
 * and catch up over several. With none, as at first, each call plays all the past that it needs. */
void playback_limit_time(struct playback *playback, double (*wall_seconds)(void));

/* Stops the clock for a drawing. Held on tick 0, the voyage has not begun, and no gun has fired. */
void playback_hold(struct playback *playback, bool held);

void playback_pause(struct playback *playback, bool paused);
bool playback_is_paused(const struct playback *playback);
void playback_seek(struct playback *playback, int64_t tick);

/* Tick 0, on a timeline that has not grown. */
void playback_restart(struct playback *playback);

/* Pauses, and goes one tick: back if `way` is -1, or on if it is 1. */
void playback_step(struct playback *playback, int way);

/* One frame: runs the clock by `seconds` unless it is paused or held, and looks ahead a little. */
void playback_advance(struct playback *playback, double seconds);

/* Whether advancing would change nothing on the water or the timeline: paused, or everything has
 * arrived and no gun will fire. */
bool playback_is_still(const struct playback *playback);

/* These last as long as the playback, and are current after each call above. */
const struct planned_scene *playback_planned_scene(const struct playback *playback);
const struct moment *playback_moment(const struct playback *playback);
const struct timeline *playback_timeline(const struct playback *playback);

#endif
