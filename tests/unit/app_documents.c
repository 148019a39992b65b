#include "driver.h"
#include "examples.h"

#include <sys/stat.h>
#include <unistd.h>

static const char LINE[] = "[[0,0],[100,0]]";

static void assert_title(const char *expected) {
    const struct problem title = frame_title(app);
    assert_string_equal(title.text, expected);
}

static void edit(void) {
    click_at(xy(300, 600), LEFT);
}

TEST(a_saved_scene_gives_the_identical_trace) {
    press_key(SDLK_3, 0);
    press_key(SDLK_f, 0);
    pass_time(1);
    edit();
    assert_title("*Untitled - Broadside");
    put_text("scene.json", "someone else's");
    press_key(SDLK_s, KMOD_LCTRL);
    assert_contains(MESSAGE, "scene-2.json");
    assert_title("scene-2.json - Broadside");
    assert_string_equal(text_of("scene.json"), "someone else's");

    press_key(SDLK_e, KMOD_LCTRL);
    assert_int_equal(RUN(PROGRAM, "trace", "scene-2.json"), 0);
    char *exported = strdup(text_of("scene-2-trace.json"));
    assert_string_equal(text_of("out"), exported);
    free(exported);
}

TEST(exports_and_screenshots_overwrite_nothing) {
    open_text(LINE);
    for (int i = 0; i < 2; i++) {
        press_key(SDLK_e, KMOD_LCTRL);
        press_key(SDLK_F12, 0);
    }
    assert_int_equal(count_files("opened-trace*.json"), 2);
    assert_contains(text_of("opened.png"), "PNG");
    assert_contains(text_of("opened-2.png"), "PNG");
}

TEST(the_title_follows_saves_through_undo) {
    open_text(LINE);
    edit();
    assert_title("*opened.json - Broadside");
    press_key(SDLK_s, KMOD_LCTRL);
    press_key(SDLK_z, KMOD_LCTRL);
    assert_title("*opened.json - Broadside");
    press_key(SDLK_y, KMOD_LCTRL);
    assert_title("opened.json - Broadside");
}

TEST(an_example_is_never_saved_over_the_users_file) {
    open_text(LINE);
    edit();
    const uint64_t edited = fingerprint();
    press_key(SDLK_5, 0);
    press_key(SDLK_s, KMOD_LCTRL);
    assert_string_equal(text_of("opened.json"), LINE);
    press_key(SDLK_z, KMOD_LCTRL);
    assert_int_equal(fingerprint(), edited);
    assert_title("*opened.json - Broadside");
}

TEST(failures_leave_the_scene_and_the_file_whole) {
    open_text(LINE);
    edit();
    const uint64_t edited = fingerprint();
    put_text("bad %s.json", "[[1,2],]");
    drop_file("bad %s.json");
    assert_contains(MESSAGE, "bad %s.json: line 1, column 8: a trailing comma");
    limit_file_size(20);
    press_key(SDLK_s, KMOD_LCTRL);
    limit_file_size(0);
    pass_time(9);
    assert_contains(MESSAGE, "Cannot save");
    assert_string_equal(text_of("opened.json"), LINE);
    assert_int_equal(fingerprint(), edited);
    assert_title("*opened.json - Broadside");
}

TEST(every_example_opens_cleanly_and_fires) {
    for (int number = 1; number <= EXAMPLE_SCENES; number++) {
        struct scene_reading reading = {0};
        assert_true(example_read(number, &reading));
        assert_string_equal(reading.warning.text, "");
        open_example(number);
        assert_int_equal(fingerprint(), scene_fingerprint(&reading.scene));
        pass_time(10);
        assert_true(salvos_fired() > 0);
        scene_free(&reading.scene);
    }
    assert_int_equal(count_files("unsaved-*"), 0);
}

TEST(unsaved_work_is_offered_at_the_next_start) {
    open_text(LINE);
    edit();
    const uint64_t edited = fingerprint();
    relaunch();
    assert_non_null(find_widget("Restore"));
    relaunch();
    click_widget("Restore");
    assert_int_equal(fingerprint(), edited);
    assert_title("*opened.json - Broadside");
    assert_int_equal(count_files("unsaved-*/*.json"), 1);
    press_key(SDLK_s, KMOD_LCTRL);
    relaunch();
    assert_null(find_widget("Restore"));
    assert_int_equal(count_files("unsaved-*"), 0);
}

TEST(work_left_for_another_scene_is_kept_too) {
    edit();
    press_key(SDLK_2, 0);
    press_key(SDLK_f, 0);
    press_key(SDLK_3, 0);
    relaunch();
    click_widget("Choose…");
    click_widget("Discard all 2");
    click_widget("Yes, discard");
    assert_int_equal(count_files("unsaved-*"), 0);
}

TEST(all_kept_work_is_in_one_list_to_choose_from) {
    uint64_t kept[3];
    for (int i = 0; i < 3; i++) {
        press_key(SDLK_1 + i, 0);
        press_key(SDLK_f, 0);
        kept[i] = fingerprint();
    }
    relaunch();
    click_widget("Choose…");
    /* The lowest row is the oldest. */
    click_widget("Restore");
    assert_int_equal(fingerprint(), kept[0]);
    click_widget("File");
    click_widget("Unsaved work…");
    click_widget("Restore");
    assert_int_equal(fingerprint(), kept[1]);
    assert_int_equal(app->recovery.offer_count, 1);
}

TEST(work_that_the_first_release_kept_is_offered_with_its_file) {
    assert_int_equal(mkdir("unsaved-abcdef", 0700), 0);
    put_text("unsaved-abcdef/000001.json", LINE);
    assert_int_equal(symlink("0 /somewhere/my ship.json", "unsaved-abcdef/000001.json.from"), 0);
    relaunch();
    click_widget("Restore");
    assert_title("*my ship.json - Broadside");
    assert_int_equal(count_files("unsaved-abcdef"), 0);
}

TEST(a_copy_that_failed_is_tried_again_at_quit) {
    edit();
    const uint64_t edited = fingerprint();
    limit_file_size(20);
    pass_time(1);
    limit_file_size(0);
    assert_contains(MESSAGE, "Cannot keep a copy");
    relaunch();
    click_widget("Restore");
    assert_int_equal(fingerprint(), edited);
}

TEST(a_double_click_discards_one_scene) {
    edit();
    press_key(SDLK_2, 0);
    press_key(SDLK_f, 0);
    relaunch();
    click_widget("Choose…");
    SDL_FRect first = box_of("Discard");
    first.y -= 64;
    const vec2s at = rect_center(first);
    for (Uint8 clicks = 1; clicks <= 2; clicks++) {
        input_handle(&input, app,
                     &(SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN,
                                             .button = LEFT,
                                             .clicks = clicks,
                                             .x = (int)at.x,
                                             .y = (int)at.y}});
    }
    assert_int_equal(count_files("unsaved-*/*.json"), 1);
}

TEST(a_save_leaves_alone_a_file_that_has_changed_since) {
    for (int restored = 0; restored < 2; restored++) {
        open_text(LINE);
        edit();
        put_text("opened.json", "[[0,0],[555,0]]");
        if (restored) {
            relaunch();
            click_widget("Restore");
        }
        press_key(SDLK_s, KMOD_LCTRL);
        assert_string_equal(text_of("opened.json"), "[[0,0],[555,0]]");
        assert_contains(MESSAGE, "has changed");
        assert_title(restored ? "opened-3.json - Broadside" : "opened-2.json - Broadside");
        press_key(SDLK_s, KMOD_LCTRL);
        assert_int_equal(count_files("opened*"), 2 + restored);
    }
}

TEST(undoing_an_example_brings_back_the_view_and_overlays) {
    click_widget("Sides");
    press_key(SDLK_8, 0);
    assert_int_equal(app->viewer.camera_control.view, VIEW_TILTED);
    press_key(SDLK_z, KMOD_LCTRL);
    assert_int_equal(app->viewer.camera_control.view, VIEW_TOP);
    assert_int_equal(app->viewer.overlays, DEFAULT_OVERLAYS | OVERLAY(SIDES));
    press_key(SDLK_y, KMOD_LCTRL);
    assert_int_equal(app->viewer.camera_control.view, VIEW_TILTED);
}

TEST(a_stroke_drawn_over_any_example_is_shown) {
    for (int example = 0; example < EXAMPLE_SCENES; example++) {
        open_example(example + 1);
        pass_time(1);
        drag(xy(20, 420), xy(300, 400), LEFT);
        assert_true(app->viewer.overlays & OVERLAY(STROKE) &&
                    app->viewer.overlays & OVERLAY(CHORD));
    }
}

TEST(a_running_windows_work_is_not_offered_to_another) {
    edit();
    pass_time(1);
    assert_int_equal(count_files("unsaved-*/*.json"), 1);
    struct recovery other = {0};
    recovery_start(&other, "./");
    assert_int_equal(other.offer_count, 0);
    recovery_stop(&other);
    press_key(SDLK_z, KMOD_LCTRL);
    pass_time(1);
    assert_int_equal(count_files("unsaved-*/*"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        APP_TEST(a_saved_scene_gives_the_identical_trace),
        APP_TEST(exports_and_screenshots_overwrite_nothing),
        APP_TEST(the_title_follows_saves_through_undo),
        APP_TEST(an_example_is_never_saved_over_the_users_file),
        APP_TEST(failures_leave_the_scene_and_the_file_whole),
        APP_TEST(every_example_opens_cleanly_and_fires),
        APP_TEST(unsaved_work_is_offered_at_the_next_start),
        APP_TEST(work_left_for_another_scene_is_kept_too),
        APP_TEST(all_kept_work_is_in_one_list_to_choose_from),
        APP_TEST(work_that_the_first_release_kept_is_offered_with_its_file),
        APP_TEST(a_copy_that_failed_is_tried_again_at_quit),
        APP_TEST(a_double_click_discards_one_scene),
        APP_TEST(a_save_leaves_alone_a_file_that_has_changed_since),
        APP_TEST(undoing_an_example_brings_back_the_view_and_overlays),
        APP_TEST(a_stroke_drawn_over_any_example_is_shown),
        APP_TEST(a_running_windows_work_is_not_offered_to_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
