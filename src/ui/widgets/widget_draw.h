/* How each kind of widget looks. */
#ifndef BROADSIDE_WIDGET_DRAW_H
#define BROADSIDE_WIDGET_DRAW_H

#include "widgets.h"

void widget_draw(struct canvas *canvas, const struct widget *widget, bool hovered);

#endif
