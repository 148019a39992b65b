/* Which files may be written over without asking. A program that is exported ends with a checksum
 * of itself, so that it can later be told from one that has been edited. */
#ifndef BROADSIDE_REPLACING_H
#define BROADSIDE_REPLACING_H

#include "files.h"

/* Words to follow "is", if the file holds what only its owner could make again. Otherwise NULL. */
const char *work_in_file(const char *path);

/* As file_replace, and adds the checksum to C or C#. */
bool export_write(const char *path, file_writer *writer, const void *subject,
                  struct problem *problem);

#endif
