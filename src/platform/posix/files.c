#include "files.h"
#include "native.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool fail_with_errno(struct problem *problem) {
    return FAIL(problem, "%s", strerror(errno));
}

bool file_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 || (errno != ENOENT && errno != ENOTDIR);
}

bool file_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool files_are_one(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool file_link_text(const char *path, struct path *text) {
    const ssize_t length = readlink(path, text->text, PATH_SIZE - 1);
    text->text[length > 0 ? length : 0] = '\0';
    return length > 0;
}

FILE *native_open_to_read(const char *path) {
    return fopen(path, "rb");
}

bool native_is_plain_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}
