/* A scene saved by a release opens whole, and gives the trace that the release gave. A log
 * gets the release's report. */
#include "scratch.h"
#include "trace_match.h"

#include <glob.h>
#include <stdio.h>

#define RELEASES SOURCE_DIR "/tests/releases"

static bool is_fitted(const char *path) {
    json_t *scene = json_load_file(path, 0, NULL);
    const char *tangents = json_string_value(json_object_get(scene, "tangents"));
    const bool fitted = tangents && strcmp(tangents, "fit") == 0;
    json_decref(scene);
    return fitted;
}

static bool traces_as_released(const char *scene) {
    const char *name = strrchr(scene, '/');
    char pinned[1024];
    snprintf(pinned, sizeof pinned, "%.*s/traces%s", (int)(name - scene), scene, name);
    const int status = RUN(PROGRAM, "trace", scene, "--duration", "24", "--every", "0.5");
    if (status != 0 || *text_of("err")) {
        print_error("%s: exit status %d: %s\n", scene, status, text_of("err"));
        return false;
    }
    json_t *expected = json_load_file(pinned, 0, NULL);
    json_t *actual = json_load_file("out", 0, NULL);
    struct trace_difference difference;
    const bool match = traces_match(
        expected, actual, is_fitted(scene) ? TRACE_REFITTED : TRACE_ROUNDING, &difference);
    if (!match) {
        print_error("%s: %s\n", scene, difference.text);
    }
    json_decref(expected);
    json_decref(actual);
    return match;
}

TEST(every_released_scene_gives_its_released_trace) {
    glob_t scenes = {0};
    assert_int_equal(glob(RELEASES "/*/*.json", 0, NULL, &scenes), 0);
    size_t changed = 0;
    for (size_t i = 0; i < scenes.gl_pathc; i++) {
        /* Its steep climb sent the ground track backwards, and fired the wrong side. */
        const bool pins_a_fault = strstr(scenes.gl_pathv[i], "b3311f4/climb.json") != NULL;
        changed += !pins_a_fault && !traces_as_released(scenes.gl_pathv[i]);
    }
    assert_int_equal(scenes.gl_pathc, count_files(RELEASES "/*/traces/*.json"));
    globfree(&scenes);
    assert_int_equal(changed, 0);
}

/* Fields may be added, and a finding's `text` may be worded anew. */
static bool report_holds(json_t *expected, json_t *actual) {
    if (json_is_number(expected) && json_is_number(actual)) {
        return json_number_value(expected) == json_number_value(actual);
    }
    if (!actual || json_typeof(actual) != json_typeof(expected)) {
        return false;
    }
    bool holds = json_array_size(expected) == json_array_size(actual);
    for (size_t i = 0; i < json_array_size(expected); i++) {
        holds &= report_holds(json_array_get(expected, i), json_array_get(actual, i));
    }
    const char *field = NULL;
    json_t *value = NULL;
    json_object_foreach(expected, field, value) {
        json_t *now = json_object_get(actual, field);
        holds &= strcmp(field, "text") == 0 ? json_is_string(now) : report_holds(value, now);
    }
    return holds && (!json_is_string(expected) || json_equal(expected, actual));
}

static void check_as_released(const char *path) {
    json_t *pinned = json_load_file(path, 0, NULL);
    const json_t *given = json_object_get(pinned, "arguments");
    const char *arguments[12] = {PROGRAM, "check"};
    size_t count = 2;
    for (size_t i = 0; i < json_array_size(given); i++) {
        arguments[count++] = json_string_value(json_array_get(given, i));
    }
    /* These two passed, or were called mirrored, only because Unity's axes were assumed. */
    if (strstr(path, "35c9d39/reports/clean") || strstr(path, "35c9d39/reports/mirrored")) {
        assert_int_equal(wait_for_program(start_program(arguments)), 1);
        arguments[count++] = "--axes=unity";
    }
    const json_int_t status = json_integer_value(json_object_get(pinned, "status"));
    const char *verdict = json_string_value(json_object_get(pinned, "verdict"));
    require(wait_for_program(start_program(arguments)) == status, "%s: %s", path, text_of("err"));
    require(strncmp(text_of("out"), verdict, strlen(verdict)) == 0, "%s: %s", path, text_of("out"));

    arguments[count] = "--json";
    assert_int_equal(wait_for_program(start_program(arguments)), status);
    json_t *report = json_load_file("out", 0, NULL);
    require(report_holds(json_object_get(pinned, "report"), report), "%s: %s", path,
            text_of("out"));
    json_decref(report);
    json_decref(pinned);
}

TEST(every_released_log_gets_its_released_report) {
    glob_t found = {0};
    assert_int_equal(glob(RELEASES "/*/logs/*", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        put_text(strrchr(found.gl_pathv[i], '/') + 1, text_of(found.gl_pathv[i]));
    }
    globfree(&found);
    assert_int_equal(glob(RELEASES "/*/reports/*.json", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        check_as_released(found.gl_pathv[i]);
    }
    globfree(&found);
}

static const char TRACE[] =
    "{\"version\":1,\"waypoints\":[{\"index\":0,\"position\":[0,0,0]},"
    "{\"index\":7,\"position\":[60,0,80]}],\"length\":100,\"deviation\":2,"
    "\"samples\":[{\"time\":1,\"position\":[6,0,8],\"heading\":[0.6,0,0.8],\"sides\":[\"left\"]}],"
    "\"shots\":[{\"time\":0.5,\"side\":\"left\",\"target\":0}]}";

TEST(each_margin_allows_only_what_it_says) {
    static const struct {
        const char *from, *to;
        bool matches[3]; /* to rounding, to the stated error, refitted */
    } EDITS[] = {
        {"\"time\":1,", "\"time\":1,\"speed\":3,", {true, true, true}},
        {"[6,0,8]", "[6.000001,1e-9,8]", {true, true, true}},
        {"[6,0,8]", "[6.0005,0,8]", {false, true, true}},
        {"[6,0,8]", "[6.002,0,8]", {false, false, true}},
        {"[0.6,", "[0.600001,", {false, true, true}},
        {"[0.6,", "[0.603,", {false, false, true}},
        {"[60,0,80]", "[60,0,81]", {false, false, false}},
        {"\"index\":7", "\"index\":7.000001", {false, false, false}},
        {"\"deviation\":2", "\"deviation\":1", {false, false, true}},
        {"\"deviation\":2", "\"deviation\":2.03", {false, true, true}},
        {"\"deviation\":2", "\"deviation\":2.05", {false, false, false}},
        {"\"deviation\":2", "\"deviation\":null", {false, false, false}},
        {"[\"left\"]", "[\"right\"]", {false, false, true}},
        {"\"heading\"", "\"bearing\"", {false, false, false}},
        {"\"time\":1,", "\"time\":1.000001,", {false, false, false}},
        {"\"time\":0.5", "\"time\":0.500001", {false, false, true}},
        {"\"target\":0}", "\"target\":0},{}", {false, false, true}},
    };
    json_t *expected = json_loads(TRACE, 0, NULL);
    for (size_t i = 0; i < LENGTH_OF(EDITS); i++) {
        const char *at = strstr(TRACE, EDITS[i].from);
        require(at, "no %s", EDITS[i].from);
        char text[512];
        snprintf(text, sizeof text, "%.*s%s%s", (int)(at - TRACE), TRACE, EDITS[i].to,
                 at + strlen(EDITS[i].from));
        json_t *actual = json_loads(text, 0, NULL);
        assert_non_null(actual);
        for (enum trace_margin margin = TRACE_ROUNDING; margin <= TRACE_REFITTED; margin++) {
            struct trace_difference difference = {"a match"};
            require(traces_match(expected, actual, margin, &difference) == EDITS[i].matches[margin],
                    "%s under margin %d: %s", EDITS[i].to, margin, difference.text);
        }
        json_decref(actual);
    }
    json_decref(expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_released_scene_gives_its_released_trace),
        SCRATCH_TEST(every_released_log_gets_its_released_report),
        cmocka_unit_test(each_margin_allows_only_what_it_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
