#include "json_write.h"
#include "scene_file.h"

static void write_setting(FILE *stream, enum field field, double value) {
    const struct field_info *info = &FIELDS[field];
    fprintf(stream, "\"%s\": ", info->name);
    if (info->kind == KIND_WORD) {
        fprintf(stream, "\"%s\"", info->words[(int)value]);
    } else if (info->kind == KIND_SWITCH) {
        fputs(info->words[(int)value], stream);
    } else if (value == SETTING_NULL) {
        fputs("null", stream);
    } else {
        write_double(stream, value);
    }
}

static void write_points(FILE *stream, const vec3s *points, size_t count, int depth) {
    fputc('[', stream);
    for (size_t i = 0; i < count; i++) {
        write_item_start(stream, i, depth);
        write_point(stream, points[i]);
    }
    write_list_end(stream, count, depth);
}

static void write_mount(FILE *stream, const struct mount *mount) {
    for (enum field field = FIELD_MOUNT_BEARING; field < FIELD_COUNT; field++) {
        const bool is_offset = field == FIELD_MOUNT_RIGHT || field == FIELD_MOUNT_FORWARD;
        if (field == FIELD_MOUNT_BEARING ||
            (!is_offset && mount_field(mount, field) != field_default(field))) {
            fputs(field == FIELD_MOUNT_BEARING ? "{" : ", ", stream);
            write_setting(stream, field, mount_field(mount, field));
        }
    }
    fputs(", \"offset\": [", stream);
    write_double(stream, mount->right);
    fputs(", ", stream);
    write_double(stream, mount->forward);
    fputs("]}", stream);
}

static void write_order(FILE *stream, const struct scene *scene, const struct order *order,
                        int depth) {
    const struct course *course = &order->course;
    fputs("{\"at\": ", stream);
    write_double(stream, order->at);
    for (enum field field = 0; order->kind == ORDER_ROUTE && field < FIELD_COUNT; field++) {
        if (order_has_field(order, field)) {
            fputs(", ", stream);
            write_setting(stream, field, course_field(course, field));
        }
    }
    switch (order->kind) {
    case ORDER_ROUTE:
        fputs(order->queue ? ", \"queue\": true, \"points\": " : ", \"points\": ", stream);
        write_points(stream, course->points + 1, course->point_count - 1, depth);
        break;
    case ORDER_STOP:
        fputs(", \"stop\": true", stream);
        break;
    case ORDER_SPEED:
        fputs(", ", stream);
        write_setting(stream, FIELD_SPEED, order->speed);
        break;
    case ORDER_FOLLOW:
        fprintf(stream, ", \"follow\": %d", scene_number(scene, order->leader));
        if (order->gap != SETTING_NULL) {
            fputs(", ", stream);
            write_setting(stream, FIELD_GAP, order->gap);
        }
        break;
    case ORDER_ENGAGE:
        if (order->engaged == NO_UNIT) {
            fputs(", \"engage\": null", stream);
        } else {
            fprintf(stream, ", \"engage\": %d", scene_number(scene, order->engaged));
        }
        break;
    case ORDER_SINK:
        fputs(", \"sink\": true", stream);
        break;
    }
    fputc('}', stream);
}

/* The members of a unit's object up to its points, each with the comma and the line after it. */
static void write_settings(FILE *stream, const struct scene *scene, int id, int depth) {
    const struct unit *unit = &scene->units[id];
    const bool is_top = id == scene_ship(scene, 0);
    for (enum field field = 0; field < FIELD_COUNT; field++) {
        if (FIELDS[field].scope == SCOPE_SCENE
                ? is_top
                : unit_has_field(scene, id, field) && !(is_top && field == FIELD_FOLLOWS)) {
            write_setting(stream, field, field_get(scene, id, field));
            write_new_line(stream, ",", depth);
        }
    }
    fputs(unit->mounts ? "\"mounts\": [" : "\"mounts\": null", stream);
    for (size_t i = 0; unit->mounts && i < unit->mount_count; i++) {
        write_item_start(stream, i, depth);
        write_mount(stream, &unit->mounts[i]);
    }
    if (unit->mounts) {
        write_list_end(stream, unit->mount_count, depth);
    }
    write_new_line(stream, ",", depth);
    fputs("\"orders\": [", stream);
    for (size_t i = 0; i < unit->order_count; i++) {
        write_item_start(stream, i, depth);
        write_order(stream, scene, &unit->orders[i], depth + 1);
    }
    write_list_end(stream, unit->order_count, depth);
    write_new_line(stream, ",", depth);
}

static void write_own_points(FILE *stream, const struct unit *unit, int depth) {
    fputs("\"points\": ", stream);
    write_points(stream, unit->course.points, unit->course.point_count, depth);
    write_new_line(stream, "", depth - 1);
    fputc('}', stream);
}

static void write_units(FILE *stream, const struct scene *scene, const char *name, const int *ids,
                        size_t count) {
    fprintf(stream, "\"%s\": [", name);
    for (size_t i = 0; i < count; i++) {
        const struct unit *unit = &scene->units[ids[i]];
        write_item_start(stream, i, 1);
        if (unit->is_marker) {
            write_point(stream, unit->course.points[0]);
        } else {
            write_new_line(stream, "{", 3);
            write_settings(stream, scene, ids[i], 3);
            write_own_points(stream, unit, 3);
        }
    }
    write_list_end(stream, count, 1);
    write_new_line(stream, ",", 1);
}

void scene_write(FILE *stream, const void *scene) {
    const struct scene *source = scene;
    fprintf(stream, "{\n  \"version\": %d,\n  ", SCENE_VERSION);
    write_settings(stream, source, scene_ship(source, 0), 1);
    write_units(stream, source, "ships", source->ids + 1, source->ship_count - 1);
    write_units(stream, source, "targets", source->ids + source->ship_count, source->target_count);
    fputs("\"islands\": [", stream);
    for (size_t i = 0; i < source->island_count; i++) {
        write_item_start(stream, i, 1);
        write_points(stream, source->islands[i].points, source->islands[i].count, 2);
    }
    write_list_end(stream, source->island_count, 1);
    write_new_line(stream, ",", 1);
    write_own_points(stream, &source->units[scene_ship(source, 0)], 1);
    fputc('\n', stream);
}
