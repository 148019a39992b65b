#include "fit_turns.h"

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

static double turn_between(struct xz from, struct xz to) {
    return atan2(xz_cross(from, to), xz_dot(from, to));
}

static struct xz ground_at(struct pacer *pacer, double distance) {
    const struct xyz at = keel_internal_pace_to(pacer, distance);
    return (struct xz){at.x, at.z};
}

/* Close to the stroke's direction over both its first 2% and its first 5%, or over as much
 * less as the first span is short. */
struct angles keel_internal_start_angles(const vec3s *stroke, size_t count, double unit,
                                         double first_span) {
    struct pacer pacer = keel_internal_pacer(stroke, count);
    const double reach = smaller(0.05, first_span) * unit;
    const struct xz soon = ground_at(&pacer, 0.4 * reach);
    const struct xz later = ground_at(&pacer, reach);
    if (xz_dot(later, later) == 0) {
        return (struct angles){-HUGE_VAL, HUGE_VAL};
    }
    const double turn = clamped(turn_between(later, soon), -2 * WIDEST_START, 2 * WIDEST_START);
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
    struct pacer pacer = keel_internal_pacer(ring, count);
    const struct xz out = ground_at(&pacer, chord * unit);
    return -cosine_between(ground_at(&pacer, (1 - chord) * unit), out);
}

/* The stroke's turn is taken between chords of 1% of it, or less where it has many spans and so
 * finer detail. They slide, or a corner would count for more or less as the stroke grew. The
 * allowance rises twice as fast as that turn, so that a drawn hairpin is free. */
void keel_internal_allow_turns(const vec3s *stroke, size_t count, double unit, bool is_ring,
                               struct fit_span *spans, size_t span_count) {
    const double chord = 1 / larger(100, 4 * (double)span_count);
    struct pacer behind = keel_internal_pacer(stroke, count);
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
        const double turn = acos(cosine);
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
 * fit_span.c. */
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
    const struct xz zero = {0, 0};
    const struct xz handles[2] = {
        xz_step(zero, direction_of(unknowns[START_ANGLE]), unknowns[START_LENGTH]),
        xz_step(zero, direction_of(unknowns[END_ANGLE]), unknowns[END_LENGTH])};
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
        const double turn = turn_between(from.value, to.value);
        const double least_speed =
            3 * sqrt(xz_distance2(zero, xz_nearest(zero, from.value, to.value)));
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
