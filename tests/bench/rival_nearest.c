/* keel_route_nearest beside lib2geom's Path::nearestTime, on the same routes and points. */
#include "rival_nearest.h"
#include "bench.h"
#include "samples.h"

#include <stdio.h>

enum { ROUTES = 16, POINTS = 64, STROKE_POINTS = 1500, MAX_WAYPOINTS = 256, GOAL = 10 };

struct trial {
    keel_route *route;
    struct rival_path *path;
    vec3s points[POINTS];
    double ours[POINTS], theirs[POINTS];
};

static void ask_keel(void *subject) {
    struct trial *trials = subject;
    for (struct trial *trial = trials; trial < trials + ROUTES; trial++) {
        for (int i = 0; i < POINTS; i++) {
            keel_place place;
            insist(keel_route_nearest(trial->route, trial->points[i], &place) == KEEL_OK,
                   "keel_route_nearest failed");
            trial->ours[i] = place.gap;
        }
    }
}

static void ask_rival(void *subject) {
    struct trial *trials = subject;
    for (struct trial *trial = trials; trial < trials + ROUTES; trial++) {
        for (int i = 0; i < POINTS; i++) {
            trial->theirs[i] = rival_path_gap(trial->path, trial->points[i]);
        }
    }
}

/* A chain through evenly spaced points of a stroke, and points up to `spread` from that stroke. */
static void prepare(struct trial *trial, uint64_t *seed, size_t waypoint_count, double spread) {
    static vec3s stroke[STROKE_POINTS];
    static vec3s waypoints[MAX_WAYPOINTS];
    static keel_cubic curves[MAX_WAYPOINTS];
    wandering_stroke(seed, stroke, STROKE_POINTS);
    for (size_t i = 0; i < waypoint_count; i++) {
        waypoints[i] = stroke[i * (STROKE_POINTS - 1) / (waypoint_count - 1)];
    }
    insist(keel_chain(waypoints, waypoint_count, KEEL_AUTO_SIZE, curves) == KEEL_OK &&
               keel_route_create(curves, waypoint_count - 1, &trial->route) == KEEL_OK,
           "the route could not be made");
    trial->path = rival_path_create(curves, waypoint_count - 1);
    for (int i = 0; i < POINTS; i++) {
        const vec3s near = stroke[random_below(seed, STROKE_POINTS)];
        const vec3s offset = random_point(seed, spread, 0);
        trial->points[i] = ground(near.x + offset.x, near.z + offset.z);
    }
}

static void report(size_t waypoint_count, double spread) {
    static struct trial trials[ROUTES];
    uint64_t seed = 11;
    for (int i = 0; i < ROUTES; i++) {
        prepare(&trials[i], &seed, waypoint_count, spread);
    }
    const struct timing timing = time_both(ask_keel, ask_rival, trials);
    double widest = 0;
    for (struct trial *trial = trials; trial < trials + ROUTES; trial++) {
        for (int i = 0; i < POINTS; i++) {
            const double share =
                fabs(trial->ours[i] - trial->theirs[i]) / keel_route_length(trial->route);
            insist(share <= 1e-5, "keel and lib2geom disagree about the nearest place");
            widest = fmax(widest, share);
        }
        keel_route_destroy(trial->route);
        rival_path_destroy(trial->path);
    }
    printf("| %zu | %.0f m | %s | %s | %.1f× | %d×, %s | %.0e |\n", waypoint_count, spread,
           duration(timing.first / (ROUTES * POINTS)).text,
           duration(timing.second / (ROUTES * POINTS)).text, timing.second / timing.first, GOAL,
           verdict(timing.second >= GOAL * timing.first), widest);
}

int main(void) {
    printf("The nearest place on a route of up to 400 m. Gaps differ by a share of its length.\n\n"
           "| Waypoints | Points within | keel | lib2geom | Ratio | Goal | Gaps differ by |\n"
           "|---|---|---|---|---|---|---|\n");
    const size_t waypoint_counts[] = {3, 16, MAX_WAYPOINTS};
    for (size_t i = 0; i < LENGTH_OF(waypoint_counts); i++) {
        report(waypoint_counts[i], 5);
        report(waypoint_counts[i], 200);
    }
}
