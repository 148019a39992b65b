#include "file_commands.h"

#include "export_forms.h"
#include "frame.h"
#include "links.h"
#include "opening.h"
#include "picture.h"
#include "saving.h"
#include "trace.h"

#include <stdlib.h>

static const struct file_form OPENED_FORMS[] = {{"json"},   {"csv"},  {"tsv"}, {"jsonl"},
                                                {"ndjson"}, {"tres"}, {"tscn"}};
static const struct file_form SAVED_FORM = {"json", "Scene"};

static bool has_route_to_export(struct app *app) {
    struct problem problem;
    if (!app_settle(app)) {
        return false;
    }
    if (!planned_can_export(playback_planned_scene(app->workspace.playback), &problem)) {
        app_complain(app, "Cannot export: %s.", problem.text);
        return false;
    }
    return true;
}

static void pick_through_page(const struct page *page) {
    struct phrase extensions = {0};
    for (size_t i = 0; i < COUNT_OF(OPENED_FORMS); i++) {
        extensions =
            phrase("%s%s.%s", extensions.text, i > 0 ? "," : "", OPENED_FORMS[i].extension);
    }
    page->pick_file(extensions.text);
}

static void choose_file(struct app *app, enum purpose purpose) {
    const struct origin *origin = &app->workspace.document.origin;
    struct chooser *chooser = &app->ui.chooser;
    chooser->is_download = app->page;
    if (purpose == PURPOSE_OPEN && app->page) {
        pick_through_page(app->page);
        return;
    }
    if (purpose == PURPOSE_OPEN) {
        chooser_begin(chooser, purpose, OPENED_FORMS, COUNT_OF(OPENED_FORMS),
                      origin_stem(origin, "").text);
    } else if (purpose == PURPOSE_SAVE) {
        chooser_begin(chooser, purpose, &SAVED_FORM, 1,
                      origin_stem(origin, origin->is_foreign ? "-scene" : "").text);
    } else if (has_route_to_export(app)) {
        struct file_form forms[EXPORT_FORM_COUNT];
        for (size_t i = 0; i < EXPORT_FORM_COUNT; i++) {
            forms[i] = (struct file_form){EXPORT_FORMS[i].extension, EXPORT_FORMS[i].label};
        }
        chooser_begin(chooser, purpose, forms, EXPORT_FORM_COUNT,
                      origin_stem(origin, "-route").text);
    } else {
        return;
    }
    ui_show_sheet(&app->ui, SHEET_CHOOSER);
}

static void say_written(struct app *app, const char *verb, const char *path) {
    app_say(app, "%s %s", app->page ? "Downloaded" : verb, app->page ? path_name(path) : path);
}

static void note_save(struct app *app) {
    say_written(app, "Saved", app->workspace.document.origin.file.text);
    app_keep(app, history_current(&app->workspace.document.history));
}

static void save(struct app *app) {
    struct document *document = &app->workspace.document;
    const struct origin before = document->origin;
    const bool had_changed = !before.is_foreign && origin_has_changed(&before);
    struct path file;
    struct problem problem;
    if (before.is_foreign) {
        choose_file(app, PURPOSE_SAVE);
        problem_set(&app->ui.chooser.complaint,
                    "%s holds more than a scene keeps, so it is left as it is.",
                    path_name(before.file.text));
    } else if (!document_save(document, &file, &problem)) {
        app_complain(app, "Cannot save %s: %s. The scene is still open, and unsaved.",
                     path_absolute(file.text).text, problem.text);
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
        say_written(app, "Wrote", path_absolute(created.text).text);
    } else {
        app_complain(app, "Cannot write %s: %s", path_absolute(created.text).text, problem.text);
    }
}

static void export_trace(struct app *app) {
    struct trace trace = {playback_planned_scene(app->workspace.playback),
                          .sample_ticks = DEFAULT_SAMPLE_TICKS};
    struct problem problem;
    if (!app_settle(app)) {
        return;
    }
    if (trace_until_arrival(&trace, &problem)) {
        create_beside(app, "-trace", "json", trace_write, &trace);
    } else {
        app_complain(app, "Cannot export the trace: %s.", problem.text);
    }
}

static void take_screenshot(struct app *app) {
    const SDL_Point size = app->viewer.screen.pixels;
    struct png png = {0};
    struct problem problem;
    /* The last screenshot's message has no place in this one. */
    message_clear(&app->ui.notices.message);
    if (frame_draw(app, &problem) && png_encode(&app->canvas, size.x, size.y, &png, &problem)) {
        create_beside(app, "", "png", png_write, &png);
    } else {
        app_complain(app, "Cannot take a screenshot: %s", problem.text);
    }
    free(png.bytes);
}

static void discard_offers(struct app *app, size_t first, size_t count) {
    struct recovery *recovery = &app->recovery;
    struct problem problem;
    for (size_t i = 0; i < count && first < recovery->offer_count; i++) {
        if (!recovery_drop_offer(recovery, first, &problem)) {
            app_complain(app, "Cannot discard %s: %s", recovery->offers[first].scene.text,
                         problem.text);
            return;
        }
    }
}

static bool export_as(struct app *app, const char *path, struct problem *problem) {
    const struct export_form *form = export_form_for(path, problem);
    if (!form || !file_replace(path, form->write, playback_planned_scene(app->workspace.playback),
                               problem)) {
        return false;
    }
    say_written(app, "Wrote", path);
    return true;
}

static bool save_as(struct app *app, const char *path, struct problem *problem) {
    if (!document_save_as(&app->workspace.document, path, problem)) {
        return false;
    }
    note_save(app);
    return true;
}

void file_command_accept(struct app *app) {
    static bool (*const USES[])(struct app *, const char *, struct problem *) = {
        [PURPOSE_OPEN] = opening_file, [PURPOSE_SAVE] = save_as, [PURPOSE_EXPORT] = export_as};
    struct chooser *chooser = &app->ui.chooser;
    const struct origin *origin = &app->workspace.document.origin;
    const bool spares_own = chooser->purpose == PURPOSE_EXPORT || origin->is_foreign;
    struct path file;
    struct problem problem;
    if (!chooser_accept(chooser, spares_own ? origin->file.text : "", &file)) {
        return;
    }
    if (USES[chooser->purpose](app, file.text, &problem)) {
        ui_show_sheet(&app->ui, SHEET_NONE);
    } else {
        problem_set(&chooser->complaint, "Cannot %s %s: %s",
                    chooser->purpose == PURPOSE_OPEN ? "open" : "write", path_name(file.text),
                    problem.text);
    }
}

static void open_dropped(struct app *app, const char *path) {
    struct problem problem;
    if (!opening_file(app, path, &problem)) {
        app_complain(app, "Cannot open %s: %s", path_name(path), problem.text);
    }
}

void file_command_run(struct app *app, struct command command) {
    const bool list_stays = command.action == DO_DISCARD && app->ui.sheet == SHEET_OFFERS &&
                            command.value < (double)app->recovery.offer_count;
    if (!list_stays) {
        ui_show_sheet(&app->ui, SHEET_NONE);
    }
    switch (command.action) {
    case DO_NEW:
        opening_new(app);
        break;
    case DO_OPEN:
        open_dropped(app, command.text);
        break;
    case DO_OPEN_EXAMPLE:
        opening_example(app, command.which);
        break;
    case DO_OPEN_LINK:
        link_open(app, command.text);
        break;
    case DO_COPY_LINK:
        link_copy(app);
        break;
    case DO_SAVE:
        save(app);
        break;
    case DO_CHOOSE_FILE:
        choose_file(app, (enum purpose)command.which);
        break;
    case DO_EXPORT_TRACE:
        export_trace(app);
        break;
    case DO_SCREENSHOT:
        take_screenshot(app);
        break;
    case DO_RESTORE:
        opening_offer(app, (size_t)command.which);
        break;
    case DO_DISCARD:
        discard_offers(app, (size_t)command.which, (size_t)command.value);
        break;
    default:
        app_keep(app, history_current(&app->workspace.document.history));
        app->quit = true;
        break;
    }
}
