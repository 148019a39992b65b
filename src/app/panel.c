#include "panel.h"

#include "controls.h"

#include <ctype.h>

static const float MARGIN = 16;
static const float HEADER_HEIGHT = 42;
static const float VALUE_WIDTH = 72;
static const float GAP = 3;
/* The sum of the rows below. */
static const float ROWS_HEIGHT = 670;

#define SLIDER_TIP(text) text " Click the number to type one; right-click to reset."

struct column {
    struct app *app;
    float x, y, width;
    bool dim; /* the rows being added have no effect in this mode */
};

struct choice {
    const char *label, *tip;
};

static SDL_FRect next_row(struct column *column, float height, float gap) {
    column->y += height + gap;
    return (SDL_FRect){column->x, column->y - height - gap, column->width, height};
}

static SDL_FRect cell_of(SDL_FRect row, int index, int count) {
    const float pitch = (row.w + GAP) / (float)count;
    const float left = roundf(row.x + pitch * (float)index);
    return (SDL_FRect){left, row.y, roundf(row.x + pitch * (float)(index + 1)) - GAP - left, row.h};
}

static struct widget *add_readout(struct column *column, const char *label, struct phrase value,
                                  const char *tip) {
    struct widget *widget =
        widgets_add(&column->app->widgets, WIDGET_READOUT, next_row(column, 19, 0));
    widget->label = phrase("%s", label);
    widget->value = value;
    widget->tip = tip;
    widget->dim = column->dim;
    return widget;
}

static struct widget *add_heading(struct column *column, const char *label, struct phrase value,
                                  const char *tip) {
    column->dim = false;
    column->y += 8;
    struct widget *widget = add_readout(column, label, value, tip);
    widget->kind = WIDGET_HEADING;
    column->y += 1;
    return widget;
}

static void add_choices(struct column *column, enum field field, const struct choice *choices) {
    const SDL_FRect row = next_row(column, 22, GAP);
    const int count = (int)FIELDS[field].most + 1;
    for (int i = 0; i < count; i++) {
        struct widget *button =
            widgets_add_button(&column->app->widgets, cell_of(row, i, count), choices[i].label,
                               (struct command){DO_SET, (int)field, i}, choices[i].tip);
        button->on = field_get(&column->app->scene, field) == i;
        button->dim = column->dim;
    }
}

static struct phrase setting_text(int control, double value, const char *unit) {
    if (control == FIELD_TANGENT_SIZE && value == SETTING_NULL) {
        return phrase("auto");
    }
    const double size = fabs(value);
    const char *sign = value < 0 ? "−" : "";
    if (size >= 1e6 || (size > 0 && size < 1e-3)) {
        return phrase("%.1g", value);
    }
    return size >= 999.5 ? phrase("%s%g%s", sign, round(size), unit)
                         : phrase("%s%.3g%s", sign, size, unit);
}

static void add_slider(struct column *column, int control, const char *label, const char *unit,
                       const char *tip) {
    struct app *app = column->app;
    const SDL_FRect row = next_row(column, 24, GAP + 1);
    struct widget *slider = widgets_add(&app->widgets, WIDGET_SLIDER,
                                        (SDL_FRect){row.x, row.y, row.w - VALUE_WIDTH - 6, row.h});
    slider->label = phrase("%s", label);
    slider->command = (struct command){DO_SET, control};
    slider->share = control_share(app, control);
    slider->tip = tip;
    slider->dim = column->dim;

    struct widget *value = widgets_add(&app->widgets, WIDGET_VALUE, row);
    *value = *slider;
    value->kind = WIDGET_VALUE;
    value->box = (SDL_FRect){row.x + row.w - VALUE_WIDTH, row.y + 2, VALUE_WIDTH, row.h - 2};
    value->on = app->typing.active && app->typing.control == control;
    value->value = setting_text(control, control_value(app, control), unit);
    if (value->on && app->typing.text[0]) {
        value->value = phrase("%s", app->typing.text);
    } else if (value->on) {
        value->color = faded(COLOR_MUTED, 0.6f);
    }
}

static void add_simplify(struct column *column) {
    static const struct choice MODES[] = {
        {"Stroke", "Simplify the drawn points to a few waypoints, then join those. Key: M"},
        {"Waypoints", "Chain through every point. Drag one, Shift+click to add one, right-click to "
                      "remove one. Key: M"},
        {"Bézier", "One curve over 2 to 64 control points. Key: M"}};
    static const struct choice METRICS[] = {
        {"To segment", "Measure each point's distance to the chord itself."},
        {"To line", "Measure to the chord's infinite line, which misses a stroke that overshoots "
                    "and comes back."}};
    const struct app *app = column->app;
    const bool is_stroke = app->scene.mode == MODE_STROKE;
    const size_t kept = app->plan.waypoint_count;
    add_heading(column, "1  SIMPLIFY",
                is_stroke ? phrase("%zu → %zu points", app->scene.point_count, kept)
                          : phrase("%zu point%s", kept, kept == 1 ? "" : "s"),
                "The scene's points, and how many of them are waypoints.");
    add_choices(column, FIELD_MODE, MODES);
    column->dim = !is_stroke;
    add_slider(column, FIELD_MAX_WAYPOINTS, "Most waypoints", "",
               SLIDER_TIP("The most waypoints to keep of a stroke. Keys: [ and ]."));
    add_slider(column, FIELD_TOLERANCE, "Tolerance", " m",
               SLIDER_TIP("Stop adding waypoints once no point is farther than this."));
    add_choices(column, FIELD_METRIC, METRICS);
}

static struct phrase height_label(struct thing selected) {
    return selected.kind == THING_NONE
               ? phrase("Height of selection")
               : phrase("Height of %s %zu", selected.kind == THING_TARGET ? "target" : "point",
                        selected.index + 1);
}

static struct phrase deviation_text(const struct plan *plan) {
    const double percent = 100 * plan_relative_deviation(plan);
    return phrase("deviation %s m%s", figure(plan->deviation.distance).text,
                  percent < 1000 ? phrase(" · %.1f%%", percent).text : "");
}

static void add_curve(struct column *column) {
    static const struct choice TANGENTS[] = {
        {"Chain", "Handles parallel to the line between a waypoint's neighbours. Key: F"},
        {"Fit", "The same waypoints, with every handle fitted to the stroke. Key: F"}};
    const struct app *app = column->app;
    const struct plan *plan = &app->plan;
    if (plan->mode == MODE_STROKE) {
        add_heading(column, "2  CURVE", deviation_text(plan),
                    "The widest gap between the stroke and the route, and its share of the "
                    "stroke's diagonal.")
            ->color = COLOR_WAYPOINT;
    } else {
        add_heading(
            column, "2  CURVE",
            plan->mode == MODE_BEZIER && plan->curve_count > 0
                ? phrase("degree %zu", plan->waypoint_count - 1)
                : phrase("%zu cubic%s", plan->curve_count, plan->curve_count == 1 ? "" : "s"),
            "What the route is made of.");
    }
    column->dim = plan->mode != MODE_STROKE;
    add_choices(column, FIELD_TANGENTS, TANGENTS);
    column->dim = plan->mode == MODE_BEZIER ||
                  (plan->mode == MODE_STROKE && app->scene.tangents == TANGENTS_FIT);
    add_slider(column, FIELD_TANGENT_SIZE, "Tangent size", " m",
               SLIDER_TIP("The length of the chain's handles. At the far left it is automatic: a "
                          "third of the shorter chord."));
    column->dim = app->selected.kind == THING_NONE;
    add_slider(column, CONTROL_HEIGHT, height_label(app->selected).text, " m",
               SLIDER_TIP("Click a waypoint or a target, then raise it here. Or Alt+drag it."));
}

static struct phrase component(float value) {
    return phrase("%s%.2f", value <= -0.005f ? "−" : "", (double)fabsf(value));
}

static void add_sail(struct column *column) {
    static const struct choice ENDINGS[] = {
        {"Stop", "At the end, stop on the last waypoint."},
        {"Loop", "At the end, start again from the first waypoint."},
        {"Ping-pong", "At the end, turn round. Left and right swap on the way back."}};
    const struct app *app = column->app;
    const vec3s heading = app->voyage.ship.heading;
    add_heading(
        column, "3  SAIL",
        phrase("%s of %s m", figure(app->voyage.distance).text, figure(app->plan.length).text),
        "The ship's distance along the route, and the route's length.");
    add_readout(column, "Heading h",
                phrase("%s, %s, %s", component(heading.x).text, component(heading.y).text,
                       component(heading.z).text),
                "The unit tangent: x east, y up, z north.");
    add_slider(column, FIELD_SPEED, "Speed", " m/s",
               SLIDER_TIP("Metres a second along the route."));
    add_slider(column, FIELD_CROWD, "Crowd", "",
               SLIDER_TIP("Unarmed followers, each tinted by the side that the target is on."));
    add_choices(column, FIELD_AT_END, ENDINGS);
}

static void add_engagement(struct column *column) {
    struct app *app = column->app;
    const struct scene *scene = &app->scene;
    const SDL_FRect row = next_row(column, 22, GAP);
    const SDL_FRect previous = {row.x, row.y, 26, row.h};
    const SDL_FRect hold = {row.x + row.w - VALUE_WIDTH, row.y, VALUE_WIDTH, row.h};
    const SDL_FRect next = {row.x + 26 + GAP, row.y, row.w - 26 - VALUE_WIDTH - 2 * GAP, row.h};
    const bool holding = scene->engaged == SETTING_NULL;
    const struct phrase label =
        scene->target_count == 0 ? phrase("No targets")
        : holding                ? phrase("Engage  ›")
                  : phrase("Target %d of %zu  ›", scene->engaged + 1, scene->target_count);
    widgets_add_button(&app->widgets, previous, "‹", (struct command){DO_NUDGE, FIELD_ENGAGED, -1},
                       "Engage the target before.");
    widgets_add_button(&app->widgets, next, label.text,
                       (struct command){DO_NUDGE, FIELD_ENGAGED, 1},
                       "Engage the next target. Click the water to place one. Key: T")
        ->on = !holding;
    widgets_add_button(&app->widgets, hold, "Hold fire",
                       (struct command){DO_SET, FIELD_ENGAGED, SETTING_NULL},
                       "Engage no target. Key: Esc")
        ->on = holding;
}

static void add_battery(struct column *column, const char *label, keel_side side) {
    const struct app *app = column->app;
    const keel_aim *aim = &app->voyage.aim;
    const enum battery_state state = voyage_battery(&app->voyage, &app->scene, side);
    const char *text = battery_state_text(state);
    const struct phrase value =
        state == BATTERY_OUT_OF_ARC     ? phrase("%s: %.0f° off beam", text, aim->off_beam)
        : state == BATTERY_OUT_OF_RANGE ? phrase("%s: %s m", text, figure(aim->distance).text)
                                        : phrase("%s", text);
    add_readout(column, label, value,
                "A battery fires when the target is on its side, within its arc and its range, "
                "and it is loaded.")
        ->color = aim->side == side ? side_text_color(side) : COLOR_MUTED;
}

static void add_fire(struct column *column) {
    const struct voyage *voyage = &column->app->voyage;
    const keel_aim *aim = &voyage->aim;
    add_heading(column, "4  FIRE",
                voyage->has_target ? phrase("h × d = %s%s → %s", aim->value > 0 ? "+" : "",
                                            figure(aim->value).text, side_word(aim->side))
                                   : phrase("holding fire"),
                "h.x·d.z − h.z·d.x, with d from the ship to the target. Above 0 is left, and below "
                "0 is right.")
        ->color = side_text_color(aim->side);
    add_battery(column, "Left battery", KEEL_LEFT);
    add_battery(column, "Right battery", KEEL_RIGHT);
    column->y += 2;
    add_engagement(column);
    add_slider(
        column, FIELD_ARC, "Arc", "°",
        SLIDER_TIP("Each battery's arc, centred on its beam. At 180° the side alone decides."));
    add_slider(column, FIELD_RANGE, "Range", " m", SLIDER_TIP("From the ship's centre, on XZ."));
    add_slider(column, FIELD_RELOAD, "Reload", " s", SLIDER_TIP("Each side reloads on its own."));
}

static void add_overlays(struct column *column) {
    enum { PER_ROW = 3 };
    /* The last column holds the longest name. */
    static const float EDGES[PER_ROW + 1] = {0, 81, 162, 259};
    add_heading(column, "SHOW", phrase("%s", ""), NULL);
    SDL_FRect row = {0};
    for (int i = 0; i < OVERLAY_COUNT; i++) {
        row = i % PER_ROW == 0 ? next_row(column, 21, GAP) : row;
        const char *name = OVERLAYS[i].name;
        const float *edge = &EDGES[i % PER_ROW];
        const SDL_FRect cell = {row.x + edge[0], row.y, edge[1] - edge[0] - GAP, row.h};
        widgets_add_button(&column->app->widgets, cell,
                           phrase("%c%s", toupper(name[0]), name + 1).text,
                           (struct command){DO_TOGGLE_OVERLAY, i}, OVERLAYS[i].meaning)
            ->on = column->app->overlays >> i & 1;
    }
}

static void add_header(struct app *app, SDL_FRect box) {
    static const struct {
        const char *label, *tip;
        enum action action;
        float width;
    } BUTTONS[] = {{"?", "Every key and gesture. Key: H or F1", DO_HELP, 22},
                   {"Save", "Save the scene. Key: Ctrl+S", DO_SAVE, 42},
                   {"Redo", "Key: Ctrl+Shift+Z or Ctrl+Y", DO_REDO, 42},
                   {"Undo", "Key: Ctrl+Z", DO_UNDO, 42}};
    widgets_add(&app->widgets, WIDGET_SURFACE, box)->color = COLOR_PANEL;
    float right = box.x + box.w - MARGIN;
    for (size_t i = 0; i < COUNT_OF(BUTTONS); i++) {
        const enum action action = BUTTONS[i].action;
        right -= BUTTONS[i].width;
        widgets_add_button(&app->widgets, (SDL_FRect){right, 11, BUTTONS[i].width, 22},
                           BUTTONS[i].label, (struct command){action}, BUTTONS[i].tip)
            ->dim = (action == DO_UNDO || action == DO_REDO) &&
                    !history_can_step(&app->history, action == DO_UNDO ? -1 : 1);
        right -= GAP;
    }
    const SDL_FRect title = {box.x + MARGIN, 11, right - box.x - MARGIN, 22};
    widgets_add(&app->widgets, WIDGET_TITLE, title)->label = phrase("Broadside");
}

float panel_overflow(const struct app *app) {
    return fmaxf(HEADER_HEIGHT + ROWS_HEIGHT - app->screen.size.y, 0);
}

void panel_lay_out(struct app *app) {
    const SDL_FRect box = {app_viewport(app).w, 0, PANEL_WIDTH, app->screen.size.y};
    const float overflow = panel_overflow(app);
    app->scroll = glm_clamp(app->scroll, 0, overflow);
    widgets_add(&app->widgets, WIDGET_SURFACE, box)->color = COLOR_PANEL;

    struct column column = {app, box.x + MARGIN, HEADER_HEIGHT - 7 - roundf(app->scroll),
                            box.w - 2 * MARGIN};
    add_simplify(&column);
    add_curve(&column);
    add_sail(&column);
    add_fire(&column);
    add_overlays(&column);

    add_header(app, (SDL_FRect){box.x, 0, box.w, HEADER_HEIGHT - 3});
    widgets_add(&app->widgets, WIDGET_SURFACE, (SDL_FRect){box.x, 0, 1, box.h})->color = COLOR_RULE;
    if (overflow > 0) {
        const SDL_FRect rail = {box.x + box.w - 12, HEADER_HEIGHT, 12, box.h - HEADER_HEIGHT - 4};
        struct widget *scrollbar = widgets_add(&app->widgets, WIDGET_SCROLLBAR, rail);
        scrollbar->share = app->scroll / overflow;
        scrollbar->extent = fmaxf(rail.h * rail.h / ROWS_HEIGHT, 20);
    }
}
