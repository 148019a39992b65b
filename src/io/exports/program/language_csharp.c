#include "language.h"

static const struct program_block BLOCKS[] = {
    {0,
     "// A scene from Broadside. It prints the time, ship and mount of each salvo.\n"
     "// With Keel.cs and keel's shared library beside it, and this file as Game.cs:\n"
     "//\n"
     "//     mcs Game.cs Keel.cs && mono Game.exe\n"
     "using System;\n"
     "using Keel;\n"
     "\n"
     "static class Game\n"
     "{\n"
     "    // Tuning, in metres, seconds and degrees. What is not set has keel's default.\n",
     SECTION_TUNING},
    {0, "\n"
        "    // The scene. X is east, Y is up and Z is north.\n"
        "\n"
        "    const int TicksPerSecond = 120, LastTick = $1"},
    {WITH_ENEMY_FIRE, ", ShipCount = $2"},
    {0, ";\n"},
    {MANY_SHIPS, "    const int "},
    {MANY_SHIPS | WITH_ENGAGE_ORDERS, "NoUnit = -1, "},
    {MANY_SHIPS, "", SECTION_UNIT_NAMES},
    {MANY_SHIPS, "UnitCount = $3;\n"},
    {WITH_POINTS, "\n", SECTION_POINTS},
    {WITH_LAND, "\n    static readonly Vec3[][] Islands =\n    {\n", SECTION_ISLANDS},
    {WITH_LAND, "    };\n"},
    {ONE_SHIP | WITH_TARGET, "\n    static readonly KeelTarget[] Targets =\n    {\n",
     SECTION_TARGETS},
    {ONE_SHIP | WITH_TARGET, "    };\n"},

    {WITH_ORDERS, "\n    enum Kind {"},
    {WITH_ROUTE_ORDERS, " Sail"},
    {WITH_ROUTE_ORDERS | WITH_STOP_ORDERS, ","},
    {WITH_STOP_ORDERS, " Stop"},
    {WITH_COURSE_ORDERS | WITH_ENGAGE_ORDERS, ","},
    {WITH_ENGAGE_ORDERS, " Engage"},
    {WITH_ORDERS, " }\n"
                  "\n"
                  "    struct Order\n"
                  "    {\n"
                  "        public double At;\n"},
    {WITH_ORDERS | MANY_SHIPS, "        public int Unit;\n"},
    {WITH_ORDERS, "        public Kind Kind;\n"},
    {WITH_ROUTE_ORDERS, "        public Vec3[] Points;\n"},
    {WITH_COURSE_ORDERS, "        public Func<KeelCourse> Course;\n"},
    {WITH_ENGAGE_ORDERS | ONE_SHIP, "        public KeelTarget Target;\n"},
    {WITH_ENGAGE_ORDERS | MANY_SHIPS, "        public int Target;\n"},
    {WITH_ORDERS,
     "    }\n"
     "\n"
     "    static readonly Order[] Orders =\n"
     "    {\n",
     SECTION_ORDERS},
    {WITH_ORDERS, "    };\n"},
    {WITH_POINTS, "\n"
                  "    static Vec3[] Points(float[,] rows)\n"
                  "    {\n"
                  "        var points = new Vec3[rows.GetLength(0)];\n"
                  "        for (int i = 0; i < points.Length; i++)\n"
                  "            points[i] = new Vec3(rows[i, 0], rows[i, 1], rows[i, 2]);\n"
                  "        return points;\n"
                  "    }\n"},

    {0, "\n"
        "    static void Main()\n"
        "    {\n"},
    {WITH_LAND, "        var land = KeelLand.Create(Islands);\n"},
    {ONE_SHIP, "", SECTION_SHIPS},
    {ONE_SHIP, "", SECTION_ENGAGEMENTS},
    {MANY_SHIPS, "        var ships = new KeelShip[UnitCount];\n", SECTION_SHIPS},
    {MANY_SHIPS,
     "\n"
     "        var engaged = new KeelTarget[UnitCount]; // a new one holds fire\n",
     SECTION_ENGAGEMENTS},
    {0, "\n"
        "        const double step = 1.0 / TicksPerSecond;\n"
        "        var shots = new KeelShot[KeelShip.MaxMounts];\n"},
    {WITH_ORDERS, "        int next = 0;\n"},
    {0, "        for (int tick = 0; tick <= LastTick; tick++)\n"
        "        {\n"
        "            double time = (double)tick / TicksPerSecond;\n"},

    {WITH_ORDERS,
     "            for (; next < Orders.Length && Orders[next].At < time + step / 2; next++)\n"
     "            {\n"
     "                var order = Orders[next];\n"},
    {WITH_COURSE_ORDERS | MANY_SHIPS, "                var ship = ships[order.Unit];\n"},
    {WITH_ORDERS, "                switch (order.Kind)\n"
                  "                {\n"},
    {WITH_ROUTE_ORDERS, "                    case Kind.Sail:\n"
                        "                        ship.Order(time, order.Points, order.Course());\n"
                        "                        break;\n"},
    {WITH_STOP_ORDERS,
     "                    case Kind.Stop:\n"
     "                        ship.Stop(time, order.Course().Sailing.Acceleration);\n"
     "                        break;\n"},
    {WITH_ENGAGE_ORDERS | ONE_SHIP, "                    case Kind.Engage:\n"
                                    "                        target = order.Target;\n"
                                    "                        break;\n"},
    {WITH_ENGAGE_ORDERS | MANY_SHIPS,
     "                    case Kind.Engage:\n"
     "                        var enemy = order.Target == NoUnit ? null : ships[order.Target];\n"
     "                        engaged[order.Unit] = KeelTarget.Of(enemy);\n"
     "                        break;\n"},
    {WITH_ORDERS, "                }\n"
                  "            }\n"},

    {ONE_SHIP,
     "            // Draw the ship at motion.Pose. Each shot flies from From to Intercept.Aim.\n"
     "            int count = ship.Step(time, step, target, out var motion, shots);\n"
     "            for (int i = 0; i < count; i++)\n"
     "                Print(time, 0, shots[i]);\n"
     "        }\n"
     "\n"
     "        ship.Dispose();\n"},
    {MANY_SHIPS, "            for (int unit = 0; unit < UnitCount; unit++)\n"
                 "            {\n"
                 "                // Draw the ship at motion.Pose. Each shot flies from From to "
                 "Intercept.Aim.\n"
                 "                int count = ships[unit].Step(time, step, engaged[unit], out var "
                 "motion, shots);\n"
                 "                for (int i = 0; i < count; i++)\n"},
    {MANY_SHIPS | WITHOUT_ENEMY_FIRE, "                    Print(time, unit, shots[i]);\n"},
    {WITH_ENEMY_FIRE, "                    if (unit < ShipCount) // not the enemy's\n"
                      "                        Print(time, unit, shots[i]);\n"},
    {MANY_SHIPS, "            }\n"
                 "        }\n"
                 "\n"
                 "        foreach (var made in ships)\n"
                 "            made.Dispose();\n"},
    {WITH_LAND, "        land.Dispose();\n"},
    {0, "    }\n"
        "\n"
        "    static void Print(double time, int ship, KeelShot shot) =>\n"
        "        Console.WriteLine(FormattableString.Invariant($\"{time:F6} {ship} "
        "{shot.Mount}\"));\n"
        "}\n"},
    {0}};

const struct language LANGUAGE_CSHARP = {
    .blocks = BLOCKS,
    .constants = PASCAL_CASE,
    .functions = PASCAL_CASE,
    .settings = {[FIELD_MODE] = {"$1.Plan.Mode = $2",
                                 {"Mode.Stroke", "Mode.Waypoints", "Mode.Bezier", "Mode.Curves"}},
                 [FIELD_MAX_WAYPOINTS] = {"$1.Plan.Simplify.MaxWaypoints = $2"},
                 [FIELD_TOLERANCE] = {"$1.Plan.Simplify.Tolerance = $2"},
                 [FIELD_METRIC] = {"$1.Plan.Simplify.Metric = $2",
                                   {"Metric.Segment", "Metric.Line"}},
                 [FIELD_TANGENTS] = {"$1.Plan.Tangents = $2", {"Tangents.Chain", "Tangents.Fit"}},
                 [FIELD_TANGENT_SIZE] = {"$1.Plan.TangentSize = $2",
                                         .null_word = "PlanOptions.AutoSize"},
                 [FIELD_JITTER] = {"$1.Plan.Jitter = $2"},
                 [FIELD_CLOSED] = {"$1.Plan.Closed = $2", {"false", "true"}},
                 [FIELD_START_HEADING] = {"$1.Plan.StartHeading = $2"},
                 [FIELD_TURN_RADIUS] = {"$1.Plan.TurnRadius = $2"},
                 [FIELD_CLEARANCE] = {"$1.Clearance = $2"},
                 [FIELD_KEEP_CLEAR] = {"$1.KeepClear = $2", {"false", "true"}},
                 [FIELD_SPEED] = {"$1.Sailing.Speed = $2"},
                 [FIELD_AT_END] = {"$1.Sailing.AtEnd = $2",
                                   {"Ending.Stop", "Ending.Loop", "Ending.PingPong"}},
                 [FIELD_ACCELERATION] = {"$1.Sailing.Acceleration = $2", .null_word = "0"},
                 [FIELD_START_SPEED] = {"$1.Sailing.StartSpeed = $2"},
                 [FIELD_HEAD_START] = {"$1.Sailing.HeadStart = $2"},
                 [FIELD_LEAD] = {"$1.Lead = $2", {"Lead.None", "Lead.Linear", "Lead.Exact"}},
                 [FIELD_MOUNT_ARC] = {"$1.Arc = $2"},
                 [FIELD_MOUNT_RIGHT] = {"$1.Right = $2"},
                 [FIELD_MOUNT_FORWARD] = {"$1.Forward = $2"},
                 [FIELD_MOUNT_RANGE] = {"$1.Range = $2"},
                 [FIELD_MOUNT_RELOAD] = {"$1.Reload = $2"},
                 [FIELD_MOUNT_SHELL_SPEED] = {"$1.ShellSpeed = $2"}},

    .gap = "    const double $1 = $2;\n",
    .default_course = "KeelCourse.Default",
    .course_start = "\n    static KeelCourse $1()\n    {\n        var course = $2;\n",
    .setting = "        $1;\n",
    .every_mount_setting = "            $1;\n",
    .course_end = "        return course;\n    }\n",
    .mounts_start = "\n    static void $1(KeelShip ship)\n    {\n        KeelMount[] mounts = { ",
    .broadsides = {"KeelMount.Broadside(Side.Left)", "KeelMount.Broadside(Side.Right)"},
    .mount = "KeelMount.Default($1)",
    .mount_list_end = " };\n",
    .every_mount_start = "        for (int i = 0; i < mounts.Length; i++)\n        {\n",
    .every_mount_end = "        }\n",
    .mounts_end = "        ship.SetMounts(mounts);\n    }\n",

    .unit_name = "$1 = $2,~",
    .points_start = "    static readonly Vec3[] $1 = Points(new float[,] {",
    .point = "{$1, $2, $3}",
    .points_end = "});\n",
    .points = "$1",
    .no_points = "new Vec3[0]",
    .target = "        KeelTarget.At(new Vec3($1, $2, $3)),\n",
    .island = "        $1,\n",

    .order_start = "        new Order { At = $1,~",
    .order_unit = "Unit = $1,~",
    .route_order = "Kind = Kind.Sail,~Points = $1,~Course = $2 },\n",
    .stop_order = "Kind = Kind.Stop,~Course = $1 },\n",
    .engage_order = "Kind = Kind.Engage,~Target = $1 },\n",
    .table_target = "Targets[$1]",
    .no_table_target = "KeelTarget.None",
    .no_unit = "NoUnit",

    .no_land = "null",
    .only_ship = "var ship",
    .create = "        $1 = KeelShip.Create($2,~$3,~$4);\n",
    .create_follower = "        $1 = KeelShip.CreateFollower($2,~$3);\n",
    .arm = "        $2($1);\n",
    .disarm = "        $1.SetMounts();\n",
    .engage_only = "        var target = $1;\n",
    .engage = "        engaged[$1] = KeelTarget.Of(ships[$2]);\n"};
