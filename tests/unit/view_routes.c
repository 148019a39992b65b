/* Strokes, routes, handles and labels, by their pixels. */
#include "view_stage.h"
#include "world.h"

#define ARCH "'points':[[-80,0],[0,60],[80,0]]"

TEST(the_ship_at_rest_leaves_the_last_waypoint_in_sight) {
    stage_open("{" ARCH "}", 0);
    stage_paint();
    const vec2s end = on_screen(ground(80, 0));
    const int before = find_color(COLOR_WAYPOINT, end, WAYPOINT_RADIUS + 1).count;
    stage_seek(60);
    stage_paint();
    assert_true(before > 20);
    assert_true(find_color(COLOR_WAYPOINT, end, WAYPOINT_RADIUS + 1).count >= before * 9 / 10);
}

TEST(a_label_keeps_off_a_line_at_any_angle) {
    struct problem problem;
    for (int degrees = 0; degrees < 180; degrees += 5) {
        const vec2s middle = rect_center(STAGE_VIEWPORT);
        const vec2s along = xy_around(xy(0, 0), 1, glm_rad((float)degrees));
        assert_true(canvas_begin(&stage.canvas, 1, &problem));
        labels_begin(&stage.labels, STAGE_VIEWPORT);
        labels_avoid_line(&stage.labels, xy_step(middle, along, -200), xy_step(middle, along, 200));
        labels_add(&stage.labels,
                   (struct label){phrase("farthest: 60.8 m"), middle, 5, COLOR_TEXT, RANK_MAIN});
        labels_draw(&stage.labels, &stage.canvas);
        assert_int_equal(stage.labels.obstacle_count, 1);
        for (int step = -200; step <= 200; step++) {
            assert_false(
                rect_holds(stage.labels.obstacles[0], xy_step(middle, along, (float)step)));
        }
    }
}

TEST(a_handle_can_be_held_only_where_it_is_drawn) {
    stage_open("{" ARCH ",'tangent_size':30}", OVERLAY(HANDLES));
    stage_paint();
    const struct lens lens = stage_lens();
    const vec2s knob = on_screen(plan_handle(planned_first_plan(stage.world.planned), 1));
    assert_true(world_shows_handle(&stage.world, &lens, 1));
    assert_false(world_shows_handle(&stage.world, &lens, 0)); /* it has no length */
    assert_false(world_shows_handle(&stage.world, &lens, 4));
    const int at_rest = find_color(COLOR_HANDLE, knob, 9).count;
    assert_true(at_rest > 0);
    stage.world.hovered = (struct thing){THING_HANDLE, 1};
    stage_paint();
    assert_true(find_color(COLOR_HANDLE, knob, 9).count > at_rest + 50);
    stage.world.selected = stage.world.hovered;
    stage_paint();
    assert_true(find_color(COLOR_TEXT, knob, 9).count > 10);
    stage.world.overlays = 0;
    assert_false(world_shows_handle(&stage.world, &lens, 1));
}

TEST(the_most_cubics_draw_in_bounded_work_and_show_the_selections_handles) {
    static struct scene scene;
    scene = scene_default();
    assert_true(course_reserve(&scene.units[scene_ship(&scene, 0)].course, MAX_POINTS));
    scene.units[scene_ship(&scene, 0)].course.mode = KEEL_MODE_CURVES;
    scene.units[scene_ship(&scene, 0)].course.point_count = MAX_POINTS;
    uint64_t seed = 3;
    for (int i = 0; i < MAX_POINTS; i++) {
        scene.units[scene_ship(&scene, 0)].course.points[i] = random_point(&seed, 100, 0);
    }
    stage_take(&scene, DEFAULT_OVERLAYS);
    scene_free(&scene);
    stage.world.selected = (struct thing){THING_WAYPOINT, 500};
    stage_draw();
    assert_true(stage.canvas.count < 120000);
    assert_contains(text_starting("The route"), "too dense");
    const struct lens lens = stage_lens();
    assert_true(world_shows_handle(&stage.world, &lens, 999));
    assert_true(world_shows_handle(&stage.world, &lens, 1000));
    assert_false(world_shows_handle(&stage.world, &lens, 2000));
}

/* The parabola z = x² / 100. */
TEST(an_outline_stays_within_a_fraction_of_a_pixel_at_any_zoom) {
    stage_open("{'mode':'bezier','points':[[-100,100],[0,-100],[100,100]]}", 0);
    stage.camera_control.focus = ground(0, 0);
    for (int level = 0; level < 4; level++) {
        stage.camera_control.span /= level > 0 ? 5 : 1;
        const struct lens lens = stage_lens();
        const struct route_outline *outline =
            outline_trace(&lens, planned_first_plan(stage.world.planned)->keel->route, INFINITY);
        assert_in_range(outline->count, 17, 600);
        for (size_t i = 1; i < outline->count; i++) {
            const vec3s middle = glms_vec3_center(outline->points[i - 1], outline->points[i]);
            assert_true(outline->distances[i] > outline->distances[i - 1]);
            if (glms_vec3_norm(middle) < stage.camera_control.span / 2) {
                assert_near(middle.z, middle.x * middle.x / 100, 0.5 / lens_zoom_at(&lens, middle));
            }
        }
    }
}

TEST(only_the_unit_in_hand_shows_its_waypoints) {
    stage_open("{" ARCH ",'targets':[{'points':[[-50,-30],[50,-30]]}]}", 0);
    for (size_t place = 0; place < 2; place++) {
        const int unit = stage.world.planned->scene.ids[place];
        stage.world.unit = unit;
        stage_paint();
        assert_int_equal(find_color(COLOR_WAYPOINT, on_screen(ground(0, 60)), 12).count > 0,
                         unit == scene_ship(&stage.world.planned->scene, 0));
        assert_int_equal(find_color(COLOR_WAYPOINT, on_screen(ground(50, -30)), 12).count > 0,
                         unit == scene_target(&stage.world.planned->scene, 0));
    }
}

TEST(a_small_deviation_is_not_a_warning) {
    stage_open("[[0,0],[30,0.5],[60,0],[100,0]]", OVERLAY(DEVIATION));
    stage_paint();
    assert_int_equal(find_color(COLOR_FAULT, rect_center(STAGE_VIEWPORT), 500).count, 0);
    stage_open("[[0,0],[30,50],[60,-45],[100,0]]", OVERLAY(DEVIATION));
    stage_paint();
    assert_true(find_color(COLOR_FAULT, rect_center(STAGE_VIEWPORT), 500).count > 50);
}

TEST(hatching_needs_the_sides_overlay) {
    stage_open("[[-50,0],[-50,50]]", OVERLAY(COMPARE));
    stage_draw();
    assert_string_equal(text_starting("Tutorial"), "");
    stage.world.overlays |= OVERLAY(SIDES);
    stage_draw();
    assert_contains(text_starting("Tutorial"), "hatched");
}

TEST(a_hook_is_no_pause_however_close_the_points) {
    stage_open("{'points':[[0,0],[50,0],[96,0],[97,0],[98,0],[99,0],[100,0],[99.2,0.3],[98.4,0.5],"
               "[97.6,0.6]],'jitter':5}",
               OVERLAY(STROKE));
    stage_draw();
    assert_string_equal(text_starting("hook"), "hook left out");
    assert_string_equal(text_starting("pause"), "");
}

TEST(the_hands_doings_are_pointed_out) {
    stage_open("{'points':[[0,0],[50,0],[100,0],[99.6,0.3],[99.2,0.5]],'jitter':2}",
               OVERLAY(STROKE));
    stage.world.hovered.kind = THING_SHIP;
    stage_draw();
    assert_string_equal(text_starting("hook"), "hook left out");
    assert_contains(text_starting("Drag"), "order");
    assert_string_equal(text_starting("Release"), "");
    stage.world.ring_light = 1;
    stage_draw();
    assert_contains(text_starting("Release"), "ring");
}

/* The parabola again, which turns hardest at its vertex and barely at its ends. */
TEST(curvature_is_brightest_at_the_tightest_turn) {
    stage_open("{'mode':'bezier','points':[[-100,100],[0,-100],[100,100]]}", OVERLAY(CURVATURE));
    stage_paint();
    assert_true(stage.labels.has_ramp);
    assert_contains(text_starting("tightest"), "radius 50.0 m");
    const SDL_Color *ramp = stage.labels.ramp.colors;
    assert_true(color_gap(pixel_at(on_screen(ground(5, 0.25))), ramp[RAMP_COLORS - 1]) < 20);
    assert_true(color_gap(pixel_at(on_screen(ground(90, 81))), ramp[0]) < 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ship_at_rest_leaves_the_last_waypoint_in_sight),
        cmocka_unit_test(a_label_keeps_off_a_line_at_any_angle),
        cmocka_unit_test(a_handle_can_be_held_only_where_it_is_drawn),
        cmocka_unit_test(the_most_cubics_draw_in_bounded_work_and_show_the_selections_handles),
        cmocka_unit_test(an_outline_stays_within_a_fraction_of_a_pixel_at_any_zoom),
        cmocka_unit_test(only_the_unit_in_hand_shows_its_waypoints),
        cmocka_unit_test(a_small_deviation_is_not_a_warning),
        cmocka_unit_test(hatching_needs_the_sides_overlay),
        cmocka_unit_test(a_hook_is_no_pause_however_close_the_points),
        cmocka_unit_test(the_hands_doings_are_pointed_out),
        cmocka_unit_test(curvature_is_brightest_at_the_tightest_turn),
    };
    return cmocka_run_group_tests(tests, NULL, stage_close);
}
