/* A card over the whole window, which takes all of its input. */
#ifndef BROADSIDE_SHEET_H
#define BROADSIDE_SHEET_H

#include "column.h"

/* Shades the window and centres a card with a title, no larger than fits. Returns the room below
 * the title. A click outside the card closes it if `is_light`. */
SDL_FRect sheet_open(struct widgets *widgets, SDL_FRect window, vec2s room, const char *title,
                     bool is_light);

/* Of the room that it will return. */
float sheet_width(SDL_FRect window, float wanted);

/* Rows that scroll within `view`. */
void sheet_list(struct widgets *widgets, SDL_FRect view, column_filler *fill, const void *subject,
                float *scroll);

/* Takes a button off the right end of `row`. It is at least the sizes' `button` high. */
struct widget *sheet_button(struct widgets *widgets, SDL_FRect *row, const char *label,
                            struct command command);

#endif
