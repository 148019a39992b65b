#include <keel/chain.h>

#include "internal.h"

/* From an inner waypoint to its forward handle. */
static struct xyz handle_at(const vec3s *waypoint, double size) {
    const struct xyz across = xyz_between(waypoint[-1], waypoint[1]);
    const double length = xyz_length(across);
    if (size == KEEL_AUTO_SIZE) {
        const double before = xyz_length(xyz_between(waypoint[-1], waypoint[0]));
        const double after = xyz_length(xyz_between(waypoint[0], waypoint[1]));
        size = smaller(before, after) / 3;
    }
    return xyz_scale(across, length > 0 ? size / length : 0);
}

keel_status keel_chain(const vec3s *waypoints, size_t count, double tangent_size,
                       keel_cubic *curves) {
    if (!isfinite(tangent_size)) {
        return KEEL_ERROR_NOT_FINITE;
    }
    if ((tangent_size < 0 && tangent_size != KEEL_AUTO_SIZE) || (count > 1 && !curves)) {
        return KEEL_ERROR_ARGUMENT;
    }
    if (tangent_size > KEEL_MAX_COORDINATE) {
        return KEEL_ERROR_TOO_LARGE;
    }
    const keel_status status = keel_internal_check_points(waypoints, count);
    if (status != KEEL_OK) {
        return status;
    }
    for (size_t i = 0; i + 1 < count; i++) {
        curves[i] = (keel_cubic){{waypoints[i], waypoints[i], waypoints[i + 1], waypoints[i + 1]}};
        if (i > 0) {
            const struct xyz handle = handle_at(&waypoints[i], tangent_size);
            curves[i - 1].control[2] = xyz_rounded(xyz_step(xyz_of(waypoints[i]), handle, -1));
            curves[i].control[1] = xyz_rounded(xyz_step(xyz_of(waypoints[i]), handle, 1));
        }
    }
    return KEEL_OK;
}
