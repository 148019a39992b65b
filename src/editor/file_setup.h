/* What the window asks before it opens a file: a log's engine and columns, or a Godot scene's
 * path. */
#ifndef BROADSIDE_FILE_SETUP_H
#define BROADSIDE_FILE_SETUP_H

#include "files.h"
#include "godot.h"
#include "log_file.h"

enum { NO_COLUMN = -1, ANSWERS_SIZE = 8192 };

struct file_setup {
    struct path file; /* empty for a log that is `text` */
    struct log_source text;
    struct log_options options;
    struct problem complaint; /* why it did not open as it was */

    bool is_godot;
    struct godot_curves paths;

    bool shows_columns; /* if not, the engine is all that is asked */
    struct log_preview preview;
    enum log_column roles[PREVIEW_COLUMNS];
    int picking; /* the column whose role is being chosen, or NO_COLUMN */

    /* How earlier logs were read, a line for each, newest first. It outlasts file_setup_begin. */
    char answers[ANSWERS_SIZE];
};

/* Looks into the file, or else the text, and guesses at its columns. */
void file_setup_begin(struct file_setup *setup, const char *path, struct log_source text,
                      const struct log_options *options);

/* Gives the column that is being picked a role, which any other then loses. */
void file_setup_set_role(struct file_setup *setup, enum log_column role);

/* Unreal's lengths are taken as centimetres, until the user or the log says otherwise. */
void file_setup_set_axes(struct file_setup *setup, enum log_axes axes);

/* The parts that the roles make up, in any axes. */
unsigned file_setup_parts(const struct file_setup *setup);

/* Whether the columns look like a log's, and not just like a route's. */
bool file_setup_suggests_log(const struct file_setup *setup);

/* Whether a table that does not open as a replay by these options might, or would open at all, if
 * its columns were picked. */
bool file_needs_columns(const char *path, const struct log_options *options);

/* A game writes a new log each time that it runs. These keep the answers in a folder, which may be
 * empty for none, and offer those of the last log that had the same columns. */
void file_setup_remember(struct file_setup *setup, const char *folder);
void file_setup_recall(struct file_setup *setup, const char *folder);

/* The options, with the roles if those were shown. */
struct log_options file_setup_options(const struct file_setup *setup);

#endif
