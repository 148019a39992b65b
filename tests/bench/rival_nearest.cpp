#include "rival_nearest.h"

#include <2geom/bezier-curve.h>
#include <2geom/path.h>

namespace {

Geom::Point flat(vec3s point) {
    return {point.raw[0], point.raw[2]};
}

} // namespace

struct rival_path {
    Geom::Path path;
};

rival_path *rival_path_create(const keel_cubic *curves, size_t count) {
    auto *made = new rival_path{Geom::Path(flat(curves[0].control[0]))};
    for (size_t i = 0; i < count; i++) {
        const vec3s *p = curves[i].control;
        made->path.appendNew<Geom::CubicBezier>(flat(p[1]), flat(p[2]), flat(p[3]));
    }
    return made;
}

void rival_path_destroy(rival_path *path) {
    delete path;
}

double rival_path_gap(const rival_path *path, vec3s point) {
    Geom::Coord gap = 0;
    path->path.nearestTime(flat(point), &gap);
    return gap;
}
