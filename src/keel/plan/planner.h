/* The planner's entries, for keel's own ships. */
#ifndef KEEL_PLANNER_H
#define KEEL_PLANNER_H

#include <keel/course.h>
#include <keel/land.h>

/* How a ship is moving where a route or a turn begins. */
struct departure {
    keel_pose pose;
    double curvature, speed;
    double own_radius; /* the ship's, where the turn is to be wider than that; or 0 */
};

struct route_request {
    const struct departure *from; /* put before the points; NULL for a first route */
    const vec3s *points;
    size_t count;
    keel_course course;
    const keel_land *land;
    /* If not, only the plan's route, waypoint_count, passed_at and turn_radius may be read. */
    bool wants_evidence;
    const keel_plan *earlier; /* NULL, or a plan to share if it came from the same request */
};

/* The route does not depend on `wants_evidence` or `earlier`. */
keel_status keel_internal_plan(const struct route_request *request, keel_plan **plan);

/* A turn that keel chooses: to come about, to join a line, or for followers to start on. */
struct turn_request {
    keel_pose from, to;
    double from_curvature, to_curvature; /* these count only with a rudder_length */
    double radius, rudder_length;
    const keel_land *land;
    double clearance;
    bool is_lean;      /* a smaller table that is quicker to make, within the same stated error */
    double own_radius; /* as for a departure */
};

struct chosen_turn {
    keel_route *route;
    bool is_clear;
};

/* The shortest way that keeps clear of land, of the few that a ship would try; or else the
 * shortest. */
keel_status keel_internal_choose_turn(const struct turn_request *request, struct chosen_turn *turn);

#endif
