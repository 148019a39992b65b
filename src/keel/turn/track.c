#include "track.h"

#include "../curve/bezier_part.h"
#include "tightness.h"

static size_t curve_at(struct track track, double at) {
    return at < (double)track.count ? (size_t)at : track.count - 1;
}

vec3s keel_internal_track_point(struct track track, double at) {
    const size_t i = curve_at(track, at);
    return xyz_rounded(keel_internal_bezier(track.curves[i].control, 4, at - (double)i).point);
}

struct xz keel_internal_track_heading(struct track track, double at) {
    const size_t i = curve_at(track, at);
    const double t = at - (double)i;
    struct xz heading = keel_internal_ground_handle(&track.curves[i], t == 1);
    if (t > 0 && t < 1) {
        const struct xyz velocity = keel_internal_bezier(track.curves[i].control, 4, t).derivative;
        heading = (struct xz){velocity.x, velocity.z};
    }
    return xz_is_zero(heading) ? heading : xz_unit(heading);
}

struct xz keel_internal_track_handle(struct track track, bool at_end) {
    struct xz handle = {0, 0};
    for (size_t i = 0; i < track.count && xz_is_zero(handle); i++) {
        handle =
            keel_internal_ground_handle(&track.curves[at_end ? track.count - 1 - i : i], at_end);
    }
    return handle;
}

keel_cubic keel_internal_track_part(struct track track, double from, double to) {
    const size_t i = curve_at(track, from);
    if (to - from == 1) {
        return track.curves[i];
    }
    return bezier_part(track.curves[i].control, 4, from - (double)i, to - (double)i);
}

/* One cubic in the direction of travel, about the place where the step began. */
struct directed_cubic {
    struct xz start, edges[3];
};

static struct directed_cubic cubic_from(const keel_cubic *curve, bool forward, struct xz origin) {
    const vec3s *control = curve->control;
    struct directed_cubic cubic = {xz_sub(xz_of(control[forward ? 0 : 3]), origin)};
    for (int i = 0; i < 3; i++) {
        cubic.edges[i] = forward ? xz_between(control[i], control[i + 1])
                                 : xz_between(control[3 - i], control[2 - i]);
    }
    return cubic;
}

static struct xz directed_point(const struct directed_cubic *cubic, double t) {
    const struct xz first = xz_step(cubic->start, cubic->edges[0], t * (3 - 3 * t + t * t));
    return xz_step(xz_step(first, cubic->edges[1], t * t * (3 - 2 * t)), cubic->edges[2],
                   t * t * t);
}

static double directed_speed(const struct directed_cubic *cubic, double t) {
    const struct xz *edges = cubic->edges;
    return 3 * xz_length(xz_mix(xz_mix(edges[0], edges[1], t), xz_mix(edges[1], edges[2], t), t));
}

/* With speed v, and acceleration at most a, a change of h in t moves at most v h + a h² / 2. Each
 * advance solves that for the distance still lacking, so it cannot overshoot. */
static double advance_until(const struct directed_cubic *cubic, double t, double distance) {
    const double acceleration = 6 * sqrt(larger(xz_distance2(cubic->edges[0], cubic->edges[1]),
                                                xz_distance2(cubic->edges[1], cubic->edges[2])));
    while (t < 1) {
        const double lacking = distance - xz_length(directed_point(cubic, t));
        if (lacking < distance / 10) {
            return t;
        }
        const double speed = directed_speed(cubic, t);
        const double pace = speed + sqrt(speed * speed + 2 * acceleration * lacking);
        t = pace > 0 ? t + 2 * lacking / pace : 1;
    }
    return 1;
}

static bool is_near_end(const struct directed_cubic *cubic, double t, double distance) {
    const struct xz here = directed_point(cubic, t);
    return xz_distance2(here, directed_point(cubic, 1)) < distance * distance &&
           xz_distance2(here, directed_point(cubic, (1 + t) / 2)) < distance * distance;
}

double keel_internal_track_step(struct track track, double at, double stride) {
    const bool forward = stride > 0;
    const double distance = fabs(stride);
    const struct xz origin = xz_of(keel_internal_track_point(track, at));
    while (forward ? at < (double)track.count : at > 0) {
        const double start = forward ? floor(at) : ceil(at);
        const double direction = forward ? 1 : -1;
        const struct directed_cubic cubic =
            cubic_from(&track.curves[(size_t)(forward ? start : start - 1)], forward, origin);
        const double t = advance_until(&cubic, fabs(at - start), distance);
        const double reached = start + direction * t;
        if (reached != at && t < 1 && !is_near_end(&cubic, t, distance / 2)) {
            return reached;
        }
        at = start + direction;
        if (xz_length(directed_point(&cubic, 1)) >= distance / 2) {
            break;
        }
    }
    return at;
}
