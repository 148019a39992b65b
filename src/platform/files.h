/* Files and folders, by names in UTF-8. A file is written so that a failure or a kill loses
 * nothing. */
#ifndef BROADSIDE_FILES_H
#define BROADSIDE_FILES_H

#include "problem.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { PATH_SIZE = 4096 };

struct path {
    char text[PATH_SIZE];
};

/* False if the result does not fit. */
PRINTF_LIKE(2) bool path_set(struct path *path, const char *format, ...);

/* What follows the last separator. */
const char *path_name(const char *path);

/* `extension` has no dot, and letter case is ignored. */
bool path_has_extension(const char *path, const char *extension);

/* Absolute, with links and ".." resolved as far as the path exists. */
struct path path_absolute(const char *path);

/* The folder that holds an absolute path. A root is its own. */
struct path path_parent(const char *path);

/* `name` within `folder`, or `name` alone if it is absolute. False if that does not fit. */
bool path_join(struct path *path, const char *folder, const char *name);

/* Errors are found afterwards, from the stream. */
typedef void file_writer(FILE *stream, const void *subject);

/* Runs the writer and flushes. A failure leaves its reason in errno. */
bool stream_write(FILE *stream, file_writer *writer, const void *subject);

/* The same, and closes the stream, which may be NULL from a failed open. */
bool stream_write_and_close(FILE *stream, file_writer *writer, const void *subject);

/* The caller frees `bytes`. */
struct contents {
    char *bytes;
    size_t size;
};

/* What the writer writes, with a zero after it. A failure leaves its reason in errno. */
bool contents_of(file_writer *writer, const void *subject, struct contents *contents);

/* Says why the last system call failed, and returns false. */
bool fail_with_errno(struct problem *problem);

/* A file that cannot be looked at, for want of permission, counts as there. */
bool file_exists(const char *path);
bool file_is_folder(const char *path);

/* Not a folder, a device or a pipe, and so one that can be read twice. */
bool file_is_plain(const char *path);

/* Whether two names lead to one file. `a` may be "-", for a plain file on standard input. */
bool files_are_one(const char *a, const char *b);

/* A file that is not there counts as removed. */
bool file_remove(const char *path, struct problem *problem);

/* For reading, as bytes. "-" is standard input. NULL after a problem. */
FILE *file_open(const char *path, struct problem *problem);
void file_close(FILE *stream);

/* The text of a symbolic link. False for anything else, and where the system has none. */
bool file_link_text(const char *path, struct path *text);

/* Reads at most `limit` bytes, and puts a zero after them. "-" is standard input. */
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

struct folder_entry {
    const char *name; /* lasts until the visit returns */
    bool is_folder;
    int64_t modified; /* seconds since 1970 */
};

typedef void folder_visitor(const struct folder_entry *entry, void *context);

/* Visits each entry but "." and "..", in no set order. */
bool folder_list(const char *folder, folder_visitor *visit, void *context, struct problem *problem);

/* Only if it is empty. */
void folder_remove(const char *folder);

/* A new folder that other programs see as held until it is released or this one ends. */
struct held_folder {
    struct path path; /* empty while none is held */
    intptr_t lock;
};

/* Its name is `prefix` and a few more characters. */
bool folder_create_held(const char *prefix, struct held_folder *held, struct problem *problem);

/* Removes it too, if it is empty. Accepts one that is not held. */
void folder_release(struct held_folder *held);
bool folder_is_held(const char *folder);

#endif
