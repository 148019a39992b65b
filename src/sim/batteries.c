#include "batteries.h"

keel_solution solve_with_lead(const struct planned_scene *planned, keel_pose ship, double seconds,
                              keel_lead lead) {
    const struct scene *scene = &planned->scene;
    const struct plan *plan = planned_plan(planned, scene->engaged);
    keel_gunnery gunnery = scene_gunnery(scene);
    gunnery.lead = lead;
    keel_solution solution = {0};
    const keel_status status =
        plan ? keel_solve_passage(ship, plan->passage, seconds, gunnery, &solution)
             : keel_solve_steady(ship, scene->targets[scene->engaged].position, (vec3s){{0}},
                                 gunnery, &solution);
    /* Extreme speeds can put the meeting beyond what a number holds. */
    if (status != KEEL_OK || !isfinite(solution.intercept.flight)) {
        const vec3s target = planned_motion(planned, scene->engaged, seconds).pose.position;
        solution = (keel_solution){.hold = KEEL_HOLD_UNCATCHABLE};
        keel_aim_at(ship, target, gunnery.guns, &solution.target);
    }
    return solution;
}

double miss_at(const struct planned_scene *planned, int target, vec3s aim, double seconds) {
    const vec3s position = planned_motion(planned, target, seconds).pose.position;
    return hypot((double)position.x - aim.x, (double)position.z - aim.z);
}

static bool is_loaded(const struct batteries *batteries, int index, double reload, int64_t tick) {
    return tick >= batteries->next_tick[index] &&
           keel_battery_loaded(batteries->battery[index], reload, tick_seconds(tick)) == 1;
}

bool batteries_fire(struct batteries *batteries, const struct planned_scene *planned, int64_t tick,
                    struct salvo *salvo) {
    const struct scene *scene = &planned->scene;
    if (scene->engaged == NO_TARGET) {
        return false;
    }
    const double seconds = tick_seconds(tick);
    const keel_pose ship = planned_motion(planned, UNIT_SHIP, seconds).pose;
    const vec3s target = planned_motion(planned, scene->engaged, seconds).pose.position;
    /* The side alone is far cheaper than the solution, and settles most ticks. */
    const keel_side side = keel_side_beyond_rounding(ship, target);
    const int index = battery_index(side);
    if (side == KEEL_ON_LINE || !is_loaded(batteries, index, scene->reload, tick)) {
        return false;
    }
    const keel_solution solution = solve_with_lead(planned, ship, seconds, (keel_lead)scene->lead);
    if (solution.hold != KEEL_HOLD_NONE) {
        return false;
    }
    keel_battery_fire(&batteries->battery[index], scene->reload, seconds, tick_seconds(1));
    batteries->next_tick[index] = tick + 1;
    const keel_intercept shot = solution.intercept;
    const double miss = miss_at(planned, scene->engaged, shot.aim, seconds + shot.flight);
    *salvo = (struct salvo){tick, side, scene->engaged, ship, shot.aim, shot.flight, miss};
    return true;
}

void batteries_shift(struct batteries *batteries, int64_t ticks) {
    for (int i = 0; i < 2; i++) {
        batteries->battery[i].loaded_at += tick_seconds(ticks);
        batteries->next_tick[i] += ticks;
    }
}

void batteries_change_reload(struct batteries *batteries, double longer, int64_t tick) {
    const double now = tick_seconds(tick);
    for (int i = 0; i < 2; i++) {
        double *loaded_at = &batteries->battery[i].loaded_at;
        *loaded_at = *loaded_at > now ? fmax(*loaded_at + longer, now) : *loaded_at;
    }
}
