#include "recovery.h"

#include "scene_file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static const char FOLDER_PREFIX[] = "unsaved-";

static struct path link_of(const struct path *scene) {
    struct path link;
    path_set(&link, "%s.from", scene->text);
    return link;
}

static void consider(struct offer *offer, const struct path *scene) {
    struct stat kept;
    if (stat(scene->text, &kept) != 0) {
        return;
    }
    /* Names rise with time, which settles a tie within one second. */
    const bool newest =
        offer->count++ == 0 || kept.st_mtime > offer->time ||
        (kept.st_mtime == offer->time && strcmp(scene->text, offer->scene.text) > 0);
    if (!newest) {
        return;
    }
    *offer = (struct offer){.count = offer->count, .scene = *scene, .time = kept.st_mtime};
    struct path link = {0};
    char *name = link.text;
    if (readlink(link_of(scene).text, link.text, PATH_SIZE - 1) > 0) {
        offer->origin.checksum = strtoull(link.text, &name, 16);
        path_set(&offer->origin.file, "%s", name + strspn(name, " "));
    }
}

static void search_run(struct offer *offer, const char *folder) {
    DIR *listing = opendir(folder);
    if (!listing) {
        return;
    }
    const bool run_has_ended = flock(dirfd(listing), LOCK_SH | LOCK_NB) == 0;
    for (struct dirent *entry; run_has_ended && (entry = readdir(listing));) {
        const char *extension = strrchr(entry->d_name, '.');
        struct path scene;
        if (extension && strcmp(extension, ".json") == 0 &&
            path_set(&scene, "%s/%s", folder, entry->d_name)) {
            consider(offer, &scene);
        }
    }
    closedir(listing);
}

static void find_offer(struct recovery *recovery) {
    recovery->offer.count = 0;
    DIR *listing = opendir(recovery->root.text);
    if (!listing) {
        return;
    }
    for (struct dirent *entry; (entry = readdir(listing));) {
        struct path folder;
        if (strncmp(entry->d_name, FOLDER_PREFIX, strlen(FOLDER_PREFIX)) == 0 &&
            path_set(&folder, "%s%s", recovery->root.text, entry->d_name)) {
            search_run(&recovery->offer, folder.text);
        }
    }
    closedir(listing);
}

void recovery_start(struct recovery *recovery, const char *root) {
    path_set(&recovery->root, "%s", root);
    find_offer(recovery);
}

void recovery_stop(struct recovery *recovery) {
    if (recovery->folder.text[0]) {
        rmdir(recovery->folder.text); /* only if it is empty */
        close(recovery->lock);
    }
    *recovery = (struct recovery){0};
}

static bool make_folder(struct recovery *recovery, struct problem *problem) {
    struct path folder;
    const bool made =
        path_set(&folder, "%s%sXXXXXX", recovery->root.text, FOLDER_PREFIX) && mkdtemp(folder.text);
    recovery->lock = made ? open(folder.text, O_RDONLY | O_CLOEXEC) : -1;
    if (recovery->lock < 0) {
        return fail_with_errno(problem);
    }
    flock(recovery->lock, LOCK_EX);
    recovery->folder = folder;
    return true;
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

static bool update_copy(struct recovery *recovery, const struct snapshot *snapshot,
                        struct problem *problem) {
    const bool unsaved = fingerprint_to_keep(snapshot) != 0;
    if (!recovery->folder.text[0] && !(unsaved && make_folder(recovery, problem))) {
        return !unsaved;
    }
    struct path scene;
    path_set(&scene, "%s/%06u.json", recovery->folder.text, snapshot->origin.id);
    unlink(link_of(&scene).text);
    if (!unsaved) {
        unlink(scene.text);
        return true;
    }
    /* Without its link a scene is still offered, as untitled. */
    struct path link;
    if (path_set(&link, "%" PRIx64 " %s", snapshot->origin.checksum, snapshot->origin.file.text)) {
        (void)!symlink(link.text, link_of(&scene).text);
    }
    return file_replace(scene.text, scene_write, &snapshot->scene, problem);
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

bool recovery_drop_offer(struct recovery *recovery, struct problem *problem) {
    struct path *scene = &recovery->offer.scene;
    if (unlink(scene->text) != 0 && errno != ENOENT) {
        return fail_with_errno(problem);
    }
    unlink(link_of(scene).text);
    scene->text[path_name(scene->text) - scene->text] = '\0';
    rmdir(scene->text);
    find_offer(recovery);
    return true;
}
