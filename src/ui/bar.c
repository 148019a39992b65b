#include "ui_state.h"

#include "evidence.h"

/* ---- Marks on the timeline ---- */

/* Orders that would overlap share a mark, and each click on it selects the next of them. */
enum { MAX_MARKS = 80, MAX_HAZARD_MARKS = 32 };

struct mark {
    size_t count;
    size_t shown, next; /* as the index of a THING_ORDER */
    bool is_selected, has_next;
    bool is_shared; /* between units */
};

static const struct order *order_of(const struct scene *scene, size_t index) {
    return &scene->units[index / MAX_ORDERS].orders[index % MAX_ORDERS];
}

/* Kinds show in the order that they are declared. */
static void add_to_mark(struct mark *mark, const struct scene *scene, size_t index,
                        struct thing selected) {
    if (mark->count++ == 0) {
        mark->shown = mark->next = index;
    }
    mark->is_shared |= index / MAX_ORDERS != mark->shown / MAX_ORDERS;
    if (!mark->is_selected && order_of(scene, index)->kind < order_of(scene, mark->shown)->kind) {
        mark->shown = index;
    }
    if (mark->is_selected && !mark->has_next) {
        mark->next = index;
        mark->has_next = true;
    }
    if (same_thing(selected, (struct thing){THING_ORDER, index})) {
        mark->shown = index;
        mark->is_selected = true;
    }
}

static void add_mark(struct widgets *widgets, const struct ui_state *state, SDL_FRect track,
                     const struct mark *mark, float *labelled) {
    const SDL_Color colors[] = {
        [ORDER_ROUTE] = COLOR_WAYPOINT, [ORDER_STOP] = COLOR_IDLE,     [ORDER_SPEED] = COLOR_FOAM,
        [ORDER_FOLLOW] = COLOR_ROUTE,   [ORDER_ENGAGE] = COLOR_HANDLE, [ORDER_SINK] = COLOR_SHADOW};
    const struct scene *scene = state->scene;
    const struct route_id id = {(int)(mark->shown / MAX_ORDERS), (int)(mark->shown % MAX_ORDERS)};
    const struct order *order = order_of(scene, mark->shown);
    const float x = track.x + track.w * (float)timeline_share(state->timeline, order_tick(order));
    struct widget *widget =
        widgets_add(widgets, WIDGET_MARK, rect_around(xy(x, rect_center(track).y), 6));
    widget->command = COMMAND(DO_SELECT, {THING_ORDER, mark->next});
    widget->reset = COMMAND(DO_REMOVE, {THING_ORDER, mark->shown});
    widget->color = colors[order->kind];
    widget->icon = order->kind == ORDER_SINK ? ICON_CLOSE : ICON_NONE;
    widget->on = mark->is_selected;
    widget->value = phrase("%.90s", order_words(scene, id).text);
    widget->tip = widget->value.text;
    /* Two numbers that touched would read as one. */
    const bool has_room = x - *labelled >= 18;
    if (has_room && (scene->ship_count > 1 || !is_ship(scene, id.unit))) {
        *labelled = x;
        widget->label = phrase("%s%d%s", is_ship(scene, id.unit) ? "" : "T",
                               scene_number(scene, id.unit), mark->is_shared ? "+" : "");
    }
}

static void add_order_marks(struct widgets *widgets, const struct ui_state *state,
                            SDL_FRect track) {
    const struct scene *scene = state->scene;
    const double places = SDL_clamp(track.w / 8, 1, MAX_MARKS - 1);
    struct mark marks[MAX_MARKS] = {0};
    for (size_t i = 0; i < scene_unit_count(scene); i++) {
        const struct unit *unit = &scene->units[scene->ids[i]];
        for (size_t k = 0;
             k < unit->order_count && order_tick(&unit->orders[k]) <= state->timeline->length;
             k++) {
            add_to_mark(&marks[(size_t)(places * timeline_share(state->timeline,
                                                                order_tick(&unit->orders[k])))],
                        scene, (size_t)scene->ids[i] * MAX_ORDERS + k, state->selected);
        }
    }
    float labelled = -INFINITY;
    for (size_t i = 0; i < MAX_MARKS; i++) {
        if (marks[i].count > 0) {
            add_mark(widgets, state, track, &marks[i], &labelled);
        }
    }
}

/* Above the line, with a tail for as long as it lasts. One that would overlap the last lengthens
 * that one's tail. */
static void add_hazard_marks(struct widgets *widgets, const struct ui_state *state,
                             SDL_FRect track) {
    const struct planned_scene *planned = state->planned;
    const double end = tick_seconds(state->timeline->length);
    struct widget *mark = NULL;
    for (size_t i = 0; i < planned->hazards.count && planned->hazards.items[i].from <= end; i++) {
        const struct hazard *hazard = &planned->hazards.items[i];
        const float x = track.x + track.w * (float)(hazard->from / end);
        if (!mark || x - rect_center(mark->box).x > fmaxf(12, track.w / MAX_HAZARD_MARKS)) {
            mark =
                widgets_add(widgets, WIDGET_MARK, rect_around(xy(x, rect_center(track).y - 12), 6));
            mark->command = COMMAND(DO_SHOW_HAZARD, i);
            mark->color = COLOR_FAULT;
            mark->icon = hazard->kind == KEEL_HAZARD_COLLISION ? ICON_COLLISION : ICON_AGROUND;
            mark->value = phrase("%.90s", hazard_words(&planned->scene, hazard).text);
            mark->tip = mark->value.text;
        }
        const float until = track.x + track.w * (float)fmin(hazard->to / end, 1);
        mark->extent = fmaxf(fmaxf(mark->extent, 1), until - rect_center(mark->box).x);
    }
}

/* ---- The bar ---- */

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
    const struct moment *moment = state->moment;
    const bool paused = playback_is_paused(playback);
    const int64_t end = state->timeline->length;
    const double last = fmax(moment->seconds, (double)end / TICKS_PER_SECOND);
    /* While paused, fine enough to show a single tick. */
    const int decimals = last >= 1000 ? 0 : paused && last < 100 ? 3 : 1;
    /* A still picture is not drawn again, so a running figure would go stale. */
    if (!paused && !state->log && moment->units[scene_ship(state->scene, 0)].motion.arrived &&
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
    const struct timeline *timeline = state->timeline;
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
    track->share = (float)timeline_share(timeline, state->moment->tick);
    track->marks =
        (struct marks){{timeline->marked[0], timeline->marked[1]},
                       {is_log ? COLOR_FAULT : COLOR_PORT, is_log ? COLOR_FAULT : COLOR_STARBOARD},
                       timeline_bins(timeline)};
    track->tip = is_log ? "Drag to scrub. Wrong rows are marked: above the line where the game "
                          "said left, and below it for right."
                        : "Drag to scrub. Salvos to the left are marked above the line, and to the "
                          "right below it. Each diamond is an order, and each pink sign a hazard. "
                          "{Hover over|Hold} "
                          "one to read it, and {click|tap} it to go there.";
    if (!is_log) {
        const SDL_FRect box = track->box;
        add_order_marks(widgets, state, box);
        add_hazard_marks(widgets, state, box);
        plot_lay_out(widgets, state, box);
    }
}
