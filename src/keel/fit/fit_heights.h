/* A fit's heights, which move nothing on the ground: one slope for each waypoint. */
#ifndef KEEL_FIT_HEIGHTS_H
#define KEEL_FIT_HEIGHTS_H

#include "fit_span.h"

/* Adds equations for the slopes of the span's two handles, which take the places of the angles. */
void keel_internal_span_heights(const struct fit_span *span, const double *unknowns,
                                struct band_row *rows);

/* Flattens the two slopes until the cubic is neither much above its stroke nor much below. Returns
 * whether it had to. */
bool keel_internal_span_level(const struct fit_span *span, const double *unknowns,
                              double *start_slope, double *end_slope);

#endif
