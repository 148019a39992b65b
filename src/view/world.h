/* Draws the water and everything on it. struct world is in draw_context.h. */
#ifndef BROADSIDE_WORLD_H
#define BROADSIDE_WORLD_H

#include "draw_context.h"

/* In metres. Like the markers, the ship is kept legible however far the view zooms. In a squadron
 * it is drawn smaller, so that the gaps show. */
float ship_drawn_length(const struct scene *scene, const struct camera *camera);

/* Whether the handle is drawn, and so can be dragged. Its place is plan_handle's. */
bool world_shows_handle(const struct world *world, const struct lens *lens, size_t index);

/* `labels` has been begun, and holds whatever of the window's own the labels must avoid. */
void world_draw(const struct world *world, const struct pen *pen, struct labels *labels);

#endif
