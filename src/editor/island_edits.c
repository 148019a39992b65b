#include "island_edits.h"

#include "points.h"

#include <cglm/struct/vec3.h>

/* So that the most islands that there can be all fit. */
enum { MAX_DRAWN_POINTS = MAX_ISLAND_POINTS / MAX_ISLANDS };

bool edit_add_island(struct scene *scene, const vec3s *shore, size_t count, double tolerance,
                     struct problem *problem) {
    const keel_simplify_options options = {MAX_DRAWN_POINTS, tolerance, KEEL_METRIC_SEGMENT};
    vec3s outline[MAX_DRAWN_POINTS];
    size_t kept = 0;
    if (keel_simplify(shore, count, options, outline, NULL, &kept) != KEEL_OK || kept < 3) {
        return FAIL(problem, "That is a line. Draw round the island's shore.");
    }
    if (scene->island_count == MAX_ISLANDS ||
        scene_island_point_count(scene) + kept > MAX_ISLAND_POINTS) {
        return FAIL(problem, "A scene takes up to %d islands, with %d points in all.", MAX_ISLANDS,
                    MAX_ISLAND_POINTS);
    }
    if (!scene_size_island(scene, scene->island_count, kept)) {
        return FAIL(problem, "Out of memory: cannot add an island.");
    }
    for (size_t i = 0; i < kept; i++) {
        scene->islands[scene->island_count - 1].points[i] = within_limits(outline[i]);
    }
    return true;
}

void edit_move_island(struct scene *scene, size_t index, vec3s from, vec3s to) {
    const struct island *island = &scene->islands[index];
    const vec3s way = keel_to_ground(glms_vec3_sub(to, from));
    for (size_t i = 0; i < island->count; i++) {
        island->points[i] = within_limits(glms_vec3_add(island->points[i], way));
    }
}
