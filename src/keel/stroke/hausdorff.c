/* The Hausdorff distance by branch and bound: a stretch of one line is halved only while it could
 * still hold a wider gap than the widest found. */
#include "polyline.h"

/* With the flattening, these keep well inside the promise in deviation.h. */
static const double RELATIVE_SLACK = 0.005;
static const double SIZE_SLACK = 2e-5;

enum { DEEPEST_FLATTENING = 12, DEEPEST_HALVING = 40, SEED_PROBES = 24 };
enum { LEAST_PATIENCE = 200000, PATIENCE_PER_VERTEX = 16, DEEPEST_CORE_HALVING = 12 };

struct gap_search {
    struct polyline *from, *to;
    size_t patience; /* the effort after which it is cheaper to bundle both lines */
    double slack, ceiling;
    double widest;
    struct xz on_from, on_to;
};

struct probe {
    struct vertex vertex;
    size_t index; /* of the vertex at or before it */
    double gap;
    size_t segment; /* of the other line, where that gap ends */
};

static bool flatten(struct polyline *line, const struct xz p[4], double tolerance, int depth) {
    const double bulge2 =
        larger(xz_segment_distance2(p[1], p[0], p[3]), xz_segment_distance2(p[2], p[0], p[3]));
    if (depth == DEEPEST_FLATTENING || bulge2 <= tolerance * tolerance) {
        return keel_internal_polyline_add(line, p[3]);
    }
    const struct xz between = xz_mix(p[1], p[2], 0.5);
    struct xz halves[7] = {p[0], xz_mix(p[0], p[1], 0.5), [5] = xz_mix(p[2], p[3], 0.5), p[3]};
    halves[2] = xz_mix(halves[1], between, 0.5);
    halves[4] = xz_mix(between, halves[5], 0.5);
    halves[3] = xz_mix(halves[2], halves[4], 0.5);
    return flatten(line, halves, tolerance, depth + 1) &&
           flatten(line, halves + 3, tolerance, depth + 1);
}

static bool trace_curves(struct polyline *line, const keel_cubic *curves, size_t count,
                         double tolerance) {
    bool traced = keel_internal_polyline_add(line, xz_of(curves[0].control[0]));
    for (size_t i = 0; traced && i < count; i++) {
        const vec3s *c = curves[i].control;
        const struct xz control[4] = {xz_of(c[0]), xz_of(c[1]), xz_of(c[2]), xz_of(c[3])};
        struct vertex *last = &line->vertices[line->count - 1];
        const bool jumps = last->jumps = xz_distance2(last->at, control[0]) > 0;
        traced = (!jumps || keel_internal_polyline_add(line, control[0])) &&
                 flatten(line, control, tolerance, 0);
    }
    return traced && keel_internal_polyline_index(line);
}

bool keel_internal_trace_stroke(struct polyline *line, const vec3s *stroke, size_t count) {
    /* A lone point goes in twice, to make a segment. */
    bool traced = count > 1 || keel_internal_polyline_add(line, xz_of(stroke[0]));
    for (size_t i = 0; traced && i < count; i++) {
        traced = keel_internal_polyline_add(line, xz_of(stroke[i]));
    }
    return traced && keel_internal_polyline_index(line);
}

static struct probe probe_at(struct gap_search *search, struct vertex vertex, size_t index,
                             size_t hint) {
    const struct contact contact = keel_internal_polyline_nearest(
        search->to, vertex.at, hint, larger(search->widest, search->slack / 2));
    const double gap = sqrt(contact.distance2);
    if (gap > search->widest && gap > search->slack / 2) {
        search->widest = gap;
        search->on_from = vertex.at;
        search->on_to = contact.foot;
    }
    return (struct probe){vertex, index, gap, contact.segment};
}

static struct probe probe_vertex(struct gap_search *search, size_t index, size_t hint) {
    return probe_at(search, search->from->vertices[index], index, hint);
}

static bool is_near(const struct gap_search *search, const struct probe *probe, size_t segment,
                    double limit) {
    return polyline_contact(search->to, segment, probe->vertex.at).distance2 <= limit * limit;
}

static double gap_limit(const struct gap_search *search) {
    return search->widest * (1 + RELATIVE_SLACK) + search->slack;
}

static bool is_impatient(const struct gap_search *search) {
    return search->from->effort + search->to->effort > search->patience;
}

static void narrow(struct gap_search *search, const struct probe *a, const struct probe *b,
                   int depth) {
    const double limit = gap_limit(search);
    /* The gap changes no faster than one moves along the line. */
    if (search->widest > search->ceiling || is_impatient(search) ||
        (a->gap + b->gap + b->vertex.along - a->vertex.along) / 2 <= limit) {
        return;
    }
    struct probe middle;
    if (b->index - a->index > 1) {
        middle = probe_vertex(search, (a->index + b->index) / 2, a->segment);
    } else {
        /* Along a straight stretch, the distance to any one segment peaks at an end. */
        if (depth == DEEPEST_HALVING || a->vertex.jumps || is_near(search, b, a->segment, limit) ||
            is_near(search, a, b->segment, limit)) {
            return;
        }
        const struct vertex halfway = {xz_mix(a->vertex.at, b->vertex.at, 0.5),
                                       (a->vertex.along + b->vertex.along) / 2, false};
        middle = probe_at(search, halfway, a->index, a->segment);
        depth++;
    }
    narrow(search, a, &middle, depth);
    narrow(search, &middle, b, depth);
}

/* A wide gap found early rules out most of both lines at once. */
static void seed(struct gap_search *search) {
    size_t hint = 0;
    for (size_t i = 0; i < search->from->count && !is_impatient(search);
         i += search->from->count / SEED_PROBES + 1) {
        hint = probe_vertex(search, i, hint).segment;
    }
}

static void sweep(struct gap_search *search) {
    const struct probe first = probe_vertex(search, 0, 0);
    const struct probe last = probe_vertex(search, search->from->count - 1, search->to->count - 2);
    narrow(search, &first, &last, 0);
}

/* A core is no part of its line, so its gaps are not recorded. */
static struct probe probe_core(struct gap_search *search, struct xz at, size_t hint, double limit) {
    const struct contact contact = keel_internal_polyline_nearest(search->to, at, hint, limit);
    return (struct probe){{at, 0, false}, 0, sqrt(contact.distance2), contact.segment};
}

/* Whether the straight stretch from a to b is surely all within `limit` of the other line. */
static bool is_within(struct gap_search *search, const struct probe *a, const struct probe *b,
                      double limit, int depth) {
    if (larger(a->gap, b->gap) > limit || depth == DEEPEST_CORE_HALVING) {
        return false;
    }
    if ((a->gap + b->gap + sqrt(xz_distance2(a->vertex.at, b->vertex.at))) / 2 <= limit ||
        is_near(search, b, a->segment, limit) || is_near(search, a, b->segment, limit)) {
        return true;
    }
    const struct probe middle =
        probe_core(search, xz_mix(a->vertex.at, b->vertex.at, 0.5), a->segment, limit);
    return is_within(search, a, &middle, limit, depth + 1) &&
           is_within(search, &middle, b, limit, depth + 1);
}

static bool is_ruled_out(struct gap_search *search, const struct bundle *bundle) {
    const double limit = gap_limit(search) - bundle->radius;
    if (limit < bundle->radius) {
        return false;
    }
    const struct probe a = probe_core(search, bundle->core[0], 0, limit);
    const struct probe b = probe_core(search, bundle->core[1], a.segment, limit);
    return is_within(search, &a, &b, limit, 0);
}

static void sweep_bundle(struct gap_search *search, const struct bundle *bundle) {
    const struct bundles *bundles = &search->from->bundles;
    if (search->widest > search->ceiling || is_ruled_out(search, bundle)) {
        return;
    }
    if (bundle->halves) {
        sweep_bundle(search, &bundles->items[bundle->halves]);
        sweep_bundle(search, &bundles->items[bundle->halves + 1]);
        return;
    }
    for (size_t i = 0; i < bundle->count; i++) {
        const size_t segment = bundles->strands[bundle->first + i].segment;
        const struct probe a = probe_vertex(search, segment, 0);
        const struct probe b = probe_vertex(search, segment + 1, a.segment);
        narrow(search, &a, &b, 0);
    }
}

static void sweep_bundles(struct gap_search *search) {
    sweep_bundle(search, search->from->bundles.items);
}

static void turn_round(struct gap_search *s) {
    *s = (struct gap_search){s->to,      s->from,   s->patience, s->slack,
                             s->ceiling, s->widest, s->on_to,    s->on_from};
}

static void both_ways(struct gap_search *search, void (*step)(struct gap_search *)) {
    for (int way = 0; way < 2 && search->widest <= search->ceiling; way++) {
        step(search);
        turn_round(search);
    }
}

/* False when out of memory. */
static bool find_widest(struct gap_search *search) {
    if (!search->from->hints) {
        both_ways(search, seed);
        both_ways(search, sweep);
        if (!is_impatient(search) || search->widest > search->ceiling) {
            return true;
        }
    }
    search->patience = SIZE_MAX;
    if (!keel_internal_polyline_bundle(search->from) ||
        !keel_internal_polyline_bundle(search->to)) {
        return false;
    }
    both_ways(search, seed);
    both_ways(search, sweep_bundles);
    return true;
}

static double diagonal_of(const struct polyline *line) {
    return sqrt(xz_distance2(line->boxes[1].low, line->boxes[1].high));
}

static keel_status measure_gap(struct polyline *drawn, const keel_cubic *curves, size_t curve_count,
                               double slack, double ceiling, keel_deviation *deviation) {
    const struct xz start = drawn->vertices[0].at;
    struct polyline sailed = {0};
    bool measured = trace_curves(&sailed, curves, curve_count, slack);
    if (measured) {
        const size_t patience =
            LEAST_PATIENCE + PATIENCE_PER_VERTEX * (drawn->count + sailed.count);
        struct gap_search search = {drawn, &sailed, patience, slack, ceiling, 0, start, start};
        measured = find_widest(&search);
        if (search.from != drawn) {
            turn_round(&search);
        }
        *deviation =
            (keel_deviation){search.widest, xz_rounded(search.on_from), xz_rounded(search.on_to)};
    }
    keel_internal_polyline_free(&sailed);
    return measured ? KEEL_OK : KEEL_ERROR_NO_MEMORY;
}

/* The widest gap from a few places on the first curves. It takes no tracing. */
static keel_deviation glance(struct polyline *drawn, const keel_cubic *curves, size_t count) {
    keel_deviation widest = {0};
    for (size_t i = 0; i < 3 * count && i < SEED_PROBES; i++) {
        const struct xyz at =
            keel_internal_bezier(curves[i / 3].control, 4, 0.3 + 0.2 * (double)(i % 3)).point;
        const struct contact contact =
            keel_internal_polyline_nearest(drawn, (struct xz){at.x, at.z}, 0, widest.distance);
        if (sqrt(contact.distance2) > widest.distance) {
            widest = (keel_deviation){sqrt(contact.distance2), xz_rounded(contact.foot),
                                      xz_rounded((struct xz){at.x, at.z})};
        }
    }
    return widest;
}

keel_status keel_internal_hausdorff(struct polyline *drawn, const keel_cubic *curves,
                                    size_t curve_count, double ceiling, keel_deviation *deviation) {
    const double slack = SIZE_SLACK * diagonal_of(drawn);
    *deviation = glance(drawn, curves, isfinite(ceiling) ? curve_count : 0);
    return deviation->distance > ceiling + slack
               ? KEEL_OK
               : measure_gap(drawn, curves, curve_count, slack, ceiling, deviation);
}

/* The tracing and the search may each miss one slack. */
keel_status keel_internal_is_far_closer(struct polyline *drawn, const keel_cubic *curves,
                                        const keel_cubic *others, size_t count, bool *is_closer) {
    const double other = glance(drawn, others, count).distance;
    const double slack = larger(other / 20, SIZE_SLACK * diagonal_of(drawn));
    const double ceiling = (1 - 2 * RELATIVE_SLACK) * other - 3 * slack;
    keel_deviation rough = {HUGE_VAL};
    const keel_status status =
        ceiling > 0 ? measure_gap(drawn, curves, count, slack, ceiling, &rough) : KEEL_OK;
    *is_closer = status == KEEL_OK && rough.distance < ceiling;
    return status;
}

keel_status keel_measure_deviation(const vec3s *stroke, size_t count, const keel_cubic *curves,
                                   size_t curve_count, keel_deviation *deviation) {
    if (!deviation) {
        return KEEL_ERROR_ARGUMENT;
    }
    *deviation = (keel_deviation){0};
    keel_status status = first_error(keel_internal_check_points(stroke, count),
                                     keel_internal_check_cubics(curves, curve_count));
    if (status != KEEL_OK || count == 0 || curve_count == 0) {
        return status;
    }
    struct polyline drawn = {0};
    status = keel_internal_trace_stroke(&drawn, stroke, count)
                 ? keel_internal_hausdorff(&drawn, curves, curve_count, HUGE_VAL, deviation)
                 : KEEL_ERROR_NO_MEMORY;
    keel_internal_polyline_free(&drawn);
    return status;
}
