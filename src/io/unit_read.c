#include "unit_read.h"

#include "orders.h"
#include "scene_check.h"

#include <stdlib.h>
#include <string.h>

int unit_key_named(const struct scene *scene, int unit, const char *name) {
    static const char *const NAMES[] = {"points",  "orders", "mounts", "version",
                                        "targets", "ships",  "islands"};
    int key = (int)field_named(name, unit_scopes(scene, unit));
    while (key >= KEY_POINTS && key < KEY_UNKNOWN && !same_word(name, NAMES[key - KEY_POINTS])) {
        key++;
    }
    return key <= KEY_MOUNTS || unit == FIRST_SHIP ? key : KEY_UNKNOWN;
}

bool note_key(bool seen[KEY_UNKNOWN], int key, const char *name, struct problem *problem) {
    const bool is_new = !seen[key];
    seen[key] = true;
    return is_new || FAIL(problem, "%.40s: is given twice", name);
}

bool check_list(const json_t *list, const char *name, const char *allowed, size_t most,
                struct problem *problem) {
    if (!json_is_array(list) && !json_is_null(list)) {
        return refuse_value(problem, name, allowed, list);
    }
    return json_array_size(list) <= most ||
           FAIL(problem, "%s: there may be up to %zu, not %zu", name, most, json_array_size(list));
}

static bool refuse_item(const char *list, size_t index, const char *allowed, const json_t *item,
                        struct problem *problem) {
    struct problem name;
    problem_set(&name, "%s[%zu]", list, index);
    return refuse_value(problem, name.text, allowed, item);
}

static bool read_offset(json_t *json, struct mount *mount, struct problem *problem) {
    const json_t *right = json_array_get(json, 0);
    const json_t *forward = json_array_get(json, 1);
    mount->right = json_number_value(right);
    mount->forward = json_number_value(forward);
    return json_is_null(json) ||
           (json_array_size(json) == 2 && json_is_number(right) && json_is_number(forward)) ||
           FAIL(problem, "offset: must be two numbers, [right, forward] in metres");
}

bool read_mount_field(enum field field, json_t *json, struct mount *mount,
                      struct problem *problem) {
    if (field == FIELD_MOUNT_RIGHT) {
        return read_offset(json, mount, problem);
    }
    double value = 0;
    if (!read_setting(field, json, &value, problem)) {
        return false;
    }
    mount_set_field(mount, field, value);
    return true;
}

static bool read_mount(struct unit_reader *reader, json_t *object, struct mount *mount) {
    bool seen[KEY_UNKNOWN] = {false};
    const char *name = NULL;
    json_t *json = NULL;
    *mount = mount_default(0);
    json_object_foreach(object, name, json) {
        const enum field field = field_named(name, SCOPE_MOUNT);
        if (field == FIELD_COUNT) {
            ignore_field(&reader->ignored, "mounts[].", name);
        } else if (!note_key(seen, (int)field, name, reader->problem) ||
                   !read_mount_field(field, json, mount, reader->problem)) {
            return false;
        }
    }
    return seen[FIELD_MOUNT_BEARING] ||
           FAIL(reader->problem, "bearing: is needed, in degrees clockwise from the bow");
}

static bool read_mounts(struct unit_reader *reader, int id, json_t *list) {
    struct unit *unit = &reader->scene->units[id];
    struct problem *problem = reader->problem;
    if (!check_list(list, "mounts", "an array of objects, or null", KEEL_MAX_MOUNTS, problem)) {
        return false;
    }
    if (!is_ship(id) && json_is_null(list) == (unit->mounts != NULL)) {
        unit->engaged = json_is_null(list) ? NO_UNIT : FIRST_SHIP;
    }
    unit->mount_count = 0;
    if (json_is_null(list)) {
        free(unit->mounts);
        unit->mounts = NULL;
        return true;
    }
    if (!unit_reserve_mounts(unit)) {
        return FAIL(problem, "mounts: out of memory");
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *item = json_array_get(list, i);
        if (!json_is_object(item)) {
            return refuse_item("mounts", i, "an object, such as {\"bearing\": 0}", item, problem);
        }
        if (!read_mount(reader, item, &unit->mounts[unit->mount_count++])) {
            return fail_in_list("mounts", i, problem);
        }
    }
    return true;
}

static bool read_order_points(struct unit_reader *reader, json_t *list, struct course *course) {
    if (!read_points(list, course, &reader->ignored, reader->problem)) {
        return false;
    }
    if (!course_reserve(course, course->point_count + 1)) {
        return FAIL(reader->problem, "points: out of memory");
    }
    memmove(course->points + 1, course->points, course->point_count++ * sizeof *course->points);
    course->points[0] = (vec3s){{0}};
    return true;
}

static bool read_engage(struct unit_reader *reader, int unit, json_t *json, struct order *order) {
    double number = 0;
    if (!read_setting(FIELD_ENGAGED, json, &number, reader->problem)) {
        return refuse_value(reader->problem, "engage",
                            is_ship(unit) ? FIELDS[FIELD_ENGAGED].allowed
                                          : "a ship's number, or null to hold fire",
                            json);
    }
    order->engaged = field_id_of(reader->scene, unit, FIELD_ENGAGED, number);
    return true;
}

static bool read_order_setting(struct unit_reader *reader, enum field field, json_t *json,
                               struct order *order) {
    double value = 0;
    if (order->kind != ORDER_ROUTE) {
        return FAIL(reader->problem, "%s: only an order with points may set it",
                    FIELDS[field].name);
    }
    if (order_field_kind(field) == ORDER_FIELD_REFUSED) {
        return FAIL(reader->problem,
                    "%s: an order may not set it, since the unit goes on as it was",
                    FIELDS[field].name);
    }
    if (!read_setting(field, json, &value, reader->problem)) {
        return false;
    }
    order_set_field(order, field, value);
    return true;
}

/* For an object with exactly one of "points", "stop" and "engage". */
static bool read_order(struct unit_reader *reader, int unit, json_t *object, struct order *order) {
    static const char *const NAMES[] = {"at", "points", "stop", "engage"};
    struct problem *problem = reader->problem;
    json_t *at = member_named(object, "at");
    json_t *points = member_named(object, "points");
    json_t *stop = member_named(object, "stop");
    order->kind = points ? ORDER_ROUTE : stop ? ORDER_STOP : ORDER_ENGAGE;
    order->at = json_number_value(at);
    if (!json_is_number(at) || !(order->at >= 0 && order->at <= 1e9)) {
        return at ? refuse_value(problem, "at", "a number of seconds from 0 to 1e9", at)
                  : FAIL(problem, "at: is needed, in seconds");
    }
    bool seen[KEY_UNKNOWN] = {false};
    const char *name = NULL;
    json_t *json = NULL;
    json_object_foreach(object, name, json) {
        int key = (int)field_named(name, SCOPES_OF_COURSE);
        const int end = FIELD_COUNT + (int)COUNT_OF(NAMES);
        while (key >= FIELD_COUNT && key < end && !same_word(name, NAMES[key - FIELD_COUNT])) {
            key++;
        }
        if (key == end) {
            ignore_field(&reader->ignored, "orders[].", name);
        } else if (!note_key(seen, key, name, problem) ||
                   (key < FIELD_COUNT &&
                    !read_order_setting(reader, (enum field)key, json, order))) {
            return false;
        }
    }
    return points ? read_order_points(reader, points, &order->course)
           : stop ? json_is_true(stop) || refuse_value(problem, "stop", "true", stop)
                  : read_engage(reader, unit, member_named(object, "engage"), order);
}

static bool read_orders(struct unit_reader *reader, int id, json_t *list) {
    struct unit *unit = &reader->scene->units[id];
    struct problem *problem = reader->problem;
    while (unit->order_count > 0) {
        unit_remove_order(unit, unit->order_count - 1);
    }
    if (!check_list(list, "orders", "an array of objects", MAX_ORDERS, problem)) {
        return false;
    }
    if (scene_order_count(reader->scene) + json_array_size(list) > MAX_ORDERS) {
        return FAIL(problem, "orders: a scene may have up to %d in all", MAX_ORDERS);
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *item = json_array_get(list, i);
        const int kinds = (member_named(item, "points") != NULL) +
                          (member_named(item, "stop") != NULL) +
                          (member_named(item, "engage") != NULL);
        if (kinds != 1) {
            return FAIL(problem,
                        "orders[%zu]: must be an object with \"at\" and exactly one of \"points\", "
                        "\"stop\" and \"engage\"",
                        i);
        }
        struct order *order = unit_insert_order(unit, i);
        if (!order) {
            return FAIL(problem, "orders: out of memory");
        }
        if (!read_order(reader, id, item, order)) {
            return fail_in_list("orders", i, problem);
        }
    }
    return true;
}

bool read_unit_key(struct unit_reader *reader, int unit, int key, json_t *json) {
    if (key == KEY_POINTS) {
        return read_points(json, &reader->scene->units[unit].course, &reader->ignored,
                           reader->problem);
    }
    if (key > KEY_POINTS) {
        return (key == KEY_ORDERS ? read_orders : read_mounts)(reader, unit, json);
    }
    double value = 0;
    if (!read_setting((enum field)key, json, &value, reader->problem)) {
        return false;
    }
    field_set(reader->scene, unit, (enum field)key, value);
    return true;
}

bool read_unit(struct unit_reader *reader, int unit, json_t *object) {
    /* The mounts first, since they give a target its gun fields. */
    json_t *mounts = member_named(object, "mounts");
    if (mounts && !read_mounts(reader, unit, mounts)) {
        return false;
    }
    bool seen[KEY_UNKNOWN] = {false};
    const char *name = NULL;
    json_t *json = NULL;
    json_object_foreach(object, name, json) {
        const int key = unit_key_named(reader->scene, unit, name);
        if (key == KEY_UNKNOWN) {
            ignore_field(&reader->ignored, is_ship(unit) ? "ships[]." : "targets[].", name);
            reader->lacks_mounts |= field_named(name, SCOPE_GUNS) != FIELD_COUNT;
        } else if (!note_key(seen, key, name, reader->problem) ||
                   (key != KEY_MOUNTS && !read_unit_key(reader, unit, key, json))) {
            return false;
        }
    }
    return true;
}
