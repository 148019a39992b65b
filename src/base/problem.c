#include "problem.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__attribute__((format(PRINTF_DIALECT, 3, 0))) static struct problem
joined(const char *start, const char *between, const char *format, va_list arguments) {
    struct problem line;
    snprintf(line.text, sizeof line.text, "%s%s", start, start[0] ? between : "");
    const size_t length = strlen(line.text);
    vsnprintf(line.text + length, sizeof line.text - length, format, arguments);
    for (char *c = line.text; *c; c++) {
        if ((unsigned char)*c < ' ' || *c == 0x7f) {
            *c = '?';
        }
    }
    return line;
}

struct problem in_words(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const struct problem line = joined("", "", format, arguments);
    va_end(arguments);
    return line;
}

void problem_set(struct problem *problem, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    *problem = joined("", "", format, arguments);
    va_end(arguments);
}

void problem_join(struct problem *problem, const char *between, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    *problem = joined(problem->text, between, format, arguments);
    va_end(arguments);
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
        problem_add(&result, "%.*s%.*s", (int)(open - text), text, (int)(after - before - 1),
                    before + 1);
        text = close + 1;
    }
    return in_words("%s%s", result.text, text);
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

/* A log asks this in each row, so most words are passed over by their first letter. */
int word_index(const char *word, const char *const *words) {
    const int first = tolower((unsigned char)word[strspn(word, "_- ")]);
    for (int i = 0; words[i]; i++) {
        if (first == tolower((unsigned char)words[i][0]) && same_word(word, words[i])) {
            return i;
        }
    }
    return -1;
}

double typed_number(const char *text) {
    char *end = NULL;
    const double number = strtod(text, &end);
    return end == text || *end ? NAN : number;
}
