#include "shore.h"

#include "island_edits.h"
#include "picking.h"

/* In points: between those that are taken, and how closely the outline keeps to them. */
static const float SHORE_STEP = 3;
static const float SHORE_TOLERANCE = 0.7f;

void shore_extend(struct shore *shore, const struct lens *lens, vec2s at) {
    if (shore->count == MAX_SHORE_POINTS) {
        shore->count /= 2;
        for (size_t i = 1; i < shore->count; i++) {
            shore->points[i] = shore->points[2 * i];
        }
    }
    if ((shore->count == 0 || glms_vec2_distance(at, shore->last) >= SHORE_STEP) &&
        pick_point(lens, at, 0, &shore->points[shore->count])) {
        shore->count++;
        shore->last = at;
    }
}

bool shore_finish(const struct shore *shore, struct workspace *workspace, const struct lens *lens,
                  struct problem *problem) {
    struct scene *scene = document_edit(&workspace->document);
    const double tolerance = SHORE_TOLERANCE / fmax(lens_zoom_at(lens, shore->points[0]), 1e-9);
    if (!edit_add_island(scene, shore->points, shore->count, tolerance, problem)) {
        return false;
    }
    workspace->selected = (struct thing){THING_ISLAND, scene->island_count - 1};
    return true;
}
