/* What of a stroke is the hand's, and not the route's. */
#ifndef KEEL_JITTER_H
#define KEEL_JITTER_H

#include <keel/base.h>

KEEL_BEGIN_DECLS

/* Leaves out the hooks at either end of a stroke and the scribble of a pause: movement smaller
 * than `jitter`. `kept` needs room for `count` indices, and gets those that stay, rising. With
 * `keep_first`, the first point stays whatever follows it.
 *
 * Clean curves, corners and hairpins keep every point, and a stroke that never gets `jitter` from
 * its first point is that point alone. Height plays no part. Takes linear time, and allocates
 * nothing. */
KEEL_API keel_status keel_drop_jitter(const vec3s *stroke, size_t count, double jitter,
                                      bool keep_first, size_t *kept, size_t *kept_count);

KEEL_END_DECLS

#endif
