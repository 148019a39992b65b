/* The knots that `export` writes for Unity, read back. */
#ifndef BROADSIDE_UNITY_KNOTS_H
#define BROADSIDE_UNITY_KNOTS_H

#include "json_values.h"

bool is_unity_knots(json_t *document);
bool unity_knots_read(json_t *document, struct course *course, struct ignored *ignored,
                      struct problem *problem);

#endif
