/* A battle: its units, its clock and their orders.
 *
 *     once:          keel_fleet_create, keel_fleet_add
 *     for an order:  keel_fleet_order or keel_fleet_queue
 *     each frame:    keel_fleet_step, then keel_fleet_motion and keel_fleet_events
 *
 * The same calls give the same bits on every platform. After an error the fleet is as it was.
 * Fleets share nothing that changes, so each can have a thread, and threads may share the calls
 * that take a const fleet. */
#ifndef KEEL_FLEET_H
#define KEEL_FLEET_H

#include <keel/base.h>
#include <keel/course.h>
#include <keel/land.h>
#include <keel/mount.h>

#include <stdint.h>

KEEL_BEGIN_DECLS

typedef struct keel_fleet keel_fleet;

/* A value to store and send. It outlasts a save. Once its unit is gone, it is KEEL_ERROR_NO_UNIT in
 * every call, for ever. */
typedef uint64_t keel_unit;

#define KEEL_NO_UNIT ((keel_unit)0)

/* `land` may be NULL, and must outlast the fleet. The clock starts at 0. After an error, here and
 * wherever something is made, the result is NULL or KEEL_NO_UNIT. */
KEEL_API keel_status keel_fleet_create(const keel_land *land, keel_fleet **fleet);

/* Accepts NULL. */
KEEL_API void keel_fleet_destroy(keel_fleet *fleet);

/* A unit that is at rest there from now on, with two broadsides. */
KEEL_API keel_status keel_fleet_add(keel_fleet *fleet, keel_pose pose, keel_course course,
                                    keel_unit *unit);

/* Guns that engaged it hold fire. The ship astern closes up to the gap that it kept; or, if this
 * one led, sails on along its route. */
KEEL_API keel_status keel_fleet_remove(keel_fleet *fleet, keel_unit unit);

/* ---- Orders ---- */

typedef enum keel_order_kind {
    KEEL_ORDER_ROUTE,
    KEEL_ORDER_STOP,
    KEEL_ORDER_SPEED,
    KEEL_ORDER_FOLLOW,
    KEEL_ORDER_ENGAGE,
    KEEL_ORDER_SINK
} keel_order_kind;

/* Plain data, copied when it is given. Start from one of the calls below. */
typedef struct keel_order {
    keel_order_kind kind;
    /* For setting a battle up. A unit is put at its route's start, with the course's start heading,
     * start speed and head start; or on station behind its leader. */
    bool places;
    bool has_course;    /* a route uses `course`, in place of the unit's */
    keel_course course; /* in which a speed of 0 is the unit's speed */
    const vec3s *points;
    size_t count;
    keel_unit other; /* the leader, or the enemy */
    double speed, gap;
    /* NULL, or a plan from keel_fleet_preview. If the order would give that very plan, it is not
     * planned again. The result is the same either way. */
    const keel_plan *preview;
} keel_order;

/* From where the unit is, in its heading and at its speed. One point is a plain move, and
 * KEEL_MODE_CURVES takes 3n. A closed route comes back to that position and heading. A leader's
 * line comes along. A follower leaves alone, and the line closes. */
KEEL_API keel_order keel_order_route(const vec3s *points, size_t count);

/* Brakes to rest along its track at the route's acceleration, or harder where that ends first.
 * Ships astern stop behind it, and it leads them from then on. */
KEEL_API keel_order keel_order_stop(void);

/* The unit's speed, for the present route and later ones that have none of their own. 0 waits on
 * the route until another is given. A follower keeps to its line's speed while it is in line. */
KEEL_API keel_order keel_order_speed(double speed);

/* Sails to a station `gap` (above 0) astern of the leader along its track, or to the next free one
 * astern of that. It keeps its own radius and acceleration, and catches up at up to 1.25 times the
 * line's speed. A leader brings its line. KEEL_ERROR_LEADER if `leader` is in that line, or is one
 * that the game moves. */
KEEL_API keel_order keel_order_follow(keel_unit leader, double gap);

/* KEEL_NO_UNIT holds fire. */
KEEL_API keel_order keel_order_engage(keel_unit enemy);

/* keel_fleet_remove, as data. */
KEEL_API keel_order keel_order_sink(void);

/* In force from the fleet's present time. A route, a stop or a follow empties the queue. */
KEEL_API keel_status keel_fleet_order(keel_fleet *fleet, keel_unit unit, keel_order order);

#define KEEL_MAX_QUEUED 1000

/* Puts a route after the present one and any that are queued; after a loop, at the end of the lap.
 * The unit no longer brakes for the joint. Other kinds of order are KEEL_ERROR_ARGUMENT. */
KEEL_API keel_status keel_fleet_queue(keel_fleet *fleet, keel_unit unit, keel_order order);

/* One order for many units. For a route they form a line, `order.gap` apart (0 is 30 m), and its
 * leader sails it. `units` is then sorted into that line's order, the one that crosses least. */
KEEL_API keel_status keel_fleet_order_many(keel_fleet *fleet, keel_unit *units, size_t count,
                                           keel_order order);

/* The plan that a route order would give, ordered now or queued, with nothing changed. Its point 0
 * is where the unit sets off, unless the order `places`. Release it with keel_plan_destroy. */
KEEL_API keel_status keel_fleet_preview(const keel_fleet *fleet, keel_unit unit, keel_order order,
                                        bool queued, keel_plan **plan);

/* For a unit that the game moves itself: it is at that pose now, and keeps that velocity until the
 * next call, or a route or follow order. It leaves any line. Otherwise this allocates nothing. */
KEEL_API keel_status keel_fleet_move(keel_fleet *fleet, keel_unit unit, keel_pose pose,
                                     vec3s velocity);

/* ---- A frame ---- */

/* Fires each gun that bears and is loaded, at the present time, and then runs the clock on by
 * `seconds` (at least 0). Allocates nothing. The clock counts whole 705,600,000ths of a second, for
 * up to 400 years, so steps of 1/24, 1/30, 1/50, 1/60, 1/120, 1/144 or 1/1000 s add up exactly. */
KEEL_API keel_status keel_fleet_step(keel_fleet *fleet, double seconds);

/* In seconds; NaN for NULL. */
KEEL_API double keel_fleet_time(const keel_fleet *fleet);

KEEL_API keel_status keel_fleet_motion(const keel_fleet *fleet, keel_unit unit,
                                       keel_motion *motion);

typedef struct keel_salvo {
    keel_unit unit, target;
    double time; /* the step's start */
    keel_shot shot;
} keel_salvo;

typedef struct keel_waypoint_passed {
    keel_unit unit;
    double time;
    size_t route, waypoint; /* as keel_helm counts routes, and as that route's plan lists them */
} keel_waypoint_passed;

typedef struct keel_arrival {
    keel_unit unit;
    double time;
} keel_arrival;

/* Each list is in the fleet's own order of units, which is the same on every platform. Waypoints
 * are passed by a route's own ship, not by its followers; a step lists up to a lap of them. A unit
 * arrives when it comes to rest for good. */
typedef struct keel_events {
    const keel_salvo *salvos;
    size_t salvo_count;
    const keel_waypoint_passed *waypoints;
    size_t waypoint_count;
    const keel_arrival *arrivals;
    size_t arrival_count;
} keel_events;

/* Those of the latest step. They last until the next, whatever orders are given meanwhile. They are
 * no part of a save or a copy. */
KEEL_API keel_events keel_fleet_events(const keel_fleet *fleet);

/* ---- A unit ---- */

/* Pointers last until the fleet is next changed. */
typedef struct keel_unit_state {
    keel_course course;
    const keel_mount *mounts;
    size_t mount_count;
    keel_unit engaged; /* or KEEL_NO_UNIT, as is the next */
    keel_unit leader;  /* the ship just ahead */
    double gap;
    /* Where it will be at any time from now on, by the orders given so far: see keel_passage_at,
     * _arrival and _helm. To keep it, use keel_passage_copy. */
    const keel_passage *passage;
} keel_unit_state;

KEEL_API keel_status keel_fleet_unit(const keel_fleet *fleet, keel_unit unit,
                                     keel_unit_state *state);

/* Writes at most `capacity` of its units, and returns how many it has. */
KEEL_API size_t keel_fleet_units(const keel_fleet *fleet, keel_unit *units, size_t capacity);

/* For later orders. */
KEEL_API keel_status keel_fleet_set_course(keel_fleet *fleet, keel_unit unit, keel_course course);

/* Replaces the mounts by up to KEEL_MAX_MOUNTS others. Each keeps the reload of its index. */
KEEL_API keel_status keel_fleet_set_mounts(keel_fleet *fleet, keel_unit unit,
                                           const keel_mount *mounts, size_t count);

/* Why a mount would or would not fire now. `loaded`, which may be NULL, runs from 0 just after a
 * salvo to 1. */
KEEL_API keel_status keel_fleet_aim(const keel_fleet *fleet, keel_unit unit, size_t mount,
                                    keel_shot *shot, double *loaded);

/* ---- Hazards ---- */

/* Two centres that are nearer than this have collided. */
#define KEEL_COLLISION_DISTANCE 6.0

typedef enum keel_hazard_kind {
    KEEL_HAZARD_AGROUND, /* its centre is on land, or nearer than its clearance */
    KEEL_HAZARD_COLLISION
} keel_hazard_kind;

typedef struct keel_hazard {
    keel_hazard_kind kind;
    keel_unit unit, other; /* in a collision, `other` comes later in `units` */
    double from, to;
} keel_hazard;

/* What will befall those units from now until the clock reads `until`, by the orders given so far,
 * in order of `from`. Writes at most `capacity`, and sets *hazard_count to how many there are. One
 * of under 1/240 s, or by under 1 mm, may be missed. The cost grows with the number of pairs that
 * can come near. */
KEEL_API keel_status keel_fleet_hazards(const keel_fleet *fleet, const keel_unit *units,
                                        size_t count, double until, keel_hazard *hazards,
                                        size_t capacity, size_t *hazard_count);

/* ---- Saving ---- */

/* Returns the size needed, and writes only if that fits. The bytes are the same on every platform,
 * and open in every later release. */
KEEL_API size_t keel_fleet_save(const keel_fleet *fleet, void *bytes, size_t capacity);

/* In the same release, the loaded fleet goes on bit for bit as the first does. */
KEEL_API keel_status keel_fleet_load(const void *bytes, size_t size, const keel_land *land,
                                     keel_fleet **fleet);

/* Of all that a save holds. Allocates nothing. */
KEEL_API uint64_t keel_fleet_hash(const keel_fleet *fleet);

/* As a save and a load, but far quicker, for rolling back. *to is NULL, or a fleet to overwrite,
 * whose memory is used again. */
KEEL_API keel_status keel_fleet_copy(const keel_fleet *from, keel_fleet **to);

KEEL_END_DECLS

#endif
