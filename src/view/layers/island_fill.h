/* Fills an outline on the ground that may be concave or cross itself, by the nonzero rule. */
#ifndef BROADSIDE_ISLAND_FILL_H
#define BROADSIDE_ISLAND_FILL_H

#include "pen.h"
#include "scene.h"

/* Its edge is right to about a point, and is not smooth: draw a line over it. */
void island_fill(const struct pen *pen, const struct island *island, SDL_Color color);

#endif
