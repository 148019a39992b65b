#include "panel.h"

#include "controls.h"
#include "log_panel.h"
#include "overlays.h"
#include "readouts.h"

#include <ctype.h>

static const float MARGIN = 16;

typedef void row_adder(struct column *column, const struct ui_state *state);

enum when { ALWAYS, UNFOLDED, FOR_MOVING_TARGET };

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

static void add_engagement(struct column *column, const struct ui_state *state) {
    const struct scene *scene = ui_state_scene(state);
    const SDL_FRect row = column_row(column, 22, ROW_GAP + 1);
    const SDL_FRect previous = {row.x, row.y, widgets_span(column->widgets, 26), row.h};
    const SDL_FRect hold = {row.x + row.w - 72, row.y, 72, row.h};
    const SDL_FRect next = {row.x + previous.w + ROW_GAP, row.y,
                            row.w - previous.w - hold.w - 2 * ROW_GAP, row.h};
    const bool holding = scene->engaged == NO_TARGET;
    const struct phrase label =
        scene->target_count == 0 ? phrase("No targets")
        : holding                ? phrase("Engage  ›")
                  : phrase("Target %d of %zu  ›", scene->engaged + 1, scene->target_count);
    widgets_add_button(column->widgets, previous, "‹",
                       (struct command){DO_NUDGE, FIELD_ENGAGED, -1}, "Engage the target before.");
    widgets_add_button(
        column->widgets, next, label.text, (struct command){DO_NUDGE, FIELD_ENGAGED, 1},
        "Engage the next target. {Click|Tap} the water to place one, and {Shift+drag from "
        "it|use Draw its route} to set it sailing. Key: T")
        ->on = !holding;
    widgets_add_button(column->widgets, hold, "Hold fire",
                       (struct command){DO_SET, FIELD_ENGAGED, SETTING_NULL},
                       "Engage no target. Key: Esc")
        ->on = holding;
}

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
                           (struct command){DO_TOGGLE_OVERLAY, .value = overlays[i]}, info->meaning)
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
                                          SHOW_TICKS, SHOW_HEADING,   SHOW_BEARING,      SHOW_AIM};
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
    {SECTION_CURVE, UNFOLDED, .add = add_tightest_turn},
    {SECTION_CURVE, UNFOLDED, FIELD_TANGENT_SIZE},
    {SECTION_CURVE, UNFOLDED, FIELD_START_HEADING},
    {SECTION_CURVE, UNFOLDED, CONTROL_HEIGHT},
    {SECTION_CURVE, UNFOLDED, FIELD_CLOSED},
    {SECTION_SAIL, ALWAYS, FIELD_AT_END},
    {SECTION_SAIL, ALWAYS, FIELD_SPEED},
    {SECTION_SAIL, UNFOLDED, FIELD_ACCELERATION},
    {SECTION_SAIL, UNFOLDED, FIELD_START_SPEED},
    {SECTION_SAIL, UNFOLDED, FIELD_HEAD_START},
    {SECTION_SAIL, UNFOLDED, FIELD_CROWD},
    {SECTION_SAIL, UNFOLDED, .add = add_motion},
    {SECTION_FIRE, ALWAYS, .add = add_batteries},
    {SECTION_FIRE, ALWAYS, FIELD_ARC},
    {SECTION_FIRE, ALWAYS, FIELD_RANGE},
    {SECTION_FIRE, UNFOLDED, FIELD_RELOAD},
    {SECTION_FIRE, FOR_MOVING_TARGET, FIELD_SHELL_SPEED},
    {SECTION_FIRE, FOR_MOVING_TARGET, FIELD_LEAD},
    {SECTION_FIRE, FOR_MOVING_TARGET, .add = add_hits},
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
         "diagonal. {Click|Tap} for tangent size, start heading, height and rings."},
        {"3  SAIL", sail_summary,
         "The distance along the route, and its length. {Click|Tap} for acceleration, head start "
         "and "
         "the crowd."},
        {"4  FIRE", fire_summary,
         "h.x·d.z − h.z·d.x, with d from the ship to the target. Above 0 is left, and below 0 is "
         "right. {Click|Tap} for reload, shells, lead and the choice of target."},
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
    heading->command = (struct command){DO_FOLD, (int)section};
    column->height += is_tight ? 3 : 0;
}

/* The next moving target after `unit`, going round. UNIT_SHIP if none moves. */
static int next_moving(const struct scene *scene, int unit) {
    for (size_t step = 1; step <= scene->target_count; step++) {
        const size_t index = ((size_t)(unit + 1) + step - 1) % scene->target_count;
        if (scene->targets[index].moves) {
            return (int)index;
        }
    }
    return UNIT_SHIP;
}

static void add_units(struct column *column, const struct ui_state *state) {
    const int unit = state->unit;
    const int next = next_moving(ui_state_scene(state), unit);
    if (next == UNIT_SHIP) {
        return;
    }
    const SDL_FRect row = column_row(column, 22, 0);
    const float width = roundf((row.w - 2 * ROW_GAP) / 3);
    SDL_FRect cell = {row.x, row.y, width, row.h};
    widgets_add_button(column->widgets, cell, "Ship",
                       (struct command){DO_SELECT_UNIT, .value = UNIT_SHIP},
                       "Tune the ship's route and sailing. Or {click|tap} the ship.")
        ->on = unit == UNIT_SHIP;
    cell.x += width + ROW_GAP;
    widgets_add_button(column->widgets, cell,
                       phrase("Target %d", (unit == UNIT_SHIP ? next : unit) + 1).text,
                       (struct command){DO_SELECT_UNIT, .value = next},
                       "Tune a moving target's route and sailing; {click|tap} again for the next. "
                       "Or {click|tap} the target.")
        ->on = unit != UNIT_SHIP;
    cell.x = row.x + row.w - width;
    widgets_add_button(column->widgets, cell, "Anchor", (struct command){DO_ANCHOR},
                       "Take this target's route away, and leave it where it is.")
        ->dim = unit == UNIT_SHIP;
}

static bool is_shown(const struct row *row, const struct panel_subject *subject) {
    const struct ui_state *state = subject->state;
    const struct scene *scene = ui_state_scene(state);
    const bool target_moves = scene->engaged != NO_TARGET && scene->targets[scene->engaged].moves;
    /* A finger has no Alt+drag, and so no other way to raise a marker. */
    const bool raises = row->control == CONTROL_HEIGHT && state->by_finger &&
                        state->selected.kind != THING_NONE && state->selected.kind != THING_SHIP;
    return row->when == ALWAYS || subject->panel->unfolded >> row->section & 1 ||
           (row->when == FOR_MOVING_TARGET && target_moves) || raises;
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
        if (!is_shown(row, subject) || (row->add == add_hits && subject->pins_hits)) {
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
    view.h -= subject.pins_hits ? PANEL_FOOT_HEIGHT : 0;
    /* The header and the foot cover what spills. */
    column_lay_out((struct column){widgets, view, .spill = widgets_span(widgets, 24)}, add_rows,
                   &subject, &panel->scroll, (struct command){DO_SCROLL_TO});
    if (subject.pins_hits) {
        const SDL_FRect foot = {box.x, view.y + view.h, box.w, PANEL_FOOT_HEIGHT};
        widgets_add(widgets, WIDGET_SURFACE, foot)->color = COLOR_PANEL;
        widgets_add(widgets, WIDGET_SURFACE, (SDL_FRect){foot.x, foot.y, foot.w, 1})->color =
            COLOR_RULE;
        add_hits(&(struct column){widgets, rect_inset(foot, MARGIN, 3), .spill = 4}, state);
    }
}

void panel_reveal(struct panel *panel, const struct scene *scene) {
    /* Every drawing sets a jitter, and the guns' rate is plain to see. */
    static const unsigned UNREMARKABLE = 1U << FIELD_JITTER | 1U << FIELD_RELOAD;
    panel->unfolded = 0;
    panel->scroll = 0;
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        const int control = ROWS[i].control;
        if (ROWS[i].when == UNFOLDED && !ROWS[i].add && control != CONTROL_HEIGHT &&
            !(UNREMARKABLE >> control & 1) &&
            field_get(scene, UNIT_SHIP, (enum field)control) !=
                field_default((enum field)control)) {
            panel->unfolded |= 1U << ROWS[i].section;
        }
    }
}
