#include "fit_span.h"

#include "../stroke/polyline.h"

/* A handle that is its span's reach away from the plain fit's must narrow the gaps by this share.
 */
static const double PLAINNESS = 0.25;
static const double LOOSE_PLAINNESS = 0.03; /* once the stroke's order is given up */

/* The plain fit's typical miss, as a share of the reach, at which calm() draws it halfway in. */
static const double HOPELESS_MISS = 0.35;

/* For each sample of one line, the sample of the other that it is paired with. */
struct pairing {
    int on_curve[MAX_SAMPLES], on_stroke[MAX_SAMPLES];
};

struct trial {
    struct xz start_direction, end_direction;
    struct xz samples[MAX_SAMPLES]; /* at even steps of t */
    struct pairing pairing;
};

/* A place on a sampled line. */
struct foot {
    struct xz at;
    double fraction;
};

struct pacer keel_internal_pacer(const vec3s *points, size_t count) {
    return (struct pacer){points, count, 0, 0, keel_internal_ground_length(points, 0, 1)};
}

struct xyz keel_internal_pace_to(struct pacer *pacer, double distance) {
    while (pacer->segment + 2 < pacer->count && pacer->passed + pacer->step < distance) {
        pacer->passed += pacer->step;
        pacer->segment++;
        pacer->step =
            keel_internal_ground_length(pacer->points, pacer->segment, pacer->segment + 1);
    }
    const vec3s *from = &pacer->points[pacer->segment];
    return xyz_step(xyz_between(pacer->points[0], from[0]), xyz_between(from[0], from[1]),
                    pacer->step > 0 ? smaller((distance - pacer->passed) / pacer->step, 1) : 0);
}

/* The plain fit pairs sample i with t = i / last. That is linear least squares in the two handles,
 * so it has one answer, which moves smoothly as the stroke does. */
static void fit_plainly(struct fit_span *span) {
    const int last = span->count - 1;
    double same = 0;
    double mixed = 0;
    struct xz start = {0, 0};
    struct xz end = {0, 0};
    for (int i = 1; i < last; i++) {
        const struct shares share = shares_at((double)i / last);
        const struct xz rest = xz_step(span->samples[i], span->samples[last], -share.end);
        same += share.start_handle * share.start_handle;
        mixed += share.start_handle * share.end_handle;
        start = xz_step(start, rest, share.start_handle);
        end = xz_step(end, rest, share.end_handle);
    }
    const double scale = 1 / (same * same - mixed * mixed);
    const struct xz zero = {0, 0};
    span->plain[0] = xz_step(xz_step(zero, start, same * scale), end, -mixed * scale);
    span->plain[1] = xz_step(xz_step(zero, start, mixed * scale), end, -same * scale);
}

/* Where the stroke loops more than one cubic can, the plain fit misses widely, and swings far out
 * to do even that well. The more it misses, the more its handles are drawn in to the chord's. */
static void calm(struct fit_span *span) {
    const int last = span->count - 1;
    double miss2 = 0;
    for (int i = 1; i < last; i++) {
        const struct shares share = shares_at((double)i / last);
        struct xz rest = xz_step(span->samples[i], span->samples[last], -share.end);
        rest = xz_step(rest, span->plain[0], -share.start_handle);
        rest = xz_step(rest, span->plain[1], share.end_handle);
        miss2 += xz_dot(rest, rest) / last;
    }
    const double hopeless2 = HOPELESS_MISS * HOPELESS_MISS * span->reach2;
    const double share = miss2 > 0 ? miss2 * miss2 / (miss2 * miss2 + hopeless2 * hopeless2) : 0;
    const struct xz third = {span->samples[last].x / 3, span->samples[last].z / 3};
    span->plain[0] = xz_mix(span->plain[0], third, share);
    span->plain[1] = xz_mix(span->plain[1], third, share);
}

void keel_internal_span_sample(struct fit_span *span, const vec3s *points, size_t count,
                               int sample_count, double unit) {
    const double length = keel_internal_ground_length(points, 0, count - 1);
    struct pacer pacer = keel_internal_pacer(points, count);
    *span = (struct fit_span){.count = sample_count, .length = length / unit};
    for (int i = 0; i < sample_count; i++) {
        const struct xyz sample =
            i == sample_count - 1 ? xyz_between(points[0], points[count - 1])
                                  : keel_internal_pace_to(&pacer, length * i / (sample_count - 1));
        span->samples[i] = (struct xz){sample.x / unit, sample.z / unit};
        span->heights[i] = sample.y / unit;
        span->reach2 = larger(span->reach2, xz_dot(span->samples[i], span->samples[i]));
        span->lowest = smaller(span->lowest, span->heights[i]);
        span->highest = larger(span->highest, span->heights[i]);
    }
    fit_plainly(span);
    calm(span);
}

/* Dynamic time warping: the cheapest pairing in which neither line ever goes backwards. Nearest
 * points alone would let the curve take a loop in the wrong order. */
static void pair_in_order(const struct fit_span *span, struct trial *trial) {
    const int count = span->count;
    double cost[MAX_SAMPLES + 1][MAX_SAMPLES + 1];
    for (int i = 0; i <= MAX_SAMPLES; i++) {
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

static int nearest_sample(const struct xz *line, int count, struct xz point) {
    int nearest = 0;
    for (int i = 1; i < count; i++) {
        nearest = xz_distance2(line[i], point) < xz_distance2(line[nearest], point) ? i : nearest;
    }
    return nearest;
}

static void pair_in_any_order(const struct fit_span *span, struct trial *trial) {
    for (int i = 0; i < span->count; i++) {
        trial->pairing.on_curve[i] = nearest_sample(trial->samples, span->count, span->samples[i]);
        trial->pairing.on_stroke[i] = nearest_sample(span->samples, span->count, trial->samples[i]);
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
    (span->any_order ? pair_in_any_order : pair_in_order)(span, trial);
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

static double even_power(double square, int power) {
    double result = 1;
    for (int p = 0; p < power; p += 2) {
        result *= square;
    }
    return result;
}

/* With u and v the handles' directions, a and b their lengths, and C the chord, a point is
 *
 *     B(t) = end(t) C + start_handle(t) a u - end_handle(t) b v
 *
 * and turning u by an angle moves it along u', square to u. Only movement along a gap g closes it,
 * so the curve is free to slide, and |g| times the gap's row of the Jacobian is
 *
 *     start_handle a (u'.g),  start_handle (u.g),  -end_handle (v.g),  -end_handle b (v'.g)
 *
 * Newton's step on |g|^p closes 1 / (p - 1) of the gap, with weight |g|^(p - 2). */
static double add_gaps(const struct fit_span *span, const struct trial *trial,
                       const double *unknowns, int power, double scale, struct band_row *rows,
                       double *total_weight) {
    const int count = span->count;
    double sum = 0;
    for (int k = 2; k < 2 * count - 2; k++) {
        const int i = k / 2;
        struct foot curve = {trial->samples[i], (double)i / (count - 1)};
        struct xz stroke = span->samples[i];
        if (k % 2 == 0) {
            curve = foot_near(trial->samples, count, trial->pairing.on_curve[i], stroke);
        } else {
            stroke = foot_near(span->samples, count, trial->pairing.on_stroke[i], curve.at).at;
        }
        const struct xz gap = xz_sub(stroke, curve.at);
        const double gap2 = xz_dot(gap, gap);
        if (gap2 < 1e-24) {
            continue;
        }
        const double weight = scale * even_power(gap2, power - 2);
        const struct shares share = shares_at(curve.fraction);
        const double slopes[BAND] = {
            share.start_handle * unknowns[START_LENGTH] * xz_cross(trial->start_direction, gap),
            share.start_handle * xz_dot(trial->start_direction, gap),
            -share.end_handle * xz_dot(trial->end_direction, gap),
            -share.end_handle * unknowns[END_LENGTH] * xz_cross(trial->end_direction, gap)};
        band_add(rows, slopes, gap2 / (power - 1), weight / gap2);
        *total_weight += weight;
        sum += weight * gap2;
    }
    return sum;
}

/* The gaps' sum S is scaled by (1 + R)^p, where R is the handles' squared distance from the plain
 * fit's. By the product rule, that adds p S dR / (1 + R) to the gradient. */
double keel_internal_span_misfit(const struct fit_span *span, const double *unknowns, int power,
                                 struct band_row *rows, double *total_weight) {
    struct trial trial;
    start_trial(span, unknowns, &trial);
    const struct xz u = trial.start_direction;
    const struct xz v = trial.end_direction;
    const struct xz start = xz_step(span->plain[0], u, -unknowns[START_LENGTH]);
    const struct xz end = xz_step(span->plain[1], v, -unknowns[END_LENGTH]);
    const double pull =
        span->reach2 > 0 ? (span->any_order ? LOOSE_PLAINNESS : PLAINNESS) / span->reach2 : 0;
    const double cost = 1 + pull * (xz_dot(start, start) + xz_dot(end, end));
    const double misfit =
        add_gaps(span, &trial, unknowns, power, even_power(cost * cost, power), rows, total_weight);

    const double weight = 2 * misfit * pull / ((power - 1) * cost);
    const double slopes[BAND] = {unknowns[START_LENGTH], 1, 1, unknowns[END_LENGTH]};
    const double goals[BAND] = {xz_cross(u, start), xz_dot(u, start), xz_dot(v, end),
                                xz_cross(v, end)};
    for (int i = 0; i < BAND; i++) {
        rows[i].matrix[0] += weight * slopes[i] * slopes[i];
        rows[i].rhs += weight * slopes[i] * goals[i];
    }
    return misfit;
}

void keel_internal_span_pair(const struct fit_span *span, const double *unknowns,
                             double t[MAX_SAMPLES]) {
    struct trial trial;
    start_trial(span, unknowns, &trial);
    for (int i = 0; i < span->count; i++) {
        t[i] = foot_near(trial.samples, span->count, trial.pairing.on_curve[i], span->samples[i])
                   .fraction;
    }
}
