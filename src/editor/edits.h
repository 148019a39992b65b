/* Edits. Each changes the scene and nothing else. One that would break a limit says so, and the
 * caller then goes back to the last commit. */
#ifndef BROADSIDE_EDITS_H
#define BROADSIDE_EDITS_H

#include "fields.h"
#include "moment.h"
#include "planned_unit.h"
#include "scene.h"
#include "thing.h"

/* ---- Settings and targets ---- */

/* `closed` and the ending are the route's. Any other field is its unit's, and an order's own value
 * gives way to it. The mode, `engaged`, `follows` and a mount's fields have edits of their own. */
bool edit_set_field(struct scene *scene, struct route_id route, enum field field, double value,
                    struct problem *problem);

/* It becomes the last. Its id, or NO_UNIT after a problem. */
int edit_add_target(struct scene *scene, vec3s point, struct problem *problem);

/* For any but the only ship. Whatever engaged it holds fire. Its followers close up on its leader,
 * or else the first of them takes over its route. */
bool edit_remove_unit(struct scene *scene, int id, struct problem *problem);

/* A target that moves takes all of its routes along, by the way from `from` to `to`. */
void edit_move_target(struct scene *scene, int id, vec3s from, vec3s to);

/* Takes a target's routes away, and leaves it at `point`. */
void edit_anchor_target(struct scene *scene, int id, vec3s point);

/* ---- Islands ---- */

/* From a drawn shore, of which it keeps the points that stray more than `tolerance` metres. It
 * becomes the last. */
bool edit_add_island(struct scene *scene, const vec3s *shore, size_t count, double tolerance,
                     struct problem *problem);

/* On the level, by the way from `from` to `to`. */
void edit_move_island(struct scene *scene, size_t index, vec3s from, vec3s to);

/* ---- Ships and mounts ---- */

/* A ship with the same settings, guns and targets as `like`, at the end of that ship's line. Its
 * id, or NO_UNIT after a problem. */
int edit_add_ship(struct scene *scene, int like, struct problem *problem);

/* The ship that leads its line at the start, which may be itself. */
int line_head(const struct scene *scene, int ship);

/* Puts a ship in an earlier one's line, in place of its own route and orders to move. With a
 * `leader` of NO_UNIT, it lies at `place` instead. */
bool edit_set_leader(struct scene *scene, int ship, int leader, vec3s place,
                     struct problem *problem);

enum mount_preset { PRESET_BROADSIDES, PRESET_CHASER, PRESET_TURRET, PRESET_NONE, PRESET_COUNT };

/* PRESET_COUNT for mounts that are none of them. */
enum mount_preset unit_preset(const struct scene *scene, int unit);
bool edit_set_preset(struct scene *scene, int unit, enum mount_preset preset,
                     struct problem *problem);

/* A ship's own two broadsides become listed mounts first, here and below. The new one is last. */
bool edit_add_mount(struct scene *scene, int unit, struct problem *problem);
bool edit_remove_mount(struct scene *scene, int unit, size_t mount, struct problem *problem);
bool edit_set_mount_field(struct scene *scene, int unit, size_t mount, enum field field,
                          double value, struct problem *problem);

/* ---- Orders ---- */

/* Drops the unit's orders of that kind at or after a tick. Routes and stops are one kind. */
void edit_drop_orders(struct unit *unit, enum order_kind kind, int64_t tick);

/* After the others of its tick. The unit then owns its points. NULL after a problem. */
struct order *edit_insert_order(struct unit *unit, struct order order, struct problem *problem);

/* Drops those, and adds an empty one on that tick. NULL after a problem. */
struct order *edit_add_order(struct scene *scene, int unit, enum order_kind kind, int64_t tick,
                             struct problem *problem);

/* Whether a ship is the leader, or follows it on that tick, however far behind. */
bool is_in_line_of(const struct scene *scene, int ship, int leader, int64_t tick);

/* For the unit and those in its line, from that tick on. `enemy` may be NO_UNIT. */
bool edit_engage(struct scene *scene, int unit, int enemy, int64_t tick, struct problem *problem);

/* Drops the engage orders, and leaves the target of that tick engaged from time 0. */
void edit_keep_target(struct unit *unit, int64_t tick);

/* The same for every unit, whose other orders go too. */
void edit_clear_orders(struct scene *scene, int64_t tick);

/* ---- A course's points ---- */

vec3s within_limits(vec3s point);

/* Replaces `removed` points from `first` on by `count` others, which may be NULL if there are none.
 * Refuses what the course's mode, the scene or memory cannot take. */
bool points_splice(struct scene *scene, struct route_id route, size_t first, size_t removed,
                   const vec3s *added, size_t count, struct problem *problem);

/* Gives the course a mode and all of its points. Refuses likewise. */
bool points_replace(struct scene *scene, struct route_id route, int mode, const vec3s *points,
                    size_t count, struct problem *problem);

/* ---- Modes, waypoints and handles. `route` is planned from the scene as it is ---- */

/* Curves mode keeps the route's shape. The others keep its waypoints. */
bool edit_set_mode(struct scene *scene, const struct route *route, int mode,
                   struct problem *problem);

/* One of the course's own points, which stays the same one however the route is planned again. */
struct grip {
    struct route_id route;
    size_t point;
    float twin_length; /* of a handle: that of the one across its waypoint */
};

/* Makes a waypoint or handle one of the course's points. A chained stroke becomes its waypoints; a
 * fitted one, or any route whose handle is taken, becomes its curves. */
bool edit_take_hold(struct scene *scene, const struct route *route, struct thing thing,
                    struct grip *grip, struct problem *problem);

/* In curves mode a waypoint takes its handles along, and a handle turns its twin unless `alone`. */
void edit_move_held(struct scene *scene, struct grip grip, vec3s to, bool alone);

/* A handle is drawn in to its waypoint. A target that is left with one point stops moving, and an
 * order that is left with none goes. */
bool edit_remove_point(struct scene *scene, const struct route *route, struct thing thing,
                       struct problem *problem);

/* Where a new waypoint goes: before the waypoint `index`, or past the last, at the end. */
struct insertion {
    size_t index;
    bool on_route;
    double t; /* on the curve that ends there; in curves mode this is the place, not `point` */
    vec3s point;
};

bool edit_insert_waypoint(struct scene *scene, const struct route *route,
                          struct insertion insertion, struct problem *problem);

/* ---- Strokes, a point at a time. `jitter` is the hand's, in metres ---- */

/* A ship's first route, with no points yet. Its orders go, and so do the engage orders of the ships
 * in its line; each keeps the target that it has at `tick`. */
void edit_begin_voyage(struct scene *scene, int ship, int64_t tick, double jitter);

/* A route order for that moment. */
bool edit_begin_order(struct scene *scene, int ship, const struct moment *moment, double jitter,
                      struct problem *problem);

/* A target's first route, from where it is at that moment. Its route orders and stops go. */
bool edit_begin_target_route(struct scene *scene, int target, const struct moment *moment,
                             double jitter, struct problem *problem);

bool edit_extend_stroke(struct scene *scene, struct route_id route, vec3s point,
                        struct problem *problem);

/* Whether a stroke that came back to its start would be a ring, and not a way out and back. */
bool stroke_goes_round(const struct course *course);

#endif
