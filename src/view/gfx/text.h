/* UTF-8 text on a canvas. */
#ifndef BROADSIDE_TEXT_H
#define BROADSIDE_TEXT_H

#include "canvas.h"

#define LINE_HEIGHT 18.0f

enum align { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT };

/* A short formatted text, returned by value. */
struct phrase {
    char text[96];
};

PRINTF_LIKE(1) struct phrase phrase(const char *format, ...);

/* About four significant figures, with a true minus sign. */
struct phrase figure(double value);

float text_width(struct atlas *atlas, enum text_style style, const char *text);

/* One line, in the vertical middle of `box`. Text too wide for it ends in an ellipsis. */
void text_draw(struct canvas *canvas, SDL_FRect box, enum align align, enum text_style style,
               SDL_Color color, const char *text);

/* Body text wrapped to `width`. Returns its size; with no canvas it only measures. */
vec2s text_wrap(struct atlas *atlas, struct canvas *canvas, vec2s corner, float width,
                SDL_Color color, const char *text);

#endif
