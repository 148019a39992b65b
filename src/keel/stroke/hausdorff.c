/* The Hausdorff distance by branch and bound: a stretch of one line is halved only while it could
 * still hold a wider gap than the widest found. */
#include "hausdorff.h"

#include "../core/plane.h"

/* ---- A polyline that can find its point nearest to another ---- */

/* A line's segments, grouped by where their two ends are. A line that goes over the same water
 * again and again defeats boxes round its stretches, which all overlap. Here each pass along one
 * side falls into one bundle, which is dealt with as a single, slightly thick, segment. */

struct strand {
    struct xz ends[2];
    size_t segment;
};

/* Each end of each strand is within `radius` of that end of the core. So every point of a strand
 * is within `radius` of the core, and no distance to the two differs by more. */
struct bundle {
    struct xz core[2];
    double radius;
    size_t first, count; /* of its strands */
    size_t halves;       /* the first of the two bundles that it splits into, or 0 */
};

/* Bundle 0 holds everything. */
struct bundles {
    struct strand *strands;
    struct bundle *items;
    size_t count, capacity;
    bool has_failed;
};

struct vertex {
    struct xz at;
    double along; /* length up to here */
    bool jumps;   /* the way to the next vertex is no part of the line */
};

/* Starts zeroed. Add two vertices or more, index it,  and release it with polyline_free. */
struct polyline {
    struct vertex *items;
    size_t count, capacity;
    bool has_failed;
    struct box *boxes; /* box 1 holds everything; box n holds boxes 2n and 2n + 1 */
    size_t leaves;
    size_t effort; /* boxes and segments searched so far */

    /* Once it is bundled. `hints` holds the last answer in each cell of a grid over box 1. */
    struct bundles bundles;
    size_t *hints;
};

struct contact {
    struct xz foot;
    double distance2;
    size_t segment;
};

static inline struct xz segment_end(const struct polyline *line, size_t segment) {
    return line->items[segment + !line->items[segment].jumps].at;
}

static inline struct contact polyline_contact(const struct polyline *line, size_t segment,
                                              struct xz point) {
    const struct xz foot = xz_nearest(point, line->items[segment].at, segment_end(line, segment));
    return (struct contact){foot, xz_distance2(point, foot), segment};
}

enum { LEAF_STRANDS = 8, DEEPEST_SPLIT = 96 };

/* One of the four coordinates of a strand's ends, and a value of it. */
struct cut {
    int end;
    bool along_x;
    double at;
};

/* Sets the bundle's core and radius, and returns the cut across the middle of its widest extent. */
static struct cut enclose(struct bundle *bundle, const struct strand *strands) {
    struct cut cut = {0};
    double widest = 0;
    for (int end = 0; end < 2; end++) {
        struct box box = {strands[0].ends[end], strands[0].ends[end]};
        for (size_t i = 1; i < bundle->count; i++) {
            box = box_with(box, strands[i].ends[end]);
        }
        const struct xz size = xz_sub(box.high, box.low);
        const struct xz middle = xz_mix(box.low, box.high, 0.5);
        bundle->core[end] = middle;
        bundle->radius = larger(bundle->radius, xz_length(size) / 2);
        if (larger(size.x, size.z) > widest) {
            widest = larger(size.x, size.z);
            cut = (struct cut){end, size.x > size.z, size.x > size.z ? middle.x : middle.z};
        }
    }
    return cut;
}

/* Returns how many strands are below the cut, and puts them first. */
static size_t partition(struct strand *strands, size_t count, struct cut cut) {
    size_t below = 0;
    for (size_t i = 0; i < count; i++) {
        const struct strand strand = strands[i];
        strands[i] = strands[below];
        strands[below] = strand;
        below += (cut.along_x ? strand.ends[cut.end].x : strand.ends[cut.end].z) < cut.at;
    }
    return below;
}

static bool split(struct bundles *bundles, size_t index, int depth) {
    struct bundle *bundle = &bundles->items[index];
    const size_t first = bundle->first;
    const size_t count = bundle->count;
    const struct cut cut = enclose(bundle, bundles->strands + first);
    if (bundle->radius == 0) {
        bundle->count = 1; /* one stands for all */
    }
    const size_t below = bundle->count > LEAF_STRANDS && depth < DEEPEST_SPLIT
                             ? partition(bundles->strands + first, count, cut)
                             : 0;
    if (below == 0) {
        return true;
    }
    const size_t halves = bundle->halves = bundles->count;
    APPEND(bundles, (struct bundle){.first = first, .count = below});
    APPEND(bundles, (struct bundle){.first = first + below, .count = count - below});
    return !bundles->has_failed && split(bundles, halves, depth + 1) &&
           split(bundles, halves + 1, depth + 1);
}

enum { LEAF_SEGMENTS = 8, LONGEST_WALK = 8, HINT_CELLS = 64 };

static void polyline_add(struct polyline *line, struct xz point) {
    const struct vertex last =
        line->count > 0 ? line->items[line->count - 1] : (struct vertex){point};
    APPEND(line, (struct vertex){point, last.along + sqrt(xz_distance2(last.at, point)), false});
}

/* False when out of memory, now or before. */
static bool polyline_index(struct polyline *line) {
    if (line->has_failed) {
        return false;
    }
    line->leaves = 1;
    while (line->leaves * LEAF_SEGMENTS < line->count - 1) {
        line->leaves *= 2;
    }
    line->boxes = keel_internal_zeroed(2 * line->leaves, sizeof *line->boxes);
    if (!line->boxes) {
        return false;
    }
    for (size_t leaf = 0; leaf < line->leaves; leaf++) {
        struct box box = {{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
        const size_t first = leaf * LEAF_SEGMENTS;
        for (size_t i = first; i <= first + LEAF_SEGMENTS && i < line->count; i++) {
            box = box_with(box, line->items[i].at);
        }
        line->boxes[line->leaves + leaf] = box;
    }
    for (size_t node = line->leaves - 1; node >= 1; node--) {
        line->boxes[node] = box_union(line->boxes[2 * node], line->boxes[2 * node + 1]);
    }
    return true;
}

static bool polyline_bundle(struct polyline *line) {
    if (line->hints) {
        return true;
    }
    struct strand *strands = keel_internal_zeroed(line->count - 1, sizeof *strands);
    line->bundles.strands = strands;
    for (size_t i = 0; strands && i + 1 < line->count; i++) {
        strands[i] = (struct strand){{line->items[i].at, segment_end(line, i)}, i};
    }
    APPEND(&line->bundles, (struct bundle){.count = line->count - 1});
    if (strands && !line->bundles.has_failed && split(&line->bundles, 0, 0)) {
        line->hints = keel_internal_zeroed((size_t)HINT_CELLS * HINT_CELLS, sizeof *line->hints);
    }
    return line->hints != NULL;
}

static void polyline_free(struct polyline *line) {
    keel_internal_free(line->bundles.strands);
    keel_internal_free(line->bundles.items);
    keel_internal_free(line->hints);
    keel_internal_free(line->items);
    keel_internal_free(line->boxes);
}

static bool improve(const struct polyline *line, size_t segment, struct xz point,
                    struct contact *best) {
    if (segment >= line->count - 1) {
        return false;
    }
    const struct contact contact = polyline_contact(line, segment, point);
    if (contact.distance2 >= best->distance2) {
        return false;
    }
    *best = contact;
    return true;
}

static void search(struct polyline *line, size_t node, struct xz point, double enough2,
                   struct contact *best) {
    line->effort += node >= line->leaves ? LEAF_SEGMENTS : 2;
    if (node >= line->leaves) {
        for (size_t i = 0; i < LEAF_SEGMENTS; i++) {
            improve(line, (node - line->leaves) * LEAF_SEGMENTS + i, point, best);
        }
        return;
    }
    const double gaps[2] = {box_distance2(&line->boxes[2 * node], point),
                            box_distance2(&line->boxes[2 * node + 1], point)};
    for (size_t turn = 0; turn < 2; turn++) {
        const size_t child = turn ^ (gaps[1] < gaps[0]);
        if (gaps[child] < best->distance2 && best->distance2 > enough2) {
            search(line, 2 * node + child, point, enough2, best);
        }
    }
}

static double bundle_distance(const struct bundle *bundle, struct xz point) {
    return sqrt(xz_segment_distance2(point, bundle->core[0], bundle->core[1])) - bundle->radius;
}

static void search_bundle(const struct polyline *line, const struct bundle *bundle, struct xz point,
                          double enough2, struct contact *best) {
    if (!bundle->halves) {
        for (size_t i = 0; i < bundle->count; i++) {
            improve(line, line->bundles.strands[bundle->first + i].segment, point, best);
        }
        return;
    }
    const struct bundle *halves = &line->bundles.items[bundle->halves];
    const double gaps[2] = {bundle_distance(&halves[0], point), bundle_distance(&halves[1], point)};
    for (size_t turn = 0; turn < 2; turn++) {
        const size_t half = turn ^ (gaps[1] < gaps[0]);
        if (gaps[half] * fabs(gaps[half]) < best->distance2 && best->distance2 > enough2) {
            search_bundle(line, &halves[half], point, enough2, best);
        }
    }
}

static size_t cell_along(double value, double low, double high) {
    return high > low
               ? (size_t)clamped(HINT_CELLS * (value - low) / (high - low), 0, HINT_CELLS - 1)
               : 0;
}

static size_t *hint_for(const struct polyline *line, struct xz point) {
    const struct box all = line->boxes[1];
    return &line->hints[HINT_CELLS * cell_along(point.x, all.low.x, all.high.x) +
                        cell_along(point.z, all.low.z, all.high.z)];
}

/* Returns whether it came to a segment that is nearer than both its neighbours. */
static bool walk(const struct polyline *line, struct xz point, struct contact *best) {
    for (int step = 0; step < LONGEST_WALK; step++) {
        if (!improve(line, best->segment + 1, point, best) &&
            !(best->segment > 0 && improve(line, best->segment - 1, point, best))) {
            return true;
        }
    }
    return false;
}

/* Looks near segment `hint` first. A result farther than `enough` is the true nearest; a closer one
 * may be merely close. */
static struct contact polyline_nearest(struct polyline *line, struct xz point, size_t hint,
                                       double enough) {
    struct contact best = polyline_contact(line, hint, point);
    size_t *last_answer = line->hints ? hint_for(line, point) : NULL;
    if (last_answer) {
        improve(line, *last_answer, point, &best);
    }
    line->effort += 3;
    if (walk(line, point, &best) && best.distance2 <= enough * enough) {
        return best;
    }
    /* Stopping at half leaves the caller room to rule out the point's neighbours too. */
    if (last_answer) {
        search_bundle(line, line->bundles.items, point, enough * enough / 4, &best);
        *last_answer = best.segment;
    } else {
        search(line, 1, point, enough * enough / 4, &best);
    }
    return best;
}

/* ---- The widest gap between two of them ---- */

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

static void flatten(struct polyline *line, const struct xz p[4], double tolerance, int depth) {
    const double bulge2 =
        larger(xz_segment_distance2(p[1], p[0], p[3]), xz_segment_distance2(p[2], p[0], p[3]));
    if (depth == DEEPEST_FLATTENING || bulge2 <= tolerance * tolerance) {
        polyline_add(line, p[3]);
        return;
    }
    const struct xz between = xz_mix(p[1], p[2], 0.5);
    struct xz halves[7] = {p[0], xz_mix(p[0], p[1], 0.5), [5] = xz_mix(p[2], p[3], 0.5), p[3]};
    halves[2] = xz_mix(halves[1], between, 0.5);
    halves[4] = xz_mix(between, halves[5], 0.5);
    halves[3] = xz_mix(halves[2], halves[4], 0.5);
    flatten(line, halves, tolerance, depth + 1);
    flatten(line, halves + 3, tolerance, depth + 1);
}

static bool trace_curves(struct polyline *line, const keel_cubic *curves, size_t count,
                         double tolerance) {
    polyline_add(line, xz_of(curves[0].control[0]));
    for (size_t i = 0; !line->has_failed && i < count; i++) {
        const vec3s *c = curves[i].control;
        const struct xz control[4] = {xz_of(c[0]), xz_of(c[1]), xz_of(c[2]), xz_of(c[3])};
        struct vertex *last = &line->items[line->count - 1];
        last->jumps = xz_distance2(last->at, control[0]) > 0;
        if (last->jumps) {
            polyline_add(line, control[0]);
        }
        flatten(line, control, tolerance, 0);
    }
    return polyline_index(line);
}

struct polyline *keel_internal_trace_stroke(const vec3s *stroke, size_t count) {
    struct polyline *line = keel_internal_zeroed(1, sizeof *line);
    /* A lone point goes in twice, to make a segment. */
    for (size_t i = 0; line && (i < count || i < 2); i++) {
        polyline_add(line, xz_of(stroke[i < count ? i : 0]));
    }
    if (line && !polyline_index(line)) {
        keel_internal_drop_stroke(line);
        return NULL;
    }
    return line;
}

void keel_internal_drop_stroke(struct polyline *line) {
    if (line) {
        polyline_free(line);
        keel_internal_free(line);
    }
}

static struct probe probe_at(struct gap_search *search, struct vertex vertex, size_t index,
                             size_t hint) {
    const struct contact contact =
        polyline_nearest(search->to, vertex.at, hint, larger(search->widest, search->slack / 2));
    const double gap = sqrt(contact.distance2);
    if (gap > search->widest && gap > search->slack / 2) {
        search->widest = gap;
        search->on_from = vertex.at;
        search->on_to = contact.foot;
    }
    return (struct probe){vertex, index, gap, contact.segment};
}

static struct probe probe_vertex(struct gap_search *search, size_t index, size_t hint) {
    return probe_at(search, search->from->items[index], index, hint);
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
    const struct contact contact = polyline_nearest(search->to, at, hint, limit);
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
    if (!polyline_bundle(search->from) || !polyline_bundle(search->to)) {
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
    const struct xz start = drawn->items[0].at;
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
    polyline_free(&sailed);
    return measured ? KEEL_OK : KEEL_ERROR_NO_MEMORY;
}

/* The widest gap from a few places on the first curves. It takes no tracing. */
static keel_deviation glance(struct polyline *drawn, const keel_cubic *curves, size_t count) {
    keel_deviation widest = {0};
    for (size_t i = 0; i < 3 * count && i < SEED_PROBES; i++) {
        const struct xyz at =
            keel_internal_bezier(curves[i / 3].control, 4, 0.3 + 0.2 * (double)(i % 3)).point;
        const struct contact contact =
            polyline_nearest(drawn, (struct xz){at.x, at.z}, 0, widest.distance);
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
    struct polyline *drawn = keel_internal_trace_stroke(stroke, count);
    status = drawn ? keel_internal_hausdorff(drawn, curves, curve_count, HUGE_VAL, deviation)
                   : KEEL_ERROR_NO_MEMORY;
    keel_internal_drop_stroke(drawn);
    return status;
}
