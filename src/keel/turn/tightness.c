/* Curvature is (v × v') / |v|³. A cubic's velocity v is a quadratic Bézier, say over a, b and c, so
 *
 *     v × v'  is the quadratic over  2 a×b,  a×c,  2 b×c
 *     |v|²    is the quartic over    a·a,  a·b,  (a·c + 2 b·b) / 3,  b·c,  c·c
 *
 * and each lies between its least and greatest coefficient. That bounds the curvature of a whole
 * stretch, with no samples for a hairpin to hide between. Halving tightens the bounds. */
#include "tightness.h"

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
