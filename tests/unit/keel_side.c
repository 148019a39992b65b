#include "check.h"
#include "reference.h"

static float any_finite_float(uint64_t *seed) {
    const double mantissa = random_between(seed, -1, 1);
    return (float)ldexp(mantissa, (int)random_below(seed, 277) - 149);
}

enum { KINDS = 6 };

/* Kinds: ordinary; on the line but for rounding; exactly on it; any floats; on the line but for
 * rounding, at sizes so far apart that their sums need more bits than a double has; a tiny offset
 * that plain doubles would lose. */
static vec3s awkward_target(uint64_t *seed, int kind, keel_pose *ship) {
    ship->position = random_point(seed, 1000, 10);
    ship->heading = random_point(seed, 1, 1);
    const float reach = (float)random_between(seed, -500, 500);
    float *const parts[] = {&ship->position.x, &ship->position.z, &ship->heading.x,
                            &ship->heading.z};
    switch (kind) {
    case 0:
        return random_point(seed, 1000, 10);
    case 1:
        return ground(ship->position.x + reach * ship->heading.x,
                      ship->position.z + reach * ship->heading.z);
    case 2:
        ship->position = ground(ship->heading.x * 8, ship->heading.z * 8);
        return ground(ship->heading.x * -64, ship->heading.z * -64);
    case 3:
        for (int i = 0; i < 4; i++) {
            *parts[i] = any_finite_float(seed);
        }
        return ground(any_finite_float(seed), ship->position.z);
    case 4: {
        const double share = ldexp(reach, -(int)random_below(seed, 70));
        ship->position = ground(ship->heading.x * share, ship->heading.z * share);
        return ground(ship->heading.x * 1024, ship->heading.z * 1024);
    }
    default:
        ship->position = random_point(seed, 1e-25, 0);
        return ground(ship->heading.x * 1024, ship->heading.z * 1024);
    }
}

static keel_aim aim_east(vec3s target, keel_guns guns) {
    keel_aim aim;
    assert_ok(keel_aim_at((keel_pose){ground(0, 0), ground(1, 0)}, target, guns, &aim));
    return aim;
}

TEST(the_side_does_not_depend_on_where_the_ship_is) {
    assert_int_equal(keel_side_of(ground(-10, 0), ground(0, 1), ground(-15, 0)), KEEL_LEFT);
    assert_int_equal(keel_side_of(ground(10, 0), ground(0, -1), ground(15, 0)), KEEL_LEFT);
    assert_int_equal(keel_side_of(ground(0, 0), ground(1, 0), ground(0, 5)), KEEL_LEFT);
    assert_true(keel_side_of(ground(0, 0), ground(0, 1), ground(5, 0)) == KEEL_RIGHT);
    assert_near(keel_side_value(ground(0, 0), ground(0, 1), ground(5, 9)), -5, 0);
    assert_int_equal(keel_side_of(ground(0, 0), (vec3s){{0, 1, 0}}, ground(5, 0)), KEEL_ON_LINE);
}

TEST(the_sign_matches_integer_arithmetic) {
    uint64_t seed = 7;
    int seen[3] = {0};
    for (int round = 0; round < 100000; round++) {
        keel_pose ship;
        const vec3s target = awkward_target(&seed, round % KINDS, &ship);
        const int expected = reference_side(ship.position, ship.heading, target);
        assert_near(keel_side_of(ship.position, ship.heading, target), expected, 0);
        const double value = keel_side_value(ship.position, ship.heading, target);
        assert_near((value > 0) - (value < 0), expected, 0);
        seen[expected + 1]++;
    }
    assert_true(seen[0] > 10000 && seen[1] > 10000 && seen[2] > 10000);
}

TEST(the_guns_take_the_exact_side) {
    const keel_pose ship = {ground(1e-20, 0), ground(1, 1)};
    keel_aim aim;
    assert_ok(keel_aim_at(ship, ground(1, 1), (keel_guns){180, 150}, &aim));
    assert_true(aim.side == KEEL_LEFT && aim.bears);
    assert_near(aim.value, ship.position.x, 0);
}

TEST(batches_match_integer_arithmetic) {
    uint64_t seed = 8;
    for (int round = 0; round < 1000; round++) {
        keel_pose ships[19];
        vec3s targets[19];
        keel_side sides[19];
        const size_t count = 1 + random_below(&seed, 19);
        for (size_t i = 0; i < count; i++) {
            targets[i] = awkward_target(&seed, round % KINDS, &ships[i]);
        }
        const size_t one = random_below(&seed, count);
        assert_ok(keel_sides_from_ships(ships, count, targets[one], sides));
        for (size_t i = 0; i < count; i++) {
            assert_near(sides[i], reference_side(ships[i].position, ships[i].heading, targets[one]),
                        0);
        }
        assert_ok(keel_sides_of_targets(ships[one], targets, count, sides));
        for (size_t i = 0; i < count; i++) {
            assert_near(sides[i],
                        reference_side(ships[one].position, ships[one].heading, targets[i]), 0);
        }
    }
}

TEST(a_batch_marks_only_the_bad_entry) {
    for (size_t bad = 0; bad < 9; bad++) {
        vec3s targets[9];
        keel_side sides[9];
        for (size_t i = 0; i < 9; i++) {
            targets[i] = ground(1, i != bad ? 5 : bad % 2 ? NAN : INFINITY);
        }
        assert_int_equal(
            keel_sides_of_targets((keel_pose){ground(0, 0), ground(1, 0)}, targets, 9, sides),
            KEEL_ERROR_NOT_FINITE);
        for (size_t i = 0; i < 9; i++) {
            assert_int_equal(sides[i], i == bad ? KEEL_SIDE_ERROR : KEEL_LEFT);
        }
    }
}

TEST(a_gun_does_not_fire_along_its_own_hull) {
    const keel_aim aim = aim_east(ground(100, 1), keel_guns_default());
    assert_int_equal(aim.side, KEEL_LEFT);
    assert_near(aim.off_beam, 90 - atan(0.01) * 180 / M_PI, 1e-9);
    assert_true(aim.in_range && !aim.in_arc && !aim.bears);
}

TEST(the_edges_of_arc_and_range_count_as_within) {
    assert_true(aim_east(ground(30, 30), (keel_guns){90, 150}).bears);
    assert_false(aim_east(ground(30.001, 30), (keel_guns){90, 150}).bears);
    assert_true(aim_east((vec3s){{-30, 900, -40}}, (keel_guns){160, 50}).bears);
    assert_false(aim_east(ground(-30, -40.001), (keel_guns){160, 50}).bears);
}

TEST(at_180_degrees_the_side_alone_decides) {
    assert_true(aim_east(ground(100, 1e-30), (keel_guns){180, 150}).bears);
    assert_false(aim_east(ground(100, 0), (keel_guns){180, 150}).bears);
    assert_false(aim_east(ground(0, 0), (keel_guns){180, 150}).bears);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_side_does_not_depend_on_where_the_ship_is),
        cmocka_unit_test(the_sign_matches_integer_arithmetic),
        cmocka_unit_test(the_guns_take_the_exact_side),
        cmocka_unit_test(batches_match_integer_arithmetic),
        cmocka_unit_test(a_batch_marks_only_the_bad_entry),
        cmocka_unit_test(a_gun_does_not_fire_along_its_own_hull),
        cmocka_unit_test(the_edges_of_arc_and_range_count_as_within),
        cmocka_unit_test(at_180_degrees_the_side_alone_decides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
