#include "readouts.h"

static struct widget *add_readout(struct column *column, const char *label, struct phrase value,
                                  const char *tip) {
    return column_add(column, WIDGET_READOUT, 20, label, value, tip);
}

static struct phrase count_of(size_t count, const char *noun) {
    return phrase("%zu %s%s", count, noun, count == 1 ? "" : "s");
}

static const keel_motion *unit_motion(const struct ui_state *state) {
    const struct moment *moment = playback_moment(state->playback);
    return state->unit == UNIT_SHIP ? &moment->ship : &moment->targets[state->unit];
}

struct phrase simplify_summary(const struct ui_state *state, SDL_Color *color) {
    const struct course *course = scene_course(ui_state_scene(state), state->unit);
    const struct phrase kept = count_of(ui_state_plan(state)->keel->waypoint_count, "point");
    *color = COLOR_TEXT;
    return course->mode == KEEL_MODE_STROKE ? phrase("%zu → %s", course->point_count, kept.text)
                                            : kept;
}

struct phrase curve_summary(const struct ui_state *state, SDL_Color *color) {
    const struct plan *plan = ui_state_plan(state);
    const keel_plan *keel = plan->keel;
    const double percent = 100 * plan_relative_deviation(plan);
    *color = plan_strays(plan) ? COLOR_WAYPOINT : COLOR_TEXT;
    if (plan->mode == KEEL_MODE_STROKE) {
        return phrase("deviation %s m%s", figure(keel->deviation.distance).text,
                      percent < 1000 ? phrase(" · %.1f%%", percent).text : "");
    }
    return plan->mode == KEEL_MODE_BEZIER && keel->waypoint_count > 1
               ? phrase("degree %zu", keel->waypoint_count - 1)
               : count_of(keel->join_count, "cubic");
}

struct phrase sail_summary(const struct ui_state *state, SDL_Color *color) {
    *color = COLOR_TEXT;
    return unit_motion(state)->coming_about
               ? phrase("coming about")
               : phrase("%s of %s m", figure(unit_motion(state)->distance).text,
                        figure(ui_state_plan(state)->length).text);
}

struct phrase fire_summary(const struct ui_state *state, SDL_Color *color) {
    const struct moment *moment = playback_moment(state->playback);
    const keel_aim *aim = &moment->solution.target;
    *color = side_text_color(moment->has_target ? aim->side : KEEL_ON_LINE);
    return moment->has_target ? phrase("h × d = %s%s → %s", aim->value > 0 ? "+" : "",
                                       figure(aim->value).text, side_word(aim->side))
                              : phrase("holding fire");
}

void add_tightest_turn(struct column *column, const struct ui_state *state) {
    const double curvature = fabs(ui_state_plan(state)->tightest.curvature);
    add_readout(column, "Tightest turn",
                curvature > 0 ? phrase("%s m", figure(1 / curvature).text) : phrase("straight"),
                "The radius of the route's tightest turn. The Curvature overlay shows where.");
}

static struct phrase component(float value) {
    return phrase("%s%.2f", value <= -0.005f ? "−" : "", (double)fabsf(value));
}

void add_motion(struct column *column, const struct ui_state *state) {
    const keel_motion *motion = unit_motion(state);
    const vec3s heading = motion->pose.heading;
    add_readout(column, "Speed now", phrase("%s m/s", figure(motion->speed).text),
                "Along the route, at this tick.");
    add_readout(column, "Heading h",
                phrase("%s, %s, %s", component(heading.x).text, component(heading.y).text,
                       component(heading.z).text),
                "The unit tangent: x east, y up, z north.");
}

static void add_battery(struct column *column, const struct moment *moment, const char *label,
                        keel_side side) {
    const keel_solution *solution = &moment->solution;
    const keel_aim *aim = solution->intercept.found ? &solution->aim : &solution->target;
    const enum battery_state state = moment->batteries[battery_index(side)];
    const char *text = battery_state_text(state);
    const struct phrase value =
        state == BATTERY_OUT_OF_ARC     ? phrase("%s: %.0f° off beam", text, aim->off_beam)
        : state == BATTERY_OUT_OF_RANGE ? phrase("%s: %s m", text, figure(aim->distance).text)
                                        : phrase("%s", text);
    add_readout(column, label, value,
                "A battery fires when the target is on its side, the aim point is within its arc "
                "and its range, and it is loaded.")
        ->color =
        moment->has_target && solution->target.side == side ? side_text_color(side) : COLOR_MUTED;
}

void add_batteries(struct column *column, const struct ui_state *state) {
    add_battery(column, playback_moment(state->playback), "Left battery", KEEL_LEFT);
    add_battery(column, playback_moment(state->playback), "Right battery", KEEL_RIGHT);
    column->height += 2;
}

void add_hits(struct column *column, const struct ui_state *state) {
    const struct lead_report *lead =
        &playback_moment(state->playback)->leads[ui_state_scene(state)->lead];
    add_readout(column, "Hits",
                lead->landed == 0 ? phrase("none landed yet")
                                  : phrase("%.0f of %.0f · mean miss %.1f m", (double)lead->hits,
                                           (double)lead->landed, lead->mean_miss),
                "Salvos that landed within 3 m of the target. Compare shows all three leads.");
}
