#include "document.h"

#include "edits.h"
#include "examples.h"
#include "frame.h"
#include "picture.h"
#include "trace.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static const double KEEPING_INTERVAL = 0.5;

/* Absolute, since a kept scene may be restored from another folder. */
static struct path full_path(const char *path) {
    struct path full;
    struct path folder;
    if (!realpath(path, full.text) && !(path[0] != '/' && getcwd(folder.text, PATH_SIZE) &&
                                        path_set(&full, "%s/%s", folder.text, path))) {
        path_set(&full, "%s", path);
    }
    return full;
}

void document_adopt(struct app *app, struct scene_reading *reading, const char *path,
                    bool as_saved) {
    struct origin origin = {.safe = scene_fingerprint(&reading->scene)};
    origin.saved = as_saved ? origin.safe : 0;
    if (path) {
        origin.file = full_path(path);
        origin.checksum = file_checksum(origin.file.text);
    }
    edit_replace_scene(app, &reading->scene, origin, app_outlook(app));
    if (reading->warning.text[0]) {
        app_complain(app, "%s: %s, which saving would drop.", path_name(origin.file.text),
                     reading->warning.text);
    }
}

void document_open(struct app *app, const char *path) {
    struct scene_reading reading = {0};
    if (scene_load(full_path(path).text, &reading)) {
        document_adopt(app, &reading, path, true);
    } else {
        app_complain(app, "Cannot open %s: %s", path_name(path), reading.problem.text);
    }
}

void document_open_example(struct app *app, int number) {
    struct scene_reading reading = {0};
    if (!example_read(number, &reading)) {
        app_complain(app, "Cannot open the example: %s", reading.problem.text);
        return;
    }
    const uint64_t fingerprint = scene_fingerprint(&reading.scene);
    const struct example *example = &EXAMPLES[number - 1];
    edit_replace_scene(
        app, &reading.scene,
        (struct origin){.saved = fingerprint, .safe = fingerprint, .example = number},
        (struct outlook){example->overlays, example->view});
}

/* For new files: beside the scene's own and named after it, or else in the working folder. */
static struct path stem_of(const struct app *app, const char *suffix) {
    const char *file = app->origin.file.text[0] ? app->origin.file.text : "scene";
    const char *dot = strrchr(path_name(file), '.');
    const size_t length =
        dot && strcasecmp(dot, ".json") == 0 ? (size_t)(dot - file) : strlen(file);
    struct path stem;
    path_set(&stem, "%.*s%s", (int)length, file, suffix);
    return stem;
}

void document_save(struct app *app) {
    struct problem problem;
    const struct path own = app->origin.file;
    const uint64_t checksum = file_checksum(own.text);
    const bool holds_other_work = checksum != 0 && checksum != app->origin.checksum;
    struct path file = own;
    if (!(!own.text[0] || holds_other_work
              ? file_create(stem_of(app, "").text, "json", scene_write, &app->scene, &file,
                            &problem)
              : file_replace(own.text, scene_write, &app->scene, &problem))) {
        app_complain(app, "Cannot save %s: %s. The scene is still open, and unsaved.",
                     full_path(file.text).text, problem.text);
        return;
    }
    app->origin.file = full_path(file.text);
    app->origin.checksum = file_checksum(file.text);
    app->origin.saved = app->origin.safe = scene_fingerprint(&app->scene);
    history_note_save(&app->history, &app->origin);
    document_keep(app, history_current(&app->history));
    if (holds_other_work) {
        app_complain(app, "%s has changed since it was opened, so it was left alone. Saved as %s",
                     path_name(own.text), app->origin.file.text);
    } else {
        app_say(app, "Saved %s", app->origin.file.text);
    }
}

static void create_beside(struct app *app, const char *suffix, const char *extension,
                          file_writer *writer, const void *subject) {
    struct path created;
    struct problem problem;
    if (file_create(stem_of(app, suffix).text, extension, writer, subject, &created, &problem)) {
        app_say(app, "Wrote %s", full_path(created.text).text);
    } else {
        app_complain(app, "Cannot write %s: %s", full_path(created.text).text, problem.text);
    }
}

void document_export_trace(struct app *app) {
    struct trace trace = {&app->scene, &app->plan, .sample_ticks = DEFAULT_SAMPLE_TICKS};
    struct problem problem;
    app_settle(app);
    if (trace_until_arrival(&trace, &problem)) {
        create_beside(app, "-trace", "json", trace_write, &trace);
    } else {
        app_complain(app, "Cannot export the trace: %s.", problem.text);
    }
}

void document_screenshot(struct app *app) {
    struct png png = {0};
    struct problem problem;
    /* The last screenshot's message has no place in this one. */
    app_clear_message(app);
    if (frame_draw(app, &problem) &&
        png_encode(&app->canvas, app->screen.pixels.x, app->screen.pixels.y, &png, &problem)) {
        create_beside(app, "", "png", png_write, &png);
    } else {
        app_complain(app, "Cannot take a screenshot: %s", problem.text);
    }
    free(png.bytes);
}

struct problem document_title(const struct app *app) {
    const struct snapshot *snapshot = history_current(&app->history);
    const struct origin *origin = &snapshot->origin;
    struct problem title;
    problem_set(&title, "%s%s - Broadside", snapshot->fingerprint == origin->saved ? "" : "*",
                origin->file.text[0] ? path_name(origin->file.text) : "Untitled");
    return title;
}

void document_keep(struct app *app, const struct snapshot *snapshot) {
    struct problem problem;
    if (!recovery_keep(&app->recovery, snapshot, &problem)) {
        app_complain(app, "Cannot keep a copy of unsaved work in %s: %s. Save with Ctrl+S.",
                     app->recovery.root.text, problem.text);
    }
}

void document_keep_if_due(struct app *app) {
    const struct snapshot *snapshot = history_current(&app->history);
    if (app->recovery_wait <= 0 && recovery_is_behind(&app->recovery, snapshot)) {
        document_keep(app, snapshot);
        app->recovery_wait = KEEPING_INTERVAL;
    }
}

void document_restore_offer(struct app *app) {
    struct scene_reading reading = {0};
    const struct offer *offer = &app->recovery.offer;
    if (offer->count == 0) {
        return;
    }
    if (!scene_load(offer->scene.text, &reading)) {
        app_complain(app, "Cannot restore %s: %s", offer->scene.text, reading.problem.text);
        return;
    }
    edit_replace_scene(app, &reading.scene, offer->origin, app_outlook(app));
    /* The old copy goes only once there is a new one. */
    if (!recovery_keep(&app->recovery, history_current(&app->history), &reading.problem) ||
        !recovery_drop_offer(&app->recovery, &reading.problem)) {
        app->recovery.offer.count = 0;
    }
    app_say(app, "Restored. It is still unsaved.");
}

void document_discard_offers(struct app *app, int count) {
    struct problem problem;
    for (int i = 0; i < count && app->recovery.offer.count > 0; i++) {
        if (!recovery_drop_offer(&app->recovery, &problem)) {
            app_complain(app, "Cannot discard %s: %s", app->recovery.offer.scene.text,
                         problem.text);
            return;
        }
    }
}
