#include "unit_rows.h"

#include "command.h"
#include "orders.h"
#include "ship_edits.h"

struct button {
    struct phrase label;
    struct command command;
    const char *tip;
    bool on, dim;
};

/* Of equal widths. */
static void add_buttons(struct column *column, const struct button *buttons, size_t count) {
    const SDL_FRect row = column_row(column, 22, ROW_GAP + 1);
    const float step = (row.w + ROW_GAP) / (float)count;
    for (size_t i = 0; i < count; i++) {
        const float left = roundf(step * (float)i);
        const SDL_FRect box = {row.x + left, row.y, roundf(step * (float)(i + 1)) - left - ROW_GAP,
                               row.h};
        struct widget *widget = widgets_add_button(column->widgets, box, buttons[i].label.text,
                                                   buttons[i].command, buttons[i].tip);
        widget->on = buttons[i].on;
        widget->dim = buttons[i].dim;
    }
}

static struct phrase name_of(const struct scene *scene, int unit) {
    return is_ship(unit) && scene->ship_count == 1
               ? phrase("Ship")
               : phrase("%s %d", is_ship(unit) ? "Ship" : "Target", scene_number(scene, unit) + 1);
}

/* The next target after `unit`, going round; NO_UNIT if there is none. */
static int next_target(const struct scene *scene, int unit, bool skips_markers) {
    const size_t after = is_ship(unit) ? 0 : (size_t)scene_number(scene, unit) + 1;
    for (size_t step = 0; step < scene->target_count; step++) {
        const int target = scene_target(scene, (after + step) % scene->target_count);
        if (!(skips_markers && scene->units[target].is_marker)) {
            return target;
        }
    }
    return NO_UNIT;
}

void add_units(struct column *column, const struct ui_state *state) {
    const struct scene *scene = ui_state_scene(state);
    const bool on_ship = is_ship(state->unit);
    const int target = next_target(scene, state->unit, true);
    const size_t ship = ((size_t)scene_number(scene, state->ship) + on_ship) % scene->ship_count;
    struct button buttons[3] = {
        {name_of(scene, state->ship), COMMAND_IS(DO_SELECT_UNIT, scene_ship(scene, ship)),
         "Tune a ship; {click|tap} again for the next. Or {click|tap} the ship.", on_ship}};
    size_t count = 1;
    if (target != NO_UNIT) {
        buttons[count++] = (struct button){
            name_of(scene, on_ship ? target : state->unit), COMMAND_IS(DO_SELECT_UNIT, target),
            "Tune a target's route and sailing; {click|tap} again for the next.", !on_ship};
    }
    if (on_ship && scene->ship_count > 1) {
        buttons[count++] = (struct button){phrase("Add a ship"),
                                           {DO_ADD_SHIP},
                                           "One more, at the end of this ship's line. Key: A"};
    } else {
        buttons[count++] =
            (struct button){phrase("Anchor"),
                            {DO_ANCHOR},
                            "Take this target's route away, and leave it where it is.",
                            .dim = on_ship};
    }
    if (target != NO_UNIT || scene->ship_count > 1) {
        add_buttons(column, buttons, count);
    }
}

/* The nearest earlier ship, going round, that is in another line; or else its own leader. */
static int next_leader(const struct scene *scene, int ship) {
    const int own = scene_number(scene, ship);
    const int leader = scene->units[ship].follows;
    for (int step = 1; step < own; step++) {
        const int other =
            scene_ship(scene, (size_t)((scene_number(scene, leader) + own - step) % own));
        if (line_head(scene, other) != line_head(scene, ship)) {
            return other;
        }
    }
    return leader;
}

void add_line_choice(struct column *column, const struct ui_state *state) {
    const struct scene *scene = ui_state_scene(state);
    const int leader = scene->units[state->unit].follows;
    const bool has_left =
        leader != unit_leader_at(&scene->units[state->unit], ui_state_moment(state)->tick);
    const bool is_in_line = leader != NO_UNIT && !has_left;
    const int ahead =
        leader == NO_UNIT ? scene_number(scene, state->unit) - 1 : scene_number(scene, leader);
    const struct button buttons[] = {
        {phrase("%s ship %d", has_left ? "Rejoin" : "Follow", ahead + 1),
         COMMAND_IS(DO_SET,
                    {FIELD_FOLLOWS,
                     is_in_line ? scene_number(scene, next_leader(scene, state->unit)) : ahead}),
         "Sail in that ship's line from the start, in place of this ship's own routes and stops. "
         "{Click|Tap} again for another line.",
         is_in_line},
        {phrase("On its own"), COMMAND_IS(DO_SET, {FIELD_FOLLOWS, SETTING_NULL}),
         "Leave the line from the start. To leave it now, drag from the ship.", leader == NO_UNIT}};
    add_buttons(column, buttons, COUNT_OF(buttons));
}

void add_order_buttons(struct column *column, const struct ui_state *state) {
    const struct button buttons[] = {
        {phrase("Stop now"),
         {DO_STOP},
         "An order to brake to rest along the route. The guns go on firing. Key: S"},
        {phrase("Clear orders"),
         {DO_CLEAR_ORDERS},
         "Remove every order, and leave the present target engaged from the start.",
         .dim = scene_order_count(ui_state_scene(state)) == 0}};
    add_buttons(column, buttons, COUNT_OF(buttons));
}

void add_squadron_buttons(struct column *column, const struct ui_state *state) {
    const struct button buttons[] = {{phrase("Add a ship"),
                                      {DO_ADD_SHIP},
                                      "One more, at the end of the selected ship's line. Key: A"},
                                     {phrase("Draw an island"),
                                      {DO_TOGGLE_ISLAND_TOOL},
                                      "Then drag round its shore. Key: I",
                                      state->draws_island}};
    add_buttons(column, buttons, COUNT_OF(buttons));
}

void add_gunners(struct column *column, const struct ui_state *state) {
    const struct scene *scene = ui_state_scene(state);
    const bool on_ship = is_ship(state->gunner);
    const int engaged = ui_state_moment(state)->units[state->ship].engaged;
    const int target =
        on_ship && engaged != NO_UNIT ? engaged : next_target(scene, state->gunner, false);
    if (target == NO_UNIT) {
        return;
    }
    const struct button buttons[] = {
        {phrase("%s's guns", name_of(scene, state->ship).text),
         COMMAND_IS(DO_SELECT_GUNNER, state->ship), "Show and tune the selected ship's guns.",
         on_ship},
        {phrase("%s's guns", name_of(scene, on_ship ? target : state->gunner).text),
         COMMAND_IS(DO_SELECT_GUNNER, target),
         "Arm a target, or tune its guns; {click|tap} again for the next. An armed target fires "
         "back.",
         !on_ship}};
    add_buttons(column, buttons, COUNT_OF(buttons));
}

void add_engagement(struct column *column, const struct ui_state *state) {
    const struct scene *scene = ui_state_scene(state);
    const int unit = scene->units[state->gunner].mounts ? state->gunner : state->ship;
    const int engaged = ui_state_moment(state)->units[unit].engaged;
    const size_t count = is_ship(unit) ? scene->target_count : scene->ship_count;
    const SDL_FRect row = column_row(column, 22, ROW_GAP + 1);
    const SDL_FRect previous = {row.x, row.y, widgets_span(column->widgets, 26), row.h};
    const SDL_FRect hold = {row.x + row.w - 72, row.y, 72, row.h};
    const SDL_FRect next = {row.x + previous.w + ROW_GAP, row.y,
                            row.w - previous.w - hold.w - 2 * ROW_GAP, row.h};
    const struct phrase label = count == 0 ? phrase("No targets")
                                : engaged == NO_UNIT
                                    ? phrase("Engage  ›")
                                    : phrase("%s %d of %zu  ›", is_ship(unit) ? "Target" : "Ship",
                                             scene_number(scene, engaged) + 1, count);
    widgets_add_button(column->widgets, previous, "‹", COMMAND(DO_NUDGE, {FIELD_ENGAGED, WAY_BACK}),
                       "Engage the target before.");
    widgets_add_button(
        column->widgets, next, label.text, COMMAND(DO_NUDGE, {FIELD_ENGAGED, WAY_ON}),
        "Engage the next target. {Click|Tap} the water to place one, and {Shift+drag from "
        "it|use Draw its route} to set it sailing. Key: T")
        ->on = engaged != NO_UNIT;
    widgets_add_button(column->widgets, hold, "Hold fire",
                       COMMAND(DO_SET, {FIELD_ENGAGED, SETTING_NULL}), "Engage no target. Key: Esc")
        ->on = engaged == NO_UNIT;
}

void add_presets(struct column *column, const struct ui_state *state) {
    static const struct choice PRESETS[] = {
        [PRESET_BROADSIDES] = {"Broadsides", "A battery on each beam.",
                               COMMAND_IS(DO_SET_PRESET, PRESET_BROADSIDES)},
        [PRESET_CHASER] = {"+ Chaser", "Both broadsides, and a bow chaser for a target dead ahead.",
                           COMMAND_IS(DO_SET_PRESET, PRESET_CHASER)},
        [PRESET_TURRET] = {"+ Turret",
                           "Both broadsides, and a turret that covers all but the stern.",
                           COMMAND_IS(DO_SET_PRESET, PRESET_TURRET)}};
    const enum mount_preset preset = unit_preset(ui_state_scene(state), state->gunner);
    const struct button buttons[] = {
        {phrase("No guns"), COMMAND_IS(DO_SET_PRESET, PRESET_NONE), "Take all of its mounts away.",
         preset == PRESET_NONE},
        {phrase("Add a mount"), {DO_ADD_MOUNT}, "One more gun, which you can point any way."}};
    column_choices(column, PRESETS, COUNT_OF(PRESETS), 1U << preset);
    add_buttons(column, buttons, COUNT_OF(buttons));
}

void add_mount_removal(struct column *column, const struct ui_state *state) {
    const struct button buttons[] = {
        {phrase("Remove mount %d", state->mount + 1), {DO_REMOVE_MOUNT}, "Take this mount away."},
        {phrase("Done"), COMMAND_IS(DO_TOGGLE_MOUNT, state->mount),
         "Fold this mount's settings away."}};
    add_buttons(column, buttons, COUNT_OF(buttons));
    column->height += 4;
}
