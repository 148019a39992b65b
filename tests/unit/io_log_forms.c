/* Logs as engines print them: vectors, units, clocks, stray lines and columns that go unused. */
#include "log_file.h"
#include "logs.h"

#define HEADER "x,z,hx,hz,tx,tz,side"
#define ROW_1 "1.25,0,0.00,1,9.50,0,right"
#define ROW_2 "1.25,1,0.00,1,9.50,0,left"
#define OBJECT(side)                                                                               \
    "{\"position\": \"(1.25, 0.0, 0.0)\", \"heading\": \"(0.00, 0, 1)\", \"target\": \"(9.50, 0, " \
    "0)\", \"isLeft\": " side "}\n"

/* Each has two rows, and the second is wrong: its target is 8.25 m to the right. */
TEST(every_form_gives_the_same_report) {
    static const struct {
        const char *text, *warning, *columns;
    } FORMS[] = {
        {"position,heading,target,side\n\"(1.25, 0, 0)\",\"(0.00, 0, 1)\",\"(9.50, 0, 0)\",R\n"
         "\"(1.25, 0, 1)\",\"(0, 0, 1)\",\"(9.5, 0, 0)\",L\n"},
        {"position,heading,target,side\n(1.25, 0),(0.00, 1),(9.50, 0),R\n"
         "position,heading,target,side\nVector2(1.25, 1),(0, 1),(9.5, 0),L\n"},
        {"position;heading;target;side\n(1,25, 0,00);(0,00, 1,00);(9,50, 0,00);R\n"
         "X=1,25 Y=1,00;<0, 1>;[9,5, 0];L\n"},
        {"p\th\tt\ts\n(1.25, 0, 0)\t(0.00, 0, 1)\t(9.50, 0, 0)\tR\n"
         "(1.25, 0, 1)\t(0, 0, 1)\t(9.5, 0, 0)\tL\n",
         NULL, "x=p.x,z=p.z,hx=h.x,hz=h.z,tx=t.x,tz=t.z,side=s"},
        {OBJECT("false") OBJECT("true")},
        {"# axes: unity\n[\n  " OBJECT("false") "," OBJECT("true") "]\n"},
        {"[Engine] up\n" OBJECT("0") "Loaded level\n[Info] {1}\n# paused\n" OBJECT("1"),
         "line 3 is not a row, and is left out, with 1 more"},
        {HEADER "\n" ROW_1 "\nLoaded level, in time\n" ROW_2 "\n", "line 3 is not a row"},
        {HEADER "\n" ROW_1 "\nSpawned at (1.0, 2.0, 3.0)\n" ROW_2 "\n", "line 3 is not a row"},
        {HEADER "\n" ROW_1 "\n{\"event\": 1}\n" ROW_2 "\n", "line 3 is not a row"},
        {ROW_2 "\n" HEADER "\n" ROW_1 "\n" ROW_2 "\n", "line 1 looks like a row, but all above"},
        {"x,z\n5,5\n" HEADER "\n" ROW_1 "\n" ROW_2 "\n", "line 2 looks like a row"},
        {"n," HEADER "\n1," ROW_1 "\n2," ROW_2 "\nTotal,2.5,1,0,2,19,0,\n", "line 4 is a total"},
        {"time," HEADER "\n23:59:59.950," ROW_1 "\n00:00:00.050," ROW_2 "\n", "a time of day"},
        {"x [cm],z (m),hx,hz,tx_mm,tz_m,side\n125,0,0.00,1,9500,0,R\n125,1,0,1,9500,0,L\n"},
        {"x_cm," HEADER "\nnone," ROW_1 "\n5," ROW_2 "\n"},
        {"# units: m\nx_cm,z,hx,hz,tx,tz,side\n125,0.00,0.00,1,9.50,0,R\n125,1,0,1,9.5,0,L\n"},
        {HEADER ",yaw,yaw,qx,is_left,target\n" ROW_1 ",N,nan,-,maybe,Bob\n" ROW_2 ",\"1,5\",,,,\n"},
        {"{\"x_m\": 7, \"yaw\": \"N\", \"x\": 1.25, \"z\": 0, \"hx\": 0.00, \"hz\": 1, \"tx\": "
         "9.50, "
         "\"tz\": 0, \"side\": \"R\"}\n{\"x_m\": 7, \"yaw\": NaN, \"x\": 1.25, \"z\": 0, \"hx\": "
         "0, "
         "\"hz\": 1, \"tx\": 9.5, \"tz\": 0, \"side\": \"L\"}\n"},
        {"# axes: "
         "unity2d\nx,y,z,hx,hy,tx,ty,side\n1.25,0,nan,0.00,1,9.50,0,R\n1.25,1,top,0,1,9.5,0,L\n"},
        {"# axes: x east\n" HEADER "\n" ROW_1 "\n" ROW_2 "\n", "line 1 is ignored"},
        {"7," ROW_1 "\n8," ROW_2 "\n", NULL, "x=2,z=3,hx=4,hz=5,tx=6,tz=7,side=8"},
        {"x,z,yaw (rad),tx,tz,side\n1.25,0,0.00,9.50,0,R\n1.25,1,0.00,9.50,0,L\n"}};
    for (size_t i = 0; i < LENGTH_OF(FORMS); i++) {
        const struct log_checking checking =
            try_check(stream_of(FORMS[i].text), options_of(NULL, FORMS[i].columns), NULL);
        const struct log_report *report = &checking.report;
        require(report->rows == 2 && report->right == 1 && report->first[0].row == 2 &&
                    fabs(report->first[0].amount - 8.25) < 1e-6,
                "misread: %s\n%s", checking.problem.text, FORMS[i].text);
        require(FORMS[i].warning ? strstr(checking.warning.text, FORMS[i].warning) != NULL
                                 : !checking.warning.text[0],
                "warning \"%s\" for\n%s", checking.warning.text, FORMS[i].text);
    }
}

TEST(what_could_be_misread_is_refused) {
    static const char *const CASES[][3] = {
        {HEADER "\n" ROW_1 "\ntx,tz,hx,hz,x,z,side\n" ROW_2 "\n", "line 3: the header changes"},
        {HEADER "\n" ROW_1 "\n# tx,tz,hx,hz,x,z,side\n" ROW_2 "\n", "line 3: the header changes"},
        {"position,heading,target,side\n(1, 0),(0, 1),(9, 0),R\ntarget,heading,position,side\n",
         "line 3: the header changes"},
        {HEADER "\n" ROW_2 "\n" ROW_2 "\ntime," HEADER "\n0," ROW_1 "\n",
         "line 4: the header changes"},
        {HEADER "\n" ROW_1 "\n1.25;1;0.00;1;9.50;0;left\n" ROW_1 "\n", "line 3 has 1 of the"},
        {HEADER "\n" ROW_1 "\n\"Loading\n" ROW_2 "\ndone\"\n" ROW_1 "\n", "line 3: a quote is not"},
        {HEADER "\n" ROW_1 "\n# a,\"b\n" ROW_2 "\n# c\"\n" ROW_1 "\n", "line 3: a quote is not"},
        {"ship_id," HEADER "\n#7," ROW_1 "\n#7,1,0,0,1,9,0,up\n", "line 3: side is \"up\""},
        {"x,y,z (yd),hx,hy,tx,ty,side\n1,0,0,0,1,9,0,R\n", "\"z (yd)\" has a unit"},
        {"x,z,hx,hz,tx,tz,is_left\n1,0,0,1,9,0,-1\n", "is_left must be true, false, 1 or 0"},
        {"x,z,hx,hz,tx,tz,side\n1,0,0,1,9,0,true\n", "call the column is_left"},
        {"position,heading,target,side\n(1, 0),(0, 1),(9, 0),R\n(1, 0),north,(9, 0),R\n",
         "line 3: hx must be a plain number"},
        {ROW_1 "\n", "no column is named \"9\"", "x=1,z=2,hx=3,hz=4,tx=5,tz=6,side=9"}};
    for (size_t i = 0; i < LENGTH_OF(CASES); i++) {
        const struct log_checking checking =
            try_check(stream_of(CASES[i][0]), options_of(NULL, CASES[i][2]), NULL);
        assert_contains(checking.problem.text, CASES[i][1]);
    }
}

/* A right game, whose target is 0.4 m off its line, 150 m from the origin. */
TEST(three_digits_are_too_close_to_call) {
    FILE *log = new_stream();
    fputs(HEADER "\n", log);
    for (int row = 0; row < 300; row++) {
        const double a = row * 0.02;
        const double left = row % 3 ? 0.4 : 30;
        fprintf(log, "%.3g,%.3g,%.3g,%.3g,%.3g,%.3g,left\n", 150 * sin(a), 150 * cos(a), cos(a),
                -sin(a), (150 + left) * sin(a) + 40 * cos(a), (150 + left) * cos(a) - 40 * sin(a));
    }
    const struct log_report report = report_of(log, NULL, NULL);
    assert_true(report.wrong_rows == 0 && report.right >= 100 && report.too_close > 150);
}

/* In the second part, a heading of (0.04, 1) has the target on its left. */
TEST(a_game_that_starts_again_may_print_fewer_decimals) {
    const struct log_report report =
        report_of(stream_of(HEADER "\n1.2500,0,0.0000,1,9.5000,0,right\n" HEADER
                                   "\n0.0,0.0,0.0,1.0,0.3,9.0,left\n"),
                  NULL, NULL);
    assert_true(report.right == 1 && report.too_close == 1);
}

TEST(an_event_with_a_side_does_not_hide_the_answers_after_it) {
    const struct log_report report =
        report_of(stream_of(OBJECT("false") "{\"fired\": 1, \"side\": \"left\"}\n" OBJECT("true")),
                  NULL, NULL);
    assert_true(report.right == 1 && report.wrong_rows == 1);
}

TEST(a_time_of_day_gives_speed_but_never_a_fault_of_pace) {
    for (int with_scene = 0; with_scene < 2; with_scene++) {
        FILE *log = new_stream();
        fputs("time," HEADER "\n", log);
        for (int second = 0; second < 9; second++) {
            fprintf(log, "2025-03-01T%s:%02d.000Z,0.00,%d,0.00,1,-5.00,0,L\n",
                    second < 5 ? "23:59" : "00:00", (55 + second) % 60, 3 * second);
        }
        const struct log_report report =
            report_of(log, NULL, with_scene ? planned_of("[[0, 0], [0, 90]]") : NULL);
        assert_true(report.wrong_rows == 0 && !report.findings[FINDING_PACE].ran);
        assert_near(report.pacing.fastest, with_scene ? 0 : 3, 1e-9);
    }
}

TEST(a_games_own_names_are_listed_with_its_first_rows_and_guessed) {
    static const char LOG[] = "frame,pos_x,pos_z,fwd_x,fwd_z,EnemyX,EnemyZ,side,fire_side\n"
                              "0,1.25,0,0.00,1,,,red,\n1,1.25,0,0.00,1,9.50,0,red,right\n";
    static struct log_preview preview;
    struct log_options options = options_of("unity", "side=");
    log_read_preview((struct log_source){NULL, LOG, sizeof LOG - 1}, &options, &preview);
    assert_int_equal(preview.count, 9);
    assert_string_equal(preview.columns[5].name, "EnemyX");
    assert_string_equal(preview.columns[5].cells[0], "9.50");
    enum log_column roles[PREVIEW_COLUMNS];
    preview_guess(&preview, &options.renames, roles);
    assert_int_equal(roles[0], COLUMN_COUNT);
    assert_int_equal(roles[4], COLUMN_HX + 2);
    roles[8] = COLUMN_SIDE;
    preview_rename(&preview, roles, &options.renames);
    assert_int_equal(try_check(stream_of(LOG), options, NULL).report.right, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_gives_the_same_report),
        cmocka_unit_test(what_could_be_misread_is_refused),
        cmocka_unit_test(three_digits_are_too_close_to_call),
        cmocka_unit_test(a_game_that_starts_again_may_print_fewer_decimals),
        cmocka_unit_test(an_event_with_a_side_does_not_hide_the_answers_after_it),
        cmocka_unit_test(a_time_of_day_gives_speed_but_never_a_fault_of_pace),
        cmocka_unit_test(a_games_own_names_are_listed_with_its_first_rows_and_guessed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
