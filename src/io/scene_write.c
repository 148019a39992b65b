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

/* One to a line, with `indent` before the line of the key. */
static void write_points(FILE *stream, const struct course *course, const char *indent) {
    fputs("\"points\": [", stream);
    for (size_t i = 0; i < course->point_count; i++) {
        fprintf(stream, "%s\n%s  ", i == 0 ? "" : ",", indent);
        write_point(stream, course->points[i]);
    }
    if (course->point_count > 0) {
        fprintf(stream, "\n%s", indent);
    }
    fputc(']', stream);
}

/* The members of the scene's own object, or of a moving target's, up to its points. */
static void write_settings(FILE *stream, const struct scene *scene, int unit, const char *indent) {
    for (enum field field = 0; field < FIELD_COUNT; field++) {
        if (unit == UNIT_SHIP || FIELDS[field].scope != SCOPE_SCENE) {
            write_setting(stream, field, field_get(scene, unit, field));
            fprintf(stream, ",\n%s", indent);
        }
    }
}

static void write_target(FILE *stream, const struct scene *scene, size_t index) {
    static const char INDENT[] = "      ";
    const struct target *target = &scene->targets[index];
    write_item_start(stream, index);
    if (!target->moves) {
        write_point(stream, target->position);
        return;
    }
    fprintf(stream, "{\n%s", INDENT);
    write_settings(stream, scene, (int)index, INDENT);
    write_points(stream, &target->course, INDENT);
    fputs("\n    }", stream);
}

void scene_write(FILE *stream, const void *scene) {
    const struct scene *source = scene;
    fprintf(stream, "{\n  \"version\": %d,\n  ", SCENE_VERSION);
    write_settings(stream, source, UNIT_SHIP, "  ");
    fputs("\"targets\": [", stream);
    for (size_t i = 0; i < source->target_count; i++) {
        write_target(stream, source, i);
    }
    write_list_end(stream, source->target_count);
    fputs(",\n  ", stream);
    write_points(stream, &source->ship, "  ");
    fputs("\n}\n", stream);
}
