/* JSON a token at a time.
 *
 * jansson holds a whole document, forgets how many decimals a number had, and refuses the bare NaN
 * that a game prints, and a check of a log needs all three otherwise. */
#ifndef BROADSIDE_JSON_SCAN_H
#define BROADSIDE_JSON_SCAN_H

#include "log_input.h"
#include "problem.h"

#include <stdint.h>

enum { JSON_TOKEN_SIZE = 264 };

struct json_scan {
    struct log_input *input;
    struct problem *problem;
    uint64_t line;
    char token[JSON_TOKEN_SIZE]; /* as much of the last string or bare word as fits */
    size_t length;
};

/* The next character that is not white space, or EOF. */
int json_scan_peek(struct json_scan *scan);

/* Reads the rest of the line into the token. */
void json_scan_line(struct json_scan *scan);

/* Steps over `c`, if that is next. */
bool json_scan_take(struct json_scan *scan, char c);

/* Reads a string, a number or a word into the token. null is empty. */
bool json_scan_scalar(struct json_scan *scan);

/* Reads a key into the token, and steps over its colon. */
bool json_scan_key(struct json_scan *scan);

bool json_scan_skip_value(struct json_scan *scan);

/* After a member or an item: steps over its comma, unless `close` is next. */
bool json_scan_separator(struct json_scan *scan, char close);

#endif
