/* A ship or a target from its JSON object. Problems leave the unit's own name to the caller.
 *
 * A file may name a unit before it lists it. So while a scene is being read, `engaged`, `follows`
 * and `leader` hold numbers, until read_names turns them into ids. */
#ifndef BROADSIDE_UNIT_READ_H
#define BROADSIDE_UNIT_READ_H

#include "json_values.h"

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

struct unit_reader {
    struct scene *scene;
    struct ignored ignored;
    struct problem *problem;
    bool has_points;   /* the top level has that key */
    bool lacks_mounts; /* some target has a gun field, but no guns */
};

int unit_key_named(const struct scene *scene, int unit, const char *name);

/* Refuses a key that `seen` has, which is by key, and adds it. */
bool note_key(bool seen[KEY_UNKNOWN], int key, const char *name, struct problem *problem);

/* Refuses what is not an array of up to `most` items. Null is an empty one. */
bool check_list(const json_t *list, const char *name, const char *allowed, size_t most,
                struct problem *problem);

bool read_mount_field(enum field field, json_t *json, struct mount *mount, struct problem *problem);

/* For any key up to KEY_MOUNTS. */
bool read_unit_key(struct unit_reader *reader, int unit, int key, json_t *json);

/* For any unit but the first ship. */
bool read_unit(struct unit_reader *reader, int unit, json_t *object);

/* Once for each unit, when the whole scene has been read. */
bool read_names(struct scene *scene, int unit, struct problem *problem);

#endif
