/* Putting another scene in the window: a file, a link, an example, or a step of undo. */
#include "assets.h"
#include "commands.h"
#include "examples.h"
#include "handlers.h"

#include <stdlib.h>
#include <string.h>

static void leave(struct app *app, const struct snapshot *snapshot) {
    app->viewer.left[snapshot->origin.id % RING_SIZE] = viewer_view_settings(&app->viewer);
    app_keep(app, snapshot);
}

static void start_afresh(struct app *app, struct view_settings settings) {
    struct workspace *workspace = &app->workspace;
    workspace_select_first_ship(workspace);
    app->ui.use = USE_PLAIN;
    app->ui.last_set = (struct control_value){CONTROL_COUNT};
    app->viewer.camera_control.chase.ship = scene_ship(&workspace->document.scene, 0);
    playback_restart(workspace->playback);
    app_settle(app);
    viewer_turn_to(&app->viewer, settings, playback_planned_scene(workspace->playback));
    panel_reveal(&app->ui.panel, &workspace->document.scene);
}

static void adopt(struct app *app, struct scene *scene, struct opened_log *log,
                  struct origin origin, struct view_settings settings) {
    struct problem problem;
    message_clear(&app->ui.notices.message);
    leave(app, app_snapshot(app));
    if (!document_replace(&app->workspace.document, scene, origin, &problem)) {
        app_complain(app, "%s", problem.text);
        opened_log_destroy(log);
    } else {
        struct history *history = &app->workspace.document.history;
        history->ring[history->current % RING_SIZE].log = log;
    }
    playback_pause(app->workspace.playback, false);
    start_afresh(app, settings);
}

void opening_adopt(struct app *app, struct scene *scene, struct origin origin,
                   struct view_settings settings) {
    adopt(app, scene, NULL, origin, settings);
}

bool opening_adopt_log(struct app *app, struct opened_log *log, struct view_settings settings,
                       struct problem *problem) {
    struct scene_reading reading = {0};
    if (!opened_log_scene(log, &reading)) {
        *problem = reading.problem;
        opened_log_destroy(log);
        return false;
    }
    const bool is_example = !log->file.text[0];
    struct origin origin = origin_of_reading(&reading, is_example ? NULL : log->file.text, true);
    origin.example = is_example ? EXAMPLE_COUNT : 0;
    adopt(app, &reading.scene, log, origin, settings);
    opening_warn(app, &reading);
    return true;
}

HANDLER(DO_NEW) {
    struct scene_reading reading = {.scene = scene_default()};
    opening_adopt(app, &reading.scene, origin_of_reading(&reading, NULL, true),
                  (struct view_settings){DEFAULT_OVERLAYS, VIEW_TOP});
}

HANDLER_OF(DO_OPEN_EXAMPLE, int number) {
    const struct example *example = &EXAMPLES[number - 1];
    const struct view_settings settings = {example->overlays, example->view};
    struct scene_reading reading = {0};
    if (number > EXAMPLE_SCENES) {
        const struct asset asset = asset_named(example->asset);
        struct opened_log *log =
            opened_log_read("", (struct log_source){NULL, asset.bytes, asset.size},
                            &(struct log_options){.in_window = true}, problem);
        if (log) {
            opening_adopt_log(app, log, settings, problem);
        }
    } else if (example_read(number, &reading)) {
        struct origin origin = origin_of_reading(&reading, NULL, true);
        origin.example = number;
        opening_adopt(app, &reading.scene, origin, settings);
    } else {
        *problem = reading.problem;
    }
}

void opening_warn(struct app *app, const struct scene_reading *reading) {
    if (reading->warning.text[0]) {
        app_complain(app, "%s: %s.", path_name(app->workspace.document.origin.file.text),
                     reading->warning.text);
    }
}

void opening_note_restored(struct app *app) {
    app->ui.notices.offers_postponed = true;
    app_say(app, "Restored. It is still unsaved.%s",
            recovery_announced_count(&app->recovery) > 0 ? " The rest is under File." : "");
    /* This complains instead, if there is no copy. */
    app_keep(app, app_snapshot(app));
}

HANDLER_OF(DO_RESTORE, size_t index) {
    struct scene_reading reading = {0};
    const struct offer *offer = &app->recovery.offers[index];
    if (!scene_load(offer->scene.text, &reading)) {
        app_complain(app, "Cannot restore %s: %s", offer->scene.text, reading.problem.text);
        return;
    }
    opening_adopt(app, &reading.scene, offer->origin, viewer_view_settings(&app->viewer));
    recovery_take_offer(&app->recovery, index, app_snapshot(app), app->page);
    opening_note_restored(app);
}

HANDLER_OF(DO_UNDO, enum way way) {
    struct document *document = &app->workspace.document;
    const struct snapshot *leaving = history_current(&document->history);
    if (!history_can_step(&document->history, way)) {
        app_say(app, "Nothing to %s.", way < 0 ? "undo" : "redo");
        return;
    }
    message_clear(&app->ui.notices.message);
    if (document_step(document, way, problem) && document->origin.id != leaving->origin.id) {
        leave(app, leaving);
        start_afresh(app, app->viewer.left[document->origin.id % RING_SIZE]);
    }
}

HANDLER_OF(DO_UNDO_TO, size_t step) {
    for (size_t i = app->workspace.document.history.current; i > step; i--) {
        handle_DO_UNDO(app, WAY_BACK, problem);
    }
}

/* ---- Links. The text is a line with the view's name, a line of overlays as --show takes them, for
 * an example a line with its file's name, and then the scene's file ---- */

static const char EXAMPLE_MARK[] = "example ";

struct link {
    struct view_settings settings;
    int example;
    struct scene_reading reading;
};

static void write_link(FILE *stream, const void *subject) {
    const struct app *app = subject;
    fprintf(stream, "%s\nnone", VIEW_NAMES[app->viewer.camera_control.view]);
    for (int i = 0; i < OVERLAY_COUNT; i++) {
        if (app->viewer.overlays >> i & 1) {
            fprintf(stream, ",%s", OVERLAYS[i].name);
        }
    }
    fputc('\n', stream);
    const int example = app->workspace.document.origin.example;
    if (example > 0) {
        fprintf(stream, "%s%s\n", EXAMPLE_MARK, EXAMPLES[example - 1].asset);
    }
    scene_write(stream, app_scene(app));
}

HANDLER(DO_COPY_LINK) {
    if (document_log(&app->workspace.document)) {
        app_complain(app, "A link holds a scene, not a log. Send the log's file instead.");
    } else if (!app->page->share_link(write_link, app)) {
        app_complain(app, "Cannot make the link: out of memory.");
    }
}

/* Ends the line at `*rest`, and moves on to the next. */
static const char *take_line(struct contents *rest) {
    char *line = rest->bytes;
    char *end = memchr(line, '\n', rest->size);
    if (!end) {
        return "";
    }
    *end = '\0';
    *rest = (struct contents){end + 1, rest->size - (size_t)(end + 1 - line)};
    return line;
}

/* A later version may name a view or an overlay that this one lacks, which spoils no voyage. */
static struct view_settings take_view_settings(struct contents *rest) {
    struct view_settings settings = {DEFAULT_OVERLAYS, VIEW_TOP};
    const char *view = take_line(rest);
    for (enum view named = 0; named < VIEW_COUNT; named++) {
        settings.view = strcmp(view, VIEW_NAMES[named]) == 0 ? named : settings.view;
    }
    unsigned overlays;
    struct problem ignored;
    if (overlays_parse(take_line(rest), &overlays, &ignored)) {
        settings.overlays = overlays;
    }
    return settings;
}

/* By name, since a later version may number them otherwise. 0 for none, or one that is not known.
 */
static int take_example(struct contents *rest) {
    const size_t length = strlen(EXAMPLE_MARK);
    if (rest->size < length || memcmp(rest->bytes, EXAMPLE_MARK, length) != 0) {
        return 0;
    }
    *rest = (struct contents){rest->bytes + length, rest->size - length};
    const char *name = take_line(rest);
    int number = EXAMPLE_SCENES;
    while (number > 0 && strcmp(name, EXAMPLES[number - 1].asset) != 0) {
        number--;
    }
    return number;
}

static bool read_link(const char *path, struct link *link) {
    struct contents contents;
    *link = (struct link){0};
    if (!file_read(path, LARGEST_SCENE_FILE, &contents, &link->reading.problem)) {
        return false;
    }
    struct contents rest = contents;
    link->settings = take_view_settings(&rest);
    link->example = take_example(&rest);
    const bool read = scene_parse(rest.bytes, rest.size, &link->reading);
    free(contents.bytes);
    return read;
}

static bool is_shown(const struct app *app, const struct link *link) {
    return scene_fingerprint(app_scene(app)) == scene_fingerprint(&link->reading.scene);
}

bool link_is_shown(const struct app *app, const char *path) {
    struct link link;
    const bool shown = read_link(path, &link) && is_shown(app, &link);
    scene_free(&link.reading.scene);
    return shown;
}

/* The file holds what the link does. */
HANDLER_OF(DO_OPEN_LINK, const char *path) {
    struct link link;
    if (!read_link(path, &link)) {
        app_complain(app, "Cannot open the link's scene: %s", link.reading.problem.text);
        return;
    }
    /* Unsaved work that is the same scene keeps its name. */
    if (!document_is_saved(&app->workspace.document) && is_shown(app, &link)) {
        scene_free(&link.reading.scene);
        viewer_turn_to(&app->viewer, link.settings, app_planned(app));
        return;
    }
    struct origin origin = origin_of_reading(&link.reading, NULL, true);
    origin.example = link.example;
    origin.is_linked = true;
    opening_adopt(app, &link.reading.scene, origin, link.settings);
    if (link.reading.warning.text[0]) {
        app_complain(app, "The link: %s.", link.reading.warning.text);
    }
}

OPENING_ACTIONS(RUN_PLAIN, RUN_WITH)
