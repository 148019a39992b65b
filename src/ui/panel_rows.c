#include "panel_rows.h"
#include "command.h"
#include "edits.h"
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
    *color = plan_strays(plan) ? COLOR_WAYPOINT : COLOR_TEXT;
    if (!ui_state_route(state)->passage) {
        return phrase("its leader's track");
    }
    if (plan->length > 0 && plan->aground_count + ui_state_route(state)->turns_aground_count > 0) {
        *color = COLOR_FAULT;
        return phrase("aground%s", plan->aground_count > 0 ? "" : " coming about");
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
    if (!ui_state_route(state)->passage) {
        return phrase("behind ship %d", scene_number(scene, scene->units[state->unit].follows));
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
        if (gun->is_broadside) {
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
