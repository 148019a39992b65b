#include "scene_open.h"

#include "files.h"
#include "godot_curve.h"
#include "godot_text.h"

#include <stdlib.h>

bool table_open(const char *path, const struct log_options *options, struct scene_reading *reading,
                struct opened_as *opened) {
    FILE *stream = file_open(path, &reading->problem);
    if (!stream) {
        return false;
    }
    const bool read = stroke_table_read(stream, options, reading, &opened->table);
    opened->kind = read ? OPENED_TABLE : OPENED_SCENE;
    file_close(stream);
    return read;
}

static bool open_godot(const char *path, const struct log_options *options,
                       struct scene_reading *reading) {
    struct contents contents;
    if (!file_read(path, LARGEST_SCENE_FILE + 1, &contents, &reading->problem)) {
        return false;
    }
    const bool read = godot_curve_parse(contents.bytes, contents.size, options, reading);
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

static bool is_plain_text(const char *path) {
    return path_has_extension(path, "txt") || path_has_extension(path, "log");
}

enum opened_kind kind_of_file(const char *path) {
    if (path_has_extension(path, "tres") || path_has_extension(path, "tscn")) {
        return OPENED_GODOT;
    }
    return path_has_extension(path, "csv") || path_has_extension(path, "tsv") ||
                   path_has_extension(path, "jsonl") || path_has_extension(path, "ndjson") ||
                   (is_plain_text(path) && file_checksum(path) != 0)
               ? OPENED_TABLE
               : OPENED_SCENE;
}

enum beginning { BEGINS_AS_OTHER, BEGINS_AS_SCENE, BEGINS_AS_LIST_OF_POSITIONS };

/* For a file that was not read as its name suggests. */
static enum beginning beginning_of(const char *path) {
    struct contents start;
    struct problem problem;
    if (file_checksum(path) == 0 || !file_read(path, 4096, &start, &problem)) {
        return BEGINS_AS_OTHER;
    }
    const struct span text = {start.bytes, start.bytes + start.size};
    const struct span item = span_trimmed(span_after(text, "["));
    const bool is_scene = span_after(text, "\"points\"").at || span_after(text, "\"targets\"").at ||
                          span_starts_with(item, "[");
    const bool is_list = span_starts_with(item, "{") && span_before(text, "{").end == item.at &&
                         span_after(text, "\"position\"").at;
    free(start.bytes);
    return is_scene ? BEGINS_AS_SCENE : is_list ? BEGINS_AS_LIST_OF_POSITIONS : BEGINS_AS_OTHER;
}

bool scene_open(const char *path, const struct log_options *options, struct scene_reading *reading,
                struct opened_as *opened) {
    const enum opened_kind kind = kind_of_file(path);
    *opened = (struct opened_as){OPENED_SCENE};
    if (kind == OPENED_SCENE) {
        return scene_load(path, reading) ||
               (!reading->override_at_fault && beginning_of(path) == BEGINS_AS_LIST_OF_POSITIONS &&
                table_open(path, options, reading, opened));
    }
    if (is_plain_text(path) && (open_if_scene(path, reading) || reading->override_at_fault)) {
        return !reading->override_at_fault;
    }
    if (kind == OPENED_GODOT ? open_godot(path, options, reading)
                             : table_open(path, options, reading, opened)) {
        opened->kind = kind;
        return true;
    }
    if (reading->override_at_fault) {
        return false;
    }
    return is_plain_text(path) ? beginning_of(path) == BEGINS_AS_SCENE && scene_load(path, reading)
                               : open_if_scene(path, reading);
}
