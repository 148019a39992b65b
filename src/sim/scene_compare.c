/* Whether a scene has changed, and from when. */
#include "fields.h"

#include <string.h>

static uint64_t mix_in(uint64_t hash, double value) {
    const double without_negative_zero = value + 0.0;
    uint64_t bits = 0;
    memcpy(&bits, &without_negative_zero, sizeof bits);
    hash = (hash ^ bits ^ bits >> 32) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 29;
}

static uint64_t mix_in_points(uint64_t hash, const vec3s *points, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        hash = mix_in(mix_in(mix_in(hash, points[i].x), points[i].y), points[i].z);
    }
    return mix_in(hash, (double)end);
}

/* All but its orders, and the crowd. */
static uint64_t mix_in_unit(uint64_t hash, const struct scene *scene, int id) {
    const struct unit *unit = &scene->units[id];
    hash = mix_in_points(hash, unit->course.points, 0, unit->course.point_count);
    hash = mix_in(mix_in(hash, unit->is_ship), unit->mounts ? (double)unit->mount_count : -1);
    for (enum field field = 0; !unit->is_marker && field < FIELD_COUNT; field++) {
        if (unit_has_field(scene, id, field)) {
            const bool of_course = FIELDS[field].scope & SCOPES_OF_COURSE;
            hash = mix_in(mix_in(hash, field), of_course ? course_field(&unit->course, field)
                                                         : field_get(scene, id, field));
        }
        for (size_t i = 0; FIELDS[field].scope == SCOPE_MOUNT && i < unit->mount_count; i++) {
            hash = mix_in(hash, mount_field(&unit->mounts[i], field));
        }
    }
    return hash;
}

static uint64_t mix_in_order(uint64_t hash, const struct scene *scene, int id, size_t index) {
    const struct order *order = &scene->units[id].orders[index];
    hash = mix_in(mix_in(hash, order->at), order->kind);
    hash = mix_in(hash, order->engaged == NO_UNIT ? -1 : scene_number(scene, order->engaged));
    hash = mix_in(hash, order->leader == NO_UNIT ? -1 : scene_number(scene, order->leader));
    hash = mix_in(mix_in(mix_in(hash, order->gap), order->speed), order->queue);
    for (enum field field = 0; order->kind == ORDER_ROUTE && field < FIELD_COUNT; field++) {
        if (order_has_field(order, field)) {
            hash = mix_in(mix_in(hash, field), course_field(&order->course, field));
        }
    }
    return mix_in_points(hash, order->course.points, 1, order->course.point_count);
}

static uint64_t islands_fingerprint(const struct scene *scene) {
    uint64_t hash = 1;
    for (size_t i = 0; i < scene->island_count; i++) {
        hash = mix_in_points(hash, scene->islands[i].points, 0, scene->islands[i].count);
    }
    return hash;
}

uint64_t scene_fingerprint(const struct scene *scene) {
    uint64_t hash = mix_in(islands_fingerprint(scene), scene->crowd);
    for (size_t i = 0; i < scene_unit_count(scene); i++) {
        const int id = scene->ids[i];
        hash = mix_in_unit(hash, scene, id);
        for (size_t k = 0; k < scene->units[id].order_count; k++) {
            hash = mix_in_order(hash, scene, id, k);
        }
    }
    return hash;
}

bool scenes_share_islands(const struct scene *a, const struct scene *b) {
    return islands_fingerprint(a) == islands_fingerprint(b);
}

static int64_t tick_of_order(const struct unit *unit, size_t index) {
    return index < unit->order_count ? order_tick(&unit->orders[index]) : INT64_MAX;
}

static int64_t earlier(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t units_agree_until(const struct scene *a, const struct scene *b, int id) {
    size_t same = 0;
    while (same < a->units[id].order_count && same < b->units[id].order_count &&
           mix_in_order(1, a, id, same) == mix_in_order(1, b, id, same)) {
        same++;
    }
    return mix_in_unit(1, a, id) == mix_in_unit(1, b, id)
               ? earlier(tick_of_order(&a->units[id], same), tick_of_order(&b->units[id], same))
               : 0;
}

int64_t scenes_agree_until(const struct scene *a, const struct scene *b) {
    if (scene_unit_count(a) > scene_unit_count(b)) {
        return scenes_agree_until(b, a);
    }
    int64_t until = a->ship_count == b->ship_count && scenes_share_islands(a, b) ? INT64_MAX : 0;
    for (size_t i = 0; i < scene_unit_count(b) && until > 0; i++) {
        const int id = b->ids[i];
        if (i < scene_unit_count(a)) {
            until = id == a->ids[i] ? earlier(until, units_agree_until(a, b, id)) : 0;
        } else if (!b->units[id].is_marker) {
            /* One more marker matters only from the order that engages it. */
            until = 0;
        }
    }
    return until;
}
