/* What the pointer does to the scene while it is dragged over the water. */
#ifndef BROADSIDE_DRAGS_H
#define BROADSIDE_DRAGS_H

#include "command.h"
#include "pen.h"
#include "workspace.h"

/* ---- A route being drawn ---- */

/* In points: a stroke that stays within this of where it began is a click. */
#define SHORTEST_STROKE 16.0f

struct sketch {
    enum drawing_kind kind;
    int unit;
    int64_t tick;     /* of the route: 0, or an order's */
    int64_t began_at; /* where the clock goes back to, if it is cancelled */
    float height;     /* of the level that it is drawn on */
    bool may_close;   /* an order never does */
    float ring_light; /* from 0 to 1, as the pointer nears the start of a ring */

    /* A unit is pressed off its centre. Until the pointer has left that circle, where it goes is
     * not yet the route. */
    vec2s center;
    float clearance;

    /* A queued route sets off from the end of the last. Dragged from the ship, it is a plain move
     * to the pointer until that has come past the joint. */
    vec3s joint;
    float nearest_to_joint, joint_reach;
};

/* Holds the clock. The workspace is settled. */
bool sketch_begin(struct sketch *sketch, struct workspace *workspace, const struct lens *lens,
                  struct drawing drawing, struct problem *problem);
bool sketch_extend(struct sketch *sketch, struct workspace *workspace, const struct lens *lens,
                   vec2s at, struct problem *problem);

/* Whether it has become a route at all. */
bool sketch_has_length(const struct sketch *sketch, const struct workspace *workspace);

/* For one that has. Ships that are selected together form a line to sail an order. */
bool sketch_finish(const struct sketch *sketch, struct workspace *workspace,
                   struct problem *problem);

/* ---- A target, island, waypoint or handle being moved or raised ---- */

struct drag_move {
    struct thing thing;
    struct grip grip;     /* of a waypoint or a handle */
    size_t routes_before; /* of its unit's orders, which others may shift meanwhile */
    vec3s start, place;   /* where it was, and is */
    vec2s pressed_at;
    vec2s offset; /* from the pointer to the thing, on the screen */
};

/* Selects the thing, which the settled workspace has. */
bool drag_move_begin(struct drag_move *drag_move, struct workspace *workspace,
                     const struct lens *lens, struct thing thing, vec2s pressed_at,
                     struct problem *problem);

/* To a place in the world, or on its level to the pointer, or up to the pointer. */
void drag_move_put(struct drag_move *drag_move, struct workspace *workspace, vec3s place,
                   bool alone);
void drag_move_to(struct drag_move *drag_move, struct workspace *workspace, const struct lens *lens,
                  vec2s at, bool alone);
void drag_move_lift(struct drag_move *drag_move, struct workspace *workspace,
                    const struct lens *lens, vec2s at, bool alone);

/* ---- An edge or the range of a mount's arc ---- */

/* As the drag found them, since the clock is held. */
struct arc_drag {
    size_t mount;
    enum arc_grip grip;
    keel_mount gun;
    vec3s from;
    double yaw; /* the hull's, in degrees */
};

/* For a THING_ARC_GRIP that the settled workspace has. */
struct arc_drag arc_drag_begin(const struct workspace *workspace, struct thing thing);

bool arc_drag_to(const struct arc_drag *drag, struct workspace *workspace, const struct lens *lens,
                 vec2s at, struct problem *problem);

/* ---- An island's shore, which joins the scene only when it is finished ---- */

enum { MAX_SHORE_POINTS = 2048 };

struct shore {
    vec3s points[MAX_SHORE_POINTS];
    size_t count;
    vec2s last; /* on the screen */
};

void shore_extend(struct shore *shore, const struct lens *lens, vec2s at);

/* Adds the island, and selects it. */
bool shore_finish(const struct shore *shore, struct workspace *workspace, const struct lens *lens,
                  struct problem *problem);

#endif
