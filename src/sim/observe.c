#include "observe.h"

#include <cglm/struct/vec3.h>

#include <string.h>

static const double WAKE_STEP = WAKE_SECONDS / (WAKE_POSES - 1);

static void observe_units(struct moment *moment, const struct planned_scene *planned) {
    moment->ship = planned_motion(planned, UNIT_SHIP, moment->seconds);
    keel_passage_curvature(planned->ship.passage, moment->seconds, &moment->curvature);
    for (size_t i = 0; i < planned->scene.target_count; i++) {
        moment->targets[i] = planned_motion(planned, (int)i, moment->seconds);
        moment->sides[i] =
            keel_side_beyond_rounding(moment->ship.pose, moment->targets[i].pose.position);
    }
}

static void observe_leads(struct moment *moment, const struct planned_scene *planned,
                          const struct voyage *voyage) {
    const struct scene *scene = &planned->scene;
    for (int lead = 0; lead < LEAD_COUNT; lead++) {
        const keel_solution solution =
            solve_with_lead(planned, moment->ship.pose, moment->seconds, (keel_lead)lead);
        const keel_intercept shot = solution.intercept;
        const struct score score = voyage_score(voyage, (keel_lead)lead);
        moment->leads[lead] = (struct lead_report){
            shot,
            shot.found ? miss_at(planned, scene->engaged, shot.aim, moment->seconds + shot.flight)
                       : 0,
            score.landed, score.hits,
            score.landed > 0 ? score.total_miss / (double)score.landed : 0};
        if (lead == scene->lead) {
            moment->solution = solution;
        }
    }
    const keel_intercept exact = moment->leads[KEEL_LEAD_EXACT].intercept;
    for (int i = 0; i < TRACK_POINTS; i++) {
        const double ahead = exact.found ? exact.flight * i / (TRACK_POINTS - 1) : 0;
        moment->track[i] =
            planned_motion(planned, scene->engaged, moment->seconds + ahead).pose.position;
    }
}

static enum battery_state battery_state(const struct moment *moment, keel_side side) {
    static const enum battery_state HOLDS[] = {[KEEL_HOLD_OUT_OF_ARC] = BATTERY_OUT_OF_ARC,
                                               [KEEL_HOLD_OUT_OF_RANGE] = BATTERY_OUT_OF_RANGE,
                                               [KEEL_HOLD_CROSSING] = BATTERY_CROSSING,
                                               [KEEL_HOLD_UNCATCHABLE] = BATTERY_UNCATCHABLE};
    const keel_solution *solution = &moment->solution;
    if (!moment->has_target) {
        return BATTERY_NO_TARGET;
    }
    if (solution->target.side != side && solution->target.side != KEEL_ON_LINE) {
        return BATTERY_OTHER_SIDE;
    }
    if (solution->hold != KEEL_HOLD_NONE) {
        return HOLDS[solution->hold];
    }
    return moment->loaded[battery_index(side)] < 1 ? BATTERY_RELOADING : BATTERY_READY;
}

static void observe_guns(struct moment *moment, const struct planned_scene *planned,
                         const struct voyage *voyage) {
    moment->has_target = planned->scene.engaged != NO_TARGET;
    if (moment->has_target) {
        observe_leads(moment, planned, voyage);
    } else {
        moment->solution = (keel_solution){.hold = KEEL_HOLD_OUT_OF_ARC};
        memset(moment->leads, 0, sizeof moment->leads);
        memset(moment->track, 0, sizeof moment->track);
    }
    for (int i = 0; i < 2; i++) {
        moment->loaded[i] = keel_battery_loaded(voyage->batteries.battery[i], planned->scene.reload,
                                                moment->seconds);
        moment->batteries[i] = battery_state(moment, i == 0 ? KEEL_LEFT : KEEL_RIGHT);
    }
}

static void observe_shells(struct moment *moment, const struct voyage *voyage) {
    moment->shell_count = 0;
    for (size_t i = 0; i < voyage->salvo_count; i++) {
        const struct salvo *salvo = voyage_salvo(voyage, i);
        const double age = tick_seconds(voyage->tick - salvo->tick);
        if (age < salvo->flight + SPLASH_SECONDS) {
            const bool landed = age >= salvo->flight;
            const double share = landed ? 1 : age / salvo->flight;
            const vec3s position =
                landed ? salvo->aim
                       : glms_vec3_lerp(salvo->ship.position, salvo->aim, (float)share);
            moment->shells[moment->shell_count++] = (struct shell){
                *salvo, age, share, position, landed, landed && salvo->miss <= HIT_RADIUS};
        }
    }
}

/* Between two of a wake's poses, unless the unit jumped from one to the other to start a lap. */
static keel_motion recall(const struct wake *wake, double seconds_ago) {
    const double place = fmin(seconds_ago / WAKE_STEP, WAKE_POSES - 1);
    const int index = (int)fmin(place, WAKE_POSES - 2);
    const keel_motion *newer = &wake->at[index];
    const keel_motion *older = newer + 1;
    const float share = (float)(place - index);
    keel_motion motion = share < 0.5f ? *newer : *older;
    if (glms_vec3_distance(newer->pose.position, older->pose.position) <=
        2 * WAKE_STEP * fmax(newer->speed, older->speed)) {
        motion.pose.position = glms_vec3_lerp(newer->pose.position, older->pose.position, share);
        motion.speed = newer->speed + (older->speed - newer->speed) * share;
    }
    return motion;
}

static void observe_wakes(struct moment *moment, const struct planned_scene *planned,
                          const struct wake *before_order) {
    moment->wake_count = 0;
    for (int unit = UNIT_SHIP; unit < (int)planned->scene.target_count; unit++) {
        if (!planned_plan(planned, unit)) {
            continue;
        }
        struct wake *wake = &moment->wakes[moment->wake_count++];
        wake->unit = unit;
        for (int i = 0; i < WAKE_POSES; i++) {
            const double then = moment->seconds - i * WAKE_STEP;
            wake->at[i] = then < 0 && unit == UNIT_SHIP && before_order
                              ? recall(before_order, -then)
                              : planned_motion(planned, unit, then);
        }
    }
}

void observe(struct moment *moment, const struct planned_scene *planned,
             const struct voyage *voyage, const struct wake *before_order) {
    moment->tick = voyage->tick;
    moment->seconds = tick_seconds(voyage->tick);
    observe_units(moment, planned);
    observe_guns(moment, planned, voyage);
    observe_shells(moment, voyage);
    observe_wakes(moment, planned, before_order);
}

bool moment_is_final(const struct moment *moment, const struct planned_scene *planned) {
    for (size_t i = 0; i < moment->wake_count; i++) {
        const keel_motion *now = &moment->wakes[i].at[0];
        const keel_motion *oldest = &moment->wakes[i].at[WAKE_POSES - 1];
        if (!now->arrived || oldest->speed > 0 ||
            !glms_vec3_eqv(oldest->pose.position, now->pose.position)) {
            return false;
        }
    }
    const bool crowd_sails = planned->scene.crowd > 0 && planned->ship.length > 0;
    return !crowd_sails && moment->shell_count == 0 && moment->loaded[0] == 1 &&
           moment->loaded[1] == 1 && moment->solution.hold != KEEL_HOLD_NONE;
}
