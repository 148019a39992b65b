#include "driver.h"

#include "document.h"
#include "frame.h"
#include "input.h"

#include <unistd.h>

struct app *app;

static Uint32 buttons;
static SDL_Point pointer;

static void launch(void) {
    struct problem problem;
    const SDL_Point size = {1280, 720};
    app = app_create(screen_make(size, size, 1), &problem);
    require(app, "%s", problem.text);
    struct scene_reading reading = {.scene = scene_default()};
    document_adopt(app, &reading, NULL, true);
    recovery_start(&app->recovery, "./");
    buttons = 0;
    pass_time(1);
}

int driver_start(void **state) {
    const int status = scratch_enter(state);
    launch();
    return status;
}

int driver_stop(void **state) {
    app_destroy(app);
    return scratch_leave(state);
}

void relaunch(void) {
    press_key(SDLK_q, KMOD_LCTRL);
    app_destroy(app);
    launch();
}

static void send(SDL_Event event) {
    input_handle(app, &event);
}

void drop_file(const char *path) {
    char name[PATH_SIZE];
    snprintf(name, sizeof name, "%s", path);
    send((SDL_Event){.drop = {.type = SDL_DROPFILE, .file = name}});
}

void open_text(const char *json) {
    put_text("opened.json", json);
    drop_file("opened.json");
    require(!app->message.line.text[0], "%s", app->message.line.text);
    press_key(SDLK_SPACE, 0);
    pass_time(1);
}

void pass_time(double seconds) {
    struct problem problem;
    app_advance(app, seconds);
    require(frame_draw(app, &problem), "%s", problem.text);
    document_keep_if_due(app);
}

void hold_modifiers(Uint16 modifiers) {
    send((SDL_Event){.key = {.type = modifiers ? SDL_KEYDOWN : SDL_KEYUP,
                             .keysym = {.sym = SDLK_LSHIFT, .mod = modifiers}}});
}

void press_key(SDL_Keycode key, Uint16 modifiers) {
    send((SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {.sym = key, .mod = modifiers}}});
    send((SDL_Event){.key = {.type = SDL_KEYUP, .keysym = {.sym = key}}});
    app_settle(app);
}

void type_text(const char *text) {
    SDL_Event event = {.text = {.type = SDL_TEXTINPUT}};
    snprintf(event.text.text, sizeof event.text.text, "%s", text);
    send(event);
}

void move_to(vec2s at) {
    pointer = (SDL_Point){(int)lroundf(at.x), (int)lroundf(at.y)};
    send((SDL_Event){
        .motion = {.type = SDL_MOUSEMOTION, .state = buttons, .x = pointer.x, .y = pointer.y}});
}

static void send_button(Uint32 type, Uint8 button) {
    send((SDL_Event){.button = {.type = type, .button = button, .x = pointer.x, .y = pointer.y}});
    app_settle(app);
}

void press_at(vec2s at, Uint8 button) {
    move_to(at);
    buttons |= 1U << (button - 1);
    send_button(SDL_MOUSEBUTTONDOWN, button);
}

void release(Uint8 button) {
    buttons &= ~(1U << (button - 1));
    send_button(SDL_MOUSEBUTTONUP, button);
}

void forget_buttons(void) {
    buttons = 0;
}

void click_at(vec2s at, Uint8 button) {
    press_at(at, button);
    release(button);
}

void drag(vec2s from, vec2s to, Uint8 button) {
    press_at(from, button);
    for (int i = 1; i <= 10; i++) {
        move_to(glms_vec2_lerp(from, to, (float)i / 10));
    }
    release(button);
}

void turn_wheel(float notches) {
    send((SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .preciseY = notches}});
}

void window_event(Uint8 change) {
    send((SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = change}});
}

vec2s on_screen(vec3s point) {
    const struct lens lens = app_lens(app);
    vec2s at;
    require(lens_project(&lens, point, &at), "the point is out of view");
    return at;
}

const struct widget *find_widget(const char *label) {
    frame_lay_out(app);
    for (size_t i = 0; i < app->widgets.count; i++) {
        if (strcmp(app->widgets.at[i].label.text, label) == 0) {
            return &app->widgets.at[i];
        }
    }
    return NULL;
}

SDL_FRect box_of(const char *label) {
    const struct widget *widget = find_widget(label);
    require(widget, "no widget is labelled \"%s\"", label);
    return widget->box;
}

void click_widget(const char *label) {
    click_at(rect_center(box_of(label)), SDL_BUTTON_LEFT);
}

uint64_t fingerprint(void) {
    return scene_fingerprint(&app->scene);
}
