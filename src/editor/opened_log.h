/* A game's log in the window: its replay, and how to read it again. */
#ifndef BROADSIDE_OPENED_LOG_H
#define BROADSIDE_OPENED_LOG_H

#include "files.h"
#include "replay.h"
#include "scene_file.h"

struct opened_log {
    struct replay replay;
    struct log_options options;
    struct path file; /* empty if it was read from `text` */
    struct log_source text;
};

/* From the file; or if its path is empty, from the text, which must outlast the log. NULL after a
 * problem. */
struct opened_log *opened_log_read(const char *path, struct log_source text,
                                   const struct log_options *options, struct problem *problem);
void opened_log_destroy(struct opened_log *log);

/* The scene that stands for a log: the unit's track as a stroke, and its first target. */
bool opened_log_scene(const struct opened_log *log, struct scene_reading *reading);

/* A scene whose route passes through the rows of the unit on show, for saving and exporting. Of a
 * log with more rows than a curve has knots, it takes every second, third or fourth. */
bool opened_log_track(const struct opened_log *log, struct scene_reading *reading);

#endif
