/* The widest gap between a stroke and curves, for a stroke that is measured more than once. */
#ifndef KEEL_HAUSDORFF_H
#define KEEL_HAUSDORFF_H

#include <keel/deviation.h>

#include "polyline.h"

/* For one point or more. False when out of memory. Either way, release `drawn` as a polyline. */
bool keel_internal_trace_stroke(struct polyline *drawn, const vec3s *stroke, size_t count);

/* For one curve or more. It gives up at the first gap wider than `ceiling`, and returns that. */
keel_status keel_internal_hausdorff(struct polyline *drawn, const keel_cubic *curves,
                                    size_t curve_count, double ceiling, keel_deviation *deviation);

#endif
