/* The app in a browser, with a page that only takes notes. */
#include "commands.h"
#include "driver.h"
#include "examples.h"
#include "files.h"
#include "tab.h"

static struct phrase picked;
static const char *reply;

static void pick_file(const char *extensions) {
    picked = phrase("%s", extensions);
}

static bool share_link(file_writer *writer, const void *subject) {
    struct problem problem;
    return file_replace("link", writer, subject, &problem);
}

static bool ask(const char *question, char *answer, size_t size) {
    assert_string_equal(question, "Speed, in m/s");
    return reply && snprintf(answer, size, "%s", reply) >= 0;
}

static void enter_page(void) {
    static const struct page PAGE = {.pick_file = pick_file, .share_link = share_link, .ask = ask};
    app->page = &PAGE;
}

static void choose(const char *item) {
    click_widget("File");
    click_widget(item);
}

static void follow_link(void) {
    command_run(app, COMMAND(DO_OPEN_LINK, "link"));
    pass_time(1);
}

TEST(a_link_brings_each_example_back_as_it_was_seen) {
    enter_page();
    for (int example = 1; example <= 12; example++) {
        open_example(example);
        const uint64_t scene = fingerprint();
        const struct view_settings settings = viewer_view_settings(&app->viewer);
        choose("Copy link");
        choose("New");
        follow_link();
        assert_int_equal(fingerprint(), scene);
        assert_int_equal(app->viewer.overlays, settings.overlays);
        assert_int_equal(app->viewer.camera_control.view, settings.view);
        assert_int_equal(app->workspace.document.origin.example, example);
    }
}

TEST(a_link_to_the_unsaved_scene_on_show_leaves_it_its_file) {
    enter_page();
    open_text("{\"points\": [[0, 0], [9, 9]]}");
    press_key(SDLK_f, 0);
    choose("Copy link");
    follow_link();
    assert_string_equal(frame_title(app).text, "*opened.json - Broadside");
}

TEST(a_bad_link_names_its_fault_and_changes_nothing) {
    open_example(2);
    const uint64_t scene = fingerprint();
    put_text("link", "top\nnone\n{\"points\": [], \"speed\": -1}");
    follow_link();
    assert_contains(MESSAGE, "link's scene: speed");
    put_text("link", "no lines");
    follow_link();
    assert_contains(MESSAGE, "Cannot open the link");
    assert_int_equal(fingerprint(), scene);
}

TEST(a_link_with_a_later_versions_view_still_opens) {
    put_text("link", "crowsnest\nnone,wind\nexample 99-storm.json\n{\"points\": [[0, 0], [9, 9]]}");
    follow_link();
    assert_int_equal(SHIP.point_count, 2);
    assert_int_equal(app->viewer.camera_control.view, VIEW_TOP);
    assert_int_equal(app->workspace.document.origin.example, 0);
}

TEST(only_a_page_has_links_and_a_log_has_none) {
    click_widget("File");
    assert_null(find_widget("Copy link"));
    assert_string_equal(find_widget("New")->value.text, "Ctrl+N");
    enter_page();
    assert_string_equal(find_widget("New")->value.text, "");
    press_key(SDLK_ESCAPE, 0);
    open_example(EXAMPLE_COUNT);
    choose("Copy link");
    assert_contains(MESSAGE, "not a log");
    assert_int_equal(count_files("link"), 0);
}

TEST(the_page_picks_files_and_a_download_needs_only_a_name) {
    enter_page();
    choose("Open…");
    assert_contains(picked.text, ".json,.csv");
    assert_int_equal(app->ui.sheet, SHEET_NONE);

    open_example(EXAMPLE_COUNT);
    picked = phrase("%s", "");
    click_widget("Open it again…");
    assert_contains(picked.text, ".csv");

    choose("New");
    choose("Save as…");
    assert_null(find_widget("Up"));
    type_text("folder/a");
    click_widget("Download");
    assert_contains(app->ui.chooser.complaint.text, "name alone");
    press_key(SDLK_a, KMOD_LCTRL);
    type_text("a");
    put_text("a.json", "the browser would number the new one");
    click_widget("Download");
    assert_string_equal(MESSAGE, "Downloaded a.json");
}

TEST(the_page_asks_for_a_number_that_a_finger_taps) {
    static const struct {
        const char *reply;
        double speed;
    } CASES[] = {{"42", 42}, {NULL, 42}, {"fast", 42}, {"7 m/s", 7}};
    enter_page();
    use_device(1280, 720);
    const vec2s at = glms_vec2_div(along(box_of("Speed"), 1.2f), app->viewer.screen.size);
    for (size_t i = 0; i < LENGTH_OF(CASES); i++) {
        reply = CASES[i].reply;
        for (Uint32 type = SDL_FINGERDOWN; type <= SDL_FINGERUP; type++) {
            send_event((SDL_Event){.tfinger = {.type = type, .x = at.x, .y = at.y, .windowID = 1}});
        }
        assert_near(SHIP.speed, CASES[i].speed, 0);
        assert_false(ui_takes_text(&app->ui));
    }
}

TEST(a_phone_on_its_side_shows_the_whole_file_menu) {
    enter_page();
    use_device(844, 390);
    tap_widget("File");
    assert_true(box_of("New").h == 44 && box_of("Copy link").h == 44);
    tap_widget("Copy link");
    assert_int_equal(count_files("link"), 1);
}

TEST(a_download_that_was_cancelled_can_be_had_again_but_is_not_announced) {
    enter_page();
    open_text("[[0, 0], [9, 9]]");
    press_key(SDLK_RIGHTBRACKET, 0);
    const uint64_t scene = fingerprint();
    choose("Save");
    assert_int_equal(remove("opened.json"), 0);
    relaunch();
    assert_null(find_widget("Restore"));
    choose("Unsaved work…");
    click_widget("Restore");
    assert_int_equal(fingerprint(), scene);
    assert_int_equal(count_files("downloaded*"), 0);
}

/* The first goes east and the second north, which is up. */
TEST(untitled_work_is_told_apart_by_its_shape_and_by_words_that_fit_a_phone) {
    static const vec2s ENDS[] = {{{600, 500}}, {{200, 100}}};
    for (size_t i = 0; i < LENGTH_OF(ENDS); i++) {
        press_key(SDLK_n, KMOD_LCTRL);
        pass_time(1);
        drag(xy(200, 500), ENDS[i], LEFT);
    }
    relaunch();
    use_device(390, 844);
    tap_widget("Choose…");
    frame_lay_out(app);
    const struct widgets *widgets = &app->ui.widgets;
    int outlines = 0, lines = 0;
    for (const struct widget *at = widgets->at; at < widgets->at + widgets->count; at++) {
        if (at->kind == WIDGET_OUTLINE) {
            const vec2s end = at->outline->route[at->outline->route_count - 1];
            assert_near(glms_vec2_distance(end, outlines++ ? xy(1, 0) : xy(0, -1)), 0, 0.01);
        } else if (outlines > 0 && at->kind == WIDGET_READOUT) {
            assert_true(text_width(widgets->atlas, TEXT_BODY, at->label.text) <= at->box.w);
            lines++;
        }
    }
    assert_true(outlines == 2 && lines == 4);
}

static struct tab_memory memory;

static void open_tab(void) {
    enter_page();
    assert_false(tab_memory_recall(&memory, app, "."));
}

static bool reload(void) {
    pass_time(1);
    tab_memory_update(&memory, app, true);
    relaunch();
    enter_page();
    return tab_memory_recall(&memory, app, ".");
}

TEST(a_reload_shows_the_same_scene_from_the_same_place) {
    open_tab();
    open_example(2);
    press_key(SDLK_v, 0);
    press_key(SDLK_c, 0);
    press_key(SDLK_LEFT, 0);
    move_to(xy(200, 300));
    turn_wheel(3);
    pass_time(1);
    const uint64_t scene = fingerprint();
    const unsigned overlays = app->viewer.overlays;
    const vec3s point = {{30, 0, 20}};
    const vec2s seen = on_screen(point);
    assert_true(reload());
    assert_int_equal(fingerprint(), scene);
    assert_int_equal(app->viewer.overlays, overlays);
    assert_int_equal(app->workspace.document.origin.example, 2);
    assert_seen_at(point, seen);
    assert_string_equal(frame_title(app).text, "Untitled - Broadside");
    assert_int_equal(count_files("unsaved-*/*"), 0);
}

TEST(a_reload_brings_unsaved_work_back_and_leaves_one_copy) {
    open_tab();
    open_text("{\"points\": [[0, 0], [9, 9]]}");
    for (int waypoints = 4; waypoints <= 5; waypoints++) {
        press_key(SDLK_RIGHTBRACKET, 0);
        assert_true(reload());
        assert_int_equal(SHIP.max_waypoints, waypoints);
        assert_string_equal(frame_title(app).text, "*opened.json - Broadside");
        assert_int_equal(count_files("unsaved-*/*.json"), 1);
        assert_int_equal(app->recovery.offer_count, 0);
    }
}

TEST(a_reload_opens_the_example_log_again_and_asks_for_any_other) {
    open_tab();
    open_example(EXAMPLE_COUNT);
    assert_true(reload());
    assert_non_null(document_log(&app->workspace.document));
    put_text("game.csv", "# axes: unity\nx,z,hx,hz,tx,tz,side\n0.0,0,0.0,1,5.0,0,right\n");
    drop_file("game.csv");
    assert_non_null(document_log(&app->workspace.document));
    assert_false(reload());
    assert_contains(MESSAGE, "game.csv. Open it again");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        APP_TEST(a_link_brings_each_example_back_as_it_was_seen),
        APP_TEST(a_link_to_the_unsaved_scene_on_show_leaves_it_its_file),
        APP_TEST(a_bad_link_names_its_fault_and_changes_nothing),
        APP_TEST(a_link_with_a_later_versions_view_still_opens),
        APP_TEST(only_a_page_has_links_and_a_log_has_none),
        APP_TEST(the_page_picks_files_and_a_download_needs_only_a_name),
        APP_TEST(the_page_asks_for_a_number_that_a_finger_taps),
        APP_TEST(a_phone_on_its_side_shows_the_whole_file_menu),
        APP_TEST(a_download_that_was_cancelled_can_be_had_again_but_is_not_announced),
        APP_TEST(untitled_work_is_told_apart_by_its_shape_and_by_words_that_fit_a_phone),
        APP_TEST(a_reload_shows_the_same_scene_from_the_same_place),
        APP_TEST(a_reload_brings_unsaved_work_back_and_leaves_one_copy),
        APP_TEST(a_reload_opens_the_example_log_again_and_asks_for_any_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
