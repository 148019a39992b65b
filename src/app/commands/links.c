#include "links.h"

#include "opening.h"
#include "overlays.h"
#include "saving.h"
#include "scene_check.h"

#include <stdlib.h>
#include <string.h>

static void write_link(FILE *stream, const void *subject) {
    const struct app *app = subject;
    fprintf(stream, "%s\nnone", VIEW_NAMES[app->viewer.camera_control.view]);
    for (int i = 0; i < OVERLAY_COUNT; i++) {
        if (app->viewer.overlays >> i & 1) {
            fprintf(stream, ",%s", OVERLAYS[i].name);
        }
    }
    fputc('\n', stream);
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

static bool read_link(const char *path, struct scene_reading *reading,
                      struct view_settings *settings) {
    struct contents contents;
    if (!file_read(path, LARGEST_SCENE_FILE, &contents, &reading->problem)) {
        return false;
    }
    struct contents rest = contents;
    *settings = take_view_settings(&rest);
    const bool read = scene_parse(rest.bytes, rest.size, reading);
    free(contents.bytes);
    return read;
}

void link_open(struct app *app, const char *path) {
    struct scene_reading reading = {0};
    struct view_settings settings;
    if (!read_link(path, &reading, &settings)) {
        app_complain(app, "Cannot open the link's scene: %s", reading.problem.text);
        return;
    }
    struct origin origin = origin_of_reading(&reading, NULL, true);
    origin.is_linked = true;
    const struct document *document = &app->workspace.document;
    /* A reload after Copy link has just restored the same scene, with its name. */
    if (!document_is_saved(document) && scene_fingerprint(&document->scene) == origin.saved) {
        scene_free(&reading.scene);
        viewer_turn_to(&app->viewer, settings, playback_planned_scene(app->workspace.playback));
        return;
    }
    opening_adopt(app, &reading.scene, origin, settings);
    if (reading.warning.text[0]) {
        app_complain(app, "The link: %s.", reading.warning.text);
    }
}
