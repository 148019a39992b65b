/* A fleet's ids, events, queue, guns, memory and saves. */
#include "allocations.h"
#include "fleets.h"
#include "held.h"

static keel_fleet *fleet;

static int begin(__attribute__((unused)) void **state) {
    return keel_fleet_create(NULL, &fleet) != KEEL_OK;
}

static int end(__attribute__((unused)) void **state) {
    keel_fleet_destroy(fleet);
    return 0;
}

static void step(double seconds) {
    assert_ok(keel_fleet_step(fleet, seconds));
}

TEST(a_unit_starts_when_it_is_added_and_its_id_dies_with_it) {
    step(300);
    const keel_unit first = unit_at_rest(fleet, ground(0, 0), course_at(10, 1.5, 0));
    const keel_unit gunner = unit_at_rest(fleet, ground(50, 12), course_at(10, 0, 0));
    order_move(fleet, first, ground(0, 200));
    assert_ok(keel_fleet_order(fleet, gunner, keel_order_engage(first)));
    step(4);
    assert_ground(motion_now(fleet, first).pose.position, 0, 1.5 * 4 * 4 / 2, 3e-3);
    assert_int_equal(keel_fleet_events(fleet).salvo_count, 1);
    assert_ok(keel_fleet_remove(fleet, first));
    const keel_unit second = unit_at_rest(fleet, ground(0, 12), course_at(10, 0, 0));
    keel_motion motion;
    assert_true(second != first && state_of(fleet, gunner).engaged == KEEL_NO_UNIT);
    assert_int_equal(keel_fleet_motion(fleet, first, &motion), KEEL_ERROR_NO_UNIT);
    assert_int_equal(keel_fleet_motion(fleet, KEEL_NO_UNIT, &motion), KEEL_ERROR_NO_UNIT);
    assert_int_equal(keel_fleet_order(fleet, gunner, keel_order_engage(first)), KEEL_ERROR_NO_UNIT);
    step(2);
    assert_int_equal(keel_fleet_events(fleet).salvo_count, 0);
    keel_fleet *copy = saved_and_loaded(fleet, NULL);
    assert_int_equal(keel_fleet_motion(copy, first, &motion), KEEL_ERROR_NO_UNIT);
    assert_ground(motion_now(copy, second).pose.position, 0, 12, 0);
    keel_fleet_destroy(copy);
}

TEST(a_queued_route_takes_the_speed_through_the_joint_and_events_come_once) {
    const keel_unit ship = unit_at_rest(fleet, ground(0, 0), course_at(10, 2, 0));
    order_move(fleet, ship, ground(0, 100));
    step(1);
    assert_ok(keel_fleet_queue(fleet, ship, keel_order_route((vec3s[]){ground(0, 200)}, 1)));
    /* 5 s and 25 m to get up to speed, and the same to lose it. */
    const double expected[] = {5 + 7.5, 5 + 15 + 5};
    size_t passed = 0;
    size_t arrivals = 0;
    const size_t allocations = allocations_made();
    for (int frame = 0; frame < 30 * 50; frame++) {
        step(1 / 50.0);
        const keel_events events = keel_fleet_events(fleet);
        for (size_t i = 0; i < events.waypoint_count && passed < 2; i++) {
            assert_near(events.waypoints[i].time, expected[passed++], 1e-3);
            assert_true(events.waypoints[i].route == passed && events.waypoints[i].waypoint == 1);
        }
        for (size_t i = 0; i < events.arrival_count; i++, arrivals++) {
            assert_near(events.arrivals[i].time, expected[1], 1e-3);
        }
    }
    assert_true(passed == 2 && arrivals == 1 && allocations_made() == allocations);
}

TEST(after_a_loop_a_queued_route_starts_at_the_end_of_the_lap) {
    for (keel_ending ending = KEEL_END_LOOP; ending <= KEEL_END_PINGPONG; ending++) {
        keel_course course = course_at(10, 0, 0);
        course.sailing.at_end = ending;
        const double start = keel_fleet_time(fleet);
        const keel_unit ship = unit_sailing(fleet, ground(0, 0), ground(0, 100), course);
        step(23);
        assert_ok(keel_fleet_set_course(fleet, ship, course_at(10, 0, 0)));
        const vec3s goal = ground(0, ending == KEEL_END_LOOP ? 150 : -50);
        assert_ok(keel_fleet_queue(fleet, ship, keel_order_route(&goal, 1)));
        assert_near(arrival_of(fleet, ship) - start, ending == KEEL_END_LOOP ? 35 : 45, 1e-3);
    }
}

TEST(a_stop_or_a_route_empties_the_queue_and_the_queue_has_a_limit) {
    const keel_unit ship = unit_at_rest(fleet, ground(0, 0), course_at(10, 0, 0));
    keel_status status = KEEL_OK;
    int given = 0;
    while (status == KEEL_OK) {
        status = keel_fleet_queue(fleet, ship, keel_order_route((vec3s[]){ground(0, ++given)}, 1));
    }
    assert_true(status == KEEL_ERROR_QUEUE_FULL && given == KEEL_MAX_QUEUED + 2);
    step(2);
    assert_ok(keel_fleet_order(fleet, ship, keel_order_stop()));
    assert_ground(place_then(fleet, ship, 999), 0, 20, 1e-3);
    assert_ok(keel_fleet_queue(fleet, ship, keel_order_route((vec3s[]){ground(0, 50)}, 1)));
    assert_near(arrival_of(fleet, ship), 5, 1e-3);
}

TEST(a_speed_changes_at_the_acceleration_and_zero_waits_on_the_route) {
    const keel_unit ship = unit_sailing(fleet, ground(0, 0), ground(0, 500), course_at(10, 2, 0));
    keel_order own = keel_order_route((vec3s[]){ground(0, 1000)}, 1);
    own.has_course = true;
    own.course = course_at(20, 2, 0);
    assert_ok(keel_fleet_queue(fleet, ship, own));
    step(10);
    assert_ok(keel_fleet_order(fleet, ship, keel_order_speed(0)));
    step(20);
    assert_ground(motion_now(fleet, ship).pose.position, 0, 75 + 25, 6e-3);
    assert_true(!motion_now(fleet, ship).arrived && keel_fleet_events(fleet).arrival_count == 0);
    assert_ok(keel_fleet_order(fleet, ship, keel_order_speed(4)));
    assert_ground(place_then(fleet, ship, 40), 0, 100 + 4 + 8 * 4, 6e-3);
    assert_near(motion_then(fleet, ship, 32 + 396 / 4.0 + 9).speed, 20, 1e-9);
}

TEST(a_preview_is_the_plan_that_the_order_gives_and_changes_nothing) {
    keel_course course = course_at(10, 2, 20);
    course.plan.tangents = KEEL_TANGENTS_FIT;
    vec3s stroke[60];
    wandering_stroke(&(uint64_t){3}, stroke, LENGTH_OF(stroke));
    const keel_unit ship = unit_sailing(fleet, ground(0, -90), ground(0, 0), course);
    step(4);
    const uint64_t before = keel_fleet_hash(fleet);
    keel_order order = keel_order_route(stroke, LENGTH_OF(stroke));
    keel_plan *plan = NULL;
    assert_ok(keel_fleet_preview(fleet, ship, order, false, &plan));
    assert_true(keel_fleet_hash(fleet) == before);
    for (int is_stale = 0; is_stale < 2; is_stale++) {
        keel_fleet *twin = NULL;
        assert_ok(keel_fleet_copy(fleet, &twin));
        order.preview = NULL;
        assert_ok(keel_fleet_order(twin, ship, order));
        order.preview = plan;
        assert_ok(keel_fleet_order(fleet, ship, order));
        assert_true(keel_fleet_hash(fleet) == keel_fleet_hash(twin));
        step(5);
        keel_pose planned = {0};
        assert_ok(keel_route_at(plan->route, motion_now(fleet, ship).distance, &planned));
        assert_true((apart(planned.position, motion_now(fleet, ship).pose.position) > 0) ==
                    is_stale);
        keel_fleet_destroy(twin);
    }
    keel_plan_destroy(plan);
}

TEST(a_unit_that_the_game_moves_is_led_and_fires_back) {
    const keel_unit ship = unit_at_rest(fleet, ground(0, 0), course_at(10, 0, 0));
    const keel_unit player = unit_at_rest(fleet, ground(0, 0), course_at(10, 0, 0));
    assert_ok(keel_fleet_order(fleet, ship, keel_order_engage(player)));
    assert_ok(keel_fleet_order(fleet, player, keel_order_engage(ship)));
    const size_t allocations = allocations_made();
    /* It slides east while it faces north. A shell closes on it at 100 m/s. */
    assert_ok(
        keel_fleet_move(fleet, player, (keel_pose){ground(100, 0), ground(0, 2)}, ground(20, 0)));
    step(0.5);
    const keel_events events = keel_fleet_events(fleet);
    assert_true(events.salvo_count == 2 && allocations_made() == allocations);
    assert_ground(events.salvos[0].shot.intercept.aim, 120, 0, 1e-4);
    assert_true(events.salvos[0].shot.side == KEEL_RIGHT &&
                events.salvos[1].shot.side == KEEL_LEFT);
    assert_ground(motion_now(fleet, player).pose.position, 110, 0, 0);
    assert_int_equal(keel_fleet_order(fleet, ship, keel_order_follow(player, 30)),
                     KEEL_ERROR_LEADER);
}

static keel_mount_state state_towards(vec3s target, keel_mount mount, const keel_land *land) {
    keel_shot shot;
    assert_ok(keel_mount_aim(&mount, (keel_pose){ground(0, 0), ground(0, 1)},
                             &(keel_target){.position = target}, land, 0, &shot));
    return shot.state;
}

TEST(a_gun_holds_fire_inside_its_least_range_and_from_a_muzzle_ashore) {
    keel_mount mount = keel_mount_broadside(KEEL_RIGHT);
    mount.min_range = 12.3;
    assert_int_equal(state_towards(ground(12.3, 0), mount, NULL), KEEL_MOUNT_READY);
    assert_int_equal(state_towards(ground(12.299, 0), mount, NULL), KEEL_MOUNT_TOO_NEAR);
    keel_land *land = box_of_land(-30, 7, 30, 60);
    mount = keel_mount_default(0);
    mount.forward = 9;
    assert_int_equal(state_towards(ground(0, 80), mount, land), KEEL_MOUNT_BEHIND_LAND);
    assert_int_equal(state_towards(ground(0, 40), mount, land), KEEL_MOUNT_READY);
    keel_land_destroy(land);
}

/* The target loops from 100 m off back to 900, and so is never met in between. */
TEST(a_loops_jump_is_no_hit_and_a_line_that_slows_is_led) {
    keel_course course = course_at(100, 0, 0);
    course.sailing.at_end = KEEL_END_LOOP;
    const keel_unit looping = unit_sailing(fleet, ground(0, 100), ground(0, 900), course);
    const keel_unit astern = unit_placed(fleet, keel_order_follow(looping, 10), course);
    keel_intercept meeting;
    /* At 7.6 s it is at 850 m. It jumps 0.5 s later, over a shell that has flown 150 m. */
    assert_ok(keel_intercept_passage(ground(0, 0), 300, state_of(fleet, astern).passage, 7.6, 1000,
                                     &meeting));
    assert_false(meeting.found);
    course = course_at(10, 1, 0);
    course.sailing.start_speed = 30;
    const keel_unit slowing = unit_sailing(fleet, ground(0, 0), ground(0, 2000), course);
    const keel_unit follower = unit_placed(fleet, keel_order_follow(slowing, 50), course);
    /* -50 + 30 t - t² / 2 = 100 - 20 t, as it comes on to meet a shell of 20 m/s. */
    assert_ok(keel_intercept_passage(ground(0, 100), 20, state_of(fleet, follower).passage, 0, 1000,
                                     &meeting));
    assert_near(meeting.flight, 50 - sqrt(2500 - 300), 2e-3);
}

static int begin_counting(void **state) {
    return keel_set_allocator(&(keel_allocator){counted_allocate, counted_release}) || begin(state);
}

static int end_counting(void **state) {
    return end(state) || bytes_held > 0 || keel_set_allocator(NULL);
}

TEST(a_ship_holds_little_and_saves_in_less) {
    enum { SHIPS = 60 };
    static const size_t MOST_BYTES[] = {2048, 4096, 16384};
    uint64_t seed = 1;
    keel_unit ships[SHIPS];
    keel_course course = course_at(10, 2, 20);
    course.plan.tangents = KEEL_TANGENTS_FIT;
    for (size_t round = 0; round < 3; round++) {
        for (size_t i = 0; i < SHIPS; i++) {
            vec3s stroke[100];
            wandering_stroke(&seed, stroke, LENGTH_OF(stroke));
            if (round == 0) {
                ships[i] = unit_at_rest(fleet, stroke[0], course);
            } else {
                assert_ok(keel_fleet_order(fleet, ships[i],
                                           round == 1 ? keel_order_route(stroke + 99, 1)
                                                      : keel_order_route(stroke, 100)));
            }
        }
        assert_in_range(bytes_held / SHIPS, 1, MOST_BYTES[round]);
        assert_in_range(keel_fleet_save(fleet, NULL, 0) / SHIPS, 1, 2048);
    }
}

/* The line is 9 m long, so that 2,700 orders lay its track. */
TEST(a_slow_line_that_is_ordered_on_every_frame_holds_little_and_keeps_its_gaps) {
    const keel_course course = course_at(0.2, 0, 0);
    keel_unit line[4] = {unit_sailing(fleet, ground(0, 0), ground(0, 50), course)};
    for (size_t i = 1; i < 4; i++) {
        line[i] = unit_placed(fleet, keel_order_follow(line[i - 1], 3), course);
    }
    for (int frame = 0; frame < 4000; frame++) {
        order_move(fleet, line[0], ground(0, 500));
        step(1 / 60.0);
        assert_true(bytes_held < 60000);
        assert_ground(motion_now(fleet, line[3]).pose.position, 0, (frame + 1) * 0.2 / 60 - 9,
                      0.02);
    }
}

TEST(damaged_bytes_and_other_land_are_refused) {
    const keel_unit ship = unit_sailing(fleet, ground(0, 0), ground(40, 90), course_at(10, 2, 9));
    unit_placed(fleet, keel_order_follow(ship, 30), course_at(10, 2, 9));
    static unsigned char bytes[4096];
    const size_t size = keel_fleet_save(fleet, bytes, 8);
    assert_true(size < sizeof bytes && bytes[0] == 0);
    keel_fleet_save(fleet, bytes, size);
    keel_fleet *copy = fleet;
    for (size_t i = 0; i < size; i++) {
        assert_int_equal(keel_fleet_load(bytes, i, NULL, &copy), KEEL_ERROR_DAMAGED_SAVE);
        bytes[i] ^= (unsigned char)(1U << i % 8);
        assert_int_equal(keel_fleet_load(bytes, size, NULL, &copy), KEEL_ERROR_DAMAGED_SAVE);
        bytes[i] ^= (unsigned char)(1U << i % 8);
    }
    keel_land *land = box_of_land(500, 500, 600, 600);
    assert_int_equal(keel_fleet_load(bytes, size, land, &copy), KEEL_ERROR_OTHER_LAND);
    assert_null(copy);
    keel_land_destroy(land);
}

TEST(an_order_that_fails_for_memory_leaves_the_fleet_as_it_was) {
    keel_course course = course_at(10, 2, 15);
    course.sailing.at_end = KEEL_END_PINGPONG;
    course.turn_acceleration = 3;
    keel_unit ships[4] = {unit_sailing(fleet, ground(0, 0), ground(0, 200), course)};
    ships[1] = unit_placed(fleet, keel_order_follow(ships[0], 40), course);
    ships[2] = unit_placed(fleet, keel_order_follow(ships[1], 40), course);
    ships[3] = unit_at_rest(fleet, ground(90, 0), course);
    const vec3s goal = ground(10, -150);
    const keel_order orders[] = {keel_order_follow(ships[1], 40), keel_order_speed(6),
                                 keel_order_route(&goal, 1), keel_order_stop(), keel_order_sink()};
    for (size_t i = 0; i < LENGTH_OF(orders); i++) {
        step(3);
        const uint64_t before = keel_fleet_hash(fleet);
        keel_status status = KEEL_ERROR_NO_MEMORY;
        for (size_t successes = 0; status == KEEL_ERROR_NO_MEMORY; successes++) {
            assert_true(keel_fleet_hash(fleet) == before);
            fail_allocation_after(successes);
            status = keel_fleet_order(fleet, ships[i == 0 ? 3 : 0], orders[i]);
            stop_failing_allocations();
        }
        assert_true(status == KEEL_OK && keel_fleet_hash(fleet) != before);
    }
}

TEST(bad_arguments_are_refused_and_change_nothing) {
    keel_unit ships[] = {unit_sailing(fleet, ground(0, 0), ground(0, 200), course_at(10, 0, 0)), 0,
                         0};
    ships[1] = ships[2] = unit_placed(fleet, keel_order_follow(ships[0], 30), course_at(10, 0, 0));
    const uint64_t before = keel_fleet_hash(fleet);
    const keel_pose nowhere = {ground(NAN, 0)};
    keel_unit none = 1;
    const keel_status statuses[][2] = {
        {keel_fleet_step(fleet, -1), KEEL_ERROR_ARGUMENT},
        {keel_fleet_step(fleet, NAN), KEEL_ERROR_NOT_FINITE},
        {keel_fleet_step(fleet, 1e11), KEEL_ERROR_TOO_LARGE},
        {keel_fleet_add(fleet, nowhere, course_at(10, 0, 0), &none), KEEL_ERROR_NOT_FINITE},
        {keel_fleet_set_course(fleet, ships[0], course_at(-1, 0, 0)), KEEL_ERROR_ARGUMENT},
        {keel_fleet_order(fleet, ships[0], keel_order_route(NULL, 0)), KEEL_ERROR_ARGUMENT},
        {keel_fleet_order(fleet, ships[1], keel_order_route(&nowhere.position, 1)),
         KEEL_ERROR_NOT_FINITE},
        {keel_fleet_order(fleet, ships[0], keel_order_speed(-1)), KEEL_ERROR_ARGUMENT},
        {keel_fleet_order(fleet, ships[0], keel_order_follow(ships[1], 30)), KEEL_ERROR_LEADER},
        {keel_fleet_order(fleet, ships[1], keel_order_follow(ships[0], 0)), KEEL_ERROR_ARGUMENT},
        {keel_fleet_order(fleet, ships[0], keel_order_engage(ships[0])), KEEL_ERROR_ARGUMENT},
        {keel_fleet_order(fleet, ships[0], (keel_order){(keel_order_kind)9}), KEEL_ERROR_ARGUMENT},
        {keel_fleet_queue(fleet, ships[0], keel_order_stop()), KEEL_ERROR_ARGUMENT},
        {keel_fleet_order_many(fleet, ships, 3, keel_order_stop()), KEEL_ERROR_ARGUMENT}};
    for (size_t i = 0; i < LENGTH_OF(statuses); i++) {
        require(statuses[i][0] == statuses[i][1], "call %zu gave %d", i, statuses[i][0]);
    }
    assert_true(none == KEEL_NO_UNIT && keel_fleet_hash(fleet) == before);
}

#define FLEET_TEST(name) cmocka_unit_test_setup_teardown(name, begin, end)
#define COUNTED_TEST(name) cmocka_unit_test_setup_teardown(name, begin_counting, end_counting)

int main(void) {
    const struct CMUnitTest tests[] = {
        FLEET_TEST(a_unit_starts_when_it_is_added_and_its_id_dies_with_it),
        FLEET_TEST(a_queued_route_takes_the_speed_through_the_joint_and_events_come_once),
        FLEET_TEST(after_a_loop_a_queued_route_starts_at_the_end_of_the_lap),
        FLEET_TEST(a_stop_or_a_route_empties_the_queue_and_the_queue_has_a_limit),
        FLEET_TEST(a_speed_changes_at_the_acceleration_and_zero_waits_on_the_route),
        FLEET_TEST(a_preview_is_the_plan_that_the_order_gives_and_changes_nothing),
        FLEET_TEST(a_unit_that_the_game_moves_is_led_and_fires_back),
        FLEET_TEST(a_gun_holds_fire_inside_its_least_range_and_from_a_muzzle_ashore),
        FLEET_TEST(a_loops_jump_is_no_hit_and_a_line_that_slows_is_led),
        COUNTED_TEST(a_ship_holds_little_and_saves_in_less),
        COUNTED_TEST(a_slow_line_that_is_ordered_on_every_frame_holds_little_and_keeps_its_gaps),
        FLEET_TEST(damaged_bytes_and_other_land_are_refused),
        FLEET_TEST(an_order_that_fails_for_memory_leaves_the_fleet_as_it_was),
        FLEET_TEST(bad_arguments_are_refused_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
