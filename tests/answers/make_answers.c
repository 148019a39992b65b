/* Prints docs/known-answers.json. It takes keel's types, and links none of its code.
 *
 *     simplify       rescans the stroke for each waypoint
 *     routes, plans  de Casteljau's construction and Simpson's rule, in long double
 *     sides          integer arithmetic
 *     surveys        the turn between two tangents; a search
 *     turns          circles and their tangents
 *     passages       the equations of steady acceleration
 *     batteries      counts reloads
 *     intercepts     a quadratic; iteration for a passage
 *     mounts         compass angles, wrapped
 *     lines          the passage's distance, less the gap
 *     games          all of these */
#include "topics.h"

#include <stdio.h>

static void print_inline(const json_t *value) {
    json_dumpf(value, stdout, JSON_ENCODE_ANY | JSON_REAL_PRECISION(8));
}

/* A field is on the line of the one before, unless it holds curves or a list of objects. */
static void print_case(json_t *answer) {
    const char *before = "{";
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(answer, key, value) {
        const json_t *first = json_array_get(value, 0);
        printf("%s\"%s\": ", before, key);
        before = ", ";
        if (!json_is_object(first) && !json_is_array(json_array_get(first, 0))) {
            print_inline(value);
            continue;
        }
        for (size_t i = 0; i < json_array_size(value); i++) {
            printf("%s\n      ", i == 0 ? "[" : ",");
            print_inline(json_array_get(value, i));
        }
        putchar(']');
        before = ",\n     ";
    }
    putchar('}');
}

static void print_topic(const char *name, json_t *answers, const char *after) {
    printf("  \"%s\": [", name);
    for (size_t i = 0; i < json_array_size(answers); i++) {
        printf("%s\n    ", i == 0 ? "" : ",");
        print_case(json_array_get(answers, i));
    }
    printf("\n  ]%s\n", after);
    json_decref(answers);
}

int main(void) {
    puts("{");
    print_topic("simplify", simplify_answers(), ",");
    print_topic("routes", route_answers(), ",");
    print_topic("sides", side_answers(), ",");
    print_topic("plans", plan_answers(), ",");
    print_topic("surveys", survey_answers(), ",");
    print_topic("turns", turn_answers(), ",");
    print_topic("passages", passage_answers(), ",");
    print_topic("batteries", battery_answers(), ",");
    print_topic("steady_intercepts", steady_intercept_answers(), ",");
    print_topic("passage_intercepts", passage_intercept_answers(), ",");
    print_topic("mounts", mount_answers(), ",");
    print_topic("lines", line_answers(), ",");
    print_topic("games", game_answers(), "");
    puts("}");
    return fflush(stdout) != 0;
}
