/* Each edit, against the scene that a user would have typed. */
#include "allocations.h"
#include "edits.h"
#include "play.h"
#include "scene.h"

static struct problem problem;

static void assert_scene(const char *quoted) {
    require(scene_check(&scene, &problem), "%s", problem.text);
    const uint64_t edited = scene_fingerprint(&scene);
    read_scene(quoted);
    require(edited == scene_fingerprint(&scene), "the scene is not %s", quoted);
}

static const struct route *present_route(int unit) {
    return planned_route(planned, unit, now->tick);
}

TEST(a_target_that_loses_one_of_two_waypoints_lies_at_the_other) {
    for (size_t removed = 0; removed < 2; removed++) {
        sail("{'targets':[{'points':[[1,2],[30,40]],'speed':3}]}", 0);
        assert_true(edit_remove_point(&scene, present_route(scene_target(&scene, 0)),
                                      (struct thing){THING_WAYPOINT, removed}, &problem));
        assert_scene(removed == 0 ? "{'targets':[[30,40]]}" : "{'targets':[[1,2]]}");
    }
}

TEST(an_order_drops_those_of_its_kind_from_now_on) {
    read_scene("{'targets':[[1,1],[2,2]],'orders':[{'at':1,'stop':true},{'at':2,'points':[[5,5]]},"
               "{'at':2,'engage':1},{'at':3,'stop':true},{'at':4,'engage':null}]}");
    assert_non_null(
        edit_add_order(&scene, scene_ship(&scene, 0), order_default(ORDER_STOP), 240, &problem));
    assert_true(edit_engage(&scene, scene_ship(&scene, 0), scene_target(&scene, 0), 241, &problem));
    assert_scene("{'targets':[[1,1],[2,2]],'orders':[{'at':1,'stop':true},{'at':2,'engage':1},"
                 "{'at':2,'stop':true},{'at':2.008,'engage':0}]}");
    assert_true(edit_engage(&scene, scene_ship(&scene, 0), scene_target(&scene, 1), 0, &problem));
    assert_scene("{'targets':[[1,1],[2,2]],'engaged':1,'orders':[{'at':1,'stop':true},{'at':2,'"
                 "stop':true}]}");
}

TEST(an_engage_order_goes_down_the_line_but_not_to_a_ship_that_has_left_it) {
    read_scene("{'targets':[[1,1]],'ships':[{'follows':0},{'follows':1,'orders':[{'at':1,'stop':"
               "true}]},{'follows':2}]}");
    assert_true(edit_engage(&scene, scene_ship(&scene, 0), NO_UNIT, 240, &problem));
    assert_scene("{'targets':[[1,1]],'orders':[{'at':2,'engage':null}],'ships':[{'follows':0,'"
                 "orders':[{'at':2,'engage':null}]},"
                 "{'follows':1,'orders':[{'at':1,'stop':true}]},{'follows':2}]}");
}

TEST(orders_at_a_removed_target_hold_fire_and_the_rest_keep_theirs) {
    read_scene("{'targets':[[1,1],[2,2],[3,3]],'engaged':2,'orders':[{'at':1,'engage':0},{'at':2,'"
               "engage':1}]}");
    edit_remove_unit(&scene, scene_target(&scene, 0));
    assert_scene("{'targets':[[2,2],[3,3]],'engaged':1,'orders':[{'at':1,'engage':null},{'at':2,'"
                 "engage':0}]}");
}

static bool remove_ship(size_t number) {
    take();
    return edit_remove_ship(&scene, planned, scene_ship(&scene, number), &problem);
}

TEST(the_ship_astern_keeps_its_place_when_one_goes) {
    read_scene(
        "{'ships':[{'points':[[0,0],[9,9]]},{'follows':1},{'follows':2},{'follows':3,'gap':9}]}");
    assert_true(remove_ship(3));
    assert_true(remove_ship(1));
    assert_scene("{'ships':[{'points':[[0,0],[9,9]]},{'follows':1,'gap':39}]}");
}

TEST(the_next_ship_takes_the_place_and_the_orders_of_a_first_ship_that_goes) {
    read_scene("{'points':[[0,0],[9,9]],'orders':[{'at':1,'points':[[5,5]]},{'at':2,'engage':1}],"
               "'ships':[{'follows':0,'range':7,'orders':[{'at':1.0004,'engage':0}]},{'follows':1},"
               "{'follows':0,'gap':90}],"
               "'targets':[{'points':[[1,1]],'mounts':[],'engaged':0},{'points':[[2,2]],'mounts':[]"
               ",'engaged':1}]}");
    assert_true(remove_ship(0));
    assert_scene("{'points':[[0,0],[9,9]],'range':7,'orders':[{'at':1.0004,'engage':0},{'at':1."
                 "0004,'points':[[5,5]]}],"
                 "'ships':[{'follows':0},{'follows':0,'gap':60}],"
                 "'targets':[{'points':[[1,1]],'mounts':[],'engaged':null},{'points':[[2,2]],'"
                 "mounts':[],'engaged':0}]}");
}

TEST(an_order_that_cannot_be_handed_over_is_not_dropped_in_silence) {
    read_scene("{'ships':[{'follows':0,'orders':[{'at':1,'stop':true}]},{'follows':1}]}");
    take();
    fail_allocation_after(0);
    const bool removed = edit_remove_ship(&scene, planned, scene_ship(&scene, 1), &problem);
    stop_failing_allocations();
    assert_false(removed);
    assert_contains(problem.text, "Out of memory");
}

TEST(a_new_voyage_and_clear_orders_keep_the_present_target) {
    static const char ORDERED[] = "{'targets':[[1,1],[2,2]],'orders':[{'at':1,'engage':1},{'at':2,'"
                                  "stop':true},{'at':9,'engage':null}]}";
    read_scene(ORDERED);
    edit_clear_orders(&SHIP, 600);
    assert_scene("{'targets':[[1,1],[2,2]],'engaged':1}");
    read_scene(ORDERED);
    edit_begin_voyage(&scene, scene_ship(&scene, 0), 600, 0.5);
    assert_scene("{'targets':[[1,1],[2,2]],'engaged':1,'jitter':0.5}");
}

TEST(the_ending_is_the_present_routes_and_the_speed_is_the_units) {
    sail("{'points':[[0,0],[90,0]],'orders':[{'at':1,'points':[[50,50]],'speed':3}]}", 2);
    assert_true(edit_set_field(&scene, present_route(scene_ship(&scene, 0))->id, FIELD_AT_END,
                               KEEL_END_LOOP, &problem));
    assert_true(
        edit_set_field(&scene, present_route(scene_ship(&scene, 0))->id, FIELD_SPEED, 7, &problem));
    assert_scene("{'points':[[0,0],[90,0]],'speed':7,'orders':[{'at':1,'points':[[50,50]],'at_end':"
                 "'loop'}]}");
}

TEST(an_orders_waypoints_move_but_its_start_does_not_and_it_goes_with_its_last) {
    struct grip grip;
    sail("{'orders':[{'at':1,'points':[[0,50],[50,50]]}]}", 2);
    assert_false(edit_take_hold(&scene, present_route(scene_ship(&scene, 0)),
                                (struct thing){THING_WAYPOINT, 0}, &grip, &problem));
    assert_true(edit_take_hold(&scene, present_route(scene_ship(&scene, 0)),
                               (struct thing){THING_WAYPOINT, 1}, &grip, &problem));
    edit_move_held(&scene, grip, ground(-5, 60), false);
    assert_scene("{'orders':[{'at':1,'mode':'waypoints','points':[[-5,60],[50,50]]}]}");
    for (int left = 2; left > 0; left--) {
        take();
        assert_true(edit_remove_point(&scene, present_route(scene_ship(&scene, 0)),
                                      (struct thing){THING_WAYPOINT, 1}, &problem));
    }
    assert_scene("{}");
}

TEST(a_new_ship_is_like_the_selected_one_at_the_end_of_its_line) {
    read_scene("{'points':[[0,0],[9,9]],'range':70,'targets':[[1,1]],'orders':[{'at':1,'stop':true}"
               ",{'at':2,'engage':null}],'ships':[{'follows':0}]}");
    const int added = edit_add_ship(&scene, scene_ship(&scene, 0), &problem);
    assert_int_equal(scene_number(&scene, added), 2);
    assert_scene("{'points':[[0,0],[9,9]],'range':70,'targets':[[1,1]],'orders':[{'at':1,'stop':"
                 "true},{'at':2,'engage':null}],'ships':[{'follows':0},"
                 "{'follows':1,'range':70,'orders':[{'at':2,'engage':null}]}]}");
    while (edit_add_ship(&scene, added, &problem) != NO_UNIT) {
    }
    assert_int_equal(scene.ship_count, 16);
}

static void give_random_order(uint64_t *seed, int64_t tick) {
    const int ship = scene_ship(&scene, random_below(seed, scene.ship_count));
    const size_t kind = random_below(seed, 7);
    playback_seek(playback, tick);
    if (kind < 2 && edit_begin_order(&scene, ship, now, 0, false, &problem)) {
        assert_true(edit_extend_stroke(&scene, scene_route_at(&scene, ship, tick),
                                       random_point(seed, 400, 0), &problem));
    } else if (kind == 2) {
        edit_add_order(&scene, ship, order_default(ORDER_STOP), tick, &problem);
    } else if (kind == 3) {
        edit_sink(&scene, ship, tick, &problem);
    } else {
        edit_follow(&scene, ship, scene_ship(&scene, random_below(seed, scene.ship_count)), tick,
                    &problem);
    }
    take();
    struct station stations[MAX_UNITS];
    scene_lines_at(&scene, tick, stations);
    for (size_t i = 0; i < scene.ship_count; i++) {
        assert_int_equal(stations[scene_ship(&scene, i)].leader,
                         now->units[scene_ship(&scene, i)].leader);
    }
}

/* Judged by the fleet's own word on who is ahead of whom. */
TEST(whichever_ship_is_removed_the_rest_keep_their_lines) {
    enum { SHIPS = 5, ORDERS = 6 };
    uint64_t seed = 77;
    for (int trial = 0; trial < 30; trial++) {
        sail("{'points':[[0,0],[900,0]],'ships':[{'follows':0},{'follows':1,'gap':75},{'follows':1}"
             ",{'"
             "points':[[0,90]]}]}",
             0);
        const int gone = scene_ship(&scene, random_below(&seed, SHIPS));
        int leaders[ORDERS][SHIPS];
        for (int64_t i = 0; i < ORDERS; i++) {
            give_random_order(&seed, 600 * (i + 1));
            for (int ship = 0; ship < SHIPS; ship++) {
                const int ahead = now->units[ship].leader;
                leaders[i][ship] = ahead == gone ? now->units[gone].leader : ahead;
            }
        }
        require(edit_remove_ship(&scene, planned, gone, &problem), "%s", problem.text);
        take();
        for (int64_t i = 0; i < ORDERS; i++) {
            playback_seek(playback, 600 * (i + 1));
            for (int ship = 0; ship < SHIPS; ship++) {
                require(ship == gone || now->units[ship].leader == leaders[i][ship],
                        "trial %d, order %d, ship %d, less %d", trial, (int)i, ship, gone);
            }
        }
    }
}

TEST(a_target_is_armed_and_disarmed_with_nothing_left_over) {
    read_scene("{'targets':[[5,6]]}");
    assert_true(edit_add_preset(&scene, scene_target(&scene, 0), PRESET_BROADSIDES, &problem));
    assert_true(edit_add_preset(&scene, scene_target(&scene, 0), PRESET_CHASER, &problem));
    assert_true(edit_remove_mount(&scene, scene_target(&scene, 0), 0, &problem));
    assert_true(
        edit_set_mount_field(&scene, scene_target(&scene, 0), 0, FIELD_MOUNT_RANGE, 40, &problem));
    assert_scene("{'targets':[{'points':[[5,6]],'mounts':[{'bearing':90,'range':40,'broadside':"
                 "true},{'bearing':0,'"
                 "arc':30,'offset':[0,5]}]}]}");
    assert_true(edit_disarm(&scene, scene_target(&scene, 0), &problem));
    assert_scene("{'targets':[[5,6]]}");
}

TEST(a_drawn_shore_keeps_its_corners_and_a_line_is_no_island) {
    const vec3s shore[] = {ground(0, 0), ground(5, 0), ground(10, 0), ground(10, 10), ground(0, 9)};
    read_scene("{}");
    assert_false(edit_add_island(&scene, shore, 3, 0.1, &problem));
    assert_true(edit_add_island(&scene, shore, 5, 0.1, &problem));
    edit_move_island(&scene, 0, ground(0, 0), (vec3s){{1, 7, 2}});
    assert_scene("{'islands':[[[1,2],[11,2],[11,12],[1,11]]]}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_target_that_loses_one_of_two_waypoints_lies_at_the_other),
        cmocka_unit_test(an_order_drops_those_of_its_kind_from_now_on),
        cmocka_unit_test(an_engage_order_goes_down_the_line_but_not_to_a_ship_that_has_left_it),
        cmocka_unit_test(orders_at_a_removed_target_hold_fire_and_the_rest_keep_theirs),
        cmocka_unit_test(the_ship_astern_keeps_its_place_when_one_goes),
        cmocka_unit_test(the_next_ship_takes_the_place_and_the_orders_of_a_first_ship_that_goes),
        cmocka_unit_test(an_order_that_cannot_be_handed_over_is_not_dropped_in_silence),
        cmocka_unit_test(a_new_voyage_and_clear_orders_keep_the_present_target),
        cmocka_unit_test(the_ending_is_the_present_routes_and_the_speed_is_the_units),
        cmocka_unit_test(an_orders_waypoints_move_but_its_start_does_not_and_it_goes_with_its_last),
        cmocka_unit_test(a_new_ship_is_like_the_selected_one_at_the_end_of_its_line),
        cmocka_unit_test(whichever_ship_is_removed_the_rest_keep_their_lines),
        cmocka_unit_test(a_target_is_armed_and_disarmed_with_nothing_left_over),
        cmocka_unit_test(a_drawn_shore_keeps_its_corners_and_a_line_is_no_island),
    };
    return cmocka_run_group_tests(tests, create, destroy);
}
