#include "allocations.h"
#include "edits.h"
#include "files.h"
#include "samples.h"
#include "scene.h"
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
    vec3s places[] = {{{10, 0, -20}}, {{55.5f, 3, 60}}};
    const struct scene expected = {.units = {{.is_ship = true,
                                              .follows = NO_UNIT,
                                              .gap = 30,
                                              .course = {.points = points,
                                                         .point_count = 6,
                                                         .mode = KEEL_MODE_STROKE,
                                                         .max_waypoints = 4,
                                                         .tolerance = 0.25,
                                                         .metric = KEEL_METRIC_LINE,
                                                         .tangents = KEEL_TANGENTS_FIT,
                                                         .tangent_size = 12.5,
                                                         .start_heading = SETTING_NULL,
                                                         .clearance = 3,
                                                         .keep_clear = true,
                                                         .speed = 17.5,
                                                         .acceleration = SETTING_NULL,
                                                         .turn_acceleration = SETTING_NULL,
                                                         .at_end = KEEL_END_PINGPONG},
                                              .engaged = 2,
                                              .arc = 120,
                                              .range = 90.5,
                                              .reload = 0.75,
                                              .shell_speed = 120,
                                              .lead = KEEL_LEAD_EXACT},
                                             {.course = {places, 1}, .is_marker = true},
                                             {.course = {places + 1, 1}, .is_marker = true}},
                                   .ids = {0, 1, 2},
                                   .ship_count = 1,
                                   .target_count = 2,
                                   .crowd = 40};
    assert_false(reading.is_foreign);
    assert_int_equal(scene_fingerprint(&reading.scene), scene_fingerprint(&expected));
    scene_free(&reading.scene);
}

TEST(left_out_fields_take_their_defaults) {
    assert_int_equal(
        fingerprint_of("{\"targets\":[[1,2]]}"),
        fingerprint_of(
            "{\"targets\":[[1,2]],\"mode\":\"stroke\",\"max_waypoints\":3,"
            "\"tolerance\":0,\"metric\":\"segment\",\"tangents\":\"chain\","
            "\"tangent_size\":null,\"speed\":10,\"at_end\":\"stop\",\"engaged\":0,"
            "\"arc\":160,\"range\":150,\"reload\":1,\"crowd\":0,\"points\":[],"
            "\"jitter\":0,\"closed\":false,\"start_heading\":null,\"turn_radius\":0,"
            "\"acceleration\":null,\"start_speed\":0,\"head_start\":0,"
            "\"shell_speed\":120,\"lead\":\"exact\",\"clearance\":3,"
            "\"keep_clear\":true,\"mounts\":null,\"orders\":[],\"ships\":[],\"islands\":[]}"));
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
        {"{\"speed\":0,\"version\":5}", "version: 5 is newer"},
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
        {"{\"mode\":\"spline\"}", "\"stroke\", \"waypoints\", \"bezier\" or \"curves\""},
        {"{\"mode\":\"curves\",\"points\":[[0,0],[1,1],[2,2]]}", "3n + 1"},
        {"{\"mode\":\"bezier\",\"closed\":true}", "closed: a single Bézier can't be closed"},
        {"{\"closed\":1}", "closed: must be true or false, not 1"},
        {"{\"jitter\":-1}", "jitter: must be"},
        {"{\"jitter\":3e38}", "jitter: must be at most 1e+30"},
        {"{\"turn_radius\":100001}", "turn_radius: must be a number from 0 to 100000"},
        {"{\"start_heading\":\"north\"}", "start_heading: must be"},
        {"{\"acceleration\":0}", "acceleration: must be a number above 0, or null"},
        {"{\"start_speed\":-1}", "start_speed: must be"},
        {"{\"head_start\":-1}", "head_start: must be"},
        {"{\"shell_speed\":0}", "shell_speed: must be"},
        {"{\"lead\":null}", "lead: must be \"none\", \"linear\" or \"exact\""},
        {"{\"atEnd\":2}", "at_end: must be \"stop\", \"loop\" or \"pingpong\", not 2; write"},
        {"{\"targets\":[[0,0],[1,1],{\"points\":[[0,0]],\"speed\":0}]}", "targets[2].speed: must"},
        {"{\"targets\":[{\"points\":[[0,0],[2e6,0]]}]}", "targets[0].points[1]: every"},
        {"{\"targets\":[{\"points\":[[0]]}]}", "targets[0].points[0]: must be"},
        {"{\"targets\":[{\"speed\":3}]}", "targets[0].points: a moving target needs"},
        {"{\"targets\":[{\"points\":[[0,0]],\"mode\":\"bezier\"}]}", "targets[0].points: mode"},
        {"{\"targets\":[],\"engaged\":1}", "engaged: must be null"},
        {"{\"Items\":[{\"x\":0,\"y\":0,\"z\":0}]}",
         "points: is missing, and the unknown field \"Items\""},
        {"{\"type\":\"Feature\",\"geometry\":{\"coordinates\":[[1,2]]}}", "points: is missing"},
        {"<svg><style>a{}</style><path d=\"M 0,0 L 1,1\"/></svg>", "SVG"},
        {"[\"(0, 0, 0)\"]", "not the text \"(0, 0, 0)\""},
        {"[[\"1\",\"2\"]]", "not the text \"1\""},
        {"(0, 0, 0)\n(1, 0, 1)\n", "text in round brackets"},
        {"[(0, 0), (1, 1)]", "no round brackets"},
        {"{'speed': 1}", "double quotes"},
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
    assert_refused("\x89PNG\r\n\0,", 8, "binary");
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

TEST(moving_targets_are_limited_in_number_and_share_the_limit_on_points) {
    char *text = list_of("{\"targets\":[{\"points\":[[0,0]]}],\"points\":", 100000);
    assert_refused(text, strlen(text), "up to 100000 in all, not 100001");
    free(text);
    char json[1024];
    int length = sprintf(json, "{\"targets\":[");
    for (int count = 1; count <= 16; count++) {
        length += sprintf(json + length, "{\"points\":[[0,0]]},");
    }
    sprintf(json + length, "[0,0]]}");
    assert_int_not_equal(fingerprint_of(json), fingerprint_of("{}"));
    sprintf(json + length, "{\"points\":[[0,0]]}]}");
    assert_refused(json, strlen(json), "targets: up to 16 may move, not 17");
}

TEST(a_huge_list_is_refused_without_being_parsed_to_its_end) {
    const size_t size = LARGEST_SCENE_FILE;
    char *text = malloc(size);
    assert_non_null(text);
    for (size_t i = 0; i < size; i++) {
        text[i] = i == 0 ? '[' : "{},"[(i - 1) % 3];
    }
    const size_t before = allocated_bytes();
    assert_refused(text, size, "there may be up to 100000 points");
    assert_in_range(allocated_bytes() - before, size, 9 * size);
    free(text);
}

TEST(what_a_serialiser_writes_for_unset_fields_is_read) {
    assert_int_equal(fingerprint_of("{\"targets\":[],\"engaged\":0,\"closed\":false,"
                                    "\"turnRadius\":0.0,\"startSpeed\":0.0,\"headStart\":0.0}"),
                     fingerprint_of("{\"engaged\":null}"));
    assert_int_equal(fingerprint_of("{\"Targets\":[{\"Points\":[{\"x\":1.0,\"y\":0.0,\"z\":2.0}],"
                                    "\"atEnd\":\"Loop\"}]}"),
                     fingerprint_of("{\"targets\":[{\"points\":[[1,2]],\"at_end\":\"loop\"}]}"));
}

static const char TWO_TARGETS[] = "{\"targets\":[{\"points\":[[1,2]]},[3,4]]}";

TEST(an_override_reaches_any_field_of_the_ship_or_of_a_target) {
    const char *const overrides[] = {
        "targets[0].speed=3", "Targets[1].points=[[5,6]]", "targets[1].closed=True", "speed=.5",
        "lead=none",          "start_heading=-90"};
    struct scene_reading reading = {overrides, LENGTH_OF(overrides)};
    assert_true(scene_parse(TWO_TARGETS, strlen(TWO_TARGETS), &reading));
    assert_int_equal(
        scene_fingerprint(&reading.scene),
        fingerprint_of("{\"speed\":0.5,\"lead\":\"none\",\"start_heading\":-90,\"targets\":["
                       "{\"points\":[[1,2]],\"speed\":3},{\"points\":[[5,6]],\"closed\":true}]}"));
    scene_free(&reading.scene);
}

TEST(a_bad_override_is_named_and_blamed) {
    static const char *const CASES[][2] = {
        {"targets[0].speed=0", "targets[0].speed: must be"},
        {"targets[1].speed=3", "does not move"},
        {"targets[2].speed=3", "no such target"},
        {"targets[-1].speed=3", "must be targets[N]"},
        {"targets[0].arc=3", "a target's fields are points, orders"},
        {"targets[0]=7", "targets[0]: must be"},
        {"mounts[2].arc=3", "mounts[2]: there is no such item"},
        {"targets[0].mounts[x]=3", "must be mounts[N].FIELD"},
        {"points[0]=7", "unknown field \"points[0]\""},
        {"engaged=2", "0 to 1"}};
    for (size_t i = 0; i < LENGTH_OF(CASES); i++) {
        struct scene_reading reading = {CASES[i], 1};
        assert_false(scene_parse(TWO_TARGETS, strlen(TWO_TARGETS), &reading));
        assert_contains(reading.problem.text, CASES[i][1]);
        assert_true(reading.override_at_fault);
    }
}

TEST(a_scene_built_by_another_reader_takes_overrides_and_is_checked) {
    const char *const overrides[] = {"targets=[[1,2]]", "mode=bezier"};
    struct scene_reading reading = {overrides, 1, scene_default()};
    assert_true(scene_finish_reading(&reading));
    assert_int_equal(scene_fingerprint(&reading.scene), fingerprint_of("{\"targets\":[[1,2]]}"));
    reading.override_count = 2;
    reading.scene.units[scene_ship(&reading.scene, 0)].course.closed = true;
    assert_false(scene_finish_reading(&reading));
    assert_true(reading.override_at_fault);
}

TEST(a_file_is_foreign_if_a_save_would_drop_any_of_it) {
    static const char *const FILES[] = {
        "{\"name\":\"x\",\"speed\":3}", "[{\"x\":1,\"y\":2,\"side\":\"L\"}]",
        "{\"targets\":[{\"x\":1,\"y\":2,\"speed\":3}]}",
        "{\"targets\":[{\"points\":[[1,2]],\"range\":3}]}", "{\"points\":[],\"tags\":[1]}"};
    for (size_t i = 0; i < LENGTH_OF(FILES); i++) {
        struct scene_reading reading = {0};
        assert_true(scene_parse(FILES[i], strlen(FILES[i]), &reading));
        require(reading.is_foreign, "%s is not foreign", FILES[i]);
        scene_free(&reading.scene);
    }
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
    assert_true(course_reserve(&scene.units[scene_ship(&scene, 0)].course, 3000));
    while (scene.units[scene_ship(&scene, 0)].course.point_count < 3000) {
        scene.units[scene_ship(&scene, 0)]
            .course.points[scene.units[scene_ship(&scene, 0)].course.point_count++] =
            random_point(&seed, pow(10, random_between(&seed, -44, 6)), 1e6);
    }
    edit_add_target(&scene, ground(0.1, 1.0 / 3), &(struct problem){""});
    const int enemy = scene_add_unit(&scene, false);
    assert_true(
        course_copy(&scene.units[enemy].course, &scene.units[scene_ship(&scene, 0)].course));
    for (enum field field = 0; field < FIELD_MOUNT_BEARING; field++) {
        if (FIELDS[field].scope == SCOPE_LINE) {
            continue;
        }
        const bool is_real = FIELDS[field].kind == KIND_REAL;
        field_set(&scene, scene_ship(&scene, 0), field, is_real ? 1.0 / 3 : FIELDS[field].least);
        if (FIELDS[field].scope & SCOPES_OF_COURSE) {
            field_set(&scene, enemy, field, is_real ? 0.7 : FIELDS[field].most);
        }
    }
    scene.units[scene_ship(&scene, 0)].engaged = enemy;
    scene.units[enemy].course.mode = KEEL_MODE_STROKE;
    scene.units[enemy].course.max_waypoints = 9;
    scene.units[scene_ship(&scene, 0)].course.tangent_size = 0;
    struct scene_reading reading = {0};
    assert_true(file_replace("né, 100%s.json", scene_write, &scene, &reading.problem));
    require(scene_load("né, 100%s.json", &reading), "%s", reading.problem.text);
    assert_int_equal(scene_fingerprint(&reading.scene), scene_fingerprint(&scene));
    assert_false(reading.is_foreign);
    assert_contains(text_of("né, 100%s.json"), "\"version\": 4");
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
        SCRATCH_TEST(moving_targets_are_limited_in_number_and_share_the_limit_on_points),
        SCRATCH_TEST(a_huge_list_is_refused_without_being_parsed_to_its_end),
        SCRATCH_TEST(what_a_serialiser_writes_for_unset_fields_is_read),
        SCRATCH_TEST(an_override_reaches_any_field_of_the_ship_or_of_a_target),
        SCRATCH_TEST(a_bad_override_is_named_and_blamed),
        SCRATCH_TEST(a_scene_built_by_another_reader_takes_overrides_and_is_checked),
        SCRATCH_TEST(a_file_is_foreign_if_a_save_would_drop_any_of_it),
        SCRATCH_TEST(unknown_fields_are_named_in_a_warning),
        SCRATCH_TEST(a_saved_scene_reads_back_to_the_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
