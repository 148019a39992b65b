/* Everything that the window knows. It needs no display, so `render` and the tests use it too. */
#ifndef BROADSIDE_APP_H
#define BROADSIDE_APP_H

#include "director.h"
#include "gestures.h"
#include "recovery.h"
#include "timeline.h"
#include "widgets.h"
#include "world.h"

#define PANEL_WIDTH 288.0f
#define BAR_HEIGHT 44.0f

/* How much an edit has outdated. Each includes the one before. */
enum staleness { FRESH, STALE_GUNS, STALE_VOYAGE, STALE_PLAN };

struct screen {
    vec2s size;        /* in points */
    SDL_Point pixels;  /* the output's size */
    float scale;       /* pixels to a point */
    float event_scale; /* a mouse event's units to a point */
    bool water_only;
};

struct message {
    struct problem line; /* empty when there is none */
    bool is_error;       /* stays until dismissed or replaced */
    double seconds_left;
};

/* A number being typed into a slider's box. */
struct typing {
    bool active;
    int control;
    char text[24];
};

struct app {
    struct scene scene;
    struct origin origin;
    struct history history;
    unsigned origins_made;
    struct recovery recovery;
    double recovery_wait; /* seconds */

    enum staleness stale;
    struct plan plan;
    struct voyage voyage;
    struct timeline timeline;
    double arrival;    /* the tick of it, as of the last replay */
    double owed_ticks; /* the part of a tick that the clock has run and the voyage has not */
    bool paused;

    struct director director;
    unsigned overlays;
    struct thing selected;

    vec2s pointer;
    bool has_pointer;
    Uint16 modifiers;
    bool key_was_bound;
    struct gesture gesture;
    struct typing typing;

    struct screen screen;
    float scroll;
    struct message message;
    struct problem caption, offer_text;
    bool help, advice_dismissed, quit;
    struct widgets widgets;
    struct labels labels;
    struct canvas canvas;
};

/* It has an empty scene until a document_ call opens one. NULL after a problem. */
struct app *app_create(struct screen screen, struct problem *problem);
void app_destroy(struct app *app);

/* For a window of one size, in the units of its events, whose output has another. `zoom` enlarges
 * everything further. */
struct screen screen_make(SDL_Point window, SDL_Point output, float zoom);

void app_resize(struct app *app, struct screen screen);
SDL_FRect app_viewport(const struct app *app);
struct lens app_lens(const struct app *app);
struct outlook app_outlook(const struct app *app);

/* Edits only say what they outdate, so that many events cost one plan. Settle before reading the
 * plan or the voyage. */
void app_outdate(struct app *app, enum staleness stale);
void app_settle(struct app *app);

void app_seek(struct app *app, int64_t tick);
void app_advance(struct app *app, double seconds);

/* How long nothing on show will change without input: 0, some seconds, or HUGE_VAL. */
double app_still_seconds(const struct app *app);

/* Starts a message, and returns its line to be written. */
struct problem *app_message(struct app *app, bool is_error);
void app_clear_message(struct app *app);

#define app_say(app, ...) problem_set(app_message(app, false), __VA_ARGS__)
#define app_complain(app, ...) problem_set(app_message(app, true), __VA_ARGS__)

#endif
