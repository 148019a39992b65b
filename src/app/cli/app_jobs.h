/* The jobs that show a scene in an app: a picture, or the window. Each returns the exit status. */
#ifndef BROADSIDE_APP_JOBS_H
#define BROADSIDE_APP_JOBS_H

#include "options.h"
#include "scene_file.h"

int run_render(const struct options *options, struct scene_reading *reading);

/* `exists` says whether the FILE was there to be read. */
int run_window(const struct options *options, struct scene_reading *reading, bool exists);

#endif
