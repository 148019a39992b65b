#include "touch_buttons.h"

#include "actions.h"

static const float HEIGHT = 34;
static const float GAP = 8;
/* From the water's corner: beside the compass, and above a line of legend. */
static const vec2s INSET = {{72, 44}};

/* To the left of `box`, which becomes its own. */
static struct widget *add(struct widgets *widgets, SDL_FRect *box, const char *label,
                          struct command command) {
    box->w = widgets_button_width(widgets, label) + 4;
    box->x -= box->w + GAP;
    return widgets_add_button(widgets, *box, label, command, NULL);
}

void touch_buttons_lay_out(struct widgets *widgets, const struct ui_state *state,
                           bool holds_shift) {
    const SDL_FRect water = state->layout.water;
    const struct thing selected = state->selected;
    SDL_FRect box = {water.x + water.w - INSET.x, water.y + water.h - INSET.y - HEIGHT, 0, HEIGHT};
    if (ui_state_replay(state)) {
        add(widgets, &box, "Next wrong row", (struct command){DO_NEXT_WRONG_ROW, 1});
        return;
    }
    if (selected.kind != THING_NONE && selected.kind != THING_SHIP) {
        add(widgets, &box, "Remove", (struct command){DO_REMOVE_SELECTED});
    }
    const struct command shift = {DO_HOLD_SHIFT, !holds_shift};
    if (selected.kind == THING_TARGET) {
        add(widgets, &box, holds_shift ? "Drag from the target" : "Draw its route", shift)->on =
            holds_shift;
    } else if (holds_shift || ui_state_plan(state)->mode != KEEL_MODE_STROKE) {
        add(widgets, &box, holds_shift ? "Tap its place" : "Add a point", shift)->on = holds_shift;
    }
}
