#include "window.h"

#include "document.h"
#include "frame.h"
#include "input.h"

#include <string.h>

static const double LONGEST_SLEEP = 3600;

struct window {
    struct app *app;
    struct display *display;
    struct problem title;
    SDL_Cursor *cursors[SDL_NUM_SYSTEM_CURSORS];
};

static double now(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

struct screen window_screen(const struct display *display, float zoom) {
    SDL_Point window = {0};
    SDL_Point output = {0};
    SDL_GetWindowSize(display->window, &window.x, &window.y);
    SDL_GetRendererOutputSize(display->renderer, &output.x, &output.y);
    return screen_make(window, output, zoom);
}

static void handle_events(struct window *window) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (event.type == SDL_WINDOWEVENT) {
            app_resize(window->app,
                       window_screen(window->display, window->app->screen.event_scale));
        } else if (event.type == SDL_RENDER_DEVICE_RESET) {
            display_forget_texture(window->display);
        }
        input_handle(window->app, &event);
        if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) {
            SDL_free(event.drop.file);
        }
    }
}

static void update_title_and_cursor(struct window *window) {
    const struct problem title = document_title(window->app);
    if (strcmp(title.text, window->title.text) != 0) {
        window->title = title;
        SDL_SetWindowTitle(window->display->window, title.text);
    }
    const SDL_SystemCursor shape = frame_cursor(window->app);
    if (!window->cursors[shape]) {
        window->cursors[shape] = SDL_CreateSystemCursor(shape);
    }
    if (window->cursors[shape] && window->cursors[shape] != SDL_GetCursor()) {
        SDL_SetCursor(window->cursors[shape]);
    }
}

/* Vsync may be granted with nothing behind it, so the rate is capped here too: a little above the
 * display's, which leaves real vsync in charge. */
static void rest(const struct window *window, double frame_began) {
    SDL_DisplayMode mode = {0};
    SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(window->display->window), &mode);
    const double spare =
        frame_began + 1.0 / (mode.refresh_rate >= 24 ? mode.refresh_rate : 60) - now();
    if (spare > 0) {
        SDL_Delay((Uint32)(spare * 1000));
    }
    const double still = fmin(app_still_seconds(window->app), LONGEST_SLEEP);
    if (still > 0) {
        SDL_WaitEventTimeout(NULL, (int)ceil(still * 1000));
    }
}

static void start_recovery(struct app *app) {
    char *folder = SDL_GetPrefPath("", "broadside");
    if (folder) {
        recovery_start(&app->recovery, folder);
    } else {
        app_complain(app,
                     "Unsaved work will not outlast this window: there is no data folder (%s).",
                     SDL_GetError());
    }
    SDL_free(folder);
}

bool window_run(struct app *app, struct display *display, struct problem *problem) {
    struct window window = {app, display};
    start_recovery(app);
    bool working = true;
    double last = now();
    while (working && !app->quit) {
        /* Time first: what has passed belongs to the state before these events. */
        const double began = now();
        app_advance(app, began - last);
        last = began;
        handle_events(&window);
        app_advance(app, 0);
        if (!(SDL_GetWindowFlags(display->window) & SDL_WINDOW_MINIMIZED)) {
            working = frame_draw(app, problem) && display_present(display, &app->canvas, problem);
        }
        update_title_and_cursor(&window);
        document_keep_if_due(app);
        if (!app->quit) {
            rest(&window, began);
        }
    }
    /* A window that has failed keeps its work too. */
    command_run(app, (struct command){DO_QUIT});
    for (size_t i = 0; i < COUNT_OF(window.cursors); i++) {
        SDL_FreeCursor(window.cursors[i]);
    }
    return working;
}
