/* One span of a fit: the stroke between two waypoints, and how far a cubic is from it. */
#ifndef KEEL_FIT_SPAN_H
#define KEEL_FIT_SPAN_H

#include "band.h"
#include "polyline.h"

enum { MOST_SAMPLES = 32 };

/* A span's unknowns. Its end angle is the next span's start angle, which keeps the joint smooth. */
enum { START_ANGLE, START_LENGTH, END_LENGTH, END_ANGLE, UNKNOWNS_PER_SPAN = END_ANGLE };

/* Evenly spaced along the stroke, measured from the first, in units of the whole stroke's length.
 */
struct fit_span {
    struct xz samples[MOST_SAMPLES];
    double heights[MOST_SAMPLES];
    int count;
    double length;
};

static inline struct xz direction_of(double angle) {
    return (struct xz){cos(angle), sin(angle)};
}

void keel_internal_span_sample(struct fit_span *span, const vec3s *stroke, size_t first,
                               size_t last, int count, double unit);

/* The sum of gap^power over both lines' samples, for an even power. Adds a Gauss-Newton step's
 * equations to the span's four rows, and their weights to *total_weight. */
double keel_internal_span_misfit(const struct fit_span *span, const double *unknowns, int power,
                                 struct band_row *rows, double *total_weight);

/* Adds equations for the slopes of the two handles, which take the places of the angles. */
void keel_internal_span_heights(const struct fit_span *span, const double *unknowns,
                                struct band_row *rows);

#endif
