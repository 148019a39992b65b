/* The clock: seeking, edits, orders and catching up. */
#include "allocations.h"
#include "edits.h"
#include "play.h"
#include "scene.h"

static uint64_t digest(void) {
    return moment_digest(now, &planned->scene);
}

static void assert_as_a_fresh_run(void) {
    struct playback *fresh = playback_create();
    struct problem problem;
    assert_true(fresh && playback_take(fresh, &scene, &problem));
    playback_seek(fresh, now->tick);
    assert_int_equal(digest(), moment_digest(playback_moment(fresh), &scene));
    playback_destroy(fresh);
}

/* Plays on in uneven frames, and then seeks to those ticks in any order. */
static void check_seeking_what_was_played(uint64_t *seed) {
    enum { FRAMES = 16 };
    int64_t ticks[FRAMES];
    uint64_t digests[FRAMES];
    for (size_t i = 0; i < FRAMES; i++) {
        ticks[i] = now->tick;
        digests[i] = digest();
        play_to(now->tick + (int64_t)random_below(seed, 200), 1 + (int64_t)random_below(seed, 90));
    }
    for (size_t i = 0; i < FRAMES; i++) {
        const size_t frame = i == FRAMES / 2 ? 0 : random_below(seed, FRAMES);
        playback_seek(playback, ticks[frame]);
        assert_int_equal(digest(), digests[frame]);
    }
}

static void order_to(int unit, vec3s goal) {
    struct problem problem;
    const struct order *order =
        edit_add_order(&scene, unit, order_default(ORDER_ROUTE), now->tick, &problem);
    assert_non_null(order);
    const struct route_id route = {unit, (int)(order - scene.units[unit].orders)};
    assert_true(
        points_replace(&scene, route, KEEL_MODE_STROKE, (vec3s[]){goal, goal}, 2, &problem));
    take();
}

TEST(playing_seeking_and_a_fresh_run_agree_after_every_kind_of_edit) {
    uint64_t seed = 1;
    for (int round = 0; round < 6; round++) {
        random_battle(&seed);
        check_seeking_what_was_played(&seed);
        engage(scene_target(&scene, (size_t)round % 2));
        assert_as_a_fresh_run();
        order_to(scene.ids[round % 3], random_point(&seed, 200, 0));
        assert_as_a_fresh_run();
        check_seeking_what_was_played(&seed);
        SHIP.reload = random_between(&seed, 0.1, 2);
        take();
        assert_as_a_fresh_run();
    }
}

/* The ring of shells is full, so some were scored early, against a ship that is now to turn away.
 */
TEST(an_order_reaches_shells_that_were_scored_before_they_landed) {
    sail("{'points':[[0,0],[900,0]],'targets':[{'points':[[50,100]],'reload':0.001,"
         "'shell_speed':12,'range':999,'mounts':[{'bearing':0,'arc':360}]}],'mounts':[]}",
         9);
    order_to(scene_ship(&scene, 0), ground(90, -300));
    assert_as_a_fresh_run();
}

TEST(seeking_invents_no_salvo_at_any_hour) {
    sail("{'targets':[[20,0]],'reload':7,'shell_speed':1}", 3600.5);
    assert_int_equal(now->shells[0].salvo.tick, ticks_in(3598));
    static const int SECONDS[] = {7201, 3599, 5000, 7100, 1};
    for (size_t i = 0; i < LENGTH_OF(SECONDS); i++) {
        playback_seek(playback, ticks_in(SECONDS[i]));
        assert_int_equal(now->shells[0].salvo.tick, ticks_in(SECONDS[i] - SECONDS[i] % 7));
    }
}

static double milliseconds_read;

/* A millisecond passes each time that it is read. */
static double slow_clock(void) {
    return ++milliseconds_read / 1000;
}

TEST(short_of_time_the_ships_never_wait_and_the_guns_catch_up) {
    sail("{'points':[[0,0],[100,0]],'at_end':'pingpong','targets':[[50,40],[50,-40]],"
         "'orders':[{'at':1,'engage':1}]}",
         303);
    playback_pause(playback, true);
    playback_limit_time(playback, slow_clock);
    engage(scene_target(&scene, 0));
    assert_false(now->is_catching_up);
    SHIP.course.speed = 20;
    take();
    assert_true(now->is_catching_up && now->shell_count == 0 && !playback_is_still(playback));
    assert_ground(SHIP_NOW.motion.pose.position, 60, 0, 0.01);
    int frames = 0;
    for (; now->is_catching_up; frames++) {
        const double before = milliseconds_read;
        playback_advance(playback, 1.0 / 60);
        assert_true(milliseconds_read - before < 15);
    }
    assert_true(frames > 10);
    playback_limit_time(playback, NULL);
    assert_as_a_fresh_run();
}

TEST(an_edit_applies_from_time_0_and_an_order_from_its_own) {
    sail("{'targets':[[90,0],[-90,0]],'shell_speed':10}", 3.5);
    engage(scene_target(&scene, 1));
    assert_int_equal(now->shell_count, 5);
    assert_int_equal(now->shells[0].salvo.tick, now->tick);
    assert_int_equal(now->shells[1].salvo.side, KEEL_RIGHT);
    SHIP.reload = 2;
    take();
    assert_int_equal(now->shell_count, 3);
    assert_int_equal(now->shells[1].salvo.tick, ticks_in(2));
}

TEST(nothing_jumps_at_an_order) {
    static struct moment before;
    uint64_t seed = 5;
    for (int round = 0; round < 30; round++) {
        if (round % 3 == 0) {
            random_battle(&seed);
        }
        play_to(now->tick + 1 + (int64_t)random_below(&seed, 700), 200);
        before = *now;
        order_to(scene_ship(&scene, 0), random_point(&seed, 200, 0));
        assert_int_equal(now->tick, before.tick);
        assert_near(ground_gap(SHIP_NOW.motion.pose.heading, before.units[0].motion.pose.heading),
                    0, 2e-3);
        for (size_t i = 0; i < before.wake_count * WAKE_POSES; i++) {
            assert_near(ground_gap(now->wakes[i / WAKE_POSES].at[i % WAKE_POSES].pose.position,
                                   before.wakes[i / WAKE_POSES].at[i % WAKE_POSES].pose.position),
                        0, 1e-3);
        }
    }
}

TEST(after_an_order_the_reload_and_the_wake_run_on) {
    sail("{'points':[[0,0],[99,0]],'reload':3,'targets':[{'points':[[60,40]]}]}", 5);
    order_to(scene_ship(&scene, 0), ground(150, 0));
    play_to(ticks_in(6), 1);
    assert_int_equal(now->shells[0].salvo.tick, ticks_in(6));
    assert_ground(now->wakes[0].at[WAKE_POSES - 1].pose.position, 30, 0, 0.01);
}

TEST(no_gun_fires_while_a_voyage_is_being_drawn) {
    sail("{'points':[[0,0],[99,0]],'targets':[[50,40]]}", 0);
    playback_hold(playback, true);
    playback_advance(playback, 1);
    assert_int_equal(now->tick, 0);
    assert_int_equal(now->shell_count, 0);
    playback_hold(playback, false);
    assert_int_equal(now->shell_count, 1);
}

TEST(an_edit_keeps_a_lone_ship_in_place_and_otherwise_the_time) {
    sail("{'points':[[0,0],[100,0]],'at_end':'pingpong'}", 13);
    SHIP.course.speed = 20;
    SHIP.course.acceleration = 8;
    take();
    assert_near(SHIP_NOW.motion.distance, 70, 0.1);
    assert_true(SHIP_NOW.motion.returning);
    static const char *const SCENES[] = {
        "{'points':[[0,0],[100,0]],'targets':[{'points':[[0,9],[99,9]]}]}",
        "{'points':[[0,0],[100,0]],'orders':[{'at':8,'stop':true}]}",
        "{'points':[[0,0],[100,0]],'ships':[{'follows':0}]}", "[[0,0],[100,0]]"};
    for (size_t i = 0; i < LENGTH_OF(SCENES); i++) {
        sail(SCENES[i], 3);
        SHIP.course.speed = i < 3 ? 20 : 1e-9;
        take();
        assert_int_equal(now->tick, ticks_in(3));
    }
}

TEST(removing_a_target_spares_the_shells_at_another) {
    sail("{'targets':[[90,0],[-90,0]],'engaged':1}", 0.5);
    edit_remove_unit(&scene, scene_target(&scene, 0));
    take();
    play_to(ticks_in(0.8), 1);
    assert_true(now->shells[0].hit && now->shells[0].miss == 0);
}

TEST(only_a_changed_route_is_planned) {
    sail("{'points':[[0,0],[9,9]],'targets':[[1,1],{'points':[[0,9],[99,9]]}],"
         "'orders':[{'at':5,'points':[[9,90]]},{'at':20,'points':[[90,90]]}]}",
         1);
    const uint64_t plans_made = planned->routes_planned;
    edit_remove_unit(&scene, scene_target(&scene, 0));
    TARGET(1).course.speed = 3;
    scene.crowd = 5;
    take();
    assert_int_equal(planned->routes_planned, plans_made);
    assert_ground(TARGET_NOW(1).motion.pose.position, 3, 9, 1e-3);
    SHIP.orders[1].course.points[1].x = 50;
    take();
    assert_int_equal(planned->routes_planned, plans_made + 1);
}

/* An order allocates, as it does in a game, and so does the first use of each checkpoint. */
TEST(a_steady_frame_allocates_nothing) {
    uint64_t seed = 6;
    random_battle(&seed);
    const int64_t last_order = planned->script.orders[planned->script.order_count - 1].tick;
    size_t before = 0;
    for (int round = 0; round < 2; round++) {
        playback_seek(playback, last_order + 2);
        before = allocations_made();
        for (int frame = 0; frame < 100; frame++) {
            playback_advance(playback, 0.1);
        }
    }
    assert_int_equal(allocations_made(), before);
}

TEST(with_no_memory_the_last_scene_plays_on) {
    sail("{'points':[[0,0],[99,0]],'targets':[[50,40]]}", 4);
    const uint64_t before = digest();
    const uint64_t fingerprint = scene_fingerprint(&scene);
    read_scene("{'points':[[0,0],[9,9],[20,0]],'targets':[{'points':[[1,1],[5,5]],'mounts':[]}],"
               "'ships':[{'follows':0,'orders':[{'at':1,'points':[[2,2]]}]}],"
               "'islands':[[[0,0],[9,0],[5,5]]]}");
    struct problem problem;
    size_t successes = 0;
    for (fail_allocation_after(0); !playback_take(playback, &scene, &problem);
         fail_allocation_after(++successes)) {
        assert_contains(problem.text, "memory");
        playback_seek(playback, ticks_in(4));
        assert_int_equal(digest(), before);
        assert_int_equal(scene_fingerprint(&planned->scene), fingerprint);
    }
    stop_failing_allocations();
    assert_true(successes > 9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(playing_seeking_and_a_fresh_run_agree_after_every_kind_of_edit),
        cmocka_unit_test(an_order_reaches_shells_that_were_scored_before_they_landed),
        cmocka_unit_test(seeking_invents_no_salvo_at_any_hour),
        cmocka_unit_test(short_of_time_the_ships_never_wait_and_the_guns_catch_up),
        cmocka_unit_test(an_edit_applies_from_time_0_and_an_order_from_its_own),
        cmocka_unit_test(nothing_jumps_at_an_order),
        cmocka_unit_test(after_an_order_the_reload_and_the_wake_run_on),
        cmocka_unit_test(no_gun_fires_while_a_voyage_is_being_drawn),
        cmocka_unit_test(an_edit_keeps_a_lone_ship_in_place_and_otherwise_the_time),
        cmocka_unit_test(removing_a_target_spares_the_shells_at_another),
        cmocka_unit_test(only_a_changed_route_is_planned),
        cmocka_unit_test(a_steady_frame_allocates_nothing),
        cmocka_unit_test(with_no_memory_the_last_scene_plays_on),
    };
    return cmocka_run_group_tests(tests, create, destroy);
}
