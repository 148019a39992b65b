#include "saving.h"

#include "scene.h"

#include <string.h>

struct origin origin_of_reading(const struct scene_reading *reading, const char *path,
                                bool as_saved) {
    struct origin origin = {.safe = scene_fingerprint(&reading->scene)};
    origin.saved = as_saved ? origin.safe : 0;
    if (path) {
        /* Absolute, since a kept scene may be restored from another folder. */
        origin.file = path_absolute(path);
        origin.is_foreign = reading->is_foreign;
        origin.checksum = origin.is_foreign ? 0 : file_checksum(origin.file.text);
    }
    return origin;
}

struct path origin_stem(const struct origin *origin, const char *suffix) {
    const char *file = origin->file.text[0] ? origin->file.text : "scene";
    const char *dot = strrchr(path_name(file), '.');
    const size_t length = dot && dot != path_name(file) ? (size_t)(dot - file) : strlen(file);
    struct path stem;
    path_set(&stem, "%.*s%s", (int)length, file, suffix);
    return stem;
}

bool origin_has_changed(const struct origin *origin) {
    const uint64_t checksum = file_checksum(origin->file.text);
    return checksum != 0 && checksum != origin->checksum;
}

static void note_save(struct document *document, const char *path) {
    struct origin *origin = &document->origin;
    origin->file = path_absolute(path);
    origin->checksum = file_checksum(path);
    origin->is_foreign = false;
    origin->saved = origin->safe = scene_fingerprint(&document->scene);
    history_note_save(&document->history, origin);
}

bool document_save_as(struct document *document, const char *path, struct problem *problem) {
    if (!file_replace(path, scene_write, &document->scene, problem)) {
        return false;
    }
    note_save(document, path);
    return true;
}

bool document_save(struct document *document, struct path *file, struct problem *problem) {
    const struct origin *origin = &document->origin;
    *file = origin->file;
    if (file->text[0] && !origin_has_changed(origin)) {
        return document_save_as(document, file->text, problem);
    }
    if (!file_create(origin_stem(origin, "").text, "json", scene_write, &document->scene, file,
                     problem)) {
        return false;
    }
    note_save(document, file->text);
    return true;
}
