#include "samples.h"
#include "scratch.h"

#include <SDL_image.h>
#include <jansson.h>
#include <unistd.h>

static const char LINE[] = "{\"points\":[[0,0],[20,0]],\"targets\":[[10,30],[5,-5],[40,0]]}";

static void assert_failure(int status, int expected, const char *cause) {
    const char *error = text_of("err");
    require(status == expected, "exit status %d, not %d: %s", status, expected, error);
    assert_contains(error, cause);
    require(strchr(error, '\n') == error + strlen(error) - 1, "not one line: %s", error);
}

static double number_at(const json_t *list, size_t index, const char *key) {
    return json_number_value(json_object_get(json_array_get(list, index), key));
}

TEST(a_trace_has_every_field) {
    put_text("in", LINE);
    assert_int_equal(RUN(PROGRAM, "trace", "-", "--every", "0.75"), 0);
    json_t *trace = json_loads(text_of("out"), JSON_DECODE_INT_AS_REAL, NULL);
    json_t *expected = json_loads(
        "{\"version\":1,\"length\":20,\"deviation\":0,"
        "\"waypoints\":[{\"index\":0,\"position\":[0,0,0]},{\"index\":1,\"position\":[20,0,0]}],"
        "\"curves\":[[[0,0,0],[0,0,0],[20,0,0],[20,0,0]]],"
        "\"targets\":[[10,0,30],[5,0,-5],[40,0,0]],\"tightest_radius\":null}",
        JSON_DECODE_INT_AS_REAL, NULL);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(expected, key, value) {
        require(json_equal(json_object_get(trace, key), value), "%s differs", key);
    }
    const json_t *samples = json_object_get(trace, "samples");
    static const double TIMES[] = {0, 0.75, 1.5, 2};
    assert_int_equal(json_array_size(samples), LENGTH_OF(TIMES));
    for (size_t i = 0; i < LENGTH_OF(TIMES); i++) {
        assert_near(number_at(samples, i, "time"), TIMES[i], 0);
        assert_near(number_at(samples, i, "distance"), 10 * TIMES[i], 1e-5);
    }
    assert_contains(text_of("out"), "\"position\": [20, 0, 0], \"heading\": [1, 0, 0], "
                                    "\"sides\": [\"left\", \"right\", \"on_line\"]");
    const json_t *shots = json_object_get(trace, "shots");
    assert_int_equal(json_array_size(shots), 3);
    for (size_t i = 0; i < 3; i++) {
        assert_near(number_at(shots, i, "time"), i, 0);
        assert_near(number_at(shots, i, "flight"), hypot(10 - 10 * (double)i, 30) / 120, 1e-6);
        assert_string_equal(json_string_value(json_object_get(json_array_get(shots, i), "side")),
                            "left");
    }
    json_decref(trace);
    json_decref(expected);
}

TEST(set_overrides_the_file) {
    put_text("a b é.json", LINE);
    assert_int_equal(RUN(PROGRAM, "trace", "a b é.json", "--set", "mode=Bezier", "--set",
                         "engaged=1", "--duration", "0"),
                     0);
    assert_contains(text_of("out"), "\"deviation\": null");
    assert_contains(text_of("out"), "{\"time\": 0, \"side\": \"right\", \"target\": 1,");
}

TEST(a_trace_is_the_same_on_every_run) {
    static const char SCENE[] = SOURCE_DIR "/tests/releases/b3311f4/every-field.json";
    assert_int_equal(RUN(PROGRAM, "trace", SCENE, "--duration", "30"), 0);
    assert_int_equal(rename("out", "first"), 0);
    assert_int_equal(RUN(PROGRAM, "trace", SCENE, "--duration", "30"), 0);
    char *first = strdup(text_of("first"));
    assert_string_equal(text_of("out"), first);
    free(first);
}

TEST(bad_files_exit_1) {
    put_text("%s%n.json", "{\"speed\": -1}");
    put_text("line.json", LINE);
    assert_failure(RUN(PROGRAM, "trace", "%s%n.json"), 1, "%s%n.json: speed: must be");
    assert_failure(RUN(PROGRAM, "%s%n.json"), 1, "%s%n.json: speed: must be");
    assert_failure(RUN(PROGRAM, "trace", "no\nne.json"), 1, "no?ne.json: No such file");
    assert_failure(RUN(PROGRAM, "trace", "."), 1, "directory");
    assert_failure(RUN(PROGRAM, "trace", "line.json", "--set", "speed=0.001"), 1, "--duration");
    if (access("/dev/full", W_OK) == 0) {
        assert_failure(RUN(PROGRAM, "render", "line.json", "-o", "/dev/full"), 1, "No space");
    }
    assert_failure(RUN(PROGRAM, "render", "line.json", "-o", "none/a.png"), 1, "none/a.png");
}

TEST(wrong_calls_exit_2) {
    put_text("a.json", LINE);
    assert_failure(RUN(PROGRAM, "trace"), 2, "needs a FILE");
    assert_failure(RUN(PROGRAM, "trase", "a.json"), 2, "unknown command \"trase\"");
    assert_failure(RUN(PROGRAM, "--fast"), 2, "--fast");
    assert_failure(RUN(PROGRAM, "trace", "a.json", "--every"), 2, "needs a value");
    assert_failure(RUN(PROGRAM, "trace", "a.json", "--every", "0"), 2, "above 0");
    assert_failure(RUN(PROGRAM, "trace", "a.json", "--duration", "3601"), 2, "an hour");
    assert_failure(RUN(PROGRAM, "trace", "a.json", "--duration", "nan"), 2, "--duration");
    assert_failure(RUN(PROGRAM, "trace", "a.json", "--at", "1"), 2, "not an option of trace");
    assert_failure(RUN(PROGRAM, "trace", "a.json", "--set", "arc=200"), 2, "up to 180");
    assert_failure(RUN(PROGRAM, "trace", "a.json", "--set", "sped=2"), 2, "unknown field");
    assert_failure(RUN(PROGRAM, "render", "a.json"), 2, "-o");
    assert_failure(RUN(PROGRAM, "render", "a.json", "-o", "./a.json"), 2, "the scene itself");
    assert_failure(RUN(PROGRAM, "render", "a.json", "-oa", "--size", "9x9"), 2, "WxH");
    assert_failure(RUN(PROGRAM, "render", "a.json", "-oa", "--view", "side"), 2, "tilted");
    assert_failure(RUN(PROGRAM, "render", "a.json", "-oa", "--show", "tick"), 2, "ticks");
}

TEST(help_and_version_exit_0) {
    assert_int_equal(RUN(PROGRAM, "--help"), 0);
    assert_contains(text_of("out"), "--force");
    assert_contains(text_of("out"), "broadside trace FILE");
    assert_int_equal(RUN(PROGRAM, "--version"), 0);
    assert_contains(text_of("out"), "broadside 1.");
}

TEST(the_window_needs_a_display) {
    if (!is_linux_program()) {
        skip();
    }
    assert_failure(RUN("env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "SDL_VIDEODRIVER",
                       "XDG_RUNTIME_DIR=/none", "timeout", "20", PROGRAM),
                   1, "no display");
}

TEST(render_writes_a_png_of_the_size_asked) {
    put_text("in", LINE);
    assert_int_equal(RUN("env", "-u", "DISPLAY", PROGRAM, "render", "-", "-o", "a.png", "--size",
                         "321x200", "--view", "chase", "--show", "all", "--at", "1.05"),
                     0);
    SDL_Surface *picture = IMG_Load("a.png");
    require(picture, "%s", SDL_GetError());
    assert_int_equal(picture->w, 321);
    assert_int_equal(picture->h, 200);
    SDL_FreeSurface(picture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_trace_has_every_field),
        SCRATCH_TEST(set_overrides_the_file),
        SCRATCH_TEST(a_trace_is_the_same_on_every_run),
        SCRATCH_TEST(bad_files_exit_1),
        SCRATCH_TEST(wrong_calls_exit_2),
        SCRATCH_TEST(help_and_version_exit_0),
        SCRATCH_TEST(the_window_needs_a_display),
        SCRATCH_TEST(render_writes_a_png_of_the_size_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
