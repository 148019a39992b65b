#include "files.h"
#include "native.h"
#include "wide.h"

#include <errno.h>

static DWORD attributes_of(const char *path) {
    const struct wide_path wide = path_to_wide(path);
    return GetFileAttributesW(wide.text);
}

bool file_exists(const char *path) {
    return succeeded(attributes_of(path) != INVALID_FILE_ATTRIBUTES) ||
           (errno != ENOENT && errno != ENOTDIR && errno != -ERROR_INVALID_NAME);
}

bool file_is_folder(const char *path) {
    const DWORD attributes = attributes_of(path);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY);
}

/* False for a device or a pipe. */
static bool describe(const char *path, BY_HANDLE_FILE_INFORMATION *facts) {
    HANDLE handle = handle_open(path, 0, OPEN_EXISTING);
    if (!handle) {
        return false;
    }
    const bool found =
        GetFileType(handle) == FILE_TYPE_DISK && GetFileInformationByHandle(handle, facts);
    CloseHandle(handle);
    return found;
}

bool files_are_one(const char *a, const char *b) {
    BY_HANDLE_FILE_INFORMATION first, second;
    return describe(a, &first) && describe(b, &second) &&
           first.dwVolumeSerialNumber == second.dwVolumeSerialNumber &&
           first.nFileIndexHigh == second.nFileIndexHigh &&
           first.nFileIndexLow == second.nFileIndexLow;
}

bool file_link_text(__attribute__((unused)) const char *path, struct path *text) {
    text->text[0] = '\0';
    return false;
}

FILE *native_open_to_read(const char *path) {
    FILE *stream = stream_of(handle_open(path, GENERIC_READ, OPEN_EXISTING), "rb");
    if (!stream && errno == -ERROR_INVALID_NAME) {
        errno = ENOENT;
    }
    return stream;
}

bool native_is_plain_file(const char *path) {
    BY_HANDLE_FILE_INFORMATION facts;
    return describe(path, &facts) && !(facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY);
}

bool native_claim(const char *path) {
    HANDLE handle = handle_open(path, GENERIC_WRITE, CREATE_NEW);
    if (!handle && file_is_folder(path)) {
        errno = EEXIST;
    }
    return handle && CloseHandle(handle);
}

bool native_remove(const char *path) {
    const struct wide_path wide = path_to_wide(path);
    return succeeded(DeleteFileW(wide.text));
}
