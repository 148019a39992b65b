#include "saving.h"

#include "arrays.h"

#include <cglm/struct/vec2.h>
#include <inttypes.h>
#include <stdlib.h>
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

/* Every step of undo that shares the scene's origin or file learns what that file now holds. */
static void note_save(struct document *document, const char *path) {
    struct origin *origin = &document->origin;
    origin->file = path_absolute(path);
    origin->checksum = file_checksum(path);
    origin->is_foreign = false;
    origin->saved = origin->safe = scene_fingerprint(&document->scene);
    for (size_t i = document->history.oldest; i < document->history.end; i++) {
        struct origin *other = &document->history.ring[i % RING_SIZE].origin;
        if (other->id == origin->id || strcmp(other->file.text, origin->file.text) == 0) {
            other->file = origin->file;
            other->checksum = origin->checksum;
            other->is_foreign = false;
            other->saved = other->safe = origin->saved;
        }
    }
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

static const char FOLDER_PREFIX[] = "unsaved-";
static const char DOWNLOAD[] = "downloaded.json";

/* Each is read for its outline, and a start must stay quick. */
enum { MOST_OUTLINES = 50 };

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
    const struct scene *scene = &snapshot->scene;
    const struct {
        const char *name;
        size_t count;
    } parts[] = {{"ship", scene->ship_count > 1 ? scene->ship_count : 0},
                 {"target", scene->target_count},
                 {"order", scene_order_count(scene)},
                 {"island", scene->island_count}};
    fprintf(stream, "%zu point%s", scene_point_count(scene),
            scene_point_count(scene) == 1 ? "" : "s");
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i].count > 0) {
            fprintf(stream, ", %zu %s%s", parts[i].count, parts[i].name,
                    parts[i].count == 1 ? "" : "s");
        }
    }
    fprintf(stream, "\n%" PRIx64 "%c%s", snapshot->origin.checksum,
            snapshot->origin.is_foreign ? '!' : ' ', snapshot->origin.file.text);
}

static struct outline outline_of(const struct scene *scene) {
    const struct course *course = &scene->units[scene_ship(scene, 0)].course;
    struct outline outline = {0};
    vec2s all[OUTLINE_POINTS + OUTLINE_TARGETS], least = {{INFINITY, INFINITY}},
                                                 most = {{-INFINITY, -INFINITY}};
    const size_t count =
        course->point_count < OUTLINE_POINTS ? course->point_count : OUTLINE_POINTS;
    size_t total = 0;
    for (size_t i = 0; i < count + scene->target_count && total < count + OUTLINE_TARGETS; i++) {
        const struct course *own =
            i < count ? course : &scene->units[scene_target(scene, i - count)].course;
        if (own->point_count > 0) {
            const vec3s point =
                own->points[i > 0 && i < count ? i * (own->point_count - 1) / (count - 1) : 0];
            all[total] = (vec2s){{point.x, -point.z}};
            least = glms_vec2_minv(least, all[total]);
            most = glms_vec2_maxv(most, all[total++]);
        }
    }
    const float reach = fmaxf(fmaxf(most.x - least.x, most.y - least.y) / 2, 1e-3f);
    for (size_t i = 0; i < total; i++) {
        *(i < count ? &outline.route[outline.route_count++]
                    : &outline.targets[outline.target_count++]) =
            glms_vec2_divs(glms_vec2_sub(all[i], glms_vec2_lerp(least, most, 0.5f)), reach);
    }
    return outline;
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
    struct offer offer = {.time = entry->modified,
                          .is_download = strcmp(entry->name, DOWNLOAD) == 0};
    if (!path_has_extension(entry->name, "json") ||
        !path_join(&offer.scene, search->folder.text, entry->name)) {
        return;
    }
    if (RESERVE(recovery->offers, recovery->offer_capacity, recovery->offer_count + 1)) {
        read_note(&offer);
        recovery->offers[recovery->offer_count++] = offer;
    }
}

static void consider_run(const struct folder_entry *entry, void *context) {
    struct search search = {context};
    struct problem ignored;
    if (strcmp(entry->name, DOWNLOAD) == 0) {
        search.folder = search.recovery->root;
        consider_file(entry, &search);
    } else if (strncmp(entry->name, FOLDER_PREFIX, strlen(FOLDER_PREFIX)) == 0 &&
               path_join(&search.folder, search.recovery->root.text, entry->name) &&
               !folder_is_held(search.folder.text)) {
        folder_list(search.folder.text, consider_file, &search, &ignored);
    }
}

/* Names rise with time, which settles a tie within one second. */
static int newest_first(const void *first, const void *second) {
    const struct offer *a = first;
    const struct offer *b = second;
    if (a->is_download != b->is_download) {
        return a->is_download ? 1 : -1;
    }
    return a->time != b->time ? (a->time < b->time ? 1 : -1) : strcmp(b->scene.text, a->scene.text);
}

void recovery_start(struct recovery *recovery, const char *root) {
    struct problem ignored;
    path_set(&recovery->root, "%s", root);
    folder_list(root, consider_run, recovery, &ignored);
    if (recovery->offer_count > 0) {
        qsort(recovery->offers, recovery->offer_count, sizeof *recovery->offers, newest_first);
    }
    for (size_t i = 0; i < recovery->offer_count && i < MOST_OUTLINES; i++) {
        struct scene_reading reading = {0};
        if (scene_load(recovery->offers[i].scene.text, &reading)) {
            recovery->offers[i].outline = outline_of(&reading.scene);
            scene_free(&reading.scene);
        }
    }
}

size_t recovery_announced_count(const struct recovery *recovery) {
    const size_t count = recovery->offer_count;
    return count - (count > 0 && recovery->offers[count - 1].is_download);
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

static bool write_copy(const struct path *scene, const struct snapshot *snapshot,
                       struct problem *problem) {
    return file_replace(beside(scene, NOTE).text, write_note, snapshot, problem) &&
           file_replace(scene->text, scene_write, &snapshot->scene, problem);
}

/* Returns where it was. */
static struct path drop_download(struct recovery *recovery) {
    struct path scene;
    struct problem ignored;
    path_join(&scene, recovery->root.text, DOWNLOAD);
    remove_copy(&scene, &ignored);
    recovery->offer_count = recovery_announced_count(recovery);
    return scene;
}

void recovery_keep_download(struct recovery *recovery, const struct snapshot *snapshot) {
    struct problem ignored;
    if (recovery->root.text[0]) {
        const struct path scene = drop_download(recovery);
        write_copy(&scene, snapshot, &ignored);
    }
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
    if (write_copy(&scene, snapshot, problem)) {
        return true;
    }
    /* Work that is known to be unsaved has the better claim to the room. */
    drop_download(recovery);
    return write_copy(&scene, snapshot, problem);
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
    if (!offer->is_download) {
        folder_remove(path_parent(offer->scene.text).text);
    }
    memmove(offer, offer + 1, (--recovery->offer_count - index) * sizeof *offer);
    return true;
}

bool recovery_take_offer(struct recovery *recovery, size_t index, const struct snapshot *snapshot,
                         bool is_scarce) {
    const struct path old = recovery->offers[index].scene;
    struct problem ignored;
    bool is_kept = recovery_keep(recovery, snapshot, &ignored);
    if (!is_kept && is_scarce && file_remove(old.text, &ignored)) {
        is_kept = recovery_keep(recovery, snapshot, &ignored);
        if (!is_kept) {
            file_replace(old.text, scene_write, &snapshot->scene, &ignored);
        }
    }
    /* A download, which is last, may have given way already. */
    if (is_kept && index < recovery->offer_count) {
        recovery_drop_offer(recovery, index, &ignored);
    }
    return is_kept;
}
