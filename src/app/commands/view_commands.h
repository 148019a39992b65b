/* The commands that change what is seen of the scene: when, from where, and with what overlays. */
#ifndef BROADSIDE_VIEW_COMMANDS_H
#define BROADSIDE_VIEW_COMMANDS_H

#include "app.h"

void view_command_run(struct app *app, struct command command);

#endif
