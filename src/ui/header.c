#include "header.h"

#include "command.h"

static const float MARGIN = 10;
static const float ICON_SIZE = 24;

/* Adds a flat button to the right of `box`, and returns its own box. */
static SDL_FRect add_word(struct widgets *widgets, SDL_FRect box, const char *label,
                          struct command command, const char *tip) {
    box = (SDL_FRect){box.x + box.w, box.y,
                      widgets_span(widgets, widgets_button_width(widgets, label) - 6), box.h};
    struct widget *word = widgets_add_icon(widgets, box, ICON_NONE, command, tip);
    word->label = phrase("%s", label);
    word->on = true;
    return box;
}

void header_lay_out(struct widgets *widgets, const struct ui_state *state) {
    const struct layout *layout = &state->layout;
    const SDL_FRect panel = layout->panel;
    const struct history *history = &state->document->history;
    widgets_add(widgets, WIDGET_SURFACE, (SDL_FRect){panel.x, panel.y, panel.w, HEADER_HEIGHT - 2})
        ->color = COLOR_PANEL;
    widgets_add(widgets, WIDGET_SURFACE,
                layout->is_stacked ? (SDL_FRect){panel.x, panel.y, panel.w, 1}
                                   : (SDL_FRect){panel.x, panel.y, 1, panel.h})
        ->color = COLOR_RULE;

    SDL_FRect box =
        widgets_button_box(widgets, (SDL_FRect){panel.x + MARGIN - 1, panel.y + 9, 0, 26});
    box = add_word(widgets, box, "File", COMMAND(DO_SHOW_SHEET, SHEET_FILE_MENU),
                   state->in_browser ? "New, open, save, export, and copy a link."
                                     : "New, open, save and export.");
    box = add_word(widgets, box, "Examples", COMMAND(DO_SHOW_SHEET, SHEET_EXAMPLES),
                   "Scenes that each show one thing. Keys: 1 to 9, and 0 for this list.");
    box = add_word(widgets, box, "Help", COMMAND(DO_SHOW_SHEET, SHEET_HELP),
                   "Every {key and |}gesture. Key: H or F1");
    if (layout->is_stacked) {
        add_word(widgets, box, panel.h > HEADER_HEIGHT ? "Hide" : "Settings",
                 (struct command){DO_TOGGLE_PANEL}, "Show or hide the controls.");
    }
    const float width = widgets_span(widgets, ICON_SIZE + 4);
    box = (SDL_FRect){panel.x + panel.w - MARGIN - width, box.y, width, box.h};
    widgets_add_icon(widgets, box, ICON_REDO, (struct command){DO_REDO},
                     "Redo. Key: Ctrl+Shift+Z or Ctrl+Y")
        ->dim = !history_can_step(history, 1);
    box.x -= width;
    widgets_add_icon(widgets, box, ICON_UNDO, (struct command){DO_UNDO}, "Undo. Key: Ctrl+Z")->dim =
        !history_can_step(history, -1);
}
