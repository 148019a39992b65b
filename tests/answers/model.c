#include "model.h"

#include <math.h>

enum { HALVINGS = 48 };

static vec3s moved(vec3s from, struct precise by, long double scale) {
    return (vec3s){{(float)(from.x + by.x * scale), (float)(from.y + by.y * scale),
                    (float)(from.z + by.z * scale)}};
}

static struct precise between(vec3s from, vec3s to) {
    return (struct precise){(long double)to.x - from.x, (long double)to.y - from.y,
                            (long double)to.z - from.z};
}

static long double on_ground(struct precise v) {
    return hypotl(v.x, v.z);
}

double model_ground_distance(vec3s a, vec3s b) {
    return (double)hypotl(between(a, b).x, between(a, b).z);
}

struct points model_simplify(const struct points *stroke, keel_simplify_options options,
                             size_t indices[MAX_POINTS]) {
    int order[MAX_POINTS];
    struct points kept = {0};
    reference_simplify(stroke->at, stroke->count, options, order);
    for (size_t i = 0; i < stroke->count; i++) {
        if (order[i] >= 0) {
            indices[kept.count] = i;
            kept.at[kept.count++] = stroke->at[i];
        }
    }
    return kept;
}

/* From a waypoint to its forward handle. */
static struct precise handle(const struct points *waypoints, size_t i, keel_plan_options options) {
    const size_t count = waypoints->count;
    const vec3s before = waypoints->at[i > 0 ? i - 1 : count - 1];
    const vec3s after = waypoints->at[i + 1 < count ? i + 1 : 0];
    long double chord = reference_norm(between(waypoints->at[i], after));
    long double level_chord = on_ground(between(waypoints->at[i], after));
    struct precise way = {0};
    if (options.closed || (i > 0 && i + 1 < count)) {
        way = between(before, after);
        chord = fminl(chord, reference_norm(between(before, waypoints->at[i])));
        level_chord = fminl(level_chord, on_ground(between(before, waypoints->at[i])));
    } else if (i == 0 && options.has_start_heading) {
        const double radians = options.start_heading * M_PI / 180;
        way = (struct precise){sin(radians), 0, cos(radians)};
    }
    /* From above, an automatic handle is no longer than half of either chord. */
    const long double longest =
        on_ground(way) > 0 ? level_chord / 2 * reference_norm(way) / on_ground(way) : chord;
    const long double size =
        options.tangent_size < 0 ? fminl(chord / 3, longest) : options.tangent_size;
    const long double scale = reference_norm(way) > 0 ? size / reference_norm(way) : 0;
    return (struct precise){way.x * scale, way.y * scale, way.z * scale};
}

/* From the start of a step to a share of the way through it. */
static long double length_within(const struct track *track, size_t step, long double share) {
    const long double from = step % STEPS_PER_CURVE;
    return reference_arc_step(track->curves[step / STEPS_PER_CURVE].control, 4,
                              from / STEPS_PER_CURVE, (from + share) / STEPS_PER_CURVE);
}

void model_chain(const struct points *waypoints, keel_plan_options options, struct track *track) {
    track->count = waypoints->count - !options.closed;
    for (size_t i = 0; i < track->count; i++) {
        const size_t next = i + 1 < waypoints->count ? i + 1 : 0;
        const vec3s from = waypoints->at[i];
        const vec3s to = waypoints->at[next];
        track->curves[i] = (keel_cubic){{from, moved(from, handle(waypoints, i, options), 1),
                                         moved(to, handle(waypoints, next, options), -1), to}};
    }
    track->reached[0] = 0;
    for (size_t step = 0; step < track->count * STEPS_PER_CURVE; step++) {
        track->reached[step + 1] = track->reached[step] + length_within(track, step, 1);
    }
    track->length = model_curve_start(track, track->count);
}

double model_curve_start(const struct track *track, size_t curve) {
    return (double)track->reached[curve * STEPS_PER_CURVE];
}

struct sample {
    struct precise point, tangent;
};

static struct sample sample_at(const struct track *track, double distance) {
    size_t step = 0;
    while (step + 1 < track->count * STEPS_PER_CURVE && track->reached[step + 1] < distance) {
        step++;
    }
    long double share = 0.5L;
    for (int i = 2; i < HALVINGS; i++) {
        const bool beyond = track->reached[step] + length_within(track, step, share) > distance;
        share += ldexpl(beyond ? -1 : 1, -i);
    }
    /* Just inside the curve, the derivative points the way of the tangent's limit. */
    const long double t = (step % STEPS_PER_CURVE + share) / STEPS_PER_CURVE;
    struct sample sample;
    reference_bezier(track->curves[step / STEPS_PER_CURVE].control, 4,
                     fminl(fmaxl(t, 1e-9L), 1 - 1e-9L), &sample.point, &sample.tangent);
    return sample;
}

keel_pose model_pose(const struct track *track, double distance) {
    const struct sample sample = sample_at(track, distance);
    const vec3s origin = {0};
    return (keel_pose){moved(origin, sample.point, 1),
                       moved(origin, sample.tangent, 1 / reference_norm(sample.tangent))};
}

double model_curvature(const struct track *track, double distance) {
    const double window = 0.002 * track->length;
    const struct precise a = sample_at(track, distance - window / 2).tangent;
    const struct precise b = sample_at(track, distance + window / 2).tangent;
    return (double)atan2l(a.x * b.z - a.z * b.x, a.x * b.x + a.z * b.z) / window;
}

static long double gap_at(const struct track *track, double distance, vec3s point) {
    const struct precise on_track = sample_at(track, distance).point;
    return hypotl(on_track.x - point.x, on_track.z - point.z);
}

/* The best of a hundred places, then of ever closer places on each side of it. */
double model_nearest(const struct track *track, vec3s point) {
    double best = 0;
    for (int round = 0; round < 24; round++) {
        const double centre = best;
        const int reach = round == 0 ? 100 : 1;
        for (int i = -reach; i <= reach; i++) {
            const double tried = centre + i * ldexp(track->length / 100, -round);
            if (tried >= 0 && tried <= track->length &&
                gap_at(track, tried, point) < gap_at(track, best, point)) {
                best = tried;
            }
        }
    }
    return best;
}

/* Changing speed takes |v - u| / a, over which a unit falls (v - u) / 2 a second behind one that
 * always had the speed v. Braking to rest is the same from v to 0. */
static double ramp_time(keel_sailing s) {
    return s.acceleration > 0 ? fabs(s.speed - s.start_speed) / s.acceleration : 0;
}

static double lag(keel_sailing s) {
    return (s.speed - s.start_speed) / 2 * ramp_time(s);
}

static double braking_time(keel_sailing s) {
    return s.acceleration > 0 && s.at_end == KEEL_END_STOP ? s.speed / s.acceleration : 0;
}

static double arrival(const struct track *track, keel_sailing s) {
    return (track->length + lag(s)) / s.speed + braking_time(s) / 2;
}

/* As if the route had no end to loop or turn at. */
static keel_motion progress(const struct track *track, keel_sailing s, double time) {
    const double sailed = time + s.head_start;
    const double left = fmax(arrival(track, s) - sailed, 0);
    if (s.at_end == KEEL_END_STOP && left <= braking_time(s)) {
        return (keel_motion){.speed = s.acceleration * left,
                             .distance = track->length - s.acceleration * left * left / 2,
                             .arrived = left == 0};
    }
    if (sailed < ramp_time(s)) {
        const double speed = s.start_speed + (s.speed - s.start_speed) * sailed / ramp_time(s);
        return (keel_motion){.speed = speed, .distance = (s.start_speed + speed) / 2 * sailed};
    }
    return (keel_motion){.speed = s.speed, .distance = s.speed * sailed - lag(s)};
}

keel_motion model_motion(const struct track *track, keel_sailing sailing, double time) {
    keel_motion motion = progress(track, sailing, time);
    if (sailing.at_end == KEEL_END_LOOP) {
        motion.distance = fmod(motion.distance, track->length);
    } else if (sailing.at_end == KEEL_END_PINGPONG) {
        const double lap = fmod(motion.distance, 2 * track->length);
        motion.returning = lap > track->length;
        motion.distance = motion.returning ? 2 * track->length - lap : lap;
    }
    motion.pose = model_pose(track, motion.distance);
    for (int axis = 0; motion.returning && axis < 3; axis++) {
        motion.pose.heading.raw[axis] *= -1;
    }
    return motion;
}

double model_time_at(const struct track *track, keel_sailing sailing, double distance) {
    const double whole = arrival(track, sailing);
    double time = whole / 2 - sailing.head_start;
    for (int i = 2; i < HALVINGS; i++) {
        time += ldexp(progress(track, sailing, time).distance >= distance ? -whole : whole, -i);
    }
    return time;
}

/* |d + v t| = s t, so (v·v - s²) t² + 2 d·v t + d·d = 0. The least root above 0 is the meeting. */
keel_intercept model_intercept_steady(vec3s gun, double shell_speed, vec3s target, vec3s velocity) {
    const struct precise d = between(gun, target);
    const struct precise v = {velocity.x, velocity.y, velocity.z};
    const long double a = v.x * v.x + v.z * v.z - shell_speed * shell_speed;
    const long double b = d.x * v.x + d.z * v.z;
    const long double discriminant = b * b - a * (d.x * d.x + d.z * d.z);
    keel_intercept first = {0};
    for (int sign = -1; discriminant >= 0 && sign <= 1; sign += 2) {
        const long double root = (-b + sign * sqrtl(discriminant)) / a;
        if (root > 0 && (!first.found || root < first.flight)) {
            first = (keel_intercept){true, moved(target, v, root), (double)root};
        }
    }
    return first;
}

/* Aiming at where the target will be after the last guess's flight closes in on the meeting. */
keel_intercept model_intercept_track(vec3s gun, double shell_speed, const struct track *track,
                                     keel_sailing sailing, double time) {
    keel_intercept guess = {.found = true};
    for (int i = 0; i < HALVINGS; i++) {
        guess.aim = model_motion(track, sailing, time + guess.flight).pose.position;
        guess.flight = model_ground_distance(gun, guess.aim) / shell_speed;
    }
    return guess;
}
