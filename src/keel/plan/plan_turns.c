/* The turns that keel chooses: a plain move, an order's first turn, a turn between two poses, and
 * those that hold a route to its radius. */
#include "../land/shore.h"
#include "../turn/turn_limit.h"
#include "draft.h"
#include "planner.h"

#include <string.h>

/* How closely cubics stand in for a Bézier, as a share of its length: the route's own error. */
static const double BEZIER_TOLERANCE = 1e-5;

/* A ship overshoots rather than brake harder than this, in its own accelerations. Being well above
 * 1 lets an order be repeated while the ship brakes. */
static const double HARDEST_BRAKING = 1.95;

/* Best first. Nothing is clearer than its own two ends allow. */
enum berth { CLEAR, AS_CLEAR_AS_ITS_ENDS, AFLOAT, ASHORE_LATER, ASHORE_IN_THE_TURN, NO_WAY };

/* Ways are offered in order of preference, and the first with the best berth is kept. */
struct choice {
    keel_pose from, to; /* with no heading at `to`, any will do */
    const keel_land *land;
    double clearance;
    bool is_lean;
    keel_status status;
    enum berth berth;
    keel_route *route;
    struct turn_cubics *cubics;
};

static struct ground_pose ground_pose_of(keel_pose pose) {
    const struct xz heading = xz_of(pose.heading);
    return (struct ground_pose){xz_of(pose.position),
                                xz_is_zero(heading) ? heading : xz_unit(heading)};
}

static bool is_open(const struct choice *choice) {
    return choice->status == KEEL_OK && choice->berth > AS_CLEAR_AS_ITS_ENDS;
}

static double first_aground(const keel_land *land, const keel_route *route, double clearance) {
    return keel_internal_find_aground(whole_shore(land), route, clearance, NULL, NULL);
}

static enum berth berth_of(const struct choice *choice, const keel_route *route, double turning) {
    if (first_aground(choice->land, route, choice->clearance) == HUGE_VAL) {
        return CLEAR;
    }
    const double room = smaller(keel_land_distance(choice->land, choice->from.position),
                                keel_land_distance(choice->land, choice->to.position));
    if (room < 1.01 * choice->clearance &&
        first_aground(choice->land, route, 0.9 * room) == HUGE_VAL) {
        return AS_CLEAR_AS_ITS_ENDS;
    }
    const double ashore = first_aground(choice->land, route, 0);
    return ashore == HUGE_VAL ? AFLOAT : ashore > turning ? ASHORE_LATER : ASHORE_IN_THE_TURN;
}

/* The length up to the end of its last arc. */
static double turning_length(const struct dubins *way) {
    double length = way->length;
    for (int i = LEGS - 1; i >= 0 && way->legs[i].side == 0; i--) {
        length -= way->legs[i].length;
    }
    return length;
}

/* Takes the route, which may be NULL. Returns whether it is the best so far. */
static bool offer_route(struct choice *choice, keel_route *route, double turning) {
    const enum berth berth = route ? berth_of(choice, route, turning) : NO_WAY;
    if (berth >= choice->berth) {
        keel_route_destroy(route);
        return false;
    }
    keel_route_destroy(choice->route);
    choice->route = route;
    choice->berth = berth;
    return true;
}

static void offer_way(struct choice *choice, struct turn_cubics *cubics, double turning) {
    keel_route *route = NULL;
    keel_internal_climb(choice->from, choice->to, cubics->curves, cubics->count);
    choice->status = route_along(cubics->curves, cubics->count, choice->is_lean, &route);
    if (offer_route(choice, route, turning)) {
        choice->cubics->count = cubics->count;
        memmove(choice->cubics->curves, cubics->curves, cubics->count * sizeof(keel_cubic));
    }
}

/* Each Dubins word. A move may first hold its heading for `lead`, since it needs only two legs. */
static void offer_words(struct choice *choice, struct turn_limit limit, double lead,
                        bool must_hold) {
    const struct ground_pose from = ground_pose_of(choice->from);
    const struct ground_pose to = ground_pose_of(choice->to);
    struct dubins_ways all;
    keel_internal_dubins_ways(
        (struct ground_pose){xz_step(from.position, from.heading, lead), from.heading}, to,
        limit.arc_radius, limit.slack, &all);
    for (size_t i = 0; i < all.count && is_open(choice); i++) {
        struct dubins way = all.ways[i];
        if (lead > 0) {
            way = (struct dubins){
                from, {{0, lead}, way.legs[0], way.legs[1]}, way.radius, lead + way.length};
        }
        struct turn_cubics cubics;
        if (keel_internal_turn_cubics(&way, to.position, &limit, &cubics) || !must_hold) {
            offer_way(choice, &cubics, turning_length(&way));
        }
    }
}

/* For a ship with no turning radius, which may turn tighter if land leaves it no room. With four
 * radii between the ends, no way needs a loop. A turn that floats cannot hold is not made. */
static void offer_easy_turns(struct choice *choice) {
    const vec3s ends[] = {choice->from.position, choice->to.position};
    const double step = float_step(xz_reach(ends, 2));
    double radius = smaller(EASY_RADIUS, ground_distance(ends[0], ends[1]) / 4);
    for (int i = 0; i < 3 && radius > 16 * step && is_open(choice); i++) {
        offer_words(choice, (struct turn_limit){radius, radius, step, step}, 0, false);
        radius /= 4;
    }
}

static void offer_steered_turns(struct choice *choice, const struct turn_request *request,
                                double radius) {
    const struct rudder rudder = keel_internal_rudder(radius, request->rudder_length);
    const struct helm ends[] = {{request->from, request->from_curvature, request->own_radius},
                                {request->to, request->to_curvature, request->own_radius}};
    for (size_t i = 0; i <= MOST_DUBINS_WAYS && is_open(choice); i++) {
        keel_route *route = NULL;
        choice->status = keel_internal_steer_turn(&rudder, &ends[0], &ends[1], i, &route);
        offer_route(choice, route, HUGE_VAL);
    }
}

keel_status keel_internal_choose_turn(const struct turn_request *request,
                                      struct chosen_turn *turn) {
    struct turn_cubics cubics;
    struct choice choice = {request->from, request->to, request->land, request->clearance,
                            request->is_lean};
    choice.berth = NO_WAY;
    choice.cubics = &cubics;
    choice.status =
        keel_turn_between(choice.from, choice.to, request->radius, cubics.curves, &cubics.count);
    const double reach = xz_reach((vec3s[]){choice.from.position, choice.to.position}, 2);
    const struct turn_limit limit = keel_internal_turn_limit(request->radius, reach);
    if (request->rudder_length > 0) {
        offer_steered_turns(&choice, request, limit.radius);
    } else if (is_open(&choice)) {
        offer_way(&choice, &cubics, HUGE_VAL);
    }
    if (request->rudder_length <= 0 && is_open(&choice)) {
        /* As for keel_turn_between, a heading with nothing on the ground is +Z. */
        choice.from.heading.z += (float)xz_is_zero(xz_of(choice.from.heading));
        choice.to.heading.z += (float)xz_is_zero(xz_of(choice.to.heading));
        offer_words(&choice, limit, 0, true);
    }
    if (choice.status != KEEL_OK) {
        keel_route_destroy(choice.route);
        choice.route = NULL;
    }
    *turn = (struct chosen_turn){choice.route, choice.route && choice.berth == CLEAR};
    return choice.status;
}

/* Straight on for s, and then the shortest way back, is never shorter for a longer s. So halving
 * finds the least s that leaves room to stop. A little more keeps the goal off a circle's edge. */
static void offer_overshoots(struct choice *choice, double radius, double stopping) {
    const struct ground_pose from = ground_pose_of(choice->from);
    const struct ground_pose goal = ground_pose_of(choice->to);
    const struct turn_limit limit =
        keel_internal_turn_limit(radius, xz_reach(&choice->from.position, 1) + stopping + radius);
    double low = 0;
    double high = stopping;
    for (int i = 0; i < 16; i++) {
        const double lead = (low + high) / 2;
        const struct ground_pose past = {xz_step(from.position, from.heading, lead), from.heading};
        const double back = keel_internal_dubins(past, goal, limit.arc_radius, limit.slack).length;
        low = lead + back < stopping ? lead : low;
        high = lead + back < stopping ? high : lead;
    }
    for (int i = 0; i < 3 && is_open(choice); i++) {
        offer_words(choice, limit, high + (0.125 + i / 2.0) * radius, true);
    }
}

/* The way that the ship needs to come to rest at the end; 0 if it need not, or can at once. */
static double stopping_length(const struct route_request *request) {
    const keel_sailing *sailing = &request->course.sailing;
    const double speed = request->from ? request->from->speed : 0;
    return sailing->acceleration > 0 && sailing->at_end == KEEL_END_STOP
               ? smaller(speed * speed / (2 * sailing->acceleration), 1e6)
               : 0;
}

/* A ship that is ordered again during its last turn has its goal on the edge of its turning circle,
 * less what it has drifted. It must not go round once more, even where floats cannot hold the rest
 * to the limit. It takes the arc through the goal, of radius chord² / (2 aside), or at last a line.
 */
static bool finish_turn(struct ground_pose from, struct xz goal, struct turn_limit limit,
                        struct turn_cubics *cubics) {
    const struct xz chord = xz_sub(goal, from.position);
    const double angle = xz_angle(from.heading, chord);
    const double aside = fabs(xz_cross(from.heading, chord));
    const double edge = xz_dot(chord, chord) / (2 * limit.radius);
    const double drift = limit.radius / 2000 + limit.slack;
    if (edge > 0 && larger(aside, edge) < drift && xz_dot(from.heading, chord) > -drift) {
        straight_cubics(from.position, goal, cubics);
        return true;
    }
    if (aside == 0 || fabs(angle) > 1 ||
        fabs(aside - edge) > 2 * CURVATURE_ALLOWANCE * edge + 4 * limit.slack) {
        return false;
    }
    limit.radius *= edge / aside;
    const double length = 2 * fabs(angle) * limit.radius;
    const struct dubins arc = {from, {{copysign(1, angle), length}}, limit.radius, length};
    keel_internal_turn_cubics(&arc, goal, &limit, cubics);
    return true;
}

static void offer_moves(struct choice *choice, struct turn_limit limit,
                        const struct route_request *request) {
    const struct ground_pose from = ground_pose_of(choice->from);
    const struct ground_pose goal = ground_pose_of(choice->to);
    const struct dubins way = keel_internal_dubins(from, goal, limit.arc_radius, limit.slack);
    const double stopping = stopping_length(request);
    struct turn_cubics cubics;
    const bool is_plain = turning_length(&way) < HALF_TURN * limit.radius &&
                          keel_internal_turn_cubics(&way, goal.position, &limit, &cubics) &&
                          cubics.count > 0;
    if (!is_plain &&
        !keel_internal_turn_at_edge(from, goal.position, &limit, HUGE_VAL, &(struct dubins){0},
                                    &cubics) &&
        !(request->from && finish_turn(from, goal.position, limit, &cubics))) {
        keel_internal_turn_near(from, goal, &limit, &cubics);
    }
    double length = limit.slack + limit.radius / 1000; /* so little is not worth a circle */
    for (size_t i = 0; i < cubics.count; i++) {
        length += ground_chord(&cubics.curves[i]);
    }
    if (stopping > HARDEST_BRAKING * length) {
        offer_overshoots(choice, limit.radius, stopping);
    }
    if (cubics.count > 0 && is_open(choice)) {
        offer_way(choice, &cubics, smaller(turning_length(&way), length));
    }
    if (cubics.count > 0 && is_open(choice)) {
        offer_words(choice, limit, 0, true);
    }
}

static struct choice choice_for(const struct draft *draft, keel_pose to,
                                struct turn_cubics *cubics) {
    const struct route_request *request = draft->request;
    keel_pose from = request->from ? request->from->pose : (keel_pose){0};
    if (xz_is_zero(xz_of(from.heading))) {
        from.heading = xz_rounded(direction_of(draft->options.start_heading));
    }
    from.position = draft->waypoints[0];
    return (struct choice){from,   to,   draft->land, request->course.clearance, true, KEEL_OK,
                           NO_WAY, NULL, cubics};
}

/* What is sailed becomes a copy of these, and then room for `more`. */
static keel_status sail_curves(struct draft *draft, const keel_cubic *curves, size_t count,
                               size_t more) {
    draft->shown.curve_count = count + more;
    draft->turned = keel_internal_allocate((count + more) * sizeof *curves);
    if (draft->turned && count > 0) {
        memcpy(draft->turned, curves, count * sizeof *curves);
    }
    return draft->turned ? KEEL_OK : KEEL_ERROR_NO_MEMORY;
}

static keel_status sail_turn(struct draft *draft, const struct choice *choice, size_t more) {
    return choice->status == KEEL_OK && choice->berth != NO_WAY
               ? sail_curves(draft, choice->cubics->curves, choice->cubics->count, more)
               : choice->status;
}

/* Either side, after running on for `run`, if it is at least that long. */
static void offer_steered_sides(struct choice *choice, const struct rudder *rudder,
                                const struct helm *from, double run, double shortest) {
    for (size_t side = 0; side < 2 && is_open(choice); side++) {
        keel_route *route = NULL;
        choice->status =
            keel_internal_steer_move(rudder, from, choice->to.position, run, side, &route);
        if (route && keel_route_length(route) + rudder->radius / 1000 >= shortest) {
            offer_route(choice, route, keel_route_curve_start(route, route->curve_count - 1));
        } else {
            keel_route_destroy(route);
        }
    }
}

/* A ship with no room to stop runs on, as far as it must to go round. If land is in the way of
 * that, it brakes harder instead. */
static void offer_steered_moves(struct choice *choice, const struct rudder *rudder,
                                const struct helm *from, double stopping) {
    enum { RUNS = 8 };
    offer_steered_sides(choice, rudder, from, 0, stopping / HARDEST_BRAKING);
    for (int run = 1; run <= RUNS && choice->berth == NO_WAY; run++) {
        offer_steered_sides(choice, rudder, from, stopping * run / RUNS, run < RUNS ? stopping : 0);
    }
    if (stopping > 0) {
        offer_steered_sides(choice, rudder, from, 0, 0);
    }
}

/* Also notes the radius that floats allow there. */
static struct turn_task task_along(struct draft *draft, struct track track) {
    const struct turn_limit limit = limit_along(track, draft->options.turn_radius);
    draft->shown.turn_radius = limit.radius;
    return (struct turn_task){track, limit, draft->options.closed,
                              .land = draft->turns_keep_clear ? draft->land : NULL,
                              .clearance = draft->request->course.clearance};
}

/* With a rudder, what is sailed is a route of knots, and its cubics are only evidence. A headed
 * track within one window is only a move. Laps whose ends all but meet are a ring. */
static keel_status steer(struct draft *draft, struct track track) {
    const struct route_request *request = draft->request;
    const vec3s end = track.curves[track.count - 1].control[3];
    double length = 0;
    for (size_t i = 0; i < track.count; i++) {
        length += likely_length(&track.curves[i]);
    }
    struct turn_task task = task_along(draft, track);
    const struct rudder rudder =
        keel_internal_rudder(task.limit.radius, request->course.rudder_length);
    struct choice choice = choice_for(draft, (keel_pose){end}, NULL);
    const struct departure departure = request->from ? *request->from : (struct departure){0};
    const struct helm from = {choice.from, departure.curvature, departure.own_radius};
    const bool is_headed = ends_of(draft).headed;
    task.closed =
        task.closed || (request->course.sailing.at_end == KEEL_END_LOOP && !draft->is_plain_move &&
                        span_between(choice.from.position, end) <= SEAM_GAP * length &&
                        in_line(keel_internal_track_handle(track, true),
                                keel_internal_track_handle(track, false), SEAM_RADIANS));
    if (draft->is_plain_move || (is_headed && !task.closed && length < rudder.window)) {
        offer_steered_moves(&choice, &rudder, &from, stopping_length(request));
    } else {
        choice.status =
            keel_internal_steer_track(&rudder, task, is_headed ? &from : NULL, &choice.route);
    }
    draft->shown.route = choice.route;
    const keel_status status = choice.status == KEEL_OK
                                   ? sail_curves(draft, NULL, 0, choice.route->curve_count)
                                   : choice.status;
    if (draft->turned) {
        keel_internal_knot_cubics(choice.route, draft->turned);
    }
    return status;
}

static bool has_rudder(const struct draft *draft) {
    return draft->options.turn_radius > 0 && draft->request->course.rudder_length > 0;
}

/* The shortest way: a turn, and then straight. Its one join is the line to the goal. */
static keel_status plan_move(struct draft *draft) {
    const vec3s ends[] = {draft->waypoints[0], draft->waypoints[draft->shown.waypoint_count - 1]};
    if (has_rudder(draft)) {
        draft->joins[0] = straight_cubic(ends[0], ends[1]);
        return steer(draft, (struct track){draft->joins, 1});
    }
    struct turn_cubics cubics;
    struct choice choice = choice_for(draft, (keel_pose){ends[1]}, &cubics);
    if (draft->options.turn_radius > 0) {
        const struct turn_limit limit =
            keel_internal_turn_limit(draft->options.turn_radius, xz_reach(ends, 2));
        draft->shown.turn_radius = limit.radius;
        offer_moves(&choice, limit, draft->request);
    } else if (!in_line(xz_of(choice.from.heading), xz_between(ends[0], ends[1]), 1e-4)) {
        offer_easy_turns(&choice);
    }
    draft->shown.route = choice.route;
    if (choice.route) {
        draft->joins[0] = straight_cubic(ends[0], ends[1]);
    }
    return sail_turn(draft, &choice, 0);
}

/* Curves that are sailed as given may start in any direction. An order joins them a little way
 * along, by a turn from the ship's own heading. */
static keel_status set_off(struct draft *draft, struct track track, double first_length) {
    const double at =
        keel_internal_track_step(track, 0, smaller(4 * EASY_RADIUS, first_length / 3));
    if (at >= (double)track.count ||
        in_line(direction_of(draft->options.start_heading),
                keel_internal_track_handle(track, false), WIDEST_KINK)) {
        return KEEL_OK;
    }
    const size_t left = track.count - (size_t)at;
    const keel_cubic rest = keel_internal_track_part(track, at, floor(at) + 1);
    keel_pose to = {rest.control[0], xz_rounded(keel_internal_ground_handle(&rest, false))};
    to.heading.y = rest.control[1].y - rest.control[0].y;
    struct turn_cubics cubics;
    struct choice choice = choice_for(draft, to, &cubics);
    offer_easy_turns(&choice);
    keel_route_destroy(choice.route);
    const keel_status status = sail_turn(draft, &choice, left);
    if (draft->turned) {
        memcpy(draft->turned + cubics.count, track.curves + (size_t)at, left * sizeof rest);
        draft->turned[cubics.count] = rest;
    }
    return status;
}

static keel_status hold_to_radius(struct draft *draft, struct track track) {
    struct turn_task task = task_along(draft, track);
    task.longest_line = HUGE_VAL;
    if (ends_of(draft).headed) {
        task.start_heading = direction_of(draft->options.start_heading);
    }
    keel_limited limited;
    keel_status status = keel_internal_limit_turns(&task, &limited);
    if (status == KEEL_OK && limited.changed) {
        status = sail_curves(draft, limited.curves, limited.count, 0);
    }
    keel_internal_free(limited.curves);
    return status;
}

/* `first_length` is that of the first curve which has one, as the user drew them. */
static keel_status turn_track(struct draft *draft, struct track track, double first_length) {
    return first_length == 0                ? KEEL_OK
           : has_rudder(draft)              ? steer(draft, track)
           : draft->options.turn_radius > 0 ? hold_to_radius(draft, track)
                                            : set_off(draft, track, first_length);
}

static keel_status turn_joins(struct draft *draft) {
    double length = 0;
    for (size_t i = 0; i < draft->shown.join_count && length == 0; i++) {
        length = likely_length(&draft->joins[i]);
    }
    return turn_track(draft, (struct track){draft->joins, draft->shown.join_count}, length);
}

static keel_status turn_bezier(struct draft *draft) {
    const vec3s *control = draft->waypoints;
    const size_t control_count = draft->shown.waypoint_count;
    keel_status status = keel_route_create_bezier(control, control_count, &draft->shown.unlimited);
    const double length = keel_route_length(draft->shown.unlimited);
    const double tolerance = BEZIER_TOLERANCE * length;
    size_t count = 0;
    if (length > 0) {
        status = keel_bezier_to_cubics(control, control_count, tolerance, NULL, 0, &count);
    }
    if (status != KEEL_OK || length == 0) {
        return status;
    }
    keel_cubic *cubics = keel_internal_zeroed(count, sizeof *cubics);
    status = cubics
                 ? keel_bezier_to_cubics(control, control_count, tolerance, cubics, count, &count)
                 : KEEL_ERROR_NO_MEMORY;
    status = status == KEEL_OK ? turn_track(draft, (struct track){cubics, count}, length) : status;
    keel_internal_free(cubics);
    return status;
}

static keel_status add_turns(struct draft *draft) {
    const keel_mode mode = draft->options.mode;
    const bool is_as_given = mode == KEEL_MODE_BEZIER || mode == KEEL_MODE_CURVES;
    if (draft->is_plain_move) {
        return plan_move(draft);
    }
    if (draft->options.turn_radius == 0 && !(is_as_given && draft->is_order)) {
        return KEEL_OK;
    }
    return mode == KEEL_MODE_BEZIER ? turn_bezier(draft) : turn_joins(draft);
}

/* A route of no length has no heading of its own, and one too short to turn on is a straight line
 * (see dubins.h). On both the unit keeps the heading that it has. */
static void keep_start_heading(const struct draft *draft) {
    const keel_cubic *turned = draft->turned;
    const bool is_line = turned && !has_rudder(draft) && draft->shown.curve_count == 1 &&
                         xz_is_zero(xz_between(turned->control[0], turned->control[1]));
    if (ends_of(draft).headed && (is_line || keel_route_length(draft->shown.route) == 0)) {
        keel_internal_route_face(draft->shown.route, direction_of(draft->options.start_heading));
    }
}

/* A fit's own error is far above that of a lean table. */
static bool is_lean(const struct draft *draft) {
    const keel_plan_options *options = &draft->options;
    const bool is_fit = options->mode == KEEL_MODE_STROKE && options->tangents == KEEL_TANGENTS_FIT;
    return draft->turned && (is_fit || draft->shown.curve_count > MANY_TURNED_CURVES);
}

keel_status keel_internal_plan_route(struct draft *draft) {
    keel_plan *shown = &draft->shown;
    keel_route_destroy(shown->route);
    keel_internal_free(draft->turned);
    keel_internal_free(draft->passed_at);
    shown->route = NULL;
    draft->turned = NULL;
    draft->passed_at = NULL;
    shown->curve_count = shown->join_count;
    shown->turn_radius = draft->options.turn_radius;
    keel_status status = add_turns(draft);
    shown->curves = draft->turned ? draft->turned : draft->joins;
    if (!draft->turned) {
        shown->route = shown->route ? shown->route : shown->unlimited;
        shown->unlimited = NULL;
    }
    if (status == KEEL_OK && !shown->route) {
        status =
            shown->curve_count > 0
                ? route_along(shown->curves, shown->curve_count, is_lean(draft), &shown->route)
                : keel_route_create_bezier(draft->waypoints, shown->waypoint_count, &shown->route);
    }
    if (status == KEEL_OK) {
        keep_start_heading(draft);
    }
    return status;
}
