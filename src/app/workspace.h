/* The document, the playback that follows it, and what is selected in them.
 *
 * Edits change only the document. The playback takes the scene when the workspace is settled, so a
 * burst of edits costs one plan. */
#ifndef BROADSIDE_WORKSPACE_H
#define BROADSIDE_WORKSPACE_H

#include "document.h"
#include "playback.h"
#include "replay.h"
#include "thing.h"

struct workspace {
    struct document document;
    struct playback *playback;
    struct log_player log; /* plays in its place while the document is a log */
    uint64_t taken;        /* the document's revision when it was last settled */
    bool in_step;          /* the playback could plan that revision */

    int ship;   /* the selected one, which a new voyage and a click on a target are for */
    int unit;   /* whose route is shown and tuned: that ship, or a target that is not a marker */
    int gunner; /* whose guns are shown and tuned: that ship, or a target */
    int mount;  /* of the gunner, or NO_MOUNT */
    struct unit_set group; /* none; or two or more ships that are selected together, with `ship` */
    struct thing selected;
    size_t route; /* of `unit`, on which a selected waypoint or handle lies */
};

/* False, with the problem, if a new revision cannot be planned. */
bool workspace_settle(struct workspace *workspace, struct problem *problem);

/* Falls back to a ship wherever the document has lost the unit. */
void workspace_check_unit(struct workspace *workspace);

/* Whom an order or a setting for that unit reaches: its group, less those that have sunk, or
 * itself. */
struct unit_set workspace_subjects(const struct workspace *workspace, int unit);

/* Selects those ships together. */
void workspace_group(struct workspace *workspace, struct unit_set ships);

/* The first ship, and nothing selected. */
void workspace_select_first_ship(struct workspace *workspace);

/* The clock, of the scene or of the log. Each is as the playback's call of that name. */
const struct moment *workspace_moment(const struct workspace *workspace);
const struct timeline *workspace_timeline(const struct workspace *workspace);
void workspace_seek(struct workspace *workspace, int64_t tick);

int64_t workspace_tick(const struct workspace *workspace);

/* These are for a settled workspace. */
const struct route *workspace_route(const struct workspace *workspace);
const struct plan *workspace_plan(const struct workspace *workspace);
bool workspace_has(const struct workspace *workspace, struct thing thing);

/* Of a unit, a waypoint or a handle. */
vec3s workspace_position(const struct workspace *workspace, struct thing thing);

/* A ship becomes the selected ship, and an order's owner the unit in hand. So does a moving target,
 * except in a fight. Each of these goes back to the ship's guns. */
void workspace_select(struct workspace *workspace, struct thing thing);

#endif
