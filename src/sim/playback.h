/* The one owner of the clock. Playing and seeking give the same moment at every tick. */
#ifndef BROADSIDE_PLAYBACK_H
#define BROADSIDE_PLAYBACK_H

#include "moment.h"
#include "planned_scene.h"
#include "timeline.h"

struct playback;

/* Where the clock goes when the scene has changed. */
enum resume {
    RESUME_IN_PLACE, /* the ship keeps its place; while any target moves, the clock does */
    RESUME_AFRESH,   /* tick 0 of a new voyage */
    RESUME_MOORED,   /* tick 0 before any gun has fired, for as long as a voyage is being drawn */
    RESUME_ORDER     /* tick 0, with the reloads, shells and wakes that playback_hold left */
};

/* On an empty scene. NULL when out of memory. */
struct playback *playback_create(void);
void playback_destroy(struct playback *playback);

/* Copies the scene, and plans only what has changed. A change to the guns or to a fixed target
 * leaves the past as it was, and a battery that now bears fires on this tick. After a failure the
 * last scene is still playing. */
bool playback_take(struct playback *playback, const struct scene *scene, enum resume resume,
                   struct problem *problem);

/* Sets the planned scene's `offers_fit`, for the scenes taken from now on. It is off at first. */
void playback_offer_fit(struct playback *playback, bool offers);

/* Plays a log from its first row, in place of the scene; or with NULL, the scene again. The log
 * must last until the next call. Giving the one that is playing changes nothing. */
void playback_replay(struct playback *playback, const struct replay *replay);

/* For a row of the log that is playing. */
void playback_seek_row(struct playback *playback, size_t row);

/* Stops the clock for a drawing, and remembers this moment. The scenes taken meanwhile may move the
 * clock; RESUME_ORDER may be given any number of times, and no gun fires until the release. */
void playback_hold(struct playback *playback);

/* Ends the hold. To cancel, take the old scene again first: the remembered moment then returns. */
void playback_release(struct playback *playback, bool cancel);

void playback_pause(struct playback *playback, bool paused);
bool playback_is_paused(const struct playback *playback);
void playback_seek(struct playback *playback, int64_t tick);

/* Pauses, and goes one tick or one row of a log: back if `way` is -1, or on if it is 1. */
void playback_step(struct playback *playback, int way);

/* Runs the clock by `seconds` unless it is paused or held, and lets the timeline look ahead for a
 * small part of a frame. */
void playback_advance(struct playback *playback, double seconds);

/* Whether advancing would change nothing on the water or the timeline: paused, or everything has
 * arrived and no gun will fire. */
bool playback_is_still(const struct playback *playback);

/* These last as long as the playback, and are current after each call above. */
const struct planned_scene *playback_planned_scene(const struct playback *playback);
const struct moment *playback_moment(const struct playback *playback);
const struct timeline *playback_timeline(const struct playback *playback);

#endif
