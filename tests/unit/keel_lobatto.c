/* Works out the quadrature tables from their definition, prints them, and holds keel's to them. */
#include "../../src/keel/route/lobatto.h"
#include "check.h"

static long double node(int index) {
    const long double outer = sqrtl((15 + 2 * sqrtl(15)) / 33);
    const long double inner = sqrtl((15 - 2 * sqrtl(15)) / 33);
    const long double x[NODES] = {-1, -outer, -inner, 0, inner, outer, 1};
    return (x[index] + 1) / 2;
}

/* Multiplies out Lagrange's polynomial for node k, and integrates it term by term. */
static long double integral(int k, long double to) {
    long double power[NODES] = {1};
    for (int other = 0; other < NODES; other++) {
        for (int n = NODES - 1; n >= 0 && other != k; n--) {
            power[n] =
                ((n > 0 ? power[n - 1] : 0) - node(other) * power[n]) / (node(k) - node(other));
        }
    }
    long double sum = 0;
    for (int n = NODES - 1; n >= 0; n--) {
        sum = (sum + power[n] / (n + 1)) * to;
    }
    return sum;
}

TEST(the_tables_are_what_their_definition_gives) {
    print_message("NODE_AT\n");
    for (int k = 0; k < NODES; k++) {
        print_message("%.17g,%c", (double)node(k), k + 1 < NODES ? ' ' : '\n');
        assert_near(NODE_AT[k], node(k), 2e-16);
    }
    print_message("INTEGRAL_TO\n");
    for (int i = 0; i + 1 < NODES; i++) {
        for (int k = 0; k < NODES; k++) {
            const long double weight = integral(k, node(i + 1));
            print_message("%.17g,%c", (double)weight, k + 1 < NODES ? ' ' : '\n');
            /* The terms cancel, which costs three digits where a long double is only a double. */
            assert_near(INTEGRAL_TO[i][k], weight, 1e-12);
        }
    }
}

TEST(the_last_row_is_exact_up_to_degree_eleven) {
    for (int degree = 0; degree <= 11; degree++) {
        double sum = 0;
        for (int k = 0; k < NODES; k++) {
            sum += INTEGRAL_TO[NODES - 2][k] * pow(NODE_AT[k], degree);
        }
        assert_near(sum, 1.0 / (degree + 1), 1e-15);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tables_are_what_their_definition_gives),
        cmocka_unit_test(the_last_row_is_exact_up_to_degree_eleven),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
