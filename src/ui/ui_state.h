/* What the window's controls show, which they only read; and the parts that lay them out. */
#ifndef BROADSIDE_UI_STATE_H
#define BROADSIDE_UI_STATE_H

#include "file_setup.h"
#include "playback.h"
#include "replay.h"
#include "saving.h"
#include "widgets.h"

/* Where the water, the bar and the panel are, in points. */
#define PANEL_WIDTH 288.0f
#define BAR_HEIGHT 44.0f
#define HEADER_HEIGHT 44.0f

struct layout {
    SDL_FRect window, water, bar, panel;
    bool is_stacked; /* too narrow for the panel to stand beside the water, so it lies below */
    SDL_FRect tools; /* for the buttons that stand in for keys; no height for a mouse */
    const struct sizes *sizes;
    SDL_FRect plot; /* of the Motion overlay, below the water; no height without it */
};

struct ui_state {
    struct layout layout;
    bool water_only, in_browser, by_finger;
    const struct document *document;
    const struct recovery *recovery;
    const struct playback *playback;
    const struct planned_scene *planned;
    const struct planned_scene *nimble; /* playback_nimble, with Compare on; or NULL */
    const struct scene *scene;          /* as it was planned */
    const struct log_player *log;       /* NULL unless a log is shown */
    const struct moment *moment;        /* these two are the log's, if one is */
    const struct timeline *timeline;
    const struct route *route; /* that `unit` is on */
    const struct camera_control *camera_control;
    unsigned overlays;
    int ship, unit, gunner, mount; /* as in the workspace */
    struct unit_set group;
    enum use use;
    struct thing selected;
    double selected_height;
};

/* The bottom bar: the clock's buttons, the timeline and the views. */
void bar_lay_out(struct widgets *widgets, const struct ui_state *state);

/* The Motion overlay's plot, if the layout has room for it. Its times stand over those of `track`,
 * if that is wide enough. */
void plot_lay_out(struct widgets *widgets, const struct ui_state *state, SDL_FRect track);
void plot_draw(struct canvas *canvas, const struct widget *widget);

/* The strip of buttons that stand in for keys. */
void touch_buttons_lay_out(struct widgets *widgets, const struct ui_state *state, int page,
                           struct control_value last_set);

/* The header, and what it opens: menus.c. */
void header_lay_out(struct widgets *widgets, const struct ui_state *state);
void menu_lay_out(struct widgets *widgets, const struct ui_state *state, enum sheet menu,
                  float *scroll);
void help_lay_out(struct widgets *widgets, const struct ui_state *state, float *scroll);

/* A column_filler for a ui_state: the panel's rows while a log is replayed. */
void log_panel_fill(struct column *column, const void *subject);

/* The sheet that says what a game's log must hold. */
void log_help_lay_out(struct widgets *widgets, SDL_FRect window, float *scroll);

/* The one that asks how a file is to be read. */
void setup_sheet_lay_out(struct widgets *widgets, SDL_FRect window, const struct file_setup *setup,
                         float *scroll);

#endif
