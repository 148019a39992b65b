/* What the overlays are told, against plain formulas. */
#include "evidence.h"
#include "view_stage.h"

static const struct plan *ship_plan(void) {
    return planned_first_plan(stage.world.planned);
}

/* 2 m/s² up to 10 m/s takes 5 s and 25 m, and braking the same: 15 s for 100 m. */
TEST(even_times_show_acceleration_whatever_the_head_start) {
    static const char *const SCENES[] = {
        "{'points':[[0,0],[100,0]],'acceleration':2}",
        "{'points':[[0,0],[100,0]],'acceleration':2,'head_start':7.3}"};
    for (size_t scene = 0; scene < LENGTH_OF(SCENES); scene++) {
        stage_open(SCENES[scene], 0);
        const struct even_times times =
            even_times_of(stage.world.planned, stage.world.unit, 0, 6, 100);
        assert_near(times.interval, 1, 0);
        assert_int_equal(times.count, 14);
        for (int i = 0; i < times.count; i++) {
            const double t = i + 1;
            const double x = t < 5 ? t * t : t < 10 ? 10 * t - 25 : 100 - (15 - t) * (15 - t);
            assert_near(
                even_times_mark(stage.world.planned, stage.world.unit, 0, times, i).pose.position.x,
                x, 0.01);
        }
    }
    stage_open("{'points':[[5,5]]}", 0);
    assert_int_equal(even_times_of(stage.world.planned, stage.world.unit, 0, 6, 100).count, 0);
}

/* An arc of 90° holds a target 20 m off the line for 20 m each way. */
TEST(a_battery_bears_within_its_arc_on_each_leg) {
    stage_open("{'points':[[0,0],[100,0]],'targets':[[50,20]],'arc':90,'at_end':'pingpong'}", 0);
    const struct world *world = &stage.world;
    assert_int_equal(
        bearing_at(world->planned, world->moment, scene_ship(&stage.world.planned->scene, 0), 29),
        KEEL_ON_LINE);
    assert_int_equal(
        bearing_at(world->planned, world->moment, scene_ship(&stage.world.planned->scene, 0), 31),
        KEEL_LEFT);
    assert_near(bearing_change(world->planned, world->moment,
                               scene_ship(&stage.world.planned->scene, 0), 65, 80),
                70, 0.1);
    stage_seek(12);
    assert_int_equal(
        bearing_at(world->planned, world->moment, scene_ship(&stage.world.planned->scene, 0), 31),
        KEEL_RIGHT);
}

/* The target sails south at 4 m/s, and crosses the ship's line at 25 s: half way along lap 3. */
TEST(bearing_goes_by_where_a_target_is_as_the_ship_passes) {
    stage_open("{'points':[[0,0],[100,0]],'at_end':'loop','arc':180,'lead':'none','range':500,"
               "'targets':[{'points':[[200,100],[200,-100]],'speed':4}]}",
               0);
    const struct world *world = &stage.world;
    assert_int_equal(
        bearing_at(world->planned, world->moment, scene_ship(&stage.world.planned->scene, 0), 90),
        KEEL_LEFT);
    for (int second = 21; second < 30; second += 4) {
        stage_seek(second);
        assert_near(bearing_change(world->planned, world->moment,
                                   scene_ship(&stage.world.planned->scene, 0), 5, 95),
                    50, 0.5);
        assert_int_equal(bearing_at(world->planned, world->moment,
                                    scene_ship(&stage.world.planned->scene, 0), 95),
                         KEEL_RIGHT);
    }
}

/* The parabola z = x² / 100, whose radius at its vertex is 50, turned three ways. */
TEST(the_tightest_circle_lies_inside_the_turn) {
    static const char *const SCENES[] = {
        "{'mode':'bezier','points':[[-100,100],[0,-100],[100,100]]}",
        "{'mode':'bezier','points':[[-100,-100],[0,100],[100,-100]]}",
        "{'mode':'bezier','points':[[100,-100],[-100,0],[100,100]]}"};
    const vec3s centers[] = {ground(0, 50), ground(0, -50), ground(50, 0)};
    struct turning_circle circle;
    for (size_t scene = 0; scene < LENGTH_OF(SCENES); scene++) {
        stage_open(SCENES[scene], 0);
        assert_true(tightest_circle(ship_plan(), &circle));
        assert_near(circle.radius, 50, 0.5);
        assert_ground(circle.center, centers[scene].x, centers[scene].z, 0.7);
        const struct sharpness_scale scale = sharpness_scale_of(ship_plan());
        assert_near(sharpness_at(ship_plan(), scale, ship_plan()->length / 2), 1, 0.01);
        /* At x = -50 the radius is 50 × 2^1.5, and the arc from the vertex is 57.39 m. */
        assert_near(sharpness_at(ship_plan(), scale, ship_plan()->length / 2 - 57.39),
                    1 - log(pow(2, 1.5)) / log(scale.gentle / 50), 0.01);
    }
    stage_open("[[0,0],[100,0]]", 0);
    assert_false(tightest_circle(ship_plan(), &circle));
}

TEST(a_miss_is_the_gap_from_the_waypoint_to_the_route) {
    stage_open("{'mode':'waypoints','points':[[0,0],[100,10],[110,-90]],'tangent_size':1,"
               "'turn_radius':30}",
               0);
    vec3s passing;
    double metres = 0;
    assert_false(waypoint_miss(ship_plan(), 0, &passing, &metres));
    assert_true(waypoint_miss(ship_plan(), 1, &passing, &metres));
    assert_near(hypotf(passing.x - 100, passing.z - 10), metres, 0.01);
}

static double measured(size_t index) {
    keel_pick pick;
    return measure_point(
               ship_plan(),
               &stage.world.planned->scene.units[scene_ship(&stage.world.planned->scene, 0)].course,
               index, &pick)
               ? pick.nearest.distance
               : -1;
}

TEST(a_point_is_measured_from_the_chord_that_it_last_competed_on) {
    stage_open("{'points':[[0,0],[0,50],[30,65],[80,80],[200,0]],'max_waypoints':4}", 0);
    /* (80, 80) wins on the whole chord, then (0, 50) on the diagonal up to it. */
    assert_near(measured(2), 35 / sqrt(2), 1e-4);

    /* (100, 0) is farthest from the ring's start, and (60, -50) from the way back. */
    stage_open("{'points':[[0,0],[50,30],[100,0],[60,-50],[10,-20]],'closed':true}", 0);
    assert_near(measured(4), 20, 1e-4);
}

TEST(a_hook_is_left_out_and_not_measured) {
    stage_open("{'points':[[0,0],[50,0],[100,0],[99.6,0.3],[99.2,0.5]],'jitter':2}", 0);
    const struct left_out run = left_out_before(
        ship_plan(),
        &stage.world.planned->scene.units[scene_ship(&stage.world.planned->scene, 0)].course,
        ship_plan()->keel->kept_count);
    assert_int_equal(run.first, 3);
    assert_int_equal(run.end, 5);
    assert_near(measured(4), -1, 0);
}

TEST(waypoints_added_to_keep_clear_are_not_put_down_to_the_metric) {
    stage_open("{'points':[[0,0],[0,40],[10,60],[50,70],[90,60],[100,40],[100,0]],"
               "'islands':[[[8,20],[40,20],[40,60],[14,52],[8,40]]]}",
               OVERLAY(COMPARE));
    stage_draw();
    assert_contains(text_starting("Triangles"), "added");
    assert_string_equal(text_starting("The line metric"),
                        "The line metric picks the same waypoints");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(waypoints_added_to_keep_clear_are_not_put_down_to_the_metric),
        cmocka_unit_test(even_times_show_acceleration_whatever_the_head_start),
        cmocka_unit_test(a_battery_bears_within_its_arc_on_each_leg),
        cmocka_unit_test(bearing_goes_by_where_a_target_is_as_the_ship_passes),
        cmocka_unit_test(the_tightest_circle_lies_inside_the_turn),
        cmocka_unit_test(a_miss_is_the_gap_from_the_waypoint_to_the_route),
        cmocka_unit_test(a_point_is_measured_from_the_chord_that_it_last_competed_on),
        cmocka_unit_test(a_hook_is_left_out_and_not_measured),
    };
    return cmocka_run_group_tests(tests, NULL, stage_close);
}
