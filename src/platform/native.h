/* What each system's folder supplies to the sources that all systems share. Calls that fail leave
 * the reason in errno. */
#ifndef BROADSIDE_NATIVE_H
#define BROADSIDE_NATIVE_H

#include <stdbool.h>
#include <stdio.h>

/* Any of them parts a path. The first is the one that the system itself writes. */
extern const char NATIVE_SEPARATORS[];

/* Of "/", "C:\" and the like. 0 for a relative path. */
size_t native_root_length(const char *path);

FILE *native_open_to_read(const char *path);

/* Makes an empty file, or fails with EEXIST. */
bool native_claim(const char *path);

bool native_remove(const char *path);

/* As file_replace, for a real name. */
bool native_replace(const char *path, void (*writer)(FILE *, const void *), const void *subject);

#endif
