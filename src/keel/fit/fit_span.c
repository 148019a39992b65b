#include "fit_span.h"

#include <string.h>

/* A handle that is its span's reach away from the plain fit's must narrow the gaps by this share.
 */
static const double PLAINNESS = 0.25;
static const double LOOSE_PLAINNESS = 0.03; /* once the stroke's order is given up */

/* The plain fit's typical miss, as a share of the reach, at which calm() draws it halfway in. */
static const double HOPELESS_MISS = 0.35;

/* A pairing serves until the handles have moved by this share of the way between two samples. */
static const double STALE_PAIRING = 0.15;

struct trial {
    struct xz start_direction, end_direction;
    struct xz samples[MAX_SAMPLES]; /* at even steps of t */
};

/* A place on a sampled line. */
struct foot {
    struct xz at;
    double index;
};

/* Evenly spaced points of a stroke, asked for in rising order. */
struct pacer {
    const vec3s *points;
    size_t count, segment;
    double passed, step;
};

static struct pacer pacer_of(const vec3s *points, size_t count) {
    return (struct pacer){points, count, 0, 0, ground_distance(points[0], points[1])};
}

/* From the first point to the place at `distance` over the ground. */
static struct xyz pace_to(struct pacer *pacer, double distance) {
    while (pacer->segment + 2 < pacer->count && pacer->passed + pacer->step < distance) {
        pacer->passed += pacer->step;
        pacer->segment++;
        pacer->step =
            ground_distance(pacer->points[pacer->segment], pacer->points[pacer->segment + 1]);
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
    span->plain[0] = xz_step(xz_scale(start, same * scale), end, -mixed * scale);
    span->plain[1] = xz_step(xz_scale(start, mixed * scale), end, -same * scale);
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
    const double length = ground_length(points, count);
    struct pacer pacer = pacer_of(points, count);
    *span = (struct fit_span){.count = sample_count, .length = length / unit};
    for (int i = 0; i < sample_count; i++) {
        const struct xyz sample = i == sample_count - 1
                                      ? xyz_between(points[0], points[count - 1])
                                      : pace_to(&pacer, length * i / (sample_count - 1));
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
 * points alone would let the curve take a loop in the wrong order.
 *
 * The cost of the way to the stroke's sample i and the curve's j is cost[i + j + 2][i + 1]. A row
 * then depends only on the two before it, so the compiler can do four floats at once. */
enum { AT_ONCE = 4, WARP_WIDTH = MAX_SAMPLES + 2 * AT_ONCE };

static inline float cheaper(float a, float b) {
    return a < b ? a : b;
}

static void warp(const struct fit_span *span, const struct trial *trial, float cost[][WARP_WIDTH]) {
    const int count = span->count;
    /* The curve runs backwards, and beyond its ends it is out of reach. */
    float stroke[2][WARP_WIDTH] = {{0}};
    float curve[2][WARP_WIDTH];
    for (int i = 0; i < WARP_WIDTH; i++) {
        curve[0][i] = curve[1][i] = cost[0][i] = cost[1][i] = HUGE_VALF;
    }
    for (int i = 0; i < count; i++) {
        stroke[0][i] = (float)span->samples[i].x;
        stroke[1][i] = (float)span->samples[i].z;
        curve[0][AT_ONCE + count - 1 - i] = (float)trial->samples[i].x;
        curve[1][AT_ONCE + count - 1 - i] = (float)trial->samples[i].z;
    }
    cost[0][0] = 0;
    for (int sum = 0; sum < 2 * count - 1; sum++) {
        const int shift = AT_ONCE + count - 1 - sum;
        int i = sum < count ? 0 : (sum - count + 1) / AT_ONCE * AT_ONCE;
        cost[sum + 2][i] = HUGE_VALF;
        for (; i <= sum + 1 && i < count; i += AT_ONCE) {
            float cells[AT_ONCE];
            for (int k = 0; k < AT_ONCE; k++) {
                const float x = stroke[0][i + k] - curve[0][shift + i + k];
                const float z = stroke[1][i + k] - curve[1][shift + i + k];
                cells[k] = x * x + z * z +
                           cheaper(cheaper(cost[sum][i + k], cost[sum + 1][i + k]),
                                   cost[sum + 1][i + k + 1]);
            }
            memcpy(&cost[sum + 2][i + 1], cells, sizeof cells);
        }
        memcpy(&cost[sum + 2][i + 1], cost[1], AT_ONCE * sizeof(float));
    }
}

static void pair_in_order(struct fit_span *span, const struct trial *trial) {
    float cost[2 * MAX_SAMPLES + 1][WARP_WIDTH];
    warp(span, trial, cost);
    double best_on_curve = HUGE_VAL;
    double best_on_stroke = HUGE_VAL;
    for (int i = span->count - 1, j = i; i >= 0 && j >= 0;) {
        const double gap = xz_distance2(span->samples[i], trial->samples[j]);
        if (gap < best_on_curve) {
            best_on_curve = gap;
            span->on_curve[i] = j;
        }
        if (gap < best_on_stroke) {
            best_on_stroke = gap;
            span->on_stroke[j] = i;
        }
        const float *before = &cost[i + j + 1][i];
        const bool both = cost[i + j][i] <= cheaper(before[0], before[1]);
        const bool stroke_first = before[0] < before[1];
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

static void pair_in_any_order(struct fit_span *span, const struct trial *trial) {
    for (int i = 0; i < span->count; i++) {
        span->on_curve[i] = nearest_sample(trial->samples, span->count, span->samples[i]);
        span->on_stroke[i] = nearest_sample(span->samples, span->count, trial->samples[i]);
    }
}

static void start_trial(struct fit_span *span, const double *unknowns, struct trial *trial) {
    trial->start_direction = unit_at(unknowns[START_ANGLE]);
    trial->end_direction = unit_at(unknowns[END_ANGLE]);

    for (int i = 0; i < span->count; i++) {
        const struct shares share = shares_at((double)i / (span->count - 1));
        struct xz at = xz_scale(span->samples[span->count - 1], share.end);
        at = xz_step(at, trial->start_direction, share.start_handle * unknowns[START_LENGTH]);
        trial->samples[i] =
            xz_step(at, trial->end_direction, -share.end_handle * unknowns[END_LENGTH]);
    }
    const struct xz tips[] = {xz_scale(trial->start_direction, unknowns[START_LENGTH]),
                              xz_scale(trial->end_direction, unknowns[END_LENGTH])};
    const double moved2 =
        xz_distance2(tips[0], span->paired_tips[0]) + xz_distance2(tips[1], span->paired_tips[1]);

    if (span->any_order || sqrt(moved2) * span->count >= STALE_PAIRING * span->length) {
        (span->any_order ? pair_in_any_order : pair_in_order)(span, trial);
        memcpy(span->paired_tips, tips, sizeof tips);
    }
}

/* The nearest place on the two segments that meet at sample `near`. */
static inline struct foot foot_near(const struct xz *line, int count, int near, struct xz point) {
    const struct xz offset = xz_sub(point, line[near]);
    const struct xz edges[2] = {xz_sub(line[near - (near > 0)], line[near]),
                                xz_sub(line[near + (near + 1 < count)], line[near])};
    const double along[2] = {xz_dot(offset, edges[0]), xz_dot(offset, edges[1])};
    const double lengths2[2] = {xz_dot(edges[0], edges[0]) + 1e-30,
                                xz_dot(edges[1], edges[1]) + 1e-30};
    const int side =
        along[1] * fabs(along[1]) * lengths2[0] > along[0] * fabs(along[0]) * lengths2[1];
    const double share =
        smaller((along[side] + fabs(along[side])) / 2, lengths2[side]) / lengths2[side];
    return (struct foot){xz_step(line[near], edges[side], share), near + (2 * side - 1) * share};
}

/* For a power that is a power of two, as all are. */
static double even_power(double square, int power) {
    for (; power > 2; power /= 2) {
        square *= square;
    }
    return square;
}

/* A step need not be exact, so its equations are summed in floats, four gaps at a time. */
struct gap_rows {
    float x[2 * MAX_SAMPLES], z[2 * MAX_SAMPLES], t[2 * MAX_SAMPLES], weight[2 * MAX_SAMPLES];
    int count;
};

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
static void add_gap_rows(const struct gap_rows *gaps, const struct trial *trial,
                         const double *unknowns, double closing, double scale,
                         struct band_row *rows) {
    const float u[] = {(float)trial->start_direction.x, (float)trial->start_direction.z};
    const float v[] = {(float)trial->end_direction.x, (float)trial->end_direction.z};
    float sums[BAND][BAND + 1][AT_ONCE] = {{{0}}};
    for (int first = 0; first < gaps->count; first += AT_ONCE) {
        float slopes[BAND + 1][AT_ONCE];
        for (int k = 0; k < AT_ONCE; k++) {
            const float x = gaps->x[first + k];
            const float z = gaps->z[first + k];
            const float t = gaps->t[first + k];
            const float start = 3 * t * (1 - t) * (1 - t);
            const float end = -3 * t * (1 - t) * t;
            slopes[START_ANGLE][k] = start * (u[0] * z - u[1] * x);
            slopes[START_LENGTH][k] = start * (u[0] * x + u[1] * z);
            slopes[END_LENGTH][k] = end * (v[0] * x + v[1] * z);
            slopes[END_ANGLE][k] = end * (v[0] * z - v[1] * x);
            slopes[BAND][k] = x * x + z * z;
        }
        for (int i = 0; i < BAND; i++) {
            for (int j = 0; j <= BAND; j++) {
                for (int k = 0; k < AT_ONCE; k++) {
                    sums[i][j][k] += gaps->weight[first + k] * slopes[i][k] * slopes[j][k];
                }
            }
        }
    }
    const double factors[] = {unknowns[START_LENGTH], 1, 1, unknowns[END_LENGTH], closing};
    for (int i = 0; i < BAND; i++) {
        for (int j = i; j <= BAND; j++) {
            const float *sum = sums[i][j];
            *(j < BAND ? &rows[i].matrix[j - i] : &rows[i].rhs) +=
                scale * factors[i] * factors[j] * ((sum[0] + sum[1]) + (sum[2] + sum[3]));
        }
    }
}

static double add_gaps(const struct fit_span *span, const struct trial *trial,
                       const double *unknowns, int power, double scale, struct band_row *rows,
                       double *total_weight) {
    const int count = span->count;
    const double step = 1.0 / (count - 1);
    struct xz gaps[2 * MAX_SAMPLES];
    double places[2 * MAX_SAMPLES];
    int found = 0;
    for (int i = 1; i < count - 1; i++) {
        const struct xz stroke = span->samples[i];
        const struct xz curve = trial->samples[i];
        const struct foot foot = foot_near(trial->samples, count, span->on_curve[i], stroke);
        gaps[found] = xz_sub(stroke, foot.at);
        places[found++] = foot.index * step;
        gaps[found] = xz_sub(foot_near(span->samples, count, span->on_stroke[i], curve).at, curve);
        places[found++] = i * step;
    }
    double widest2 = 1e-24;
    for (int k = 0; k < found; k++) {
        widest2 = larger(widest2, xz_dot(gaps[k], gaps[k]));
    }
    /* In units of the widest gap. Those that hardly weigh are left out of the equations. */
    const double per_widest = 1 / sqrt(widest2);
    struct gap_rows kept = {0};
    double weights = 0;
    double sum = 0;
    for (int k = 0; k < found; k++) {
        const struct xz gap = xz_scale(gaps[k], per_widest);
        const double gap2 = xz_dot(gap, gap);
        const double inverse = 1 / (gap2 + 1e-12);
        const double part = even_power(gap2 + 1e-12, power);
        weights += part * inverse;
        sum += part;
        kept.x[kept.count] = (float)gap.x;
        kept.z[kept.count] = (float)gap.z;
        kept.t[kept.count] = (float)places[k];
        kept.weight[kept.count] = (float)(part * inverse * inverse);
        kept.count += part * inverse > 1e-5;
    }
    kept.weight[kept.count] = 0;
    const double unit = scale * even_power(widest2, power);
    add_gap_rows(&kept, trial, unknowns, 1 / (per_widest * (power - 1)), unit / widest2, rows);
    *total_weight += weights * unit / widest2;
    return sum * unit;
}

/* The gaps' sum S is scaled by (1 + R)^p, where R is the handles' squared distance from the plain
 * fit's. By the product rule, that adds p S dR / (1 + R) to the gradient. */
double keel_internal_span_misfit(struct fit_span *span, const double *unknowns, int power,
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

/* Radians: how far a fit may set off from the stroke, and the turn that any span may make. */
static const double WIDEST_START = 1.3;
static const double GENTLE_TURN = 1.1;

/* Half a radian too sharp costs as much as gaps 3.5 times as wide. */
static const double SHARPNESS = 5;

/* The shortest handle: this many of the stroke's own radii, within these shares of its span. */
static const double HANDLE_IN_RADII = 2;
static const double CORNER_HANDLE = 0.02;
static const double STRAIGHT_HANDLE = 0.12;

enum { SLIDES_PER_CHORD = 4, CURVE_STEPS = 24 };

static struct xz ground_at(struct pacer *pacer, double distance) {
    const struct xyz at = pace_to(pacer, distance);
    return (struct xz){at.x, at.z};
}

/* Close to the stroke's direction over both its first 2% and its first 5%, or over as much
 * less as the first span is short. */
struct angles keel_internal_start_angles(const vec3s *stroke, size_t count, double unit,
                                         double first_span) {
    struct pacer pacer = pacer_of(stroke, count);
    const double reach = smaller(0.05, first_span) * unit;
    const struct xz soon = ground_at(&pacer, 0.4 * reach);
    const struct xz later = ground_at(&pacer, reach);
    if (xz_dot(later, later) == 0) {
        return (struct angles){-HUGE_VAL, HUGE_VAL};
    }
    const double turn = clamped(xz_angle(later, soon), -2 * WIDEST_START, 2 * WIDEST_START);
    return (struct angles){angle_of(later) + larger(turn, 0) - WIDEST_START,
                           angle_of(later) + smaller(turn, 0) + WIDEST_START};
}

static double cosine_between(struct xz in, struct xz out) {
    const double lengths = sqrt(xz_dot(in, in) * xz_dot(out, out));
    return lengths > 0 ? clamped(xz_dot(in, out) / lengths, -1, 1) : -1;
}

/* A cubic's curvature at its end goes as 1 / handle², so a short handle kinks the route at its
 * waypoint. It may be short only where the stroke is tight, and even there keeps a direction.
 * chord / tan(turn) is the stroke's radius on a gentle bend, and falls to 0 at a corner. */
static double shortest_handle(const struct fit_span *span, double chord, double cosine) {
    const double radius = chord * cosine / sqrt(1 - cosine * cosine + 1e-18);
    return clamped(HANDLE_IN_RADII * radius, CORNER_HANDLE * span->length,
                   STRAIGHT_HANDLE * span->length);
}

static double cosine_at_seam(const vec3s *ring, size_t count, double unit, double chord) {
    struct pacer pacer = pacer_of(ring, count);
    const struct xz out = ground_at(&pacer, chord * unit);
    return -cosine_between(ground_at(&pacer, (1 - chord) * unit), out);
}

/* The stroke's turn is taken between chords of 1% of it, or less where it has many spans and so
 * finer detail. They slide, or a corner would count for more or less as the stroke grew. The
 * allowance rises twice as fast as that turn, so that a drawn hairpin is free. */
void keel_internal_allow_turns(const vec3s *stroke, size_t count, double unit, bool is_ring,
                               struct fit_span *spans, size_t span_count) {
    const double chord = 1 / larger(100, 4 * (double)span_count);
    struct pacer behind = pacer_of(stroke, count);
    struct pacer here = behind;
    struct pacer ahead = behind;
    double start = 0;
    for (struct fit_span *span = spans; span < spans + span_count; span++) {
        const size_t steps = (size_t)(SLIDES_PER_CHORD * span->length / chord) + 1;
        double cosine = 1;
        for (size_t i = 0; i <= steps; i++) {
            const double share =
                clamped(start + span->length * (double)i / (double)steps, chord, 1 - chord);
            const struct xz at = ground_at(&here, share * unit);
            const struct xz in = xz_sub(at, ground_at(&behind, (share - chord) * unit));
            const struct xz out = xz_sub(ground_at(&ahead, (share + chord) * unit), at);
            cosine = smaller(cosine, cosine_between(in, out));
            if (i == 0 || i == steps) {
                span->shortest[i > 0] = shortest_handle(span, chord, cosine_between(in, out));
            }
        }
        const double turn = arccosine(cosine);
        span->sharpest_turn = larger(GENTLE_TURN, 2 * turn - GENTLE_TURN);
        span->turn_rate = smaller(1.5 * turn, GENTLE_TURN) / chord;
        start += span->length;
    }
    if (is_ring) {
        const double cosine = cosine_at_seam(stroke, count, unit, chord);
        spans[0].shortest[0] = shortest_handle(&spans[0], chord, cosine);
        spans[span_count - 1].shortest[1] = shortest_handle(&spans[span_count - 1], chord, cosine);
    }
}

/* B'(t) / 3 = 2 s t C + s (s - 2 t) a u + t (t - 2 s) b v, with s = 1 - t and the rest as in
 * add_gaps. */
struct span_velocity {
    struct xz value;
    double start_share, end_share;
};

static struct span_velocity span_velocity_at(struct xz chord, const struct xz handles[2],
                                             double t) {
    const double s = 1 - t;
    struct span_velocity v = {
        {2 * s * t * chord.x, 2 * s * t * chord.z}, s * (s - 2 * t), t * (t - 2 * s)};
    v.value = xz_step(xz_step(v.value, handles[0], v.start_share), handles[1], v.end_share);
    return v;
}

/* A change dV turns a velocity V by (V x dV) / |V|². */
static void add_turn_slopes(struct span_velocity v, const struct xz handles[2],
                            const double *unknowns, double sign, double slopes[BAND]) {
    const double scale = sign / (xz_dot(v.value, v.value) + 1e-30);
    const double start = scale * v.start_share;
    const double end = scale * v.end_share;
    slopes[START_ANGLE] += start * xz_dot(v.value, handles[0]);
    slopes[START_LENGTH] += start * xz_cross(v.value, handles[0]) / unknowns[START_LENGTH];
    slopes[END_LENGTH] += end * xz_cross(v.value, handles[1]) / unknowns[END_LENGTH];
    slopes[END_ANGLE] += end * xz_dot(v.value, handles[1]);
}

/* Curvature at samples would miss a cusp between two of them. The turn from one to the next but one
 * does not. Each end gets half the window and half the allowance, as it shares a joint. */
double keel_internal_span_sharpness(const struct fit_span *span, const double *unknowns,
                                    double weight, struct band_row *rows) {
    const struct xz handles[2] = {xz_scale(unit_at(unknowns[START_ANGLE]), unknowns[START_LENGTH]),
                                  xz_scale(unit_at(unknowns[END_ANGLE]), unknowns[END_LENGTH])};
    struct span_velocity velocities[CURVE_STEPS + 1];
    for (int i = 0; i <= CURVE_STEPS; i++) {
        velocities[i] =
            span_velocity_at(span->samples[span->count - 1], handles, (double)i / CURVE_STEPS);
    }
    double sum = 0;
    for (int i = 0; i <= CURVE_STEPS && span->length > 0; i++) {
        const struct span_velocity from = velocities[i > 0 ? i - 1 : 0];
        const struct span_velocity to = velocities[i < CURVE_STEPS ? i + 1 : i];
        const double share = i > 0 && i < CURVE_STEPS ? 1 : 0.5;
        /* An angle is less than its tangent, which spares most of the atan2 calls. */
        if (fabs(xz_cross(from.value, to.value)) <
            share * span->sharpest_turn * xz_dot(from.value, to.value)) {
            continue;
        }
        const double turn = xz_angle(from.value, to.value);
        const double least_speed =
            3 * sqrt(xz_segment_distance2((struct xz){0, 0}, from.value, to.value));
        const double excess =
            fabs(turn) -
            share * larger(span->sharpest_turn, span->turn_rate * least_speed * 2 / CURVE_STEPS);
        if (excess > 0) {
            double slopes[BAND] = {0};
            add_turn_slopes(to, handles, unknowns, 1, slopes);
            add_turn_slopes(from, handles, unknowns, -1, slopes);
            band_add(rows, slopes, -copysign(excess, turn), weight * SHARPNESS);
            sum += SHARPNESS * excess * excess;
        }
    }
    return sum;
}

/* How far a cubic may pass its stroke's lowest or highest, as a share of the range between them. */
static const double OVERSHOOT = 0.02;

enum { HEIGHT_CHECKS = 32 };

void keel_internal_span_heights(struct fit_span *span, const double *unknowns,
                                struct band_row *rows) {
    struct trial trial;
    start_trial(span, unknowns, &trial);
    for (int i = 0; i < span->count; i++) {
        const struct foot foot =
            foot_near(trial.samples, span->count, span->on_curve[i], span->samples[i]);
        const struct shares share = shares_at(foot.index / (span->count - 1));
        const double slopes[BAND] = {[START_ANGLE] = share.start_handle * unknowns[START_LENGTH],
                                     [END_ANGLE] = -share.end_handle * unknowns[END_LENGTH]};
        band_add(rows, slopes, span->heights[i] - share.end * span->heights[span->count - 1], 1);
    }
    /* A slight pull towards level, for a curve whose pairing leaves a slope barely constrained. */
    rows[START_ANGLE].matrix[0] += 1e-3 * unknowns[START_LENGTH] * unknowns[START_LENGTH];
    rows[END_ANGLE].matrix[0] += 1e-3 * unknowns[END_LENGTH] * unknowns[END_LENGTH];
}

/* With level handles a cubic stays between its ends. So whatever lies beyond the range was lifted
 * there by a handle, and only the handles that lift that way are flattened. */
bool keel_internal_span_level(const struct fit_span *span, const double *unknowns,
                              double *start_slope, double *end_slope) {
    const double margin = OVERSHOOT * (span->highest - span->lowest);
    bool flattened = false;
    for (int i = 1; i < HEIGHT_CHECKS; i++) {
        const struct shares share = shares_at((double)i / HEIGHT_CHECKS);
        const double start = share.start_handle * unknowns[START_LENGTH] * *start_slope;
        const double end = -share.end_handle * unknowns[END_LENGTH] * *end_slope;
        const double height = share.end * span->heights[span->count - 1] + start + end;
        const double excess =
            height - clamped(height, span->lowest - margin, span->highest + margin);
        const double lift = (start * excess > 0 ? start : 0) + (end * excess > 0 ? end : 0);
        if (lift != 0) {
            const double kept = larger(1 - excess / lift, 0);
            *start_slope *= start * excess > 0 ? kept : 1;
            *end_slope *= end * excess > 0 ? kept : 1;
            flattened = true;
        }
    }
    return flattened;
}
