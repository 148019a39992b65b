/* Edits. Each changes the scene and nothing else. One that would break a limit says so, and the
 * caller then goes back to the last commit. */
#ifndef BROADSIDE_EDITS_H
#define BROADSIDE_EDITS_H

#include "fields.h"
#include "moment.h"
#include "thing.h"

/* ---- Settings and targets ---- */

/* `closed` and the ending are the route's. Any other field is its unit's, and an order's own value
 * gives way to it. A follower that is given its leader's value takes it from the leader again. The
 * mode, `engaged`, `follows` and a mount's fields have edits of their own. */
bool edit_set_field(struct scene *scene, struct route_id route, enum field field, double value,
                    struct problem *problem);

/* For the end of an edit, since no file may give a rudder length where there is no radius. */
void edit_drop_idle_rudders(struct scene *scene);

/* It becomes the last. Its id, or NO_UNIT after a problem. */
int edit_add_target(struct scene *scene, vec3s point, struct problem *problem);

/* For a target, or a ship that nothing follows. Whatever engaged it holds fire. */
void edit_remove_unit(struct scene *scene, int id);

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

/* ---- Mounts ---- */

enum mount_preset { PRESET_BROADSIDES, PRESET_CHASER, PRESET_TURRET };

/* Adds to the mounts that it has. */
bool edit_add_preset(struct scene *scene, int unit, enum mount_preset preset,
                     struct problem *problem);
bool edit_disarm(struct scene *scene, int unit, struct problem *problem);

/* A ship's own two broadsides become listed mounts first, here and below. The new one is last. */
bool edit_add_mount(struct scene *scene, int unit, struct problem *problem);
bool edit_remove_mount(struct scene *scene, int unit, size_t mount, struct problem *problem);
bool edit_set_mount_field(struct scene *scene, int unit, size_t mount, enum field field,
                          double value, struct problem *problem);

/* ---- What an edit has taken away ---- */

/* Lists it, as in "ship 1, 3 orders and a mount". False if it is nothing. After a drawing, a route
 * that differs has been replaced; after any other edit it has only been changed. */
bool edit_losses(const struct scene *before, const struct scene *after, bool is_drawing,
                 struct problem *list);

/* ---- Orders. Each replaces the unit's later ones of its kind. Routes, stops and follows are one
 * kind, a sinking replaces all, and a queued route replaces none. ---- */

/* The unit then owns its points. NULL after a problem. */
struct order *edit_add_order(struct scene *scene, int unit, struct order order, int64_t tick,
                             struct problem *problem);

/* Those that an order of that kind, on that tick, replaces. */
void edit_drop_orders(struct unit *unit, enum order_kind kind, int64_t tick);

/* Those that other edits have left impossible to obey. */
void edit_drop_void_orders(struct scene *scene);

/* With the same change of target in the other units of its team, since one click gave them all. */
void edit_remove_order(struct scene *scene, struct route_id order);

/* Such as "Ships 0, 1 and 2: engage target 1, at 4.5 s". */
struct problem order_words(const struct scene *scene, struct route_id id);

/* For the unit and those in its line. `enemy` may be NO_UNIT. Where it is engaged already, nothing
 * changes. */
bool edit_engage(struct scene *scene, int unit, int enemy, int64_t tick, struct problem *problem);

/* The speed that a unit has been told to keep; or, if `past_waits`, the last that was above 0. */
double ordered_speed(const struct scene *scene, int id, int64_t tick, bool past_waits);
bool edit_order_speed(struct scene *scene, int unit, double speed, int64_t tick,
                      struct problem *problem);

/* Ends a wait, if it is waiting. */
bool edit_go_on(struct scene *scene, int unit, int64_t tick, struct problem *problem);

bool edit_sink(struct scene *scene, int unit, int64_t tick, struct problem *problem);

/* Drops all of a unit's orders, and leaves the target of that tick engaged from time 0. */
void edit_clear_orders(struct unit *unit, int64_t tick);

/* ---- Ships and their lines ---- */

/* A ship with the same guns and targets as `like`, at the end of the line that it starts in. Its
 * id, or NO_UNIT after a problem. */
int edit_add_ship(struct scene *scene, int like, struct problem *problem);

/* For any but the only one. `planned` is of the scene as it is. The others keep their tracks; but
 * where it led, the next takes its place. */
bool edit_remove_ship(struct scene *scene, const struct planned_scene *planned, int ship,
                      struct problem *problem);

/* Takes a ship alone out of the line that it starts in, with the settings that it had there. Those
 * that named it follow its leader, or else the first of themselves. Returns that ship, or NO_UNIT.
 */
int edit_start_alone(struct scene *scene, int ship);

/* Whom a ship follows on that tick; or else last followed, or else could follow; or NO_UNIT. */
int usual_leader(const struct scene *scene, int ship, int64_t tick);
bool edit_follow(struct scene *scene, int ship, int leader, int64_t tick, struct problem *problem);

/* Orders a follower aside, to the side with more water. */
bool edit_leave_line(struct scene *scene, const keel_land *land, const struct moment *moment,
                     int ship, struct problem *problem);

/* `route` has just been ordered for one of the ships. They form a line, whose leader sails it.
 * `ships` is then in that line's order. */
bool edit_form_line(struct scene *scene, const keel_land *land, const struct moment *moment,
                    struct route_id route, struct unit_set *ships, struct problem *problem);

/* ---- A course's points ---- */

vec3s within_limits(vec3s point);

/* Gives the course a mode and all of its points. Refuses what the mode, the scene or memory cannot
 * take. */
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
 * that still follow it; each keeps the target that it has at `tick`. */
void edit_begin_voyage(struct scene *scene, int ship, int64_t tick, double jitter);

/* A route order for that moment. One that is not queued ends a wait. */
bool edit_begin_order(struct scene *scene, int ship, const struct moment *moment, double jitter,
                      bool queue, struct problem *problem);

/* A target's first route, from where it is at that moment. Its orders to move go. */
bool edit_begin_target_route(struct scene *scene, int target, const struct moment *moment,
                             double jitter, struct problem *problem);

bool edit_extend_stroke(struct scene *scene, struct route_id route, vec3s point,
                        struct problem *problem);

/* Whether a stroke that came back to its start would be a ring, and not a way out and back. */
bool stroke_goes_round(const struct course *course);

#endif
