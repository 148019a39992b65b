#include "panel.h"

#include "controls.h"
#include "log_ui.h"
#include "overlays.h"
#include "panel_rows.h"

#include <ctype.h>

static const float MARGIN = 16;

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
    const struct panel *panel;
    const struct ui_state *state;
    const struct typing *typing;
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
        const char *label;
        struct phrase (*summary)(const struct ui_state *state, SDL_Color *color);
        const char *tip;
    } HEADINGS[] = {
        {"1  SIMPLIFY", simplify_summary,
         "The points, and how many are waypoints. {Click|Tap} for tolerance, jitter and metric."},
        {"2  CURVE", curve_summary,
         "For a stroke, the widest gap between it and the route, and that as a share of its "
         "diagonal. {Click|Tap} for the rudder, tangent size, start heading, height and rings."},
        {"3  SAIL", sail_summary,
         "The distance along the route, and its length. {Click|Tap} for orders, more ships, "
         "islands, acceleration and the crowd."},
        {"4  FIRE", fire_summary,
         "h.x·d.z − h.z·d.x, with d from the ship to the target. Above 0 is left, and below 0 is "
         "right. {Click|Tap} for reload, shells, lead, mounts and the choice of target."},
        {"SHOW", NULL, "{Click|Tap} for more overlays."}};
    SDL_Color color = COLOR_TEXT;
    const struct phrase summary = HEADINGS[section].summary
                                      ? HEADINGS[section].summary(subject->state, &color)
                                      : phrase("%s", "");
    /* A finger's heading is high enough to stand apart by itself. */
    const bool is_tight = column->widgets->sizes->pitch == 0;
    column->height += !is_tight ? 0 : column->height > 0 ? 12 : 2;
    struct widget *heading = column_add(column, WIDGET_HEADING, 22, HEADINGS[section].label,
                                        summary, HEADINGS[section].tip);
    heading->color = color;
    heading->icon = subject->panel->unfolded >> section & 1 ? ICON_DOWN : ICON_RIGHT;
    heading->command = COMMAND(DO_FOLD, section);
    column->height += is_tight ? 3 : 0;
}

/* More than the engage orders of the first minute, one that is selected, or a squadron. */
static bool needs_order_buttons(const struct ui_state *state) {
    const struct unit *unit = &ui_state_scene(state)->units[state->unit];
    bool has_any = state->selected.kind == THING_ORDER || ui_state_scene(state)->ship_count > 1;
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
    const struct scene *scene = ui_state_scene(state);
    const bool is_unfolded = subject->panel->unfolded >> row->section & 1;
    const int engaged = ui_state_moment(state)->units[state->ship].engaged;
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

static bool shows_hits(const struct panel_subject *subject) {
    return !ui_state_replay(subject->state) &&
           is_shown(&(struct row){SECTION_FIRE, FOR_MOVING_TARGET}, subject);
}

static void add_rows(struct column *column, const void *panel_subject) {
    const struct panel_subject *subject = panel_subject;
    if (ui_state_replay(subject->state)) {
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
            control_add(column, subject->state, subject->typing, row->control);
        }
    }
    column->height += 6;
}

void panel_lay_out(struct panel *panel, struct widgets *widgets, const struct ui_state *state,
                   const struct typing *typing) {
    const SDL_FRect box = state->layout.panel;
    SDL_FRect view = {box.x + MARGIN, box.y + HEADER_HEIGHT, box.w - 2 * MARGIN,
                      box.h - HEADER_HEIGHT};
    struct panel_subject subject = {panel, state, typing};
    widgets_add(widgets, WIDGET_SURFACE, box)->color = COLOR_PANEL;
    if (view.h <= 0) {
        return;
    }
    /* Nearly every setting is tuned for the hits, so they never scroll away. */
    subject.pins_hits =
        shows_hits(&subject) && column_measure(widgets, view.w, add_rows, &subject) > view.h;
    const bool has_enemy = scene_has_armed_target(ui_state_scene(state));
    const float foot_height = PANEL_FOOT_HEIGHT + (has_enemy ? fmaxf(widgets->sizes->line, 20) : 0);
    view.h -= subject.pins_hits ? foot_height : 0;
    /* The header and the foot cover what spills. */
    column_lay_out((struct column){widgets, view, .spill = widgets_span(widgets, 24)}, add_rows,
                   &subject, &panel->scroll);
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
