#include "edits.h"

#include "fields.h"

#include <cglm/struct/vec3.h>
#include <stdlib.h>

/* ---- Settings and targets ---- */

/* No file may give a rudder length where there is no radius. */
static void drop_idle_rudders(struct scene *scene) {
    for (size_t i = 0; i < scene_unit_count(scene); i++) {
        const int id = scene->ids[i];
        for (struct route_id route = {id, FIRST_ROUTE};
             route.order < (int)scene->units[id].order_count; route.order++) {
            if (course_in_force(scene, route).turn_radius == 0) {
                scene_course(scene, route)->rudder_length = 0;
            }
        }
    }
}

bool edit_set_field(struct scene *scene, struct route_id route, enum field field, double value,
                    struct problem *problem) {
    struct course *course = scene_course(scene, route);
    const bool of_course = FIELDS[field].scope & SCOPES_OF_COURSE;
    if (!field_check(field, value, problem)) {
        return false;
    }
    if (field == FIELD_CLOSED && value != 0 && course->mode == KEEL_MODE_BEZIER) {
        return FAIL(problem, "A single Bézier can't be closed.");
    }
    if (of_course && order_field_kind(field) == ORDER_FIELD_OWN) {
        course_set_field(course, field, value);
        return true;
    }
    if (of_course && route.order != FIRST_ROUTE) {
        scene->units[route.unit].orders[route.order].given &= ~(1U << field);
    }
    if (field == FIELD_RUDDER_LENGTH && value > 0 &&
        field_get(scene, route.unit, FIELD_TURN_RADIUS) == 0) {
        return FAIL(problem, "A rudder length needs a turn radius. Set that first.");
    }
    field_set(scene, route.unit, field, value);
    if (field == FIELD_TURN_RADIUS) {
        drop_idle_rudders(scene);
    }
    return true;
}

int edit_add_target(struct scene *scene, vec3s point, struct problem *problem) {
    if (scene->target_count == MAX_TARGETS) {
        problem_set(problem,
                    "A scene takes up to %d targets. {Right-click|Select} one to remove it.",
                    MAX_TARGETS);
        return NO_UNIT;
    }
    const int id = scene_add_unit(scene, false);
    struct unit *target = &scene->units[id];
    if (!course_reserve(&target->course, 1)) {
        scene_remove_unit(scene, id);
        problem_set(problem, "Out of memory: cannot add a target.");
        return NO_UNIT;
    }
    target->is_marker = true;
    target->course.points[target->course.point_count++] = within_limits(point);
    return id;
}

/* Gives the routes of a ship that goes to its first follower, unless that has orders of its own. */
static bool hand_over_routes(struct unit *from, struct unit *to, struct problem *problem) {
    const bool takes_orders = unit_leader_at(to, INT64_MAX) != NO_UNIT;
    for (size_t i = 0; takes_orders && i < from->order_count; i++) {
        if (from->orders[i].kind != ORDER_ENGAGE &&
            !edit_insert_order(to, from->orders[i], problem)) {
            return false;
        }
        from->orders[i].course = course_default();
    }
    if (from->follows == NO_UNIT) {
        const struct course own = to->course;
        to->course = from->course;
        from->course = own;
    }
    to->follows = from->follows;
    return true;
}

static int first_follower(const struct scene *scene, int leader) {
    for (size_t i = 0; i < scene->ship_count; i++) {
        if (scene->units[scene_ship(scene, i)].follows == leader) {
            return scene_ship(scene, i);
        }
    }
    return NO_UNIT;
}

/* Whoever followed or engaged `id` follows `leader` or engages `enemy` in its place. */
static void replace_mentions(struct scene *scene, int id, int leader, int enemy) {
    for (size_t i = 0; i < scene_unit_count(scene); i++) {
        struct unit *unit = &scene->units[scene->ids[i]];
        unit->follows = unit->follows == id ? leader : unit->follows;
        unit->engaged = unit->engaged == id ? enemy : unit->engaged;
        for (size_t k = 0; k < unit->order_count; k++) {
            struct order *order = &unit->orders[k];
            order->engaged = order->engaged == id ? enemy : order->engaged;
        }
    }
}

bool edit_remove_unit(struct scene *scene, int id, struct problem *problem) {
    struct unit *leaving = &scene->units[id];
    const int follower = first_follower(scene, id);
    if (follower != NO_UNIT && !hand_over_routes(leaving, &scene->units[follower], problem)) {
        return false;
    }
    const bool stayed_in_line = unit_leader_at(leaving, INT64_MAX) != NO_UNIT;
    replace_mentions(scene, id, stayed_in_line ? leaving->follows : follower, NO_UNIT);
    scene_remove_unit(scene, id);
    return true;
}

void edit_move_target(struct scene *scene, int id, vec3s from, vec3s to) {
    struct unit *target = &scene->units[id];
    const vec3s way = glms_vec3_sub(to, from);
    if (!unit_moves(target)) {
        target->course.points[0] = within_limits(to);
        return;
    }
    for (int order = FIRST_ROUTE; order < (int)target->order_count; order++) {
        const struct course *course = scene_course(scene, (struct route_id){id, order});
        for (size_t i = 0; i < course->point_count; i++) {
            course->points[i] = within_limits(glms_vec3_add(course->points[i], way));
        }
    }
}

void edit_anchor_target(struct scene *scene, int id, vec3s point) {
    struct unit *target = &scene->units[id];
    const struct course old = target->course;
    edit_drop_orders(target, ORDER_ROUTE, 0);
    target->is_marker = !target->mounts;
    if (target->is_marker) {
        edit_drop_orders(target, ORDER_ENGAGE, 0);
    }
    target->course = course_default();
    target->course.points = old.points;
    target->course.point_capacity = old.point_capacity;
    target->course.points[target->course.point_count++] = within_limits(point);
}

/* ---- Islands ---- */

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

/* ---- Mounts ---- */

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
