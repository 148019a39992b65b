/* The commands that work the window's own controls: sheets, folds, scrolling and typing. */
#ifndef BROADSIDE_WINDOW_COMMANDS_H
#define BROADSIDE_WINDOW_COMMANDS_H

#include "app.h"

void window_command_run(struct app *app, struct command command);

/* Backs out of the typing, question or sheet that is in front. False if there is none. */
bool window_command_back(struct app *app);

#endif
