/* Scene files. Messages name the place or field, and leave the file's name to the caller. */
#ifndef BROADSIDE_SCENE_FILE_H
#define BROADSIDE_SCENE_FILE_H

#include "fields.h"

#include <stdio.h>

enum { LARGEST_SCENE_FILE = 16 * 1024 * 1024 };

struct scene_reading {
    /* In: "FIELD=VALUE" texts that override the file. */
    const char *const *overrides;
    size_t override_count;

    struct scene scene;     /* the caller frees it; after a failure there is nothing to free */
    struct problem warning; /* empty unless something was ignored */
    struct problem problem;
    bool override_at_fault;
    bool is_foreign; /* the file holds something that a save would drop, so none may replace it */
};

bool scene_parse(const char *text, size_t size, struct scene_reading *reading);

/* "-" is standard input. */
bool scene_load(const char *path, struct scene_reading *reading);

/* For a reader of another format, which has built `reading->scene` from scene_default: applies the
 * overrides, engages the first target unless they say otherwise, and checks the whole. After a
 * failure the scene is freed. */
bool scene_finish_reading(struct scene_reading *reading);

/* One setting's value as a user types it: JSON, or a bare word. */
bool scene_parse_setting(enum field field, const char *text, double *value,
                         struct problem *problem);

/* A file_writer for a struct scene. */
void scene_write(FILE *stream, const void *scene);

#endif
