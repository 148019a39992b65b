/* The panel's rows while a game's log is replayed, and the help on logs. */
#ifndef BROADSIDE_LOG_PANEL_H
#define BROADSIDE_LOG_PANEL_H

#include "ui_state.h"
#include "widgets.h"

/* A column_filler for a struct showing. */
void log_panel_fill(struct column *column, const void *subject);

/* The sheet that says what a game's log must hold. */
void log_help_lay_out(struct widgets *widgets, SDL_FRect window, float *scroll);

#endif
