#include "route_check.h"

#include "fields.h"
#include "log_axes.h"

enum { FEWEST_STEPS = 4096, MAX_STEPS = 65536, STEPS_PER_CURVE = 64 };

keel_ending route_ending(const struct planned_scene *planned, const struct route *route) {
    return (keel_ending)course_in_force(&planned->scene, route->id).at_end;
}

double sailed_length(const struct planned_scene *planned) {
    const struct planned_unit *ship = planned->units[scene_ship(&planned->scene, 0)];
    double length = 0;
    for (size_t i = 0; i < ship->route_count; i++) {
        length += ship->routes[i].sailed;
    }
    return length;
}

static int steps_along(double length, double step) {
    return length > 0 ? (int)fmax(ceil(length / step - 1e-6), 1) : 1;
}

/* Each route as far as it is sailed before the next order. */
static bool index_routes(struct route_check *check) {
    const struct planned_unit *ship = check->planned->units[scene_ship(&check->planned->scene, 0)];
    double curves = 0;
    for (size_t i = 0; i < ship->route_count; i++) {
        curves += (double)plan_curve_count(ship->routes[i].plan);
    }
    const double steps = fmin(fmax(curves * STEPS_PER_CURVE, FEWEST_STEPS), MAX_STEPS);
    const size_t capacity = (size_t)steps + 2 * ship->route_count;
    const double step = check->length / steps;
    if (!pose_index_reserve(&check->one_way, capacity, step) ||
        !pose_index_reserve(&check->both_ways, capacity, step)) {
        return false;
    }
    for (const struct route *route = ship->routes; route < ship->routes + ship->route_count;
         route++) {
        const bool returns = route_ending(check->planned, route) == KEEL_END_PINGPONG &&
                             route->sailed >= route->plan->length;
        const int count = steps_along(route->sailed, step);
        for (int i = 0; i <= count; i++) {
            pose_index_add(returns ? &check->both_ways : &check->one_way,
                           plan_pose(route->plan, route->sailed * i / count));
        }
    }
    return true;
}

/* One lap at 1 m/s. *lap stays NULL for a route on which the ship never comes about. */
static bool plan_lap(const struct route_check *check, const struct route *route,
                     keel_passage **lap) {
    const keel_sailing sailing = {.speed = 1,
                                  .at_end = route_ending(check->planned, route),
                                  .turn_radius = route->plan->keel->turn_radius};
    return sailing.turn_radius <= 0 || sailing.at_end == KEEL_END_STOP || route->sailed <= 0 ||
           route->sailed < route->plan->length ||
           keel_passage_create(route->plan->keel->route, sailing, lap) == KEEL_OK;
}

/* Keeps the part of each lap that is off its route. */
static bool index_turns(struct route_check *check) {
    const struct planned_unit *ship = check->planned->units[scene_ship(&check->planned->scene, 0)];
    keel_passage *laps[MAX_ORDERS + 1] = {0};
    double length = 0;
    bool indexed = true;
    for (size_t i = 0; indexed && i < ship->route_count; i++) {
        indexed = plan_lap(check, &ship->routes[i], &laps[i]);
        length += laps[i] ? keel_passage_period(laps[i]) : 0;
    }
    const double step = fmax(check->one_way.step, length / MAX_STEPS);
    indexed = indexed &&
              pose_index_reserve(&check->turns,
                                 (size_t)steps_along(length, step) + 2 * ship->route_count, step);
    for (size_t i = 0; i < ship->route_count; i++) {
        const double lap = laps[i] ? keel_passage_period(laps[i]) : 0;
        const int count = steps_along(lap, step);
        for (int k = 0; indexed && laps[i] && k <= count; k++) {
            keel_motion motion;
            if (keel_passage_at(laps[i], lap * k / count, &motion) == KEEL_OK &&
                motion.coming_about) {
                pose_index_add(&check->turns, motion.pose);
            }
        }
        keel_passage_destroy(laps[i]);
    }
    return indexed;
}

bool route_check_begin(struct route_check *check, const struct planned_scene *planned) {
    *check = (struct route_check){planned, sailed_length(planned)};
    return index_routes(check) && index_turns(check);
}

void route_check_free(struct route_check *check) {
    pose_index_free(&check->one_way);
    pose_index_free(&check->both_ways);
    pose_index_free(&check->turns);
}

/* In radians. HUGE_VAL where the row says nothing of its bearing. */
static double heading_allowance(const struct log_row *row) {
    const double length = logged_length(&row->heading);
    const double rounding = logged_rounding(&row->heading);
    return has_parts(row->parts, PART_HEADING) && rounding < length
               ? HEADING_TOLERANCE * DEGREE + asin(rounding / length)
               : HUGE_VAL;
}

/* A looping ship jumps from the route's end to its start, and a unit that is within the tolerance
 * along the route may be on the other side of that jump. */
static bool is_across_the_jump(const struct route_check *check, const struct route *route,
                               const struct log_row *row, const keel_motion *ship, double reach) {
    const struct plan *plan = route->plan;
    if (ship->coming_about || route_ending(check->planned, route) != KEEL_END_LOOP) {
        return false;
    }
    const bool is_ending = ship->distance > plan->length / 2;
    const double left = reach - (is_ending ? plan->length - ship->distance : ship->distance);
    const bool has_lapped =
        row->time.value - tick_seconds(route->tick) > keel_passage_arrival(route->passage);
    return left >= 0 && (is_ending || has_lapped) &&
           logged_gap(&row->position, plan_pose(plan, is_ending ? 0 : plan->length).position) <=
               left;
}

/* On a ping-pong, a unit that has kept pace so far is going the ship's way, unless it is about to
 * turn or just has. Of any other, the way is unknown. */
static bool faces_backwards(const struct route_check *check, const struct route *route,
                            const keel_motion *ship, const struct pose_query *query) {
    struct pose_query one_way = *query;
    if (ship->returning) {
        one_way.bearing -= copysign(180 * DEGREE, one_way.bearing);
    }
    return !check->has_lost_pace && !ship->coming_about && ship->distance > 3 * query->reach &&
           ship->distance < route->plan->length - 3 * query->reach &&
           route->sailed >= route->plan->length &&
           route_ending(check->planned, route) == KEEL_END_PINGPONG &&
           pose_index_find(&check->both_ways, &one_way).angle > 90 * DEGREE;
}

static struct pose_match find_nearest(const struct route_check *check, struct pose_query query) {
    const struct pose_match out = pose_index_find(&check->one_way, &query);
    const struct pose_match turns = pose_index_find(&check->turns, &query);
    query.either_way = true;
    const struct pose_match both = pose_index_find(&check->both_ways, &query);
    return (struct pose_match){fmin(fmin(out.gap, turns.gap), both.gap),
                               fmin(fmin(out.angle, turns.angle), both.angle)};
}

struct route_result route_check_row(struct route_check *check, const struct log_row *row) {
    const double doubt = position_doubt(row);
    const double allowance = heading_allowance(row);
    const struct pose_query query = {
        .east = row->position.east.value,
        .north = row->position.north.value,
        .reach = ROUTE_TOLERANCE * check->length + doubt,
        .slack = doubt,
        .bearing = isinf(allowance) ? 0 : bearing_of(logged_point(&row->heading))};
    struct route_result result = {0};
    const struct route *route = NULL;
    keel_motion ship = {0};
    double ship_angle = HUGE_VAL;
    bool is_by_ship = false;
    if (has_parts(row->parts, PART_TIME)) {
        ship =
            planned_motion(check->planned, scene_ship(&check->planned->scene, 0), row->time.value);
        const double gap = logged_gap(&row->position, ship.pose.position);
        const double reach = query.reach + ship.speed * row->time.rounding;
        is_by_ship = gap <= query.reach;
        ship_angle = angle_between(query.bearing, bearing_of(ship.pose.heading));
        if (is_by_ship && ship_angle <= allowance) {
            return result;
        }
        const double tick = fmin(fmax(row->time.value, 0) * TICKS_PER_SECOND, LAST_TICK);
        route = planned_route(check->planned, scene_ship(&check->planned->scene, 0), (int64_t)tick);
        result.off_pace =
            gap <= reach || is_across_the_jump(check, route, row, &ship, reach) ? 0 : gap;
    }
    const struct pose_match nearest = find_nearest(check, query);
    if (isinf(nearest.angle) && !is_by_ship) {
        return (struct route_result){.off_route = nearest.gap};
    }
    check->has_lost_pace |= result.off_pace > 0;
    if (nearest.angle > allowance) {
        result.off_heading = (isinf(nearest.angle) ? ship_angle : nearest.angle) / DEGREE;
    } else if (is_by_ship && faces_backwards(check, route, &ship, &query)) {
        result.off_heading = ship_angle / DEGREE;
    }
    return result;
}
