#include "files.h"
#include "samples.h"
#include "scene_file.h"
#include "scratch.h"

static uint64_t fingerprint_of(const char *json) {
    struct scene_reading reading = {0};
    require(scene_parse(json, strlen(json), &reading), "%s: %s", json, reading.problem.text);
    const uint64_t fingerprint = scene_fingerprint(&reading.scene);
    scene_free(&reading.scene);
    return fingerprint;
}

static void assert_refused(const char *bytes, size_t size, const char *cause) {
    struct scene_reading reading = {0};
    require(!scene_parse(bytes, size, &reading), "%.60s was accepted", bytes);
    assert_contains(reading.problem.text, cause);
    assert_null(strchr(reading.problem.text, '\n'));
}

TEST(a_version_1_scene_opens_whole) {
    struct scene_reading reading = {0};
    assert_true(scene_load(SOURCE_DIR "/tests/releases/b3311f4/every-field.json", &reading));
    assert_string_equal(reading.warning.text, "");
    vec3s points[] = {{{0, 0, 0}},   {{20, 1.5f, 30}}, {{45, 4, 42.25f}},
                      {{70, 2, 10}}, {{95, 0, -25}},   {{130, 0, 5}}};
    const struct scene expected = {.points = points,
                                   .point_count = 6,
                                   .targets = {{{10, 0, -20}}, {{55.5f, 3, 60}}},
                                   .target_count = 2,
                                   .mode = MODE_STROKE,
                                   .max_waypoints = 4,
                                   .tolerance = 0.25,
                                   .metric = KEEL_METRIC_LINE,
                                   .tangents = TANGENTS_FIT,
                                   .tangent_size = 12.5,
                                   .speed = 17.5,
                                   .at_end = AT_END_PINGPONG,
                                   .engaged = 1,
                                   .arc = 120,
                                   .range = 90.5,
                                   .reload = 0.75,
                                   .crowd = 40};
    assert_int_equal(scene_fingerprint(&reading.scene), scene_fingerprint(&expected));
    scene_free(&reading.scene);
}

TEST(left_out_fields_take_their_defaults) {
    assert_int_equal(
        fingerprint_of("{\"targets\":[[1,2]]}"),
        fingerprint_of("{\"targets\":[[1,2]],\"mode\":\"stroke\",\"max_waypoints\":3,"
                       "\"tolerance\":0,\"metric\":\"segment\",\"tangents\":\"chain\","
                       "\"tangent_size\":null,\"speed\":10,\"at_end\":\"stop\",\"engaged\":0,"
                       "\"arc\":160,\"range\":150,\"reload\":1,\"crowd\":0,\"points\":[]}"));
}

TEST(ordinary_files_read_alike) {
    static const char *const FORMS[] = {
        "[[1,2],[3,4]]",
        "[[1.0,0,2e0],[3,-0.0,4]]",
        "[{\"x\":1,\"y\":2},{\"x\":3,\"y\":0,\"z\":4}]",
        "[{\"X\":1,\"Z\":2},[3,4]]",
        "\xef\xbb\xbf{\r\n\t\"points\": [[1,2],[3,4]]\r\n}\r\n",
        "{\"Version\":1.0,\"Points\":[[1,2],[3,4]],\"maxWaypoints\":3.0,\"at_end\":\"STOP\"}"};
    const uint64_t clean = fingerprint_of("{\"points\":[[1,0,2],[3,0,4]]}");
    for (size_t i = 0; i < LENGTH_OF(FORMS); i++) {
        require(fingerprint_of(FORMS[i]) == clean, "%s reads differently", FORMS[i]);
    }
    assert_int_not_equal(fingerprint_of("[[2,1],[3,4]]"), clean);
    assert_int_equal(fingerprint_of("{\"at_end\":\"PingPong\"}"),
                     fingerprint_of("{\"at_end\":\"pingpong\"}"));
}

TEST(a_refusal_names_its_cause) {
    static const char *const CASES[][2] = {
        {"", "empty"},
        {"[[NaN,0]]", "must be finite"},
        {"[[1,2],\n]", "line 2, column 1: a trailing comma"},
        {"x,z\n1,2\n", "CSV"},
        {"{// note\n}", "comments"},
        {"{\"a\":\"\xe9\"}", "UTF-8"},
        {"[[1,2]]\n[[3,4]]", "one JSON"},
        {"{\"speed\":0,\"version\":2}", "version: 2 is newer"},
        {"{\"speed\":0}", "speed: must be a number above 0, not 0"},
        {"{\"speed\":\"10\"}", "not the text \"10\""},
        {"{\"speed\":1,\"Speed\":2}", "twice"},
        {"{\"arc\":181}", "up to 180"},
        {"{\"range\":-1}", "range: must be"},
        {"{\"reload\":0}", "reload: must be"},
        {"{\"tolerance\":-1}", "tolerance: must be"},
        {"{\"tangent_size\":-1}", "tangent_size: must be"},
        {"{\"max_waypoints\":257}", "2 to 256"},
        {"{\"max_waypoints\":2.5}", "whole number"},
        {"{\"crowd\":100001}", "crowd: must be a whole number from 0 to 100000"},
        {"{\"mode\":\"spline\"}", "\"stroke\", \"waypoints\" or \"bezier\""},
        {"{\"mode\":\"bezier\",\"points\":[[1,2]]}", "2 to 64"},
        {"{\"targets\":[[1,2]],\"engaged\":1}", "engaged: must be a target's index, 0 to 0"},
        {"[[1,2],[1e39,0]]", "points[1]: every coordinate must be within ±1e6"},
        {"[[1000000.01,0]]", "within ±1e6"},
        {"[[1,2],[3]]", "points[1]: must be"},
        {"{\"targets\":[[1,2,3,4]]}", "targets[0]: must be"}};
    for (size_t i = 0; i < LENGTH_OF(CASES); i++) {
        assert_refused(CASES[i][0], strlen(CASES[i][0]), CASES[i][1]);
    }
    assert_refused("\xff\xfe{\0}\0", 6, "UTF-16");
    assert_refused("{\0}\0", 4, "UTF-16");
}

static char *list_of(const char *before, size_t count) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    fputs(before, stream);
    for (size_t i = 0; i < count; i++) {
        fprintf(stream, "%c[%zu,0]", i == 0 ? '[' : ',', i);
    }
    fputs("]}", stream);
    fclose(stream);
    return text;
}

TEST(each_list_is_accepted_at_its_limit_and_refused_past_it) {
    static const struct {
        const char *before, *cause;
        size_t most;
    } LISTS[] = {{"{\"points\":", "up to 100000", 100000},
                 {"{\"targets\":", "up to 256", 256},
                 {"{\"mode\":\"waypoints\",\"points\":", "up to 256", 256},
                 {"{\"mode\":\"bezier\",\"points\":", "2 to 64", 64}};
    for (size_t i = 0; i < LENGTH_OF(LISTS); i++) {
        char *text = list_of(LISTS[i].before, LISTS[i].most);
        assert_int_not_equal(fingerprint_of(text), fingerprint_of("{}"));
        free(text);
        text = list_of(LISTS[i].before, LISTS[i].most + 1);
        assert_refused(text, strlen(text), LISTS[i].cause);
        free(text);
    }
    struct scene_reading reading = {0};
    assert_false(scene_load("/dev/zero", &reading));
    assert_contains(reading.problem.text, "16 MiB");
}

TEST(a_huge_list_is_refused_without_being_parsed) {
    char *text = list_of("{\"a\":\"[\\\"\",\"b\":[1,2],\"oops\" \"Points\":", 300000);
    assert_refused(text, strlen(text), "points: there may be up to 100000, not 300000");
    free(text);
    text = list_of("{\"name\":\"points\",\"raw\":", 300000);
    assert_int_equal(fingerprint_of(text), fingerprint_of("{}"));
    free(text);
}

TEST(unknown_fields_are_named_in_a_warning) {
    const char *json = "{\"sped\":3,\"points\":[{\"x\":1,\"y\":2,\"t\":0}]}";
    struct scene_reading reading = {0};
    assert_true(scene_parse(json, strlen(json), &reading));
    assert_contains(reading.warning.text, "\"sped\"");
    assert_contains(reading.warning.text, "\"points[].t\"");
    scene_free(&reading.scene);
}

TEST(a_saved_scene_reads_back_to_the_bit) {
    uint64_t seed = 9;
    struct scene scene = scene_default();
    assert_true(scene_reserve(&scene, 3000));
    while (scene.point_count < 3000) {
        scene.points[scene.point_count++] =
            random_point(&seed, pow(10, random_between(&seed, -44, 6)), 1e6);
    }
    scene.targets[scene.target_count++] = ground(0.1, 1.0 / 3);
    scene.speed = 1.0 / 3;
    scene.tangent_size = 0;
    struct scene_reading reading = {0};
    assert_true(file_replace("né, 100%s.json", scene_write, &scene, &reading.problem));
    assert_true(scene_load("né, 100%s.json", &reading));
    assert_int_equal(scene_fingerprint(&reading.scene), scene_fingerprint(&scene));
    assert_contains(text_of("né, 100%s.json"), "[0.1, 0, 0.33333334]");
    scene_free(&reading.scene);
    scene_free(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_version_1_scene_opens_whole),
        SCRATCH_TEST(left_out_fields_take_their_defaults),
        SCRATCH_TEST(ordinary_files_read_alike),
        SCRATCH_TEST(a_refusal_names_its_cause),
        SCRATCH_TEST(each_list_is_accepted_at_its_limit_and_refused_past_it),
        SCRATCH_TEST(a_huge_list_is_refused_without_being_parsed),
        SCRATCH_TEST(unknown_fields_are_named_in_a_warning),
        SCRATCH_TEST(a_saved_scene_reads_back_to_the_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
