#include "unit_rows.h"

#include "command.h"
#include "fields.h"
#include "ship_edits.h"

static const struct choice ADD_SHIP = {
    "Add a ship", "One more, at the end of the selected ship's line. Key: A", {DO_ADD_SHIP}};

/* Units are numbered from 0, as in files and traces. */
static struct phrase name_of(const struct scene *scene, int unit) {
    return is_ship(scene, unit) && scene->ship_count == 1
               ? phrase("Ship")
               : phrase("%s %d", is_ship(scene, unit) ? "Ship" : "Target",
                        scene_number(scene, unit));
}

/* The next target after `unit`, going round; NO_UNIT if there is none. */
static int next_target(const struct scene *scene, int unit, bool skips_markers) {
    const size_t after = is_ship(scene, unit) ? 0 : (size_t)scene_number(scene, unit) + 1;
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
    const bool on_ship = is_ship(scene, state->unit);
    const int target = next_target(scene, state->unit, true);
    const size_t ship = ((size_t)scene_number(scene, state->ship) + on_ship) % scene->ship_count;
    const struct phrase ship_name = name_of(scene, state->ship);
    struct phrase target_name;
    struct choice choices[3] = {
        {ship_name.text, "Tune a ship; {click|tap} again for the next. Or {click|tap} the ship.",
         COMMAND_IS(DO_SELECT_UNIT, scene_ship(scene, ship))}};
    int count = 1;
    if (target != NO_UNIT) {
        target_name = name_of(scene, on_ship ? target : state->unit);
        choices[count++] = (struct choice){
            target_name.text, "Tune a target's route and sailing; {click|tap} again for the next.",
            COMMAND_IS(DO_SELECT_UNIT, target)};
    }
    choices[count++] =
        on_ship && scene->ship_count > 1
            ? ADD_SHIP
            : (struct choice){"Anchor",
                              "Take this target's route away, and leave it where it is.",
                              {DO_ANCHOR},
                              .dim = on_ship};
    if (target != NO_UNIT || scene->ship_count > 1) {
        column_choices(column, choices, count, on_ship ? 1 : 2);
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
    const struct phrase label = phrase("%s ship %d", has_left ? "Rejoin" : "Follow", ahead);
    const struct choice choices[] = {
        {label.text,
         "Sail in that ship's line from the start, in place of this ship's own routes and stops. "
         "{Click|Tap} again for another line.",
         COMMAND_IS(DO_SET,
                    {FIELD_FOLLOWS,
                     is_in_line ? scene_number(scene, next_leader(scene, state->unit)) : ahead})},
        {"On its own", "Leave the line from the start. To leave it now, drag from the ship.",
         COMMAND_IS(DO_SET, {FIELD_FOLLOWS, SETTING_NULL})}};
    column_choices(column, choices, COUNT_OF(choices), is_in_line ? 1 : leader == NO_UNIT ? 2 : 0);
}

void add_order_buttons(struct column *column, const struct ui_state *state) {
    const struct choice choices[] = {
        {"Stop now",
         "An order to brake to rest along the route. The guns go on firing. Key: S",
         {DO_STOP}},
        {"Clear orders",
         "Remove every order, and leave the present target engaged from the start.",
         {DO_CLEAR_ORDERS},
         .dim = scene_order_count(ui_state_scene(state)) == 0}};
    column_choices(column, choices, COUNT_OF(choices), 0);
}

void add_squadron_buttons(struct column *column, const struct ui_state *state) {
    const struct choice choices[] = {
        ADD_SHIP, {"Draw an island", "Then drag round its shore. Key: I", {DO_TOGGLE_ISLAND_TOOL}}};
    column_choices(column, choices, COUNT_OF(choices), state->draws_island ? 2 : 0);
}

void add_gunners(struct column *column, const struct ui_state *state) {
    const struct scene *scene = ui_state_scene(state);
    const bool on_ship = is_ship(scene, state->gunner);
    const int engaged = ui_state_moment(state)->units[state->ship].engaged;
    const int target =
        on_ship && engaged != NO_UNIT ? engaged : next_target(scene, state->gunner, false);
    if (target == NO_UNIT) {
        return;
    }
    const struct phrase labels[] = {
        phrase("%s's guns", name_of(scene, state->ship).text),
        phrase("%s's guns", name_of(scene, on_ship ? target : state->gunner).text)};
    const struct choice choices[] = {
        {labels[0].text, "Show and tune the selected ship's guns.",
         COMMAND_IS(DO_SELECT_GUNNER, state->ship)},
        {labels[1].text,
         "Arm a target, or tune its guns; {click|tap} again for the next. An armed target fires "
         "back.",
         COMMAND_IS(DO_SELECT_GUNNER, target)}};
    column_choices(column, choices, COUNT_OF(choices), on_ship ? 1 : 2);
}

void add_engagement(struct column *column, const struct ui_state *state) {
    const struct scene *scene = ui_state_scene(state);
    const int unit = scene->units[state->gunner].mounts ? state->gunner : state->ship;
    const int engaged = ui_state_moment(state)->units[unit].engaged;
    const size_t count = is_ship(scene, unit) ? scene->target_count : scene->ship_count;
    const SDL_FRect row = column_row(column, 22, ROW_GAP + 1);
    const SDL_FRect previous = {row.x, row.y, widgets_span(column->widgets, 26), row.h};
    const SDL_FRect hold_fire = {row.x + row.w - 72, row.y, 72, row.h};
    const SDL_FRect next = {row.x + previous.w + ROW_GAP, row.y,
                            row.w - previous.w - hold_fire.w - 2 * ROW_GAP, row.h};
    const struct phrase label = count == 0 ? phrase("No targets")
                                : engaged == NO_UNIT
                                    ? phrase("Engage  ›")
                                    : phrase("%s  ›", name_of(scene, engaged).text);
    widgets_add_button(column->widgets, previous, "‹", COMMAND(DO_NUDGE, {FIELD_ENGAGED, WAY_BACK}),
                       "Engage the target before.");
    widgets_add_button(
        column->widgets, next, label.text, COMMAND(DO_NUDGE, {FIELD_ENGAGED, WAY_ON}),
        "Engage the next target. {Click|Tap} the water to place one, and {Shift+drag from "
        "it|use Draw its route} to set it sailing. Key: T")
        ->on = engaged != NO_UNIT;
    widgets_add_button(column->widgets, hold_fire, "Hold fire",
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
    static const struct choice OTHERS[] = {
        {"No guns", "Take all of its mounts away.", COMMAND_IS(DO_SET_PRESET, PRESET_NONE)},
        {"Add a mount", "One more gun, which you can point any way.", {DO_ADD_MOUNT}}};
    const enum mount_preset preset = unit_preset(ui_state_scene(state), state->gunner);
    column_choices(column, PRESETS, COUNT_OF(PRESETS), 1U << preset);
    column_choices(column, OTHERS, COUNT_OF(OTHERS), preset == PRESET_NONE);
}

void add_mount_removal(struct column *column, const struct ui_state *state) {
    const struct phrase label = phrase("Remove mount %d", state->mount);
    const struct choice choices[] = {
        {label.text, "Take this mount away.", {DO_REMOVE_MOUNT}},
        {"Done", "Fold this mount's settings away.", COMMAND_IS(DO_TOGGLE_MOUNT, state->mount)}};
    column_choices(column, choices, COUNT_OF(choices), 0);
    column->height += 4;
}
