/* The route, traced from the same table that the ship sails by. */
#include "draw.h"

enum { MOST_SAMPLES = 16384, DEEPEST_HALVING = 26, FIRST_STRETCHES = 4 };

/* In points. */
static const double FLAT_ENOUGH = 0.2;
static const double LONGEST_BEARING_STRETCH = 10;

struct outline {
    const struct frame *frame;
    size_t count;
    double distances[MOST_SAMPLES];
    vec3s points[MOST_SAMPLES];
};

/* Whether anything within `radius` of the point could be in view, and if so at what most zoom. */
static bool may_be_seen(const struct lens *lens, vec3s point, double radius, double *zoom) {
    const struct clip_point clip = lens_clip(lens, point);
    const double reach = 2 * radius / lens->camera.span;
    const double depth = reach * lens->camera.perspective / 2;
    *zoom = lens->viewport.h / lens->camera.span / fmax(clip.w - depth, NEAR_PLANE);
    return clip.w + depth > NEAR_PLANE && fabs(clip.y) - reach < clip.w + depth &&
           fabs(clip.x) - reach * lens->viewport.h / lens->viewport.w < clip.w + depth;
}

static bool needs_halving(const struct outline *outline, double length, vec3s from, vec3s to) {
    const struct lens *lens = &outline->frame->pen->lens;
    double zoom = 0;
    if (!may_be_seen(lens, from, length, &zoom) &&
        !may_be_seen(lens, keel_to_ground(from), length, &zoom)) {
        return false;
    }
    /* A curve of this length between these ends stays within an ellipse of this half-width. */
    const double chord = glms_vec3_distance(from, to);
    const double bulge = sqrt(fmax(length * length - chord * chord, 0)) / 2;
    return (bulge * zoom > FLAT_ENOUGH && length * zoom > 3) ||
           (shown(outline->frame, SHOW_BEARING) && length * zoom > LONGEST_BEARING_STRETCH);
}

static void trace_to(struct outline *outline, double distance, vec3s point, int depth) {
    const double from = outline->distances[outline->count - 1];
    const size_t reserve = FIRST_STRETCHES * MOST_WAYPOINTS + 2 * DEEPEST_HALVING;
    if (depth < DEEPEST_HALVING && outline->count + reserve < MOST_SAMPLES &&
        needs_halving(outline, distance - from, outline->points[outline->count - 1], point)) {
        const double middle = (from + distance) / 2;
        trace_to(outline, middle, plan_pose(outline->frame->world.plan, middle).position,
                 depth + 1);
        trace_to(outline, distance, point, depth + 1);
    } else {
        outline->distances[outline->count] = distance;
        outline->points[outline->count++] = point;
    }
}

static void trace_route(struct outline *outline, const struct plan *plan) {
    outline->count = 1;
    outline->distances[0] = 0;
    outline->points[0] = plan_pose(plan, 0).position;
    for (size_t curve = 0; curve < plan->curve_count; curve++) {
        const double start = keel_route_curve_start(plan->route, curve);
        const double length = keel_route_curve_start(plan->route, curve + 1) - start;
        for (int i = 1; i <= FIRST_STRETCHES; i++) {
            const double distance = start + length * i / FIRST_STRETCHES;
            trace_to(outline, distance, plan_pose(plan, distance).position, 0);
        }
    }
}

/* KEEL_ON_LINE where neither battery would bear. */
static keel_side bearing_at(const struct world *world, double distance) {
    keel_aim aim;
    keel_aim_at(voyage_pose_at(world->voyage, world->plan, distance),
                *scene_engaged_target(world->scene), scene_guns(world->scene), &aim);
    return aim.bears ? aim.side : KEEL_ON_LINE;
}

static double find_change(const struct world *world, double from, double to, keel_side side) {
    for (int halving = 0; halving < 8; halving++) {
        const double middle = (from + to) / 2;
        *(bearing_at(world, middle) == side ? &from : &to) = middle;
    }
    return to;
}

static struct world_trail bearing_trail(const struct frame *frame, keel_side side) {
    return pen_trail(frame->pen, side == KEEL_ON_LINE ? 1.5f : 4.5f, side_color(side));
}

static void draw_bearing(const struct frame *frame, const struct outline *outline) {
    const struct world *world = &frame->world;
    keel_side side = bearing_at(world, 0);
    struct world_trail line = bearing_trail(frame, side);
    pen_trail_to(&line, outline->points[0]);
    for (size_t i = 1; i < outline->count; i++) {
        const keel_side next = bearing_at(world, outline->distances[i]);
        if (next != side) {
            const double change =
                find_change(world, outline->distances[i - 1], outline->distances[i], side);
            const vec3s point = plan_pose(world->plan, change).position;
            pen_trail_to(&line, point);
            pen_trail_end(&line);
            side = next;
            line = bearing_trail(frame, side);
            pen_trail_to(&line, point);
        }
        pen_trail_to(&line, outline->points[i]);
    }
    pen_trail_end(&line);
    labels_add_legend(frame->labels, COLOR_MUTED,
                      phrase("Bearing: left in vermilion, right in green, neither in thin grey"));
}

static void draw_shadow(const struct frame *frame, const struct outline *outline) {
    struct world_trail line = pen_trail(frame->pen, 3, faded(COLOR_SHADOW, 0.7f));
    for (size_t i = 1; i < outline->count; i++) {
        if (outline->points[i - 1].y == 0 && outline->points[i].y == 0) {
            pen_trail_end(&line);
            continue;
        }
        if (!line.started) {
            pen_trail_to(&line, keel_to_ground(outline->points[i - 1]));
        }
        pen_trail_to(&line, keel_to_ground(outline->points[i]));
    }
    pen_trail_end(&line);
}

void draw_route(const struct frame *frame) {
    struct outline outline;
    outline.frame = frame;
    trace_route(&outline, frame->world.plan);
    draw_shadow(frame, &outline);
    if (shown(frame, SHOW_BEARING) && frame->world.voyage->has_target) {
        draw_bearing(frame, &outline);
        return;
    }
    pen_polyline(frame->pen, outline.points, outline.count, 8, faded(COLOR_ROUTE, 0.1f));
    pen_polyline(frame->pen, outline.points, outline.count, 2.4f, COLOR_ROUTE);
}
