#include "ship_edits.h"

#include "edits.h"
#include "fields.h"
#include "order_edits.h"
#include "points.h"

#include <stdlib.h>

int line_head(const struct scene *scene, int ship) {
    while (scene->units[ship].follows != NO_UNIT) {
        ship = scene->units[ship].follows;
    }
    return ship;
}

/* Puts a ship behind the last earlier one that stays in the leader's line, and astern of any that
 * will leave it, so that no two share a place. */
static void take_station(struct scene *scene, int ship, int leader) {
    struct unit *unit = &scene->units[ship];
    int tail = leader;
    double passed = 0;
    for (size_t i = 0; scene_ship(scene, i) != ship; i++) {
        const struct unit *other = &scene->units[scene_ship(scene, i)];
        if (other->follows == tail || other->follows == leader) {
            const bool stays = unit_leader_at(other, INT64_MAX) == leader;
            passed = stays ? 0 : other->gap + (other->follows == leader ? 0 : passed);
            tail = scene_ship(scene, i);
            leader = stays ? tail : leader;
        }
    }
    unit->follows = leader;
    if (passed > 0) {
        unit->gap = fmin(passed + field_default(FIELD_GAP), FIELDS[FIELD_GAP].most);
    }
}

static void join_line(struct scene *scene, int ship, int leader) {
    take_station(scene, ship, leader);
    /* A later ship that had this place goes astern, and so on down the line. */
    for (size_t i = (size_t)scene_number(scene, ship) + 1; i < scene->ship_count; i++) {
        const int later = scene_ship(scene, i);
        if (scene->units[later].follows == scene->units[ship].follows) {
            take_station(scene, later, ship);
            ship = later;
        }
    }
}

int edit_add_ship(struct scene *scene, int like, struct problem *problem) {
    if (scene->ship_count == MAX_SHIPS) {
        problem_set(problem, "A scene takes up to %d ships.", MAX_SHIPS);
        return NO_UNIT;
    }
    const int id = scene_add_unit(scene, true);
    struct unit *ship = &scene->units[id];
    const bool copied = unit_copy(ship, &scene->units[like]);
    ship->given = 0;
    ship->course.closed = false;
    ship->course.mode = KEEL_MODE_STROKE;
    if (!copied || !edit_set_leader(scene, id, like, (vec3s){{0}}, problem) ||
        scene_order_count(scene) > MAX_ORDERS) {
        problem_set(problem, copied ? "A ship with the same orders would make too many."
                                    : "Out of memory: cannot add a ship.");
        scene_remove_unit(scene, id);
        return NO_UNIT;
    }
    return id;
}

bool edit_set_leader(struct scene *scene, int ship, int leader, vec3s place,
                     struct problem *problem) {
    struct unit *unit = &scene->units[ship];
    if (leader == unit->follows && unit->course.point_count > 0 && leader == NO_UNIT) {
        return true;
    }
    if (leader != NO_UNIT &&
        (!scene_has(scene, leader) || scene_number(scene, leader) >= scene_number(scene, ship))) {
        return FAIL(problem, "A ship can follow only one with a lower number.");
    }
    if (leader == NO_UNIT) {
        unit->follows = NO_UNIT;
    } else {
        edit_drop_orders(unit, ORDER_ROUTE, 0);
        if (leader != unit->follows) {
            join_line(scene, ship, leader);
        }
    }
    return points_replace(scene, (struct route_id){ship, FIRST_ROUTE}, KEEL_MODE_STROKE, &place,
                          leader == NO_UNIT, problem);
}

static size_t list_preset(enum mount_preset preset, struct mount mounts[KEEL_MAX_MOUNTS]) {
    mounts[0] = mount_default(-90);
    mounts[1] = mount_default(90);
    mounts[0].broadside = mounts[1].broadside = true;
    mounts[2] = mount_default(0);
    mounts[2].arc = preset == PRESET_CHASER ? 30 : 300;
    mounts[2].forward = preset == PRESET_CHASER ? 5 : 3;
    return preset == PRESET_NONE ? 0 : preset == PRESET_BROADSIDES ? 2 : 3;
}

static bool has_preset(const struct unit *unit, enum mount_preset preset) {
    struct mount mounts[KEEL_MAX_MOUNTS];
    bool same = list_preset(preset, mounts) == unit->mount_count;
    for (size_t i = 0; same && i < unit->mount_count; i++) {
        for (enum field field = FIELD_MOUNT_BEARING; field < FIELD_COUNT; field++) {
            same &= mount_field(&mounts[i], field) == mount_field(&unit->mounts[i], field);
        }
    }
    return same;
}

enum mount_preset unit_preset(const struct scene *scene, int unit) {
    if (!scene->units[unit].mounts) {
        return is_ship(scene, unit) ? PRESET_BROADSIDES : PRESET_NONE;
    }
    enum mount_preset preset = 0;
    while (preset < PRESET_COUNT && !has_preset(&scene->units[unit], preset)) {
        preset++;
    }
    return preset;
}

/* Gives the unit a list of its own, of the mounts that it has. */
static bool list_mounts(struct scene *scene, int id, struct problem *problem) {
    struct unit *unit = &scene->units[id];
    if (unit->mounts) {
        return true;
    }
    if (!unit_list_mounts(scene, id)) {
        return FAIL(problem, "Out of memory: cannot add a mount.");
    }
    unit->is_marker = false;
    unit->engaged = is_ship(scene, id) ? unit->engaged : scene_ship(scene, 0);
    return true;
}

bool edit_set_preset(struct scene *scene, int id, enum mount_preset preset,
                     struct problem *problem) {
    struct unit *unit = &scene->units[id];
    if (preset != (is_ship(scene, id) ? PRESET_BROADSIDES : PRESET_NONE)) {
        const bool listed = list_mounts(scene, id, problem);
        unit->mount_count = listed ? list_preset(preset, unit->mounts) : 0;
        return listed;
    }
    const bool is_at_anchor = !is_ship(scene, id) && !unit_moves(unit);
    free(unit->mounts);
    unit->mounts = NULL;
    unit->mount_count = 0;
    if (!is_ship(scene, id)) {
        /* A file keeps no gun fields for a target with no mounts. */
        edit_drop_orders(unit, ORDER_ENGAGE, 0);
        const struct unit armed = *unit;
        *unit = unit_default();
        unit->course = armed.course;
        unit->orders = armed.orders;
        unit->order_count = armed.order_count;
    }
    if (is_at_anchor) {
        edit_anchor_target(scene, id, unit->course.points[0]);
    }
    return true;
}

bool edit_add_mount(struct scene *scene, int id, struct problem *problem) {
    struct unit *unit = &scene->units[id];
    if (unit->mount_count == KEEL_MAX_MOUNTS) {
        return FAIL(problem, "A unit takes up to %d mounts.", KEEL_MAX_MOUNTS);
    }
    if (!list_mounts(scene, id, problem)) {
        return false;
    }
    /* Stern and bow in turn, each nearer the middle, so that it is seen apart from the last. */
    const size_t count = unit->mount_count++;
    struct mount *mount = &unit->mounts[count];
    *mount = mount_default(count % 2 ? 180 : 0);
    mount->arc = 60;
    mount->forward = (count % 2 ? -1 : 1) * (6 - (double)count / 2);
    return true;
}

bool edit_remove_mount(struct scene *scene, int id, size_t mount, struct problem *problem) {
    struct unit *unit = &scene->units[id];
    if (!list_mounts(scene, id, problem)) {
        return false;
    }
    for (size_t i = mount; i + 1 < unit->mount_count; i++) {
        unit->mounts[i] = unit->mounts[i + 1];
    }
    unit->mount_count -= mount < unit->mount_count;
    return true;
}

bool edit_set_mount_field(struct scene *scene, int id, size_t mount, enum field field, double value,
                          struct problem *problem) {
    if (!field_check(field, value, problem) || !list_mounts(scene, id, problem)) {
        return false;
    }
    if (mount < scene->units[id].mount_count) {
        struct mount *gun = &scene->units[id].mounts[mount];
        mount_set_field(gun, field, value);
        if (field == FIELD_MOUNT_BROADSIDE && gun->broadside) {
            gun->bearing = copysign(90, remainder(gun->bearing, 360));
            gun->right = gun->forward = 0;
            gun->arc = fmin(gun->arc, 180);
        }
        gun->broadside &=
            fabs(gun->bearing) == 90 && gun->right == 0 && gun->forward == 0 && gun->arc <= 180;
    }
    return true;
}
