/* The one way in which keys, the mouse, the panel and dropped files change the app. */
#ifndef BROADSIDE_COMMANDS_H
#define BROADSIDE_COMMANDS_H

#include "app.h"
#include "command.h"

void command_run(struct app *app, struct command command);

/* Ends the typing of a number, and sets its control. False if the number is refused. */
bool command_enter_number(struct app *app);

/* Whether the command can run while a drag goes on. Any other ends the drag first. */
bool command_suits_drag(struct command command);

#endif
