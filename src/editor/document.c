#include "document.h"

#include <string.h>

/* ---- The steps of undo ---- */

const struct snapshot *history_current(const struct history *history) {
    return &history->ring[history->current % RING_SIZE];
}

/* Adds a step, unless nothing has changed. False when out of memory. */
static bool history_commit(struct history *history, const struct scene *scene,
                           const struct origin *origin) {
    const uint64_t fingerprint = scene_fingerprint(scene);
    const struct snapshot *last = history_current(history);
    if (history->end > 0 && last->fingerprint == fingerprint && last->origin.id == origin->id) {
        return true;
    }
    const size_t next = history->end > 0 ? history->current + 1 : 0;
    struct snapshot *snapshot = &history->ring[next % RING_SIZE];
    if (!scene_copy(&snapshot->scene, scene)) {
        return false;
    }
    snapshot->origin = *origin;
    snapshot->fingerprint = fingerprint;
    history->current = next;
    history->end = next + 1;
    opened_log_destroy(snapshot->log);
    snapshot->log = NULL;
    history->oldest += next - history->oldest > UNDO_DEPTH;
    return true;
}

bool history_can_step(const struct history *history, int way) {
    return way < 0 ? history->current > history->oldest : history->current + 1 < history->end;
}

/* ---- The document ---- */

void document_free(struct document *document) {
    scene_free(&document->scene);
    for (size_t i = 0; i < RING_SIZE; i++) {
        scene_free(&document->history.ring[i].scene);
        opened_log_destroy(document->history.ring[i].log);
    }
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
    const size_t left = document->history.current;
    document->history.current = way < 0 ? left - 1 : left + 1;
    if (!document_revert(document, problem)) {
        document->history.current = left;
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
