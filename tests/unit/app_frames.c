#include "allocations.h"
#include "driver.h"
#include "examples.h"
#include "pixels.h"

TEST(port_is_on_the_ships_left_in_every_view) {
    static const char *const SCENES[] = {
        "{\"points\":[[0,0],[90,0]],\"targets\":[[9,50]],\"range\":1}",
        "{\"points\":[[0,0],[0,90]],\"targets\":[[-50,9]],\"range\":1}",
        "{\"points\":[[0,0],[-90,0]],\"targets\":[[9,-50]],\"range\":1}",
        "{\"points\":[[0,0],[0,-90]],\"targets\":[[50,9]],\"range\":1}"};
    for (size_t i = 0; i < LENGTH_OF(SCENES); i++) {
        open_text(SCENES[i]);
        for (int view = 0; view < VIEW_COUNT; view++) {
            const vec3s deck = {
                {0,
                 ship_drawn_length(&SCENE, (struct camera[]){viewer_lens(&app->viewer).camera}) /
                     10,
                 0}};
            const vec2s ship = on_screen(deck);
            const vec2s ahead =
                glms_vec2_sub(on_screen(glms_vec3_add(deck, SHIP_NOW.motion.pose.heading)), ship);
            const struct patch port = find_color(VERMILION, ship, 80);
            assert_true(port.count > 10);
            /* Screen y runs down, so what is left of `ahead` gives a negative cross product. */
            assert_true(glms_vec2_cross(ahead, glms_vec2_sub(port.center, ship)) < 0);
            assert_int_equal(find_color(GREEN, ship, 80).count, 0);
            press_key(SDLK_v, 0);
            pass_time(2);
        }
    }
}

TEST(a_battery_is_coloured_while_out_of_arc) {
    open_text("{\"points\":[[0,0],[50,0]],\"targets\":[[100,1]]}");
    const vec2s ship = on_screen(ground(0, 0));
    const struct patch port = find_color(VERMILION, ship, 50);
    assert_true(port.count > 10);
    assert_true(port.center.y < ship.y - 5);
    assert_true(find_color(GREY, ship, 50).center.y > ship.y + 5);
    assert_contains(find_widget("Left battery")->value.text, "out of arc");
    assert_int_equal(salvos_fired(), 0);
}

TEST(on_hidpi_the_target_lands_under_the_pointer) {
    app_resize(app, screen_make((SDL_Point){1000, 600}, (SDL_Point){2000, 1200}, 1));
    pass_time(0);
    click_at(xy(600, 200), LEFT);
    pass_time(2.95);
    press_key(SDLK_ESCAPE, 0);
    pass_time(3);
    const struct patch target = find_color(GREEN, xy(1200, 400), 100);
    assert_true(target.count > 200);
    assert_near(glms_vec2_distance(target.center, xy(1200, 400)), 0, 1);
}

TEST(a_line_covers_its_width_at_any_offset) {
    struct problem problem;
    for (int step = 0; step < 8; step++) {
        assert_true(canvas_begin(&app->canvas, 1, &problem));
        canvas_rect(&app->canvas, (SDL_FRect){0, 0, 16, 16}, HEX(0x000000));
        const float y = 7 + (float)step / 8;
        canvas_line(&app->canvas, xy(0, y), xy(16, y), 2.5f, HEX(0xffffff));
        SDL_Surface *picture = picture_draw(&app->canvas, 16, 16);
        double coverage = 0;
        double moment = 0;
        for (int row = 0; row < 16; row++) {
            const double value = (((const Uint32 *)picture->pixels)[row * 16 + 8] & 0xff) / 255.0;
            coverage += value;
            moment += value * (row + 0.5);
        }
        assert_near(coverage, 2.5, 0.02);
        assert_near(moment / coverage, y, 0.06);
        SDL_FreeSurface(picture);
    }
}

static uint64_t drawing(void) {
    uint64_t hash = 0;
    struct problem problem;
    frame_lay_out(app);
    assert_true(canvas_begin(&app->canvas, 1, &problem));
    const struct world world = app_world(app);
    const struct pen pen = {&app->canvas, viewer_lens(&app->viewer)};
    labels_begin(&app->labels, pen.lens.viewport);
    world_draw(&world, &pen, &app->labels);
    for (size_t i = 0; i < app->ui.widgets.count; i++) {
        if (app->ui.widgets.at[i].kind == WIDGET_PLOT) {
            plot_draw(&app->canvas, &app->ui.widgets.at[i]);
        }
    }
    for (size_t i = 0; i < app->canvas.count; i++) {
        hash = hash * 31 + app->canvas.vertices[i].color.r;
    }
    return hash;
}

TEST(every_overlay_draws_something) {
    for (int overlay = 0; overlay < OVERLAY_COUNT; overlay++) {
        open_example(overlay == SHOW_CONSTRUCTION ? 6 : overlay == SHOW_AIM ? 12 : 4);
        pass_time(3);
        app->viewer.overlays = 0;
        const uint64_t bare = drawing();
        app->viewer.overlays = 1U << overlay;
        require(drawing() != bare, "%s draws nothing", OVERLAYS[overlay].name);
    }
}

static const char *label_starting(const char *start) {
    for (size_t i = 0; i < app->labels.count; i++) {
        if (strncmp(app->labels.pending[i].phrase.text, start, strlen(start)) == 0) {
            return app->labels.pending[i].phrase.text;
        }
    }
    return "";
}

TEST(labels_give_the_winners_distance_and_a_hovered_points) {
    open_text("[[0,0],[40,25],[100,60],[200,0]]");
    move_to(on_screen(ground(40, 25)));
    pass_time(0);
    assert_string_equal(label_starting("farthest"), "farthest: 60.0 m");
    assert_string_equal(label_starting("point"), "point 1: 25.0 m");
}

TEST(the_chase_camera_has_no_jerk_on_a_cusp) {
    open_text("{\"mode\":\"waypoints\",\"points\":[[0,0],[100,0],[0,0]],\"speed\":25,"
              "\"at_end\":\"pingpong\"}");
    click_widget("Chase");
    pass_time(2);
    press_key(SDLK_SPACE, 0);
    struct camera last = viewer_lens(&app->viewer).camera;
    float last_turn = 0;
    float turned = 0;
    for (int frame = 0; frame < 14 * 60; frame++) {
        frame_advance(app, 1.0 / 60);
        const struct camera camera = viewer_lens(&app->viewer).camera;
        const float turn = camera.yaw - last.yaw;
        assert_near(turn, last_turn, glm_rad(0.7f));
        assert_true(glms_vec3_distance(camera.focus, last.focus) < 0.5f);
        turned += fabsf(turn);
        last = camera;
        last_turn = turn;
    }
    assert_true(turned > 2.5f * GLM_PIf);
}

TEST(a_change_of_view_glides) {
    open_text("[[0,0],[100,100],[200,0]]");
    for (int view = 0; view < VIEW_COUNT; view++) {
        vec2s last = on_screen(ground(0, 0));
        press_key(SDLK_v, 0);
        for (int frame = 0; frame < 60; frame++) {
            frame_advance(app, 1.0 / 60);
            assert_true(glms_vec2_distance(on_screen(ground(0, 0)), last) < 40);
            last = on_screen(ground(0, 0));
        }
    }
}

/* An order allocates, as it does in a game, and so does the first use of each checkpoint. */
TEST(a_steady_frame_allocates_nothing) {
    for (int example = 0; example < EXAMPLE_SCENES; example++) {
        open_example(example + 1);
        app->viewer.overlays = ALL_OVERLAYS;
        const struct script *script = &playback_planned_scene(app->workspace.playback)->script;
        const int64_t steady = script->orders[script->order_count - 1].tick + TICKS_PER_SECOND;
        size_t before = 0;
        for (int round = 0; round < 2; round++) {
            playback_seek(app->workspace.playback, steady);
            pass_time(0.1);
            before = allocations_made();
            for (int frame = 0; frame < 10; frame++) {
                pass_time(0.8);
            }
        }
        assert_int_equal(allocations_made(), before);
    }
}

TEST(a_dense_stroke_is_thinned_and_says_so) {
    assert_true(course_reserve(
        &document_edit(&app->workspace.document)->units[scene_ship(&SCENE, 0)].course, MAX_POINTS));
    SHIP.point_count = MAX_POINTS;
    for (int i = 0; i < MAX_POINTS; i++) {
        SHIP.points[i] = ground(i / 1000.0 - 50, i % 2 ? 40 : -40);
    }
    pass_time(0);
    assert_true(app->canvas.count < 30000);
    assert_contains(app->labels.legend[0].phrase.text, "too dense");
}

TEST(slow_frames_with_a_great_crowd_keep_time) {
    open_text("{\"points\":[[0,0],[300,0]],\"crowd\":100000}");
    press_key(SDLK_SPACE, 0);
    for (int frame = 0; frame < 4; frame++) {
        pass_time(0.75);
    }
    assert_near(SHIP_NOW.motion.pose.position.x, 30, 0.003);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        APP_TEST(port_is_on_the_ships_left_in_every_view),
        APP_TEST(a_battery_is_coloured_while_out_of_arc),
        APP_TEST(on_hidpi_the_target_lands_under_the_pointer),
        APP_TEST(a_line_covers_its_width_at_any_offset),
        APP_TEST(every_overlay_draws_something),
        APP_TEST(labels_give_the_winners_distance_and_a_hovered_points),
        APP_TEST(the_chase_camera_has_no_jerk_on_a_cusp),
        APP_TEST(a_change_of_view_glides),
        APP_TEST(a_steady_frame_allocates_nothing),
        APP_TEST(a_dense_stroke_is_thinned_and_says_so),
        APP_TEST(slow_frames_with_a_great_crowd_keep_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
