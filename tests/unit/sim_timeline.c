/* The timeline, and when the window may idle. */
#include "play.h"

static bool settles(const char *quoted, double seconds) {
    sail(quoted, seconds);
    playback_advance(playback, 0);
    return playback_is_still(playback);
}

TEST(the_picture_is_still_only_once_nothing_will_change) {
    assert_true(settles("{}", 0));
    assert_true(settles("{'points':[[0,0],[10,0]],'targets':[[0,999]]}", 4.1));
    assert_false(settles("[[0,0],[10,0]]", 3.9));
    assert_false(settles("{'points':[[0,0],[10,0]],'crowd':1}", 9));
    assert_false(settles("{'points':[[0,0],[10,0]],'acceleration':1}", 0));
    assert_false(settles("{'targets':[{'points':[[0,999],[9,999]],'at_end':'loop'}]}", 9));
    assert_false(
        settles("{'points':[[0,0],[10,0]],'targets':[[0,9]],'range':10,'shell_speed':1}", 5));
    assert_false(settles("{'targets':[[20,0]],'reload':60}", 9));
    playback_pause(playback, true);
    assert_true(playback_is_still(playback));
}

static int marks(keel_side side) {
    const struct timeline *timeline = playback_timeline(playback);
    while (!timeline->complete) {
        playback_advance(playback, 0);
    }
    int count = 0;
    for (size_t bin = 0; bin < TIMELINE_BINS; bin++) {
        count += timeline->marked[battery_index(side)][bin];
    }
    return count;
}

TEST(the_timeline_marks_what_was_fired_and_what_will_be) {
    sail("{'points':[[0,0],[100,0]],'targets':[[50,40],[50,-40]]}", 4.5);
    assert_int_equal(marks(KEEL_LEFT), 11);
    scene.engaged = 1;
    take(RESUME_IN_PLACE);
    assert_int_equal(marks(KEEL_LEFT), 5);
    assert_int_equal(marks(KEEL_RIGHT), 6);
    playback_seek(playback, 0);
    assert_int_equal(marks(KEEL_LEFT), 0);
    assert_int_equal(marks(KEEL_RIGHT), 11);
}

TEST(the_look_ahead_passes_through_an_edit) {
    sail("{'points':[[0,0],[100,0]],'targets':[[50,40]],'reload':3}", 3.5);
    scene.reload = 2;
    take(RESUME_IN_PLACE);
    marks(KEEL_LEFT);
    const struct timeline *timeline = playback_timeline(playback);
    assert_true(timeline->marked[0][lround(0.7 * (TIMELINE_BINS - 1))]);
    assert_false(timeline->marked[0][lround(0.8 * (TIMELINE_BINS - 1))]);
}

static void assert_page(const char *quoted, double seconds, double first, double length) {
    sail(quoted, seconds);
    assert_int_equal(playback_timeline(playback)->first, ticks_in(first));
    assert_int_equal(playback_timeline(playback)->length, ticks_in(length));
}

TEST(the_timeline_shows_the_voyage_or_the_present_lap) {
    assert_page("[[0,0],[100,0]]", 99, 0, 10);
    assert_page("{'points':[[0,0],[100,0]],'acceleration':5}", 0, 0, 12);
    assert_page("{'points':[[0,0],[100,0]],'at_end':'pingpong'}", 40, 20, 20);
    assert_page("{'points':[[0,0],[100,0]],'at_end':'pingpong'}", 40.01, 40, 20);
    assert_page("{'points':[[0,0],[100,0]],'at_end':'loop','acceleration':5}", 12, 11, 10);
    assert_page("{'points':[[0,0],[9,0]],'targets':[{'points':[[0,9],[70,9]]}]}", 99, 0, 7);
    assert_page("{'targets':[{'points':[[0,9],[70,9]],'at_end':'loop'}]}", 15, 14, 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_picture_is_still_only_once_nothing_will_change),
        cmocka_unit_test(the_timeline_marks_what_was_fired_and_what_will_be),
        cmocka_unit_test(the_look_ahead_passes_through_an_edit),
        cmocka_unit_test(the_timeline_shows_the_voyage_or_the_present_lap),
    };
    return cmocka_run_group_tests(tests, create, destroy);
}
