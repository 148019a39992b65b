/* What the user authored: the only thing that is saved or undone. */
#ifndef BROADSIDE_SCENE_H
#define BROADSIDE_SCENE_H

#include "unit.h"

enum {
    SCENE_VERSION = 3,
    MAX_MOVING_TARGETS = 16,
    MAX_CROWD = 100000,
    MAX_ORDERS = 1000,
    MAX_ISLANDS = 64,
    MAX_ISLAND_POINTS = 10000
};

struct island {
    vec3s *points;
    size_t count;
};

/* Owns its units and islands. */
struct scene {
    struct unit units[MAX_UNITS]; /* by id; only those in `ids` are in use */
    int ids[MAX_UNITS];           /* the ships by number, and then the targets */
    size_t ship_count, target_count;
    struct island islands[MAX_ISLANDS];
    size_t island_count;
    int crowd;
};

/* A unit's first route, or that of one of its orders. */
struct route_id {
    int unit;
    int order; /* an index, or FIRST_ROUTE */
};

enum { FIRST_ROUTE = -1 };

struct scene scene_default(void);
void scene_start(struct scene *scene); /* the same, in place, for small stacks */
void scene_free(struct scene *scene);

/* `to` is zeroed or holds a scene. False when out of memory, and `to` is then as it was. */
bool scene_copy(struct scene *to, const struct scene *from);

static inline size_t scene_unit_count(const struct scene *scene) {
    return scene->ship_count + scene->target_count;
}

/* From a number to an id. */
static inline int scene_ship(const struct scene *scene, size_t number) {
    return scene->ids[number];
}

static inline int scene_target(const struct scene *scene, size_t number) {
    return scene->ids[scene->ship_count + number];
}

bool scene_has(const struct scene *scene, int id);

/* For a unit that it has. */
int scene_number(const struct scene *scene, int id);

/* A default unit at the end of the ships or of the targets, for which there is room. Its id. */
int scene_add_unit(struct scene *scene, bool as_ship);

/* Whatever names it is the caller's to change. */
void scene_remove_unit(struct scene *scene, int id);

/* Changes the number of an island's points, or with `index` at the end, adds one. False when out of
 * memory. */
bool scene_size_island(struct scene *scene, size_t index, size_t count);
void scene_remove_island(struct scene *scene, size_t index);

/* What holds a route's points, mode, `closed` and ending. */
struct course *scene_course(struct scene *scene, struct route_id route);

size_t scene_point_count(const struct scene *scene);
size_t scene_island_point_count(const struct scene *scene);
size_t scene_moving_count(const struct scene *scene);
size_t scene_order_count(const struct scene *scene);
bool scene_has_armed_target(const struct scene *scene);

#endif
