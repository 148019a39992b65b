/* From a planned scene and a voyage to a moment. */
#ifndef BROADSIDE_OBSERVE_H
#define BROADSIDE_OBSERVE_H

#include "moment.h"

/* The voyage is as that tick leaves it, or NULL if it has not got there yet. */
void observe(struct moment *moment, const struct planned_scene *planned, int64_t tick,
             const struct voyage *voyage);

/* Whether every later moment will look the same. */
bool moment_is_final(const struct moment *moment, const struct planned_scene *planned);

#endif
