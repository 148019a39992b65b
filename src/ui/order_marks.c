#include "order_marks.h"

#include "command.h"
#include "fields.h"

/* Orders that would overlap share a mark, and each click on it selects the next of them. */
enum { MAX_MARKS = 80 };

struct mark {
    size_t count;
    size_t shown, next; /* as the index of a THING_ORDER */
    bool is_selected, has_next;
};

static const struct order *order_of(const struct scene *scene, size_t index) {
    return &scene->units[index / MAX_ORDERS].orders[index % MAX_ORDERS];
}

/* A route shows before a stop, and a stop before an engagement. */
static void add_to_mark(struct mark *mark, const struct scene *scene, size_t index,
                        struct thing selected) {
    if (mark->count++ == 0) {
        mark->shown = mark->next = index;
    }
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
                     const struct mark *mark) {
    const SDL_Color colors[] = {
        [ORDER_ROUTE] = COLOR_WAYPOINT,  [ORDER_STOP] = COLOR_FAULT,    [ORDER_SPEED] = COLOR_ROUTE,
        [ORDER_FOLLOW] = COLOR_WAYPOINT, [ORDER_ENGAGE] = COLOR_HANDLE, [ORDER_SINK] = COLOR_FAULT};
    const struct order *order = order_of(ui_state_scene(state), mark->shown);
    const float x = track.x + track.w * (float)timeline_share(playback_timeline(state->playback),
                                                              order_tick(order));
    struct widget *widget =
        widgets_add(widgets, WIDGET_MARK, rect_around(xy(x, rect_center(track).y), 6));
    widget->command = COMMAND(DO_SELECT, {THING_ORDER, mark->next});
    widget->reset = COMMAND(DO_REMOVE, {THING_ORDER, mark->shown});
    widget->color = colors[order->kind];
    widget->on = mark->is_selected;
}

void order_marks_lay_out(struct widgets *widgets, const struct ui_state *state, SDL_FRect track) {
    const struct scene *scene = ui_state_scene(state);
    const struct timeline *timeline = playback_timeline(state->playback);
    const double places = SDL_clamp(track.w / 8, 1, MAX_MARKS - 1);
    struct mark marks[MAX_MARKS] = {0};
    for (size_t i = 0; i < scene_unit_count(scene); i++) {
        const struct unit *unit = &scene->units[scene->ids[i]];
        for (size_t k = 0;
             k < unit->order_count && order_tick(&unit->orders[k]) <= timeline->length; k++) {
            add_to_mark(
                &marks[(size_t)(places * timeline_share(timeline, order_tick(&unit->orders[k])))],
                scene, (size_t)scene->ids[i] * MAX_ORDERS + k, state->selected);
        }
    }
    for (size_t i = 0; i < MAX_MARKS; i++) {
        if (marks[i].count > 0) {
            add_mark(widgets, state, track, &marks[i]);
        }
    }
}
