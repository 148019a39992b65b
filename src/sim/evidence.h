/* What the overlays show, worked out from keel's answers. */
#ifndef BROADSIDE_EVIDENCE_H
#define BROADSIDE_EVIDENCE_H

#include "moment.h"

/* ---- What became of each point of a stroke: left out as jitter, or measured from a chord ---- */

/* Points in a row that jitter left out, from `first` up to but not including `end`. */
struct left_out {
    size_t first, end;
};

/* Those just before the `place`th kept point, or with kept_count, after the last. May be empty. */
struct left_out left_out_before(const struct plan *plan, const struct course *course, size_t place);

/* A point's distance from the chord on which it last competed. False if jitter left it out. */
bool measure_point(const struct plan *plan, const struct course *course, size_t index,
                   keel_pick *pick);

/* Where the fitted route passes the part of the stroke that the chain misses most. */
vec3s fitted_gain_place(const struct plan *plan);

/* ---- De Casteljau's construction at a unit on a single Bézier ---- */

struct construction {
    double t;
    vec3s rows[MAX_CONTROL_POINTS * (MAX_CONTROL_POINTS - 1) / 2];
};

/* False in any other mode. Where a turning radius has moved the unit off the curve, it is at the
 * curve's nearest point. */
bool construction_at(const struct plan *plan, keel_motion motion, struct construction *out);

/* ---- How sharply a route turns, and what a turning radius did to it ---- */

/* The circle that fits the route at its tightest turn. */
struct turning_circle {
    vec3s touch, center;
    double radius;
};

/* False for a straight route. */
bool tightest_circle(const struct plan *plan, struct turning_circle *circle);

/* The radii between which sharpness runs from 0 to 1. */
struct sharpness_scale {
    double gentle, sharp;
};

struct sharpness_scale sharpness_scale_of(const struct plan *plan);

/* By the logarithm of the turn's radius, so that one cusp doesn't flatten all the rest. */
double sharpness_at(const struct plan *plan, struct sharpness_scale scale, double distance);

/* Where the route passes a waypoint that its turning radius misses. False if it doesn't miss. */
bool waypoint_miss(const struct plan *plan, size_t waypoint, vec3s *passing, double *metres);

/* ---- Where a unit is at equal times, on its first way out ---- */

/* Counted from when the unit set out, and short of its arrival. */
struct even_times {
    double start, interval; /* seconds */
    int count;
};

/* A round interval, for at most `most` marks that lie at least `spacing` apart on average. */
struct even_times even_times_of(const struct planned_scene *planned, int unit, int64_t tick,
                                double spacing, int most);

keel_motion even_times_mark(const struct planned_scene *planned, int unit, int64_t tick,
                            struct even_times times, int index);

/* ---- Two common shortcuts, which the window shows beside the right answers. Not for use in a game
 * ---- */

/* With n = (ship.x, -ship.x h.x / h.z) taken as the ship's right: left where n . d < 0. */
keel_side tutorial_side(keel_pose ship, vec3s target);

/* Where a ship is that steps the curve parameter evenly, `share` of the way through its voyage. */
keel_pose even_parameter_pose(const struct plan *plan, double share);

/* The same for a unit that is as far through its voyage as `motion`, and sails the same way. */
keel_pose even_parameter_twin(const struct plan *plan, keel_motion motion);

/* Whether the stroke's point `index` became a waypoint. */
bool is_picked(const struct plan *plan, size_t index);

/* ---- A unit's speed and turning, and the limits that hold them ---- */

enum limit {
    LIMIT_NONE,
    LIMIT_ORDERED_SPEED,
    LIMIT_ACCELERATION,
    LIMIT_TURN_ACCELERATION,
    LIMIT_LINE, /* it keeps station, or slows for a ship astern */
    LIMIT_RADIUS,
    LIMIT_RUDDER,
    LIMIT_COUNT
};

/* Turn rates are degrees a second, to the left. */
struct steerage {
    vec3s heading;
    double speed, turn_rate;
    double ordered_speed;
    /* The most that its turn acceleration allows, and its radius; infinite with none. */
    double turning_speed, hardest_turn;
    enum limit on_speed, on_turn;
};

/* For any unit but a marker. */
struct steerage steerage_at(const struct planned_scene *planned, int unit, double seconds);

/* Updates `nimble` to the scene with no slowing for turns and an instant rudder. False if that is
 * the same scene, or cannot be planned. */
bool plan_nimble(struct planned_scene *nimble, const struct scene *scene);

/* NULL for a unit that never moves. */
const struct wake *wake_of(const struct moment *moment, int unit);

/* To that pose from the one before it. After a new lap or a flip, the old wake lies elsewhere. */
bool wake_goes_on(const struct wake *wake, int index);

/* Speed² × curvature, in m/s² to the left, as a smooth mean over the last second or so. */
double sideways_acceleration(const struct moment *moment, int unit);

/* ---- Lines and hazards ---- */

enum { LONGEST_JOIN = 180 };

/* For a ship in line, by the orders up to that tick: that tick's time, if it is there already. It
 * is looked for over LONGEST_JOIN seconds, and is just after those if it is not found. */
double time_on_station(const struct planned_scene *planned, int unit, int64_t tick);

/* The first on which it has happened. */
int64_t hazard_tick(const struct hazard *hazard);

/* Such as "Ship 2 is aground from 3.70 to 5.30 s". */
struct problem hazard_words(const struct scene *scene, const struct hazard *hazard);

/* The index of the first that is not over by then, or the count. */
size_t coming_hazard(const struct hazards *hazards, double seconds);

/* That unit's first that is not over by then, or else its last; NULL if it has none. */
const struct hazard *hazard_of(const struct hazards *hazards, int unit, double seconds);

/* ---- What a unit's guns are doing about its target, and what each lead would do ---- */

enum { TRACK_POINTS = 24 };

struct leads {
    keel_intercept shots[LEAD_COUNT]; /* by keel_lead */
    double misses[LEAD_COUNT];        /* of a shell fired now, if no later order is given */
    vec3s track[TRACK_POINTS];        /* the target, from now until the exact lead meets it */
};

/* The mount that is nearest to firing, of a unit that has any. */
const struct mount_moment *foremost_mount(const struct unit_moment *unit);

/* By that mount, for a unit whose target is not a marker. */
struct leads leads_of(const struct planned_scene *planned, const struct moment *moment, int unit);

/* ---- Which battery would bear on the engaged target from each place on the ship's route ---- */

/* On the leg that the ship is sailing, with a moving target where it is as the ship passes.
 * KEEL_ON_LINE where the guns would hold. There must be an engaged target. */
keel_side bearing_at(const struct planned_scene *planned, const struct moment *moment, int unit,
                     double distance);

/* Where it changes, between two distances at which it differs. */
double bearing_change(const struct planned_scene *planned, const struct moment *moment, int unit,
                      double from, double to);

/* ---- The bearings that no mount covers ---- */

/* Degrees in all, far enough off that it does not matter where each mount stands. */
double blind_degrees(const keel_mount *mounts, size_t count);

#endif
