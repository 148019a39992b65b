/* The fixed text of an exported program, in each language. */
#include "program_languages.h"

static const char DATA_IN_C[] =
    "/* A scene from Broadside. It prints the time, ship and mount of each salvo.\n"
    " * With keel.h and keel.c in a folder keel/, and this file as battle.c:\n"
    " *\n"
    " *     cc -I. battle.c keel/keel.c -lm -o battle && ./battle\n"
    " */\n"
    "#include <keel/keel.h>\n"
    "\n"
    "#include <stdio.h>\n"
    "#include <stdlib.h>\n"
    "\n"
    "#define COUNT(array) (sizeof(array) / sizeof((array)[0]))\n"
    "#define POINTS(array) .points = (array), .count = COUNT(array)\n"
    "\n"
    "/* Tuning, in metres, seconds and degrees. What is not set has keel's default. */\n"
    "@\n"
    "/* The scene. X is east, Y is up and Z is north. */\n"
    "\n"
    "enum { NO_UNIT,~@UNITS_END };\n"
    "enum { TICKS_PER_SECOND = 120, LAST_TICK = $1 };\n"
    "enum { FIRST_PRINTED = $2, LAST_PRINTED = $3 };\n"
    "\n"
    "@\n"
    "static const keel_island ISLANDS[] = {\n"
    "@    {.count = 0}};\n"
    "\n"
    "static const struct unit {\n"
    "    vec3s position; /* facing north, until an order places it */\n"
    "    keel_course (*course)(void);\n"
    "    size_t (*mounts)(keel_mount *mounts);\n"
    "} UNITS[UNITS_END] = {\n"
    "@};\n"
    "\n"
    "/* In order of time. One that `places` puts its unit at its route's start, or on station. */\n"
    "static const struct order {\n"
    "    double at;\n"
    "    int unit;\n"
    "    keel_order_kind kind;\n"
    "    const vec3s *points;\n"
    "    size_t count;\n"
    "    keel_course (*course)(void); /* in place of the unit's */\n"
    "    int other;                   /* the leader, or the enemy */\n"
    "    double speed, gap;\n"
    "    bool places, queued;\n"
    "} ORDERS[] = {\n"
    "@    {.unit = NO_UNIT}};\n";

static const char LOOP_IN_C[] =
    "\n"
    "/* The rest is the same for every scene. */\n"
    "\n"
    "static keel_unit ids[UNITS_END];\n"
    "\n"
    "static void check(keel_status status) {\n"
    "    if (status != KEEL_OK) {\n"
    "        fprintf(stderr, \"keel: %s\\n\", keel_status_text(status));\n"
    "        exit(EXIT_FAILURE);\n"
    "    }\n"
    "}\n"
    "\n"
    "static void give(keel_fleet *fleet, const struct order *row) {\n"
    "    const keel_order order = {\n"
    "        .kind = row->kind, .places = row->places, .other = ids[row->other],\n"
    "        .points = row->points, .count = row->count, .speed = row->speed, .gap = row->gap,\n"
    "        .has_course = row->course != NULL,\n"
    "        .course = row->course ? row->course() : keel_course_default()};\n"
    "    check((row->queued ? keel_fleet_queue : keel_fleet_order)(fleet, ids[row->unit], "
    "order));\n"
    "}\n"
    "\n"
    "/* Its shell flies from shot.from to shot.intercept.aim. */\n"
    "static void print(const keel_salvo *salvo) {\n"
    "    for (int unit = FIRST_PRINTED; unit <= LAST_PRINTED; unit++) {\n"
    "        if (ids[unit] == salvo->unit) {\n"
    "            printf(\"%.6f %d %d\\n\", salvo->time, unit - FIRST_PRINTED, salvo->shot.mount);\n"
    "        }\n"
    "    }\n"
    "}\n"
    "\n"
    "int main(void) {\n"
    "    keel_land *land;\n"
    "    keel_fleet *fleet;\n"
    "    check(keel_land_create(ISLANDS, COUNT(ISLANDS) - 1, &land));\n"
    "    check(keel_fleet_create(land, &fleet));\n"
    "    for (int unit = NO_UNIT + 1; unit < UNITS_END; unit++) {\n"
    "        const keel_pose pose = {UNITS[unit].position, {{0, 0, 1}}};\n"
    "        keel_mount mounts[KEEL_MAX_MOUNTS] = {{.bearing = 0}};\n"
    "        const size_t count = UNITS[unit].mounts ? UNITS[unit].mounts(mounts) : 0;\n"
    "        check(keel_fleet_add(fleet, pose, UNITS[unit].course(), &ids[unit]));\n"
    "        check(keel_fleet_set_mounts(fleet, ids[unit], mounts, count));\n"
    "    }\n"
    "\n"
    "    const struct order *next = ORDERS;\n"
    "    for (int tick = 0; tick <= LAST_TICK; tick++) {\n"
    "        while (next->unit != NO_UNIT && next->at * TICKS_PER_SECOND < tick + 0.5) {\n"
    "            give(fleet, next++);\n"
    "        }\n"
    "        check(keel_fleet_step(fleet, 1.0 / TICKS_PER_SECOND));\n"
    "        /* Here, keel_fleet_motion says where to draw each unit. */\n"
    "        const keel_events events = keel_fleet_events(fleet);\n"
    "        for (size_t i = 0; i < events.salvo_count; i++) {\n"
    "            print(&events.salvos[i]);\n"
    "        }\n"
    "    }\n"
    "\n"
    "    keel_fleet_destroy(fleet);\n"
    "    keel_land_destroy(land);\n"
    "    return 0;\n"
    "}\n";

static const char DATA_IN_CSHARP[] =
    "// A scene from Broadside. It prints the time, ship and mount of each salvo.\n"
    "// With Keel.cs and keel's shared library beside it, and this file as Battle.cs:\n"
    "//\n"
    "//     mcs Battle.cs Keel.cs && mono Battle.exe\n"
    "using System;\n"
    "using Keel;\n"
    "\n"
    "public static class Battle\n"
    "{\n"
    "    // Tuning, in metres, seconds and degrees. What is not set has keel's default.\n"
    "@\n"
    "    // The scene. X is east, Y is up and Z is north.\n"
    "\n"
    "    const int NoUnit = 0,~@UnitsEnd = $4 + 1;\n"
    "    const double Step = 1.0 / 120;\n"
    "    const int LastTick = $1, FirstPrinted = $2, LastPrinted = $3;\n"
    "\n"
    "@\n"
    "    static readonly Vec3[][] Islands =\n"
    "    {\n"
    "@    };\n"
    "\n"
    "    static readonly Unit[] Units =\n"
    "    {\n"
    "@    };\n"
    "\n"
    "    // In order of time. One that Places puts its unit at its route's start, or on station.\n"
    "    static readonly Order[] Orders =\n"
    "    {\n"
    "@    };\n";

static const char LOOP_IN_CSHARP[] =
    "\n"
    "    // The rest is the same for every scene.\n"
    "\n"
    "    public struct Unit\n"
    "    {\n"
    "        public int Name;\n"
    "        public Vec3 Position; // facing north, until an order places it\n"
    "        public Func<KeelCourse> Course;\n"
    "        public Func<KeelMount[]> Mounts;\n"
    "    }\n"
    "\n"
    "    public struct Order\n"
    "    {\n"
    "        public double At;\n"
    "        public int Unit;\n"
    "        public KeelOrderKind Kind;\n"
    "        public Vec3[] Points;\n"
    "        public Func<KeelCourse> Course; // in place of the unit's\n"
    "        public int Other;               // the leader, or the enemy\n"
    "        public double Speed, Gap;\n"
    "        public bool Places, Queued;\n"
    "    }\n"
    "\n"
    "    static readonly KeelUnit[] ids = new KeelUnit[UnitsEnd];\n"
    "\n"
    "    static Vec3[] Points(float[,] rows)\n"
    "    {\n"
    "        var points = new Vec3[rows.GetLength(0)];\n"
    "        for (int i = 0; i < points.Length; i++)\n"
    "            points[i] = new Vec3(rows[i, 0], rows[i, 1], rows[i, 2]);\n"
    "        return points;\n"
    "    }\n"
    "\n"
    "    static void Add(KeelFleet fleet, Unit unit)\n"
    "    {\n"
    "        var pose = new ShipPose { Position = unit.Position, Heading = new Vec3(0, 0, 1) };\n"
    "        ids[unit.Name] = fleet.Add(pose, unit.Course());\n"
    "        fleet.SetMounts(ids[unit.Name], unit.Mounts?.Invoke() ?? new KeelMount[0]);\n"
    "    }\n"
    "\n"
    "    static void Give(KeelFleet fleet, Order row)\n"
    "    {\n"
    "        var order = new KeelOrder\n"
    "        {\n"
    "            Kind = row.Kind, Places = row.Places, Other = ids[row.Other],\n"
    "            Points = row.Points, Count = row.Points?.Length ?? 0,\n"
    "            Course = row.Course?.Invoke(), OrderedSpeed = row.Speed, Gap = row.Gap\n"
    "        };\n"
    "        if (row.Queued)\n"
    "            fleet.Queue(ids[row.Unit], order);\n"
    "        else\n"
    "            fleet.Order(ids[row.Unit], order);\n"
    "    }\n"
    "\n"
    "    // Its shell flies from Shot.From to Shot.Intercept.Aim.\n"
    "    static void Print(KeelSalvo salvo)\n"
    "    {\n"
    "        int unit = Array.IndexOf(ids, salvo.Unit);\n"
    "        if (unit >= FirstPrinted && unit <= LastPrinted)\n"
    "            Console.WriteLine(FormattableString.Invariant(\n"
    "                $\"{salvo.Time:F6} {unit - FirstPrinted} {salvo.Shot.Mount}\"));\n"
    "    }\n"
    "\n"
    "    static void Main()\n"
    "    {\n"
    "        using (var land = KeelLand.Create(Islands))\n"
    "        using (var fleet = KeelFleet.Create(land))\n"
    "        {\n"
    "            foreach (var unit in Units)\n"
    "                Add(fleet, unit);\n"
    "\n"
    "            for (int tick = 0, next = 0; tick <= LastTick; tick++)\n"
    "            {\n"
    "                while (next < Orders.Length && Orders[next].At < (tick + 0.5) * Step)\n"
    "                    Give(fleet, Orders[next++]);\n"
    "                fleet.Step(Step);\n"
    "                // Here, fleet.Motion says where to draw each unit.\n"
    "                foreach (var salvo in fleet.Salvos)\n"
    "                    Print(salvo);\n"
    "            }\n"
    "        }\n"
    "    }\n"
    "}\n";

const struct language LANGUAGES[LANGUAGE_COUNT] = {
    [LANGUAGE_C] = {.constants = UPPER_CASE,
                    .members = SNAKE_CASE,
                    .data = DATA_IN_C,
                    .loop = LOOP_IN_C,
                    .course_start =
                        "\nstatic keel_course $1(void) {\n    keel_course course = $2;\n",
                    .default_course = "keel_course_default()",
                    .course_end = "    return course;\n}\n",
                    .statement = "    $1;\n",
                    .heading = "$1.plan.has_start_heading = true;\n    $1.plan.start_heading = $2",
                    .mounts_start = "\nstatic size_t $1(keel_mount *mounts) {\n",
                    .mounts_end = "    return $2;\n}\n",
                    .mount = "keel_mount_default($1)",
                    .broadsides = {"keel_mount_broadside(KEEL_LEFT)",
                                   "keel_mount_broadside(KEEL_RIGHT)"},
                    .unit_name = "$1,~",
                    .points_start = "static const vec3s $1[] = {",
                    .point = "{{$1, $2, $3}}",
                    .points_end = "};\n",
                    .island = "    {POINTS($1)},\n",
                    .unit_start = "    [$1] = {",
                    .order_start = "    {.at = $1,~.unit = $2,~.kind = KEEL_ORDER_$3",
                    .member = ".$1 = $2",
                    .vector = "{{$1, $2, $3}}",
                    .points = "POINTS($1)",
                    .row_end = "},\n"},
    [LANGUAGE_CSHARP] = {
        .constants = PASCAL_CASE,
        .members = PASCAL_CASE,
        .data = DATA_IN_CSHARP,
        .loop = LOOP_IN_CSHARP,
        .course_start = "\n    static KeelCourse $1()\n    {\n        var course = $2;\n",
        .default_course = "KeelCourse.Default",
        .course_end = "        return course;\n    }\n",
        .statement = "        $1;\n",
        .heading = "$1.Plan.StartHeading = $2",
        .mounts_start =
            "\n    static KeelMount[] $1()\n    {\n        var mounts = new KeelMount[$2];\n",
        .mounts_end = "        return mounts;\n    }\n",
        .mount = "KeelMount.Default($1)",
        .broadsides = {"KeelMount.Broadside(Side.Left)", "KeelMount.Broadside(Side.Right)"},
        .unit_name = "$1 = $2,~",
        .points_start = "    static readonly Vec3[] $1 = Points(new float[,] {",
        .point = "{$1, $2, $3}",
        .points_end = "});\n",
        .island = "        $1,\n",
        .unit_start = "        new Unit { Name = $1, ",
        .order_start = "        new Order { At = $1,~Unit = $2,~Kind = KeelOrderKind.$3",
        .member = "$1 = $2",
        .vector = "new Vec3($1, $2, $3)",
        .points = "Points = $1",
        .row_end = " },\n"}};
