/* From SDL's events to gestures and commands. */
#ifndef BROADSIDE_INPUT_H
#define BROADSIDE_INPUT_H

#include "app.h"

/* A dropped file's name stays the caller's to free. */
void input_handle(struct app *app, const SDL_Event *event);

#endif
