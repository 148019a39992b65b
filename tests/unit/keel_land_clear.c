/* Waypoints that are added to keep a route clear of land. */
#include "allocations.h"
#include "islands.h"
#include "plans.h"

enum { STROKE_POINTS = 120, CORNERS = 12, ARC_POINTS = 61 };

static const double CLEARANCE = 3;

static keel_land *land_of(const keel_island *islands, size_t count) {
    keel_land *land = NULL;
    assert_ok(keel_land_create(islands, count, &land));
    return land;
}

static keel_plan *plan_among(const vec3s *points, size_t count, keel_plan_options options,
                             const keel_land *land) {
    keel_plan *plan = NULL;
    assert_ok(keel_plan_create_clear(points, count, options, land, CLEARANCE, &plan));
    return plan;
}

static double least_gap(const keel_plan *plan, keel_island island) {
    double least = HUGE_VAL;
    for (int i = 0; i <= 400; i++) {
        least = fmin(least, distance_to_island(pose_at_share(plan, i / 400.0).position, island));
    }
    return least;
}

static void check_same_plan(const keel_plan *plan, const keel_plan *plain) {
    assert_int_equal(plan->waypoint_count, plain->waypoint_count);
    assert_int_equal(plan->curve_count, plain->curve_count);
    assert_true(plan->curve_count == 0 ||
                memcmp(plan->curves, plain->curves, plan->curve_count * sizeof(keel_cubic)) == 0);
}

/* The plain plan's waypoints all stay, and the rest are marked as added. */
static void check_evidence(const keel_plan *plan, const keel_plan *plain, const vec3s *points) {
    size_t original = 0;
    for (size_t i = 0; i < plan->waypoint_count; i++) {
        const keel_pick *pick = &plan->picks[i];
        assert_true(same_point(plan->waypoints[i], points[pick->index]));
        assert_true(i == 0 || pick->index > pick[-1].index);
        if (keel_plan_waypoint_was_added(plan, i)) {
            assert_true(pick->order >= plain->join_count);
            assert_near(pick->nearest.distance,
                        reference_chord_distance(points[pick->index], points[pick->chord_first],
                                                 points[pick->chord_last], KEEL_METRIC_SEGMENT),
                        1e-6);
        } else {
            assert_int_equal(pick->index, plain->picks[original++].index);
        }
        assert_near(ground_gap(route_position(plan->route, plan->passed_at[i]), plan->waypoints[i]),
                    plan->missed_by[i], 0.02);
    }
    assert_int_equal(original, plain->waypoint_count);
    assert_false(keel_plan_waypoint_was_added(plan, plan->waypoint_count));
}

TEST(under_any_options_an_island_that_the_stroke_avoids_is_cleared) {
    uint64_t seed = 1;
    int tried = 0;
    for (int round = 0; round < 96; round++) {
        vec3s points[STROKE_POINTS + 1];
        wandering_stroke(&seed, points, STROKE_POINTS);
        points[STROKE_POINTS] = points[0];
        keel_plan_options options = options_for(KEEL_MODE_STROKE, round % 2);
        options.closed = round / 2 % 2;
        options.jitter = round / 4 % 2;
        options.turn_radius = round / 8 % 2 ? 5 : 0;
        options.has_start_heading = round / 16 % 2;
        options.start_heading = random_between(&seed, 0, 360);
        keel_plan *plain = plan_of(points, STROKE_POINTS, options);
        double gap = 0;
        const vec3s centre =
            widest_stray(plain->route, points, STROKE_POINTS + options.closed, 50, &gap);
        /* A turning circle may itself lie 10 m from the stroke. */
        const double radius = gap - CLEARANCE - 2 - 2 * options.turn_radius;
        if (radius > 0) {
            vec3s corners[CORNERS];
            const keel_island island = round_island(corners, CORNERS, centre, radius, 0.3, &seed);
            keel_land *land = land_of(&island, 1);
            keel_plan *plan = plan_among(points, STROKE_POINTS, options, land);
            require(least_gap(plan, island) > CLEARANCE - 1e-4, "round %d is aground", round);
            assert_in_range(plan->waypoint_count, plain->waypoint_count + 1, 16);
            check_evidence(plan, plain, points);
            tried++;
            keel_plan_destroy(plan);
            keel_land_destroy(land);
        }
        keel_plan_destroy(plain);
    }
    assert_true(tried > 50);
}

/* Half a circle of radius 100 round the origin. With two waypoints, its route is the diameter. */
static keel_plan_options arc_stroke(vec3s points[ARC_POINTS]) {
    for (int i = 0; i < ARC_POINTS; i++) {
        const double angle = M_PI * i / (ARC_POINTS - 1);
        points[i] = ground(-100 * cos(angle), 100 * sin(angle));
    }
    keel_plan_options options = keel_plan_default();
    options.simplify.max_waypoints = 2;
    return options;
}

static void check_unchanged(const vec3s *points, size_t count, keel_plan_options options,
                            const keel_land *land) {
    keel_plan *plain = plan_of(points, count, options);
    keel_plan *plan = plan_among(points, count, options, land);
    check_same_plan(plan, plain);
    for (size_t i = 0; i < plan->waypoint_count; i++) {
        assert_false(keel_plan_waypoint_was_added(plan, i));
    }
    keel_plan_destroy(plan);
    keel_plan_destroy(plain);
}

TEST(a_route_that_is_clear_or_no_stroke_stays_as_it_is) {
    vec3s points[ARC_POINTS];
    keel_plan_options options = arc_stroke(points);
    vec3s corners[CORNERS];
    const keel_island island = round_island(corners, CORNERS, points[30], 40, 0, &(uint64_t){0});
    keel_land *land = land_of(&island, 1);
    check_unchanged(points, ARC_POINTS, options, land);
    check_unchanged(points, ARC_POINTS, options, NULL);
    for (options.mode = KEEL_MODE_STROKE; options.mode <= KEEL_MODE_CURVES; options.mode++) {
        check_unchanged(points + 30, 0, options, land);
        check_unchanged(points + 30, 1, options, land);
        check_unchanged(points + 15, 31, options, land);
    }
    keel_land_destroy(land);
}

TEST(a_stroke_drawn_over_land_adds_nothing) {
    uint64_t seed = 2;
    for (int round = 0; round < 50; round++) {
        vec3s points[ARC_POINTS];
        for (int i = 0; i < ARC_POINTS; i++) {
            points[i] = ground(5 * i - 150, random_between(&seed, -1, 1));
        }
        vec3s corners[CORNERS];
        const vec3s centre = random_point(&seed, 15, 0);
        const keel_island island = round_island(corners, CORNERS, centre, 40, 0.1, &seed);
        keel_land *land = land_of(&island, 1);
        check_unchanged(points, ARC_POINTS, keel_plan_default(), land);
        keel_land_destroy(land);
    }
}

TEST(a_stroke_aground_elsewhere_is_no_excuse) {
    vec3s points[ARC_POINTS];
    const keel_plan_options options = arc_stroke(points);
    vec3s corners[2][CORNERS];
    uint64_t seed = 0;
    const keel_island islands[] = {round_island(corners[0], CORNERS, ground(0, 0), 20, 0, &seed),
                                   round_island(corners[1], CORNERS, points[30], 20, 0, &seed)};
    keel_land *land = land_of(islands, 2);
    keel_plan *plan = plan_among(points, ARC_POINTS, options, land);
    assert_true(least_gap(plan, islands[0]) >= CLEARANCE);
    keel_plan_destroy(plan);
    keel_land_destroy(land);

    /* One island, with a cape that comes within 1 m of the stroke. */
    const keel_island caped = round_island(corners[0], CORNERS, ground(0, 0), 70, 0, &seed);
    corners[0][3] = ground(0, 99);
    land = land_of(&caped, 1);
    plan = plan_among(points, ARC_POINTS, options, land);
    for (int i = 0; i <= 400; i++) {
        const vec3s place = pose_at_share(plan, i / 400.0).position;
        assert_true(distance_to_island(place, caped) >= CLEARANCE ||
                    ground_gap(place, corners[0][3]) < 15);
    }
    keel_plan_destroy(plan);
    keel_land_destroy(land);
}

TEST(waypoints_that_do_not_help_are_not_kept) {
    vec3s points[ARC_POINTS];
    for (int i = 0; i < ARC_POINTS; i++) {
        points[i] = ground(5 * i, 0);
    }
    keel_plan_options options = keel_plan_default();
    options.has_start_heading = true;
    options.turn_radius = 100;
    const vec3s corners[] = {ground(-5, 15), ground(5, 15), ground(0, 16)};
    keel_land *land = land_of(&(keel_island){corners, 3}, 1);
    check_unchanged(points, ARC_POINTS, options, land);
    keel_land_destroy(land);
}

TEST(no_more_than_256_waypoints_are_used) {
    enum { TEETH = 400 };
    static vec3s points[TEETH];
    static vec3s banks[2][TEETH + 2];
    for (int i = 0; i < TEETH; i++) {
        points[i] = ground(100 * i, i % 2 ? 100 : 0);
    }
    for (int bank = 0; bank < 2; bank++) {
        const double side = bank ? 1 : -1;
        for (int i = 0; i < TEETH; i++) {
            banks[bank][i] = ground(points[i].x, points[i].z + 30 * side);
        }
        banks[bank][TEETH] = ground(100 * TEETH, 200 * side);
        banks[bank][TEETH + 1] = ground(0, 200 * side);
    }
    keel_land *land = land_of((keel_island[]){{banks[0], TEETH + 2}, {banks[1], TEETH + 2}}, 2);
    keel_plan *plan = plan_among(points, TEETH, keel_plan_default(), land);
    assert_in_range(plan->waypoint_count, 250, 256);
    keel_plan_destroy(plan);
    keel_land_destroy(land);
}

TEST(errors_leave_no_plan) {
    vec3s points[ARC_POINTS];
    keel_plan_options options = arc_stroke(points);
    options.turn_radius = 30;
    vec3s corners[CORNERS];
    const keel_island island = round_island(corners, CORNERS, ground(0, 0), 90, 0, &(uint64_t){0});
    keel_land *land = land_of(&island, 1);
    keel_plan *plan = NULL;
    assert_int_equal(keel_plan_create_clear(points, ARC_POINTS, options, land, -1, &plan),
                     KEEL_ERROR_ARGUMENT);
    keel_status status = KEEL_ERROR_NO_MEMORY;
    for (size_t successes = 0; status != KEEL_OK; successes++) {
        fail_allocation_after(successes);
        status = keel_plan_create_clear(points, ARC_POINTS, options, land, CLEARANCE, &plan);
        assert_true(status == KEEL_OK || (status == KEEL_ERROR_NO_MEMORY && !plan));
    }
    stop_failing_allocations();
    assert_true(keel_plan_waypoint_was_added(plan, 1));
    assert_false(keel_plan_waypoint_was_added(NULL, 0));
    keel_plan_destroy(plan);
    keel_land_destroy(land);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(under_any_options_an_island_that_the_stroke_avoids_is_cleared),
        cmocka_unit_test(a_route_that_is_clear_or_no_stroke_stays_as_it_is),
        cmocka_unit_test(a_stroke_drawn_over_land_adds_nothing),
        cmocka_unit_test(a_stroke_aground_elsewhere_is_no_excuse),
        cmocka_unit_test(waypoints_that_do_not_help_are_not_kept),
        cmocka_unit_test(no_more_than_256_waypoints_are_used),
        cmocka_unit_test(errors_leave_no_plan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
