#include "driver.h"
#include "scene_file.h"
#include "world.h"

enum { MOST_EVENTS = 100000, EVENTS_PER_ROUND = 500 };

static uint64_t seed = 2026;

/* Often on something that reacts, and sometimes outside the window. */
static vec2s random_place(void) {
    frame_lay_out(app);
    const struct lens lens = viewer_lens(&app->viewer);
    vec2s at = xy((float)random_between(&seed, -100, app->viewer.screen.size.x + 100),
                  (float)random_between(&seed, -100, app->viewer.screen.size.y + 100));
    vec2s seen;
    const size_t choice = random_below(&seed, 8);
    const size_t unit = random_below(&seed, scene_unit_count(&SCENE));
    const struct thing things[] = {unit_thing(&SCENE, SCENE.ids[unit]),
                                   unit_thing(&SCENE, app->workspace.ship),
                                   {THING_WAYPOINT, random_below(&seed, PLAN.waypoint_count + 1)},
                                   {THING_HANDLE, random_below(&seed, 2 * PLAN.join_count + 1)}};
    const struct world world = app_world(app);
    if (choice == 4) {
        at = rect_center(app->ui.widgets.at[random_below(&seed, app->ui.widgets.count)].box);
    } else if (choice == 5 && arc_grip_count(&world) > 0) {
        at = lens_project(
                 &lens, arc_grip_place(&world, &lens, random_below(&seed, arc_grip_count(&world))),
                 &seen)
                 ? seen
                 : at;
    } else if (choice < LENGTH_OF(things) && workspace_has(&app->workspace, things[choice])) {
        at = lens_project(&lens, workspace_position(&app->workspace, things[choice]), &seen) ? seen
                                                                                             : at;
    }
    return at;
}

static void random_key(void) {
    static const char KEYS[] = " .,r[]]]fmmtsaivclnwxjogq-=1234567890h\b\r\x1b\x7f";
    static const char CHORDS[] = "zzzyaes";
    const size_t choice = random_below(&seed, 100);
    if (choice < 12) {
        /* Writing files is slow, and is tested elsewhere too. */
        press_key(CHORDS[random_below(&seed, choice == 0 ? 7 : 5)], KMOD_LCTRL);
    } else if (choice == 12 && random_below(&seed, 2) == 0) {
        drop_file(SOURCE_DIR "/assets/tutorial-bug.csv");
    } else if (choice < 20) {
        press_key(choice % 2 ? SDLK_HOME : SDLK_RIGHT + (int)random_below(&seed, 4), 0);
    } else {
        press_key(KEYS[random_below(&seed, sizeof KEYS - 1)], 0);
    }
}

/* A file chooser stays in the test's own folder, and not for long. */
static void work_chooser(void) {
    static const SDL_Keycode KEYS[] = {SDLK_LEFT, SDLK_BACKSPACE, SDLK_TAB,   SDLK_DELETE,
                                       SDLK_END,  SDLK_ESCAPE,    SDLK_ESCAPE};
    forget_buttons();
    type_text("é");
    press_key(KEYS[random_below(&seed, LENGTH_OF(KEYS))], 0);
    pass_time(0);
}

static void random_event(void) {
    static const Uint8 BUTTONS[] = {1, 1, 1, 1, 1, 2, 3, 3, 4};
    static const Uint16 MODIFIERS[] = {0, KMOD_LSHIFT, KMOD_LALT, KMOD_LCTRL};
    static const char *const TEXTS[] = {"1", "0", "9", "-", ".", "e3", "e-9", "auto", "é", "%s"};
    const size_t choice = random_below(&seed, 1000);
    const Uint8 button = BUTTONS[random_below(&seed, LENGTH_OF(BUTTONS))];
    if (app->ui.sheet == SHEET_CHOOSER) {
        work_chooser();
    } else if (choice < 350) {
        move_to(glms_vec2_add(app->viewer.pointer, xy((float)random_between(&seed, -25, 25),
                                                      (float)random_between(&seed, -25, 25))));
    } else if (choice < 400) {
        move_to(
            xy((float)random_between(&seed, -9999, 9999), (float)random_between(&seed, -999, 999)));
    } else if (choice < 570) {
        press_at(random_place(), button);
    } else if (choice < 800) {
        release(button);
    } else if (choice < 880) {
        random_key();
    } else if (choice < 910) {
        hold_modifiers(MODIFIERS[random_below(&seed, LENGTH_OF(MODIFIERS))]);
    } else if (choice < 940) {
        turn_wheel((float)random_between(&seed, -12, 12));
    } else if (choice < 975) {
        type_text(TEXTS[random_below(&seed, LENGTH_OF(TEXTS))]);
    } else if (choice < 980) {
        window_event(choice % 2 ? SDL_WINDOWEVENT_FOCUS_LOST : SDL_WINDOWEVENT_LEAVE);
    } else if (choice < 983) {
        const SDL_Point size = {(int)random_below(&seed, 2000), (int)random_below(&seed, 1200)};
        app_resize(app, screen_make(size, size, 1));
    } else if (choice < 985) {
        forget_buttons();
    } else {
        pass_time(random_between(&seed, 0, 0.5));
    }
}

static void assert_sound(void) {
    struct problem problem;
    if (!app->workspace.in_step) {
        scene_write(stdout, &SCENE);
    }
    require(app->workspace.in_step, "%s", MESSAGE);
    require(scene_check(&SCENE, &problem), "%s", problem.text);
    assert_true(isfinite(glms_vec3_norm(SHIP_NOW.motion.pose.position)));
    assert_near(glms_vec3_norm(SHIP_NOW.motion.pose.heading), 1, 1e-5);
    const struct camera camera = camera_control_camera(&app->viewer.camera_control);
    assert_true(isfinite(glms_vec3_norm(camera.focus) + camera.span + camera.yaw));
}

static void finish_input(void) {
    window_event(SDL_WINDOWEVENT_FOCUS_LOST);
    while (ui_takes_text(&app->ui)) {
        press_key(SDLK_ESCAPE, 0);
    }
}

TEST(random_input_keeps_the_scene_valid_and_undo_restores_it) {
    size_t steps_undone = 0;
    const int rounds = SDL_min(rounds_or(20), MOST_EVENTS / EVENTS_PER_ROUND);
    for (int round = 0; round < rounds; round++) {
        /* What the scene was whenever the history stood at each step, with nothing under way. */
        static uint64_t seen[MOST_EVENTS];
        for (int i = 0; i < EVENTS_PER_ROUND; i++) {
            if (input.gesture.kind == GESTURE_NONE) {
                seen[app->workspace.document.history.current] = fingerprint();
            } else {
                seen[app->workspace.document.history.current + 1] = 0;
            }
            const size_t end = app->workspace.document.history.end;
            const size_t current = app->workspace.document.history.current;
            random_event();
            assert_sound();
            /* One event can finish a drag and run a command, passing a step unseen. */
            if (app->workspace.document.history.current > current + 1 ||
                app->workspace.document.history.end != end) {
                seen[current + 1] = 0;
            }
        }
        finish_input();
        const uint64_t last = seen[app->workspace.document.history.current] = fingerprint();
        const size_t depth = SDL_min(
            app->workspace.document.history.current - app->workspace.document.history.oldest, 30);
        for (size_t i = 0; i < depth; i++) {
            press_key(SDLK_z, KMOD_LCTRL);
            if (seen[app->workspace.document.history.current]) {
                assert_int_equal(fingerprint(), seen[app->workspace.document.history.current]);
                steps_undone++;
            }
        }
        for (size_t i = 0; i < depth; i++) {
            press_key(SDLK_y, KMOD_LCTRL);
        }
        assert_int_equal(fingerprint(), last);
    }
    assert_true(steps_undone > 20 * (size_t)rounds);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        APP_TEST(random_input_keeps_the_scene_valid_and_undo_restores_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
