/* What keel chooses keeps clear of land, wherever a clear choice exists. */
#include "../../src/keel/plan/planner.h"
#include "allocations.h"
#include "islands.h"
#include "plans.h"

enum { MOST_ISLANDS = 4, CORNERS = 9 };

static const double CLEARANCE = 3;

struct coast {
    vec3s corners[MOST_ISLANDS][CORNERS];
    keel_island islands[MOST_ISLANDS];
    size_t count;
};

static void add_box(struct coast *coast, double west, double south, double east, double north) {
    vec3s *corners = coast->corners[coast->count];
    corners[0] = ground(west, south);
    corners[1] = ground(east, south);
    corners[2] = ground(east, north);
    corners[3] = ground(west, north);
    coast->islands[coast->count++] = (keel_island){corners, 4};
}

static double least_room(const struct coast *coast, const keel_route *route) {
    double least = HUGE_VAL;
    for (double along = 0; along < keel_route_length(route);) {
        const double room =
            distance_to_islands(route_position(route, along), coast->islands, coast->count);
        least = fmin(least, room);
        along += room - least + 0.25;
    }
    return least;
}

static keel_plan *plan_by(const struct coast *coast, struct route_request request) {
    keel_land *land = NULL;
    keel_plan *plan = NULL;
    assert_ok(keel_land_create(coast->islands, coast->count, &land));
    request.land = land;
    request.wants_evidence = true;
    assert_ok(keel_internal_plan(&request, &plan));
    keel_land_destroy(land);
    return plan;
}

/* The route's least room. It must obey its radius, and every waypoint must lie on the stroke. */
static double room_of(const struct coast *coast, struct route_request request, double *length) {
    keel_plan *plan = plan_by(coast, request);
    const double room = least_room(coast, plan->route);
    *length = keel_route_length(plan->route);
    if (plan->turn_radius > 0) {
        assert_near(greatest_curvature(plan->curves, plan->curve_count) * plan->turn_radius, 0,
                    1.01);
    }
    for (size_t i = 0; !request.from && i + 1 < plan->waypoint_count; i++) {
        assert_near(distance_to_line(plan->waypoints[i], request.points + plan->picks[i].index, 2),
                    0, 1e-4);
    }
    keel_plan_destroy(plan);
    return room;
}

static keel_course course_with(keel_tangents tangents, double radius) {
    keel_course course = keel_course_default();
    course.plan.tangents = tangents;
    course.plan.turn_radius = radius;
    return course;
}

static size_t draw_through(const vec3s *corners, size_t count, int parts, vec3s *points) {
    size_t made = 0;
    for (size_t i = 0; i + 1 < count; i++) {
        for (int k = 0; k < parts; k++) {
            const double share = (double)k / parts;
            points[made++] = ground(corners[i].x + (corners[i + 1].x - corners[i].x) * share,
                                    corners[i].z + (corners[i + 1].z - corners[i].z) * share);
        }
    }
    points[made] = corners[count - 1];
    return made + 1;
}

TEST(a_channel_is_sailed_about_as_far_off_as_it_was_drawn_from_few_points_or_many) {
    const vec3s corners[] = {ground(0, -40), ground(0, 80), ground(120, 80), ground(120, -10),
                             ground(190, -10)};
    for (int round = 0; round < 12; round++) {
        const double half = (double[]){0.6, 2, 6}[round % 3];
        struct coast coast = {0};
        add_box(&coast, half, -30, 120 - half, 80 - half);
        add_box(&coast, -70, -30, -half, 80 + half);
        add_box(&coast, -70, 80 + half, 180, 150);
        add_box(&coast, 120 + half, half - 10, 180, 80 + half);
        vec3s points[161];
        const size_t count = draw_through(corners, 5, round / 3 % 2 ? 40 : 1, points);
        const keel_course course = course_with((keel_tangents)(round / 6), 0);
        double length = 0;
        const double room =
            room_of(&coast, (struct route_request){NULL, points, count, course}, &length);
        require(room >= fmin(0.75 * half, CLEARANCE), "round %d has %g m", round, room);
        assert_near(length, 400, 12);
    }
}

TEST(a_radius_swings_wide_of_a_headland) {
    const vec3s corners[] = {ground(0, -120), ground(0, 90), ground(-220, 90)};
    struct coast coast = {0};
    add_box(&coast, -190, -90, -4.5, 85.5);
    for (int round = 0; round < 20; round++) {
        vec3s points[121];
        const size_t count = draw_through(corners, 3, round % 2 ? 60 : 1, points);
        keel_course course =
            course_with((keel_tangents)(round / 2 % 2), (double[]){20, 35, 50}[round / 4 % 3]);
        course.rudder_length = round < 12 ? 0 : 0.8 * course.plan.turn_radius;
        double length = 0;
        const double room =
            room_of(&coast, (struct route_request){NULL, points, count, course}, &length);
        require(room >= CLEARANCE, "round %d has %g m", round, room);
        /* A slow rudder may have to go round outside the corner. */
        assert_true(length < 430 + (round < 12 ? 2 : 2 * M_PI) * course.plan.turn_radius);
    }
}

TEST(an_order_astern_turns_away_from_the_shore) {
    const struct departure from = {{ground(0, 0), ground(0, 1)}};
    for (int round = 0; round < 24; round++) {
        const double side = round % 2 ? 1 : -1;
        struct coast coast = {0};
        add_box(&coast, 7 * side, -300, 150 * side, 200);
        vec3s points[41];
        const bool is_stroke = round / 2 % 2;
        draw_through((vec3s[]){ground(0, -10), ground(side, -180)}, 2, 40, points);
        const double radius = (double[]){0, 10, 24}[round / 8];
        const struct route_request request = {&from, is_stroke ? points : points + 40,
                                              is_stroke ? 41 : 1,
                                              course_with((keel_tangents)(round / 4 % 2), radius)};
        double length = 0;
        const double room = room_of(&coast, request, &length);
        require(room >= CLEARANCE, "round %d has %g m", round, room);
        assert_true(is_stroke || length < 187 + M_PI * fmax(radius, 5));
    }
}

TEST(a_ship_with_no_radius_turns_tighter_in_a_channel_and_none_overshoots_onto_land) {
    struct coast coast = {0};
    add_box(&coast, 6, -99, 50, 99);
    add_box(&coast, -50, -99, -6, 99);
    struct departure from = {{ground(0, 0), ground(0, 1)}, .speed = 10};
    vec3s goal = ground(0, -80);
    struct route_request request = {&from, &goal, 1, keel_course_default()};
    double length = 0;
    assert_true(room_of(&coast, request, &length) >= CLEARANCE);
    goal = ground(0, 4);
    request.course.plan.turn_radius = 20;
    request.course.sailing.acceleration = 1;
    assert_near(room_of(&coast, request, &length), 6, 1e-6);
    assert_near(length, 4, 1e-4);
    request.course.rudder_length = 8;
    assert_near(room_of(&coast, request, &length), 6, 1e-6);
    assert_near(length, 4, 1e-4);
}

/* The least room along a turn to one side, until the goal is dead ahead, and then along the line to
 * it. It is 0 if the goal never is. */
static double room_by_steering(const struct coast *coast, vec3s goal, double radius, double side) {
    double least = HUGE_VAL;
    double last_off = 0;
    for (int step = 0; step <= 360; step++) {
        const double turn = step * M_PI / 180;
        const vec3s place = ground(side * radius * (1 - cos(turn)), radius * sin(turn));
        const double off =
            remainder(atan2(side * (goal.x - place.x), goal.z - place.z) - turn, 2 * M_PI);
        least = fmin(least, distance_to_islands(place, coast->islands, coast->count));
        if (last_off > 0 && off <= 0 && last_off - off < 1) {
            vec3s line[101];
            draw_through((vec3s[]){place, goal}, 2, 100, line);
            for (size_t i = 0; i < LENGTH_OF(line); i++) {
                least = fmin(least, distance_to_islands(line[i], coast->islands, coast->count));
            }
            return least;
        }
        last_off = off;
    }
    return 0;
}

TEST(a_plain_move_is_clear_if_a_turn_either_way_is) {
    uint64_t seed = 1;
    int saved = 0;
    for (int round = 0; round < 200; round++) {
        struct coast coast = {.count = 2};
        for (size_t i = 0; i < coast.count; i++) {
            const double size = random_between(&seed, 5, 20);
            coast.islands[i] = round_island(coast.corners[i], CORNERS, random_point(&seed, 50, 0),
                                            size, 0.5, &seed);
        }
        const vec3s goal = random_point(&seed, 120, 0);
        const double radius = random_between(&seed, 8, 25);
        const double rooms[] = {room_by_steering(&coast, goal, radius, 1),
                                room_by_steering(&coast, goal, radius, -1)};
        const struct route_request request = {&(struct departure){{ground(0, 0), ground(0, 1)}},
                                              &goal, 1, course_with(KEEL_TANGENTS_CHAIN, radius)};
        double length = 0;
        const double room = room_of(&coast, request, &length);
        require(room >= fmin(CLEARANCE, fmax(rooms[0], rooms[1]) - 0.3) ||
                    fmax(rooms[0], rooms[1]) < CLEARANCE + 0.3,
                "round %d has %g m", round, room);
        saved += room >= CLEARANCE && rooms[goal.x < 0] < CLEARANCE;
    }
    assert_true(saved > 15);
}

TEST(a_slow_rudder_swings_clear_where_the_short_way_would_not) {
    const struct departure from = {{ground(0, 0), ground(0, 1)}};
    for (int round = 0; round < 8; round++) {
        const double side = round % 2 ? 1 : -1;
        struct coast coast = {0};
        add_box(&coast, 20 * side, 5, 60 * side, 40);
        const vec3s goals[] = {ground(side, -100), ground(side, -200)};
        struct route_request request = {&from, goals, round / 2 % 2 ? 2 : 1,
                                        course_with(KEEL_TANGENTS_CHAIN, 16)};
        request.course.rudder_length = round < 4 ? 4 : 12;
        double length = 0;
        assert_true(room_of(&coast, request, &length) >= CLEARANCE);
    }
}

TEST(a_stroke_that_keeps_clear_gives_a_route_that_does) {
    uint64_t seed = 2;
    int changed = 0;
    for (int round = 0; round < 60; round++) {
        vec3s points[60];
        const size_t count = round % 3 ? 60 : 8;
        wandering_stroke(&seed, points, count);
        const double radius = round / 2 % 2 ? 0.06 * ground_diagonal(points, count) : 0;
        struct coast coast = {0};
        /* One island leaves a wide turn somewhere to go. */
        while (coast.count < (radius > 0 ? 1 : MOST_ISLANDS)) {
            const vec3s near = points[random_below(&seed, count)];
            const vec3s aside = random_point(&seed, 40, 0);
            const vec3s centre = ground(near.x + aside.x, near.z + aside.z);
            const double size = distance_to_line(centre, points, count) - CLEARANCE - 0.5;
            coast.islands[coast.count] =
                round_island(coast.corners[coast.count], CORNERS, centre, size, 0.1, &seed);
            coast.count += size > 3;
        }
        struct route_request request = {NULL, points, count,
                                        course_with((keel_tangents)(round % 2), radius)};
        double length = 0;
        const double room = room_of(&coast, request, &length);
        require(room >= CLEARANCE, "round %d has %g m", round, room);
        request.course.rudder_length = 0.8 * radius;
        const double steered = radius > 0 ? room_of(&coast, request, &length) : room;
        require(steered >= CLEARANCE, "round %d has %g m with a rudder", round, steered);
        request.course.rudder_length = 0;
        request.course.keep_clear = false;
        changed += room_of(&coast, request, &length) < CLEARANCE;
    }
    assert_true(changed > 20);
}

TEST(a_chosen_turn_is_the_shortest_unless_only_another_is_clear) {
    struct turn_request request = {{ground(0, 0), ground(0, 1)},
                                   {ground(30, 0), ground(0, -1)},
                                   .radius = 15,
                                   .clearance = CLEARANCE};
    /* A rock far off, one on the half circle, and one that covers the far end. */
    const double rocks[][4] = {{500, 0, 510, 9}, {13, 13, 17, 17}, {25, -5, 35, 5}};
    for (size_t round = 0; round < 2 * LENGTH_OF(rocks); round++) {
        const size_t i = round / 2;
        request.rudder_length = round % 2 ? 3 : 0;
        struct coast coast = {0};
        add_box(&coast, rocks[i][0], rocks[i][1], rocks[i][2], rocks[i][3]);
        keel_land *land = NULL;
        assert_ok(keel_land_create(coast.islands, 1, &land));
        request.land = land;
        struct chosen_turn turn;
        assert_ok(keel_internal_choose_turn(&request, &turn));
        const double length = keel_route_length(turn.route);
        assert_int_equal(turn.is_clear, i < 2);
        assert_int_equal(least_room(&coast, turn.route) >= CLEARANCE, i < 2);
        if (request.rudder_length == 0) {
            assert_int_equal(fabs(length - 15 * M_PI) < 0.1, i != 1);
        }
        assert_true(same_point(route_position(turn.route, length), request.to.position));
        keel_route_destroy(turn.route);
        keel_land_destroy(land);
    }
}

TEST(a_failed_allocation_in_a_second_try_leaves_no_plan) {
    const vec3s points[] = {ground(0, -60), ground(0, 40), ground(-90, 40)};
    struct coast coast = {0};
    add_box(&coast, -70, -40, -4, 36);
    keel_land *land = NULL;
    assert_ok(keel_land_create(coast.islands, 1, &land));
    keel_plan *plan = NULL;
    for (size_t successes = 0; !plan; successes++) {
        fail_allocation_after(successes);
        const keel_status status = keel_plan_create_clear(
            points, 3, course_with(KEEL_TANGENTS_CHAIN, 20).plan, land, CLEARANCE, &plan);
        assert_int_equal(status, plan ? KEEL_OK : KEEL_ERROR_NO_MEMORY);
    }
    stop_failing_allocations();
    assert_true(least_room(&coast, plan->route) >= CLEARANCE);
    keel_plan_destroy(plan);
    keel_land_destroy(land);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_channel_is_sailed_about_as_far_off_as_it_was_drawn_from_few_points_or_many),
        cmocka_unit_test(a_radius_swings_wide_of_a_headland),
        cmocka_unit_test(an_order_astern_turns_away_from_the_shore),
        cmocka_unit_test(
            a_ship_with_no_radius_turns_tighter_in_a_channel_and_none_overshoots_onto_land),
        cmocka_unit_test(a_plain_move_is_clear_if_a_turn_either_way_is),
        cmocka_unit_test(a_slow_rudder_swings_clear_where_the_short_way_would_not),
        cmocka_unit_test(a_stroke_that_keeps_clear_gives_a_route_that_does),
        cmocka_unit_test(a_chosen_turn_is_the_shortest_unless_only_another_is_clear),
        cmocka_unit_test(a_failed_allocation_in_a_second_try_leaves_no_plan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
