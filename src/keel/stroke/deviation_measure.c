#include <keel/deviation.h>

#include "hausdorff.h"

keel_status keel_measure_deviation(const vec3s *stroke, size_t count, const keel_cubic *curves,
                                   size_t curve_count, keel_deviation *deviation) {
    if (!deviation) {
        return KEEL_ERROR_ARGUMENT;
    }
    *deviation = (keel_deviation){0};
    keel_status status = keel_internal_check_points(stroke, count);
    if (status == KEEL_OK) {
        status = keel_internal_check_cubics(curves, curve_count);
    }
    if (status != KEEL_OK || count == 0 || curve_count == 0) {
        return status;
    }
    struct polyline drawn = {0};
    status = keel_internal_trace_stroke(&drawn, stroke, count)
                 ? keel_internal_hausdorff(&drawn, curves, curve_count, HUGE_VAL, deviation)
                 : KEEL_ERROR_NO_MEMORY;
    keel_internal_polyline_free(&drawn);
    return status;
}
