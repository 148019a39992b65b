#include "log_cells.h"

#include "problem.h"
#include "words.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_WORD = 16 };

struct cell cell_trimmed(struct cell cell) {
    for (; cell.length > 0 && cell.text[0] == ' '; cell.length--) {
        cell.text++;
    }
    while (cell.length > 0 && cell.text[cell.length - 1] == ' ') {
        cell.length--;
    }
    return cell;
}

struct cell take_line(struct cell *text) {
    struct cell line = {text->text};
    while (line.length < text->length && line.text[line.length] != '\n' &&
           line.text[line.length] != '\r') {
        line.length++;
    }
    const size_t rest = text->length - line.length;
    const size_t end = rest > 1 && memcmp(line.text + line.length, "\r\n", 2) == 0 ? 2 : rest > 0;
    *text = (struct cell){line.text + line.length + end, rest - end};
    return line;
}

/* The index of a text among some words, or else their count. */
static size_t find_word(const char *text, size_t length, const char *const *words, size_t count) {
    char word[LONGEST_WORD + 1] = "";
    if (length > LONGEST_WORD || memchr(text, '\0', length)) {
        return count;
    }
    memcpy(word, text, length);
    /* Most logs have one of the first two, just so. */
    for (size_t i = 0; i < 2; i++) {
        if (strcmp(word, words[i]) == 0) {
            return i;
        }
    }
    size_t index = 0;
    while (index < count && !same_word(word, words[index])) {
        index++;
    }
    return index;
}

bool side_parse(const char *text, size_t length, keel_side *side) {
    static const char *const WORDS[] = {"left",    "right", "l",    "r",    "port", "starboard",
                                        "on_line", "",      "none", "null", "error"};
    const size_t index = find_word(text, length, WORDS, COUNT_OF(WORDS));
    *side = index > 6    ? KEEL_SIDE_ERROR
            : index == 6 ? KEEL_ON_LINE
            : index % 2  ? KEEL_RIGHT
                         : KEEL_LEFT;
    return index < COUNT_OF(WORDS);
}

bool boolean_parse(const char *text, size_t length, bool *value) {
    static const char *const WORDS[] = {"true", "false", "1", "0", "1.0", "0.0"};
    const size_t index = find_word(text, length, WORDS, COUNT_OF(WORDS));
    *value = index % 2 == 0;
    /* same_word passes over a minus sign. */
    return index < COUNT_OF(WORDS) && !memchr(text, '-', length);
}

bool number_cell_parse(const char *text, size_t length, struct log_number *number) {
    if (log_number_parse(text, length, number)) {
        return true;
    }
    const bool opens = length > 0 && text[0] == '(';
    const bool closes = length > 0 && text[length - 1] == ')';
    return opens != closes && log_number_parse(text + opens, length - 1, number);
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool clock_parse(const char *text, size_t length, struct log_number *seconds) {
    const char *colon = memchr(text, ':', length);
    const char *end = text + length;
    if (!colon || colon == text || end - colon < 6 || !is_digit(colon[-1]) || !is_digit(colon[1]) ||
        !is_digit(colon[2]) || colon[3] != ':') {
        return false;
    }
    /* What follows the seconds is a zone, or AM or PM. */
    const char *past = colon + 4;
    while (past < end && (is_digit(*past) || *past == '.' || *past == ',')) {
        past++;
    }
    if (!log_number_parse(colon + 4, (size_t)(past - colon - 4), seconds)) {
        return false;
    }
    const int tens = colon - text > 1 && is_digit(colon[-2]) ? colon[-2] - '0' : 0;
    const int hours = 10 * tens + colon[-1] - '0';
    seconds->value += 3600 * hours + 60 * (10 * (colon[1] - '0') + colon[2] - '0');
    return true;
}

static struct cell inside_brackets(struct cell cell) {
    static const char OPENERS[] = "([<";
    static const char CLOSERS[] = ")]>";
    size_t start = 0;
    while (start < cell.length && isalnum((unsigned char)cell.text[start])) {
        start++;
    }
    const char *opener =
        start + 1 < cell.length && cell.text[start] ? strchr(OPENERS, cell.text[start]) : NULL;
    return opener && cell.text[cell.length - 1] == CLOSERS[opener - OPENERS]
               ? cell_trimmed((struct cell){cell.text + start + 1, cell.length - start - 2})
               : cell;
}

/* With decimal commas, Unity prints (1,5, 0,0, 2,0). */
static bool is_separator(struct cell cell, size_t at, bool has_spaces) {
    const char c = cell.text[at];
    return c == ' ' || c == ';' ||
           (c == ',' && (!has_spaces || (at + 1 < cell.length && cell.text[at + 1] == ' ')));
}

size_t vector_split(struct cell cell, struct cell parts[MAX_VECTOR_PARTS]) {
    const struct cell list = inside_brackets(cell);
    if (list.length == cell.length && !(cell.length > 2 && cell.text[1] == '=')) {
        return 0;
    }
    const bool has_spaces =
        memchr(list.text, ' ', list.length) || memchr(list.text, ';', list.length);
    size_t count = 0;
    for (size_t at = 0; at < list.length; at++) {
        struct cell part = {list.text + at};
        for (; at < list.length && !is_separator(list, at, has_spaces); at++) {
            part.length++;
        }
        if (part.length == 0) {
            continue;
        }
        if (count == MAX_VECTOR_PARTS) {
            return 0;
        }
        if (part.length > 2 && part.text[1] == '=' &&
            tolower((unsigned char)part.text[0]) == "xyzw"[count]) {
            part = (struct cell){part.text + 2, part.length - 2};
        }
        struct log_number number;
        if (!log_number_parse(part.text, part.length, &number)) {
            return 0;
        }
        parts[count++] = part;
    }
    return count >= 2 ? count : 0;
}
