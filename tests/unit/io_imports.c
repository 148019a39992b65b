/* Tables of positions, Godot's curves and replays. */
#include "logs.h"
#include "replay.h"
#include "scene_open.h"
#include "scratch.h"

static struct scene_reading reading;

static bool opens(const char *name, const char *text, const char *axes, const char *columns) {
    const struct log_options options = options_of(axes, columns);
    put_text(name, text);
    reading = (struct scene_reading){0};
    return scene_open(name, &options, &reading, &(struct opened_as){0});
}

static void assert_points(const float *expected, size_t count) {
    assert_true(reading.is_foreign);
    assert_int_equal(reading.scene.units[scene_ship(&reading.scene, 0)].course.point_count, count);
    for (size_t i = 0; i < 3 * count; i++) {
        assert_near(
            reading.scene.units[scene_ship(&reading.scene, 0)].course.points[i / 3].raw[i % 3],
            expected[i], 0);
    }
    scene_free(&reading.scene);
}

TEST(a_table_is_a_stroke_in_any_axes) {
    static const struct {
        const char *name, *text, *axes, *columns;
        float up;
    } TABLES[] = {
        {"a.csv", "1.5,2\n3.25,-4.5\n5.75,6.25\n7,8"},
        {"a.CSV", "My path\n\n1,5;2\r\n3,25;-4,5\r\n5,75;6,25\r\n7;8\r\n"},
        {"a.tsv", "1.5\t9\t2\n3.25\t9\t-4.5\n5.75\t9\t6.25\n7\t9\t8\n", .up = 9},
        {"a.csv", "time,Y,X,side\na,2,1.5,1\nb,-4.5,3.25,1\nc,6.25,5.75,0\nd,8,7,0\n"},
        {"a.csv", "1.5,9,-2\n3.25,9,4.5\n5.75,9,-6.25\n7,9,-8\n", "godot", .up = 9},
        {"a.csv", "1.5,-2\n3.25,4.5\n5.75,-6.25\n7,-8\n", "screen"},
        {"a.csv", "2,1.5,9\n-4.5,3.25,9\n6.25,5.75,9\n8,7,9\n", "unreal", .up = 9},
        {"a.csv", "e,n\n1.5,2\n3.25,-4.5\n5.75,6.25\n7,8\n", NULL, "x=e,z=n"},
        {"a.jsonl", "{\"x\":1.5,\"z\":2}\n{\"x\":3.25,\"z\":-4.5}\n{\"x\":5.75,\"z\":6.25}\n{\"x\":"
                    "7,\"z\":8}"},
    };
    for (size_t i = 0; i < LENGTH_OF(TABLES); i++) {
        require(opens(TABLES[i].name, TABLES[i].text, TABLES[i].axes, TABLES[i].columns), "%d: %s",
                (int)i, reading.problem.text);
        assert_int_equal(reading.scene.units[scene_ship(&reading.scene, 0)].course.mode,
                         KEEL_MODE_STROKE);
        const float up = TABLES[i].up;
        assert_string_equal(reading.warning.text, "");
        assert_points((float[]){1.5f, up, 2, 3.25f, up, -4.5f, 5.75f, up, 6.25f, 7, up, 8}, 4);
    }
}

#define GODOT_4_SCENE(more)                                                                        \
    "[gd_scene format=3]\n\n[ext_resource type=\"Curve3D\" path=\"res://a.tres\" id=\"1\"]\n\n"    \
    "[sub_resource type=\"Curve\" id=\"a\"]\n_data = [Vector2(0, 0), 0.0]\n\n"                     \
    "[sub_resource type=\"Curve2D\" id=\"b\"]\n" more "_data = {\n"                                \
    "\"points\": PackedVector2Array(-1, -2, 3, 4, 10, 20, -5, 6e+00, 7, 8, 50, "                   \
    "-60)\n}\npoint_count = 2\n\n"                                                                 \
    "[sub_resource type=\"Curve2D\" id=\"c\"]\nclosed = true\n_data = {\n\"points\": "             \
    "PackedVector2Array()\n}\n[node name=\"Sea\" type=\"Node\"]\nlanes = [SubResource(\"b\"), "    \
    "SubResource(\"c\")]\n"

TEST(godots_curves_open_with_north_turned) {
    assert_true(opens("a.tscn", GODOT_4_SCENE(""), NULL, NULL));
    assert_int_equal(reading.scene.units[scene_ship(&reading.scene, 0)].course.mode,
                     KEEL_MODE_CURVES);
    assert_false(reading.scene.units[scene_ship(&reading.scene, 0)].course.closed);
    assert_contains(reading.warning.text, "only the first curve is read");
    assert_points((float[]){10, 0, -20, 13, 0, -24, 45, 0, 54, 50, 0, 60}, 4);

    assert_true(opens("a.tscn", GODOT_4_SCENE("closed = true\n"), NULL, NULL));
    assert_true(reading.scene.units[scene_ship(&reading.scene, 0)].course.closed);
    assert_points(
        (float[]){10, 0, -20, 13, 0, -24, 45, 0, 54, 50, 0, 60, 57, 0, 52, 9, 0, -18, 10, 0, -20},
        7);

    assert_true(opens(
        "a.tres",
        "\xef\xbb\xbf[gd_resource type=\"Curve3D\" format=2]\r\n\r\n[resource]\r\n_data = {\r\n"
        "\"points\": PoolVector3Array( 0, 0, 0, 1, 2, 3, 4, 5, 6, -1, 0, 1, 0, 0, 0, 9, 8, 7 ),\r\n"
        "\"tilts\": PoolRealArray( 0, 0 )\r\n}\r\n",
        NULL, NULL));
    assert_points((float[]){4, 5, -6, 5, 7, -9, 8, 8, -8, 9, 8, -7}, 4);
}

TEST(each_refusal_names_its_cause) {
#define CURVE "[gd_resource type=\"Curve2D\" format=3]\n[resource]\n"
    static const char *const CASES[][3] = {
        {"a.csv", "east,north\n1,2\n",
         "the columns are \"east\", \"north\". Name yours with --columns"},
        {"a.csv", "1,2,3,4\n", "no header was found"},
        {"a.csv", "x,z\n1,2\n3,\n4,5\n", "line 3: a coordinate is empty"},
        {"a.csv", "1,2\n3,nan\n", "line 2: each coordinate must be finite"},
        {"a.csv", "1,2\n3,1000001\n", "within ±1e6"},
        {"a.tres", "[gd_resource type=\"Gradient\"]\n", "no Curve2D or Curve3D"},
        {"a.tscn", "[gd_scene]\n[ext_resource type=\"Curve3D\"]\n[node name=\"A\"]\n",
         "ext_resource"},
        {"a.tres", CURVE, "fewer than two points"},
        {"a.tres", CURVE "_data = {\n\"points\": PackedVector2Array(0, 0, 1", "cut off"},
        {"a.tres", CURVE "_data = {\n\"points\": PackedVector2Array(0, 0, 1)}", "for each knot"},
        {"a.tres", CURVE "_data = {\n\"points\": PackedVector2Array(0, inf)}", "not \"inf\""},
    };
    for (size_t i = 0; i < LENGTH_OF(CASES); i++) {
        assert_false(opens(CASES[i][0], CASES[i][1], NULL, NULL));
        assert_contains(reading.problem.text, CASES[i][2]);
    }
}

TEST(a_scene_opens_under_any_name) {
    assert_true(opens("a.csv", "{\"points\": [[0, 0], [5, 5]], \"speed\": 3}", NULL, NULL));
    assert_false(reading.is_foreign);
    assert_near(reading.scene.units[scene_ship(&reading.scene, 0)].course.speed, 3, 0);
    scene_free(&reading.scene);
}

TEST(only_a_log_with_sides_is_a_replay) {
    static const struct {
        const char *text;
        bool is_replay;
    } FILES[] = {{"x,z,Side\n1,2,left\n", true},
                 {"x,z,side\n1,2,-1\n", true},
                 {"[{\"x\": 1, \"z\": 2}, {\"x\": 1, \"z\": 2, \"side\": \"L\"}]", true},
                 {"x,z,hx,hz\n1,2,0,1\n"},
                 {"{\"points\": [[0, 0], [5, 5]], \"targets\": [[1, 2]]}"},
                 {"{\"targets\": [[1, 0, 2]], \"samples\": [{\"sides\": [\"left\"]}]}"}};
    const struct log_options options = {0};
    for (size_t i = 0; i < LENGTH_OF(FILES); i++) {
        put_text("file", FILES[i].text);
        assert_int_equal(is_replay_file("file", &options), FILES[i].is_replay);
    }
    assert_false(is_replay_file("absent", &options));
}

TEST(a_replay_is_in_keels_axes_and_always_finite) {
    put_text("log.csv", "time,x,y,z,hx,hy,hz,tx,ty,tz,side\n"
                        "7.0,nan,0,0,0,0,0,,,,\n"
                        "7.5,1.00,2,-3,0.00,0,-4,9.00,1,-5,right\n"
                        "7.5,1,2,-4,0,0,-4,9,1,-5,left\n"
                        "0.0,1,2,-5,0,0,0,inf,1,-5,left\n"
                        "1.0,1,2,-6,0,0,-4,1,1,-9,left\n");
    const struct log_options options = options_of("godot", NULL);
    struct replay replay;
    struct problem problem;
    FILE *stream = fopen("log.csv", "rb");
    assert_true(replay_read((struct log_source){stream}, &options, &replay, &problem));
    fclose(stream);
    assert_int_equal(replay.row_count, 5);
    static const enum verdict VERDICTS[] = {VERDICT_WRONG, VERDICT_RIGHT, VERDICT_WRONG,
                                            VERDICT_WRONG, VERDICT_TOO_CLOSE};
    static const double TIMES[] = {0, 0.5, 0.5, 0.5 + UNTIMED_ROW_SECONDS,
                                   1.5 + UNTIMED_ROW_SECONDS};
    for (size_t i = 0; i < 5; i++) {
        const struct replay_row *row = &replay.rows[i];
        assert_int_equal(row->verdict, VERDICTS[i]);
        assert_near(row->time, TIMES[i], 1e-5);
        assert_int_equal(replay_row_at(&replay, row->time), i);
        assert_ground(row->unit.position, 1, i > 0 ? 2 + i : 3, 0);
        assert_ground(row->unit.heading, 0, 1, 0);
        assert_int_equal(row->has_target, i != 0 && i != 3);
    }
    assert_ground(replay.rows[2].target, 9, 5, 0);
    assert_int_equal(replay.rows[2].answer, KEEL_LEFT);
    assert_int_equal(replay.rows[2].truth, KEEL_RIGHT);
    assert_int_equal(replay.rows[3].findings, 1U << FINDING_NOT_FINITE);
    assert_string_equal(replay.verdict.text, "Wrong in 3 of 5 rows. Axes: Godot 3D.");
    replay_free(&replay);
}

TEST(a_long_log_is_judged_whole_and_replayed_in_part) {
    FILE *log = new_stream();
    fputs("# axes: unity\nship_id,x,z,hx,hz,tx,tz,side\n", log);
    for (int row = 0; row < MAX_REPLAY_ROWS + 5; row++) {
        fputs("a,1.0,2,0.0,1,9.0,2,R\n", log);
    }
    fputs("b,1,2,0,1,9,2,L\nb,1,2,0,1,9,2,L\n", log);
    assert_int_equal(fseek(log, 0, SEEK_SET), 0);
    struct replay replay;
    struct problem problem = {""};
    assert_true(replay_read((struct log_source){log}, &(struct log_options){0}, &replay, &problem));
    assert_contains(replay.verdict.text, "Wrong in 2 of 100007 rows.");
    assert_contains(replay.caption.text, "the first 100,000 rows");
    assert_true(replay.tracks[0].row_count == MAX_REPLAY_ROWS && replay.shown == 1 &&
                replay.row_count == 1);
    replay_free(&replay);
    fclose(log);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_table_is_a_stroke_in_any_axes),
        SCRATCH_TEST(godots_curves_open_with_north_turned),
        SCRATCH_TEST(each_refusal_names_its_cause),
        SCRATCH_TEST(a_scene_opens_under_any_name),
        SCRATCH_TEST(only_a_log_with_sides_is_a_replay),
        SCRATCH_TEST(a_replay_is_in_keels_axes_and_always_finite),
        SCRATCH_TEST(a_long_log_is_judged_whole_and_replayed_in_part),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
