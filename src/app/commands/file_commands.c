/* The commands that read and write files. Each reports in the window. */
#include "commands.h"
#include "export_forms.h"
#include "handlers.h"
#include "picture.h"
#include "replacing.h"
#include "saving.h"
#include "trace.h"

#include <stdlib.h>

static const struct file_form OPENED_FORMS[] = {{"json"}, {"csv"},  {"tsv"}, {"jsonl"}, {"ndjson"},
                                                {"tres"}, {"tscn"}, {"txt"}, {"log"}};
static const struct file_form SAVED_FORM = {"json", "Scene"};

HANDLER_OF(DO_CHOOSE_FILE, enum purpose purpose) {
    const struct origin *origin = &app->workspace.document.origin;
    struct chooser *chooser = &app->ui.chooser;
    const bool has_log = document_log(&app->workspace.document);
    struct problem cause;
    chooser->is_download = app->page;
    if (purpose == PURPOSE_OPEN && app->page) {
        struct problem extensions = {""};
        for (size_t i = 0; i < COUNT_OF(OPENED_FORMS); i++) {
            problem_join(&extensions, ",", ".%s", OPENED_FORMS[i].extension);
        }
        app->page->pick_file(extensions.text);
        return;
    }
    if (purpose == PURPOSE_OPEN) {
        chooser_begin(chooser, purpose, OPENED_FORMS, COUNT_OF(OPENED_FORMS),
                      origin_stem(origin, "").text);
    } else if (purpose == PURPOSE_SAVE) {
        chooser_begin(chooser, purpose, &SAVED_FORM, 1,
                      origin_stem(origin, has_log              ? "-track"
                                          : origin->is_foreign ? "-scene"
                                                               : "")
                          .text);
    } else if (!app->workspace.in_step) {
        return;
    } else if (!planned_can_export(app_planned(app), &cause)) {
        app_complain(app, "Cannot export: %s.", cause.text);
        return;
    } else {
        struct file_form forms[EXPORT_FORM_COUNT];
        for (size_t i = 0; i < EXPORT_FORM_COUNT; i++) {
            forms[i] = (struct file_form){EXPORT_FORMS[i].extension, EXPORT_FORMS[i].label};
        }
        chooser_begin(chooser, purpose, forms, EXPORT_FORM_COUNT,
                      origin_stem(origin, has_log ? "-track" : "-route").text);
    }
    if (has_log && purpose != PURPOSE_OPEN) {
        problem_set(&chooser->complaint,
                    "This writes the unit's track as a route. The log stays as "
                    "it is, and its replay stays open.");
    }
    ui_show_sheet(&app->ui, SHEET_CHOOSER);
}

/* Of a file that is not simply the scene on show. `note` may be empty. */
static void say_exported(struct app *app, const char *path, const char *note) {
    const bool has_log = document_log(&app->workspace.document) && !path_has_extension(path, "png");
    app_say(app, "%s %s%s%s%s", app->page ? "Downloaded" : "Wrote",
            has_log ? "the unit's track as " : "", app->page ? path_name(path) : path,
            note[0] ? ": " : "", note);
}

typedef bool scene_user(struct app *app, const struct planned_scene *planned, const char *path,
                        struct problem *problem);

/* What is written is the scene on show, or else the track of a log's unit. */
static bool write_with(struct app *app, scene_user *write, const char *path,
                       struct problem *problem) {
    const struct opened_log *log = document_log(&app->workspace.document);
    if (!log) {
        return write(app, app_planned(app), path, problem);
    }
    struct scene_reading reading = {0};
    if (!opened_log_track(log, &reading)) {
        return FAIL(problem, "%s", reading.problem.text);
    }
    struct planned_scene track = {0};
    const bool written =
        planned_update(&track, &reading.scene, problem) && write(app, &track, path, problem);
    planned_free(&track);
    scene_free(&reading.scene);
    return written;
}

static void note_save(struct app *app) {
    const char *path = app->workspace.document.origin.file.text;
    app_say(app, "%s %s", app->page ? "Downloaded" : "Saved", app->page ? path_name(path) : path);
    const struct snapshot *snapshot = app_snapshot(app);
    app_keep(app, snapshot);
    if (app->page) {
        recovery_keep_download(&app->recovery, snapshot);
    }
}

HANDLER(DO_SAVE) {
    struct document *document = &app->workspace.document;
    const struct origin before = document->origin;
    const bool had_changed = !before.is_foreign && origin_has_changed(&before);
    struct path file;
    struct problem cause;
    if (document_log(document) || (before.is_foreign && app->page)) {
        /* Neither a track nor a download overwrites the file. */
        handle_DO_CHOOSE_FILE(app, PURPOSE_SAVE, problem);
    } else if (before.is_foreign) {
        handle_DO_CHOOSE_FILE(app, PURPOSE_SAVE, problem);
        problem_set(&app->ui.chooser.complaint,
                    "%s holds more than a scene keeps, so it is left as it is.",
                    path_name(before.file.text));
    } else if (!document_save(document, &file, &cause)) {
        app_complain(app, "Cannot save %s: %s. The scene is still open, and unsaved.",
                     path_absolute(file.text).text, cause.text);
    } else {
        note_save(app);
        if (had_changed) {
            app_complain(app,
                         "%s has changed since it was opened, so it was left alone. Saved as %s",
                         path_name(before.file.text), document->origin.file.text);
        }
    }
}

static void create_beside(struct app *app, const char *suffix, const char *extension,
                          file_writer *writer, const void *subject) {
    struct path created;
    struct problem problem;
    if (file_create(origin_stem(&app->workspace.document.origin, suffix).text, extension, writer,
                    subject, &created, &problem)) {
        say_exported(app, path_absolute(created.text).text, "");
    } else {
        app_complain(app, "Cannot write %s: %s", path_absolute(created.text).text, problem.text);
    }
}

static bool write_trace(struct app *app, const struct planned_scene *planned, const char *suffix,
                        struct problem *problem) {
    struct trace trace = {planned, .sample_ticks = DEFAULT_SAMPLE_TICKS};
    if (!trace_until_arrival(&trace, problem)) {
        return false;
    }
    create_beside(app, suffix, "json", trace_write, &trace);
    return true;
}

HANDLER(DO_EXPORT_TRACE) {
    struct problem cause;
    const char *suffix = document_log(&app->workspace.document) ? "-track-trace" : "-trace";
    if (!write_with(app, write_trace, suffix, &cause)) {
        app_complain(app, "Cannot export the trace: %s.", cause.text);
    }
}

HANDLER(DO_SCREENSHOT) {
    const SDL_Point size = app->viewer.screen.pixels;
    struct png png = {0};
    struct problem cause;
    /* The last screenshot's message has no place in this one. */
    message_clear(&app->ui.notices.message);
    if (frame_draw(app, &cause) && png_encode(&app->canvas, size.x, size.y, &png, &cause)) {
        create_beside(app, "", "png", png_write, &png);
    } else {
        app_complain(app, "Cannot take a screenshot: %s", cause.text);
    }
    free(png.bytes);
}

HANDLER_OF(DO_DISCARD, struct offer_range offers) {
    struct recovery *recovery = &app->recovery;
    struct problem cause;
    if (offers.count >= recovery->offer_count) {
        ui_show_sheet(&app->ui, SHEET_NONE);
    }
    for (size_t i = 0; i < offers.count && offers.first < recovery->offer_count; i++) {
        if (!recovery_drop_offer(recovery, offers.first, &cause)) {
            app_complain(app, "Cannot discard %s: %s", recovery->offers[offers.first].scene.text,
                         cause.text);
            return;
        }
    }
}

static bool write_form(struct app *app, const struct planned_scene *planned, const char *path,
                       struct problem *problem) {
    const struct export_form *form = export_form_for(path, problem);
    if (!form || !form->accepts(planned, problem) ||
        !export_write(path, form->write, planned, problem)) {
        return false;
    }
    say_exported(app, path, export_leaves_out(form, planned).text);
    return true;
}

static bool write_scene(struct app *app, const struct planned_scene *planned, const char *path,
                        struct problem *problem) {
    if (!file_replace(path, scene_write, &planned->scene, problem)) {
        return false;
    }
    say_exported(app, path, "");
    return true;
}

static bool save_as(struct app *app, const char *path, struct problem *problem) {
    if (document_log(&app->workspace.document)) {
        return write_with(app, write_scene, path, problem);
    }
    if (!document_save_as(&app->workspace.document, path, problem)) {
        return false;
    }
    note_save(app);
    return true;
}

HANDLER(DO_ACCEPT) {
    struct chooser *chooser = &app->ui.chooser;
    const struct origin *origin = &app->workspace.document.origin;
    const bool spares_own = chooser->purpose == PURPOSE_EXPORT || origin->is_foreign;
    struct path file;
    struct problem cause;
    const struct path folder = chooser->folder;
    if (!chooser_accept(chooser, spares_own ? origin->file.text : "", &file)) {
        app->ui.sheet_scroll =
            SDL_strcmp(folder.text, chooser->folder.text) ? 0 : app->ui.sheet_scroll;
        return;
    }
    const bool is_done = chooser->purpose == PURPOSE_OPEN
                             ? file_open_or_ask(app, file.text, &(struct log_options){0}, &cause)
                         : chooser->purpose == PURPOSE_SAVE
                             ? save_as(app, file.text, &cause)
                             : write_with(app, write_form, file.text, &cause);
    if (is_done) {
        /* Opening may have gone on to ask a question. */
        ui_show_sheet(&app->ui, app->ui.sheet == SHEET_SETUP ? SHEET_SETUP : SHEET_NONE);
    } else {
        problem_set(&chooser->complaint, "Cannot %s %s: %s",
                    chooser->purpose == PURPOSE_OPEN ? "open" : "write", path_name(file.text),
                    cause.text);
    }
}

HANDLER_OF(DO_OPEN, const char *path) {
    struct problem cause;
    if (!file_open_or_ask(app, path, &(struct log_options){0}, &cause)) {
        app_complain(app, "Cannot open %s: %s", path_name(path), cause.text);
    }
}

HANDLER(DO_QUIT) {
    app_keep(app, app_snapshot(app));
    app->quit = true;
}

FILE_ACTIONS(RUN_PLAIN, RUN_WITH)
