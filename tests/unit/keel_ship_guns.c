#include "allocations.h"
#include "ships.h"

static const double RADIAN = 57.29577951308232;

static keel_mount random_mount(uint64_t *seed) {
    keel_mount mount = keel_mount_default(random_between(seed, -400, 400));
    mount.arc = random_between(seed, 1, 360);
    mount.range = random_between(seed, 20, 200);
    mount.right = random_between(seed, -10, 10);
    mount.forward = random_between(seed, -20, 20);
    return mount;
}

/* The reference works in compass angles, and wraps their difference. */
TEST(a_mount_bears_as_plain_angles_say) {
    uint64_t seed = 1;
    int seen[KEEL_MOUNT_TOO_NEAR + 1] = {0};
    for (int trial = 0; trial < 20000; trial++) {
        const keel_mount mount = random_mount(&seed);
        const double yaw = random_between(&seed, -4, 4);
        const keel_pose hull = {random_point(&seed, 50, 5), ground(sin(yaw), cos(yaw))};
        const keel_target target = {.position = random_point(&seed, 150, 5)};
        const double x = hull.position.x + mount.forward * sin(yaw) + mount.right * cos(yaw);
        const double z = hull.position.z + mount.forward * cos(yaw) - mount.right * sin(yaw);
        const double distance = hypot(target.position.x - x, target.position.z - z);
        const double off = remainder(
            (atan2(target.position.x - x, target.position.z - z) - yaw) * RADIAN - mount.bearing,
            360);
        if (fabs(fabs(off) - mount.arc / 2) < 0.01 || fabs(distance - mount.range) < 0.01) {
            continue;
        }
        keel_shot shot;
        assert_ok(keel_mount_aim(&mount, hull, &target, NULL, 0, &shot));
        assert_ground(shot.from, x, z, 1e-4);
        assert_near(shot.distance, distance, 1e-4);
        assert_near(remainder(shot.off_bearing - off, 360), 0, 0.01);
        assert_int_equal(shot.state, fabs(off) > mount.arc / 2 ? KEEL_MOUNT_OUT_OF_ARC
                                     : distance > mount.range  ? KEEL_MOUNT_OUT_OF_RANGE
                                                               : KEEL_MOUNT_READY);
        seen[shot.state]++;
    }
    assert_true(seen[KEEL_MOUNT_READY] > 2000 && seen[KEEL_MOUNT_OUT_OF_RANGE] > 2000);
}

/* The target starts where its velocity takes it to a chosen aim point just as the shell arrives. */
TEST(a_step_fires_on_a_target_that_sails_into_range) {
    uint64_t seed = 3;
    keel_ship *ship = ship_sailing(ground(0, 0), ground(0, 0), course_at(5, 0, 0));
    for (int trial = 0; trial < 4000; trial++) {
        keel_mount mount = random_mount(&seed);
        mount.arc = 360;
        mount.shell_speed = 60;
        assert_ok(keel_ship_set_mounts(ship, &mount, 1));
        const double run = mount.range * (trial % 2 ? 0.9999 : 1.0001);
        const double angle = random_between(&seed, -4, 4);
        const vec3s velocity = random_point(&seed, trial % 3 * 20, 0);
        const keel_target target = {
            NULL,
            ground(mount.right + run * (sin(angle) - velocity.x / mount.shell_speed),
                   mount.forward + run * (cos(angle) - velocity.z / mount.shell_speed)),
            velocity};
        keel_shot shots[KEEL_MAX_MOUNTS];
        assert_int_equal(keel_ship_step(ship, trial, 0, &target, NULL, shots), trial % 2);
    }
    keel_ship_destroy(ship);
}

static keel_mount_state state_at(keel_mount mount, vec3s target, const keel_land *land) {
    keel_shot shot;
    assert_ok(keel_mount_aim(&mount, (keel_pose){ground(0, 0), ground(0, 1)},
                             &(keel_target){.position = target}, land, 0, &shot));
    return shot.state;
}

TEST(both_limits_are_included_and_the_bow_stops_only_a_broadside) {
    keel_mount chaser = keel_mount_default(0);
    chaser.arc = 90;
    chaser.range = 12.3;
    assert_int_equal(state_at(chaser, ground(0, 12.3), NULL), KEEL_MOUNT_READY);
    assert_int_equal(state_at(chaser, ground(0, 12.301), NULL), KEEL_MOUNT_OUT_OF_RANGE);
    assert_int_equal(state_at(chaser, ground(-7.7, 7.7), NULL), KEEL_MOUNT_READY);
    assert_int_equal(state_at(chaser, ground(-7.701, 7.7), NULL), KEEL_MOUNT_OUT_OF_ARC);
    chaser.arc = 360;
    assert_int_equal(state_at(chaser, ground(0, -5), NULL), KEEL_MOUNT_READY);
    keel_mount left = keel_mount_broadside(KEEL_LEFT);
    left.arc = 180;
    assert_int_equal(state_at(left, ground(0, 5), NULL), KEEL_MOUNT_OUT_OF_ARC);
    assert_int_equal(state_at(left, ground(1, 5), NULL), KEEL_MOUNT_OTHER_SIDE);
    assert_int_equal(state_at(left, ground(-1, 5), NULL), KEEL_MOUNT_READY);
}

TEST(land_between_holds_fire) {
    const vec3s rock[] = {ground(20, -5), ground(30, -5), ground(30, 5), ground(20, 5)};
    keel_land *land = NULL;
    assert_ok(keel_land_create(&(keel_island){rock, 4}, 1, &land));
    const keel_mount right = keel_mount_broadside(KEEL_RIGHT);
    assert_int_equal(state_at(right, ground(50, 0), land), KEEL_MOUNT_BEHIND_LAND);
    assert_int_equal(state_at(right, ground(25, 0), land), KEEL_MOUNT_READY);
    assert_int_equal(state_at(right, ground(50, 20), land), KEEL_MOUNT_READY);
    keel_land_destroy(land);
}

TEST(each_mount_reloads_on_its_own_and_a_frame_allocates_nothing) {
    keel_ship *ship = ship_sailing(ground(0, 0), ground(0, 50), course_at(5, 0, 0));
    keel_ship *enemy = ship_sailing(ground(60, 0), ground(60, 70), course_at(5, 0, 0));
    keel_ship *escort = ship_behind(enemy, 10);
    keel_mount mounts[] = {keel_mount_default(90), keel_mount_default(80), keel_mount_default(-90)};
    mounts[1].reload = 0.7;
    assert_ok(keel_ship_set_mounts(ship, mounts, 3));
    const keel_target target = {escort};
    const size_t allocations = allocations_made();
    int fired[3] = {0};
    for (int frame = 0; frame < 600; frame++) {
        keel_shot shots[KEEL_MAX_MOUNTS];
        keel_motion motion;
        const size_t count = keel_ship_step(ship, frame / 60.0, 1 / 60.0, &target, &motion, shots);
        assert_ground(motion.pose.position, 0, frame / 12.0, 1e-3);
        for (size_t i = 0; i < count; i++) {
            assert_int_equal(frame, fired[shots[i].mount]++ * (shots[i].mount == 0 ? 60 : 42));
            assert_int_equal(shots[i].side, KEEL_RIGHT);
            keel_shot again;
            assert_ok(keel_ship_aim(ship, (size_t)shots[i].mount, frame / 60.0, &target, &again));
            assert_int_equal(again.state, KEEL_MOUNT_RELOADING);
        }
    }
    assert_int_equal(allocations_made(), allocations);
    assert_memory_equal(fired, ((int[]){10, 15, 0}), sizeof fired);
    keel_ship_destroy(escort);
    keel_ship_destroy(enemy);
    keel_ship_destroy(ship);
}

/* The reference is a twin with only the orders so far, sampled every 10 ms of flight. */
TEST(the_exact_lead_is_the_first_meeting_by_the_orders_so_far) {
    uint64_t seed = 2;
    for (int trial = 0; trial < 120; trial++) {
        const keel_course course = course_at(12, trial % 2 * 2, 10);
        const double now = random_between(&seed, 0, 30);
        keel_ship *leaders[2];
        keel_ship *followers[2];
        for (int twin = 0; twin < 2; twin++) {
            uint64_t orders = seed;
            leaders[twin] = ship_sailing(ground(0, 0), ground(0, 90), course);
            followers[twin] = ship_behind(leaders[twin], 25);
            give_random_orders(&orders, leaders[twin], course, twin ? now : 60);
        }
        keel_ship **targets = trial % 3 ? followers : leaders;
        keel_mount mount = keel_mount_default(0);
        mount.shell_speed = trial % 4 ? 40 : 9;
        const keel_pose hull = {random_point(&seed, 100, 0), ground(0, 1)};
        keel_shot shot;
        assert_ok(keel_mount_aim(&mount, hull, &(keel_target){targets[0]}, NULL, now, &shot));
        int steps = 0;
        while (apart(place_at(targets[1], now + steps * 0.01), hull.position) >
               mount.shell_speed * steps * 0.01) {
            steps++;
        }
        assert_true(shot.intercept.found);
        assert_near(shot.intercept.flight, steps * 0.01 - 0.005, 0.0055);
        assert_near(apart(shot.intercept.aim, place_at(targets[1], now + shot.intercept.flight)), 0,
                    1e-3);
        for (int twin = 0; twin < 2; twin++) {
            keel_ship_destroy(followers[twin]);
            keel_ship_destroy(leaders[twin]);
        }
    }
}

TEST(a_bad_mount_is_refused_and_the_old_ones_stay) {
    keel_ship *ship = ship_sailing(ground(0, 0), ground(0, 50), course_at(5, 0, 0));
    keel_mount mounts[KEEL_MAX_MOUNTS + 1] = {keel_mount_default(0), keel_mount_default(NAN)};
    assert_int_equal(keel_ship_set_mounts(ship, mounts, 2), KEEL_ERROR_NOT_FINITE);
    assert_int_equal(keel_ship_set_mounts(ship, mounts, LENGTH_OF(mounts)), KEEL_ERROR_ARGUMENT);
    mounts[0].arc = 361;
    assert_int_equal(keel_ship_set_mounts(ship, mounts, 1), KEEL_ERROR_ARGUMENT);
    keel_shot shots[KEEL_MAX_MOUNTS];
    assert_int_equal(keel_ship_step(ship, 0, 0, NULL, NULL, shots), 0);
    assert_int_equal(
        keel_ship_step(ship, 0, 0, &(keel_target){.position = ground(NAN, 0)}, NULL, shots), 0);
    assert_int_equal(
        keel_ship_step(ship, 0, 0, &(keel_target){.position = ground(9, 0)}, NULL, shots), 1);
    assert_int_equal(shots[0].mount, 1);
    keel_ship_destroy(ship);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mount_bears_as_plain_angles_say),
        cmocka_unit_test(a_step_fires_on_a_target_that_sails_into_range),
        cmocka_unit_test(both_limits_are_included_and_the_bow_stops_only_a_broadside),
        cmocka_unit_test(land_between_holds_fire),
        cmocka_unit_test(each_mount_reloads_on_its_own_and_a_frame_allocates_nothing),
        cmocka_unit_test(the_exact_lead_is_the_first_meeting_by_the_orders_so_far),
        cmocka_unit_test(a_bad_mount_is_refused_and_the_old_ones_stay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
