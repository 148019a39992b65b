/* A voyage as JSON. */
#ifndef BROADSIDE_TRACE_H
#define BROADSIDE_TRACE_H

#include "planned_scene.h"

#include <stdio.h>

enum { DEFAULT_SAMPLE_TICKS = TICKS_PER_SECOND / 10 };

struct trace {
    const struct planned_scene *planned;
    int64_t last_tick, sample_ticks;
};

/* Sets last_tick to planned_last_tick. Refuses more than an hour. */
bool trace_until_arrival(struct trace *trace, struct problem *problem);

/* A file_writer for a struct trace. */
void trace_write(FILE *stream, const void *trace);

#endif
