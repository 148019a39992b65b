#include "panel_rows.h"
#include "command.h"
#include "edits.h"
#include "evidence.h"
#include "fields.h"

/* ---- Figures to read ---- */

static struct phrase count_of(size_t count, const char *noun) {
    return phrase("%zu %s%s", count, noun, count == 1 ? "" : "s");
}

static const keel_motion *unit_motion(const struct ui_state *state) {
    return &ui_state_moment(state)->units[state->unit].motion;
}

struct phrase simplify_summary(const struct ui_state *state, SDL_Color *color) {
    const struct course *course = &ui_state_plan(state)->course;
    const struct phrase kept = count_of(ui_state_plan(state)->keel->waypoint_count, "point");
    *color = COLOR_TEXT;
    if (!ui_state_route(state)->passage) {
        return phrase("in line");
    }
    return course->mode == KEEL_MODE_STROKE ? phrase("%zu → %s", course->point_count, kept.text)
                                            : kept;
}

struct phrase curve_summary(const struct ui_state *state, SDL_Color *color) {
    const struct plan *plan = ui_state_plan(state);
    const keel_plan *keel = plan->keel;
    const double percent = 100 * plan_relative_deviation(plan);
    const struct hazard *hazard = hazard_of(&playback_planned_scene(state->playback)->hazards,
                                            state->unit, ui_state_moment(state)->seconds);
    *color = hazard ? COLOR_FAULT : plan_strays(plan) ? COLOR_WAYPOINT : COLOR_TEXT;
    if (hazard) {
        return phrase("%s at %.1f s", hazard->kind == KEEL_HAZARD_AGROUND ? "aground" : "collides",
                      hazard->from);
    }
    if (!ui_state_route(state)->passage) {
        return phrase("its leader's track");
    }
    if (plan->mode == KEEL_MODE_STROKE) {
        return phrase("deviation %s m%s", figure(keel->deviation.distance).text,
                      percent < 1000 ? phrase(" · %.1f%%", percent).text : "");
    }
    return plan->mode == KEEL_MODE_BEZIER && keel->waypoint_count > 1
               ? phrase("degree %zu", keel->waypoint_count - 1)
               : count_of(keel->join_count, "cubic");
}

struct phrase sail_summary(const struct ui_state *state, SDL_Color *color) {
    const struct scene *scene = ui_state_scene(state);
    *color = COLOR_TEXT;
    const struct unit_moment *unit = &ui_state_moment(state)->units[state->unit];
    if (unit->is_sunk) {
        return phrase("sunk");
    }
    if (unit->leader != NO_UNIT) {
        return phrase("behind ship %d", scene_number(scene, unit->leader));
    }
    if (ordered_speed(scene, state->unit, ui_state_moment(state)->tick, false) == 0) {
        return phrase("waiting");
    }
    if (!ui_state_route(state)->passage) {
        return phrase("leads its line");
    }
    return unit_motion(state)->coming_about
               ? phrase("coming about")
               : phrase("%s of %s m", figure(unit_motion(state)->distance).text,
                        figure(ui_state_plan(state)->length).text);
}

struct phrase fire_summary(const struct ui_state *state, SDL_Color *color) {
    const struct unit_moment *gunner = &ui_state_moment(state)->units[state->gunner];
    *color = side_text_color(gunner->side);
    return gunner->engaged != NO_UNIT
               ? phrase("h × d = %s%s → %s", gunner->side_value > 0 ? "+" : "",
                        figure(gunner->side_value).text, side_word(gunner->side))
               : phrase("holding fire");
}

void add_tightest_turn(struct column *column, const struct ui_state *state) {
    const double curvature = fabs(ui_state_plan(state)->tightest.curvature);
    column_readout(column, "Tightest turn",
                   curvature > 0 ? phrase("%s m", figure(1 / curvature).text) : phrase("straight"),
                   "The radius of the route's tightest turn. The Curvature overlay shows where.");
}

static struct phrase component(float value) {
    return phrase("%s%.2f", value <= -0.005f ? "−" : "", (double)fabsf(value));
}

void add_motion(struct column *column, const struct ui_state *state) {
    const keel_motion *motion = unit_motion(state);
    const vec3s heading = motion->pose.heading;
    column_readout(column, "Speed now", phrase("%s m/s", figure(motion->speed).text),
                   "Along the route, at this tick.");
    column_readout(column, "Heading h",
                   phrase("%s, %s, %s", component(heading.x).text, component(heading.y).text,
                          component(heading.z).text),
                   "The unit tangent: x east, y up, z north.");
}

static struct phrase mount_text(const struct moment *moment, const struct mount_moment *mount,
                                bool is_broadside) {
    const keel_shot *shot = &mount->shot;
    const char *text = mount_state_text(moment, mount);
    const double off = fabs(shot->off_bearing);
    return shot->state == KEEL_MOUNT_OUT_OF_ARC
               ? phrase("%s: %.0f° off%s", text, is_broadside ? fmin(off, 180 - off) : off,
                        is_broadside ? " beam" : "")
           : shot->state == KEEL_MOUNT_OUT_OF_RANGE
               ? phrase("%s: %s m", text, figure(shot->distance).text)
               : phrase("%s", text);
}

static const char *mount_name(const keel_mount *mount) {
    static const char *const NAMES[] = {"Stern", "Left", "Bow", "Right", "Stern"};
    return mount->arc > 180 ? "Turret" : NAMES[lround(remainder(mount->bearing, 360) / 90) + 2];
}

void add_mounts(struct column *column, const struct ui_state *state) {
    const struct moment *moment = ui_state_moment(state);
    const struct unit_moment *gunner = &moment->units[state->gunner];
    for (size_t i = 0; i < gunner->mount_count; i++) {
        const keel_mount *gun =
            &playback_planned_scene(state->playback)->units[state->gunner]->mounts[i];
        const struct mount_moment *mount = &gunner->mounts[i];
        const struct phrase text = mount_text(moment, mount, gun->is_broadside);
        if (!ui_state_scene(state)->units[state->gunner].mounts) {
            const bool is_lit = gunner->side == (i == 0 ? KEEL_LEFT : KEEL_RIGHT);
            column_readout(
                column, i == 0 ? "Left battery" : "Right battery", text,
                "A battery fires when the target is on its side, the aim point is within its arc "
                "and its range, and it is loaded.")
                ->color = is_lit ? side_text_color(gunner->side) : COLOR_MUTED;
            continue;
        }
        struct widget *row = column_add(
            column, WIDGET_ROW, 21, phrase("%zu  %s", i, mount_name(gun)).text, text,
            "A mount fires when its aim point is within its arc and its range, no land is "
            "between, and it is loaded. {Click|Tap} to tune it.");
        row->command = COMMAND(DO_TOGGLE_MOUNT, (int)i);
        row->color = mount_bears(mount) ? side_text_color(gunner->side) : COLOR_MUTED;
        row->on = (int)i == state->mount;
    }
    column->height += 2;
}

/* Of all the ships, or of all the targets, each by the lead that it uses. */
static struct phrase score_text(const struct ui_state *state, bool of_ships) {
    const struct scene *scene = ui_state_scene(state);
    struct score total = {0};
    for (size_t i = 0; i < scene_unit_count(scene); i++) {
        const int unit = scene->ids[i];
        const struct score *score =
            &ui_state_moment(state)->units[unit].scores[scene->units[unit].lead];
        if (is_ship(scene, unit) == of_ships) {
            total = (struct score){total.landed + score->landed, total.hits + score->hits,
                                   total.total_miss + score->total_miss};
        }
    }
    return ui_state_moment(state)->is_catching_up ? phrase("counting…")
           : total.landed == 0
               ? phrase("none landed yet")
               : phrase("%.0f of %.0f · %smiss %.1f m", (double)total.hits, (double)total.landed,
                        of_ships && total.landed < 100 ? "mean " : "",
                        total.total_miss / (double)total.landed);
}

void add_hits(struct column *column, const struct ui_state *state) {
    column_readout(column, "Hits", score_text(state, true),
                   "The ships' salvos that landed within 3 m of the target, and their mean miss. "
                   "Compare shows all three leads.");
}

void add_enemy_hits(struct column *column, const struct ui_state *state) {
    column_readout(column, "Enemy hits", score_text(state, false),
                   "The targets' salvos that landed within 3 m of a ship, and their mean miss.");
}

/* ---- Buttons for units: which are tuned, and their lines, orders, mounts and targets ---- */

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

static bool has_several_units(const struct ui_state *state) {
    const struct scene *scene = ui_state_scene(state);
    return scene->ship_count > 1 || next_target(scene, state->ship, true) != NO_UNIT;
}

void add_units(struct column *column, const struct ui_state *state) {
    const struct scene *scene = ui_state_scene(state);
    const bool on_ship = is_ship(scene, state->unit);
    const int target = next_target(scene, state->unit, true);
    const size_t ship = ((size_t)scene_number(scene, state->ship) + on_ship) % scene->ship_count;
    const struct phrase ship_name = state->group.count > 0 ? phrase("%zu ships", state->group.count)
                                                           : name_of(scene, state->ship);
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
    if (has_several_units(state)) {
        column_choices(column, choices, count, on_ship ? 1 : 2);
    }
}

void add_island_removal(struct column *column, const struct ui_state *state) {
    column_choices(column,
                   &(struct choice){"Remove the island", "The one that is selected. Key: Delete",
                                    COMMAND_IS(DO_REMOVE, state->selected)},
                   1, 0);
}

void add_line_buttons(struct column *column, const struct ui_state *state) {
    const struct scene *scene = ui_state_scene(state);
    const int64_t tick = ui_state_moment(state)->tick;
    const bool is_in_line = ui_state_moment(state)->units[state->ship].leader != NO_UNIT;
    const int leader = usual_leader(scene, state->ship, tick);
    const int number = leader == NO_UNIT ? 0 : scene_number(scene, leader);
    const bool has_left = !is_in_line && scene->units[state->ship].follows != NO_UNIT;
    const struct phrase follow = leader == NO_UNIT
                                     ? phrase("Leads all")
                                     : phrase("%s ship %d", has_left ? "Rejoin" : "Follow", number);
    const struct choice lines[] = {
        {follow.text, "An order to take station at the end of that ship's line. Key: J",
         COMMAND_IS(DO_FOLLOW, NO_UNIT), .dim = leader == NO_UNIT},
        {"Follow…", "Then {click|tap} the ship to follow. Key: Shift+J",
         COMMAND_IS(DO_USE, USE_FOLLOW)},
        {"On its own",
         "An order to leave the line alone, and lie to one side. Or drag from the ship. Key: O",
         COMMAND_IS(DO_SET, {FIELD_FOLLOWS, SETTING_NULL}), .dim = !is_in_line}};
    column_choices(column, lines, COUNT_OF(lines), state->use == USE_FOLLOW ? 2 : is_in_line);
    const struct phrase removal = phrase("Remove ship %d", scene_number(scene, state->ship));
    const struct choice ships[] = {
        {"Whole line",
         "Select every ship of its line, to tune them and give them orders at once.",
         {DO_GROUP_LINE}},
        {"Select",
         "Then {click|tap} ships, and draw one stroke: they form a line and sail it.{ Or "
         "Shift+click them.|} Key: Ctrl+A for all",
         COMMAND_IS(DO_USE, USE_GROUP)},
        {removal.text, "Take it out of the scene from the start. The others keep their tracks.",
         COMMAND_IS(DO_REMOVE, {THING_SHIP, (size_t)state->ship})}};
    column_choices(column, ships, COUNT_OF(ships),
                   state->use == USE_GROUP ? 2 : state->group.count > 0);
}

void add_order_buttons(struct column *column, const struct ui_state *state) {
    const struct scene *scene = ui_state_scene(state);
    const bool waits = ordered_speed(scene, state->unit, ui_state_moment(state)->tick, false) == 0;
    const bool on_target = !is_ship(scene, state->unit);
    const struct choice first[] = {
        {"Stop now",
         "An order to brake to rest along the route. The guns go on firing. Key: S",
         {DO_STOP}},
        {waits ? "Go on" : "Wait",
         "An order to wait on the route, or to sail on along it. Key: W",
         {DO_WAIT}},
        {"Clear orders",
         "Remove every order, and leave the present target engaged from the start.",
         {DO_CLEAR_ORDERS},
         .dim = scene_order_count(scene) == 0}};
    const struct choice second[] = {
        {"Go to",
         "Then {click|tap} the water: the ship takes the shortest way there.{ Or click the ship, "
         "and right-click the water.|} Key: G",
         COMMAND_IS(DO_USE, USE_MOVE), .dim = on_target},
        {"Queue",
         "Then {click|tap} or draw a route that comes after the present one.{ Or Shift+drag.|} "
         "Key: Q",
         COMMAND_IS(DO_USE, USE_QUEUE), .dim = on_target},
        {"Sink", "It is gone from now on, and its line closes up. Key: X",
         COMMAND_IS(DO_SINK, state->unit)}};
    column_choices(column, first, COUNT_OF(first), 0);
    column_choices(column, second, COUNT_OF(second),
                   state->use == USE_QUEUE ? 2 : state->use == USE_MOVE);
}

void add_squadron_buttons(struct column *column, const struct ui_state *state) {
    const struct choice choices[] = {
        ADD_SHIP,
        {"Draw an island", "Then drag round its shore. Key: I", COMMAND_IS(DO_USE, USE_ISLAND)}};
    /* This holds the place of the row that a second ship adds above, so the buttons stay put. */
    if (!has_several_units(state)) {
        struct widget *count =
            widgets_add(column->widgets, WIDGET_READOUT, column_row(column, 22, ROW_GAP));
        count->label = phrase("Squadron");
        count->value = phrase("1 ship");
    }
    column_choices(column, choices, COUNT_OF(choices), state->use == USE_ISLAND ? 2 : 0);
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
        {"+ Broadsides", "Add a battery on each beam that has none.",
         COMMAND_IS(DO_ADD_PRESET, PRESET_BROADSIDES)},
        {"+ Chaser", "Add a bow chaser, for a target dead ahead. A second faces aft.",
         COMMAND_IS(DO_ADD_PRESET, PRESET_CHASER)},
        {"+ Turret", "Add a turret that covers all but the stern. A second faces aft.",
         COMMAND_IS(DO_ADD_PRESET, PRESET_TURRET)}};
    static const struct choice OTHERS[] = {
        {"No guns", "Take all of its mounts away.", {DO_DISARM}},
        {"Add a mount", "One more gun, which you can point any way.", {DO_ADD_MOUNT}}};
    column_choices(column, PRESETS, COUNT_OF(PRESETS), 0);
    column_choices(column, OTHERS, COUNT_OF(OTHERS),
                   ui_state_moment(state)->units[state->gunner].mount_count == 0);
}

void add_mount_removal(struct column *column, const struct ui_state *state) {
    const struct phrase label = phrase("Remove mount %d", state->mount);
    const struct choice choices[] = {
        {label.text, "Take this mount away.", {DO_REMOVE_MOUNT}},
        {"Done", "Fold this mount's settings away.", COMMAND_IS(DO_TOGGLE_MOUNT, state->mount)}};
    column_choices(column, choices, COUNT_OF(choices), 0);
    column->height += 4;
}
