/* The widest gap between one stroke and the many curves that a fit tries on it. */
#ifndef KEEL_HAUSDORFF_H
#define KEEL_HAUSDORFF_H

#include <keel/deviation.h>

/* For one point or more. NULL when out of memory, which the second accepts. */
struct polyline *keel_internal_trace_stroke(const vec3s *stroke, size_t count);
void keel_internal_drop_stroke(struct polyline *line);

/* For one curve or more. It gives up at the first gap wider than `ceiling`, and returns that. */
keel_status keel_internal_hausdorff(struct polyline *drawn, const keel_cubic *curves,
                                    size_t curve_count, double ceiling, keel_deviation *deviation);

/* Whether a rough measure is enough to show that the first curves deviate less than the second. */
keel_status keel_internal_is_far_closer(struct polyline *drawn, const keel_cubic *curves,
                                        const keel_cubic *others, size_t count, bool *is_closer);

#endif
