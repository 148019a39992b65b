#include "scene_override.h"

#include "scene_check.h"
#include "scene_key_read.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool refuse_name(const struct scene *scene, int unit, const char *name,
                        struct problem *problem) {
    problem_set(
        problem, "unknown field \"%s\"; %s, orders, mounts, mounts[N].FIELD", name,
        unit == FIRST_SHIP
            ? "the fields are points, targets, targets[N].FIELD, ships, ships[N].FIELD, islands"
        : is_ship(unit) ? "a ship's fields are points"
                        : "a target's fields are points");
    for (enum field field = 0; field < FIELD_COUNT; field++) {
        if (FIELDS[field].scope & unit_scopes(scene, unit)) {
            problem_set(problem, "%s, %s", problem->text, FIELDS[field].name);
        }
    }
    return false;
}

/* From "2]" or "2].speed", which follow a list's bracket. `field` is NULL for the whole item. */
static bool read_item_name(const char *list, char *text, unsigned long *index, char **field,
                           struct problem *problem) {
    char *end = NULL;
    *index = strtoul(text, &end, 10);
    if (!isdigit((unsigned char)*text) || end[0] != ']' || (end[1] && end[1] != '.')) {
        return FAIL(problem, "\"%s[%s\" must be %s[N].FIELD", list, text, list);
    }
    *field = end[1] ? end + 2 : NULL;
    return true;
}

static bool override_mount(struct unit *unit, char *item, json_t *json, struct problem *problem) {
    unsigned long index = 0;
    char *name = NULL;
    if (!read_item_name("mounts", item, &index, &name, problem)) {
        return false;
    }
    if (index >= unit->mount_count) {
        return FAIL(problem, "mounts[%lu]: there is no such item; \"mounts\" lists %zu", index,
                    unit->mount_count);
    }
    const enum field field = name ? field_named(name, SCOPE_MOUNT) : FIELD_COUNT;
    if (field == FIELD_COUNT) {
        return FAIL(problem,
                    "mounts[%lu]: must be followed by .bearing, .arc, .offset, .range, .reload or "
                    ".shell_speed",
                    index);
    }
    return read_mount_field(field, json, &unit->mounts[index], problem) ||
           fail_in_list("mounts", index, problem);
}

static bool override(struct unit_reader *reader, int id, char *name, json_t *json);

static bool override_unit(struct unit_reader *reader, bool of_ships, char *item, json_t *json) {
    const struct scene *scene = reader->scene;
    struct problem *problem = reader->problem;
    const char *list = of_ships ? "ships" : "targets";
    const size_t count = of_ships ? scene->ship_count - 1 : scene->target_count;
    unsigned long index = 0;
    char *name = NULL;
    if (!read_item_name(list, item, &index, &name, problem)) {
        return false;
    }
    if (index >= count) {
        return FAIL(problem, "%s[%lu]: there is no such %s; the scene has %zu, from 0", list, index,
                    of_ships ? "item (ships[0] is ship 1)" : "target", count);
    }
    const int id = of_ships ? scene_ship(scene, index + 1) : scene_target(scene, index);
    return name ? override(reader, id, name, json) : read_listed_unit(reader, id, index, json);
}

static bool override(struct unit_reader *reader, int id, char *name, json_t *json) {
    struct scene *scene = reader->scene;
    struct problem *problem = reader->problem;
    struct unit *unit = &scene->units[id];
    char *bracket = strchr(name, '[');
    if (bracket) {
        *bracket = '\0';
        const int list = unit_key_named(scene, id, name);
        if (list == KEY_MOUNTS) {
            return override_mount(unit, bracket + 1, json, problem) ||
                   fail_in_unit(scene, id, problem);
        }
        if (list == KEY_TARGETS || list == KEY_SHIPS) {
            return override_unit(reader, list == KEY_SHIPS, bracket + 1, json);
        }
        *bracket = '[';
    }
    const int key = unit_key_named(scene, id, name);
    if (key == KEY_UNKNOWN) {
        return refuse_name(scene, id, name, problem);
    }
    if (id == FIRST_SHIP) {
        return read_scene_key(reader, key, json);
    }
    unit->is_marker &= key != KEY_POINTS && key != KEY_MOUNTS;
    return (unit->is_marker
                ? FAIL(problem, "%s: this target does not move; give it points first", name)
                : read_unit_key(reader, id, key, json)) ||
           fail_in_unit(scene, id, problem);
}

bool read_override(struct unit_reader *reader, const char *text) {
    const char *equals = strchr(text, '=');
    if (!equals) {
        return FAIL(reader->problem, "\"%.40s\" must be FIELD=VALUE", text);
    }
    char name[41];
    snprintf(name, sizeof name, "%.*s", (int)(equals - text), text);
    json_t *json = typed_value(equals + 1, reader->problem);
    const bool read = json && override(reader, FIRST_SHIP, name, json);
    json_decref(json);
    return read;
}
