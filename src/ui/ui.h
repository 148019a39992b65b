/* Everything over and beside the water, and the state that is only its own. */
#ifndef BROADSIDE_UI_H
#define BROADSIDE_UI_H

#include "chooser.h"
#include "controls.h"

/* ---- The latest word to the user ---- */

struct message {
    struct problem line; /* empty when there is none */
    bool is_error;       /* stays until dismissed or replaced */
    bool is_worded;      /* see worded */
    bool is_about_value; /* one that was refused, and so goes when another is set */
    bool is_refusal;
    bool offers_undo; /* back to that step of the history */
    size_t undo_to;
    double seconds_left;
};

/* Starts a message, and returns its line to be written. */
struct problem *message_begin(struct message *message, bool is_error, const char *format);
void message_offer_undo(struct message *message, size_t step);
void message_clear(struct message *message);
void message_advance(struct message *message, double seconds);

/* Until it goes by itself; HUGE_VAL if it will not. */
double message_seconds_left(const struct message *message);

/* The format may have parts for each tool, as for worded. */
#define message_say(message, ...)                                                                  \
    problem_set(message_begin(message, false, FIRST_OF(__VA_ARGS__, 0)), __VA_ARGS__)
#define message_complain(message, ...)                                                             \
    problem_set(message_begin(message, true, FIRST_OF(__VA_ARGS__, 0)), __VA_ARGS__)
#define FIRST_OF(first, ...) first

/* ---- The whole ---- */

struct notices {
    struct message message;
    bool offers_postponed;
    unsigned closed_caption; /* one more than the id of the origin whose caption was closed */
    struct problem caption, hazard, offer, shown; /* the text of those cards, as last laid out */
};

struct panel {
    unsigned unfolded; /* a bit for each section */
    float scroll;
    bool is_open; /* where it is stacked below the water */
};

struct ui {
    struct widgets widgets; /* as last laid out */
    struct panel panel;
    struct notices notices;
    struct typing typing;
    struct control_value last_set; /* which a finger may reset */
    enum sheet sheet;
    float sheet_scroll, role_scroll;
    struct chooser chooser;
    struct file_setup setup; /* of the file that was last opened, or is about to be */
    bool asks_to_discard;    /* all of the unsaved work */
    enum use use;
    int strip_page;    /* of the buttons for a finger */
    bool follows_pick; /* a key has moved the chooser's pick since it was laid out */
};

void ui_show_sheet(struct ui *ui, enum sheet sheet);

/* Of the sheet, or else of the panel. */
float *ui_scroll(struct ui *ui);

/* Where typed text goes now. NULL if keys are commands. */
struct text_box *ui_text_box(struct ui *ui);
bool ui_takes_text(const struct ui *ui);

void ui_lay_out(struct ui *ui, struct atlas *atlas, const struct ui_state *state);

/* `hovered` may be NULL. */
void ui_draw(const struct ui *ui, struct canvas *canvas, const struct widget *hovered);

/* What the widget's tip says to this user. See worded; also, a finger is spared an ending that
 * starts "Key:" or "Keys:". */
struct problem ui_tip(const struct widget *widget, bool by_finger);
void ui_draw_tip(const struct ui *ui, struct canvas *canvas, SDL_FRect water,
                 const struct widget *widget, bool by_finger);

/* ---- Its parts: notices.c and panel.c ---- */

/* A picture of the water alone has no words but a log's verdict. */
void notices_lay_out(struct ui *ui, const struct ui_state *state);

/* The sheet of all the unsaved work. */
void offers_lay_out(struct ui *ui, const struct ui_state *state);

#define PANEL_FOOT_HEIGHT 28.0f

void panel_lay_out(struct ui *ui, const struct ui_state *state);

/* Unfolds just the sections that would hide a setting which shapes this scene. */
void panel_reveal(struct panel *panel, const struct scene *scene);

/* ---- Moving about the panel. Each leaves the widgets to be laid out again ---- */

/* Scrolls to the number before or after the one being typed, going round, and returns the command
 * that begins typing there. `way` is -1 or 1. */
struct command panel_scroll_to_next_box(struct ui *ui, const struct ui_state *state, int way);

/* Shows as much of the section as fits, from its heading down. */
void panel_scroll_to_section(struct ui *ui, const struct ui_state *state, enum section section);

#endif
