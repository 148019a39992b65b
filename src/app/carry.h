/* A target, waypoint or handle being moved or raised. */
#ifndef BROADSIDE_CARRY_H
#define BROADSIDE_CARRY_H

#include "desk.h"
#include "lens.h"
#include "route_edits.h"

struct carry {
    struct thing thing;
    struct grip grip;   /* unless it is a target */
    vec3s start, place; /* where it was, and is */
    vec2s pressed_at;
    vec2s offset; /* from the pointer to the thing, on the screen */
};

/* Selects the thing, which the settled desk has. */
bool carry_begin(struct carry *carry, struct desk *desk, const struct lens *lens,
                 struct thing thing, vec2s pressed_at, struct problem *problem);

/* To a place in the world, or on its level to the pointer, or up to the pointer. */
void carry_put(struct carry *carry, struct desk *desk, vec3s place, bool alone);
void carry_move(struct carry *carry, struct desk *desk, const struct lens *lens, vec2s at,
                bool alone);
void carry_lift(struct carry *carry, struct desk *desk, const struct lens *lens, vec2s at,
                bool alone);

#endif
