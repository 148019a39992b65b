/* The ship's voyage as the log that a right game would write. */
#ifndef BROADSIDE_VOYAGE_LOG_H
#define BROADSIDE_VOYAGE_LOG_H

#include <stdio.h>

/* A file_writer for a struct planned scene. */
void voyage_log_write(FILE *stream, const void *planned);

#endif
