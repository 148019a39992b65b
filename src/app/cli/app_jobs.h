/* The jobs that show a scene in an app: a picture, or the window. Each returns the exit status. */
#ifndef BROADSIDE_APP_JOBS_H
#define BROADSIDE_APP_JOBS_H

#include "opened_log.h"
#include "options.h"
#include "scene_open.h"

/* A scene or a log. The app takes it over; a log that it never took is still here afterwards. */
struct exhibit {
    struct scene_reading *reading;
    bool exists; /* whether the FILE was there to be read */
    struct opened_log *log;
    bool asks; /* the window is to ask how FILE is read, and shows the reading meanwhile */
    struct opened_as opened; /* what kind of file the reading was */
};

int run_render(const struct options *options, struct exhibit *exhibit);
int run_window(const struct options *options, struct exhibit *exhibit);

#endif
