#include "history.h"

#include "scene.h"

#include <string.h>

void history_free(struct history *history) {
    for (size_t i = 0; i < RING_SIZE; i++) {
        scene_free(&history->ring[i].scene);
        opened_log_destroy(history->ring[i].log);
    }
}

const struct snapshot *history_current(const struct history *history) {
    return &history->ring[history->current % RING_SIZE];
}

void history_attach_log(struct history *history, struct opened_log *log) {
    struct snapshot *snapshot = &history->ring[history->current % RING_SIZE];
    opened_log_destroy(snapshot->log);
    snapshot->log = log;
}

bool history_commit(struct history *history, const struct scene *scene,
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
    history_attach_log(history, NULL);
    history->oldest += next - history->oldest > UNDO_DEPTH;
    return true;
}

bool history_can_step(const struct history *history, int way) {
    return way < 0 ? history->current > history->oldest : history->current + 1 < history->end;
}

void history_step(struct history *history, int way) {
    history->current = way < 0 ? history->current - 1 : history->current + 1;
}

void history_note_save(struct history *history, const struct origin *origin) {
    for (size_t i = history->oldest; i < history->end; i++) {
        struct origin *other = &history->ring[i % RING_SIZE].origin;
        if (other->id == origin->id || strcmp(other->file.text, origin->file.text) == 0) {
            other->file = origin->file;
            other->checksum = origin->checksum;
            other->is_foreign = false;
            other->saved = other->safe = origin->saved;
        }
    }
}
