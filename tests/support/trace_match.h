/* Whether a trace says what an expected one does. It may have more fields, but none may be lost. */
#ifndef TESTS_TRACE_MATCH_H
#define TESTS_TRACE_MATCH_H

#include <jansson.h>
#include <stdbool.h>

/* Under all three, times, indices and sides are exact, and so is the length of every list that is
 * compared. */
enum trace_margin {
    TRACE_ROUNDING,     /* other numbers may differ in a float's last bits */
    TRACE_STATED_ERROR, /* or by the errors that keel states, as on another platform */
    TRACE_REFITTED      /* the same waypoints and sample times, and a deviation that is no worse */
};

struct trace_difference {
    char text[256]; /* where the first difference is, and the two values */
};

bool traces_match(json_t *expected, json_t *actual, enum trace_margin margin,
                  struct trace_difference *difference);

#endif
