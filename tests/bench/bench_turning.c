/* How closely a route with a turning radius follows the unlimited one, and what it costs. */
#include "strokes.h"
#include "turning.h"

static const double RADIUS_SHARE = 0.08; /* of a stroke's diagonal */

enum { SAMPLES_PER_RADIUS = 32, MAX_CUBICS = 33333 };

struct line {
    vec3s *points;
    size_t count;
};

static double line_length(struct line line) {
    double length = 0;
    for (size_t i = 1; i < line.count; i++) {
        length += ground_gap(line.points[i - 1], line.points[i]);
    }
    return length;
}

static keel_pose pose_at(const keel_route *route, double distance) {
    keel_pose pose;
    insist(keel_route_at(route, distance, &pose) == KEEL_OK, "keel_route_at failed");
    return pose;
}

static struct line sampled(const keel_route *route, double radius) {
    const double length = keel_route_length(route);
    const size_t steps = 1 + (size_t)(SAMPLES_PER_RADIUS * length / radius);
    const struct line line = {allocate(steps + 1, sizeof(vec3s)), steps + 1};
    for (size_t i = 0; i <= steps; i++) {
        line.points[i] = pose_at(route, length * ((double)i / (double)steps)).position;
    }
    return line;
}

/* The farthest that a point of one line is from every point of the other. */
static double farthest_from(struct line line, struct line other) {
    double widest = 0;
    size_t nearest = 0;
    for (size_t i = 0; i < line.count; i++) {
        double least = HUGE_VAL;
        /* It is enough to find one point that is nearer than the widest gap so far. */
        for (size_t k = 0, first = nearest; k < other.count && least > widest; k++) {
            const double gap = ground_gap(line.points[i], other.points[(first + k) % other.count]);
            nearest = gap < least ? (first + k) % other.count : nearest;
            least = fmin(least, gap);
        }
        widest = fmax(widest, least);
    }
    return widest;
}

/* As most games do: turn, no tighter than the radius, toward the first point of the route that is a
 * radius away. It has arrived once it is within a tenth of a radius of the end. */
static struct line steered(const keel_route *route, struct line guide, double radius,
                           bool *arrived) {
    const double step = radius / SAMPLES_PER_RADIUS;
    const size_t most = 3 * guide.count + 30 * (size_t)SAMPLES_PER_RADIUS;
    struct line line = {allocate(most, sizeof(vec3s)), 0};
    const keel_pose start = pose_at(route, 0);
    double x = start.position.x;
    double z = start.position.z;
    double angle = heading_turn(ground(1, 0), start.heading);
    size_t ahead = 0;
    *arrived = false;
    while (!*arrived && line.count < most) {
        const vec3s here = line.points[line.count++] = ground(x, z);
        while (ahead + 1 < guide.count && ground_gap(here, guide.points[ahead]) < radius) {
            ahead++;
        }
        const vec3s aim = guide.points[ahead];
        *arrived = ahead + 1 == guide.count && ground_gap(here, aim) < radius / 10;
        const double wanted = ground_turn(cos(angle), sin(angle), aim.x - x, aim.z - z);
        angle += fmax(-step / radius, fmin(wanted, step / radius));
        x += step * cos(angle);
        z += step * sin(angle);
    }
    return line;
}

struct method {
    const char *name;
    double *gaps; /* in radii, one for each route that needed a change */
    double most_growth;
    size_t lost;
};

static void score(struct method *method, size_t index, struct line line, struct line guide,
                  double radius, bool arrived) {
    method->gaps[index] = fmax(farthest_from(line, guide), farthest_from(guide, line)) / radius;
    if (arrived) {
        method->most_growth = fmax(method->most_growth, line_length(line) / line_length(guide) - 1);
    }
    method->lost += !arrived;
    free(line.points);
}

static keel_route *route_of(const keel_cubic *curves, size_t count) {
    keel_route *route = NULL;
    insist(keel_route_create(curves, count, &route) == KEEL_OK, "keel_route_create failed");
    return route;
}

static keel_plan *fitted(struct stroke stroke) {
    keel_plan_options options = keel_plan_default();
    options.tangents = KEEL_TANGENTS_FIT;
    keel_plan *plan = NULL;
    insist(keel_plan_create(stroke.points, stroke.count, options, &plan) == KEEL_OK,
           "keel_plan_create failed");
    return plan;
}

static keel_limited *limited_to(const keel_cubic *curves, size_t count, double radius) {
    keel_limited *limited = NULL;
    insist(keel_limit_turns(curves, count, (keel_turn_options){.radius = radius}, &limited) ==
               KEEL_OK,
           "keel_limit_turns failed");
    return limited;
}

/* Returns whether the route needed a change. */
static bool compare(struct stroke stroke, struct method methods[2], size_t index) {
    const double radius = RADIUS_SHARE * ground_diagonal(stroke.points, stroke.count);
    if (radius == 0) {
        return false;
    }
    keel_plan *plan = fitted(stroke);
    keel_limited *limited = limited_to(plan->curves, plan->curve_count, radius);
    const bool changed = limited->changed;
    if (changed) {
        insist(greatest_curvature(limited->curves, limited->count) * radius <= 1.01 &&
                   sharpest_corner(limited->curves, limited->count, false) <= 1e-3,
               "a limited route turns too tightly");
        keel_route *route = route_of(limited->curves, limited->count);
        const struct line guide = sampled(plan->route, radius);
        const struct line ours = sampled(route, radius);
        bool arrived = same_point(ours.points[ours.count - 1], guide.points[guide.count - 1]);
        score(&methods[0], index, ours, guide, radius, arrived);
        const struct line theirs = steered(plan->route, guide, radius, &arrived);
        score(&methods[1], index, theirs, guide, radius, arrived);
        free(guide.points);
        keel_route_destroy(route);
    }
    keel_limited_destroy(limited);
    keel_plan_destroy(plan);
    return changed;
}

static void report_gaps(const struct strokes *strokes) {
    struct method methods[2] = {
        {"keel_limit_turns", allocate(strokes->count, sizeof(double))},
        {"Steering at a point one radius ahead", allocate(strokes->count, sizeof(double))}};
    size_t changed = 0;
    for (size_t i = 0; i < strokes->count; i++) {
        changed += compare(strokes->items[i], methods, changed);
    }
    printf("Fitted at three waypoints, with a radius of 8%% of the diagonal, %zu of %zu strokes of "
           "%s need a change.\nThe widest gap between the two routes, either way, in radii:\n\n"
           "| Method | Median | 90th percentile | Worst | Most growth | Never arrives |\n"
           "|---|---|---|---|---|---|\n",
           changed, strokes->count, strokes->source);
    for (int i = 0; i < 2; i++) {
        const struct method *method = &methods[i];
        if (changed > 0) {
            printf("| %s | %.2f | %.2f | %.2f | %.0f%% | %zu |\n", method->name,
                   percentile(method->gaps, changed, 0.5), percentile(method->gaps, changed, 0.9),
                   percentile(method->gaps, changed, 1), 100 * method->most_growth, method->lost);
        }
    }
    free(methods[0].gaps);
    free(methods[1].gaps);
}

struct job {
    const keel_cubic *curves;
    size_t count;
    double radius;
};

struct jobs {
    struct job *items;
    size_t count;
};

static void limit_all(void *subject) {
    const struct jobs *jobs = subject;
    for (const struct job *job = jobs->items; job < jobs->items + jobs->count; job++) {
        keel_limited_destroy(limited_to(job->curves, job->count, job->radius));
    }
}

static void build_all(void *subject) {
    const struct jobs *jobs = subject;
    for (const struct job *job = jobs->items; job < jobs->items + jobs->count; job++) {
        keel_route_destroy(route_of(job->curves, job->count));
    }
}

static void report_time(const char *name, struct jobs jobs) {
    const struct timing timing = time_both(limit_all, build_all, &jobs);
    printf("| %s | %s | %.1f× |\n", name, duration(timing.first / (double)jobs.count).text,
           timing.first / timing.second);
}

static void report_stroke_times(const struct strokes *strokes) {
    enum { TIMED = 50 };
    keel_plan *plans[TIMED];
    struct job jobs[TIMED];
    for (size_t i = 0; i < TIMED; i++) {
        plans[i] = fitted(strokes->items[i * strokes->count / TIMED]);
        jobs[i] = (struct job){plans[i]->curves, plans[i]->curve_count};
    }
    const double shares[] = {RADIUS_SHARE, 1e-5, 100};
    const char *const names[] = {"Those strokes, each", "With a tiny radius", "With a huge radius"};
    for (size_t k = 0; k < LENGTH_OF(shares); k++) {
        for (size_t i = 0; i < TIMED; i++) {
            const struct stroke stroke = strokes->items[i * strokes->count / TIMED];
            jobs[i].radius = shares[k] * fmax(ground_diagonal(stroke.points, stroke.count), 1);
        }
        report_time(names[k], (struct jobs){jobs, TIMED});
    }
    for (size_t i = 0; i < TIMED; i++) {
        keel_plan_destroy(plans[i]);
    }
}

static void report_long_times(void) {
    keel_cubic *curves = allocate(MAX_CUBICS, sizeof *curves);
    vec3s *points = allocate(MAX_CUBICS + 1, sizeof *points);
    spiral_stroke(points, MAX_CUBICS + 1);
    insist(keel_chain(points, MAX_CUBICS + 1, KEEL_AUTO_SIZE, curves) == KEEL_OK, "no chain");
    report_time("A spiral of 33,333 cubics",
                (struct jobs){&(struct job){curves, MAX_CUBICS, 3}, 1});
    uint64_t seed = 1;
    for (size_t i = 0; i < MAX_CUBICS; i++) {
        points[i + 1] = random_point(&seed, 1000, 0);
        curves[i] = line_cubic(points[i], points[i + 1]);
    }
    report_time("255 sharp corners", (struct jobs){&(struct job){curves, 256, 3}, 1});
    report_time("3,333 sharp corners", (struct jobs){&(struct job){curves, 3334, 3}, 1});
    free(curves);
    free(points);
}

/* The one argument is a file with a stroke on each line. With none, the strokes are generated. */
int main(int argc, char **argv) {
    struct strokes strokes = strokes_load(argc > 1 ? argv[1] : NULL);
    report_gaps(&strokes);
    printf(
        "\n| keel_limit_turns on | Time | Beside building the unlimited route |\n|---|---|---|\n");
    report_stroke_times(&strokes);
    report_long_times();
    strokes_free(&strokes);
}
