/* The unknowns x are an angle for each waypoint and a length for each handle. They minimise
 *
 *     log(E) / p + T,    E = sum over spans of (1 + R)^p (sum of |gap|^p)
 *
 * A gap runs from a sample of the stroke to the cubic, or back, as time warping pairs them. As p
 * doubles from 2 to 16, E^(1/p) comes ever closer to the widest gap. R grows as a span's handles
 * leave its plain fit (fit_span.c): where one cubic can't follow the stroke, many shapes miss about
 * equally, and R picks the same one each time. T grows with turns much sharper than the stroke's
 * (fit_span.c). It is left out while p is 2, as a curve may have to pass through a cusp to gain or
 * lose a loop. R and T cost a share of the gaps, so neither holds back a fit that is nearly exact.
 *
 * Each step is Levenberg-Marquardt's, with the pairing held still:
 *
 *     (J' W J + damping D) step = J' W r
 *
 * J has a row for each gap, W is their weights, and r is how far each is to close. A row touches
 * four neighbouring unknowns, so the system is banded and takes linear time. D measures how far the
 * handles' tips move: 1 for a length, and length² for an angle, times the span's total weight. That
 * makes the damping a pure number at any size and power. It falls after a step that lowers the
 * objective. After one that doesn't, it rises, and the step is taken again, shorter. */
#include <keel/chain.h>
#include <keel/fit.h>

#include "../core/ends.h"
#include "../stroke/hausdorff.h"
#include "fit_span.h"

#include <string.h>

/* As shares of the span's length. */
static const double SHORTEST_FIRST_HANDLE = 0.12;
static const double LONGEST_HANDLE = 2;

static const double FIRST_DAMPING = 0.01;

/* A step that changes the gaps by less than this share is the last at its power. */
static const double SETTLED_CHANGE = 5e-4;

/* A fit within this share of the stroke's length gets more steps. A poorer one would only wander
 * among shapes that miss about equally, and so jump as the stroke is drawn. */
static const double WORTH_POLISHING = 0.02;

enum { SAMPLE_BUDGET = 128, FEWEST_SAMPLES = 8, STEPS = 6, FINAL_POWER = 16, LEVELLINGS = 8 };

struct fitter {
    struct fit_span *spans;
    size_t span_count, unknown_count;
    double unit;
    struct ends ends;
    struct angles start; /* the range of the first unknown */
    double *current, *candidate;
    struct band_row *rows, *next_rows, *seam_rows;
    double *weights, *next_weights; /* of each span's equations */
};

static double objective(const struct fitter *f, const double *unknowns, int power,
                        struct band_row *rows, double *weights) {
    memset(rows, 0, f->unknown_count * sizeof *rows);
    double misfit = 0;
    for (size_t i = 0; i < f->span_count; i++) {
        const size_t at = i * UNKNOWNS_PER_SPAN;
        weights[i] = 0;
        misfit +=
            keel_internal_span_misfit(&f->spans[i], unknowns + at, power, rows + at, weights + i);
    }
    /* The rows so far are those of E / (p (p - 1)), or log(E) / p times E / (p - 1). */
    const double weight = 2 * misfit / (power - 1);
    double sharpness = 0;
    for (size_t i = 0; power > 2 && i < f->span_count; i++) {
        const size_t at = i * UNKNOWNS_PER_SPAN;
        sharpness += keel_internal_span_sharpness(&f->spans[i], unknowns + at, weight, rows + at);
    }
    return misfit > 0 ? logarithm(misfit) / power + sharpness : -HUGE_VAL;
}

/* Solves A x = b for `rows`. A held start has x[0] = 0. A ring has c.x = 0, with c = (1, 0, ..., 0,
 * -1), which is outside the band: x = y - z (c.y) / (c.z), where A y = b and A z = c. */
static void solve_step(const struct fitter *f, struct band_row *rows, bool start_is_held) {
    const size_t last = f->unknown_count - 1;
    struct band_row *seam = f->seam_rows;
    if (start_is_held) {
        rows[0] = (struct band_row){0};
    }
    for (size_t i = 0; f->ends.ring && i <= last; i++) {
        seam[i] = rows[i];
        seam[i].rhs = (i == 0) - (i == last);
    }
    band_solve(rows, f->unknown_count);
    if (f->ends.ring) {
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
        const double *x = f->current + i * UNKNOWNS_PER_SPAN;
        struct band_row *rows = step + i * UNKNOWNS_PER_SPAN;
        const double hold = damping * f->weights[i];
        rows[START_ANGLE].matrix[0] += hold * x[START_LENGTH] * x[START_LENGTH];
        rows[START_LENGTH].matrix[0] += hold;
        rows[END_LENGTH].matrix[0] += hold;
        rows[END_ANGLE].matrix[0] += hold * x[END_LENGTH] * x[END_LENGTH];
    }
    solve_step(f, step,
               step[0].rhs < 0 ? f->current[0] <= f->start.low : f->current[0] >= f->start.high);
    for (size_t i = 0; i < f->unknown_count; i++) {
        if (i % UNKNOWNS_PER_SPAN == START_ANGLE) {
            f->candidate[i] = f->current[i] + clamped(step[i].rhs, -1, 1);
        } else {
            const struct fit_span *span = &f->spans[i / UNKNOWNS_PER_SPAN];
            f->candidate[i] = clamped(f->current[i] + step[i].rhs,
                                      span->shortest[i % UNKNOWNS_PER_SPAN == END_LENGTH],
                                      LONGEST_HANDLE * span->length);
        }
    }
    f->candidate[0] = clamped(f->candidate[0], f->start.low, f->start.high);
}

static int steps_for(double least) {
    return !isfinite(least) ? 0 : least < logarithm(WORTH_POLISHING) ? 2 * STEPS : STEPS;
}

static void descend(const struct fitter *f, int power) {
    double damping = FIRST_DAMPING;
    double least = objective(f, f->current, power, f->rows, f->weights);
    for (int step = 0; step < steps_for(least); step++) {
        propose_step(f, damping);
        const double tried = objective(f, f->candidate, power, f->next_rows, f->next_weights);
        const bool has_settled = fabs(tried - least) < SETTLED_CHANGE;
        if (tried < least) {
            least = tried;
            memcpy(f->current, f->candidate, f->unknown_count * sizeof *f->current);
            memcpy(f->rows, f->next_rows, f->unknown_count * sizeof *f->rows);
            memcpy(f->weights, f->next_weights, f->span_count * sizeof *f->weights);
            damping /= 3;
        } else {
            damping *= 8;
        }
        if (has_settled) {
            return;
        }
    }
}

static double first_length(const struct fit_span *span, struct xz handle) {
    return clamped(xz_length(handle), SHORTEST_FIRST_HANDLE * span->length,
                   LONGEST_HANDLE * span->length);
}

/* The plain fit, with the two handles of each joint brought into line. */
static void first_guess(const struct fitter *f) {
    const bool ring = f->ends.ring;
    struct xz arriving = ring ? f->spans[f->span_count - 1].plain[1] : (struct xz){0, 0};
    for (size_t i = 0; i < f->span_count; i++) {
        const struct fit_span *span = &f->spans[i];
        double *x = f->current + i * UNKNOWNS_PER_SPAN;
        x[START_ANGLE] = angle_of(xz_step(arriving, span->plain[0], 1));
        x[START_LENGTH] = first_length(span, span->plain[0]);
        x[END_LENGTH] = first_length(span, span->plain[1]);
        arriving = span->plain[1];
    }
    if (isfinite(f->start.low)) {
        const double middle = (f->start.low + f->start.high) / 2;
        f->current[0] = clamped(middle + angle_of(unit_at(f->current[0] - middle)), f->start.low,
                                f->start.high);
    }
    f->current[f->unknown_count - 1] = ring ? f->current[0] : angle_of(arriving);
}

/* Goes on from the fit so far, which takes the plain fit's place as the shape to stay near. */
static void descend_in_any_order(const struct fitter *f) {
    for (size_t i = 0; i < f->span_count; i++) {
        const double *x = f->current + i * UNKNOWNS_PER_SPAN;
        f->spans[i].any_order = true;
        f->spans[i].plain[0] = xz_scale(unit_at(x[START_ANGLE]), x[START_LENGTH]);
        f->spans[i].plain[1] = xz_scale(unit_at(x[END_ANGLE]), x[END_LENGTH]);
    }
    descend(f, FINAL_POWER / 2);
    descend(f, FINAL_POWER);
}

/* Leaves each waypoint's slope in the rhs of its angle's row. */
static void fit_slopes(const struct fitter *f) {
    memset(f->rows, 0, f->unknown_count * sizeof *f->rows);
    for (size_t i = 0; i < f->span_count; i++) {
        const size_t at = i * UNKNOWNS_PER_SPAN;
        keel_internal_span_heights(&f->spans[i], f->current + at, f->rows + at);
    }
    solve_step(f, f->rows, f->ends.headed);
    double *last = &f->rows[f->ends.ring ? 0 : f->unknown_count - 1].rhs;
    bool flattened = true;
    for (int pass = 0; flattened && pass < LEVELLINGS; pass++) {
        flattened = false;
        for (size_t i = 0; i < f->span_count; i++) {
            const size_t at = i * UNKNOWNS_PER_SPAN;
            double *end = i + 1 < f->span_count ? &f->rows[at + END_ANGLE].rhs : last;
            flattened |=
                keel_internal_span_level(&f->spans[i], f->current + at, &f->rows[at].rhs, end);
        }
    }
    f->rows[f->unknown_count - 1].rhs = *last;
}

static vec3s handle_from(vec3s waypoint, double angle, double slope, double length) {
    const struct xz direction = unit_at(angle);
    return handle_tip(waypoint, (struct xyz){direction.x, slope, direction.z}, length);
}

static void write_handles(const struct fitter *f, keel_cubic *curves) {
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

static void read_stroke(struct fitter *f, const struct picked_stroke *stroke) {
    const int samples =
        (int)clamped(SAMPLE_BUDGET / (double)f->span_count, FEWEST_SAMPLES, MAX_SAMPLES);
    for (size_t i = 0; i < f->span_count; i++) {
        const size_t first = stroke->picks[i].index;
        keel_internal_span_sample(&f->spans[i], stroke->points + first,
                                  stroke->picks[i + 1].index - first + 1, samples, f->unit);
    }
    keel_internal_allow_turns(stroke->points, stroke->count, f->unit, f->ends.ring, f->spans,
                              f->span_count);
    f->start = (struct angles){-HUGE_VAL, HUGE_VAL};
    if (f->ends.headed) {
        f->start.low = f->start.high = angle_of(direction_of(f->ends.start_heading));
    } else if (!f->ends.ring) {
        f->start =
            keel_internal_start_angles(stroke->points, stroke->count, f->unit, f->spans[0].length);
    }
}

/* Moves the handles of `curves`, whose ends are already the waypoints. With `any_order`, it then
 * narrows the gaps further by giving up the order in which the stroke was drawn. */
static keel_status fit_handles(const struct picked_stroke *stroke, bool any_order,
                               keel_cubic *curves) {
    const size_t span_count = stroke->pick_count - 1;
    const size_t n = UNKNOWNS_PER_SPAN * span_count + 1;
    struct fitter f = {.span_count = span_count, .unknown_count = n, .ends = stroke->ends};
    f.unit = ground_length(stroke->points, stroke->count);
    if (f.unit == 0) {
        return KEEL_OK;
    }
    f.spans = keel_internal_zeroed(span_count, sizeof *f.spans);
    f.current = keel_internal_zeroed(2 * n + 2 * span_count, sizeof *f.current);
    f.rows = keel_internal_zeroed(3 * n, sizeof *f.rows);
    const bool allocated = f.spans && f.current && f.rows;
    if (allocated) {
        f.candidate = f.current + n;
        f.weights = f.candidate + n;
        f.next_weights = f.weights + span_count;
        f.next_rows = f.rows + n;
        f.seam_rows = f.next_rows + n;
        read_stroke(&f, stroke);
        first_guess(&f);
        for (int power = 2; power <= FINAL_POWER; power *= 2) {
            descend(&f, power);
        }
        if (any_order) {
            descend_in_any_order(&f);
        }
        fit_slopes(&f);
        write_handles(&f, curves);
    }
    keel_internal_free(f.spans);
    keel_internal_free(f.current);
    keel_internal_free(f.rows);
    return allocated ? KEEL_OK : KEEL_ERROR_NO_MEMORY;
}

/* A fit is never farther from its stroke than the chain is. */

/* Where a stroke loops more than its cubics can, the chain may come closer by luck. Leaping to it
 * would make the route jump as the stroke is drawn. So the fit gives way by these shares in turn:
 * first to a fit that ignores the stroke's order, as deviation does, and only then to the chain. */
static const double CONCESSIONS[] = {0.1, 0.25, 0.5, 0.75, 0.95};

struct best_fit {
    struct polyline *drawn;
    size_t count;
    keel_cubic *best, *fitted, *unordered, *between;
    keel_deviation deviation;  /* the best's, which is the chain until something beats it */
    bool decided, is_measured; /* the second, if the caller wants the deviation */
};

static void keep_if_closer(struct best_fit *c, const keel_cubic *curves, keel_deviation deviation) {
    if (deviation.distance < c->deviation.distance) {
        memcpy(c->best, curves, c->count * sizeof *curves);
        c->deviation = deviation;
        c->decided = true;
    }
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
           (!stroke->ends.ring || same_point(stroke->points[0], stroke->points[last]));
}

/* Direction and length are mixed apart, which keeps a joint's two handles in line. */
static vec3s handle_between(vec3s waypoint, vec3s from, vec3s to, double share) {
    const struct xyz a = xyz_between(waypoint, from);
    const struct xyz b = xyz_between(waypoint, to);
    const double a_length = xyz_length(a);
    const double b_length = xyz_length(b);
    const struct xyz direction = xyz_step(xyz_scale(a, a_length > 0 ? (1 - share) / a_length : 0),
                                          b, b_length > 0 ? share / b_length : 0);
    const double length = a_length + (b_length - a_length) * share;
    return handle_tip(waypoint, direction,
                      xyz_length(direction) > 0 ? length / xyz_length(direction) : 0);
}

static keel_cubic blend_cubics(const vec3s *from, const vec3s *to, double share) {
    return (keel_cubic){{from[0], handle_between(from[0], from[1], to[1], share),
                         handle_between(from[3], from[2], to[2], share), from[3]}};
}

static keel_status concede(struct best_fit *c, const keel_cubic *goal) {
    for (size_t i = 0; i < sizeof CONCESSIONS / sizeof CONCESSIONS[0] && !c->decided; i++) {
        for (size_t j = 0; j < c->count; j++) {
            c->between[j] = blend_cubics(c->fitted[j].control, goal[j].control, CONCESSIONS[i]);
        }
        keel_deviation measured;
        const keel_status status = keel_internal_hausdorff(c->drawn, c->between, c->count,
                                                           c->deviation.distance, &measured);
        if (status != KEEL_OK) {
            return status;
        }
        keep_if_closer(c, c->between, measured);
    }
    return KEEL_OK;
}

static keel_status choose_fit(struct best_fit *c, const struct picked_stroke *stroke) {
    keel_deviation measured;
    keel_status status = fit_handles(stroke, false, c->fitted);
    bool is_closer = false;
    if (status == KEEL_OK && !c->is_measured) {
        status = keel_internal_is_far_closer(c->drawn, c->fitted, c->best, c->count, &is_closer);
    }
    if (is_closer) {
        memcpy(c->best, c->fitted, c->count * sizeof *c->best);
        return KEEL_OK;
    }
    if (status == KEEL_OK) {
        status = keel_internal_hausdorff(c->drawn, c->fitted, c->count, HUGE_VAL, &measured);
    }
    if (status == KEEL_OK) {
        status =
            keel_internal_hausdorff(c->drawn, c->best, c->count, measured.distance, &c->deviation);
    }
    if (status != KEEL_OK || c->deviation.distance == 0) {
        return status;
    }
    keep_if_closer(c, c->fitted, measured);
    if (!c->decided) {
        status = fit_handles(stroke, true, c->unordered);
    }
    if (status == KEEL_OK) {
        status = concede(c, c->unordered);
    }
    return status == KEEL_OK ? concede(c, c->best) : status;
}

keel_status keel_internal_fit(const struct picked_stroke *stroke, double tangent_size,
                              keel_cubic *curves, keel_deviation *deviation) {
    if (deviation) {
        *deviation = (keel_deviation){0};
    }
    keel_status status = keel_internal_check_points(stroke->points, stroke->count);
    if (status != KEEL_OK || stroke->pick_count < 2) {
        return status;
    }
    const size_t count = stroke->pick_count - 1;
    status = stroke->picks && picks_span_stroke(stroke)
                 ? keel_internal_chain_picks(stroke, tangent_size, curves)
                 : KEEL_ERROR_ARGUMENT;
    status = status == KEEL_OK ? keel_internal_check_cubics(curves, count) : status;
    if (status != KEEL_OK) {
        return status;
    }
    struct best_fit c = {.count = count, .best = curves, .is_measured = deviation != NULL};
    c.fitted = keel_internal_zeroed(3 * count, sizeof *c.fitted);
    c.drawn = keel_internal_trace_stroke(stroke->points, stroke->count);
    status = KEEL_ERROR_NO_MEMORY;
    if (c.fitted && c.drawn) {
        c.unordered = c.fitted + count;
        c.between = c.unordered + count;
        memcpy(c.fitted, curves, count * sizeof *curves);
        memcpy(c.unordered, curves, count * sizeof *curves);
        status = choose_fit(&c, stroke);
    }
    if (deviation) {
        *deviation = c.deviation;
    }
    keel_internal_drop_stroke(c.drawn);
    keel_internal_free(c.fitted);
    return status;
}

keel_status keel_fit(const vec3s *stroke, size_t count, const keel_pick *picks, size_t pick_count,
                     double tangent_size, keel_cubic *curves, keel_deviation *deviation) {
    const struct picked_stroke picked = {stroke, count, picks, pick_count, {0}};
    return keel_internal_fit(&picked, tangent_size, curves, deviation);
}

keel_status keel_fit_from(double start_heading, const vec3s *stroke, size_t count,
                          const keel_pick *picks, size_t pick_count, keel_cubic *curves,
                          keel_deviation *deviation) {
    const struct picked_stroke picked = {
        stroke, count, picks, pick_count, {.headed = true, .start_heading = start_heading}};
    return keel_internal_fit(&picked, KEEL_AUTO_SIZE, curves, deviation);
}

keel_status keel_fit_ring(const vec3s *stroke, size_t count, const keel_pick *picks,
                          size_t pick_count, keel_cubic *curves, keel_deviation *deviation) {
    const struct picked_stroke picked = {stroke, count, picks, pick_count, {.ring = true}};
    return keel_internal_fit(&picked, KEEL_AUTO_SIZE, curves, deviation);
}
