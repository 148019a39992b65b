#include "log_cells.h"
#include "problem.h"

#include <ctype.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

enum {
    MAX_KEPT_DIGITS = 19, /* what 64 bits hold */
    LARGEST_EXPONENT = 9999,
    FEWEST_ASKED_DIGITS = 2,
    FEWEST_PRINTED_DIGITS = 6 /* C's %g; no language prints fewer unless it is asked to */
};

static const double POWERS[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static double scaled(double value, int exponent) {
    const size_t size = (size_t)(exponent < 0 ? -exponent : exponent);
    const double power = size < COUNT_OF(POWERS) ? POWERS[size] : pow(10, (double)size);
    return exponent < 0 ? value / power : value * power;
}

double power_of_ten(int exponent) {
    return scaled(1, exponent);
}

static bool is_digit(const char *at, const char *end) {
    return at < end && *at >= '0' && *at <= '9';
}

/* C# writes a true minus sign in some languages. */
static bool take_minus(const char **at, const char *end) {
    if (end - *at >= 3 && **at == '\xe2' && memcmp(*at, "\xe2\x88\x92", 3) == 0) {
        *at += 3;
        return true;
    }
    return *at < end && (**at == '-' || **at == '+') && *(*at)++ == '-';
}

static bool is_not_finite(const char *text, size_t length) {
    static const char *const WORDS[] = {"nan",          "inf",      "infinity",
                                        "\xe2\x88\x9e", "nan(ind)", "nan(snan)",
                                        "1.#inf",       "1.#ind",   "1.#qnan"};
    char lower[16] = "";
    for (size_t i = 0; i < length && length < sizeof lower; i++) {
        lower[i] = (char)(text[i] ? tolower((unsigned char)text[i]) : '?');
    }
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        /* Old Windows runtimes pad theirs with zeros. */
        const size_t size = strlen(WORDS[i]);
        if (strncmp(lower, WORDS[i], size) == 0 && !lower[size + strspn(lower + size, "0")]) {
            return true;
        }
    }
    return false;
}

static bool take_exponent(const char **at, const char *end, int *exponent) {
    if (*at == end || (**at != 'e' && **at != 'E')) {
        return true;
    }
    ++*at;
    const bool is_negative = take_minus(at, end);
    const bool has_digits = is_digit(*at, end);
    for (; is_digit(*at, end); ++*at) {
        *exponent = *exponent < LARGEST_EXPONENT ? *exponent * 10 + (**at - '0') : *exponent;
    }
    *exponent = is_negative ? -*exponent : *exponent;
    return has_digits;
}

/* Returns how many there were. */
static int take_digits(const char **at, const char *end, uint64_t *whole, int *digits) {
    const char *start = *at;
    for (; is_digit(*at, end); ++*at) {
        if (*digits < MAX_KEPT_DIGITS) {
            *whole = *whole * 10 + (uint64_t)(**at - '0');
        }
        *digits += *whole > 0;
    }
    return (int)(*at - start);
}

bool log_number_parse(const char *text, size_t length, struct log_number *number) {
    const char *end = text + length;
    const bool is_negative = take_minus(&text, end);
    const char *at = text;
    uint64_t whole = 0;
    int exponent = 0;
    struct log_number read = {0};
    const int before = take_digits(&at, end, &whole, &read.digits);
    if (at < end && (*at == '.' || (*at == ',' && is_digit(at + 1, end)))) {
        read.mark = *at++;
        read.decimals = take_digits(&at, end, &whole, &read.digits);
        read.is_padded = read.decimals > 0 && at[-1] == '0';
    }
    const bool has_exponent = at < end;
    if (before + read.decimals == 0 || !take_exponent(&at, end, &exponent) || at != end) {
        *number = (struct log_number){NAN};
        return is_not_finite(text, (size_t)(end - text));
    }
    read.decimals -= exponent;
    read.shows_few_digits = has_exponent && exponent > -4 && exponent < FEWEST_PRINTED_DIGITS;
    const int dropped = read.digits > MAX_KEPT_DIGITS ? read.digits - MAX_KEPT_DIGITS : 0;
    const double size = whole > 0 ? scaled((double)whole, dropped - read.decimals) : 0;
    read.value = is_negative ? -size : size;
    *number = read;
    return true;
}

void fineness_note(struct fineness *fineness, const struct log_number *number) {
    fineness->decimals =
        number->decimals > fineness->decimals ? number->decimals : fineness->decimals;
    fineness->digits = number->digits > fineness->digits ? number->digits : fineness->digits;
    fineness->shows_few_digits |= number->shows_few_digits;
    fineness->is_padded |= number->is_padded;
}

/* A printer keeps either so many decimals or so many digits, and may drop trailing zeros. One that
 * keeps digits gives 0.00123457 more decimals than 1234.57, so the coarser of the two counts. */
double rounding_of(const struct log_number *number, struct fineness fineness) {
    const int fewest = fineness.is_padded && !fineness.shows_few_digits ? FEWEST_PRINTED_DIGITS
                                                                        : FEWEST_ASKED_DIGITS;
    const int digits = fineness.digits > fewest ? fineness.digits : fewest;
    const int by_digits = number->decimals + digits - number->digits;
    return scaled(0.5, number->digits > 0 && by_digits < fineness.decimals ? -by_digits
                                                                           : -fineness.decimals);
}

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

/* As word_index. */
static int find_word(const char *text, size_t length, const char *const *words) {
    char word[LONGEST_WORD + 1] = "";
    if (length > LONGEST_WORD || memchr(text, '\0', length)) {
        return -1;
    }
    memcpy(word, text, length);
    /* Most logs have one of the first two, just so. */
    return strcmp(word, words[0]) == 0   ? 0
           : strcmp(word, words[1]) == 0 ? 1
                                         : word_index(word, words);
}

bool side_parse(const char *text, size_t length, keel_side *side) {
    static const char *const WORDS[] = {"left",    "right", "l",    "r",    "port",  "starboard",
                                        "on_line", "",      "none", "null", "error", NULL};
    const int index = find_word(text, length, WORDS);
    *side = index < 0 || index > 6 ? KEEL_SIDE_ERROR
            : index == 6           ? KEEL_ON_LINE
            : index % 2            ? KEEL_RIGHT
                                   : KEEL_LEFT;
    return index >= 0;
}

bool boolean_parse(const char *text, size_t length, bool *value) {
    static const char *const WORDS[] = {"true", "false", "1", "0", "1.0", "0.0", NULL};
    const int index = find_word(text, length, WORDS);
    *value = index % 2 == 0;
    /* same_word passes over a minus sign. */
    return index >= 0 && !memchr(text, '-', length);
}

bool number_cell_parse(const char *text, size_t length, struct log_number *number) {
    if (log_number_parse(text, length, number)) {
        return true;
    }
    const bool opens = length > 0 && text[0] == '(';
    const bool closes = length > 0 && text[length - 1] == ')';
    return opens != closes && log_number_parse(text + opens, length - 1, number);
}

bool clock_parse(const char *text, size_t length, struct log_number *seconds) {
    const char *colon = memchr(text, ':', length);
    const char *end = text + length;
    if (!colon || colon == text || end - colon < 6 || !isdigit((unsigned char)colon[-1]) ||
        !isdigit((unsigned char)colon[1]) || !isdigit((unsigned char)colon[2]) || colon[3] != ':') {
        return false;
    }
    /* What follows the seconds is a zone, or AM or PM. */
    const char *past = colon + 4;
    while (past < end && (isdigit((unsigned char)*past) || *past == '.' || *past == ',')) {
        past++;
    }
    if (!log_number_parse(colon + 4, (size_t)(past - colon - 4), seconds)) {
        return false;
    }
    const int tens = colon - text > 1 && isdigit((unsigned char)colon[-2]) ? colon[-2] - '0' : 0;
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

const char *vector_part_name(struct cell vector, size_t index) {
    static const char *const NAMES[2][MAX_VECTOR_PARTS] = {{"x", "y", "z", "w"},
                                                           {"pitch", "yaw", "roll", "w"}};
    const struct cell list = inside_brackets(vector);
    return NAMES[list.length > 2 && memcmp(list.text, "P=", 2) == 0][index];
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
            tolower((unsigned char)part.text[0]) == vector_part_name(cell, count)[0]) {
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
