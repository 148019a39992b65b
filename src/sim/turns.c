#include "turns.h"

#include "bend_scan.h"

#include <cglm/struct/vec3.h>

/* A stretch is halved until its ends' headings agree to about 10°. */
static const float STRAIGHT_ENOUGH = 0.1732f;

enum { DEEPEST_HALVING = 24, PROBES_PER_CONTROL_POINT = 4 };

struct finder {
    struct turns *turns;
    const keel_route *route;
    double last_sharp; /* where the latest turn was last seen */
    double tightest;   /* its shortest stretch so far, which is where its flag goes */
};

static float agreement(const keel_route *route, double from, double to) {
    keel_pose poses[2];
    keel_route_follow(route, (double[]){from, to}, 2, poses);
    return glms_vec3_dot(poses[0].heading, poses[1].heading);
}

static void inspect(void *context, struct probe from, struct probe to) {
    struct finder *finder = context;
    const double distance = (from.distance + to.distance) / 2;
    const double stretch = to.distance - from.distance;
    /* Shorter spans too, since a tight loop comes round again within one hull. */
    float least = 1;
    for (int halvings = 1; halvings <= 4; halvings++) {
        const double reach = HULL_LENGTH / (1 << halvings);
        least = fminf(least, agreement(finder->route, distance - reach, distance + reach));
    }
    struct turns *turns = finder->turns;
    const bool is_new = turns->count == 0 || distance - finder->last_sharp > HULL_LENGTH;
    if (least >= -1e-6f || (is_new && turns->count == MAX_TURNS)) {
        return;
    }
    if (is_new) {
        turns->at[turns->count++] = (struct turn){0};
        finder->tightest = HUGE_VAL;
    }
    struct turn *turn = &turns->at[turns->count - 1];
    turn->degrees = fmax(turn->degrees, glm_deg(acosf(fmaxf(least, -1))));
    if (stretch < finder->tightest) {
        finder->tightest = stretch;
        turn->distance = distance;
    }
    finder->last_sharp = distance;
}

void turns_find(struct turns *turns, const keel_route *route, size_t curve_count,
                size_t control_count) {
    struct finder finder = {turns, route, 0, 0};
    const struct bend_scan scan = {route, STRAIGHT_ENOUGH, DEEPEST_HALVING, inspect, &finder};
    turns->count = 0;
    const size_t probes = PROBES_PER_CONTROL_POINT * control_count;
    for (size_t curve = 0; curve < curve_count; curve++) {
        const double start = keel_route_curve_start(route, curve);
        const double step = (keel_route_curve_start(route, curve + 1) - start) / (double)probes;
        for (size_t i = 0; i < probes; i++) {
            bend_scan_run(&scan, probe_at(route, start + step * (double)i),
                          probe_at(route, start + step * (double)(i + 1)));
        }
    }
}
