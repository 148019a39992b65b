/* The small pictures on buttons and rows. */
#ifndef BROADSIDE_ICONS_H
#define BROADSIDE_ICONS_H

#include "widgets.h"

void icon_draw(struct canvas *canvas, enum icon icon, vec2s center, SDL_Color color);

#endif
