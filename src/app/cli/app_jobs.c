#include "app_jobs.h"

#include "frame.h"
#include "opening.h"
#include "picture.h"
#include "report.h"
#include "saving.h"
#include "window.h"

#include <stdlib.h>

static const vec2s DEFAULT_SIZE = {{1280, 720}};
static const vec2s SMALLEST_WINDOW = {{360, 400}};

static SDL_Point scaled(vec2s size, float scale) {
    return (SDL_Point){(int)(size.x * scale), (int)(size.y * scale)};
}

static SDL_Point size_of(const struct options *options) {
    return options->size.x > 0 ? options->size : scaled(DEFAULT_SIZE, options->scale);
}

static void open_as_asked(struct app *app, const struct options *options,
                          struct scene_reading *reading, const char *path, bool as_saved) {
    struct playback *playback = app->desk.playback;
    opening_adopt(app, &reading->scene, origin_of_reading(reading, path, as_saved),
                  (struct outlook){options->overlays, options->view});
    playback_seek(playback, options->at);
    director_arrive(&app->viewer.director, playback_chart(playback), playback_moment(playback));
}

int run_render(const struct options *options, struct scene_reading *reading) {
    const SDL_Point size = size_of(options);
    struct screen screen = screen_make(size, size, options->scale);
    screen.water_only = !options->panel;
    struct problem problem;
    struct png png = {0};
    struct app *app = app_create(screen, &problem);
    if (app) {
        open_as_asked(app, options, reading, NULL, true);
        while (options->panel && !playback_timeline(app->desk.playback)->complete) {
            frame_advance(app, 0);
        }
    }
    const int status =
        app && frame_draw(app, &problem) && png_encode(&app->canvas, size.x, size.y, &png, &problem)
            ? write_output(options->output, png_write, &png)
            : report(EXIT_BAD_FILE, options->output, problem.text);
    free(png.bytes);
    app_destroy(app);
    return status;
}

int run_window(const struct options *options, struct scene_reading *reading, bool exists) {
    const SDL_Point size = size_of(options);
    struct display display;
    struct problem problem;
    struct app *app = NULL;
    if (display_open(&display, size.x, size.y, &problem)) {
        const SDL_Point least = scaled(SMALLEST_WINDOW, options->scale);
        SDL_SetWindowMinimumSize(display.window, least.x, least.y);
        app = app_create(window_screen(&display, options->scale), &problem);
    }
    if (app) {
        open_as_asked(app, options, reading, options->file,
                      !options->file || (exists && options->override_count == 0));
        opening_warn(app, reading);
    }
    const bool ran = app && window_run(app, &display, &problem);
    app_destroy(app);
    display_close(&display);
    return ran ? EXIT_SUCCESS : report(EXIT_BAD_FILE, NULL, problem.text);
}
