/* One span of a fit: the stroke between two waypoints, and how far a cubic is from it. */
#ifndef KEEL_FIT_SPAN_H
#define KEEL_FIT_SPAN_H

#include "../core/plane.h"

/* Normal equations of a least-squares problem in which each residual touches four unknowns in a
 * row, as one cubic touches its two angles and two handle lengths. */

enum { BAND = 4 };

struct band_row {
    double matrix[BAND]; /* the diagonal entry, then those to its right */
    double rhs;
};

/* Adds weight * (slopes . x - goal)² to what is minimised, for the four unknowns from `rows` on. */
static inline void band_add(struct band_row *rows, const double slopes[BAND], double goal,
                            double weight) {
    for (int i = 0; i < BAND; i++) {
        const double scaled = weight * slopes[i];
        for (int j = i; j < BAND; j++) {
            rows[i].matrix[j - i] += scaled * slopes[j];
        }
        rows[i].rhs += scaled * goal;
    }
}

/* Leaves the solution in each row's rhs. An unknown that nothing constrains becomes 0. */
static inline void band_solve(struct band_row *rows, size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 1; j < BAND && i + j < count && rows[i].matrix[0] > 0; j++) {
            const double factor = rows[i].matrix[j] / rows[i].matrix[0];
            for (size_t k = j; k < BAND; k++) {
                rows[i + j].matrix[k - j] -= factor * rows[i].matrix[k];
            }
            rows[i + j].rhs -= factor * rows[i].rhs;
        }
    }
    for (size_t i = count; i-- > 0;) {
        for (size_t j = 1; j < BAND && i + j < count; j++) {
            rows[i].rhs -= rows[i].matrix[j] * rows[i + j].rhs;
        }
        const double solution = rows[i].matrix[0] > 0 ? rows[i].rhs / rows[i].matrix[0] : 0;
        rows[i].rhs = isfinite(solution) ? solution : 0;
    }
}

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
    double sharpest_turn, turn_rate; /* see keel_internal_allow_turns */
    double shortest[2];              /* that each handle may be */
    /* For each sample of one line, its pair on the other; and the handles that they were found for.
     */
    int on_curve[MAX_SAMPLES], on_stroke[MAX_SAMPLES];
    struct xz paired_tips[2];
};

/* The shares of the start's handle, the end's handle and the end in a cubic's point at t. */
struct shares {
    double start_handle, end_handle, end;
};

static inline struct shares shares_at(double t) {
    const double s = 1 - t;
    return (struct shares){3 * s * s * t, 3 * s * t * t, t * t * (3 - 2 * t)};
}

static inline double angle_of(struct xz direction) {
    return arctangent2(direction.z, direction.x);
}

void keel_internal_span_sample(struct fit_span *span, const vec3s *points, size_t count,
                               int sample_count, double unit);

/* The span's part of E in fit.c, for an even power. Adds a step's equations to the span's
 * four rows, and their weights to *total_weight. */
double keel_internal_span_misfit(struct fit_span *span, const double *unknowns, int power,
                                 struct band_row *rows, double *total_weight);

/* What keeps a fit sailable: it turns little more sharply than the stroke, and sets off with it. */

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

/* The span's part of T in fit.c. Adds a step's equations, times `weight`, to its rows. */
double keel_internal_span_sharpness(const struct fit_span *span, const double *unknowns,
                                    double weight, struct band_row *rows);

/* A fit's heights, which move nothing on the ground: one slope for each waypoint. */

/* Adds equations for the slopes of the span's two handles, which take the places of the angles. */
void keel_internal_span_heights(struct fit_span *span, const double *unknowns,
                                struct band_row *rows);

/* Flattens the two slopes until the cubic is neither much above its stroke nor much below. Returns
 * whether it had to. */
bool keel_internal_span_level(const struct fit_span *span, const double *unknowns,
                              double *start_slope, double *end_slope);

#endif
