#include "recovery.h"

#include "files.h"
#include "scene_file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char FOLDER_PREFIX[] = "unsaved-";

/* A note is two lines: what the scene holds; then its file's checksum, a mark and the file's name.
 * The mark is '!' for a foreign file. Version 1.0 keeps the second line alone, as a link's text. */
static const char NOTE[] = "about";
static const char LINKED_NOTE[] = "from";

static struct path beside(const struct path *scene, const char *extension) {
    struct path path;
    path_set(&path, "%s.%s", scene->text, extension);
    return path;
}

static void write_note(FILE *stream, const void *subject) {
    const struct snapshot *snapshot = subject;
    const size_t points = scene_point_count(&snapshot->scene);
    const size_t targets = snapshot->scene.target_count;
    fprintf(stream, "%zu point%s, %zu target%s\n%" PRIx64 "%c%s", points, points == 1 ? "" : "s",
            targets, targets == 1 ? "" : "s", snapshot->origin.checksum,
            snapshot->origin.is_foreign ? '!' : ' ', snapshot->origin.file.text);
}

/* Without its note a scene is still offered, as untitled. */
static void read_note(struct offer *offer) {
    struct path text = {0};
    const char *line = text.text;
    struct contents note;
    struct problem ignored;
    if (file_read(beside(&offer->scene, NOTE).text, PATH_SIZE - 1, &note, &ignored)) {
        memcpy(text.text, note.bytes, note.size);
        free(note.bytes);
        const size_t length = strcspn(line, "\n");
        snprintf(offer->contents, sizeof offer->contents, "%.*s", (int)length, line);
        line += length;
    } else if (!file_link_text(beside(&offer->scene, LINKED_NOTE).text, &text)) {
        return;
    }
    char *mark = NULL;
    offer->origin.checksum = strtoull(line, &mark, 16);
    offer->origin.is_foreign = *mark == '!';
    path_set(&offer->origin.file, "%s", *mark ? mark + 1 : "");
}

static bool remove_copy(const struct path *scene, struct problem *problem) {
    return file_remove(scene->text, problem) && file_remove(beside(scene, NOTE).text, problem) &&
           file_remove(beside(scene, LINKED_NOTE).text, problem);
}

struct search {
    struct recovery *recovery;
    struct path folder;
};

static void consider_file(const struct folder_entry *entry, void *context) {
    const struct search *search = context;
    struct recovery *recovery = search->recovery;
    struct offer offer = {.time = entry->modified};
    if (!path_has_extension(entry->name, "json") ||
        !path_join(&offer.scene, search->folder.text, entry->name)) {
        return;
    }
    struct offer *offers = realloc(recovery->offers, (recovery->offer_count + 1) * sizeof offer);
    if (offers) {
        read_note(&offer);
        recovery->offers = offers;
        offers[recovery->offer_count++] = offer;
    }
}

static void consider_run(const struct folder_entry *entry, void *context) {
    struct search search = {context};
    struct problem ignored;
    if (strncmp(entry->name, FOLDER_PREFIX, strlen(FOLDER_PREFIX)) == 0 &&
        path_join(&search.folder, search.recovery->root.text, entry->name) &&
        !folder_is_held(search.folder.text)) {
        folder_list(search.folder.text, consider_file, &search, &ignored);
    }
}

/* Names rise with time, which settles a tie within one second. */
static int newest_first(const void *first, const void *second) {
    const struct offer *a = first;
    const struct offer *b = second;
    return a->time != b->time ? (a->time < b->time ? 1 : -1) : strcmp(b->scene.text, a->scene.text);
}

void recovery_start(struct recovery *recovery, const char *root) {
    struct problem ignored;
    path_set(&recovery->root, "%s", root);
    folder_list(root, consider_run, recovery, &ignored);
    if (recovery->offer_count > 0) {
        qsort(recovery->offers, recovery->offer_count, sizeof *recovery->offers, newest_first);
    }
}

void recovery_stop(struct recovery *recovery) {
    folder_release(&recovery->folder);
    free(recovery->offers);
    *recovery = (struct recovery){0};
}

/* 0 for a scene with nothing to keep. */
static uint64_t fingerprint_to_keep(const struct snapshot *snapshot) {
    const struct origin *origin = &snapshot->origin;
    return snapshot->fingerprint == origin->safe || snapshot->fingerprint == origin->saved
               ? 0
               : snapshot->fingerprint;
}

bool recovery_is_behind(const struct recovery *recovery, const struct snapshot *snapshot) {
    return recovery->root.text[0] && (recovery->kept_origin != snapshot->origin.id ||
                                      recovery->kept_fingerprint != fingerprint_to_keep(snapshot));
}

bool recovery_holds(const struct recovery *recovery, const struct snapshot *snapshot) {
    return recovery->kept_fingerprint != 0 && !recovery->failed &&
           !recovery_is_behind(recovery, snapshot);
}

struct path recovery_copy_of(const struct recovery *recovery, const struct origin *origin) {
    struct path scene = {0};
    if (recovery->folder.path.text[0]) {
        path_set(&scene, "%s/%06u.json", recovery->folder.path.text, origin->id);
    }
    return scene;
}

static bool make_folder(struct recovery *recovery, struct problem *problem) {
    struct path prefix;
    return path_join(&prefix, recovery->root.text, FOLDER_PREFIX)
               ? folder_create_held(prefix.text, &recovery->folder, problem)
               : fail_with_errno(problem);
}

static bool update_copy(struct recovery *recovery, const struct snapshot *snapshot,
                        struct problem *problem) {
    const bool unsaved = fingerprint_to_keep(snapshot) != 0;
    if (!recovery->folder.path.text[0] && !(unsaved && make_folder(recovery, problem))) {
        return !unsaved;
    }
    const struct path scene = recovery_copy_of(recovery, &snapshot->origin);
    if (!unsaved) {
        return remove_copy(&scene, problem);
    }
    return file_replace(beside(&scene, NOTE).text, write_note, snapshot, problem) &&
           file_replace(scene.text, scene_write, &snapshot->scene, problem);
}

bool recovery_keep(struct recovery *recovery, const struct snapshot *snapshot,
                   struct problem *problem) {
    if (recovery->failed || recovery_is_behind(recovery, snapshot)) {
        recovery->kept_origin = snapshot->origin.id;
        recovery->kept_fingerprint = fingerprint_to_keep(snapshot);
        recovery->failed = !update_copy(recovery, snapshot, problem);
    }
    return !recovery->failed;
}

bool recovery_drop_offer(struct recovery *recovery, size_t index, struct problem *problem) {
    struct offer *offer = &recovery->offers[index];
    if (!remove_copy(&offer->scene, problem)) {
        return false;
    }
    folder_remove(path_parent(offer->scene.text).text);
    memmove(offer, offer + 1, (--recovery->offer_count - index) * sizeof *offer);
    return true;
}
