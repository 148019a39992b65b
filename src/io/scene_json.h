/* What the readers of a scene's JSON share. A call that fails has set the reader's problem. */
#ifndef BROADSIDE_SCENE_JSON_H
#define BROADSIDE_SCENE_JSON_H

#include "scene_file.h"

#include <jansson.h>

/* A file may name a unit before it lists it. So while a scene is being read, `engaged`, `follows`
 * and `leader` hold numbers, until read_names turns them into ids. */
struct reader {
    struct scene_reading *result;
    struct scene *scene;     /* the result's */
    struct problem *problem; /* the result's */
    int ignored;             /* fields, which its warning names */
    char unread_list[41];    /* the first of those at the top level that holds a list */
    bool has_points;         /* the top level has that key */
    bool lacks_mounts;       /* some target has a gun field, but no guns */
    bool is_current;         /* it says that its version is this program's */
};

/* ---- Values ---- */

/* An object or an array with every number a real; or NULL, and what the bytes are instead. */
json_t *json_text_parse(const char *text, size_t size, struct problem *problem);

/* A value as a user types it: JSON, or a bare word. NULL after a problem. */
json_t *typed_value(const char *text, struct problem *problem);

/* `where` goes before the name, as in "targets[]." */
void ignore_field(struct reader *reader, const char *where, const char *name);

/* Says that `name` must be `allowed`, and what it is instead. Returns false. */
bool refuse_value(struct problem *problem, const char *name, const char *allowed,
                  const json_t *value);

/* An object's member, by same_word. NULL if there is none, or if `object` is something else. */
json_t *member_named(json_t *object, const char *name);

/* Refuses one of an object's own keys if an earlier one is the same word. */
bool is_given_once(json_t *object, const char *key, struct problem *problem);

/* Refuses what is not an array of up to `most` items. Null is an empty one. */
bool check_list(const json_t *list, const char *name, const char *allowed, size_t most,
                struct problem *problem);

/* Item `index` of the list called `list`. */
bool read_point(struct reader *reader, json_t *json, const char *list, size_t index, vec3s *point);

/* Replaces the course's points. */
bool read_points(struct reader *reader, json_t *list, struct course *course);

bool read_setting(enum field field, const json_t *json, double *value, struct problem *problem);

/* What `export` writes for Unity, or the knots of one of its splines. */
bool read_unity_knots(struct reader *reader, json_t *document, struct course *course);

/* ---- Units, whose own names are left to the caller ---- */

/* The keys of an object: its settings, then these. The last four are the top level's alone. */
enum {
    KEY_POINTS = FIELD_COUNT,
    KEY_ORDERS,
    KEY_MOUNTS,
    KEY_VERSION,
    KEY_TARGETS,
    KEY_SHIPS,
    KEY_ISLANDS,
    KEY_UNKNOWN
};

int unit_key_named(const struct scene *scene, int unit, const char *name);

bool read_mount_field(enum field field, json_t *json, struct mount *mount, struct problem *problem);

/* For any key up to KEY_MOUNTS. */
bool read_unit_key(struct reader *reader, int unit, int key, json_t *json);

/* For any unit but the first ship. */
bool read_unit(struct reader *reader, int unit, json_t *object);

/* Once for each unit, when the whole scene has been read. */
bool read_names(struct scene *scene, int unit, struct problem *problem);

#endif
