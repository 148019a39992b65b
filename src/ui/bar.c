#include "bar.h"

#include "command.h"
#include "order_marks.h"

static const float ICON_SIZE = 26;
static const float VIEW_WIDTH = 50;
static const float CLOCK_WIDTH = 112;

/* The bar's width at which the steps, the clock and then the three views still have room. */
struct room {
    float steps, clock, views;
};
static const struct room ROOM_FOR_MOUSE = {580, 470, 440};
static const struct room ROOM_FOR_FINGER = {700, 500, 620};

/* Returns their right edge. */
static float add_icons(struct widgets *widgets, SDL_FRect bar, bool paused, bool is_log,
                       bool has_steps) {
    const struct {
        enum icon icon;
        struct command command;
        const char *tip;
    } icons[] = {{ICON_RESTART, {DO_RESTART}, "Restart the voyage. Key: R"},
                 {ICON_STEP_BACK, COMMAND_IS(DO_STEP, WAY_BACK),
                  is_log ? "One row back. Key: comma" : "One tick back, 1/120 s. Key: comma"},
                 {paused ? ICON_PLAY : ICON_PAUSE, {DO_PAUSE}, "Pause, or sail on. Key: Space"},
                 {ICON_STEP_ON, COMMAND_IS(DO_STEP, WAY_ON),
                  is_log ? "One row on. Key: full stop" : "One tick on, 1/120 s. Key: full stop"}};
    const float size = widgets_span(widgets, has_steps ? ICON_SIZE : ICON_SIZE + 6);
    SDL_FRect box = {bar.x + 8, bar.y + (bar.h - size) / 2, size, size};
    for (size_t i = 0; i < COUNT_OF(icons); i++) {
        const enum action action = icons[i].command.action;
        if (has_steps || action != DO_STEP) {
            widgets_add_icon(widgets, box, icons[i].icon, icons[i].command, icons[i].tip)->on =
                action == DO_PAUSE;
            box.x += size;
        }
    }
    return box.x;
}

/* Returns their left edge. */
static float add_views(struct widgets *widgets, SDL_FRect bar, enum view present, bool has_room) {
    static const char *const LABELS[VIEW_COUNT] = {"Top", "Tilted", "Chase"};
    static const char *const TIPS[VIEW_COUNT] = {
        "From straight above. Key: V",
        ("In perspective. Orbit with {the arrow keys, or Shift and a right drag|three fingers}. "
         "Key: V"),
        "From behind the ship. {A right drag looks|Two fingers look} around. Key: V"};
    SDL_FRect box =
        widgets_button_box(widgets, (SDL_FRect){bar.x + bar.w - 7, bar.y + 11, VIEW_WIDTH - 3, 22});
    if (!has_room) {
        box.w = widgets_button_width(widgets, "View: Chase");
        box.x -= box.w + 3;
        widgets_add_button(widgets, box, phrase("View: %s", LABELS[present]).text,
                           (struct command){DO_NEXT_VIEW}, "Top, tilted or chase. Key: V");
        return box.x;
    }
    for (int view = VIEW_COUNT - 1; view >= 0; view--) {
        box.x -= VIEW_WIDTH;
        widgets_add_button(widgets, box, LABELS[view], COMMAND(DO_SET_VIEW, view), TIPS[view])->on =
            (int)present == view;
    }
    return box.x;
}

static struct phrase clock_text(const struct ui_state *state) {
    const struct playback *playback = state->playback;
    const struct timeline *timeline = ui_state_timeline(state);
    const struct moment *moment = ui_state_moment(state);
    const bool paused = playback_is_paused(playback);
    const int64_t end = timeline->length;
    const double last = fmax(moment->seconds, (double)end / TICKS_PER_SECOND);
    /* While paused, fine enough to show a single tick. */
    const int decimals = last >= 1000 ? 0 : paused && last < 100 ? 3 : 1;
    /* A still picture is not drawn again, so a running figure would go stale. */
    if (!paused && !state->log &&
        moment->units[scene_ship(ui_state_scene(state), 0)].motion.arrived &&
        playback_is_still(playback)) {
        return phrase("%s", moment->tick > end ? "arrived" : "at rest");
    }
    if (moment->is_catching_up) {
        return phrase("catching up…");
    }
    if (last >= 1e5) {
        return phrase("%.3g s", moment->seconds);
    }
    return moment->tick > end ? phrase("%.*f s, arrived", decimals, moment->seconds)
                              : phrase("%.*f / %.*f s", decimals, moment->seconds, decimals, last);
}

void bar_lay_out(struct widgets *widgets, const struct ui_state *state) {
    const SDL_FRect bar = state->layout.bar;
    const struct playback *playback = state->playback;
    const struct timeline *timeline = ui_state_timeline(state);
    const bool by_finger = widgets->sizes->pitch > 0;
    const struct room room = by_finger ? ROOM_FOR_FINGER : ROOM_FOR_MOUSE;
    const bool is_log = state->log;
    widgets_add(widgets, WIDGET_SURFACE, bar)->color = COLOR_PANEL;
    widgets_add(widgets, WIDGET_SURFACE, (SDL_FRect){bar.x, bar.y, bar.w, 1})->color = COLOR_RULE;

    const float left =
        add_icons(widgets, bar, playback_is_paused(playback), is_log, bar.w >= room.steps) + 14;
    float right = add_views(widgets, bar, state->camera_control->view, bar.w >= room.views) - 10;
    if (by_finger) {
        right -= widgets->sizes->pitch - 6;
        widgets_add_icon(widgets, (SDL_FRect){right + 2, bar.y, widgets->sizes->pitch, bar.h},
                         ICON_FRAME, (struct command){DO_FRAME},
                         "Bring the whole scene into view.");
    }
    if (bar.w >= room.clock) {
        right -= CLOCK_WIDTH + 6;
        widgets_add(widgets, WIDGET_READOUT,
                    (SDL_FRect){right, bar.y + 1, CLOCK_WIDTH + 6, bar.h - 1})
            ->value = clock_text(state);
    }
    struct widget *track = widgets_add(
        widgets, WIDGET_TRACK, (SDL_FRect){left, bar.y + 4, fmaxf(right - 4 - left, 1), bar.h - 8});
    track->command = (struct command){DO_SCRUB};
    track->share = (float)timeline_share(timeline, ui_state_moment(state)->tick);
    track->marks =
        (struct marks){{timeline->marked[0], timeline->marked[1]},
                       {is_log ? COLOR_FAULT : COLOR_PORT, is_log ? COLOR_FAULT : COLOR_STARBOARD},
                       timeline_bins(timeline)};
    track->tip =
        is_log
            ? "Drag to scrub. Wrong rows are marked: above the line where the game "
              "said left, and below it for right."
            : "Drag to scrub. Salvos to the left are marked above the line, and to the "
              "right below it. Each diamond is an order: yellow for a route, pink for a stop and "
              "violet for a target. {Click one, and Delete|Tap one, and Remove} takes it away.";
    if (!is_log) {
        order_marks_lay_out(widgets, state, track->box);
    }
}
