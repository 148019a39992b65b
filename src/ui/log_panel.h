/* The panel's rows while a game's log is replayed. */
#ifndef BROADSIDE_LOG_PANEL_H
#define BROADSIDE_LOG_PANEL_H

#include "column.h"
#include "ui_state.h"

/* A column_filler for a struct showing. */
void log_panel_fill(struct column *column, const void *subject);

#endif
