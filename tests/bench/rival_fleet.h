/* DetourCrowd on one open polygon, with no avoidance or separation, behind a C interface. */
#ifndef TESTS_RIVAL_FLEET_H
#define TESTS_RIVAL_FLEET_H

#include <keel/keel.h>

KEEL_BEGIN_DECLS

/* Every x and z is from 0 to 60,000. NULL after a failure. */
struct rival_crowd;
struct rival_crowd *rival_crowd_create(const vec3s *starts, const vec3s *goals, size_t count,
                                       float speed, float acceleration);
void rival_crowd_destroy(struct rival_crowd *crowd);
void rival_crowd_update(struct rival_crowd *crowd, float seconds);
vec3s rival_crowd_position(struct rival_crowd *crowd, size_t agent);

KEEL_END_DECLS

#endif
