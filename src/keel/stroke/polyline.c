#include "polyline.h"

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

bool keel_internal_polyline_add(struct polyline *line, struct xz point) {
    struct vertex *vertices =
        keel_internal_reserve(line->vertices, &line->capacity, line->count + 1, sizeof *vertices);
    if (!vertices) {
        return false;
    }
    line->vertices = vertices;
    double along = 0;
    if (line->count > 0) {
        const struct vertex *last = &vertices[line->count - 1];
        along = last->along + sqrt(xz_distance2(last->at, point));
    }
    vertices[line->count++] = (struct vertex){point, along, false};
    return true;
}

bool keel_internal_polyline_index(struct polyline *line) {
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
            box = box_with(box, line->vertices[i].at);
        }
        line->boxes[line->leaves + leaf] = box;
    }
    for (size_t node = line->leaves - 1; node >= 1; node--) {
        line->boxes[node] = box_union(line->boxes[2 * node], line->boxes[2 * node + 1]);
    }
    return true;
}

bool keel_internal_polyline_bundle(struct polyline *line) {
    if (line->hints) {
        return true;
    }
    struct strand *strands = keel_internal_zeroed(line->count - 1, sizeof *strands);
    line->bundles.strands = strands;
    for (size_t i = 0; strands && i + 1 < line->count; i++) {
        strands[i] = (struct strand){{line->vertices[i].at, segment_end(line, i)}, i};
    }
    APPEND(&line->bundles, (struct bundle){.count = line->count - 1});
    if (strands && !line->bundles.has_failed && split(&line->bundles, 0, 0)) {
        line->hints = keel_internal_zeroed((size_t)HINT_CELLS * HINT_CELLS, sizeof *line->hints);
    }
    return line->hints != NULL;
}

void keel_internal_polyline_free(struct polyline *line) {
    keel_internal_free(line->bundles.strands);
    keel_internal_free(line->bundles.items);
    keel_internal_free(line->hints);
    keel_internal_free(line->vertices);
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

struct contact keel_internal_polyline_nearest(struct polyline *line, struct xz point, size_t hint,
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

double keel_internal_ground_length(const vec3s *stroke, size_t first, size_t last) {
    double length = 0;
    for (size_t i = first; i < last; i++) {
        length += ground_distance(stroke[i], stroke[i + 1]);
    }
    return length;
}
