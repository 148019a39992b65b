/* Between this program's UTF-8 and errno, and Windows' UTF-16 and error codes. */
#ifndef BROADSIDE_WIDE_H
#define BROADSIDE_WIDE_H

#include "paths.h"

#include <stdio.h>
#include <windows.h>

/* With room for the prefix that lifts the limit of 260 characters. */
struct wide_path {
    wchar_t text[PATH_SIZE + 8];
};

/* Absolute. Empty, so that no call finds it, if the name is not UTF-8 or does not fit. */
struct wide_path path_to_wide(const char *path);
struct path path_from_wide(const wchar_t *wide);

/* Where an open file or folder really is, after links. */
bool path_of_handle(HANDLE handle, struct path *path);

/* Opens a file or a folder and keeps nobody else from it. With no `access`, only to ask about it.
 * NULL after a failure. */
HANDLE handle_open(const char *path, DWORD access, DWORD disposition);

/* Takes over the handle, which may be NULL from a failed open. */
FILE *stream_of(HANDLE handle, const char *mode);

/* Passes on a Windows call's result, and after a failure puts its reason in errno. */
bool succeeded(BOOL result);

#endif
