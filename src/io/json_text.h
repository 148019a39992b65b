/* From bytes to JSON, or to a message that says what the bytes are instead. */
#ifndef BROADSIDE_JSON_TEXT_H
#define BROADSIDE_JSON_TEXT_H

#include "problem.h"

#include <jansson.h>

/* An object or an array with every number a real, or NULL. */
json_t *json_text_parse(const char *text, size_t size, struct problem *problem);

#endif
