#include "examples.h"
#include "files.h"
#include "game.h"
#include "pixels.h"

enum { ROWS = 21 };

#define REPLAY (app->workspace.log.replay)

/* The unit sails north along x = 0, at 10 m and 0.5 s a row, and the target lies to the east: on
 * its right. The game says left in each row whose bit is set. */
static void put_log(const char *name, unsigned says_left) {
    FILE *log = open_by_name(name, "w");
    fputs("# axes: unity\ntime,x,z,hx,hz,tx,tz,side\n", log);
    for (int row = 0; row < ROWS; row++) {
        fprintf(log, "%.2f,0.00,%d.00,0.00,1.00,90.00,%d.00,%s\n", 7 + 0.5 * row, 10 * row,
                100 - row, says_left >> row & 1 ? "left" : "right");
    }
    fclose(log);
}

static void open_log(unsigned says_left) {
    put_log("log.csv", says_left);
    drop_file("log.csv");
    press_key(SDLK_SPACE, 0);
    pass_time(2);
    assert_non_null(REPLAY);
}

static const char *caption(void) {
    pass_time(0);
    return app->ui.notices.caption.text;
}

TEST(a_log_plays_at_its_own_pace_and_then_rests) {
    open_log(0);
    assert_contains(caption(), "No fault in 21 rows.");
    press_key(SDLK_SPACE, 0);
    pass_time(1.25);
    assert_int_equal(app->workspace.log.row, 2);
    assert_ground(SHIP_NOW.motion.pose.position, 0, 25, 1e-4);
    assert_ground(MOMENT.units[LOGGED_TARGET].motion.pose.position, 90, 97.5, 1e-4);
    assert_true(frame_still_seconds(app) == 0);

    press_key(SDLK_SPACE, 0);
    assert_ground(SHIP_NOW.motion.pose.position, 0, 20, 0);
    press_key(SDLK_SPACE, 0);
    pass_time(9);
    assert_int_equal(app->workspace.log.row, ROWS - 1);
    assert_true(frame_still_seconds(app) > 1);
    press_key(SDLK_r, 0);
    assert_int_equal(app->workspace.log.row, 0);
}

static size_t row_after_key(SDL_Keycode key, Uint16 modifiers) {
    press_key(key, modifiers);
    return app->workspace.log.row;
}

TEST(keys_visit_the_wrong_rows_and_go_round) {
    open_log(1U << 4 | 1U << 5 | 1U << 17);
    press_key(SDLK_SPACE, 0);
    assert_int_equal(row_after_key(SDLK_n, 0), 4);
    assert_true(playback_is_paused(app->workspace.playback));
    assert_int_equal(row_after_key(SDLK_n, 0), 5);
    assert_int_equal(row_after_key(SDLK_n, 0), 17);
    assert_int_equal(row_after_key(SDLK_n, 0), 4);
    assert_int_equal(row_after_key(SDLK_PAGEDOWN, 0), 17);
    assert_int_equal(row_after_key(SDLK_n, KMOD_LSHIFT), 5);
    assert_int_equal(row_after_key(SDLK_PERIOD, 0), 6);
    assert_int_equal(row_after_key(SDLK_PAGEUP, 0), 4);
    assert_int_equal(row_after_key(SDLK_COMMA, 0), 3);
    click_widget("Wrong row  ›");
    pass_time(0);
    assert_string_equal(find_widget("ROW 5")->value.text, "wrong");
    assert_string_equal(find_widget("The game says")->value.text, "left");
    assert_string_equal(find_widget("keel says")->value.text, "right");

    open_log(0);
    assert_int_equal(row_after_key(SDLK_n, 0), 0);
    assert_contains(MESSAGE, "No row is wrong");
    assert_int_equal(row_after_key(SDLK_COMMA, 0), 0);
}

TEST(wrong_rows_are_marked_on_the_track_and_the_timeline) {
    open_log(1U << 8 | 1U << 16);
    const struct timeline *timeline = workspace_timeline(&app->workspace);
    for (int row = 4; row < ROWS - 1; row += 4) {
        const bool is_wrong = row % 8 == 0;
        const vec2s place = on_screen((vec3s){{0, 0, 10 * (float)row}});
        assert_int_equal(find_color(PINK, place, 5).count > 10, is_wrong);
        const int bin = (int)((row + 0.5) / (ROWS - 1) * timeline_bins(timeline));
        assert_int_equal(timeline->marked[0][bin], is_wrong);
        assert_false(timeline->marked[1][bin]);
    }
}

TEST(the_battery_is_the_games_answer_and_the_target_is_keels) {
    open_log(1U << 10);
    for (int is_wrong = 0; is_wrong < 2; is_wrong++) {
        const vec2s unit = on_screen(SHIP_NOW.motion.pose.position);
        assert_int_equal(find_color(VERMILION, unit, 60).count > 10, is_wrong);
        assert_int_equal(find_color(GREEN, unit, 60).count > 10, !is_wrong);
        assert_true(
            find_color(GREEN, on_screen(MOMENT.units[LOGGED_TARGET].motion.pose.position), 14)
                .count > 10);
        press_key(SDLK_n, 0);
    }
}

TEST(a_click_shows_a_row_and_nothing_edits_a_log) {
    open_log(1U << 3);
    const uint64_t before = fingerprint();
    const size_t step = app->workspace.document.history.current;
    click_at(on_screen((vec3s){{1, 0, 121}}), LEFT);
    assert_int_equal(app->workspace.log.row, 12);
    const vec2s was = on_screen(SHIP_NOW.motion.pose.position);
    drag(was, glms_vec2_add(was, xy(80, 0)), LEFT);
    assert_seen_at(SHIP_NOW.motion.pose.position, glms_vec2_add(was, xy(80, 0)));
    click_at(on_screen(MOMENT.units[LOGGED_TARGET].motion.pose.position), RIGHT);
    press_key(SDLK_ESCAPE, 0);
    press_key(SDLK_DELETE, 0);
    press_key(SDLK_f, 0);
    assert_contains(MESSAGE, "cannot be edited");
    assert_int_equal(fingerprint(), before);
    assert_int_equal(app->workspace.document.history.current, step);
    assert_non_null(REPLAY);
}

TEST(a_save_spares_the_log_and_undo_comes_back_to_it) {
    open_text("[[0,0],[100,0]]");
    open_log(1U << 3);
    char *text = strdup(text_of("log.csv"));
    press_key(SDLK_z, KMOD_LCTRL);
    assert_null(REPLAY);
    assert_int_equal(SHIP.point_count, 2);
    press_key(SDLK_y, KMOD_LCTRL);
    assert_contains(caption(), "Wrong in 1 of 21 rows.");

    press_key(SDLK_s, KMOD_LCTRL);
    assert_int_equal(app->ui.sheet, SHEET_CHOOSER);
    press_key(SDLK_RETURN, 0);
    pass_time(0);
    assert_string_equal(text_of("log.csv"), text);
    assert_contains(text_of("log-track.json"), "\"points\"");
    assert_non_null(REPLAY);
    free(text);
}

TEST(its_track_can_be_sailed) {
    open_log(1U << 3);
    click_widget("Sail its track");
    pass_time(0);
    assert_null(REPLAY);
    assert_int_equal(SHIP.point_count, ROWS);
    assert_near(workspace_plan(&app->workspace)->length, 200, 1e-3);
    assert_true(app->workspace.document.origin.is_foreign);
}

TEST(a_log_is_read_again_when_mended_or_in_other_axes) {
    open_log(1U << 3);
    put_log("log.csv", 0);
    click_widget("Read it again");
    assert_contains(caption(), "No fault");
    click_widget("Engine, columns and units…");
    click_widget("Godot 3D");
    click_widget("Check it");
    assert_contains(caption(), "Wrong in 21 of 21 rows.");
    assert_ground(REPLAY->rows[1].unit.position, 0, -10, 0);

    put_text("log.csv", "x,z,side\n1,2,left\n");
    click_widget("Read it again");
    assert_contains(MESSAGE, "no column is named \"hx\"");
    assert_contains(caption(), "Wrong in 21 of 21 rows.");
}

TEST(each_diagnosis_is_on_screen) {
    static const char *const NAMES[] = {[SWAPS_SIDES] = "Diagnosis: mirrored.",
                                        [FOLLOWS_TUTORIAL] = "Diagnosis: tutorial.",
                                        [COMPARES_X] = "Diagnosis: ignores_heading.",
                                        [ANSWERS_LATE] = "Diagnosis: late.",
                                        [FLIPS_AT_RANDOM] = "No known mistake"};
    for (enum bug bug = SWAPS_SIDES; bug <= FLIPS_AT_RANDOM; bug++) {
        FILE *log = open_by_name("game.jsonl", "w");
        play_game(log, &(struct game){UNITY, bug, .format = "%.2f", .as_json = true, .rows = 400,
                                      .step = 0.2, .seed = 3});
        fclose(log);
        drop_file("game.jsonl");
        click_widget("Unity");
        assert_contains(caption(), NAMES[bug]);
        assert_int_equal(find_widget("TO FIX IT") != NULL, bug != FLIPS_AT_RANDOM);
    }
}

TEST(the_last_example_is_a_log_with_the_tutorial_bug) {
    press_key(SDLK_0, 0);
    click_widget(EXAMPLES[EXAMPLE_COUNT - 1].title);
    assert_contains(caption(), "Diagnosis: tutorial.");
    assert_string_equal(app->workspace.document.origin.file.text, "");
    press_key(SDLK_1, 0);
    assert_null(REPLAY);
}

TEST(a_log_that_never_moves_or_is_not_finite_is_drawn_in_every_view) {
    put_text("odd.csv",
             "# axes: unity\nx,z,hx,hz,tx,tz,side\n5,5,0,0,5,5,left\nnan,5,0,1,9e5,inf,right\n");
    drop_file("odd.csv");
    assert_int_equal(row_after_key(SDLK_n, 0), 1);
    for (int view = 0; view < VIEW_COUNT; view++) {
        pass_time(2);
        assert_true(rect_holds(app->viewer.layout.water, on_screen(SHIP_NOW.motion.pose.position)));
        press_key(SDLK_v, 0);
    }
}

static uint64_t picture_of(const char *file, const char *option, const char *value) {
    assert_int_equal(
        RUN(PROGRAM, "render", file, "-o", "a.png", "--size", "400x300", option, value), 0);
    return file_checksum("a.png");
}

TEST(render_draws_the_replay_unless_a_field_is_set) {
    put_log("right.csv", 0);
    put_log("wrong.csv", 1U << 9);
    assert_int_not_equal(picture_of("right.csv", "--at", "1"),
                         picture_of("wrong.csv", "--at", "1"));
    assert_int_not_equal(picture_of("right.csv", "--at", "1"),
                         picture_of("right.csv", "--at", "2"));
    assert_int_equal(picture_of("right.csv", "--set", "speed=5"),
                     picture_of("wrong.csv", "--set", "speed=5"));
}

TEST(a_json_list_of_points_with_a_stray_side_is_still_a_stroke) {
    put_text("points.json",
             "[{\"x\":0,\"y\":0,\"z\":0,\"side\":\"L\"},{\"x\":9,\"y\":0,\"z\":0,\"side\":\"L\"}]");
    drop_file("points.json");
    pass_time(0);
    assert_null(REPLAY);
    assert_int_equal(SHIP.point_count, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        APP_TEST(a_log_plays_at_its_own_pace_and_then_rests),
        APP_TEST(keys_visit_the_wrong_rows_and_go_round),
        APP_TEST(wrong_rows_are_marked_on_the_track_and_the_timeline),
        APP_TEST(the_battery_is_the_games_answer_and_the_target_is_keels),
        APP_TEST(a_click_shows_a_row_and_nothing_edits_a_log),
        APP_TEST(a_save_spares_the_log_and_undo_comes_back_to_it),
        APP_TEST(its_track_can_be_sailed),
        APP_TEST(a_log_is_read_again_when_mended_or_in_other_axes),
        APP_TEST(each_diagnosis_is_on_screen),
        APP_TEST(the_last_example_is_a_log_with_the_tutorial_bug),
        APP_TEST(a_log_that_never_moves_or_is_not_finite_is_drawn_in_every_view),
        APP_TEST(render_draws_the_replay_unless_a_field_is_set),
        APP_TEST(a_json_list_of_points_with_a_stray_side_is_still_a_stroke),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
