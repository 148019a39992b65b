/* A passage is a *track*, which says where each place is, and a *schedule*, which says at which
 * place the unit is at each time. A *place* is metres along the track. The ships of a line share
 * one track, and those on station share one schedule too, each with its own lag.
 *
 * Ways, tracks and schedules never change once made. Each counts its users. */
#ifndef KEEL_SAILING_H
#define KEEL_SAILING_H

#include <keel/land.h>
#include <keel/passage.h>

#include "../core/plane.h"
#include "../route/route_table.h"

/* Lengths and times come out a hair above or below round numbers; that must not cost a frame. */
#define HAIR 1e-10

/* ---- Where ---- */

/* A route with its ending, as legs counted from 0. A leg is the route sailed once, either way, and
 * then the turn that follows it, if any. */
struct way {
    long users;
    keel_route *route;
    keel_route *turns[2];  /* after even and odd legs, or NULL. A loop has one for both. */
    keel_ending at_end;    /* a route of no length stops */
    bool seamless;         /* each leg of a loop begins where the last one ended */
    double length;         /* of the route */
    double leg_lengths[2]; /* even and odd, with their turns */
    size_t mark_count;
    double marks[]; /* the distances at which its waypoints are passed */
};

struct handling {
    double speed, acceleration, turn_acceleration, turn_radius, rudder_length, clearance;
};

/* The part of a way that a track takes in. */
struct stint {
    struct way *way;
    double from, to; /* places; `to` is infinite on a way that repeats for ever */
    double origin;   /* the place of the way's own start */
    struct handling handling;
    uint32_t route; /* its number, or 0 if no order gave it */
    bool has_own_speed;
    bool is_wake; /* never sailed by a leader: laid for followers to start on */
};

/* Its first stint goes back to its way's start. Before that, it is the straight line astern. */
struct ship_track {
    long users;
    bool is_stopped; /* it ends where a stop does */
    bool jumps, slows_for_turns;
    double longest; /* leg */
    double extent;  /* no two places on its stints are farther apart */
    size_t count;
    struct stint stints[];
};

/* A place, as a point on one of a way's routes. A leg includes its far end. */
struct spot {
    const struct stint *stint;
    const struct way *way;
    const keel_route *route; /* the way's own or a turn; NULL astern of the track */
    double leg;              /* a whole number, which may be too large for any integer */
    double start, along;     /* the place at which the unit came onto that route, and since */
    bool returning, coming_about;
};

/* Each of these that makes something returns NULL when out of memory. */
struct way *keel_internal_new_way(const keel_route *route, const double *marks, size_t mark_count);
void keel_internal_measure_way(struct way *way);
void keel_internal_drop_way(struct way *way);

/* Gives a new way its ending, with the turns by which it comes about. `own_radius` is the ship's,
 * where the handling's is wider; or 0. */
keel_status keel_internal_end_way(struct way *way, keel_ending at_end, struct handling handling,
                                  double own_radius, const keel_land *land);

/* A track is made with room, has stints added, and is then finished. */
struct ship_track *keel_internal_new_track(size_t room);
struct stint *keel_internal_add_stint(struct ship_track *track, struct stint stint);
void keel_internal_finish_track(struct ship_track *track);
void keel_internal_drop_track(struct ship_track *track);

/* Adds the stints of `source` that reach into `places`, moved by `shift`. The first is left whole,
 * unless the track has others before it. */
void keel_internal_add_stretch(struct ship_track *track, const struct ship_track *source,
                               keel_stretch places, double shift);

struct spot keel_internal_spot_on_way(const struct way *way, double origin, double place);
struct spot keel_internal_spot(const struct ship_track *track, double place);

/* With no speed. */
keel_motion keel_internal_spot_motion(const struct spot *spot);

static inline keel_pose pose_on_track(const struct ship_track *track, double place) {
    const struct spot spot = keel_internal_spot(track, place);
    return keel_internal_spot_motion(&spot).pose;
}

/* The rate at which the heading really turns, where keel_route_curvature takes a mean. */
double keel_internal_turn_rate(const keel_route *route, double distance);

/* How far to each side that looks. */
static inline double turn_rate_reach(const keel_route *route) {
    return smaller(1e-4 * route->length, 0.02);
}

static inline const struct stint *last_stint(const struct ship_track *track) {
    return &track->stints[track->count - 1];
}

static inline bool way_repeats(const struct way *way) {
    return way->at_end != KEEL_END_STOP;
}

static inline bool is_odd_leg(double leg) {
    return floor(leg / 2) != leg / 2;
}

/* From the way's start. */
static inline double leg_start(const struct way *way, double leg) {
    return ceil(leg / 2) * way->leg_lengths[0] + floor(leg / 2) * way->leg_lengths[1];
}

static inline double legs_in_lap(const struct way *way) {
    return way->at_end == KEEL_END_PINGPONG ? 2 : 1;
}

/* A hair of a length, and more once a place's own rounding is larger than that. */
static inline double hair_of(double length, double origin, double place) {
    return HAIR * length + 4 * DBL_EPSILON * (fabs(origin) + fabs(place));
}

static inline bool is_reversed(const struct spot *spot) {
    return spot->returning && !spot->coming_about;
}

static inline double spot_distance(const struct spot *spot) {
    return is_reversed(spot) ? spot->route->length - spot->along : spot->along;
}

static inline double turn_rate_at(const struct spot *spot) {
    const double rate = spot->route ? keel_internal_turn_rate(spot->route, spot_distance(spot)) : 0;
    return is_reversed(spot) ? -rate : rate;
}

static inline vec3s heading_reversed(vec3s heading) {
    return (vec3s){{-heading.x, -heading.y, -heading.z}};
}

/* ---- When ---- */

/* From one knot to the next, the speed changes evenly. */
struct time_knot {
    double time, place, speed;
};

/* After its last knot, it keeps that speed, or else goes back to `lap_first` a lap farther on. */
struct schedule {
    long users;
    double origin, head_start; /* a knot's time is the clock's, less the one, plus the other */
    bool waits;                /* it ends at rest, but has not arrived */
    double top_speed;
    size_t count, lap_first; /* equal if it has no laps */
    struct time_knot knots[];
};

/* The way from one knot to the next, on the clock. With u = (time - from) × per_second, the unit is
 * u (linear + square × u) of its length on. */
struct run {
    double from, until, per_second, most_share;
    double place, length, linear, square;
    double speed, gain;
};

struct pace {
    double place, speed;
};

static inline struct pace run_pace(const struct run *run, double time) {
    const double share = clamped((time - run->from) * run->per_second, 0, run->most_share);
    const double sailed = run->length * (share * (run->linear + run->square * share));
    return (struct pace){smaller(run->place + sailed, DBL_MAX), run->speed + run->gain * share};
}

static inline const struct time_knot *last_knot(const struct schedule *schedule) {
    return &schedule->knots[schedule->count - 1];
}

static inline bool has_laps(const struct schedule *schedule) {
    return schedule->lap_first < schedule->count;
}

static inline bool comes_to_rest(const struct schedule *schedule) {
    return !has_laps(schedule) && last_knot(schedule)->speed == 0;
}

static inline double clock_time(const struct schedule *schedule, double knot_time) {
    return knot_time - schedule->head_start + schedule->origin;
}

/* Knots while they are gathered. It starts with the origin and head start, and all else zero. */
struct time_knots {
    double origin, head_start;
    struct time_knot *items;
    size_t count, capacity;
    size_t lap_first; /* this one and those before it are never merged away */
    bool repeats, waits, has_failed;
};

/* One more, that long after the last. */
void keel_internal_add_knot(struct time_knots *knots, double seconds, double place, double speed);

/* Frees the knots. */
struct schedule *keel_internal_new_schedule(struct time_knots *knots);
void keel_internal_drop_schedule(struct schedule *schedule);

struct run keel_internal_run(const struct schedule *schedule, double lag, double time);

/* The first time on the clock at which it is there; infinite if it never is. */
double keel_internal_time_at(const struct schedule *schedule, double place);

/* The place at which it is next at rest; infinite if it never is. */
double keel_internal_next_rest(const struct schedule *schedule, double time);

/* Evenly to rest at that rate, or harder if there is not the room; at once for a rate of 0. */
struct schedule *keel_internal_brake(double time, struct pace pace, double rate, double room);

/* `first`, with that lag, between those times; evenly on to `joint`, whose time is the clock's; and
 * from there `rest`, which it takes over. */
struct schedule *keel_internal_splice(const struct schedule *first, double lag, keel_stretch times,
                                      struct time_knot joint, struct schedule *rest);

/* ---- Both ---- */

struct keel_passage {
    struct ship_track *track; /* NULL for a unit that drifts */
    struct schedule *schedule;
    double lag;
    struct way *approach; /* or NULL: its own way to the track, which it meets at `entry` */
    double entry;

    /* A drift is from a pose, at a velocity, since a time. */
    keel_pose pose;
    vec3s velocity;
    double since;
};

/* For a copy of the struct. */
void keel_internal_share_passage(const keel_passage *passage);
void keel_internal_drop_passage(keel_passage *passage);

keel_status keel_internal_check_sailing(keel_sailing sailing);

/* For a passage with a track. */
struct spot keel_internal_passage_spot(const keel_passage *passage, double place);

static inline struct pace passage_pace(const keel_passage *passage, double time) {
    const struct run run = keel_internal_run(passage->schedule, passage->lag, time);
    return run_pace(&run, time);
}

static inline struct spot spot_at(const keel_passage *passage, double time) {
    return keel_internal_passage_spot(passage, passage_pace(passage, time).place);
}

/* These are for any passage, and a finite time. */
keel_motion keel_internal_motion(const keel_passage *passage, double time);
double keel_internal_top_speed(const keel_passage *passage, double time);

/* No later than its next jump, which a loop may have; infinite if there is none. */
double keel_internal_next_jump(const keel_passage *passage, double time);

/* When it leaves the leg or the stint that it is on; infinite if it never does. */
double keel_internal_leg_end(const keel_passage *passage, const struct spot *spot);

/* As keel_passage_passed, for the waypoints of all its routes. False from `take` ends it. */
typedef bool passing_taker(void *taker, const struct stint *stint, keel_passing passing);
void keel_internal_waypoints_passed(const keel_passage *passage, double from, double to,
                                    passing_taker *take, void *taker);

enum { MAX_LAGS_TIMED = 32 };

/* The ships that keep to a schedule astern of its own. It slows while any is in a turn; or with too
 * many to list, until the last is through. */
struct ships_astern {
    size_t count;
    double length;
    double lags[MAX_LAGS_TIMED];
};

static inline void add_ship_astern(struct ships_astern *astern, double gap) {
    astern->length += gap;
    if (astern->count++ < MAX_LAGS_TIMED) {
        astern->lags[astern->count - 1] = astern->length;
    }
}

struct timing {
    const keel_passage *path; /* for its track and approach */
    struct pace start;
    double origin, head_start;
    struct ships_astern astern;
    /* For a follower: its own two accelerations, and its speed as a multiple of the track's. */
    const struct handling *own;
    double unforeseen_to; /* up to this place, its station's speed may not allow for its turns */
};

/* The quickest passage that the limits allow. */
struct schedule *keel_internal_quickest(const struct timing *timing);

/* The schedule that closes on `station`, and then keeps to it. *merges is when it gets there. */
struct schedule *keel_internal_close_on(const struct timing *timing, const keel_passage *station,
                                        double *merges);

/* One unit and the land, or two units. */
struct watch {
    const keel_passage *passage, *other;
    const keel_land *land;
    double distance;   /* nearer than this is a hazard */
    double least_step; /* seconds, if a look as coarse as that will do */
};

/* Hands over each stretch of time in which there is one. */
typedef void hazard_taker(void *taker, keel_stretch times);
void keel_internal_watch(const struct watch *watch, keel_stretch times, hazard_taker *take,
                         void *taker);

#endif
