#include "ship_track.h"

#include <keel/survey.h>

/* The last stint that began by `time` and before `track`, or else the first. Both only rise. */
static const struct stint *last_stint(const keel_ship *ship, double time, double track) {
    size_t low = 0;
    size_t high = ship->stint_count;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        const struct stint *stint = &ship->stints[middle];
        *(stint->time <= time && stint->track < track ? &low : &high) = middle;
    }
    return &ship->stints[low];
}

const struct stint *keel_internal_stint(const keel_ship *ship, double time) {
    return last_stint(ship, time, HUGE_VAL);
}

/* With speed v(1 - t / T), the distance is vt(1 - t / 2T). */
static struct headway braking_headway(const struct braking *stop, double time) {
    const double since = time - stop->time;
    if (since >= stop->duration) {
        return (struct headway){smaller(stop->track + stop->length, DBL_MAX), .arrived = true};
    }
    const double share = since / stop->duration;
    const double run = smaller(stop->speed * since * (1 - share / 2), stop->length);
    const double speed = stop->speed * (1 - share);
    return (struct headway){smaller(stop->track + run, DBL_MAX), speed, speed, stop->length - run};
}

/* For a ship that is not in line. */
static struct headway own_headway(const keel_ship *ship, double now, double time) {
    const struct stint *stint = keel_internal_stint(ship, now);
    const keel_passage *passage = stint->passage;
    if (stint->stop.time <= now) {
        return braking_headway(&stint->stop, time);
    }
    const struct progress progress =
        keel_internal_progress(passage, sailed_by(passage, time - stint->time));
    return (struct headway){
        smaller(stint->track + keel_internal_distance(passage, progress), DBL_MAX), progress.speed,
        larger(passage->first.start_speed, passage->sailing.speed),
        passage->stops ? passage->length - progress.along : HUGE_VAL,
        passage->stops && progress.along == passage->length};
}

/* A follower has no more track left than its leader, since it rests a gap short of it. */
struct headway keel_internal_headway(const keel_ship *ship, double now, double time) {
    now = smaller(now, time);
    double astern = 0;
    for (; is_in_line(ship, now); ship = ship->leader) {
        astern += ship->gap;
    }
    struct headway headway = own_headway(ship, now, time);
    headway.track -= astern;
    return headway;
}

/* A place on a passage; or, with none, a pose off any route. */
struct track_place {
    const keel_passage *passage;
    struct progress progress;
    keel_pose pose;
};

static struct track_place place_on_track(const keel_ship *ship, double now, double track);

static struct track_place place_in_stint(const keel_ship *ship, const struct stint *stint,
                                         double now, double track) {
    if (!stint->passage) {
        /* One that has left the line brakes along the track as it was to be then. */
        return place_on_track(ship->leader, smaller(now, stint->stop.time), track);
    }
    if (stint->passage->length == 0) {
        return (struct track_place){.pose = stint->start};
    }
    return (struct track_place){
        stint->passage, keel_internal_progress_at(stint->passage, larger(track - stint->track, 0))};
}

/* Track that it never had, or has forgotten, is a straight line astern of the next that it has. */
static struct track_place place_on_track(const keel_ship *ship, double now, double track) {
    while (is_in_line(ship, now)) {
        ship = ship->leader;
    }
    const struct stint *stint = last_stint(ship, now, track);
    stint += track > stint->end_track && stint->end_time <= now;
    if (track > stint->track || !stint->passage) {
        return place_in_stint(ship, stint, now, track);
    }
    const keel_pose start = stint->start;
    const struct xyz astern = xyz_step(xyz_of(start.position), xyz_of(start.heading),
                                       larger(track - stint->track, -KEEL_MAX_COORDINATE));
    return (struct track_place){.pose = {xyz_rounded(astern), start.heading}};
}

/* Whether the passage alone says where the ship is. */
static bool is_under_way(const struct stint *stint, double now) {
    return stint->passage && stint->passage->length > 0 && now < stint->stop.time;
}

keel_status keel_internal_check_time(const keel_ship *ship, double time) {
    if (!ship || !isfinite(time)) {
        return ship ? KEEL_ERROR_NOT_FINITE : KEEL_ERROR_ARGUMENT;
    }
    while (time >= ship->forgotten_before && is_in_line(ship, time)) {
        ship = ship->leader;
    }
    return time < ship->forgotten_before ? KEEL_ERROR_ARGUMENT : KEEL_OK;
}

keel_status keel_ship_forecast(const keel_ship *ship, double now, double time,
                               keel_motion *motion) {
    const keel_status status = !motion ? KEEL_ERROR_ARGUMENT
                               : isfinite(now) && isfinite(time)
                                   ? keel_internal_check_time(ship, smaller(now, time))
                                   : KEEL_ERROR_NOT_FINITE;
    if (status != KEEL_OK) {
        return status;
    }
    now = smaller(now, time);
    const struct stint *stint = keel_internal_stint(ship, now);
    if (is_under_way(stint, now)) {
        return keel_passage_at(stint->passage, time - stint->time, motion);
    }
    const struct headway headway = keel_internal_headway(ship, now, time);
    const struct track_place place = place_in_stint(ship, stint, now, headway.track);
    *motion = place.passage ? keel_internal_motion(place.passage, place.progress)
                            : (keel_motion){place.pose};
    motion->speed = headway.speed;
    motion->arrived = headway.arrived;
    return KEEL_OK;
}

keel_status keel_ship_at(const keel_ship *ship, double time, keel_motion *motion) {
    return keel_ship_forecast(ship, time, time, motion);
}

keel_status keel_ship_curvature(const keel_ship *ship, double time, double *curvature) {
    const keel_status status =
        curvature ? keel_internal_check_time(ship, time) : KEEL_ERROR_ARGUMENT;
    if (status != KEEL_OK) {
        return status;
    }
    const struct stint *stint = keel_internal_stint(ship, time);
    if (is_under_way(stint, time)) {
        return keel_passage_curvature(stint->passage, time - stint->time, curvature);
    }
    const struct track_place place =
        place_in_stint(ship, stint, time, keel_internal_headway(ship, time, time).track);
    *curvature = 0;
    return place.passage ? keel_internal_curvature(place.passage, place.progress, curvature)
                         : KEEL_OK;
}

double keel_ship_arrival(const keel_ship *ship) {
    if (!ship) {
        return NAN;
    }
    const struct stint *stint = &ship->stints[ship->stint_count - 1];
    if (isfinite(stint->stop.time)) {
        return stint->stop.time + stint->stop.duration;
    }
    return stint->passage ? stint->time + keel_passage_arrival(stint->passage)
                          : keel_ship_arrival(ship->leader);
}

const keel_passage *keel_ship_passage(const keel_ship *ship) {
    return ship ? ship->stints[ship->stint_count - 1].passage : NULL;
}
