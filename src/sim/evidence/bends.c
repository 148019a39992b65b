#include "bends.h"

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
