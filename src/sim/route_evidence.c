/* Evidence about a stroke and its route, and the shortcuts beside them. */
#include "evidence.h"

#include <cglm/struct/vec3.h>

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
