/* A trace's route, read back. */
#ifndef BROADSIDE_TRACE_READ_H
#define BROADSIDE_TRACE_READ_H

#include "json_values.h"

bool is_trace(json_t *document);

/* Gives the course the trace's curves: as cubics, or as its one Bézier of another degree. */
bool trace_read_route(json_t *trace, struct course *course, struct ignored *ignored,
                      struct problem *problem);

#endif
