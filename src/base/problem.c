#include "problem.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void problem_set(struct problem *problem, const char *format, ...) {
    struct problem written;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(written.text, sizeof written.text, format, arguments);
    va_end(arguments);
    for (char *c = written.text; *c; c++) {
        if ((unsigned char)*c < ' ' || *c == 0x7f) {
            *c = '?';
        }
    }
    *problem = written;
}

void warning_add(struct problem *warning, const char *format, ...) {
    struct problem added;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(added.text, sizeof added.text, format, arguments);
    va_end(arguments);
    problem_set(warning, "%s%s%s", warning->text, warning->text[0] ? "; " : "", added.text);
}

bool text_is_not_utf16(const char *text, size_t size, struct problem *problem) {
    return size < 2 || ((unsigned char)text[0] < 0xfe && !text[0] == !text[1]) ||
           FAIL(problem, "the text is UTF-16; save it as UTF-8");
}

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

bool same_word(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, "_- ");
        b += strspn(b, "_- ");
        if (tolower((unsigned char)*a) != tolower((unsigned char)*b)) {
            return false;
        }
        if (*a == '\0') {
            return true;
        }
    }
}

double typed_number(const char *text) {
    char *end = NULL;
    const double number = strtod(text, &end);
    return end == text || *end ? NAN : number;
}
