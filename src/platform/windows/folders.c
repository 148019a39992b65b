#include "folders.h"

#include "files.h"
#include "wide.h"

#include <errno.h>
#include <string.h>

/* Windows counts tenths of a microsecond from 1601. */
static int64_t seconds_since_1970(FILETIME time) {
    return (int64_t)(((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) / 10000000) -
           11644473600;
}

bool folder_list(const char *folder, folder_visitor *visit, void *context,
                 struct problem *problem) {
    struct path pattern;
    if (!path_join(&pattern, folder, "*")) {
        return fail_with_errno(problem);
    }
    const struct wide_path wide = path_to_wide(pattern.text);
    WIN32_FIND_DATAW found;
    HANDLE listing = FindFirstFileW(wide.text, &found);
    if (!succeeded(listing != INVALID_HANDLE_VALUE)) {
        /* An empty drive has not even a "." to find. */
        const bool is_empty = GetLastError() == ERROR_FILE_NOT_FOUND && file_is_folder(folder);
        return is_empty || fail_with_errno(problem);
    }
    do {
        const struct path name = path_from_wide(found.cFileName);
        if (strcmp(name.text, ".") != 0 && strcmp(name.text, "..") != 0) {
            visit(&(struct folder_entry){name.text,
                                         (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0,
                                         seconds_since_1970(found.ftLastWriteTime)},
                  context);
        }
    } while (FindNextFileW(listing, &found));
    FindClose(listing);
    return true;
}

void folder_remove(const char *folder) {
    const struct wide_path wide = path_to_wide(folder);
    RemoveDirectoryW(wide.text);
}

/* A folder is held by a handle that forbids deleting it. Windows closes that with the process. */
bool folder_create_held(const char *prefix, struct held_folder *held, struct problem *problem) {
    struct path folder;
    for (unsigned long number = GetCurrentProcessId(); path_set(&folder, "%s%06lx", prefix, number);
         number++) {
        const struct wide_path wide = path_to_wide(folder.text);
        HANDLE lock = CreateDirectoryW(wide.text, NULL)
                          ? CreateFileW(wide.text, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                        NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL)
                          : INVALID_HANDLE_VALUE;
        if (succeeded(lock != INVALID_HANDLE_VALUE)) {
            *held = (struct held_folder){.path = folder, .lock = (intptr_t)lock};
            return true;
        }
        if (errno != EEXIST) {
            break;
        }
    }
    return fail_with_errno(problem);
}

void folder_release(struct held_folder *held) {
    if (held->path.text[0]) {
        CloseHandle((HANDLE)held->lock); /* NOLINT(performance-no-int-to-ptr): it was a handle */
        folder_remove(held->path.text);
    }
    *held = (struct held_folder){0};
}

bool folder_is_held(const char *folder) {
    HANDLE handle = handle_open(folder, DELETE, OPEN_EXISTING);
    if (handle) {
        CloseHandle(handle);
    }
    return !handle && errno == -ERROR_SHARING_VIOLATION;
}
