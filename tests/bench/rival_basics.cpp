#include "rival_basics.h"

#include <2geom/bezier-curve.h>
#include <2geom/sbasis-geometric.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <boost/geometry/algorithms/simplify.hpp>
#include <boost/geometry/geometries/linestring.hpp>
#include <boost/geometry/geometries/point_xy.hpp>
#include <boost/geometry/strategies/strategies.hpp>

namespace {

using Curve = Geom::Piecewise<Geom::D2<Geom::SBasis>>;
using Line = boost::geometry::model::linestring<boost::geometry::model::d2::point_xy<double>>;

Geom::Point flat(vec3s point) {
    return {point.raw[0], point.raw[2]};
}

vec3s on_ground(double x, double z) {
    return {{static_cast<float>(x), 0, static_cast<float>(z)}};
}

} // namespace

struct rival_route {
    Curve position, tangent;
};

rival_route *rival_route_create(const keel_cubic *curves, size_t count) {
    Curve path;
    path.push_cut(0);
    for (size_t i = 0; i < count; i++) {
        const vec3s *p = curves[i].control;
        path.push(Geom::CubicBezier(flat(p[0]), flat(p[1]), flat(p[2]), flat(p[3])).toSBasis(),
                  static_cast<double>(i + 1));
    }
    auto *route = new rival_route{Geom::arc_length_parametrization(path), {}};
    route->tangent = Geom::derivative(route->position);
    return route;
}

void rival_route_destroy(rival_route *route) {
    delete route;
}

void rival_route_follow(const rival_route *route, const double *distances, size_t count,
                        keel_pose *poses) {
    for (size_t i = 0; i < count; i++) {
        /* One search serves both curves, and a derivative by arc length is already a unit. */
        const unsigned piece = route->position.segN(distances[i]);
        const double t = route->position.segT(distances[i], static_cast<int>(piece));
        const Geom::Point position = route->position[piece].valueAt(t);
        const Geom::Point heading = route->tangent[piece].valueAt(t);
        poses[i] = {on_ground(position.x(), position.y()), on_ground(heading.x(), heading.y())};
    }
}

void rival_sides(const keel_pose *ships, const vec3s *targets, size_t count, keel_side *sides) {
    using Point = CGAL::Exact_predicates_inexact_constructions_kernel::Point_2;
    for (size_t i = 0; i < count; i++) {
        /* At these sizes, the sum of two floats is exact in a double. */
        const Geom::Point ship = flat(ships[i].position);
        const Geom::Point ahead = ship + flat(ships[i].heading);
        sides[i] = static_cast<keel_side>(
            CGAL::orientation(Point(ship.x(), ship.y()), Point(ahead.x(), ahead.y()),
                              Point(targets[i].raw[0], targets[i].raw[2])));
    }
}

struct rival_stroke {
    Line points, simplified;
};

rival_stroke *rival_stroke_create(const vec3s *points, size_t count) {
    auto *stroke = new rival_stroke;
    for (size_t i = 0; i < count; i++) {
        stroke->points.emplace_back(points[i].raw[0], points[i].raw[2]);
    }
    return stroke;
}

void rival_stroke_destroy(rival_stroke *stroke) {
    delete stroke;
}

size_t rival_simplify(rival_stroke *stroke, double tolerance) {
    stroke->simplified.clear();
    boost::geometry::simplify(stroke->points, stroke->simplified, tolerance);
    return stroke->simplified.size();
}

vec3s rival_waypoint(const rival_stroke *stroke, size_t index) {
    return on_ground(stroke->simplified[index].x(), stroke->simplified[index].y());
}
