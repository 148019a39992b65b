/* Evidence about a unit's guns: its leads, where it would bear, and where it cannot. */
#include "evidence.h"

#include <cglm/struct/vec3.h>

#include <stdlib.h>

static double nearness_to_firing(const struct mount_moment *mount) {
    static const int RANKS[] = {
        [KEEL_MOUNT_READY] = 6,        [KEEL_MOUNT_RELOADING] = 6,  [KEEL_MOUNT_BEHIND_LAND] = 5,
        [KEEL_MOUNT_OUT_OF_RANGE] = 4, [KEEL_MOUNT_CROSSING] = 3,   [KEEL_MOUNT_OUT_OF_ARC] = 2,
        [KEEL_MOUNT_UNCATCHABLE] = 1,  [KEEL_MOUNT_OTHER_SIDE] = 0, [KEEL_MOUNT_NO_TARGET] = 0,
        [KEEL_MOUNT_TOO_NEAR] = 4};
    return RANKS[mount->shot.state] + (mount_bears(mount) ? mount->loaded : 0);
}

const struct mount_moment *foremost_mount(const struct unit_moment *unit) {
    const struct mount_moment *best = unit->mounts;
    for (size_t i = 1; i < unit->mount_count; i++) {
        best = nearness_to_firing(&unit->mounts[i]) > nearness_to_firing(best) ? &unit->mounts[i]
                                                                               : best;
    }
    return best;
}

static vec3s foreseen(const struct planned_scene *planned, const struct moment *moment, int unit,
                      double ahead) {
    return planned_forecast(planned, unit, moment->tick, moment->seconds + ahead).pose.position;
}

struct leads leads_of(const struct planned_scene *planned, const struct moment *moment, int unit) {
    const int target = moment->units[unit].engaged;
    const int mount = foremost_mount(&moment->units[unit])->shot.mount;
    struct leads leads = {0};
    for (int lead = 0; lead < LEAD_COUNT; lead++) {
        const keel_intercept shot =
            shot_with_lead(planned, unit, mount, moment->tick, (keel_lead)lead);
        const vec3s there = foreseen(planned, moment, target, shot.flight);
        leads.shots[lead] = shot;
        leads.misses[lead] = hypot((double)there.x - shot.aim.x, (double)there.z - shot.aim.z);
    }
    for (int i = 0; i < TRACK_POINTS; i++) {
        leads.track[i] = foreseen(planned, moment, target,
                                  leads.shots[KEEL_LEAD_EXACT].flight * i / (TRACK_POINTS - 1));
    }
    return leads;
}

enum { HALVINGS = 8, TIME_HALVINGS = 24 };

/* When the unit is at `distance` on its present leg: its next passing there, or its last. On its
 * first way out, orders may have changed its speed, so there its own motion is searched. */
static double passing_time(const struct planned_scene *planned, const struct moment *moment,
                           int unit, double distance) {
    const struct orders_so_far *step = planned_unit_at(planned->units[unit], moment->tick);
    const keel_motion ship = moment->units[unit].motion;
    const double now = moment->seconds;
    const double period = keel_passage_period(step->passage);
    const bool ahead = ship.returning ? distance < ship.distance : distance > ship.distance;
    if (period > 0 && now > step->leaves_route) {
        const double from = ahead ? now : now - period;
        keel_passing passings[2];
        size_t count = 0;
        keel_passage_passed(step->passage, &distance, 1, from, from + period, passings,
                            COUNT_OF(passings), &count);
        return count == 0 ? now : passings[ahead ? 0 : count - 1].time;
    }
    double early =
        ahead ? now : fmin(route_sets_out(planned_route(planned, unit, moment->tick)), now);
    double late = ahead ? fmax(step->leaves_route, now) : now;
    for (int i = 0; i < TIME_HALVINGS; i++) {
        const double middle = (early + late) / 2;
        *(planned_forecast(planned, unit, moment->tick, middle).distance < distance ? &early
                                                                                    : &late) =
            middle;
    }
    return late;
}

keel_side bearing_at(const struct planned_scene *planned, const struct moment *moment, int unit,
                     double distance) {
    const struct route *route = planned_route(planned, unit, moment->tick);
    const keel_motion motion = moment->units[unit].motion;
    const int engaged = moment->units[unit].engaged;
    const double time = planned->units[engaged] ? passing_time(planned, moment, unit, distance) : 0;
    const int64_t known = (int64_t)fmin(ticks_until(time), (double)moment->tick);
    const keel_target target = planned_target(planned, engaged, known);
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

static double clockwise(double from, double to) {
    const double turn = fmod(to - from, 360);
    return turn < 0 ? turn + 360 : turn;
}

/* Each gap begins at a right edge that no arc goes on from, and ends at the next left edge. */
double blind_degrees(const keel_mount *mounts, size_t count) {
    double total = count == 0 ? 360 : 0;
    for (size_t i = 0; i < count; i++) {
        const double edge = fmod(mounts[i].bearing, 360) + mounts[i].arc / 2;
        double gap = 360 - mounts[i].arc;
        for (size_t k = 0; k < count; k++) {
            const double into = clockwise(fmod(mounts[k].bearing, 360) - mounts[k].arc / 2, edge);
            /* Of two that end together, the first has the gap. */
            const bool is_covered = into < mounts[k].arc || (into == mounts[k].arc && k < i);
            gap = k == i ? gap : fmin(gap, is_covered ? 0 : 360 - into);
        }
        total += gap;
    }
    return total;
}
