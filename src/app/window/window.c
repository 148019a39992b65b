#include "window.h"

#include "commands.h"
#include "frame.h"

#include <string.h>

static const double LONGEST_SLEEP = 3600;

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
                       window_screen(window->display, window->app->viewer.screen.event_scale));
        } else if (event.type == SDL_RENDER_DEVICE_RESET) {
            display_forget_texture(window->display);
        }
        input_handle(&window->input, window->app, &event);
        if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) {
            SDL_free(event.drop.file);
        } else if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
            /* Before 2.0.22, or if told not to, SDL stops following a drag at the window's edge. */
            SDL_CaptureMouse(window->input.gesture.kind != GESTURE_NONE);
        }
    }
}

static void update_title_and_cursor(struct window *window) {
    const struct problem title = frame_title(window->app);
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
static void rest(const struct window *window) {
    SDL_DisplayMode mode = {0};
    SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(window->display->window), &mode);
    const double spare =
        window->last_frame + 1.0 / (mode.refresh_rate >= 24 ? mode.refresh_rate : 60) - now();
    if (spare > 0) {
        SDL_Delay((Uint32)(spare * 1000));
    }
    const double still = fmin(frame_still_seconds(window->app), LONGEST_SLEEP);
    if (still > 0) {
        SDL_WaitEventTimeout(NULL, (int)ceil(still * 1000));
    }
}

void window_begin(struct window *window, struct app *app, struct display *display) {
    *window = (struct window){app, display, .last_frame = now()};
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

void window_end(struct window *window) {
    /* A window that has failed keeps its work too. */
    command_run(window->app, (struct command){DO_QUIT});
    for (size_t i = 0; i < COUNT_OF(window->cursors); i++) {
        SDL_FreeCursor(window->cursors[i]);
    }
}

void window_catch_up(struct window *window) {
    /* Time first: what has passed belongs to the state before these events. */
    const double began = now();
    frame_advance(window->app, began - window->last_frame);
    window->last_frame = began;
    handle_events(window);
}

bool window_frame(struct window *window, struct problem *problem) {
    struct app *app = window->app;
    window_catch_up(window);
    frame_advance(app, 0);
    const bool drawn =
        SDL_GetWindowFlags(window->display->window) & SDL_WINDOW_MINIMIZED ||
        (frame_draw(app, problem) && display_present(window->display, &app->canvas, problem));
    update_title_and_cursor(window);
    return drawn;
}

bool window_run(struct app *app, struct display *display, struct problem *problem) {
    struct window window;
    window_begin(&window, app, display);
    bool working = window_frame(&window, problem);
    while (working && !app->quit) {
        rest(&window);
        working = window_frame(&window, problem);
    }
    window_end(&window);
    return working;
}
