/* Each follower's way to its station: along the line's track if it is on that, and otherwise by an
 * approach of its own, which keeps clear of land and of the ships ahead if one of a few does. */
#include "../plan/planner.h"
#include "ship_state.h"

static const double CATCHING_UP = 1.25;

/* An approach is looked over for this long, in up to this many looks. */
static const double JOIN_WATCH_SECONDS = 600;
static const double JOIN_WATCH_LOOKS = 8192;

/* A follower, while its passage is worked out. */
struct follower {
    const keel_ship *ship;
    double time;
    keel_passage station; /* borrowed from the ship ahead */
    struct handling handling;
    bool is_watchful;
    bool is_behind_joiner; /* whose speed makes no allowance for this ship's turns */
    double place_in_line;  /* its station now, if all those ahead were on theirs */
};

/* Gives a passage, which has its track and any approach, the schedule that closes on the station.
 * Those astern of it that are in line will keep to that too, so it is within their limits. */
static keel_status close_up(const struct follower *follower, struct pace pace,
                            keel_passage *passage, double *merges) {
    struct handling own = follower->handling;
    struct timing timing = {passage, pace, follower->time, .own = &own};
    timing.unforeseen_to = follower->is_behind_joiner ? HUGE_VAL
                           : passage->approach        ? passage->entry
                                                      : -HUGE_VAL;
    for (const keel_ship *ship = follower->ship->astern; ship && ship->standing != STANDING_JOINING;
         ship = ship->astern) {
        const double rate = ship->course.sailing.acceleration;
        own.acceleration = rate > 0 && (rate < own.acceleration || own.acceleration == 0)
                               ? rate
                               : own.acceleration;
        if (!passage->approach) {
            add_ship_astern(&timing.astern, ship->gap);
        }
    }
    passage->schedule = keel_internal_close_on(&timing, &follower->station, merges);
    return passage->schedule ? KEEL_OK : KEEL_ERROR_NO_MEMORY;
}

static double last_station(const struct follower *follower) {
    const struct schedule *schedule = follower->station.schedule;
    return comes_to_rest(schedule) ? last_knot(schedule)->place - follower->station.lag : HUGE_VAL;
}

static bool has_room_to_stop(const struct follower *follower, struct pace pace) {
    const double rate = follower->handling.acceleration;
    return rate == 0 || pace.speed == 0 ||
           pace.speed / rate * pace.speed / 2 <= (last_station(follower) - pace.place) * 1.001;
}

/* Where the station will be when the ship can get there in a straight line; or later, if that is so
 * near that the ship might have to circle to meet it. Behind one that is still on its approach, the
 * station only marks time: the line will never be on that part of the track. */
static double first_entry(const struct follower *follower, vec3s from, double radius) {
    const keel_passage *station = &follower->station;
    double place = passage_pace(station, follower->time).place;
    const double speed =
        keel_internal_spot(station->track, place).stint->handling.speed * CATCHING_UP;
    double seconds = 0;
    double distance = 0;
    for (int i = 0; i < 12; i++) {
        distance = ground_distance(from, pose_on_track(station->track, place).position);
        if (speed == 0 || distance / speed < seconds + 0.5) {
            break;
        }
        seconds = smaller(distance / speed, JOIN_WATCH_SECONDS);
        place = passage_pace(station, follower->time + seconds).place;
    }
    const keel_passage *ahead = &follower->ship->ahead->passage;
    const double least = ahead->approach ? ahead->entry - follower->ship->gap : -HUGE_VAL;
    return smaller(larger(distance < 4 * radius ? place + 4 * radius : place, least),
                   last_station(follower));
}

static double danger_of(const struct follower *follower, const keel_passage *passage,
                        double merges) {
    const keel_ship *ship = follower->ship;
    const double enters = keel_internal_time_at(passage->schedule, passage->entry);
    const keel_stretch times = {
        follower->time, smaller(larger(merges, enters), follower->time + JOIN_WATCH_SECONDS)};
    struct watch watch = {passage, NULL, ship->land, follower->handling.clearance,
                          (times.to - times.from) / JOIN_WATCH_LOOKS};
    double danger = 0;
    keel_internal_watch(&watch, times, add_danger, &danger);
    watch.distance = smaller(KEEL_COLLISION_DISTANCE + 0.5, ship->gap * 0.99);
    for (const keel_ship *ahead = ship->ahead; ahead; ahead = ahead->ahead) {
        watch.other = &ahead->passage;
        keel_internal_watch(&watch, times, add_danger, &danger);
    }
    return danger;
}

static keel_status try_approach(const struct follower *follower, struct turn_request request,
                                double speed, keel_passage *passage, double *danger) {
    const struct spot spot = keel_internal_spot(passage->track, passage->entry);
    request.to = keel_internal_spot_motion(&spot).pose;
    request.to_curvature = request.rudder_length > 0 ? turn_rate_at(&spot) : 0;
    /* A way that is as short as the rounding of its ends would point anywhere. */
    const bool is_there = ground_distance(request.from.position, request.to.position) <
                              1e-3 + 4 * float_step(xz_reach(&request.to.position, 1)) &&
                          ground_distance(request.from.heading, request.to.heading) < 2e-3;
    struct chosen_turn turn = {.is_clear = true};
    struct pace pace = {passage->entry, speed};
    if (!is_there) {
        keel_status status = keel_internal_choose_turn(&request, &turn);
        status = way_along(status, turn.route, &passage->approach);
        if (status != KEEL_OK) {
            return status;
        }
        pace.place -= passage->approach->length;
    }
    double merges = HUGE_VAL;
    const keel_status status = close_up(follower, pace, passage, &merges);
    *danger = status == KEEL_OK && follower->is_watchful ? danger_of(follower, passage, merges)
                                                         : !turn.is_clear;
    /* Braking too hard counts for less than any hazard. */
    *danger += has_room_to_stop(follower, pace) ? 0 : 0.5;
    return status;
}

/* Tries entries to the track ahead and astern of the first, and then wider turns. */
static keel_status join_line(const struct follower *follower, keel_passage *best) {
    static const double WIDER[] = {0, 2 * SEA_ROOM, 5 * SEA_ROOM};
    const keel_passage *old = &follower->ship->passage;
    const keel_motion now = keel_internal_motion(old, follower->time);
    const double station = follower->place_in_line;
    const double distance = ground_distance(
        now.pose.position, pose_on_track(follower->station.track, station).position);
    const struct handling *own = &follower->handling;
    const double radius =
        own->turn_radius > 0 ? own->turn_radius : clamped(distance / 4, 0.5, FREE_RADIUS);
    struct turn_request request = {now.pose, .rudder_length = own->rudder_length,
                                   .land = follower->ship->land, .clearance = own->clearance,
                                   .is_lean = true};
    if (old->track && own->rudder_length > 0) {
        const struct spot spot = spot_at(old, follower->time);
        request.from_curvature = turn_rate_at(&spot);
    }
    const double first = first_entry(follower, now.pose.position, radius);
    const double step = larger(2 * radius, 3 * SEA_ROOM);
    const double entries[] = {first,
                              station,
                              first + step,
                              station - step,
                              first + 3 * step,
                              station - 3 * step,
                              first + 8 * step,
                              station - distance + step};
    const size_t count = sizeof entries / sizeof entries[0];
    double least = HUGE_VAL;
    keel_status status = KEEL_OK;
    for (size_t i = 0; i < 3 * count && least > 0 && status == KEEL_OK; i++) {
        const double last = last_station(follower);
        keel_passage tried = {follower->station.track, .entry = smaller(entries[i % count], last)};
        bool is_new = true;
        for (size_t k = 0; k < i % count; k++) {
            is_new &= smaller(entries[k], last) != tried.entry;
        }
        if (!is_new) {
            continue;
        }
        keel_internal_share_passage(&tried);
        request.radius = radius + WIDER[i / count];
        request.own_radius = i < count ? 0 : radius;
        double danger = 0;
        status = try_approach(follower, request, now.speed, &tried, &danger);
        if (status == KEEL_OK && (danger < least || !best->track)) {
            const keel_passage worse = *best;
            *best = tried;
            tried = worse;
            least = danger;
        }
        keel_internal_drop_passage(&tried);
    }
    return status;
}

/* Once one ship's station has moved, so have those of all astern of it. */
static keel_status find_passage(const struct follower *follower, const struct lead *lead,
                                bool *is_disturbed, keel_passage *made) {
    const keel_ship *ship = follower->ship;
    const keel_passage *old = &ship->passage;
    *is_disturbed |= ship->standing != STANDING_KEPT;
    if (ship->standing == STANDING_JOINING) {
        return join_line(follower, made);
    }
    if (ship->standing == STANDING_PLACED) {
        *made = follower->station;
        keel_internal_share_passage(made);
        return KEEL_OK;
    }
    struct pace pace = passage_pace(old, follower->time);
    const bool approaches = old->approach && pace.place < old->entry;
    const bool has_begun = !approaches || pace.place > old->entry - old->approach->length + 1e-6;
    const double entry = old->entry + lead->shift;
    pace.place += lead->shift;
    if (approaches ? entry > smaller(lead->kept_to, last_station(follower) + 1e-6) ||
                         (*is_disturbed && !(has_begun && has_room_to_stop(follower, pace)))
                   : pace.place > lead->kept_to) {
        *is_disturbed = true;
        return join_line(follower, made);
    }
    *made = follower->station;
    made->approach = approaches ? old->approach : NULL;
    made->entry = approaches ? entry : 0;
    const double off_station = pace.place - passage_pace(made, follower->time).place;
    if (approaches || follower->is_behind_joiner ||
        fabs(off_station) > 1e-7 + 1e-12 * fabs(pace.place)) {
        made->schedule = *is_disturbed ? NULL : old->schedule;
        made->lag = *is_disturbed ? 0 : old->lag;
    }
    keel_internal_share_passage(made);
    double merges = 0;
    return made->schedule ? KEEL_OK : close_up(follower, pace, made, &merges);
}

keel_status keel_internal_keep_stations(const struct change *change, const keel_ship *leader,
                                        const struct lead *lead, bool is_retimed) {
    const bool is_watchful = ships_in_line(leader) <= MAX_SHIPS_WATCHED;
    bool is_disturbed = is_retimed;
    bool is_behind_joiner = false;
    double place = passage_pace(&leader->passage, change->time).place;
    for (keel_ship *ship = leader->astern; ship; ship = ship->astern) {
        const keel_passage *ahead = &ship->ahead->passage;
        is_behind_joiner |= ahead->approach != NULL;
        place -= ship->gap;
        struct follower follower = {ship,
                                    change->time,
                                    {ahead->track, ahead->schedule, ahead->lag + ship->gap},
                                    handling_of(&ship->course),
                                    is_watchful,
                                    is_behind_joiner,
                                    place};
        follower.handling.speed = CATCHING_UP;
        keel_passage made = {0};
        const keel_status status = find_passage(&follower, lead, &is_disturbed, &made);
        keel_internal_drop_passage(status == KEEL_OK ? &ship->passage : &made);
        if (status != KEEL_OK) {
            return status;
        }
        ship->passage = made;
        ship->standing = STANDING_KEPT;
    }
    return KEEL_OK;
}
