/* Reloads, shells, and the three leads. */
#include "evidence.h"
#include "play.h"

/* Plays a tick at a time, from the present one. */
static int salvos_until(double seconds) {
    int count = 0;
    for (int64_t tick = now->tick; tick <= ticks_in(seconds); tick++) {
        play_to(tick, 1);
        count += now->shell_count > 0 && now->shells[0].salvo.tick == tick;
    }
    return count;
}

static void assert_batteries(keel_mount_state left, keel_mount_state right) {
    assert_int_equal(SHIP_NOW.mounts[0].shot.state, left);
    assert_int_equal(SHIP_NOW.mounts[1].shot.state, right);
}

TEST(a_battery_says_why_it_holds_fire) {
    sail("{'points':[[0,0],[9,0]],'targets':[[100,1]]}", 0);
    assert_batteries(KEEL_MOUNT_OUT_OF_ARC, KEEL_MOUNT_OTHER_SIDE);
    assert_int_equal(now->shell_count, 0);
    sail("{'points':[[0,0],[9,0]],'targets':[[0,-151]]}", 0);
    assert_batteries(KEEL_MOUNT_OTHER_SIDE, KEEL_MOUNT_OUT_OF_RANGE);
    sail("{'points':[[0,0],[9,0]],'targets':[[0,900,-150]]}", 0);
    assert_batteries(KEEL_MOUNT_OTHER_SIDE, KEEL_MOUNT_RELOADING);
    sail("{'points':[[0,0],[9,0]],'targets':[[0,-15]],'engaged':null}", 3);
    assert_batteries(KEEL_MOUNT_NO_TARGET, KEEL_MOUNT_NO_TARGET);
    assert_int_equal(now->shell_count, 0);
    sail("{'arc':180,'targets':[{'points':[[-5,100],[200,100]],'speed':20}]}", 0);
    assert_batteries(KEEL_MOUNT_CROSSING, KEEL_MOUNT_OTHER_SIDE);
    assert_int_equal(now->shell_count, 0);
    sail("{'lead':'linear','targets':[{'points':[[50,0],[9000,0]],'speed':130}]}", 0);
    assert_batteries(KEEL_MOUNT_OTHER_SIDE, KEEL_MOUNT_UNCATCHABLE);
    assert_int_equal(now->shell_count, 0);
}

TEST(salvos_come_one_reload_apart) {
    sail("{'points':[[0,0],[9,0]],'targets':[[5,20]],'reload':0.7,'shell_speed':1}", 7);
    assert_int_equal(now->shell_count, 11);
    for (int age = 0; age <= 10; age++) {
        assert_int_equal(now->shells[age].salvo.tick, (10 - age) * 84);
    }
    play_to(now->tick + 21, 1);
    assert_near(SHIP_NOW.mounts[0].loaded, 0.25, 1e-9);
}

TEST(each_side_reloads_on_its_own) {
    sail("{'points':[[0,0],[10,0]],'targets':[[5,20]],'reload':60,'at_end':'pingpong'}", 2);
    assert_int_equal(now->shell_count, 2);
    assert_int_equal(now->shells[0].salvo.side, KEEL_RIGHT);
    assert_int_equal(now->shells[0].salvo.tick, 121);
}

TEST(a_reload_between_ticks_keeps_its_rate) {
    sail("{'targets':[[20,0]],'reload':0.11}", 0);
    assert_int_equal(salvos_until(60), 1 + (int)(60 / 0.11));
    sail("{'targets':[[20,0]],'reload':1e-9}", 0);
    assert_int_equal(salvos_until(1), 121);
    assert_int_equal(now->shell_count, 121);
}

TEST(waiting_loaded_earns_no_extra_shots) {
    sail("{'targets':[[20,0]],'engaged':null}", 30);
    engage(scene_target(&scene, 0));
    assert_int_equal(salvos_until(32.9), 3);
}

TEST(a_limit_is_included) {
    sail("{'targets':[[12.3,0]],'range':12.3}", 0);
    assert_int_equal(now->shell_count, 1);
}

TEST(rounding_picks_no_side) {
    sail("{'points':[[0,0],[90,120]],'targets':[[45,60]],'arc':180}", 0);
    for (int tick = 0; tick <= 1800; tick++) {
        play_to(tick, 1);
        assert_int_equal(moment_side(now, scene_ship(&scene, 0), scene_target(&scene, 0)),
                         KEEL_ON_LINE);
        assert_batteries(KEEL_MOUNT_OUT_OF_ARC, KEEL_MOUNT_OUT_OF_ARC);
        assert_int_equal(now->shell_count, 0);
    }
}

TEST(a_shell_flies_at_its_own_speed_whatever_else_is_on_the_water) {
    static const char *const SCENES[] = {"{'points':[[0,0],[99,0]],'targets':[[0,60]]}",
                                         "{'points':[[0,0],[99,0]],'targets':[[0,60],[9e4,0]]}"};
    for (size_t i = 0; i < LENGTH_OF(SCENES); i++) {
        sail(SCENES[i], 0.425);
        assert_ground(now->shells[0].position, 0, 120 * 0.425, 1e-4);
        assert_false(now->shells[0].landed || now->shells[0].hit);
        play_to(ticks_in(0.5), 1);
        assert_true(now->shells[0].landed && now->shells[0].hit);
    }
    engage(NO_UNIT);
    play_to(ticks_in(0.5 + SPLASH_SECONDS) - 1, 1);
    assert_int_equal(now->shell_count, 1);
    play_to(now->tick + 1, 1);
    assert_int_equal(now->shell_count, 0);
}

/* The target leaves (80, 0) northwards at 30, and turns east at (80, 15), half a second later. A
 * shell at 50 takes 1.6 s to where it is, and 2 s to where it would be: (80, 60). It really meets
 * it at (65 + 30 t, 15), where (65 + 30 t)² + 15² = (50 t)². */
TEST(each_lead_misses_by_what_it_leaves_out) {
    const double meeting = (3900 + sqrt(3900.0 * 3900 + 4 * 1600 * 4450)) / 3200;
    const double flights[] = {1.6, 2, meeting};
    const double misses[] = {hypot(33, 15), hypot(45, 45), 0};
    for (int lead = 0; lead < LEAD_COUNT; lead++) {
        read_scene("{'shell_speed':50,'range':300,'reload':99,'targets':[{'speed':30,"
                   "'mode':'waypoints','tangent_size':0,'points':[[80,0],[80,15],[400,15]]}]}");
        SHIP.lead = lead;
        take();
        playback_restart(playback);
        assert_near(now->shells[0].salvo.shot.flight, flights[lead], 1e-3);
        const struct leads leads = leads_of(planned, now, scene_ship(&scene, 0));
        assert_ground(leads.track[TRACK_POINTS - 1], 65 + 30 * meeting, 15, 0.02);
        for (int other = 0; other < LEAD_COUNT; other++) {
            assert_near(leads.misses[other], misses[other], 0.02);
        }
        play_to(ticks_in(1.8), 1);
        assert_int_equal(SHIP_NOW.scores[KEEL_LEAD_NONE].landed, 1);
        assert_int_equal(SHIP_NOW.scores[KEEL_LEAD_LINEAR].landed, 0);
        play_to(ticks_in(flights[lead] + 1), 1);
        assert_int_equal(now->shells[0].hit, lead == KEEL_LEAD_EXACT);
        assert_near(now->shells[0].miss, misses[lead], 0.02);
        play_to(ticks_in(9), 60);
        for (int other = 0; other < LEAD_COUNT; other++) {
            assert_int_equal(SHIP_NOW.scores[other].hits, other == KEEL_LEAD_EXACT);
            assert_near(SHIP_NOW.scores[other].total_miss, misses[other], 0.02);
        }
    }
}

TEST(scores_outlast_the_shells_and_go_on_with_another_target) {
    sail("{'targets':[[60,0],[-60,0]]}", 100.75);
    assert_int_equal(SHIP_NOW.scores[KEEL_LEAD_EXACT].hits, 101);
    engage(scene_target(&scene, 1));
    play_to(ticks_in(102.5), 30);
    assert_int_equal(SHIP_NOW.scores[KEEL_LEAD_EXACT].hits, 103);
}

TEST(only_the_latest_shells_are_kept) {
    sail("{'targets':[[60,0]],'reload':0.001,'shell_speed':0.1}", 10);
    assert_int_equal(now->shell_count, MAX_SHELLS);
    assert_int_equal(now->shells[MAX_SHELLS - 1].salvo.tick, 1200 - (MAX_SHELLS - 1));
}

/* With no lead, each shell lands 5 m or more astern of the target. */
TEST(another_lead_replays_the_count_the_water_and_the_shells_together) {
    sail("{'lead':'none','targets':[{'points':[[60,0],[60,200]]}]}", 4.9);
    for (int is_exact = 0; is_exact < 2; is_exact++) {
        assert_int_equal(SHIP_NOW.scores[SHIP.lead].landed, 5);
        assert_int_equal(SHIP_NOW.scores[SHIP.lead].hits, 5 * is_exact);
        assert_true(now->shells[0].landed && now->shells[0].hit == is_exact);
        SHIP.lead = KEEL_LEAD_EXACT;
        take();
    }
}

/* The target is at (60, 10 t) until 1.2 s, and stays at (60, 12). */
TEST(a_gun_leads_by_the_orders_so_far_and_misses_a_target_that_then_stops) {
    sail("{'shell_speed':20,'reload':9,'targets':[{'points':[[60,0],[60,200]],"
         "'orders':[{'at':1.2,'stop':true}]}]}",
         4);
    const double meeting = 60 / sqrt(20.0 * 20 - 10 * 10);
    assert_ground(now->shells[0].salvo.shot.aim, 60, 10 * meeting, 0.01);
    assert_near(now->shells[0].miss, 10 * meeting - 12, 0.01);
}

TEST(a_listed_mount_fires_across_the_bow_and_an_armed_target_is_scored_apart) {
    sail("{'mounts':[{'bearing':0,'arc':40,'offset':[0,5],'reload':2}],'targets':[{'points':"
         "[[0,65]],'start_heading':90,'mounts':[{'bearing':90},{'bearing':-90}],'reload':3}]}",
         6.9);
    assert_int_equal(SHIP_NOW.side, KEEL_ON_LINE);
    assert_int_equal(SHIP_NOW.scores[KEEL_LEAD_EXACT].hits, 4);
    assert_int_equal(TARGET_NOW(0).scores[KEEL_LEAD_EXACT].hits, 3);
    assert_int_equal(TARGET_NOW(0).mounts[1].shot.state, KEEL_MOUNT_OUT_OF_ARC);
    assert_ground(now->shells[1].salvo.from, 0, 5, 0);
    assert_near(now->shells[1].salvo.shot.flight, 0.5, 1e-9);
}

TEST(an_island_between_holds_fire_until_the_ship_has_passed_it) {
    /* From x = 40 on, the line to (40, 60) clears the island's east shore at x = 40. */
    sail(
        "{'points':[[0,0],[99,0]],'targets':[[40,60]],'islands':[[[0,20],[40,20],[40,40],[0,40]]]}",
        3.9);
    assert_int_equal(SHIP_NOW.mounts[0].shot.state, KEEL_MOUNT_BEHIND_LAND);
    play_to(ticks_in(4.1), 1);
    assert_int_equal(now->shell_count, 1);
    assert_in_range(now->shells[0].salvo.tick, 480, 481);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_battery_says_why_it_holds_fire),
        cmocka_unit_test(salvos_come_one_reload_apart),
        cmocka_unit_test(each_side_reloads_on_its_own),
        cmocka_unit_test(a_reload_between_ticks_keeps_its_rate),
        cmocka_unit_test(waiting_loaded_earns_no_extra_shots),
        cmocka_unit_test(a_limit_is_included),
        cmocka_unit_test(rounding_picks_no_side),
        cmocka_unit_test(a_shell_flies_at_its_own_speed_whatever_else_is_on_the_water),
        cmocka_unit_test(each_lead_misses_by_what_it_leaves_out),
        cmocka_unit_test(scores_outlast_the_shells_and_go_on_with_another_target),
        cmocka_unit_test(only_the_latest_shells_are_kept),
        cmocka_unit_test(another_lead_replays_the_count_the_water_and_the_shells_together),
        cmocka_unit_test(a_gun_leads_by_the_orders_so_far_and_misses_a_target_that_then_stops),
        cmocka_unit_test(a_listed_mount_fires_across_the_bow_and_an_armed_target_is_scored_apart),
        cmocka_unit_test(an_island_between_holds_fire_until_the_ship_has_passed_it),
    };
    return cmocka_run_group_tests(tests, create, destroy);
}
