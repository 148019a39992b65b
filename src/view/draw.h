/* The layers of the world, for world.c to put in order. Each reads the results that the
 * simulation used; none works out an answer of its own. */
#ifndef BROADSIDE_DRAW_H
#define BROADSIDE_DRAW_H

#include "world.h"

enum { GUNS_PER_SIDE = 4 };

struct frame {
    struct world world;
    const struct pen *pen;
    struct labels *labels;
    float hull; /* the ship's drawn length, in metres */
};

/* The ship's own axes, each a hull long. */
struct ship_axes {
    vec3s origin, forward, right, up;
};

static inline bool shown(const struct frame *frame, enum overlay overlay) {
    return frame->world.overlays >> overlay & 1;
}

/* A unit vector on the ground, to the right of a heading. */
vec3s starboard_of(vec3s heading);

/* From `point`, a distance that reaches past everything in view. */
float out_of_sight(const struct frame *frame, vec3s point);

void frame_label(const struct frame *frame, vec3s anchor, float clearance, enum label_rank rank,
                 SDL_Color color, struct phrase text);

/* Labels for a line: past its end, or beside its middle. */
void frame_end_label(const struct frame *frame, vec3s from, vec3s end, enum label_rank rank,
                     SDL_Color color, struct phrase text);
void frame_line_label(const struct frame *frame, vec3s from, vec3s to, enum label_rank rank,
                      SDL_Color color, struct phrase text);

struct ship_axes ship_axes_of(keel_pose pose, float hull);
vec3s ship_muzzle(const struct ship_axes *axes, keel_side side, int gun);

void draw_water(const struct frame *frame);
void draw_sky(const struct frame *frame);
void draw_compass(const struct frame *frame);
void draw_half_planes(const struct frame *frame);
void draw_tutorial_faults(const struct frame *frame);
void draw_arcs(const struct frame *frame);
void draw_side_value(const struct frame *frame);
void draw_stroke(const struct frame *frame);
void draw_chords(const struct frame *frame);
void draw_hovered_distance(const struct frame *frame);
void draw_other_metric(const struct frame *frame);
void draw_deviation(const struct frame *frame);
void draw_route(const struct frame *frame);
void draw_handles(const struct frame *frame);
void draw_construction(const struct frame *frame);
void draw_turns(const struct frame *frame);
void draw_ticks(const struct frame *frame);
void draw_heading(const struct frame *frame);
void draw_ghost(const struct frame *frame);
void draw_wake(const struct frame *frame);
void draw_crowd(const struct frame *frame);
void draw_drop_lines(const struct frame *frame);
void draw_waypoints(const struct frame *frame);
void draw_waypoint_in_hand(const struct frame *frame);
void draw_targets(const struct frame *frame);
void draw_ship(const struct frame *frame);
void draw_ship_outline(const struct frame *frame, keel_pose pose, SDL_Color color);
void draw_salvos(const struct frame *frame);

#endif
