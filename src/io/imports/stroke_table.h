/* A table of positions, or any log, as a stroke. */
#ifndef BROADSIDE_STROKE_TABLE_H
#define BROADSIDE_STROKE_TABLE_H

#include "log_options.h"
#include "scene_file.h"

/* How a table was read. */
struct table_form {
    struct log_frame frame;
    bool is_bare, has_height;
    bool lacks_columns; /* all that is set after a failure */
};

bool stroke_table_read(FILE *stream, const struct log_options *options,
                       struct scene_reading *reading, struct table_form *form);

#endif
