/* compare_traces EXPECTED ACTUAL: for scripts that hold another platform's trace to this one's.
 * It wants the same sides and salvos, and positions within the stated error. */
#include "trace_match.h"

#include <stdio.h>

int main(int count, char **arguments) {
    if (count != 3) {
        fputs("usage: compare_traces EXPECTED ACTUAL\n", stderr);
        return 2;
    }
    json_t *expected = json_load_file(arguments[1], 0, NULL);
    json_t *actual = json_load_file(arguments[2], 0, NULL);
    struct trace_difference difference;
    const bool match = traces_match(expected, actual, TRACE_STATED_ERROR, &difference);
    if (!match) {
        fprintf(stderr, "%s against %s: %s\n", arguments[2], arguments[1], difference.text);
    }
    json_decref(expected);
    json_decref(actual);
    return match ? 0 : 1;
}
