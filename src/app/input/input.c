#include "input.h"

#include "commands.h"
#include "keys.h"

/* In points, for a notch of the wheel. */
static const float SCROLL_STEP = 48;
/* SDL counts clicks up to 32 pixels apart as a double click, which takes in the next button. */
static const float DOUBLE_CLICK_REACH = 6;

void input_run(struct input *input, struct app *app, struct command command) {
    if (command.action == DO_ESCAPE && input->gesture.kind != GESTURE_NONE) {
        gesture_cancel(&input->gesture, app);
        return;
    }
    if (!command_suits_drag(command)) {
        gesture_interrupt(&input->gesture, app);
    }
    command_run(app, command);
}

void input_cancel_fingers(struct input *input, struct app *app) {
    touch_cancel(&input->touch, &input->gesture, app);
}

void input_interrupt(struct input *input, struct app *app) {
    input_cancel_fingers(input, app);
    gesture_interrupt(&input->gesture, app);
}

static void paste(struct app *app) {
    char *text = SDL_GetClipboardText();
    command_run(app, COMMAND(DO_TYPE, text ? text : ""));
    SDL_free(text);
}

static void press_key(struct input *input, struct app *app, const SDL_KeyboardEvent *event) {
    const struct binding binding = key_binding(event->keysym, ui_takes_text(&app->ui));
    input->modifiers = event->keysym.mod;
    input->key_was_bound = binding.command.action != DO_NOTHING;
    if (binding.command.action == DO_TYPE) {
        paste(app);
    } else if (input->key_was_bound && (binding.repeats || !event->repeat)) {
        input_run(input, app, binding.command);
    }
}

static void enter_text(struct input *input, struct app *app, const char *text) {
    const struct command command =
        ui_takes_text(&app->ui) ? COMMAND(DO_TYPE, text) : text_binding(text);
    if (!input->key_was_bound && command.action != DO_NOTHING) {
        input_run(input, app, command);
    }
}

static vec2s in_points(const struct app *app, Sint32 x, Sint32 y) {
    return glms_vec2_divs(xy((float)x, (float)y), app->viewer.screen.event_scale);
}

static void point_at(struct app *app, vec2s at) {
    command_run(app, COMMAND(DO_POINT, {POINTER_HERE, BY_MOUSE, at}));
}

static void move_pointer(struct input *input, struct app *app, const SDL_MouseMotionEvent *event) {
    struct gesture *gesture = &input->gesture;
    const vec2s at = in_points(app, event->x, event->y);
    if (gesture->kind != GESTURE_NONE && !(event->state >> (gesture->press.button - 1) & 1)) {
        gesture_interrupt(gesture, app);
    }
    /* A control that is being dragged stays lit, wherever the pointer strays. */
    if (gesture->kind != GESTURE_WIDGET) {
        point_at(app, at);
    }
    if (gesture->kind != GESTURE_NONE) {
        gesture_move(gesture, app, at, input->modifiers);
    }
}

static void press_button(struct input *input, struct app *app, const SDL_MouseButtonEvent *event) {
    struct gesture *gesture = &input->gesture;
    const bool busy = gesture->kind != GESTURE_NONE && gesture->press.button != event->button;
    if (busy || event->button < SDL_BUTTON_LEFT || event->button > SDL_BUTTON_RIGHT) {
        return;
    }
    const vec2s at = in_points(app, event->x, event->y);
    input_interrupt(input, app);
    point_at(app, at);
    gesture_press(gesture, app,
                  (struct press){at, event->button, input->modifiers,
                                 event->clicks > 1 && glms_vec2_distance(at, input->last_click) <=
                                                          DOUBLE_CLICK_REACH});
    input->last_click = at;
}

static void release_button(struct input *input, struct app *app,
                           const SDL_MouseButtonEvent *event) {
    struct gesture *gesture = &input->gesture;
    const vec2s at = in_points(app, event->x, event->y);
    if (gesture->kind != GESTURE_NONE && gesture->press.button == event->button) {
        if (!glms_vec2_eqv(at, gesture->last)) {
            gesture_move(gesture, app, at, input->modifiers);
        }
        gesture_release(gesture, app);
        point_at(app, at);
    }
}

static void turn_wheel(struct app *app, const SDL_MouseWheelEvent *event) {
    const struct viewer *viewer = &app->viewer;
    const float notches = glm_clamp(event->preciseY, -10, 10);
    const vec2s at = viewer->has_pointer ? viewer->pointer : rect_center(viewer->layout.water);
    command_run(app, app->ui.sheet != SHEET_NONE || rect_holds(viewer->layout.panel, at)
                         ? COMMAND(DO_SCROLL_BY, -notches * SCROLL_STEP)
                         : COMMAND(DO_ZOOM, {at, powf(0.85f, notches)}));
}

static void change_window(struct input *input, struct app *app, Uint8 change) {
    if (change == SDL_WINDOWEVENT_FOCUS_LOST) {
        input_interrupt(input, app);
        input->modifiers = 0;
    } else if (change == SDL_WINDOWEVENT_LEAVE && !app->viewer.by_finger) {
        command_run(app, COMMAND(DO_POINT, {POINTER_GONE}));
    }
}

void input_handle(struct input *input, struct app *app, const SDL_Event *event) {
    /* The phone has been turned, and the fingers are no longer where they were on the water. */
    if (!glms_vec2_eqv(input->touch.screen_size, app->viewer.screen.size)) {
        input_cancel_fingers(input, app);
    }
    switch (event->type) {
    case SDL_KEYDOWN:
        press_key(input, app, &event->key);
        break;
    case SDL_KEYUP:
        input->modifiers = event->key.keysym.mod;
        input->key_was_bound = false;
        break;
    case SDL_TEXTINPUT:
        enter_text(input, app, event->text.text);
        break;
    case SDL_MOUSEMOTION:
        if (input->touch.count == 0) {
            move_pointer(input, app, &event->motion);
        }
        break;
    case SDL_MOUSEBUTTONDOWN:
        press_button(input, app, &event->button);
        break;
    case SDL_MOUSEBUTTONUP:
        release_button(input, app, &event->button);
        break;
    case SDL_MOUSEWHEEL:
        turn_wheel(app, &event->wheel);
        break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        /* A trackpad's fingers are in no window. */
        if (event->tfinger.windowID != 0) {
            touch_handle(&input->touch, &input->gesture, app, &event->tfinger);
        }
        break;
    case SDL_WINDOWEVENT:
        change_window(input, app, event->window.event);
        break;
    case SDL_DROPFILE:
        input_run(input, app, COMMAND(DO_OPEN, event->drop.file));
        break;
    case SDL_QUIT:
        input_run(input, app, (struct command){DO_QUIT});
        break;
    default:
        break;
    }
}
