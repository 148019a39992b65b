/* Levenberg-Marquardt over every handle's angle and length. It minimises a sum of powers of the
 * gaps, first squares and then higher ones, which comes ever closer to minimising the widest. */
#include <keel/chain.h>
#include <keel/fit.h>

#include "ends.h"
#include "fit_span.h"

#include <stdlib.h>
#include <string.h>

/* As shares of the span's length. With no length, a handle would lose its direction. */
static const double SHORTEST_HANDLE = 0.02;
static const double LONGEST_HANDLE = 2;

/* The problem has local minima, so it starts from the stroke's direction over each of these shares
 * of a span, and goes on with the best. */
static const double FIRST_REACHES[] = {0.1, 0.4, 1};

enum { SAMPLE_BUDGET = 128, FEWEST_SAMPLES = 8, STEPS = 6, FINAL_POWER = 8 };

struct fitter {
    struct fit_span *spans;
    size_t span_count, unknown_count;
    double unit;
    struct ends ends;
    double *best, *current, *candidate;
    struct band_row *rows, *next_rows, *seam_rows;
    double *weights, *next_weights; /* of each span's equations */
};

static double misfit(const struct fitter *f, const double *unknowns, int power,
                     struct band_row *rows, double *weights) {
    memset(rows, 0, f->unknown_count * sizeof *rows);
    double sum = 0;
    for (size_t i = 0; i < f->span_count; i++) {
        const size_t at = i * UNKNOWNS_PER_SPAN;
        weights[i] = 0;
        sum +=
            keel_internal_span_misfit(&f->spans[i], unknowns + at, power, rows + at, weights + i);
    }
    return sum;
}

/* Solves A x = b for `rows`. A headed start holds x[0] = 0. A ring holds c.x = 0, with c = (1, 0,
 * ..., 0, -1), which is outside the band: x = y - z (c.y) / (c.z), where A y = b and A z = c. */
static void solve(const struct fitter *f, struct band_row *rows) {
    const size_t last = f->unknown_count - 1;
    struct band_row *seam = f->seam_rows;
    if (f->ends.kind == ENDS_HEADED) {
        rows[0] = (struct band_row){0};
    }
    for (size_t i = 0; f->ends.kind == ENDS_RING && i <= last; i++) {
        seam[i] = rows[i];
        seam[i].rhs = (i == 0) - (i == last);
    }
    band_solve(rows, f->unknown_count);
    if (f->ends.kind == ENDS_RING) {
        band_solve(seam, f->unknown_count);
        const double give = seam[0].rhs - seam[last].rhs;
        const double pull = give > 0 ? (rows[0].rhs - rows[last].rhs) / give : 0;
        for (size_t i = 0; i < last; i++) {
            rows[i].rhs -= pull * seam[i].rhs;
        }
        rows[last].rhs = rows[0].rhs;
    }
}

static void propose_step(const struct fitter *f, double damping) {
    struct band_row *step = f->next_rows;
    memcpy(step, f->rows, f->unknown_count * sizeof *step);
    for (size_t i = 0; i < f->span_count; i++) {
        /* Damp how far a handle's tip moves, whether by turning or by growing. */
        const double *x = f->current + i * UNKNOWNS_PER_SPAN;
        struct band_row *rows = step + i * UNKNOWNS_PER_SPAN;
        const double hold = damping * f->weights[i];
        rows[START_ANGLE].matrix[0] += hold * x[START_LENGTH] * x[START_LENGTH];
        rows[START_LENGTH].matrix[0] += hold;
        rows[END_LENGTH].matrix[0] += hold;
        rows[END_ANGLE].matrix[0] += hold * x[END_LENGTH] * x[END_LENGTH];
    }
    solve(f, step);
    for (size_t i = 0; i < f->unknown_count; i++) {
        if (i % UNKNOWNS_PER_SPAN == START_ANGLE) {
            f->candidate[i] = f->current[i] + clamped(step[i].rhs, -1, 1);
        } else {
            const double length = f->spans[i / UNKNOWNS_PER_SPAN].length;
            f->candidate[i] = clamped(f->current[i] + step[i].rhs, SHORTEST_HANDLE * length,
                                      LONGEST_HANDLE * length);
        }
    }
}

static void descend(const struct fitter *f, int power) {
    double damping = 0.01;
    double least = misfit(f, f->current, power, f->rows, f->weights);
    for (int step = 0; step < STEPS && least > 0; step++) {
        propose_step(f, damping);
        const double tried = misfit(f, f->candidate, power, f->next_rows, f->next_weights);
        if (tried < least) {
            least = tried;
            memcpy(f->current, f->candidate, f->unknown_count * sizeof *f->current);
            memcpy(f->rows, f->next_rows, f->unknown_count * sizeof *f->rows);
            memcpy(f->weights, f->next_weights, f->span_count * sizeof *f->weights);
            damping /= 3;
        } else {
            damping *= 8;
        }
    }
}

static void first_guess(const struct fitter *f, double reach) {
    struct xz arriving = {0, 0};
    for (size_t i = 0; i < f->span_count; i++) {
        const struct fit_span *span = &f->spans[i];
        const int last = span->count - 1;
        const int ahead = (int)ceil(reach * last);
        const struct xz leaving = xz_step(arriving, span->samples[ahead], 1);
        arriving = xz_sub(span->samples[last], span->samples[last - ahead]);
        double *x = f->current + i * UNKNOWNS_PER_SPAN;
        x[START_ANGLE] = atan2(leaving.z, leaving.x);
        x[START_LENGTH] = x[END_LENGTH] = span->length / 3;
        x[END_ANGLE] = atan2(arriving.z, arriving.x);
    }
    double *first = &f->current[0];
    double *last = &f->current[f->unknown_count - 1];
    if (f->ends.kind == ENDS_RING) {
        *first = *last = atan2(sin(*first) + sin(*last), cos(*first) + cos(*last));
    } else if (f->ends.kind == ENDS_HEADED) {
        *first = atan2(start_direction(f->ends).z, start_direction(f->ends).x);
    }
}

static void optimise(const struct fitter *f) {
    const size_t size = f->unknown_count * sizeof *f->current;
    double least = HUGE_VAL;
    for (size_t i = 0; i < sizeof FIRST_REACHES / sizeof FIRST_REACHES[0]; i++) {
        first_guess(f, FIRST_REACHES[i]);
        descend(f, 2);
        const double score = misfit(f, f->current, FINAL_POWER, f->rows, f->weights);
        if (score < least) {
            least = score;
            memcpy(f->best, f->current, size);
        }
    }
    memcpy(f->current, f->best, size);
    for (int power = 4; power <= FINAL_POWER; power *= 2) {
        descend(f, power);
    }
}

static vec3s handle_from(vec3s waypoint, double angle, double slope, double length) {
    const struct xz direction = direction_of(angle);
    return handle_tip(waypoint, (struct xyz){direction.x, slope, direction.z}, length);
}

/* Heights come last, and move nothing on the ground: one slope for each waypoint. */
static void write_handles(const struct fitter *f, keel_cubic *curves) {
    memset(f->rows, 0, f->unknown_count * sizeof *f->rows);
    for (size_t i = 0; i < f->span_count; i++) {
        const size_t at = i * UNKNOWNS_PER_SPAN;
        keel_internal_span_heights(&f->spans[i], f->current + at, f->rows + at);
    }
    solve(f, f->rows);
    for (size_t i = 0; i < f->span_count; i++) {
        const double *x = f->current + i * UNKNOWNS_PER_SPAN;
        const struct band_row *slopes = f->rows + i * UNKNOWNS_PER_SPAN;
        vec3s *control = curves[i].control;
        control[1] = handle_from(control[0], x[START_ANGLE], slopes[START_ANGLE].rhs,
                                 x[START_LENGTH] * f->unit);
        control[2] =
            handle_from(control[3], x[END_ANGLE], slopes[END_ANGLE].rhs, -x[END_LENGTH] * f->unit);
    }
}

/* Moves the handles of `curves`, whose ends are already the waypoints. */
static keel_status fit_handles(const struct picked_stroke *stroke, keel_cubic *curves) {
    const keel_pick *picks = stroke->picks;
    const size_t span_count = stroke->pick_count - 1;
    const size_t n = UNKNOWNS_PER_SPAN * span_count + 1;
    struct fitter f = {.span_count = span_count, .unknown_count = n, .ends = stroke->ends};
    f.unit = keel_internal_ground_length(stroke->points, 0, stroke->count - 1);
    if (f.unit == 0) {
        return KEEL_OK;
    }
    f.spans = keel_internal_zeroed(span_count, sizeof *f.spans);
    f.best = keel_internal_zeroed(3 * n + 2 * span_count, sizeof *f.best);
    f.rows = keel_internal_zeroed(3 * n, sizeof *f.rows);
    const bool allocated = f.spans && f.best && f.rows;
    if (allocated) {
        f.current = f.best + n;
        f.candidate = f.current + n;
        f.weights = f.candidate + n;
        f.next_weights = f.weights + span_count;
        f.next_rows = f.rows + n;
        f.seam_rows = f.next_rows + n;
        const int samples =
            (int)clamped(SAMPLE_BUDGET / (double)span_count, FEWEST_SAMPLES, MOST_SAMPLES);
        for (size_t i = 0; i < span_count; i++) {
            keel_internal_span_sample(&f.spans[i], stroke->points, picks[i].index,
                                      picks[i + 1].index, samples, f.unit);
        }
        optimise(&f);
        write_handles(&f, curves);
    }
    keel_internal_free(f.spans);
    keel_internal_free(f.best);
    keel_internal_free(f.rows);
    return allocated ? KEEL_OK : KEEL_ERROR_NO_MEMORY;
}

static bool picks_span_stroke(const struct picked_stroke *stroke) {
    const keel_pick *picks = stroke->picks;
    for (size_t i = 1; i < stroke->pick_count; i++) {
        if (picks[i].index <= picks[i - 1].index) {
            return false;
        }
    }
    const size_t last = picks[stroke->pick_count - 1].index;
    return picks[0].index == 0 && last < stroke->count && last + 1 == stroke->count &&
           (stroke->ends.kind != ENDS_RING || same_point(stroke->points[0], stroke->points[last]));
}

/* `curves` and `deviation` come in as the chain's, and change only if the fit is closer. */
static keel_status improve_on_chain(const struct picked_stroke *stroke, keel_cubic *curves,
                                    keel_deviation *deviation) {
    const size_t curve_count = stroke->pick_count - 1;
    keel_cubic *fitted = keel_internal_zeroed(curve_count, sizeof *fitted);
    if (!fitted) {
        return KEEL_ERROR_NO_MEMORY;
    }
    memcpy(fitted, curves, curve_count * sizeof *fitted);
    keel_deviation measured;
    keel_status status = fit_handles(stroke, fitted);
    if (status == KEEL_OK) {
        status =
            keel_measure_deviation(stroke->points, stroke->count, fitted, curve_count, &measured);
    }
    if (status == KEEL_OK && measured.distance < deviation->distance) {
        memcpy(curves, fitted, curve_count * sizeof *fitted);
        *deviation = measured;
    }
    keel_internal_free(fitted);
    return status;
}

keel_status keel_internal_fit(const struct picked_stroke *stroke, double tangent_size,
                              keel_cubic *curves, keel_deviation *deviation) {
    keel_deviation result = {0};
    keel_status status = keel_internal_check_points(stroke->points, stroke->count);
    if (status == KEEL_OK && stroke->pick_count > 1) {
        if (!stroke->picks || !picks_span_stroke(stroke)) {
            return KEEL_ERROR_ARGUMENT;
        }
        status = keel_internal_chain_picks(stroke, tangent_size, curves);
        if (status == KEEL_OK) {
            status = keel_measure_deviation(stroke->points, stroke->count, curves,
                                            stroke->pick_count - 1, &result);
        }
        if (status == KEEL_OK) {
            status = improve_on_chain(stroke, curves, &result);
        }
    }
    if (deviation) {
        *deviation = result;
    }
    return status;
}

keel_status keel_fit(const vec3s *stroke, size_t count, const keel_pick *picks, size_t pick_count,
                     double tangent_size, keel_cubic *curves, keel_deviation *deviation) {
    const struct picked_stroke picked = {stroke, count, picks, pick_count, {ENDS_FREE, 0}};
    return keel_internal_fit(&picked, tangent_size, curves, deviation);
}

keel_status keel_fit_from(double start_heading, const vec3s *stroke, size_t count,
                          const keel_pick *picks, size_t pick_count, keel_cubic *curves,
                          keel_deviation *deviation) {
    const struct picked_stroke picked = {
        stroke, count, picks, pick_count, {ENDS_HEADED, start_heading}};
    return keel_internal_fit(&picked, KEEL_AUTO_SIZE, curves, deviation);
}

keel_status keel_fit_ring(const vec3s *stroke, size_t count, const keel_pick *picks,
                          size_t pick_count, keel_cubic *curves, keel_deviation *deviation) {
    const struct picked_stroke picked = {stroke, count, picks, pick_count, {ENDS_RING, 0}};
    return keel_internal_fit(&picked, KEEL_AUTO_SIZE, curves, deviation);
}
