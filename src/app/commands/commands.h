/* The one way in which keys, the mouse, the panel and dropped files change the app. */
#ifndef BROADSIDE_COMMANDS_H
#define BROADSIDE_COMMANDS_H

#include "app.h"
#include "scene_open.h"

void command_run(struct app *app, struct command command);

/* Ends the typing of a number, and sets its control. False if the number is refused. */
bool command_enter_number(struct app *app);

/* Whether the command can run while a drag goes on. Any other ends the drag first. */
bool command_suits_drag(struct command command);

/* ---- Putting another scene in the window, as at the start: opening.c and foreign_files.c ---- */

/* Takes the scene over, as one step of undo, and starts its voyage. */
void opening_adopt(struct app *app, struct scene *scene, struct origin origin,
                   struct view_settings settings);

/* The same for a log, which is destroyed after a problem. */
bool opening_adopt_log(struct app *app, struct opened_log *log, struct view_settings settings,
                       struct problem *problem);

void opening_note_restored(struct app *app);

/* Says what was left out of a file that has been adopted. */
void opening_warn(struct app *app, const struct scene_reading *reading);

/* Whether the link in that file holds the scene on show. */
bool link_is_shown(const struct app *app, const char *path);

/* Opens a file, or shows the sheet that asks how it is to be read. After a
 * problem, all is as it was. */
bool file_open_or_ask(struct app *app, const char *path, const struct log_options *options,
                      struct problem *problem);

/* For the file that the command line has already opened, as a log if `opened` is NULL. */
void file_ask_after_start(struct app *app, const struct log_options *options,
                          const struct opened_as *opened, const struct problem *warning);

#endif
