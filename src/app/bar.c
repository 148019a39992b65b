#include "bar.h"

static const float ICON_SIZE = 26;
static const float VIEW_WIDTH = 50;
static const float CLOCK_WIDTH = 118;
static const float SHORTEST_TRACK = 150;

static float add_icons(struct app *app, SDL_FRect bar) {
    static const struct {
        struct command command;
        const char *tip;
    } ICONS[] = {{{DO_RESTART}, "Restart the voyage. Key: R"},
                 {{DO_STEP, -1}, "One tick back, 1/120 s. Key: comma"},
                 {{DO_PAUSE}, "Pause, or sail on. Key: Space"},
                 {{DO_STEP, 1}, "One tick on, 1/120 s. Key: full stop"}};
    SDL_FRect box = {bar.x + 8, bar.y + (bar.h - ICON_SIZE) / 2, ICON_SIZE, ICON_SIZE};
    for (size_t i = 0; i < COUNT_OF(ICONS); i++) {
        struct widget *icon =
            widgets_add_button(&app->widgets, box, "", ICONS[i].command, ICONS[i].tip);
        icon->kind = WIDGET_ICON;
        icon->on = app->paused;
        box.x += ICON_SIZE;
    }
    return box.x;
}

/* Returns their left edge. Without room for three, one button goes round them. */
static float add_views(struct app *app, vec2s right_top, bool roomy) {
    static const char *const LABELS[VIEW_COUNT] = {"Top", "Tilted", "Chase"};
    static const char *const TIPS[VIEW_COUNT] = {
        "From straight above. Key: V",
        "In perspective. Orbit with the arrow keys, or Shift and a right drag. Key: V",
        "From behind the ship. A right drag looks around. Key: V"};
    SDL_FRect box = {right_top.x + 3, right_top.y, VIEW_WIDTH - 3, 22};
    for (int view = VIEW_COUNT - 1; view >= 0; view--) {
        const bool present = (int)app->director.view == view;
        if (roomy || present) {
            box.x -= VIEW_WIDTH;
            widgets_add_button(&app->widgets, box, LABELS[view],
                               (struct command){roomy ? DO_SET_VIEW : DO_NEXT_VIEW, view},
                               TIPS[view])
                ->on = present;
        }
    }
    return box.x;
}

static struct phrase clock_text(const struct app *app) {
    const int64_t end = app->timeline.first + app->timeline.length;
    const double seconds = (double)app->voyage.tick / TICKS_PER_SECOND;
    const double last = fmax(seconds, (double)end / TICKS_PER_SECOND);
    /* While paused, fine enough to show a single tick. */
    const int decimals = last >= 1000 ? 0 : app->paused && last < 100 ? 3 : 1;
    if (last >= 1e5) {
        return phrase("%.3g s", seconds);
    }
    return app->voyage.tick > end ? phrase("%.*f s, arrived", decimals, seconds)
                                  : phrase("%.*f / %.*f s", decimals, seconds, decimals, last);
}

void bar_lay_out(struct app *app) {
    const SDL_FRect water = app_viewport(app);
    const SDL_FRect bar = {0, water.h, water.w, BAR_HEIGHT};
    widgets_add(&app->widgets, WIDGET_SURFACE, bar)->color = COLOR_PANEL;
    widgets_add(&app->widgets, WIDGET_SURFACE, (SDL_FRect){0, bar.y, bar.w, 1})->color = COLOR_RULE;

    const float left = add_icons(app, bar) + 14;
    const bool roomy = bar.w - VIEW_COUNT * VIEW_WIDTH - CLOCK_WIDTH - left > SHORTEST_TRACK;
    const float right = add_views(app, xy(bar.w - 10, bar.y + 11), roomy) - 10 - CLOCK_WIDTH;
    const SDL_FRect clock = {right, bar.y + 1, CLOCK_WIDTH, bar.h - 1};
    widgets_add(&app->widgets, WIDGET_READOUT, clock)->value = clock_text(app);
    const SDL_FRect track = {left, bar.y + 4, fmaxf(right - 4 - left, 1), bar.h - 8};
    widgets_add(&app->widgets, WIDGET_TRACK, track)->tip =
        "Drag to scrub. Salvos to the left are marked above the line, and to the right below it.";
}

void bar_draw_track(struct app *app, SDL_FRect box, bool hovered) {
    struct canvas *canvas = &app->canvas;
    const float middle = rect_center(box).y;
    const float now = box.w * (float)timeline_share(&app->timeline, app->voyage.tick);
    canvas_rounded(canvas, (SDL_FRect){box.x, middle - 2, box.w, 4}, 2, COLOR_RULE);
    canvas_rounded(canvas, (SDL_FRect){box.x, middle - 2, fmaxf(now, 4), 4}, 2, COLOR_ROUTE);
    for (int battery = 0; battery < 2; battery++) {
        const bool is_left = battery == battery_index(KEEL_LEFT);
        const SDL_Color color = is_left ? COLOR_PORT : COLOR_STARBOARD;
        for (int bin = 0; bin < TIMELINE_BINS; bin++) {
            const float x = box.w * (float)bin / (TIMELINE_BINS - 1);
            if (app->timeline.fired[battery][bin]) {
                canvas_rect(
                    canvas,
                    (SDL_FRect){roundf(box.x + x) - 1, middle + (is_left ? -14.0f : 7.0f), 2, 7},
                    color_mix(color, COLOR_PANEL, x > now + 1 ? 0.5f : 0));
            }
        }
    }
    canvas_disc(canvas, xy(box.x + now, middle), hovered ? 7 : 6, COLOR_TEXT);
}
