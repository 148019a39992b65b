/* A unit sailing a route: where it is, and how fast, at any time. */
#ifndef KEEL_PASSAGE_H
#define KEEL_PASSAGE_H

#include <keel/base.h>
#include <keel/route.h>

KEEL_BEGIN_DECLS

typedef enum keel_ending { KEEL_END_STOP, KEEL_END_LOOP, KEEL_END_PINGPONG } keel_ending;

/* The unit goes from start_speed to speed at the acceleration. Where it must stop, or reverse on
 * the spot, or where the route doubles back, it brakes at that rate to rest exactly there, or
 * harder if it started too fast for that. It doesn't brake to loop, or to come about by a turn. A
 * ring, whose ends meet with one heading, loops with no turn. So does a route whose ends are within
 * 0.1% of its length and 1°, if the turn between them would be a circle. */
typedef struct keel_sailing {
    double speed;        /* above 0 */
    double acceleration; /* above 0; or 0, to change speed at once */
    double start_speed;  /* at least 0; used with an acceleration */
    double head_start;   /* at least 0: seconds already sailed at time 0 */
    keel_ending at_end;
    double turn_radius; /* above 0, the unit comes about by a turn instead of jumping or flipping */
} keel_sailing;

typedef struct keel_motion {
    keel_pose pose; /* facing the way it sails */
    double speed;
    double distance;   /* along the route; it holds its value while coming about */
    bool returning;    /* on a ping-pong's way back, and the turn that follows it */
    bool coming_about; /* on the turn between two legs */
    bool arrived;      /* at rest for good */
} keel_motion;

/* A mark on the route, passed at a time. */
typedef struct keel_passing {
    size_t mark;
    double time;
} keel_passing;

/* What a unit is sailing by. For a follower these are its line's. */
typedef struct keel_helm {
    size_t route; /* a fleet numbers routes from 1, in the order that it is given them; or 0 */
    double ordered_speed, acceleration, turn_acceleration, turn_radius, rudder_length;
} keel_helm;

/* Never changes once made, so threads may share one. A fleet's unit has one too, on the fleet's
 * clock. That may take in several routes, of which "the route" below is the last. */
typedef struct keel_passage keel_passage;

/* 10 m/s at once, to a stop at the end. */
KEEL_API keel_sailing keel_sailing_default(void);

/* After an error, here and below, the result is NULL. */
KEEL_API keel_status keel_passage_create(const keel_route *route, keel_sailing sailing,
                                         keel_passage **passage);

/* One of your own, however long the first lasts. It shares the first's memory. */
KEEL_API keel_status keel_passage_copy(const keel_passage *passage, keel_passage **copy);

/* Accepts NULL. */
KEEL_API void keel_passage_destroy(keel_passage *passage);

/* Allocates nothing. Before it set out, the unit waits at the start. A leg
 * includes its far end, and a time within 1e-10 of a leg from that end is at it. On a route of no
 * length the unit has arrived, whatever the ending. */
KEEL_API keel_status keel_passage_at(const keel_passage *passage, double time, keel_motion *motion);

/* keel_route_curvature at that time, as the unit sails: its sign flips on the way back, and it is
 * the turn's while coming about. */
KEEL_API keel_status keel_passage_curvature(const keel_passage *passage, double time,
                                            double *curvature);

KEEL_API keel_status keel_passage_helm(const keel_passage *passage, double time, keel_helm *helm);

/* The turn by which it comes about at the route's end, or after the way back. NULL if it has none.
 */
KEEL_API const keel_route *keel_passage_turn(const keel_passage *passage, bool returning);

/* When the unit comes to rest, or else first reaches the route's end; below 0 if its head start
 * took it past. This and the next two give NaN for NULL. */
KEEL_API double keel_passage_arrival(const keel_passage *passage);

/* Seconds for one whole lap once up to speed, turns and any way back included; 0 if it stops. */
KEEL_API double keel_passage_period(const keel_passage *passage);

/* When it is first at `distance`, outward or on the way back; below 0 within its head start.
 * The distance is clamped to the route. With no way back, the time on it is infinite. */
KEEL_API double keel_passage_time_at(const keel_passage *passage, double distance, bool returning);

/* The marks (rising distances, such as a plan's `passed_at`) passed after `from` and up to `to`, in
 * order of time. Writes at most `capacity`, and sets *count to how many it wrote.
 *
 * Frames that share their ends report each passing once; a mark at the very start needs a `from`
 * before the unit set out. A ping-pong's ends count once, on reaching them, and so does a ring's
 * seam, even with a mark at both ends. After 2^48 legs the result is KEEL_ERROR_TOO_LARGE. */
KEEL_API keel_status keel_passage_passed(const keel_passage *passage, const double *marks,
                                         size_t mark_count, double from, double to,
                                         keel_passing *passings, size_t capacity, size_t *count);

KEEL_END_DECLS

#endif
