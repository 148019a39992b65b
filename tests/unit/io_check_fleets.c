/* Fleets in each engine, with each mistake and with none, judged from their logs alone. */
#include "files.h"
#include "fleet.h"
#include "log_report.h"
#include "logs.h"

static struct log_checking check_fleet(struct fleet fleet, double dead_band) {
    FILE *log = new_stream();
    play_fleet(log, &fleet);
    return try_check(log, (struct log_options){.dead_band = dead_band}, NULL);
}

static const char *diagnosis_of(const struct log_report *report) {
    const unsigned named = report->mistakes;
    require((named & (named - 1)) == 0, "two mistakes are named: %#x in %d rows", named,
            (int)report->rows);
    return named ? MISTAKE_NAMES[(enum mistake)__builtin_ctz(named)] : "";
}

static struct fleet fleet_numbered(int number, enum slip slip) {
    return (struct fleet){.engine = (enum engine)(number % ENGINE_COUNT),
                          .slip = slip,
                          .facing = (enum facing)(number / ENGINE_COUNT % FACING_COUNT),
                          .manner = (unsigned)number / 2 + (unsigned)number / 20,
                          .ships = 3,
                          .frames = 150,
                          .decimals = 3 + number % 3,
                          .seed = (uint64_t)number + 1};
}

TEST(each_mistake_is_sure_in_each_engine_and_a_right_fleet_passes) {
    for (enum slip slip = 0; slip < SLIP_COUNT; slip++) {
        /* Each engine twice, and the four kinds of heading by turns. */
        for (int number = (int)slip % 2; number < ENGINE_COUNT * FACING_COUNT; number += 2) {
            const struct log_checking checking = check_fleet(fleet_numbered(number, slip), 0);
            const struct log_report *report = &checking.report;
            require(!checking.problem.text[0], "%d: %s", number, checking.problem.text);
            require(strcmp(diagnosis_of(report), SLIP_NAMES[slip]) == 0,
                    "fleet %d: \"%s\" for \"%s\"", number, diagnosis_of(report), SLIP_NAMES[slip]);
            assert_int_equal(report->wrong_rows == 0, slip == SLIP_NONE);
            assert_true(report->judged > 880 && report->frame.has_axes);
            assert_int_equal(report->unit_count, 3);
            /* On u = s sin a, v = s sin(2a) / 2, with a at 0.25 a second and s from 40 to 90. */
            assert_true(report->pacing.slowest > 0.65 * 0.25 * 40 &&
                        report->pacing.fastest < 1.42 * 0.25 * 90);
        }
    }
}

TEST(a_short_or_coarse_log_names_the_true_mistake_or_none) {
    int named = 0;
    for (int number = 0; number < 880; number++) {
        struct fleet fleet = fleet_numbered(number / SLIP_COUNT, (enum slip)(number % SLIP_COUNT));
        fleet.ships = 1 + number % 2;
        fleet.frames = 2 + number % 29;
        fleet.decimals = 1 + number / 7 % 4;
        const struct log_checking checking = check_fleet(fleet, 0);
        const char *diagnosis = diagnosis_of(&checking.report);
        const bool names_both = fleet.slip == SLIP_DEAD_BAND && checking.report.may_be_dead_band;
        require(!diagnosis[0] || names_both || strcmp(diagnosis, SLIP_NAMES[fleet.slip]) == 0,
                "fleet %d: \"%s\" for \"%s\"", number, diagnosis, SLIP_NAMES[fleet.slip]);
        assert_true(fleet.slip != SLIP_NONE || checking.report.wrong_rows == 0);
        named += diagnosis[0] != '\0';
    }
    assert_true(named > 150);
}

TEST(the_dead_band_that_is_offered_passes_and_so_does_the_games_own) {
    for (int number = 0; number < 10; number++) {
        struct fleet fleet = fleet_numbered(number, SLIP_DEAD_BAND);
        fleet.decimals = 2 + number % 3;
        const double offered = check_fleet(fleet, 0).report.passing_band;
        assert_true(offered > 3 && offered <= FLEET_DEAD_BAND + 0.1001);
        assert_int_equal(check_fleet(fleet, offered).report.wrong_rows, 0);
        assert_true(check_fleet(fleet, offered - 0.11).report.wrong_rows > 0);
        const struct log_report report = check_fleet(fleet, FLEET_DEAD_BAND).report;
        assert_true(report.wrong_rows == 0 && report.in_dead_band > 0);
        assert_int_equal(report.judged + report.in_dead_band + report.too_close, report.rows);
    }
}

static const char *words_of(const struct log_report *report, file_writer *write) {
    FILE *stream = new_stream();
    write(stream, report);
    return stream_text(stream);
}

TEST(a_short_log_of_a_dead_band_is_never_called_late) {
    int alike = 0;
    for (int number = 0; number < 600; number++) {
        struct fleet fleet = fleet_numbered(number, SLIP_DEAD_BAND);
        fleet.ships = 1 + number % 2;
        fleet.frames = 2 + number % 23;
        fleet.decimals = 1 + number / 7 % 4;
        const struct log_report report = check_fleet(fleet, 0).report;
        require((report.mistakes & ~(1U << MISTAKE_DEAD_BAND)) == 0, "fleet %d", number);
        alike += report.unnamed == UNNAMED_LAG_OR_BAND;
    }
    assert_true(alike > 10);
}

/* With one decimal in the heading, none of its wrong rows is sure to be that mistake's. */
TEST(a_mistake_that_fits_without_being_sure_is_not_called_a_dead_band) {
    struct fleet fleet = fleet_numbered(422, SLIP_NOT_RELATIVE);
    fleet.ships = fleet.decimals = 1;
    fleet.frames = 18;
    const struct log_report report = check_fleet(fleet, 0).report;
    assert_true(report.wrong_rows >= 3 && report.unnamed == UNNAMED_TOO_LITTLE);
}

struct crossing {
    double range, step; /* metres, and degrees in each row */
};

/* Each target crosses the bow once, between its second row and its third, and the game changes its
 * answer in the fourth. So it is wrong half a step from the line, and changes at a step and a half.
 * They cross from opposite sides, or a heading that is askew would give the same log. */
static struct log_report report_of_crossings(const struct crossing crossings[2]) {
    FILE *log = new_stream();
    fputs("target_id,x,z,hx,hz,tx,tz,side\n", log);
    for (int row = 0; row < 8; row++) {
        const int target = row / 4;
        const double heading = 1 + 2 * target;
        const double bearing =
            heading + (1 - 2 * target) * (row % 4 - 1.5) * crossings[target].step * DEGREE;
        fprintf(log, "%d,50.0000,50.0000,%f,%f,%f,%f,%s\n", target, sin(heading), cos(heading),
                50 + crossings[target].range * sin(bearing),
                50 + crossings[target].range * cos(bearing),
                (row % 4 < 3) == (target == 0) ? "left" : "right");
    }
    return report_of(log, NULL, NULL);
}

TEST(a_lag_is_sure_alone_only_where_no_dead_band_gives_the_same_log) {
    static const struct {
        struct crossing crossings[2];
        bool is_sure;
    } CASES[] = {{{{40, 2}, {40, 5.9}}, false}, /* a band of 2.97° */
                 {{{40, 2}, {40, 6.1}}, true},  /* wrong at 3.05°, but changes at 3° */
                 {{{80, 2}, {40, 6.1}}, false}, /* a band of 3 m */
                 {{{40, 19}, {40, 19}}, false}, /* a band of 9.9° */
                 {{{40, 21}, {40, 21}}, true}}; /* wrong at 10.5° */
    for (size_t i = 0; i < LENGTH_OF(CASES); i++) {
        const struct log_report report = report_of_crossings(CASES[i].crossings);
        assert_int_equal(report.wrong_rows, 2);
        assert_string_equal(diagnosis_of(&report), CASES[i].is_sure ? "late" : "");
        assert_contains(words_of(&report, report_write_plain),
                        CASES[i].is_sure ? "Diagnosis: late." : "late, or has a dead band");
    }
}

TEST(a_cure_is_in_its_engines_own_terms) {
    static const char *const CURES[ENGINE_COUNT][2] = {
        {"Mathf.Deg2Rad", "h.x * d.z - h.z * d.x > 0"},
        {"Vector2", "h.x * d.y - h.y * d.x > 0"},
        {"deg_to_rad", "h.x * d.z - h.z * d.x < 0"},
        {"PI / 180", "h.x * d.y - h.y * d.x < 0"},
        {"DegreesToRadians", "H.X * D.Y - H.Y * D.X < 0"}};
    for (int engine = 0; engine < ENGINE_COUNT; engine++) {
        const struct log_checking checking =
            check_fleet(fleet_numbered(engine, SLIP_DEGREES_AS_RADIANS), 0);
        const char *text = words_of(&checking.report, report_write_plain);
        assert_contains(text, CURES[engine][0]);
        assert_contains(text, CURES[engine][1]);
    }
}

#define HEADER "x,z,hx,hz,tx,tz,side\n"

/* Each wrong row after a gap has no row before it, so lateness neither explains it nor is ruled
 * out. The two that it does explain must be at least half of them all. */
TEST(a_mistake_that_explains_under_half_of_the_wrong_rows_is_not_named) {
    for (int unexplained = 2; unexplained <= 3; unexplained++) {
        FILE *log = new_stream();
        fputs(HEADER, log);
        for (int lap = 0; lap < 6; lap++) {
            const double h = 0.3 + lap;
            for (int row = 0; row < 4; row++) {
                /* The target is abeam: to the right for two rows, and then to the left. */
                const double side = row < 2 ? 20 : -20;
                fprintf(log, "50.0000,50.0000,%.4f,%.4f,%.4f,%.4f,%s\n", sin(h), cos(h),
                        50 + side * cos(h), 50 - side * sin(h),
                        row < (lap < 2 ? 3 : 2) ? "right" : "left");
                if (lap >= 2 && row == 1) {
                    fputs("50.0000,50.0000,,,,,\n", log);
                }
            }
            fputs("50.0000,50.0000,,,,,\n", log);
        }
        for (int i = 0; i < unexplained; i++) {
            fputs("50.0000,50.0000,0.6000,0.8000,66.0000,38.0000,left\n50.0000,50.0000,,,,,\n",
                  log);
        }
        const struct log_report report = report_of(log, NULL, NULL);
        assert_int_equal(report.wrong_rows, 2 + unexplained);
        assert_string_equal(diagnosis_of(&report), unexplained == 2 ? "late" : "");
    }
}

static const char *refusal(const char *text, struct log_options options) {
    static struct log_checking checking;
    checking = try_check(stream_of(text), options, NULL);
    return checking.problem.text;
}

TEST(a_log_with_nothing_judged_is_refused_with_the_cause) {
    static const char *const CASES[][2] = {
        {HEADER "0.00,0,0.00,1,-5.00,2,\n", "no row has an answer"},
        {HEADER "0.00,0,0.00,1,,,left\n", "no row has a target"},
        {HEADER "0.00,0,0.00,0,-5.00,2,left\n", "no heading has any length"},
        {HEADER "0.00,0,0.00,1,0.00,9,left\n", "too close to call"},
        {"x,y,z,hx,hy,hz,tx,ty,tz,side\n0.00,1,0,0.00,1,0,9.00,0,0,left\n0,2,0,0,1,0,9,0,0,left\n",
         "--axes unity2d"},
        /* Unreal, on waves. */
        {"x,y,z,yaw,tx,ty,tz,side\n0.00,1,0.1,90,9.00,0,0,left\n0,9,0.2,90,9,0,0,left\n",
         "--axes unreal"},
        /* The target's sorting layer is no reason to judge by z. */
        {"x,y,z,hx,hy,hz,tx,ty,tz,side\n0.00,1,0,0.10,1,0,9.00,0,5,left\n0,2,0,0.1,1,0,9,0,5,"
         "left\n",
         "--axes unity2d"}};
    for (size_t i = 0; i < LENGTH_OF(CASES); i++) {
        assert_contains(refusal(CASES[i][0], (struct log_options){0}), CASES[i][1]);
    }
    assert_contains(
        refusal(HEADER "0.00,0,0.00,1,-1.00,20,left\n", (struct log_options){.dead_band = 5}),
        "within the dead band");
}

/* A right game's unit sails twice round a circle. Its heading is logged `turned` clockwise, and
 * `third` times north goes in the column that is left over. */
static struct log_checking check_circle(const char *head, double turned, double third) {
    FILE *log = new_stream();
    fputs(head, log);
    for (int row = 0; row < 120; row++) {
        const double a = row * 0.105;
        const double east = 20 - 40 * cos(a), north = 40 * sin(a);
        const double target = 90 * cos(0.37 * a);
        fprintf(log, "%f,%f,%f,%f,%f,0.0,%f,60.0,%f,%d\n", east, north, third * north,
                sin(a + turned * DEGREE), cos(a + turned * DEGREE), target, 5 + third * 60,
                sin(a) * (60 - north) - cos(a) * (target - east) > 0);
    }
    return try_check(log, (struct log_options){0}, NULL);
}

TEST(a_right_game_that_is_read_in_other_axes_or_by_another_forward_gets_no_diagnosis) {
#define FLAT "x,y,z,hx,hy,hz,tx,ty,tz,is_left\n"
    for (int i = 0; i < 2; i++) {
        assert_contains(check_circle(FLAT, 0, 0.1 * i).problem.text, "--axes unity2d");
        const struct log_report report = check_circle("# axes: unity\n" FLAT, 0, 0.1 * i).report;
        assert_true(report.wrong_rows > 0 && report.mistakes == 0);
        assert_contains(words_of(&report, report_write_plain), "seems to be in other axes");
    }
    for (int turned = 0; turned < 360; turned += 90) {
        const struct log_report report = check_circle("# axes: unity2d\n" FLAT, turned, 0).report;
        assert_int_equal(report.wrong_rows > 0, turned > 0);
        assert_int_equal(report.mistakes, 0);
        assert_contains(words_of(&report, report_write_plain),
                        turned > 0 ? "move sideways or backwards" : "No fault");
    }
}

TEST(a_verdict_says_what_it_assumed) {
#define ROWS "0.00,0,0.00,1,-5.00,2,left\n0,0,0,1,0,9,left\n"
    struct log_report report =
        report_of(stream_of("\"# Axes: Godot\",,,\r\n" HEADER ROWS), NULL, NULL);
    assert_contains(words_of(&report, report_write_plain), "1 of 2 rows. Axes: godot.\nChecked");
    report = report_of(stream_of("# axes: godot\n" HEADER ROWS), "unity", NULL);
    assert_contains(
        words_of(&report, report_write_plain),
        "No fault in 2 rows, of which 1 was judged. Axes: unity. Checked sides only.\n");
    report = report_of(stream_of("y,x,hy,hx,ty,tx,side\n" ROWS), "unreal", NULL);
    assert_contains(words_of(&report, report_write_plain), "Unreal's own unit is cm");
    report = report_of(
        stream_of("# axes: unreal, units: cm\ny,x,hy,hx,ty,tx,side\n" ROWS "0,0,0,1,300,0,left\n"),
        NULL, NULL);
    assert_null(strstr(words_of(&report, report_write_plain), "own unit"));
    assert_near(report.first[0].amount, 3, 1e-6);
    assert_contains(refusal("# axes: unity\n" HEADER ROWS "# axes: godot\n" HEADER ROWS,
                            (struct log_options){0}),
                    "line 5: the log changes its axes");
}

static struct log_checking check_renamed(struct fleet fleet, const char *columns) {
    FILE *log = new_stream();
    play_fleet(log, &fleet);
    return try_check(log, options_of(NULL, columns), NULL);
}

TEST(a_yaw_in_the_other_unit_is_refused_and_not_accused) {
    for (int number = 0; number < 20; number++) {
        struct fleet fleet = fleet_numbered(number, SLIP_NONE);
        fleet.engine = fleet.engine == UNITY_2D ? UNITY : fleet.engine;
        fleet.frames = number < 10 ? 60 : 5;
        fleet.facing = BY_YAW_RAD;
        assert_contains(check_renamed(fleet, "yaw=yaw_rad").problem.text, "name it yaw_rad");
        fleet.facing = BY_YAW;
        assert_contains(check_renamed(fleet, "yaw_rad=yaw").problem.text, "follows it as degrees");
    }
    /* A turret has no track, but its answers are right in radians. */
    assert_contains(
        refusal("x,z,yaw,tx,tz,side\n0.00,0,3.14,9.00,1,left\n", (struct log_options){0}),
        "yaw_rad");
    assert_contains(refusal("x,y,yaw,tx,ty,side\n0.00,0,90,9.00,1,left\n", (struct log_options){0}),
                    "no column for hx, hy (a yaw or a rotation will not do");
}

/* Rolled 40°, pitched 25° and then turned 70° about y, as Unity composes them. */
TEST(a_rotation_with_pitch_and_roll_gives_its_yaw) {
    const double c[] = {cos(12.5 * DEGREE), cos(35 * DEGREE), cos(20 * DEGREE)};
    const double s[] = {sin(12.5 * DEGREE), sin(35 * DEGREE), sin(20 * DEGREE)};
    FILE *log = new_stream();
    fputs("x,z,qx,qy,qz,qw,tx,tz,side\n", log);
    for (int i = 0; i < 2; i++) {
        const double bearing = (i ? 70.1 : 69.9) * DEGREE;
        fprintf(log, "0.000,0,%f,%f,%f,%f,%f,%f,%s\n", c[1] * s[0] * c[2] + s[1] * c[0] * s[2],
                s[1] * c[0] * c[2] - c[1] * s[0] * s[2], c[1] * c[0] * s[2] - s[1] * s[0] * c[2],
                c[1] * c[0] * c[2] + s[1] * s[0] * s[2], 99 * sin(bearing), 99 * cos(bearing),
                i ? "right" : "left");
    }
    assert_int_equal(report_of(log, NULL, NULL).right, 2);
}

/* A ship at the origin faces 30° to the left of its engine's forward. One target is 10° to the left
 * of that forward, and so on the ship's right. The other is 50° to the left. */
TEST(each_engines_own_rotation_is_read) {
#define ENGINE(axes, rotation, near, far)                                                          \
    "# axes: " axes "\nposition,rotation,target,side\n"                                            \
    "(0.000, 0, 0)," rotation "," near ",right\n(0, 0, 0)," rotation "," far ",left\n"
    static const char *const LOGS[] = {
        ENGINE("unity", "(10.00, 330.00, 0.00)", "(-1.736, 0, 9.848)", "(-7.660, 0, 6.428)"),
        ENGINE("unity", "(170.00, 150.00, 180.00)", "(-1.736, 0, 9.848)", "(-7.660, 0, 6.428)"),
        ENGINE("godot", "(0.1, 0.523599, 0)", "(-1.736, 0, -9.848)", "(-7.660, 0, -6.428)"),
        ENGINE("screen", "-0.523599", "(9.848, -1.736)", "(6.428, -7.660)"),
        ENGINE("screen", "(0, 0, -0.258819, 0.965926)", "(9.848, -1.736)", "(6.428, -7.660)"),
        ENGINE("unreal", "P=5.000 Y=-30.000 R=0.000", "X=9.848 Y=-1.736 Z=0",
               "X=6.428 Y=-7.660 Z=0"),
        "# axes: unreal\n{\"x\": 0.00, \"y\": 0, \"rotation\": {\"pitch\": 0, \"yaw\": -30.0}, "
        "\"tx\": 9.85, \"ty\": -1.74, \"side\": \"right\"}\n"
        "{\"x\": 0, \"y\": 0, \"rotation\": {\"pitch\": 0, \"yaw\": -30.0}, \"tx\": 6.43, \"ty\": "
        "-7.66, \"side\": \"left\"}\n"};
    for (size_t i = 0; i < LENGTH_OF(LOGS); i++) {
        require(report_of(stream_of(LOGS[i]), NULL, NULL).right == 2, "log %d", (int)i);
    }
    /* Three parts of a quaternion are no Euler angles. */
    assert_contains(
        refusal("x,z,qx,qy,qz,tx,tz,side\n0,0,0,1,0,9,0,left\n", options_of("unity", NULL)),
        "no column for hx, hz");
}

TEST(an_id_is_a_ships_if_it_comes_round_again) {
    for (int ships = 1; ships <= 3; ships++) {
        FILE *log = new_stream();
        fputs("time,id," HEADER, log);
        for (int row = 0; row < 60; row++) {
            const int frame = row / ships;
            fprintf(log, "%d.000,%d,%d.00,%d.00,0.00,1.00,900.00,0.00,right\n", frame,
                    ships > 1 ? row % ships : row, 100 * (row % ships), 7 * frame);
        }
        const struct log_report report = report_of(log, NULL, NULL);
        assert_int_equal(report.unit_count, ships > 1 ? ships : 0);
        assert_int_equal(report.ignored.count, ships == 1);
        assert_near(report.pacing.fastest, 7, 1e-9);
    }
}

TEST(a_verdict_that_depends_on_the_axes_needs_them) {
    static const char *const CASES[][2] = {
        {HEADER ROWS, "depends on the axes"},
        {HEADER "0.00,0,0.00,1,-5.00,2,right\n", "depends on the axes"},
        {"ship_id," HEADER "a,0.00,0,0.00,1,-5.00,2,left\nb,0,0,0,1,-5,2,right\n",
         "depends on the axes"},
        /* Wrong in all; and right in all, since Godot's forward is mirrored too. */
        {HEADER ROWS "0,0,0,1,-5,2,right\n", ""},
        {HEADER ROWS "0,0,0,1,nan,2,right\n", ""},
        {"x,z,yaw,tx,tz,side\n0.00,0,90.00,5.00,9,left\n", ""}};
    for (size_t i = 0; i < LENGTH_OF(CASES); i++) {
        const char *problem = refusal(CASES[i][0], (struct log_options){0});
        require(CASES[i][1][0] ? !!strstr(problem, CASES[i][1]) : !problem[0], "%d: %s", (int)i,
                problem);
    }
    /* Towards -z is north only in Godot, where +x is then on the right. */
    const struct planned_scene *north = planned_of("[[0, 0], [0, 50]]");
    for (int is_wrong = 0; is_wrong < 2; is_wrong++) {
        const struct log_report report =
            try_check(stream_of(is_wrong ? HEADER "0.00,-30,0.00,-1,9.00,0,left\n"
                                         : HEADER "0.00,-30,0.00,-1,9.00,0,right\n"),
                      (struct log_options){0}, north)
                .report;
        assert_true(report.frame.has_axes && report.frame.axes == AXES_GODOT);
        assert_int_equal(report.wrong_rows, is_wrong);
    }
}

TEST(a_pass_names_the_columns_that_it_ignored) {
    const struct log_report report = report_of(
        stream_of("position,fired,yaw,aim_x,tx,tz,side\n(0.0, 0, 0),0,90.0,7,5.0,9,left\n"), NULL,
        NULL);
    assert_contains(words_of(&report, report_write_plain),
                    "Ignored columns: \"fired\", \"aim_x\".\n");
    assert_contains(words_of(&report, report_write_json), "\"aim_x\"");
}

TEST(degrees_of_longitude_are_no_lengths) {
    static const char *const NAMES[] = {"longitude", "GPS_Lon", "gpsLat", "east (deg)",
                                        "lat_m",     "along",   "plate"};
    for (size_t i = 0; i < LENGTH_OF(NAMES); i++) {
        char text[200];
        char columns[40];
        snprintf(text, sizeof text, "%s,z,hx,hz,tx,tz,side\n" ROWS, NAMES[i]);
        snprintf(columns, sizeof columns, "x=%s", NAMES[i]);
        assert_int_equal(!!strstr(refusal(text, options_of("unity", columns)), "into metres"),
                         i < 4);
    }
}

TEST(units_are_counted_apart_and_one_can_be_picked) {
    static const char LOG[] = "ship_id," HEADER "\"a \"\"b\"\"\",0.00,0,0.00,1,-5.00,2,left\n"
                              "caf\xe9,0,0,0,1,-5,2,right\n\"a \"\"b\"\"\",0,1,0,1,-5,2,left\n";
    struct log_report report = report_of(stream_of(LOG), NULL, NULL);
    const char *json = words_of(&report, report_write_json);
    assert_contains(json, "\"a \\\"b\\\"\",\n      \"rows\": 2,\n      \"wrong_rows\": 0,");
    assert_contains(json, "\"caf?\",\n      \"rows\": 1,\n      \"wrong_rows\": 1,");
    report =
        try_check(stream_of(LOG), (struct log_options){.has_axes = true, .only = "a \"b\""}, NULL)
            .report;
    assert_true(report.rows == 2 && report.wrong_rows == 0 && report.unit_count == 1);
    assert_contains(refusal(LOG, (struct log_options){.only = "c"}), "the units are a \"b\", caf");
    assert_contains(refusal(HEADER ROWS, (struct log_options){.only = "c"}), "needs a column");
    const struct planned_scene *planned = planned_of("[[0, 0], [0, 50]]");
    assert_contains(try_check(stream_of(LOG), options_of(NULL, NULL), planned).problem.text,
                    "--only");
    assert_int_equal(try_check(stream_of(LOG), options_of(NULL, "ship_id="), planned).report.rows,
                     3);
}

TEST(there_may_be_4096_units_and_as_many_targets) {
    for (int i = 0; i < 4; i++) {
        FILE *log = new_stream();
        fputs(i % 2 ? "unit_id," HEADER : "target_id," HEADER, log);
        for (int id = 0; id < 4096 + i / 2; id++) {
            fprintf(log, "%d,0.0,0,0.0,1,-5.0,2,L\n", id);
        }
        const struct log_checking checking = try_check(log, options_of("unity", NULL), NULL);
        assert_contains(checking.problem.text, i < 2 ? "" : "line 4098");
        assert_int_equal(checking.report.right, i < 2 ? 4096 : 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mistake_is_sure_in_each_engine_and_a_right_fleet_passes),
        cmocka_unit_test(a_short_or_coarse_log_names_the_true_mistake_or_none),
        cmocka_unit_test(the_dead_band_that_is_offered_passes_and_so_does_the_games_own),
        cmocka_unit_test(a_short_log_of_a_dead_band_is_never_called_late),
        cmocka_unit_test(a_mistake_that_fits_without_being_sure_is_not_called_a_dead_band),
        cmocka_unit_test(a_lag_is_sure_alone_only_where_no_dead_band_gives_the_same_log),
        cmocka_unit_test(a_cure_is_in_its_engines_own_terms),
        cmocka_unit_test(a_mistake_that_explains_under_half_of_the_wrong_rows_is_not_named),
        cmocka_unit_test(a_log_with_nothing_judged_is_refused_with_the_cause),
        cmocka_unit_test(
            a_right_game_that_is_read_in_other_axes_or_by_another_forward_gets_no_diagnosis),
        cmocka_unit_test(a_verdict_says_what_it_assumed),
        cmocka_unit_test(a_yaw_in_the_other_unit_is_refused_and_not_accused),
        cmocka_unit_test(a_rotation_with_pitch_and_roll_gives_its_yaw),
        cmocka_unit_test(each_engines_own_rotation_is_read),
        cmocka_unit_test(an_id_is_a_ships_if_it_comes_round_again),
        cmocka_unit_test(a_verdict_that_depends_on_the_axes_needs_them),
        cmocka_unit_test(a_pass_names_the_columns_that_it_ignored),
        cmocka_unit_test(degrees_of_longitude_are_no_lengths),
        cmocka_unit_test(units_are_counted_apart_and_one_can_be_picked),
        cmocka_unit_test(there_may_be_4096_units_and_as_many_targets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
