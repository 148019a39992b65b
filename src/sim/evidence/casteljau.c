#include "casteljau.h"

bool construction_at(const struct plan *plan, keel_motion motion, struct construction *out) {
    const keel_plan *keel = plan->keel;
    if (plan->mode != KEEL_MODE_BEZIER || keel->waypoint_count < 2) {
        return false;
    }
    keel_place place = {.distance = motion.distance};
    if (keel->unlimited) {
        keel_route_nearest(keel->unlimited, motion.pose.position, &place);
    }
    keel_parameter parameter = {0};
    keel_route_parameter(keel->unlimited ? keel->unlimited : keel->route, place.distance,
                         &parameter);
    out->t = parameter.t;
    return keel_bezier_construction(keel->waypoints, keel->waypoint_count, out->t, out->rows) ==
           KEEL_OK;
}
