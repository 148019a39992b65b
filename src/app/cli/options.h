/* The command line. */
#ifndef BROADSIDE_OPTIONS_H
#define BROADSIDE_OPTIONS_H

#include "camera_control.h"
#include "log_options.h"

enum { EXIT_BAD_FILE = 1, EXIT_WRONG_CALL = 2, EXIT_FINDINGS = 3 };

enum job { JOB_WINDOW, JOB_TRACE, JOB_RENDER, JOB_CHECK, JOB_EXPORT, JOB_HELP, JOB_VERSION };

/* The texts point into argv. The caller frees `overrides`. */
struct options {
    enum job job;
    const char *file, *output, *scene;
    struct log_options log;
    const char **overrides;
    size_t override_count;
    int64_t duration; /* in ticks, as are the next two; -1 for until the ship arrives */
    int64_t every, at;
    SDL_Point size; /* zero if not given */
    float scale;
    enum view view;
    unsigned overlays;
    bool force, panel, json;
};

bool options_parse(int argc, char **argv, struct options *options, struct problem *problem);

#endif
