#include "app_jobs.h"

#include "foreign_files.h"
#include "frame.h"
#include "opening.h"
#include "picture.h"
#include "report.h"
#include "saving.h"
#include "system.h"
#include "tab.h"
#include "window.h"

#include <stdlib.h>

static const vec2s DEFAULT_SIZE = {{1280, 720}};
static const vec2s SMALLEST_WINDOW = {{360, 400}};

/* Of a few milliseconds each, for the timeline's marks in a picture. */
enum { MAX_LOOKAHEAD_FRAMES = 1000 };

static double wall_seconds(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

static SDL_Point scaled(vec2s size, float scale) {
    return (SDL_Point){(int)(size.x * scale), (int)(size.y * scale)};
}

static SDL_Point size_of(const struct options *options) {
    return options->size.x > 0 ? options->size : scaled(DEFAULT_SIZE, options->scale);
}

static bool open_as_asked(struct app *app, const struct options *options, struct exhibit *exhibit,
                          struct problem *problem) {
    struct playback *playback = app->workspace.playback;
    const struct view_settings settings = {options->overlays, options->view};
    struct opened_log *log = exhibit->log;
    exhibit->log = NULL;
    if (log && !opening_adopt_log(app, log, settings, problem)) {
        return false;
    }
    if (!log) {
        const char *path = options->job == JOB_WINDOW && !exhibit->asks ? options->file : NULL;
        const bool as_saved = !path || (exhibit->exists && options->override_count == 0);
        opening_adopt(app, &exhibit->reading->scene,
                      origin_of_reading(exhibit->reading, path, as_saved), settings);
    }
    if (!log && options->job == JOB_WINDOW) {
        opening_warn(app, exhibit->reading);
    }
    if (exhibit->asks && !file_open_or_ask_with(app, options->file, &options->log, problem)) {
        return false;
    }
    if (options->job == JOB_WINDOW && !exhibit->asks) {
        file_ask_after_start(app, &options->log, log ? NULL : &exhibit->opened,
                             log ? NULL : &exhibit->reading->warning);
    }
    workspace_seek(&app->workspace, options->at);
    camera_control_arrive(&app->viewer.camera_control, playback_planned_scene(playback),
                          workspace_moment(&app->workspace));
    return true;
}

int run_render(const struct options *options, struct exhibit *exhibit) {
    const SDL_Point size = size_of(options);
    struct screen screen = screen_make(size, size, options->scale);
    screen.water_only = !options->panel;
    struct problem problem;
    struct png png = {0};
    struct app *app = app_create(screen, &problem);
    const bool is_open = app && open_as_asked(app, options, exhibit, &problem);
    for (int i = 0; is_open && options->panel && i < MAX_LOOKAHEAD_FRAMES &&
                    !workspace_timeline(&app->workspace)->complete;
         i++) {
        playback_limit_time(app->workspace.playback, wall_seconds);
        frame_advance(app, 0);
    }
    const int status = is_open && frame_draw(app, &problem) &&
                               png_encode(&app->canvas, size.x, size.y, &png, &problem)
                           ? write_output(options->output, png_write, &png)
                           : report(EXIT_BAD_FILE, options->output, problem.text);
    free(png.bytes);
    app_destroy(app);
    return status;
}

int run_window(const struct options *options, struct exhibit *exhibit) {
    const SDL_Point size = size_of(options);
    struct display display;
    struct problem problem;
    struct app *app = NULL;
    if (display_open(&display, size.x, size.y, &problem)) {
        const SDL_Point least = scaled(SMALLEST_WINDOW, options->scale);
        if (!system_page()) {
            SDL_SetWindowMinimumSize(display.window, least.x, least.y);
        }
        app = app_create(window_screen(&display, options->scale), &problem);
    }
    const bool is_open = app && open_as_asked(app, options, exhibit, &problem);
    if (is_open) {
        playback_limit_time(app->workspace.playback, wall_seconds);
    }
    if (is_open && system_page()) {
        tab_run(app, &display, system_page());
    }
    const bool ran = is_open && window_run(app, &display, &problem);
    app_destroy(app);
    display_close(&display);
    return ran ? EXIT_SUCCESS : report(EXIT_BAD_FILE, NULL, problem.text);
}
