/* Hazards, wrecks, queues and a heavy ship's motion, by their pixels and their evidence. */
#include "allocations.h"
#include "evidence.h"
#include "view_stage.h"

#define ISLAND "'islands':[[[150,-20],[180,-20],[180,20],[150,20]]]"
#define SHIP(number) scene_ship(&stage.world.planned->scene, number)

static bool has_color(SDL_Color color, double x, double z) {
    return find_color(color, on_screen(ground(x, z)), 3).count > 0;
}

/* How much bluer than the water it is at most, near there. */
static int blueness(double x, double z) {
    const vec2s at = on_screen(ground(x, z));
    int most = 0;
    for (int i = -2; i <= 2; i++) {
        const int gain = pixel_at(xy(at.x, at.y + (float)i)).b - COLOR_WATER.b;
        most = SDL_max(most, gain);
    }
    return most;
}

TEST(pink_is_what_a_ship_really_sails_aground) {
    stage_open("{'mode':'waypoints','points':[[0,0],[100,0]],'orders':[{'at':5,'points':[[300,0]]},"
               "{'at':16.5,'stop':true}]," ISLAND "}",
               0);
    stage_paint();
    assert_true(has_color(COLOR_FAULT, 160, 0));
    assert_false(has_color(COLOR_FAULT, 175, 0));
    assert_false(has_color(COLOR_FAULT, 135, 0));
    assert_string_equal(text_starting("runs"), "runs aground at 14.7 s");
}

TEST(a_sunk_ship_is_gone_its_shells_land_and_its_line_sails_on) {
    stage_open("{'points':[[0,0],[300,0]],'targets':[[60,100]],'shell_speed':20,'reload':99,"
               "'orders':[{'at':2,'sink':true}],'ships':[{'follows':0,'engaged':null}]}",
               0);
    stage_seek(4);
    stage_draw();
    assert_string_equal(text_starting("ship 0"), "ship 0 sinks");
    assert_int_equal(stage.world.moment->shell_count, 1);
    stage_seek(12);
    stage_paint();
    assert_true(has_color(COLOR_ROUTE, 20, 0) && has_color(COLOR_WATER, 20, 4));
    assert_string_equal(text_starting("ship 0"), "");
    assert_true(has_color(COLOR_ROUTE, 200, 0));
    stage_view(VIEW_CHASE);
    assert_near(stage_lens().camera.focus.x, 90, 0.01);
}

TEST(a_ship_at_rest_finishes_sinking_before_the_picture_is_still) {
    stage_open("{'points':[[0,0],[10,0]],'orders':[{'at':9,'sink':true}]}", 0);
    stage_seek(10);
    assert_false(moment_is_final(stage.world.moment, stage.world.planned));
    stage_seek(12);
    assert_true(moment_is_final(stage.world.moment, stage.world.planned));
}

TEST(a_route_is_dotted_until_it_is_queued_and_then_solid) {
    stage_open("{'points':[[0,0],[100,0]],'orders':[{'at':3,'queue':true,'points':[[300,0]]}]}", 0);
    for (int seconds = 2; seconds <= 4; seconds += 2) {
        stage_seek(seconds);
        stage_paint();
        int gaps = 0;
        for (int i = 0; i < 100; i++) {
            gaps += blueness(200 + 0.3 * i, 0) < 60;
        }
        assert_true(seconds == 2 ? gaps > 30 && gaps < 90 : gaps == 0);
    }
}

/* It starts 100 m astern of its station, and gains 2.5 m a second. */
TEST(a_ship_that_joins_shows_its_way_until_it_is_on_station) {
    stage_open("{'points':[[0,0],[900,0]],'ships':[{'points':[[-130,0],[0,0]],"
               "'orders':[{'at':1,'follow':0}]}]}",
               0);
    assert_near(time_on_station(stage.world.planned, SHIP(1), 240), 41, 0.3);
    assert_near(time_on_station(stage.world.planned, SHIP(1), 6000), 50, 0);
    stage.camera_control.focus = ground(0, 0);
    stage.camera_control.span = 200;
    stage_seek(2);
    stage_paint();
    assert_true(blueness(-50, 0) > 60);
}

TEST(water_within_the_least_range_is_blind) {
    stage_open("{'points':[[0,0],[1,0]],'targets':[[0,-25]],'min_range':40,'range':70}",
               OVERLAY(BLIND) | OVERLAY(ARCS));
    stage.camera_control.focus = ground(0, 0);
    stage.camera_control.span = 200;
    stage_paint();
    assert_true(has_color(HEX(0x402A66), 3, 37));
    assert_false(has_color(HEX(0x402A66), 3, 44));
    assert_contains(text_starting("right"), "too near");
}

/* A plain move that begins with a turn to the left, of radius 40 m. */
#define HEAVY(fields)                                                                              \
    "{'points':[[0,0],[900,0]],'speed':10,'turn_radius':40," fields                                \
    "'orders':[{'at':20,'points':[[-200,80]]}]}"

static struct steerage steerage_of_ship(double seconds) {
    return steerage_at(stage.world.planned, SHIP(0), seconds);
}

TEST(each_limit_is_named_where_it_holds) {
    stage_open(HEAVY("'acceleration':2,'turn_acceleration':0.9,'rudder_length':20,"), 0);
    assert_int_equal(steerage_of_ship(3).on_speed, LIMIT_ACCELERATION);
    assert_near(steerage_of_ship(3).speed, 6, 1e-6);
    assert_int_equal(steerage_of_ship(10).on_speed, LIMIT_ORDERED_SPEED);
    assert_int_equal(steerage_of_ship(10).on_turn, LIMIT_NONE);
    assert_int_equal(steerage_of_ship(21).on_turn, LIMIT_RUDDER);
    /* √(0.9 × 40) = 6 m/s, and 6 / 40 radians a second. */
    const struct steerage turning = steerage_of_ship(30);
    assert_int_equal(turning.on_speed, LIMIT_TURN_ACCELERATION);
    assert_int_equal(turning.on_turn, LIMIT_RADIUS);
    assert_near(turning.turning_speed, 6, 0.06);
    assert_near(turning.turn_rate, 8.594, 0.1);
    assert_near(turning.hardest_turn, 8.594, 0.1);

    const struct planned_scene *nimble = playback_nimble(stage.playback);
    assert_near(steerage_at(nimble, SHIP(0), 20.1).turn_rate, 14.324, 0.15);
    assert_near(steerage_at(nimble, SHIP(0), 30).speed, 10, 1e-6);
    stage_open(HEAVY(""), 0);
    assert_null(playback_nimble(stage.playback));
}

/* The rudder goes over at once, to 10² / 40 = 2.5 m/s². */
TEST(the_heel_and_the_chase_follow_a_turn_with_no_snap) {
    stage_open(HEAVY(""), 0);
    stage_seek(19);
    stage_view(VIEW_CHASE);
    double last = 0;
    for (int tick = 19 * TICKS_PER_SECOND; tick < 24 * TICKS_PER_SECOND; tick++) {
        const float yaw = stage_lens().camera.yaw;
        playback_seek(stage.playback, tick);
        camera_control_advance(&stage.camera_control, stage.world.planned, stage.world.moment,
                               tick_seconds(1));
        const double sideways = sideways_acceleration(stage.world.moment, SHIP(0));
        assert_near(sideways, last, 0.04);
        assert_near(stage_lens().camera.yaw, yaw, 1.05 * 0.25 / TICKS_PER_SECOND);
        last = sideways;
    }
    assert_near(last, 2.5, 0.05);
}

TEST(a_steady_frame_of_a_battle_allocates_nothing) {
    stage_open(
        "{'points':[[0,0],[300,0]],'turn_radius':20,'rudder_length':9,'min_range':9,'orders':"
        "[{'at':1,'queue':true,'points':[[300,90]]},{'at':17,'sink':true}],'ships':["
        "{'follows':0},{'points':[[0,90]],'orders':[{'at':2,'follow':0}]}]," ISLAND "}",
        ALL_OVERLAYS);
    stage.world.nimble = playback_nimble(stage.playback);
    stage_draw();
    for (int frame = 0; frame < 12; frame++) {
        stage_seek(2 * frame);
        stage_view((enum view)(frame % VIEW_COUNT));
        const size_t before = allocations_made();
        stage.world.nimble = playback_nimble(stage.playback);
        stage_draw();
        assert_int_equal(allocations_made(), before);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pink_is_what_a_ship_really_sails_aground),
        cmocka_unit_test(a_sunk_ship_is_gone_its_shells_land_and_its_line_sails_on),
        cmocka_unit_test(a_ship_at_rest_finishes_sinking_before_the_picture_is_still),
        cmocka_unit_test(a_route_is_dotted_until_it_is_queued_and_then_solid),
        cmocka_unit_test(a_ship_that_joins_shows_its_way_until_it_is_on_station),
        cmocka_unit_test(water_within_the_least_range_is_blind),
        cmocka_unit_test(each_limit_is_named_where_it_holds),
        cmocka_unit_test(the_heel_and_the_chase_follow_a_turn_with_no_snap),
        cmocka_unit_test(a_steady_frame_of_a_battle_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, stage_close);
}
