/* What is left out of a table or a Godot scene, or guessed at; and files that are no scene. */
#include "godot.h"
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
        {"a.csv", "name,x,z\na,1,2\nb,40,55\nc,9,7\n"},
        {"a.csv", "ship_id,x,z\na,0,0\nb,40,55\nc,100,70\n"},
        {"a.csv", "ship_id,x,z\na,0,0\nb,7,7\nc,8,8\na,40,55\nb,9,9\na,100,70\n", NULL, "--only"},
        {"a.csv", "ship_id,x,z\na,0,0\na,40,55\na,100,70\nb,7,7\nb,9,9\n", NULL, "first of its 2"}};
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
        {"x,y,z\n0,0,0\n40,55,20\n100,70,0\n", "as height, y spans 70 m"},
        {"X,Y\n-30.0000,55.0000\n-29.9998,55.0004\n", "longitude and latitude"},
        {"0,0\n0,50\n50,0\n0,0\n50,50\n", "line 5 is the sum of those above it, and is read"}};
    for (size_t i = 0; i < LENGTH_OF(CASES); i++) {
        assert_true(opens("a.csv", CASES[i][0], (struct log_options){0}));
        assert_contains(reading.warning.text, CASES[i][1]);
    }
}

TEST(a_total_in_any_language_is_no_point) {
    assert_true(opens("a.csv", "name,x,z\na,1,2\nb,40,55\nc,9,7\nd,50,6\nSumme,100,70\n",
                      (struct log_options){0}));
    assert_contains(reading.warning.text, "line 6 is the sum of those above it, and is left out");
    assert_int_equal(ROUTE.point_count, 4);
}

TEST(an_upright_route_opens_only_with_its_axes) {
    static const char FLAT[] = "x,y,z\n0,0,0\n40,55,0\n100,70,0\n";
    assert_false(opens("a.csv", FLAT, (struct log_options){0}));
    assert_contains(reading.problem.text, "for a 2D game unity2d");
    assert_true(opens("a.csv", FLAT, options_of("unity2d", NULL)));
    assert_ground(ROUTE.points[1], 40, 55, 0);
    assert_true(opens("a.csv", FLAT, options_of("unity", NULL)));
    assert_near(ROUTE.points[1].y, 55, 0);
    assert_string_equal(reading.warning.text, "");
}

/* A quarter turn about y takes z to x, and one about x takes z to -y. */
TEST(a_knots_rotation_turns_its_handles) {
    assert_true(opens(
        "a.json",
        "{\"knots\": [{\"Position\": [1, 0, 2], \"TangentOut\": [0, 0, 6], \"Rotation\": "
        "{\"value\": "
        "{\"x\": 0, \"y\": 0.7, \"z\": 0, \"w\": 0.7}}}, {\"position\": [30, 0, 2], \"rotation\": "
        "[1, 0, 0, 1], \"tangentIn\": [-3, 0, -4], \"tangentOut\": [0, 0, 0]}, {\"position\": "
        "[50, 0, 2], \"tangentIn\": [0, 0, -7], \"rotation\": [0, 0, 0, 0]}]}",
        (struct log_options){0}));
    assert_string_equal(reading.warning.text, "");
    assert_ground(ROUTE.points[1], 7, 2, 1e-6);
    assert_ground(ROUTE.points[2], 27, 2, 1e-6);
    assert_near(ROUTE.points[2].y, 4, 1e-6);
    assert_ground(ROUTE.points[5], 50, -5, 0);
}

TEST(each_refusal_names_its_cause) {
    static const char *const CASES[][3] = {
        {"a.csv", "0,0,5.0\n40,55,5.1\n100,70,5.2\n", "as height, column 2 spans 70 m"},
        {"a.json", "{\"knots\": [{\"position\": [0, 0], \"rotation\": [0, 90, 0]}]}", "quaternion"},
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

TEST(with_no_name_the_first_path_is_read_in_world_space) {
    assert_true(opens_curve(SCENE_3D(TURNED LANE(".")), ""));
    assert_string_equal(reading.warning.text, "");
    assert_ground(ROUTE.points[3], 30, 90, 0);
}

#define SCENE_2D(nodes)                                                                            \
    "[gd_scene format=3]\n[sub_resource type=\"Curve2D\" id=\"a\"]\n_data = {\n\"points\": "       \
    "PackedVector2Array(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 40, 0)\n}\n[node name=\"Sea\" "              \
    "type=\"Node2D\"]\nposition = Vector2(6, 0)\n" nodes

TEST(only_a_parent_on_the_same_branch_of_the_class_tree_passes_a_transform_on) {
    static const struct {
        const char *type;
        bool passes[2]; /* in 3D, and in 2D */
    } PARENTS[] = {{"AudioStreamPlayer"},
                   {"AudioStreamPlayer3D", {true}},
                   {"AudioStreamPlayer2D", {false, true}},
                   {"NavigationAgent3D"},
                   {"NavigationAgent2D"},
                   {"Decal", {true}},
                   {"Camera", {true}},
                   {"Window"},
                   {"HTTPRequest"},
                   {"CanvasLayer"},
                   {"TileMap", {false, true}},
                   {"Sprite", {false, true}},
                   {"Sprite3D", {true}},
                   {"Label", {false, true}},
                   {"Label3D", {true}}};
    static const char *const SCENES[] = {SCENE_3D(MOVED(6, 0)), SCENE_2D("")};
    for (size_t i = 0; i < 2 * LENGTH_OF(PARENTS); i++) {
        char text[1024];
        snprintf(text, sizeof text,
                 "%s" NODE("A", "%s", ".")
                     NODE("Lane", "Path%dD", "A") "curve = SubResource(\"a\")\n",
                 SCENES[i % 2], PARENTS[i / 2].type, i % 2 ? 2 : 3);
        assert_true(opens_curve(text, ""));
        assert_string_equal(reading.warning.text, "");
        require(ROUTE.points[3].x == (PARENTS[i / 2].passes[i % 2] ? 46 : 40), "%s", text);
    }
    assert_true(opens_curve(SCENE_3D(NODE("A", "Terrain3D", ".") LANE("A")), ""));
    assert_contains(reading.warning.text, "\"A\" (Terrain3D) is of a type that is not known");
}

/* Doubled about (5, 0), the curve's end goes to 75. Then come the offset and the root's 6. */
TEST(a_control_places_its_children_by_its_offsets_and_pivot) {
#define FLAT_LANE NODE("Lane", "Path2D", "A") "curve = SubResource(\"a\")\n"
    assert_true(opens_curve(
        SCENE_2D(NODE("A", "Panel",
                      ".") "offset_left = 100.0\noffset_top = 8.0\n"
                           "scale = Vector2(2, 1)\npivot_offset = Vector2(5, 0)\n" FLAT_LANE),
        ""));
    assert_string_equal(reading.warning.text, "");
    assert_ground(ROUTE.points[3], 181, -8, 0);
    assert_true(opens_curve(SCENE_2D(NODE("A", "Panel", ".") "anchor_left = 0.5\n" FLAT_LANE), ""));
    assert_contains(reading.warning.text, "placed by a layout");
}

TEST(what_is_in_a_string_or_a_comment_is_only_text) {
    static const char *const SCENES[] = {
        SCENE_3D("editor_description = \"a \\\" (\n[i]b[/i]\\\\\"\n" TURNED LANE(".")),
        SCENE_3D("editor_description = \"\n" MOVED(1, 1) "top_level = true\"\n" TURNED LANE(".")),
        SCENE_3D("; it's 2\" off [\nmetadata/grid = [[1],\n[2]]\n" TURNED LANE(".")),
        SCENE_3D(NODE("A type=Node]", "Node3D", ".") TURNED LANE("A type=Node]"))};
    for (size_t i = 0; i < LENGTH_OF(SCENES); i++) {
        require(opens_curve(SCENES[i], ""), "%s", reading.problem.text);
        assert_string_equal(reading.warning.text, "");
        assert_ground(ROUTE.points[3], 30, 90, 0);
    }
}

TEST(a_curve_in_no_path_opens_by_its_id_or_name) {
    static const char SCENE[] =
        "[gd_scene format=3]\n[sub_resource type=\"Curve2D\" id=\"near\"]\n_data = {\n\"points\": "
        "PackedVector2Array(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 7, 0)\n}\n[sub_resource type=\"Curve2D\" "
        "id=\"far\"]\nresource_name = \"Patrol\"\n_data = {\n\"points\": PackedVector2Array(0, 0, "
        "0, "
        "0, 0, 0, 0, 0, 0, 0, 90, 0)\n}\n[node name=\"Sea\" type=\"Path2D\"]\nposition = "
        "Vector2(1, 0)\ncurve = SubResource(\"near\")\nmetadata/spare = SubResource(\"far\")\n";
    static const struct {
        const char *name;
        float end;
    } CASES[] = {{"far", 90}, {"Patrol", 90}, {"near", 8}, {"Sea", 8}, {"", 8}};
    for (size_t i = 0; i < LENGTH_OF(CASES); i++) {
        require(opens_curve(SCENE, CASES[i].name), "%s", reading.problem.text);
        assert_ground(ROUTE.points[3], CASES[i].end, 0, 0);
    }
    assert_contains(reading.warning.text, "\"Sea\", \"far\"; --curve picks another");
}

TEST(a_scene_that_is_cut_anywhere_says_so) {
    static const struct log_options OPTIONS[] = {{.curve = ""}, {.curve = "Lane"}};
    static const char WHOLE[] =
        SCENE_3D(TURNED NODE("Lane", "Path3D", ".") MOVED(5, 0) "curve = SubResource(\"a\")");
    for (size_t size = 1; size + 1 < sizeof WHOLE; size++) {
        const struct log_options *options = &OPTIONS[size % 2];
        require(!godot_curve_parse(WHOLE, size, options, &reading) &&
                    strstr(reading.problem.text, "cut off"),
                "%zu: %s", size, reading.problem.text);
    }
    assert_true(opens_curve(WHOLE, ""));
}

TEST(what_a_godot_scene_leaves_out_or_unclear_is_said) {
#define TWO SCENE_3D(NODE("A", "Node3D", ".") LANE("A") NODE("B", "Node3D", ".") LANE("B"))
    assert_true(opens_curve(TWO, ""));
    assert_contains(reading.warning.text, "\"A/Lane\", \"B/Lane\"");
    assert_false(opens_curve(TWO, "Lane"));
    assert_contains(reading.problem.text, "several Path nodes");
    assert_false(opens_curve(TWO, "Road"));
    assert_contains(reading.problem.text, "the names are \"A/Lane\"");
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
        SCRATCH_TEST(a_total_in_any_language_is_no_point),
        SCRATCH_TEST(an_upright_route_opens_only_with_its_axes),
        SCRATCH_TEST(a_knots_rotation_turns_its_handles),
        SCRATCH_TEST(with_no_name_the_first_path_is_read_in_world_space),
        SCRATCH_TEST(only_a_parent_on_the_same_branch_of_the_class_tree_passes_a_transform_on),
        SCRATCH_TEST(a_control_places_its_children_by_its_offsets_and_pivot),
        SCRATCH_TEST(what_is_in_a_string_or_a_comment_is_only_text),
        SCRATCH_TEST(a_curve_in_no_path_opens_by_its_id_or_name),
        SCRATCH_TEST(a_scene_that_is_cut_anywhere_says_so),
        SCRATCH_TEST(what_a_godot_scene_leaves_out_or_unclear_is_said),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
