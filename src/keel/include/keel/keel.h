/* keel turns a drawn stroke into a route, sails it, tells left from right, and leads a target.
 *
 *     once:          keel_fleet_create, keel_fleet_add
 *     for an order:  keel_fleet_order
 *     each frame:    keel_fleet_step, then keel_fleet_motion and keel_fleet_events
 *
 * ship.h has one ship on the game's own clock. Its parts can be used alone too:
 *
 *     for an order:  keel_route_plan -> keel_passage_create
 *     each frame:    keel_passage_at -> keel_solve_steady or _passage -> keel_battery_fire
 *
 * A plan's stages can also be called alone:
 *
 *     keel_drop_jitter -> keel_simplify -> keel_chain or keel_fit -> keel_limit_turns
 *         -> keel_route_create
 *
 * Axes are Unity's: X east, Y up, Z north. Points are 3D. Simplification, deviation, turns, sides,
 * arcs, range and a shell's speed drop Y; curves, their length and the heading keep it.
 *
 * There is no I/O, and no global state but the allocator (memory.h), so any call may run on any
 * thread. The caller owns every array that it passes, and keel keeps no pointer to one. A fleet, a
 * ship, land, a route, a plan, a passage and a keel_limited are the things to destroy. A frame's
 * calls never allocate. */
#ifndef KEEL_H
#define KEEL_H

#include <keel/aim.h>
#include <keel/base.h>
#include <keel/battery.h>
#include <keel/bezier.h>
#include <keel/chain.h>
#include <keel/course.h>
#include <keel/deviation.h>
#include <keel/fit.h>
#include <keel/fleet.h>
#include <keel/ground.h>
#include <keel/gunnery.h>
#include <keel/intercept.h>
#include <keel/jitter.h>
#include <keel/land.h>
#include <keel/memory.h>
#include <keel/mount.h>
#include <keel/passage.h>
#include <keel/plan.h>
#include <keel/ring.h>
#include <keel/route.h>
#include <keel/ship.h>
#include <keel/side.h>
#include <keel/simplify.h>
#include <keel/survey.h>
#include <keel/turn.h>

#endif
