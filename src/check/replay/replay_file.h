/* A log, loaded for the window to play. */
#ifndef BROADSIDE_REPLAY_FILE_H
#define BROADSIDE_REPLAY_FILE_H

#include "log_input.h"
#include "log_options.h"
#include "replay.h"

/* Whether a file is a log with sides, by its first rows. A trace is not: it opens as its route.
 * Nor is a pipe, which could not be read again. */
bool is_replay_file(const char *path, const struct log_options *options);

/* The caller frees the replay; after a failure there is nothing to free. */
bool replay_read(struct log_source source, const struct log_options *options, struct replay *replay,
                 struct problem *problem);

#endif
