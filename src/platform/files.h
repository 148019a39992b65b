/* Reading a file whole, and writing one so that a failure or a kill loses nothing. */
#ifndef BROADSIDE_FILES_H
#define BROADSIDE_FILES_H

#include "problem.h"

#include <stdint.h>
#include <stdio.h>

enum { PATH_SIZE = 4096 };

struct path {
    char text[PATH_SIZE];
};

/* The caller frees `bytes`. */
struct contents {
    char *bytes;
    size_t size;
};

/* Errors are found afterwards, from the stream. */
typedef void file_writer(FILE *stream, const void *subject);

/* Says why the last system call failed, and returns false. */
bool fail_with_errno(struct problem *problem);

/* False if the result does not fit. */
PRINTF_LIKE(2) bool path_set(struct path *path, const char *format, ...);
const char *path_name(const char *path);

/* Reads at most `limit` bytes. "-" is standard input. */
bool file_read(const char *path, size_t limit, struct contents *contents, struct problem *problem);

/* Tells whether a file's bytes have changed. 0 for one that is not there, or is not a plain file.
 */
uint64_t file_checksum(const char *path);

/* Writes a temporary file beside `path`, syncs it, and renames it into place. Links are followed
 * and permissions kept. "-" is standard output. */
bool file_replace(const char *path, file_writer *writer, const void *subject,
                  struct problem *problem);

/* Writes STEM.EXTENSION, or STEM-2.EXTENSION and so on if that exists, and says which in `path`. */
bool file_create(const char *stem, const char *extension, file_writer *writer, const void *subject,
                 struct path *path, struct problem *problem);

#endif
