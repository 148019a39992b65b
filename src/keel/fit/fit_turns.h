/* What keeps a fit sailable: it turns little more sharply than the stroke, and sets off with it. */
#ifndef KEEL_FIT_TURNS_H
#define KEEL_FIT_TURNS_H

#include "fit_span.h"

struct angles {
    double low, high;
};

/* `unit` is the stroke's length over the ground. */
struct angles keel_internal_start_angles(const vec3s *stroke, size_t count, double unit,
                                         double first_span);

/* Sets how far each span may turn in a twelfth of t: sharpest_turn radians, or turn_rate times the
 * way that it makes meanwhile, if that is more. Also sets how short its handles may be. */
void keel_internal_allow_turns(const vec3s *stroke, size_t count, double unit, bool is_ring,
                               struct fit_span *spans, size_t span_count);

/* The span's part of T in fit_descent.c. Adds a step's equations, times `weight`, to its rows. */
double keel_internal_span_sharpness(const struct fit_span *span, const double *unknowns,
                                    double weight, struct band_row *rows);

#endif
