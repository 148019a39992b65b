/* A scene as a whole program on keel's public calls, which prints the trace's salvos. It is made of
 * numbers and fixed words alone, so no text of the user's is ever in it. */
#ifndef BROADSIDE_PROGRAM_WRITE_H
#define BROADSIDE_PROGRAM_WRITE_H

#include <stdio.h>

/* Each is a file_writer for a struct planned_scene whose trace is not too long. */
void program_write_c(FILE *stream, const void *planned);
void program_write_csharp(FILE *stream, const void *planned);

#endif
