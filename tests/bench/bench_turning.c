/* How closely a route with a turning radius follows the unlimited one, and what it costs. */
#include "../../src/keel/plan/planner.h"
#include "strokes.h"
#include "turning.h"

static const double RADIUS_SHARE = 0.08; /* of a stroke's diagonal */
static const double RUDDER_SHARE = 0.5;  /* of the radius */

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

static double radius_for(struct stroke stroke) {
    return RADIUS_SHARE * ground_diagonal(stroke.points, stroke.count);
}

static keel_plan *fitted(struct stroke stroke, double radius, double rudder_length) {
    struct route_request request = {NULL, stroke.points, stroke.count, keel_course_default()};
    request.course.plan.tangents = KEEL_TANGENTS_FIT;
    request.course.plan.turn_radius = radius;
    request.course.rudder_length = rudder_length;
    request.wants_evidence = radius == 0;
    keel_plan *plan = NULL;
    insist(keel_internal_plan(&request, &plan) == KEEL_OK, "no plan");
    return plan;
}

/* By the headings at even steps, as shares of what a radius and a rudder allow. */
struct strain {
    double curvature, change;
};

static struct strain strain_of(const keel_route *route, double radius) {
    const double step = radius / SAMPLES_PER_RADIUS;
    struct strain most = {0};
    double before = NAN;
    for (int i = 1; i * step < keel_route_length(route); i++) {
        const double now =
            radius / step *
            heading_turn(pose_at(route, (i - 1) * step).heading, pose_at(route, i * step).heading);
        most.curvature = fmax(most.curvature, fabs(now));
        most.change = fmax(most.change, fabs(now - before) / step * RUDDER_SHARE * radius);
        before = now;
    }
    return most;
}

static keel_limited *limited_to(const keel_cubic *curves, size_t count, double radius) {
    keel_limited *limited = NULL;
    insist(keel_limit_turns(curves, count, (keel_turn_options){.radius = radius}, &limited) ==
               KEEL_OK,
           "keel_limit_turns failed");
    return limited;
}

enum { RADIUS_ALONE, WITH_RUDDER, STEERING, METHODS };

/* Returns whether the radius alone changes the route. Every route counts toward `most`. */
static bool compare(struct stroke stroke, struct method methods[METHODS], size_t index,
                    struct strain *most) {
    const double radius = radius_for(stroke);
    if (radius == 0) {
        return false;
    }
    keel_plan *plan = fitted(stroke, 0, 0);
    keel_limited *limited = limited_to(plan->curves, plan->curve_count, radius);
    const bool changed = limited->changed;
    keel_limited_destroy(limited);
    const struct line guide = sampled(plan->route, radius);
    for (int i = RADIUS_ALONE; i <= WITH_RUDDER; i++) {
        keel_plan *ours = fitted(stroke, radius, i * RUDDER_SHARE * radius);
        const struct strain strain = strain_of(ours->route, radius);
        most->curvature = fmax(most->curvature, strain.curvature);
        most->change = fmax(most->change, i * strain.change);
        if (changed) {
            const struct line line = sampled(ours->route, radius);
            score(&methods[i], index, line, guide, radius,
                  same_point(line.points[line.count - 1], guide.points[guide.count - 1]));
        }
        keel_plan_destroy(ours);
    }
    if (changed) {
        bool arrived = false;
        const struct line theirs = steered(plan->route, guide, radius, &arrived);
        score(&methods[STEERING], index, theirs, guide, radius, arrived);
    }
    free(guide.points);
    keel_plan_destroy(plan);
    return changed;
}

/* Of at most about 100, spread over all. */
static void plan_some(const struct strokes *strokes, double rudder_share) {
    for (size_t i = 0; i < strokes->count; i += 1 + strokes->count / 100) {
        const double radius = radius_for(strokes->items[i]);
        keel_plan_destroy(fitted(strokes->items[i], radius, rudder_share * radius));
    }
}

static void plan_with_radius(void *strokes) {
    plan_some(strokes, 0);
}

static void plan_with_rudder(void *strokes) {
    plan_some(strokes, RUDDER_SHARE);
}

static void report_gaps(struct strokes *strokes) {
    struct method methods[METHODS] = {
        {"The radius alone", allocate(strokes->count, sizeof(double))},
        {"With a rudder length of half of it", allocate(strokes->count, sizeof(double))},
        {"Steering at a point one radius ahead", allocate(strokes->count, sizeof(double))}};
    struct strain most = {0};
    size_t changed = 0;
    for (size_t i = 0; i < strokes->count; i++) {
        changed += compare(strokes->items[i], methods, changed, &most);
    }
    printf("Fitted at three waypoints, with a radius of 8%% of the diagonal, %zu of %zu strokes of "
           "%s need a change.\nThe widest gap between the two routes, either way, in radii:\n\n"
           "| Method | Median | 90th percentile | Worst | Most growth | Never arrives |\n"
           "|---|---|---|---|---|---|\n",
           changed, strokes->count, strokes->source);
    for (int i = 0; i < METHODS; i++) {
        const struct method *method = &methods[i];
        if (changed > 0) {
            printf("| %s | %.2f | %.2f | %.2f | %.0f%% | %zu |\n", method->name,
                   percentile(method->gaps, changed, 0.5), percentile(method->gaps, changed, 0.9),
                   percentile(method->gaps, changed, 1), 100 * method->most_growth, method->lost);
        }
    }
    const double gap = changed > 0 ? percentile(methods[WITH_RUDDER].gaps, changed, 0.9) : 0;
    const struct timing timing = time_both(plan_with_radius, plan_with_rudder, strokes);
    const double ratio = timing.second / timing.first;
    printf("\n| With the rudder | Found | Goal |\n|---|---|---|\n");
    printf("| Greatest curvature, of its limit | %.3f | 1.01: %s |\n", most.curvature,
           verdict(most.curvature <= 1.01));
    printf("| Its fastest change, of its limit | %.3f | 1.1: %s |\n", most.change,
           verdict(most.change <= 1.1));
    printf("| 90th percentile of the gap | %.2f | 0.9: %s |\n", gap, verdict(gap < 0.9));
    printf("| Planning, beside the radius alone | %.2f× | 1.5: %s |\n", ratio,
           verdict(ratio <= 1.5));
    for (int i = 0; i < METHODS; i++) {
        free(methods[i].gaps);
    }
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
        plans[i] = fitted(strokes->items[i * strokes->count / TIMED], 0, 0);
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
