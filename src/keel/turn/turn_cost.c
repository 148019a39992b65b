/* With every length in radii, a detour costs
 *
 *     ∫ w along the detour  +  ∫ w along the route  +  a × length replaced  +  b × length added
 *
 * where w = gap⁴ + gap⁸, and a gap is the distance to the other line. The powers make the widest
 * gap count most, above all once it passes a radius. The first integral alone would cut off a whole
 * peninsula for nothing, and the second alone would allow a circle. The third term keeps legal
 * stretches that would gain little by moving. */
#include "turn_cost.h"

static const double PER_LENGTH_REPLACED = 0.002;
static const double PER_LENGTH_ADDED = 0.05;

enum { STEPS_PER_RADIUS = 2 };

struct line {
    struct xz points[LONGEST_DETOUR + 1];
    size_t steps;
};

static inline double gap2_to_step(struct xz point, const struct line *line, size_t step) {
    return xz_distance2(point, xz_nearest(point, line->points[step], line->points[step + 1]));
}

/* Walks downhill from `step`. The nearest place of all might be on another pass of the line. */
static double gap2_near(struct xz point, const struct line *line, size_t step) {
    double least = gap2_to_step(point, line, step);
    size_t at = step;
    for (; at + 1 < line->steps; at++) {
        const double gap2 = gap2_to_step(point, line, at + 1);
        if (gap2 >= least) {
            break;
        }
        least = gap2;
    }
    for (; at <= step && at > 0; at--) {
        const double gap2 = gap2_to_step(point, line, at - 1);
        if (gap2 >= least) {
            break;
        }
        least = gap2;
    }
    return least;
}

/* The integral along a line of that length, or part of it once that is enough. */
static double straying(const struct line *line, double length, const struct line *other,
                       double radius, double enough) {
    const double weight = length / radius / (double)line->steps;
    const double scale = 1 / (radius * radius);
    const double pace = (double)other->steps / (double)line->steps;
    double sum = 0;
    for (size_t k = 1; k < line->steps && sum < enough; k++) {
        /* From the middle outward, since the widest gap is seldom near an end. */
        const size_t i = k % 2 ? line->steps / 2 - k / 2 : line->steps / 2 + k / 2;
        const double gap2 = gap2_near(line->points[i], other, (size_t)((double)i * pace)) * scale;
        const double gap4 = gap2 * gap2;
        sum += weight * (gap4 + gap4 * gap4);
    }
    return sum;
}

double keel_internal_least_cost(const struct station *from, const struct station *to,
                                double radius) {
    return PER_LENGTH_REPLACED * (to->along - from->along) / radius;
}

double keel_internal_detour_cost(const struct station *from, const struct station *to,
                                 const struct dubins *way, double enough) {
    const double radius = way->radius;
    const double replaced = to->along - from->along;
    double cost = keel_internal_least_cost(from, to, radius) +
                  PER_LENGTH_ADDED * larger(way->length - replaced, 0) / radius;
    if (cost >= enough) {
        return cost;
    }
    struct line route;
    route.steps = (size_t)(to - from);
    for (size_t i = 0; i <= route.steps; i++) {
        route.points[i] = xz_of(from[i].position);
    }
    struct line detour;
    detour.steps = (size_t)smaller(2 + STEPS_PER_RADIUS * way->length / radius, LONGEST_DETOUR);
    keel_internal_dubins_points(way, detour.steps, detour.points);
    cost += straying(&detour, way->length, &route, radius, enough - cost);
    return cost + straying(&route, replaced, &detour, radius, enough - cost);
}
