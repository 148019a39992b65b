/* The card that lists every key and gesture. */
#ifndef BROADSIDE_HELP_H
#define BROADSIDE_HELP_H

#include "canvas.h"

void help_draw(struct canvas *canvas, vec2s window);

#endif
