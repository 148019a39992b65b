/* The document, the playback that follows it, and what is selected in them.
 *
 * Edits change only the document. The playback takes the scene when the workspace is settled, so a
 * burst of edits costs one plan. */
#ifndef BROADSIDE_WORKSPACE_H
#define BROADSIDE_WORKSPACE_H

#include "document.h"
#include "playback.h"
#include "thing.h"

struct workspace {
    struct document document;
    struct playback *playback;
    uint64_t taken;     /* the document's revision when it was last settled */
    bool in_step;       /* the playback could plan that revision */
    enum resume resume; /* for the next scene that it takes */

    int unit; /* whose course is shown and tuned */
    struct thing selected;
};

/* False, with the problem, if a new revision cannot be planned. */
bool workspace_settle(struct workspace *workspace, struct problem *problem);

/* Settles on the ship if the unit in hand has lost its course. */
void workspace_check_unit(struct workspace *workspace);

/* These are for a settled workspace. */
const struct plan *workspace_plan(const struct workspace *workspace);
bool workspace_has(const struct workspace *workspace, struct thing thing);
vec3s workspace_position(const struct workspace *workspace, struct thing thing);

/* A target or the ship becomes the unit in hand too, or if it has no course, the ship does. */
void workspace_select(struct workspace *workspace, struct thing thing);

#endif
