/* The panel: a section for each stage, with its readouts and controls. */
#ifndef BROADSIDE_PANEL_H
#define BROADSIDE_PANEL_H

#include "app.h"

void panel_lay_out(struct app *app);

/* How far it can scroll, in points. */
float panel_overflow(const struct app *app);

#endif
