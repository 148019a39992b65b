/* An island being drawn. It joins the scene only when it is finished. */
#ifndef BROADSIDE_SHORE_H
#define BROADSIDE_SHORE_H

#include "lens.h"
#include "workspace.h"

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
