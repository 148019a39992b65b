/* The track that a line shares: what lies astern of its leader's start, and how it comes about.
 *
 * What the user draws is sailed as drawn. What is chosen here keeps clear of land, and of the line
 * itself, where one of a few plain choices does. */
#include "../plan/planner.h"
#include "ship_state.h"

enum { MAX_LAGS = 256, MAX_CLEARING_STEPS = 1 << 15, WAKE_BEARINGS = 23, WAKE_RADII = 4 };

static void replace_track(struct ship_track **track, struct ship_track *made, bool is_stopped) {
    made->is_stopped = is_stopped;
    keel_internal_finish_track(made);
    keel_internal_drop_track(*track);
    *track = made;
}

static keel_status straight_way(keel_pose from, vec3s to, struct way **way) {
    const vec3s control[] = {from.position, from.position, to, to};
    keel_route *route = NULL;
    const keel_status status = keel_internal_route_from(
        (struct route_source){SOURCE_CUBICS, control, 4, .facing = xz_unit(xz_of(from.heading))},
        &route);
    return way_along(status, route, way);
}

/* Puts a way, which it takes over, before that place of a track, in place of what was there. If the
 * place is astern of the track's stints, the straight line from there becomes one. */
static keel_status put_way_before(struct ship_track **track, double place, struct way *way,
                                  bool is_wake) {
    const struct ship_track *old = *track;
    const double start = old->stints->from;
    struct way *straight = NULL;
    const keel_status status =
        place < start
            ? straight_way(pose_on_track(old, place), pose_on_track(old, start).position, &straight)
            : KEEL_OK;
    struct ship_track *made = status == KEEL_OK ? keel_internal_new_track(old->count + 2) : NULL;
    if (made) {
        const struct stint next = *keel_internal_spot(old, place).stint;
        const double from = place - way->length;
        keel_internal_add_stint(made, (struct stint){way, from, place, from, next.handling,
                                                     next.route, next.has_own_speed, is_wake});
        if (straight) {
            keel_internal_add_stint(made, (struct stint){straight, place, start, place,
                                                         next.handling, .is_wake = true});
        }
        keel_internal_add_stretch(made, old, (keel_stretch){place, HUGE_VAL}, 0);
        if (last_stint(made)->way != last_stint(old)->way) {
            keel_internal_add_stint(made, *last_stint(old))->from = last_stint(old)->to;
        }
        replace_track(track, made, old->is_stopped);
    }
    keel_internal_drop_way(straight);
    keel_internal_drop_way(way);
    return made || status != KEEL_OK ? status : KEEL_ERROR_NO_MEMORY;
}

static keel_status give_track_at_rest(keel_ship *ship, double time) {
    const keel_pose pose = keel_internal_motion(&ship->passage, time).pose;
    keel_passage made = {keel_internal_new_track(1),
                         keel_internal_brake(time, (struct pace){0}, 0, 0)};
    struct way *way = NULL;
    const keel_status status = made.track && made.schedule ? straight_way(pose, pose.position, &way)
                                                           : KEEL_ERROR_NO_MEMORY;
    if (status == KEEL_OK) {
        keel_internal_add_stint(made.track,
                                (struct stint){way, .handling = handling_of(&ship->course)});
        keel_internal_finish_track(made.track);
        ship->passage = made;
    } else {
        keel_internal_drop_passage(&made);
    }
    keel_internal_drop_way(way);
    return status;
}

keel_status keel_internal_take_lead(const struct change *change, keel_ship *ship) {
    keel_passage *passage = &ship->passage;
    if (!passage->track) {
        return give_track_at_rest(ship, change->time);
    }
    struct way *approach = passage->approach;
    passage->approach = NULL;
    if (!approach || passage_pace(passage, change->time).place >= passage->entry) {
        keel_internal_drop_way(approach);
        return KEEL_OK;
    }
    for (keel_ship *follower = ship->astern; follower; follower = follower->astern) {
        follower->standing = STANDING_JOINING;
    }
    return put_way_before(&passage->track, passage->entry, approach, false);
}

/* The oldest place that a follower is on, or is making for. */
static double rearmost_follower(const keel_ship *leader, double time) {
    double rearmost = HUGE_VAL;
    for (const keel_ship *ship = leader->astern; ship; ship = ship->astern) {
        const keel_passage *passage = &ship->passage;
        if (ship->standing != STANDING_JOINING && ship->standing != STANDING_PLACED) {
            const double place = passage_pace(passage, time).place;
            rearmost = smaller(rearmost, passage->approach ? larger(place, passage->entry) : place);
        }
    }
    return rearmost;
}

double keel_internal_rearmost_place(const keel_ship *leader, double time) {
    return smaller(passage_pace(&leader->passage, time).place - length_of_line(leader),
                   rearmost_follower(leader, time));
}

/* Each of two ships sails no farther than the leader does, so they close at twice that at most. */
static bool clears_at_lag(const struct ship_track *track, keel_stretch places, double lag,
                          double distance) {
    const double least = smaller(distance, (lag + KEEL_COLLISION_DISTANCE) / 2);
    double place = places.from;
    for (int i = 0; i < MAX_CLEARING_STEPS && lag > KEEL_COLLISION_DISTANCE + 0.1; i++) {
        const double margin = ground_distance(pose_on_track(track, place).position,
                                              pose_on_track(track, place - lag).position) -
                              least;
        if (margin < 0 || place >= places.to) {
            return margin >= 0;
        }
        place = smaller(place + larger(margin / 2, 0.02), places.to);
    }
    return true;
}

/* Any two ships come as near as the leader would to one that far astern of it. */
bool keel_internal_line_clears_itself(const keel_ship *leader, const struct ship_track *track,
                                      keel_stretch places, double distance) {
    double lags[MAX_LAGS];
    size_t count = 0;
    size_t watched = 0;
    for (const keel_ship *first = leader; first && watched++ < MAX_SHIPS_WATCHED;
         first = first->astern) {
        double lag = 0;
        size_t known = 0;
        for (const keel_ship *ship = first->astern; ship && count < MAX_LAGS; ship = ship->astern) {
            lag += ship->gap;
            while (known < count && lags[known] != lag) {
                known++;
            }
            if (known == count && !clears_at_lag(track, places, lag, distance)) {
                return false;
            }
            lags[known] = lag;
            count += known == count;
        }
    }
    return true;
}

/* On a lap that is late enough for the whole line to be on the way. */
static keel_status clears_coming_about(const keel_ship *leader, struct way *way, double distance,
                                       bool *clears) {
    struct ship_track *track = keel_internal_new_track(1);
    if (!track) {
        return KEEL_ERROR_NO_MEMORY;
    }
    keel_internal_add_stint(track, (struct stint){way, 0, HUGE_VAL});
    const double length = length_of_line(leader);
    const double lap = 2 * ceil(length / leg_start(way, 2));
    *clears = true;
    for (int leg = 0; *clears && leg < legs_in_lap(way); leg++) {
        const keel_stretch places = {leg_start(way, lap + leg) + way->length,
                                     leg_start(way, lap + leg + 1) + length};
        *clears = keel_internal_line_clears_itself(leader, track, places, distance);
    }
    keel_internal_drop_track(track);
    return KEEL_OK;
}

/* The stint's way with wider turns, or NULL if that is of no use. A line that ping-pongs never
 * meets itself head on once the turn is longer than it is. */
static keel_status widen_way(const keel_ship *leader, const struct stint *stint,
                             struct way **wide) {
    const struct way *way = stint->way;
    const double widest = (length_of_line(leader) + 4 * SEA_ROOM) / 4;
    struct handling handling = stint->handling;
    bool clears = false;
    keel_status status =
        clears_coming_about(leader, stint->way, KEEL_COLLISION_DISTANCE + 0.05, &clears);
    *wide = NULL;
    while (status == KEEL_OK && !clears && handling.turn_radius < widest) {
        handling.turn_radius = larger(handling.turn_radius * 1.2, SEA_ROOM / 2);
        keel_internal_drop_way(*wide);
        *wide = keel_internal_new_way(way->route, way->marks, way->mark_count);
        status = *wide ? keel_internal_end_way(*wide, way->at_end, handling,
                                               stint->handling.turn_radius, leader->land)
                       : KEEL_ERROR_NO_MEMORY;
        status = status == KEEL_OK ? clears_coming_about(leader, *wide, SEA_ROOM, &clears) : status;
    }
    if (*wide && (status != KEEL_OK || (!clears && way->at_end != KEEL_END_PINGPONG) ||
                  (*wide)->leg_lengths[0] == way->leg_lengths[0])) {
        keel_internal_drop_way(*wide);
        *wide = NULL;
    }
    return status;
}

/* A turn that the leader has begun stays as it is. */
static keel_status widen_turns(const keel_ship *leader, struct lead *lead) {
    const struct ship_track *track = lead->track;
    struct stint stint = *last_stint(track);
    const struct way *way = stint.way;
    struct way *wide = NULL;
    const keel_status status =
        stint.to == HUGE_VAL && (way->at_end == KEEL_END_PINGPONG || way->turns[0])
            ? widen_way(leader, &stint, &wide)
            : KEEL_OK;
    struct ship_track *made = wide ? keel_internal_new_track(track->count + 1) : NULL;
    if (made) {
        const double place = larger(lead->pace.place, stint.from);
        const struct spot spot = keel_internal_spot_on_way(way, stint.origin, place);
        const double leg = spot.leg + spot.coming_about;
        const double start = stint.origin + leg_start(way, leg);
        stint.from = larger(start, stint.from);
        stint.origin = start - (is_odd_leg(leg) ? wide->leg_lengths[0] : 0);
        stint.way = wide;
        if (track->count > 1 || stint.from > track->stints->from) {
            keel_internal_add_stretch(made, track, (keel_stretch){-HUGE_VAL, stint.from}, 0);
        }
        keel_internal_add_stint(made, stint);
        replace_track(&lead->track, made, false);
        lead->kept_to = smaller(lead->kept_to, larger(place, start));
        keel_internal_drop_schedule(lead->schedule);
        lead->schedule = NULL;
    }
    keel_internal_drop_way(wide);
    return wide && !made ? KEEL_ERROR_NO_MEMORY : status;
}

/* A way to that pose from `length` astern: straight if that is clear, or else from a bearing that
 * is more and more to one side, by a tighter and tighter turn. NULL if none is clear. */
static keel_status find_wake(struct turn_request request, double length, struct way **wake) {
    const double radius = request.radius;
    const struct xz bow = xz_unit(xz_of(request.to.heading));
    /* The rudder goes over on the way, which turns the ship by about this much. */
    const double lead_in = clamped(1.25 * request.to_curvature * request.rudder_length, -1.5, 1.5);
    for (int i = 0; i < WAKE_BEARINGS * (radius > 0 ? 1 : WAKE_RADII); i++) {
        const int bearing = i % WAKE_BEARINGS;
        const int steps = (bearing + 1) / 2;
        const double swing = (bearing % 2 ? steps : -steps) * HALF_TURN / 12 + lead_in;
        const double turn = fabs(swing);
        const double side = swing > 0 ? 1 : -1;
        const struct xz heading = xz_rotated(bow, -side * turn);
        request.radius = radius > 0 ? radius : ldexp(2 * FREE_RADIUS, -(i / WAKE_BEARINGS));
        /* A little wider than it need be, so that rounding never asks for a circle. */
        const double aside = side * (request.radius * 1.02 + request.rudder_length / 2);
        const struct xz centre = xz_step(xz_of(request.to.position), xz_left(bow), aside);
        const struct xz turns_at = xz_step(centre, xz_left(heading), -aside);
        const double straight =
            larger(length - turn * request.radius, 0) + 3 * request.rudder_length + 1;
        request.from =
            (keel_pose){xz_rounded(xz_step(turns_at, heading, -straight)), xz_rounded(heading)};
        request.from.position.y = request.to.position.y;
        struct chosen_turn way = {0};
        const keel_status status = keel_internal_choose_turn(&request, &way);
        if (status != KEEL_OK || way.is_clear) {
            return way_along(status, way.route, wake);
        }
        keel_route_destroy(way.route);
    }
    return KEEL_OK;
}

/* Whether the track is aground between those places, which are sailed at 1 m/s to find out. */
static keel_status is_track_aground(const struct turn_request *shore, struct ship_track *track,
                                    keel_stretch places, double *danger) {
    places.from = larger(places.from, places.to - KEEL_MAX_COORDINATE);
    struct time_knots knots = {0};
    keel_internal_add_knot(&knots, 0, 0, 1);
    const keel_passage passage = {track, keel_internal_new_schedule(&knots), -places.from};
    if (passage.schedule) {
        keel_internal_watch(&(struct watch){&passage, NULL, shore->land, shore->clearance},
                            (keel_stretch){0, places.to - places.from}, add_danger, danger);
    }
    keel_internal_drop_schedule(passage.schedule);
    return passage.schedule ? KEEL_OK : KEEL_ERROR_NO_MEMORY;
}

/* Where stations lie astern of all that the leader has sailed. What a ship is on stays as it is,
 * unless the whole line has only just been placed. */
static keel_status lay_wake(const struct change *change, const keel_ship *leader,
                            struct lead *lead) {
    struct turn_request request = {.land = leader->land, .is_lean = true};
    bool is_new = leader->placed_at == change->time;
    for (const keel_ship *ship = leader->astern; ship; ship = ship->astern) {
        const struct handling own = handling_of(&ship->course);
        is_new &= ship->placed_at == change->time;
        request.radius = larger(request.radius, own.turn_radius);
        request.rudder_length = larger(request.rudder_length, own.rudder_length);
        request.clearance = larger(request.clearance, own.clearance);
    }
    const struct stint *first = lead->track->stints;
    while (is_new && first->is_wake && first < last_stint(lead->track)) {
        first++;
    }
    const keel_stretch places = {
        lead->pace.place - length_of_line(leader),
        is_new ? first->from
               : smaller(first->from, rearmost_follower(leader, change->time) + lead->shift)};
    if (!(places.from < places.to)) {
        return KEEL_OK;
    }
    double danger = 0;
    keel_status status = is_track_aground(&request, lead->track, places, &danger);
    const struct spot spot = keel_internal_spot(lead->track, places.to);
    request.to_curvature = request.rudder_length > 0 ? turn_rate_at(&spot) : 0;
    /* No rudder could go from a straight line into a track that begins in a turn. */
    const bool begins_in_turn = fabs(request.to_curvature) * request.radius > 0.02;
    struct way *wake = NULL;
    if (danger > 0 || begins_in_turn) {
        request.to = keel_internal_spot_motion(&spot).pose;
        status = find_wake(request, places.to - places.from, &wake);
    }
    return wake ? put_way_before(&lead->track, places.to, wake, true) : status;
}

/* A time shortly before its last braking, at which its speed does not jump. */
static double before_last_braking(const struct schedule *schedule) {
    const struct time_knot *knot = last_knot(schedule);
    while (knot > schedule->knots &&
           (knot[-1].speed > knot->speed || knot[-1].time == knot->time)) {
        knot--;
    }
    return knot > schedule->knots ? clock_time(schedule, (knot[-1].time + knot->time) / 2)
                                  : -HUGE_VAL;
}

/* A track that is only added to changes nothing before the last braking. So a long queue is not
 * timed all over again for each route that joins it. */
static struct schedule *time_lead(const keel_ship *leader, const struct lead *lead, double time) {
    const keel_passage *old = &leader->passage;
    const keel_passage path = {lead->track};
    struct timing timing = {&path, lead->pace, time, lead->head_start};
    for (const keel_ship *ship = leader->astern; ship; ship = ship->astern) {
        add_ship_astern(&timing.astern, ship->gap);
    }
    if (lead->only_adds && comes_to_rest(old->schedule) && !old->schedule->waits) {
        timing.origin = larger(before_last_braking(old->schedule), time);
    }
    if (timing.origin == time) {
        return keel_internal_quickest(&timing);
    }
    timing.start = passage_pace(old, timing.origin);
    timing.start.place += lead->shift;
    return keel_internal_splice(
        old->schedule, old->lag - lead->shift, (keel_stretch){time, timing.origin},
        (struct time_knot){timing.origin, timing.start.place, timing.start.speed},
        keel_internal_quickest(&timing));
}

keel_status keel_internal_lead(const struct change *change, keel_ship *leader, struct lead lead) {
    keel_status status = leader->astern ? widen_turns(leader, &lead) : KEEL_OK;
    if (status == KEEL_OK && leader->astern) {
        status = lay_wake(change, leader, &lead);
    }
    const bool is_retimed = !lead.schedule || lead.schedule != leader->passage.schedule;
    keel_passage made = {lead.track, lead.schedule, is_retimed ? 0 : leader->passage.lag};
    if (status == KEEL_OK && !made.schedule) {
        made.schedule = time_lead(leader, &lead, change->time);
        status = made.schedule ? KEEL_OK : KEEL_ERROR_NO_MEMORY;
    }
    keel_internal_drop_passage(&leader->passage);
    leader->passage = made;
    leader->standing = STANDING_SETTLED;
    return status == KEEL_OK ? keel_internal_keep_stations(change, leader, &lead, is_retimed)
                             : status;
}
