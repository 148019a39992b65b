/* Routes whose curvature changes no faster than a rudder allows. There are two ways to one.
 *
 * A *mean* smooths a base line P of arcs, none tighter than a radius R, over a window of width W:
 *
 *     Q(s) = 1/W ∫ P,    Q' = (P₊ - P₋) / W,    Q'' = (P₊' - P₋') / W,    Q''' = (P₊'' - P₋'') / W
 *
 * where ₊ and ₋ are the window's two edges. With a = W / 2R, the mean of a circle is the circle of
 * radius R sin(a) / a, which must be the ship's radius r. The curvature changes fastest where the
 * base goes from hard over to hard over: by 2 / (R W) a metre, and by a share 0.56 a² + 0.13 a⁴
 * more (as measured) because Q slows down. For a rudder length of n radii, a = n (1 + 0.28 n²)
 * keeps that within 1 / (n r²). A mean has the pose and curvature of a ship under way where its
 * whole window lies on one arc, the *lead*.
 *
 * A *move* to a point steers directly: it puts the rudder over, holds it, and centres it. What is
 * left of a move is a move too, so an order that is repeated on every frame stays on its way. */
#include "turn_limit.h"

#include "../route/route_table.h"

/* In radii. A ship whose rudder is slower is given a wider circle, and so the same rate. */
static const double LONGEST_RUDDER = 0.86;
static const double SHORTEST_RUDDER = 0.005;

/* The most that sweep_of may be between two samples, and between two knots. */
static const double SAMPLE_SWEEP = 0.22;
static const double KNOT_SWEEP = 0.25;

/* How hard a stretch is for one cubic to follow at an even speed. On an arc, it is the turn. */
static double sweep_of(double curvature, double change, double length) {
    return (larger(fabs(curvature), fabs(curvature + change)) + fabs(change)) * length;
}

struct rudder keel_internal_rudder(double radius, double rudder_length) {
    radius = larger(radius, 1e-20); /* so that a knot's float holds the curvature */
    rudder_length = larger(rudder_length, SHORTEST_RUDDER * radius);
    const double circle = larger(radius, sqrt(radius * rudder_length / LONGEST_RUDDER));
    const double radii = radius * rudder_length / (circle * circle);
    const double a = radii * (1 + 0.28 * radii * radii);
    const double base_radius = (1 + CURVATURE_ALLOWANCE / 2) * circle * a / sine(a);
    return (struct rudder){circle, 1 / (radius * rudder_length), base_radius, 2 * a * base_radius};
}

/* A place on a smooth route. Its slope and its distance along are by the ground. */
struct sample {
    struct ground_pose pose;
    double curvature, along, height, slope;
};

struct samples {
    struct sample *items;
    size_t count, capacity;
    bool has_failed;
};

static void add_sample(struct samples *samples, struct sample sample) {
    APPEND(samples, sample);
}

/* A ship may come to a wider turn with its rudder hard over, as far as a lead can hold that. */
static struct sample sample_of(const struct rudder *rudder, const struct helm *helm, double share) {
    const double own =
        helm->own_radius > 0 ? larger(helm->own_radius, rudder->window / 4) : HUGE_VAL;
    const double greatest_curvature = share / smaller(rudder->radius, own);
    return (struct sample){{xz_of(helm->pose.position), xz_unit(xz_of(helm->pose.heading))},
                           clamped(helm->curvature, -greatest_curvature, greatest_curvature),
                           .height = helm->pose.position.y};
}

/* From one unit to another, for an angle of up to about a quarter. */
static double slight_angle(struct xz from, struct xz to) {
    const double s = xz_cross(from, to);
    return xz_dot(from, to) > 0 ? s + s * s * s * (1 / 6.0 + s * s * 3 / 40) : HALF_TURN;
}

/* Above 1, two knots alone would be too far from the samples between them, or break a limit.
 *
 * A heading that is a cubic has the curvature k₀ + (k₁ - k₀) u + 6 m u (1 - u), where m is what
 * the mean curvature has beyond that of the ends. Its chord then lies l (k₀ - k₁) / 12 off the
 * middle of its turn, and a position that is a cubic is up to l m / 10 off the heading. */
static double strain(const struct rudder *rudder, const struct sample *a, const struct sample *b) {
    const double length = b->along - a->along;
    const struct xz chord = xz_unit(xz_sub(b->pose.position, a->pose.position));
    const double out = slight_angle(a->pose.heading, chord);
    const double in = slight_angle(chord, b->pose.heading);
    const double change = b->curvature - a->curvature;
    const double m = (out + in) / length - (a->curvature + b->curvature) / 2;
    const struct sample *middle = a + (b - a) / 2;
    const double u = (middle->along - a->along) / length;
    const double curvature = a->curvature + u * (change + 6 * m * (1 - u));
    const double rise = (b->height - a->height) / length;
    const double lift =
        u * (rise + (1 - u) * ((1 - u) * (a->slope - rise) - u * (b->slope - rise)));
    const double strains[] = {(fabs(change) + 6 * fabs(m)) / (1.01 * rudder->rate * length),
                              larger(sweep_of(a->curvature, change, length), fabs(out) + fabs(in)) /
                                  KNOT_SWEEP,
                              (fabs(in - out - length * change / 6) + length * fabs(m) / 10) / 5e-4,
                              fabs(curvature - middle->curvature) * rudder->radius / 2e-3,
                              fabs(lift - (middle->height - a->height) / length) / 2e-3};
    double most = 0;
    for (size_t i = 0; i < sizeof strains / sizeof strains[0]; i++) {
        most = larger(most, strains[i]);
    }
    return most;
}

/* The farthest that serves, looking past a few that don't; or else the least bad. */
static const struct sample *next_knot(const struct rudder *rudder, const struct sample *from,
                                      const struct sample *last) {
    const struct sample *best = from + 1;
    double least = HUGE_VAL;
    for (const struct sample *to = best; to <= last && to - best < 4; to++) {
        const double found =
            to->along > from->along ? larger(strain(rudder, from, to), 1) : HUGE_VAL;
        best = found <= least ? to : best;
        least = smaller(found, least);
    }
    return best;
}

/* Makes the route and frees the samples. What they miss of either end is spread along them. */
static keel_status route_samples(const struct rudder *rudder, struct samples *samples, vec3s start,
                                 vec3s end, keel_route **route) {
    struct knot *knots =
        samples->has_failed ? NULL : keel_internal_allocate(samples->count * sizeof *knots);
    keel_status status = KEEL_ERROR_NO_MEMORY;
    if (knots) {
        const struct sample *first = samples->items;
        const struct sample *last = first + samples->count - 1;
        const struct xz misses[] = {xz_sub(xz_of(start), first->pose.position),
                                    xz_sub(xz_of(end), last->pose.position)};
        size_t count = 0;
        for (const struct sample *at = first, *before = first; before < last; count++) {
            const double share = at->along / last->along;
            const struct xz place =
                xz_step(at->pose.position, xz_mix(misses[0], misses[1], share), 1);
            const double y = at->height + (1 - share) * (start.y - first->height) +
                             share * (end.y - last->height);
            knots[count] = (struct knot){
                xyz_rounded((struct xyz){place.x, y, place.z}),
                xyz_rounded((struct xyz){at->pose.heading.x, at->slope, at->pose.heading.z}),
                (float)larger(at->along - before->along, FLT_MIN), (float)at->curvature};
            before = at;
            at = at < last ? next_knot(rudder, at, last) : at;
        }
        knots[0].position = start;
        knots[count - 1].position = end;
        status = keel_internal_route_from(
            (struct route_source){SOURCE_KNOTS, &knots->position, 3 * count}, route);
    }
    keel_internal_free(knots);
    keel_internal_free(samples->items);
    return status;
}

/* Height is one cubic in the distance covered, with each pose's own slope at its end. */
static keel_status route_between(const struct rudder *rudder, struct samples *samples,
                                 keel_pose from, keel_pose to, keel_route **route) {
    const double length = samples->has_failed ? 0 : samples->items[samples->count - 1].along;
    double power[4];
    hermite(from.position.y, slope_of(from.heading) * length, to.position.y,
            slope_of(to.heading) * length, power);
    for (size_t i = 0; length > 0 && i < samples->count; i++) {
        struct sample *sample = &samples->items[i];
        sample->height = power_at(power, sample->along / length);
        sample->slope = rate_at(power, sample->along / length) / length;
    }
    return route_samples(rudder, samples, from.position, to.position, route);
}

/* ---- Means ---- */

struct base_arc {
    double curvature, length, slope;
};

/* Past an end, a ring goes round again. An open line is turned about its end, so that its mean
 * ends there too, with the rudder straight. */
struct base {
    struct sample start, end;
    struct base_arc *items;
    size_t count, capacity;
    bool is_ring, has_failed;
};

/* A place on the base line, with the integral of its position so far. */
struct window_edge {
    struct sample at;
    struct xyz integral;
    ptrdiff_t index;     /* of its arc, which may be past an end */
    struct base_arc arc; /* what is left of that */
};

/* (x - sin x) / x², which would cancel if x is small. */
static double sine_lag(double x, double its_sine) {
    return fabs(x) < 0.03 ? x / 6 * (1 - x * x / 20) : (x - its_sine) / (x * x);
}

/* An arc of length l that turns by x has the chord l sin(x/2) / (x/2), halfway through its turn.
 * The integral of that is l² (1 - cos x) / x² ahead, and l² (x - sin x) / x² to the left. */
static void follow_arc(struct sample *at, struct xyz *integral, struct base_arc arc) {
    const double l = arc.length;
    const double x = arc.curvature * l;
    const struct xz half = unit_at(x / 2);
    const double shrink = x != 0 ? 2 * half.z / x : 1;
    const struct xz swept = xz_step(
        at->pose.position,
        xz_turned(at->pose.heading, shrink * shrink / 2, sine_lag(x, 2 * half.x * half.z)), l);
    *integral =
        xyz_step(*integral, (struct xyz){swept.x, at->height + arc.slope * l / 2, swept.z}, l);
    const struct xz midway = xz_turned(at->pose.heading, half.x, half.z);
    at->pose = (struct ground_pose){xz_step(at->pose.position, midway, l * shrink),
                                    xz_turned(midway, half.x, half.z)};
    at->height += arc.slope * l;
    at->along += l;
}

static void add_arc(struct base *base, struct base_arc arc) {
    if (arc.length > 0) {
        APPEND(base, arc);
        follow_arc(&base->end, &(struct xyz){0}, arc);
    }
}

static struct base_arc arc_at(const struct base *base, ptrdiff_t index) {
    const ptrdiff_t count = (ptrdiff_t)base->count;
    const ptrdiff_t i = (index % (2 * count) + 2 * count) % (2 * count);
    if (i < count || base->is_ring) {
        return base->items[i < count ? i : i - count];
    }
    const struct base_arc arc = base->items[2 * count - 1 - i];
    return (struct base_arc){-arc.curvature, arc.length, arc.slope};
}

static void move_edge(const struct base *base, struct window_edge *edge, double distance) {
    while (distance > 0) {
        const double step = smaller(distance, edge->arc.length);
        follow_arc(&edge->at, &edge->integral,
                   (struct base_arc){edge->arc.curvature, step, edge->arc.slope});
        distance -= step;
        edge->arc.length -= step;
        if (edge->arc.length == 0) {
            edge->arc = arc_at(base, ++edge->index);
        }
    }
}

/* At `along`, which is 0 or less. */
static struct window_edge edge_at(const struct base *base, double along) {
    struct window_edge edge = {base->start, .arc = base->items[0]};
    while (edge.at.along > along) {
        edge.arc = arc_at(base, --edge.index);
        follow_arc(&edge.at, &edge.integral,
                   (struct base_arc){edge.arc.curvature, -edge.arc.length, edge.arc.slope});
    }
    move_edge(base, &edge, along - edge.at.along);
    return edge;
}

/* Between the places where an edge of the window meets a new arc the mean is smooth, so its speed
 * and that speed's derivative at two samples give the length between them. */
static struct samples mean_of(const struct base *base, double width, double from, double to) {
    struct samples samples = {.has_failed = base->has_failed || base->count == 0};
    if (samples.has_failed) {
        return samples;
    }
    struct window_edge rear = edge_at(base, from - width / 2);
    struct window_edge front = rear;
    move_edge(base, &front, width);
    double left = to - from;
    double step = 0;
    struct sample sample = {0};
    double speed = 0;
    double gain = 0;
    while (!samples.has_failed) {
        const struct xyz place = xyz_scale(xyz_sub(front.integral, rear.integral), 1 / width);
        const struct xz velocity =
            xz_scale(xz_sub(front.at.pose.position, rear.at.pose.position), 1 / width);
        const struct xz bend =
            xz_scale(xz_sub(front.at.pose.heading, rear.at.pose.heading), 1 / width);
        const double now = xz_length(velocity);
        const struct xz heading = xz_scale(velocity, 1 / now);
        const double along =
            sample.along + step * ((speed + now) / 2 + step * (gain - xz_dot(heading, bend)) / 12);
        sample = (struct sample){{{place.x, place.z}, heading},
                                 xz_cross(heading, bend) / (now * now),
                                 along,
                                 place.y,
                                 (front.at.height - rear.at.height) / (width * now)};
        add_sample(&samples, sample);
        speed = now;
        gain = xz_dot(heading, bend);
        if (left <= 0) {
            break;
        }
        /* No step is so short that rounding would hide its direction. */
        step = larger(smaller(rear.arc.length, front.arc.length), 1e-3 * width);
        step = step + 1e-3 * width < left ? step : left;
        const double change = (front.arc.curvature - rear.arc.curvature) * smaller(step / width, 1);
        step /= floor(smaller(sweep_of(sample.curvature, change, step) / SAMPLE_SWEEP, 64)) + 1;
        move_edge(base, &rear, step);
        move_edge(base, &front, step);
        left -= step;
    }
    return samples;
}

/* The lead whose mean has this pose and curvature k at its middle. If it turns by 2b, then
 * b² / sin b = k W / 2; and it lies outside its mean by W (b - sin b) / 2b². */
static struct base_arc lead_of(struct sample sample, double width, struct sample *start) {
    const double goal = sample.curvature * width / 2;
    double b = goal / (1 + goal * goal / 8);
    for (int i = 0; i < 5 && b != 0; i++) {
        b += (goal * sine(b) / b - b) / (1 + goal * b / 3.5);
    }
    *start = sample;
    start->pose.position = xz_step(sample.pose.position, xz_left(sample.pose.heading),
                                   -width / 2 * sine_lag(b, sine(b)));
    follow_arc(start, &(struct xyz){0}, (struct base_arc){2 * b / width, -width / 2});
    start->along = 0;
    return (struct base_arc){2 * b / width, width};
}

/* A ship on a mean may be a little over its limit, and must not be made to jump back to it. */
static struct sample under_way(const struct rudder *rudder, const struct helm *helm) {
    return sample_of(rudder, helm, 1 + CURVATURE_ALLOWANCE);
}

/* Two arcs with chords of one length. If the headings are a and b off the whole chord, the heading
 * between the arcs is -(a + b) / 2 off it. */
static void add_biarc(struct base *base, struct xyz end, struct xz heading) {
    const struct xz chord = xz_sub((struct xz){end.x, end.z}, base->end.pose.position);
    const double a = xz_angle(chord, base->end.pose.heading);
    const double b = xz_angle(chord, heading);
    const double turns[] = {-(3 * a + b) / 2, (a + 3 * b) / 2};
    const double half_chord = xz_length(chord) / (2 * larger(cosine((a - b) / 4), 0.1));
    double lengths[2];
    for (int i = 0; i < 2; i++) {
        const double half = clamped(turns[i] / 2, -2, 2);
        lengths[i] = half_chord * (half != 0 ? half / sine(half) : 1);
    }
    const double slope = (end.y - base->end.height) / (lengths[0] + lengths[1]);
    for (int i = 0; i < 2; i++) {
        add_arc(base, (struct base_arc){turns[i] / lengths[i], lengths[i], slope});
    }
}

/* Halves a cubic until it is nearly one arc that climbs steadily: a short one with equal handles
 * at equal angles. A part too short to have a direction is left to the next. */
static void add_cubic_arcs(struct base *base, const struct xyz p[4], double tolerance, int depth) {
    const struct xz chord = {p[3].x - p[0].x, p[3].z - p[0].z};
    const struct xz out = {p[1].x - p[0].x, p[1].z - p[0].z};
    const struct xz in = {p[3].x - p[2].x, p[3].z - p[2].z};
    const struct xz unit = xz_unit(chord);
    const double third = xz_length(chord) / 3;
    const double uneven = fabs(xz_dot(unit, out) - third) + fabs(xz_dot(unit, in) - third);
    const double aside = fabs(xz_cross(unit, out)) + fabs(xz_cross(unit, in));
    const double rise = (p[3].y - p[0].y) / 3;
    const double error = fabs(xz_cross(unit, out) + xz_cross(unit, in)) +
                         smaller(aside * uneven / (third + DBL_MIN), aside) +
                         fabs(p[1].y - p[0].y - rise) + fabs(p[3].y - p[2].y - rise);
    if (depth < 10 && (error > tolerance || aside > third + tolerance)) {
        struct xyz halves[7] = {p[0], xyz_mix(p[0], p[1], 0.5), [5] = xyz_mix(p[2], p[3], 0.5),
                                p[3]};
        halves[2] = xyz_mix(halves[1], xyz_mix(p[1], p[2], 0.5), 0.5);
        halves[4] = xyz_mix(halves[5], xyz_mix(p[1], p[2], 0.5), 0.5);
        halves[3] = xyz_mix(halves[2], halves[4], 0.5);
        add_cubic_arcs(base, halves, tolerance, depth + 1);
        add_cubic_arcs(base, halves + 3, tolerance, depth + 1);
    } else if (xz_length(xz_sub((struct xz){p[3].x, p[3].z}, base->end.pose.position)) >
               16 * float_step(fabs(p[3].x) + fabs(p[3].z))) {
        add_biarc(base, p[3], xz_is_zero(in) ? chord : in);
    }
}

static void add_track(struct base *base, struct track track, double radius) {
    for (size_t i = 0; i < track.count; i++) {
        const vec3s *c = track.curves[i].control;
        add_cubic_arcs(base, (struct xyz[]){xyz_of(c[0]), xyz_of(c[1]), xyz_of(c[2]), xyz_of(c[3])},
                       radius / 100 + ground_chord(&track.curves[i]) / 5000, 0);
    }
}

static keel_pose pose_of_sample(struct sample sample) {
    return (keel_pose){
        xyz_rounded((struct xyz){sample.pose.position.x, sample.height, sample.pose.position.z}),
        xz_rounded(sample.pose.heading)};
}

/* For a route too short for its window, whose mean would be all but straight. */
static keel_status route_straight(const struct rudder *rudder, vec3s start, vec3s end,
                                  keel_route **route) {
    const struct xz chord = xz_between(start, end);
    struct samples samples = {0};
    add_sample(&samples, (struct sample){{xz_of(start), xz_unit(chord)}});
    add_sample(&samples, (struct sample){{xz_of(end), xz_unit(chord)},
                                         .along = larger(xz_length(chord), 1e-6 * rudder->radius)});
    return route_between(rudder, &samples, (keel_pose){start}, (keel_pose){end}, route);
}

keel_status keel_internal_steer_track(const struct rudder *rudder, struct turn_task task,
                                      const struct helm *from, keel_route **route) {
    const bool is_ring = task.closed;
    const vec3s start = task.track.curves[0].control[0];
    const vec3s end = is_ring ? start : task.track.curves[task.track.count - 1].control[3];
    struct base base = {.is_ring = is_ring && !from};
    struct base_arc lead = {0};
    keel_pose ends[2];
    if (from) {
        lead = lead_of(under_way(rudder, from), rudder->window, &base.start);
        base.end = base.start;
        add_arc(&base, lead);
        ends[0] = pose_of_sample(base.end);
        ends[1] = pose_of_sample(base.start);
        task.start = &ends[0];
        task.start_heading = xz_unit(xz_of(ends[0].heading));
        task.end = is_ring ? &ends[1] : NULL;
    }
    task.closed = base.is_ring;
    task.limit = limit_along(task.track, rudder->base_radius);
    task.window = rudder->window;
    keel_limited limited;
    const keel_status status = keel_internal_limit_turns(&task, &limited);
    if (status == KEEL_OK) {
        const struct track track = {limited.curves, limited.count};
        if (!from) {
            const struct xz heading = xz_unit(keel_internal_track_handle(track, false));
            base.start = base.end = (struct sample){{xz_of(start), heading}, .height = start.y};
        }
        add_track(&base, track, rudder->radius);
        add_arc(&base, task.end ? lead : (struct base_arc){0});
    }
    keel_internal_free(limited.curves);
    if (status != KEEL_OK || (!base.has_failed && base.end.along < rudder->window / 2)) {
        keel_internal_free(base.items);
        return status == KEEL_OK ? route_straight(rudder, start, end, route) : status;
    }

    struct samples samples = mean_of(&base, rudder->window, lead.length / 2,
                                     base.end.along - (task.end ? lead.length / 2 : 0));
    keel_internal_free(base.items);
    if (is_ring && !samples.has_failed) {
        struct sample *last = &samples.items[samples.count - 1];
        last->pose.heading = samples.items->pose.heading;
        last->curvature = samples.items->curvature;
    }
    return route_samples(rudder, &samples, start, end, route);
}

/* Two leads, and the Dubins paths from one to the other. */
struct bridge {
    struct base base;
    struct base_arc leads[2];
    struct dubins_ways all;
};

static void find_bridge(const struct sample ends[2], double radius, double width,
                        struct bridge *bridge) {
    struct sample arrival;
    bridge->base = (struct base){0};
    bridge->leads[0] = lead_of(ends[0], width, &bridge->base.start);
    bridge->leads[1] = lead_of(ends[1], width, &arrival);
    struct sample departure = bridge->base.end = bridge->base.start;
    follow_arc(&departure, &(struct xyz){0}, bridge->leads[0]);
    keel_internal_dubins_ways(departure.pose, arrival.pose, radius, 1e-9 * radius, &bridge->all);
}

/* A gentler turn keeps the same rate with a narrower window, and may fit between close ends. */
static void try_gentler(const struct rudder *rudder, const struct sample ends[2],
                        struct bridge *best) {
    const double most = larger(fabs(ends[0].curvature), fabs(ends[1].curvature));
    for (int times = 2; times <= 128 && most * times * rudder->base_radius <= 1; times *= 2) {
        struct bridge bridge;
        find_bridge(ends, times * rudder->base_radius, rudder->window / times, &bridge);
        if (bridge.all.ways->length < best->all.ways->length) {
            *best = bridge;
        }
    }
}

keel_status keel_internal_steer_turn(const struct rudder *rudder, const struct helm *from,
                                     const struct helm *to, size_t choice, keel_route **route) {
    struct sample ends[] = {under_way(rudder, from), under_way(rudder, to)};
    const double chord = ground_distance(from->pose.position, to->pose.position);
    const double turn = slight_angle(ends[0].pose.heading, ends[1].pose.heading);
    ends[1].along = larger(chord * (1 + turn * turn / 24), 1e-6 * rudder->radius);
    if (chord < 4 * float_step(xz_reach(&to->pose.position, 1))) {
        /* Rounding hides which way it lies. */
        ends[1].pose.position = xz_step(ends[0].pose.position, ends[0].pose.heading, ends[1].along);
    }
    struct samples samples = {0};
    *route = NULL;
    if (choice == 0 && strain(rudder, &ends[0], &ends[1]) <= 1) {
        add_sample(&samples, ends[0]);
        add_sample(&samples, ends[1]);
        return route_between(rudder, &samples, from->pose, to->pose, route);
    }
    struct bridge bridge;
    find_bridge(ends, rudder->base_radius, rudder->window, &bridge);
    if (choice == 0 && bridge.all.ways->length > chord + HALF_TURN * rudder->base_radius) {
        try_gentler(rudder, ends, &bridge);
    }
    if (choice > bridge.all.count) {
        return KEEL_OK;
    }
    const struct dubins *way = &bridge.all.ways[choice - (choice > 0)];
    add_arc(&bridge.base, bridge.leads[0]);
    for (int i = 0; i < LEGS; i++) {
        add_arc(&bridge.base,
                (struct base_arc){way->legs[i].side / way->radius, way->legs[i].length});
    }
    add_arc(&bridge.base, bridge.leads[1]);
    const double width = bridge.leads->length;
    samples = mean_of(&bridge.base, width, width / 2, bridge.base.end.along - width / 2);
    keel_internal_free(bridge.base.items);
    return route_between(rudder, &samples, from->pose, to->pose, route);
}

/* ---- Moves ---- */

/* At most two each to run on, steer away, go over, hold, centre and go straight. */
enum { MOST_SPIRALS = 12 };

/* Stretches in each of which the curvature changes steadily. */
struct move {
    const struct rudder *rudder;
    struct sample end;
    struct spiral {
        double rate, length;
    } spirals[MOST_SPIRALS];
    int count;
};

/* About the middle of a step h, the heading is k x + r x² / 2. The series of its cosine and sine,
 * integrated term by term, give the chord. */
static struct sample after_spiral(struct sample at, struct spiral spiral, struct samples *samples) {
    const double sweep = sweep_of(at.curvature, spiral.rate * spiral.length, spiral.length);
    const int steps = 1 + (int)(sweep / (samples ? SAMPLE_SWEEP : 2 * SAMPLE_SWEEP));
    for (int i = 0; i < steps; i++) {
        const double h = spiral.length / steps;
        const double r = spiral.rate * h * h;
        const double k = at.curvature * h + r / 2;
        const struct xz midway = xz_rotated(at.pose.heading, k / 2 - r / 8);
        const struct xz chord =
            xz_turned(midway, 1 - k * k * (1 / 24.0 - k * k / 1920) - r * r / 640,
                      r * (1 / 24.0 - k * k / 320));
        at.pose = (struct ground_pose){xz_step(at.pose.position, chord, h),
                                       xz_rotated(midway, k / 2 + r / 8)};
        at.curvature += spiral.rate * h;
        at.along += h;
        if (samples) {
            add_sample(samples, at);
        }
    }
    return at;
}

static double rudder_travel(const struct move *move, double side) {
    return fabs(side / move->rudder->radius - move->end.curvature) / move->rudder->rate;
}

/* Puts the rudder over to a side, or to the middle for 0, and sails that far. */
static struct move steered(struct move move, double side, double length) {
    const double travel = rudder_travel(&move, side);
    const double goal = side / move.rudder->radius;
    const struct spiral spirals[] = {
        {copysign(move.rudder->rate, goal - move.end.curvature), smaller(travel, length)},
        {0, length - travel}};
    for (int i = 0; i < 2; i++) {
        if (spirals[i].length > 0) {
            move.end = after_spiral(move.end, spirals[i], NULL);
            move.spirals[move.count++] = spirals[i];
        }
        move.end.curvature = length >= travel ? goal : move.end.curvature;
    }
    return move;
}

/* What the search for one length of a move has to go by. */
struct move_aim {
    struct move move;
    double side;
    struct xz centre, goal;
};

typedef double move_measure(const struct move_aim *aim, double length);

/* Where a measure rises through 0, by false position. An end that stays counts half as much. */
static double root_of(move_measure *measure, const struct move_aim *aim, double low, double high) {
    double ends[] = {low, high};
    double values[] = {measure(aim, low), measure(aim, high)};
    const double enough = 1e-8 * (values[1] - values[0]);
    double root = values[0] >= 0 ? low : high;
    for (int i = 0, last = -1; i < 40 && values[0] < -enough && values[1] > enough; i++) {
        root = ends[0] + (ends[1] - ends[0]) * values[0] / (values[0] - values[1]);
        const double value = measure(aim, root);
        const int end = value > 0;
        values[!end] /= end == last ? 2 : 1;
        values[end] = value;
        ends[end] = root;
        last = end;
    }
    return values[0] >= -enough && values[1] > enough ? ends[0] : root;
}

static double beyond_goal(const struct move_aim *aim, double length) {
    return xz_length(xz_sub(steered(aim->move, aim->side, length).end.pose.position, aim->centre)) -
           xz_length(xz_sub(aim->goal, aim->centre));
}

/* Centres the rudder, and sails until it is as far from the centre as the goal is. */
static struct move run_out(struct move move, struct xz centre, struct xz goal) {
    const double travel = rudder_travel(&move, 0);
    const struct move centred = steered(move, 0, travel);
    const struct xz out = xz_sub(centred.end.pose.position, centre);
    const double lacking = xz_distance2(goal, centre) - xz_dot(out, out);
    if (lacking <= 0) {
        return steered(move, 0,
                       root_of(beyond_goal, &(struct move_aim){move, 0, centre, goal}, 0, travel));
    }
    const double ahead = xz_dot(out, centred.end.pose.heading);
    return steered(centred, 0, sqrt(ahead * ahead + lacking) - ahead);
}

/* How far past the goal a move swings, seen from its start, if it steers for that length. */
static double swing_past(const struct move_aim *aim, double length) {
    const struct move move = run_out(steered(aim->move, aim->side, length), aim->centre, aim->goal);
    const struct xz line = xz_sub(aim->goal, aim->centre);
    return aim->side * xz_angle(line, xz_sub(move.end.pose.position, aim->centre)) *
           xz_length(line);
}

static struct xz circle_centre(const struct move *hard_over, double side) {
    const struct ground_pose pose = hard_over->end.pose;
    return xz_step(pose.position, xz_left(pose.heading), side * hard_over->rudder->radius);
}

/* How far outside the circle to one side the goal is, after steering to the other for a length. */
static double outside_circle(const struct move_aim *aim, double length) {
    const struct move away = steered(aim->move, -aim->side, length);
    const struct move over = steered(away, aim->side, rudder_travel(&away, aim->side));
    return xz_length(xz_sub(aim->goal, circle_centre(&over, aim->side))) - over.rudder->radius;
}

/* Once the rudder is hard over, holding it longer only turns the rest about the circle's centre. */
static struct move held_over(struct move move, double side, struct xz goal) {
    const struct move over = steered(move, side, rudder_travel(&move, side));
    const struct xz centre = circle_centre(&over, side);
    const struct xz unheld = run_out(over, centre, goal).end.pose.position;
    const double turn = side * xz_angle(xz_sub(unheld, centre), xz_sub(goal, centre));
    return run_out(steered(over, side, (turn < 0 ? turn + FULL_TURN : turn) * move.rudder->radius),
                   centre, goal);
}

/* A ship that is ordered again has drifted by its rounding, and must not go round once more for
 * that. So a move may miss by a little, though at a price. */
static void keep_better(struct move *best, double *least, struct move move, struct xz goal) {
    const double miss = xz_length(xz_sub(move.end.pose.position, goal));
    const double allowed = move.end.along / 1000 + move.rudder->radius / 2000 +
                           8 * float_step(fabs(goal.x) + fabs(goal.z));
    const double cost =
        move.end.along + 100 * miss + (miss > allowed ? KEEL_MAX_COORDINATE * miss : 0);
    if (cost < *least) {
        *least = cost;
        *best = move;
    }
}

/* The best move that ends by turning to one side. Returns its cost. */
static double move_by(struct move start, double side, struct xz goal, struct move *best) {
    const struct move_aim aim = {start, side, start.end.pose.position, goal};
    const double to_middle = side * start.end.curvature < 0 ? rudder_travel(&start, 0) : 0;
    const double to_over = rudder_travel(&start, side);
    /* A near goal is passed while the rudder still moves. */
    const double longest = root_of(beyond_goal, &aim, 0, to_over);
    const double length = root_of(swing_past, &aim, smaller(to_middle, longest), longest);
    double least = HUGE_VAL;
    *best = start;
    keep_better(best, &least, run_out(steered(start, side, length), aim.centre, goal), goal);
    if (length > to_middle && length < longest) {
        return least;
    }
    keep_better(best, &least, held_over(start, side, goal), goal);
    const double stride = start.rudder->radius / 2;
    for (int i = 0; i < 16 && outside_circle(&aim, i * stride) < 0; i++) {
        if (outside_circle(&aim, (i + 1) * stride) >= 0) {
            const double away = root_of(outside_circle, &aim, i * stride, (i + 1) * stride);
            keep_better(best, &least, held_over(steered(start, -side, away), side, goal), goal);
        }
    }
    return least;
}

keel_status keel_internal_steer_move(const struct rudder *rudder, const struct helm *from,
                                     vec3s goal, double run, size_t choice, keel_route **route) {
    const struct move start = {rudder, sample_of(rudder, from, 1)};
    struct move moves[2];
    double costs[2];
    for (int i = 0; i < 2; i++) {
        costs[i] = move_by(steered(start, 0, run), i == 0 ? 1 : -1, xz_of(goal), &moves[i]);
    }
    const size_t index = choice ^ (costs[1] < costs[0]);
    *route = NULL;
    if (choice > 1 || (choice == 1 && costs[index] > KEEL_MAX_COORDINATE * 1e-9)) {
        return KEEL_OK;
    }
    const struct move *move = &moves[index];
    struct samples samples = {0};
    struct sample at = start.end;
    add_sample(&samples, at);
    for (int i = 0; i < move->count; i++) {
        at = after_spiral(at, move->spirals[i], &samples);
    }
    if (samples.count == 1) {
        at.along = 1e-6 * rudder->radius;
        add_sample(&samples, at);
    }
    return route_between(rudder, &samples, from->pose, (keel_pose){goal}, route);
}

/* An arc that turns by a has handles of 4/3 tan(a / 4) radii, or a third of its length and a² / 48
 * of that more. */
void keel_internal_knot_cubics(const keel_route *route, keel_cubic *curves) {
    const struct knot *knot = (const struct knot *)route->source.points;
    for (size_t i = 0; i < route->curve_count; i++, knot++) {
        const double turn = ((double)knot[0].curvature + knot[1].curvature) / 2 * knot[1].length;
        const double handle = knot[1].length / 3.0 * (1 + turn * turn / 48);
        curves[i] = (keel_cubic){
            {knot[0].position, handle_tip(knot[0].position, xyz_of(knot[0].direction), handle),
             handle_tip(knot[1].position, xyz_of(knot[1].direction), -handle), knot[1].position}};
    }
}
