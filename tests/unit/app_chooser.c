/* New, Open, Save As and Export, by key and by mouse. */
#include "driver.h"
#include "files.h"

#include <sys/stat.h>

enum { CTRL_SHIFT = KMOD_LCTRL | KMOD_LSHIFT };

static const char LINE[] = "[[0,0],[100,0]]";

#define COMPLAINT (app->ui.chooser.complaint.text)

static void enter_name(const char *name) {
    type_text(name);
    press_key(SDLK_RETURN, 0);
}

static void double_click(const char *label) {
    const vec2s at = rect_center(box_of(label));
    for (Uint8 clicks = 1; clicks <= 2; clicks++) {
        send_event((SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN,
                                          .button = LEFT,
                                          .clicks = clicks,
                                          .x = (int)at.x,
                                          .y = (int)at.y}});
    }
}

TEST(new_is_a_step_of_undo) {
    open_text(LINE);
    click_widget("File");
    click_widget("New");
    assert_int_equal(SHIP.point_count, 0);
    press_key(SDLK_z, KMOD_LCTRL);
    assert_int_equal(SHIP.point_count, 2);
}

TEST(the_mouse_finds_a_file_in_a_folder) {
    assert_int_equal(mkdir("fleet", 0700), 0);
    put_text("fleet/b.json", LINE);
    put_text("fleet/notes.md", "");
    click_widget("File");
    click_widget("Open…");
    double_click("fleet");
    assert_null(find_widget("notes.md"));
    click_widget("Up");
    assert_null(find_widget("b.json"));
    double_click("fleet");
    click_widget("b.json");
    click_widget("Open");
    assert_int_equal(SHIP.point_count, 2);
    assert_int_equal(app->ui.sheet, SHEET_NONE);
}

TEST(the_keys_reach_every_file_of_a_long_list) {
    for (int i = 0; i < 60; i++) {
        put_text(phrase("%02d.json", i).text, phrase("{\"speed\":%d}", 100 + i).text);
    }
    press_key(SDLK_o, KMOD_LCTRL);
    assert_null(find_widget("41.json"));
    for (int i = 0; i <= 41; i++) {
        press_key(SDLK_DOWN, 0);
    }
    assert_true(find_widget("41.json")->on);
    press_key(SDLK_RETURN, 0);
    assert_near(SHIP.speed, 141, 0);
}

TEST(save_as_takes_any_name_and_makes_it_the_scenes) {
    open_text(LINE);
    press_key(SDLK_s, CTRL_SHIFT);
    type_text("100%s rf");
    press_key(SDLK_f, 0);
    press_key(SDLK_LEFT, 0);
    enter_name("ей");
    assert_contains(text_of("100%s rейf.json"), "\"version\": 4");
    assert_int_equal(SHIP.tangents, KEEL_TANGENTS_CHAIN);
    press_key(SDLK_f, 0);
    press_key(SDLK_s, KMOD_LCTRL);
    assert_contains(text_of("100%s rейf.json"), "\"fit\"");
    assert_string_equal(text_of("opened.json"), LINE);
}

TEST(it_asks_before_replacing_a_file) {
    put_text("theirs.json", "precious");
    press_key(SDLK_s, CTRL_SHIFT);
    type_text("theirs");
    double_click("Save");
    assert_contains(COMPLAINT, "theirs.json is there already");
    click_widget("Keep it");
    assert_string_equal(text_of("theirs.json"), "precious");
    click_widget("Save");
    click_widget("Replace it");
    assert_contains(text_of("theirs.json"), "\"version\"");

    open_text(LINE);
    put_text("game.c", "int mine;");
    press_key(SDLK_e, CTRL_SHIFT);
    enter_name("game.c");
    assert_contains(COMPLAINT, "not an unedited export");
    click_widget("Replace it");
    assert_contains(text_of("game.c"), "Checksum: ");
}

TEST(a_save_that_fails_leaves_the_chooser_open) {
    press_key(SDLK_s, CTRL_SHIFT);
    enter_name("nowhere/a.json");
    assert_int_equal(app->ui.sheet, SHEET_CHOOSER);
    assert_contains(COMPLAINT, "Cannot write a.json");
}

TEST(a_file_that_will_not_open_leaves_the_chooser_open) {
    open_text(LINE);
    put_text("broken.json", "{");
    press_key(SDLK_o, KMOD_LCTRL);
    enter_name("broken.json");
    assert_int_equal(app->ui.sheet, SHEET_CHOOSER);
    assert_contains(COMPLAINT, "Cannot open broken.json");
    assert_int_equal(SHIP.point_count, 2);
}

TEST(each_form_is_exported_and_the_scene_keeps_its_file) {
    static const char *const FORMS[][3] = {{"Godot curve", "opened-route.tres", "Curve3D"},
                                           {"Unity knots", "opened-route.json", "tangentOut"},
                                           {"SVG drawing", "opened-route.svg", "<path"},
                                           {"Voyage log", "opened-route.csv", "time,x,y,z"},
                                           {"C program", "opened-route.c", "keel_fleet_step("},
                                           {"C# program", "opened-route.cs", "fleet.Step("}};
    open_text(LINE);
    for (size_t i = 0; i < LENGTH_OF(FORMS); i++) {
        press_key(SDLK_e, CTRL_SHIFT);
        click_widget(FORMS[i][0]);
        click_widget("Export");
        assert_contains(text_of(FORMS[i][1]), FORMS[i][2]);
    }
    assert_string_equal(frame_title(app).text, "opened.json - Broadside");
    press_key(SDLK_e, CTRL_SHIFT);
    enter_name("opened.json");
    assert_contains(COMPLAINT, "is the open file");
}

TEST(an_empty_scene_has_nothing_to_export) {
    press_key(SDLK_e, CTRL_SHIFT);
    assert_int_equal(app->ui.sheet, SHEET_NONE);
    assert_contains(MESSAGE, "no route to export");
}

TEST(a_form_that_cannot_hold_the_scene_says_why_and_another_still_can) {
    static const char *const CASES[][4] = {
        {"{\"targets\": [[9, 9]]}", "a.svg", "no route to export", "a.c"},
        {"{\"points\": [[0, 0], [0, 4000]], \"speed\": 1}", "b.cs", "at most an hour", "b.svg"}};
    for (size_t i = 0; i < LENGTH_OF(CASES); i++) {
        open_text(CASES[i][0]);
        press_key(SDLK_e, CTRL_SHIFT);
        enter_name(CASES[i][1]);
        assert_contains(COMPLAINT, CASES[i][2]);
        press_key(SDLK_ESCAPE, 0);
        press_key(SDLK_e, CTRL_SHIFT);
        enter_name(CASES[i][3]);
        assert_int_equal(count_files(CASES[i][1]), 0);
        assert_int_equal(count_files(CASES[i][3]), 1);
    }
}

TEST(a_file_that_is_no_scene_is_never_overwritten) {
    static const char *const NAMES[] = {"trace.json", "extra.json"};
    open_text(LINE);
    press_key(SDLK_e, KMOD_LCTRL);
    assert_int_equal(rename("opened-trace.json", NAMES[0]), 0);
    put_text(NAMES[1], "{\"points\":[[0,0],[9,9]],\"author\":\"me\"}");
    for (size_t i = 0; i < LENGTH_OF(NAMES); i++) {
        const uint64_t checksum = file_checksum(NAMES[i]);
        drop_file(NAMES[i]);
        click_at(xy(300, 600), LEFT);
        /* Work that is restored knows it too. */
        relaunch();
        click_widget("Restore");
        press_key(SDLK_s, KMOD_LCTRL);
        assert_int_equal(app->ui.sheet, SHEET_CHOOSER);
        enter_name(NAMES[i]);
        press_key(SDLK_RETURN, 0);
        assert_contains(COMPLAINT, "is the open file");
        press_key(SDLK_a, KMOD_LCTRL);
        enter_name(phrase("mine-%zu", i).text);
        press_key(SDLK_s, KMOD_LCTRL);
        assert_int_equal(app->ui.sheet, SHEET_NONE);
        assert_int_equal(file_checksum(NAMES[i]), checksum);
    }
    assert_int_equal(count_files("mine-*.json"), 2);
}

TEST(a_double_click_on_a_menu_is_one_action) {
    open_text(LINE);
    const uint64_t before = fingerprint();
    for (int item = 0; item < 2; item++) {
        click_widget("File");
        const vec2s at = along(box_of(item ? "Screenshot" : "Export the trace"), 0.3f);
        click_at(at, LEFT);
        click_again_at(at);
        assert_int_equal(fingerprint(), before);
    }
    click_at(xy(300, 600), LEFT);
    const uint64_t edited = fingerprint();
    relaunch();
    const vec2s restore = rect_center(box_of("Restore"));
    click_at(restore, LEFT);
    click_again_at(restore);
    assert_int_equal(fingerprint(), edited);
}

TEST(a_quick_second_click_counts_on_a_control_that_was_there) {
    open_text(LINE);
    press_key(SDLK_e, KMOD_LCTRL | KMOD_LSHIFT);
    click_widget("Voyage log");
    click_again_at(rect_center(box_of("Export")));
    assert_int_equal(count_files("opened-route.csv"), 1);

    click_widget("Loop");
    click_widget("Ping-pong");
    const vec2s undo = xy(1280 - 10 - 42, 22);
    click_at(undo, LEFT);
    click_again_at(undo);
    assert_non_null(find_widget("Stop"));
    assert_true(find_widget("Stop")->on);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        APP_TEST(new_is_a_step_of_undo),
        APP_TEST(the_mouse_finds_a_file_in_a_folder),
        APP_TEST(the_keys_reach_every_file_of_a_long_list),
        APP_TEST(save_as_takes_any_name_and_makes_it_the_scenes),
        APP_TEST(it_asks_before_replacing_a_file),
        APP_TEST(a_save_that_fails_leaves_the_chooser_open),
        APP_TEST(a_file_that_will_not_open_leaves_the_chooser_open),
        APP_TEST(each_form_is_exported_and_the_scene_keeps_its_file),
        APP_TEST(an_empty_scene_has_nothing_to_export),
        APP_TEST(a_form_that_cannot_hold_the_scene_says_why_and_another_still_can),
        APP_TEST(a_file_that_is_no_scene_is_never_overwritten),
        APP_TEST(a_double_click_on_a_menu_is_one_action),
        APP_TEST(a_quick_second_click_counts_on_a_control_that_was_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
