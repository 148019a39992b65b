/* Putting another scene in the window: a file, a link, an example, or a step of undo. */
#ifndef BROADSIDE_OPENING_H
#define BROADSIDE_OPENING_H

#include "app.h"
#include "scene_file.h"
#include "scene_open.h"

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

/* A link's text is a line with the view's name, a line of overlays as --show takes them, for an
 * example a line with its file's name, and then the scene's file. These report in the window. */

/* For an app that has a page. */
void link_copy(struct app *app);

/* `path` is of a file that holds the text. */
void link_open(struct app *app, const char *path);

/* Whether that file holds the scene on show. */
bool link_is_shown(const struct app *app, const char *path);

/* In foreign_files.c: opens a file, or shows the sheet that asks how it is to be read. After a
 * problem, all is as it was. */
bool file_open_or_ask(struct app *app, const char *path, const struct log_options *options,
                      struct problem *problem);

/* For the file that the command line has already opened, as a log if `opened` is NULL. */
void file_ask_after_start(struct app *app, const struct log_options *options,
                          const struct opened_as *opened, const struct problem *warning);

#endif
