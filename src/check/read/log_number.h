/* A number as a game printed it. strtod would give its value, but not how finely it was written. */
#ifndef BROADSIDE_LOG_NUMBER_H
#define BROADSIDE_LOG_NUMBER_H

#include <stdbool.h>
#include <stddef.h>

struct log_number {
    double value;
    int decimals;          /* 2 in 1.50; 6 in 1.5e-5; -2 in 1.5e3 */
    int digits;            /* from the first that is not 0 */
    char mark;             /* the decimal mark: '.', ',' or 0 */
    bool shows_few_digits; /* it has an exponent where a printer of six digits would use none */
    bool is_padded;        /* its decimals end in 0, so its printer keeps decimals and not digits */
};

/* The finest numbers so far in some columns. Starts zeroed. */
struct fineness {
    int decimals, digits;
    bool shows_few_digits, is_padded;
};

/* Takes NaN and infinity as C, C#, GDScript, Python and JavaScript print them. */
bool log_number_parse(const char *text, size_t length, struct log_number *number);

void fineness_note(struct fineness *fineness, const struct log_number *number);

/* How far the number may be from the one that was printed. */
double rounding_of(const struct log_number *number, struct fineness fineness);

double power_of_ten(int exponent);

#endif
