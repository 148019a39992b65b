/* Any file that opens as a scene. */
#ifndef BROADSIDE_SCENE_OPEN_H
#define BROADSIDE_SCENE_OPEN_H

#include "log_file.h"
#include "scene_file.h"

enum opened_kind { OPENED_SCENE, OPENED_TABLE, OPENED_GODOT };

struct opened_as {
    enum opened_kind kind;

    /* Of a table. */
    struct log_frame frame;
    bool is_bare, has_height;
    bool lacks_columns; /* or axes. It is all that is set after a failure. */
};

/* What a file is first tried as, by its extension. */
enum opened_kind kind_of_file(const char *path);

/* As scene_load, but the extension may also call for a table of positions or a Godot curve, and
 * those are foreign. */
bool scene_open(const char *path, const struct log_options *options, struct scene_reading *reading,
                struct opened_as *opened);

/* A table of positions, or any log, as a stroke. */
bool table_open(struct log_source source, const struct log_options *options,
                struct scene_reading *reading, struct opened_as *opened);

#endif
