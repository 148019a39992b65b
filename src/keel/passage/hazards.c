/* When a unit is too near to land, or to another.
 *
 * The *margin* is how much farther off it is than it must be. That changes no faster than the units
 * sail, so a step of |margin| / their top speeds passes no hazard's start or end. */
#include "../land/shore.h"
#include "sailing.h"

static const double LEAST_WATCH_STEP = 1.0 / 240;

/* Metres. One that sails just at its limit would go in and out of hazard with every rounding. So a
 * hazard begins only this far inside the limit, and a few floats' steps more. */
static const double WATCH_SLACK = 1e-3;

enum { WATCH_HALVINGS = 10 };

/* On land it is below 0 by at least the distance to the water. */
static double margin_at(const struct watch *watch, double time, bool is_in_hazard) {
    const vec3s position = keel_internal_motion(watch->passage, time).pose.position;
    const struct xz at = xz_of(position);
    const double slack = is_in_hazard ? 0 : WATCH_SLACK + 2 * float_step(xz_reach(&position, 1));
    if (watch->other) {
        const vec3s other = keel_internal_motion(watch->other, time).pose.position;
        return sqrt(xz_distance2(at, xz_of(other))) - watch->distance + slack;
    }
    const struct shore *shore = whole_shore(watch->land);
    const double to_edge = sqrt(keel_internal_nearest_edge(shore, at, HUGE_VAL).distance2);
    return (keel_internal_island_at(shore, at) ? -to_edge : to_edge) - watch->distance + slack;
}

static double next_look(const struct watch *watch, double time, double margin) {
    double speed = keel_internal_top_speed(watch->passage, time);
    double jump = keel_internal_next_jump(watch->passage, time);
    if (watch->other) {
        speed += keel_internal_top_speed(watch->other, time);
        jump = smaller(jump, keel_internal_next_jump(watch->other, time));
    }
    const double safe = speed > 0 ? smaller(time + fabs(margin) / speed, jump) : HUGE_VAL;
    const double least = larger(LEAST_WATCH_STEP, watch->least_step);
    return larger(safe, time + larger(least, 1e-12 * fabs(time)));
}

void keel_internal_watch(const struct watch *watch, keel_stretch times, hazard_taker *take,
                         void *taker) {
    if (!watch->other && !whole_shore(watch->land)) {
        return;
    }
    double time = times.from;
    double margin = margin_at(watch, time, false);
    bool is_in_hazard = margin < 0;
    double began = time;
    while (time < times.to) {
        double early = time;
        time = smaller(next_look(watch, time, margin), times.to);
        margin = margin_at(watch, time, is_in_hazard);
        if ((margin < 0) == is_in_hazard) {
            continue;
        }
        double late = time;
        early = larger(early, late - 2 * LEAST_WATCH_STEP);
        for (int i = 0; i < WATCH_HALVINGS; i++) {
            const double middle = (early + late) / 2;
            const bool is_same = (margin_at(watch, middle, is_in_hazard) < 0) == is_in_hazard;
            *(is_same ? &early : &late) = middle;
        }
        if (is_in_hazard) {
            take(taker, (keel_stretch){began, late});
        }
        is_in_hazard = !is_in_hazard;
        began = late;
    }
    if (is_in_hazard) {
        take(taker, (keel_stretch){began, times.to});
    }
}
