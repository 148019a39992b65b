/* A ship on the game's own clock. It is a fleet's unit that also remembers its earlier passages,
 * since it may be given an order before the time has come. */
#include "ship_state.h"

#include <string.h>

/* It keeps those that its latest step has not got past, up to the first number; and of the rest, up
 * to the second, for a game that looks a little way back. */
enum { MAX_PASSAGES_AHEAD = 1024, MAX_PASSAGES_BEHIND = 8 };

struct past_passage {
    keel_passage passage;
    double until;
};

struct ship_history {
    double stepped_to, forgotten_before, latest_order;
    struct past_passage *past;
    size_t count, capacity;
};

static keel_status find_passage_then(const keel_ship *ship, double time,
                                     const keel_passage **passage) {
    if (!ship || !isfinite(time) || time < ship->history->forgotten_before) {
        return ship && !isfinite(time) ? KEEL_ERROR_NOT_FINITE : KEEL_ERROR_ARGUMENT;
    }
    const struct ship_history *history = ship->history;
    size_t low = 0;
    for (size_t high = history->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (history->past[middle].until <= time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    *passage = low < history->count ? &history->past[low].passage : &ship->passage;
    return KEEL_OK;
}

static keel_status make_room_in_history(struct ship_history *history, size_t needed) {
    struct past_passage *past =
        keel_internal_reserve(history->past, &history->capacity, needed, sizeof *past);
    history->past = past ? past : history->past;
    return past || needed == 0 ? KEEL_OK : KEEL_ERROR_NO_MEMORY;
}

static void remember(struct ship_history *history, const keel_passage *passage, double until) {
    if (history->count == 0 || history->past[history->count - 1].until < until) {
        history->past[history->count++] = (struct past_passage){*passage, until};
        keel_internal_share_passage(passage);
    }
    size_t gone = 0;
    while (history->count - gone > MAX_PASSAGES_AHEAD ||
           (history->count - gone > MAX_PASSAGES_BEHIND &&
            history->past[gone + MAX_PASSAGES_BEHIND].until <= history->stepped_to)) {
        history->forgotten_before = history->past[gone].until;
        keel_internal_drop_passage(&history->past[gone++].passage);
    }
    history->count -= gone;
    memmove(history->past, history->past + gone, history->count * sizeof *history->past);
}

/* The orders of one line go in order of time, since each may move all of its ships. */
static keel_status give_order(keel_ship *ship, double time, keel_order order, keel_ship *leader) {
    if (!ship || !isfinite(time)) {
        return ship ? KEEL_ERROR_NOT_FINITE : KEEL_ERROR_ARGUMENT;
    }
    if (time < ship->history->latest_order ||
        (order.kind == KEEL_ORDER_ROUTE && order.course.sailing.speed == 0)) {
        return KEEL_ERROR_ARGUMENT;
    }
    struct change change = {time};
    keel_status status = keel_internal_order(&change, ship, &order, leader, false);
    status = status == KEEL_OK ? keel_internal_settle(&change) : status;
    for (size_t i = 0; i < change.count && status == KEEL_OK && !order.places; i++) {
        struct ship_history *history = change.undos[i].ship->history;
        status = make_room_in_history(history, history->count + 1);
    }
    for (size_t i = 0; i < change.count && status == KEEL_OK; i++) {
        struct ship_history *history = change.undos[i].ship->history;
        history->latest_order = time;
        if (!order.places) {
            remember(history, &change.undos[i].before.passage, time);
        }
    }
    keel_internal_end_change(&change, status == KEEL_OK);
    return status;
}

/* Followers go on as they were, behind whichever ship was ahead of it. */
void keel_ship_destroy(keel_ship *ship) {
    if (!ship) {
        return;
    }
    if (ship->ahead) {
        ship->ahead->astern = ship->astern;
    }
    if (ship->astern) {
        ship->astern->ahead = ship->ahead;
        ship->astern->gap += ship->gap;
    }
    for (size_t i = 0; i < ship->history->count; i++) {
        keel_internal_drop_passage(&ship->history->past[i].passage);
    }
    keel_internal_drop_passage(&ship->passage);
    keel_internal_drop_armament(ship->armament);
    keel_internal_free(ship->history->past);
    keel_internal_free(ship);
}

static keel_status launch(keel_course course, const keel_land *land, keel_order order,
                          keel_ship *leader, keel_ship **ship) {
    keel_ship *made = keel_internal_allocate(sizeof *made + sizeof(struct ship_history));
    if (!made) {
        return KEEL_ERROR_NO_MEMORY;
    }
    *made =
        (keel_ship){.course = course, .land = land, .history = (struct ship_history *)(made + 1)};
    *made->history = (struct ship_history){-HUGE_VAL, -HUGE_VAL};
    order.places = true;
    keel_status status = keel_internal_arm_broadsides(&made->armament);
    if (status == KEEL_OK) {
        status = give_order(made, leader ? leader->history->latest_order : 0, order, leader);
    }
    if (status == KEEL_OK) {
        *ship = made;
    } else {
        keel_ship_destroy(made);
    }
    return status;
}

static keel_order route_on_course(const vec3s *points, size_t count, keel_course course) {
    return (keel_order){KEEL_ORDER_ROUTE, .has_course = true, course, points, count};
}

keel_status keel_ship_create(const vec3s *points, size_t count, keel_course course,
                             const keel_land *land, keel_ship **ship) {
    if (!ship) {
        return KEEL_ERROR_ARGUMENT;
    }
    *ship = NULL;
    return launch(course, land, route_on_course(points, count, course), NULL, ship);
}

/* Puts what a ship has sailed up to an order before the track that it has from then on. */
static keel_status carry_trail(const struct past_passage *before, keel_passage *after) {
    const double was = passage_pace(&before->passage, before->until).place;
    const double shift = passage_pace(after, before->until).place - was;
    const struct ship_track *old = after->track;
    if (was + shift >= old->stints->from) {
        return KEEL_OK;
    }
    struct ship_track *track = keel_internal_new_track(before->passage.track->count + old->count);
    if (!track) {
        return KEEL_ERROR_NO_MEMORY;
    }
    keel_internal_add_stretch(track, before->passage.track,
                              (keel_stretch){was, old->stints->from - shift}, shift);
    for (size_t i = 0; i < old->count; i++) {
        keel_internal_add_stint(track, old->stints[i]);
    }
    track->is_stopped = old->is_stopped;
    keel_internal_finish_track(track);
    keel_internal_drop_track(after->track);
    after->track = track;
    return KEEL_OK;
}

/* A new follower has its leader's past too, for which the leader kept no track. */
static keel_status follow_past(keel_ship *ship, const keel_ship *leader) {
    const struct ship_history *ahead = leader->history;
    struct ship_history *history = ship->history;
    keel_status status = make_room_in_history(history, ahead->count);
    history->forgotten_before = ahead->forgotten_before;
    for (size_t i = 0; i < ahead->count && status == KEEL_OK; i++) {
        history->past[history->count++] = ahead->past[i];
        history->past[i].passage.lag += ship->passage.lag - leader->passage.lag;
        keel_internal_share_passage(&history->past[i].passage);
    }
    for (size_t i = 0; i < history->count && status == KEEL_OK; i++) {
        status =
            carry_trail(&history->past[i],
                        i + 1 < history->count ? &history->past[i + 1].passage : &ship->passage);
    }
    for (keel_ship *other = ship->ahead; other && status == KEEL_OK; other = other->ahead) {
        keel_internal_add_user(&ship->passage.track->users);
        keel_internal_drop_track(other->passage.track);
        other->passage.track = ship->passage.track;
    }
    return status;
}

keel_status keel_ship_create_follower(keel_ship *leader, double gap, keel_ship **ship) {
    if (ship) {
        *ship = NULL;
    }
    if (!ship || !leader) {
        return KEEL_ERROR_ARGUMENT;
    }
    keel_status status = launch(leader->course, leader->land,
                                (keel_order){KEEL_ORDER_FOLLOW, .gap = gap}, leader, ship);
    status = status == KEEL_OK ? follow_past(*ship, leader) : status;
    if (status != KEEL_OK) {
        keel_ship_destroy(*ship);
        *ship = NULL;
    }
    return status;
}

keel_status keel_ship_set_mounts(keel_ship *ship, const keel_mount *mounts, size_t count) {
    return ship ? keel_internal_arm(mounts, count, &ship->armament) : KEEL_ERROR_ARGUMENT;
}

keel_status keel_ship_order(keel_ship *ship, double time, const vec3s *points, size_t count,
                            keel_course course) {
    const keel_status status = give_order(ship, time, route_on_course(points, count, course), NULL);
    if (status == KEEL_OK) {
        ship->course = course;
    }
    return status;
}

keel_status keel_ship_stop(keel_ship *ship, double time, double acceleration) {
    keel_order order = {KEEL_ORDER_STOP, .has_course = true};
    order.course.sailing.acceleration = acceleration;
    const keel_status status = keel_internal_check_sailing(order.course.sailing);
    return status == KEEL_OK ? give_order(ship, time, order, NULL) : status;
}

keel_status keel_ship_at(const keel_ship *ship, double time, keel_motion *motion) {
    const keel_passage *passage = NULL;
    const keel_status status = find_passage_then(ship, time, &passage);
    return status == KEEL_OK ? keel_passage_at(passage, time, motion) : status;
}

keel_status keel_ship_curvature(const keel_ship *ship, double time, double *curvature) {
    const keel_passage *passage = NULL;
    const keel_status status = find_passage_then(ship, time, &passage);
    return status == KEEL_OK ? keel_passage_curvature(passage, time, curvature) : status;
}

double keel_ship_arrival(const keel_ship *ship) {
    return ship ? keel_passage_arrival(&ship->passage) : NAN;
}

/* Completes an engagement that has its time. `motion` is room for the target's. */
static keel_status engage_target(const keel_target *target, struct engagement *engagement,
                                 keel_motion *motion) {
    const double time = engagement->time;
    if (!target) {
        return KEEL_OK;
    }
    *motion = (keel_motion){{target->position}};
    engagement->target = motion;
    engagement->passage = target->passage;
    engagement->velocity = target->velocity;
    engagement->own_reach = (struct reach){HUGE_VAL, time};
    engagement->target_reach = (struct reach){xyz_length(xyz_of(target->velocity)), HUGE_VAL};
    keel_status status =
        target->ship ? find_passage_then(target->ship, time, &engagement->passage) : KEEL_OK;
    if (status == KEEL_OK && engagement->passage) {
        status = keel_passage_at(engagement->passage, time, motion);
    }
    if (status == KEEL_OK && engagement->passage) {
        engagement->target_reach = reach_of(engagement->passage, time);
    }
    return status;
}

keel_status keel_mount_aim(const keel_mount *mount, keel_pose hull, const keel_target *target,
                           const keel_land *land, double time, keel_shot *shot) {
    if (!shot) {
        return KEEL_ERROR_ARGUMENT;
    }
    *shot = (keel_shot){.state = KEEL_MOUNT_UNCATCHABLE};
    struct engagement engagement = {hull, land, time};
    keel_motion motion;
    keel_status status = mount ? keel_internal_check_mount(mount) : KEEL_ERROR_ARGUMENT;
    if (status == KEEL_OK) {
        status = keel_internal_check_points((vec3s[]){hull.position, hull.heading}, 2);
    }
    status = status == KEEL_OK ? engage_target(target, &engagement, &motion) : status;
    return status == KEEL_OK ? keel_internal_aim(mount, &engagement, shot) : status;
}

keel_status keel_ship_aim(const keel_ship *ship, size_t mount, double time,
                          const keel_target *target, keel_shot *shot) {
    keel_motion own = {0};
    keel_status status = keel_ship_at(ship, time, &own);
    const keel_mount *gun =
        status == KEEL_OK && mount < ship->armament->count ? &ship->armament->mounts[mount] : NULL;
    const keel_status aimed =
        keel_mount_aim(gun, own.pose, target, gun ? ship->land : NULL, time, shot);
    status = status == KEEL_OK ? aimed : status;
    if (status == KEEL_OK && gun) {
        mark_reload(shot, mount, keel_battery_loaded(ship->batteries[mount], gun->reload, time));
    }
    return status;
}

size_t keel_ship_step(keel_ship *ship, double time, double step, const keel_target *target,
                      keel_motion *motion, keel_shot shots[KEEL_MAX_MOUNTS]) {
    keel_motion own;
    if (keel_ship_at(ship, time, &own) != KEEL_OK) {
        return 0;
    }
    ship->history->stepped_to = time;
    if (motion) {
        *motion = own;
    }
    struct engagement engagement = {own.pose, ship->land, time};
    keel_motion enemy;
    double quiet_until = 0;
    return target && shots && engage_target(target, &engagement, &enemy) == KEEL_OK
               ? keel_internal_fire(ship->armament, ship->batteries, &engagement, step, shots,
                                    &quiet_until)
               : 0;
}
