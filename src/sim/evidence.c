#include "evidence.h"

#include <cglm/struct/vec3.h>

#include <ctype.h>
#include <stdlib.h>

/* ---- A stroke and its route, and the shortcuts beside them ---- */

struct left_out left_out_before(const struct plan *plan, const struct course *course,
                                size_t place) {
    const keel_plan *keel = plan->keel;
    return (struct left_out){place > 0 ? keel->kept[place - 1] + 1 : 0,
                             place < keel->kept_count ? keel->kept[place] : course->point_count};
}

static int by_index(const void *a, const void *b) {
    const size_t first = *(const size_t *)a;
    const size_t second = *(const size_t *)b;
    return (first > second) - (first < second);
}

/* That chord is the one which the later chosen of the waypoints on either side of it won on. */
bool measure_point(const struct plan *plan, const struct course *course, size_t index,
                   keel_pick *pick) {
    const keel_plan *keel = plan->keel;
    if (!bsearch(&index, keel->kept, keel->kept_count, sizeof index, by_index)) {
        return false;
    }
    size_t after = 1;
    while (after < keel->waypoint_count && keel->picks[after].index < index) {
        after++;
    }
    /* Past a ring's last waypoint comes its first. */
    const keel_pick *next = &keel->picks[after % keel->waypoint_count];
    const keel_pick *last = &keel->picks[after - 1];
    const keel_pick *winner = last->order > next->order ? last : next;
    *pick = winner->order > 0 ? *winner
                              : (keel_pick){.chord_first = last->index, .chord_last = next->index};
    pick->index = index;
    pick->nearest =
        keel_nearest_on_chord(course->points[index], course->points[pick->chord_first],
                              course->points[pick->chord_last], (keel_metric)course->metric);
    return true;
}

vec3s fitted_gain_place(const struct plan *plan) {
    keel_place place = {0};
    keel_route_nearest(plan->fitted->route, plan->keel->deviation.on_stroke, &place);
    return place.pose.position;
}

bool construction_at(const struct plan *plan, keel_motion motion, struct construction *out) {
    const keel_plan *keel = plan->keel;
    if (plan->mode != KEEL_MODE_BEZIER || keel->waypoint_count < 2) {
        return false;
    }
    keel_place place = {.distance = motion.distance};
    if (keel->unlimited) {
        keel_route_nearest(keel->unlimited, motion.pose.position, &place);
    }
    keel_parameter parameter = {0};
    keel_route_parameter(keel->unlimited ? keel->unlimited : keel->route, place.distance,
                         &parameter);
    out->t = parameter.t;
    return keel_bezier_construction(keel->waypoints, keel->waypoint_count, out->t, out->rows) ==
           KEEL_OK;
}

/* As shares of the route's length. */
static const double SHARPEST_RADIUS = 0.01;
static const double GENTLEST_RADIUS = 1;

static const double LEAST_RATIO = 8;

/* As a share of the turning radius, which is itself held to 1%. */
static const double LEAST_MISS = 0.01;

bool tightest_circle(const struct plan *plan, struct turning_circle *circle) {
    const double curvature = plan->tightest.curvature;
    if (curvature == 0) {
        return false;
    }
    const keel_pose pose = plan_pose(plan, plan->tightest.distance);
    /* The left of a heading (x, z) is (-z, x), and a positive curvature turns that way. */
    const double reach = 1 / (curvature * fmax(hypotf(pose.heading.x, pose.heading.z), 1e-20));
    *circle = (struct turning_circle){pose.position, pose.position, 1 / fabs(curvature)};
    circle->center.x -= (float)(pose.heading.z * reach);
    circle->center.z += (float)(pose.heading.x * reach);
    return true;
}

struct sharpness_scale sharpness_scale_of(const struct plan *plan) {
    const double tightest = 1 / fmax(fabs(plan->tightest.curvature), 1 / plan->length);
    const double sharp = fmax(tightest, SHARPEST_RADIUS * plan->length);
    return (struct sharpness_scale){fmax(GENTLEST_RADIUS * plan->length, LEAST_RATIO * sharp),
                                    sharp};
}

double sharpness_at(const struct plan *plan, struct sharpness_scale scale, double distance) {
    double curvature = 0;
    keel_route_curvature(plan->keel->route, distance, &curvature);
    const double over_gentle = fabs(curvature) * scale.gentle;
    return over_gentle > 1 ? fmin(log(over_gentle) / log(scale.gentle / scale.sharp), 1) : 0;
}

bool waypoint_miss(const struct plan *plan, size_t waypoint, vec3s *passing, double *metres) {
    const keel_plan *keel = plan->keel;
    if (!keel->unlimited || plan->mode == KEEL_MODE_BEZIER ||
        keel->missed_by[waypoint] <= LEAST_MISS * keel->turn_radius) {
        return false;
    }
    *passing = plan_pose(plan, keel->passed_at[waypoint]).position;
    *metres = keel->missed_by[waypoint];
    return true;
}

/* The first of 1, 2 or 5 times a power of ten that is at least `least`. */
static double round_up(double least) {
    const double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

struct even_times even_times_of(const struct planned_scene *planned, int unit, int64_t tick,
                                double spacing, int most) {
    const struct route *route = planned_route(planned, unit, tick);
    const double start = route_sets_out(route);
    const double duration = planned_unit_at(planned->units[unit], tick)->leaves_route - start;
    const double interval = round_up(duration * fmax(spacing / route->plan->length, 1.0 / most));
    if (route->plan->length == 0 || !(interval > 0) || !isfinite(interval)) {
        return (struct even_times){0};
    }
    return (struct even_times){start, interval, (int)ceil(duration / interval * (1 - 1e-9)) - 1};
}

keel_motion even_times_mark(const struct planned_scene *planned, int unit, int64_t tick,
                            struct even_times times, int index) {
    return planned_forecast(planned, unit, tick, times.start + (index + 1) * times.interval);
}

keel_side tutorial_side(keel_pose ship, vec3s target) {
    const float normal_x = ship.position.x;
    const float normal_z = -ship.position.x * ship.heading.x / ship.heading.z;
    const float dot =
        normal_x * (target.x - ship.position.x) + normal_z * (target.z - ship.position.z);
    return dot < 0 ? KEEL_LEFT : KEEL_RIGHT;
}

keel_pose even_parameter_pose(const struct plan *plan, double share) {
    const size_t count = plan_curve_count(plan);
    if (count == 0) {
        return plan_pose(plan, 0);
    }
    const double steps = share * (double)count;
    const size_t index = steps < (double)count ? (size_t)steps : count - 1;
    const struct curve curve = plan_curve(plan, index);
    keel_pose pose =
        plan_pose(plan, keel_route_curve_start(plan->keel->route, index + (share >= 1)));
    vec3s d = {0};
    keel_bezier_point(curve.control, curve.count, steps - (double)index, &pose.position);
    keel_bezier_derivative(curve.control, curve.count, steps - (double)index, &d);
    const float speed = hypotf(hypotf(d.x, d.y), d.z);
    if (speed > 0) {
        pose.heading = (vec3s){{d.x / speed, d.y / speed, d.z / speed}};
    }
    return pose;
}

keel_pose even_parameter_twin(const struct plan *plan, keel_motion motion) {
    if (motion.coming_about || plan->length == 0) {
        return motion.pose;
    }
    keel_pose twin = even_parameter_pose(plan, motion.distance / plan->length);
    twin.heading = glms_vec3_scale(twin.heading, motion.returning ? -1 : 1);
    return twin;
}

bool is_picked(const struct plan *plan, size_t index) {
    for (size_t i = 0; i < plan->keel->waypoint_count; i++) {
        if (plan->keel->picks[i].index == index) {
            return true;
        }
    }
    return false;
}

/* ---- Speed and turning ---- */

/* Rates of change are taken over this many seconds. */
static const double INSTANT = 1.0 / 480;

static const double HEELING_SECONDS = 1.2;

/* Each is within the error that keel allows itself for that limit. */
static enum limit speed_limit_of(const keel_helm *helm, double speed, double gain, double bend) {
    const double sideways = speed * speed * fabs(bend);
    if (helm->turn_acceleration > 0 && fabs(sideways / helm->turn_acceleration - 1) < 0.03) {
        return LIMIT_TURN_ACCELERATION;
    }
    if (helm->acceleration > 0 && fabs(gain) > 0.95 * helm->acceleration) {
        return LIMIT_ACCELERATION;
    }
    return fabs(speed - helm->ordered_speed) <= 0.005 * speed ? LIMIT_ORDERED_SPEED : LIMIT_NONE;
}

struct steerage steerage_at(const struct planned_scene *planned, int unit, double seconds) {
    const struct orders_so_far *step =
        planned_unit_at(planned->units[unit], (int64_t)floor(seconds * TICKS_PER_SECOND + 1e-6));
    const keel_motion now = planned_motion(planned, unit, seconds);
    struct steerage steerage = {now.pose.heading, now.speed, .turning_speed = HUGE_VAL,
                                .hardest_turn = HUGE_VAL};
    if (now.arrived) {
        return steerage;
    }
    keel_helm helm;
    keel_motion next;
    double bend = 0;
    double next_bend = 0;
    keel_passage_helm(step->passage, seconds, &helm);
    keel_passage_at(step->passage, seconds + INSTANT, &next);
    keel_passage_curvature(step->passage, seconds, &bend);
    keel_passage_curvature(step->passage, seconds + INSTANT, &next_bend);
    steerage.ordered_speed = helm.ordered_speed;
    steerage.turn_rate = now.speed * bend * 180 / GLM_PI;
    if (helm.turn_acceleration > 0 && bend != 0) {
        steerage.turning_speed = sqrt(helm.turn_acceleration / fabs(bend));
    }
    if (helm.turn_radius > 0) {
        steerage.hardest_turn = now.speed / helm.turn_radius * 180 / GLM_PI;
    }
    steerage.on_speed = speed_limit_of(&helm, now.speed, (next.speed - now.speed) / INSTANT, bend);
    if (steerage.on_speed == LIMIT_NONE && is_ship(&planned->scene, unit) &&
        planned->scene.ship_count > 1) {
        steerage.on_speed = LIMIT_LINE;
    }
    /* At its limit, the rudder changes the curvature by 1 / (radius × rudder length) a metre. */
    const double rudder = fabs(next_bend - bend) * helm.turn_radius * helm.rudder_length;
    steerage.on_turn = now.speed == 0                         ? LIMIT_NONE
                       : rudder > 0.85 * now.speed * INSTANT  ? LIMIT_RUDDER
                       : fabs(bend) * helm.turn_radius > 0.97 ? LIMIT_RADIUS
                                                              : LIMIT_NONE;
    return steerage;
}

static bool free_course(struct course *course) {
    const bool was_held = course->turn_acceleration > 0 || course->rudder_length > 0;
    course->turn_acceleration = SETTING_NULL;
    course->rudder_length = 0;
    return was_held;
}

bool plan_nimble(struct planned_scene *nimble, const struct scene *scene) {
    struct scene *freed = calloc(1, sizeof *freed);
    const bool is_copied = freed && scene_copy(freed, scene);
    bool differs = false;
    for (size_t i = 0; is_copied && i < scene_unit_count(freed); i++) {
        struct unit *unit = &freed->units[freed->ids[i]];
        differs |= free_course(&unit->course);
        for (size_t k = 0; k < unit->order_count; k++) {
            differs |= free_course(&unit->orders[k].course);
        }
    }
    struct problem ignored;
    const bool is_planned = differs && planned_update(nimble, freed, &ignored);
    if (is_copied) {
        scene_free(freed);
    }
    free(freed);
    return is_planned;
}

const struct wake *wake_of(const struct moment *moment, int unit) {
    for (size_t i = 0; i < moment->wake_count; i++) {
        if (moment->wakes[i].unit == unit) {
            return &moment->wakes[i];
        }
    }
    return NULL;
}

bool wake_goes_on(const struct wake *wake, int index) {
    const keel_motion *newer = &wake->at[index - 1];
    const keel_motion *older = &wake->at[index];
    const double most = 2 * fmax(newer->speed, older->speed) * WAKE_STEP;
    return glms_vec3_distance(newer->pose.position, older->pose.position) <= most + 0.01 &&
           glms_vec3_dot(newer->pose.heading, older->pose.heading) > 0;
}

/* Speed² × curvature is speed × turn rate. The turn between two poses has no steps, even where the
 * curvature has, and the weights (2/T) sin²(πt/T), whose integral is 1, have no corners. */
double sideways_acceleration(const struct moment *moment, int unit) {
    const struct wake *wake = wake_of(moment, unit);
    double mean = 0;
    for (int i = 1; wake && (i - 0.5) * WAKE_STEP < HEELING_SECONDS; i++) {
        const vec3s from = wake->at[i].pose.heading;
        const vec3s to = wake->at[i - 1].pose.heading;
        const double turn = atan2f(from.x * to.z - from.z * to.x, from.x * to.x + from.z * to.z);
        const double weight = pow(sin(GLM_PI * (i - 0.5) * WAKE_STEP / HEELING_SECONDS), 2);
        mean += wake_goes_on(wake, i) ? weight * turn * wake->at[i].speed : 0;
    }
    return mean * 2 / HEELING_SECONDS;
}

/* ---- Lines and hazards ---- */

/* Ships on station all have one speed, to the bit. One that closes up, or waits, has another. */
static bool is_on_station(const struct planned_scene *planned, int unit, int64_t tick,
                          double time) {
    const int ahead = planned_unit_at(planned->units[unit], tick)->leader;
    const double own = planned_forecast(planned, unit, tick, time).speed;
    return fabs(own - planned_forecast(planned, ahead, tick, time).speed) <= 1e-6 * own;
}

double time_on_station(const struct planned_scene *planned, int unit, int64_t tick) {
    enum { STEPS_A_SECOND = 4, MOST_STEPS = LONGEST_JOIN * STEPS_A_SECOND };
    const double now = tick_seconds(tick);
    const double first = floor(now * STEPS_A_SECOND) + 1;
    int last_off = -1;
    for (int i = 0; i < MOST_STEPS && i <= last_off + STEPS_A_SECOND; i++) {
        last_off = is_on_station(planned, unit, tick, (first + i) / STEPS_A_SECOND) ? last_off : i;
    }
    return last_off < 0 ? now : (first + last_off + 1) / STEPS_A_SECOND;
}

int64_t hazard_tick(const struct hazard *hazard) {
    return (int64_t)ticks_until(hazard->from);
}

struct problem hazard_words(const struct scene *scene, const struct hazard *hazard) {
    struct hazard alone = *hazard;
    struct problem words = hazards_warning(scene, &(struct hazards){&alone, 1});
    words.text[0] = (char)toupper(words.text[0]);
    return words;
}

size_t coming_hazard(const struct hazards *hazards, double seconds) {
    size_t index = 0;
    while (index < hazards->count && hazards->items[index].to < seconds) {
        index++;
    }
    return index;
}

const struct hazard *hazard_of(const struct hazards *hazards, int unit, double seconds) {
    const struct hazard *found = NULL;
    for (size_t i = 0; i < hazards->count && !(found && found->to >= seconds); i++) {
        const struct hazard *hazard = &hazards->items[i];
        found = hazard->unit == unit || hazard->other == unit ? hazard : found;
    }
    return found;
}

/* ---- A unit's guns: its leads, where it would bear, and where it cannot ---- */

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
