#include "bearing.h"

#include <cglm/struct/vec3.h>

enum { HALVINGS = 8 };

/* When the unit is at `distance` on its present leg: its next passing there, or its last. */
static double passing_time(const struct route *route, keel_motion ship, double now,
                           double distance) {
    const double first = keel_passage_time_at(route->passage, distance, ship.returning);
    const double period = keel_passage_period(route->passage);
    const bool ahead = ship.returning ? distance < ship.distance : distance > ship.distance;
    if (period == 0 || first >= now) {
        return first;
    }
    const double from = ahead ? now : now - period;
    keel_passing passings[2];
    size_t count = 0;
    keel_passage_passed(route->passage, &distance, 1, from, from + period, passings,
                        COUNT_OF(passings), &count);
    return count == 0 ? first : passings[ahead ? 0 : count - 1].time;
}

keel_side bearing_at(const struct planned_scene *planned, const struct moment *moment, int unit,
                     double distance) {
    const struct route *route = planned_route(planned, unit, moment->tick);
    const keel_motion motion = moment->units[unit].motion;
    const keel_target target = planned_target(planned, moment->units[unit].engaged);
    const double began = tick_seconds(route->tick);
    const double time =
        target.ship ? began + passing_time(route, motion, moment->seconds - began, distance) : 0;
    keel_pose hull = plan_pose(route->plan, distance);
    hull.heading = glms_vec3_scale(hull.heading, motion.returning ? -1 : 1);
    for (size_t i = 0; i < planned->units[unit]->mount_count; i++) {
        keel_shot shot;
        keel_mount_aim(&planned->units[unit]->mounts[i], hull, &target, planned->land, time, &shot);
        if (shot.state == KEEL_MOUNT_READY) {
            return shot.side;
        }
    }
    return KEEL_ON_LINE;
}

double bearing_change(const struct planned_scene *planned, const struct moment *moment, int unit,
                      double from, double to) {
    const keel_side side = bearing_at(planned, moment, unit, from);
    for (int halving = 0; halving < HALVINGS; halving++) {
        const double middle = (from + to) / 2;
        *(bearing_at(planned, moment, unit, middle) == side ? &from : &to) = middle;
    }
    return to;
}
