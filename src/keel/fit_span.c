#include "fit_span.h"

/* For each sample of one line, the sample of the other that it is paired with. */
struct pairing {
    int on_curve[MOST_SAMPLES], on_stroke[MOST_SAMPLES];
};

struct trial {
    struct xz start_direction, end_direction;
    struct xz samples[MOST_SAMPLES]; /* at even steps of t */
    struct pairing pairing;
};

/* A place on a sampled line. */
struct foot {
    struct xz at;
    double fraction;
};

/* The shares of the start's handle, the end's handle and the end in a cubic's point at t. */
struct shares {
    double start_handle, end_handle, end;
};

static struct shares shares_at(double t) {
    const double s = 1 - t;
    return (struct shares){3 * s * s * t, 3 * s * t * t, t * t * (3 - 2 * t)};
}

void keel_internal_span_sample(struct fit_span *span, const vec3s *stroke, size_t first,
                               size_t last, int count, double unit) {
    const double length = keel_internal_ground_length(stroke, first, last);
    size_t segment = first;
    double passed = 0;
    double step = keel_internal_ground_length(stroke, first, first + 1);
    span->count = count;
    span->length = length / unit;
    for (int i = 0; i < count; i++) {
        const double goal = length * i / (count - 1);
        while (segment + 1 < last && passed + step < goal) {
            passed += step;
            segment++;
            step = keel_internal_ground_length(stroke, segment, segment + 1);
        }
        const struct xyz sample = i == count - 1
                                      ? xyz_between(stroke[first], stroke[last])
                                      : xyz_step(xyz_between(stroke[first], stroke[segment]),
                                                 xyz_between(stroke[segment], stroke[segment + 1]),
                                                 step > 0 ? smaller((goal - passed) / step, 1) : 0);
        span->samples[i] = (struct xz){sample.x / unit, sample.z / unit};
        span->heights[i] = sample.y / unit;
    }
}

/* Dynamic time warping: the cheapest pairing in which neither line ever goes backwards. Nearest
 * points alone would let the curve take a loop in the wrong order. */
static void pair_in_order(const struct fit_span *span, struct trial *trial) {
    const int count = span->count;
    double cost[MOST_SAMPLES + 1][MOST_SAMPLES + 1];
    for (int i = 0; i <= MOST_SAMPLES; i++) {
        cost[0][i] = cost[i][0] = i == 0 ? 0 : HUGE_VAL;
    }
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < count; j++) {
            cost[i + 1][j + 1] = xz_distance2(span->samples[i], trial->samples[j]) +
                                 smaller(smaller(cost[i][j], cost[i][j + 1]), cost[i + 1][j]);
        }
    }
    double best_on_curve = HUGE_VAL;
    double best_on_stroke = HUGE_VAL;
    for (int i = count - 1, j = count - 1; i >= 0 && j >= 0;) {
        const double gap = xz_distance2(span->samples[i], trial->samples[j]);
        if (gap < best_on_curve) {
            best_on_curve = gap;
            trial->pairing.on_curve[i] = j;
        }
        if (gap < best_on_stroke) {
            best_on_stroke = gap;
            trial->pairing.on_stroke[j] = i;
        }
        const bool both = cost[i][j] <= smaller(cost[i][j + 1], cost[i + 1][j]);
        const bool stroke_first = cost[i][j + 1] < cost[i + 1][j];
        if (both || stroke_first) {
            i--;
            best_on_curve = HUGE_VAL;
        }
        if (both || !stroke_first) {
            j--;
            best_on_stroke = HUGE_VAL;
        }
    }
}

static void start_trial(const struct fit_span *span, const double *unknowns, struct trial *trial) {
    trial->start_direction = direction_of(unknowns[START_ANGLE]);
    trial->end_direction = direction_of(unknowns[END_ANGLE]);
    trial->pairing = (struct pairing){0};
    for (int i = 0; i < span->count; i++) {
        const struct shares share = shares_at((double)i / (span->count - 1));
        struct xz at = xz_step((struct xz){0, 0}, span->samples[span->count - 1], share.end);
        at = xz_step(at, trial->start_direction, share.start_handle * unknowns[START_LENGTH]);
        trial->samples[i] =
            xz_step(at, trial->end_direction, -share.end_handle * unknowns[END_LENGTH]);
    }
    pair_in_order(span, trial);
}

/* The nearest place on the two segments that meet at sample `near`. */
static struct foot foot_near(const struct xz *line, int count, int near, struct xz point) {
    struct foot best = {line[near], (double)near};
    for (int i = near > 0 ? near - 1 : 0; i <= near && i + 1 < count; i++) {
        const double fraction = xz_nearest_fraction(point, line[i], line[i + 1]);
        const struct xz at = xz_mix(line[i], line[i + 1], fraction);
        if (xz_distance2(at, point) < xz_distance2(best.at, point)) {
            best = (struct foot){at, i + fraction};
        }
    }
    best.fraction /= count - 1;
    return best;
}

double keel_internal_span_misfit(const struct fit_span *span, const double *unknowns, int power,
                                 struct band_row *rows, double *total_weight) {
    struct trial trial;
    start_trial(span, unknowns, &trial);
    const int count = span->count;
    double misfit = 0;
    for (int k = 2; k < 2 * count - 2; k++) {
        const int i = k / 2;
        struct foot curve = {trial.samples[i], (double)i / (count - 1)};
        struct xz stroke = span->samples[i];
        if (k % 2 == 0) {
            curve = foot_near(trial.samples, count, trial.pairing.on_curve[i], stroke);
        } else {
            stroke = foot_near(span->samples, count, trial.pairing.on_stroke[i], curve.at).at;
        }
        /* Only movement along the gap closes it, so the curve is free to slide. */
        const struct xz gap = xz_sub(stroke, curve.at);
        const double gap2 = xz_dot(gap, gap);
        if (gap2 < 1e-24) {
            continue;
        }
        double weight = 1;
        for (int p = 2; p < power; p += 2) {
            weight *= gap2;
        }
        const struct shares share = shares_at(curve.fraction);
        const double slopes[BAND] = {
            share.start_handle * unknowns[START_LENGTH] * xz_cross(trial.start_direction, gap),
            share.start_handle * xz_dot(trial.start_direction, gap),
            -share.end_handle * xz_dot(trial.end_direction, gap),
            -share.end_handle * unknowns[END_LENGTH] * xz_cross(trial.end_direction, gap)};
        band_add(rows, slopes, gap2 / (power - 1), weight / gap2);
        *total_weight += weight;
        misfit += weight * gap2;
    }
    return misfit;
}

void keel_internal_span_heights(const struct fit_span *span, const double *unknowns,
                                struct band_row *rows) {
    struct trial trial;
    start_trial(span, unknowns, &trial);
    for (int i = 0; i < span->count; i++) {
        const struct shares share = shares_at(
            foot_near(trial.samples, span->count, trial.pairing.on_curve[i], span->samples[i])
                .fraction);
        const double slopes[BAND] = {[START_ANGLE] = share.start_handle * unknowns[START_LENGTH],
                                     [END_ANGLE] = -share.end_handle * unknowns[END_LENGTH]};
        band_add(rows, slopes, span->heights[i] - share.end * span->heights[span->count - 1], 1);
    }
    /* A slight pull towards level, for a curve whose pairing leaves a slope barely constrained. */
    rows[START_ANGLE].matrix[0] += 1e-3 * unknowns[START_LENGTH] * unknowns[START_LENGTH];
    rows[END_ANGLE].matrix[0] += 1e-3 * unknowns[END_LENGTH] * unknowns[END_LENGTH];
}
