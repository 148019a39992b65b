#include "input.h"

#include "controls.h"
#include "document.h"
#include "frame.h"

enum { PLAIN = 0, CONTROL = 1, SHIFT = 2, ALT = 4 };
enum { ONCE, REPEATS };

static const struct binding {
    SDL_Keycode key;
    int chord;
    struct command command;
    int repeats;
} BINDINGS[] = {
    {SDLK_SPACE, PLAIN, {DO_PAUSE}},
    {SDLK_PERIOD, PLAIN, {DO_STEP, 1}, REPEATS},
    {SDLK_COMMA, PLAIN, {DO_STEP, -1}, REPEATS},
    {SDLK_r, PLAIN, {DO_RESTART}},
    {SDLK_LEFTBRACKET, PLAIN, {DO_NUDGE, FIELD_MAX_WAYPOINTS, -1}, REPEATS},
    {SDLK_RIGHTBRACKET, PLAIN, {DO_NUDGE, FIELD_MAX_WAYPOINTS, 1}, REPEATS},
    {SDLK_f, PLAIN, {DO_NUDGE, FIELD_TANGENTS, 1}},
    {SDLK_m, PLAIN, {DO_NUDGE, FIELD_MODE, 1}},
    {SDLK_t, PLAIN, {DO_NUDGE, FIELD_ENGAGED, 1}},
    {SDLK_v, PLAIN, {DO_NEXT_VIEW}},
    {SDLK_c, PLAIN, {DO_TOGGLE_OVERLAY, SHOW_COMPARE}},
    {SDLK_HOME, PLAIN, {DO_FRAME}},
    {SDLK_LEFT, PLAIN, {DO_ORBIT, 0, 14}, REPEATS},
    {SDLK_RIGHT, PLAIN, {DO_ORBIT, 0, -14}, REPEATS},
    {SDLK_UP, PLAIN, {DO_ORBIT, 1, 10}, REPEATS},
    {SDLK_DOWN, PLAIN, {DO_ORBIT, 1, -10}, REPEATS},
    {SDLK_DELETE, PLAIN, {DO_REMOVE_SELECTED}},
    {SDLK_BACKSPACE, PLAIN, {DO_REMOVE_SELECTED}},
    {SDLK_z, CONTROL, {DO_UNDO}, REPEATS},
    {SDLK_z, CONTROL | SHIFT, {DO_REDO}, REPEATS},
    {SDLK_y, CONTROL, {DO_REDO}, REPEATS},
    {SDLK_s, CONTROL, {DO_SAVE}},
    {SDLK_e, CONTROL, {DO_EXPORT}},
    {SDLK_F12, PLAIN, {DO_SCREENSHOT}},
    {SDLK_ESCAPE, PLAIN, {DO_ESCAPE}},
    {SDLK_ESCAPE, ALT, {DO_ESCAPE}},
    {SDLK_h, PLAIN, {DO_HELP}},
    {SDLK_F1, PLAIN, {DO_HELP}},
    {SDLK_QUESTION, PLAIN, {DO_HELP}},
    {SDLK_q, CONTROL, {DO_QUIT}},
};

static struct binding binding_of(SDL_Keycode key, int chord) {
    if (chord == PLAIN && key >= SDLK_1 && key <= SDLK_9) {
        return (struct binding){key, chord, {DO_OPEN_EXAMPLE, key - SDLK_0}, ONCE};
    }
    for (size_t i = 0; i < COUNT_OF(BINDINGS); i++) {
        if (BINDINGS[i].key == key && BINDINGS[i].chord == chord) {
            return BINDINGS[i];
        }
    }
    return (struct binding){0};
}

static int chord_of(Uint16 modifiers) {
#ifdef __APPLE__
    const int control = KMOD_CTRL | KMOD_GUI;
#else
    const int control = KMOD_CTRL;
#endif
    return (modifiers & control ? CONTROL : 0) | (modifiers & KMOD_SHIFT ? SHIFT : 0) |
           (modifiers & (KMOD_ALT | KMOD_MODE) ? ALT : 0);
}

static void press_key(struct app *app, const SDL_KeyboardEvent *event) {
    const int chord = chord_of(event->keysym.mod);
    const struct binding binding = binding_of(event->keysym.sym, chord);
    app->key_was_bound = binding.command.action != DO_NOTHING;
    if (app->typing.active && !(app->key_was_bound && chord & CONTROL)) {
        typing_key(app, event->keysym.sym);
    } else if (app->key_was_bound && (binding.repeats || !event->repeat)) {
        typing_finish(app);
        command_run(app, binding.command);
    }
}

/* On many layouts [ and ], or the digits, need a modifier, and are known only by their text. */
static void enter_text(struct app *app, const char *text) {
    if (app->typing.active) {
        typing_add(app, text);
        return;
    }
    const struct command command = binding_of(SDL_tolower((Uint8)text[0]), PLAIN).command;
    if (!app->key_was_bound && command.action != DO_NOTHING) {
        command_run(app, command);
    }
}

static void place_pointer(struct app *app, Sint32 x, Sint32 y) {
    app->pointer = glms_vec2_divs(xy((float)x, (float)y), app->screen.event_scale);
    app->has_pointer = true;
}

static void move_pointer(struct app *app, const SDL_MouseMotionEvent *event) {
    place_pointer(app, event->x, event->y);
    if (app->gesture.kind == GESTURE_NONE) {
        return;
    }
    if (event->state >> (app->gesture.button - 1) & 1) {
        gesture_move(app);
    } else {
        gesture_interrupt(app);
    }
}

static void press_button(struct app *app, const SDL_MouseButtonEvent *event) {
    const bool busy = app->gesture.kind != GESTURE_NONE && app->gesture.button != event->button;
    if (busy || event->button < SDL_BUTTON_LEFT || event->button > SDL_BUTTON_RIGHT) {
        return;
    }
    gesture_interrupt(app);
    place_pointer(app, event->x, event->y);
    const bool was_modal = app->help || app->typing.active;
    const bool on_widget = !app->help && widgets_hit(&app->widgets, app->pointer);
    app->help = false;
    typing_finish(app);
    if (!was_modal || on_widget) {
        frame_lay_out(app);
        gesture_press(app, event->button, event->clicks > 1);
    }
}

static void release_button(struct app *app, const SDL_MouseButtonEvent *event) {
    if (app->gesture.kind != GESTURE_NONE && app->gesture.button == event->button) {
        place_pointer(app, event->x, event->y);
        if (!glms_vec2_eqv(app->pointer, app->gesture.last)) {
            gesture_move(app);
        }
        gesture_release(app);
    }
}

static void turn_wheel(struct app *app, const SDL_MouseWheelEvent *event) {
    const float notches = glm_clamp(event->preciseY, -10, 10);
    const struct lens lens = app_lens(app);
    if (app->has_pointer && app->pointer.x >= lens.viewport.w) {
        app->scroll -= notches * 44;
    } else {
        director_zoom(&app->director, &lens,
                      app->has_pointer ? app->pointer : rect_center(lens.viewport),
                      powf(0.85f, notches));
    }
}

static void change_window(struct app *app, Uint8 change) {
    if (change == SDL_WINDOWEVENT_FOCUS_LOST) {
        gesture_interrupt(app);
        app->modifiers = 0;
    } else if (change == SDL_WINDOWEVENT_LEAVE) {
        app->has_pointer = false;
    }
}

void input_handle(struct app *app, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
        app->modifiers = event->key.keysym.mod;
        press_key(app, &event->key);
        break;
    case SDL_KEYUP:
        app->modifiers = event->key.keysym.mod;
        break;
    case SDL_TEXTINPUT:
        enter_text(app, event->text.text);
        break;
    case SDL_MOUSEMOTION:
        move_pointer(app, &event->motion);
        break;
    case SDL_MOUSEBUTTONDOWN:
        press_button(app, &event->button);
        break;
    case SDL_MOUSEBUTTONUP:
        release_button(app, &event->button);
        break;
    case SDL_MOUSEWHEEL:
        turn_wheel(app, &event->wheel);
        break;
    case SDL_WINDOWEVENT:
        change_window(app, event->window.event);
        break;
    case SDL_DROPFILE:
        gesture_interrupt(app);
        app->typing.active = false;
        document_open(app, event->drop.file);
        break;
    case SDL_QUIT:
        command_run(app, (struct command){DO_QUIT});
        break;
    default:
        break;
    }
}
