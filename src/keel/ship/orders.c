/* What each order does to a ship, and to its line. */
#include <keel/chain.h>

#include "../core/ends.h"
#include "../plan/planner.h"
#include "ship_state.h"

/* Metres. Track that a line still needs is joined into links of up to the first length, so that an
 * order on every frame keeps no routes. Up to the second, it is joined however sharply it turns. */
static const double LONGEST_LINK = 0.5;
static const double SHORTEST_LINK = 0.05;

keel_status keel_internal_check_course(const keel_course *course) {
    const keel_plan_options *plan = &course->plan;
    const double sizes[] = {plan->simplify.tolerance,
                            plan->tangent_size == KEEL_AUTO_SIZE ? 0 : plan->tangent_size,
                            plan->jitter,
                            plan->turn_radius,
                            plan->has_start_heading ? fabs(plan->start_heading) : 0,
                            course->clearance,
                            course->turn_acceleration,
                            course->rudder_length};
    bool in_range = (unsigned)plan->mode <= KEEL_MODE_CURVES &&
                    (unsigned)plan->tangents <= KEEL_TANGENTS_FIT &&
                    (unsigned)plan->simplify.metric <= KEEL_METRIC_LINE;
    for (size_t i = 0; i < sizeof sizes / sizeof sizes[0]; i++) {
        if (!isfinite(sizes[i])) {
            return KEEL_ERROR_NOT_FINITE;
        }
        in_range = in_range && sizes[i] >= 0;
    }
    const keel_status status = keel_internal_check_sailing(course->sailing);
    return status == KEEL_OK && !in_range ? KEEL_ERROR_ARGUMENT : status;
}

static keel_status note_line(struct change *change, keel_ship *ship) {
    if (ship->is_changing) {
        return KEEL_OK;
    }
    ship = head_of_line(ship);
    struct undo *undos = keel_internal_reserve(change->undos, &change->capacity,
                                               change->count + ships_in_line(ship), sizeof *undos);
    if (!undos) {
        return KEEL_ERROR_NO_MEMORY;
    }
    change->undos = undos;
    for (; ship; ship = ship->astern) {
        change->undos[change->count++] = (struct undo){ship, *ship};
        keel_internal_share_passage(&ship->passage);
        ship->is_changing = true;
    }
    return KEEL_OK;
}

void keel_internal_end_change(struct change *change, bool keeps) {
    for (size_t i = 0; i < change->count; i++) {
        struct undo *undo = &change->undos[i];
        keel_internal_drop_passage(keeps ? &undo->before.passage : &undo->ship->passage);
        if (!keeps) {
            *undo->ship = undo->before;
        }
        undo->ship->is_changing = false;
        undo->ship->standing = STANDING_KEPT;
    }
    keel_internal_free(change->undos);
}

static void shift_station(keel_ship *ship) {
    if (ship && ship->standing == STANDING_KEPT) {
        ship->standing = STANDING_SHIFTED;
    }
}

/* With `alone`, the ship astern takes its place. Otherwise those astern stay with it. */
static void leave_line(keel_ship *ship, bool alone) {
    keel_ship *next = alone ? ship->astern : NULL;
    if (ship->ahead) {
        ship->ahead->astern = next;
    }
    if (next) {
        next->ahead = ship->ahead;
        ship->astern = NULL;
        shift_station(next);
    }
    ship->ahead = NULL;
}

/* For a track, which it takes over, whose places are those of the leader's own. */
static struct lead lead_on(struct ship_track *track, const keel_ship *leader, double time,
                           bool keeps_schedule) {
    struct schedule *schedule = keeps_schedule ? leader->passage.schedule : NULL;
    keel_internal_share_passage(&(keel_passage){.schedule = schedule});
    return (struct lead){track, 0, HUGE_VAL, passage_pace(&leader->passage, time), 0, schedule};
}

/* A line that is being set up slows for its last ship within its head start too. */
static void sail_head_start_again(keel_ship *leader, double time, struct lead *lead) {
    const struct schedule *schedule = leader->passage.schedule;
    bool is_new = leader->placed_at == time && schedule->head_start > 0;
    bool has_grown = false;
    for (const keel_ship *ship = leader->astern; ship && is_new; ship = ship->astern) {
        is_new = ship->placed_at == time;
        has_grown |= ship->standing == STANDING_PLACED;
    }
    for (keel_ship *ship = leader->astern; ship && is_new && has_grown; ship = ship->astern) {
        ship->standing = STANDING_PLACED;
        lead->pace = (struct pace){schedule->knots->place, schedule->knots->speed};
        lead->head_start = schedule->head_start;
    }
}

/* One that has come to lead sails on to the end of the track, unless the line had stopped. */
keel_status keel_internal_settle(struct change *change) {
    keel_status status = KEEL_OK;
    for (size_t i = 0; i < change->count && status == KEEL_OK; i++) {
        keel_ship *ship = change->undos[i].ship;
        if (ship->ahead || ship->standing == STANDING_SETTLED ||
            (!ship->passage.track && !ship->astern)) {
            continue;
        }
        const bool followed = change->undos[i].before.ahead != NULL;
        status = keel_internal_take_lead(change, ship);
        if (status == KEEL_OK) {
            struct ship_track *track = ship->passage.track;
            keel_internal_add_user(&track->users);
            const bool keeps_schedule = track->is_stopped || !(followed || track->slows_for_turns);
            struct lead lead = lead_on(track, ship, change->time, keeps_schedule);
            if (!keeps_schedule && !followed) {
                sail_head_start_again(ship, change->time, &lead);
            }
            status = keel_internal_lead(change, ship, lead);
        }
    }
    return status;
}

/* A route order, while it is planned. */
struct routing {
    const keel_ship *ship;
    double time;
    const keel_order *order;
    keel_course course;
    bool is_queued, leads;
    double cut; /* the place on the old track at which it begins */
    struct departure from;
    uint32_t number;
    bool wants_evidence;
};

/* Where the track ends, or else the lap that the ship is on. */
static double end_of_track(const struct ship_track *track, double place) {
    const struct stint *last = last_stint(track);
    if (last->to < HUGE_VAL) {
        return last->to;
    }
    const struct spot spot =
        keel_internal_spot_on_way(last->way, last->origin, larger(place, last->from));
    double leg = spot.leg + spot.coming_about;
    leg += last->way->at_end == KEEL_END_PINGPONG && !is_odd_leg(leg);
    return larger(last->origin + (leg_start(last->way, leg) + last->way->length), place);
}

static keel_status begin_routing(struct routing *routing) {
    const keel_ship *ship = routing->ship;
    const keel_order *order = routing->order;
    const keel_passage *passage = &ship->passage;
    routing->course = order->has_course ? order->course : ship->course;
    if (routing->course.sailing.speed == 0) {
        routing->course.sailing.speed = ship->course.sailing.speed;
    }
    const bool has_own_track = passage->track && !ship->ahead && !order->places;
    routing->is_queued &= has_own_track;
    routing->leads = has_own_track && ship->astern;
    const keel_motion now = keel_internal_motion(passage, routing->time);
    routing->from = (struct departure){now.pose, 0, now.speed};
    if (passage->track) {
        const double place = passage_pace(passage, routing->time).place;
        routing->cut = routing->is_queued ? end_of_track(passage->track, place) : place;
        const struct spot spot = keel_internal_passage_spot(passage, routing->cut);
        routing->from.curvature = routing->course.rudder_length > 0 ? turn_rate_at(&spot) : 0;
        if (routing->is_queued) {
            routing->from.pose = keel_internal_spot_motion(&spot).pose;
            routing->from.speed = 0;
            const struct stint *present = keel_internal_spot(passage->track, place).stint;
            if (last_stint(passage->track) - present >= KEEL_MAX_QUEUED) {
                return KEEL_ERROR_QUEUE_FULL;
            }
        }
    }
    return keel_internal_check_course(&routing->course);
}

/* Makes one link of the last stint, or the last two, if they are short enough. */
static keel_status link_trail(struct ship_track *track) {
    const struct stint *last = last_stint(track);
    const bool extends = track->count > 1 && last[-1].way->route->source.kind == SOURCE_POSES &&
                         last->to - last[-1].from <= LONGEST_LINK;
    struct stint link = last[-extends];
    const double length = last->to - link.from;
    if (length < 1e-30 || length > LONGEST_LINK || link.is_wake) {
        return KEEL_OK;
    }
    vec3s points[8];
    bool is_smooth = true;
    for (size_t i = 0; i < 4; i++) {
        const keel_pose pose = pose_on_track(track, link.from + length * (double)i / 3);
        points[2 * i] = pose.position;
        points[2 * i + 1] = pose.heading;
        is_smooth &= xyz_length(xyz_between(points[1], pose.heading)) < 0.1;
    }
    if (xyz_length(xyz_between(points[0], points[6])) > length + SHORTEST_LINK ||
        (!is_smooth && length > SHORTEST_LINK)) {
        return KEEL_OK;
    }
    for (size_t i = 3; !is_smooth && i < 8; i += 2) {
        points[i] = points[1];
    }
    keel_route *route = NULL;
    keel_status status =
        keel_internal_route_from((struct route_source){SOURCE_POSES, points, 8, length}, &route);
    status = way_along(status, route, &link.way);
    if (status != KEEL_OK) {
        return status;
    }
    link.origin = link.from;
    link.to = last->to;
    for (int i = 0; i <= extends; i++) {
        keel_internal_drop_way(track->stints[--track->count].way);
    }
    track->stints[track->count++] = link;
    return KEEL_OK;
}

/* What the line still needs of the old track, and then the new route from place 0. */
static keel_status track_with_route(const struct routing *routing, const keel_plan *plan,
                                    struct ship_track **track) {
    const keel_ship *ship = routing->ship;
    const bool keeps_old = routing->leads || routing->is_queued;
    struct handling handling = handling_of(&routing->course);
    handling.turn_radius = plan->turn_radius;
    struct way *way = keel_internal_new_way(plan->route, plan->passed_at, plan->waypoint_count);
    struct ship_track *made =
        keel_internal_new_track(keeps_old ? ship->passage.track->count + 1 : 1);
    keel_status status = way && made ? keel_internal_end_way(way, routing->course.sailing.at_end,
                                                             handling, 0, ship->land)
                                     : KEEL_ERROR_NO_MEMORY;
    if (status == KEEL_OK && keeps_old) {
        const keel_stretch needed = {keel_internal_rearmost_place(ship, routing->time),
                                     routing->cut};
        keel_internal_add_stretch(made, ship->passage.track, needed, -routing->cut);
        for (size_t i = 0; !routing->is_queued && i < made->count; i++) {
            made->stints[i].handling.speed = handling.speed;
        }
        status =
            routing->is_queued && !ship->passage.track->is_stopped ? KEEL_OK : link_trail(made);
    }
    if (status == KEEL_OK) {
        const keel_order *order = routing->order;
        const bool has_own_speed = order->has_course && order->course.sailing.speed > 0;
        keel_internal_add_stint(made,
                                (struct stint){way, 0, way_repeats(way) ? HUGE_VAL : way->length, 0,
                                               handling, routing->number, has_own_speed});
        keel_internal_finish_track(made);
    } else {
        keel_internal_drop_track(made);
    }
    keel_internal_drop_way(way);
    *track = status == KEEL_OK ? made : NULL;
    return status;
}

struct routed {
    keel_plan *plan;
    struct ship_track *track;
};

static void drop_routed(struct routed *routed) {
    keel_plan_destroy(routed->plan);
    keel_internal_drop_track(routed->track);
    *routed = (struct routed){0};
}

static keel_status plan_route(const struct routing *routing, struct routed *routed) {
    const keel_order *order = routing->order;
    const struct route_request request = {order->places ? NULL : &routing->from,
                                          order->points,
                                          order->count,
                                          routing->course,
                                          routing->ship->land,
                                          routing->wants_evidence,
                                          order->preview};
    const keel_status status = keel_internal_plan(&request, &routed->plan);
    return status == KEEL_OK ? track_with_route(routing, routed->plan, &routed->track) : status;
}

static bool is_routed_aground(const struct routing *routing, const struct routed *routed) {
    size_t count = 0;
    keel_land_aground(routing->ship->land, routed->plan->route, routing->course.clearance, NULL, 0,
                      &count);
    return count > 0;
}

static bool clears_its_line(const struct routing *routing, const struct routed *routed,
                            double distance) {
    const keel_stretch places = {0, keel_route_length(routed->plan->route)};
    return keel_internal_line_clears_itself(routing->ship, routed->track, places, distance);
}

/* A plain move is keel's own choice of way. If the shortest would take the leader through its own
 * line, it swings wider, unless only that would put it aground. */
static keel_status choose_route(struct routing routing, struct routed *routed) {
    keel_status status = plan_route(&routing, routed);
    if (status != KEEL_OK || !routing.leads || routing.order->count != 1 ||
        routing.ship->astern->standing == STANDING_JOINING ||
        clears_its_line(&routing, routed, KEEL_COLLISION_DISTANCE + 0.05)) {
        return status;
    }
    const bool may_run_aground = is_routed_aground(&routing, routed);
    double *radius = &routing.course.plan.turn_radius;
    routing.from.own_radius = *radius;
    while (status == KEEL_OK && *radius < length_of_line(routing.ship) + KEEL_COLLISION_DISTANCE) {
        *radius = larger(*radius * 1.25, KEEL_COLLISION_DISTANCE);
        struct routed wide = {0};
        status = plan_route(&routing, &wide);
        if (status == KEEL_OK && clears_its_line(&routing, &wide, SEA_ROOM) &&
            (may_run_aground || !is_routed_aground(&routing, &wide))) {
            drop_routed(routed);
            *routed = wide;
            break;
        }
        drop_routed(&wide);
    }
    return status;
}

keel_status keel_internal_preview(const keel_ship *ship, double time, const keel_order *order,
                                  bool is_queued, keel_plan **plan) {
    struct routing routing = {ship, time, order, .is_queued = is_queued, .wants_evidence = true};
    struct routed routed = {0};
    keel_status status = begin_routing(&routing);
    status = status == KEEL_OK ? choose_route(routing, &routed) : status;
    if (status == KEEL_OK) {
        *plan = routed.plan;
        routed.plan = NULL;
    }
    drop_routed(&routed);
    return status;
}

static keel_status order_route(struct change *change, keel_ship *ship, const keel_order *order,
                               bool is_queued) {
    struct routing routing = {ship, change->time, order, .is_queued = is_queued,
                              .number = ++change->route_count};
    struct routed routed = {0};
    keel_status status = begin_routing(&routing);
    status = status == KEEL_OK ? choose_route(routing, &routed) : status;
    struct lead lead = {routed.track, -routing.cut, 0, {0, routing.from.speed}};
    keel_plan_destroy(routed.plan);
    if (status != KEEL_OK) {
        keel_internal_drop_track(routed.track);
        return status;
    }
    if (routing.is_queued) {
        lead.pace = passage_pace(&ship->passage, change->time);
        lead.pace.place -= routing.cut;
        lead.only_adds = !ship->passage.track->is_stopped;
    }
    if (ship->ahead) {
        leave_line(ship, true);
    }
    for (keel_ship *placed = ship; order->places && placed; placed = placed->astern) {
        lead.pace.speed = routing.course.sailing.start_speed;
        lead.head_start = routing.course.sailing.head_start;
        placed->placed_at = change->time;
        placed->standing = STANDING_PLACED;
    }
    ship->is_driven = false;
    return keel_internal_lead(change, ship, lead);
}

/* It cuts the track where the ship will rest, which is no farther than it would have been at rest.
 */
static keel_status order_stop(const struct change *change, keel_ship *ship,
                              const keel_order *order) {
    keel_passage *passage = &ship->passage;
    if (!passage->track) {
        const keel_pose pose = keel_internal_motion(passage, change->time).pose;
        *passage = (keel_passage){.pose = pose, .since = change->time};
        return KEEL_OK;
    }
    if (passage->track->is_stopped && !ship->ahead) {
        return KEEL_OK;
    }
    const struct pace pace = passage_pace(passage, change->time);
    const double rate =
        order->has_course ? order->course.sailing.acceleration
        : ship->ahead     ? ship->course.sailing.acceleration
                      : keel_internal_spot(passage->track, pace.place).stint->handling.acceleration;
    const double rest = keel_internal_next_rest(passage->schedule, change->time) - passage->lag;
    leave_line(ship, false);
    const keel_status status = keel_internal_take_lead(change, ship);
    struct lead lead = {keel_internal_new_track(passage->track->count), .pace = pace,
                        .schedule =
                            keel_internal_brake(change->time, pace, rate, rest - pace.place)};
    if (status != KEEL_OK || !lead.track || !lead.schedule) {
        keel_internal_drop_passage(&(keel_passage){lead.track, lead.schedule});
        return status != KEEL_OK ? status : KEEL_ERROR_NO_MEMORY;
    }
    lead.kept_to = last_knot(lead.schedule)->place;
    const keel_stretch needed = {keel_internal_rearmost_place(ship, change->time), lead.kept_to};
    keel_internal_add_stretch(lead.track, passage->track, needed, 0);
    const struct stint *stint = keel_internal_spot(passage->track, pace.place).stint;
    if (lead.kept_to == stint->from && last_stint(lead.track)->route != stint->route) {
        /* It stops at the very start of a route, and is on that. */
        keel_internal_add_stint(lead.track, *stint)->to = stint->from;
    }
    lead.track->is_stopped = true;
    keel_internal_finish_track(lead.track);
    return keel_internal_lead(change, ship, lead);
}

static keel_status order_speed(const struct change *change, keel_ship *ship, double speed) {
    if (!(speed >= 0 && speed <= DBL_MAX)) {
        return isfinite(speed) ? KEEL_ERROR_ARGUMENT : KEEL_ERROR_NOT_FINITE;
    }
    const struct ship_track *old = ship->passage.track;
    ship->course.sailing.speed = speed;
    if (!old || ship->ahead) {
        return KEEL_OK;
    }
    struct ship_track *track = keel_internal_new_track(old->count);
    if (!track) {
        return KEEL_ERROR_NO_MEMORY;
    }
    const struct lead lead = lead_on(track, ship, change->time, old->is_stopped);
    const keel_stretch needed = {keel_internal_rearmost_place(ship, change->time), HUGE_VAL};
    keel_internal_add_stretch(track, old, needed, 0);
    const uint32_t present = keel_internal_spot(old, lead.pace.place).stint->route;
    for (struct stint *stint = track->stints; stint <= last_stint(track); stint++) {
        stint->has_own_speed &= stint->route != present && stint->from > lead.pace.place;
        stint->handling.speed = stint->has_own_speed ? stint->handling.speed : speed;
    }
    track->is_stopped = old->is_stopped;
    keel_internal_finish_track(track);
    shift_station(ship->astern);
    return keel_internal_lead(change, ship, lead);
}

/* Links `ship`, with any line of its own, in at the first free station that is a whole number of
 * gaps astern of the leader. Returns the last of those that came. */
static const keel_ship *take_station(keel_ship *ship, keel_ship *leader, double gap) {
    keel_ship *last = ship;
    while (last->astern) {
        last = last->astern;
    }
    const double length = length_of_line(ship);
    const double room = smaller(KEEL_COLLISION_DISTANCE, gap);
    keel_ship *ahead = leader;
    ship->gap = gap;
    while (ahead->astern && ship->gap + length + room > ahead->astern->gap) {
        ahead = ahead->astern;
        ship->gap -= ahead->gap;
        ship->gap += ship->gap < room ? gap * ceil((room - ship->gap) / gap) : 0;
        ship->gap = larger(ship->gap, room);
    }
    last->astern = ahead->astern;
    if (last->astern) {
        last->astern->ahead = last;
        last->astern->gap = larger(last->astern->gap - (ship->gap + length), room);
        shift_station(last->astern);
    }
    ahead->astern = ship;
    ship->ahead = ahead;
    return last;
}

static keel_status order_follow(struct change *change, keel_ship *ship, keel_ship *leader,
                                const keel_order *order) {
    keel_status status = head_of_line(leader) == ship || leader == ship || leader->is_driven
                             ? KEEL_ERROR_LEADER
                             : check_positive_size(order->gap);
    status = status == KEEL_OK ? note_line(change, leader) : status;
    if (status != KEEL_OK) {
        return status;
    }
    const keel_ship *was_ahead = ship->ahead;
    if (was_ahead == leader && !order->places) {
        ship->gap = order->gap;
        shift_station(ship);
        return KEEL_OK;
    }
    if (was_ahead) {
        leave_line(ship, true);
    }
    const keel_ship *last = take_station(ship, leader, order->gap);
    if (ship->ahead == was_ahead && !order->places) {
        shift_station(ship);
        return KEEL_OK;
    }
    for (keel_ship *joining = ship; joining != last->astern; joining = joining->astern) {
        joining->standing = order->places ? STANDING_PLACED : STANDING_JOINING;
        joining->placed_at = order->places ? change->time : -1;
    }
    ship->is_driven = false;
    return KEEL_OK;
}

keel_status keel_internal_form_line(struct change *change, keel_ship **ships, size_t count,
                                    double gap) {
    keel_status status = check_positive_size(gap);
    bool is_formed = !ships[0]->ahead && !ships[count - 1]->astern;
    for (size_t i = 0; i < count && status == KEEL_OK; i++) {
        status = note_line(change, ships[i]);
        is_formed &= i == 0 || ships[i]->ahead == ships[i - 1];
    }
    for (size_t i = 0; i < count && status == KEEL_OK && !is_formed; i++) {
        leave_line(ships[i], true);
    }
    for (size_t i = 1; i < count && status == KEEL_OK; i++) {
        keel_ship *ship = ships[i];
        ship->standing = !is_formed         ? STANDING_JOINING
                         : ship->gap != gap ? STANDING_SHIFTED
                                            : STANDING_KEPT;
        ship->is_driven = false;
        ship->gap = gap;
        ship->ahead = ships[i - 1];
        ship->ahead->astern = ship;
    }
    return status == KEEL_OK && ships[0]->passage.track ? keel_internal_take_lead(change, ships[0])
                                                        : status;
}

keel_status keel_internal_order(struct change *change, keel_ship *ship, const keel_order *order,
                                keel_ship *other, bool is_queued) {
    const keel_status status = note_line(change, ship);
    if (status != KEEL_OK) {
        return status;
    }
    switch (order->kind) {
    case KEEL_ORDER_ROUTE:
        return order_route(change, ship, order, is_queued);
    case KEEL_ORDER_STOP:
        return order_stop(change, ship, order);
    case KEEL_ORDER_SPEED:
        return order_speed(change, ship, order->speed);
    case KEEL_ORDER_FOLLOW:
        return order_follow(change, ship, other, order);
    case KEEL_ORDER_SINK:
        leave_line(ship, true);
        ship->standing = STANDING_SETTLED;
        return KEEL_OK;
    case KEEL_ORDER_ENGAGE:
        break;
    }
    return KEEL_ERROR_ARGUMENT;
}
