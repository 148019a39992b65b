/* keel turns a drawn stroke into a route, follows it at an even speed, and tells left from right.
 *
 *     keel_simplify -> keel_chain or keel_fit -> keel_route_create -> keel_route_at -> keel_aim_at
 *
 * Axes are Unity's: X east, Y up, Z north. Points are 3D. Simplification, deviation, sides, arcs
 * and range drop Y; curves, their length and the heading keep it.
 *
 * There is no global state and no I/O, so any call may run on any thread. The caller owns every
 * array, and keel keeps no pointer to one. A keel_route is the only thing to destroy. */
#ifndef KEEL_H
#define KEEL_H

#include <keel/aim.h>
#include <keel/base.h>
#include <keel/battery.h>
#include <keel/bezier.h>
#include <keel/chain.h>
#include <keel/deviation.h>
#include <keel/fit.h>
#include <keel/ground.h>
#include <keel/gunnery.h>
#include <keel/intercept.h>
#include <keel/jitter.h>
#include <keel/memory.h>
#include <keel/passage.h>
#include <keel/plan.h>
#include <keel/ring.h>
#include <keel/route.h>
#include <keel/side.h>
#include <keel/simplify.h>
#include <keel/survey.h>
#include <keel/turn.h>

#endif
