/* Names, files and folders, as far as a browser has them too. */
#include "files.h"

#include "native.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char NATIVE_SEPARATORS[] = "/";

size_t native_root_length(const char *path) {
    return path[0] == '/' ? 1 : 0;
}

/* Leaves a path that does not exist as it is. */
static void resolve(struct path *path) {
    char *real = realpath(path->text, NULL);
    if (real) {
        path_set(path, "%s", real);
    }
    free(real);
}

struct path path_absolute(const char *path) {
    struct path absolute;
    path_set(&absolute, "%s", path[0] == '/' ? "/" : ".");
    resolve(&absolute);
    for (const char *rest = path; *(rest += strspn(rest, "/"));) {
        const int length = (int)strcspn(rest, "/");
        const char *separator = *path_name(absolute.text) ? "/" : "";
        if (!path_set(&absolute, "%s%s%.*s", absolute.text, separator, length, rest)) {
            break;
        }
        resolve(&absolute);
        rest += length;
    }
    return absolute;
}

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
    const bool found = strcmp(a, "-") == 0
                           ? fstat(STDIN_FILENO, &first) == 0 && S_ISREG(first.st_mode)
                           : stat(a, &first) == 0;
    return found && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool contents_of(file_writer *writer, const void *subject, struct contents *contents) {
    *contents = (struct contents){0};
    if (!stream_write_and_close(open_memstream(&contents->bytes, &contents->size), writer,
                                subject)) {
        free(contents->bytes);
        return false;
    }
    return true;
}

bool file_link_text(const char *path, struct path *text) {
    const ssize_t length = readlink(path, text->text, PATH_SIZE - 1);
    text->text[length > 0 ? length : 0] = '\0';
    return length > 0;
}

FILE *native_open_to_read(const char *path) {
    return fopen(path, "rb");
}

bool file_is_plain(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool folder_list(const char *folder, folder_visitor *visit, void *context,
                 struct problem *problem) {
    DIR *listing = opendir(folder);
    if (!listing) {
        return fail_with_errno(problem);
    }
    for (const struct dirent *found; (found = readdir(listing));) {
        struct folder_entry entry = {.name = found->d_name};
        if (strcmp(entry.name, ".") == 0 || strcmp(entry.name, "..") == 0) {
            continue;
        }
        struct path path;
        struct stat status;
        if (path_join(&path, folder, entry.name) && stat(path.text, &status) == 0) {
            entry.is_folder = S_ISDIR(status.st_mode);
            entry.modified = status.st_mtime;
        }
        visit(&entry, context);
    }
    closedir(listing);
    return true;
}

void folder_remove(const char *folder) {
    rmdir(folder);
}
