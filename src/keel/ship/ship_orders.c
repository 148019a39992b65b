/* Making a ship, giving it orders, and forgetting old ones. */
#include "../core/ends.h"
#include "../plan/planner.h"
#include "ship_track.h"

#include <string.h>

static const double FIRST_MEMORY_SECONDS = 10;

static void release_stint(struct stint *stint) {
    keel_passage_destroy(stint->passage);
    keel_plan_destroy(stint->owned_plan);
}

static void unlink_follower(const keel_ship *ship) {
    keel_ship **link = &ship->leader->first_follower;
    while (*link != ship) {
        link = &(*link)->next_follower;
    }
    *link = ship->next_follower;
}

void keel_ship_destroy(keel_ship *ship) {
    if (ship) {
        ship->is_destroyed = true;
    }
    while (ship && ship->is_destroyed && !ship->first_follower) {
        keel_ship *leader = ship->leader;
        if (leader) {
            unlink_follower(ship);
        }
        for (size_t i = 0; i < ship->stint_count; i++) {
            release_stint(&ship->stints[i]);
        }
        keel_internal_free(ship->stints);
        keel_internal_free(ship);
        ship = leader;
    }
}

/* With no plan, the stint is in line. */
static keel_status add_stint(keel_ship *ship, struct stint stint, const keel_plan *plan,
                             keel_sailing sailing) {
    struct stint *stints = keel_internal_reserve(ship->stints, &ship->stint_capacity,
                                                 ship->stint_count + 1, sizeof *stints);
    if (!stints) {
        return KEEL_ERROR_NO_MEMORY;
    }
    ship->stints = stints;
    sailing.turn_radius = plan ? plan->turn_radius : 0;
    const keel_status status =
        plan ? keel_passage_create(plan->route, sailing, &stint.passage) : KEEL_OK;
    if (status == KEEL_OK) {
        stint.stop.time = stint.end_time = stint.end_track = HUGE_VAL;
        stints[ship->stint_count++] = stint;
    }
    return status;
}

static keel_status make_ship(struct stint first, const keel_plan *plan, keel_sailing sailing,
                             const keel_land *land, keel_ship **ship) {
    keel_ship *made = keel_internal_allocate(sizeof *made);
    if (!made) {
        return KEEL_ERROR_NO_MEMORY;
    }
    *made =
        (keel_ship){.land = land,
                    .memory = FIRST_MEMORY_SECONDS,
                    .forgotten_before = -HUGE_VAL,
                    .in_line_until = plan ? -HUGE_VAL : HUGE_VAL,
                    .mounts = {keel_mount_broadside(KEEL_LEFT), keel_mount_broadside(KEEL_RIGHT)},
                    .mount_count = 2};
    const keel_status status = add_stint(made, first, plan, sailing);
    if (status != KEEL_OK) {
        keel_ship_destroy(made);
        return status;
    }
    *ship = made;
    return KEEL_OK;
}

keel_status keel_ship_create_planned(const keel_plan *plan, keel_course course,
                                     const keel_land *land, keel_ship **ship) {
    if (ship) {
        *ship = NULL;
    }
    if (!ship || !plan) {
        return KEEL_ERROR_ARGUMENT;
    }
    struct stint first = {0};
    keel_route_at(plan->route, 0, &first.start);
    if (keel_route_length(plan->route) == 0) {
        const double degrees = course.plan.has_start_heading ? course.plan.start_heading : 0;
        if (!isfinite(degrees)) {
            return KEEL_ERROR_NOT_FINITE;
        }
        first.start.heading = xz_rounded(start_direction((struct ends){.start_heading = degrees}));
    }
    return make_ship(first, plan, course.sailing, land, ship);
}

keel_status keel_ship_create(const vec3s *points, size_t count, keel_course course,
                             const keel_land *land, keel_ship **ship) {
    if (!ship) {
        return KEEL_ERROR_ARGUMENT;
    }
    *ship = NULL;
    keel_plan *plan = NULL;
    keel_status status = keel_plan_create_clear(
        points, count, course.plan, course.keep_clear ? land : NULL, course.clearance, &plan);
    if (status == KEEL_OK) {
        status = keel_ship_create_planned(plan, course, land, ship);
    }
    if (status == KEEL_OK) {
        (*ship)->stints->owned_plan = plan;
    } else {
        keel_plan_destroy(plan);
    }
    return status;
}

keel_status keel_ship_create_follower(keel_ship *leader, double gap, keel_ship **ship) {
    if (ship) {
        *ship = NULL;
    }
    if (!isfinite(gap)) {
        return KEEL_ERROR_NOT_FINITE;
    }
    if (!ship || !leader || gap <= 0) {
        return KEEL_ERROR_ARGUMENT;
    }
    const keel_status status = make_ship((struct stint){.track = -HUGE_VAL}, NULL,
                                         keel_sailing_default(), leader->land, ship);
    if (status != KEEL_OK) {
        return status;
    }
    (*ship)->leader = leader;
    (*ship)->gap = gap;
    (*ship)->next_follower = leader->first_follower;
    leader->first_follower = *ship;
    for (keel_ship *ahead = leader; ahead; ahead = ahead->leader) {
        ahead->line_astern = larger(ahead->line_astern, gap);
        gap += ahead->gap;
    }
    return KEEL_OK;
}

keel_status keel_ship_set_memory(keel_ship *ship, double seconds) {
    if (!ship || !(seconds >= 0)) {
        return isnan(seconds) ? KEEL_ERROR_NOT_FINITE : KEEL_ERROR_ARGUMENT;
    }
    ship->memory = seconds;
    return KEEL_OK;
}

/* A ship that has left the line may lie on the track ahead for ever, and so may those behind it.
 * It knows the stints that had begun by then, and no later ones. */
static bool is_held_by_follower(const keel_ship *ship, const struct stint *stint) {
    for (const keel_ship *next = ship->first_follower; next; next = next->next_follower) {
        const struct stint *line = next->stints;
        const double left_at = isfinite(line->stop.time) ? line->stop.track : line->end_track;
        if (!line->passage && ((stint->time <= next->in_line_until &&
                                stint->end_track >= left_at - next->line_astern) ||
                               is_held_by_follower(next, stint))) {
            return true;
        }
    }
    return false;
}

/* A stint is needed while its time is remembered, or while a follower may be on its track. One with
 * no track of its own is needed only for the line astern of it, where no track leads up to it. */
static void forget_old_stints(keel_ship *ship, double time) {
    const double before = larger(time - ship->memory, ship->forgotten_before);
    if (ship->stints->end_time > before) {
        return;
    }
    const double oldest_track =
        keel_internal_headway(ship, before, before).track - ship->line_astern;
    size_t kept = 0;
    for (size_t i = 0; i < ship->stint_count; i++) {
        struct stint *stint = &ship->stints[i];
        const bool adds_nothing = kept > 0 && ship->stints[kept - 1].end_track == stint->end_track;
        if (stint->end_time <= before && (stint->end_track < oldest_track || adds_nothing) &&
            !is_held_by_follower(ship, stint)) {
            ship->forgotten_before = before; /* any earlier, a follower may have been on it */
            release_stint(stint);
        } else {
            ship->stints[kept++] = *stint;
        }
    }
    ship->stint_count = kept;
}

/* If the ship leaves a line by this order, an earlier one to a ship ahead would move it. */
static void record_order_time(keel_ship *ship, double time) {
    for (keel_ship *ahead = ship; ahead; ahead = is_in_line(ahead, time) ? ahead->leader : NULL) {
        ahead->earliest_order = larger(ahead->earliest_order, time);
    }
    ship->in_line_until = smaller(ship->in_line_until, time);
}

static keel_status motion_for_order(const keel_ship *ship, double time, keel_motion *motion) {
    const keel_status status = keel_ship_at(ship, time, motion);
    if (status != KEEL_OK) {
        return status;
    }
    return time >= ship->earliest_order ? KEEL_OK : KEEL_ERROR_ARGUMENT;
}

keel_status keel_plan_order(keel_pose from, const vec3s *points, size_t count, keel_course course,
                            const keel_land *land, keel_plan **plan) {
    const struct route_request request = {
        &(struct departure){from}, points, count, course, land, true};
    return plan ? keel_internal_plan(&request, plan) : KEEL_ERROR_ARGUMENT;
}

keel_status keel_ship_order_planned(keel_ship *ship, double time, const keel_plan *plan,
                                    keel_course course) {
    keel_motion now;
    keel_status status = plan ? motion_for_order(ship, time, &now) : KEEL_ERROR_ARGUMENT;
    if (status != KEEL_OK) {
        return status;
    }
    course.sailing.start_speed = now.speed;
    course.sailing.head_start = 0;
    const double track = keel_internal_headway(ship, time, time).track;
    status = add_stint(ship, (struct stint){time, track, .start = now.pose}, plan, course.sailing);
    if (status == KEEL_OK) {
        record_order_time(ship, time);
        struct stint *left = &ship->stints[ship->stint_count - 2];
        left->end_time = time;
        left->end_track = track;
        forget_old_stints(ship, time);
    }
    return status;
}

keel_status keel_ship_order(keel_ship *ship, double time, const vec3s *points, size_t count,
                            keel_course course) {
    keel_motion now;
    keel_plan *plan = NULL;
    keel_status status = motion_for_order(ship, time, &now);
    if (status == KEEL_OK) {
        status = keel_plan_order(now.pose, points, count, course, ship->land, &plan);
    }
    if (status == KEEL_OK) {
        status = keel_ship_order_planned(ship, time, plan, course);
    }
    if (status == KEEL_OK) {
        ship->stints[ship->stint_count - 1].owned_plan = plan;
    } else {
        keel_plan_destroy(plan);
    }
    return status;
}

keel_status keel_ship_stop(keel_ship *ship, double time, double acceleration) {
    keel_motion now;
    const keel_status status = !isfinite(acceleration) ? KEEL_ERROR_NOT_FINITE
                               : acceleration < 0      ? KEEL_ERROR_ARGUMENT
                                                       : motion_for_order(ship, time, &now);
    if (status != KEEL_OK) {
        return status;
    }
    struct stint *stint = &ship->stints[ship->stint_count - 1];
    if (isfinite(stint->stop.time)) {
        return KEEL_OK;
    }
    const struct headway headway = keel_internal_headway(ship, time, time);
    double room = headway.track_left;
    if (stint->passage && stint->passage->brakes) {
        /* It was to come to rest at this end, even if only to reverse. */
        room = now.returning ? now.distance : stint->passage->length - now.distance;
    }
    const double length =
        acceleration > 0 ? smaller(now.speed * now.speed / (2 * acceleration), room) : 0;
    record_order_time(ship, time);
    stint->stop = (struct braking){time, headway.track, now.speed, length,
                                   length > 0 ? 2 * length / now.speed : 0};
    return KEEL_OK;
}
