#include "log_number.h"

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
