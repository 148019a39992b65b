/* Whatever the user does, the window shows what a fresh run of its saved scene gives. */
#include "driver.h"
#include "moments.h"
#include "world.h"

enum { GESTURES_PER_ROUND = 40 };

static uint64_t seed = 15;

static vec2s random_water(void) {
    return xy((float)random_between(&seed, 30, 950), (float)random_between(&seed, 70, 650));
}

static vec2s seen_or_any(vec3s point) {
    const struct lens lens = viewer_lens(&app->viewer);
    vec2s at;
    return lens_project(&lens, point, &at) && rect_holds(app->viewer.layout.water, at)
               ? at
               : random_water();
}

static vec2s random_unit(bool as_ship) {
    const size_t count = as_ship ? SCENE.ship_count : SCENE.target_count;
    if (count == 0) {
        return random_water();
    }
    const size_t number = random_below(&seed, count);
    return seen_or_any(
        moment_pose(&MOMENT, as_ship ? scene_ship(&SCENE, number) : TARGET_ID(number)).position);
}

/* One in eight is cancelled, and one has a key pressed in the middle. */
static void stroke_from(vec2s from) {
    const size_t accident = random_below(&seed, 8);
    press_at(from, LEFT);
    for (int i = 0; i < 3; i++) {
        move_to(glms_vec2_lerp(from, random_water(), 0.4f));
        frame_advance(app, 0.05);
        if (i == 1 && accident < 2) {
            press_key(accident == 0 ? SDLK_ESCAPE : "tfs"[random_below(&seed, 3)], 0);
        }
    }
    release(LEFT);
}

static void work_a_control(void) {
    frame_lay_out(app);
    const struct widget *widget = &app->ui.widgets.at[random_below(&seed, app->ui.widgets.count)];
    const enum action action = widget->command.action;
    if (action != DO_SHOW_SHEET && action != DO_BEGIN_TYPING && action != DO_FOLD &&
        !(action == DO_SET && widget->command.DO_SET.control == FIELD_CROWD)) {
        click_at(along(widget->box, (float)random_between(&seed, 0.2, 0.8)), LEFT);
    }
}

static void drag_a_grip(void) {
    click_at(random_unit(true), LEFT);
    app_settle(app);
    const struct world world = app_world(app);
    const struct lens lens = viewer_lens(&app->viewer);
    if (arc_grip_count(&world) > 0) {
        stroke_from(seen_or_any(
            arc_grip_place(&world, &lens, random_below(&seed, arc_grip_count(&world)))));
    }
}

static void scrub(void) {
    frame_lay_out(app);
    for (size_t i = 0; i < app->ui.widgets.count; i++) {
        if (app->ui.widgets.at[i].kind == WIDGET_TRACK) {
            click_at(along(app->ui.widgets.at[i].box, (float)random_between(&seed, 0, 0.5)), LEFT);
        }
    }
}

static void random_gesture(void) {
    static const char KEYS[] = " .,rtttslafmwxjogq-]\x1b\x7f\x7f";
    const size_t choice = random_below(&seed, 100);
    if (choice < 12) {
        stroke_from(random_unit(true));
    } else if (choice < 15) {
        stroke_from(random_water());
    } else if (choice < 27) {
        click_at(choice < 20 ? random_water() : random_unit(choice < 22),
                 choice == 21 || choice == 26 ? RIGHT : LEFT);
    } else if (choice < 32) {
        hold_modifiers(choice < 30 ? KMOD_LSHIFT : 0);
        stroke_from(random_unit(false));
        hold_modifiers(0);
    } else if (choice < 34) {
        hold_modifiers(KMOD_LSHIFT);
        click_at(random_unit(true), LEFT);
        hold_modifiers(choice % 2 ? KMOD_LSHIFT : 0);
        stroke_from(random_unit(true));
        hold_modifiers(0);
    } else if (choice < 36 && PLAN.waypoint_count > 0) {
        stroke_from(seen_or_any(PLAN.waypoints[random_below(&seed, PLAN.waypoint_count)]));
    } else if (choice < 37) {
        press_key(SDLK_i, 0);
        stroke_from(random_water());
    } else if (choice < 39) {
        drag_a_grip();
    } else if (choice < 52) {
        work_a_control();
    } else if (choice < 60) {
        scrub();
    } else if (choice < 68) {
        press_key(choice < 66 ? SDLK_z : SDLK_y, KMOD_LCTRL);
    } else if (choice < 83) {
        press_key(KEYS[random_below(&seed, sizeof KEYS - 1)], 0);
    } else {
        playback_pause(app->workspace.playback, false);
        frame_advance(app, random_between(&seed, 0, 1.5));
    }
}

static void assert_as_saved_and_run_afresh(struct playback *fresh) {
    static struct scene_reading reading;
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    scene_write(stream, &SCENE);
    fclose(stream);
    require(scene_parse(text, size, &reading) &&
                playback_take(fresh, &reading.scene, &reading.problem),
            "%s", reading.problem.text);
    playback_restart(fresh);
    playback_seek(fresh, MOMENT.tick);
    require(moment_digest(&MOMENT, &SCENE) == moment_digest(playback_moment(fresh), &reading.scene),
            "at tick %d of %s", (int)MOMENT.tick, text);
    assert_int_equal(scene_fingerprint(&reading.scene), fingerprint());
    /* The lines that edits reckon with are the fleet's. */
    struct station stations[MAX_UNITS];
    scene_lines_at(&SCENE, MOMENT.tick, stations);
    for (size_t i = 0; i < SCENE.ship_count; i++) {
        const int ship = scene_ship(&SCENE, i);
        require(stations[ship].leader == MOMENT.units[ship].leader, "ship %zu at tick %d of %s", i,
                (int)MOMENT.tick, text);
    }
    scene_free(&reading.scene);
    free(text);
}

TEST(after_every_gesture_the_window_is_a_fresh_run_of_its_scene) {
    size_t with_orders_and_shells = 0;
    const int rounds = rounds_or(10);
    for (int round = 0; round < rounds; round++) {
        struct playback *fresh = playback_create();
        assert_non_null(fresh);
        open_example((int[]){1, 10, 12, 13, 14}[round % 5]);
        pass_time(1);
        app->ui.panel.unfolded = round % 2 ? 1U << SECTION_FIRE : 1U << SECTION_SAIL;
        for (int i = 0; i < GESTURES_PER_ROUND; i++) {
            random_gesture();
            assert_true(app_settle(app));
            /* A crawl has put the clock far on, which only makes the test slow. */
            if (MOMENT.seconds > 60) {
                press_key(SDLK_r, 0);
            }
            assert_as_saved_and_run_afresh(fresh);
            with_orders_and_shells += scene_order_count(&SCENE) > 0 && MOMENT.shell_count > 0;
        }
        playback_destroy(fresh);
    }
    assert_true(with_orders_and_shells > (size_t)rounds * GESTURES_PER_ROUND / 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        APP_TEST(after_every_gesture_the_window_is_a_fresh_run_of_its_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
