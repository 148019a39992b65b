#include "json_write.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* A trace is mostly floats of ordinary size, and trying %g on each takes most of its time. Such a
 * float times 10 to the 12 or less is exact in a double, so this rounds as printf and strtod do. */
static struct number_text fewest_decimals(double value) {
    int decimals = 0;
    double scale = 1;
    for (; (float)(rint(value * scale) / scale) != (float)value; decimals++) {
        scale *= 10;
    }
    const long long digits = llrint(fabs(value) * scale);
    struct number_text number;
    snprintf(number.text, sizeof number.text, "%s%lld%.*s%.*lld", value < 0 ? "-" : "",
             digits / (long long)scale, decimals > 0, ".", decimals % 13,
             digits % (long long)scale);
    return number;
}

/* %g drops trailing zeros, so a normal number needs no try below its type's sure digits. */
struct number_text shortest_number(double value, bool single) {
    if (single && (float)value == value &&
        (value == 0 || (fabs(value) >= 1.1e-4 && fabs(value) < 1e6))) {
        return fewest_decimals(value);
    }
    const bool subnormal = fabs(value) < (single ? FLT_MIN : DBL_MIN);
    const int sure_digits = single ? FLT_DIG : DBL_DIG;
    struct number_text number;
    for (int digits = subnormal ? 1 : sure_digits; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(number.text, sizeof number.text, "%.*g", digits, value + 0.0);
        const double read = strtod(number.text, NULL);
        if ((single ? (float)read : read) == value) {
            break;
        }
    }
    return number;
}

void write_float(FILE *stream, float value) {
    fputs(shortest_number(value, true).text, stream);
}

void write_double(FILE *stream, double value) {
    fputs(shortest_number(value, false).text, stream);
}

void write_measure(FILE *stream, double value) {
    const bool fits = fabs(value) <= FLT_MAX;
    fputs(shortest_number(fits ? (float)value : value, fits).text, stream);
}

void write_point(FILE *stream, vec3s point) {
    for (int axis = 0; axis < 3; axis++) {
        fputs(axis == 0 ? "[" : ", ", stream);
        write_float(stream, point.raw[axis]);
    }
    fputc(']', stream);
}

void write_new_line(FILE *stream, const char *before, int depth) {
    fprintf(stream, "%s\n%*s", before, 2 * depth, "");
}

void write_item_start(FILE *stream, size_t index, int depth) {
    write_new_line(stream, index == 0 ? "" : ",", depth + 1);
}

void write_list_end(FILE *stream, size_t count, int depth) {
    if (count > 0) {
        write_new_line(stream, "", depth);
    }
    fputc(']', stream);
}
