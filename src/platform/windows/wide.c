#include "wide.h"

#include "files.h"

#include <errno.h>
#include <io.h>
#include <string.h>
#include <wchar.h>

static const wchar_t LONG_PREFIX[] = L"\\\\?\\";
static const wchar_t LONG_SHARE_PREFIX[] = L"\\\\?\\UNC\\";

static bool starts_with(const wchar_t *text, const wchar_t *start) {
    return wcsncmp(text, start, wcslen(start)) == 0;
}

struct wide_path path_to_wide(const char *path) {
    /* A folder must leave room within MAX_PATH for a name of 12 characters. */
    enum { LONGEST_PLAIN = MAX_PATH - 13 };
    struct wide_path given, full;
    const DWORD length =
        MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given.text, PATH_SIZE)
            ? GetFullPathNameW(given.text, PATH_SIZE, full.text, NULL)
            : 0;
    if (length == 0 || length >= PATH_SIZE) {
        return (struct wide_path){0};
    }
    if (length <= LONGEST_PLAIN || starts_with(full.text, LONG_PREFIX)) {
        return full;
    }
    const bool is_share = starts_with(full.text, L"\\\\");
    wcscpy(given.text, is_share ? LONG_SHARE_PREFIX : LONG_PREFIX);
    wcscat(given.text, full.text + (is_share ? 2 : 0));
    return given;
}

struct path path_from_wide(const wchar_t *wide) {
    const bool is_share = starts_with(wide, LONG_SHARE_PREFIX);
    if (starts_with(wide, LONG_PREFIX)) {
        wide += wcslen(is_share ? LONG_SHARE_PREFIX : LONG_PREFIX);
    }
    struct path path = {"\\\\"};
    const int start = is_share ? 2 : 0;
    if (!WideCharToMultiByte(CP_UTF8, 0, wide, -1, path.text + start, PATH_SIZE - start, NULL,
                             NULL)) {
        path.text[0] = '\0';
    }
    return path;
}

bool path_of_handle(HANDLE handle, struct path *path) {
    struct wide_path real;
    const DWORD length = GetFinalPathNameByHandleW(handle, real.text, PATH_SIZE, 0);
    const bool found = length > 0 && length < PATH_SIZE;
    if (found) {
        *path = path_from_wide(real.text);
    }
    return found;
}

HANDLE handle_open(const char *path, DWORD access, DWORD disposition) {
    const struct wide_path wide = path_to_wide(path);
    HANDLE handle =
        CreateFileW(wide.text, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                    disposition, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return succeeded(handle != INVALID_HANDLE_VALUE) ? handle : NULL;
}

FILE *stream_of(HANDLE handle, const char *mode) {
    const int descriptor = handle ? _open_osfhandle((intptr_t)handle, 0) : -1;
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, mode);
    if (!stream && descriptor >= 0) {
        _close(descriptor);
    } else if (!stream && handle) {
        CloseHandle(handle);
    }
    return stream;
}

/* The codes that the shared sources look for, or that read the same on every system. Any other is
 * kept in errno as its negative, and told in Windows' own words. */
static const struct {
    DWORD code;
    int number;
} REASONS[] = {
    {ERROR_FILE_NOT_FOUND, ENOENT}, {ERROR_PATH_NOT_FOUND, ENOENT}, {ERROR_FILE_EXISTS, EEXIST},
    {ERROR_ALREADY_EXISTS, EEXIST}, {ERROR_ACCESS_DENIED, EACCES},  {ERROR_DISK_FULL, ENOSPC},
    {ERROR_DIRECTORY, ENOTDIR},
};

bool succeeded(BOOL result) {
    if (!result) {
        const DWORD code = GetLastError();
        errno = -(int)(code & 0xffff);
        for (size_t i = 0; i < COUNT_OF(REASONS); i++) {
            if (REASONS[i].code == code) {
                errno = REASONS[i].number;
            }
        }
    }
    return result;
}

bool fail_with_errno(struct problem *problem) {
    const int number = errno;
    if (number >= 0) {
        return FAIL(problem, "%s", strerror(number));
    }
    wchar_t words[256] = L"";
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                                      FORMAT_MESSAGE_MAX_WIDTH_MASK,
                                  NULL, (DWORD)-number, 0, words, COUNT_OF(words), NULL);
    while (length > 0 && wcschr(L". ", words[length - 1])) {
        words[--length] = L'\0';
    }
    const struct path text = path_from_wide(words);
    return FAIL(problem, "%s (Windows error %d)", text.text, -number);
}
