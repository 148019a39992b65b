/* From a stroke to a few waypoints: Douglas-Peucker, taking the farthest point first. */
#ifndef KEEL_SIMPLIFY_H
#define KEEL_SIMPLIFY_H

#include <keel/base.h>
#include <keel/ground.h>

KEEL_BEGIN_DECLS

typedef enum keel_metric {
    KEEL_METRIC_SEGMENT, /* distance to the chord itself */
    KEEL_METRIC_LINE     /* to its infinite line, which misses a stroke that doubles back */
} keel_metric;

typedef struct keel_simplify_options {
    size_t max_waypoints; /* at least 2; SIZE_MAX leaves it to the tolerance */
    double tolerance;     /* at least 0; stop once no point is farther than this */
    keel_metric metric;
} keel_simplify_options;

/* Why a point became a waypoint. The two ends have order 0, and are their own chord and foot. */
typedef struct keel_pick {
    size_t index;       /* into the stroke */
    size_t order;       /* 1 for the first point added between the ends, then 2, 3... */
    size_t chord_first; /* the chord that it was farthest from, as indices into the stroke */
    size_t chord_last;
    keel_nearest nearest; /* its foot on that chord, and how far away it was */
} keel_pick;

/* Three waypoints, tolerance 0, distance to the segment. */
KEEL_API keel_simplify_options keel_simplify_default(void);

/* keel_nearest_on_segment or keel_nearest_on_line, as `metric` says. */
KEEL_API keel_nearest keel_nearest_on_chord(vec3s point, vec3s a, vec3s b, keel_metric metric);

/* Keeps both ends, then adds the farthest point over all spans until an option stops it. Of equal
 * distances the earliest wins. No points give no waypoints, and one gives one.
 *
 * `waypoints` and `picks` are filled in stroke order. Each needs room for the smaller of `count`
 * and max_waypoints, and either may be NULL. After an error, *waypoint_count is 0. */
KEEL_API keel_status keel_simplify(const vec3s *stroke, size_t count, keel_simplify_options options,
                                   vec3s *waypoints, keel_pick *picks, size_t *waypoint_count);

KEEL_END_DECLS

#endif
