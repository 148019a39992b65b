#include "keys.h"

#include "overlays.h"

enum { PLAIN = 0, CONTROL = 1, SHIFT = 2, ALT = 4 };
enum { ONCE, REPEATS };

struct key {
    SDL_Keycode code;
    int chord;
    struct command command;
    int repeats;
};

static const struct key BINDINGS[] = {
    {SDLK_SPACE, PLAIN, {DO_PAUSE}},
    {SDLK_PERIOD, PLAIN, {DO_STEP, 1}, REPEATS},
    {SDLK_COMMA, PLAIN, {DO_STEP, -1}, REPEATS},
    {SDLK_r, PLAIN, {DO_RESTART}},
    {SDLK_n, PLAIN, {DO_NEXT_WRONG_ROW, 1}, REPEATS},
    {SDLK_n, SHIFT, {DO_NEXT_WRONG_ROW, -1}, REPEATS},
    {SDLK_PAGEDOWN, PLAIN, {DO_NEXT_WRONG_ROW, 1, 1}, REPEATS},
    {SDLK_PAGEUP, PLAIN, {DO_NEXT_WRONG_ROW, -1, 1}, REPEATS},
    {SDLK_LEFTBRACKET, PLAIN, {DO_NUDGE, FIELD_MAX_WAYPOINTS, -1}, REPEATS},
    {SDLK_RIGHTBRACKET, PLAIN, {DO_NUDGE, FIELD_MAX_WAYPOINTS, 1}, REPEATS},
    {SDLK_f, PLAIN, {DO_NUDGE, FIELD_TANGENTS, 1}},
    {SDLK_m, PLAIN, {DO_NUDGE, FIELD_MODE, 1}},
    {SDLK_t, PLAIN, {DO_NUDGE, FIELD_ENGAGED, 1}},
    {SDLK_s, PLAIN, {DO_STOP}},
    {SDLK_a, PLAIN, {DO_ADD_SHIP}},
    {SDLK_i, PLAIN, {DO_ARM_ISLAND}},
    {SDLK_l, PLAIN, {DO_NUDGE, FIELD_LEAD, 1}},
    {SDLK_v, PLAIN, {DO_NEXT_VIEW}},
    {SDLK_c, PLAIN, {DO_TOGGLE_OVERLAY, .value = SHOW_COMPARE}},
    {SDLK_HOME, PLAIN, {DO_FRAME}},
    {SDLK_LEFT, PLAIN, {DO_ORBIT, .at = {{14, 0}}}, REPEATS},
    {SDLK_RIGHT, PLAIN, {DO_ORBIT, .at = {{-14, 0}}}, REPEATS},
    {SDLK_UP, PLAIN, {DO_ORBIT, .at = {{0, 10}}}, REPEATS},
    {SDLK_DOWN, PLAIN, {DO_ORBIT, .at = {{0, -10}}}, REPEATS},
    {SDLK_DELETE, PLAIN, {DO_REMOVE_SELECTED}},
    {SDLK_BACKSPACE, PLAIN, {DO_REMOVE_SELECTED}},
    {SDLK_z, CONTROL, {DO_UNDO}, REPEATS},
    {SDLK_z, CONTROL | SHIFT, {DO_REDO}, REPEATS},
    {SDLK_y, CONTROL, {DO_REDO}, REPEATS},
    {SDLK_s, CONTROL, {DO_SAVE}},
    {SDLK_n, CONTROL, {DO_NEW}},
    {SDLK_o, CONTROL, {DO_CHOOSE_FILE, PURPOSE_OPEN}},
    {SDLK_s, CONTROL | SHIFT, {DO_CHOOSE_FILE, PURPOSE_SAVE}},
    {SDLK_e, CONTROL | SHIFT, {DO_CHOOSE_FILE, PURPOSE_EXPORT}},
    {SDLK_e, CONTROL, {DO_EXPORT_TRACE}},
    {SDLK_0, PLAIN, {DO_SHOW_SHEET, SHEET_EXAMPLES}},
    {SDLK_F12, PLAIN, {DO_SCREENSHOT}},
    {SDLK_ESCAPE, PLAIN, {DO_ESCAPE}},
    {SDLK_h, PLAIN, {DO_SHOW_SHEET, SHEET_HELP}},
    {SDLK_F1, PLAIN, {DO_SHOW_SHEET, SHEET_HELP}},
    {SDLK_QUESTION, PLAIN, {DO_SHOW_SHEET, SHEET_HELP}},
    {SDLK_q, CONTROL, {DO_QUIT}},
};

static const struct key TYPING_BINDINGS[] = {
    {SDLK_RETURN, PLAIN, {DO_ACCEPT}},
    {SDLK_KP_ENTER, PLAIN, {DO_ACCEPT}},
    {SDLK_TAB, PLAIN, {DO_NEXT_BOX, 1}, REPEATS},
    {SDLK_TAB, SHIFT, {DO_NEXT_BOX, -1}, REPEATS},
    {SDLK_ESCAPE, PLAIN, {DO_ESCAPE}},
    {SDLK_LEFT, PLAIN, {DO_EDIT_TEXT, TEXT_LEFT}, REPEATS},
    {SDLK_RIGHT, PLAIN, {DO_EDIT_TEXT, TEXT_RIGHT}, REPEATS},
    {SDLK_HOME, PLAIN, {DO_EDIT_TEXT, TEXT_HOME}},
    {SDLK_END, PLAIN, {DO_EDIT_TEXT, TEXT_END}},
    {SDLK_BACKSPACE, PLAIN, {DO_EDIT_TEXT, TEXT_ERASE}, REPEATS},
    {SDLK_BACKSPACE, SHIFT, {DO_EDIT_TEXT, TEXT_ERASE}, REPEATS},
    {SDLK_DELETE, PLAIN, {DO_EDIT_TEXT, TEXT_DELETE}, REPEATS},
    {SDLK_a, CONTROL, {DO_EDIT_TEXT, TEXT_SELECT}},
    {SDLK_v, CONTROL, {DO_TYPE}},
    {SDLK_UP, PLAIN, {DO_STEP_ENTRY, -1}, REPEATS},
    {SDLK_DOWN, PLAIN, {DO_STEP_ENTRY, 1}, REPEATS},
    {SDLK_UP, ALT, {DO_LEAVE_FOLDER}},
};

static struct binding find(const struct key *keys, size_t count, SDL_Keycode code, int chord) {
    for (size_t i = 0; i < count; i++) {
        if (keys[i].code == code && keys[i].chord == chord) {
            return (struct binding){keys[i].command, keys[i].repeats};
        }
    }
    return (struct binding){0};
}

static struct binding binding_of(SDL_Keycode code, int chord) {
    return chord == PLAIN && code >= SDLK_1 && code <= SDLK_9
               ? (struct binding){{DO_OPEN_EXAMPLE, code - SDLK_0}}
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

struct binding key_binding(SDL_Keysym key, bool is_typing) {
    const SDL_Keycode code =
        is_of_another_script(key.sym) || layout_lacks_latin() ? code_by_place(key) : key.sym;
    /* Esc cancels a drag, whatever keys the drag needs held. */
    const int chord = code == SDLK_ESCAPE ? PLAIN : chord_of(key.mod);
    if (!is_typing) {
        return binding_of(code, chord);
    }
    const struct binding editing = find(TYPING_BINDINGS, COUNT_OF(TYPING_BINDINGS), code, chord);
    return editing.command.action == DO_NOTHING && chord & CONTROL ? binding_of(code, chord)
                                                                   : editing;
}

struct command text_binding(const char *text) {
    return binding_of(SDL_tolower((Uint8)text[0]), PLAIN).command;
}
