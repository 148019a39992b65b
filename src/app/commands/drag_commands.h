/* The commands of a drag, from its beginning to its end. */
#ifndef BROADSIDE_DRAG_COMMANDS_H
#define BROADSIDE_DRAG_COMMANDS_H

#include "app.h"

void drag_command_run(struct app *app, struct command command);

/* Takes the drag's work back. */
void drag_cancel(struct app *app);

#endif
