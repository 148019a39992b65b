/* A fleet's frame: the guns, the clock, each unit's motion, and the events. */
#include "fleet_state.h"

static void set_cursor(struct slot *slot, const keel_passage *passage, double time) {
    struct cursor *cursor = &slot->cursor;
    slot->motion = keel_internal_motion(passage, time);
    slot->top_speed = keel_internal_top_speed(passage, time);
    cursor->good_until = slot->top_speed == 0 && slot->motion.speed == 0 &&
                                 (slot->motion.arrived || passage->schedule->waits)
                             ? HUGE_VAL
                             : -HUGE_VAL;
    if (!passage->track || cursor->good_until == HUGE_VAL) {
        return;
    }
    cursor->run = keel_internal_run(passage->schedule, passage->lag, time);
    const double place = run_pace(&cursor->run, time).place;
    const struct spot spot = keel_internal_passage_spot(passage, place);
    if (!spot.route) {
        return;
    }
    const double length = spot.route->length;
    const double margin = 4 * hair_of(spot.way->leg_lengths[0], spot.start, place + length);
    const double end = spot.way == spot.stint->way ? spot.stint->to : passage->entry;
    const keel_stretch along = {margin, smaller(length, end - spot.start) - margin};
    const struct piece *piece = keel_internal_route_piece(spot.route, spot_distance(&spot));
    const bool reversed = is_reversed(&spot);
    cursor->piece = *piece;
    cursor->start = spot.start;
    cursor->back_from = reversed ? length : 0;
    cursor->low = larger(piece->start, reversed ? length - along.to : along.from);
    cursor->high = smaller(piece[1].start, reversed ? length - along.from : along.to);
    const double until = smaller(cursor->run.until, DBL_MAX / 4);
    cursor->good_until = until - 4 * HAIR * (fabs(until) + fabs(clock_time(passage->schedule, 0)));
}

/* False if the unit has left its cursor. */
static inline bool follow_cursor(struct slot *slot, double time) {
    const struct cursor *cursor = &slot->cursor;
    const struct pace pace = run_pace(&cursor->run, time);
    const double along = pace.place - cursor->start;
    const double distance = cursor->back_from > 0 ? cursor->back_from - along : along;
    if (!(distance >= cursor->low && distance < cursor->high)) {
        return false;
    }
    keel_motion *motion = &slot->motion;
    piece_pose(&cursor->piece, piece_place(&cursor->piece, distance), &motion->pose);
    if (cursor->back_from > 0) {
        motion->pose.heading = heading_reversed(motion->pose.heading);
    }
    motion->speed = pace.speed;
    motion->distance = motion->coming_about ? motion->distance : distance;
    return true;
}

static bool passes_waypoints(const keel_ship *ship) {
    return ship->passage.track && !ship->ahead;
}

/* A ping-pong's lap passes each twice. */
size_t keel_internal_waypoint_room(const keel_ship *ship) {
    size_t room = 0;
    for (size_t i = 0; passes_waypoints(ship) && i < ship->passage.track->count; i++) {
        const struct way *way = ship->passage.track->stints[i].way;
        room += way->mark_count * (way->at_end == KEEL_END_PINGPONG ? 2 : 1);
    }
    return room;
}

static bool take_first_time(void *taker, const struct stint *stint, keel_passing passing) {
    (void)stint;
    *(double *)taker = passing.time;
    return false;
}

/* A little early, since an event counts from a hair before its time. */
static double next_event(const struct member *member, double time) {
    const keel_passage *passage = &member->ship.passage;
    double next = HUGE_VAL;
    if (passes_waypoints(&member->ship)) {
        keel_internal_waypoints_passed(passage, time, time + 2e10, take_first_time, &next);
    }
    if (!member->has_arrived &&
        (!passage->track || (comes_to_rest(passage->schedule) && !passage->schedule->waits))) {
        next = smaller(next, keel_passage_arrival(passage));
    }
    const double start = passage->track ? fabs(clock_time(passage->schedule, 0)) : 0;
    return next < HUGE_VAL ? next - 4 * HAIR * (fabs(next) + start) : next;
}

void keel_internal_refresh_unit(keel_fleet *fleet, size_t index) {
    struct member *member = &fleet->members[index];
    struct slot *slot = &fleet->slots[index];
    const keel_ship *ship = &member->ship;
    set_cursor(slot, &ship->passage, fleet->time);
    member->has_arrived = ship->is_driven || (member->has_arrived && slot->motion.arrived);
    slot->may_jump = ship->passage.track && ship->passage.track->jumps;
    slot->reports_from = next_event(member, fleet->time);
    slot->fires_from = member->engaged != KEEL_NO_UNIT ? -HUGE_VAL : HUGE_VAL;
    fleet->waypoint_room -= member->waypoint_room;
    member->waypoint_room = keel_internal_waypoint_room(ship);
    fleet->waypoint_room += member->waypoint_room;
    fleet->guns_are_woken = true;
}

static struct reach reach_in_slot(const keel_fleet *fleet, size_t index) {
    const struct slot *slot = &fleet->slots[index];
    return slot->may_jump ? reach_of(&fleet->members[index].ship.passage, fleet->time)
                          : (struct reach){slot->top_speed, HUGE_VAL};
}

struct engagement keel_internal_engagement(const keel_fleet *fleet, size_t index) {
    const size_t target = index_of_unit(fleet, fleet->members[index].engaged);
    struct engagement engagement = {fleet->slots[index].motion.pose, fleet->land, fleet->time};
    if (target < fleet->count) {
        engagement.passage = &fleet->members[target].ship.passage;
        engagement.target = &fleet->slots[target].motion;
        engagement.own_reach = reach_in_slot(fleet, index);
        engagement.target_reach = reach_in_slot(fleet, target);
    }
    return engagement;
}

static void fire_guns(keel_fleet *fleet, size_t index) {
    struct member *member = &fleet->members[index];
    struct slot *slot = &fleet->slots[index];
    const struct engagement engagement = keel_internal_engagement(fleet, index);
    if (!engagement.target) {
        slot->fires_from = HUGE_VAL;
        return;
    }
    keel_shot shots[KEEL_MAX_MOUNTS];
    const size_t count =
        keel_internal_fire(member->ship.armament, member->ship.batteries, &engagement,
                           fleet->last_step, shots, &slot->fires_from);
    /* Infinity is for a unit with no target, which no change to another can wake. */
    slot->fires_from = smaller(slot->fires_from, DBL_MAX);
    for (size_t i = 0; i < count; i++) {
        fleet->room.salvos[fleet->events.salvo_count++] =
            (keel_salvo){unit_in(fleet, index), member->engaged, fleet->time, shots[i]};
    }
}

struct reporter {
    keel_fleet *fleet;
    keel_unit unit;
    size_t room;
};

static bool report_waypoint(void *taker, const struct stint *stint, keel_passing passing) {
    struct reporter *reporter = taker;
    keel_fleet *fleet = reporter->fleet;
    fleet->room.waypoints[fleet->events.waypoint_count++] =
        (keel_waypoint_passed){reporter->unit, passing.time, stint->route, passing.mark};
    return --reporter->room > 0;
}

static void report_events(keel_fleet *fleet, size_t index, double from) {
    struct member *member = &fleet->members[index];
    const keel_passage *passage = &member->ship.passage;
    struct reporter reporter = {fleet, unit_in(fleet, index), member->waypoint_room};
    if (reporter.room > 0) {
        keel_internal_waypoints_passed(passage, from, fleet->time, report_waypoint, &reporter);
    }
    if (fleet->slots[index].motion.arrived && !member->has_arrived) {
        member->has_arrived = true;
        fleet->room.arrivals[fleet->events.arrival_count++] = (keel_arrival){
            reporter.unit, clamped(keel_passage_arrival(passage), from, fleet->time)};
    }
    fleet->slots[index].reports_from = next_event(member, fleet->time);
}

keel_status keel_fleet_step(keel_fleet *fleet, double seconds) {
    if (!fleet || !(seconds >= 0 && seconds <= DBL_MAX)) {
        return !fleet || isfinite(seconds) ? KEEL_ERROR_ARGUMENT : KEEL_ERROR_NOT_FINITE;
    }
    const double counts = seconds * CLOCK_COUNTS_PER_SECOND + 0.5;
    if (counts > (double)LAST_CLOCK_COUNT || (uint64_t)counts > LAST_CLOCK_COUNT - fleet->clock) {
        return KEEL_ERROR_TOO_LARGE;
    }
    if (fleet->outgrown.salvos) {
        keel_internal_free(fleet->outgrown.salvos);
        fleet->outgrown.salvos = NULL;
    }
    fleet->events =
        (keel_events){fleet->room.salvos, 0, fleet->room.waypoints, 0, fleet->room.arrivals};
    const double from = fleet->time;
    const double awake = fleet->guns_are_woken ? DBL_MAX : from;
    fleet->guns_are_woken = false;
    for (size_t i = 0; i < fleet->count; i++) {
        if (fleet->slots[i].fires_from <= awake) {
            fire_guns(fleet, i);
        }
    }
    fleet->clock += (uint64_t)counts;
    fleet->time = (double)fleet->clock / CLOCK_COUNTS_PER_SECOND;
    fleet->last_step = fleet->time > from ? fleet->time - from : fleet->last_step;
    const double time = fleet->time;
    for (size_t i = 0; i < fleet->count; i++) {
        struct slot *slot = &fleet->slots[i];
        if (slot->cursor.good_until < HUGE_VAL &&
            !(time < slot->cursor.good_until && follow_cursor(slot, time))) {
            set_cursor(slot, &fleet->members[i].ship.passage, time);
        }
        if (slot->reports_from <= time) {
            report_events(fleet, i, from);
        }
    }
    return KEEL_OK;
}

double keel_fleet_time(const keel_fleet *fleet) {
    return fleet ? fleet->time : NAN;
}

keel_status keel_fleet_motion(const keel_fleet *fleet, keel_unit unit, keel_motion *motion) {
    if (!fleet || !motion) {
        return KEEL_ERROR_ARGUMENT;
    }
    const size_t index = index_of_unit(fleet, unit);
    if (index == fleet->count) {
        return KEEL_ERROR_NO_UNIT;
    }
    *motion = fleet->slots[index].motion;
    return KEEL_OK;
}

keel_events keel_fleet_events(const keel_fleet *fleet) {
    return fleet ? fleet->events : (keel_events){0};
}
