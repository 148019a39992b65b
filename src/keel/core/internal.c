#include "internal.h"

keel_status keel_internal_check_points(const vec3s *points, size_t count) {
    if (count > 0 && !points) {
        return KEEL_ERROR_ARGUMENT;
    }
    for (size_t i = 0; i < count; i++) {
        /* One test per point: the sum is NaN or large whenever a part is. */
        const vec3s p = points[i];
        if (fabsf(p.x) + fabsf(p.y) + fabsf(p.z) < (float)KEEL_MAX_COORDINATE) {
            continue;
        }
        if (!isfinite(p.x) || !isfinite(p.y) || !isfinite(p.z)) {
            return KEEL_ERROR_NOT_FINITE;
        }
        if (fmaxf(fabsf(p.x), fmaxf(fabsf(p.y), fabsf(p.z))) > (float)KEEL_MAX_COORDINATE) {
            return KEEL_ERROR_TOO_LARGE;
        }
    }
    return KEEL_OK;
}

keel_status keel_internal_check_cubics(const keel_cubic *curves, size_t count) {
    keel_status status = count > 0 && !curves ? KEEL_ERROR_ARGUMENT : KEEL_OK;
    for (size_t i = 0; i < count && status == KEEL_OK; i++) {
        status = keel_internal_check_points(curves[i].control, 4);
    }
    return status;
}
