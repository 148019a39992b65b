/* The clock: seeking, edits, orders and the timeline. */
#include "allocations.h"
#include "play.h"

static uint64_t mix(uint64_t hash, double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return (hash ^ bits ^ bits >> 32) * 0x9e3779b97f4a7c15U;
}

static uint64_t mix_point(uint64_t hash, vec3s point) {
    return mix(mix(mix(hash, point.x), point.y), point.z);
}

/* Of all in the moment that depends on the past. */
static uint64_t digest(void) {
    uint64_t hash = mix_point(mix(1, (double)now->tick), now->ship.pose.position);
    for (int i = 0; i < 2; i++) {
        hash = mix(mix(hash, now->loaded[i]), now->batteries[i]);
    }
    for (int i = 0; i < LEAD_COUNT; i++) {
        hash = mix(mix(mix(hash, (double)now->leads[i].landed), (double)now->leads[i].hits),
                   now->leads[i].mean_miss);
    }
    for (size_t i = 0; i < now->shell_count; i++) {
        const struct shell *shell = &now->shells[i];
        hash = mix_point(mix(mix(hash, shell->age), shell->salvo.miss), shell->position);
    }
    return mix_point(hash, now->wakes[0].at[WAKE_POSES - 1].pose.position);
}

/* Plays on in uneven frames, and then seeks to those ticks in any order. */
static void check_seeking_what_was_played(uint64_t *seed) {
    enum { FRAMES = 30 };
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

/* As the editor does it, on each frame of a drawing. */
static void draw_order(const struct moment *held, double head_start, vec3s to) {
    const keel_pose pose = held->ship.pose;
    struct course *ship = &scene.ship;
    ship->points[0] = pose.position;
    ship->points[1] = to;
    ship->point_count = 2;
    ship->closed = false;
    ship->start_heading = atan2((double)pose.heading.x, (double)pose.heading.z) * 180 / M_PI;
    ship->start_speed = held->ship.speed;
    ship->head_start = 0;
    scene.targets[0].course.head_start = head_start + held->seconds;
    take(RESUME_ORDER);
}

static void assert_nothing_jumped(const struct moment *held) {
    assert_near(ground_gap(now->ship.pose.position, held->ship.pose.position), 0, 0);
    assert_near(ground_gap(now->ship.pose.heading, held->ship.pose.heading), 0, 1e-3);
    assert_near(ground_gap(now->targets[0].pose.position, held->targets[0].pose.position), 0, 1e-4);
    assert_near(now->loaded[0], held->loaded[0], 1e-9);
    assert_near(now->loaded[1], held->loaded[1], 1e-9);
    assert_int_equal(now->leads[0].landed, held->leads[0].landed);
    assert_int_equal(now->shell_count, held->shell_count);
    for (size_t i = 0; i < held->shell_count; i++) {
        assert_near(ground_gap(now->shells[i].position, held->shells[i].position), 0, 0);
    }
    for (size_t i = 0; i < held->wake_count * WAKE_POSES; i++) {
        assert_near(ground_gap(now->wakes[i / WAKE_POSES].at[i % WAKE_POSES].pose.position,
                               held->wakes[i / WAKE_POSES].at[i % WAKE_POSES].pose.position),
                    0, 1e-4);
    }
}

static void give_order(uint64_t *seed) {
    static struct moment held;
    held = *now;
    const double head_start = scene.targets[0].course.head_start;
    playback_hold(playback);
    for (int frame = 0; frame < 3; frame++) {
        draw_order(&held, head_start, random_point(seed, 200, 0));
        playback_advance(playback, 0.1);
        assert_int_equal(now->tick, 0);
        assert_nothing_jumped(&held);
    }
    playback_release(playback, false);
}

TEST(seeking_gives_what_playing_gave) {
    uint64_t seed = 1;
    for (int round = 0; round < 8; round++) {
        random_battle(&seed);
        take(RESUME_AFRESH);
        check_seeking_what_was_played(&seed);
        scene.reload = random_between(&seed, 0.1, 2);
        scene.engaged = round % 2;
        take(RESUME_IN_PLACE);
        check_seeking_what_was_played(&seed);
        give_order(&seed);
        check_seeking_what_was_played(&seed);
    }
}

TEST(a_first_seek_gives_what_playing_gives) {
    uint64_t seed = 2;
    for (int round = 0; round < 8; round++) {
        random_battle(&seed);
        const int64_t tick = (int64_t)random_below(&seed, 3000);
        take(RESUME_AFRESH);
        play_to(tick, 7);
        const uint64_t played = digest();
        take(RESUME_AFRESH);
        playback_seek(playback, tick);
        assert_int_equal(digest(), played);
    }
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

TEST(a_tick_beyond_any_replay_is_still_reached) {
    sail("{'points':[[0,0],[100,0]],'targets':[[50,20]]}", 5);
    scene.ship.speed = 1e-9;
    take(RESUME_IN_PLACE);
    assert_near(now->ship.distance, 50, 1e-3);
    const int64_t earlier = now->tick - 5;
    playback_seek(playback, earlier);
    assert_int_equal(now->tick, earlier);
    assert_true(now->shell_count > 0);
}

TEST(a_gun_edit_keeps_the_past_until_a_seek_to_before_it) {
    sail("{'targets':[[90,0],[-90,0]],'shell_speed':10}", 3.5);
    scene.engaged = 1;
    take(RESUME_IN_PLACE);
    assert_int_equal(now->shell_count, 5);
    assert_int_equal(now->shells[0].salvo.tick, now->tick);
    assert_int_equal(now->shells[1].salvo.side, KEEL_RIGHT);
    playback_seek(playback, ticks_in(3));
    playback_seek(playback, ticks_in(3.5));
    assert_int_equal(now->shell_count, 4);
    assert_int_equal(now->shells[3].salvo.side, KEEL_LEFT);
}

TEST(no_checkpoint_outlives_the_past_that_it_came_from) {
    sail("{'targets':[[90,0],[-90,0]],'shell_speed':1}", 12);
    playback_seek(playback, ticks_in(2.5));
    scene.engaged = 1;
    take(RESUME_IN_PLACE);
    playback_seek(playback, ticks_in(12));
    assert_int_equal(now->shells[5].salvo.tick, ticks_in(6.5));
    playback_seek(playback, 0);
    playback_seek(playback, ticks_in(12));
    assert_int_equal(now->shells[5].salvo.tick, ticks_in(7));
    assert_int_equal(now->shells[5].salvo.side, KEEL_LEFT);
}

TEST(nothing_jumps_at_an_order) {
    uint64_t seed = 5;
    for (int round = 0; round < 20; round++) {
        random_battle(&seed);
        take(RESUME_AFRESH);
        for (int order = 0; order < 3; order++) {
            play_to((int64_t)random_below(&seed, 700), 200);
            give_order(&seed);
        }
    }
}

TEST(after_an_order_the_reload_and_the_wake_run_on) {
    static struct moment held;
    sail("{'points':[[0,0],[99,0]],'reload':3,'targets':[{'points':[[60,40]]}]}", 5);
    held = *now;
    playback_hold(playback);
    draw_order(&held, 0, ground(150, 0));
    playback_release(playback, false);
    play_to(ticks_in(1), 1);
    assert_int_equal(now->shells[0].salvo.tick, ticks_in(1));
    assert_ground(now->wakes[0].at[WAKE_POSES - 1].pose.position, 30, 0, 0.01);
}

TEST(no_gun_fires_during_a_drawing_and_a_cancel_brings_the_moment_back) {
    const char *battle = "{'points':[[0,0],[99,0]],'targets':[[50,40]],'reload':0.7}";
    sail(battle, 4);
    const uint64_t before = digest();
    for (int cancel = 1; cancel >= 0; cancel--) {
        playback_hold(playback);
        scene.ship.points[0].z = 5;
        take(RESUME_MOORED);
        playback_advance(playback, 1);
        assert_int_equal(now->tick, 0);
        assert_int_equal(now->shell_count, 0);
        if (cancel) {
            read_scene(battle);
            take(RESUME_IN_PLACE);
        }
        playback_release(playback, cancel);
        assert_true(cancel ? digest() == before : now->shell_count == 1);
    }
}

TEST(a_battery_that_an_order_brings_to_bear_waits_for_the_release) {
    sail("{'targets':[[0,60]]}", 1);
    playback_hold(playback);
    read_scene("{'points':[[0,0],[99,0]],'targets':[[0,60]]}");
    take(RESUME_ORDER);
    assert_int_equal(now->shell_count, 0);
    playback_release(playback, false);
    assert_int_equal(now->shell_count, 1);
}

TEST(an_edit_keeps_the_ship_in_place_unless_a_target_moves) {
    sail("{'points':[[0,0],[100,0]],'at_end':'pingpong'}", 13);
    scene.ship.speed = 20;
    scene.ship.acceleration = 8;
    take(RESUME_IN_PLACE);
    assert_near(now->ship.distance, 70, 0.1);
    assert_true(now->ship.returning);
    sail("{'points':[[0,0],[100,0]],'targets':[{'points':[[0,9],[99,9]]}]}", 3);
    scene.ship.speed = 20;
    take(RESUME_IN_PLACE);
    assert_int_equal(now->tick, ticks_in(3));
}

TEST(only_a_changed_route_is_planned) {
    sail("{'points':[[0,0],[9,9]],'targets':[[1,1],{'points':[[0,9],[99,9]]}]}", 1);
    const uint64_t plans_made = planned->routes_planned;
    scene.targets[0] = scene.targets[--scene.target_count];
    scene.ship.speed = scene.targets[0].course.speed = 3;
    scene.crowd = 5;
    take(RESUME_IN_PLACE);
    assert_int_equal(planned->routes_planned, plans_made);
    assert_ground(now->targets[0].pose.position, 3, 9, 1e-3);
    scene.targets[0].course.points[1].x = 50;
    take(RESUME_IN_PLACE);
    assert_int_equal(planned->routes_planned, plans_made + 1);
}

TEST(a_steady_frame_allocates_nothing) {
    uint64_t seed = 6;
    random_battle(&seed);
    take(RESUME_AFRESH);
    const size_t before = allocations_made();
    for (int frame = 0; frame < 100; frame++) {
        take(RESUME_IN_PLACE);
        playback_advance(playback, 0.1);
    }
    playback_seek(playback, 5);
    assert_int_equal(allocations_made(), before);
}

TEST(with_no_memory_the_last_scene_plays_on) {
    sail("{'points':[[0,0],[99,0]],'targets':[[50,40]]}", 4);
    const uint64_t before = digest();
    const uint64_t fingerprint = scene_fingerprint(&scene);
    read_scene("{'points':[[0,0],[9,9],[20,0]],'targets':[{'points':[[1,1],[5,5]]},"
               "{'points':[[2,2]]}]}");
    struct problem problem;
    size_t successes = 0;
    for (fail_allocation_after(0); !playback_take(playback, &scene, RESUME_AFRESH, &problem);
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
        cmocka_unit_test(seeking_gives_what_playing_gave),
        cmocka_unit_test(a_first_seek_gives_what_playing_gives),
        cmocka_unit_test(seeking_invents_no_salvo_at_any_hour),
        cmocka_unit_test(a_tick_beyond_any_replay_is_still_reached),
        cmocka_unit_test(a_gun_edit_keeps_the_past_until_a_seek_to_before_it),
        cmocka_unit_test(no_checkpoint_outlives_the_past_that_it_came_from),
        cmocka_unit_test(nothing_jumps_at_an_order),
        cmocka_unit_test(after_an_order_the_reload_and_the_wake_run_on),
        cmocka_unit_test(no_gun_fires_during_a_drawing_and_a_cancel_brings_the_moment_back),
        cmocka_unit_test(a_battery_that_an_order_brings_to_bear_waits_for_the_release),
        cmocka_unit_test(an_edit_keeps_the_ship_in_place_unless_a_target_moves),
        cmocka_unit_test(only_a_changed_route_is_planned),
        cmocka_unit_test(a_steady_frame_allocates_nothing),
        cmocka_unit_test(with_no_memory_the_last_scene_plays_on),
    };
    return cmocka_run_group_tests(tests, create, destroy);
}
