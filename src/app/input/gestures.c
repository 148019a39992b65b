#include "gestures.h"

#include "commands.h"
#include "edit_commands.h"
#include "frame.h"
#include "keys.h"
#include "picking.h"

/* In points: how far a marker or the water must be dragged before it follows. */
static const float LEAST_DRAG = 4;

static void drag_widget(const struct gesture *gesture, struct app *app, vec2s to) {
    struct command command = gesture->widget.command;
    command.value = widget_value_at(&gesture->widget, to);
    command_run(app, command);
}

static void press_widget(struct gesture *gesture, struct app *app) {
    const struct widget *widget = &gesture->widget;
    struct command command = widget->command;
    if (gesture->press.button == SDL_BUTTON_RIGHT) {
        const struct widget *mark = widget->kind == WIDGET_TRACK
                                        ? widgets_mark_near(&app->ui.widgets, gesture->press.at.x)
                                        : NULL;
        command_run(app, (mark ? mark : widget)->reset);
    } else if (gesture->press.button != SDL_BUTTON_LEFT) {
        return;
    } else if (widget_is_dragged(widget)) {
        gesture->kind = GESTURE_WIDGET;
        command_run(app, (struct command){DO_ADJUST, widget->kind == WIDGET_TRACK});
        drag_widget(gesture, app, gesture->press.at);
    } else {
        command.value += command.action == DO_PICK_ENTRY ? 1 + gesture->press.repeats : 0;
        command_run(app, command);
    }
}

/* A double click is one action if its first half took the control away: the second was aimed at
 * that, and not at whatever lies there now. Discard and Accept put their own like in their place.
 */
static bool is_stray(struct last_control last, const struct widgets *widgets, vec2s at) {
    const enum action action = last.command.action;
    const struct widget *there = widgets_hit(widgets, last.at);
    const struct widget *pressed = widgets_hit(widgets, at);
    const bool has_stayed = there && there->command.action == action &&
                            there->command.which == last.command.which &&
                            there->command.value == last.command.value;
    const bool asks_again = (action == DO_DISCARD || action == DO_ACCEPT) && pressed &&
                            pressed->command.action == action;
    return action != DO_NOTHING && (!has_stayed || asks_again);
}

void gesture_press(struct gesture *gesture, struct app *app, struct press press) {
    *gesture = (struct gesture){.press = press,
                                .last = press.at,
                                .early = {press.at},
                                1,
                                .last_control = gesture->last_control};
    frame_lay_out(app);
    if (press.repeats && is_stray(gesture->last_control, &app->ui.widgets, press.at)) {
        return;
    }
    const struct widget *widget = widgets_hit(&app->ui.widgets, press.at);
    gesture->last_control =
        (struct last_control){press.at, widget ? widget->command : (struct command){DO_NOTHING}};
    if (widget) {
        gesture->widget = *widget;
        press_widget(gesture, app);
        return;
    }
    if (ui_takes_text(&app->ui)) {
        command_run(app, (struct command){DO_ACCEPT});
        return;
    }
    const struct world world = app_world(app);
    const struct lens lens = viewer_lens(&app->viewer);
    gesture->kind = GESTURE_PRESS;
    gesture->thing = app->ui.draws_island
                         ? (struct thing){THING_NONE}
                         : pick_thing(&world, &lens, press.at, holds_control(press.modifiers),
                                      app->viewer.by_finger);
    if ((gesture->thing.kind == THING_SHIP || gesture->thing.kind == THING_ARC_GRIP) &&
        press.button == SDL_BUTTON_LEFT) {
        /* The ship must not sail out from under an order that is about to be given. */
        command_run(app, (struct command){DO_ADJUST, true});
    }
}

/* What the press becomes if it is dragged. */
static enum action drag_action(const struct gesture *gesture, const struct app *app) {
    const bool in_3d = app->viewer.camera_control.view != VIEW_TOP;
    const bool shift = gesture->press.modifiers & KMOD_SHIFT;
    const bool alt = gesture->press.modifiers & KMOD_ALT;
    const enum thing_kind kind = gesture->thing.kind;
    const bool on_marker = thing_has_height(gesture->thing);
    if (gesture->press.button != SDL_BUTTON_LEFT || document_log(&app->workspace.document)) {
        return in_3d && (shift || alt) ? DO_ORBIT : DO_PAN;
    }
    if (alt) {
        return on_marker ? DO_LIFT : in_3d ? DO_ORBIT : DO_PAN;
    }
    if (on_marker) {
        return shift && gesture->thing.kind == THING_TARGET ? DO_DRAW_TARGET_ROUTE : DO_MOVE;
    }
    return kind == THING_SHIP       ? DO_DRAW_ORDER
           : kind == THING_ISLAND   ? DO_MOVE
           : kind == THING_ARC_GRIP ? DO_DRAG_ARC
           : app->ui.draws_island   ? DO_DRAW_ISLAND
                                    : DO_DRAW_VOYAGE;
}

static bool draws(enum action action) {
    return action == DO_DRAW_VOYAGE || action == DO_DRAW_ORDER || action == DO_DRAW_TARGET_ROUTE ||
           action == DO_DRAW_ISLAND;
}

/* A click may slip this far, and is still a click. */
static float slip_allowed(const struct gesture *gesture, enum action action) {
    const bool removes =
        gesture->press.button == SDL_BUTTON_RIGHT && gesture->thing.kind != THING_NONE;
    return draws(action) ? SHORTEST_STROKE : removes ? 2 * LEAST_DRAG : LEAST_DRAG;
}

static void begin_drag(struct gesture *gesture, struct app *app, enum action action) {
    if (action == DO_PAN || action == DO_ORBIT) {
        gesture->kind = action == DO_PAN ? GESTURE_PAN : GESTURE_ORBIT;
        command_run(app, (struct command){DO_GRAB_WATER, .at = gesture->press.at});
        return;
    }
    gesture->kind = GESTURE_DRAG;
    command_run(app, command_for_thing(action, gesture->thing, gesture->press.at));
    for (size_t i = 0; draws(action) && i < gesture->early_count; i++) {
        command_run(app, (struct command){DO_DRAG_TO, .at = gesture->early[i]});
    }
}

void gesture_move(struct gesture *gesture, struct app *app, vec2s to, Uint16 modifiers) {
    gesture->travel = fmaxf(gesture->travel, glms_vec2_distance(to, gesture->press.at));
    if (gesture->kind == GESTURE_PRESS) {
        const enum action action = drag_action(gesture, app);
        if (gesture->travel < slip_allowed(gesture, action)) {
            gesture->early_count += gesture->early_count < MAX_EARLY_PLACES;
            gesture->early[gesture->early_count - 1] = to;
            return;
        }
        begin_drag(gesture, app, action);
    }
    if (gesture->kind == GESTURE_DRAG) {
        command_run(app, (struct command){DO_DRAG_TO, holds_control(modifiers), .at = to});
    } else if (gesture->kind == GESTURE_PAN) {
        command_run(app, (struct command){DO_PAN, .at = to});
    } else if (gesture->kind == GESTURE_ORBIT) {
        command_run(app, (struct command){DO_ORBIT, .at = glms_vec2_sub(to, gesture->last)});
    } else if (gesture->kind == GESTURE_WIDGET) {
        drag_widget(gesture, app, to);
    }
    gesture->last = to;
}

static enum action click_action(const struct gesture *gesture, const struct app *app) {
    /* A second click on an island puts a target on it. */
    const bool on_selected_island =
        gesture->thing.kind == THING_ISLAND && same_thing(gesture->thing, app->workspace.selected);
    const bool on_thing = gesture->thing.kind != THING_NONE && !on_selected_island;
    if (app->ui.draws_island) {
        return DO_NOTHING;
    }
    if (gesture->press.button != SDL_BUTTON_LEFT) {
        return gesture->press.button == SDL_BUTTON_RIGHT ? DO_REMOVE : DO_NOTHING;
    }
    if (gesture->press.modifiers & KMOD_SHIFT && !thing_has_height(gesture->thing)) {
        return DO_INSERT_WAYPOINT;
    }
    return on_thing ? DO_SELECT : DO_PLACE_TARGET;
}

void gesture_release(struct gesture *gesture, struct app *app) {
    if (gesture->kind == GESTURE_PRESS) {
        command_run(
            app, command_for_thing(click_action(gesture, app), gesture->thing, gesture->press.at));
    } else if (app->drag.kind == DRAG_MOVE && gesture->thing.kind == THING_TARGET &&
               gesture->travel < SHORTEST_STROKE) {
        /* A nudge of a target may as well be a click that slipped, so it engages it too. */
        command_run(app, (struct command){DO_SET, FIELD_ENGAGED,
                                          scene_number(&app->workspace.document.scene,
                                                       (int)gesture->thing.index)});
    } else if (gesture->kind == GESTURE_WIDGET && gesture->widget.kind == WIDGET_TRACK &&
               gesture->travel < 2 * LEAST_DRAG) {
        const struct widget *mark = widgets_mark_near(&app->ui.widgets, gesture->press.at.x);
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
