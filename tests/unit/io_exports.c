#include "export_forms.h"
#include "godot.h"
#include "logs.h"

#include <jansson.h>

static const char CURVES[] =
    "{\"mode\": \"curves\", \"points\": [[0, 1, 0], [10, 2, 20], [30, 3, 40], "
    "[50, 4, 40], [70, 5, 45], [90, 6, 20], [100, 7, -10]]}";
static const char RING[] = "{\"mode\": \"waypoints\", \"closed\": true, \"at_end\": \"loop\", "
                           "\"points\": [[60, 0], [-30, 52], [-30, -52]], \"targets\": [[5, 5]]}";

static FILE *exported(const struct planned_scene *planned, const char *name) {
    struct problem problem;
    const struct export_form *form = export_form_for(name, &problem);
    require(form, "%s", problem.text);
    FILE *stream = new_stream();
    form->write(stream, planned);
    return stream;
}

static json_t *knots_of(const char *scene, bool closed) {
    json_t *json = json_loads(stream_text(exported(planned_of(scene), "a.JSON")), 0, NULL);
    require(json_object_get(json, "closed") == json_boolean(closed), "closed is wrong");
    json_t *knots = json_incref(json_object_get(json, "knots"));
    json_decref(json);
    return knots;
}

static double part_of(const json_t *knots, size_t index, const char *name, int axis) {
    const json_t *vector = json_object_get(json_array_get(knots, index), name);
    const json_t *number = json_object_get(vector, (const char *[]){"x", "y", "z"}[axis]);
    require(json_is_number(number), "knot %d lacks %s", (int)index, name);
    return json_number_value(number);
}

TEST(knots_have_relative_handles) {
    assert_contains(stream_text(exported(planned_of(CURVES), "a.json")),
                    "{\"position\": {\"x\": 50, \"y\": 4, \"z\": 40}, \"tangentIn\": {\"x\": -20, "
                    "\"y\": -1, \"z\": 0}, \"tangentOut\": {\"x\": 20, \"y\": 1, \"z\": 5}}");
    json_t *knots = knots_of(CURVES, false);
    assert_int_equal(json_array_size(knots), 3);
    assert_near(part_of(knots, 0, "tangentIn", 2), 0, 0);
    assert_near(part_of(knots, 2, "position", 2), -10, 0);
    json_decref(knots);
}

TEST(a_ring_lists_its_first_knot_once_with_both_handles) {
    json_t *knots = knots_of(RING, true);
    assert_int_equal(json_array_size(knots), 3);
    assert_true(part_of(knots, 0, "tangentOut", 2) > 1);
    assert_near(part_of(knots, 0, "tangentIn", 2), -part_of(knots, 0, "tangentOut", 2), 1e-4);
    json_decref(knots);
}

TEST(a_godot_curve_comes_back_as_it_went) {
    const struct planned_scene *planned = planned_of(CURVES);
    const char *text = stream_text(exported(planned, "a.tres"));
    assert_contains(text, "-20, -1, 0, 20, 1, -5, 50, 4, -40,");
    assert_contains(text, "PoolRealArray( 0, 0, 0 )");
    static struct scene_reading reading;
    assert_true(godot_curve_parse(text, strlen(text), &(struct log_options){0}, &reading));
    assert_int_equal(reading.scene.units[scene_ship(&reading.scene, 0)].course.point_count, 7);
    assert_memory_equal(reading.scene.units[scene_ship(&reading.scene, 0)].course.points,
                        planned->scene.units[scene_ship(&planned->scene, 0)].course.points,
                        7 * sizeof(vec3s));
    scene_free(&reading.scene);
}

TEST(a_drawing_is_one_path_with_north_up) {
    const char *text = stream_text(exported(planned_of(CURVES), "a.svg"));
    assert_contains(
        text, "d=\"M 0 0\n           C 10 -20 30 -40 50 -40\n           C 70 -45 90 -20 100 10\"");
    assert_contains(text, "<circle cx=\"100\" cy=\"10\"");
    assert_contains(text, "viewBox=\"-4 -44.");
    assert_contains(stream_text(exported(planned_of(RING), "a.svg")), " 60 0 Z\"");
}

static double de_casteljau(double *values, size_t count, double t) {
    for (size_t left = count; left > 1; left--) {
        for (size_t i = 0; i + 1 < left; i++) {
            values[i] += (values[i + 1] - values[i]) * t;
        }
    }
    return values[0];
}

static double coordinate_at(const struct course *bezier, int axis, double t) {
    double given[MAX_CONTROL_POINTS] = {0};
    for (size_t i = 0; i < bezier->point_count; i++) {
        given[i] = bezier->points[i].raw[axis];
    }
    return de_casteljau(given, bezier->point_count, t);
}

/* A cubic that stands for a span of t has a first handle of B'(t) span / 3. */
static double span_of(const struct course *bezier, const json_t *knots, size_t piece, double t) {
    double handle = 0;
    double speed = 0;
    for (int axis = 0; axis < 3; axis++) {
        handle = hypot(handle, part_of(knots, piece, "tangentOut", axis));
        speed = hypot(speed, coordinate_at(bezier, axis, t + 1e-6) -
                                 coordinate_at(bezier, axis, t - 1e-6));
    }
    return 3 * handle * 2e-6 / speed;
}

/* The gap at equal t bounds their distance. */
static double gap_at(const struct course *bezier, const json_t *knots, size_t piece, double share,
                     double t) {
    double gap = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double from = part_of(knots, piece, "position", axis);
        const double to = part_of(knots, piece + 1, "position", axis);
        double made[] = {from, from + part_of(knots, piece, "tangentOut", axis),
                         to + part_of(knots, piece + 1, "tangentIn", axis), to};
        gap = hypot(gap, coordinate_at(bezier, axis, t) - de_casteljau(made, 4, share));
    }
    return gap;
}

TEST(a_bezier_of_any_degree_becomes_close_cubics) {
    uint64_t seed = 5;
    for (size_t count = 2; count <= MAX_CONTROL_POINTS; count += 1 + count / 5) {
        FILE *scene = new_stream();
        fputs("{\"mode\": \"bezier\", \"points\": [", scene);
        for (size_t i = 0; i < count; i++) {
            const vec3s point = random_point(&seed, 100, 20);
            fprintf(scene, "%s[%g, %g, %g]", i > 0 ? "," : "", point.x, point.y, point.z);
        }
        fputs("]}", scene);
        char *text = strdup(stream_text(scene));
        json_t *knots = knots_of(text, false);
        const struct planned_scene *planned = planned_of(text);
        assert_in_range(json_array_size(knots), 2, count <= 4 ? 2 : 257);
        const struct course *bezier = &planned->scene.units[scene_ship(&planned->scene, 0)].course;
        double t = 0;
        for (size_t piece = 0; piece + 1 < json_array_size(knots); piece++) {
            const double span = span_of(bezier, knots, piece, t);
            for (int i = 0; i <= 23; i++) {
                assert_near(gap_at(bezier, knots, piece, i / 23.0, t + span * i / 23), 0,
                            1e-4 * planned_first_plan(planned)->length);
            }
            t += span;
        }
        assert_near(t, 1, 1e-4);
        json_decref(knots);
        free(text);
    }
}

TEST(the_voyage_passes_its_own_check) {
    uint64_t seed = 9;
    uint64_t judged = 0;
    for (int number = 0; number < 60; number++) {
        FILE *scene = new_stream();
        fprintf(scene,
                "{\"mode\": \"%s\", \"at_end\": \"%s\", \"turn_radius\": %d, \"acceleration\": %s, "
                "\"head_start\": %d, \"speed\": 40, \"targets\": [%s], \"points\": [",
                number % 5 ? "waypoints" : "bezier",
                (const char *[]){"stop", "loop", "pingpong"}[number % 3], number % 4 ? 0 : 12,
                number % 7 < 3 ? "9" : "null", number % 11 < 3 ? 25 : 0,
                number % 9 ? "{\"points\": [[0, 0], [90, 40]]}" : "");
        for (int i = 0; i < 5; i++) {
            const vec3s point = random_point(&seed, 100, number % 2 ? 30 : 0);
            fprintf(scene, "%s[%g, %g, %g]", i > 0 ? "," : "", point.x, point.y, point.z);
        }
        fputs("]}", scene);
        const struct planned_scene *planned = planned_of(stream_text(scene));
        const struct log_report report = report_of(exported(planned, "a.csv"), NULL,
                                                   number % 8 == 1 && number % 9 ? NULL : planned);
        require(report.wrong_rows == 0, "scene %d: finding %d", number, report.first[0].finding);
        judged += report.right;
    }
    assert_true(judged > 3000);
}

TEST(a_voyage_of_days_stays_a_small_log) {
    const struct planned_scene *planned =
        planned_of("{\"points\": [[0, 0], [900, 0]], \"speed\": 0.001}");
    assert_int_equal(report_of(exported(planned, "a.csv"), NULL, planned).rows, 36001);
}

/* The ship sails north along x = 0. Target 0 is dead ahead, 1 to the west and 2 to the east. */
TEST(the_voyage_log_has_the_engaged_target_and_the_traces_word_for_its_side) {
    const char *text = stream_text(exported(
        planned_of("{\"points\": [[0, 0], [0, 50]], \"engaged\": 1, \"targets\": [[0.00001, 90], "
                   "[-30, 5], [40, 5]], \"orders\": [{\"at\": 1, \"engage\": 2}, {\"at\": 2, "
                   "\"engage\": 0}]}"),
        "a.csv"));
    assert_contains(text, "-30.000000,0.000000,5.000000,left\n1.000000,");
    assert_contains(text, "40.000000,0.000000,5.000000,right\n2.000000,");
    assert_contains(text, "0.000010,0.000000,90.000000,on_line\n2.100000,");
}

TEST(a_ship_that_starts_at_rest_has_a_voyage_to_log) {
    const struct planned_scene *planned =
        planned_of("{\"points\": [[4, 0]], \"orders\": [{\"at\": 2, \"points\": [[4, 70]]}]}");
    struct problem problem;
    assert_true(export_form_for("a.csv", &problem)->accepts(planned, &problem));
    const char *text = stream_text(exported(planned, "a.csv"));
    assert_contains(text, "\n2.000000,4.000000,0.000000,0.000000,");
    assert_contains(text, "\n5.000000,4.000000,0.000000,30.00");
    planned = planned_of("{\"points\": [[4, 0]]}");
    assert_false(export_form_for("a.csv", &problem)->accepts(planned, &problem));
}

TEST(the_log_of_a_ship_that_waits_for_ever_ends_where_it_stops) {
    const struct planned_scene *planned =
        planned_of("{\"points\": [[0, 0], [0, 900]], \"acceleration\": 5, \"start_speed\": 10, "
                   "\"targets\": [[9, 9]], "
                   "\"orders\": [{\"at\": 3, \"speed\": 0}]}");
    assert_int_equal(report_of(exported(planned, "a.csv"), NULL, NULL).rows, 51);
}

static uint64_t hash_of_program(const struct scene *scene, const char *name) {
    static struct planned_scene planned;
    struct problem problem;
    require(scene_check(scene, &problem) && planned_update(&planned, scene, &problem), "%s",
            problem.text);
    uint64_t hash = 0;
    for (const char *letter = stream_text(exported(&planned, name)); *letter; letter++) {
        hash = hash * 31 + (unsigned char)*letter;
    }
    planned_free(&planned);
    return hash;
}

/* The late order fixes the last tick, so that no field changes the program by that alone. */
TEST(every_field_but_the_crowd_reaches_both_programs) {
    static struct scene scene;
    for (enum field field = 0; field < FIELD_COUNT; field++) {
        assert_true(scene_copy(
            &scene, &planned_of("{\"points\": [[0, 0], [0, 9]], \"targets\": [[9, 9], [5, 5]], "
                                "\"orders\": [{\"at\": 99, \"stop\": true}], \"ships\": ["
                                "{\"points\": [[30, 0], [30, 9]], \"turn_radius\": 2, "
                                "\"mounts\": [{\"bearing\": 90}]}, {\"follows\": 0}]}")
                         ->scene));
        const uint64_t before[] = {hash_of_program(&scene, "a.c"), hash_of_program(&scene, "a.cs")};
        const struct field_info *info = &FIELDS[field];
        const int unit = scene_ship(&scene, info->scope == SCOPE_LINE ? 2 : 1);
        const double value = info->kind == KIND_REAL     ? 7.25
                             : field_default(field) == 1 ? 0
                             : info->least > 1           ? info->least
                                                         : 1;
        if (info->scope == SCOPE_MOUNT) {
            mount_set_field(scene.units[unit].mounts, field, value);
        } else {
            field_set(&scene, unit, field, value);
        }
        require((hash_of_program(&scene, "a.c") != before[0] &&
                 hash_of_program(&scene, "a.cs") != before[1]) == (field != FIELD_CROWD),
                "%s", info->name);
    }
    scene_free(&scene);
}

TEST(knots_open_again_as_the_same_route) {
    for (int i = 0; i < 2; i++) {
        const struct planned_scene *planned = planned_of(i ? RING : CURVES);
        const double length = planned_first_plan(planned)->length;
        const vec3s third = plan_pose(planned_first_plan(planned), length / 3).position;
        const struct plan *again =
            planned_first_plan(planned_of(stream_text(exported(planned, "a.json"))));
        assert_true(again->mode == KEEL_MODE_CURVES && again->closed == i);
        assert_near(again->length, length, 1e-3);
        assert_ground(plan_pose(again, length / 3).position, third.x, third.z, 1e-3);
    }
}

TEST(the_wildest_bezier_needs_few_of_the_pieces_that_there_is_room_for) {
    static struct cubics cubics;
    for (int manner = 0; manner < 3; manner++) {
        FILE *scene = new_stream();
        fputs("{\"mode\": \"bezier\", \"points\": [[0, 0]", scene);
        for (int i = 1; i < MAX_CONTROL_POINTS; i++) {
            fprintf(scene, ",[%d, %d]", (i >> manner & 1) * 900 - 450, i * i % 7 * 99 * manner);
        }
        fputs("]}", scene);
        cubics_of(planned_first_plan(planned_of(stream_text(scene))), &cubics);
        assert_in_range(cubics.count, 16, MAX_PIECES / 4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_voyage_log_has_the_engaged_target_and_the_traces_word_for_its_side),
        cmocka_unit_test(a_ship_that_starts_at_rest_has_a_voyage_to_log),
        cmocka_unit_test(the_log_of_a_ship_that_waits_for_ever_ends_where_it_stops),
        cmocka_unit_test(every_field_but_the_crowd_reaches_both_programs),
        cmocka_unit_test(knots_open_again_as_the_same_route),
        cmocka_unit_test(the_wildest_bezier_needs_few_of_the_pieces_that_there_is_room_for),
        cmocka_unit_test(knots_have_relative_handles),
        cmocka_unit_test(a_ring_lists_its_first_knot_once_with_both_handles),
        cmocka_unit_test(a_godot_curve_comes_back_as_it_went),
        cmocka_unit_test(a_drawing_is_one_path_with_north_up),
        cmocka_unit_test(a_bezier_of_any_degree_becomes_close_cubics),
        cmocka_unit_test(the_voyage_passes_its_own_check),
        cmocka_unit_test(a_voyage_of_days_stays_a_small_log),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
