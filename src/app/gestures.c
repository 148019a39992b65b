#include "gestures.h"

#include "controls.h"
#include "edits.h"
#include "picking.h"

/* In points. */
static const float CLICK_TRAVEL = 4;
static const float WATERLINE_SNAP = 4;

static void note_early_point(struct app *app) {
    struct gesture *gesture = &app->gesture;
    if (gesture->early_count < MOST_EARLY_POINTS &&
        pick_point(app, app->pointer, 0, &gesture->early[gesture->early_count])) {
        gesture->early_count++;
    }
}

void gesture_press(struct app *app, Uint8 button, bool repeats) {
    struct gesture *gesture = &app->gesture;
    *gesture = (struct gesture){.button = button,
                                .repeats = repeats,
                                .modifiers = app->modifiers,
                                .pressed_at = app->pointer,
                                .last = app->pointer};
    const struct widget *widget = widgets_hit(&app->widgets, app->pointer);
    if (widget) {
        control_press(app, widget);
        return;
    }
    gesture->kind = GESTURE_PRESS;
    gesture->thing = pick_thing(app, app->pointer);
    note_early_point(app);
    gesture->on_water = gesture->early_count > 0;
}

/* A key may have re-planned the stroke since the press. */
static bool thing_remains(const struct app *app, struct thing thing) {
    return thing.kind == THING_TARGET ||
           (thing.kind == THING_WAYPOINT && thing.index < app->plan.waypoint_count);
}

static void take_thing(struct app *app) {
    struct gesture *gesture = &app->gesture;
    const struct lens lens = app_lens(app);
    vec2s seen = gesture->pressed_at;
    gesture->kind = gesture->modifiers & KMOD_ALT ? GESTURE_LIFT : GESTURE_MOVE;
    gesture->start = thing_position(app, gesture->thing);
    lens_project(&lens, gesture->start, &seen);
    gesture->grip = glms_vec2_sub(seen, gesture->pressed_at);
    gesture->held = edit_take_hold(app, gesture->thing);
    app->selected = gesture->thing;
}

static void begin_drag(struct app *app) {
    struct gesture *gesture = &app->gesture;
    const bool in_3d = app->director.view != VIEW_TOP;
    app_settle(app);
    if (gesture->button != SDL_BUTTON_LEFT) {
        gesture->kind =
            in_3d && gesture->modifiers & (KMOD_SHIFT | KMOD_ALT) ? GESTURE_ORBIT : GESTURE_PAN;
    } else if (thing_remains(app, gesture->thing)) {
        take_thing(app);
    } else if (gesture->modifiers & KMOD_ALT) {
        gesture->kind = in_3d ? GESTURE_ORBIT : GESTURE_PAN;
    } else if (gesture->early_count > 0) {
        gesture->kind = GESTURE_DRAW;
        gesture->tick = app->voyage.tick;
        edit_begin_stroke(app);
        for (size_t i = 0; i < gesture->early_count; i++) {
            edit_extend_stroke(app, gesture->early[i]);
        }
    }
}

static vec3s lifted(const struct app *app) {
    const struct gesture *gesture = &app->gesture;
    const struct lens lens = app_lens(app);
    const float zoom = lens_zoom_at(&lens, gesture->start);
    const float height =
        gesture->start.y + lens_rise(&lens, gesture->start, gesture->pressed_at.y - app->pointer.y);
    vec3s point = gesture->start;
    point.y = fabsf(height) * zoom < WATERLINE_SNAP ? 0 : tidy_metres(height, zoom);
    return point;
}

void gesture_move(struct app *app) {
    struct gesture *gesture = &app->gesture;
    if (gesture->kind == GESTURE_PRESS) {
        note_early_point(app);
        if (glms_vec2_distance(app->pointer, gesture->pressed_at) < CLICK_TRAVEL) {
            return;
        }
        gesture->on_water = false;
        begin_drag(app);
    }
    const struct lens lens = app_lens(app);
    vec3s point;
    if (gesture->kind == GESTURE_DRAW && pick_point(app, app->pointer, 0, &point)) {
        edit_extend_stroke(app, point);
    } else if (gesture->kind == GESTURE_MOVE &&
               pick_point(app, glms_vec2_add(app->pointer, gesture->grip), gesture->start.y,
                          &point)) {
        edit_move_held(app, gesture->thing, gesture->held, point);
    } else if (gesture->kind == GESTURE_LIFT) {
        edit_move_held(app, gesture->thing, gesture->held, lifted(app));
    } else if (gesture->kind == GESTURE_PAN) {
        director_pan(&app->director, &lens, gesture->last, app->pointer);
    } else if (gesture->kind == GESTURE_ORBIT) {
        director_orbit(&app->director, glms_vec2_sub(app->pointer, gesture->last));
    } else if (gesture->kind == GESTURE_WIDGET) {
        gesture->widget_is_behind = true;
    }
    gesture->last = app->pointer;
}

void gesture_catch_up(struct app *app) {
    struct gesture *gesture = &app->gesture;
    if (gesture->kind == GESTURE_WIDGET && gesture->widget_is_behind) {
        gesture->widget_is_behind = false;
        control_drag(app, &gesture->widget, gesture->last);
    }
}

static void click(struct app *app) {
    const struct gesture *gesture = &app->gesture;
    app_settle(app);
    const bool on_thing = thing_remains(app, gesture->thing);
    if (gesture->button != SDL_BUTTON_LEFT) {
        if (gesture->button == SDL_BUTTON_RIGHT && on_thing) {
            edit_remove(app, gesture->thing);
        }
    } else if (on_thing) {
        app->selected = gesture->thing;
        if (gesture->thing.kind == THING_TARGET) {
            edit_set_field(app, FIELD_ENGAGED, (double)gesture->thing.index);
        }
    } else if (gesture->modifiers & KMOD_SHIFT) {
        const struct insertion insertion = pick_insertion(app, gesture->pressed_at);
        vec3s point;
        if (pick_point(app, gesture->pressed_at, insertion.height, &point)) {
            edit_insert_waypoint(app, insertion.index, point);
        }
    } else if (gesture->on_water) {
        edit_add_target(app, gesture->early[0]);
    }
}

void gesture_release(struct app *app) {
    if (app->gesture.kind == GESTURE_PRESS) {
        click(app);
    }
    gesture_interrupt(app);
}

void gesture_interrupt(struct app *app) {
    const enum gesture_kind kind = app->gesture.kind;
    if (kind == GESTURE_NONE) {
        return;
    }
    if (kind == GESTURE_DRAW && app->scene.point_count < 2) {
        gesture_cancel(app);
        return;
    }
    gesture_catch_up(app);
    app_settle(app);
    app->gesture.kind = GESTURE_NONE;
    if (kind == GESTURE_DRAW) {
        app->paused = false;
        app_seek(app, 0);
    }
    edit_commit(app);
}

void gesture_cancel(struct app *app) {
    const enum gesture_kind kind = app->gesture.kind;
    app->gesture.kind = GESTURE_NONE;
    if (scene_fingerprint(&app->scene) != history_current(&app->history)->fingerprint) {
        edit_revert(app);
        app_clear_message(app);
    }
    if (kind == GESTURE_DRAW) {
        app_seek(app, app->gesture.tick);
    }
}
