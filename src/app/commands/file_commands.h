/* The commands that read and write files. Each reports in the window. */
#ifndef BROADSIDE_FILE_COMMANDS_H
#define BROADSIDE_FILE_COMMANDS_H

#include "app.h"

void file_command_run(struct app *app, struct command command);

/* Opens, saves or exports the file that the chooser settles on, if it does. */
void file_command_accept(struct app *app);

#endif
