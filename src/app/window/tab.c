#include "tab.h"

#include "app.h"
#include "commands.h"
#include "examples.h"
#include "files.h"
#include "overlays.h"
#include "system.h"
#include "window.h"

#include <jansson.h>
#include <string.h>

static const char STATE_FILE[] = "state.json";
static const char SCENE_FILE[] = "scene.json";

/* The state is one object, which is packed and unpacked by this format. */
static const char STATE_FORMAT[] = "{s:s, s:s, s:I, s:I, s:b, s:b, s:b, s:i, s:i, s:i, s:[ffffff]}";

struct state {
    struct path copy; /* where recovery keeps the scene, if it does */
    struct origin origin;
    bool is_log;
    struct view_settings settings;
    vec3s focus;
    float span;
    vec2s orbit;
};

static struct path file_of(const struct tab_memory *memory, const char *name) {
    struct path path = {0};
    path_join(&path, memory->folder.text, name);
    return path;
}

static void write_state(FILE *stream, const void *subject) {
    const struct app *app = subject;
    const struct document *document = &app->workspace.document;
    const struct origin *origin = &history_current(&document->history)->origin;
    const struct camera_control *camera = &app->viewer.camera_control;
    json_t *json =
        json_pack(STATE_FORMAT, "copy", recovery_copy_of(&app->recovery, origin).text, "file",
                  origin->file.text, "saved", (json_int_t)origin->saved, "safe",
                  (json_int_t)origin->safe, "foreign", origin->is_foreign, "linked",
                  origin->is_linked, "log", document_log(document) != NULL, "example",
                  origin->example, "overlays", (int)app->viewer.overlays, "view", (int)camera->view,
                  "camera", camera->focus.x, camera->focus.y, camera->focus.z, camera->span,
                  camera->tilted_orbit.x, camera->tilted_orbit.y);
    json_dumpf(json, stream, JSON_COMPACT);
    json_decref(json);
}

static bool read_state(const char *path, struct state *state) {
    json_t *json = json_load_file(path, 0, NULL);
    const char *copy, *file;
    json_int_t saved, safe;
    int is_foreign, is_linked, is_log, example, overlays, view;
    double camera[6];
    const bool read =
        json_unpack(json, STATE_FORMAT, "copy", &copy, "file", &file, "saved", &saved, "safe",
                    &safe, "foreign", &is_foreign, "linked", &is_linked, "log", &is_log, "example",
                    &example, "overlays", &overlays, "view", &view, "camera", &camera[0],
                    &camera[1], &camera[2], &camera[3], &camera[4], &camera[5]) == 0 &&
        example >= 0 && example <= EXAMPLE_COUNT && view >= 0 && view < VIEW_COUNT && camera[3] > 0;
    if (read) {
        *state = (struct state){.origin = {.is_foreign = is_foreign,
                                           .saved = (uint64_t)saved,
                                           .safe = (uint64_t)safe,
                                           .example = example,
                                           .is_linked = is_linked},
                                .is_log = is_log,
                                .settings = {(unsigned)overlays & ALL_OVERLAYS, (enum view)view},
                                .focus = {{(float)camera[0], (float)camera[1], (float)camera[2]}},
                                .span = (float)camera[3],
                                .orbit = xy((float)camera[4], (float)camera[5])};
        path_set(&state->copy, "%s", copy);
        path_set(&state->origin.file, "%s", file);
    }
    json_decref(json);
    return read;
}

void tab_memory_update(struct tab_memory *memory, const struct app *app, bool is_leaving) {
    const struct document *document = &app->workspace.document;
    const struct snapshot *snapshot = history_current(&document->history);
    if (!memory->folder.text[0] || recovery_is_behind(&app->recovery, snapshot)) {
        return;
    }
    const bool has_copy = recovery_holds(&app->recovery, snapshot);
    const struct view_settings settings = viewer_view_settings(&app->viewer);
    const bool scene_changed =
        memory->origin_id != snapshot->origin.id || memory->fingerprint != snapshot->fingerprint ||
        memory->saved != snapshot->origin.saved || memory->had_copy != has_copy;
    /* Whatever fails here is saved already, or recovery has said that it is not kept. */
    struct problem ignored;
    if (scene_changed) {
        const struct path scene = file_of(memory, SCENE_FILE);
        if (has_copy || document_log(document) ||
            !file_replace(scene.text, scene_write, &snapshot->scene, &ignored)) {
            file_remove(scene.text, &ignored);
        }
    }
    if (scene_changed || is_leaving || memory->settings.view != settings.view ||
        memory->settings.overlays != settings.overlays) {
        file_replace(file_of(memory, STATE_FILE).text, write_state, app, &ignored);
        memory->origin_id = snapshot->origin.id;
        memory->fingerprint = snapshot->fingerprint;
        memory->saved = snapshot->origin.saved;
        memory->had_copy = has_copy;
        memory->settings = settings;
    }
}

/* The copy from before a reload gives way to this run's. That of a tab which is still open, as the
 * original of a duplicate is, is not on offer, and so it stays. */
static void replace_copy(struct app *app, const char *old, bool is_latest) {
    struct recovery *recovery = &app->recovery;
    const struct snapshot *snapshot = app_snapshot(app);
    for (size_t i = 0; i < recovery->offer_count; i++) {
        if (strcmp(recovery->offers[i].scene.text, old) == 0) {
            recovery_take_offer(recovery, i, snapshot, is_latest);
            break;
        }
    }
    struct problem ignored;
    if (!recovery_keep(recovery, snapshot, &ignored) || recovery_holds(recovery, snapshot)) {
        opening_note_restored(app);
    }
}

static bool open_scene(const struct tab_memory *memory, struct app *app,
                       const struct state *state) {
    if (state->is_log && state->origin.example > 0) {
        command_run(app, COMMAND(DO_OPEN_EXAMPLE, state->origin.example));
        return true;
    }
    const struct path own = file_of(memory, SCENE_FILE);
    const bool in_copy = !file_exists(own.text);
    struct scene_reading reading = {0};
    if (!scene_load(in_copy ? state->copy.text : own.text, &reading)) {
        return false;
    }
    opening_adopt(app, &reading.scene, state->origin, state->settings);
    replace_copy(app, state->copy.text, in_copy);
    return true;
}

bool tab_memory_recall(struct tab_memory *memory, struct app *app, const char *folder) {
    struct state state;
    *memory = (struct tab_memory){0};
    path_set(&memory->folder, "%s", folder);
    if (!read_state(file_of(memory, STATE_FILE).text, &state)) {
        return false;
    }
    const bool is_open = open_scene(memory, app, &state);
    const struct playback *playback = app->workspace.playback;
    struct camera_control *camera = &app->viewer.camera_control;
    viewer_turn_to(&app->viewer, state.settings, playback_planned_scene(playback));
    if (is_open) {
        camera->focus = state.focus;
        camera->span = state.span;
        camera->tilted_orbit = state.orbit;
        camera_control_keep(camera);
    } else if (state.origin.file.text[0]) {
        app_say(app, "The browser did not keep %s. Open it again.",
                path_name(state.origin.file.text));
    }
    camera_control_arrive(camera, playback_planned_scene(playback),
                          workspace_moment(&app->workspace));
    return is_open;
}

struct tab {
    struct window window;
    uint64_t addressed; /* the fingerprint of the scene that a link in the address would be for */
    struct tab_memory memory;
    bool just_recalled; /* until the first frame */
};

/* The address never holds a scene other than the one on show. */
static void drop_stale_link(struct tab *tab) {
    const struct app *app = tab->window.app;
    if (tab->addressed != app_snapshot(app)->fingerprint) {
        tab->addressed = app_snapshot(app)->fingerprint;
        app->page->drop_link();
    }
}

static double draw(void *context) {
    struct tab *tab = context;
    struct problem problem;
    if (!window_frame(&tab->window, &problem)) {
        app_keep(tab->window.app, app_snapshot(tab->window.app));
        system_alert(problem.text);
        return HUGE_VAL;
    }
    tab->just_recalled = false;
    drop_stale_link(tab);
    tab_memory_update(&tab->memory, tab->window.app, false);
    return frame_still_seconds(tab->window.app);
}

static void act_on(struct tab *tab, enum page_news news, const char *text) {
    struct app *app = tab->window.app;
    struct input *input = &tab->window.input;
    switch (news) {
    case PAGE_FINGER:
        command_run(app, COMMAND(DO_POINT, {POINTER_GONE, BY_FINGER}));
        break;
    case PAGE_CANCEL:
        input_cancel_fingers(input, app);
        break;
    case PAGE_FILE:
        input_run(input, app, COMMAND(DO_OPEN, text));
        break;
    case PAGE_LINK:
        /* After a reload, the address still holds the link, but the view may have moved on. */
        if (!(tab->just_recalled && link_is_shown(app, text))) {
            input_run(input, app, COMMAND(DO_OPEN_LINK, text));
        }
        break;
    case PAGE_RELOAD:
        tab->just_recalled = tab_memory_recall(&tab->memory, app, text);
        break;
    case PAGE_PASTE:
        if (ui_takes_text(&app->ui)) {
            command_run(app, COMMAND(DO_TYPE, text));
        }
        break;
    case PAGE_REMARK:
        app_say(app, "%s", text);
        break;
    case PAGE_FAULT:
        app_complain(app, "%s", text);
        break;
    case PAGE_BREAK:
        input_interrupt(input, app);
        app_keep(app, app_snapshot(app));
        break;
    default:
        break;
    }
}

static void hear(void *context, enum page_news news, const char *text) {
    struct tab *tab = context;
    struct app *app = tab->window.app;
    window_catch_up(&tab->window);
    act_on(tab, news, text);
    /* At the start, the address is read only after the restoring. */
    if (news == PAGE_LINK || news == PAGE_RELOAD) {
        tab->addressed = app_snapshot(app)->fingerprint;
    }
    drop_stale_link(tab);
    tab_memory_update(&tab->memory, app, news == PAGE_BREAK);
}

void tab_run(struct app *app, struct display *display, const struct page *page) {
    struct tab tab = {.addressed = app_snapshot(app)->fingerprint};
    app->page = page;
    window_begin(&tab.window, app, display);
    page->run((struct page_guest){draw, hear, &tab});
}
