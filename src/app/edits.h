/* The only code that changes the open scene. An edit that would break a limit says so instead. */
#ifndef BROADSIDE_EDITS_H
#define BROADSIDE_EDITS_H

#include "app.h"

/* Ends an edit: what has changed since the last one becomes a step of undo. */
void edit_commit(struct app *app);

/* Back to the last commit. */
void edit_revert(struct app *app);

/* `way` is -1 to undo and 1 to redo. */
void edit_step_history(struct app *app, int way);

/* Takes the scene over, as one step of undo, and starts its voyage. Sets the origin's id. */
void edit_replace_scene(struct app *app, struct scene *scene, struct origin origin,
                        struct outlook outlook);

bool edit_set_field(struct app *app, enum field field, double value);
void edit_begin_stroke(struct app *app);
void edit_extend_stroke(struct app *app, vec3s point);
void edit_add_target(struct app *app, vec3s point);

/* Before the plan's waypoint `index`; past the last, at the end. */
void edit_insert_waypoint(struct app *app, size_t index, vec3s point);

vec3s thing_position(const struct app *app, struct thing thing);

/* The index of a thing in the scene's own list, which holds while it is moved. A stroke's waypoints
 * become the scene's points first. */
size_t edit_take_hold(struct app *app, struct thing thing);
void edit_move_held(struct app *app, struct thing thing, size_t held, vec3s point);
void edit_remove(struct app *app, struct thing thing);

#endif
