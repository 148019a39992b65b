/* Logs as people have them. */
#include "allocations.h"
#include "game.h"
#include "log_cells.h"
#include "logs.h"
#include "trace.h"

/* Three rows, of which the second is wrong: its target is 8.25 m to the right. */
#define HEADER "x,z,hx,hz,tx,tz,side"
#define ROW_1 "1.25,0,0.00,1,9.50,0,right"
#define ROW_2 "1.25,1,0.00,1,9.50,0,left"
#define ROW_3 "1.25,2,0.00,1,-9.50,0,left"
#define ROWS ROW_1 "\n" ROW_2 "\n" ROW_3 "\n"
#define OBJECT(z, tx, side)                                                                        \
    "{\"x\": 1.25, \"z\": " #z ", \"hx\": 0.00, \"hz\": 1, \"tx\": " #tx                           \
    ", \"tz\": 0, \"side\": \"" #side "\"}"
#define OBJECTS(between)                                                                           \
    OBJECT(0, 9.50, right) between OBJECT(1, 9.50, left)                                           \
    between OBJECT(2, -9.50, left)
#define NESTED(z, tx, side)                                                                        \
    "{\"position\": {\"x\": 1.25, \"y\": 0, \"z\": " #z                                            \
    "}, \"heading\": [0.00, 0, 1], \"target\": [" #tx                                              \
    ", 0, 0], \"more\": [{\"x\": [\"]\"]}], \"side\": \"" #side "\"}\n"

static void assert_three_rows(const char *text, const char *columns, uint64_t line) {
    const struct log_checking checking =
        try_check(stream_of(text), options_of(NULL, columns), NULL);
    const struct log_report *report = &checking.report;
    require(!checking.problem.text[0] && !checking.warning.text[0], "%s\n%s%s", text,
            checking.problem.text, checking.warning.text);
    require(report->rows == 3 && report->right == 2 && report->first[0].row == 2 &&
                report->first[0].amount == 8.25 && report->first[0].line == line,
            "misread, with line %d:\n%s", (int)report->first[0].line, text);
}

TEST(every_form_gives_the_same_report) {
    static const struct {
        const char *text;
        uint64_t line;
    } FORMS[] = {
        {HEADER "\n" ROWS, 3},
        {HEADER "\n" ROW_1 "\n" ROW_2 "\n" ROW_3, 3},
        {"\xef\xbb\xbf" HEADER "\r\n" ROW_1 "\r\n" ROW_2 "\r\n" ROW_3 "\r\n", 3},
        {HEADER "\r" ROW_1 "\r" ROW_2 "\r" ROW_3 "\r", 3},
        {"[Run 3 of 7] x, z and side\n\n,,,,,,\n" HEADER "\n" ROWS ",,,,,,\n\n", 6},
        {"# units: m\n# " HEADER "\n" ROW_1 "\n# paused, \"briefly\"\n\n" ROW_2 "\n" ROW_3 "\n", 6},
        {HEADER "\n" ROW_1 "\n" HEADER "\n" ROW_2 "\n" ROW_3 "\n", 4},
        {"sep=;\nx;z;hx;hz;tx;tz;side\n1,25;0;0,00;1;9,50;0;right\n1,25;1;0,00;1;9,50;0;left\n"
         "1,25;2;0,00;1;−9,50;0;left\n",
         4},
        {"Side\tT_X\tTZ\tnote\tX\tZ\tHX\tHZ\nR\t9.50\t0\t\"a\n\"\"b\"\"\"\t1.25\t0\t0.00\t1\n"
         "Port\t9.50\t0\t\t1.25\t1\t0\t1\nL\t-9.50\t0\ta,b;c\t1.25\t2\t0\t1\n",
         4},
        {"\"x\",\"z\",\"hx\",\"hz\",\"tx\",\"tz\",\"side\",\n\"1,25\",0,\"0,00\",1,\"9,50\",0,"
         "\"STARBOARD\",\n"
         "\"1,25\",1,0,1,\" 9,5 \",0,left,\n\"1,25\",2,0,1,\"-9,5\",0,left,\n",
         3},
        {"# x  z hx hz tx tz side\n125e-2 0  0.00 1 9.50 0 right\n 1.25 1 0 +1 .95E+01 0 left\n"
         "1.25 2 0 1 -9.5 0 left\n",
         3},
        {"#," HEADER "\n#1,(1.25, 0), (0.00, 1), (9.50, 0), right\n#2," ROW_2 "\n#3," ROW_3 "\n",
         3},
        {OBJECTS("\n"), 2},
        {"Engine v4.2\n\n" OBJECTS("\n"), 4},
        {"\xef\xbb\xbf{\"game\": \"1.2\"}\r\n" OBJECTS("\r\n\r\n"), 4},
        {"[\n" OBJECTS(",\n") "\n]\n", 3},
        {"{\"Items\": [" OBJECTS(",") "], \"count\": 3}", 1},
        {NESTED(0, 9.50, right) NESTED(1, 9.50, left) NESTED(2, -9.50, left), 2},
    };
    for (size_t i = 0; i < LENGTH_OF(FORMS); i++) {
        assert_three_rows(FORMS[i].text, NULL, FORMS[i].line);
    }
}

TEST(columns_can_be_renamed_exchanged_and_ignored) {
    assert_three_rows("Pos X,x,a,b,c,d,e\n" ROWS, "x=pos_x,z=x,hx=a,hz=b,tx=c,tz=d,side=e", 3);
    assert_three_rows("time," HEADER "\n9:00," ROW_1 "\n9:01," ROW_2 "\n9:02," ROW_3 "\n",
                      "time=", 3);
    struct log_options options = {0};
    struct problem problem;
    assert_false(log_options_set_columns(&options, "x", &problem));
    assert_false(log_options_set_columns(&options, "pos_x=x", &problem));
    assert_false(log_options_set_columns(&options, "x=a,z=a", &problem));
    assert_false(log_options_set_axes(&options, "blender", &problem));
    assert_contains(problem.text, "unity, unity2d, godot, screen or unreal");
}

TEST(each_refusal_names_its_cause) {
    static const char *const CASES[][2] = {
        {"", "empty"},
        {HEADER "\n", "no whole row"},
        {"\xff\xfex", "UTF-16"},
        {"Run\npx,pz,a\n1,2,3\n",
         "the columns are \"px\", \"pz\", \"a\". Name yours with --columns x=YOURS,z="},
        {"x,z,hx,hz,tx,tz,answer\n" ROWS, "no column for side (or is_left, or is_right); the"},
        {"x,y,z\n1,2,3\n", "nothing to check"},
        {"x,y,z,hx,hy,tx,ty,tz,side\n", "no column for hz ("},
        {"{\"a\": {\"b\": 1}, \"x\": 2}", "the columns are \"a.b\", \"x\""},
        {ROWS, "no header was found"},
        {HEADER ",X\n" ROWS, "two columns are named for x"},
        {HEADER "\n1,2,0,1,5,5,-1\n", "line 2: side is \"-1\", which is ambiguous"},
        {"{\"side\": true}", "side is \"true\", which is ambiguous"},
        {HEADER "\n1,2,0,1,5,5,up\n", "side is \"up\"; log left, right or on_line"},
        {HEADER "\n1,2m,0,1,5,5,left\n" ROWS, "line 2: z must be a plain number, not \"2m\""},
        {HEADER "\n1,5,2,5,0,1,5,5,left\n", "decimal commas"},
        {HEADER "\n1,2,0\n" ROWS, "line 2 has 3 of the table's 7 columns"},
        {HEADER "\n" ROWS "\"1,234\",0,0,1,5,5,left\n",
         "line 5: x has \",\" before its decimals, but"},
        {HEADER "\n\"1,234\",0,0,1,5,5,left\n", "decimals or thousands"},
        {HEADER ",note\n" ROW_1 ",\"a\n" ROW_2 ",b\n", "line 2: a quote is not closed"},
        {OBJECT(0, 9, left) "\n{\"x\": 1 \"z\": 2}\n", "line 2: JSON needs a comma"},
        {HEADER "\n#DIV/0!,0,0,1,5,5,left\n" ROWS, "line 2: x must be a plain number"},
        {"x_cm,z_cm,hx,hz,tx,tz,side\n" ROWS, "has a unit but \"tx\" has none; give --units"},
        {"# units: ft\n" HEADER "\n" ROWS, "line 1: units must be m or cm"},
        {"[[1, 2], [3, 4]]", "a row must be an object"},
        {"{\"samples\": [{\"position\": [0, 0, 0], \"sides\": [\"left\"]}]}", "no \"targets\""},
    };
    for (size_t i = 0; i < LENGTH_OF(CASES); i++) {
        const struct log_checking checking =
            try_check(stream_of(CASES[i][0]), options_of(NULL, NULL), NULL);
        assert_contains(checking.problem.text, CASES[i][1]);
    }
    const struct log_checking checking =
        try_check(stream_of(HEADER "\n" ROWS), options_of(NULL, "time=t"), NULL);
    assert_contains(checking.problem.text, "no column is named \"t\"");
}

/* Cuts the last row at each of its bytes, and expects the rows before it. */
static void assert_cuts(const char *whole_rows, const char *last_row, size_t shortest_whole) {
    for (size_t kept = 1; kept < shortest_whole; kept++) {
        FILE *log = new_stream();
        fprintf(log, "%s%.*s", whole_rows, (int)kept, last_row);
        const struct log_checking checking = try_check(log, options_of(NULL, NULL), NULL);
        require(strstr(checking.warning.text, "cut off") &&
                    strstr(checking.warning.text, "the 3 whole rows"),
                "at \"%.*s\": %s; %s", (int)kept, last_row, checking.warning.text,
                checking.problem.text);
    }
}

TEST(a_log_that_is_cut_off_is_checked_up_to_there) {
    assert_cuts(HEADER "\n" ROWS, "-1.25,3,0.00,1,9.50,0,starboard", 31);
    assert_cuts("side,x,z,hx,hz,tz,tx\nL,1,0,0,1,0,0.50\nL,1,0,0,1,0,0.25\nL,1,0,0,1,0,0.75\n",
                "R,9,0,0,1,0,15.25", 17);
    assert_cuts(OBJECTS("\n") "\n", OBJECT(3, 9.50, right), strlen(OBJECT(3, 9.50, right)));
    assert_cuts("[" OBJECTS(","), "," OBJECT(3, 9.50, right), strlen(OBJECT(3, 9.50, right)));
}

TEST(a_row_with_no_target_is_counted_and_not_judged) {
    const struct log_report report = report_of(stream_of(HEADER "\n1,0,0,1,,,\n" ROWS), NULL, NULL);
    assert_int_equal(report.rows, 4);
    assert_int_equal(report.unchecked, 1);
    assert_int_equal(report.first[0].row, 3);
}

TEST(a_trace_passes_with_all_its_targets) {
    const struct planned_scene *planned =
        planned_of("{\"points\": [[0, 0], [60, 50], [120, 0]], \"targets\": "
                   "[[60, 80], {\"points\": [[0, 70], [90, -40]]}]}");
    FILE *log = new_stream();
    trace_write(log,
                &(struct trace){planned, 15 * (int64_t)TICKS_PER_SECOND, DEFAULT_SAMPLE_TICKS});
    const struct log_report report = report_of(log, NULL, planned);
    assert_int_equal(report.rows, 151);
    assert_int_equal(report.wrong_rows, 0);
    assert_true(report.right > 145);
}

TEST(a_traces_second_target_is_checked_wherever_it_is_listed) {
#define SAMPLES                                                                                    \
    "\"samples\": [{\"position\": [0.125, 0, 0], \"heading\": [0.000, 0, 1], \"sides\": "          \
    "[\"left\", \"left\"]}]"
#define TARGETS "\"targets\": [[-5, 0, 0], [1, 0, 9]]"
    for (int i = 0; i < 2; i++) {
        const struct log_report report = report_of(
            stream_of(i ? "{" SAMPLES ", " TARGETS "}" : "{" TARGETS ", " SAMPLES "}"), NULL, NULL);
        assert_int_equal(report.rows, 1);
        assert_near(report.first[0].amount, 0.875, 0);
    }
}

TEST(numbers_read_as_the_c_library_reads_them) {
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        char text[128];
        const double value = random_between(&seed, -1, 1) * pow(10, random_between(&seed, -30, 30));
        const int decimals = (int)random_below(&seed, 25);
        snprintf(text, sizeof text, i % 2 ? "%.*f" : "%.*e", decimals, value);
        struct log_number number;
        assert_true(log_number_parse(text, strlen(text), &number));
        assert_near(number.value, strtod(text, NULL), fabs(number.value) * 1e-15);
        assert_true(i % 2 == 0 || number.decimals == decimals);
    }
}

static size_t bytes_to_check(int rows, bool as_json) {
    FILE *log = new_stream();
    play_game(log, &(struct game){.format = "%.3f", .as_json = as_json, .rows = rows, .step = 0.1});
    const size_t before = allocated_bytes();
    assert_int_equal(report_of(log, NULL, NULL).rows, rows);
    return allocated_bytes() - before;
}

TEST(memory_does_not_grow_with_the_log) {
    for (int as_json = 0; as_json < 2; as_json++) {
        assert_int_equal(bytes_to_check(20000, as_json), bytes_to_check(1000, as_json));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_gives_the_same_report),
        cmocka_unit_test(columns_can_be_renamed_exchanged_and_ignored),
        cmocka_unit_test(each_refusal_names_its_cause),
        cmocka_unit_test(a_log_that_is_cut_off_is_checked_up_to_there),
        cmocka_unit_test(a_row_with_no_target_is_counted_and_not_judged),
        cmocka_unit_test(a_trace_passes_with_all_its_targets),
        cmocka_unit_test(a_traces_second_target_is_checked_wherever_it_is_listed),
        cmocka_unit_test(numbers_read_as_the_c_library_reads_them),
        cmocka_unit_test(memory_does_not_grow_with_the_log),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
