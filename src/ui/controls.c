#include "controls.h"

#include "canvas.h"
#include "fields.h"
#include "scene_file.h"

#include <stdlib.h>
#include <string.h>

/* ---- A number being typed ---- */

void typing_begin(struct typing *typing, int control, double value) {
    *typing = (struct typing){true, control};
    text_box_set(&typing->box, value == SETTING_NULL ? "" : phrase("%.6g", value).text);
}

bool typing_has_changed(const struct typing *typing) {
    return !typing->box.selected && typing->box.text[0];
}

/* The boxes show units, so people type them. */
static void drop_unit(char *text) {
    static const char *const UNITS[] = {"m", "m/s", "m/s²", "m/s2", "s", "°", ""};
    char *end = NULL;
    (void)strtod(text, &end);
    for (size_t i = 0; i < COUNT_OF(UNITS) && end != text; i++) {
        if (strcmp(end + strspn(end, " "), UNITS[i]) == 0) {
            *end = '\0';
        }
    }
}

/* Many keyboards offer only a comma for the decimal point. But "1,500" may be a thousand and a
 * half. */
static bool replace_comma(char *text, struct problem *problem) {
    static const char DIGITS[] = "0123456789";
    char *comma = strchr(text, ',');
    if (!comma || strchr(text, '.') || strchr(comma + 1, ',')) {
        return true;
    }
    const char *first = text + strspn(text, " +-");
    const int before = (int)strspn(first, DIGITS);
    if (before >= 1 && before <= 3 && *first != '0' && first + before == comma &&
        strspn(comma + 1, DIGITS) == 3) {
        return FAIL(problem, "%.*s could be two numbers. Type %.*s%.3s or %.*s.%.3s.", before + 4,
                    first, before, first, comma + 1, before, first, comma + 1);
    }
    *comma = '.';
    return true;
}

bool typing_read(const struct typing *typing, double *value, struct problem *problem) {
    struct text_box box = typing->box;
    if (!replace_comma(box.text, problem)) {
        return false;
    }
    drop_unit(box.text);
    if (typing->control < FIELD_COUNT) {
        return scene_parse_setting((enum field)typing->control, box.text, value, problem);
    }
    *value = typed_number(box.text);
    if (typing->control == CONTROL_SPEED_NOW) {
        return *value == 0 || scene_parse_setting(FIELD_SPEED, box.text, value, problem);
    }
    return fabs(*value) <= WORLD_LIMIT ||
           FAIL(problem, "Height must be a number within ±1e6, not \"%.40s\"", box.text);
}

/* ---- The controls ---- */

static const float VALUE_WIDTH = 72;

#define SLIDER_TIP(text) text " {Click|Tap} the number to type one{; right-click to reset|}."

KNOWS_FIELDS(38);

/* A slider has a label, and any other control has choices. */
static const struct control {
    const char *label, *unit, *tip;
    struct scale scale;
    bool scales_with_route; /* the scale is in shares of the route's size */
    struct choice choices[4];
} CONTROLS[CONTROL_COUNT] = {
    [FIELD_MODE].choices =
        {{"Stroke", "Simplify the drawn points to a few waypoints, then join those. Key: M"},
         {"Waypoints", "Chain through every point. Drag one{, Shift+click to add one, right-click "
                       "to remove one|, tap one and then Remove, or use Add a point}. Key: M"},
         {"Bézier", "One curve over 2 to 64 control points. Key: M"},
         {"Curves", "Keep the route's shape, and edit its cubics. Drag a handle{; with Ctrl it "
                    "leaves its twin alone. Shift+click on the route adds a waypoint|, or use Add "
                    "a point}. Key: M"}},
    [FIELD_MAX_WAYPOINTS] = {"Most waypoints",
                             "",
                             SLIDER_TIP("The most waypoints to keep of a stroke.") " Keys: [ and ]",
                             {2, MAX_WAYPOINTS, SPACING_LOGARITHMIC, true}},
    [FIELD_TOLERANCE] = {"Tolerance",
                         " m",
                         SLIDER_TIP("Stop adding waypoints once no point is farther than this."),
                         {0.0005, 0.5, SPACING_LOGARITHMIC, .has_notch = true},
                         true},
    [FIELD_METRIC].choices = {{"To segment", "Measure each point's distance to the chord itself."},
                              {"To line", "Measure to the chord's infinite line, which misses a "
                                          "stroke that overshoots and comes back."}},
    [FIELD_JITTER] = {"Jitter",
                      " m",
                      SLIDER_TIP("Hooks and scribble smaller than this are the hand's, and are "
                                 "left out. Each drawing sets it to 6 pixels."),
                      {0.001, 0.1, SPACING_LOGARITHMIC, .has_notch = true},
                      true},
    [FIELD_TANGENTS].choices =
        {{"Chain", "Handles parallel to the line between a waypoint's neighbours. Key: F"},
         {"Fit", "The same waypoints, with every handle fitted to the stroke. Key: F"}},
    [FIELD_TANGENT_SIZE] = {"Tangent size",
                            " m",
                            SLIDER_TIP("The length of the chain's handles. At the far left it is "
                                       "automatic: a third of the shorter chord."),
                            {0, 0.6, .has_notch = true, .notch = SETTING_NULL},
                            true},
    [FIELD_CLOSED].choices = {{"Open", "The route ends on its last waypoint."},
                              {"Closed", "The route returns to its first waypoint, with no kink. "
                                         "A ring drawn back to its own start is closed."}},
    [FIELD_START_HEADING] = {"Start heading",
                             "°",
                             SLIDER_TIP("The way that the route sets off, clockwise from north."),
                             {0, 360, SPACING_EVEN, true, true, SETTING_NULL}},
    [FIELD_TURN_RADIUS] = {"Turn radius",
                           " m",
                           SLIDER_TIP("Seen from above, the route never turns tighter than this."),
                           {0.005, 0.5, SPACING_LOGARITHMIC, .has_notch = true},
                           true},
    [FIELD_RUDDER_LENGTH] = {"Rudder length",
                             " m",
                             SLIDER_TIP("Metres sailed while the rudder goes from straight to hard "
                                        "over. It needs a turn radius."),
                             {1, 200, SPACING_LOGARITHMIC, .has_notch = true}},
    [FIELD_CLEARANCE] = {"Clearance",
                         " m",
                         SLIDER_TIP("Nearer than this to an island, the route is aground."),
                         {0.5, 50, SPACING_LOGARITHMIC, .has_notch = true}},
    [FIELD_KEEP_CLEAR].choices =
        {{"Cut through", "Keep to Most waypoints, even if the route then runs aground."},
         {"Keep clear",
          "Add waypoints of the stroke where the route is aground and the stroke is not."}},
    [FIELD_GAP] = {"Gap",
                   " m",
                   SLIDER_TIP("Behind the ship ahead, along its track."),
                   {5, 200, SPACING_LOGARITHMIC}},
    [FIELD_MOUNT_BEARING] = {"Its bearing",
                             "°",
                             SLIDER_TIP("Clockwise from the bow: −90 is the left beam."),
                             {-180, 180, SPACING_EVEN, true}},
    [FIELD_MOUNT_ARC] = {"Its arc",
                         "°",
                         SLIDER_TIP("Centred on its bearing. Or drag an edge on the water."),
                         {1, 360, SPACING_EVEN, true}},
    [FIELD_MOUNT_RANGE] = {"Its range",
                           " m",
                           SLIDER_TIP("From where it stands. Or drag the rim on the water."),
                           {5, 2000, SPACING_LOGARITHMIC}},
    [FIELD_MOUNT_MIN_RANGE] = {"Its least range",
                               " m",
                               SLIDER_TIP("It holds fire at a nearer aim point."),
                               {2, 500, SPACING_LOGARITHMIC, .has_notch = true}},
    [FIELD_MOUNT_BROADSIDE].choices =
        {{"Any gun", "It fires whenever its aim point is within its arc and range."},
         {"Broadside",
          "It stands amidships on a beam, and also needs the target itself on its side."}},
    [FIELD_MOUNT_RELOAD] = {"Its reload",
                            " s",
                            SLIDER_TIP("Seconds between this mount's salvos."),
                            {0.05, 10, SPACING_LOGARITHMIC}},
    [FIELD_MOUNT_SHELL_SPEED] = {"Its shell speed",
                                 " m/s",
                                 SLIDER_TIP("Over the ground."),
                                 {5, 1000, SPACING_LOGARITHMIC}},
    [FIELD_MOUNT_RIGHT] = {"To the right",
                           " m",
                           SLIDER_TIP("Where it stands, from the ship's centre."),
                           {-6, 6, SPACING_EVEN}},
    [FIELD_MOUNT_FORWARD] = {"Forward",
                             " m",
                             SLIDER_TIP("Where it stands, from the ship's centre."),
                             {-12, 12, SPACING_EVEN}},
    [FIELD_SPEED] = {"Speed",
                     " m/s",
                     SLIDER_TIP("Metres a second along the route."),
                     {1, 500, SPACING_LOGARITHMIC}},
    [FIELD_AT_END].choices = {{"Stop", "At the end, stop on the last waypoint."},
                              {"Loop", "At the end, start again from the first waypoint."},
                              {"Ping-pong",
                               "At the end, turn round. Left and right swap on the way back."}},
    [FIELD_ACCELERATION] = {"Acceleration",
                            " m/s²",
                            SLIDER_TIP("How fast it gathers way and brakes. At the far left its "
                                       "speed changes at once."),
                            {0.1, 100, SPACING_LOGARITHMIC, false, true, SETTING_NULL}},
    [FIELD_TURN_ACCELERATION] = {"Turn acceleration",
                                 " m/s²",
                                 SLIDER_TIP(
                                     "It slows for turns, so that speed² × curvature stays within "
                                     "this. At the far left it takes them at any speed."),
                                 {0.1, 100, SPACING_LOGARITHMIC, false, true, SETTING_NULL}},
    [FIELD_START_SPEED] = {"Start speed",
                           " m/s",
                           SLIDER_TIP("Its speed as it sets off, if it has an acceleration."),
                           {1, 500, SPACING_LOGARITHMIC, .has_notch = true}},
    [FIELD_HEAD_START] = {"Head start",
                          " s",
                          SLIDER_TIP("Seconds already sailed at time 0."),
                          {0.1, 600, SPACING_LOGARITHMIC, .has_notch = true}},
    [FIELD_ARC] = {"Arc",
                   "°",
                   SLIDER_TIP("The arc of each mount that has none of its own. At 180°, the side "
                              "alone decides for a broadside."),
                   {1, 180, SPACING_EVEN, true}},
    [FIELD_RANGE] = {"Range",
                     " m",
                     SLIDER_TIP("From where each mount stands, on XZ."),
                     {5, 2000, SPACING_LOGARITHMIC}},
    [FIELD_MIN_RANGE] = {"Least range",
                         " m",
                         SLIDER_TIP("The guns hold fire at a nearer aim point."),
                         {2, 500, SPACING_LOGARITHMIC, .has_notch = true}},
    [FIELD_RELOAD] = {"Reload",
                      " s",
                      SLIDER_TIP("Each mount reloads on its own."),
                      {0.05, 10, SPACING_LOGARITHMIC}},
    [FIELD_SHELL_SPEED] = {"Shell speed",
                           " m/s",
                           SLIDER_TIP("Over the ground. A shell takes none of the ship's speed."),
                           {5, 1000, SPACING_LOGARITHMIC}},
    [FIELD_LEAD].choices = {{"No lead", "Aim where the target is. Key: L"},
                            {"Linear", "Aim where a shell would meet the target if it kept its "
                                       "present velocity. Key: L"},
                            {"Exact", "Aim where a shell first meets the target on its route. "
                                      "Key: L"}},
    [FIELD_CROWD] =
        {"Crowd",
         "",
         SLIDER_TIP(
             "Unarmed boats on the first route, each tinted by the side that the target is on."),
         {10, MAX_CROWD, SPACING_LOGARITHMIC, .has_notch = true}},
    [CONTROL_SPEED_NOW] = {"Speed from now",
                           " m/s",
                           SLIDER_TIP("An order to change speed on the same route. At the far left "
                                      "it waits.") " Keys: − and +",
                           {1, 500, SPACING_LOGARITHMIC, .has_notch = true}},
    [CONTROL_HEIGHT] = {"Height of selection", " m",
                        SLIDER_TIP(
                            "{Click|Tap} a waypoint, a handle or a target, then raise it here.{ Or "
                            "Alt+drag it.|}")},
};

double control_value(const struct ui_state *state, int control) {
    const struct scene *scene = state->scene;
    const enum field field = (enum field)control;
    const struct unit *gunner = &scene->units[state->gunner];
    if (control == CONTROL_HEIGHT) {
        return state->selected_height;
    }
    if (control == CONTROL_SPEED_NOW) {
        return ordered_speed(scene, state->unit, state->moment->tick, false);
    }
    if (FIELDS[field].scope == SCOPE_MOUNT) {
        return state->mount == NO_MOUNT
                   ? 0
                   : mount_field_in_force(gunner, &gunner->mounts[state->mount], field);
    }
    if (FIELDS[field].scope & SCOPES_OF_COURSE && order_field_kind(field) != ORDER_FIELD_REFUSED) {
        const struct course course = course_in_force(scene, state->route->id);
        return course_field(&course, field);
    }
    if (field == FIELD_GAP && state->group.count > 0) {
        return scene->units[state->group.ids[state->group.count - 1]].gap;
    }
    return field_get(scene, FIELDS[field].scope == SCOPE_GUNS ? state->gunner : state->unit, field);
}

struct phrase control_question(int control) {
    const char *unit = CONTROLS[control].unit;
    return unit[0] ? phrase("%s, in %s", CONTROLS[control].label, unit + (unit[0] == ' '))
                   : phrase("%s", CONTROLS[control].label);
}

void control_reword(struct problem *problem) {
    const int length = (int)strcspn(problem->text, ":");
    const struct phrase name = phrase("%.*s", length, problem->text);
    const enum field field = field_named(name.text, ~0U);
    if (field == FIELD_COUNT || !problem->text[length]) {
        return;
    }
    const char *label = CONTROLS[field].label;
    const char *rest = problem->text + length + 1 + (problem->text[length + 1] == ' ');
    const char *null = FIELDS[field].null_word ? strstr(rest, "or null") : NULL;
    if (!label) {
        problem_set(problem, "%c%s", SDL_toupper(rest[0]), rest + (rest[0] != '\0'));
    } else if (null) {
        problem_set(problem, "%s %.*sor \"%s\"%s", label, (int)(null - rest), rest,
                    FIELDS[field].null_word, null + strlen("or null"));
    } else {
        problem_set(problem, "%s%s %s", label, strncmp(rest, "must", 4) == 0 ? "" : ":", rest);
    }
}

static struct scale scale_of(const struct ui_state *state, int control) {
    struct scale scale = CONTROLS[control].scale;
    if (control == CONTROL_HEIGHT) {
        return (struct scale){-state->camera_control->span / 6, state->camera_control->span / 2};
    }
    if (CONTROLS[control].scales_with_route) {
        const double size = state->route->plan->size > 0 ? state->route->plan->size : 100;
        scale.least *= size;
        scale.most = fmin(scale.most * size, FIELDS[control].most);
    }
    return scale;
}

static struct phrase value_text(int control, double value) {
    const double size = fabs(value);
    const char *sign = value < 0 ? "−" : "";
    const char *unit = CONTROLS[control].unit;
    if (value == SETTING_NULL) {
        return phrase("%s", FIELDS[control].null_word);
    }
    if (size >= 1e6 || (size > 0 && size < 1e-3)) {
        return phrase("%.1g", value);
    }
    return size >= 999.5 ? phrase("%s%g%s", sign, round(size), unit)
                         : phrase("%s%.3g%s", sign, size, unit);
}

static struct phrase label_of(const struct ui_state *state, int control) {
    static const char *const NAMES[] = {
        [THING_TARGET] = "target", [THING_WAYPOINT] = "point", [THING_HANDLE] = "handle"};
    const struct thing selected = state->selected;
    return control == CONTROL_HEIGHT && thing_has_height(selected)
               ? phrase("Height of the %s", NAMES[selected.kind])
               : phrase("%s", CONTROLS[control].label);
}

/* A follower's default is its leader's value, unless the whole line is being tuned. */
static double default_value(const struct ui_state *state, int control) {
    const struct scene *scene = state->scene;
    const int leader = scene->units[state->unit].follows;
    if (control >= FIELD_COUNT) {
        return control == CONTROL_HEIGHT ? 0 : field_get(scene, state->unit, FIELD_SPEED);
    }
    const enum field field = (enum field)control;
    return leader != NO_UNIT && state->group.count == 0 && FIELDS[field].scope & SCOPES_OF_COURSE
               ? field_get(scene, leader, field)
               : field_default(field);
}

static void add_slider(struct column *column, const struct ui_state *state,
                       const struct typing *typing, int control) {
    const SDL_FRect row = column_row(column, 24, ROW_GAP + 2);
    if (row.h == 0) {
        return;
    }
    const double value = control_value(state, control);
    struct widget *slider = widgets_add(column->widgets, WIDGET_SLIDER,
                                        (SDL_FRect){row.x, row.y, row.w - VALUE_WIDTH - 6, row.h});
    slider->label = label_of(state, control);
    slider->command = COMMAND(DO_SET, {control});
    slider->reset = COMMAND(DO_SET, {control, default_value(state, control)});
    slider->scale = scale_of(state, control);
    slider->share = scale_share(slider->scale, value);
    slider->extent = column->widgets->sizes->knob;
    slider->tip = CONTROLS[control].tip;
    slider->dim = column->dim;

    const SDL_FRect box = {row.x + row.w - VALUE_WIDTH, row.y + 2, VALUE_WIDTH, row.h - 2};
    struct widget *field = widgets_add(column->widgets, WIDGET_FIELD, box);
    field->command = COMMAND(DO_BEGIN_TYPING, control);
    field->reset = slider->reset;
    field->value = value_text(control, value);
    field->typed = typing->active && typing->control == control ? &typing->box : NULL;
    field->tip = slider->tip;
    field->dim = slider->dim;
}

static bool has_effect(const struct ui_state *state, enum field field) {
    const struct course course = course_in_force(state->scene, state->route->id);
    if (FIELDS[field].scope == SCOPE_GUNS) {
        const struct unit *gunner = &state->scene->units[state->gunner];
        const enum field own = field_named(FIELDS[field].name, SCOPE_MOUNT);
        bool is_taken = !gunner->mounts && state->moment->units[state->gunner].mount_count > 0;
        for (size_t i = 0; i < gunner->mount_count; i++) {
            is_taken |= own == FIELD_COUNT || mount_field(&gunner->mounts[i], own) == SETTING_NULL;
        }
        return is_taken;
    }
    /* A ship that starts in line needs its settings only once it has an order. */
    const bool is_idle = !state->route->passage && state->group.count == 0 &&
                         order_field_kind(field) != ORDER_FIELD_INHERITED;
    return !(FIELDS[field].scope & SCOPES_OF_COURSE) || (!is_idle && field_applies(&course, field));
}

static bool is_following(const struct ui_state *state) {
    return state->moment->units[state->unit].leader != NO_UNIT && state->group.count == 0;
}

void control_add(struct column *column, const struct ui_state *state, const struct typing *typing,
                 int control) {
    column->dim = control == CONTROL_HEIGHT      ? !thing_has_height(state->selected)
                  : control == CONTROL_SPEED_NOW ? is_following(state)
                                                 : !has_effect(state, (enum field)control);
    if (CONTROLS[control].label) {
        add_slider(column, state, typing, control);
    } else {
        struct choice choices[COUNT_OF(CONTROLS[0].choices)];
        for (size_t i = 0; i < COUNT_OF(choices); i++) {
            choices[i] = CONTROLS[control].choices[i];
            choices[i].command = COMMAND(DO_SET, {control, (double)i});
        }
        column_choices(column, choices, (int)FIELDS[control].most + 1,
                       1U << (int)control_value(state, control));
    }
    column->dim = false;
}
