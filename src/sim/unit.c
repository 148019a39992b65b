#include "unit.h"

#include <stdlib.h>
#include <string.h>

struct mount mount_default(double bearing) {
    return (struct mount){bearing, SETTING_NULL, 0, 0, SETTING_NULL, SETTING_NULL, SETTING_NULL};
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
    *unit = unit_default();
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
    orders[index] = (struct order){.engaged = NO_UNIT, .course = course_default()};
    return &orders[index];
}

void unit_remove_order(struct unit *unit, size_t index) {
    struct order *order = &unit->orders[index];
    course_free(&order->course);
    memmove(order, order + 1, (--unit->order_count - index) * sizeof *order);
}

bool unit_moves(const struct unit *unit) {
    return !unit->is_marker && (!unit->mounts || unit_point_count(unit) > 1);
}

size_t unit_point_count(const struct unit *unit) {
    size_t count = unit->is_marker ? 0 : unit->course.point_count;
    for (size_t i = 0; i < unit->order_count; i++) {
        const size_t with_start = unit->orders[i].course.point_count;
        count += with_start > 0 ? with_start - 1 : 0;
    }
    return count;
}
