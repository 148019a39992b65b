/* Reading a file whole, and writing one so that a failure or a kill loses nothing. */
#ifndef BROADSIDE_FILES_H
#define BROADSIDE_FILES_H

#include "paths.h"
#include "writer.h"

#include <stdint.h>
#include <stdio.h>

/* The caller frees `bytes`. */
struct contents {
    char *bytes;
    size_t size;
};

/* Says why the last system call failed, and returns false. */
bool fail_with_errno(struct problem *problem);

/* A file that cannot be looked at, for want of permission, counts as there. */
bool file_exists(const char *path);
bool file_is_folder(const char *path);

/* Whether two names lead to one file. */
bool files_are_one(const char *a, const char *b);

/* A file that is not there counts as removed. */
bool file_remove(const char *path, struct problem *problem);

/* For reading, as bytes. "-" is standard input. NULL after a problem. */
FILE *file_open(const char *path, struct problem *problem);
void file_close(FILE *stream);

/* The text of a symbolic link. False for anything else, and where the system has none. */
bool file_link_text(const char *path, struct path *text);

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
