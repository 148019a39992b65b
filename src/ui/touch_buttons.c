#include "touch_buttons.h"

#include "command.h"

enum { MAX_BUTTONS = 6 };

static const float GAP = 4;

struct buttons {
    struct button {
        const char *label, *tip;
        struct command command;
        bool on;
    } at[MAX_BUTTONS];
    int count;
};

static void offer(struct buttons *buttons, struct button button) {
    buttons->at[buttons->count++] = button;
}

static void gather(struct buttons *buttons, const struct ui_state *state, bool holds_shift) {
    const struct thing selected = state->selected;
    const struct command shift = COMMAND_IS(DO_HOLD_SHIFT, !holds_shift);
    if (ui_state_replay(state)) {
        offer(buttons,
              (struct button){"Next wrong row",
                              "Go to the next row where the game's side differs from keel's.",
                              COMMAND_IS(DO_NEXT_WRONG_ROW, WAY_ON)});
        if (state->layout.is_stacked && state->layout.panel.h <= HEADER_HEIGHT) {
            const bool has_cure = ui_state_replay(state)->cure.text[0];
            offer(buttons, (struct button){has_cure ? "How to fix it" : "The report",
                                           "Show what was found, and how the log was read.",
                                           {DO_TOGGLE_PANEL}});
        }
        return;
    }
    if (state->draws_island) {
        offer(buttons, (struct button){"Drag round its shore",
                                       "Tap here to draw no island.",
                                       {DO_TOGGLE_ISLAND_TOOL},
                                       true});
        return;
    }
    if (selected.kind == THING_SHIP) {
        offer(buttons, (struct button){"Stop now", "Brake to rest along the route.", {DO_STOP}});
        offer(buttons, (struct button){"Add a ship",
                                       "One more, at the end of this ship's line.",
                                       {DO_ADD_SHIP}});
        offer(buttons,
              (struct button){"Island", "Then drag round its shore.", {DO_TOGGLE_ISLAND_TOOL}});
    } else if (selected.kind == THING_TARGET) {
        offer(buttons,
              (struct button){holds_shift ? "Drag from the target" : "Draw its route",
                              "Then drag from the target, to set it sailing.", shift, holds_shift});
    } else if (holds_shift || ui_state_plan(state)->mode != KEEL_MODE_STROKE) {
        offer(buttons, (struct button){holds_shift ? "Tap its place" : "Add a point",
                                       "Then tap the route, or the water beyond its end.", shift,
                                       holds_shift});
    }
    if (selected.kind != THING_NONE && selected.kind != THING_ARC_GRIP &&
        (selected.kind != THING_SHIP || ui_state_scene(state)->ship_count > 1)) {
        offer(buttons, (struct button){"Remove", "Remove what is selected.", {DO_REMOVE_SELECTED}});
    }
}

void touch_buttons_lay_out(struct widgets *widgets, const struct ui_state *state,
                           bool holds_shift) {
    const SDL_FRect strip = state->layout.tools;
    const SDL_FRect room = rect_inset(strip, 10, (strip.h - widgets->sizes->button) / 2);
    struct buttons buttons = {0};
    gather(&buttons, state, holds_shift);
    widgets_add(widgets, WIDGET_SURFACE, strip)->color = COLOR_PANEL;
    widgets_add(widgets, WIDGET_SURFACE, (SDL_FRect){strip.x, strip.y, strip.w, 1})->color =
        COLOR_RULE;
    if (buttons.count == 0) {
        widgets_add(widgets, WIDGET_READOUT, rect_inset(room, 6, 0))->label =
            phrase("Hold any control to see what it does.");
    }
    float wanted = 0;
    for (int i = 0; i < buttons.count; i++) {
        wanted += widgets_button_width(widgets, buttons.at[i].label) + 2 * GAP;
    }
    SDL_FRect box = room;
    for (int i = 0; i < buttons.count; i++) {
        const struct button *button = &buttons.at[i];
        const float width = widgets_button_width(widgets, button->label) + 2 * GAP;
        box.w = floorf(width * fminf((room.w + GAP) / wanted, 1)) - GAP;
        widgets_add_button(widgets, box, button->label, button->command, button->tip)->on =
            button->on;
        box.x += box.w + GAP;
    }
}
