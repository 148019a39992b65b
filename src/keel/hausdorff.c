/* The Hausdorff distance by branch and bound: a stretch of one line is halved only while it could
 * still hold a wider gap than the widest found. */
#include "hausdorff.h"

/* With the flattening, these keep well inside the promise in deviation.h. */
static const double RELATIVE_SLACK = 0.005;
static const double SIZE_SLACK = 2e-5;

enum { DEEPEST_FLATTENING = 12, DEEPEST_HALVING = 40, SEED_PROBES = 24 };

struct search {
    const struct polyline *from, *to;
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
    const double bulge2 = larger(xz_distance2(p[1], xz_nearest(p[1], p[0], p[3])),
                                 xz_distance2(p[2], xz_nearest(p[2], p[0], p[3])));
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
        traced = flatten(line, control, tolerance, 0);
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

static struct probe probe_at(struct search *search, struct vertex vertex, size_t index,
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

static struct probe probe_vertex(struct search *search, size_t index, size_t hint) {
    return probe_at(search, search->from->vertices[index], index, hint);
}

static bool is_near(const struct search *search, const struct probe *probe, size_t segment,
                    double limit) {
    return polyline_contact(search->to, segment, probe->vertex.at).distance2 <= limit * limit;
}

static void narrow(struct search *search, const struct probe *a, const struct probe *b, int depth) {
    const double limit = search->widest * (1 + RELATIVE_SLACK) + search->slack;
    /* The gap changes no faster than one moves along the line. */
    if (search->widest > search->ceiling || (a->gap + b->gap + b->vertex.along - a->vertex.along) / 2 <= limit) {
        return;
    }
    struct probe middle;
    if (b->index - a->index > 1) {
        middle = probe_vertex(search, (a->index + b->index) / 2, a->segment);
    } else {
        /* Along a straight stretch, the distance to any one segment peaks at an end. */
        if (depth == DEEPEST_HALVING || is_near(search, b, a->segment, limit) ||
            is_near(search, a, b->segment, limit)) {
            return;
        }
        const struct vertex halfway = {xz_mix(a->vertex.at, b->vertex.at, 0.5),
                                       (a->vertex.along + b->vertex.along) / 2};
        middle = probe_at(search, halfway, a->index, a->segment);
        depth++;
    }
    narrow(search, a, &middle, depth);
    narrow(search, &middle, b, depth);
}

/* A wide gap found early rules out most of both lines at once. */
static void seed(struct search *search) {
    size_t hint = 0;
    for (size_t i = 0; i < search->from->count; i += search->from->count / SEED_PROBES + 1) {
        hint = probe_vertex(search, i, hint).segment;
    }
}

static void sweep(struct search *search) {
    const struct probe first = probe_vertex(search, 0, 0);
    const struct probe last = probe_vertex(search, search->from->count - 1, search->to->count - 2);
    narrow(search, &first, &last, 0);
}

static void turn_round(struct search *s) {
    *s = (struct search){s->to, s->from, s->slack, s->ceiling, s->widest, s->on_to, s->on_from};
}

static keel_deviation hausdorff(const struct polyline *stroke, const struct polyline *route,
                                double slack, double ceiling) {
    const struct xz start = stroke->vertices[0].at;
    struct search search = {stroke, route, slack, ceiling, 0, start, start};
    seed(&search);
    turn_round(&search);
    seed(&search);
    turn_round(&search);
    sweep(&search);
    turn_round(&search);
    sweep(&search);
    return (keel_deviation){search.widest, xz_rounded(search.on_to), xz_rounded(search.on_from)};
}

keel_status keel_internal_hausdorff(struct polyline *drawn, const keel_cubic *curves,
                                    size_t curve_count, double ceiling, keel_deviation *deviation) {
    const double slack = SIZE_SLACK * sqrt(xz_distance2(drawn->boxes[1].low, drawn->boxes[1].high));
    struct polyline sailed = {0};
    const bool traced = trace_curves(&sailed, curves, curve_count, slack);
    if (traced) {
        *deviation = hausdorff(drawn, &sailed, slack, ceiling);
    }
    keel_internal_polyline_free(&sailed);
    return traced ? KEEL_OK : KEEL_ERROR_NO_MEMORY;
}
