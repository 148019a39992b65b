#include "bend_scan.h"

#include <cglm/struct/vec3.h>

struct probe probe_at(const keel_route *route, double distance) {
    keel_pose pose;
    keel_route_at(route, distance, &pose);
    return (struct probe){distance, pose.heading};
}

static void halve(const struct bend_scan *scan, struct probe from, struct probe to, int depth) {
    if (depth < scan->deepest && glms_vec3_distance(from.heading, to.heading) > scan->most_turn) {
        const struct probe middle = probe_at(scan->route, (from.distance + to.distance) / 2);
        halve(scan, from, middle, depth + 1);
        halve(scan, middle, to, depth + 1);
    } else {
        scan->visit(scan->context, from, to);
    }
}

void bend_scan_run(const struct bend_scan *scan, struct probe from, struct probe to) {
    halve(scan, from, to, 0);
}
