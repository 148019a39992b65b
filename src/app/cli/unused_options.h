/* Warnings of options that suit the job, but have no effect on the file that it was given. */
#ifndef BROADSIDE_UNUSED_OPTIONS_H
#define BROADSIDE_UNUSED_OPTIONS_H

#include "options.h"
#include "scene_open.h"

void warn_of_unused(const struct options *options, const char *path, enum opened_kind kind);
void warn_of_unused_for_log(const struct options *options);

#endif
