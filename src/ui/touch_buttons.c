#include "ui_state.h"

#include "controls.h"

enum { MAX_BUTTONS = 12 };

static const float GAP = 4;

struct buttons {
    struct choice at[MAX_BUTTONS];
    int count;
};

static void add_button(struct buttons *buttons, struct choice button) {
    buttons->at[buttons->count++] = button;
}

static void gather_for_ship(struct buttons *buttons, const struct ui_state *state) {
    const bool waits = ordered_speed(state->scene, state->ship, state->moment->tick, false) == 0;
    const struct choice all[] = {
        {"Stop now", "Brake to rest along the route.", {DO_STOP}},
        {"Go to", "Then tap the water: it takes the shortest way there.",
         COMMAND_IS(DO_USE, USE_MOVE)},
        {"Queue", "Then tap or draw a route that comes after the present one.",
         COMMAND_IS(DO_USE, USE_QUEUE)},
        {"Add a ship", "One more, at the end of this ship's line.", {DO_ADD_SHIP}},
        {"Island", "Then drag round its shore.", COMMAND_IS(DO_USE, USE_ISLAND)},
        {waits ? "Go on" : "Wait", "Wait on the route, or sail on along it.", {DO_WAIT}},
        {"Sink", "It is gone from now on, and its line closes up.", COMMAND_IS(DO_SINK, NO_UNIT)},
        {"Follow", "Then tap the ship to follow.", COMMAND_IS(DO_USE, USE_FOLLOW)},
        {"Select", "Then tap more ships, and draw one stroke: they form a line and sail it.",
         COMMAND_IS(DO_USE, USE_GROUP)}};
    /* The last two need another ship. */
    for (size_t i = 0; i < COUNT_OF(all) - (state->scene->ship_count == 1 ? 2 : 0); i++) {
        add_button(buttons, all[i]);
    }
}

static void gather(struct buttons *buttons, const struct ui_state *state) {
    static const char *const PROMPTS[] = {
        [USE_ISLAND] = "Drag round its shore",       [USE_POINT] = "Tap its place",
        [USE_TARGET_ROUTE] = "Drag from the target", [USE_MOVE] = "Tap where it goes",
        [USE_QUEUE] = "Tap or draw what comes next", [USE_FOLLOW] = "Tap the ship to follow",
        [USE_GROUP] = "Tap ships, then draw"};
    const struct thing selected = state->selected;
    if (state->log) {
        add_button(buttons,
                   (struct choice){"Next wrong row",
                                   "Go to the next row where the game's side differs from keel's.",
                                   COMMAND_IS(DO_NEXT_WRONG_ROW, WAY_ON)});
        if (state->layout.is_stacked && state->layout.panel.h <= HEADER_HEIGHT) {
            const bool has_cure = state->log->replay->report.mistakes;
            add_button(buttons, (struct choice){has_cure ? "How to fix it" : "The report",
                                                "Show what was found, and how the log was read.",
                                                {DO_TOGGLE_PANEL}});
        }
        return;
    }
    if (state->use != USE_PLAIN) {
        add_button(buttons, (struct choice){PROMPTS[state->use], "Tap here to leave it.",
                                            COMMAND_IS(DO_USE, state->use)});
    } else if (selected.kind == THING_SHIP ||
               (selected.kind == THING_NONE && state->group.count > 0)) {
        gather_for_ship(buttons, state);
    } else if (selected.kind == THING_TARGET) {
        add_button(buttons, (struct choice){"Draw its route",
                                            "Then drag from the target, to set it sailing.",
                                            COMMAND_IS(DO_USE, USE_TARGET_ROUTE)});
        add_button(buttons, (struct choice){"Sink", "It is gone from now on.",
                                            COMMAND_IS(DO_SINK, NO_UNIT)});
    } else if (state->route->plan->mode != KEEL_MODE_STROKE) {
        add_button(buttons, (struct choice){"Add a point",
                                            "Then tap the route, or the water beyond its end.",
                                            COMMAND_IS(DO_USE, USE_POINT)});
    }
    if (selected.kind != THING_NONE && selected.kind != THING_ARC_GRIP &&
        (state->use == USE_PLAIN || state->use == USE_TARGET_ROUTE) &&
        (selected.kind != THING_SHIP || state->scene->ship_count > 1)) {
        add_button(buttons,
                   (struct choice){"Remove", "Remove what is selected.", {DO_REMOVE_SELECTED}});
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

/* The end of the page that starts with button `first`. It has at least one. */
static int page_end(const struct widgets *widgets, const struct buttons *buttons, int first,
                    float room) {
    int end = first;
    while (end < buttons->count &&
           (end == first || widgets_button_width(widgets, buttons->at[end].label) <= room)) {
        room -= widgets_button_width(widgets, buttons->at[end++].label) + GAP;
    }
    return end;
}

static void add_page(struct widgets *widgets, const struct buttons *buttons, SDL_FRect room,
                     const struct ui_state *state, int page) {
    if (page_end(widgets, buttons, 0, room.w) < buttons->count) {
        const float width = widgets->sizes->pitch;
        room.w -= width + GAP;
        widgets_add_button(widgets, (SDL_FRect){room.x + room.w + GAP, room.y, width, room.h}, "›",
                           (struct command){DO_TURN_STRIP}, "More buttons.");
    }
    int first = 0;
    for (; page > 0 && buttons->count > 0; page--) {
        first = page_end(widgets, buttons, first, room.w) % buttons->count;
    }
    for (int i = first, end = page_end(widgets, buttons, first, room.w); i < end; i++) {
        const struct choice *button = &buttons->at[i];
        const SDL_FRect box = {room.x, room.y,
                               fminf(widgets_button_width(widgets, button->label), room.w), room.h};
        widgets_add_button(widgets, box, button->label, button->command, button->tip)->on =
            button->command.action == DO_USE && button->command.DO_USE == state->use;
        room.x += box.w + GAP;
    }
}

void touch_buttons_lay_out(struct widgets *widgets, const struct ui_state *state, int page,
                           struct control_value last_set) {
    const SDL_FRect strip = state->layout.tools;
    const SDL_FRect room = rect_inset(strip, 10, (strip.h - widgets->sizes->button) / 2);
    struct buttons buttons = {0};
    gather(&buttons, state);
    const struct widget *slider = slider_to_reset(widgets, state, last_set);
    const struct phrase reset =
        slider && buttons.count == 0 ? phrase("Reset %s", slider->label.text) : phrase("Reset");
    if (slider) {
        add_button(&buttons,
                   (struct choice){reset.text,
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
    add_page(widgets, &buttons, room, state, page);
}
