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
    assert_false(settles("{'orders':[{'at':9.5,'points':[[20,0]]}]}", 9));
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
    for (int bin = 0; bin < timeline_bins(timeline); bin++) {
        count += timeline->marked[side == KEEL_RIGHT][bin];
    }
    return count;
}

TEST(the_timeline_marks_what_was_fired_and_what_will_be) {
    sail("{'points':[[0,0],[100,0]],'targets':[[50,40],[50,-40]]}", 4.5);
    assert_int_equal(marks(KEEL_LEFT), 11);
    engage(scene_target(&scene, 1));
    for (int pass = 0; pass < 2; pass++) {
        assert_int_equal(marks(KEEL_LEFT), 5);
        assert_int_equal(marks(KEEL_RIGHT), 6);
        playback_restart(playback);
    }
}

TEST(the_marks_outlast_a_timeline_that_doubles) {
    sail("{'points':[[0,0],[100,0]],'at_end':'loop','targets':[[50,40]],'reload':7}", 0);
    assert_int_equal(marks(KEEL_LEFT), 2);
    playback_seek(playback, ticks_in(150));
    assert_int_equal(marks(KEEL_LEFT), 1 + 160 / 7);
    playback_seek(playback, 5);
    assert_int_equal(playback_timeline(playback)->length, ticks_in(160));
}

static void assert_length(const char *quoted, double seconds, double length) {
    sail(quoted, seconds);
    assert_int_equal(playback_timeline(playback)->length, ticks_in(length));
}

TEST(the_timeline_spans_the_whole_voyage) {
    assert_length("[[0,0],[100,0]]", 99, 10);
    assert_length("{'points':[[0,0],[100,0]],'acceleration':5}", 0, 12);
    assert_length("{'points':[[0,0],[100,0]],'at_end':'pingpong'}", 40, 40);
    assert_length("{'points':[[0,0],[100,0]],'at_end':'pingpong'}", 40.01, 80);
    assert_length("{'points':[[0,0],[9,0]],'targets':[{'points':[[0,9],[70,9]]}]}", 99, 7);
    assert_length("{'points':[[0,0],[100,0]],'orders':[{'at':5,'points':[[250,0]]}]}", 0, 25);
    assert_length("{'points':[[0,0],[100,0]],'at_end':'loop','orders':[{'at':33,'stop':true}]}", 99,
                  35);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_picture_is_still_only_once_nothing_will_change),
        cmocka_unit_test(the_timeline_marks_what_was_fired_and_what_will_be),
        cmocka_unit_test(the_marks_outlast_a_timeline_that_doubles),
        cmocka_unit_test(the_timeline_spans_the_whole_voyage),
    };
    return cmocka_run_group_tests(tests, create, destroy);
}
