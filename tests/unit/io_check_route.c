/* The checks against a scene, on a game that follows cubics by its own arithmetic. */
#include "fleet.h"
#include "logs.h"

enum { CURVES = 3, CONTROLS = 3 * CURVES + 1, TABLE = 6000 };

enum stepping { BY_DISTANCE, BY_PARAMETER, BY_PARAMETER_TIMED_BY_LENGTH };

struct follower {
    double east[CONTROLS], north[CONTROLS];
    double sailed[TABLE + 1]; /* at even steps of the parameter */
    enum engine engine;
    enum stepping stepping;
    keel_ending at_end;
    double pace;  /* 1 is the scene's speed */
    double clock; /* the logged time at which it sets off */
    double aside; /* to the left, as a share of the length */
    double askew; /* degrees */
    bool never_turns_round, is_untimed, is_in_fleet;
};

struct place {
    double east, north, bearing;
};

static const double SPEED = 25;

static double cubic(const double *p, double t) {
    const double s = 1 - t;
    return s * s * s * p[0] + 3 * s * s * t * p[1] + 3 * s * t * t * p[2] + t * t * t * p[3];
}

static double slope(const double *p, double t) {
    const double s = 1 - t;
    return s * s * (p[1] - p[0]) + 2 * s * t * (p[2] - p[1]) + t * t * (p[3] - p[2]);
}

static struct place place_at(const struct follower *unit, double share) {
    const size_t curve = (size_t)fmin(share * CURVES, CURVES - 1);
    const double t = share * CURVES - (double)curve;
    const double *east = unit->east + 3 * curve;
    const double *north = unit->north + 3 * curve;
    return (struct place){cubic(east, t), cubic(north, t), atan2(slope(east, t), slope(north, t))};
}

static void measure(struct follower *unit) {
    for (int i = 1; i <= TABLE; i++) {
        const struct place a = place_at(unit, (i - 1.0) / TABLE);
        const struct place b = place_at(unit, (double)i / TABLE);
        unit->sailed[i] = unit->sailed[i - 1] + hypot(b.east - a.east, b.north - a.north);
    }
}

/* Its curves may loop, cross and meet at corners. */
static struct follower *follower_numbered(int number) {
    static struct follower unit;
    uint64_t seed = (uint64_t)number + 7;
    unit = (struct follower){.engine = (enum engine)(number / 3 % ENGINE_COUNT),
                             .at_end = (keel_ending)(number % 3),
                             .pace = 1};
    for (int i = 0; i < CONTROLS; i++) {
        unit.east[i] = round(random_between(&seed, -100, 100));
        unit.north[i] = round(random_between(&seed, -100, 100));
    }
    measure(&unit);
    return &unit;
}

static struct follower *gentle_follower(void) {
    struct follower *unit = follower_numbered(0);
    for (int i = 0; i < CONTROLS; i++) {
        unit->east[i] = 30 * i;
        unit->north[i] = (double[]){0, 20, 30, 30, 30, 10, 0, -10, -10, 0}[i];
    }
    measure(unit);
    return unit;
}

static double parameter_at(const struct follower *unit, double share) {
    if (unit->stepping == BY_PARAMETER) {
        return share;
    }
    const double distance = share * unit->sailed[TABLE];
    const int stride = unit->stepping == BY_DISTANCE ? 1 : TABLE / CURVES;
    int i = 0;
    while (i + stride < TABLE && unit->sailed[i + stride] < distance) {
        i += stride;
    }
    const double part = (distance - unit->sailed[i]) / (unit->sailed[i + stride] - unit->sailed[i]);
    return (i + part * stride) / TABLE;
}

static const struct planned_scene *planned_of_follower(const struct follower *unit) {
    FILE *text = new_stream();
    fprintf(text, "{\"mode\": \"curves\", \"speed\": %g, \"at_end\": \"%s\", \"points\": [", SPEED,
            (const char *[]){"stop", "loop", "pingpong"}[unit->at_end]);
    for (int i = 0; i < CONTROLS; i++) {
        fprintf(text, "%s[%g, %g]", i > 0 ? ", " : "", unit->east[i], unit->north[i]);
    }
    fputs("]}", text);
    return planned_of(stream_text(text));
}

static struct log_report report_of_follower(const struct follower *unit, double laps) {
    const double length = unit->sailed[TABLE];
    FILE *log = new_stream();
    fprintf(log, "# axes: %s\nunit_id,%s,%s\n", FLEET_AXES[unit->engine],
            unit->is_untimed ? "tick" : "time",
            unit->engine == UNITY || unit->engine == GODOT ? "x,z,hx,hz" : "x,y,hx,hy");
    for (int row = 0; row <= 400; row++) {
        const double gone = laps * row / 400;
        const bool is_back = unit->at_end == KEEL_END_PINGPONG && fmod(gone, 2) > 1;
        const double share = unit->at_end == KEEL_END_STOP   ? fmin(gone, 1)
                             : is_back                       ? 1 - fmod(gone, 1)
                             : unit->at_end == KEEL_END_LOOP ? fmod(gone, 1)
                                                             : fmod(gone, 2);
        const struct place at = place_at(unit, parameter_at(unit, share));
        const double facing =
            at.bearing + (unit->askew + (is_back && !unit->never_turns_round ? 180 : 0)) * DEGREE;
        const double time = unit->clock + gone * length / SPEED / unit->pace;
        const struct flat p =
            in_engine(unit->engine, at.east - unit->aside * length * cos(at.bearing),
                      at.north + unit->aside * length * sin(at.bearing));
        const struct flat h = in_engine(unit->engine, sin(facing), cos(facing));
        fprintf(log, "flag,%.2f,%.2f,%.2f,%.2f,%.2f\n", time, p.x, p.other, h.x, h.other);
        if (unit->is_in_fleet) {
            fprintf(log, "escort,%.2f,%d,500,1,0\n", time, row);
        }
    }
    const struct log_checking checking =
        try_check(log, (struct log_options){.only = "flag"}, planned_of_follower(unit));
    require(!checking.problem.text[0], "%s", checking.problem.text);
    return checking.report;
}

TEST(a_right_follower_is_never_accused) {
    for (int number = 0; number < 90; number++) {
        struct follower *unit = follower_numbered(number);
        unit->is_untimed = number % 2;
        unit->is_in_fleet = true;
        const struct log_report report = report_of_follower(unit, 2.5);
        require(report.wrong_rows == 0, "follower %d: finding %d of %g at row %d", number,
                report.first[0].finding, report.first[0].amount, (int)report.first[0].row);
        assert_true(report.findings[FINDING_OFF_ROUTE].ran && report.findings[FINDING_HEADING].ran);
        assert_int_equal(report.findings[FINDING_PACE].ran, !unit->is_untimed);
        assert_false(report.findings[FINDING_SIDE].ran);
    }
}

TEST(even_steps_are_named_at_any_rate_in_each_engine) {
    for (int number = 0; number < 48; number++) {
        struct follower *unit = follower_numbered(number);
        unit->stepping = number % 4 ? BY_PARAMETER : BY_PARAMETER_TIMED_BY_LENGTH;
        unit->pace = (double[]){1, 0.4, 1, 2.3, 1}[number % 5];
        unit->clock = number % 7 ? 0 : 12.5;
        unit->is_in_fleet = true;
        const struct log_report report = report_of_follower(unit, number % 2 ? 1 : 2.2);
        require(report.mistakes == 1U << MISTAKE_EVEN_STEPS, "follower %d", number);
        assert_int_equal(report.findings[FINDING_OFF_ROUTE].count, 0);
        require(report.findings[FINDING_HEADING].count == 0, "follower %d faces wrongly", number);
    }
}

TEST(a_wrong_speed_or_clock_is_not_called_even_steps) {
    for (int number = 0; number < 24; number++) {
        struct follower *unit = follower_numbered(number);
        unit->pace = number % 2 ? 1.2 : 1;
        unit->clock = number % 2 ? 0 : 3;
        const struct log_report report = report_of_follower(unit, 1);
        assert_true(report.findings[FINDING_PACE].count > 300);
        assert_int_equal(report.wrong_rows, report.findings[FINDING_PACE].count);
        assert_int_equal(report.mistakes, 0);
        assert_near(report.late_start, unit->clock, 0);
    }
}

TEST(even_steps_that_are_also_a_steady_speed_are_not_named) {
    struct follower *unit = gentle_follower();
    memset(unit->north, 0, sizeof unit->north);
    measure(unit);
    unit->stepping = BY_PARAMETER;
    unit->pace = 1.5;
    const struct log_report report = report_of_follower(unit, 1);
    assert_true(report.findings[FINDING_PACE].count > 0);
    assert_int_equal(report.mistakes, 0);
}

TEST(each_finding_begins_at_its_tolerance) {
    for (int beyond = 0; beyond < 2; beyond++) {
        struct follower *unit = gentle_follower();
        /* It is about 290 m long, so 2 m is less than 1%. */
        const double length = unit->sailed[TABLE];
        unit->aside = (beyond ? 2.03 : 1.97) / length;
        struct log_report report = report_of_follower(unit, 1);
        assert_int_equal(report.findings[FINDING_OFF_ROUTE].count, beyond ? 401 : 0);
        assert_int_equal(report.wrong_rows, beyond ? 401 : 0);
        assert_near(report.fit.widest_gap, unit->aside * length, 0.02);

        unit = gentle_follower();
        unit->askew = beyond ? -6.2 : -4.9;
        report = report_of_follower(unit, 1);
        assert_int_equal(report.findings[FINDING_HEADING].count, beyond ? 401 : 0);

        /* At this pace it falls 2 m behind halfway along, or never quite. */
        unit = gentle_follower();
        unit->pace = 1 / (1 + (beyond ? 4 : 1.8) / length);
        report = report_of_follower(unit, 0.9);
        assert_near(report.findings[FINDING_PACE].first_row, beyond ? 400 * 0.5 / 0.9 + 10 : 0, 15);
    }
}

TEST(sailing_back_stern_first_is_found) {
    struct follower *unit = gentle_follower();
    unit->at_end = KEEL_END_PINGPONG;
    unit->never_turns_round = true;
    const struct log_report report = report_of_follower(unit, 2);
    assert_in_range(report.findings[FINDING_HEADING].count, 180, 200);
    assert_in_range(report.findings[FINDING_HEADING].first_row, 202, 212);
}

TEST(coming_about_is_not_off_the_route) {
    for (int i = 0; i < 4; i++) {
        char scene[200];
        snprintf(
            scene, sizeof scene,
            "{\"points\": [[0, 0], [60, 30], [120, 0]], \"turn_radius\": 15, \"at_end\": \"%s\"}",
            i % 2 ? "loop" : "pingpong");
        const struct planned_scene *planned = planned_of(scene);
        FILE *log = new_stream();
        fputs(i / 2 ? "time,x,z,hx,hz\n" : "tick,x,z,hx,hz\n", log);
        int about = 0;
        for (int row = 0; row < 1000; row++) {
            const keel_motion ship =
                planned_motion(planned, scene_ship(&planned->scene, 0), row * 0.1);
            about += ship.coming_about;
            fprintf(log, "%.2f,%.2f,%.2f,%.2f,%.2f\n", row * 0.1, ship.pose.position.x,
                    ship.pose.position.z, ship.pose.heading.x, ship.pose.heading.z);
        }
        assert_true(about > 100);
        assert_int_equal(report_of(log, NULL, planned).wrong_rows, 0);
    }
}

/* North at 10 m/s. At 4 s it is ordered on to 70, to and fro, and at 12 s to stop. */
static struct log_report report_of_orders(bool obeys_route, bool obeys_stop, bool has_time) {
    FILE *log = new_stream();
    fputs(has_time ? "time,x,z,hx,hz\n" : "frame,x,z,hx,hz\n", log);
    for (int row = 0; row < 150; row++) {
        const double seconds = 0.05 + row / 10.0;
        const double sailed = 10 * (obeys_stop ? fmin(seconds, 12) : seconds);
        const double lap = fmod(sailed - 40, 60);
        const bool is_ordered = obeys_route && sailed > 40;
        fprintf(log, "%.3f,0.000,%.3f,0.000,%d.000\n", seconds,
                is_ordered ? 70 - fabs(30 - lap) : sailed, is_ordered && lap > 30 ? -1 : 1);
    }
    return report_of(log, NULL,
                     planned_of("{\"points\": [[0, 0], [0, 500]], \"orders\": [{\"at\": 4, "
                                "\"points\": [[0, 70]], \"at_end\": \"pingpong\"}, {\"at\": 12, "
                                "\"stop\": true}]}"));
}

TEST(the_checks_follow_the_ship_through_its_orders) {
    for (int has_time = 0; has_time < 2; has_time++) {
        assert_int_equal(report_of_orders(true, true, has_time).wrong_rows, 0);
        /* It passes 70 m, and 1% of that, in row 72. */
        assert_int_equal(
            report_of_orders(false, true, has_time).findings[FINDING_OFF_ROUTE].first_row, 72);
    }
    assert_int_equal(report_of_orders(true, false, true).findings[FINDING_PACE].first_row, 122);
}

/* It brakes from 10 m/s at 2 m/s², so it stops 25 m on: past the seam of the ring, or short of it.
 */
TEST(a_stop_over_a_laps_seam_is_on_the_route) {
    for (int at = 28; at < 44; at += 3) {
        char scene[300];
        snprintf(
            scene, sizeof scene,
            "{\"mode\": \"waypoints\", \"closed\": true, \"at_end\": \"loop\", \"acceleration\": "
            "2, "
            "\"start_speed\": 10, \"points\": [[0, 0], [80, 0], [80, 90], [0, 90]], \"orders\": "
            "[{\"at\": %d, \"stop\": true}, {\"at\": 50, \"points\": [[-90, -70]]}]}",
            at);
        const struct planned_scene *planned = planned_of(scene);
        FILE *log = new_stream();
        fputs("x,z,hx,hz\n", log);
        for (int row = 0; row < 400; row++) {
            const keel_pose ship =
                planned_motion(planned, scene_ship(&planned->scene, 0), row * 0.2).pose;
            fprintf(log, "%.3f,%.3f,%.3f,%.3f\n", ship.position.x, ship.position.z, ship.heading.x,
                    ship.heading.z);
        }
        const struct log_report report = report_of(log, NULL, planned);
        assert_true(report.wrong_rows == 0 && report.fit.sailed == 1 &&
                    report.fit.widest_gap < 0.01);
    }
}

TEST(a_ships_own_log_passes_through_every_kind_of_order) {
#define LANE "\"mode\": \"waypoints\", \"points\": [[0, 0], [70, 30], [90, 100]], "
#define CONSORT                                                                                    \
    "\"ships\": [{\"points\": [[-60, 0], [-90, 70], [-20, 150]], \"at_end\": \"pingpong\", "       \
    "\"turn_radius\": 12"
    static const char *const SCENES[] = {
        "{" LANE "\"at_end\": \"loop\", \"orders\": [{\"at\": 3, \"speed\": 0}, {\"at\": 40, "
        "\"speed\": 25}]}",
        "{" LANE "\"at_end\": \"pingpong\", \"turn_radius\": 9, \"acceleration\": 3, "
        "\"turn_acceleration\": 2, \"orders\": [{\"at\": 50, \"speed\": 4}]}",
        "{" LANE
        "\"at_end\": \"loop\", \"turn_radius\": 9, \"orders\": [{\"at\": 2, \"queue\": true, "
        "\"points\": [[-80, 10]]}, {\"at\": 3, \"queue\": true, \"points\": [[0, -90]]}]}",
        "{" LANE
        "\"head_start\": 20, \"at_end\": \"pingpong\", \"orders\": [{\"at\": 30, \"sink\": true}]}",
        "{" LANE "\"at_end\": \"loop\", \"turn_radius\": 9, \"orders\": [{\"at\": 4, \"follow\": "
        "1}], " CONSORT "}]}",
        "{" LANE "\"orders\": [{\"at\": 4, \"follow\": 1}], " CONSORT
        ", \"orders\": [{\"at\": 30, \"sink\": true}]}]}"};
    for (size_t i = 0; i < 2 * LENGTH_OF(SCENES); i++) {
        const struct planned_scene *planned = planned_of(SCENES[i / 2]);
        FILE *log = new_stream();
        fputs(i % 2 ? "time,x,z,hx,hz\n" : "clock,x,z,hx,hz\n", log);
        for (int row = 0; row < 600; row++) {
            const keel_pose ship =
                planned_motion(planned, scene_ship(&planned->scene, 0), row * 0.5).pose;
            fprintf(log, "%.3f,%.3f,%.3f,%.3f,%.3f\n", row * 0.5, ship.position.x, ship.position.z,
                    ship.heading.x, ship.heading.z);
        }
        const struct log_report report = report_of(log, NULL, planned);
        require(report.wrong_rows == 0 && report.fit.sailed > 0.97 && report.fit.widest_gap < 0.02,
                "scene %d: %d wrong, %g sailed, %g m off", (int)i / 2, (int)report.wrong_rows,
                report.fit.sailed, report.fit.widest_gap);
    }
}

/* Along the first 300 m of 1,000, `aside` to each side by turns, and `askew` degrees off. */
static struct log_report report_of_stray(double aside, double speed, double askew,
                                         struct log_options options) {
    FILE *log = new_stream();
    fputs("# axes: unity\ntime,x,z,hx,hz\n", log);
    for (int row = 0; row <= 300; row++) {
        fprintf(log, "%.3f,%.3f,%d.000,%.3f,%.3f\n", row / speed, row % 2 ? aside : -aside, row,
                sin(askew * DEGREE), cos(askew * DEGREE));
    }
    return try_check(log, options, planned_of("[[0, 0], [0, 1000]]")).report;
}

TEST(a_game_that_sails_otherwise_is_given_the_options_that_pass_it) {
    static const struct {
        double aside, speed, askew;
        const char *words;
        double tolerance;
        const char *columns;
    } GAMES[] = {{3.25, 10, 0, " --tolerance 3.3 passes", 3.3, NULL},
                 {0, 8, 0, " --columns time= passes", 0, "time="},
                 {2.55, 8, 9, " --tolerance 2.6 --columns time=,hx= passes", 2.6, "time=,hx="}};
    for (size_t i = 0; i < LENGTH_OF(GAMES); i++) {
        struct log_options options = options_of(NULL, GAMES[i].columns);
        options.tolerance = GAMES[i].tolerance;
        const struct log_report report = report_of_stray(GAMES[i].aside, GAMES[i].speed,
                                                         GAMES[i].askew, (struct log_options){0});
        assert_int_equal(report.findings[FINDING_OFF_ROUTE].count, GAMES[i].aside > 0 ? 301 : 0);
        assert_near(report.fit.widest_gap, GAMES[i].aside, 1e-3);
        assert_near(report.fit.sailed, 0.3, 0.011);
        FILE *words = new_stream();
        report_write_plain(words, &report);
        const char *text = stream_text(words);
        assert_contains(text, GAMES[i].words);
        const struct log_report passed =
            report_of_stray(GAMES[i].aside, GAMES[i].speed, GAMES[i].askew, options);
        assert_true(passed.judged == 301 && passed.wrong_rows == 0);
    }
}

TEST(an_unreal_log_that_is_a_hundred_times_too_large_is_asked_for_its_units) {
    const struct planned_scene *north = planned_of("[[0, 0], [0, 50]]");
    struct log_options options = options_of("unreal", NULL);
    assert_contains(try_check(stream_of("x,y\n0.0,0\n4000,0\n"), options, north).problem.text,
                    "give --units");
    options.units = UNITS_M;
    assert_int_equal(try_check(stream_of("x,y\n0.0,0\n4000,0\n"), options, north).report.wrong_rows,
                     1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_checks_follow_the_ship_through_its_orders),
        cmocka_unit_test(a_right_follower_is_never_accused),
        cmocka_unit_test(even_steps_are_named_at_any_rate_in_each_engine),
        cmocka_unit_test(a_wrong_speed_or_clock_is_not_called_even_steps),
        cmocka_unit_test(even_steps_that_are_also_a_steady_speed_are_not_named),
        cmocka_unit_test(each_finding_begins_at_its_tolerance),
        cmocka_unit_test(sailing_back_stern_first_is_found),
        cmocka_unit_test(a_stop_over_a_laps_seam_is_on_the_route),
        cmocka_unit_test(a_game_that_sails_otherwise_is_given_the_options_that_pass_it),
        cmocka_unit_test(a_ships_own_log_passes_through_every_kind_of_order),
        cmocka_unit_test(an_unreal_log_that_is_a_hundred_times_too_large_is_asked_for_its_units),
        cmocka_unit_test(coming_about_is_not_off_the_route),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
