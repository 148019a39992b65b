/* Orders, ships, mounts and islands, in files and in the trace. */
#include "play.h"
#include "scene.h"
#include "traces.h"

static const char EVERYTHING[] =
    "{'points':[[0,0],[90,0]],'clearance':1.5,'keep_clear':false,'orders':[{'at':0.1,'engage':1},"
    "{'at':1,'points':[[5,5],[9,1,9],[20,0]],'mode':'curves','tangent_size':null,'speed':10},"
    "{'at':1,'stop':true},{'at':2,'engage':null}],'mounts':[],'ships':[{'follows':0,'gap':0.3,"
    "'mounts':[{'bearing':-0.1,'arc':360,'offset':[1,-2],'range':5,'reload':6,'shell_speed':7}]},"
    "{'points':[[1,1]],'engaged':null}],'targets':[[3,3],{'points':[[4,4]],'engaged':2,'range':9,"
    "'mounts':[{'bearing':3}],'orders':[{'at':5,'engage':1}]}],'islands':[[[0,5],[1,5],[1,6]]]}";

/* The caller frees the text. */
static char *save_and_open(void) {
    const uint64_t fingerprint = scene_fingerprint(&scene);
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    scene_write(stream, &scene);
    fclose(stream);
    read_scene(text);
    assert_int_equal(scene_fingerprint(&scene), fingerprint);
    return text;
}

TEST(a_saved_squadron_reads_back_the_same) {
    read_scene(EVERYTHING);
    char *text = save_and_open();
    assert_contains(
        text,
        "{\"at\": 1, \"mode\": \"curves\", \"tangent_size\": null, \"speed\": 10, \"points\"");
    assert_contains(text, "\"shell_speed\": 7, \"offset\": [1, -2]}");
    assert_int_equal(TARGET(1).engaged, 2);
    assert_int_equal(scene.units[scene_ship(&scene, 1)].engaged, scene_target(&scene, 0));
    assert_int_equal(scene_moving_count(&scene), 0);
    free(text);
}

TEST(a_bad_value_is_refused_by_its_place) {
    static const char *const CASES[][2] = {
        {"{'orders':[{'stop':true}]}", "orders[0].at: is needed"},
        {"{'orders':[{'at':-1,'stop':true}]}", "orders[0].at: must be"},
        {"{'orders':[{'at':2,'stop':true},{'at':1,'stop':true}]}",
         "orders[1].at: orders go in order"},
        {"{'orders':[{'at':1}]}", "orders[0]: must be an object with \"at\" and exactly one"},
        {"{'orders':[{'at':1,'stop':true,'engage':0}]}", "exactly one"},
        {"{'orders':[{'at':1,'stop':false}]}", "orders[0].stop: must be true"},
        {"{'orders':[{'at':1,'stop':true,'speed':3}]}",
         "orders[0].speed: only an order with points"},
        {"{'orders':[{'at':1,'points':[]}]}", "orders[0].points: an order needs"},
        {"{'orders':[{'at':1,'points':[[1,2e6]]}]}", "orders[0].points[0]: every"},
        {"{'orders':[{'at':1,'points':[[1,1]],'head_start':1}]}", "orders[0].head_start"},
        {"{'orders':[{'at':1,'points':[[1,1]],'mode':'curves'}]}",
         "takes 3n (3, 6, 9, ...), not 1"},
        {"{'targets':[[1,1]],'orders':[{'at':1,'engage':1}]}",
         "orders[0].engage: must be a target's index, 0 to 0"},
        {"{'ships':[7]}", "ships[0]: must be an object"},
        {"{'ships':[{'follows':1}]}", "ships[0].follows: this is ship 1"},
        {"{'ships':[{'follows':0,'points':[[1,1]]}]}", "ships[0].follows: goes in place of points"},
        {"{'ships':[{},{'gap':0}]}", "ships[1].gap: must be a number above 0"},
        {"{'ships':[{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}]}",
         "ships: there may be up to 15"},
        {"{'mounts':[{'arc':9}]}", "mounts[0].bearing: is needed"},
        {"{'mounts':[{'bearing':0,'arc':361}]}", "mounts[0].arc: must be"},
        {"{'mounts':[{'bearing':0,'offset':[1]}]}", "mounts[0].offset: must be two numbers"},
        {"{'mounts':[{'bearing':0,'offset':[1,2e6]}]}", "mounts[0].offset"},
        {"{'mounts':[1,1,1,1,1,1,1,1,1]}", "mounts: there may be up to 8"},
        {"{'targets':[{'points':[[1,1]],'mounts':[],'engaged':16}]}",
         "targets[0].engaged: must be a ship's number, 0 to 0, or null; not 16"},
        {"{'islands':[[[0,0],[1,1]]]}", "islands[0]: an outline needs 3"},
        {"{'islands':[[[0,0],[1,1],'a']]}", "islands[0][2]: must be"}};
    for (size_t i = 0; i < LENGTH_OF(CASES); i++) {
        char *json = with_double_quotes(CASES[i][0]);
        struct scene_reading reading = {0};
        require(!scene_parse(json, strlen(json), &reading), "%s was accepted", json);
        assert_contains(reading.problem.text, CASES[i][1]);
        free(json);
    }
}

TEST(an_override_reaches_one_mount_of_any_unit) {
    static const char *const OVERRIDES[] = {"mounts[1].arc=30", "ships[0].Mounts[0].offset=[1,2]",
                                            "targets[0].mounts[0].range=null", "mounts[0].arc=361",
                                            "ships[0].mounts[0].lead=none"};
    read_scene("{'mounts':[{'bearing':1},{'bearing':2,'arc':30}],'ships':[{'mounts':[{'bearing':3,"
               "'offset':[1,2]}]}],'targets':[{'points':[[1,1]],'mounts':[{'bearing':4}]}]}");
    char *json = with_double_quotes(
        "{'mounts':[{'bearing':1},{'bearing':2}],'ships':[{'mounts':[{'bearing':3}]}],"
        "'targets':[{'points':[[1,1]],'mounts':[{'bearing':4,'range':9}]}]}");
    struct scene_reading reading = {OVERRIDES, 3};
    assert_true(scene_parse(json, strlen(json), &reading));
    assert_int_equal(scene_fingerprint(&reading.scene), scene_fingerprint(&scene));
    scene_free(&reading.scene);
    for (size_t i = 3; i < LENGTH_OF(OVERRIDES); i++) {
        reading = (struct scene_reading){&OVERRIDES[i], 1};
        assert_false(scene_parse(json, strlen(json), &reading));
        assert_contains(reading.problem.text,
                        i == 3 ? "mounts[0].arc: must be" : "ships[0].mounts[0]: must be followed");
    }
    free(json);
}

TEST(gun_fields_of_a_target_with_no_mounts_get_a_warning_that_says_why) {
    static const char JSON[] = "{\"targets\":[{\"points\":[[1,1]],\"range\":9}]}";
    struct scene_reading reading = {0};
    assert_true(scene_parse(JSON, strlen(JSON), &reading));
    assert_contains(reading.warning.text, "\"targets[].range\"; a target takes gun fields only if");
    scene_free(&reading.scene);
}

TEST(an_order_is_on_the_first_tick_within_a_tenth_of_one) {
    static const char *const SCENES[] = {
        "{'points':[[0,0],[90,0]],'head_start':2,'orders':[{'at':1.0008,'stop':true}]}",
        "{'points':[[0,0],[90,0]],'head_start':2,'orders':[{'at':1.0009,'stop':true}]}"};
    for (int late = 0; late < 2; late++) {
        sail(SCENES[late], 5);
        assert_ground(SHIP_NOW.motion.pose.position, 30 + late / 12.0, 0, 1e-3);
    }
}

TEST(an_order_has_the_units_speed_but_not_its_ending_and_sets_fields_for_itself_alone) {
    json_t *trace = trace_of("{'points':[[0,0],[90,0]],'speed':5,'at_end':'loop','orders':["
                             "{'at':2,'points':[[50,0]],'speed':20},{'at':3,'points':[[60,0]]}]}");
    assert_int_equal(json_array_size(json_object_get(trace, "samples")), 10);
    assert_near(number(trace, "length"), 90, 1e-3);
    assert_near(number(item(trace, "routes", 0), "at"), 2, 0);
    assert_near(number(item(trace, "routes", 0), "length"), 40, 1e-3);
    assert_ground(
        point(json_object_get(item(item(trace, "routes", 1), "waypoints", 0), "position")), 30, 0,
        1e-3);
    assert_near(number(item(trace, "samples", 1), "route"), 0, 0);
    assert_near(number(item(trace, "samples", 4), "route"), 2, 0);
    assert_near(number(item(trace, "samples", 4), "distance"), 5, 1e-3);
    sail("{'points':[[0,0],[90,0]],'at_end':'loop','orders':[{'at':2,'points':[[50,0]]}]}", 60);
    assert_true(SHIP_NOW.motion.arrived);
    json_decref(trace);
}

TEST(the_trace_has_each_ship_its_shots_and_the_enemys) {
    json_t *trace = trace_of("{'points':[[0,0],[40,0]],'mounts':[],'ships':[{'follows':0,'gap':15,'"
                             "engaged':1,'reload':9,"
                             "'mounts':[{'bearing':90},{'bearing':-90,'offset':[-2,5]}]}],'targets'"
                             ":[[9,9],{'points':[[-10,62]],"
                             "'engaged':1,'reload':9,'mounts':[{'bearing':180}],'lead':'none'}]}");
    json_t *shot = item(trace, "shots", 0);
    json_t *answer = item(trace, "enemy_shots", 0);
    assert_int_equal(json_array_size(json_object_get(trace, "samples")), 5);
    assert_ground(point(json_object_get(item(item(trace, "samples", 2), "ships", 0), "position")),
                  5, 0, 1e-3);
    assert_int_equal(json_array_size(json_object_get(trace, "shots")), 1);
    assert_true(number(shot, "ship") == 1 && number(shot, "mount") == 1 &&
                number(shot, "target") == 1);
    assert_ground(point(json_object_get(shot, "from")), -10, 2, 1e-5);
    assert_near(number(shot, "flight"), 0.5, 1e-6);
    assert_true(number(answer, "ship") == 1 && number(answer, "mount") == 0 &&
                number(answer, "target") == 1);
    assert_near(number(answer, "miss"), 10 * hypot(5, 62) / 120, 1e-3);
    json_decref(trace);
}

TEST(the_trace_says_where_a_route_is_aground) {
    json_t *trace = trace_of("{'points':[[0,0],[90,0]],'islands':[[[40,-9],[50,-9],[50,9],[40,9]]],"
                             "'orders':[{'at':9,'points':[[190,0]]}]}");
    assert_near(json_number_value(json_array_get(item(trace, "aground", 0), 0)), 37, 0.05);
    assert_near(json_number_value(json_array_get(item(trace, "aground", 0), 1)), 53, 0.05);
    assert_null(item(item(trace, "routes", 0), "aground", 0));
    const struct problem warning = hazards_warning(&planned->scene, &planned->hazards);
    assert_contains(warning.text, "ship 0 is aground from 3.70 to 5.30 s");
    json_decref(trace);
}

TEST(a_turn_over_land_is_aground_though_its_route_is_clear) {
    json_t *trace = trace_of("{'points':[[0,0],[90,0]],'at_end':'pingpong','turn_radius':20,"
                             "'islands':[[[100,-90],[190,-90],[190,90],[100,90]]]}");
    assert_null(item(trace, "aground", 0));
    assert_true(json_is_true(json_object_get(trace, "turn_aground")));
    const struct problem warning = hazards_warning(&planned->scene, &planned->hazards);
    assert_contains(warning.text, "ship 0 is aground from 9.7");
    json_decref(trace);
}

TEST(a_stretch_that_an_order_leaves_unsailed_gets_no_warning) {
    json_decref(trace_of("{'points':[[0,0],[90,0]],'islands':[[[60,-9],[70,-9],[70,9],[60,9]]],"
                         "'orders':[{'at':1,'points':[[20,-90]]}]}"));
    const struct problem warning = hazards_warning(&planned->scene, &planned->hazards);
    assert_string_equal(warning.text, "");
}

TEST(a_stretch_that_was_sailed_on_an_earlier_lap_gets_its_warning_after_a_stop) {
    json_decref(trace_of(
        "{'points':[[0,0],[90,0]],'at_end':'loop','islands':[[[60,-9],[70,-9],[70,9],[60,9]]],"
        "'orders':[{'at':10,'stop':true},{'at':11,'points':[[20,-90]]}]}"));
    const struct problem warning = hazards_warning(&planned->scene, &planned->hazards);
    assert_contains(warning.text, "aground from 5.70 to 7.30 s");
}

TEST(a_stop_brakes_as_the_present_route_does) {
    json_decref(trace_of("{'points':[[0,0],[90,0]],'orders':[{'at':1,'points':[[500,0]],"
                         "'acceleration':2},{'at':5,'stop':true}]}"));
    /* 10 m/s for 5 s, and then v^2 / 2a. */
    assert_ground(planned_motion(planned, scene_ship(&scene, 0), 60).pose.position, 75, 0, 1e-3);
}

TEST(a_follower_has_what_it_leaves_out_from_its_leader) {
    read_scene(
        "{'speed':7,'turn_radius':22,'acceleration':2,'rudder_length':5,"
        "'ships':[{'follows':0,'speed':9},{'follows':1,'orders':[{'at':1,'points':[[5,5]]}]}]}");
    const struct course last = course_in_force(&scene, (struct route_id){scene_ship(&scene, 2), 0});
    const keel_course told = course_for_keel(&last);
    assert_true(told.sailing.speed == 9 && told.plan.turn_radius == 22);
    assert_true(told.sailing.acceleration == 2 && told.rudder_length == 5);
    free(save_and_open());
    SHIP.course.turn_radius = 40;
    assert_true(field_get(&scene, scene_ship(&scene, 2), FIELD_TURN_RADIUS) == 40);
}

TEST(an_old_save_keeps_only_what_a_follower_has_of_its_own) {
    read_scene(
        "{'version':3,'speed':7,'ships':[{'follows':0,'mode':'stroke','max_waypoints':3,"
        "'tolerance':0,'metric':'segment','tangents':'chain','tangent_size':null,'jitter':0,"
        "'closed':false,'start_heading':null,'turn_radius':0,'clearance':3,'keep_clear':true,"
        "'speed':10,'at_end':'stop','acceleration':null,'start_speed':0,'head_start':0}]}");
    SHIP.course.turn_radius = 40;
    assert_true(field_get(&scene, scene_ship(&scene, 1), FIELD_TURN_RADIUS) == 40);
    assert_true(field_get(&scene, scene_ship(&scene, 1), FIELD_SPEED) == 10);
}

TEST(every_kind_of_order_and_mount_outlasts_a_save) {
    read_scene(
        "{'min_range':12,'turn_acceleration':3,'gap':44,"
        "'mounts':[{'bearing':90,'broadside':true},{'bearing':0,'min_range':2}],"
        "'orders':[{'at':1,'speed':0},{'at':2,'follow':1,'gap':17},{'at':3,'follow':1},"
        "{'at':4,'points':[[1,2]],'queue':true,'speed':6},{'at':5,'sink':true}],'ships':[{}]}");
    free(save_and_open());
    const struct order *orders = SHIP.orders;
    assert_true(orders[0].kind == ORDER_SPEED && orders[0].speed == 0);
    assert_true(orders[1].leader == scene_ship(&scene, 1) && orders[1].gap == 17);
    assert_true(orders[2].kind == ORDER_FOLLOW && orders[2].gap == SETTING_NULL && SHIP.gap == 44);
    assert_true(orders[3].kind == ORDER_ROUTE && orders[3].queue && orders[3].course.speed == 6);
    assert_int_equal(unit_sinking_tick(&SHIP), 5 * TICKS_PER_SECOND);
    keel_mount guns[KEEL_MAX_MOUNTS];
    assert_int_equal(unit_mounts(&scene, scene_ship(&scene, 0), guns), 2);
    assert_true(guns[0].is_broadside && guns[0].min_range == 12);
    assert_true(!guns[1].is_broadside && guns[1].min_range == 2);
}

TEST(orders_that_cannot_be_obeyed_are_refused) {
    static const char *const CASES[][2] = {
        {"{'orders':[{'at':1,'sink':true},{'at':2,'stop':true}]}",
         "orders[1].at: the unit sinks at 1 s"},
        {"{'orders':[{'at':1,'sink':true}],'ships':[{'orders':[{'at':1,'follow':0}]}]}",
         "ships[0].orders[0].follow: ship 0 has sunk"},
        {"{'orders':[{'at':1,'follow':2}],'ships':[{'follows':0},{'follows':1}]}",
         "orders[0].follow: ship 2 follows this one"},
        {"{'orders':[{'at':1,'follow':1}],'ships':[{'orders':[{'at':1,'follow':0}]}]}",
         "orders[0].follow: ship 1 follows this one"},
        {"{'ships':[{'follows':0,'orders':[{'at':1,'follow':2}]},{'follows':0}]}",
         "ships[0].orders[0].follow: ship 2 follows"},
        {"{'orders':[{'at':1,'follow':0}]}", "orders[0].follow: a ship can't follow itself"},
        {"{'orders':[{'at':1,'follow':3}]}", "orders[0].follow: must be a ship's number, 0 to 0"},
        {"{'targets':[{'points':[[0,0]],'orders':[{'at':1,'follow':0}]}]}",
         "targets[0].orders[0].follow: only a ship"},
        {"{'orders':[{'at':1,'speed':-1}]}", "orders[0].speed: must be a number, 0 or more"},
        {"{'orders':[{'at':1,'stop':true,'queue':true}]}", "orders[0].queue: only"},
        {"{'orders':[{'at':1,'stop':true,'gap':3}]}", "orders[0].gap: only"},
        {"{'orders':[{'at':1,'sink':false}]}", "orders[0].sink: must be true"},
        {"{'rudder_length':4}", "rudder_length: needs a turn_radius"},
        {"{'orders':[{'at':1,'points':[[1,1]],'rudder_length':4}]}",
         "orders[0].rudder_length: needs"},
        {"{'mounts':[{'bearing':10,'broadside':true}]}", "mounts[0].broadside: needs a bearing"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char *json = with_double_quotes(CASES[i][0]);
        struct scene_reading reading = {0};
        assert_false(scene_parse(json, strlen(json), &reading));
        require(strstr(reading.problem.text, CASES[i][1]) == reading.problem.text, "%s",
                reading.problem.text);
        free(json);
    }
    /* One that has left the line may lead it, and a line may be turned end for end in one tick. */
    read_scene(
        "{'orders':[{'at':2,'follow':1}],'ships':[{'follows':0,'orders':[{'at':1,'stop':true}]}]}");
    read_scene(
        "{'orders':[{'at':1,'follow':1}],'ships':[{'follows':0,'orders':[{'at':1,'follow':2}]},"
        "{'follows':1,'orders':[{'at':1,'points':[[9,9]]}]}]}");
}

TEST(set_reaches_one_broadside_and_both_keep_their_rule) {
    struct scene_reading reading = {(const char *[]){"mounts[0].arc=70"}, 1};
    assert_true(scene_parse("{}", 2, &reading));
    keel_mount guns[KEEL_MAX_MOUNTS];
    assert_int_equal(unit_mounts(&reading.scene, scene_ship(&reading.scene, 0), guns), 2);
    assert_true(guns[0].is_broadside && guns[0].bearing == -90 && guns[0].arc == 70);
    assert_true(guns[1].is_broadside && guns[1].bearing == 90 && guns[1].arc == 160);
    scene_free(&reading.scene);
}

TEST(a_ship_at_rest_keeps_its_heading) {
    sail("{'points':[[4,4]],'start_heading':270,'targets':[[4,50]]}", 1);
    assert_near(SHIP_NOW.motion.pose.heading.x, -1, 1e-6);
    assert_int_equal(SHIP_NOW.side, KEEL_RIGHT);
}

TEST(arming_a_target_changes_the_voyage_from_its_start) {
    read_scene("{'targets':[[1,2]]}");
    static struct scene before;
    assert_true(scene_copy(&before, &scene));
    read_scene("{'targets':[[1,2],[3,4]]}");
    assert_int_equal(scenes_agree_until(&before, &scene), INT64_MAX);
    read_scene("{'targets':[[1,2],{'points':[[3,4]],'mounts':[{'bearing':0}]}]}");
    assert_int_equal(scenes_agree_until(&before, &scene), 0);
    assert_int_equal(scenes_agree_until(&scene, &before), 0);
    scene_free(&before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saved_squadron_reads_back_the_same),
        cmocka_unit_test(a_bad_value_is_refused_by_its_place),
        cmocka_unit_test(an_override_reaches_one_mount_of_any_unit),
        cmocka_unit_test(gun_fields_of_a_target_with_no_mounts_get_a_warning_that_says_why),
        cmocka_unit_test(an_order_is_on_the_first_tick_within_a_tenth_of_one),
        cmocka_unit_test(
            an_order_has_the_units_speed_but_not_its_ending_and_sets_fields_for_itself_alone),
        cmocka_unit_test(the_trace_has_each_ship_its_shots_and_the_enemys),
        cmocka_unit_test(the_trace_says_where_a_route_is_aground),
        cmocka_unit_test(a_turn_over_land_is_aground_though_its_route_is_clear),
        cmocka_unit_test(a_stretch_that_an_order_leaves_unsailed_gets_no_warning),
        cmocka_unit_test(a_stretch_that_was_sailed_on_an_earlier_lap_gets_its_warning_after_a_stop),
        cmocka_unit_test(a_stop_brakes_as_the_present_route_does),
        cmocka_unit_test(
            an_order_has_the_units_speed_but_not_its_ending_and_sets_fields_for_itself_alone),
        cmocka_unit_test(a_follower_has_what_it_leaves_out_from_its_leader),
        cmocka_unit_test(an_old_save_keeps_only_what_a_follower_has_of_its_own),
        cmocka_unit_test(every_kind_of_order_and_mount_outlasts_a_save),
        cmocka_unit_test(orders_that_cannot_be_obeyed_are_refused),
        cmocka_unit_test(set_reaches_one_broadside_and_both_keep_their_rule),
        cmocka_unit_test(a_ship_at_rest_keeps_its_heading),
        cmocka_unit_test(arming_a_target_changes_the_voyage_from_its_start),
    };
    return cmocka_run_group_tests(tests, create, destroy);
}
