/* The panel: a section for each stage, with its rarer controls folded away. */
#include "ui.h"

#include "evidence.h"
#include "overlays.h"

#include <ctype.h>

static const float MARGIN = 16;

/* ---- Figures to read ---- */

static struct phrase count_of(size_t count, const char *noun) {
    return phrase("%zu %s%s", count, noun, count == 1 ? "" : "s");
}

static struct phrase simplify_summary(const struct ui_state *state) {
    const struct course *course = &state->route->plan->course;
    const struct phrase kept = count_of(state->route->plan->keel->waypoint_count, "point");
    if (!state->route->passage) {
        return phrase("in line");
    }
    return course->mode == KEEL_MODE_STROKE ? phrase("%zu → %s", course->point_count, kept.text)
                                            : kept;
}

static struct phrase curve_summary(const struct ui_state *state, SDL_Color *color) {
    const struct plan *plan = state->route->plan;
    const keel_plan *keel = plan->keel;
    const double percent = 100 * plan_relative_deviation(plan);
    const struct hazard *hazard =
        hazard_of(&state->planned->hazards, state->unit, state->moment->seconds);
    *color = hazard ? COLOR_FAULT : plan_strays(plan) ? COLOR_WAYPOINT : COLOR_TEXT;
    if (hazard) {
        return phrase("%s at %.1f s", hazard->kind == KEEL_HAZARD_AGROUND ? "aground" : "collides",
                      hazard->from);
    }
    if (!state->route->passage) {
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

static struct phrase sail_summary(const struct ui_state *state) {
    const struct unit_moment *unit = &state->moment->units[state->unit];
    if (unit->is_sunk) {
        return phrase("sunk");
    }
    if (unit->leader != NO_UNIT) {
        return phrase("behind ship %d", scene_number(state->scene, unit->leader));
    }
    if (ordered_speed(state->scene, state->unit, state->moment->tick, false) == 0) {
        return phrase("waiting");
    }
    if (!state->route->passage) {
        return phrase("leads its line");
    }
    return unit->motion.coming_about ? phrase("coming about")
                                     : phrase("%s of %s m", figure(unit->motion.distance).text,
                                              figure(state->route->plan->length).text);
}

static struct phrase fire_summary(const struct ui_state *state, SDL_Color *color) {
    const struct unit_moment *gunner = &state->moment->units[state->gunner];
    *color = side_text_color(gunner->side);
    return gunner->engaged != NO_UNIT
               ? phrase("h × d = %s%s → %s", gunner->side_value > 0 ? "+" : "",
                        figure(gunner->side_value).text, side_word(gunner->side))
               : phrase("holding fire");
}

static void add_tightest_turn(struct column *column, const struct ui_state *state) {
    const double curvature = fabs(state->route->plan->tightest.curvature);
    column_readout(column, "Tightest turn",
                   curvature > 0 ? phrase("%s m", figure(1 / curvature).text) : phrase("straight"),
                   "The radius of the route's tightest turn. The Curvature overlay shows where.");
}

static struct phrase component(float value) {
    return phrase("%s%.2f", value <= -0.005f ? "−" : "", (double)fabsf(value));
}

static void add_motion(struct column *column, const struct ui_state *state) {
    const keel_motion *motion = &state->moment->units[state->unit].motion;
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

static void add_mounts(struct column *column, const struct ui_state *state) {
    const struct unit_moment *gunner = &state->moment->units[state->gunner];
    for (size_t i = 0; i < gunner->mount_count; i++) {
        const keel_mount *gun = &state->planned->units[state->gunner]->mounts[i];
        const struct mount_moment *mount = &gunner->mounts[i];
        const struct phrase text = mount_text(state->moment, mount, gun->is_broadside);
        if (!state->scene->units[state->gunner].mounts) {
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
    const struct scene *scene = state->scene;
    struct score total = {0};
    for (size_t i = 0; i < scene_unit_count(scene); i++) {
        const int unit = scene->ids[i];
        const struct score *score = &state->moment->units[unit].scores[scene->units[unit].lead];
        if (is_ship(scene, unit) == of_ships) {
            total = (struct score){total.landed + score->landed, total.hits + score->hits,
                                   total.total_miss + score->total_miss};
        }
    }
    return state->moment->is_catching_up ? phrase("counting…")
           : total.landed == 0
               ? phrase("none landed yet")
               : phrase("%.0f of %.0f · %smiss %.1f m", (double)total.hits, (double)total.landed,
                        of_ships && total.landed < 100 ? "mean " : "",
                        total.total_miss / (double)total.landed);
}

static void add_hits(struct column *column, const struct ui_state *state) {
    column_readout(column, "Hits", score_text(state, true),
                   "The ships' salvos that landed within 3 m of the target, and their mean miss. "
                   "Compare shows all three leads.");
}

static void add_enemy_hits(struct column *column, const struct ui_state *state) {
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
        if (!(skips_markers && unit_is_point(&scene->units[target]))) {
            return target;
        }
    }
    return NO_UNIT;
}

static bool has_several_units(const struct ui_state *state) {
    return state->scene->ship_count > 1 || next_target(state->scene, state->ship, true) != NO_UNIT;
}

/* Nothing, while there is only one unit to tune. */
static void add_units(struct column *column, const struct ui_state *state) {
    const struct scene *scene = state->scene;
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

static void add_island_removal(struct column *column, const struct ui_state *state) {
    column_choices(column,
                   &(struct choice){"Remove the island", "The one that is selected. Key: Delete",
                                    COMMAND_IS(DO_REMOVE, state->selected)},
                   1, 0);
}

static void add_line_buttons(struct column *column, const struct ui_state *state) {
    const struct scene *scene = state->scene;
    const int64_t tick = state->moment->tick;
    const bool is_in_line = state->moment->units[state->ship].leader != NO_UNIT;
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

static void add_order_buttons(struct column *column, const struct ui_state *state) {
    const struct scene *scene = state->scene;
    const bool waits = ordered_speed(scene, state->unit, state->moment->tick, false) == 0;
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

static void add_squadron_buttons(struct column *column, const struct ui_state *state) {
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

static void add_gunners(struct column *column, const struct ui_state *state) {
    const struct scene *scene = state->scene;
    const bool on_ship = is_ship(scene, state->gunner);
    const int engaged = state->moment->units[state->ship].engaged;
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

static void add_engagement(struct column *column, const struct ui_state *state) {
    const struct scene *scene = state->scene;
    const int unit = scene->units[state->gunner].mounts ? state->gunner : state->ship;
    const int engaged = state->moment->units[unit].engaged;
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

static void add_presets(struct column *column, const struct ui_state *state) {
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
                   state->moment->units[state->gunner].mount_count == 0);
}

static void add_mount_removal(struct column *column, const struct ui_state *state) {
    const struct phrase label = phrase("Remove mount %d", state->mount);
    const struct choice choices[] = {
        {label.text, "Take this mount away.", {DO_REMOVE_MOUNT}},
        {"Done", "Fold this mount's settings away.", COMMAND_IS(DO_TOGGLE_MOUNT, state->mount)}};
    column_choices(column, choices, COUNT_OF(choices), 0);
    column->height += 4;
}

/* ---- The rows, in their sections ---- */

typedef void row_adder(struct column *column, const struct ui_state *state);

/* From FOR_MOVING_TARGET to FOR_FIGHT, a row is also shown when its section is unfolded. */
enum when {
    ALWAYS,
    UNFOLDED,
    FOR_MOVING_TARGET,
    FOR_ORDERS,
    FOR_FIGHT,
    FOR_ISLANDS,
    FOR_ISLAND_IN_HAND,
    FOR_SQUADRON,
    FOR_FOLLOWER,
    FOR_MOUNT,
    FOR_ARMED_TARGET
};

/* A control, or else whatever `add` adds. */
struct row {
    enum section section;
    enum when when;
    int control;
    row_adder *add;
};

struct panel_subject {
    const struct ui *ui;
    const struct ui_state *state;
    bool pins_hits; /* at the foot, and so not among the rows */
};

static void add_overlay_rows(struct column *column, const struct ui_state *state,
                             const enum overlay *overlays, size_t count) {
    enum { PER_ROW = 3 };
    /* The last column holds the longest name. */
    static const float EDGES[PER_ROW + 1] = {0, 0.313f, 0.626f, 1};
    SDL_FRect row = {0};
    for (size_t i = 0; i < count; i++) {
        row = i % PER_ROW == 0 ? column_row(column, 22, ROW_GAP) : row;
        const struct overlay_info *info = &OVERLAYS[overlays[i]];
        const float left = roundf(EDGES[i % PER_ROW] * (row.w + ROW_GAP));
        const float right = roundf(EDGES[i % PER_ROW + 1] * (row.w + ROW_GAP)) - ROW_GAP;
        widgets_add_button(column->widgets, (SDL_FRect){row.x + left, row.y, right - left, row.h},
                           phrase("%c%s", toupper(info->name[0]), info->name + 1).text,
                           COMMAND(DO_TOGGLE_OVERLAY, overlays[i]), info->meaning)
            ->on = state->overlays >> overlays[i] & 1;
    }
}

static void add_main_overlays(struct column *column, const struct ui_state *state) {
    static const enum overlay MAIN[] = {SHOW_STROKE,    SHOW_HANDLES, SHOW_ARCS,
                                        SHOW_CURVATURE, SHOW_SIDES,   SHOW_COMPARE};
    add_overlay_rows(column, state, MAIN, COUNT_OF(MAIN));
}

static void add_other_overlays(struct column *column, const struct ui_state *state) {
    static const enum overlay OTHERS[] = {SHOW_CHORD, SHOW_DEVIATION, SHOW_CONSTRUCTION, SHOW_TURNS,
                                          SHOW_TICKS, SHOW_HEADING,   SHOW_BEARING,      SHOW_AIM,
                                          SHOW_BLIND, SHOW_MOTION};
    add_overlay_rows(column, state, OTHERS, COUNT_OF(OTHERS));
}

static const struct row ROWS[] = {
    {SECTION_SIMPLIFY, ALWAYS, FIELD_MODE},
    {SECTION_SIMPLIFY, ALWAYS, FIELD_MAX_WAYPOINTS},
    {SECTION_SIMPLIFY, UNFOLDED, FIELD_TOLERANCE},
    {SECTION_SIMPLIFY, UNFOLDED, FIELD_JITTER},
    {SECTION_SIMPLIFY, UNFOLDED, FIELD_METRIC},
    {SECTION_CURVE, ALWAYS, FIELD_TANGENTS},
    {SECTION_CURVE, ALWAYS, FIELD_TURN_RADIUS},
    {SECTION_CURVE, FOR_ISLANDS, FIELD_KEEP_CLEAR},
    {SECTION_CURVE, FOR_ISLANDS, FIELD_CLEARANCE},
    {SECTION_CURVE, FOR_ISLAND_IN_HAND, .add = add_island_removal},
    {SECTION_CURVE, UNFOLDED, .add = add_tightest_turn},
    {SECTION_CURVE, UNFOLDED, FIELD_RUDDER_LENGTH},
    {SECTION_CURVE, UNFOLDED, FIELD_TANGENT_SIZE},
    {SECTION_CURVE, UNFOLDED, FIELD_START_HEADING},
    {SECTION_CURVE, UNFOLDED, CONTROL_HEIGHT},
    {SECTION_CURVE, UNFOLDED, FIELD_CLOSED},
    {SECTION_SAIL, ALWAYS, FIELD_AT_END},
    {SECTION_SAIL, ALWAYS, FIELD_SPEED},
    {SECTION_SAIL, FOR_ORDERS, .add = add_order_buttons},
    {SECTION_SAIL, UNFOLDED, CONTROL_SPEED_NOW},
    {SECTION_SAIL, UNFOLDED, FIELD_ACCELERATION},
    {SECTION_SAIL, UNFOLDED, FIELD_TURN_ACCELERATION},
    {SECTION_SAIL, UNFOLDED, FIELD_START_SPEED},
    {SECTION_SAIL, UNFOLDED, FIELD_HEAD_START},
    {SECTION_SAIL, UNFOLDED, FIELD_CROWD},
    {SECTION_SAIL, UNFOLDED, .add = add_motion},
    {SECTION_SAIL, UNFOLDED, .add = add_squadron_buttons},
    {SECTION_SAIL, FOR_SQUADRON, .add = add_line_buttons},
    {SECTION_SAIL, FOR_FOLLOWER, FIELD_GAP},
    {SECTION_FIRE, FOR_FIGHT, .add = add_gunners},
    {SECTION_FIRE, UNFOLDED, .add = add_presets},
    {SECTION_FIRE, ALWAYS, .add = add_mounts},
    {SECTION_FIRE, FOR_MOUNT, FIELD_MOUNT_BEARING},
    {SECTION_FIRE, FOR_MOUNT, FIELD_MOUNT_ARC},
    {SECTION_FIRE, FOR_MOUNT, FIELD_MOUNT_RANGE},
    {SECTION_FIRE, FOR_MOUNT, FIELD_MOUNT_MIN_RANGE},
    {SECTION_FIRE, FOR_MOUNT, FIELD_MOUNT_RELOAD},
    {SECTION_FIRE, FOR_MOUNT, FIELD_MOUNT_SHELL_SPEED},
    {SECTION_FIRE, FOR_MOUNT, FIELD_MOUNT_RIGHT},
    {SECTION_FIRE, FOR_MOUNT, FIELD_MOUNT_FORWARD},
    {SECTION_FIRE, FOR_MOUNT, FIELD_MOUNT_BROADSIDE},
    {SECTION_FIRE, FOR_MOUNT, .add = add_mount_removal},
    {SECTION_FIRE, ALWAYS, FIELD_ARC},
    {SECTION_FIRE, ALWAYS, FIELD_RANGE},
    {SECTION_FIRE, UNFOLDED, FIELD_MIN_RANGE},
    {SECTION_FIRE, UNFOLDED, FIELD_RELOAD},
    {SECTION_FIRE, FOR_MOVING_TARGET, FIELD_SHELL_SPEED},
    {SECTION_FIRE, FOR_MOVING_TARGET, FIELD_LEAD},
    {SECTION_FIRE, FOR_MOVING_TARGET, .add = add_hits},
    {SECTION_FIRE, FOR_ARMED_TARGET, .add = add_enemy_hits},
    {SECTION_FIRE, UNFOLDED, .add = add_engagement},
    {SECTION_SHOW, ALWAYS, .add = add_main_overlays},
    {SECTION_SHOW, UNFOLDED, .add = add_other_overlays},
};

static void add_heading(struct column *column, const struct panel_subject *subject,
                        enum section section) {
    static const struct {
        const char *label, *tip;
    } HEADINGS[] = {
        {"1  SIMPLIFY",
         "The points, and how many are waypoints. {Click|Tap} for tolerance, jitter and metric."},
        {"2  CURVE",
         "For a stroke, the widest gap between it and the route, and that as a share of its "
         "diagonal. {Click|Tap} for the rudder, tangent size, start heading, height and rings."},
        {"3  SAIL",
         "The distance along the route, and its length. {Click|Tap} for orders, more ships, "
         "islands, acceleration and the crowd."},
        {"4  FIRE",
         "h.x·d.z − h.z·d.x, with d from the ship to the target. Above 0 is left, and below 0 is "
         "right. {Click|Tap} for reload, shells, lead, mounts and the choice of target."},
        {"SHOW", "{Click|Tap} for more overlays."}};
    SDL_Color color = COLOR_TEXT;
    const struct phrase summary = section == SECTION_SIMPLIFY ? simplify_summary(subject->state)
                                  : section == SECTION_CURVE ? curve_summary(subject->state, &color)
                                  : section == SECTION_SAIL  ? sail_summary(subject->state)
                                  : section == SECTION_FIRE  ? fire_summary(subject->state, &color)
                                                             : phrase("%s", "");
    /* A finger's heading is high enough to stand apart by itself. */
    const bool is_tight = column->widgets->sizes->pitch == 0;
    column->height += !is_tight ? 0 : column->height > 0 ? 12 : 2;
    struct widget *heading = column_add(column, WIDGET_HEADING, 22, HEADINGS[section].label,
                                        summary, HEADINGS[section].tip);
    heading->color = color;
    heading->icon = subject->ui->panel.unfolded >> section & 1 ? ICON_DOWN : ICON_RIGHT;
    heading->command = COMMAND(DO_FOLD, section);
    column->height += is_tight ? 3 : 0;
}

/* More than the engage orders of the first minute, one that is selected, or a squadron. */
static bool needs_order_buttons(const struct ui_state *state) {
    const struct unit *unit = &state->scene->units[state->unit];
    bool has_any = state->selected.kind == THING_ORDER || state->scene->ship_count > 1;
    for (size_t i = 0; i < unit->order_count; i++) {
        has_any |= unit->orders[i].kind != ORDER_ENGAGE;
    }
    return has_any;
}

static bool keeps_station(const struct unit *unit) {
    bool follows = unit->follows != NO_UNIT;
    for (size_t i = 0; i < unit->order_count; i++) {
        follows |= unit->orders[i].kind == ORDER_FOLLOW;
    }
    return follows;
}

static bool is_shown(const struct row *row, const struct panel_subject *subject) {
    const struct ui_state *state = subject->state;
    const struct scene *scene = state->scene;
    const bool is_unfolded = subject->ui->panel.unfolded >> row->section & 1;
    const int engaged = state->moment->units[state->ship].engaged;
    switch (row->when) {
    case ALWAYS:
        break;
    case UNFOLDED:
        /* A finger has no Alt+drag, and so no other way to raise a marker. */
        return is_unfolded || (row->control == CONTROL_HEIGHT && state->by_finger &&
                               thing_has_height(state->selected));
    case FOR_MOVING_TARGET:
        return is_unfolded || scene_has_armed_target(scene) ||
               (engaged != NO_UNIT && unit_moves(&scene->units[engaged]));
    case FOR_ORDERS:
        return is_unfolded || needs_order_buttons(state);
    case FOR_FIGHT:
        return is_unfolded || scene_has_armed_target(scene) || !is_ship(scene, state->gunner);
    case FOR_ISLANDS:
        return scene->island_count > 0;
    case FOR_ISLAND_IN_HAND:
        return state->selected.kind == THING_ISLAND;
    case FOR_SQUADRON:
        return is_ship(scene, state->unit) && scene->ship_count > 1;
    case FOR_FOLLOWER:
        return state->group.count > 0 || keeps_station(&scene->units[state->unit]);
    case FOR_MOUNT:
        return state->mount != NO_MOUNT;
    case FOR_ARMED_TARGET:
        return scene_has_armed_target(scene);
    }
    return true;
}

static void add_rows(struct column *column, const void *panel_subject) {
    const struct panel_subject *subject = panel_subject;
    if (subject->state->log) {
        log_panel_fill(column, subject->state);
        return;
    }
    add_units(column, subject->state);
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        const struct row *row = &ROWS[i];
        if (i == 0 || row->section != ROWS[i - 1].section) {
            add_heading(column, subject, row->section);
        }
        if (!is_shown(row, subject) ||
            ((row->add == add_hits || row->add == add_enemy_hits) && subject->pins_hits)) {
            continue;
        }
        if (row->add) {
            row->add(column, subject->state);
        } else {
            control_add(column, subject->state, &subject->ui->typing, row->control);
        }
    }
    column->height += 6;
}

void panel_lay_out(struct ui *ui, const struct ui_state *state) {
    struct widgets *widgets = &ui->widgets;
    const SDL_FRect box = state->layout.panel;
    SDL_FRect view = {box.x + MARGIN, box.y + HEADER_HEIGHT, box.w - 2 * MARGIN,
                      box.h - HEADER_HEIGHT};
    struct panel_subject subject = {ui, state};
    widgets_add(widgets, WIDGET_SURFACE, box)->color = COLOR_PANEL;
    if (view.h <= 0) {
        return;
    }
    /* Nearly every setting is tuned for the hits, so they never scroll away. */
    subject.pins_hits = !state->log &&
                        is_shown(&(struct row){SECTION_FIRE, FOR_MOVING_TARGET}, &subject) &&
                        column_measure(widgets, view.w, add_rows, &subject) > view.h;
    const bool has_enemy = scene_has_armed_target(state->scene);
    const float foot_height = PANEL_FOOT_HEIGHT + (has_enemy ? fmaxf(widgets->sizes->line, 20) : 0);
    view.h -= subject.pins_hits ? foot_height : 0;
    /* The header and the foot cover what spills. */
    column_lay_out((struct column){widgets, view, .spill = widgets_span(widgets, 24)}, add_rows,
                   &subject, &ui->panel.scroll);
    if (subject.pins_hits) {
        const SDL_FRect foot = {box.x, view.y + view.h, box.w, foot_height};
        widgets_add(widgets, WIDGET_SURFACE, foot)->color = COLOR_PANEL;
        widgets_add(widgets, WIDGET_SURFACE, (SDL_FRect){foot.x, foot.y, foot.w, 1})->color =
            COLOR_RULE;
        struct column scores = {widgets, rect_inset(foot, MARGIN, 3), .spill = 4};
        add_hits(&scores, state);
        if (has_enemy) {
            add_enemy_hits(&scores, state);
        }
    }
}

void panel_reveal(struct panel *panel, const struct scene *scene) {
    panel->unfolded = 0;
    panel->scroll = 0;
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        const int control = ROWS[i].control;
        /* Every drawing sets a jitter, and the guns' rate is plain to see. */
        if (ROWS[i].when == UNFOLDED && !ROWS[i].add && control < FIELD_COUNT &&
            control != FIELD_JITTER && control != FIELD_RELOAD &&
            field_get(scene, scene_ship(scene, 0), (enum field)control) !=
                field_default((enum field)control)) {
            panel->unfolded |= 1U << ROWS[i].section;
        }
    }
}
