/* The layers of the world, for world.c to put in order. Each draws what the simulation and its
 * evidence say; none works out an answer of its own. */
#ifndef BROADSIDE_LAYERS_H
#define BROADSIDE_LAYERS_H

#include "easel.h"

void draw_half_planes(const struct easel *easel);
void draw_tutorial_faults(const struct easel *easel);
void draw_side_value(const struct easel *easel);
void draw_arcs(const struct easel *easel);

void draw_sea(const struct easel *easel);
void draw_sky(const struct easel *easel);
void draw_compass(const struct easel *easel);

void draw_stroke(const struct easel *easel);
void draw_left_out(const struct easel *easel);
void draw_ring_light(const struct easel *easel);
void draw_deviation(const struct easel *easel);

void draw_chords(const struct easel *easel);
void draw_hovered_distance(const struct easel *easel);
void draw_other_metric(const struct easel *easel);

void draw_target_routes(const struct easel *easel);
void draw_fitted_route(const struct easel *easel);
void draw_unlimited_route(const struct easel *easel);
void draw_route(const struct easel *easel);

void draw_curvature(const struct easel *easel);
void draw_tightest_turn(const struct easel *easel);
void draw_turns(const struct easel *easel);
void draw_ticks(const struct easel *easel);
void draw_even_steps(const struct easel *easel);

void draw_handles(const struct easel *easel);
bool handle_is_drawn(const struct world *world, const struct lens *lens, size_t index);
void draw_construction(const struct easel *easel);

void draw_drop_lines(const struct easel *easel);
void draw_waypoints(const struct easel *easel);
void draw_waypoints_over_ships(const struct easel *easel);

void draw_followers(const struct easel *easel);
void draw_wakes(const struct easel *easel);
void draw_order_hint(const struct easel *easel);
void draw_heading(const struct easel *easel);
void draw_ships(const struct easel *easel);
void draw_targets(const struct easel *easel);

void draw_shells(const struct easel *easel);
void draw_gunfire(const struct easel *easel);
void draw_aim(const struct easel *easel);
void draw_leads(const struct easel *easel);

void draw_logged_target_track(const struct easel *easel);
void draw_logged_track(const struct easel *easel);
void draw_wrong_rows(const struct easel *easel);
void draw_logged_unit(const struct easel *easel);
void draw_logged_target(const struct easel *easel);
void draw_logged_answer(const struct easel *easel);

#endif
