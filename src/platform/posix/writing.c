/* Replacing a file whole, and holding a folder. */
#include "files.h"

#include "native.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool name_beside(struct path *beside, const char *path, const char *name) {
    return path_set(beside, "%.*s%s", (int)(path_name(path) - path), path, name);
}

/* The descriptor that a name such as /dev/fd/1 stands for, or -1. */
static int descriptor_named(const char *path) {
    char *end;
    const char *name = path_name(path);
    const long number = strtol(name, &end, 10);
    struct path folder;
    const bool is_descriptor = end > name && !*end && number == (int)number &&
                               name_beside(&folder, path, ".") &&
                               files_are_one(folder.text, "/dev/fd");
    return is_descriptor ? (int)number : -1;
}

/* To the name that a write would land on. Unlike realpath, this finds it before it exists. */
static bool follow_links(struct path *path) {
    enum { MAX_LINKS = 40 };
    struct path link;
    for (int count = 0; descriptor_named(path->text) < 0 && file_link_text(path->text, &link);) {
        if (++count > MAX_LINKS) {
            errno = ELOOP;
            return false;
        }
        if (!name_beside(path, link.text[0] == '/' ? "" : path->text, link.text)) {
            return false;
        }
    }
    return true;
}

/* Takes over the descriptor, which may be -1 from a failed call. */
static FILE *stream_of(int descriptor) {
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (!stream && descriptor >= 0) {
        close(descriptor);
    }
    return stream;
}

static mode_t new_file_mode(void) {
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static bool write_then_rename(const char *path, mode_t mode, file_writer *writer,
                              const void *subject) {
    struct path temporary;
    const int descriptor =
        name_beside(&temporary, path, ".broadside-XXXXXX") ? mkstemp(temporary.text) : -1;
    if (descriptor < 0) {
        return false;
    }
    /* Some file systems have no permissions, which is no reason not to save. */
    (void)fchmod(descriptor, mode);
    FILE *stream = stream_of(descriptor);
    const bool written = stream && stream_write(stream, writer, subject) &&
                         fsync(descriptor) == 0 && rename(temporary.text, path) == 0;
    const int reason = errno;
    file_close(stream);
    if (!written) {
        unlink(temporary.text);
    }
    errno = reason;
    return written;
}

bool native_replace(const char *path, file_writer *writer, const void *subject) {
    struct path target;
    if (!path_set(&target, "%s", path) || !follow_links(&target)) {
        return false;
    }
    /* The shell opened this one, perhaps to append to it. */
    const int descriptor = descriptor_named(target.text);
    if (descriptor >= 0) {
        return stream_write_and_close(stream_of(dup(descriptor)), writer, subject);
    }
    struct stat old;
    if (stat(path, &old) != 0) {
        return write_then_rename(target.text, new_file_mode(), writer, subject);
    }
    /* Devices and pipes have no old contents to keep, and must not be renamed over. */
    if (!S_ISREG(old.st_mode)) {
        return stream_write_and_close(fopen(path, "wb"), writer, subject);
    }
    /* A rename would go through even if the file is read-only. */
    return access(target.text, W_OK) == 0 &&
           write_then_rename(target.text, old.st_mode & 0777, writer, subject);
}

bool native_claim(const char *path) {
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL, 0666);
    return descriptor >= 0 && close(descriptor) == 0;
}

bool native_remove(const char *path) {
    return unlink(path) == 0;
}

bool folder_create_held(const char *prefix, struct held_folder *held, struct problem *problem) {
    struct path folder;
    const bool made = path_set(&folder, "%sXXXXXX", prefix) && mkdtemp(folder.text);
    const int lock = made ? open(folder.text, O_RDONLY | O_CLOEXEC) : -1;
    if (lock < 0) {
        return fail_with_errno(problem);
    }
    flock(lock, LOCK_EX);
    *held = (struct held_folder){.path = folder, .lock = lock};
    return true;
}

void folder_release(struct held_folder *held) {
    if (held->path.text[0]) {
        folder_remove(held->path.text);
        close((int)held->lock);
    }
    *held = (struct held_folder){0};
}

bool folder_is_held(const char *folder) {
    const int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    const bool held = flock(descriptor, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    close(descriptor);
    return held;
}
