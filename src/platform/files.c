#include "files.h"

#include "native.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool file_remove(const char *path, struct problem *problem) {
    return native_remove(path) || errno == ENOENT || fail_with_errno(problem);
}

FILE *file_open(const char *path, struct problem *problem) {
    if (strcmp(path, "-") == 0) {
        return stdin;
    }
    if (file_is_folder(path)) {
        problem_set(problem, "%s", strerror(EISDIR));
        return NULL;
    }
    FILE *stream = native_open_to_read(path);
    if (!stream) {
        fail_with_errno(problem);
    }
    return stream;
}

void file_close(FILE *stream) {
    if (stream && stream != stdin) {
        fclose(stream);
    }
}

bool file_read(const char *path, size_t limit, struct contents *contents, struct problem *problem) {
    FILE *stream = file_open(path, problem);
    if (!stream) {
        return false;
    }
    contents->bytes = malloc(limit);
    contents->size = contents->bytes ? fread(contents->bytes, 1, limit, stream) : 0;
    const bool read = (contents->bytes && !ferror(stream)) || fail_with_errno(problem);
    file_close(stream);
    if (!read) {
        free(contents->bytes);
    }
    return read;
}

uint64_t file_checksum(const char *path) {
    FILE *stream = native_is_plain_file(path) ? native_open_to_read(path) : NULL;
    if (!stream) {
        return 0;
    }
    uint64_t sum = 1;
    unsigned char block[4096];
    for (size_t size; (size = fread(block, 1, sizeof block, stream)) > 0;) {
        for (size_t i = 0; i < size; i++) {
            sum = (sum ^ block[i]) * 0x100000001b3U;
        }
    }
    fclose(stream);
    return sum;
}

bool file_replace(const char *path, file_writer *writer, const void *subject,
                  struct problem *problem) {
    const bool written = strcmp(path, "-") == 0 ? stream_write(stdout, writer, subject)
                                                : native_replace(path, writer, subject);
    return written || fail_with_errno(problem);
}

bool file_create(const char *stem, const char *extension, file_writer *writer, const void *subject,
                 struct path *path, struct problem *problem) {
    for (unsigned number = 1;; number++) {
        const bool named = number == 1 ? path_set(path, "%s.%s", stem, extension)
                                       : path_set(path, "%s-%u.%s", stem, number, extension);
        /* Claiming the name first keeps two programs from choosing the same one. */
        if (named && native_claim(path->text)) {
            break;
        }
        if (errno != EEXIST) {
            return fail_with_errno(problem);
        }
    }
    if (!file_replace(path->text, writer, subject, problem)) {
        native_remove(path->text);
        return false;
    }
    return true;
}
