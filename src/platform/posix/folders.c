#include "folders.h"

#include "files.h"

#include <dirent.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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
