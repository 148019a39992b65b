/* Scratch folders are made in the working folder, and left for the script that runs the tests. */
#include "scratch.h"

#include <wchar.h>
#include <windows.h>

struct wide {
    wchar_t text[MAX_PATH];
};

static struct wide widen(const char *text) {
    struct wide wide;
    require(MultiByteToWideChar(CP_UTF8, 0, text, -1, wide.text, MAX_PATH), "bad name %s", text);
    return wide;
}

int scratch_enter(__attribute__((unused)) void **state) {
    char name[32];
    unsigned number = 0;
    do {
        snprintf(name, sizeof name, "scratch-%u", number++);
    } while (!CreateDirectoryA(name, NULL) && GetLastError() == ERROR_ALREADY_EXISTS);
    return !SetCurrentDirectoryA(name);
}

int scratch_leave(__attribute__((unused)) void **state) {
    return !SetCurrentDirectoryA("..");
}

FILE *open_by_name(const char *path, const char *mode) {
    const struct wide wide_path = widen(path), wide_mode = widen(mode);
    return _wfopen(wide_path.text, wide_mode.text);
}

size_t count_files(const char *pattern) {
    const struct wide wide = widen(pattern);
    WIN32_FIND_DATAW found;
    HANDLE listing = FindFirstFileW(wide.text, &found);
    size_t count = 0;
    for (bool more = listing != INVALID_HANDLE_VALUE; more; more = FindNextFileW(listing, &found)) {
        count += wcscmp(found.cFileName, L".") != 0 && wcscmp(found.cFileName, L"..") != 0;
    }
    FindClose(listing);
    return count;
}
