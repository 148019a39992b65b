/* A fleet's units: adding and removing them, their orders, and questions about them. */
#include "fleet_state.h"

#include <stdlib.h>
#include <string.h>

static const double USUAL_GAP = 30;

/* Growing by an eighth keeps a unit's share of the memory near what it needs. */
static size_t with_room_to_spare(size_t needed, size_t room) {
    return needed > room ? needed + needed / 8 + 2 : room;
}

/* A line's links point into the array that its ships were in. */
static void copy_members(struct member *to, const keel_fleet *from) {
    for (size_t i = 0; i < from->count; i++) {
        keel_ship *ship = &to[i].ship;
        to[i] = from->members[i];
        ship->ahead = ship->ahead ? &to[index_of_ship(from, ship->ahead)].ship : NULL;
        ship->astern = ship->astern ? &to[index_of_ship(from, ship->astern)].ship : NULL;
    }
}

static keel_status reserve_events(keel_fleet *fleet, size_t mounts, size_t waypoints) {
    const struct event_room *old = &fleet->room;
    struct event_room room = {.salvos_room = with_room_to_spare(mounts, old->salvos_room),
                              .waypoints_room = with_room_to_spare(waypoints, old->waypoints_room),
                              .arrivals_room = fleet->capacity};
    if (room.salvos_room == old->salvos_room && room.waypoints_room == old->waypoints_room &&
        room.arrivals_room == old->arrivals_room) {
        return KEEL_OK;
    }
    room.salvos = keel_internal_allocate(room.salvos_room * sizeof *room.salvos +
                                         room.waypoints_room * sizeof *room.waypoints +
                                         room.arrivals_room * sizeof *room.arrivals);
    if (!room.salvos) {
        return KEEL_ERROR_NO_MEMORY;
    }
    room.waypoints = (keel_waypoint_passed *)(room.salvos + room.salvos_room);
    room.arrivals = (keel_arrival *)(room.waypoints + room.waypoints_room);
    const keel_events *events = &fleet->events;
    if (old->salvos && events->salvos == old->salvos &&
        events->salvo_count + events->waypoint_count + events->arrival_count > 0) {
        fleet->outgrown = *old;
    } else {
        keel_internal_free(old->salvos);
    }
    fleet->room = room;
    return KEEL_OK;
}

keel_status keel_internal_reserve_fleet(keel_fleet *fleet, size_t slots, size_t mounts,
                                        size_t waypoints) {
    if (slots > fleet->capacity) {
        const size_t capacity = with_room_to_spare(slots, 0);
        struct member *members =
            capacity <= UINT32_MAX ? keel_internal_zeroed(capacity, sizeof *members) : NULL;
        struct slot *grown =
            members ? keel_internal_resize(fleet->slots, capacity * sizeof *grown) : NULL;
        if (!grown) {
            keel_internal_free(members);
            return KEEL_ERROR_NO_MEMORY;
        }
        copy_members(members, fleet);
        keel_internal_free(fleet->members);
        fleet->members = members;
        fleet->slots = grown;
        fleet->capacity = capacity;
    }
    return reserve_events(fleet, fleet->mount_count + mounts, fleet->waypoint_room + waypoints);
}

keel_status keel_fleet_create(const keel_land *land, keel_fleet **fleet) {
    if (!fleet) {
        return KEEL_ERROR_ARGUMENT;
    }
    *fleet = keel_internal_zeroed(1, sizeof **fleet);
    if (!*fleet || keel_internal_arm_broadsides(&(*fleet)->broadsides) != KEEL_OK) {
        keel_internal_free(*fleet);
        *fleet = NULL;
        return KEEL_ERROR_NO_MEMORY;
    }
    (*fleet)->land = land;
    return KEEL_OK;
}

static void drop_members(keel_fleet *fleet) {
    for (size_t i = 0; i < fleet->count; i++) {
        keel_internal_drop_passage(&fleet->members[i].ship.passage);
        keel_internal_drop_armament(fleet->members[i].ship.armament);
    }
    keel_internal_free(fleet->outgrown.salvos);
}

void keel_fleet_destroy(keel_fleet *fleet) {
    if (fleet) {
        drop_members(fleet);
        keel_internal_drop_armament(fleet->broadsides);
        keel_internal_free(fleet->members);
        keel_internal_free(fleet->slots);
        keel_internal_free(fleet->room.salvos);
        keel_internal_free(fleet);
    }
}

keel_status keel_fleet_copy(const keel_fleet *from, keel_fleet **to) {
    if (!from || !to || from == *to) {
        return from && to ? KEEL_OK : KEEL_ERROR_ARGUMENT;
    }
    keel_fleet *copy = *to;
    keel_status status = copy ? KEEL_OK : keel_fleet_create(NULL, &copy);
    status = status == KEEL_OK ? keel_internal_reserve_fleet(copy, from->count, 0, 0) : status;
    status =
        status == KEEL_OK ? reserve_events(copy, from->mount_count, from->waypoint_room) : status;
    if (status != KEEL_OK) {
        keel_fleet_destroy(*to ? NULL : copy);
        return status;
    }
    drop_members(copy);
    const keel_fleet own = *copy;
    *copy = *from;
    copy->members = own.members;
    copy->slots = own.slots;
    copy->capacity = own.capacity;
    copy->broadsides = own.broadsides;
    copy->room = own.room;
    copy->outgrown = (struct event_room){0};
    copy->events = (keel_events){0};
    copy_members(copy->members, from);
    for (size_t i = 0; i < from->count; i++) {
        const keel_ship *ship = &copy->members[i].ship;
        copy->slots[i] = from->slots[i];
        keel_internal_share_passage(&ship->passage);
        if (ship->armament) {
            keel_internal_add_user(&ship->armament->users);
        }
    }
    *to = copy;
    return KEEL_OK;
}

/* A heading of no length is +Z. */
static keel_status drift_from(const keel_fleet *fleet, keel_pose pose, vec3s velocity,
                              keel_passage *drift) {
    const keel_status status =
        keel_internal_check_points((vec3s[]){pose.position, pose.heading, velocity}, 3);
    const double length = xyz_length(xyz_of(pose.heading));
    if (!(fabs(length - 1) <= 2 * FLT_EPSILON)) {
        pose.heading = length > 0 ? xyz_rounded(xyz_scale(xyz_of(pose.heading), 1 / length))
                                  : (vec3s){{0, 0, 1}};
    }
    *drift = (keel_passage){.pose = pose, .velocity = velocity, .since = fleet->time};
    return status;
}

/* A slot whose generations have run out is never used again. */
keel_status keel_fleet_add(keel_fleet *fleet, keel_pose pose, keel_course course, keel_unit *unit) {
    if (unit) {
        *unit = KEEL_NO_UNIT;
    }
    if (!fleet || !unit) {
        return KEEL_ERROR_ARGUMENT;
    }
    size_t index = fleet->first_free;
    while (index < fleet->count &&
           (has_unit(&fleet->slots[index]) || fleet->slots[index].generation >= UINT32_MAX - 1)) {
        index++;
    }
    keel_passage rest;
    keel_status status = drift_from(fleet, pose, (vec3s){{0}}, &rest);
    status = status == KEEL_OK ? keel_internal_check_course(&course) : status;
    status = status == KEEL_OK ? keel_internal_reserve_fleet(fleet, index + 1, 2, 0) : status;
    if (status != KEEL_OK) {
        return status;
    }
    fleet->slots[index].generation = index < fleet->count ? fleet->slots[index].generation + 1 : 1;
    fleet->count += index == fleet->count;
    fleet->first_free = index + 1;
    fleet->members[index] =
        (struct member){{rest, fleet->broadsides, .course = course, fleet->land, .placed_at = -1},
                        .has_arrived = true};
    keel_internal_add_user(&fleet->broadsides->users);
    fleet->mount_count += 2;
    keel_internal_refresh_unit(fleet, index);
    *unit = unit_in(fleet, index);
    return KEEL_OK;
}

static void empty_slot(keel_fleet *fleet, size_t index) {
    struct member *member = &fleet->members[index];
    fleet->mount_count -= member->ship.armament->count;
    fleet->waypoint_room -= member->waypoint_room;
    fleet->first_free = index < fleet->first_free ? index : fleet->first_free;
    keel_internal_drop_passage(&member->ship.passage);
    keel_internal_drop_armament(member->ship.armament);
    *member = (struct member){0};
    fleet->slots[index] = vacant_slot(fleet->slots[index].generation + 1);
}

static keel_status find_unit(const keel_fleet *fleet, keel_unit unit, size_t *index) {
    *index = fleet ? index_of_unit(fleet, unit) : 0;
    return !fleet ? KEEL_ERROR_ARGUMENT : *index < fleet->count ? KEEL_OK : KEEL_ERROR_NO_UNIT;
}

keel_order keel_order_route(const vec3s *points, size_t count) {
    return (keel_order){KEEL_ORDER_ROUTE, .points = points, .count = count};
}

keel_order keel_order_stop(void) {
    return (keel_order){KEEL_ORDER_STOP};
}

keel_order keel_order_speed(double speed) {
    return (keel_order){KEEL_ORDER_SPEED, .speed = speed};
}

keel_order keel_order_follow(keel_unit leader, double gap) {
    return (keel_order){KEEL_ORDER_FOLLOW, .other = leader, .gap = gap};
}

keel_order keel_order_engage(keel_unit enemy) {
    return (keel_order){KEEL_ORDER_ENGAGE, .other = enemy};
}

keel_order keel_order_sink(void) {
    return (keel_order){KEEL_ORDER_SINK};
}

/* Settles a change that has gone well so far, and keeps it if all does. */
static keel_status finish_change(keel_fleet *fleet, struct change *change, keel_status status) {
    status = status == KEEL_OK ? keel_internal_settle(change) : status;
    size_t waypoints = fleet->waypoint_room;
    for (size_t i = 0; i < change->count && status == KEEL_OK; i++) {
        const keel_ship *ship = change->undos[i].ship;
        waypoints += keel_internal_waypoint_room(ship);
        waypoints -= fleet->members[index_of_ship(fleet, ship)].waypoint_room;
    }
    status = status == KEEL_OK ? reserve_events(fleet, fleet->mount_count, waypoints) : status;
    for (size_t i = 0; i < change->count && status == KEEL_OK; i++) {
        keel_internal_refresh_unit(fleet, index_of_ship(fleet, change->undos[i].ship));
    }
    fleet->route_count = status == KEEL_OK ? change->route_count : fleet->route_count;
    keel_internal_end_change(change, status == KEEL_OK);
    return status;
}

/* For a sort that is the same on every platform. */
struct ranking {
    double key;
    size_t given;
};

/* For items that begin with a ranking. */
static int lowest_ranking_first(const void *first, const void *second) {
    const struct ranking *a = first;
    const struct ranking *b = second;
    return a->key != b->key ? (a->key > b->key ? 1 : -1)
                            : (a->given > b->given) - (a->given < b->given);
}

struct ranked_ship {
    struct ranking ranking;
    keel_ship *ship;
};

/* Ships that make for one point in order of their distance from it do not cross. Those that are a
 * line already keep its order, unless its last ship is the nearest. */
static keel_status sort_into_line(const keel_fleet *fleet, keel_ship **ships, size_t count,
                                  vec3s start) {
    struct ranked_ship *ranked = keel_internal_zeroed(count, sizeof *ranked);
    if (!ranked) {
        return KEEL_ERROR_NO_MEMORY;
    }
    for (size_t i = 0; i < count; i++) {
        const vec3s at = fleet->slots[index_of_ship(fleet, ships[i])].motion.pose.position;
        ranked[i] = (struct ranked_ship){{xz_distance2(xz_of(at), xz_of(start)), i}, ships[i]};
    }
    qsort(ranked, count, sizeof *ranked, lowest_ranking_first);
    keel_ship *next = head_of_line(ranked->ship);
    size_t in_line = 0;
    for (; next && next->is_listed; next = next->astern) {
        ships[in_line++] = next;
    }
    const bool keeps_order = in_line == count && !next && ranked->ship->astern;
    for (size_t i = 0; i < count && !keeps_order; i++) {
        ships[i] = ranked[i].ship;
    }
    keel_internal_free(ranked);
    return KEEL_OK;
}

static keel_status order_line(keel_fleet *fleet, struct change *change, keel_ship **ships,
                              size_t count, const keel_order *order) {
    keel_status status =
        order->count > 0 ? keel_internal_check_points(order->points, 1) : KEEL_ERROR_ARGUMENT;
    status = status == KEEL_OK ? sort_into_line(fleet, ships, count, order->points[0]) : status;
    if (status == KEEL_OK) {
        status =
            keel_internal_form_line(change, ships, count, order->gap != 0 ? order->gap : USUAL_GAP);
    }
    return status == KEEL_OK ? keel_internal_order(change, ships[0], order, NULL, false) : status;
}

/* For ships that the fleet has, each listed once. A route for several makes them a line. */
static keel_status order_ships(keel_fleet *fleet, keel_ship **ships, size_t count,
                               const keel_order *order, bool is_queued) {
    const size_t other = index_of_unit(fleet, order->other);
    const bool engages = order->kind == KEEL_ORDER_ENGAGE;
    if (other == fleet->count &&
        (order->kind == KEEL_ORDER_FOLLOW || (engages && order->other != KEEL_NO_UNIT))) {
        return KEEL_ERROR_NO_UNIT;
    }
    keel_ship *other_ship = other < fleet->count ? &fleet->members[other].ship : NULL;
    struct change change = {fleet->time, fleet->route_count};
    const bool forms_line = order->kind == KEEL_ORDER_ROUTE && count > 1;
    keel_status status = forms_line ? order_line(fleet, &change, ships, count, order) : KEEL_OK;
    for (size_t i = 0; i < count && status == KEEL_OK && !forms_line; i++) {
        status = engages ? (ships[i] == other_ship ? KEEL_ERROR_ARGUMENT : KEEL_OK)
                         : keel_internal_order(&change, ships[i], order, other_ship, is_queued);
    }
    status = finish_change(fleet, &change, status);
    for (size_t i = 0; i < count && status == KEEL_OK; i++) {
        const size_t index = index_of_ship(fleet, ships[i]);
        if (engages) {
            fleet->members[index].engaged = order->other;
            fleet->slots[index].fires_from = -HUGE_VAL;
        } else if (order->kind == KEEL_ORDER_SINK) {
            empty_slot(fleet, index);
        } else if (order->kind == KEEL_ORDER_ROUTE && fleet->members[index].has_arrived) {
            /* A route of no length is arrived at too. */
            fleet->members[index].has_arrived = false;
            fleet->slots[index].reports_from = fleet->time;
        }
    }
    return status;
}

static keel_status order_unit(keel_fleet *fleet, keel_unit unit, const keel_order *order,
                              bool is_queued) {
    size_t index = 0;
    const keel_status status = find_unit(fleet, unit, &index);
    keel_ship *ship = status == KEEL_OK ? &fleet->members[index].ship : NULL;
    return ship ? order_ships(fleet, &ship, 1, order, is_queued) : status;
}

keel_status keel_fleet_order(keel_fleet *fleet, keel_unit unit, keel_order order) {
    return order_unit(fleet, unit, &order, false);
}

keel_status keel_fleet_queue(keel_fleet *fleet, keel_unit unit, keel_order order) {
    return order.kind == KEEL_ORDER_ROUTE && !order.places ? order_unit(fleet, unit, &order, true)
                                                           : KEEL_ERROR_ARGUMENT;
}

keel_status keel_fleet_remove(keel_fleet *fleet, keel_unit unit) {
    return keel_fleet_order(fleet, unit, keel_order_sink());
}

keel_status keel_fleet_order_many(keel_fleet *fleet, keel_unit *units, size_t count,
                                  keel_order order) {
    if (!fleet || !units || count == 0) {
        return fleet && count == 0 ? KEEL_OK : KEEL_ERROR_ARGUMENT;
    }
    keel_ship **ships = keel_internal_zeroed(count, sizeof(keel_ship *));
    keel_status status = ships ? KEEL_OK : KEEL_ERROR_NO_MEMORY;
    size_t listed = 0;
    while (listed < count && status == KEEL_OK) {
        size_t index = 0;
        status = find_unit(fleet, units[listed], &index);
        if (status == KEEL_OK) {
            keel_ship *ship = ships[listed++] = &fleet->members[index].ship;
            status = ship->is_listed ? KEEL_ERROR_ARGUMENT : KEEL_OK;
            ship->is_listed = true;
        }
    }
    status = status == KEEL_OK ? order_ships(fleet, ships, count, &order, false) : status;
    for (size_t i = 0; i < listed; i++) {
        ships[i]->is_listed = false;
        if (status == KEEL_OK && order.kind == KEEL_ORDER_ROUTE) {
            units[i] = unit_in(fleet, index_of_ship(fleet, ships[i]));
        }
    }
    keel_internal_free(ships);
    return status;
}

keel_status keel_fleet_preview(const keel_fleet *fleet, keel_unit unit, keel_order order,
                               bool queued, keel_plan **plan) {
    if (plan) {
        *plan = NULL;
    }
    size_t index = 0;
    const keel_status status = plan && order.kind == KEEL_ORDER_ROUTE
                                   ? find_unit(fleet, unit, &index)
                                   : KEEL_ERROR_ARGUMENT;
    return status == KEEL_OK ? keel_internal_preview(&fleet->members[index].ship, fleet->time,
                                                     &order, queued, plan)
                             : status;
}

keel_status keel_fleet_move(keel_fleet *fleet, keel_unit unit, keel_pose pose, vec3s velocity) {
    size_t index = 0;
    keel_passage drift;
    keel_status status = find_unit(fleet, unit, &index);
    status = status == KEEL_OK ? drift_from(fleet, pose, velocity, &drift) : status;
    if (status != KEEL_OK) {
        return status;
    }
    keel_ship *ship = &fleet->members[index].ship;
    if (ship->ahead || ship->astern) {
        struct change change = {fleet->time, fleet->route_count};
        const keel_order leave = keel_order_sink();
        status =
            finish_change(fleet, &change, keel_internal_order(&change, ship, &leave, NULL, false));
    }
    if (status == KEEL_OK) {
        keel_internal_drop_passage(&ship->passage);
        ship->passage = drift;
        ship->is_driven = true;
        keel_internal_refresh_unit(fleet, index);
    }
    return status;
}

keel_status keel_fleet_unit(const keel_fleet *fleet, keel_unit unit, keel_unit_state *state) {
    size_t index = 0;
    const keel_status status = state ? find_unit(fleet, unit, &index) : KEEL_ERROR_ARGUMENT;
    if (status == KEEL_OK) {
        const keel_ship *ship = &fleet->members[index].ship;
        const keel_unit engaged = fleet->members[index].engaged;
        *state = (keel_unit_state){
            ship->course,
            ship->armament->mounts,
            ship->armament->count,
            index_of_unit(fleet, engaged) < fleet->count ? engaged : KEEL_NO_UNIT,
            ship->ahead ? unit_in(fleet, index_of_ship(fleet, ship->ahead)) : KEEL_NO_UNIT,
            ship->ahead ? ship->gap : 0,
            &ship->passage};
    }
    return status;
}

size_t keel_fleet_units(const keel_fleet *fleet, keel_unit *units, size_t capacity) {
    size_t count = 0;
    for (size_t i = 0; fleet && i < fleet->count; i++) {
        if (has_unit(&fleet->slots[i]) && count++ < capacity && units) {
            units[count - 1] = unit_in(fleet, i);
        }
    }
    return count;
}

keel_status keel_fleet_set_course(keel_fleet *fleet, keel_unit unit, keel_course course) {
    size_t index = 0;
    keel_status status = find_unit(fleet, unit, &index);
    status = status == KEEL_OK ? keel_internal_check_course(&course) : status;
    if (status == KEEL_OK) {
        fleet->members[index].ship.course = course;
    }
    return status;
}

keel_status keel_fleet_set_mounts(keel_fleet *fleet, keel_unit unit, const keel_mount *mounts,
                                  size_t count) {
    size_t index = 0;
    keel_status status =
        count <= KEEL_MAX_MOUNTS ? find_unit(fleet, unit, &index) : KEEL_ERROR_ARGUMENT;
    if (status != KEEL_OK) {
        return status;
    }
    struct armament **armament = &fleet->members[index].ship.armament;
    const size_t total = fleet->mount_count - (*armament)->count + count;
    status = reserve_events(fleet, total, fleet->waypoint_room);
    status = status == KEEL_OK ? keel_internal_arm(mounts, count, armament) : status;
    if (status == KEEL_OK) {
        fleet->mount_count = total;
        fleet->slots[index].fires_from = -HUGE_VAL;
    }
    return status;
}

keel_status keel_fleet_aim(const keel_fleet *fleet, keel_unit unit, size_t mount, keel_shot *shot,
                           double *loaded) {
    size_t index = 0;
    const keel_status status = shot ? find_unit(fleet, unit, &index) : KEEL_ERROR_ARGUMENT;
    const keel_ship *ship = status == KEEL_OK ? &fleet->members[index].ship : NULL;
    if (!ship || mount >= ship->armament->count) {
        return ship ? KEEL_ERROR_ARGUMENT : status;
    }
    const keel_mount *gun = &ship->armament->mounts[mount];
    const struct engagement engagement = keel_internal_engagement(fleet, index);
    const double share = keel_battery_loaded(ship->batteries[mount], gun->reload, fleet->time);
    keel_internal_aim(gun, &engagement, shot);
    mark_reload(shot, mount, share);
    if (loaded) {
        *loaded = share;
    }
    return KEEL_OK;
}

struct ranked_hazard {
    struct ranking ranking;
    keel_hazard hazard;
};

struct hazard_list {
    keel_hazard next; /* but for its times */
    struct ranked_hazard *items;
    size_t count, capacity;
    bool has_failed;
};

/* One that goes on from the last is part of it. */
static void list_hazard(void *taker, keel_stretch times) {
    struct hazard_list *list = taker;
    keel_hazard *last = list->count > 0 ? &list->items[list->count - 1].hazard : NULL;
    if (last && last->to == times.from && last->unit == list->next.unit &&
        last->other == list->next.other) {
        last->to = times.to;
        return;
    }
    list->next.from = times.from;
    list->next.to = times.to;
    APPEND(list, (struct ranked_hazard){{times.from, list->count}, list->next});
}

/* A leader keeps the clearance of each route that it sails, and any other its own. */
static void watch_for_land(const keel_ship *ship, keel_stretch times, struct hazard_list *list) {
    const keel_passage *passage = &ship->passage;
    struct watch watch = {passage, NULL, ship->land, ship->course.clearance};
    const struct stint *stint =
        !ship->ahead && passage->track ? spot_at(passage, times.from).stint : NULL;
    for (; stint; stint++) {
        const double end = keel_internal_time_at(passage->schedule, stint->to + passage->lag);
        watch.distance = stint->handling.clearance;
        if (end >= times.to || stint == last_stint(passage->track)) {
            break;
        }
        keel_internal_watch(&watch, (keel_stretch){times.from, end}, list_hazard, list);
        times.from = end;
    }
    keel_internal_watch(&watch, times, list_hazard, list);
}

static bool may_meet(const struct slot *a, const struct slot *b, double seconds) {
    const double reach = (a->top_speed + b->top_speed) * seconds * 1.001 + KEEL_COLLISION_DISTANCE;
    return a->may_jump || b->may_jump ||
           xz_distance2(xz_of(a->motion.pose.position), xz_of(b->motion.pose.position)) <=
               reach * reach;
}

keel_status keel_fleet_hazards(const keel_fleet *fleet, const keel_unit *units, size_t count,
                               double until, keel_hazard *hazards, size_t capacity,
                               size_t *hazard_count) {
    if (!fleet || !hazard_count || (count > 0 && !units) || (capacity > 0 && !hazards)) {
        return KEEL_ERROR_ARGUMENT;
    }
    *hazard_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (index_of_unit(fleet, units[i]) == fleet->count) {
            return KEEL_ERROR_NO_UNIT;
        }
    }
    if (!isfinite(until)) {
        return KEEL_ERROR_NOT_FINITE;
    }
    const keel_stretch times = {fleet->time, larger(until, fleet->time)};
    struct hazard_list list = {0};
    for (size_t i = 0; i < count; i++) {
        const size_t index = index_of_unit(fleet, units[i]);
        const keel_ship *ship = &fleet->members[index].ship;
        list.next = (keel_hazard){KEEL_HAZARD_AGROUND, units[i]};
        watch_for_land(ship, times, &list);
        for (size_t k = i + 1; k < count; k++) {
            const size_t other = index_of_unit(fleet, units[k]);
            if (other != index &&
                may_meet(&fleet->slots[index], &fleet->slots[other], times.to - times.from)) {
                list.next = (keel_hazard){KEEL_HAZARD_COLLISION, units[i], units[k]};
                keel_internal_watch(&(struct watch){&ship->passage,
                                                    &fleet->members[other].ship.passage, NULL,
                                                    KEEL_COLLISION_DISTANCE},
                                    times, list_hazard, &list);
            }
        }
    }
    if (list.count > 0) {
        qsort(list.items, list.count, sizeof *list.items, lowest_ranking_first);
    }
    for (size_t i = 0; i < list.count && i < capacity; i++) {
        hazards[i] = list.items[i].hazard;
    }
    keel_internal_free(list.items);
    *hazard_count = list.count;
    return list.has_failed ? KEEL_ERROR_NO_MEMORY : KEEL_OK;
}
