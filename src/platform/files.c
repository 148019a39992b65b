#include "files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool fail_with_errno(struct problem *problem) {
    return FAIL(problem, "%s", strerror(errno));
}

bool path_set(struct path *path, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(path->text, sizeof path->text, format, arguments);
    va_end(arguments);
    if (length >= PATH_SIZE) {
        errno = ENAMETOOLONG;
    }
    return length < PATH_SIZE;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool file_read(const char *path, size_t limit, struct contents *contents, struct problem *problem) {
    const bool is_input = strcmp(path, "-") == 0;
    FILE *stream = is_input ? stdin : fopen(path, "rb");
    if (!stream) {
        return fail_with_errno(problem);
    }
    contents->bytes = malloc(limit);
    contents->size = contents->bytes ? fread(contents->bytes, 1, limit, stream) : 0;
    const bool read = (contents->bytes && !ferror(stream)) || fail_with_errno(problem);
    if (!is_input) {
        fclose(stream);
    }
    if (!read) {
        free(contents->bytes);
    }
    return read;
}

uint64_t file_checksum(const char *path) {
    struct stat status;
    FILE *stream = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    if (!stream) {
        return 0;
    }
    uint64_t sum = 1;
    for (int byte; (byte = getc_unlocked(stream)) != EOF;) {
        sum = (sum ^ (unsigned)byte) * 0x100000001b3U;
    }
    fclose(stream);
    return sum;
}

static bool write_stream(FILE *stream, file_writer *writer, const void *subject) {
    writer(stream, subject);
    return fflush(stream) == 0 && !ferror(stream);
}

/* For devices and pipes, which have no old contents to keep and must not be renamed over. */
static bool write_in_place(const char *path, file_writer *writer, const void *subject,
                           struct problem *problem) {
    FILE *stream = fopen(path, "wb");
    const bool written =
        (stream && write_stream(stream, writer, subject)) || fail_with_errno(problem);
    if (stream) {
        fclose(stream);
    }
    return written;
}

static mode_t new_file_mode(void) {
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static bool write_then_rename(const char *path, mode_t mode, file_writer *writer,
                              const void *subject, struct problem *problem) {
    struct path temporary;
    const int folder_length = (int)(path_name(path) - path);
    const int descriptor = path_set(&temporary, "%.*s.broadside-XXXXXX", folder_length, path)
                               ? mkstemp(temporary.text)
                               : -1;
    if (descriptor < 0) {
        return fail_with_errno(problem);
    }
    /* Some file systems have no permissions, which is no reason not to save. */
    (void)fchmod(descriptor, mode);
    FILE *stream = fdopen(descriptor, "wb");
    const bool written = (stream && write_stream(stream, writer, subject) &&
                          fsync(descriptor) == 0 && rename(temporary.text, path) == 0) ||
                         fail_with_errno(problem);
    if (stream) {
        fclose(stream);
    } else {
        close(descriptor);
    }
    if (!written) {
        unlink(temporary.text);
    }
    return written;
}

bool file_replace(const char *path, file_writer *writer, const void *subject,
                  struct problem *problem) {
    if (strcmp(path, "-") == 0) {
        return write_stream(stdout, writer, subject) || fail_with_errno(problem);
    }
    struct stat old;
    if (stat(path, &old) != 0) {
        return write_then_rename(path, new_file_mode(), writer, subject, problem);
    }
    if (!S_ISREG(old.st_mode)) {
        return write_in_place(path, writer, subject, problem);
    }
    /* A rename would go through even if the file is read-only. */
    char *real = access(path, W_OK) == 0 ? realpath(path, NULL) : NULL;
    const bool written = real
                             ? write_then_rename(real, old.st_mode & 0777, writer, subject, problem)
                             : fail_with_errno(problem);
    free(real);
    return written;
}

bool file_create(const char *stem, const char *extension, file_writer *writer, const void *subject,
                 struct path *path, struct problem *problem) {
    for (unsigned number = 1;; number++) {
        const bool named = number == 1 ? path_set(path, "%s.%s", stem, extension)
                                       : path_set(path, "%s-%u.%s", stem, number, extension);
        /* Claiming the name first keeps two programs from choosing the same one. */
        const int claim = named ? open(path->text, O_WRONLY | O_CREAT | O_EXCL, 0666) : -1;
        if (claim >= 0) {
            close(claim);
            break;
        }
        if (errno != EEXIST) {
            return fail_with_errno(problem);
        }
    }
    if (!file_replace(path->text, writer, subject, problem)) {
        unlink(path->text);
        return false;
    }
    return true;
}
