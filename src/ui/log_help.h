/* The sheet that says what a game's log must hold. */
#ifndef BROADSIDE_LOG_HELP_H
#define BROADSIDE_LOG_HELP_H

#include "widgets.h"

void log_help_lay_out(struct widgets *widgets, SDL_FRect window, float *scroll);

#endif
