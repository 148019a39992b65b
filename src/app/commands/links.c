#include "links.h"

#include "examples.h"
#include "opening.h"
#include "overlays.h"
#include "saving.h"
#include "scene.h"

#include <stdlib.h>
#include <string.h>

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
    scene_write(stream, &app->workspace.document.scene);
}

void link_copy(struct app *app) {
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
    return scene_fingerprint(&app->workspace.document.scene) ==
           scene_fingerprint(&link->reading.scene);
}

bool link_is_shown(const struct app *app, const char *path) {
    struct link link;
    const bool shown = read_link(path, &link) && is_shown(app, &link);
    scene_free(&link.reading.scene);
    return shown;
}

void link_open(struct app *app, const char *path) {
    struct link link;
    if (!read_link(path, &link)) {
        app_complain(app, "Cannot open the link's scene: %s", link.reading.problem.text);
        return;
    }
    /* Unsaved work that is the same scene keeps its name. */
    if (!document_is_saved(&app->workspace.document) && is_shown(app, &link)) {
        scene_free(&link.reading.scene);
        viewer_turn_to(&app->viewer, link.settings,
                       playback_planned_scene(app->workspace.playback));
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
