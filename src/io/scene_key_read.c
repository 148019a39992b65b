#include "scene_key_read.h"

#include "scene_check.h"

#include <stdio.h>

bool read_version(const json_t *json, struct problem *problem) {
    const double version = json_number_value(json);
    if (version > SCENE_VERSION) {
        return FAIL(problem, "version: %.10g is newer than this program, which reads version %d",
                    version, SCENE_VERSION);
    }
    return version == 1 || version == 2 || version == SCENE_VERSION ||
           refuse_value(problem, "version", "1, 2 or 3", json);
}

static bool is_target_object(const struct scene *scene, int id, json_t *json) {
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(json, name, value) {
        if (unit_key_named(scene, id, name) != KEY_UNKNOWN) {
            return member_named(json, "points") || !member_named(json, "x");
        }
    }
    return false;
}

bool read_listed_unit(struct unit_reader *reader, int id, size_t index, json_t *json) {
    struct unit *unit = &reader->scene->units[id];
    unit_free(unit);
    unit->engaged = is_ship(id) ? FIRST_TARGET : NO_UNIT;
    if (is_ship(id) && !json_is_object(json)) {
        return FAIL(reader->problem, "ships[%zu]: must be an object, such as {\"follows\": 0}",
                    index);
    }
    if (is_ship(id) || is_target_object(reader->scene, id, json)) {
        return read_unit(reader, id, json) || fail_in_unit(reader->scene, id, reader->problem);
    }
    if (!course_reserve(&unit->course, 1)) {
        return FAIL(reader->problem, "out of memory");
    }
    unit->is_marker = true;
    unit->course.point_count = 1;
    return read_point(json, "targets", index, unit->course.points, &reader->ignored,
                      reader->problem);
}

bool read_unit_list(struct unit_reader *reader, bool of_ships, json_t *list) {
    struct scene *scene = reader->scene;
    if (!(of_ships
              ? check_list(list, "ships", "an array of objects", MAX_SHIPS - 1, reader->problem)
              : check_list(list, "targets", "an array of points or moving targets", MAX_TARGETS,
                           reader->problem))) {
        return false;
    }
    while (of_ships ? scene->ship_count > 1 : scene->target_count > 0) {
        scene_remove_unit(scene, of_ships ? scene_ship(scene, 1) : scene_target(scene, 0));
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!read_listed_unit(reader, scene_add_unit(scene, of_ships), i,
                              json_array_get(list, i))) {
            return false;
        }
    }
    return true;
}

static bool read_islands(struct unit_reader *reader, json_t *list) {
    struct scene *scene = reader->scene;
    struct problem *problem = reader->problem;
    while (scene->island_count > 0) {
        scene_remove_island(scene, 0);
    }
    bool read = check_list(list, "islands", "an array of outlines", MAX_ISLANDS, problem);
    for (size_t i = 0; read && i < json_array_size(list); i++) {
        const json_t *outline = json_array_get(list, i);
        char name[32];
        snprintf(name, sizeof name, "islands[%zu]", i);
        read = check_list(outline, name, "an array of points", MAX_ISLAND_POINTS, problem) &&
               (scene_size_island(scene, i, json_array_size(outline)) ||
                FAIL(problem, "out of memory"));
        for (size_t k = 0; read && k < json_array_size(outline); k++) {
            read = read_point(json_array_get(outline, k), name, k, &scene->islands[i].points[k],
                              &reader->ignored, problem);
        }
    }
    return read;
}

bool read_scene_key(struct unit_reader *reader, int key, json_t *json) {
    reader->has_points |= key == KEY_POINTS;
    return key <= KEY_MOUNTS    ? read_unit_key(reader, FIRST_SHIP, key, json)
           : key == KEY_VERSION ? read_version(json, reader->problem)
           : key == KEY_ISLANDS ? read_islands(reader, json)
                                : read_unit_list(reader, key == KEY_SHIPS, json);
}
