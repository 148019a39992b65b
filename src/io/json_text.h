/* From bytes to JSON, or to a message that says what the bytes are instead. */
#ifndef BROADSIDE_JSON_TEXT_H
#define BROADSIDE_JSON_TEXT_H

#include "problem.h"

#include <jansson.h>

/* The length of the array under a key of the outermost object; with an empty key, of the outermost
 * array. It only counts commas, and allocates nothing. */
size_t json_text_list_length(const char *text, size_t size, const char *key);

/* An object or an array with every number a real, or NULL. */
json_t *json_text_parse(const char *text, size_t size, struct problem *problem);

#endif
