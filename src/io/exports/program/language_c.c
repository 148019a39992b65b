#include "language.h"

static const struct program_block BLOCKS[] = {
    {0,
     "/* A scene from Broadside. It prints the time, ship and mount of each salvo.\n"
     " * With keel.h and keel.c in a folder keel/, and this file as game.c:\n"
     " *\n"
     " *     cc -I. game.c keel/keel.c -lm -o game && ./game\n"
     " */\n"
     "#include <keel/keel.h>\n"
     "\n"
     "#include <stdio.h>\n"
     "#include <stdlib.h>\n"
     "\n"
     "#define COUNT(array) (sizeof(array) / sizeof((array)[0]))\n"
     "\n"
     "/* Tuning, in metres, seconds and degrees. What is not set has keel's default. */\n",
     SECTION_TUNING},
    {0, "\n"
        "/* The scene. X is east, Y is up and Z is north. */\n"
        "\n"
        "enum { TICKS_PER_SECOND = 120, LAST_TICK = $1"},
    {WITH_ENEMY_FIRE, ", SHIP_COUNT = $2"},
    {0, " };\n"},
    {MANY_SHIPS, "enum { "},
    {MANY_SHIPS | WITH_ENGAGE_ORDERS, "NO_UNIT = -1, "},
    {MANY_SHIPS, "", SECTION_UNIT_NAMES},
    {MANY_SHIPS, "UNIT_COUNT };\n"},
    {WITH_POINTS, "\n", SECTION_POINTS},
    {WITH_LAND, "\nstatic const keel_island ISLANDS[] = {\n", SECTION_ISLANDS},
    {WITH_LAND, "};\n"},
    {ONE_SHIP | WITH_TARGET, "\nstatic const keel_target TARGETS[] = {\n", SECTION_TARGETS},
    {ONE_SHIP | WITH_TARGET, "};\n"},

    {WITH_ORDERS, "\n"
                  "struct order {\n"
                  "    double at;\n"},
    {WITH_ORDERS | MANY_SHIPS, "    int unit;\n"},
    {WITH_ORDERS, "    enum {"},
    {WITH_ROUTE_ORDERS, " SAIL"},
    {WITH_ROUTE_ORDERS | WITH_STOP_ORDERS, ","},
    {WITH_STOP_ORDERS, " STOP"},
    {WITH_COURSE_ORDERS | WITH_ENGAGE_ORDERS, ","},
    {WITH_ENGAGE_ORDERS, " ENGAGE"},
    {WITH_ORDERS, " } kind;\n"},
    {WITH_ROUTE_ORDERS, "    const vec3s *points;\n"
                        "    size_t count;\n"},
    {WITH_COURSE_ORDERS, "    keel_course (*course)(void);\n"},
    {WITH_ENGAGE_ORDERS | ONE_SHIP, "    const keel_target *target;\n"},
    {WITH_ENGAGE_ORDERS | MANY_SHIPS, "    int target;\n"},
    {WITH_ORDERS,
     "};\n"
     "\n"
     "static const struct order ORDERS[] = {\n",
     SECTION_ORDERS},
    {WITH_ORDERS, "};\n"},

    {0, "\n"
        "static void check(keel_status status) {\n"
        "    if (status != KEEL_OK) {\n"
        "        fprintf(stderr, \"keel: %s\\n\", keel_status_text(status));\n"
        "        exit(EXIT_FAILURE);\n"
        "    }\n"
        "}\n"
        "\n"
        "int main(void) {\n"},
    {WITH_LAND, "    keel_land *land;\n"
                "    check(keel_land_create(ISLANDS, COUNT(ISLANDS), &land));\n"
                "\n"},
    {ONE_SHIP, "    keel_ship *ship;\n", SECTION_SHIPS},
    {ONE_SHIP, "", SECTION_ENGAGEMENTS},
    {MANY_SHIPS, "    keel_ship *ships[UNIT_COUNT];\n", SECTION_SHIPS},
    {MANY_SHIPS,
     "\n"
     "    const keel_ship *engaged[UNIT_COUNT] = {NULL}; /* NULL holds fire */\n",
     SECTION_ENGAGEMENTS},
    {0, "\n"
        "    const double step = 1.0 / TICKS_PER_SECOND;\n"},
    {WITH_ORDERS, "    const struct order *order = ORDERS;\n"},
    {0, "    for (int tick = 0; tick <= LAST_TICK; tick++) {\n"
        "        const double time = (double)tick / TICKS_PER_SECOND;\n"},

    {WITH_ORDERS,
     "        for (; order < ORDERS + COUNT(ORDERS) && order->at < time + step / 2; order++) {\n"},
    {WITH_COURSE_ORDERS | MANY_SHIPS, "            keel_ship *ship = ships[order->unit];\n"},
    {WITH_ORDERS, "            switch (order->kind) {\n"},
    {WITH_ROUTE_ORDERS, "            case SAIL:\n"
                        "                check(keel_ship_order(ship, time, order->points, "
                        "order->count, order->course()));\n"
                        "                break;\n"},
    {WITH_STOP_ORDERS,
     "            case STOP:\n"
     "                check(keel_ship_stop(ship, time, order->course().sailing.acceleration));\n"
     "                break;\n"},
    {WITH_ENGAGE_ORDERS | ONE_SHIP, "            case ENGAGE:\n"
                                    "                target = order->target;\n"
                                    "                break;\n"},
    {WITH_ENGAGE_ORDERS | MANY_SHIPS, "            case ENGAGE:\n"
                                      "                engaged[order->unit] = order->target == "
                                      "NO_UNIT ? NULL : ships[order->target];\n"
                                      "                break;\n"},
    {WITH_ORDERS, "            }\n"
                  "        }\n"},

    {ONE_SHIP,
     "        keel_motion motion;               /* where to draw the ship */\n"
     "        keel_shot shots[KEEL_MAX_MOUNTS]; /* each flies from .from to .intercept.aim */\n"
     "        const size_t count = keel_ship_step(ship, time, step, target, &motion, shots);\n"
     "        for (size_t i = 0; i < count; i++) {\n"
     "            printf(\"%.6f 0 %d\\n\", time, shots[i].mount);\n"
     "        }\n"
     "    }\n"
     "\n"
     "    keel_ship_destroy(ship);\n"},
    {MANY_SHIPS,
     "        for (int unit = 0; unit < UNIT_COUNT; unit++) {\n"
     "            const keel_target enemy = {.ship = engaged[unit]};\n"
     "            const keel_target *target = enemy.ship ? &enemy : NULL;\n"
     "            keel_motion motion;               /* where to draw the ship */\n"
     "            keel_shot shots[KEEL_MAX_MOUNTS]; /* each flies from .from to .intercept.aim */\n"
     "            const size_t count = keel_ship_step(ships[unit], time, step, target, &motion, "
     "shots);\n"},
    {MANY_SHIPS | WITHOUT_ENEMY_FIRE,
     "            for (size_t i = 0; i < count; i++) {\n"
     "                printf(\"%.6f %d %d\\n\", time, unit, shots[i].mount);\n"},
    {WITH_ENEMY_FIRE, "            for (size_t i = 0; i < count; i++) {\n"
                      "                if (unit < SHIP_COUNT) { /* not the enemy's */\n"
                      "                    printf(\"%.6f %d %d\\n\", time, unit, shots[i].mount);\n"
                      "                }\n"},
    {MANY_SHIPS, "            }\n"
                 "        }\n"
                 "    }\n"
                 "\n"
                 "    for (int unit = UNIT_COUNT - 1; unit >= 0; unit--) {\n"
                 "        keel_ship_destroy(ships[unit]);\n"
                 "    }\n"},
    {WITH_LAND, "    keel_land_destroy(land);\n"},
    {0, "    return 0;\n"
        "}\n"},
    {0}};

const struct language LANGUAGE_C = {
    .blocks = BLOCKS,
    .constants = UPPER_CASE,
    .functions = SNAKE_CASE,
    .settings = {[FIELD_MODE] = {"$1.plan.mode = $2",
                                 {"KEEL_MODE_STROKE", "KEEL_MODE_WAYPOINTS", "KEEL_MODE_BEZIER",
                                  "KEEL_MODE_CURVES"}},
                 [FIELD_MAX_WAYPOINTS] = {"$1.plan.simplify.max_waypoints = $2"},
                 [FIELD_TOLERANCE] = {"$1.plan.simplify.tolerance = $2"},
                 [FIELD_METRIC] = {"$1.plan.simplify.metric = $2",
                                   {"KEEL_METRIC_SEGMENT", "KEEL_METRIC_LINE"}},
                 [FIELD_TANGENTS] = {"$1.plan.tangents = $2",
                                     {"KEEL_TANGENTS_CHAIN", "KEEL_TANGENTS_FIT"}},
                 [FIELD_TANGENT_SIZE] = {"$1.plan.tangent_size = $2",
                                         .null_word = "KEEL_AUTO_SIZE"},
                 [FIELD_JITTER] = {"$1.plan.jitter = $2"},
                 [FIELD_CLOSED] = {"$1.plan.closed = $2", {"false", "true"}},
                 [FIELD_START_HEADING] =
                     {"$1.plan.has_start_heading = true;\n    $1.plan.start_heading = $2"},
                 [FIELD_TURN_RADIUS] = {"$1.plan.turn_radius = $2"},
                 [FIELD_CLEARANCE] = {"$1.clearance = $2"},
                 [FIELD_KEEP_CLEAR] = {"$1.keep_clear = $2", {"false", "true"}},
                 [FIELD_SPEED] = {"$1.sailing.speed = $2"},
                 [FIELD_AT_END] = {"$1.sailing.at_end = $2",
                                   {"KEEL_END_STOP", "KEEL_END_LOOP", "KEEL_END_PINGPONG"}},
                 [FIELD_ACCELERATION] = {"$1.sailing.acceleration = $2", .null_word = "0"},
                 [FIELD_START_SPEED] = {"$1.sailing.start_speed = $2"},
                 [FIELD_HEAD_START] = {"$1.sailing.head_start = $2"},
                 [FIELD_LEAD] = {"$1.lead = $2",
                                 {"KEEL_LEAD_NONE", "KEEL_LEAD_LINEAR", "KEEL_LEAD_EXACT"}},
                 [FIELD_MOUNT_ARC] = {"$1.arc = $2"},
                 [FIELD_MOUNT_RIGHT] = {"$1.right = $2"},
                 [FIELD_MOUNT_FORWARD] = {"$1.forward = $2"},
                 [FIELD_MOUNT_RANGE] = {"$1.range = $2"},
                 [FIELD_MOUNT_RELOAD] = {"$1.reload = $2"},
                 [FIELD_MOUNT_SHELL_SPEED] = {"$1.shell_speed = $2"}},

    .gap = "static const double $1 = $2;\n",
    .default_course = "keel_course_default()",
    .course_start = "\nstatic keel_course $1(void) {\n    keel_course course = $2;\n",
    .setting = "    $1;\n",
    .every_mount_setting = "        $1;\n",
    .course_end = "    return course;\n}\n",
    .mounts_start = "\nstatic keel_status $1(keel_ship *ship) {\n    keel_mount mounts[] = {",
    .broadsides = {"keel_mount_broadside(KEEL_LEFT)", "keel_mount_broadside(KEEL_RIGHT)"},
    .mount = "keel_mount_default($1)",
    .mount_list_end = "};\n",
    .every_mount_start = "    for (size_t i = 0; i < COUNT(mounts); i++) {\n",
    .every_mount_end = "    }\n",
    .mounts_end = "    return keel_ship_set_mounts(ship, mounts, COUNT(mounts));\n}\n",

    .unit_name = "$1,~",
    .points_start = "static const vec3s $1[] = {",
    .point = "{{$1, $2, $3}}",
    .points_end = "};\n",
    .points = "$1, COUNT($1)",
    .no_points = "NULL, 0",
    .target = "    {.position = {{$1, $2, $3}}},\n",
    .island = "    {$1, COUNT($1)},\n",

    .order_start = "    {$1,~",
    .order_unit = "$1,~",
    .route_order = "SAIL,~.points = $1,~.count = COUNT($1),~.course = $2},\n",
    .stop_order = "STOP,~.course = $1},\n",
    .engage_order = "ENGAGE,~.target = $1},\n",
    .table_target = "&TARGETS[$1]",
    .no_table_target = "NULL",
    .no_unit = "NO_UNIT",

    .no_land = "NULL",
    .only_ship = "ship",
    .create = "    check(keel_ship_create($2,~$3,~$4,~&$1));\n",
    .create_follower = "    check(keel_ship_create_follower($2,~$3,~&$1));\n",
    .arm = "    check($2($1));\n",
    .disarm = "    check(keel_ship_set_mounts($1, NULL, 0));\n",
    .engage_only = "    const keel_target *target = $1; /* NULL holds fire */\n",
    .engage = "    engaged[$1] = ships[$2];\n"};
