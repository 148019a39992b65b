/* keel's routes and motion a second time, slowly and plainly, from the formulas in its headers. */
#ifndef ANSWERS_MODEL_H
#define ANSWERS_MODEL_H

#include "reference.h"

enum { MAX_POINTS = 8, STEPS_PER_CURVE = 512 };

struct points {
    size_t count;
    vec3s at[MAX_POINTS];
};

struct track {
    size_t count;
    keel_cubic curves[MAX_POINTS];
    double length;
    long double reached[MAX_POINTS * STEPS_PER_CURVE + 1]; /* the length up to each step of t */
};

/* Writes the indices of the points that stay, and returns those points. */
struct points model_simplify(const struct points *stroke, keel_simplify_options options,
                             size_t indices[MAX_POINTS]);

/* Of the options, it reads the tangent size, `closed` and the start heading. */
void model_chain(const struct points *waypoints, keel_plan_options options, struct track *track);

double model_curve_start(const struct track *track, size_t curve);
keel_pose model_pose(const struct track *track, double distance);

/* Away from the ends. */
double model_curvature(const struct track *track, double distance);

/* The distance along the track. */
double model_nearest(const struct track *track, vec3s point);

/* With no turning radius; and with an acceleration, only for a unit that reaches its speed, and
 * does not ping-pong. */
keel_motion model_motion(const struct track *track, keel_sailing sailing, double time);
double model_time_at(const struct track *track, keel_sailing sailing, double distance);

keel_intercept model_intercept_steady(vec3s gun, double shell_speed, vec3s target, vec3s velocity);

/* For a shell that is faster than the target. */
keel_intercept model_intercept_track(vec3s gun, double shell_speed, const struct track *track,
                                     keel_sailing sailing, double time);

double model_ground_distance(vec3s a, vec3s b);

#endif
