#include "scene.h"

#include "arrays.h"

/* ---- A course ---- */

struct course course_default(void) {
    const keel_simplify_options simplify = keel_simplify_default();
    return (struct course){.max_waypoints = (int)simplify.max_waypoints,
                           .tolerance = simplify.tolerance,
                           .metric = (int)simplify.metric,
                           .tangent_size = SETTING_NULL,
                           .start_heading = SETTING_NULL,
                           .clearance = keel_course_default().clearance,
                           .keep_clear = keel_course_default().keep_clear,
                           .speed = keel_sailing_default().speed,
                           .acceleration = SETTING_NULL,
                           .turn_acceleration = SETTING_NULL};
}

void course_free(struct course *course) {
    free(course->points);
    *course = course_default();
}

bool course_reserve(struct course *course, size_t point_count) {
    return RESERVE(course->points, course->point_capacity, point_count);
}

bool course_copy(struct course *to, const struct course *from) {
    if (!course_reserve(to, from->point_count)) {
        return false;
    }
    vec3s *points = to->points;
    const size_t capacity = to->point_capacity;
    *to = *from;
    to->points = points;
    to->point_capacity = capacity;
    if (from->point_count > 0) {
        memmove(points, from->points, from->point_count * sizeof *points);
    }
    return true;
}

bool mode_takes(int mode, size_t point_count, struct problem *problem) {
    if (mode == KEEL_MODE_BEZIER && (point_count == 1 || point_count > MAX_CONTROL_POINTS)) {
        return FAIL(problem, "points: mode \"bezier\" takes 2 to %d control points, not %zu",
                    MAX_CONTROL_POINTS, point_count);
    }
    if (mode == KEEL_MODE_WAYPOINTS && point_count > MAX_WAYPOINTS) {
        return FAIL(problem, "points: mode \"waypoints\" takes up to %d, not %zu", MAX_WAYPOINTS,
                    point_count);
    }
    if (mode == KEEL_MODE_CURVES && point_count > 0 && point_count % 3 != 1) {
        return FAIL(problem,
                    "points: mode \"curves\" takes 3n + 1 control points (4, 7, 10, ...), not %zu",
                    point_count);
    }
    return point_count <= MAX_POINTS ||
           FAIL(problem, "points: there may be up to %d, not %zu", MAX_POINTS, point_count);
}

/* ---- A unit ---- */

struct order order_default(enum order_kind kind) {
    return (struct order){.kind = kind,
                          .engaged = NO_UNIT,
                          .leader = NO_UNIT,
                          .gap = SETTING_NULL,
                          .course = course_default()};
}

struct unit unit_default(void) {
    const keel_mount mount = keel_mount_default(0);
    return (struct unit){.course = course_default(),
                         .follows = NO_UNIT,
                         .engaged = NO_UNIT,
                         .lead = (int)mount.lead,
                         .gap = 30,
                         .arc = mount.arc,
                         .range = mount.range,
                         .reload = mount.reload,
                         .shell_speed = mount.shell_speed};
}

void unit_free(struct unit *unit) {
    course_free(&unit->course);
    for (size_t i = 0; i < unit->order_count; i++) {
        course_free(&unit->orders[i].course);
    }
    free(unit->orders);
    free(unit->mounts);
    const bool was_ship = unit->is_ship;
    *unit = unit_default();
    unit->is_ship = was_ship;
}

bool unit_reserve_mounts(struct unit *unit) {
    if (!unit->mounts) {
        unit->mounts = calloc(KEEL_MAX_MOUNTS, sizeof *unit->mounts);
    }
    return unit->mounts != NULL;
}

bool unit_copy(struct unit *to, const struct unit *from) {
    *to = *from;
    to->course = course_default();
    to->mounts = NULL;
    to->order_count = 0;
    to->orders = from->order_count > 0 ? calloc(from->order_count, sizeof *to->orders) : NULL;
    if ((from->order_count > 0 && !to->orders) || (from->mounts && !unit_reserve_mounts(to))) {
        return false;
    }
    if (from->mounts) {
        memcpy(to->mounts, from->mounts, KEEL_MAX_MOUNTS * sizeof *to->mounts);
    }
    for (size_t i = 0; i < from->order_count; i++) {
        struct order *order = &to->orders[to->order_count++];
        *order = from->orders[i];
        order->course = course_default();
        if (!course_copy(&order->course, &from->orders[i].course)) {
            return false;
        }
    }
    return course_copy(&to->course, &from->course);
}

struct order *unit_insert_order(struct unit *unit, size_t index) {
    struct order *orders = realloc(unit->orders, (unit->order_count + 1) * sizeof *orders);
    if (!orders) {
        return NULL;
    }
    unit->orders = orders;
    memmove(orders + index + 1, orders + index, (unit->order_count++ - index) * sizeof *orders);
    orders[index] = order_default(ORDER_ROUTE);
    return &orders[index];
}

void unit_remove_order(struct unit *unit, size_t index) {
    struct order *order = &unit->orders[index];
    course_free(&order->course);
    memmove(order, order + 1, (--unit->order_count - index) * sizeof *order);
}

int64_t order_tick(const struct order *order) {
    return (int64_t)fmin(ceil(order->at * TICKS_PER_SECOND - 0.1), LAST_TICK);
}

int64_t unit_sinking_tick(const struct unit *unit) {
    for (size_t i = 0; i < unit->order_count; i++) {
        if (unit->orders[i].kind == ORDER_SINK) {
            return order_tick(&unit->orders[i]);
        }
    }
    return INT64_MAX;
}

bool unit_is_point(const struct unit *unit) {
    return unit->is_marker || (!unit->is_ship && !unit->mounts && unit->course.point_count == 1 &&
                               unit->course.start_heading == SETTING_NULL &&
                               unit->order_count == 1 && unit->orders[0].kind == ORDER_SINK);
}

bool unit_moves(const struct unit *unit) {
    return !unit_is_point(unit) && (!unit->mounts || unit_point_count(unit) > 1);
}

size_t unit_point_count(const struct unit *unit) {
    size_t count = unit->is_marker ? 0 : unit->course.point_count;
    for (size_t i = 0; i < unit->order_count; i++) {
        const size_t with_start = unit->orders[i].course.point_count;
        count += with_start > 0 ? with_start - 1 : 0;
    }
    return count;
}

/* ---- The scene ---- */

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
        ++*(from->units[id].is_ship ? &copy->ship_count : &copy->target_count);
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
    return (int)(place_of(scene, id) - (scene->units[id].is_ship ? 0 : scene->ship_count));
}

int scene_add_unit(struct scene *scene, bool as_ship) {
    bool is_taken[MAX_UNITS] = {false};
    for (size_t i = 0; i < scene_unit_count(scene); i++) {
        is_taken[scene->ids[i]] = true;
    }
    int id = 0;
    while (is_taken[id]) {
        id++;
    }
    const size_t place = as_ship ? scene->ship_count : scene_unit_count(scene);
    memmove(scene->ids + place + 1, scene->ids + place,
            (scene_unit_count(scene) - place) * sizeof id);
    ++*(as_ship ? &scene->ship_count : &scene->target_count);
    scene->ids[place] = id;
    scene->units[id] = unit_default();
    scene->units[id].is_ship = as_ship;
    return id;
}

void scene_remove_unit(struct scene *scene, int id) {
    const size_t place = place_of(scene, id);
    unit_free(&scene->units[id]);
    --*(scene->units[id].is_ship ? &scene->ship_count : &scene->target_count);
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
