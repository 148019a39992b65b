/* cmocka, and the assertions that it lacks. */
#ifndef TESTS_CHECK_H
#define TESTS_CHECK_H

#include <keel/keel.h>

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "samples.h"

/* cmocka leaves a failed test by longjmp, which the analyser cannot see; hence the abort. */
#define require(condition, ...)                                                                    \
    ((condition)                                                                                   \
         ? (void)0                                                                                 \
         : (print_error(__VA_ARGS__), print_error("\n"), _fail(__FILE__, __LINE__), abort()))

#define TEST(name) static void name(__attribute__((unused)) void **state)

/* Unlike assert_float_equal, this fails for NaN. */
#define assert_near(actual, expected, tolerance)                                                   \
    check_near((double)(actual), (double)(expected), tolerance, #actual, __FILE__, __LINE__)

#define assert_ground(point, expected_x, expected_z, tolerance)                                    \
    (assert_near((point).x, expected_x, tolerance), assert_near((point).z, expected_z, tolerance))

#define assert_ok(call) require((call) == KEEL_OK, "%s failed", #call)

#define assert_contains(text, part) require(strstr(text, part), "\"%s\" lacks \"%s\"", text, part)

/* How many rounds a seeded test runs. tests/heavy/seeded.sh asks for more. */
static inline int rounds_or(int quick) {
    const char *asked = getenv("BROADSIDE_ROUNDS");
    return asked ? (int)strtol(asked, NULL, 10) : quick;
}

static inline void check_near(double actual, double expected, double tolerance, const char *what,
                              const char *file, int line) {
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%s is %.12g, not %.12g ± %g\n", what, actual, expected, tolerance);
        _fail(file, line);
    }
}

#endif
