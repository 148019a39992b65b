/* The check of left and right, on the logs of a game with each mistake and with none. */
#include "game.h"
#include "log_report.h"
#include "logs.h"

/* C's defaults; C#'s, under Mono and .NET; GDScript's, for a vector and a float; and rounded. */
static const char *const FORMATS[] = {"%f",    "%g",   "%.7G", NULL, "%.6f",
                                      "%.14g", "%.2f", "%.1f", "%e"};

static struct log_report report_of_game(struct game game) {
    FILE *log = new_stream();
    play_game(log, &game);
    return report_of(log, ENGINE_AXES[game.engine], NULL);
}

static struct game game_numbered(int number, enum bug bug) {
    return (struct game){.engine = (enum engine)(number % ENGINE_COUNT),
                         .bug = bug,
                         .method = (enum method)(number / 45 % METHOD_COUNT),
                         .format = FORMATS[(size_t)number % LENGTH_OF(FORMATS)],
                         .as_json = number % 4 == 3,
                         .rows = 200,
                         .step = 0.3,
                         .seed = (uint64_t)number + 1};
}

TEST(a_right_game_is_never_accused) {
    uint64_t right = 0;
    uint64_t too_close = 0;
    for (int number = 0; number < 405; number++) {
        struct game game = game_numbered(number, NO_BUG);
        game.grazes = number % 7 > 0;
        game.remote = (double[]){0, 900, 4000}[number / 135];
        FILE *log = new_stream();
        play_game(log, &game);
        const struct log_checking checking =
            try_check(log, options_of(ENGINE_AXES[game.engine], NULL), NULL);
        const struct log_report report = checking.report;
        assert_contains(checking.problem.text, report.right > 0 ? "" : "too close to call");
        require(report.wrong_rows == 0, "game %d is accused at row %d", number,
                (int)report.first[0].row);
        assert_int_equal(report.mistakes, 0);
        assert_int_equal(report.right + report.too_close, report.right > 0 ? 200 : 0);
        right += report.right;
        too_close += report.too_close;
    }
    assert_true(right > 20000 && too_close > 20000);
}

static void assert_named(enum bug bug, enum mistake mistake) {
    for (int number = 0; number < 45; number++) {
        const struct game game = game_numbered(number, bug);
        const struct log_report report = report_of_game(game);
        const unsigned named = report.mistakes;
        /* With one decimal, most rows just past a crossing are too close to call. */
        const bool may_hide = bug == ANSWERS_LATE && game.format && !strcmp(game.format, "%.1f");
        require(named == 1U << mistake || (may_hide && named == 0), "game %d: mistakes %#x", number,
                named);
    }
}

TEST(each_mistake_is_named_in_every_engine_and_format) {
    assert_named(SWAPS_SIDES, MISTAKE_MIRRORED);
    assert_named(FOLLOWS_TUTORIAL, MISTAKE_TUTORIAL);
    assert_named(COMPARES_X, MISTAKE_IGNORES_HEADING);
    assert_named(ANSWERS_LATE, MISTAKE_LATE);
}

TEST(an_unknown_mistake_is_found_and_not_named) {
    for (int number = 0; number < 90; number++) {
        const enum bug bug = (enum bug)(FLIPS_AT_RANDOM + number / 30);
        const struct log_report report = report_of_game(game_numbered(number, bug));
        assert_true(report.findings[FINDING_SIDE].count > 0);
        require(report.mistakes == 0, "game %d is misdiagnosed", number);
    }
}

TEST(a_short_log_names_the_true_mistake_or_none) {
    int named = 0;
    int withheld = 0;
    for (int number = 0; number < 1200; number++) {
        struct game game = game_numbered(number / 4, (enum bug)(SWAPS_SIDES + number % 4));
        game.rows = 2 + number % 37;
        /* To compare x from the wrong end is to be mirrored as well. */
        game.engine = game.bug == COMPARES_X && game.engine == UNREAL ? UNITY : game.engine;
        const struct log_report report = report_of_game(game);
        const unsigned mistakes = report.mistakes;
        require(mistakes == 0 || mistakes == 1U << number % 4, "game %d: %#x", number, mistakes);
        named += mistakes > 0;
        withheld += report.unnamed == UNNAMED_TOO_LITTLE;
    }
    assert_true(named > 200 && withheld > 100);
}

TEST(the_wrong_axes_look_mirrored) {
    FILE *log = new_stream();
    const struct game game = game_numbered(GODOT, NO_BUG);
    play_game(log, &game);
    const struct log_report report = report_of(log, "unity", NULL);
    assert_int_equal(report.mistakes, 1U << MISTAKE_MIRRORED);
}

#define HEADER "x,z,hx,hz,tx,tz,side\n"

TEST(a_mirrored_unit_that_turns_on_the_origin_is_named) {
    const struct log_report report =
        report_of(stream_of(HEADER "0.00,0,0.60,0.80,9.00,0,left\n0,0,0.80,0.60,9,0,left\n"
                                   "0,0,0.60,-0.80,9,0,right\n0,0,-0.80,-0.60,9,0,right\n"
                                   "0,0,0.00,1.00,-9,0,right\n"),
                  NULL, NULL);
    assert_int_equal(report.mistakes, 1U << MISTAKE_MIRRORED);
}

TEST(one_wrong_row_at_a_crossing_is_not_called_late) {
    const struct log_report report =
        report_of(stream_of(HEADER "5.00,0,1.00,0.10,50.00,20,left\n5,0,1,0.1,50,15,left\n"
                                   "5,0,1,0.1,50,-5,left\n5,0,1,0.1,50,-9,right\n"),
                  NULL, NULL);
    assert_int_equal(report.findings[FINDING_SIDE].count, 1);
    assert_int_equal(report.findings[FINDING_SIDE].first_row, 3);
    assert_int_equal(report.mistakes, 0);
}

/* Heading north to ±0.005, 100 m from the target, the line may be 0.51 m to either side. */
TEST(too_close_ends_where_the_rounding_does) {
    const struct log_report report =
        report_of(stream_of(HEADER "0.00,0.00,0.00,1.00,0.51,100.00,left\n"
                                   "0.00,0.00,0.00,1.00,0.52,100.00,left\n"),
                  NULL, NULL);
    assert_int_equal(report.too_close, 1);
    assert_int_equal(report.findings[FINDING_SIDE].first_row, 2);
    assert_near(report.first[0].amount, 0.52, 1e-6);
}

TEST(round_numbers_are_as_fine_as_the_rows_before) {
    const struct log_report report =
        report_of(stream_of(HEADER "0,0,0,1,1,50,left\n"
                                   "0.125,0,0.707,0.707,9.125,0,right\n"
                                   "0,0,0,1,1,50,left\n"),
                  NULL, NULL);
    assert_int_equal(report.too_close, 1);
    assert_int_equal(report.findings[FINDING_SIDE].count, 1);
    assert_int_equal(report.findings[FINDING_SIDE].first_row, 3);
}

TEST(every_spelling_of_nan_and_infinity_is_a_finding) {
    static const char *const WORDS[] = {"nan",  "-nan",      "NaN",      "inf",   "-Infinity", "∞",
                                        "-INF", "-nan(ind)", "1.#INF00", "1e999", "1e39"};
    for (size_t i = 0; i < LENGTH_OF(WORDS); i++) {
        FILE *log = new_stream();
        fprintf(log, HEADER "1.5,0,0,1.0,9.5,0,right\n1,0,%s,1,9,0,left\n", WORDS[i]);
        const struct log_report report = report_of(log, NULL, NULL);
        assert_int_equal(report.findings[FINDING_NOT_FINITE].first_row, 2);
        assert_int_equal(report.findings[FINDING_SIDE].count, 0);
    }
}

/* A quarter of a circle of radius 40 at 8 m/s, clockwise from heading north to heading east. */
static struct log_report report_of_arc(int decimals) {
    FILE *log = new_stream();
    fputs("time," HEADER, log);
    for (int row = 0; row <= 471; row++) {
        const double angle = row / 60.0 * 8 / 40;
        fprintf(log, "%.*f,%.*f,%.*f,%.*f,%.*f,0.00,0.00,right\n", decimals, row / 60.0, decimals,
                -40 * cos(angle), decimals, 40 * sin(angle), decimals, sin(angle), decimals,
                cos(angle));
    }
    return report_of(log, NULL, NULL);
}

TEST(speed_and_turn_survive_rounding) {
    for (int decimals = 2; decimals <= 6; decimals += 2) {
        const struct log_report report = report_of_arc(decimals);
        assert_near(report.pacing.slowest, 8, decimals == 2 ? 0.2 : 0.1);
        assert_near(report.pacing.fastest, 8, decimals == 2 ? 0.2 : 0.1);
        assert_near(report.pacing.tightest_radius, 40, decimals == 2 ? 3 : 0.5);
    }
}

TEST(the_report_says_what_was_never_tried) {
    const struct log_report report = report_of_arc(4);
    FILE *stream = new_stream();
    report_write_plain(stream, &report);
    const char *text = stream_text(stream);
    assert_contains(text, "No fault in 472 rows.");
    assert_contains(text, "Checked: side, not_finite.");
    assert_contains(text, "Never tried: headings SE, S, SW, W, NW; quadrants NE, SE, SW of");
}

TEST(a_right_game_that_prints_few_digits_with_an_exponent_is_not_accused) {
    for (int number = 0; number < 30; number++) {
        struct game game = game_numbered(number, NO_BUG);
        game.format = number % 3 == 2 ? "%.3g" : "%.2e";
        game.remote = number % 3 == 0 ? 0 : 20000;
        const struct log_report report = report_of_game(game);
        require(report.wrong_rows == 0, "game %d is accused", number);
        assert_true(game.remote > 0 || report.right > 150);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_right_game_is_never_accused),
        cmocka_unit_test(each_mistake_is_named_in_every_engine_and_format),
        cmocka_unit_test(an_unknown_mistake_is_found_and_not_named),
        cmocka_unit_test(a_short_log_names_the_true_mistake_or_none),
        cmocka_unit_test(the_wrong_axes_look_mirrored),
        cmocka_unit_test(a_mirrored_unit_that_turns_on_the_origin_is_named),
        cmocka_unit_test(one_wrong_row_at_a_crossing_is_not_called_late),
        cmocka_unit_test(too_close_ends_where_the_rounding_does),
        cmocka_unit_test(round_numbers_are_as_fine_as_the_rows_before),
        cmocka_unit_test(every_spelling_of_nan_and_infinity_is_a_finding),
        cmocka_unit_test(speed_and_turn_survive_rounding),
        cmocka_unit_test(the_report_says_what_was_never_tried),
        cmocka_unit_test(a_right_game_that_prints_few_digits_with_an_exponent_is_not_accused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
