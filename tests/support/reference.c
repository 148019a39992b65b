#include "reference.h"

#include "samples.h"

#include <stdlib.h>

static struct precise mix(struct precise a, struct precise b, long double t) {
    return (struct precise){a.x * (1 - t) + b.x * t, a.y * (1 - t) + b.y * t,
                            a.z * (1 - t) + b.z * t};
}

static struct precise collapse(struct precise *row, size_t count, long double t) {
    for (; count > 1; count--) {
        for (size_t i = 0; i + 1 < count; i++) {
            row[i] = mix(row[i], row[i + 1], t);
        }
    }
    return count ? row[0] : (struct precise){0, 0, 0};
}

void reference_bezier(const vec3s *control, size_t count, long double t, struct precise *point,
                      struct precise *derivative) {
    struct precise row[64];
    if (point) {
        for (size_t i = 0; i < count; i++) {
            row[i] = (struct precise){control[i].x, control[i].y, control[i].z};
        }
        *point = collapse(row, count, t);
    }
    if (derivative) {
        const long double degree = (long double)count - 1;
        for (size_t i = 0; i + 1 < count; i++) {
            row[i] = (struct precise){degree * ((long double)control[i + 1].x - control[i].x),
                                      degree * ((long double)control[i + 1].y - control[i].y),
                                      degree * ((long double)control[i + 1].z - control[i].z)};
        }
        *derivative = collapse(row, count ? count - 1 : 0, t);
    }
}

long double reference_norm(struct precise v) {
    return sqrtl(v.x * v.x + v.y * v.y + v.z * v.z);
}

long double reference_arc_step(const vec3s *control, size_t count, long double from,
                               long double to) {
    long double speed[3];
    for (int i = 0; i < 3; i++) {
        struct precise derivative;
        reference_bezier(control, count, from + (to - from) * i / 2, NULL, &derivative);
        speed[i] = reference_norm(derivative);
    }
    if (fabsl(speed[0] - 2 * speed[1] + speed[2]) > 2e-3L * speed[1] && to - from > 1e-8L) {
        return reference_arc_step(control, count, from, (from + to) / 2) +
               reference_arc_step(control, count, (from + to) / 2, to);
    }
    return (speed[0] + 4 * speed[1] + speed[2]) * (to - from) / 6;
}

double reference_gap(vec3s actual, struct precise expected) {
    return (double)reference_norm(
        (struct precise){actual.x - expected.x, actual.y - expected.y, actual.z - expected.z});
}

double reference_degrees_between(vec3s actual, struct precise expected) {
    const struct precise a = {actual.x, actual.y, actual.z};
    const struct precise b = expected;
    const struct precise cross = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z,
                                  a.x * b.y - a.y * b.x};
    return (double)atan2l(reference_norm(cross), a.x * b.x + a.y * b.y + a.z * b.z) * 180 / M_PI;
}

double reference_chord_distance(vec3s point, vec3s a, vec3s b, keel_metric metric) {
    const long double x = point.x;
    const long double z = point.z;
    const long double big_a = (long double)b.z - a.z;
    const long double big_b = (long double)a.x - b.x;
    const long double big_c = (long double)b.x * a.z - (long double)a.x * b.z;
    const bool segment = metric == KEEL_METRIC_SEGMENT;
    if ((big_a == 0 && big_b == 0) || (segment && (z - a.z) * big_a - (x - a.x) * big_b < 0)) {
        return (double)sqrtl((x - a.x) * (x - a.x) + (z - a.z) * (z - a.z));
    }
    if (segment && (z - b.z) * big_a - (x - b.x) * big_b > 0) {
        return (double)sqrtl((x - b.x) * (x - b.x) + (z - b.z) * (z - b.z));
    }
    return (double)(fabsl(big_a * x + big_b * z + big_c) / sqrtl(big_a * big_a + big_b * big_b));
}

void reference_simplify(const vec3s *stroke, size_t count, keel_simplify_options options,
                        int *order) {
    for (size_t i = 0; i < count; i++) {
        order[i] = i == 0 || i == count - 1 ? 0 : -1;
    }
    for (size_t kept = 2; kept < options.max_waypoints; kept++) {
        double farthest = options.tolerance;
        size_t winner = 0;
        for (size_t first = 0, last = 1; last < count; last++) {
            if (order[last] < 0) {
                continue;
            }
            for (size_t i = first + 1; i < last; i++) {
                const double distance = reference_chord_distance(stroke[i], stroke[first],
                                                                 stroke[last], options.metric);
                if (distance > farthest) {
                    farthest = distance;
                    winner = i;
                }
            }
            first = last;
        }
        if (winner == 0) {
            return;
        }
        order[winner] = (int)kept - 1;
    }
}

static double one_sided(const vec3s *from, size_t from_count, double spacing, const vec3s *to,
                        size_t to_count) {
    double widest = 0;
    size_t j = 0; /* resumes where the last point found a close segment */
    for (size_t i = 0; i + 1 < from_count; i++) {
        const int steps =
            1 + (int)(hypotf(from[i + 1].x - from[i].x, from[i + 1].z - from[i].z) / spacing);
        for (int step = 0; step <= steps; step++) {
            const double t = (double)step / steps;
            const vec3s point = ground(from[i].x * (1 - t) + from[i + 1].x * t,
                                       from[i].z * (1 - t) + from[i + 1].z * t);
            double nearest = HUGE_VAL;
            for (size_t tried = 0; tried + 1 < to_count && nearest > widest; tried++) {
                j = tried == 0 ? j : (j + 1) % (to_count - 1);
                nearest = fmin(nearest, reference_chord_distance(point, to[j], to[j + 1],
                                                                 KEEL_METRIC_SEGMENT));
            }
            widest = fmax(widest, nearest);
        }
    }
    return widest;
}

double reference_deviation(const vec3s *stroke, size_t count, const keel_cubic *curves,
                           size_t curve_count) {
    const size_t steps = 300;
    const size_t route_count = curve_count * steps + 1;
    vec3s *route = calloc(route_count, sizeof *route);
    if (!route) {
        return NAN;
    }
    for (size_t i = 1; i < route_count; i++) {
        struct precise point;
        reference_bezier(curves[(i - 1) / steps].control, 4,
                         (long double)((i - 1) % steps + 1) / steps, &point, NULL);
        route[i] = ground((double)point.x, (double)point.z);
    }
    route[0] = curves[0].control[0];
    const double spacing = ground_diagonal(stroke, count) / 1000;
    const double widest = fmax(one_sided(stroke, count, spacing, route, route_count),
                               one_sided(route, route_count, spacing, stroke, count));
    free(route);
    return widest;
}

int reference_side(vec3s ship, vec3s heading, vec3s target) {
    const float factors[4][2] = {
        {heading.x, target.z}, {-heading.x, ship.z}, {-heading.z, target.x}, {heading.z, ship.x}};
    int64_t at_bit[600] = {0};
    for (int i = 0; i < 4; i++) {
        int exponents[2];
        const int64_t a = (int64_t)ldexpf(frexpf(factors[i][0], &exponents[0]), 24);
        const int64_t b = (int64_t)ldexpf(frexpf(factors[i][1], &exponents[1]), 24);
        at_bit[300 + exponents[0] + exponents[1]] += a * b;
    }
    int64_t carry = 0;
    bool any_bit = false;
    for (size_t i = 0; i < LENGTH_OF(at_bit); i++) {
        carry += at_bit[i];
        const int64_t bit = carry & 1;
        any_bit |= bit != 0;
        carry = (carry - bit) / 2;
    }
    return carry < 0 ? -1 : carry > 0 || any_bit;
}
