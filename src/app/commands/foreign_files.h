/* Opening a file in the window, which may first have to ask how it is to be read. */
#ifndef BROADSIDE_FOREIGN_FILES_H
#define BROADSIDE_FOREIGN_FILES_H

#include "app.h"
#include "scene_open.h"

/* Opens it, or shows the sheet that asks. After a problem, all is as it was. */
bool file_open_or_ask(struct app *app, const char *path, struct problem *problem);
bool file_open_or_ask_with(struct app *app, const char *path, const struct log_options *options,
                           struct problem *problem);

/* For the file that the command line has already opened, as a log if `opened` is NULL. */
void file_ask_after_start(struct app *app, const struct log_options *options,
                          const struct opened_as *opened, const struct problem *warning);

#endif
