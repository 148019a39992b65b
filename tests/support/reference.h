/* Slow, plain formulas that share no code with keel. Expected values come from here. */
#ifndef TESTS_REFERENCE_H
#define TESTS_REFERENCE_H

#include <keel/keel.h>

struct precise {
    long double x, y, z;
};

/* De Casteljau in long double, for up to 64 control points. */
void reference_bezier(const vec3s *control, size_t count, long double t, struct precise *point,
                      struct precise *derivative);

/* Simpson's rule over one short step, halved wherever the speed bends sharply. */
long double reference_arc_step(const vec3s *control, size_t count, long double from,
                               long double to);

long double reference_norm(struct precise v);
double reference_gap(vec3s actual, struct precise expected);
double reference_degrees_between(vec3s actual, struct precise expected);

double reference_chord_distance(vec3s point, vec3s a, vec3s b, keel_metric metric);

/* Rescans the whole stroke for each waypoint. order[i] becomes 0 for an end, n for the nth point
 * added, and -1 for a point left out. */
void reference_simplify(const vec3s *stroke, size_t count, keel_simplify_options options,
                        int *order);

/* Dense samples of each line against every segment of the other. */
double reference_deviation(const vec3s *stroke, size_t count, const keel_cubic *curves,
                           size_t curve_count);

/* The sign of h.x d.z - h.z d.x, in integers, one bit at a time. */
int reference_side(vec3s ship, vec3s heading, vec3s target);

#endif
