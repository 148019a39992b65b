/* A scene from Broadside. It prints the time, ship and mount of each salvo.
 * With keel.h and keel.c in a folder keel/, and this file as game.c:
 *
 *     cc -I. game.c keel/keel.c -lm -o game && ./game
 */
#include <keel/keel.h>

#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Tuning, in metres, seconds and degrees. What is not set has keel's default. */

static const double SHIP_1_GAP = 40;

static keel_course ship_0_course(void) {
    keel_course course = keel_course_default();
    course.plan.mode = KEEL_MODE_WAYPOINTS;
    course.sailing.speed = 12;
    course.sailing.acceleration = 3;
    course.sailing.start_speed = 12;
    return course;
}

static keel_status arm_ship_0(keel_ship *ship) {
    keel_mount mounts[] = {keel_mount_broadside(KEEL_LEFT), keel_mount_broadside(KEEL_RIGHT)};
    for (size_t i = 0; i < COUNT(mounts); i++) {
        mounts[i].range = 150;
        mounts[i].reload = 2;
    }
    return keel_ship_set_mounts(ship, mounts, COUNT(mounts));
}

static keel_status arm_ship_1(keel_ship *ship) {
    keel_mount mounts[] = {keel_mount_broadside(KEEL_LEFT), keel_mount_broadside(KEEL_RIGHT)};
    for (size_t i = 0; i < COUNT(mounts); i++) {
        mounts[i].range = 150;
        mounts[i].reload = 3;
    }
    return keel_ship_set_mounts(ship, mounts, COUNT(mounts));
}

static keel_course ship_2_course(void) {
    keel_course course = keel_course_default();
    course.plan.mode = KEEL_MODE_WAYPOINTS;
    course.sailing.speed = 7;
    return course;
}

static keel_course ship_2_order_0_course(void) {
    keel_course course = ship_2_course();
    course.plan.mode = KEEL_MODE_STROKE;
    course.sailing.speed = 9;
    return course;
}

static keel_status arm_ship_2(keel_ship *ship) {
    keel_mount mounts[] = {keel_mount_default(-45)};
    mounts[0].arc = 200;
    mounts[0].forward = 4;
    mounts[0].range = 170;
    mounts[0].reload = 2.5;
    return keel_ship_set_mounts(ship, mounts, COUNT(mounts));
}

static keel_course target_0_course(void) {
    keel_course course = keel_course_default();
    course.plan.has_start_heading = true;
    course.plan.start_heading = 90;
    course.sailing.speed = 10;
    return course;
}

static keel_status arm_target_0(keel_ship *ship) {
    keel_mount mounts[] = {keel_mount_default(0)};
    mounts[0].range = 150;
    mounts[0].reload = 3;
    mounts[0].arc = 300;
    return keel_ship_set_mounts(ship, mounts, COUNT(mounts));
}

static keel_course target_1_course(void) {
    keel_course course = keel_course_default();
    course.plan.mode = KEEL_MODE_WAYPOINTS;
    course.sailing.speed = 5;
    return course;
}

static keel_status arm_target_1(keel_ship *ship) {
    keel_mount mounts[] = {keel_mount_default(90), keel_mount_default(-90)};
    for (size_t i = 0; i < COUNT(mounts); i++) {
        mounts[i].range = 150;
        mounts[i].reload = 4;
        mounts[i].lead = KEEL_LEAD_LINEAR;
    }
    return keel_ship_set_mounts(ship, mounts, COUNT(mounts));
}

/* The scene. X is east, Y is up and Z is north. */

enum { TICKS_PER_SECOND = 120, LAST_TICK = 4667, SHIP_COUNT = 3 };
enum { NO_UNIT = -1, SHIP_0, SHIP_1, SHIP_2, TARGET_0, TARGET_1, UNIT_COUNT };

static const vec3s SHIP_0_ROUTE[] = {{{0, 0, 0}}, {{0, 0, 400}}};
static const vec3s SHIP_2_ROUTE[] = {{{200, 0, 0}}, {{200, 0, 300}}};
static const vec3s SHIP_2_ORDER_0[] = {{{200, 0, 330}}};
static const vec3s TARGET_0_PLACE[] = {{{-70, 0, 60}}};
static const vec3s TARGET_1_ROUTE[] = {{{95, 0, 210}}, {{105, 0, 20}}};
static const vec3s ISLAND_0[] = {
    {{-45, 0, 20}}, {{-25, 0, 15}}, {{-28, 0, 42}}, {{-42, 0, 38}}};

static const keel_island ISLANDS[] = {
    {ISLAND_0, COUNT(ISLAND_0)},
};

struct order {
    double at;
    int unit;
    enum { SAIL, STOP, ENGAGE } kind;
    const vec3s *points;
    size_t count;
    keel_course (*course)(void);
    int target;
};

static const struct order ORDERS[] = {
    {8, SHIP_0, ENGAGE, .target = TARGET_1},
    {10, SHIP_2, SAIL, .points = SHIP_2_ORDER_0, .count = COUNT(SHIP_2_ORDER_0),
        .course = ship_2_order_0_course},
    {12, TARGET_1, ENGAGE, .target = SHIP_2},
    {17, SHIP_0, STOP, .course = ship_0_course},
    {20, SHIP_2, ENGAGE, .target = NO_UNIT},
};

static void check(keel_status status) {
    if (status != KEEL_OK) {
        fprintf(stderr, "keel: %s\n", keel_status_text(status));
        exit(EXIT_FAILURE);
    }
}

int main(void) {
    keel_land *land;
    check(keel_land_create(ISLANDS, COUNT(ISLANDS), &land));

    keel_ship *ships[UNIT_COUNT];
    check(keel_ship_create(SHIP_0_ROUTE, COUNT(SHIP_0_ROUTE), ship_0_course(), land,
        &ships[SHIP_0]));
    check(arm_ship_0(ships[SHIP_0]));
    check(keel_ship_create_follower(ships[SHIP_0], SHIP_1_GAP, &ships[SHIP_1]));
    check(arm_ship_1(ships[SHIP_1]));
    check(keel_ship_create(SHIP_2_ROUTE, COUNT(SHIP_2_ROUTE), ship_2_course(), land,
        &ships[SHIP_2]));
    check(arm_ship_2(ships[SHIP_2]));
    check(keel_ship_create(TARGET_0_PLACE, COUNT(TARGET_0_PLACE), target_0_course(), land,
        &ships[TARGET_0]));
    check(arm_target_0(ships[TARGET_0]));
    check(keel_ship_create(TARGET_1_ROUTE, COUNT(TARGET_1_ROUTE), target_1_course(), land,
        &ships[TARGET_1]));
    check(arm_target_1(ships[TARGET_1]));

    const keel_ship *engaged[UNIT_COUNT] = {NULL}; /* NULL holds fire */
    engaged[SHIP_0] = ships[TARGET_0];
    engaged[SHIP_1] = ships[TARGET_0];
    engaged[SHIP_2] = ships[TARGET_1];
    engaged[TARGET_0] = ships[SHIP_1];
    engaged[TARGET_1] = ships[SHIP_0];

    const double step = 1.0 / TICKS_PER_SECOND;
    const struct order *order = ORDERS;
    for (int tick = 0; tick <= LAST_TICK; tick++) {
        const double time = (double)tick / TICKS_PER_SECOND;
        for (; order < ORDERS + COUNT(ORDERS) && order->at < time + step / 2; order++) {
            keel_ship *ship = ships[order->unit];
            switch (order->kind) {
            case SAIL:
                check(keel_ship_order(ship, time, order->points, order->count, order->course()));
                break;
            case STOP:
                check(keel_ship_stop(ship, time, order->course().sailing.acceleration));
                break;
            case ENGAGE:
                engaged[order->unit] = order->target == NO_UNIT ? NULL : ships[order->target];
                break;
            }
        }
        for (int unit = 0; unit < UNIT_COUNT; unit++) {
            const keel_target enemy = {.ship = engaged[unit]};
            const keel_target *target = enemy.ship ? &enemy : NULL;
            keel_motion motion;               /* where to draw the ship */
            keel_shot shots[KEEL_MAX_MOUNTS]; /* each flies from .from to .intercept.aim */
            const size_t count = keel_ship_step(ships[unit], time, step, target, &motion, shots);
            for (size_t i = 0; i < count; i++) {
                if (unit < SHIP_COUNT) { /* not the enemy's */
                    printf("%.6f %d %d\n", time, unit, shots[i].mount);
                }
            }
        }
    }

    for (int unit = UNIT_COUNT - 1; unit >= 0; unit--) {
        keel_ship_destroy(ships[unit]);
    }
    keel_land_destroy(land);
    return 0;
}
