#include "track.h"

/* Curvature is (v × v') / |v|³. A cubic's velocity v is a quadratic Bézier, say over a, b and c, so
 *
 *     v × v'  is the quadratic over  2 a×b,  a×c,  2 b×c
 *     |v|²    is the quartic over    a·a,  a·b,  (a·c + 2 b·b) / 3,  b·c,  c·c
 *
 * and each lies between its least and greatest coefficient. That bounds the curvature of a whole
 * stretch, with no samples for a hairpin to hide between. Halving tightens the bounds. */

enum { DEEPEST = 26 };

struct velocity {
    struct xz a, b, c;
};

struct scan {
    double limit2; /* the greatest curvature allowed, squared */
    double finest2;
    bool any_will_do;
    struct tight_parts found;
};

static void add_part(struct tight_parts *found, double from, double to) {
    if (found->count == MAX_TIGHT_PARTS ||
        (found->count > 0 && found->parts[found->count - 1].to == from)) {
        found->parts[found->count - 1].to = to;
    } else {
        found->parts[found->count++] = (struct interval){from, to};
    }
}

static bool exceeds(const struct scan *scan, double cross, double speed2) {
    return cross * cross > scan->limit2 * speed2 * speed2 * speed2;
}

static void scan_stretch(struct scan *scan, struct velocity v, double from, double to, int depth) {
    if (scan->any_will_do && scan->found.count > 0) {
        return;
    }
    const double crosses[3] = {2 * xz_cross(v.a, v.b), xz_cross(v.a, v.c), 2 * xz_cross(v.b, v.c)};
    const double speeds2[5] = {xz_dot(v.a, v.a), xz_dot(v.a, v.b),
                               (xz_dot(v.a, v.c) + 2 * xz_dot(v.b, v.b)) / 3, xz_dot(v.b, v.c),
                               xz_dot(v.c, v.c)};
    double slowest2 = speeds2[0];
    double fastest2 = speeds2[0];
    for (int i = 1; i < 5; i++) {
        slowest2 = smaller(slowest2, speeds2[i]);
        fastest2 = larger(fastest2, speeds2[i]);
    }
    const double low = smaller(crosses[0], smaller(crosses[1], crosses[2]));
    const double high = larger(crosses[0], larger(crosses[1], crosses[2]));
    if (slowest2 > 0 && !exceeds(scan, larger(high, -low), slowest2)) {
        return;
    }
    const bool tight_throughout = exceeds(scan, larger(0, larger(low, -high)), fastest2);
    const bool tight_at_an_end =
        exceeds(scan, crosses[0], speeds2[0]) || exceeds(scan, crosses[2], speeds2[4]);
    const bool is_short = fastest2 <= scan->finest2;
    if (tight_throughout || (tight_at_an_end && (is_short || scan->any_will_do)) ||
        (is_short && xz_dot(v.a, v.c) <= 0) || depth == DEEPEST) {
        add_part(&scan->found, from, to);
        return;
    }
    /* Each half has a parameter of its own, in which it moves half as fast. */
    const struct xz early = xz_scale(xz_step(v.a, v.b, 1), 0.25);
    const struct xz late = xz_scale(xz_step(v.b, v.c, 1), 0.25);
    const struct xz middle = xz_mix(early, late, 0.5);
    const double half = (from + to) / 2;
    scan_stretch(scan, (struct velocity){xz_scale(v.a, 0.5), early, middle}, from, half, depth + 1);
    scan_stretch(scan, (struct velocity){middle, late, xz_scale(v.c, 0.5)}, half, to, depth + 1);
}

/* A line that comes to rest has no bound on its curvature, though only rounding bends it. */
static bool is_resting_line(const keel_cubic *curve, struct velocity v) {
    const struct xz chord = xz_between(curve->control[0], curve->control[3]);
    const double along[3] = {xz_dot(v.a, chord), xz_dot(v.b, chord), xz_dot(v.c, chord)};
    if (along[0] < 0 || along[2] < 0 ||
        (along[1] < 0 && along[1] * along[1] > along[0] * along[2])) {
        return false;
    }
    const bool exact = xz_cross(v.a, chord) == 0 && xz_cross(v.c, chord) == 0;
    if (exact || !(xz_is_zero(v.a) || xz_is_zero(v.c))) {
        return exact && (!xz_is_zero(chord) || (xz_is_zero(v.a) && xz_is_zero(v.c)));
    }
    const double step = float_step(xz_reach(curve->control, 4));
    for (int end = 0; end < 2; end++) {
        const struct xz handle = keel_internal_ground_handle(curve, end);
        if (xz_is_zero(chord) ||
            !in_line(handle, chord, smaller(2 * step / xz_length(handle), WIDEST_KINK / 4))) {
            return false;
        }
    }
    return true;
}

static struct tight_parts scan_curve(const keel_cubic *curve, double radius, bool any_will_do) {
    struct xz edges[3];
    for (int i = 0; i < 3; i++) {
        edges[i] = xz_scale(xz_between(curve->control[i], curve->control[i + 1]), 3);
    }
    const struct velocity velocity = {edges[0], edges[1], edges[2]};
    const double limit = (1 + CURVATURE_ALLOWANCE) / radius;
    struct scan scan = {limit * limit, radius * radius / 64, any_will_do};
    if (!is_resting_line(curve, velocity)) {
        scan_stretch(&scan, velocity, 0, 1, 0);
    }
    return scan.found;
}

struct tight_parts keel_internal_tight_parts(const keel_cubic *curve, double radius) {
    return scan_curve(curve, radius, false);
}

bool keel_internal_is_too_tight(const keel_cubic *curve, double radius) {
    return scan_curve(curve, radius, true).count > 0;
}

struct xz keel_internal_ground_handle(const keel_cubic *curve, bool at_end) {
    const vec3s *control = curve->control;
    struct xz handle = {0, 0};
    for (int i = 1; i < 4 && xz_is_zero(handle); i++) {
        handle =
            at_end ? xz_between(control[3 - i], control[3]) : xz_between(control[0], control[i]);
    }
    return handle;
}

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
