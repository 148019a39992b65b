/* The layers of the world, for world.c to put in order. Each draws what the simulation and its
 * evidence say; none works out an answer of its own. */
#ifndef BROADSIDE_LAYERS_H
#define BROADSIDE_LAYERS_H

#include "draw_context.h"

void draw_half_planes(const struct draw_context *context);
void draw_tutorial_faults(const struct draw_context *context);
void draw_side_value(const struct draw_context *context);
void draw_arcs(const struct draw_context *context);
void draw_blind_spots(const struct draw_context *context);
void draw_arc_grips(const struct draw_context *context);

void draw_sea(const struct draw_context *context);
void draw_islands(const struct draw_context *context);
/* How far a place on an island is from its shore; 0 off it. */
float island_room_at(const struct island *island, vec3s place);

void draw_sky(const struct draw_context *context);
void draw_compass(const struct draw_context *context);

void draw_stroke(const struct draw_context *context);
void draw_left_out(const struct draw_context *context);
void draw_ring_light(const struct draw_context *context);
void draw_deviation(const struct draw_context *context);

void draw_chords(const struct draw_context *context);
void draw_hovered_distance(const struct draw_context *context);
void draw_other_metric(const struct draw_context *context);

void draw_other_routes(const struct draw_context *context);
void draw_fitted_route(const struct draw_context *context);
void draw_shortcut_routes(const struct draw_context *context);
void draw_route(const struct draw_context *context);
void draw_aground(const struct draw_context *context);

void draw_curvature(const struct draw_context *context);
void draw_tightest_turn(const struct draw_context *context);
void draw_turns(const struct draw_context *context);
void draw_ticks(const struct draw_context *context);
void draw_even_steps(const struct draw_context *context);

void draw_handles(const struct draw_context *context);
bool handle_is_drawn(const struct world *world, const struct lens *lens, size_t index);
void draw_construction(const struct draw_context *context);

void draw_drop_lines(const struct draw_context *context);
void draw_waypoints(const struct draw_context *context);
void draw_waypoints_over_ships(const struct draw_context *context);

/* The last one, as the unit comes to rest on it, which is drawn on top. Otherwise past the last. */
size_t waypoint_under_resting_hull(const struct world *world, float hull);

void draw_crowd(const struct draw_context *context);
void draw_wakes(const struct draw_context *context);
void draw_selected_hull(const struct draw_context *context);
void draw_order_hint(const struct draw_context *context);
void draw_heading(const struct draw_context *context);
void draw_ships(const struct draw_context *context);
size_t hulls_back_to_front(const struct world *world, const struct lens *lens,
                           int units[MAX_UNITS]);
void draw_targets(const struct draw_context *context);

void draw_shells(const struct draw_context *context);
void draw_gunfire(const struct draw_context *context);
void draw_aim(const struct draw_context *context);
void draw_leads(const struct draw_context *context);

void draw_logged_fleet(const struct draw_context *context);
void draw_logged_target_track(const struct draw_context *context);
void draw_logged_track(const struct draw_context *context);
void draw_wrong_rows(const struct draw_context *context);
void draw_logged_unit(const struct draw_context *context);
void draw_logged_target(const struct draw_context *context);
void draw_logged_answer(const struct draw_context *context);

#endif
