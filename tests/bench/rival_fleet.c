/* A fleet's steps against DetourCrowd's, its orders against keel 1.2's, and its memory. */
#include "rival_fleet.h"
#include "bench.h"
#include "samples.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_SHIPS = 10000, ORDERED_SHIPS = 200, STROKE_POINTS = 200, STEPS_IN_A_ROUND = 60 };
static const double STEP = 1.0 / 60, SPEED = 10, ACCELERATION = 2, RADIUS = 25, SPACING = 60;

struct battle {
    keel_fleet *fleet;
    size_t count, salvos;
    keel_unit ships[MOST_SHIPS];
    vec3s starts[MOST_SHIPS], goals[MOST_SHIPS];
    struct rival_crowd *crowd;
};

static void ok(keel_status status) {
    insist(status == KEEL_OK, keel_status_text(status));
}

static keel_course warship(void) {
    keel_course course = keel_course_default();
    course.plan.tangents = KEEL_TANGENTS_FIT;
    course.plan.turn_radius = RADIUS;
    course.sailing.speed = SPEED;
    course.sailing.acceleration = ACCELERATION;
    return course;
}

/* Ships at rest on a grid, facing north. Each has a goal about 400 m off, on any bearing. Two
 * neighbours have nearly the same, so that they stay within range of each other. */
static struct battle *battle_create(size_t count) {
    struct battle *battle = allocate(1, sizeof *battle);
    battle->count = count;
    ok(keel_fleet_create(NULL, &battle->fleet));
    uint64_t seed = 1;
    double bearing = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t row = i / 100;
        const vec3s start =
            ground(1000 + SPACING * (double)(i % 100), 1000 + SPACING * (double)row);
        bearing =
            i % 2 ? bearing + random_between(&seed, -0.1, 0.1) : random_between(&seed, 0, 6.28);
        const double reach = random_between(&seed, 350, 450);
        battle->starts[i] = start;
        battle->goals[i] = ground(start.x + reach * sin(bearing), start.z + reach * cos(bearing));
        ok(keel_fleet_add(battle->fleet, (keel_pose){start, ground(0, 1)}, warship(),
                          &battle->ships[i]));
    }
    return battle;
}

static void battle_destroy(struct battle *battle) {
    keel_fleet_destroy(battle->fleet);
    rival_crowd_destroy(battle->crowd);
    free(battle);
}

static void order_moves(struct battle *battle) {
    for (size_t i = 0; i < battle->count; i++) {
        ok(keel_fleet_order(battle->fleet, battle->ships[i],
                            keel_order_route(&battle->goals[i], 1)));
    }
}

static void stroke_from(vec3s start, uint64_t seed, vec3s *stroke) {
    wandering_stroke(&seed, stroke, STROKE_POINTS);
    for (size_t i = 0; i < STROKE_POINTS; i++) {
        stroke[i] = ground(start.x + stroke[i].x, start.z + stroke[i].z);
    }
}

/* ---- Steps ---- */

static void step_crowd(void *subject) {
    struct battle *battle = subject;
    for (int step = 0; step < STEPS_IN_A_ROUND; step++) {
        rival_crowd_update(battle->crowd, (float)STEP);
    }
}

static void step_fleet(void *subject) {
    struct battle *battle = subject;
    for (int step = 0; step < STEPS_IN_A_ROUND; step++) {
        ok(keel_fleet_step(battle->fleet, STEP));
        battle->salvos += keel_fleet_events(battle->fleet).salvo_count;
        for (size_t i = 0; i < battle->count; i++) {
            keel_motion motion;
            ok(keel_fleet_motion(battle->fleet, battle->ships[i], &motion));
        }
    }
}

/* Mono plays the same steps from a save. */
static double csharp_step(const keel_fleet *fleet) {
    const size_t size = keel_fleet_save(fleet, NULL, 0);
    void *bytes = allocate(size, 1);
    keel_fleet_save(fleet, bytes, size);
    FILE *file = fopen(BUILT "/fleet.save", "wb");
    insist(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, "no save");
    free(bytes);
    char text[1024];
    snprintf(text, sizeof text, "cd '%s' && mono FleetSteps.exe fleet.save %d %d", BUILT, ROUNDS,
             STEPS_IN_A_ROUND);
    FILE *mono = popen(text, "r"); /* NOLINT(cert-env33-c): the command is the build's own */
    insist(mono && fgets(text, sizeof text, mono) && pclose(mono) == 0, "Mono failed");
    return strtod(text, NULL);
}

/* Both must have sailed most of the way that their speed allows, and still be under way. */
static void check_progress(struct battle *battle) {
    double sailed[2] = {0};
    for (size_t i = 0; i < battle->count; i++) {
        keel_motion motion;
        ok(keel_fleet_motion(battle->fleet, battle->ships[i], &motion));
        insist(!motion.arrived, "a ship has arrived");
        const vec3s agent = rival_crowd_position(battle->crowd, i);
        sailed[0] += hypotf(agent.x - battle->starts[i].x, agent.z - battle->starts[i].z);
        sailed[1] += motion.distance;
    }
    const double most = SPEED * keel_fleet_time(battle->fleet) * (double)battle->count;
    insist(fmin(sailed[0], sailed[1]) > 0.7 * most, "the two have not both sailed");
}

static void measure_steps(size_t count, bool engaged) {
    struct battle *battle = battle_create(count);
    battle->crowd =
        rival_crowd_create(battle->starts, battle->goals, count, (float)SPEED, (float)ACCELERATION);
    insist(battle->crowd, "no crowd");
    order_moves(battle);
    for (size_t i = 0; engaged && i < count; i++) {
        ok(keel_fleet_order(battle->fleet, battle->ships[i],
                            keel_order_engage(battle->ships[i ^ 1])));
    }
    const double csharp = csharp_step(battle->fleet) / (double)count;
    const struct timing timing = time_rounds(step_crowd, step_fleet, battle);
    check_progress(battle);
    insist(!engaged || battle->salvos > 10 * count, "the guns are idle");
    const double rival = timing.first / STEPS_IN_A_ROUND / (double)count;
    const double ratio = timing.second / timing.first;
    const double goal = engaged ? 1 : 0.1;
    printf("| %zu, %s | %s | %s | %.3f | %g: %s | %s | %.3f |\n", count,
           engaged ? "each engaging a moving ship" : "on plain moves", duration(rival).text,
           duration(rival * ratio).text, ratio, goal, verdict(ratio <= goal), duration(csharp).text,
           csharp / rival);
    battle_destroy(battle);
}

/* ---- Orders ---- */

/* keel 1.2, built from its commit. Its keel_course has the same layout. */
static struct {
    keel_status (*create)(const vec3s *, size_t, keel_course, const keel_land *, keel_ship **);
    keel_status (*order)(keel_ship *, double, const vec3s *, size_t, keel_course);
    void (*destroy)(keel_ship *);
} released;

static bool load_release(void) {
    void *library = dlopen(BUILT "/released_keel.so", RTLD_NOW | RTLD_LOCAL);
    if (library) {
        *(void **)&released.create = dlsym(library, "keel_ship_create");
        *(void **)&released.order = dlsym(library, "keel_ship_order");
        *(void **)&released.destroy = dlsym(library, "keel_ship_destroy");
    }
    return library;
}

/* The clock stays at 0, so each round's orders are from the same poses. */
struct ordering {
    struct battle *battle;
    keel_ship *released[ORDERED_SHIPS];
    vec3s points[ORDERED_SHIPS][STROKE_POINTS];
    size_t point_count;
    keel_fleet *copies[ROUNDS];
    size_t round;
};

static struct ordering *ordering_create(size_t count, bool fitted) {
    struct ordering *ordering = allocate(1, sizeof *ordering);
    struct battle *battle = ordering->battle = battle_create(count);
    ordering->point_count = fitted ? STROKE_POINTS : 1;
    for (size_t i = 0; i < ORDERED_SHIPS; i++) {
        ordering->points[i][0] = battle->goals[i];
        if (fitted) {
            stroke_from(battle->starts[i], i + 1, ordering->points[i]);
        }
    }
    return ordering;
}

/* It comes first in a round, and moves each goal, since an order that is repeated may be free. */
static void order_released(void *subject) {
    struct ordering *ordering = subject;
    for (size_t i = 0; i < ORDERED_SHIPS; i++) {
        ordering->points[i][ordering->point_count - 1].x += 0.1f;
        ok(released.order(ordering->released[i], 0, ordering->points[i], ordering->point_count,
                          warship()));
    }
}

static void order_each(void *subject) {
    struct ordering *ordering = subject;
    for (size_t i = 0; i < ORDERED_SHIPS; i++) {
        ok(keel_fleet_order(ordering->battle->fleet, ordering->battle->ships[i],
                            keel_order_route(ordering->points[i], ordering->point_count)));
    }
}

static void measure_orders(size_t count, bool fitted) {
    struct ordering *ordering = ordering_create(count, fitted);
    for (size_t i = 0; i < ORDERED_SHIPS; i++) {
        ok(released.create(&ordering->battle->starts[i], 1, warship(), NULL,
                           &ordering->released[i]));
    }
    const struct timing timing = time_rounds(order_released, order_each, ordering);
    const double ratio = timing.second / timing.first;
    const double goal = fitted ? 0.5 : 0.2;
    printf("| %s, among %zu | %s | %s | %.2f | %g: %s |\n", fitted ? "Fitted" : "A plain move",
           count, duration(timing.first / ORDERED_SHIPS).text,
           duration(timing.second / ORDERED_SHIPS).text, ratio, goal, verdict(ratio <= goal));
    for (size_t i = 0; i < ORDERED_SHIPS; i++) {
        released.destroy(ordering->released[i]);
    }
    battle_destroy(ordering->battle);
    free(ordering);
}

/* Each round has a fresh copy of the fleet, and another stroke from the first ship. */
static void order_all(void *subject) {
    struct ordering *ordering = subject;
    keel_unit ships[ORDERED_SHIPS];
    for (size_t i = 0; i < ORDERED_SHIPS; i++) {
        ships[i] = ordering->battle->ships[i];
    }
    vec3s stroke[STROKE_POINTS];
    stroke_from(ordering->battle->starts[0], ordering->round + 1, stroke);
    ok(keel_fleet_order_many(ordering->copies[ordering->round++], ships, ORDERED_SHIPS,
                             keel_order_route(stroke, STROKE_POINTS)));
}

static void measure_one_order_for_many(bool in_line) {
    struct ordering *ordering = ordering_create(ORDERED_SHIPS, true);
    const struct battle *battle = ordering->battle;
    for (size_t round = 0; round < ROUNDS; round++) {
        ok(keel_fleet_copy(battle->fleet, &ordering->copies[round]));
        for (size_t i = 1; in_line && i < ORDERED_SHIPS; i++) {
            keel_order order = keel_order_follow(battle->ships[i - 1], 30);
            order.places = true;
            ok(keel_fleet_order(ordering->copies[round], battle->ships[i], order));
        }
    }
    const struct timing timing = time_rounds(order_each, order_all, ordering);
    const double ratio = timing.second / timing.first * ORDERED_SHIPS;
    printf("| %s | %s | %.1f | 10: %s |\n", in_line ? "Already in line" : "Scattered",
           duration(timing.second).text, ratio, verdict(ratio <= 10));
    for (size_t round = 0; round < ROUNDS; round++) {
        keel_fleet_destroy(ordering->copies[round]);
    }
    battle_destroy(ordering->battle);
    free(ordering);
}

/* ---- Memory ---- */

static void *take(void *held, size_t size) {
    *(size_t *)held += size;
    return malloc(size);
}

static void give_back(void *held, void *memory, size_t size) {
    *(size_t *)held -= size;
    free(memory);
}

enum voyage { AT_REST, PLAIN_MOVE, FITTED_ROUTE };

static void measure_memory(size_t count, enum voyage voyage) {
    static const char *const NAMES[] = {"at rest", "on plain moves", "on fitted routes"};
    static const size_t GOALS[] = {2048, 4096, 16384};
    static size_t held;
    insist(count > 0, "no ships");
    ok(keel_set_allocator(&(keel_allocator){take, give_back, &held}));
    struct battle *battle = battle_create(count);
    if (voyage == PLAIN_MOVE) {
        order_moves(battle);
    }
    for (size_t i = 0; voyage == FITTED_ROUTE && i < count; i++) {
        vec3s stroke[STROKE_POINTS];
        stroke_from(battle->starts[i], i + 1, stroke);
        ok(keel_fleet_order(battle->fleet, battle->ships[i],
                            keel_order_route(stroke, STROKE_POINTS)));
    }
    const size_t saved = keel_fleet_save(battle->fleet, NULL, 0) / count;
    printf("| %zu, %s | %zu | %zu: %s | %zu | 2048: %s |\n", count, NAMES[voyage], held / count,
           GOALS[voyage], verdict(held / count <= GOALS[voyage]), saved, verdict(saved <= 2048));
    battle_destroy(battle);
    ok(keel_set_allocator(NULL));
}

int main(void) {
    static const size_t COUNTS[] = {ORDERED_SHIPS, MOST_SHIPS};
    puts("| A step, for each ship of | DetourCrowd | keel | Ratio | Goal | Through C# | Ratio |\n"
         "|---|---|---|---|---|---|---|");
    for (size_t i = 0; i < 4; i++) {
        measure_steps(COUNTS[i % 2], i >= 2);
    }
    if (load_release()) {
        puts("\n| An order with a radius | keel 1.2 | Now | Ratio | Goal |\n|---|---|---|---|---|");
        for (size_t i = 0; i < 4; i++) {
            measure_orders(COUNTS[i % 2], i < 2);
        }
    } else {
        puts("\nOrders are not set beside keel 1.2's, since git does not have its commit here.");
    }
    puts("\n| One order for 200 ships | Time | In fitted orders | Goal |\n|---|---|---|---|");
    measure_one_order_for_many(true);
    measure_one_order_for_many(false);
    puts("\n| Bytes for each ship of | Held | Goal | Saved | Goal |\n|---|---|---|---|---|");
    for (size_t i = 0; i < 6; i++) {
        measure_memory(COUNTS[i % 2], (enum voyage)(i / 2));
    }
}
