/* check and export, and the other files that the commands open. */
#include "game.h"
#include "scratch.h"

#include <jansson.h>

static const char EXAMPLE_LOG[] = SOURCE_DIR "/assets/tutorial-bug.csv";
static const char SCENE[] = "{\"points\": [[0, 0], [60, 50], [120, 0]], \"targets\": [[60, 80]]}";

static void assert_ends(int status, int expected, const char *cause) {
    require(status == expected, "exit status %d, not %d: %s", status, expected, text_of("err"));
    assert_contains(text_of("err"), cause);
}

static void put_game(const char *path, struct game game) {
    FILE *log = fopen(path, "wb");
    require(log, "cannot write %s", path);
    game.rows = 300;
    game.step = 0.1;
    play_game(log, &game);
    fclose(log);
}

TEST(the_example_log_has_the_tutorial_bug) {
    assert_int_equal(RUN(PROGRAM, "check", EXAMPLE_LOG), 3);
    assert_contains(text_of("out"), "Diagnosis: tutorial.");
    assert_contains(text_of("out"), "To fix it:");
    assert_string_equal(text_of("err"), "");
}

/* The same game with and without the bug differs in just the wrong rows. */
TEST(the_json_report_counts_the_wrong_rows) {
    put_game("right.csv", (struct game){.seed = 3});
    put_game("wrong.csv", (struct game){.bug = FOLLOWS_TUTORIAL, .seed = 3});
    char *right = strdup(text_of("right.csv"));
    const char *a = strchr(right, '\n');
    const char *b = strchr(text_of("wrong.csv"), '\n');
    int count = 0;
    int first = 0;
    for (int row = 1; row <= 300; row++) {
        a = strchr(a + 1, '\n');
        b = strchr(b + 1, '\n');
        count += a[-2] != b[-2];
        first = first == 0 && count > 0 ? row : first;
    }
    free(right);
    assert_int_equal(RUN(PROGRAM, "check", "wrong.csv", "--json", "--axes", "unity"), 3);
    json_t *report = json_loads(text_of("out"), 0, NULL);
    int numbers[4] = {0};
    const char *diagnosis = "";
    assert_int_equal(json_unpack(report, "{s:i, s:i, s:{s:{s:i, s:i}!}, s:[s!]}", "rows",
                                 &numbers[0], "too_close", &numbers[1], "findings", "side", "count",
                                 &numbers[2], "first_row", &numbers[3], "diagnosis", &diagnosis),
                     0);
    assert_memory_equal(numbers, ((int[]){300, 0, count, first}), sizeof numbers);
    assert_string_equal(diagnosis, "tutorial");
    json_decref(report);
    assert_int_equal(RUN(PROGRAM, "check", "right.csv", "--json", "--axes", "unity"), 0);
    assert_contains(text_of("out"), "\"findings\": {},");
    assert_contains(text_of("out"), "\"diagnosis\": [],");
}

TEST(a_log_may_come_from_standard_input_in_other_axes) {
    put_game("in", (struct game){.engine = SCREEN, .format = "%.2f", .as_json = true});
    assert_int_equal(RUN(PROGRAM, "check", "-", "--axes", "screen"), 0);
    assert_ends(RUN(PROGRAM, "check", "-"), 1, "depends on the axes");
    assert_int_equal(RUN(PROGRAM, "check", "-", "--axes", "unity2d"), 3);
    assert_contains(text_of("out"), "Diagnosis: mirrored.");
}

TEST(a_missing_column_shows_the_way_and_a_cut_row_is_a_warning) {
    put_text("log.csv", "px,z,hx,hz,tx,tz,side\n1.5,0,0.0,1,9.5,0,right\n1.5,1,0");
    assert_ends(RUN(PROGRAM, "check", "log.csv"), 1, "--columns x=YOURS");
    assert_ends(RUN(PROGRAM, "check", "log.csv", "--columns", "x=px", "--axes", "unity"), 0,
                "log.csv: warning: the file is cut off in line 3");
}

TEST(an_exported_voyage_passes_with_its_scene_and_fails_with_another) {
    put_text("scene.json", SCENE);
    assert_int_equal(RUN(PROGRAM, "export", "scene.json", "-o", "log.csv"), 0);
    assert_int_equal(RUN(PROGRAM, "check", "log.csv"), 0);
    assert_int_equal(RUN(PROGRAM, "check", "log.csv", "--scene", "scene.json"), 0);
    assert_contains(text_of("out"), "Checked: side, not_finite, off_route, pace, heading.");
    assert_int_equal(RUN(PROGRAM, "check", "log.csv", "--scene", "scene.json", "--set", "speed=12"),
                     3);
    assert_contains(text_of("out"), "  pace: ");
}

static double traced_length(const char *path) {
    assert_int_equal(RUN(PROGRAM, "trace", path, "--duration", "0"), 0);
    json_t *trace = json_loads(text_of("out"), 0, NULL);
    const double length = json_number_value(json_object_get(trace, "length"));
    json_decref(trace);
    return length;
}

TEST(other_files_open_wherever_a_scene_does) {
    put_text("line.tsv", "0\t0\n30\t40\n");
    assert_near(traced_length("line.tsv"), 50, 1e-4);
    assert_int_equal(RUN(PROGRAM, "export", "line.tsv", "--axes", "screen", "-o", "line.tres"), 0);
    assert_contains(text_of("line.tres"), "30, 0, 40 )");
    assert_near(traced_length("line.tres"), 50, 1e-4);
    assert_int_equal(RUN(PROGRAM, "render", "line.tres", "--size", "64x64", "-o", "a.png"), 0);
    assert_ends(RUN(PROGRAM, "trace", "line.tres", "--set", "speed=0"), 2, "--set");
}

TEST(a_table_as_the_scene_shares_the_axes_and_units_that_the_log_names) {
    put_text("route.csv", "0,0\n3000,4000\n");
    put_text("log.csv", "# axes: unreal\n# units: cm\nship_id,x,y\na,1500.0,2000.0\nb,0,9\n");
    assert_ends(RUN(PROGRAM, "check", "log.csv", "--scene", "route.csv"), 1, "--only");
    assert_int_equal(RUN(PROGRAM, "check", "log.csv", "--scene", "route.csv", "--only", "a"), 0);
    assert_contains(text_of("out"), "by the route alone: no side was judged. Axes: unreal.");
}

TEST(an_export_never_replaces_its_input) {
    put_text("scene.json", SCENE);
    assert_ends(RUN(PROGRAM, "export", "scene.json", "-o", "./scene.json"), 2,
                "give -o another name");
    assert_string_equal(text_of("scene.json"), SCENE);
    put_text("empty.json", "{}");
    assert_ends(RUN(PROGRAM, "export", "empty.json", "-o", "scene.json"), 1, "no route to export");
    assert_string_equal(text_of("scene.json"), SCENE);
    assert_ends(RUN(PROGRAM, "check", EXAMPLE_LOG, "--scene", "empty.json"), 1,
                "empty.json: there is no route");
}

TEST(wrong_calls_exit_2) {
    assert_ends(RUN(PROGRAM, "export", "a.json"), 2, "needs -o OUT");
    assert_ends(RUN(PROGRAM, "export", "a.json", "-o", "a.fbx"), 2, ".tres (Godot curve)");
    assert_ends(RUN(PROGRAM, "check"), 2, "check needs a FILE");
    assert_ends(RUN(PROGRAM, "check", "a.csv", "--axes", "maya"), 2, "--axes: must be unity");
    assert_ends(RUN(PROGRAM, "check", "a.csv", "--units", "ft"), 2, "must be m or cm");
    assert_ends(RUN(PROGRAM, "check", "a.csv", "--dead-band", "-1"), 2, "number of degrees");
    assert_ends(RUN(PROGRAM, "check", "a.csv", "--curve", "Lane"), 2, "only with --scene");
    assert_ends(RUN(PROGRAM, "check", "a.csv", "--columns", "px"), 2, "NAME=YOURS");
    assert_ends(RUN(PROGRAM, "check", "a.csv", "--set", "speed=1"), 2, "only with --scene");
    assert_ends(RUN(PROGRAM, "check", "a.csv", "-o", "a.txt"), 2, "check takes no -o");
    assert_ends(RUN(PROGRAM, "check", "-", "--scene", "-"), 2, "both be standard input");
    assert_ends(RUN(PROGRAM, "trace", "a.json", "--json"), 2, "not an option of trace");
}

/* The first target is 0.3 mm off the route's line, and the second is 5 cm off. */
TEST(on_line_is_allowed_within_the_guns_own_band_alone) {
    put_text("a.json", "{\"points\": [[-10, 0], [20, 20]], \"targets\": [[5.0005, 10]]}");
    assert_int_equal(RUN(PROGRAM, "trace", "a.json"), 0);
    put_text("trace.json", text_of("out"));
    assert_contains(text_of("trace.json"), "on_line");
    assert_ends(RUN(PROGRAM, "check", "trace.json"), 1, "every row is too close to call");
    put_text("a.csv", "x,z,hx,hz,tx,tz,side\n0.0000,0,0.0000,1,0.0500,9,on_line\n");
    assert_int_equal(RUN(PROGRAM, "check", "a.csv"), 3);
}

TEST(a_setting_that_may_surprise_gets_a_warning) {
    put_text("a.json", SCENE);
    assert_ends(RUN(PROGRAM, "export", "a.json", "--axes", "godot", "-o", "a.csv"), 0,
                "written in Unity's axes");
    assert_ends(RUN(PROGRAM, "export", "a.json", "--axes", "unreal", "-o", "b.json"), 0,
                "--axes is ignored");
    assert_ends(RUN(PROGRAM, "trace", "a.json", "--curve", "Lane"), 0, "--curve is ignored");
    assert_ends(RUN(PROGRAM, "export", "a.json", "--set",
                    "orders=[{\"at\": 1, \"points\": [[9, 9]]}]", "-o", "a.svg"),
                0, "first route, without its orders");
    assert_ends(RUN(PROGRAM, "trace", "a.json", "--set", "jitter=121"), 0, "the whole stroke");
    assert_int_equal(RUN(PROGRAM, "trace", "a.json", "--set", "jitter=20"), 0);
    assert_string_equal(text_of("err"), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_example_log_has_the_tutorial_bug),
        SCRATCH_TEST(the_json_report_counts_the_wrong_rows),
        SCRATCH_TEST(a_log_may_come_from_standard_input_in_other_axes),
        SCRATCH_TEST(a_missing_column_shows_the_way_and_a_cut_row_is_a_warning),
        SCRATCH_TEST(an_exported_voyage_passes_with_its_scene_and_fails_with_another),
        SCRATCH_TEST(other_files_open_wherever_a_scene_does),
        SCRATCH_TEST(a_table_as_the_scene_shares_the_axes_and_units_that_the_log_names),
        SCRATCH_TEST(an_export_never_replaces_its_input),
        SCRATCH_TEST(wrong_calls_exit_2),
        SCRATCH_TEST(on_line_is_allowed_within_the_guns_own_band_alone),
        SCRATCH_TEST(a_setting_that_may_surprise_gets_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
