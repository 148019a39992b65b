/* Files and folders, between this program's UTF-8 and errno, and Windows' UTF-16 and error codes.
 */
#include "files.h"

#include "native.h"

#include <errno.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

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

/* Passes on a Windows call's result, and after a failure puts its reason in errno. */
static bool succeeded(BOOL result) {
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

static const wchar_t LONG_PREFIX[] = L"\\\\?\\";
static const wchar_t LONG_SHARE_PREFIX[] = L"\\\\?\\UNC\\";

static bool starts_with(const wchar_t *text, const wchar_t *start) {
    return wcsncmp(text, start, wcslen(start)) == 0;
}

/* With room for the prefix that lifts the limit of 260 characters. */
struct wide_path {
    wchar_t text[PATH_SIZE + 8];
};

/* Absolute. Empty, so that no call finds it, if the name is not UTF-8 or does not fit. */
static struct wide_path path_to_wide(const char *path) {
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

static struct path path_from_wide(const wchar_t *wide) {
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

/* Where an open file or folder really is, after links. */
static bool path_of_handle(HANDLE handle, struct path *path) {
    struct wide_path real;
    const DWORD length = GetFinalPathNameByHandleW(handle, real.text, PATH_SIZE, 0);
    const bool found = length > 0 && length < PATH_SIZE;
    if (found) {
        *path = path_from_wide(real.text);
    }
    return found;
}

/* Opens a file or a folder and keeps nobody else from it. With no `access`, only to ask about it.
 * NULL after a failure. */
static HANDLE handle_open(const char *path, DWORD access, DWORD disposition) {
    const struct wide_path wide = path_to_wide(path);
    HANDLE handle =
        CreateFileW(wide.text, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                    disposition, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return succeeded(handle != INVALID_HANDLE_VALUE) ? handle : NULL;
}

/* Takes over the handle, which may be NULL from a failed open. */
static FILE *stream_of(HANDLE handle, const char *mode) {
    const int descriptor = handle ? _open_osfhandle((intptr_t)handle, 0) : -1;
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, mode);
    if (!stream && descriptor >= 0) {
        _close(descriptor);
    } else if (!stream && handle) {
        CloseHandle(handle);
    }
    return stream;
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

const char NATIVE_SEPARATORS[] = "\\/";

size_t native_root_length(const char *path) {
    size_t length = strspn(path, NATIVE_SEPARATORS);
    if (length == 2) {
        /* \\server\share\ */
        for (int part = 0; part < 2; part++) {
            length += strcspn(path + length, NATIVE_SEPARATORS);
            length += path[length] ? 1 : 0;
        }
    } else if (length == 0 && path[0] && path[1] == ':') {
        length = strspn(path + 2, NATIVE_SEPARATORS) ? 3 : 2;
    }
    return length;
}

struct path path_absolute(const char *path) {
    const struct wide_path wide = path_to_wide(*path ? path : ".");
    struct path absolute = path_from_wide(wide.text);
    struct path existing = absolute;
    HANDLE handle;
    while (!(handle = handle_open(existing.text, 0, OPEN_EXISTING))) {
        const struct path parent = path_parent(existing.text);
        if (strcmp(parent.text, existing.text) == 0) {
            return absolute;
        }
        existing = parent;
    }
    const char *rest = absolute.text + strlen(existing.text);
    rest += strspn(rest, NATIVE_SEPARATORS);
    const bool resolved =
        path_of_handle(handle, &existing) && (!*rest || path_join(&existing, existing.text, rest));
    CloseHandle(handle);
    return resolved ? existing : absolute;
}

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
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    const bool found = strcmp(a, "-") == 0 ? GetFileType(input) == FILE_TYPE_DISK &&
                                                 GetFileInformationByHandle(input, &first)
                                           : describe(a, &first);
    return found && describe(b, &second) &&
           first.dwVolumeSerialNumber == second.dwVolumeSerialNumber &&
           first.nFileIndexHigh == second.nFileIndexHigh &&
           first.nFileIndexLow == second.nFileIndexLow;
}

/* Windows has no stream in memory, and its tmpfile needs the right to write at a drive's root. */
bool contents_of(file_writer *writer, const void *subject, struct contents *contents) {
    wchar_t folder[MAX_PATH + 1], name[MAX_PATH];
    HANDLE handle =
        GetTempPathW(COUNT_OF(folder), folder) && GetTempFileNameW(folder, L"bro", 0, name)
            ? CreateFileW(name, GENERIC_READ | GENERIC_WRITE, 0, NULL, OPEN_EXISTING,
                          FILE_FLAG_DELETE_ON_CLOSE, NULL)
            : INVALID_HANDLE_VALUE;
    FILE *stream = succeeded(handle != INVALID_HANDLE_VALUE) ? stream_of(handle, "w+b") : NULL;
    const long size = stream && stream_write(stream, writer, subject) ? ftell(stream) : -1;
    *contents = (struct contents){size < 0 ? NULL : calloc((size_t)size + 1, 1), (size_t)size};
    const bool read = contents->bytes && fseek(stream, 0, SEEK_SET) == 0 &&
                      fread(contents->bytes, 1, contents->size, stream) == contents->size;
    file_close(stream);
    if (!read) {
        free(contents->bytes);
    }
    return read;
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

bool file_is_plain(const char *path) {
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

/* Who may use a file, to pass on to the one that replaces it. The caller frees it. NULL for a new
 * file, and on a disk that keeps no permissions. */
static void *permissions_of(const struct wide_path *path) {
    DWORD size = 0;
    GetFileSecurityW(path->text, DACL_SECURITY_INFORMATION, NULL, 0, &size);
    void *permissions = size ? malloc(size) : NULL;
    if (permissions &&
        !GetFileSecurityW(path->text, DACL_SECURITY_INFORMATION, permissions, size, &size)) {
        free(permissions);
        return NULL;
    }
    return permissions;
}

static HANDLE create_beside(const char *path, struct wide_path *temporary) {
    const struct wide_path old = path_to_wide(path);
    SECURITY_ATTRIBUTES security = {sizeof security, permissions_of(&old), FALSE};
    HANDLE handle = INVALID_HANDLE_VALUE;
    struct path name;
    for (unsigned long number = GetCurrentProcessId();
         path_set(&name, "%.*s.broadside-%lx", (int)(path_name(path) - path), path, number);
         number++) {
        *temporary = path_to_wide(name.text);
        handle = CreateFileW(temporary->text, GENERIC_WRITE, 0, &security, CREATE_NEW,
                             FILE_ATTRIBUTE_NORMAL, NULL);
        if (succeeded(handle != INVALID_HANDLE_VALUE) || errno != EEXIST) {
            break;
        }
    }
    free(security.lpSecurityDescriptor);
    return handle == INVALID_HANDLE_VALUE ? NULL : handle;
}

/* A virus scanner or an indexer may hold a fresh file for a moment. */
static bool move_over(const struct wide_path *from, const char *path) {
    enum { TRIES = 10, PAUSE_MS = 20 };
    const struct wide_path to = path_to_wide(path);
    for (int tries = 1;; tries++) {
        if (succeeded(MoveFileExW(from->text, to.text,
                                  MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))) {
            return true;
        }
        if (tries == TRIES || (errno != EACCES && errno != -ERROR_SHARING_VIOLATION)) {
            return false;
        }
        Sleep(PAUSE_MS);
    }
}

static bool write_then_rename(const char *path, file_writer *writer, const void *subject) {
    struct wide_path temporary;
    HANDLE handle = create_beside(path, &temporary);
    if (!handle) {
        return false;
    }
    FILE *stream = stream_of(handle, "wb");
    const bool synced =
        stream && stream_write(stream, writer, subject) && succeeded(FlushFileBuffers(handle));
    const int reason = errno;
    file_close(stream);
    errno = reason;
    const bool written = synced && move_over(&temporary, path);
    if (!written) {
        DeleteFileW(temporary.text);
    }
    return written;
}

bool native_replace(const char *path, file_writer *writer, const void *subject) {
    if (file_is_folder(path)) {
        errno = EISDIR;
        return false;
    }
    /* Opening it finds a file that is read-only or in use. A link's missing target is made. */
    HANDLE old = handle_open(path, GENERIC_WRITE, OPEN_EXISTING);
    if (!old && errno == ENOENT) {
        if (!file_exists(path)) {
            return write_then_rename(path, writer, subject);
        }
        old = handle_open(path, GENERIC_WRITE, OPEN_ALWAYS);
    }
    if (!old) {
        return false;
    }
    /* Devices and pipes have no old contents to keep, and cannot be renamed over. */
    if (GetFileType(old) != FILE_TYPE_DISK) {
        return stream_write_and_close(stream_of(old, "wb"), writer, subject);
    }
    struct path real;
    const bool resolved = path_of_handle(old, &real);
    BY_HANDLE_FILE_INFORMATION facts;
    const bool is_read_only = GetFileInformationByHandle(old, &facts) &&
                              (facts.dwFileAttributes & FILE_ATTRIBUTE_READONLY);
    CloseHandle(old);
    /* Under Wine, root opens even these. */
    if (is_read_only) {
        errno = EACCES;
        return false;
    }
    return write_then_rename(resolved ? real.text : path, writer, subject);
}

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
