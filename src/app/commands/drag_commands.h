/* The commands of a drag, from its beginning to its end. */
#ifndef BROADSIDE_DRAG_COMMANDS_H
#define BROADSIDE_DRAG_COMMANDS_H

#include "app.h"

/* Takes the drag's work back. */
void drag_cancel(struct app *app);

#endif
