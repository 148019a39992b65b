#include "document.h"

#include <string.h>

void document_free(struct document *document) {
    scene_free(&document->scene);
    history_free(&document->history);
}

struct scene *document_edit(struct document *document) {
    document->revision++;
    return &document->scene;
}

bool document_commit(struct document *document, struct problem *problem) {
    const bool changed = document->committed != document->revision;
    document->committed = document->revision;
    return !changed || history_commit(&document->history, &document->scene, &document->origin) ||
           FAIL(problem, "Out of memory: this edit cannot be undone.");
}

bool document_revert(struct document *document, struct problem *problem) {
    const struct snapshot *snapshot = history_current(&document->history);
    if (!scene_copy(document_edit(document), &snapshot->scene)) {
        return FAIL(problem, "Out of memory: cannot bring the scene back.");
    }
    document->origin = snapshot->origin;
    document->committed = document->revision;
    return true;
}

bool document_replace(struct document *document, struct scene *scene, struct origin origin,
                      struct problem *problem) {
    scene_free(&document->scene);
    *document_edit(document) = *scene;
    *scene = scene_default();
    document->origin = origin;
    document->origin.id = ++document->origins_made;
    return document_commit(document, problem);
}

bool document_step(struct document *document, int way, struct problem *problem) {
    history_step(&document->history, way);
    if (!document_revert(document, problem)) {
        history_step(&document->history, -way);
        return false;
    }
    return true;
}

const struct opened_log *document_log(const struct document *document) {
    const struct opened_log *log = history_current(&document->history)->log;
    return log && strcmp(log->file.text, document->origin.file.text) == 0 ? log : NULL;
}

bool document_is_saved(const struct document *document) {
    const struct snapshot *snapshot = history_current(&document->history);
    return snapshot->fingerprint == snapshot->origin.saved;
}
