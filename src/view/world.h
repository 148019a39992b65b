/* Draws the water and everything on it. struct world is in draw_context.h. */
#ifndef BROADSIDE_WORLD_H
#define BROADSIDE_WORLD_H

#include "draw_context.h"

/* In metres. Like the markers, the ship is kept legible however far the view zooms. In a squadron
 * it is drawn smaller, so that the gaps show. */
float ship_drawn_length(const struct scene *scene, const struct camera *camera);

/* Whether the handle is drawn, and so can be dragged. Its place is plan_handle's. */
bool world_shows_handle(const struct world *world, const struct lens *lens, size_t index);

/* `labels` has been begun, and holds whatever of the window's own the labels must avoid. */
void world_draw(const struct world *world, const struct pen *pen, struct labels *labels);

/* ---- The grips by which a mount's arc is dragged ---- */

#define GRIP_RADIUS 5.5f

/* How many grips the gunner shows: none, until it or one of its mounts is selected. */
size_t arc_grip_count(const struct world *world);

/* For the index of a THING_ARC_GRIP. */
vec3s arc_grip_place(const struct world *world, const struct lens *lens, size_t index);

/* The mount whose edges and rim can be dragged all along, or NO_MOUNT. */
int chosen_arc(const struct world *world);

/* The point of a grip's edge or rim that is nearest to a place on the ground. False for a full
 * circle's edges, which are not drawn. */
bool arc_nearest_point(const struct world *world, size_t index, vec3s place, vec3s *point);

/* ---- The layers. None works out an answer of its own ---- */

/* Back to front. Each is drawn when all that it needs holds: overlays, and world.c's own bits. */
#define SCENE_LAYERS(LAYER)                                                                        \
    LAYER(draw_half_planes, OVERLAY(SIDES) | GUNNER_AFLOAT)                                        \
    LAYER(draw_blind_spots, OVERLAY(BLIND))                                                        \
    LAYER(draw_arcs, OVERLAY(ARCS))                                                                \
    LAYER(draw_tutorial_faults, OVERLAY(SIDES) | OVERLAY(COMPARE) | GUNNER_AFLOAT)                 \
    LAYER(draw_sea, 0)                                                                             \
    LAYER(draw_islands, 0)                                                                         \
    LAYER(draw_sky, 0)                                                                             \
    LAYER(draw_crowd, 0)                                                                           \
    LAYER(draw_wakes, 0)                                                                           \
    LAYER(draw_other_routes, 0)                                                                    \
    LAYER(draw_stroke, OVERLAY(STROKE))                                                            \
    LAYER(draw_fitted_route, 0)                                                                    \
    LAYER(draw_chords, OVERLAY(CHORD))                                                             \
    LAYER(draw_drop_lines, 0)                                                                      \
    LAYER(draw_shortcut_routes, OVERLAY(COMPARE))                                                  \
    LAYER(draw_curvature, OVERLAY(CURVATURE))                                                      \
    LAYER(draw_route, 0)                                                                           \
    LAYER(draw_hazard_tracks, 0)                                                                   \
    LAYER(draw_ticks, OVERLAY(TICKS) | UNIT_AFLOAT)                                                \
    LAYER(draw_construction, OVERLAY(CONSTRUCTION) | UNIT_AFLOAT)                                  \
    LAYER(draw_deviation, OVERLAY(DEVIATION))                                                      \
    LAYER(draw_side_value, OVERLAY(SIDES) | GUNNER_AFLOAT)                                         \
    LAYER(draw_turns, OVERLAY(TURNS))                                                              \
    LAYER(draw_tightest_turn, OVERLAY(CURVATURE))                                                  \
    LAYER(draw_other_metric, OVERLAY(COMPARE))                                                     \
    LAYER(draw_arc_grips, OVERLAY(ARCS))                                                           \
    LAYER(draw_left_out, OVERLAY(STROKE))                                                          \
    LAYER(draw_handles, OVERLAY(HANDLES))                                                          \
    LAYER(draw_waypoints, 0)                                                                       \
    LAYER(draw_ghost, OVERLAY(COMPARE) | SHIP_AFLOAT)                                              \
    LAYER(draw_heading, OVERLAY(HEADING) | SHIP_AFLOAT)                                            \
    LAYER(draw_selected_hull, 0)                                                                   \
    LAYER(draw_order_hint, 0)                                                                      \
    LAYER(draw_shells, 0)                                                                          \
    LAYER(draw_wrecks, 0)                                                                          \
    LAYER(draw_ships, 0)                                                                           \
    LAYER(draw_gunfire, 0)                                                                         \
    LAYER(draw_waypoints_over_ships, 0)                                                            \
    LAYER(draw_hazard_signs, 0)                                                                    \
    LAYER(draw_ring_light, 0)                                                                      \
    LAYER(draw_targets, 0)                                                                         \
    LAYER(draw_aim, OVERLAY(AIM))                                                                  \
    LAYER(draw_leads, OVERLAY(COMPARE))                                                            \
    LAYER(draw_hovered_distance, OVERLAY(CHORD))                                                   \
    LAYER(draw_compass, 0)

#define DECLARE_LAYER(draw, needs) void draw(const struct draw_context *context);
SCENE_LAYERS(DECLARE_LAYER)

/* All of a log's layers, in place of those; and one of them. */
void draw_log(const struct draw_context *context);
void draw_logged_target(const struct draw_context *context);

/* The last one, as the unit comes to rest on it, which is drawn on top. Otherwise past the last. */
size_t waypoint_under_resting_hull(const struct world *world, float hull);

size_t hulls_back_to_front(const struct world *world, const struct lens *lens,
                           int units[MAX_UNITS]);

/* ---- A route as a line that looks smooth in this view, traced from what units sail by ---- */

enum { MAX_OUTLINE_POINTS = 16384 };

struct route_outline {
    size_t count;
    bool coarse; /* there was no room to make it smooth */
    size_t gaps; /* stretches of a coarse outline that no straight line could stand for */
    bool gap_before[MAX_OUTLINE_POINTS];
    double distances[MAX_OUTLINE_POINTS];
    vec3s points[MAX_OUTLINE_POINTS];
};

/* No stretch in view is longer than `longest`, in points, which may be INFINITY. There is one
 * outline, which lasts until the next call. */
const struct route_outline *outline_trace(const struct lens *lens, const keel_route *route,
                                          double longest);

/* Takes a line on to the point `index`, or across a gap, leaves a dot there. */
void outline_step(const struct route_outline *outline, size_t index, struct world_trail *line);

void outline_draw(const struct route_outline *outline, const struct pen *pen, float width,
                  SDL_Color color);
void outline_keep_labels_off(const struct route_outline *outline,
                             const struct draw_context *context);

#endif
