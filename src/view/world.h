/* Draws the water and everything on it, layer by layer. */
#ifndef BROADSIDE_WORLD_H
#define BROADSIDE_WORLD_H

#include "labels.h"
#include "moment.h"
#include "overlays.h"
#include "pen.h"
#include "planned_scene.h"
#include "replay.h"
#include "thing.h"

/* ---- What every layer draws from and draws with ---- */

/* In points. Markers keep their size at any zoom. */
#define TARGET_RADIUS 11.0f
#define WAYPOINT_RADIUS 10.0f

#define COLOR_SAND HEX(0xE3CF9A)

/* A target's hull, as a share of a ship's. */
#define TARGET_HULL 0.72f

struct world {
    const struct planned_scene *planned;
    const struct moment *moment;
    unsigned overlays;
    int ship;              /* the selected one, whose sides the targets are on */
    int unit;              /* whose stroke, waypoints and handles are shown; never a marker */
    int gunner;            /* whose arcs and aim are shown */
    int mount;             /* of the gunner, or NO_MOUNT */
    struct unit_set group; /* the ships that are selected together: none, or two or more */
    struct thing hovered, selected;
    bool has_pointer;
    vec2s pointer;
    bool drawing;       /* a stroke of `unit` is being drawn */
    float ring_light;   /* 0 to 1: how near the stroke is to closing on its start; 1 is closed */
    const vec3s *shore; /* of an island that is being drawn */
    size_t shore_count;
    const struct log_player *log;       /* NULL unless a log is shown */
    const struct planned_scene *nimble; /* playback_nimble, with Compare on; or NULL */
};

struct draw_context {
    const struct world *world;
    const struct scene *scene;
    const struct moment *moment;
    const struct replay *replay; /* NULL unless a log is shown */
    const struct unit_moment *gunner;
    const struct route *route; /* of the unit being tuned, as are the next two */
    const struct course *course;
    const struct plan *plan;
    const struct pen *pen;
    const struct lens *lens;
    struct canvas *canvas;
    struct labels *labels;
    float hull; /* the ship's drawn length, in metres */
};

static inline bool shown(const struct world *world, enum overlay overlay) {
    return world->overlays >> overlay & 1;
}

static inline bool has_stroke(const struct draw_context *context) {
    return context->plan->mode == KEEL_MODE_STROKE && context->plan->keel->waypoint_count >= 2;
}

static inline const struct route *world_route(const struct world *world) {
    return planned_route(world->planned, world->unit, world->moment->tick);
}

static inline bool has_target(const struct draw_context *context) {
    return context->gunner->engaged != NO_UNIT;
}

/* For a gunner that has one. */
static inline vec3s target_place(const struct draw_context *context) {
    return moment_pose(context->moment, context->gunner->engaged).position;
}

/* Of the selected ship, which has no sides once it has sunk. */
static inline keel_side side_of_unit(const struct world *world, int unit) {
    return world->moment->units[world->ship].is_sunk
               ? KEEL_ON_LINE
               : moment_side(world->moment, world->ship, unit);
}

static inline struct thing unit_thing(const struct scene *scene, int unit) {
    return (struct thing){is_ship(scene, unit) ? THING_SHIP : THING_TARGET, (size_t)unit};
}

static inline SDL_Color waypoint_color(const struct plan *plan) {
    return plan->mode == KEEL_MODE_BEZIER ? COLOR_HANDLE : COLOR_WAYPOINT;
}

/* Waypoints and handles are drawn smaller when there are more waypoints than this. */
enum { MAX_NUMBERED = 24 };

/* Roughly how many of a plan's waypoints the view holds, at this zoom. */
float waypoints_in_view(const struct plan *plan, const struct lens *lens);

/* lens_project for something small: false unless part of it would be seen. */
bool marker_place(const struct lens *lens, vec3s point, vec2s *at);

/* Whether another marker there would leave each of those readable. */
bool has_room_beside(const vec2s *markers, size_t count, vec2s at);

/* Such as "ship 2". */
struct phrase unit_phrase(const struct scene *scene, int unit);

/* The hull's drawn length. 0 for a marker. */
float unit_drawn_length(const struct scene *scene, int unit, float ship_length);

/* A unit vector on the ground, to the right of a heading. */
vec3s starboard_of(vec3s heading);

/* From `point`, a distance that reaches past everything in view. */
float out_of_sight(const struct lens *lens, vec3s point);

void label_point(const struct draw_context *context, vec3s anchor, float clearance,
                 enum label_rank rank, SDL_Color color, struct phrase text);

/* The same for something under way. */
void label_traveller(const struct draw_context *context, vec3s anchor, float clearance,
                     enum label_rank rank, SDL_Color color, struct phrase text);

/* Labels for a line: past its end, or beside its middle. */
void label_end(const struct draw_context *context, vec3s from, vec3s end, enum label_rank rank,
               SDL_Color color, struct phrase text);
void label_line(const struct draw_context *context, vec3s from, vec3s to, enum label_rank rank,
                SDL_Color color, struct phrase text);

/* Keeps labels off a line, where they have anywhere else to go. */
void keep_labels_off_line(const struct draw_context *context, vec3s from, vec3s to);

/* pen_line, pen_polyline and pen_dashes, with labels kept off. */
void draw_rule(const struct draw_context *context, vec3s from, vec3s to, float width,
               SDL_Color color);
void draw_polyline(const struct draw_context *context, const vec3s *points, size_t count,
                   float width, SDL_Color color);
void draw_dashes(const struct draw_context *context, vec3s from, vec3s to, float width,
                 SDL_Color color);

/* Lights a marker that the pointer is over, and keeps labels off it. */
void draw_halo(const struct draw_context *context, struct thing thing, vec2s at, float radius);

/* ---- The whole ---- */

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

#endif
