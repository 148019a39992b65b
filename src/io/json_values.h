/* From bytes to JSON, and from JSON values to a scene's points and settings. */
#ifndef BROADSIDE_JSON_VALUES_H
#define BROADSIDE_JSON_VALUES_H

#include "fields.h"

#include <jansson.h>

/* An object or an array with every number a real; or NULL, and what the bytes are instead. */
json_t *json_text_parse(const char *text, size_t size, struct problem *problem);

/* The fields that a reading has passed over, for its warning. */
struct ignored {
    struct problem *warning;
    int count;
};

/* `where` goes before the name, as in "targets[]." */
void ignore_field(struct ignored *ignored, const char *where, const char *name);

/* Says that `name` must be `allowed`, and what it is instead. Returns false. */
bool refuse_value(struct problem *problem, const char *name, const char *allowed,
                  const json_t *value);

/* An object's member, by same_word. NULL if there is none, or if `object` is something else. */
json_t *member_named(json_t *object, const char *name);

/* Item `index` of the list called `list`. */
bool read_point(json_t *json, const char *list, size_t index, vec3s *point, struct ignored *ignored,
                struct problem *problem);

/* Replaces the course's points. */
bool read_points(json_t *list, struct course *course, struct ignored *ignored,
                 struct problem *problem);

bool read_setting(enum field field, const json_t *json, double *value, struct problem *problem);

/* A value as a user types it: JSON, or a bare word. NULL after a problem. */
json_t *typed_value(const char *text, struct problem *problem);

#endif
