#include "edits.h"

#include <cglm/struct/vec3.h>
#include <stdlib.h>
#include <string.h>

/* ---- Settings and targets ---- */

void edit_drop_idle_rudders(struct scene *scene) {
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
    struct unit *unit = &scene->units[route.unit];
    if (of_course && unit->follows != NO_UNIT && value == field_get(scene, unit->follows, field)) {
        unit->given &= ~(1U << field);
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

void edit_remove_unit(struct scene *scene, int id) {
    for (size_t i = 0; i < scene_unit_count(scene); i++) {
        struct unit *unit = &scene->units[scene->ids[i]];
        unit->engaged = unit->engaged == id ? NO_UNIT : unit->engaged;
        for (size_t k = 0; k < unit->order_count; k++) {
            struct order *order = &unit->orders[k];
            order->engaged = order->engaged == id ? NO_UNIT : order->engaged;
        }
    }
    scene_remove_unit(scene, id);
}

static void shift(vec3s *points, size_t count, vec3s way) {
    for (size_t i = 0; i < count; i++) {
        points[i] = within_limits(glms_vec3_add(points[i], way));
    }
}

void edit_move_target(struct scene *scene, int id, vec3s from, vec3s to) {
    struct unit *target = &scene->units[id];
    if (!unit_moves(target)) {
        target->course.points[0] = within_limits(to);
        return;
    }
    for (int order = FIRST_ROUTE; order < (int)target->order_count; order++) {
        const struct course *course = scene_course(scene, (struct route_id){id, order});
        shift(course->points, course->point_count, glms_vec3_sub(to, from));
    }
}

void edit_anchor_target(struct scene *scene, int id, vec3s point) {
    struct unit *target = &scene->units[id];
    const struct course old = target->course;
    edit_drop_orders(target, ORDER_ROUTE, 0);
    target->is_marker = !target->mounts;
    edit_drop_orders(target, ORDER_SPEED, 0);
    if (target->is_marker) {
        edit_drop_orders(target, ORDER_SINK, 0);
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
    shift(island->points, island->count, keel_to_ground(glms_vec3_sub(to, from)));
}

/* ---- Mounts ---- */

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

static bool add_mount(struct scene *scene, int id, struct mount mount, struct problem *problem) {
    struct unit *unit = &scene->units[id];
    if (unit->mount_count == KEEL_MAX_MOUNTS) {
        return FAIL(problem, "A unit takes up to %d mounts.", KEEL_MAX_MOUNTS);
    }
    if (!list_mounts(scene, id, problem)) {
        return false;
    }
    unit->mounts[unit->mount_count++] = mount;
    return true;
}

static size_t count_mounts_like(const struct scene *scene, int id, struct mount like) {
    keel_mount guns[KEEL_MAX_MOUNTS];
    size_t count = 0;
    for (size_t i = unit_mounts(scene, id, guns); i-- > 0;) {
        count += like.broadside ? guns[i].is_broadside && guns[i].bearing == like.bearing
                                : !guns[i].is_broadside && (guns[i].arc > 180) == (like.arc > 180);
    }
    return count;
}

bool edit_add_preset(struct scene *scene, int id, enum mount_preset preset,
                     struct problem *problem) {
    struct mount mount = mount_default(0);
    if (preset != PRESET_BROADSIDES) {
        mount.arc = preset == PRESET_CHASER ? 30 : 300;
        /* Every second one faces aft. */
        mount.bearing = count_mounts_like(scene, id, mount) % 2 ? 180 : 0;
        mount.forward = (mount.bearing == 0 ? 1 : -1) * (preset == PRESET_CHASER ? 5 : 3);
        return add_mount(scene, id, mount, problem);
    }
    mount.broadside = true;
    for (int side = -1; side <= 1; side += 2) {
        mount.bearing = 90 * side;
        if (count_mounts_like(scene, id, mount) == 0 && !add_mount(scene, id, mount, problem)) {
            return false;
        }
    }
    return true;
}

bool edit_disarm(struct scene *scene, int id, struct problem *problem) {
    struct unit *unit = &scene->units[id];
    if (unit->is_ship) {
        const bool listed = list_mounts(scene, id, problem);
        unit->mount_count = 0;
        return listed;
    }
    const bool is_at_anchor = !unit_moves(unit);
    /* A file keeps no gun fields for a target with no mounts. */
    edit_drop_orders(unit, ORDER_ENGAGE, 0);
    const struct unit armed = *unit;
    free(armed.mounts);
    *unit = unit_default();
    unit->course = armed.course;
    unit->orders = armed.orders;
    unit->order_count = armed.order_count;
    if (is_at_anchor) {
        edit_anchor_target(scene, id, unit->course.points[0]);
    }
    return true;
}

bool edit_add_mount(struct scene *scene, int id, struct problem *problem) {
    /* Stern and bow in turn, each nearer the middle, so that it is seen apart from the last. */
    const size_t count = unit_mounts(scene, id, (keel_mount[KEEL_MAX_MOUNTS]){0});
    struct mount mount = mount_default(count % 2 ? 180 : 0);
    mount.arc = 60;
    mount.forward = (count % 2 ? -1 : 1) * (6 - (double)count / 2);
    return add_mount(scene, id, mount, problem);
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

/* ---- What an edit has taken away ---- */

static bool have_same_points(const struct course *a, const struct course *b, size_t first) {
    bool same = a->point_count == b->point_count;
    for (size_t i = first; same && i < a->point_count; i++) {
        same = glms_vec3_eqv(a->points[i], b->points[i]);
    }
    return same;
}

static size_t count_lost_orders(const struct unit *before, const struct unit *after,
                                bool is_drawing) {
    size_t lost = 0;
    size_t next = 0;
    for (size_t i = 0; i < before->order_count; i++) {
        const struct order *order = &before->orders[i];
        size_t k = next;
        while (k < after->order_count &&
               !(after->orders[k].at == order->at && after->orders[k].kind == order->kind &&
                 (!is_drawing || have_same_points(&after->orders[k].course, &order->course, 1)))) {
            k++;
        }
        /* A tick's orders may have changed places, so the search moves on only within one. */
        const bool is_repeated = i + 1 < before->order_count && order[1].kind == order->kind;
        next = k < after->order_count && is_repeated ? k + 1 : 0;
        lost += k == after->order_count;
    }
    return lost;
}

static void add_loss(struct problem *list, const char *text) {
    char *and = strstr(list->text, " and ");
    if (and) {
        problem_set(list, "%.*s, %s", (int)(and-list->text), list->text, and+strlen(" and "));
    }
    problem_join(list, " and ", "%s", text);
}

static void add_count(struct problem *list, size_t count, const char *noun) {
    if (count > 0) {
        add_loss(list, in_words("%zu %s%s", count, noun, count == 1 ? "" : "s").text);
    }
}

bool edit_losses(const struct scene *before, const struct scene *after, bool is_drawing,
                 struct problem *list) {
    keel_mount guns[KEEL_MAX_MOUNTS];
    const struct unit nothing = {0};
    size_t orders = 0;
    size_t mounts = 0;
    list->text[0] = '\0';
    for (size_t i = 0; i < scene_unit_count(before); i++) {
        const int id = before->ids[i];
        const bool stays = scene_has(after, id);
        const struct unit *was = &before->units[id];
        const struct unit *is = stays ? &after->units[id] : &nothing;
        const bool loses_route = was->course.point_count > 1 &&
                                 (is_drawing ? !have_same_points(&was->course, &is->course, 0)
                                             : is->course.point_count < 2);
        const bool loses_rudder = was->course.rudder_length > 0 && was->course.turn_radius > 0 &&
                                  is->course.turn_radius == 0;
        if (!stays || loses_route || loses_rudder) {
            const struct problem name =
                in_words("%s %d%s", was->is_ship ? "ship" : "target", scene_number(before, id),
                         !stays         ? ""
                         : !loses_route ? "'s rudder length"
                         : is_drawing   ? "'s old route"
                                        : "'s route");
            add_loss(list, name.text);
        }
        const size_t had = unit_mounts(before, id, guns);
        const size_t has = stays ? unit_mounts(after, id, guns) : had;
        mounts += had > has ? had - has : 0;
        orders += stays ? count_lost_orders(was, is, is_drawing) : 0;
    }
    add_count(
        list,
        before->island_count > after->island_count ? before->island_count - after->island_count : 0,
        "island");
    add_count(list, orders, "order");
    add_count(list, mounts, "mount");
    return list->text[0];
}
