/* A ship on its own route is a passage. One that is braking or in line is not, and its track may
 * span several routes, so it has a search of its own.
 *
 * The *margin* is the ship's distance from the gun, less the shell's run. With a shell of speed c
 * and a ship of at most v, it changes by at most c + v a second, so a step of |margin| / (c + v)
 * passes no meeting. Those steps shrink towards a meeting, or beside a graze; so later ones have a
 * least size, and a change of sign within one is halved down. */
#include "ship_intercept.h"

#include "ship_track.h"

enum { CAREFUL_STEPS = 48, MAX_CHASE_STEPS = 1024, CHASE_HALVINGS = 48 };

/* A share of the flight so far. */
static const double LEAST_CHASE_STEP = 0.01;

struct chase {
    const keel_ship *ship;
    struct xz gun;
    double shell_speed, time;
};

struct chase_point {
    double flight, margin;
    double rounding; /* of the position, in floats */
    keel_motion motion;
};

static struct chase_point chase_point_at(const struct chase *chase, double flight) {
    struct chase_point point = {flight};
    keel_ship_forecast(chase->ship, chase->time, smaller(chase->time + flight, DBL_MAX),
                       &point.motion);
    const struct xz at = xz_of(point.motion.pose.position);
    const double range = sqrt(xz_distance2(at, chase->gun));
    point.margin = range - chase->shell_speed * flight;
    point.rounding = FLT_EPSILON * (fabs(at.x) + fabs(at.z) + range);
    return point;
}

/* The nearer to a meeting, of the two sides of a change of sign. */
static struct chase_point halve_chase(const struct chase *chase, struct chase_point early,
                                      struct chase_point late) {
    for (int i = 0; i < CHASE_HALVINGS && fabs(late.margin) > late.rounding; i++) {
        const struct chase_point middle =
            chase_point_at(chase, early.flight + (late.flight - early.flight) / 2);
        *((middle.margin > 0) == (early.margin > 0) ? &early : &late) = middle;
    }
    return fabs(early.margin) < fabs(late.margin) ? early : late;
}

static keel_intercept chase_down(const struct chase *chase, double top_speed) {
    struct chase_point point = chase_point_at(chase, 0);
    for (int i = 0; i < MAX_CHASE_STEPS && fabs(point.margin) > point.rounding; i++) {
        if (point.motion.arrived && point.margin > 0) {
            return (keel_intercept){true, point.motion.pose.position,
                                    point.flight + point.margin / chase->shell_speed};
        }
        const double step = larger(fabs(point.margin) / (chase->shell_speed + top_speed),
                                   i < CAREFUL_STEPS ? 0 : LEAST_CHASE_STEP * point.flight);
        const struct chase_point next = chase_point_at(chase, point.flight + step);
        if ((next.margin > 0) != (point.margin > 0)) {
            /* A loop's jump changes the sign too, and leaves a wide margin on both sides. */
            const struct chase_point best = halve_chase(chase, point, next);
            if (fabs(best.margin) <= 256 * best.rounding) {
                return (keel_intercept){true, best.motion.pose.position, best.flight};
            }
        }
        point = next;
    }
    return fabs(point.margin) <= point.rounding
               ? (keel_intercept){true, point.motion.pose.position, point.flight}
               : (keel_intercept){0};
}

keel_status keel_internal_intercept_ship(vec3s gun, double shell_speed, const keel_ship *ship,
                                         double time, keel_intercept *intercept) {
    const struct stint *stint = keel_internal_stint(ship, time);
    if (stint->passage && time < stint->stop.time) {
        return keel_intercept_passage(gun, shell_speed, stint->passage, time - stint->time,
                                      HUGE_VAL, intercept);
    }
    *intercept = chase_down(&(struct chase){ship, xz_of(gun), shell_speed, time},
                            keel_internal_headway(ship, time, time).top_speed);
    return KEEL_OK;
}
