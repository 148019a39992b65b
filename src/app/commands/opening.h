/* Putting another scene in the window: a file, an example, or one from the steps of undo. */
#ifndef BROADSIDE_OPENING_H
#define BROADSIDE_OPENING_H

#include "app.h"
#include "scene_file.h"

/* Takes the scene over, as one step of undo, and starts its voyage. */
void opening_adopt(struct app *app, struct scene *scene, struct origin origin,
                   struct view_settings settings);

/* The same for a log, which is destroyed after a problem. */
bool opening_adopt_log(struct app *app, struct opened_log *log, struct view_settings settings,
                       struct problem *problem);

/* These report in the window. */
void opening_new(struct app *app);
void opening_example(struct app *app, int number);
void opening_offer(struct app *app, size_t index);
void opening_note_restored(struct app *app);

/* Says what was left out of a file that has been adopted. */
void opening_warn(struct app *app, const struct scene_reading *reading);

/* `way` is -1 to undo and 1 to redo. */
void opening_step_history(struct app *app, int way);

#endif
