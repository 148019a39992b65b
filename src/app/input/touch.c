/* From fingers to gestures and commands. */
#include "input.h"

#include "commands.h"
#include "controls.h"

/* In points. A tap may roll this far, and miss a control by this much. */
static const float TAP_SLIP = 10;
static const float REACH = 12;
/* A pinch's first finger has not gone this far when the second lands. Later, that is a palm. */
static const float PINCH_SLIP = 48;
/* Fingers nearer than this give no steady ratio. */
static const float LEAST_SPREAD = 8;

/* A tap this soon after the last, and this near it, makes a double tap. */
static const Uint32 DOUBLE_TAP_MILLISECONDS = 350;
static const float DOUBLE_TAP_REACH = 24;

static void point_at(struct app *app, enum pointer_state state, vec2s at) {
    command_run(app, COMMAND(DO_POINT, {state, BY_FINGER, at}));
}

static void press(const struct touch *touch, struct gesture *gesture, struct app *app) {
    gesture_press(gesture, app, (struct press){touch->aim, SDL_BUTTON_LEFT, 0, touch->repeats});
}

void input_cancel_fingers(struct input *input, struct app *app) {
    if (input->touch.count > 0) {
        input->touch.count = 0;
        gesture_cancel(&input->gesture, app);
        point_at(app, POINTER_GONE, input->touch.aim);
    }
}

static void land_first(struct touch *touch, struct gesture *gesture, struct app *app, vec2s at,
                       Uint32 now) {
    gesture_interrupt(gesture, app);
    frame_lay_out(app);
    touch->repeats = now - touch->lifted_at < DOUBLE_TAP_MILLISECONDS &&
                     glms_vec2_distance(at, touch->start) < DOUBLE_TAP_REACH;
    touch->screen_size = app->viewer.screen.size;
    touch->start = touch->aim = at;
    touch->start_scroll = *ui_scroll(&app->ui);
    const struct widget *widget = widgets_hit_near(&app->ui.widgets, &touch->aim, REACH);
    touch->hit = widget ? widget->kind : WIDGET_SURFACE;
    touch->kind = !widget                              ? TOUCH_WATER
                  : widget->command.action == DO_SCRUB ? TOUCH_DRAG
                                                       : TOUCH_CONTROL;
    point_at(app, POINTER_HERE, touch->aim);
    if (touch->kind != TOUCH_CONTROL) {
        press(touch, gesture, app);
    }
}

static bool may_pinch(const struct touch *touch, const struct gesture *gesture,
                      const struct app *app) {
    const bool drags_water = touch->kind == TOUCH_DRAG && gesture->kind != GESTURE_WIDGET;
    /* One finger of a pinch may land on a button beside the water, or on a card over it. */
    const bool is_undecided = touch->kind == TOUCH_CONTROL || touch->kind == TOUCH_SPENT;
    return touch->kind == TOUCH_WATER || touch->kind == TOUCH_CAMERA ||
           (is_undecided && app->ui.sheet == SHEET_NONE) ||
           (drags_water && (gesture->kind == GESTURE_PAN || gesture->travel < PINCH_SLIP));
}

static void land(struct touch *touch, struct gesture *gesture, struct app *app,
                 struct finger finger, Uint32 now) {
    if (touch->count == 0) {
        land_first(touch, gesture, app, finger.at, now);
    } else if (touch->count < MAX_FINGERS && may_pinch(touch, gesture, app)) {
        gesture_cancel(gesture, app);
        point_at(app, POINTER_BUSY, finger.at);
        touch->kind = TOUCH_CAMERA;
    } else {
        return;
    }
    touch->fingers[touch->count++] = finger;
}

static vec2s middle(const struct touch *touch) {
    vec2s sum = {0};
    for (size_t i = 0; i < touch->count; i++) {
        sum = glms_vec2_add(sum, touch->fingers[i].at);
    }
    return glms_vec2_divs(sum, (float)touch->count);
}

static float spread(const struct touch *touch) {
    return fmaxf(glms_vec2_distance(touch->fingers[0].at, touch->fingers[1].at), LEAST_SPREAD);
}

/* The water between the fingers stays between them, and grows as they part. */
static void move_camera(const struct touch *before, const struct touch *after, struct app *app) {
    const vec2s from = middle(before);
    const vec2s to = middle(after);
    if (after->count == MAX_FINGERS && app->viewer.camera_control.view != VIEW_TOP) {
        command_run(app, COMMAND(DO_ORBIT, glms_vec2_sub(to, from)));
        return;
    }
    command_run(app, COMMAND(DO_PAN, {from, to}));
    if (after->count == 2) {
        command_run(app, COMMAND(DO_ZOOM, {to, spread(before) / spread(after)}));
    }
}

/* What a finger that has left its place by `way` turns out to be doing. */
static enum touch_kind kind_of_drag(const struct touch *touch, const struct app *app, vec2s way) {
    if (touch->kind == TOUCH_WATER ||
        (touch->hit == WIDGET_SLIDER && fabsf(way.x) > fabsf(way.y))) {
        return TOUCH_DRAG;
    }
    return app->ui.sheet != SHEET_NONE || rect_holds(app->viewer.layout.panel, touch->start)
               ? TOUCH_SCROLL
               : TOUCH_SPENT;
}

static void move(struct touch *touch, struct gesture *gesture, struct app *app, size_t finger,
                 vec2s to) {
    const struct touch before = *touch;
    const vec2s way = glms_vec2_sub(to, touch->start);
    touch->fingers[finger].at = to;
    if (touch->kind < TOUCH_DRAG && glms_vec2_norm(way) > TAP_SLIP) {
        touch->kind = kind_of_drag(touch, app, way);
        point_at(app, POINTER_BUSY, touch->aim);
        if (touch->kind == TOUCH_DRAG && before.kind == TOUCH_CONTROL) {
            press(touch, gesture, app);
        }
    } else if (app->viewer.has_pointer && glms_vec2_norm(way) > TAP_SLIP) {
        point_at(app, POINTER_BUSY, touch->aim);
    }
    if (touch->kind == TOUCH_CAMERA) {
        move_camera(&before, touch, app);
    } else if (touch->kind == TOUCH_SCROLL) {
        command_run(app, COMMAND(DO_SCROLL_TO, touch->start_scroll - way.y));
    } else if (touch->kind == TOUCH_DRAG && gesture->kind != GESTURE_NONE) {
        gesture_move(gesture, app, to, 0);
    }
}

/* A canvas brings up no keyboard on a phone, so the page asks for the text. */
static void type_through_page(struct app *app) {
    const bool is_number = app->ui.typing.active;
    struct text_box answer = *ui_text_box(&app->ui);
    if (app->page->ask(is_number ? control_question(app->ui.typing.control).text : "Name",
                       answer.text, sizeof answer.text)) {
        command_run(app, COMMAND(DO_EDIT_TEXT, TEXT_SELECT));
        command_run(app, COMMAND(DO_TYPE, answer.text));
    }
    if (is_number) {
        command_run(app, (struct command){DO_ACCEPT});
    }
}

/* Returns whether it has tapped something to type in. */
static bool tap_control(const struct touch *touch, struct gesture *gesture, struct app *app) {
    frame_lay_out(app);
    const struct widget *widget = widgets_hit(&app->ui.widgets, touch->aim);
    if (widget && widget->tip && app->viewer.explains) {
        return false;
    }
    struct touch aimed = *touch;
    /* A slider's name stands for its number, which is the next widget. */
    if (widget && widget->kind == WIDGET_SLIDER &&
        touch->aim.y < widget->box.y + SLIDER_LABEL_HEIGHT) {
        aimed.aim = rect_center(widget[1].box);
        aimed.hit = WIDGET_FIELD;
    }
    press(&aimed, gesture, app);
    return aimed.hit == WIDGET_FIELD && ui_takes_text(&app->ui);
}

/* Only a tap on open water can take a hint, so that it hides nothing. */
static struct command hint_tapped(const struct touch *touch, const struct gesture *gesture,
                                  const struct app *app) {
    static const struct command COMMANDS[HINT_COUNT] = {
        [HINT_FIT] = COMMAND_IS(DO_SET, {FIELD_TANGENTS, KEEL_TANGENTS_FIT}),
        [HINT_MORE_WAYPOINTS] = COMMAND_IS(DO_NUDGE, {FIELD_MAX_WAYPOINTS, WAY_ON})};
    const bool is_on_water = touch->kind == TOUCH_WATER && gesture->kind == GESTURE_PRESS &&
                             gesture->thing.kind == THING_NONE && app->ui.use == USE_PLAIN;
    for (int hint = HINT_NONE + 1; hint < HINT_COUNT && is_on_water; hint++) {
        const SDL_FRect box = app->labels.hints[hint];
        if (box.w > 0 && rect_holds(rect_inset(box, 0, -REACH), touch->start)) {
            return COMMANDS[hint];
        }
    }
    return (struct command){DO_NOTHING};
}

static void lift(struct touch *touch, struct gesture *gesture, struct app *app, size_t finger) {
    touch->fingers[finger] = touch->fingers[--touch->count];
    const struct command hint = hint_tapped(touch, gesture, app);
    const bool types = touch->kind == TOUCH_CONTROL && tap_control(touch, gesture, app);
    if (touch->kind == TOUCH_WATER && app->viewer.explains) {
        gesture_interrupt(gesture, app);
    } else if (hint.action != DO_NOTHING) {
        gesture_interrupt(gesture, app);
        command_run(app, hint);
    } else if (gesture->kind != GESTURE_NONE) {
        gesture_release(gesture, app);
    }
    point_at(app, touch->count > 0 ? POINTER_BUSY : POINTER_GONE, touch->aim);
    if (types && app->page) {
        type_through_page(app);
    }
}

void input_finger(struct input *input, struct app *app, const SDL_TouchFingerEvent *event) {
    struct touch *touch = &input->touch;
    struct gesture *gesture = &input->gesture;
    const vec2s at = glms_vec2_mul(xy(event->x, event->y), app->viewer.screen.size);
    size_t finger = 0;
    while (finger < touch->count && touch->fingers[finger].id != event->fingerId) {
        finger++;
    }
    const bool is_known = finger < touch->count;
    if (event->type == SDL_FINGERDOWN) {
        /* One that lands twice has lifted unseen. */
        if (is_known) {
            input_cancel_fingers(input, app);
        }
        land(touch, gesture, app, (struct finger){event->fingerId, at}, event->timestamp);
    } else if (is_known) {
        if (!glms_vec2_eqv(at, touch->fingers[finger].at)) {
            move(touch, gesture, app, finger, at);
        }
        if (event->type == SDL_FINGERUP) {
            touch->lifted_at = event->timestamp;
            lift(touch, gesture, app, finger);
        }
    }
}
