#include "bearing.h"

#include <cglm/struct/vec3.h>

enum { HALVINGS = 8 };

/* When the ship is at `distance` on its present leg: its next passing there, or its last. */
static double passing_time(const struct plan *plan, const struct moment *moment, double distance) {
    const keel_motion *ship = &moment->ship;
    const double first = keel_passage_time_at(plan->passage, distance, ship->returning);
    const double period = keel_passage_period(plan->passage);
    const bool ahead = ship->returning ? distance < ship->distance : distance > ship->distance;
    if (period == 0 || first >= moment->seconds) {
        return first;
    }
    const double from = ahead ? moment->seconds : moment->seconds - period;
    keel_passing passings[2];
    size_t count = 0;
    keel_passage_passed(plan->passage, &distance, 1, from, from + period, passings,
                        COUNT_OF(passings), &count);
    return count == 0 ? first : passings[ahead ? 0 : count - 1].time;
}

keel_side bearing_at(const struct planned_scene *planned, const struct moment *moment,
                     double distance) {
    const int engaged = planned->scene.engaged;
    const struct plan *target = planned_plan(planned, engaged);
    const keel_gunnery gunnery = scene_gunnery(&planned->scene);
    keel_pose ship = plan_pose(&planned->ship, distance);
    ship.heading = glms_vec3_scale(ship.heading, moment->ship.returning ? -1 : 1);
    keel_solution solution;
    const keel_status status =
        target
            ? keel_solve_passage(ship, target->passage,
                                 passing_time(&planned->ship, moment, distance), gunnery, &solution)
            : keel_solve_steady(ship, moment->targets[engaged].pose.position, glms_vec3_zero(),
                                gunnery, &solution);
    return status == KEEL_OK && solution.hold == KEEL_HOLD_NONE ? solution.target.side
                                                                : KEEL_ON_LINE;
}

double bearing_change(const struct planned_scene *planned, const struct moment *moment, double from,
                      double to) {
    const keel_side side = bearing_at(planned, moment, from);
    for (int halving = 0; halving < HALVINGS; halving++) {
        const double middle = (from + to) / 2;
        *(bearing_at(planned, moment, middle) == side ? &from : &to) = middle;
    }
    return to;
}
