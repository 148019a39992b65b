#include "touch_buttons.h"

#include "command.h"
#include "controls.h"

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

static void add_button(struct buttons *buttons, struct button button) {
    buttons->at[buttons->count++] = button;
}

static void gather(struct buttons *buttons, const struct ui_state *state, bool holds_shift) {
    const struct thing selected = state->selected;
    const struct command shift = COMMAND_IS(DO_HOLD_SHIFT, !holds_shift);
    if (ui_state_replay(state)) {
        add_button(buttons,
                   (struct button){"Next wrong row",
                                   "Go to the next row where the game's side differs from keel's.",
                                   COMMAND_IS(DO_NEXT_WRONG_ROW, WAY_ON)});
        if (state->layout.is_stacked && state->layout.panel.h <= HEADER_HEIGHT) {
            const bool has_cure = report_mistakes(&ui_state_replay(state)->report);
            add_button(buttons, (struct button){has_cure ? "How to fix it" : "The report",
                                                "Show what was found, and how the log was read.",
                                                {DO_TOGGLE_PANEL}});
        }
        return;
    }
    if (state->draws_island) {
        add_button(buttons, (struct button){"Drag round its shore",
                                            "Tap here to draw no island.",
                                            {DO_TOGGLE_ISLAND_TOOL},
                                            true});
        return;
    }
    if (selected.kind == THING_SHIP) {
        add_button(buttons,
                   (struct button){"Stop now", "Brake to rest along the route.", {DO_STOP}});
        add_button(buttons, (struct button){"Add a ship",
                                            "One more, at the end of this ship's line.",
                                            {DO_ADD_SHIP}});
        add_button(buttons, (struct button){
                                "Island", "Then drag round its shore.", {DO_TOGGLE_ISLAND_TOOL}});
    } else if (selected.kind == THING_TARGET) {
        add_button(buttons, (struct button){holds_shift ? "Drag from the target" : "Draw its route",
                                            "Then drag from the target, to set it sailing.", shift,
                                            holds_shift});
    } else if (holds_shift || ui_state_plan(state)->mode != KEEL_MODE_STROKE) {
        add_button(buttons, (struct button){holds_shift ? "Tap its place" : "Add a point",
                                            "Then tap the route, or the water beyond its end.",
                                            shift, holds_shift});
    }
    if (selected.kind != THING_NONE && selected.kind != THING_ARC_GRIP &&
        (selected.kind != THING_SHIP || ui_state_scene(state)->ship_count > 1)) {
        add_button(buttons,
                   (struct button){"Remove", "Remove what is selected.", {DO_REMOVE_SELECTED}});
    }
}

/* The slider that was last set, if it is in sight and is not at its default. A mount's default is
 * the unit's value, so there only what was set can tell. */
static const struct widget *slider_to_reset(const struct widgets *widgets,
                                            const struct ui_state *state,
                                            struct control_value last_set) {
    for (const struct widget *widget = widgets->at; widget < widgets->at + widgets->count;
         widget++) {
        if (widget->kind == WIDGET_SLIDER && widget->reset.DO_SET.control == last_set.control &&
            widget->reset.DO_SET.value != last_set.value &&
            widget->reset.DO_SET.value != control_value(state, last_set.control)) {
            return widget;
        }
    }
    return NULL;
}

void touch_buttons_lay_out(struct widgets *widgets, const struct ui_state *state, bool holds_shift,
                           struct control_value last_set) {
    const SDL_FRect strip = state->layout.tools;
    const SDL_FRect room = rect_inset(strip, 10, (strip.h - widgets->sizes->button) / 2);
    struct buttons buttons = {0};
    gather(&buttons, state, holds_shift);
    const struct widget *slider = slider_to_reset(widgets, state, last_set);
    const struct phrase reset =
        slider && buttons.count == 0 ? phrase("Reset %s", slider->label.text) : phrase("Reset");
    if (slider) {
        add_button(&buttons,
                   (struct button){reset.text,
                                   "Put the slider that you last set back to its default.",
                                   slider->reset});
    }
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
