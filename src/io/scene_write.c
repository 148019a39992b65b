#include "json_write.h"
#include "scene_file.h"

static void write_points(FILE *stream, const char *name, const vec3s *points, size_t count) {
    fprintf(stream, ",\n  \"%s\": [", name);
    for (size_t i = 0; i < count; i++) {
        write_item_start(stream, i);
        write_point(stream, points[i]);
    }
    write_list_end(stream, count);
}

void scene_write(FILE *stream, const void *scene) {
    const struct scene *source = scene;
    fprintf(stream, "{\n  \"version\": %d", SCENE_VERSION);
    for (enum field field = 0; field < FIELD_COUNT; field++) {
        const struct field_info *info = &FIELDS[field];
        const double value = field_get(source, field);
        fprintf(stream, ",\n  \"%s\": ", info->name);
        if (info->kind == KIND_WORD) {
            fprintf(stream, "\"%s\"", info->words[(int)value]);
        } else if (field_is_null(field, value)) {
            fputs("null", stream);
        } else {
            write_double(stream, value);
        }
    }
    write_points(stream, "targets", source->targets, source->target_count);
    write_points(stream, "points", source->points, source->point_count);
    fputs("\n}\n", stream);
}
