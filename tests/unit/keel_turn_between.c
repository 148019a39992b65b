#include "check.h"
#include "turning.h"

static keel_pose pose_of(double x, double z, double angle) {
    return (keel_pose){ground(x, z), ground(cos(angle), sin(angle))};
}

static double wrapped(double angle) {
    return angle - 2 * M_PI * floor(angle / (2 * M_PI));
}

/* The six words in closed form, for a unit radius, with the poses d apart along the x axis. Those
 * that begin to the right are the mirror images of those that begin to the left. */
static double textbook_length(double d, double start, double end) {
    double best = HUGE_VAL;
    for (int mirror = -1; mirror <= 1; mirror += 2) {
        const double a = mirror * start;
        const double b = mirror * end;
        const double x = d + sin(a) - sin(b);
        const double y = cos(b) - cos(a);
        const double line = atan2(y, x);
        best = fmin(best, wrapped(line - a) + hypot(x, y) + wrapped(b - line));
        for (int root = -1; root <= 1 && hypot(x, y) < 4; root += 2) {
            const double middle = wrapped(root * acos(1 - (x * x + y * y) / 8));
            const double first = wrapped(line - a + middle / 2);
            best = fmin(best, first + middle + wrapped(b - a - first + middle));
        }
        const double across = hypot(d + sin(a) + sin(b), cos(a) + cos(b));
        if (across >= 2) {
            const double straight = sqrt(across * across - 4);
            const double cross = atan2(-cos(a) - cos(b), d + sin(a) + sin(b)) + atan2(2, straight);
            best = fmin(best, wrapped(cross - a) + straight + wrapped(cross - b));
        }
    }
    return best;
}

/* Checks what every turn promises, and returns its length. */
static double sound_turn(keel_pose from, keel_pose to, double radius) {
    keel_cubic curves[KEEL_MOST_TURN_CURVES];
    size_t count = 0;
    assert_ok(keel_turn_between(from, to, radius, curves, &count));
    require(count > 0 && joins_up(curves, count), "the turn is not in one piece");
    assert_true(same_point(curves[0].control[0], from.position));
    assert_true(same_point(curves[count - 1].control[3], to.position));
    assert_near(reference_degrees_between(from.heading, end_direction(curves, false)), 0, 0.06);
    assert_near(reference_degrees_between(to.heading, end_direction(&curves[count - 1], true)), 0,
                0.06);
    assert_near(sharpest_corner(curves, count, false), 0, 1e-3);
    assert_near(greatest_curvature(curves, count) * radius, 0, 1.01);
    for (size_t i = 1; i < count; i++) {
        const struct precise in = end_direction(&curves[i - 1], true);
        const struct precise out = end_direction(&curves[i], false);
        assert_near(in.y / reference_norm(in), out.y / reference_norm(out), 1e-3);
    }
    keel_route *route = NULL;
    assert_ok(keel_route_create(curves, count, &route));
    const double length = keel_route_length(route);
    keel_route_destroy(route);
    return length;
}

TEST(a_turn_is_as_short_as_the_textbook_says) {
    uint64_t seed = 1;
    int widened = 0; /* because one leg was too short for floats */
    for (int i = 0; i < 10000; i++) {
        const double radius = random_between(&seed, 2, 40);
        const double d = random_between(&seed, 0, i % 2 ? 4 : 12);
        const double a = random_between(&seed, -M_PI, M_PI);
        const double b = random_between(&seed, -M_PI, M_PI);
        const double axis = random_between(&seed, -M_PI, M_PI);
        const vec3s at = random_point(&seed, 200, 0);
        const keel_pose to =
            pose_of(at.x + d * radius * cos(axis), at.z + d * radius * sin(axis), axis + b);
        const double length = sound_turn(pose_of(at.x, at.z, axis + a), to, radius) / radius;
        assert_near(length / textbook_length(d, a, b), 1.04, 0.05);
        widened += length / textbook_length(d, a, b) > 1.004;
    }
    assert_in_range(widened, 0, 50);
}

/* Each end is reached by at most two legs, which puts it on the very edge of needing a circle. */
TEST(rounding_adds_no_circle) {
    uint64_t seed = 2;
    for (int i = 0; i < 10000; i++) {
        const double radius = random_between(&seed, 2, 40);
        const vec3s at = random_point(&seed, 200, 0);
        double x = at.x;
        double z = at.z;
        double angle = random_between(&seed, -M_PI, M_PI);
        const keel_pose from = pose_of(x, z, angle);
        double length = 0;
        for (int leg = 0; leg <= i % 2; leg++) {
            const double side = (double)random_below(&seed, 3) - 1;
            const double turn = random_between(&seed, 0.2, 1.5);
            x += radius *
                 (side == 0 ? turn * cos(angle) : side * (sin(angle + side * turn) - sin(angle)));
            z += radius *
                 (side == 0 ? turn * sin(angle) : side * (cos(angle) - cos(angle + side * turn)));
            angle += side * turn;
            length += radius * turn;
        }
        assert_near(sound_turn(from, pose_of(x, z, angle), radius) / length, 1, 0.01);
    }
}

TEST(coming_about_on_the_spot_takes_seven_sixths_of_a_circle) {
    assert_near(sound_turn(pose_of(5, 5, 0), pose_of(5, 5, M_PI), 10), 70 * M_PI / 3, 0.01);
    assert_near(sound_turn(pose_of(5, 5, 0), pose_of(5, 5, M_PI), 1e5), 7e5 * M_PI / 3, 100);
    assert_true(sound_turn(pose_of(1e6, 1e6, 1), pose_of(1e6, 1e6, 1 + M_PI), 0.01) < 3000);
}

TEST(height_and_slope_are_met_at_both_ends) {
    uint64_t seed = 3;
    for (int i = 0; i < 500; i++) {
        keel_pose poses[2];
        for (int k = 0; k < 2; k++) {
            poses[k] = pose_of(0, 0, random_between(&seed, -M_PI, M_PI));
            poses[k].position = random_point(&seed, 100, 30);
            poses[k].heading.y = (float)random_between(&seed, -1, 1);
        }
        sound_turn(poses[0], poses[1], 15);
    }
}

TEST(a_pose_is_no_way_from_itself_and_bad_input_is_refused) {
    keel_cubic curves[KEEL_MOST_TURN_CURVES];
    size_t count = 9;
    const keel_pose pose = pose_of(3, 4, 1);
    assert_ok(keel_turn_between(pose, pose, 5, curves, &count));
    assert_int_equal(count, 0);
    assert_int_equal(keel_turn_between(pose, pose, 0, curves, &count), KEEL_ERROR_ARGUMENT);
    assert_int_equal(keel_turn_between(pose, pose, 5, curves, NULL), KEEL_ERROR_ARGUMENT);
    assert_int_equal(keel_turn_between(pose, pose, NAN, curves, &count), KEEL_ERROR_NOT_FINITE);
    assert_int_equal(keel_turn_between(pose, pose, 1e40, curves, &count), KEEL_ERROR_TOO_LARGE);
    assert_int_equal(keel_turn_between(pose, pose_of(0, 0, NAN), 5, curves, &count),
                     KEEL_ERROR_NOT_FINITE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turn_is_as_short_as_the_textbook_says),
        cmocka_unit_test(rounding_adds_no_circle),
        cmocka_unit_test(coming_about_on_the_spot_takes_seven_sixths_of_a_circle),
        cmocka_unit_test(height_and_slope_are_met_at_both_ends),
        cmocka_unit_test(a_pose_is_no_way_from_itself_and_bad_input_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
