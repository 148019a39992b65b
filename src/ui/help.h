/* The card that lists every key and gesture. */
#ifndef BROADSIDE_HELP_H
#define BROADSIDE_HELP_H

#include "widgets.h"

void help_lay_out(struct widgets *widgets, SDL_FRect window, float *scroll);

#endif
