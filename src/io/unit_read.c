/* A ship or a target from its JSON object. */
#include "scene_json.h"

#include <stdlib.h>
#include <string.h>

/* The first ship's object is the top level. */
int unit_key_named(const struct scene *scene, int unit, const char *name) {
    static const char *const NAMES[] = {"points",  "orders", "mounts",  "version",
                                        "targets", "ships",  "islands", NULL};
    const bool is_top = unit == scene_ship(scene, 0);
    const int other = word_index(name, NAMES);
    const enum field field =
        field_named(name, unit_scopes(scene, unit) | (is_top ? SCOPE_SCENE : 0));
    const int key = field != FIELD_COUNT ? (int)field
                    : other >= 0         ? KEY_POINTS + other
                                         : KEY_UNKNOWN;
    return (is_top ? key != FIELD_FOLLOWS : key <= KEY_MOUNTS) ? key : KEY_UNKNOWN;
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

static bool read_mount(struct reader *reader, json_t *object, struct mount *mount) {
    const char *name = NULL;
    json_t *json = NULL;
    *mount = mount_default(0);
    json_object_foreach(object, name, json) {
        const enum field field = field_named(name, SCOPE_MOUNT);
        if (field == FIELD_COUNT) {
            ignore_field(reader, "mounts[].", name);
        } else if (!is_given_once(object, name, reader->problem) ||
                   !read_mount_field(field, json, mount, reader->problem)) {
            return false;
        }
    }
    return member_named(object, "bearing") ||
           FAIL(reader->problem, "bearing: is needed, in degrees clockwise from the bow");
}

static bool read_mounts(struct reader *reader, int id, json_t *list) {
    struct unit *unit = &reader->scene->units[id];
    struct problem *problem = reader->problem;
    if (!check_list(list, "mounts", "an array of objects, or null", KEEL_MAX_MOUNTS, problem)) {
        return false;
    }
    if (!unit->is_ship && json_is_null(list) == (unit->mounts != NULL)) {
        unit->engaged = json_is_null(list) ? NO_UNIT : 0;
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
            return refuse_value(problem, in_words("mounts[%zu]", i).text,
                                "an object, such as {\"bearing\": 0}", item);
        }
        if (!read_mount(reader, item, &unit->mounts[unit->mount_count++])) {
            return fail_in_list("mounts", i, problem);
        }
    }
    return true;
}

static bool read_order_points(struct reader *reader, json_t *list, struct course *course) {
    if (!read_points(reader, list, course)) {
        return false;
    }
    if (!course_reserve(course, course->point_count + 1)) {
        return FAIL(reader->problem, "points: out of memory");
    }
    memmove(course->points + 1, course->points, course->point_count++ * sizeof *course->points);
    course->points[0] = (vec3s){{0}};
    return true;
}

static int number_or_none(double value) {
    return value == SETTING_NULL ? NO_UNIT : (int)value;
}

static bool read_engage(const struct unit *unit, json_t *json, struct order *order,
                        struct problem *problem) {
    double number = 0;
    if (!read_setting(FIELD_ENGAGED, json, &number, problem)) {
        return refuse_value(problem, "engage",
                            unit->is_ship ? FIELDS[FIELD_ENGAGED].allowed
                                          : "a ship's number, or null to hold fire",
                            json);
    }
    order->engaged = number_or_none(number);
    return true;
}

static bool read_follow(const struct unit *unit, json_t *json, struct order *order,
                        struct problem *problem) {
    const double number = json_number_value(json);
    if (!unit->is_ship) {
        return FAIL(problem, "follow: only a ship can take station in a line");
    }
    if (!json_is_number(json) || !(number >= 0 && number < MAX_SHIPS) || number != floor(number)) {
        return refuse_value(problem, "follow", "a ship's number", json);
    }
    order->leader = (int)number;
    return true;
}

/* The key that makes an order of each kind. */
static const char *const ORDER_KEYS[] = {
    [ORDER_ROUTE] = "points",  [ORDER_STOP] = "stop",     [ORDER_SPEED] = "speed",
    [ORDER_FOLLOW] = "follow", [ORDER_ENGAGE] = "engage", [ORDER_SINK] = "sink"};

/* Whether it has the key of exactly one kind. Beside another, "speed" is a route's setting. */
static bool find_order_kind(json_t *object, enum order_kind *found) {
    int count = 0;
    *found = ORDER_SPEED;
    for (enum order_kind kind = 0; kind < COUNT_OF(ORDER_KEYS); kind++) {
        if (kind != ORDER_SPEED && member_named(object, ORDER_KEYS[kind])) {
            *found = kind;
            count++;
        }
    }
    return count <= 1 && member_named(object, ORDER_KEYS[*found]);
}

static bool read_order_value(struct reader *reader, const struct unit *unit, json_t *json,
                             struct order *order) {
    struct problem *problem = reader->problem;
    switch (order->kind) {
    case ORDER_ROUTE:
        return read_order_points(reader, json, &order->course);
    case ORDER_SPEED:
        order->speed = json_number_value(json);
        return json_is_number(json) || refuse_value(problem, "speed", "a number, 0 or more", json);
    case ORDER_FOLLOW:
        return read_follow(unit, json, order, problem);
    case ORDER_ENGAGE:
        return read_engage(unit, json, order, problem);
    case ORDER_STOP:
    case ORDER_SINK:
        break;
    }
    return json_is_true(json) || refuse_value(problem, ORDER_KEYS[order->kind], "true", json);
}

static bool read_order_setting(struct reader *reader, enum field field, json_t *json,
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

static bool read_order_member(struct reader *reader, const struct unit *unit, const char *name,
                              json_t *json, struct order *order) {
    struct problem *problem = reader->problem;
    if (same_word(name, ORDER_KEYS[order->kind])) {
        return read_order_value(reader, unit, json, order);
    }
    if (same_word(name, "at")) {
        order->at = json_number_value(json);
        return (json_is_number(json) && order->at >= 0 && order->at <= 1e9) ||
               refuse_value(problem, "at", "a number of seconds from 0 to 1e9", json);
    }
    if (same_word(name, "queue")) {
        order->queue = json_is_true(json);
        return (json_is_boolean(json) || refuse_value(problem, "queue", "true or false", json)) &&
               (!order->queue || order->kind == ORDER_ROUTE ||
                FAIL(problem, "queue: only an order with points can be queued"));
    }
    const enum field field = field_named(name, SCOPES_OF_COURSE | SCOPE_LINE);
    if (field == FIELD_GAP) {
        return order->kind == ORDER_FOLLOW
                   ? json_is_null(json) || read_setting(FIELD_GAP, json, &order->gap, problem)
                   : FAIL(problem, "gap: only an order to follow may set it");
    }
    return read_order_setting(reader, field, json, order);
}

static bool read_order(struct reader *reader, const struct unit *unit, json_t *object,
                       struct order *order) {
    if (!member_named(object, "at")) {
        return FAIL(reader->problem, "at: is needed, in seconds");
    }
    const char *name = NULL;
    json_t *json = NULL;
    json_object_foreach(object, name, json) {
        const enum field field = field_named(name, SCOPES_OF_COURSE | SCOPE_LINE);
        if ((field == FIELD_COUNT || field == FIELD_FOLLOWS) &&
            word_index(name, (const char *[]){"at", "queue", ORDER_KEYS[order->kind], NULL}) < 0) {
            ignore_field(reader, "orders[].", name);
        } else if (!is_given_once(object, name, reader->problem) ||
                   !read_order_member(reader, unit, name, json, order)) {
            return false;
        }
    }
    return true;
}

static bool read_orders(struct reader *reader, int id, json_t *list) {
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
        enum order_kind kind;
        if (!find_order_kind(item, &kind)) {
            return FAIL(problem,
                        "orders[%zu]: must be an object with \"at\" and exactly one of \"points\", "
                        "\"stop\", \"speed\", \"follow\", \"engage\" and \"sink\"",
                        i);
        }
        struct order *order = unit_insert_order(unit, i);
        if (!order) {
            return FAIL(problem, "orders: out of memory");
        }
        order->kind = kind;
        if (!read_order(reader, unit, item, order)) {
            return fail_in_list("orders", i, problem);
        }
    }
    return true;
}

bool read_unit_key(struct reader *reader, int unit, int key, json_t *json) {
    if (key == KEY_POINTS) {
        return read_points(reader, json, &reader->scene->units[unit].course);
    }
    if (key > KEY_POINTS) {
        return (key == KEY_ORDERS ? read_orders : read_mounts)(reader, unit, json);
    }
    double value = 0;
    if (!read_setting((enum field)key, json, &value, reader->problem)) {
        return false;
    }
    struct unit *owner = &reader->scene->units[unit];
    if (key == FIELD_ENGAGED || key == FIELD_FOLLOWS) {
        *(key == FIELD_ENGAGED ? &owner->engaged : &owner->follows) = number_or_none(value);
    } else {
        field_set(reader->scene, unit, (enum field)key, value);
    }
    return true;
}

bool read_unit(struct reader *reader, int unit, json_t *object) {
    /* The mounts first, since they give a target its gun fields. */
    json_t *mounts = member_named(object, "mounts");
    if (mounts && !read_mounts(reader, unit, mounts)) {
        return false;
    }
    const char *name = NULL;
    json_t *json = NULL;
    json_object_foreach(object, name, json) {
        const int key = unit_key_named(reader->scene, unit, name);
        if (key == KEY_UNKNOWN) {
            ignore_field(reader, reader->scene->units[unit].is_ship ? "ships[]." : "targets[].",
                         name);
            reader->lacks_mounts |= field_named(name, SCOPE_GUNS) != FIELD_COUNT;
        } else if (!is_given_once(object, name, reader->problem) ||
                   (key != KEY_MOUNTS && !read_unit_key(reader, unit, key, json))) {
            return false;
        }
    }
    return true;
}

/* An index of 0 with no targets is the default, and what a serialiser writes for an unset int. */
static bool name_enemy(const struct scene *scene, int unit, const char *key, int *enemy,
                       struct problem *problem) {
    const bool by_ship = scene->units[unit].is_ship;
    const size_t count = by_ship ? scene->target_count : scene->ship_count;
    const int number = *enemy;
    *enemy = field_id_of(scene, unit, FIELD_ENGAGED, number);
    if (*enemy != NO_UNIT || number <= 0) {
        return true;
    }
    return count == 0 ? FAIL(problem, "%s: must be null, since there are no targets", key)
                      : FAIL(problem, "%s: must be %s, 0 to %zu, or null; not %d", key,
                             by_ship ? "a target's index" : "a ship's number", count - 1, number);
}

static bool name_leader(const struct scene *scene, int unit, const char *key, int *leader,
                        struct problem *problem) {
    const int number = *leader;
    *leader = field_id_of(scene, unit, FIELD_FOLLOWS, number);
    return *leader != NO_UNIT || number == NO_UNIT ||
           FAIL(problem, "%s: must be a ship's number, 0 to %zu; not %d", key,
                scene->ship_count - 1, number);
}

bool read_names(struct scene *scene, int id, struct problem *problem) {
    struct unit *unit = &scene->units[id];
    for (size_t i = 0; i < unit->order_count; i++) {
        if (!name_enemy(scene, id, "engage", &unit->orders[i].engaged, problem) ||
            !name_leader(scene, id, "follow", &unit->orders[i].leader, problem)) {
            return fail_in_list("orders", i, problem);
        }
    }
    return name_enemy(scene, id, "engaged", &unit->engaged, problem) &&
           name_leader(scene, id, "follows", &unit->follows, problem);
}
