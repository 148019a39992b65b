/* From a pointer's press, motions and release to commands. */
#include "input.h"

#include "commands.h"
#include "picking.h"

/* In points: how far a marker or the water must be dragged before it follows. */
static const float LEAST_DRAG = 4;

static void press_widget(struct gesture *gesture, struct app *app) {
    const struct widget *widget = &gesture->control;
    struct command command = widget->command;
    if (gesture->press.button == SDL_BUTTON_RIGHT) {
        const struct widget *mark = widget->kind == WIDGET_TRACK
                                        ? widgets_mark_near(&app->ui.widgets, gesture->press.at)
                                        : NULL;
        command_run(app, (mark ? mark : widget)->reset);
    } else if (gesture->press.button != SDL_BUTTON_LEFT) {
        return;
    } else if (widget_is_dragged(widget)) {
        gesture->kind = GESTURE_WIDGET;
        command_run(app, COMMAND(DO_HOLD, command.action == DO_SCRUB ? DRAG_TIME : DRAG_CONTROL));
        command_run(app, widget_command_at(widget, gesture->press.at));
    } else {
        if (command.action == DO_PICK_ENTRY) {
            command.DO_PICK_ENTRY.is_second = gesture->press.repeats;
        }
        command_run(app, command);
    }
}

/* A double click is one action if its first half took the control away: the second was aimed at
 * that, and not at whatever lies there now. Discard and Accept put their own like in their place.
 */
static bool is_stray(const struct gesture *last, const struct widgets *widgets, vec2s at) {
    const enum action action = last->control.command.action;
    const struct widget *there = widgets_hit(widgets, last->control_at);
    const struct widget *pressed = widgets_hit(widgets, at);
    const bool has_stayed = there && widget_is_same_control(there, &last->control);
    const bool asks_again = (action == DO_DISCARD || action == DO_ACCEPT) && pressed &&
                            pressed->command.action == action;
    return action != DO_NOTHING && (!has_stayed || asks_again);
}

static struct thing pressed_thing(const struct app *app, struct press press, bool is_blunt) {
    const struct world world = app_world(app);
    const struct lens lens = viewer_lens(&app->viewer);
    const struct thing thing =
        pick_thing(&world, &lens, press.at, holds_control(press.modifiers), is_blunt);
    switch (app->ui.use) {
    case USE_ISLAND:
    case USE_MOVE:
        return (struct thing){THING_NONE};
    case USE_TARGET_ROUTE:
        return thing.kind == THING_TARGET ? thing : app->workspace.selected;
    case USE_QUEUE:
    case USE_FOLLOW:
    case USE_GROUP:
        return thing.kind == THING_SHIP ? thing : (struct thing){THING_NONE};
    case USE_PLAIN:
    case USE_POINT:
        break;
    }
    return thing;
}

void gesture_press(struct gesture *gesture, struct app *app, struct press press) {
    *gesture = (struct gesture){.press = press,
                                .last = press.at,
                                .early = {press.at},
                                1,
                                .control_at = gesture->control_at,
                                .control = gesture->control,
                                .clicked = gesture->clicked};
    frame_lay_out(app);
    if (press.repeats && is_stray(gesture, &app->ui.widgets, press.at)) {
        return;
    }
    const struct widget *widget = widgets_hit(&app->ui.widgets, press.at);
    gesture->control_at = press.at;
    gesture->control = widget ? *widget : (struct widget){0};
    if (widget) {
        press_widget(gesture, app);
        return;
    }
    if (ui_takes_text(&app->ui)) {
        command_run(app, (struct command){DO_ACCEPT});
        return;
    }
    gesture->kind = GESTURE_PRESS;
    gesture->thing = pressed_thing(app, press, app->viewer.by_finger);
    if ((gesture->thing.kind == THING_SHIP || gesture->thing.kind == THING_ARC_GRIP) &&
        press.button == SDL_BUTTON_LEFT) {
        /* The ship must not sail out from under an order that is about to be given. */
        command_run(app, COMMAND(DO_HOLD, DRAG_TIME));
    }
}

/* What the press becomes if it is dragged. With DRAG_NONE it moves the camera. */
static enum drag_kind drag_of(const struct gesture *gesture, const struct app *app) {
    const enum use use = app->ui.use;
    const enum thing_kind kind = gesture->thing.kind;
    const bool on_marker = thing_has_height(gesture->thing);
    if (gesture->press.button != SDL_BUTTON_LEFT || document_log(&app->workspace.document)) {
        return DRAG_NONE;
    }
    if (gesture->press.modifiers & KMOD_ALT) {
        return on_marker ? DRAG_LIFT : DRAG_NONE;
    }
    if (kind == THING_TARGET &&
        (gesture->press.modifiers & KMOD_SHIFT || use == USE_TARGET_ROUTE)) {
        return DRAG_SKETCH;
    }
    return on_marker || kind == THING_ISLAND       ? DRAG_MOVE
           : kind == THING_ARC_GRIP                ? DRAG_ARC
           : use == USE_ISLAND                     ? DRAG_SHORE
           : use == USE_POINT || use == USE_FOLLOW ? DRAG_NONE
                                                   : DRAG_SKETCH;
}

static void grab(const struct gesture *gesture, struct app *app, enum drag_kind kind) {
    const enum use use = app->ui.use;
    const enum thing_kind from = gesture->thing.kind;
    const bool is_order = from == THING_SHIP || use != USE_PLAIN ||
                          app->workspace.group.count > 0 ||
                          gesture->press.button == SDL_BUTTON_RIGHT;
    const bool is_queued = gesture->press.modifiers & KMOD_SHIFT || use == USE_QUEUE;
    const enum drawing drawing = from == THING_TARGET ? DRAW_TARGET_ROUTE
                                 : is_queued          ? DRAW_QUEUED
                                 : is_order           ? DRAW_ORDER
                                                      : DRAW_VOYAGE;
    command_run(app, COMMAND(DO_GRAB, {kind, gesture->thing, gesture->press.at, drawing}));
}

/* Unless it is still a click, which may slip a little. */
static void begin_drag(struct gesture *gesture, struct app *app) {
    const struct press press = gesture->press;
    const enum drag_kind kind = drag_of(gesture, app);
    const bool draws = kind == DRAG_SKETCH || kind == DRAG_SHORE;
    const bool awaits_click =
        kind == DRAG_NONE && press.button == SDL_BUTTON_LEFT && app->ui.use != USE_PLAIN;
    const bool removes = press.button == SDL_BUTTON_RIGHT && gesture->thing.kind != THING_NONE;
    if (gesture->travel < (draws || awaits_click ? SHORTEST_STROKE
                           : removes             ? 2 * LEAST_DRAG
                                                 : LEAST_DRAG)) {
        return;
    }
    gesture->clicked = (struct thing){THING_NONE};
    if (kind == DRAG_NONE) {
        const bool orbits = app->viewer.camera_control.view != VIEW_TOP &&
                            press.modifiers & (KMOD_SHIFT | KMOD_ALT);
        gesture->kind = orbits ? GESTURE_ORBIT : GESTURE_PAN;
        return;
    }
    gesture->kind = GESTURE_DRAG;
    grab(gesture, app, kind);
    for (size_t i = 0; draws && i < gesture->early_count; i++) {
        command_run(app, COMMAND(DO_DRAG_TO, {gesture->early[i]}));
    }
}

void gesture_move(struct gesture *gesture, struct app *app, vec2s to, Uint16 modifiers) {
    gesture->travel = fmaxf(gesture->travel, glms_vec2_distance(to, gesture->press.at));
    if (gesture->kind == GESTURE_PRESS) {
        begin_drag(gesture, app);
    }
    if (gesture->kind == GESTURE_PRESS) {
        gesture->early_count += gesture->early_count < MAX_EARLY_PLACES;
        gesture->early[gesture->early_count - 1] = to;
        return;
    }
    if (gesture->kind == GESTURE_DRAG) {
        command_run(app, COMMAND(DO_DRAG_TO, {to, holds_control(modifiers)}));
    } else if (gesture->kind == GESTURE_PAN) {
        command_run(app, COMMAND(DO_PAN, {gesture->last, to}));
    } else if (gesture->kind == GESTURE_ORBIT) {
        command_run(app, COMMAND(DO_ORBIT, glms_vec2_sub(to, gesture->last)));
    } else if (gesture->kind == GESTURE_WIDGET) {
        command_run(app, widget_command_at(&gesture->control, to));
    }
    gesture->last = to;
}

static bool orders_move(const struct gesture *gesture, const struct app *app) {
    if (gesture->thing.kind != THING_NONE || gesture->press.button == SDL_BUTTON_MIDDLE) {
        return false;
    }
    if (gesture->press.button == SDL_BUTTON_LEFT) {
        return app->ui.use == USE_MOVE || app->ui.use == USE_QUEUE;
    }
    /* A right click just beside something was meant for that. */
    return app->ui.use == USE_PLAIN &&
           (app->workspace.selected.kind == THING_SHIP || app->workspace.group.count > 0) &&
           pressed_thing(app, gesture->press, true).kind == THING_NONE;
}

static struct command click_command(const struct gesture *gesture, const struct app *app) {
    const enum use use = app->ui.use;
    const bool shift = gesture->press.modifiers & KMOD_SHIFT;
    const struct thing named = labels_thing_at(&app->labels, gesture->press.at);
    struct thing thing = gesture->thing;
    if (gesture->press.button != SDL_BUTTON_LEFT) {
        return gesture->press.button == SDL_BUTTON_MIDDLE ? (struct command){DO_NOTHING}
               : use == USE_PLAIN                         ? COMMAND(DO_REMOVE, thing)
                                                          : COMMAND(DO_USE, use);
    }
    if ((thing.kind == THING_NONE || thing.kind == THING_ISLAND) &&
        workspace_has(&app->workspace, named)) {
        thing = named;
    }
    if (thing.kind == THING_HAZARD && use == USE_PLAIN && !shift) {
        return COMMAND(DO_SHOW_HAZARD, thing.index);
    }
    if (thing.kind == THING_SHIP &&
        (use == USE_FOLLOW || use == USE_GROUP || (shift && app_scene(app)->ship_count > 1))) {
        return use == USE_FOLLOW ? COMMAND(DO_FOLLOW, (int)thing.index)
                                 : COMMAND(DO_TOGGLE_GROUPED, (int)thing.index);
    }
    if (use != USE_PLAIN && use != USE_POINT) {
        return use == USE_TARGET_ROUTE ? COMMAND(DO_USE, use) : (struct command){DO_NOTHING};
    }
    if ((shift || use == USE_POINT) && !thing_has_height(gesture->thing)) {
        return COMMAND(DO_INSERT_WAYPOINT, gesture->press.at);
    }
    /* A second click on an island puts a target on it. */
    const bool is_second = thing.kind == THING_ISLAND && same_thing(thing, gesture->clicked) &&
                           same_thing(thing, app->workspace.selected);
    return thing.kind == THING_NONE || is_second ? COMMAND(DO_PLACE_TARGET, gesture->press.at)
                                                 : COMMAND(DO_SELECT, thing);
}

void gesture_release(struct gesture *gesture, struct app *app) {
    if (gesture->kind == GESTURE_PRESS && orders_move(gesture, app)) {
        grab(gesture, app, DRAG_SKETCH);
        command_run(app, COMMAND(DO_DRAG_TO, {gesture->press.at}));
    } else if (gesture->kind == GESTURE_PRESS) {
        command_run(app, click_command(gesture, app));
        gesture->clicked = gesture->thing;
    } else if (app->drag.kind == DRAG_MOVE && gesture->thing.kind == THING_TARGET &&
               gesture->travel < SHORTEST_STROKE) {
        /* A nudge of a target may as well be a click that slipped, so it engages it too. */
        command_run(app, COMMAND(DO_SET, {FIELD_ENGAGED, scene_number(app_scene(app),
                                                                      (int)gesture->thing.index)}));
    } else if (gesture->kind == GESTURE_WIDGET && gesture->control.kind == WIDGET_TRACK &&
               gesture->travel < 2 * LEAST_DRAG) {
        const struct widget *mark = widgets_mark_near(&app->ui.widgets, gesture->press.at);
        command_run(app, mark ? mark->command : (struct command){DO_NOTHING});
    }
    gesture_interrupt(gesture, app);
}

void gesture_interrupt(struct gesture *gesture, struct app *app) {
    gesture->kind = GESTURE_NONE;
    if (app->drag.kind != DRAG_NONE) {
        command_run(app, (struct command){DO_END_DRAG});
    }
}

void gesture_cancel(struct gesture *gesture, struct app *app) {
    gesture->kind = GESTURE_NONE;
    if (app->drag.kind != DRAG_NONE) {
        command_run(app, (struct command){DO_ESCAPE});
    }
}
