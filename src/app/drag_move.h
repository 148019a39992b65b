/* A target, island, waypoint or handle being moved or raised. */
#ifndef BROADSIDE_DRAG_MOVE_H
#define BROADSIDE_DRAG_MOVE_H

#include "lens.h"
#include "route_edits.h"
#include "workspace.h"

struct drag_move {
    struct thing thing;
    struct grip grip;   /* of a waypoint or a handle */
    int64_t tick;       /* on which the unit is on that route */
    vec3s start, place; /* where it was, and is */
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

#endif
