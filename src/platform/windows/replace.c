#include "files.h"
#include "native.h"
#include "wide.h"

#include <errno.h>
#include <stdlib.h>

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
