/* What is the same on every system. native.h is the rest. */
#include "files.h"

#include "native.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

bool path_set(struct path *path, const char *format, ...) {
    /* Apart, so that the arguments may include the path's own text. */
    struct path result;
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    memcpy(path->text, result.text, strlen(result.text) + 1);
    if (length >= PATH_SIZE) {
        errno = ENAMETOOLONG;
    }
    return length < PATH_SIZE;
}

static bool is_separator(char letter) {
    return letter && strchr(NATIVE_SEPARATORS, letter);
}

const char *path_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !is_separator(name[-1])) {
        name--;
    }
    return name;
}

bool path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path_name(path), '.');
    if (!dot || strlen(dot + 1) != strlen(extension)) {
        return false;
    }
    for (size_t i = 0; extension[i]; i++) {
        if (tolower((unsigned char)dot[i + 1]) != tolower((unsigned char)extension[i])) {
            return false;
        }
    }
    return true;
}

static void trim_separators(struct path *path) {
    const size_t root = native_root_length(path->text);
    for (size_t end = strlen(path->text); end > root && is_separator(path->text[end - 1]); end--) {
        path->text[end - 1] = '\0';
    }
}

struct path path_parent(const char *path) {
    struct path parent;
    path_set(&parent, "%s", path);
    trim_separators(&parent);
    const size_t root = native_root_length(parent.text);
    const size_t end = (size_t)(path_name(parent.text) - parent.text);
    parent.text[end > root ? end : root] = '\0';
    trim_separators(&parent);
    return parent;
}

bool path_join(struct path *path, const char *folder, const char *name) {
    if (native_root_length(name) > 0) {
        return path_set(path, "%s", name);
    }
    const bool needs_separator = *path_name(folder) != '\0';
    return path_set(path, "%s%.*s%s", folder, needs_separator ? 1 : 0, NATIVE_SEPARATORS, name);
}

bool stream_write(FILE *stream, file_writer *writer, const void *subject) {
    writer(stream, subject);
    return fflush(stream) == 0 && !ferror(stream);
}

bool stream_write_and_close(FILE *stream, file_writer *writer, const void *subject) {
    if (!stream) {
        return false;
    }
    const bool written = stream_write(stream, writer, subject);
    return fclose(stream) == 0 && written;
}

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
    contents->bytes = malloc(limit + 1);
    contents->size = contents->bytes ? fread(contents->bytes, 1, limit, stream) : 0;
    const bool read = contents->bytes && !ferror(stream);
    if (read) {
        contents->bytes[contents->size] = '\0';
    } else {
        fail_with_errno(problem);
        free(contents->bytes);
    }
    file_close(stream);
    return read;
}

uint64_t file_checksum(const char *path) {
    FILE *stream = file_is_plain(path) ? native_open_to_read(path) : NULL;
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
