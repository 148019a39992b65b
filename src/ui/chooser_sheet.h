/* How the file chooser looks. */
#ifndef BROADSIDE_CHOOSER_SHEET_H
#define BROADSIDE_CHOOSER_SHEET_H

#include "chooser.h"
#include "widgets.h"

/* With `follows_pick`, the list scrolls to keep the picked entry in sight. */
void chooser_lay_out(struct widgets *widgets, SDL_FRect window, const struct chooser *chooser,
                     float *scroll, bool follows_pick);

#endif
