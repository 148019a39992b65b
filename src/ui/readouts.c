#include "readouts.h"

#include "command.h"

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
