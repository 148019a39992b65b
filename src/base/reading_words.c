#include "reading_words.h"

#include <stdarg.h>
#include <stdio.h>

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
