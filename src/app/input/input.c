#include "input.h"

#include "commands.h"

/* ---- Keys ---- */

enum { PLAIN = 0, CONTROL = 1, SHIFT = 2, ALT = 4 };
enum { ONCE, REPEATS };

struct key {
    SDL_Keycode code;
    int chord;
    struct command command; /* DO_NOTHING for a key with no meaning */
    int repeats;
};

static const struct key BINDINGS[] = {
    {SDLK_SPACE, PLAIN, {DO_PAUSE}},
    {SDLK_PERIOD, PLAIN, COMMAND_IS(DO_STEP, WAY_ON), REPEATS},
    {SDLK_COMMA, PLAIN, COMMAND_IS(DO_STEP, WAY_BACK), REPEATS},
    {SDLK_r, PLAIN, {DO_RESTART}},
    {SDLK_n, PLAIN, COMMAND_IS(DO_NEXT_WRONG_ROW, WAY_ON), REPEATS},
    {SDLK_n, SHIFT, COMMAND_IS(DO_NEXT_WRONG_ROW, WAY_BACK), REPEATS},
    {SDLK_PAGEDOWN, PLAIN, COMMAND_IS(DO_NEXT_WRONG_STRETCH, WAY_ON), REPEATS},
    {SDLK_PAGEUP, PLAIN, COMMAND_IS(DO_NEXT_WRONG_STRETCH, WAY_BACK), REPEATS},
    {SDLK_LEFTBRACKET, PLAIN, COMMAND_IS(DO_NUDGE, {FIELD_MAX_WAYPOINTS, WAY_BACK}), REPEATS},
    {SDLK_RIGHTBRACKET, PLAIN, COMMAND_IS(DO_NUDGE, {FIELD_MAX_WAYPOINTS, WAY_ON}), REPEATS},
    {SDLK_f, PLAIN, COMMAND_IS(DO_NUDGE, {FIELD_TANGENTS, WAY_ON})},
    {SDLK_m, PLAIN, COMMAND_IS(DO_NUDGE, {FIELD_MODE, WAY_ON})},
    {SDLK_t, PLAIN, COMMAND_IS(DO_NUDGE, {FIELD_ENGAGED, WAY_ON})},
    {SDLK_s, PLAIN, {DO_STOP}},
    {SDLK_a, PLAIN, {DO_ADD_SHIP}},
    {SDLK_a, CONTROL, {DO_GROUP_ALL}},
    {SDLK_w, PLAIN, {DO_WAIT}},
    {SDLK_MINUS, PLAIN, COMMAND_IS(DO_STEP_SPEED, WAY_BACK)},
    {SDLK_KP_MINUS, PLAIN, COMMAND_IS(DO_STEP_SPEED, WAY_BACK)},
    {SDLK_PLUS, PLAIN, COMMAND_IS(DO_STEP_SPEED, WAY_ON)},
    {SDLK_KP_PLUS, PLAIN, COMMAND_IS(DO_STEP_SPEED, WAY_ON)},
    {SDLK_EQUALS, PLAIN, COMMAND_IS(DO_STEP_SPEED, WAY_ON)},
    {SDLK_x, PLAIN, COMMAND_IS(DO_SINK, NO_UNIT)},
    {SDLK_j, PLAIN, COMMAND_IS(DO_FOLLOW, NO_UNIT)},
    {SDLK_j, SHIFT, COMMAND_IS(DO_USE, USE_FOLLOW)},
    {SDLK_o, PLAIN, COMMAND_IS(DO_SET, {FIELD_FOLLOWS, SETTING_NULL})},
    {SDLK_g, PLAIN, COMMAND_IS(DO_USE, USE_MOVE)},
    {SDLK_q, PLAIN, COMMAND_IS(DO_USE, USE_QUEUE)},
    {SDLK_i, PLAIN, COMMAND_IS(DO_USE, USE_ISLAND)},
    {SDLK_l, PLAIN, COMMAND_IS(DO_NUDGE, {FIELD_LEAD, WAY_ON})},
    {SDLK_v, PLAIN, {DO_NEXT_VIEW}},
    {SDLK_c, PLAIN, COMMAND_IS(DO_TOGGLE_OVERLAY, SHOW_COMPARE)},
    {SDLK_HOME, PLAIN, {DO_FRAME}},
    {SDLK_LEFT, PLAIN, COMMAND_IS(DO_ORBIT, {{14, 0}}), REPEATS},
    {SDLK_RIGHT, PLAIN, COMMAND_IS(DO_ORBIT, {{-14, 0}}), REPEATS},
    {SDLK_UP, PLAIN, COMMAND_IS(DO_ORBIT, {{0, 10}}), REPEATS},
    {SDLK_DOWN, PLAIN, COMMAND_IS(DO_ORBIT, {{0, -10}}), REPEATS},
    {SDLK_DELETE, PLAIN, {DO_REMOVE_SELECTED}},
    {SDLK_BACKSPACE, PLAIN, {DO_REMOVE_SELECTED}},
    {SDLK_z, CONTROL, COMMAND_IS(DO_UNDO, WAY_BACK), REPEATS},
    {SDLK_z, CONTROL | SHIFT, COMMAND_IS(DO_UNDO, WAY_ON), REPEATS},
    {SDLK_y, CONTROL, COMMAND_IS(DO_UNDO, WAY_ON), REPEATS},
    {SDLK_s, CONTROL, {DO_SAVE}},
    {SDLK_n, CONTROL, {DO_NEW}},
    {SDLK_o, CONTROL, COMMAND_IS(DO_CHOOSE_FILE, PURPOSE_OPEN)},
    {SDLK_s, CONTROL | SHIFT, COMMAND_IS(DO_CHOOSE_FILE, PURPOSE_SAVE)},
    {SDLK_e, CONTROL | SHIFT, COMMAND_IS(DO_CHOOSE_FILE, PURPOSE_EXPORT)},
    {SDLK_e, CONTROL, {DO_EXPORT_TRACE}},
    {SDLK_0, PLAIN, COMMAND_IS(DO_SHOW_SHEET, SHEET_EXAMPLES)},
    {SDLK_F12, PLAIN, {DO_SCREENSHOT}},
    {SDLK_ESCAPE, PLAIN, {DO_ESCAPE}},
    {SDLK_h, PLAIN, COMMAND_IS(DO_SHOW_SHEET, SHEET_HELP)},
    {SDLK_F1, PLAIN, COMMAND_IS(DO_SHOW_SHEET, SHEET_HELP)},
    {SDLK_QUESTION, PLAIN, COMMAND_IS(DO_SHOW_SHEET, SHEET_HELP)},
    {SDLK_q, CONTROL, {DO_QUIT}},
};

static const struct key TYPING_BINDINGS[] = {
    {SDLK_RETURN, PLAIN, {DO_ACCEPT}},
    {SDLK_KP_ENTER, PLAIN, {DO_ACCEPT}},
    {SDLK_TAB, PLAIN, COMMAND_IS(DO_NEXT_BOX, WAY_ON), REPEATS},
    {SDLK_TAB, SHIFT, COMMAND_IS(DO_NEXT_BOX, WAY_BACK), REPEATS},
    {SDLK_ESCAPE, PLAIN, {DO_ESCAPE}},
    {SDLK_LEFT, PLAIN, COMMAND_IS(DO_EDIT_TEXT, TEXT_LEFT), REPEATS},
    {SDLK_RIGHT, PLAIN, COMMAND_IS(DO_EDIT_TEXT, TEXT_RIGHT), REPEATS},
    {SDLK_HOME, PLAIN, COMMAND_IS(DO_EDIT_TEXT, TEXT_HOME)},
    {SDLK_END, PLAIN, COMMAND_IS(DO_EDIT_TEXT, TEXT_END)},
    {SDLK_BACKSPACE, PLAIN, COMMAND_IS(DO_EDIT_TEXT, TEXT_ERASE), REPEATS},
    {SDLK_BACKSPACE, SHIFT, COMMAND_IS(DO_EDIT_TEXT, TEXT_ERASE), REPEATS},
    {SDLK_DELETE, PLAIN, COMMAND_IS(DO_EDIT_TEXT, TEXT_DELETE), REPEATS},
    {SDLK_a, CONTROL, COMMAND_IS(DO_EDIT_TEXT, TEXT_SELECT)},
    {SDLK_v, CONTROL, {DO_TYPE}},
    {SDLK_UP, PLAIN, COMMAND_IS(DO_STEP_ENTRY, WAY_BACK), REPEATS},
    {SDLK_DOWN, PLAIN, COMMAND_IS(DO_STEP_ENTRY, WAY_ON), REPEATS},
    {SDLK_UP, ALT, {DO_LEAVE_FOLDER}},
};

static struct key find(const struct key *keys, size_t count, SDL_Keycode code, int chord) {
    for (size_t i = 0; i < count; i++) {
        if (keys[i].code == code && keys[i].chord == chord) {
            return keys[i];
        }
    }
    return (struct key){0};
}

static struct key binding_of(SDL_Keycode code, int chord) {
    return chord == PLAIN && code >= SDLK_1 && code <= SDLK_9
               ? (struct key){code, chord, COMMAND_IS(DO_OPEN_EXAMPLE, code - SDLK_0)}
               : find(BINDINGS, COUNT_OF(BINDINGS), code, chord);
}

bool holds_control(Uint16 modifiers) {
    const bool has_command_key = SDL_strcmp(SDL_GetPlatform(), "Mac OS X") == 0 ||
                                 SDL_strcmp(SDL_GetPlatform(), "Emscripten") == 0;
    return modifiers & (KMOD_CTRL | (has_command_key ? KMOD_GUI : 0));
}

static int chord_of(Uint16 modifiers) {
    return (holds_control(modifiers) ? CONTROL : 0) | (modifiers & KMOD_SHIFT ? SHIFT : 0) |
           (modifiers & (KMOD_ALT | KMOD_MODE) ? ALT : 0);
}

/* As Russian, Greek and Hebrew have none. Dvorak and AZERTY only move theirs. */
static bool layout_lacks_latin(void) {
    bool has_others = false;
    for (SDL_Scancode place = SDL_SCANCODE_A; place <= SDL_SCANCODE_Z; place++) {
        const SDL_Keycode code = SDL_GetKeyFromScancode(place);
        if (code >= SDLK_a && code <= SDLK_z) {
            return false;
        }
        has_others |= code > SDLK_DELETE;
    }
    return has_others;
}

/* Windows reports A to Z as Latin in any layout, so there only the keys round them give it away.
 * These code points are the scripts from Greek on. */
static bool is_of_another_script(SDL_Keycode code) {
    return code >= 0x370 && code < 0x1d00;
}

/* SDL names each place after what it types on a US keyboard. */
static SDL_Keycode code_by_place(SDL_Keysym key) {
    const char *name = SDL_GetScancodeName(key.scancode);
    return name[0] && !name[1] ? SDL_tolower(name[0]) : key.sym;
}

/* While text is being typed, only the keys that edit it, and those held with Ctrl, have a meaning.
 * Pasting is DO_TYPE with no text. */
static struct key key_binding(SDL_Keysym key, bool is_typing) {
    const SDL_Keycode code =
        is_of_another_script(key.sym) || layout_lacks_latin() ? code_by_place(key) : key.sym;
    /* Esc cancels a drag, whatever keys the drag needs held. */
    const int chord = code == SDLK_ESCAPE ? PLAIN : chord_of(key.mod);
    if (!is_typing) {
        return binding_of(code, chord);
    }
    const struct key editing = find(TYPING_BINDINGS, COUNT_OF(TYPING_BINDINGS), code, chord);
    return editing.command.action == DO_NOTHING && chord & CONTROL ? binding_of(code, chord)
                                                                   : editing;
}

/* ---- Events ---- */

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
    const struct key binding = key_binding(event->keysym, ui_takes_text(&app->ui));
    input->modifiers = event->keysym.mod;
    input->key_was_bound = binding.command.action != DO_NOTHING;
    if (binding.command.action == DO_TYPE) {
        paste(app);
    } else if (input->key_was_bound && (binding.repeats || !event->repeat)) {
        input_run(input, app, binding.command);
    }
}

static void enter_text(struct input *input, struct app *app, const char *text) {
    /* On many layouts [ and ], or the digits, need a modifier, and are known only by their text. */
    const struct command command = ui_takes_text(&app->ui)
                                       ? COMMAND(DO_TYPE, text)
                                       : binding_of(SDL_tolower((Uint8)text[0]), PLAIN).command;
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
            input_finger(input, app, &event->tfinger);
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
