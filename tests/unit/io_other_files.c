/* What is left out of a table or a Godot scene, or guessed at; and files that are no scene. */
#include "logs.h"
#include "scene_open.h"
#include "scratch.h"

static struct scene_reading reading;
static struct opened_as opened;

#define ROUTE (reading.scene.units[scene_ship(&reading.scene, 0)].course)

static bool opens(const char *name, const char *text, struct log_options options) {
    static bool has_scene;
    if (has_scene) {
        scene_free(&reading.scene);
    }
    put_text(name, text);
    memset(&reading, 0, sizeof reading);
    has_scene = scene_open(name, &options, &reading, &opened);
    return has_scene;
}

/* Each has three points, and the second is 40 m east and 55 m north. */
TEST(a_table_is_read_as_it_was_meant_or_with_a_warning) {
    static const struct {
        const char *name, *text, *columns, *warning;
        float up;
    } TABLES[] = {
        {"a.csv", "x,y,z (m)\n0,1,0\n40,2,55\n100,3,70\n", .up = 2},
        {"a.csv", "X [cm];Z [cm]\n0;0\n4000;5500\n10000;7000\n"},
        {"a.csv", "# axes: unreal\n# units: cm\n0,0,0\n5500,4000,200\n7000,10000,0\n", .up = 2},
        {"a.csv", "(0.5, 0, 2)\n(40, 1, 55)\n(100, 0, 70)\n", .up = 1},
        {"a.csv", "\"(0.5, 0, 2)\"\n\"(40, 1, 55)\"\n\"(100, 0, 70)\"\n", .up = 1},
        {"a.json",
         "[{\"position\": \"(0, 2)\"}, {\"position\": \"(40, 55)\"}, {\"position\": [9, 9]}]"},
        {"a.csv", "name,position\na,\"(0, 2)\"\nb,\"(40, 55)\"\nc,\"(100, 70)\"\n"},
        {"a.log", "X=0.0 Y=0.0 Z=2.0\nX=40.0 Y=1.0 Z=55.0\nX=100.0 Y=0.0 Z=70.0\n", .up = 1},
        {"a.txt", "Position\n0 0\n40 55\n100 70\n"},
        {"a.log",
         "{\"position\": \"(0, 2)\"}\n{\"position\": \"(40, 55)\"}\n{\"position\": [9, 9]}\n"},
        {"a.csv", "0,0,5.0\n40,55,5.1\n100,70,5.2\n", "x=1,z=2"},
        {"a.csv", ",0,1\n0,2.5,3.5\n1,40,55\n2,100,70\n", "x=0,z=1"},
        {"a.csv", "name,x,z\na,0,0\nb,40,55\nc,100,70\nTotal,140,125\n", NULL, "line 5 is a total"},
        {"a.csv", "3\n0,0\n40,55\n100,70\n", NULL, "line 1 is not a row"},
        {"a.csv", "ship_id,x,z\na,0,0\nb,40,55\na,100,70\n", NULL, "--only"}};
    for (size_t i = 0; i < LENGTH_OF(TABLES); i++) {
        require(opens(TABLES[i].name, TABLES[i].text, options_of(NULL, TABLES[i].columns)),
                "%d: %s", (int)i, reading.problem.text);
        require(ROUTE.point_count == 3, "%d: %d points", (int)i, (int)ROUTE.point_count);
        assert_ground(ROUTE.points[1], 40, 55, 1e-5);
        assert_near(ROUTE.points[1].y, TABLES[i].up, 0);
        require(TABLES[i].warning ? strstr(reading.warning.text, TABLES[i].warning) != NULL
                                  : !reading.warning.text[0],
                "%d: \"%s\"", (int)i, reading.warning.text);
    }
}

TEST(a_table_that_looks_misread_gets_a_warning) {
    static const char *const CASES[][2] = {
        {"0,0,5.0\n40,55,5.1\n100,70,5.2\n", "column 2 is read as height"},
        {"x,y,z\n0,0,0\n40,55,0\n100,70,0\n", "--axes unity2d"},
        {"X,Y\n-30.0000,55.0000\n-29.9998,55.0004\n", "longitude and latitude"},
        {"name,x,z\na,1,2\nb,40,55\nc,9,7\nd,50,6\nSumme,100,70\n", "line 6 is the sum"}};
    for (size_t i = 0; i < LENGTH_OF(CASES); i++) {
        assert_true(opens("a.csv", CASES[i][0], (struct log_options){0}));
        assert_contains(reading.warning.text, CASES[i][1]);
    }
}

TEST(each_refusal_names_its_cause) {
    static const char *const CASES[][3] = {
        {"a.csv", "10,\n40,55\n100,70\n", "line 1: a coordinate is empty"},
        {"a.json", "{\"version\": \"2025.0\", \"targets\": [\"app\"]}", "not a scene"},
        {"a.json", "{\"dependencies\": {\"com.unity.ugui\": \"1.0.0\"}}", "not a scene"},
        {"a.json", "{\"version\": 2025, \"name\": \"game\"}", "not a scene"},
        {"a.json", "{\"knots\": [{\"x\": 1}]}", "knots[0]: must have a position"},
        {"a.txt", "{\"points\": [[0, 0], [5, 5]], \"speed\": -1}", "speed: must be"}};
    for (size_t i = 0; i < LENGTH_OF(CASES); i++) {
        assert_false(opens(CASES[i][0], CASES[i][1], (struct log_options){0}));
        assert_contains(reading.problem.text, CASES[i][2]);
    }
}

TEST(a_scene_in_a_text_file_is_still_a_scene) {
    assert_true(
        opens("a.txt", "[{\"x\": 0, \"z\": 0}, {\"x\": 5, \"z\": 5}]", (struct log_options){0}));
    assert_true(opened.kind == OPENED_SCENE && !reading.is_foreign);
}

/* A curve from the origin to 40 along x, whose first handle is 10 along x. */
#define SCENE_3D(nodes)                                                                            \
    "[gd_scene format=3]\n[ext_resource type=\"Curve3D\" path=\"res://far.tres\" id=\"a\"]\n"      \
    "[sub_resource type=\"Curve3D\" id=\"a\"]\n_data = {\n\"points\": PackedVector3Array(0, 0, "   \
    "0, "                                                                                          \
    "10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 40, 0, 0)\n}\n[node name=\"Sea\" "                       \
    "type=\"Node3D\"]\n" nodes
#define MOVED(x, z) "transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, " #x ", 0, " #z ")\n"
#define TURNED "transform = Transform3D(0, 0, 2, 0, 2, 0, -2, 0, 0, 30, 0, -10)\n"
#define NODE(name, type, parent)                                                                   \
    "[node name=\"" name "\" type=\"" type "\" parent=\"" parent "\"]\n"
#define LANE(parent) NODE("Lane", "Path3D", parent) "curve = SubResource(\"a\")\n"

static bool opens_curve(const char *text, const char *name) {
    struct log_options options = {0};
    snprintf(options.curve, sizeof options.curve, "%s", name);
    return opens("a.tscn", text, options);
}

TEST(a_named_path_is_read_in_world_space) {
    static const struct {
        const char *text, *name;
        float start[2], end[2]; /* east and north */
    } CASES[] = {
        {SCENE_3D(LANE(".") TURNED), "Lane", {30, 10}, {30, 90}},
        {SCENE_3D(MOVED(1, 0) NODE("A", "Node3D", ".") TURNED NODE("AB", "Node3D", ".") MOVED(7, 7)
                      LANE("A") MOVED(5, 0) LANE("AB")),
         "Sea/A/Lane",
         {31, 20},
         {31, 100}},
        {SCENE_3D(MOVED(9, 9) NODE("A", "Node", ".") LANE("A")), "$A/Lane", {0, 0}, {40, 0}},
        {SCENE_3D(TURNED LANE(".") MOVED(5, 0) "top_level = true\n"), "Lane", {5, 0}, {45, 0}},
        {"[gd_scene format=2]\n[sub_resource type=\"Curve2D\" id=1]\n_data = {\n\"points\": "
         "PoolVector2Array( 0, 0, 10, 0, 0, 0, 0, 0, 0, 0, 40, 0 )\n}\n[node name=\"Sea\" "
         "type=\"Node2D\"]\nposition = Vector2( 3, 4 )\nrotation = 1.5707963\n" NODE(
             "Lane", "Path2D", ".") "scale = Vector2( 2, 1 )\ncurve = SubResource( 1 )\n",
         "Lane",
         {3, -4},
         {3, -84}}};
    for (size_t i = 0; i < LENGTH_OF(CASES); i++) {
        const float *start = CASES[i].start;
        const float *end = CASES[i].end;
        require(opens_curve(CASES[i].text, CASES[i].name), "%s", reading.problem.text);
        assert_string_equal(reading.warning.text, "");
        assert_ground(ROUTE.points[0], start[0], start[1], 1e-4);
        assert_ground(ROUTE.points[1], (3 * start[0] + end[0]) / 4, (3 * start[1] + end[1]) / 4,
                      1e-4);
        assert_ground(ROUTE.points[3], end[0], end[1], 1e-4);
    }
}

TEST(what_a_godot_scene_leaves_out_or_unclear_is_said) {
#define TWO SCENE_3D(NODE("A", "Node3D", ".") LANE("A") NODE("B", "Node3D", ".") LANE("B"))
    assert_true(opens_curve(SCENE_3D(LANE(".")), ""));
    assert_string_equal(reading.warning.text, "");
    assert_true(opens_curve(SCENE_3D(TURNED LANE(".")), ""));
    assert_contains(reading.warning.text, "--curve with one of \"Lane\"");
    assert_ground(ROUTE.points[3], 40, 0, 0);
    assert_true(opens_curve(TWO, ""));
    assert_contains(reading.warning.text, "\"A/Lane\", \"B/Lane\"");
    assert_false(opens_curve(TWO, "Lane"));
    assert_contains(reading.problem.text, "several Path nodes");
    assert_false(opens_curve(TWO, "Road"));
    assert_contains(reading.problem.text, "the node paths are \"A/Lane\"");
    assert_false(
        opens_curve(SCENE_3D(NODE("Lane", "Path3D", ".") "curve = ExtResource(\"a\")\n"), "Lane"));
    assert_contains(reading.problem.text, "res://far.tres");
    assert_true(opens_curve(
        SCENE_3D("[node name=\"A\" parent=\".\" instance=ExtResource(\"b\")]\n" LANE("A")),
        "Lane"));
    assert_contains(reading.warning.text, "may be placed by another scene");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_table_is_read_as_it_was_meant_or_with_a_warning),
        SCRATCH_TEST(a_table_that_looks_misread_gets_a_warning),
        SCRATCH_TEST(each_refusal_names_its_cause),
        SCRATCH_TEST(a_scene_in_a_text_file_is_still_a_scene),
        SCRATCH_TEST(a_named_path_is_read_in_world_space),
        SCRATCH_TEST(what_a_godot_scene_leaves_out_or_unclear_is_said),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
