/* Distance to land, the line of fire, and where a route is aground. */
#include "../../src/keel/land/shore.h"
#include "allocations.h"
#include "islands.h"
#include "plans.h"

enum { MAX_ISLANDS = 5, MAX_CORNERS = 40, MAX_STRETCHES = 256 };

struct sea {
    vec3s points[MAX_ISLANDS][MAX_CORNERS + 1];
    keel_island islands[MAX_ISLANDS];
    size_t count;
    keel_land *land;
};

static keel_land *land_of(const keel_island *islands, size_t count) {
    keel_land *land = NULL;
    assert_ok(keel_land_create(islands, count, &land));
    return land;
}

/* Concave or scribbled, either way round, and some end on their first point. */
static void fill_sea(struct sea *sea, uint64_t *seed) {
    sea->count = 1 + random_below(seed, MAX_ISLANDS);
    for (size_t i = 0; i < sea->count; i++) {
        vec3s *points = sea->points[i];
        const size_t count = 3 + random_below(seed, MAX_CORNERS - 2);
        round_island(points, count, random_point(seed, 80, 0), random_between(seed, 2, 50), 0.8,
                     seed);
        const size_t kind = random_below(seed, 3);
        for (size_t k = 0; kind > 0 && k < count / 2; k++) {
            const size_t other = kind == 1 ? count - 1 - k : random_below(seed, count);
            const vec3s swapped = points[k];
            points[k] = points[other];
            points[other] = swapped;
        }
        points[count] = points[0];
        sea->islands[i] = (keel_island){points, count + random_below(seed, 2)};
    }
    sea->land = land_of(sea->islands, sea->count);
}

static keel_land *box_island(double west, double south, double east, double north) {
    const vec3s corners[] = {ground(west, south), ground(east, south), ground(east, north),
                             ground(west, north)};
    return land_of(&(keel_island){corners, 4}, 1);
}

/* Takes the land, and gives the stretches of a Bézier that are aground on it. */
static size_t aground_on(keel_land *land, const vec3s *control, size_t count, double clearance,
                         keel_stretch *first) {
    keel_route *route = NULL;
    size_t found = 0;
    assert_ok(keel_route_create_bezier(control, count, &route));
    assert_ok(keel_land_aground(land, route, clearance, first, first ? 1 : 0, &found));
    keel_route_destroy(route);
    keel_land_destroy(land);
    return found;
}

TEST(distance_agrees_with_swept_angles_and_every_edge) {
    uint64_t seed = 1;
    size_t on_land = 0;
    for (int round = 0; round < 60; round++) {
        struct sea sea;
        fill_sea(&sea, &seed);
        for (int i = 0; i < 100; i++) {
            vec3s point = random_point(&seed, 110, 20);
            /* Level with a corner, a ray passes through it. */
            point.z = i % 4 ? point.z : sea.points[0][random_below(&seed, 3)].z;
            const double expected = distance_to_islands(point, sea.islands, sea.count);
            assert_near(keel_land_distance(sea.land, point), expected, 1e-9);
            on_land += expected == 0;
        }
        assert_near(keel_land_distance(sea.land, sea.points[0][1]), 0, 0);
        keel_land_destroy(sea.land);
    }
    assert_true(on_land > 200);
}

TEST(an_outline_drawn_twice_round_has_no_hole) {
    const vec3s twice[] = {ground(0, 0), ground(9, 0), ground(0, 9),
                           ground(0, 0), ground(9, 0), ground(0, 9)};
    keel_land *land = land_of(&(keel_island){twice, 6}, 1);
    assert_near(keel_land_distance(land, ground(2, 2)), 0, 0);
    keel_land_destroy(land);
}

/* The share of the way from a to b at which it crosses cd; infinite if it does not. */
static double crossing(vec3s a, vec3s b, vec3s c, vec3s d) {
    const double ux = (double)b.x - a.x;
    const double uz = (double)b.z - a.z;
    const double vx = (double)d.x - c.x;
    const double vz = (double)d.z - c.z;
    const double s = (((double)c.x - a.x) * vz - ((double)c.z - a.z) * vx) / (ux * vz - uz * vx);
    const double t = (((double)c.x - a.x) * uz - ((double)c.z - a.z) * ux) / (ux * vz - uz * vx);
    return s >= 0 && s <= 1 && t >= 0 && t <= 1 ? s : HUGE_VAL;
}

/* The same for any island that is under neither centre. */
static double landfall(const struct sea *sea, vec3s gun, vec3s aim, const vec3s centres[2]) {
    double share = HUGE_VAL;
    for (const keel_island *island = sea->islands; island < sea->islands + sea->count; island++) {
        if (distance_to_island(centres[0], *island) == 0 ||
            distance_to_island(centres[1], *island) == 0) {
            continue;
        }
        share = distance_to_island(gun, *island) == 0 ? 0 : share;
        for (size_t i = 0; i < island->count; i++) {
            share = fmin(share, crossing(gun, aim, island->points[i],
                                         island->points[(i + 1) % island->count]));
        }
    }
    return share;
}

TEST(only_an_island_under_a_centre_lets_a_shell_pass) {
    uint64_t seed = 9;
    size_t ashore = 0;
    for (int round = 0; round < 1500; round++) {
        struct sea sea;
        fill_sea(&sea, &seed);
        const vec3s gun = random_point(&seed, 80, 0);
        const vec3s aim = random_point(&seed, round % 2 ? 80 : 5, 0);
        const vec3s centres[] = {random_point(&seed, 80, 0), random_point(&seed, 80, 0)};
        assert_int_equal(keel_internal_line_is_blocked(sea.land, xz_of(gun), xz_of(aim),
                                                       xz_of(centres[0]), xz_of(centres[1])),
                         landfall(&sea, gun, aim, centres) <= 1);
        const double share = landfall(&sea, gun, aim, (vec3s[]){centres[0], centres[0]});
        assert_near(fmin(keel_land_reach(sea.land, centres[0], gun, aim), 1e3),
                    fmin(share * ground_gap(gun, aim), 1e3), 1e-4);
        ashore += share == 0;
        keel_land_destroy(sea.land);
    }
    assert_true(ashore > 50);
}

TEST(a_line_wholly_on_land_is_blocked_and_depth_is_to_the_outline) {
    keel_land *land = box_island(0, 0, 10, 10);
    const struct xz afloat = {-5, 5};
    assert_true(
        keel_internal_line_is_blocked(land, (struct xz){2, 5}, (struct xz){7, 5}, afloat, afloat));
    assert_near(keel_land_reach(land, ground(-5, 0), ground(-5, 0), ground(15, 0)), 5, 1e-9);
    assert_near(keel_land_depth(land, ground(7, 4)), 3, 1e-9);
    assert_near(keel_land_depth(land, ground(12, 4)), 0, 0);
    keel_land_destroy(land);
}

TEST(fire_is_blocked_by_any_island_that_neither_end_stands_on) {
    uint64_t seed = 2;
    size_t blocked = 0;
    for (int round = 0; round < 60; round++) {
        struct sea sea;
        fill_sea(&sea, &seed);
        const size_t allocations = allocations_made();
        for (int i = 0; i < 100; i++) {
            const vec3s gun = random_point(&seed, 100, 5);
            const vec3s aim = random_point(&seed, 100, 5);
            const bool expected = landfall(&sea, gun, aim, (vec3s[]){gun, aim}) <= 1;
            assert_int_equal(keel_land_blocks(sea.land, gun, aim), expected);
            blocked += expected;
        }
        assert_int_equal(allocations_made(), allocations);
        keel_land_destroy(sea.land);
    }
    assert_in_range(blocked, 1000, 5000);
}

TEST(the_shore_itself_is_land_to_a_gun) {
    keel_land *land = box_island(0, 0, 10, 10);
    assert_true(keel_land_blocks(land, ground(-5, 5), ground(5, -5)));
    assert_true(keel_land_blocks(land, ground(-5, 0), ground(15, 0)));
    assert_false(keel_land_blocks(land, ground(-5, 0), ground(-1, 0)));
    assert_false(keel_land_blocks(land, ground(-5, 5), ground(10, 5)));
    assert_false(keel_land_blocks(land, ground(0, 0), ground(20, 20)));
    assert_false(keel_land_blocks(land, ground(-1, 5), ground(-1, 5)));
    keel_land_destroy(land);
}

static void check_stretches(const struct sea *sea, const keel_route *route, double clearance,
                            const keel_stretch *stretches, size_t count) {
    enum { STEPS = 250 };
    const double length = keel_route_length(route);
    const double error = 2e-5 * length;
    size_t next = 0;
    for (int i = 0; i <= STEPS; i++) {
        const double at = length * i / STEPS;
        while (next < count && stretches[next].to < at - 1e-9) {
            next++;
        }
        const double gap = distance_to_islands(route_position(route, at), sea->islands, sea->count);
        if (next < count && stretches[next].from <= at) {
            assert_near(gap, 0, 1.005 * clearance + error);
        } else {
            require(gap > 0 && gap > clearance - 1e-4, "aground at %g was missed", at);
        }
    }
    for (size_t i = 0; i < 2 * count; i++) {
        const double at = i % 2 ? stretches[i / 2].to : stretches[i / 2].from;
        assert_true(i < 2 || at > stretches[i / 2 - 1].to);
        if (at > 0 && at < length) {
            assert_near(distance_to_islands(route_position(route, at), sea->islands, sea->count),
                        clearance, error);
        }
    }
}

TEST(aground_agrees_with_samples_on_chains_and_beziers) {
    uint64_t seed = 3;
    size_t total = 0;
    for (int round = 0; round < 80; round++) {
        struct sea sea;
        fill_sea(&sea, &seed);
        vec3s points[9];
        const size_t count = 2 + random_below(&seed, 8);
        for (size_t i = 0; i < count; i++) {
            points[i] = random_point(&seed, 100, round % 5 ? 0 : 30);
        }
        keel_plan *plan = plan_of(
            points, count,
            options_for(round % 2 ? KEEL_MODE_BEZIER : KEEL_MODE_WAYPOINTS, KEEL_TANGENTS_CHAIN));
        const double clearance = round % 3 ? random_between(&seed, 0, 10) : 0;
        keel_stretch stretches[MAX_STRETCHES];
        size_t found = 0;
        const size_t allocations = allocations_made();
        assert_ok(
            keel_land_aground(sea.land, plan->route, clearance, stretches, MAX_STRETCHES, &found));
        assert_int_equal(allocations_made(), allocations);
        assert_in_range(found, 0, MAX_STRETCHES);
        check_stretches(&sea, plan->route, clearance, stretches, found);
        total += found;
        keel_plan_destroy(plan);
        keel_land_destroy(sea.land);
    }
    assert_true(total > 100);
}

/* Every edge crosses the whole island, so the winding rises and falls many times along a route. */
TEST(aground_agrees_with_samples_on_a_dense_scribble) {
    static vec3s points[900];
    uint64_t seed = 7;
    size_t total = 0;
    for (size_t round = 0; round < 6; round++) {
        for (size_t i = 0; i < LENGTH_OF(points); i++) {
            points[i] = random_point(&seed, 60, 0);
        }
        struct sea sea = {.islands = {{points, 800}, {points + 800, 100}}, .count = 1 + round % 2};
        sea.land = land_of(sea.islands, sea.count);
        const vec3s line[] = {ground(-80, 9 * (double)round), random_point(&seed, 30, 0),
                              ground(70, -70)};
        keel_plan *plan =
            plan_of(line, 2 + round / 3, options_for(KEEL_MODE_WAYPOINTS, KEEL_TANGENTS_CHAIN));
        const double clearance = round % 3 ? 0 : 0.05;
        keel_stretch stretches[MAX_STRETCHES];
        size_t found = 0;
        assert_ok(
            keel_land_aground(sea.land, plan->route, clearance, stretches, MAX_STRETCHES, &found));
        assert_in_range(found, 1, MAX_STRETCHES);
        check_stretches(&sea, plan->route, clearance, stretches, found);
        total += found;
        keel_plan_destroy(plan);
        keel_land_destroy(sea.land);
    }
    assert_in_range(total, 25, 6 * MAX_STRETCHES);
}

TEST(a_spit_of_no_width_is_found_at_any_scale) {
    uint64_t seed = 4;
    for (int round = 0; round < 200; round++) {
        const double size = pow(10, random_between(&seed, -3, 6));
        const vec3s arch[] = {ground(0, 0), ground(size / 2, size), ground(size, 0)};
        const double x = size * random_between(&seed, 0.01, 0.99);
        assert_int_equal(aground_on(box_island(x, -size, x, size), arch, 3, 0, NULL), 1);
    }
}

/* The parabola's top is (50, 50). Within 1 cm of that, it is sqrt(0.01 × 50) m either way. */
TEST(a_graze_is_aground_and_a_near_miss_is_not) {
    const vec3s arch[] = {ground(0, 0), ground(50, 100), ground(100, 0)};
    keel_stretch stretch;
    assert_int_equal(aground_on(box_island(0, 50, 100, 60), arch, 3, 0, NULL), 1);
    assert_int_equal(aground_on(box_island(0, 50.01, 100, 60), arch, 3, 0, NULL), 0);
    assert_int_equal(aground_on(box_island(0, 53.01, 100, 60), arch, 3, 3, NULL), 0);
    assert_int_equal(aground_on(box_island(0, 52.99, 100, 60), arch, 3, 3, &stretch), 1);
    assert_near(stretch.to - stretch.from, 2 * sqrt(0.5), 0.04);
}

TEST(a_line_is_aground_from_one_clearance_before_to_one_after) {
    const vec3s line[] = {ground(0, 0), ground(100, 0)};
    keel_stretch stretch;
    assert_int_equal(aground_on(box_island(40, -9, 60, 9), line, 2, 3, &stretch), 1);
    assert_near(stretch.from, 37, 1e-3);
    assert_near(stretch.to, 63, 1e-3);
    assert_int_equal(aground_on(box_island(40, 3, 60, 9), line, 2, 3, NULL), 0);
    assert_int_equal(aground_on(box_island(40, 0, 60, 9), line, 2, 0, NULL), 1);
    assert_int_equal(aground_on(box_island(-50, -50, 150, 50), line, 2, 3, &stretch), 1);
    assert_true(stretch.from == 0 && fabs(stretch.to - 100) < 1e-9);
    assert_int_equal(aground_on(box_island(1, 1, 2, 2), line, 1, 3, &stretch), 1);
    assert_true(stretch.from == 0 && stretch.to == 0);
}

TEST(stretches_past_the_capacity_are_counted) {
    enum { COUNT = 20 };
    vec3s corners[COUNT][3];
    keel_island islands[COUNT];
    for (int i = 0; i < COUNT; i++) {
        islands[i] = round_island(corners[i], 3, ground(10 * i, 0), 2, 0, &(uint64_t){0});
    }
    const vec3s line[] = {ground(-10, 0), ground(300, 0)};
    keel_stretch stretches[2] = {{0, 0}, {-1, -1}};
    assert_int_equal(aground_on(land_of(islands, COUNT), line, 2, 1, stretches), COUNT);
    assert_near(stretches[0].from, 8, 1e-2);
    assert_near(stretches[1].from, -1, 0);
}

TEST(no_land_is_open_sea) {
    const vec3s line[] = {ground(0, 0), ground(100, 0)};
    keel_land *seas[] = {NULL, land_of(NULL, 0)};
    for (int i = 0; i < 2; i++) {
        assert_true(isinf(keel_land_distance(seas[i], line[0])));
        assert_false(keel_land_blocks(seas[i], line[0], line[1]));
        assert_int_equal(aground_on(seas[i], line, 2, 3, NULL), 0);
    }
}

TEST(bad_input_is_refused) {
    vec3s corners[] = {ground(0, 0), ground(9, 0), ground(0, 9)};
    const keel_island island = {corners, 3};
    keel_land *land = NULL;
    assert_int_equal(keel_land_create(&island, 1, NULL), KEEL_ERROR_ARGUMENT);
    assert_int_equal(keel_land_create(NULL, 1, &land), KEEL_ERROR_ARGUMENT);
    assert_int_equal(keel_land_create(&(keel_island){corners, 2}, 1, &land), KEEL_ERROR_ARGUMENT);
    for (size_t successes = 0; successes < 3; successes++) {
        fail_allocation_after(successes);
        assert_int_equal(keel_land_create(&island, 1, &land), KEEL_ERROR_NO_MEMORY);
        assert_null(land);
    }
    land = land_of(&island, 1);
    keel_route *route = NULL;
    size_t count = 0;
    assert_ok(keel_route_create_bezier(corners, 3, &route));
    assert_int_equal(keel_land_aground(land, route, -1, NULL, 0, &count), KEEL_ERROR_ARGUMENT);
    assert_int_equal(keel_land_aground(land, route, NAN, NULL, 0, &count), KEEL_ERROR_NOT_FINITE);
    assert_int_equal(keel_land_aground(land, route, 1, NULL, 1, &count), KEEL_ERROR_ARGUMENT);
    assert_int_equal(keel_land_aground(land, NULL, 1, NULL, 0, &count), KEEL_ERROR_ARGUMENT);
    corners[1].x = NAN;
    assert_true(isnan(keel_land_distance(land, corners[1])));
    assert_false(keel_land_blocks(land, ground(-1, -1), corners[1]));
    keel_route_destroy(route);
    keel_land_destroy(land);
    assert_int_equal(keel_land_create(&island, 1, &land), KEEL_ERROR_NOT_FINITE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distance_agrees_with_swept_angles_and_every_edge),
        cmocka_unit_test(an_outline_drawn_twice_round_has_no_hole),
        cmocka_unit_test(fire_is_blocked_by_any_island_that_neither_end_stands_on),
        cmocka_unit_test(only_an_island_under_a_centre_lets_a_shell_pass),
        cmocka_unit_test(a_line_wholly_on_land_is_blocked_and_depth_is_to_the_outline),
        cmocka_unit_test(the_shore_itself_is_land_to_a_gun),
        cmocka_unit_test(aground_agrees_with_samples_on_chains_and_beziers),
        cmocka_unit_test(aground_agrees_with_samples_on_a_dense_scribble),
        cmocka_unit_test(a_spit_of_no_width_is_found_at_any_scale),
        cmocka_unit_test(a_graze_is_aground_and_a_near_miss_is_not),
        cmocka_unit_test(a_line_is_aground_from_one_clearance_before_to_one_after),
        cmocka_unit_test(stretches_past_the_capacity_are_counted),
        cmocka_unit_test(no_land_is_open_sea),
        cmocka_unit_test(bad_input_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
