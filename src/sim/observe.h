/* From a planned scene and a voyage to a moment. Another source of poses would fill a moment of its
 * own. */
#ifndef BROADSIDE_OBSERVE_H
#define BROADSIDE_OBSERVE_H

#include "voyage.h"

/* `before_order` is the ship's wake as it was at time 0, or NULL if it set out then. */
void observe(struct moment *moment, const struct planned_scene *planned,
             const struct voyage *voyage, const struct wake *before_order);

/* Whether every later moment will look the same. */
bool moment_is_final(const struct moment *moment, const struct planned_scene *planned);

#endif
