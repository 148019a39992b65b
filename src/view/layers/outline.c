/* A route as a line that looks smooth in this view. */
#include "world.h"

enum { DEEPEST_HALVING = 30, FIRST_STRETCHES = 16 };

/* In points. */
static const double FLAT_ENOUGH = 0.2;
static const double SHORT_ENOUGH = 3;
static const double TRUE_ENOUGH = 4;

/* Too large for a browser's stack. */
static struct route_outline traced;
static bool unsettled[MAX_OUTLINE_POINTS]; /* of the stretch that ends at each point */

/* Whether anything within `radius` of the point could be in view, and if so at what most zoom. */
static bool may_be_seen(const struct lens *lens, vec3s point, double radius, double *zoom) {
    const struct clip_point clip = lens_clip(lens, point);
    const double reach = 2 * radius / lens->camera.span;
    const double depth = reach * lens->camera.perspective / 2;
    *zoom = lens->viewport.h / lens->camera.span / fmax(clip.w - depth, NEAR_PLANE);
    return clip.w + depth > NEAR_PLANE && fabs(clip.y) - reach < clip.w + depth &&
           fabs(clip.x) - reach * lens->viewport.h / lens->viewport.w < clip.w + depth;
}

/* At most, in points; both are 0 for a stretch out of view. */
struct stretch {
    double length, bulge;
};

static struct stretch stretch_to(const struct lens *lens, size_t end) {
    const double length = traced.distances[end] - traced.distances[end - 1];
    const vec3s from = traced.points[end - 1];
    double zoom = 0;
    if (!may_be_seen(lens, from, length, &zoom) &&
        !may_be_seen(lens, keel_to_ground(from), length, &zoom)) {
        return (struct stretch){0};
    }
    /* A curve of this length between these ends stays within an ellipse of this half-width. */
    const double chord = glms_vec3_distance(from, traced.points[end]);
    return (struct stretch){length * zoom,
                            sqrt(fmax(length * length - chord * chord, 0)) / 2 * zoom};
}

static bool needs_halving(struct stretch stretch, double longest) {
    return (stretch.bulge > FLAT_ENOUGH && stretch.length > SHORT_ENOUGH) ||
           stretch.length > longest;
}

static void set_point(const keel_route *route, size_t index, double distance) {
    keel_pose pose = {0};
    keel_route_at(route, distance, &pose);
    traced.distances[index] = distance;
    traced.points[index] = pose.position;
    unsettled[index] = true;
}

/* In place, from the far end back. */
static void halve_unsettled(const keel_route *route, size_t added) {
    size_t from = traced.count - 1;
    traced.count += added;
    for (size_t to = traced.count - 1; to > from; from--) {
        traced.distances[to] = traced.distances[from];
        traced.points[to] = traced.points[from];
        unsettled[to--] = unsettled[from];
        if (unsettled[from]) {
            set_point(route, to--, (traced.distances[from - 1] + traced.distances[from]) / 2);
        }
    }
}

/* A level at a time, so that a route with too much detail is evenly coarse. */
const struct route_outline *outline_trace(const struct lens *lens, const keel_route *route,
                                          double longest) {
    traced.count = FIRST_STRETCHES + 1;
    traced.coarse = false;
    for (size_t i = 0; i < traced.count; i++) {
        set_point(route, i, keel_route_length(route) * (double)i / FIRST_STRETCHES);
    }
    for (int depth = 0; depth < DEEPEST_HALVING; depth++) {
        size_t added = 0;
        for (size_t i = 1; i < traced.count; i++) {
            unsettled[i] = unsettled[i] && needs_halving(stretch_to(lens, i), longest);
            added += unsettled[i];
        }
        traced.coarse = traced.count + added > MAX_OUTLINE_POINTS;
        if (added == 0 || traced.coarse) {
            break;
        }
        halve_unsettled(route, added);
    }
    traced.gaps = 0;
    for (size_t i = 1; i < traced.count; i++) {
        traced.gap_before[i] = traced.coarse && stretch_to(lens, i).bulge > TRUE_ENOUGH;
        traced.gaps += traced.gap_before[i];
    }
    return &traced;
}

void outline_step(const struct route_outline *outline, size_t index, struct world_trail *line) {
    const bool mostly_gaps = 2 * outline->gaps > outline->count;
    if (outline->gap_before[index] || mostly_gaps) {
        pen_trail_end(line);
        pen_dot(line->pen, outline->points[index], 1.2f, line->trail.color);
    }
    pen_trail_to(line, outline->points[index]);
}

void outline_draw(const struct route_outline *outline, const struct pen *pen, float width,
                  SDL_Color color) {
    struct world_trail line = pen_trail(pen, width, color);
    for (size_t i = 0; i < outline->count; i++) {
        outline_step(outline, i, &line);
    }
    pen_trail_end(&line);
}

void outline_keep_labels_off(const struct route_outline *outline,
                             const struct draw_context *context) {
    for (size_t i = 1; i < outline->count && !outline->coarse; i++) {
        keep_labels_off_line(context, outline->points[i - 1], outline->points[i]);
    }
}
