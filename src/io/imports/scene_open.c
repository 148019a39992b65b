#include "scene_open.h"

#include "files.h"
#include "godot_curve.h"
#include "stroke_table.h"

#include <stdlib.h>

static bool open_table(const char *path, const struct log_options *options,
                       struct scene_reading *reading) {
    FILE *stream = file_open(path, &reading->problem);
    if (!stream) {
        return false;
    }
    const bool read = stroke_table_read(stream, options, reading);
    file_close(stream);
    return read;
}

static bool open_godot(const char *path, struct scene_reading *reading) {
    struct contents contents;
    if (!file_read(path, LARGEST_SCENE_FILE + 1, &contents, &reading->problem)) {
        return false;
    }
    const bool read = godot_curve_parse(contents.bytes, contents.size, reading);
    free(contents.bytes);
    return read;
}

/* A scene opens whatever name it was saved under. */
static bool open_if_scene(const char *path, struct scene_reading *reading) {
    struct scene_reading *tried = calloc(1, sizeof *tried);
    if (!tried) {
        return false;
    }
    tried->overrides = reading->overrides;
    tried->override_count = reading->override_count;
    /* Only a plain file has a checksum, and only a plain file can be read twice. */
    const bool read = file_checksum(path) != 0 && scene_load(path, tried);
    if (read || tried->override_at_fault) {
        *reading = *tried;
    }
    free(tried);
    return read;
}

bool scene_open(const char *path, const struct log_options *options,
                struct scene_reading *reading) {
    static const struct log_options USUAL;
    const bool is_godot = path_has_extension(path, "tres") || path_has_extension(path, "tscn");
    const bool is_table = path_has_extension(path, "csv") || path_has_extension(path, "tsv") ||
                          path_has_extension(path, "jsonl") || path_has_extension(path, "ndjson");
    if (!is_godot && !is_table) {
        return scene_load(path, reading);
    }
    return (is_godot ? open_godot(path, reading)
                     : open_table(path, options ? options : &USUAL, reading)) ||
           (!reading->override_at_fault && open_if_scene(path, reading));
}
