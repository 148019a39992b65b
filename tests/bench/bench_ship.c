/* A frame by keel_ship_step, against the same frame put together from keel's parts. */
#include "bench.h"
#include "samples.h"

#include <stdio.h>

enum { FRAMES = 1200, STROKE_POINTS = 200 };
static const double STEP = 1.0 / 60, RELOAD = 2, GOAL = 1.2;

enum movement { FIXED, STEADY, ON_A_ROUTE };

struct duel {
    keel_ship *ship, *enemy; /* the enemy is NULL unless it is on a route */
    vec3s position, velocity;
    double range;
    int frame; /* goes on from call to call, since a ship's reloads do */
    size_t salvos[2];
};

static vec3s steady_position(const struct duel *duel, int frame) {
    const double seconds = frame * STEP;
    return ground(duel->position.x + duel->velocity.x * seconds,
                  duel->position.z + duel->velocity.z * seconds);
}

static void by_parts(void *subject) {
    struct duel *duel = subject;
    const keel_passage *passage = keel_ship_passage(duel->ship);
    const keel_passage *enemy = keel_ship_passage(duel->enemy);
    keel_gunnery gunnery = keel_gunnery_default();
    gunnery.guns.range = duel->range;
    keel_battery batteries[2] = {{0}};
    duel->salvos[0] = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        const double time = (duel->frame + frame) * STEP;
        keel_motion now;
        keel_solution shot;
        keel_passage_at(passage, time, &now);
        if (enemy) {
            keel_solve_passage(now.pose, enemy, time, gunnery, &shot);
        } else {
            keel_solve_steady(now.pose, steady_position(duel, frame), duel->velocity, gunnery,
                              &shot);
        }
        duel->salvos[0] +=
            shot.hold == KEEL_HOLD_NONE &&
            keel_battery_fire(&batteries[shot.target.side == KEEL_LEFT], RELOAD, time, STEP);
    }
}

static void by_ship(void *subject) {
    struct duel *duel = subject;
    duel->salvos[1] = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        const keel_target target = {duel->enemy, steady_position(duel, frame), duel->velocity};
        keel_motion now;
        keel_shot shots[KEEL_MAX_MOUNTS];
        duel->salvos[1] +=
            keel_ship_step(duel->ship, (duel->frame + frame) * STEP, STEP, &target, &now, shots);
    }
    duel->frame += FRAMES;
}

static keel_ship *patrolling_ship(uint64_t seed) {
    vec3s stroke[STROKE_POINTS];
    wandering_stroke(&seed, stroke, STROKE_POINTS);
    keel_course course = keel_course_default();
    course.sailing.at_end = KEEL_END_PINGPONG;
    course.sailing.acceleration = 2;
    keel_ship *ship = NULL;
    insist(keel_ship_create(stroke, STROKE_POINTS, course, NULL, &ship) == KEEL_OK, "no ship");
    return ship;
}

static void measure(const char *name, enum movement movement, bool in_range) {
    struct duel duel = {.ship = patrolling_ship(1),
                        .enemy = movement == ON_A_ROUTE ? patrolling_ship(2) : NULL,
                        .position = ground(420, 300),
                        .velocity = movement == STEADY ? ground(3, -2) : ground(0, 0),
                        .range = in_range ? 2000 : 1e-3};
    keel_mount mounts[] = {keel_mount_broadside(KEEL_LEFT), keel_mount_broadside(KEEL_RIGHT)};
    for (size_t i = 0; i < LENGTH_OF(mounts); i++) {
        mounts[i].range = duel.range;
        mounts[i].reload = RELOAD;
    }
    insist(keel_ship_set_mounts(duel.ship, mounts, LENGTH_OF(mounts)) == KEEL_OK, "no mounts");
    by_parts(&duel);
    by_ship(&duel);
    insist(duel.salvos[0] == duel.salvos[1] && (duel.salvos[0] > 0) == in_range,
           "the ship and the parts fire different salvos");
    const struct timing timing = time_both(by_parts, by_ship, &duel);
    const double ratio = timing.second / timing.first;
    printf("| %s, %s range | %s | %s | %.2f | %s |\n", name, in_range ? "in" : "out of",
           duration(timing.first / FRAMES).text, duration(timing.second / FRAMES).text, ratio,
           verdict(ratio <= GOAL));
    keel_ship_destroy(duel.enemy);
    keel_ship_destroy(duel.ship);
}

int main(void) {
    printf("| A frame, by its target | By parts | keel_ship_step | Ratio | Goal: %g |\n"
           "|---|---|---|---|---|\n",
           GOAL);
    for (int in_range = 1; in_range >= 0; in_range--) {
        measure("Fixed", FIXED, in_range);
        measure("Steady", STEADY, in_range);
        measure("On a route", ON_A_ROUTE, in_range);
    }
}
