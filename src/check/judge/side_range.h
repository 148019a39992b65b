/* A side from rounded numbers: the whole range that h × d may have had in the game. */
#ifndef BROADSIDE_SIDE_RANGE_H
#define BROADSIDE_SIDE_RANGE_H

#include "log_row.h"

#include <float.h>

/* A right game rounds as it works, too. Its positions are floats, and it may multiply them before
 * subtracting. Its heading may go through a quaternion, or be added to the position to make a point
 * ahead, which costs more the farther it is from the origin. */
#define POSITION_SLACK (2.0 * FLT_EPSILON)
#define HEADING_SLACK (16.0 * FLT_EPSILON)
#define MAX_HEADING_SLACK 1e-3

/* An answer from the logged numbers, and whether the game's own numbers must give it too. */
struct prediction {
    keel_side side;
    bool is_sure;
};

static inline struct prediction left_if_positive(struct logged number) {
    return (struct prediction){number.value > 0 ? KEEL_LEFT : KEEL_RIGHT,
                               fabs(number.value) > number.rounding};
}

static inline struct logged logged_offset(struct logged from, struct logged to) {
    return (struct logged){to.value - from.value,
                           from.rounding + to.rounding +
                               POSITION_SLACK * (fabs(from.value) + fabs(to.value))};
}

static inline struct logged_vector offset_between(const struct logged_vector *from,
                                                  const struct logged_vector *to) {
    return (struct logged_vector){logged_offset(from->east, to->east),
                                  logged_offset(from->north, to->north)};
}

static inline struct logged_vector heading_with_slack(const struct log_row *row) {
    const double share = HEADING_SLACK + FLT_EPSILON * logged_length(&row->position);
    const double slack =
        (share < MAX_HEADING_SLACK ? share : MAX_HEADING_SLACK) * logged_length(&row->heading);
    struct logged_vector heading = row->heading;
    heading.east.rounding += slack;
    heading.north.rounding += slack;
    return heading;
}

/* The middle and half-width of the range of a b. It runs between two corners of the box that a and
 * b lie in: with both positive, up to (a + ra)(b + rb), and down to the least of the other three.
 */
static inline struct logged logged_product(struct logged a, struct logged b) {
    const double across_a = a.rounding * fabs(b.value);
    const double across_b = b.rounding * fabs(a.value);
    const double both = a.rounding * b.rounding;
    const double smaller = across_a < across_b ? across_a : across_b;
    const double shift = both < smaller ? both : smaller;
    const double plain = a.value * b.value;
    return (struct logged){plain + copysign(shift, plain), across_a + across_b + both - shift};
}

/* Each number appears once in h.east d.north - h.north d.east, so its range is exact. */
static inline struct logged logged_cross(const struct logged_vector *h,
                                         const struct logged_vector *d) {
    const struct logged leftward = logged_product(h->east, d->north);
    const struct logged rightward = logged_product(h->north, d->east);
    return (struct logged){leftward.value - rightward.value,
                           leftward.rounding + rightward.rounding};
}

#endif
