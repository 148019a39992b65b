#include "route_check.h"

#include "log_axes.h"

enum { FEWEST_STEPS = 4096, MAX_STEPS = 65536, STEPS_PER_CURVE = 64 };

static bool mark_route(struct lane *lane, const struct plan *plan) {
    const double steps =
        fmin(fmax((double)plan_curve_count(plan) * STEPS_PER_CURVE, FEWEST_STEPS), MAX_STEPS);
    if (!lane_reserve(lane, (size_t)steps + 1, plan->length / steps)) {
        return false;
    }
    for (int i = 0; i <= (int)steps; i++) {
        lane_add(lane, plan_pose(plan, plan->length * i / steps));
    }
    return true;
}

/* Sails one lap at 1 m/s, and keeps the part that is off the route. */
static bool mark_turns(struct lane *lane, const struct planned_scene *planned, double step) {
    const keel_sailing sailing = {.speed = 1,
                                  .at_end =
                                      (keel_ending)planned->scene.units[FIRST_SHIP].course.at_end,
                                  .turn_radius = planned_first_plan(planned)->keel->turn_radius};
    if (sailing.turn_radius <= 0 || sailing.at_end == KEEL_END_STOP || step <= 0) {
        return true;
    }
    keel_passage *passage = NULL;
    if (keel_passage_create(planned_first_plan(planned)->keel->route, sailing, &passage) !=
        KEEL_OK) {
        return false;
    }
    const double lap = keel_passage_period(passage);
    const double steps = fmax(fmin(ceil(lap / step), MAX_STEPS), 1);
    const bool reserved = lane_reserve(lane, (size_t)steps + 1, lap / steps);
    for (int i = 0; reserved && i <= (int)steps; i++) {
        keel_motion motion;
        if (keel_passage_at(passage, lap * i / steps, &motion) == KEEL_OK && motion.coming_about) {
            lane_add(lane, motion.pose);
        }
    }
    keel_passage_destroy(passage);
    return reserved;
}

bool route_check_begin(struct route_check *check, const struct planned_scene *planned) {
    *check = (struct route_check){planned};
    return mark_route(&check->route, planned_first_plan(planned)) &&
           mark_turns(&check->turns, planned, check->route.step);
}

void route_check_free(struct route_check *check) {
    lane_free(&check->route);
    lane_free(&check->turns);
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
static bool is_across_the_jump(const struct route_check *check, const struct log_row *row,
                               const keel_motion *ship, double reach) {
    const struct plan *plan = planned_first_plan(check->planned);
    if (check->planned->scene.units[FIRST_SHIP].course.at_end != KEEL_END_LOOP ||
        ship->coming_about) {
        return false;
    }
    const bool is_ending = ship->distance > plan->length / 2;
    const double left = reach - (is_ending ? plan->length - ship->distance : ship->distance);
    const bool has_lapped =
        row->time.value >
        keel_passage_arrival(planned_route(check->planned, FIRST_SHIP, 0)->passage);
    return left >= 0 && (is_ending || has_lapped) &&
           logged_gap(&row->position, plan_pose(plan, is_ending ? 0 : plan->length).position) <=
               left;
}

/* On a ping-pong, a unit that has kept pace so far is going the ship's way, unless it is about to
 * turn or just has. Of any other, the way is unknown. */
static bool faces_backwards(const struct route_check *check, const keel_motion *ship,
                            const struct lane_question *question) {
    struct lane_question one_way = *question;
    one_way.either_way = false;
    if (ship->returning) {
        one_way.bearing -= copysign(180 * DEGREE, one_way.bearing);
    }
    return !check->has_lost_pace && !ship->coming_about && ship->distance > 3 * question->reach &&
           ship->distance < planned_first_plan(check->planned)->length - 3 * question->reach &&
           lane_ask(&check->route, &one_way).angle > 90 * DEGREE;
}

static struct lane_answer ask_lanes(const struct route_check *check,
                                    struct lane_question question) {
    const struct lane_answer route = lane_ask(&check->route, &question);
    question.either_way = false;
    const struct lane_answer turns = lane_ask(&check->turns, &question);
    return (struct lane_answer){fmin(route.gap, turns.gap), fmin(route.angle, turns.angle)};
}

struct route_result route_check_row(struct route_check *check, const struct log_row *row) {
    const struct plan *plan = planned_first_plan(check->planned);
    const double doubt = position_doubt(row);
    const double allowance = heading_allowance(row);
    const struct lane_question question = {
        .east = row->position.east.value,
        .north = row->position.north.value,
        .reach = ROUTE_TOLERANCE * plan->length + doubt,
        .slack = doubt,
        .bearing = isinf(allowance) ? 0 : bearing_of(logged_point(&row->heading)),
        .either_way = check->planned->scene.units[FIRST_SHIP].course.at_end == KEEL_END_PINGPONG};
    struct route_result result = {0};
    keel_motion ship = {0};
    double ship_angle = HUGE_VAL;
    bool is_by_ship = false;
    if (has_parts(row->parts, PART_TIME)) {
        ship = planned_motion(check->planned, FIRST_SHIP, row->time.value);
        const double gap = logged_gap(&row->position, ship.pose.position);
        const double reach = question.reach + ship.speed * row->time.rounding;
        is_by_ship = gap <= question.reach;
        ship_angle = angle_between(question.bearing, bearing_of(ship.pose.heading));
        if (is_by_ship && ship_angle <= allowance) {
            return result;
        }
        result.off_pace = gap <= reach || is_across_the_jump(check, row, &ship, reach) ? 0 : gap;
    }
    const struct lane_answer nearest = ask_lanes(check, question);
    if (isinf(nearest.angle) && !is_by_ship) {
        return (struct route_result){.off_route = nearest.gap};
    }
    check->has_lost_pace |= result.off_pace > 0;
    if (nearest.angle > allowance) {
        result.off_heading = (isinf(nearest.angle) ? ship_angle : nearest.angle) / DEGREE;
    } else if (is_by_ship && question.either_way && faces_backwards(check, &ship, &question)) {
        result.off_heading = ship_angle / DEGREE;
    }
    return result;
}
