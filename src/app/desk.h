/* The document, the playback that follows it, and what is selected in them.
 *
 * Edits change only the document. The playback takes the scene when the desk is settled, so a burst
 * of edits costs one plan. */
#ifndef BROADSIDE_DESK_H
#define BROADSIDE_DESK_H

#include "document.h"
#include "playback.h"
#include "thing.h"

struct desk {
    struct document document;
    struct playback *playback;
    uint64_t taken;     /* the document's revision when it was last settled */
    bool in_step;       /* the playback could plan that revision */
    enum resume resume; /* for the next scene that it takes */

    int unit; /* whose course is shown and tuned */
    struct thing selected;
};

/* False, with the problem, if a new revision cannot be planned. */
bool desk_settle(struct desk *desk, struct problem *problem);

/* Settles on the ship if the unit in hand has lost its course. */
void desk_check_unit(struct desk *desk);

/* These are for a settled desk. */
const struct plan *desk_plan(const struct desk *desk);
bool desk_has(const struct desk *desk, struct thing thing);
vec3s desk_position(const struct desk *desk, struct thing thing);

/* A target or the ship becomes the unit in hand too, or if it has no course, the ship does. */
void desk_select(struct desk *desk, struct thing thing);

#endif
