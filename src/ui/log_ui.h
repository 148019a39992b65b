/* The panel's rows while a game's log is replayed, and the two sheets about logs. */
#ifndef BROADSIDE_LOG_UI_H
#define BROADSIDE_LOG_UI_H

#include "file_setup.h"
#include "ui_state.h"

/* A column_filler for a struct showing. */
void log_panel_fill(struct column *column, const void *subject);

/* The sheet that says what a game's log must hold. */
void log_help_lay_out(struct widgets *widgets, SDL_FRect window, float *scroll);

/* The one that asks how a file is to be read. */
void setup_sheet_lay_out(struct widgets *widgets, SDL_FRect window, const struct file_setup *setup,
                         float *scroll);

#endif
