#include "scene.h"

#include <stdlib.h>
#include <string.h>

void scene_start(struct scene *scene) {
    memset(scene, 0, sizeof *scene);
    scene_add_unit(scene, true);
}

struct scene scene_default(void) {
    struct scene scene;
    scene_start(&scene);
    return scene;
}

void scene_free(struct scene *scene) {
    for (size_t i = 0; i < scene_unit_count(scene); i++) {
        unit_free(&scene->units[scene->ids[i]]);
    }
    for (size_t i = 0; i < scene->island_count; i++) {
        free(scene->islands[i].points);
    }
    scene_start(scene);
}

bool scene_copy(struct scene *to, const struct scene *from) {
    struct scene *copy = calloc(1, sizeof *copy);
    bool copied = copy != NULL;
    for (size_t i = 0; copied && i < scene_unit_count(from); i++) {
        const int id = copy->ids[i] = from->ids[i];
        ++*(is_ship(id) ? &copy->ship_count : &copy->target_count);
        copied = unit_copy(&copy->units[id], &from->units[id]);
    }
    for (size_t i = 0; copied && i < from->island_count; i++) {
        const struct island *island = &from->islands[i];
        copied = scene_size_island(copy, i, island->count);
        if (copied) {
            memcpy(copy->islands[i].points, island->points, island->count * sizeof(vec3s));
        }
    }
    if (copied) {
        copy->crowd = from->crowd;
        scene_free(to);
        *to = *copy;
    } else if (copy) {
        scene_free(copy);
    }
    free(copy);
    return copied;
}

static size_t place_of(const struct scene *scene, int id) {
    size_t place = 0;
    while (place < scene_unit_count(scene) && scene->ids[place] != id) {
        place++;
    }
    return place;
}

bool scene_has(const struct scene *scene, int id) {
    return place_of(scene, id) < scene_unit_count(scene);
}

int scene_number(const struct scene *scene, int id) {
    return (int)(place_of(scene, id) - (is_ship(id) ? 0 : scene->ship_count));
}

int scene_add_unit(struct scene *scene, bool as_ship) {
    bool is_taken[MAX_UNITS] = {false};
    for (size_t i = 0; i < scene_unit_count(scene); i++) {
        is_taken[scene->ids[i]] = true;
    }
    int id = as_ship ? FIRST_SHIP : FIRST_TARGET;
    while (is_taken[id]) {
        id++;
    }
    const size_t place = as_ship ? scene->ship_count : scene_unit_count(scene);
    memmove(scene->ids + place + 1, scene->ids + place,
            (scene_unit_count(scene) - place) * sizeof id);
    ++*(as_ship ? &scene->ship_count : &scene->target_count);
    scene->ids[place] = id;
    scene->units[id] = unit_default();
    return id;
}

void scene_remove_unit(struct scene *scene, int id) {
    const size_t place = place_of(scene, id);
    unit_free(&scene->units[id]);
    --*(is_ship(id) ? &scene->ship_count : &scene->target_count);
    memmove(scene->ids + place, scene->ids + place + 1,
            (scene_unit_count(scene) - place) * sizeof id);
}

bool scene_size_island(struct scene *scene, size_t index, size_t count) {
    const bool is_new = index == scene->island_count;
    vec3s *points =
        realloc(is_new ? NULL : scene->islands[index].points, (count + 1) * sizeof *points);
    if (points) {
        scene->islands[index] = (struct island){points, count};
        scene->island_count += is_new;
    }
    return points != NULL;
}

void scene_remove_island(struct scene *scene, size_t index) {
    struct island *island = &scene->islands[index];
    free(island->points);
    memmove(island, island + 1, (--scene->island_count - index) * sizeof *island);
}

struct course *scene_course(struct scene *scene, struct route_id route) {
    struct unit *unit = &scene->units[route.unit];
    return route.order == FIRST_ROUTE ? &unit->course : &unit->orders[route.order].course;
}

size_t scene_point_count(const struct scene *scene) {
    size_t count = 0;
    for (size_t i = 0; i < scene_unit_count(scene); i++) {
        count += unit_point_count(&scene->units[scene->ids[i]]);
    }
    return count;
}

size_t scene_island_point_count(const struct scene *scene) {
    size_t count = 0;
    for (size_t i = 0; i < scene->island_count; i++) {
        count += scene->islands[i].count;
    }
    return count;
}

size_t scene_moving_count(const struct scene *scene) {
    size_t count = 0;
    for (size_t i = 0; i < scene->target_count; i++) {
        count += unit_moves(&scene->units[scene_target(scene, i)]);
    }
    return count;
}

size_t scene_order_count(const struct scene *scene) {
    size_t count = 0;
    for (size_t i = 0; i < scene_unit_count(scene); i++) {
        count += scene->units[scene->ids[i]].order_count;
    }
    return count;
}

bool scene_has_armed_target(const struct scene *scene) {
    bool is_armed = false;
    for (size_t i = 0; i < scene->target_count; i++) {
        is_armed |= scene->units[scene_target(scene, i)].mount_count > 0;
    }
    return is_armed;
}
