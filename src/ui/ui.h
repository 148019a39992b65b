/* Everything over and beside the water, and the state that is only its own. */
#ifndef BROADSIDE_UI_H
#define BROADSIDE_UI_H

#include "chooser.h"
#include "file_setup.h"
#include "notices.h"
#include "panel.h"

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

/* ---- Moving about the panel without the pointer, which leaves the widgets to be laid out again
 * ---- */

/* Scrolls to the number before or after the one being typed, going round, and returns the command
 * that begins typing there. `way` is -1 or 1. */
struct command panel_scroll_to_next_box(struct ui *ui, const struct ui_state *state, int way);

/* Shows as much of the section as fits, from its heading down. */
void panel_scroll_to_section(struct ui *ui, const struct ui_state *state, enum section section);

#endif
