/* The bearings that no mount covers. */
#ifndef BROADSIDE_BLIND_SPOTS_H
#define BROADSIDE_BLIND_SPOTS_H

#include <keel/keel.h>

/* Degrees in all, far enough off that it does not matter where each mount stands. */
double blind_degrees(const keel_mount *mounts, size_t count);

#endif
