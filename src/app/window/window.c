#include "window.h"

#include "app.h"
#include "assets.h"
#include "commands.h"
#include "picture.h"
#include "system.h"

#include <SDL_image.h>
#include <string.h>

/* With no display SDL falls back on a driver that shows nothing, and reports success. */
static bool is_unseen_fallback(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    const char *asked = SDL_getenv("SDL_VIDEODRIVER");
    const bool unseen = SDL_strcmp(driver, "offscreen") == 0 || SDL_strcmp(driver, "dummy") == 0 ||
                        SDL_strcmp(driver, "evdev") == 0;
    return unseen && !(asked && SDL_strcasecmp(asked, driver) == 0);
}

static void set_icon(SDL_Window *window) {
    const struct asset svg = asset_named("broadside.svg");
    SDL_Surface *icon = IMG_Load_RW(SDL_RWFromConstMem(svg.bytes, (int)svg.size), 1);
    if (icon) {
        SDL_SetWindowIcon(window, icon);
        SDL_FreeSurface(icon);
    }
}

/* The usual size does not fit a common laptop: 1920 by 1080 at 150%, less its task bar. */
static bool fits_the_screen(int width, int height) {
    SDL_Rect room;
    return SDL_GetDisplayUsableBounds(0, &room) != 0 || (width <= room.w && height <= room.h);
}

static bool create(struct display *display, int width, int height, Uint32 flags,
                   Uint32 renderer_flags, struct problem *problem) {
    *display = (struct display){0};
    display->window = SDL_CreateWindow(
        "Broadside", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
        SDL_WINDOW_RESIZABLE | flags | (fits_the_screen(width, height) ? 0 : SDL_WINDOW_MAXIMIZED));
    if (display->window) {
        display->renderer = SDL_CreateRenderer(display->window, -1, renderer_flags);
    }
    SDL_RendererInfo info;
    if (!display->renderer || SDL_GetRendererInfo(display->renderer, &info) != 0) {
        return FAIL(problem, "cannot open the window: %s", SDL_GetError());
    }
    display->software = info.flags & SDL_RENDERER_SOFTWARE;
    return true;
}

/* Mesa's OpenGL for a machine with no GPU, such as most virtual ones. Being general, it takes
 * several times as long over a canvas as picture.c does. Only X11 takes the pixels without it. */
static bool emulates_a_gpu(const struct display *display) {
    enum { GL_RENDERER_NAME = 0x1f01 };
    if (display->software || SDL_GetHint(SDL_HINT_RENDER_DRIVER) || !SDL_GL_GetCurrentContext() ||
        SDL_strcmp(SDL_GetCurrentVideoDriver(), "x11") != 0) {
        return false;
    }
    /* ISO C has no cast from an object's pointer to a function's. */
    const char *(*get_string)(unsigned name);
    void *address = SDL_GL_GetProcAddress("glGetString");
    SDL_memcpy((void *)&get_string, (void *)&address, sizeof get_string);
    const char *name = address ? get_string(GL_RENDERER_NAME) : NULL;
    return name && (SDL_strstr(name, "llvmpipe") || SDL_strstr(name, "softpipe"));
}

bool display_open(struct display *display, int width, int height, struct problem *problem) {
    *display = (struct display){0};
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    /* sdl2-compat turns this on, which halves the window on a dense Wayland screen. */
    SDL_SetHint("SDL_VIDEO_WAYLAND_SCALE_TO_DISPLAY", "0");
    /* Sizes in points and drawing in pixels, as on other systems. The hint came with 2.24. */
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    /* Naming a render driver would otherwise turn batching off. */
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || is_unseen_fallback()) {
        return FAIL(problem, "no display to open a window on; set DISPLAY or WAYLAND_DISPLAY, or "
                             "use `broadside trace` or `broadside render`, which need none");
    }
    if (!create(display, width, height, SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN,
                SDL_RENDERER_PRESENTVSYNC, problem)) {
        return false;
    }
    /* Without WebGL, SDL draws a pixel to a point, which would fill a corner of a dense canvas. */
    if ((display->software && system_page()) || emulates_a_gpu(display)) {
        SDL_DestroyRenderer(display->renderer);
        SDL_DestroyWindow(display->window);
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
        if (!create(display, width, height, SDL_WINDOW_HIDDEN, SDL_RENDERER_SOFTWARE, problem)) {
            return false;
        }
    }
    set_icon(display->window);
    SDL_ShowWindow(display->window);
    return true;
}

void display_forget_texture(struct display *display) {
    if (display->texture) {
        SDL_DestroyTexture(display->texture);
    }
    if (display->stamps) {
        SDL_DestroyTexture(display->stamps);
    }
    display->texture = display->stamps = NULL;
}

void display_close(struct display *display) {
    if (display->renderer) {
        SDL_DestroyRenderer(display->renderer);
    }
    if (display->window) {
        SDL_DestroyWindow(display->window);
    }
    SDL_Quit();
}

/* The texture's pixels, to be written whole and then unlocked. */
static SDL_Surface *lock_texture(struct display *display, SDL_Texture **texture, Uint32 format,
                                 SDL_Point size) {
    if (size.x != display->texture_size.x || size.y != display->texture_size.y) {
        display_forget_texture(display);
    }
    if (!*texture) {
        *texture = SDL_CreateTexture(display->renderer, format, SDL_TEXTUREACCESS_STREAMING, size.x,
                                     size.y);
        display->texture_size = size;
    }
    SDL_Surface *surface = NULL;
    return *texture && SDL_LockTextureToSurface(*texture, NULL, &surface) == 0 ? surface : NULL;
}

static bool draw_in_software(struct display *display, const struct canvas *canvas) {
    SDL_Point size = {0};
    SDL_GetRendererOutputSize(display->renderer, &size.x, &size.y);
    SDL_Surface *frame = lock_texture(display, &display->texture, SDL_PIXELFORMAT_RGB888, size);
    if (!frame) {
        return false;
    }
    raster_draw(canvas, frame);
    SDL_UnlockTexture(display->texture);
    return SDL_RenderCopy(display->renderer, display->texture, NULL, NULL) == 0;
}

static bool upload_atlas(struct display *display, SDL_Texture **texture, SDL_ScaleMode filter,
                         const struct atlas *atlas) {
    SDL_Surface *surface = lock_texture(display, texture, SDL_PIXELFORMAT_ARGB8888,
                                        (SDL_Point){atlas->side, atlas->side});
    if (!surface) {
        return false;
    }
    for (ptrdiff_t y = 0; y < atlas->side; y++) {
        Uint32 *row = (Uint32 *)surface->pixels + y * (surface->pitch / 4);
        for (int x = 0; x < atlas->side; x++) {
            row[x] = (Uint32)atlas->coverage[y * atlas->side + x] << 24 | 0xffffff;
        }
    }
    SDL_UnlockTexture(*texture);
    SDL_SetTextureBlendMode(*texture, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(*texture, filter);
    display->atlas_revision = atlas->revision;
    return true;
}

static bool draw_batch(const struct display *display, const struct canvas *canvas, size_t index) {
    SDL_Texture *const textures[] = {
        [PAINT_STAMPED] = display->stamps, [PAINT_FILTERED] = display->texture};
    const struct batch batch = canvas->batches[index];
    const size_t end =
        index + 1 < canvas->batch_count ? canvas->batches[index + 1].first : canvas->count;
    SDL_SetRenderDrawBlendMode(
        display->renderer, batch.paint == PAINT_OPAQUE ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    return end == batch.first || SDL_RenderGeometry(display->renderer, textures[batch.paint],
                                                    canvas->vertices + batch.first,
                                                    (int)(end - batch.first), NULL, 0) == 0;
}

static bool draw_on_gpu(struct display *display, const struct canvas *canvas) {
    const bool stale = !display->texture || display->atlas_revision != canvas->atlas->revision;
    if (stale && !(upload_atlas(display, &display->texture, SDL_ScaleModeLinear, canvas->atlas) &&
                   upload_atlas(display, &display->stamps, SDL_ScaleModeNearest, canvas->atlas))) {
        return false;
    }
    const SDL_Color water = canvas->background;
    SDL_SetRenderDrawColor(display->renderer, water.r, water.g, water.b, water.a);
    SDL_RenderClear(display->renderer);
    for (size_t i = 0; i < canvas->batch_count; i++) {
        if (!draw_batch(display, canvas, i)) {
            return false;
        }
    }
    return true;
}

bool display_present(struct display *display, const struct canvas *canvas,
                     struct problem *problem) {
    if (!(display->software ? draw_in_software(display, canvas) : draw_on_gpu(display, canvas))) {
        return FAIL(problem, "cannot draw the window: %s", SDL_GetError());
    }
    SDL_RenderPresent(display->renderer);
    return true;
}

static const double LONGEST_SLEEP = 3600;

double window_clock(void) {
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
    const double spare = window->last_frame +
                         1.0 / (mode.refresh_rate >= 24 ? mode.refresh_rate : 60) - window_clock();
    if (spare > 0) {
        SDL_Delay((Uint32)(spare * 1000));
    }
    const double still = fmin(frame_still_seconds(window->app), LONGEST_SLEEP);
    if (still > 0) {
        SDL_WaitEventTimeout(NULL, (int)ceil(still * 1000));
    }
}

void window_begin(struct window *window, struct app *app, struct display *display) {
    *window = (struct window){app, display, .last_frame = window_clock()};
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
    const double began = window_clock();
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
