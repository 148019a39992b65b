#include "turn_edge.h"

#include "tightness.h"

/* Rounding by a step e changes the curvature of an arc of length l by up to 17 e / l² (see
 * turn_cubics.c), which is over the allowance a / r below l = sqrt(17 e r / a). A goal that far
 * along the circle is l / 2r radians off the heading. The angle stays the same as the unit closes
 * in a straight line, so a line that is allowed once is allowed again. */
static double widest_line_angle(const struct turn_limit *limit) {
    const double at_most = 0.1;
    return smaller(sqrt(17 * limit->step / (CURVATURE_ALLOWANCE * limit->radius)) / 2, at_most);
}

/* The circle that touches the heading and passes through the goal has radius chord² / (2 aside). */
static bool try_edge_arc(struct ground_pose from, struct xz goal, struct turn_limit limit,
                         struct dubins *way, struct turn_cubics *cubics) {
    const struct xz chord = xz_sub(goal, from.position);
    const double aside = xz_cross(from.heading, chord);
    limit.radius *= 1 - CURVATURE_ALLOWANCE;
    if (aside == 0 || xz_dot(chord, chord) / (2 * fabs(aside)) < limit.radius) {
        return false;
    }
    const double radius = xz_dot(chord, chord) / (2 * fabs(aside));
    const double length = 2 * fabs(xz_angle(from.heading, chord)) * radius;
    *way = (struct dubins){from, {{copysign(1, aside), length}}, radius, length};
    return length < 1.1 * HALF_TURN * limit.radius &&
           keel_internal_turn_cubics(way, goal, &limit, cubics);
}

static bool try_edge_line(struct ground_pose from, struct xz goal, const struct turn_limit *limit,
                          struct dubins *way, struct turn_cubics *cubics) {
    const struct xz chord = xz_sub(goal, from.position);
    const double length = xz_length(chord);
    const double ahead = xz_dot(from.heading, chord);
    const double angle = widest_line_angle(limit);
    if (length == 0 || ahead < -limit->slack || length > 4 * angle * limit->radius ||
        fabs(xz_cross(from.heading, chord)) > angle * larger(ahead, 0) + limit->slack) {
        return false;
    }
    *way = (struct dubins){{from.position, xz_unit(chord)}, {{0, length}}, limit->radius, length};
    straight_cubics(from.position, goal, cubics);
    return true;
}

bool keel_internal_turn_at_edge(struct ground_pose from, struct xz goal,
                                const struct turn_limit *limit, double longest_line,
                                struct dubins *way, struct turn_cubics *cubics) {
    *way = keel_internal_dubins(from, (struct ground_pose){goal}, limit->arc_radius, limit->slack);
    if (way->length < HALF_TURN * limit->radius &&
        keel_internal_turn_cubics(way, goal, limit, cubics) && cubics->count > 0) {
        return false;
    }
    return try_edge_arc(from, goal, *limit, way, cubics) ||
           (xz_length(xz_sub(goal, from.position)) <= longest_line &&
            try_edge_line(from, goal, limit, way, cubics));
}
