/* One span of a fit: the stroke between two waypoints, and how far a cubic is from it. */
#ifndef KEEL_FIT_SPAN_H
#define KEEL_FIT_SPAN_H

#include "band_matrix.h"

enum { MAX_SAMPLES = 32 };

/* A span's unknowns. Its end angle is the next span's start angle, which keeps the joint smooth. */
enum { START_ANGLE, START_LENGTH, END_LENGTH, END_ANGLE, UNKNOWNS_PER_SPAN = END_ANGLE };

/* Measured from the span's first point, in units of the whole stroke's length. */
struct fit_span {
    struct xz samples[MAX_SAMPLES]; /* evenly spaced along the stroke */
    double heights[MAX_SAMPLES];
    int count;
    double length, reach2; /* the square of the distance to its farthest sample */
    bool any_order;        /* pair by nearest points */
    double lowest, highest;
    struct xz plain[2];              /* the plain fit's handles, both pointing along the route */
    double sharpest_turn, turn_rate; /* see fit_turns.h */
    double shortest[2];              /* that each handle may be */
};

/* The shares of the start's handle, the end's handle and the end in a cubic's point at t. */
struct shares {
    double start_handle, end_handle, end;
};

static inline struct shares shares_at(double t) {
    const double s = 1 - t;
    return (struct shares){3 * s * s * t, 3 * s * t * t, t * t * (3 - 2 * t)};
}

static inline struct xz direction_of(double angle) {
    return (struct xz){cos(angle), sin(angle)};
}

static inline double angle_of(struct xz direction) {
    return atan2(direction.z, direction.x);
}

/* Evenly spaced points of a stroke, asked for in rising order. */
struct pacer {
    const vec3s *points;
    size_t count, segment;
    double passed, step;
};

struct pacer keel_internal_pacer(const vec3s *points, size_t count);

/* From the first point to the place at `distance` over the ground. */
struct xyz keel_internal_pace_to(struct pacer *pacer, double distance);

void keel_internal_span_sample(struct fit_span *span, const vec3s *points, size_t count,
                               int sample_count, double unit);

/* The span's part of E in fit_descent.c, for an even power. Adds a step's equations to the span's
 * four rows, and their weights to *total_weight. */
double keel_internal_span_misfit(const struct fit_span *span, const double *unknowns, int power,
                                 struct band_row *rows, double *total_weight);

/* For each sample, the t of the place on the cubic that it is paired with. */
void keel_internal_span_pair(const struct fit_span *span, const double *unknowns,
                             double t[MAX_SAMPLES]);

#endif
