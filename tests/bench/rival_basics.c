#include "rival_basics.h"
#include "bench.h"
#include "reference.h"
#include "samples.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROUTES = 16, QUERIES = 1000000, CHECKS_PER_CURVE = 2000, SIDE_CASES = 100000, STROKES = 32 };

static void print_row(const char *name, struct timing timing, double per_call, double goal,
                      const char *agreement) {
    const double ratio = timing.second / timing.first;
    printf("| %s | %s | %s | %.1f× | %g×, %s | %s |\n", name,
           duration(timing.first / per_call).text, duration(timing.second / per_call).text, ratio,
           goal, verdict(ratio >= goal), agreement);
}

static void chain_a_stroke(uint64_t *seed, keel_cubic curves[2]) {
    vec3s stroke[200];
    vec3s waypoints[3];
    size_t count = 0;
    wandering_stroke(seed, stroke, 200);
    keel_simplify(stroke, 200, keel_simplify_default(), waypoints, NULL, &count);
    keel_chain(waypoints, count, KEEL_AUTO_SIZE, curves);
}

struct routes {
    keel_cubic curves[ROUTES][2];
    keel_route *ours[ROUTES];
    struct rival_route *theirs[ROUTES];
    double *distances; /* each route has an equal share, in random order */
    keel_pose *poses;
};

enum { SHARE = QUERIES / ROUTES };

static void follow_in_batches(void *subject) {
    struct routes *r = subject;
    for (size_t i = 0; i < ROUTES; i++) {
        keel_route_follow(r->ours[i], r->distances + i * SHARE, SHARE, r->poses + i * SHARE);
    }
}

static void follow_singly(void *subject) {
    struct routes *r = subject;
    for (size_t i = 0; i < QUERIES; i++) {
        keel_route_at(r->ours[i / SHARE], r->distances[i], &r->poses[i]);
    }
}

static void follow_with_rival(void *subject) {
    struct routes *r = subject;
    for (size_t i = 0; i < ROUTES; i++) {
        rival_route_follow(r->theirs[i], r->distances + i * SHARE, SHARE, r->poses + i * SHARE);
    }
}

static void build_routes(void *subject) {
    struct routes *r = subject;
    for (size_t i = 0; i < ROUTES; i++) {
        keel_route_destroy(r->ours[i]);
        insist(keel_route_create(r->curves[i], 2, &r->ours[i]) == KEEL_OK, "no route");
    }
}

static void build_rival_routes(void *subject) {
    struct routes *r = subject;
    for (size_t i = 0; i < ROUTES; i++) {
        rival_route_destroy(r->theirs[i]);
        r->theirs[i] = rival_route_create(r->curves[i], 2);
    }
}

/* Position as a share of the length, and heading in degrees; ours, then theirs. */
struct errors {
    double position[2], heading[2];
};

static void measure_errors(const struct routes *r, size_t route, struct errors *worst) {
    const long double step = 1.0L / CHECKS_PER_CURVE;
    long double distance = 0;
    for (int i = 0; i < 2 * CHECKS_PER_CURVE - 1; i++) {
        const vec3s *control = r->curves[route][i / CHECKS_PER_CURVE].control;
        const long double t = step * (i % CHECKS_PER_CURVE + 1);
        struct precise point;
        struct precise tangent;
        keel_pose poses[2];
        distance += reference_arc_step(control, 4, t - step, t);
        reference_bezier(control, 4, t, &point, &tangent);
        keel_route_at(r->ours[route], (double)distance, &poses[0]);
        rival_route_follow(r->theirs[route], (double[]){(double)distance}, 1, &poses[1]);
        for (int k = 0; k < 2; k++) {
            worst->position[k] = fmax(worst->position[k], reference_gap(poses[k].position, point) /
                                                              keel_route_length(r->ours[route]));
            worst->heading[k] =
                fmax(worst->heading[k], reference_degrees_between(poses[k].heading, tangent));
        }
    }
}

static void compare_routes(void) {
    struct routes r = {.distances = allocate(QUERIES, sizeof(double)),
                       .poses = allocate(QUERIES, sizeof(keel_pose))};
    uint64_t seed = 1;
    for (size_t i = 0; i < ROUTES; i++) {
        chain_a_stroke(&seed, r.curves[i]);
    }
    const struct timing building = time_both(build_routes, build_rival_routes, &r);
    struct errors worst = {0};
    for (size_t i = 0; i < ROUTES; i++) {
        measure_errors(&r, i, &worst);
    }
    insist(worst.position[0] <= 1e-5 && worst.heading[0] <= 0.1, "keel is outside its bounds");
    insist(worst.position[1] <= 1e-2, "lib2geom is on another route");
    for (size_t i = 0; i < QUERIES; i++) {
        r.distances[i] = random_between(&seed, 0, keel_route_length(r.ours[i / SHARE]));
    }
    char errors[128];
    snprintf(errors, sizeof errors, "worst error: keel %.1e of length, %.3f°; lib2geom %.1e, %.3f°",
             worst.position[0], worst.heading[0], worst.position[1], worst.heading[1]);
    print_row("pose by distance, 1M in batches (lib2geom)",
              time_both(follow_in_batches, follow_with_rival, &r), QUERIES, 8, errors);
    print_row("the same, single calls", time_both(follow_singly, follow_with_rival, &r), QUERIES, 2,
              "as above");
    print_row("building a two-curve route", building, ROUTES, 15, "as above");
    for (size_t i = 0; i < ROUTES; i++) {
        keel_route_destroy(r.ours[i]);
        rival_route_destroy(r.theirs[i]);
    }
    free(r.distances);
    free(r.poses);
}

struct sides {
    keel_pose ships[SIDE_CASES];
    vec3s targets[SIDE_CASES];
    keel_side ours[SIDE_CASES], theirs[SIDE_CASES];
};

static void sides_singly(void *subject) {
    struct sides *s = subject;
    for (size_t i = 0; i < SIDE_CASES; i++) {
        s->ours[i] = keel_side_of(s->ships[i].position, s->ships[i].heading, s->targets[i]);
    }
}

static void sides_in_a_batch(void *subject) {
    struct sides *s = subject;
    keel_sides_from_ships(s->ships, SIDE_CASES, s->targets[0], s->ours);
}

static void sides_with_rival(void *subject) {
    struct sides *s = subject;
    rival_sides(s->ships, s->targets, SIDE_CASES, s->theirs);
}

enum placing { ANYWHERE, SAILING, NEAR_THE_LINE, ON_THE_LINE };

static void scatter_ships(keel_pose *ships, vec3s target, enum placing placing) {
    uint64_t seed = 2;
    for (size_t i = 0; i < SIDE_CASES; i++) {
        vec3s heading = random_point(&seed, 1, 0);
        double back = random_between(&seed, 1, 500);
        if (placing == ON_THE_LINE) {
            heading = ground(round(heading.x * 64.0) / 64, round(heading.z * 64.0) / 64);
            back = round(back);
        }
        const vec3s astern = ground(target.x - back * heading.x, target.z - back * heading.z);
        ships[i] = (keel_pose){placing == ANYWHERE ? random_point(&seed, 500, 0) : astern, heading};
    }
}

/* As a game meets them: the side seldom changes from one pose to the next, so a rival that
 * branches on it guesses right. */
static void sail_ships(keel_pose *ships) {
    const size_t share = SIDE_CASES / ROUTES;
    uint64_t seed = 2;
    for (size_t i = 0; i < ROUTES; i++) {
        keel_cubic curves[2];
        keel_route *route = NULL;
        chain_a_stroke(&seed, curves);
        insist(keel_route_create(curves, 2, &route) == KEEL_OK, "no route");
        const double step = keel_route_length(route) / (double)share;
        for (size_t k = 0; k < share; k++) {
            keel_route_at(route, step * (double)k, &ships[i * share + k]);
        }
        keel_route_destroy(route);
    }
}

static void compare_sides(const char *name, work *ours, enum placing placing) {
    struct sides *s = allocate(1, sizeof *s);
    const vec3s target = ground(31, -47);
    for (size_t i = 0; i < SIDE_CASES; i++) {
        s->targets[i] = target;
    }
    if (placing == SAILING) {
        sail_ships(s->ships);
    } else {
        scatter_ships(s->ships, target, placing);
    }
    const struct timing timing = time_both(ours, sides_with_rival, s);
    insist(memcmp(s->ours, s->theirs, sizeof s->ours) == 0, "keel and CGAL disagree");
    print_row(name, timing, SIDE_CASES, 4, "same sides");
    free(s);
}

struct strokes {
    size_t size;
    vec3s *points, *waypoints;
    struct rival_stroke *theirs[STROKES];
};

static const double TOLERANCE = 1;

static size_t simplify_one(struct strokes *s, size_t index) {
    size_t kept = 0;
    keel_simplify(s->points + index * s->size, s->size,
                  (keel_simplify_options){SIZE_MAX, TOLERANCE}, s->waypoints, NULL, &kept);
    return kept;
}

static void simplify_all(void *subject) {
    for (size_t i = 0; i < STROKES; i++) {
        simplify_one(subject, i);
    }
}

static void simplify_with_rival(void *subject) {
    struct strokes *s = subject;
    for (size_t i = 0; i < STROKES; i++) {
        rival_simplify(s->theirs[i], TOLERANCE);
    }
}

static void compare_simplifying(const char *name, size_t size, double goal) {
    struct strokes s = {size, allocate(STROKES * size, sizeof(vec3s)),
                        allocate(size, sizeof(vec3s))};
    uint64_t seed = 3;
    for (size_t i = 0; i < STROKES; i++) {
        wandering_stroke(&seed, s.points + i * size, size);
        s.theirs[i] = rival_stroke_create(s.points + i * size, size);
        const size_t kept = simplify_one(&s, i);
        insist(kept == rival_simplify(s.theirs[i], TOLERANCE), "Boost keeps another number");
        for (size_t k = 0; k < kept; k++) {
            const vec3s theirs = rival_waypoint(s.theirs[i], k);
            insist(theirs.x == s.waypoints[k].x && theirs.z == s.waypoints[k].z,
                   "Boost keeps another point");
        }
    }
    print_row(name, time_both(simplify_all, simplify_with_rival, &s), STROKES, goal, "same points");
    for (size_t i = 0; i < STROKES; i++) {
        rival_stroke_destroy(s.theirs[i]);
    }
    free(s.points);
    free(s.waypoints);
}

int main(void) {
    puts("| Work | keel | Rival | Ratio | Goal | Answers |\n|---|---|---|---|---|---|");
    compare_routes();
    compare_sides("side, batch, random poses (CGAL)", sides_in_a_batch, ANYWHERE);
    compare_sides("side, batch, poses in sailing order", sides_in_a_batch, SAILING);
    compare_sides("side, batch, within rounding of the line", sides_in_a_batch, NEAR_THE_LINE);
    compare_sides("side, batch, exactly on the line", sides_in_a_batch, ON_THE_LINE);
    compare_sides("side, single calls, random poses", sides_singly, ANYWHERE);
    compare_sides("side, single calls, poses in sailing order", sides_singly, SAILING);
    compare_sides("side, single calls, exactly on the line", sides_singly, ON_THE_LINE);
    compare_simplifying("simplify 200 points (Boost.Geometry)", 200, 1.5);
    compare_simplifying("simplify 10,000 points", 10000, 3);
}
