/* One ship on the game's own clock, for a game that has no use for a fleet (fleet.h).
 *
 * Ships that follow or fire at each other share one clock, in seconds, and each sets out at time 0.
 * An order changes nothing before its time, which may be ahead of the clock. The orders of one line
 * are given in order of time. A ship remembers the 8 orders before its latest step, and up to 1,024
 * after it.
 *
 * A step allocates nothing. After an error the ship is as it was. Threads
 * may share the calls that take a const ship, and step different ships, while no ship of those
 * lines or of their targets' lines is made, ordered, stopped or destroyed. */
#ifndef KEEL_SHIP_H
#define KEEL_SHIP_H

#include <keel/base.h>
#include <keel/battery.h>
#include <keel/course.h>
#include <keel/land.h>
#include <keel/mount.h>

KEEL_BEGIN_DECLS

/* A ship with two broadsides, which sets out along `points` at time 0. With one point it lies
 * there, facing the plan's start heading or else +Z. `land` may be NULL, and must outlast the ship.
 * After an error, *ship is NULL. */
KEEL_API keel_status keel_ship_create(const vec3s *points, size_t count, keel_course course,
                                      const keel_land *land, keel_ship **ship);

/* A ship in line astern: `gap` (above 0) behind the leader along the leader's own track, or at the
 * next free station astern of that. It has the leader's land and course. A route order or a stop
 * takes it out of the line, as in a fleet. */
KEEL_API keel_status keel_ship_create_follower(keel_ship *leader, double gap, keel_ship **ship);

/* Accepts NULL. Followers may outlast their leader: they go on as they were. */
KEEL_API void keel_ship_destroy(keel_ship *ship);

/* Replaces the mounts by up to KEEL_MAX_MOUNTS others. Each keeps the reload of its index. */
KEEL_API keel_status keel_ship_set_mounts(keel_ship *ship, const keel_mount *mounts, size_t count);

/* A new route from `time`. The ship's position then is put before the points, and its heading and
 * speed replace the course's start heading, start speed and head start. One point is a plain move,
 * and KEEL_MODE_CURVES takes 3n. A closed route comes back to that position and heading. */
KEEL_API keel_status keel_ship_order(keel_ship *ship, double time, const vec3s *points,
                                     size_t count, keel_course course);

/* Brakes to rest along the present route: at once for an acceleration of 0, and harder than asked
 * where the route would end first. For a follower, it ends a gap short of where its leader will
 * rest. A ship that is already stopping goes on as it was. */
KEEL_API keel_status keel_ship_stop(keel_ship *ship, double time, double acceleration);

/* `distance` is along the route that the ship is on. A time that it has forgotten is
 * KEEL_ERROR_ARGUMENT, here and below. */
KEEL_API keel_status keel_ship_at(const keel_ship *ship, double time, keel_motion *motion);

/* One frame, which ends at `time` and lasted `step`. Sets *motion, unless that is NULL, and fires
 * each mount that bears and is loaded. Returns how many shots it wrote. A NULL target holds fire,
 * and so does a bad argument. A time that keel_ship_at refuses leaves *motion as it was. */
KEEL_API size_t keel_ship_step(keel_ship *ship, double time, double step, const keel_target *target,
                               keel_motion *motion, keel_shot shots[KEEL_MAX_MOUNTS]);

/* Why a mount would or would not fire at `time`, with nothing changed. */
KEEL_API keel_status keel_ship_aim(const keel_ship *ship, size_t mount, double time,
                                   const keel_target *target, keel_shot *shot);

/* As keel_passage_curvature. */
KEEL_API keel_status keel_ship_curvature(const keel_ship *ship, double time, double *curvature);

/* When it first reaches the end of its last route, or is at rest after a stop. A follower gives its
 * leader's time, and NULL gives NaN. */
KEEL_API double keel_ship_arrival(const keel_ship *ship);

KEEL_END_DECLS

#endif
