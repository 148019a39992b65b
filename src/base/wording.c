#include "wording.h"

#include <string.h>

struct problem worded(const char *text, bool by_finger) {
    struct problem result = {0};
    for (const char *open = strchr(text, '{'); open; open = strchr(text, '{')) {
        const char *bar = strchr(open, '|');
        const char *close = bar ? strchr(bar, '}') : NULL;
        if (!close) {
            break;
        }
        const char *before = by_finger ? bar : open;
        const char *after = by_finger ? close : bar;
        problem_set(&result, "%s%.*s%.*s", result.text, (int)(open - text), text,
                    (int)(after - before - 1), before + 1);
        text = close + 1;
    }
    problem_set(&result, "%s%s", result.text, text);
    return result;
}
