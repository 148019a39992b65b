/* Arcs, shells, targets and aim, by their pixels. */
#include "allocations.h"
#include "view_stage.h"

#define CROSSING_TARGET "'targets':[{'points':[[-60,40],[60,40]],'speed':10}]"

static bool is_tinted(double x, double z) {
    return find_color(COLOR_WATER, on_screen(ground(x, z)), 3).count == 0;
}

TEST(the_lit_arc_is_tinted_to_its_range_and_no_farther) {
    stage_open("{'points':[[0,0],[1,0]],'targets':[[5,90],[0,-90]],'range':70,'arc':90}",
               OVERLAY(ARCS));
    stage_paint();
    assert_true(is_tinted(-24, 62));
    assert_true(is_tinted(43, 47));
    assert_false(is_tinted(-27, 69));
    assert_false(is_tinted(52, 43));
    assert_false(is_tinted(-24, -62));
}

/* Chords of 8° would miss the circle by 2 points. */
TEST(a_turrets_rim_is_round_however_large) {
    stage_open("{'points':[[0,0],[1,0]],'targets':[[0,90]],'range':100,"
               "'mounts':[{'bearing':0,'arc':360}]}",
               OVERLAY(ARCS));
    stage.camera_control.span = 45;
    for (int degrees = 10; degrees < 30; degrees++) {
        const vec3s way = ground(sin(degrees * GLM_PI / 180), cos(degrees * GLM_PI / 180));
        stage.camera_control.focus = glms_vec3_scale(way, 100);
        stage_paint();
        const vec2s rim = on_screen(stage.camera_control.focus);
        const SDL_Color tint = pixel_at(on_screen(glms_vec3_scale(way, 99)));
        assert_true(pixel_at(rim).r > tint.r + 40);
    }
}

static bool can_be_hit(vec3s place) {
    const struct unit_moment *gunner = &stage.world.moment->units[stage.world.gunner];
    bool can = false;
    for (size_t i = 0; i < gunner->mount_count; i++) {
        keel_shot shot;
        assert_int_equal(keel_mount_aim(&stage.world.planned->units[stage.world.gunner]->mounts[i],
                                        gunner->motion.pose, &(keel_target){.position = place},
                                        stage.world.planned->land, 0, &shot),
                         KEEL_OK);
        can |= shot.state == KEEL_MOUNT_READY;
    }
    return can;
}

/* A bay, a rock, an island across the turret's seam astern, and one that the ship stands on. */
TEST(the_blind_water_is_where_keel_would_hold_fire) {
    stage_open("{'points':[[0,0],[1,1]],'targets':[[90,90]],'range':140,'mounts':["
               "{'bearing':20,'arc':360,'range':100,'offset':[3,-5]},"
               "{'bearing':60,'arc':200,'offset':[-4,9]}],'islands':["
               "[[20,30],[20,70],[-40,70],[-40,30],[-32,30],[-32,62],[12,62],[12,30]],"
               "[[50,-4],[54,0],[50,4]],[[-60,-20],[-10,-50],[-40,-50]],"
               "[[-14,-14],[14,-14],[14,14],[-14,14]]]}",
               OVERLAY(BLIND) | OVERLAY(ARCS));
    stage.camera_control.focus = ground(0, 0);
    stage.camera_control.span = 300;
    stage_paint();
    int counts[2] = {0};
    for (int x = -120; x <= 120; x += 3) {
        for (int z = -120; z <= 120; z += 3) {
            const bool can = can_be_hit(ground(x, z));
            bool is_plain = hypot(x, z) < 125 &&
                            keel_land_distance(stage.world.planned->land, ground(x, z)) > 6;
            for (int i = 0; i < 4; i++) {
                is_plain &= can_be_hit(ground(x + (i & 1 ? 2 : -2), z + (i & 2 ? 2 : -2))) == can;
            }
            /* Of 20 pixels. Pink letters have a purple one here and there. */
            const int purple = find_color(HEX(0x402A66), on_screen(ground(x, z)), 2.5f).count;
            counts[can] += is_plain;
            require(!is_plain || (can ? purple < 3 : purple > 0), "%d pixels at %d, %d", purple, x,
                    z);
        }
    }
    assert_true(counts[false] > 1000 && counts[true] > 1000);
}

/* Fired at time 0, at 120 m/s. */
TEST(a_shell_is_in_the_same_place_whatever_the_camera) {
    stage_open("{'points':[[0,0],[1,0]],'targets':[[0,145]]}", 0);
    stage_seek(0.5);
    for (int i = 0; i < 4; i++) {
        stage_view(i % 2 ? VIEW_TILTED : VIEW_TOP);
        stage.camera_control.span *= 1.15f;
        stage_paint();
        const vec2s expected = on_screen(ground(0, 60));
        const struct patch balls = find_color(COLOR_SPARK, expected, 25);
        assert_true(balls.count > 8);
        assert_near(glms_vec2_distance(balls.center, expected), 0, 1.5);
    }
}

TEST(a_hit_leaves_its_target_as_plain_as_before) {
    stage_open("{'points':[[0,0],[1,0]],'targets':[[0,60]],'reload':9}", 0);
    const vec2s target = on_screen(ground(0, 60));
    stage_paint();
    const int before = find_color(COLOR_PORT, target, TARGET_RADIUS - 2).count;
    const SDL_Color beside = pixel_at(xy(target.x + 14, target.y + 5));
    stage_seek(0.55);
    stage_paint();
    assert_true(before > 50);
    assert_int_equal(find_color(COLOR_PORT, target, TARGET_RADIUS - 2).count, before);
    assert_true(color_gap(pixel_at(xy(target.x + 14, target.y + 5)), beside) > 60);
}

TEST(a_moving_target_is_a_ship_in_its_sides_colour_along_its_heading) {
    stage_open("{'points':[[0,0],[1,0]],'engaged':null," CROSSING_TARGET "}", 0);
    stage_seek(8);
    stage_paint();
    const vec2s at = on_screen(ground(20, 40));
    const float reach =
        0.4f * TARGET_HULL *
        ship_drawn_length(&stage.world.planned->scene, (struct camera[]){stage_lens().camera}) *
        STAGE_HEIGHT / stage.camera_control.span;
    assert_true(find_color(COLOR_PORT, xy(at.x + reach, at.y), 6).count > 0);
    assert_true(find_color(COLOR_PORT, xy(at.x - reach, at.y), 8).count > 0);
    assert_int_equal(find_color(COLOR_PORT, xy(at.x, at.y + reach), 3).count, 0);
}

/* At 6 s the target is 40 m abeam, at 10 m/s. Shells of 26 m/s meet it 40 / 24 s later. */
TEST(the_aim_point_is_drawn_where_shell_and_target_meet) {
    stage_open("{'points':[[0,0],[0.001,0]],'shell_speed':26,'reload':99," CROSSING_TARGET "}",
               OVERLAY(AIM));
    stage_seek(6);
    stage_paint();
    assert_string_equal(text_starting("aim"), "aim: 1.67 s of flight");
    const vec2s aim = on_screen(ground(400.0 / 24, 40));
    assert_true(find_color(COLOR_FLAME, xy(aim.x + 7, aim.y), 3).count > 0);

    stage.world.overlays = OVERLAY(COMPARE);
    stage_draw();
    assert_string_equal(text_starting("no lead: 1"), "no lead: 15.4 m off");
    assert_string_equal(text_starting("linear lead: 0."), "linear lead: 0.0 m off");
    assert_contains(text_starting("exact lead (in use)"), "1 of 1 hit");
    assert_contains(text_starting("no lead: 0"), "0 of 1 hit");
}

TEST(the_label_says_why_the_guns_hold) {
    stage_open("{'points':[[0,0],[1,0]],'shell_speed':5,'lead':'linear'," CROSSING_TARGET "}", 0);
    stage_seek(7);
    stage_draw();
    assert_contains(text_starting("left"), "be caught");
    stage_open("{'points':[[0,0],[1,0]],'arc':180,'shell_speed':30,"
               "'targets':[{'points':[[60,5],[60,-90]]}]}",
               0);
    stage_draw();
    assert_string_equal(text_starting("left"), "left · crossing");
}

TEST(a_steady_frame_allocates_nothing) {
    stage_open("{'points':[[0,0],[50,20],[10,5]],'turn_radius':9,'crowd':50," CROSSING_TARGET "}",
               ALL_OVERLAYS);
    stage_draw();
    for (int frame = 0; frame < 12; frame++) {
        stage_seek(frame);
        stage_view((enum view)(frame % VIEW_COUNT));
        stage.world.unit = frame % 2 ? scene_target(&stage.world.planned->scene, 0)
                                     : scene_ship(&stage.world.planned->scene, 0);
        const size_t before = allocations_made();
        stage_draw();
        assert_int_equal(allocations_made(), before);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lit_arc_is_tinted_to_its_range_and_no_farther),
        cmocka_unit_test(a_turrets_rim_is_round_however_large),
        cmocka_unit_test(the_blind_water_is_where_keel_would_hold_fire),
        cmocka_unit_test(a_shell_is_in_the_same_place_whatever_the_camera),
        cmocka_unit_test(a_hit_leaves_its_target_as_plain_as_before),
        cmocka_unit_test(a_moving_target_is_a_ship_in_its_sides_colour_along_its_heading),
        cmocka_unit_test(the_aim_point_is_drawn_where_shell_and_target_meet),
        cmocka_unit_test(the_label_says_why_the_guns_hold),
        cmocka_unit_test(a_steady_frame_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, stage_close);
}
