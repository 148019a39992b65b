/* Colours. */
#ifndef BROADSIDE_THEME_H
#define BROADSIDE_THEME_H

#include <keel/keel.h>

#include <SDL.h>

#define HEX(rgb) ((SDL_Color){(rgb) >> 16, (rgb) >> 8 & 0xff, 0xff & (rgb), 0xff})

#define COLOR_PORT HEX(0xD55E00)
#define COLOR_STARBOARD HEX(0x009E73)
#define COLOR_IDLE HEX(0x76838F)

#define COLOR_WATER HEX(0x0C2233)
#define COLOR_GRID HEX(0x7FB4D9)
#define COLOR_FOAM HEX(0xDCEEFA)
#define COLOR_SHADOW HEX(0x020A12)
#define COLOR_LABEL HEX(0x081623)
#define COLOR_STROKE HEX(0x9DB0C0)
#define COLOR_ROUTE HEX(0x6CC4FF)
#define COLOR_TARGET_ROUTE HEX(0xC9BFAE)
#define COLOR_WAYPOINT HEX(0xF2C14E)
#define COLOR_HANDLE HEX(0xC4A5FF)
#define COLOR_FAULT HEX(0xFF7EB6)
#define COLOR_FLAME HEX(0xFFD873)
#define COLOR_SPARK HEX(0xFFF7DE)

#define COLOR_PANEL HEX(0x121C2B)
#define COLOR_CARD HEX(0x1B293D)
#define COLOR_RULE HEX(0x283A52)
#define COLOR_CHOSEN HEX(0x2C5C86)
#define COLOR_TEXT HEX(0xEAF0F6)
#define COLOR_MUTED HEX(0x93A6BA)

static inline SDL_Color faded(SDL_Color color, float opacity) {
    color.a = (Uint8)((float)color.a * SDL_clamp(opacity, 0.0f, 1.0f));
    return color;
}

static inline Uint8 channel_mix(Uint8 from, Uint8 to, float share) {
    return (Uint8)((float)from + (float)(to - from) * SDL_clamp(share, 0.0f, 1.0f));
}

static inline SDL_Color color_mix(SDL_Color from, SDL_Color to, float share) {
    return (SDL_Color){channel_mix(from.r, to.r, share), channel_mix(from.g, to.g, share),
                       channel_mix(from.b, to.b, share), channel_mix(from.a, to.a, share)};
}

/* The water of a half-plane. */
static inline SDL_Color side_water_color(keel_side side) {
    return side == KEEL_LEFT ? HEX(0x2D2321) : side == KEEL_RIGHT ? HEX(0x0B303A) : COLOR_WATER;
}

static inline SDL_Color side_color(keel_side side) {
    return side == KEEL_LEFT ? COLOR_PORT : side == KEEL_RIGHT ? COLOR_STARBOARD : COLOR_IDLE;
}

/* Lighter, since the side colours are too dark for small text on this background. */
static inline SDL_Color side_text_color(keel_side side) {
    return color_mix(side_color(side), COLOR_TEXT, 0.38f);
}

static inline const char *side_word(keel_side side) {
    return side == KEEL_ON_LINE ? "on the line" : keel_side_name(side);
}

#endif
