#include "driver.h"

#include "examples.h"

struct app *app;
struct input input;

static Uint32 buttons;
static SDL_Point pointer;

static void launch(void) {
    struct problem problem;
    const SDL_Point size = {1280, 720};
    app = app_create(screen_make(size, size, 1), &problem);
    require(app, "%s", problem.text);
    input = (struct input){0};
    press_key(SDLK_n, KMOD_LCTRL);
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

void send_event(SDL_Event event) {
    input_handle(&input, app, &event);
}

void drop_file(const char *path) {
    char name[PATH_SIZE];
    snprintf(name, sizeof name, "%s", path);
    send_event((SDL_Event){.drop = {.type = SDL_DROPFILE, .file = name}});
}

void open_example(int number) {
    click_widget("Examples");
    if (!find_widget(EXAMPLES[number - 1].title)) {
        click_widget("Examples");
    }
    click_widget(EXAMPLES[number - 1].title);
}

void open_text(const char *json) {
    char *text = strdup(json);
    assert_non_null(text);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    put_text("opened.json", text);
    free(text);
    drop_file("opened.json");
    require(!MESSAGE[0], "%s", MESSAGE);
    press_key(SDLK_SPACE, 0);
    pass_time(1);
}

void pass_time(double seconds) {
    struct problem problem;
    frame_advance(app, seconds);
    require(frame_draw(app, &problem), "%s", problem.text);
}

void seek(int64_t tick) {
    app_settle(app);
    workspace_seek(&app->workspace, tick);
}

int engaged(void) {
    app_settle(app);
    return SHIP_NOW.engaged == NO_UNIT ? -1 : scene_number(&SCENE, SHIP_NOW.engaged);
}

uint64_t salvos_fired(void) {
    uint64_t count = SHIP_NOW.scores[GUNS.lead].landed;
    for (size_t i = 0; i < MOMENT.shell_count; i++) {
        count += !MOMENT.shells[i].landed;
    }
    return count;
}

void hold_modifiers(Uint16 modifiers) {
    send_event((SDL_Event){.key = {.type = modifiers ? SDL_KEYDOWN : SDL_KEYUP,
                                   .keysym = {.sym = SDLK_LSHIFT, .mod = modifiers}}});
}

void press_key(SDL_Keycode key, Uint16 modifiers) {
    send_event((SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {.sym = key, .mod = modifiers}}});
    send_event((SDL_Event){.key = {.type = SDL_KEYUP, .keysym = {.sym = key}}});
    app_settle(app);
}

void type_text(const char *text) {
    SDL_Event event = {.text = {.type = SDL_TEXTINPUT}};
    snprintf(event.text.text, sizeof event.text.text, "%s", text);
    send_event(event);
}

void move_to(vec2s at) {
    pointer = (SDL_Point){(int)lroundf(at.x), (int)lroundf(at.y)};
    send_event((SDL_Event){
        .motion = {.type = SDL_MOUSEMOTION, .state = buttons, .x = pointer.x, .y = pointer.y}});
}

static Uint8 clicks = 1;

static void send_button(Uint32 type, Uint8 button) {
    send_event((SDL_Event){
        .button = {
            .type = type, .button = button, .clicks = clicks, .x = pointer.x, .y = pointer.y}});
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

void click_again_at(vec2s at) {
    clicks = 2;
    click_at(at, LEFT);
    clicks = 1;
}

void drag(vec2s from, vec2s to, Uint8 button) {
    press_at(from, button);
    for (int i = 1; i <= 10; i++) {
        move_to(glms_vec2_lerp(from, to, (float)i / 10));
    }
    release(button);
}

void move_through(const vec2s *places, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const vec2s from = xy((float)pointer.x, (float)pointer.y);
        const int steps = 1 + (int)(glms_vec2_distance(from, places[i]) / 6);
        for (int step = 1; step <= steps; step++) {
            move_to(glms_vec2_lerp(from, places[i], (float)step / (float)steps));
        }
    }
}

void turn_wheel(float notches) {
    send_event((SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .preciseY = notches}});
}

void window_event(Uint8 change) {
    send_event((SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = change}});
}

vec2s on_screen(vec3s point) {
    const struct lens lens = viewer_lens(&app->viewer);
    vec2s at;
    require(lens_project(&lens, point, &at), "the point is out of view");
    return at;
}

const struct widget *find_widget(const char *label) {
    frame_lay_out(app);
    /* From the top down, as a sheet may repeat a label that lies under it. */
    for (size_t i = app->ui.widgets.count; i-- > 0;) {
        if (strcmp(app->ui.widgets.at[i].label.text, label) == 0) {
            return &app->ui.widgets.at[i];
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
    click_at(rect_center(box_of(label)), LEFT);
}

vec2s along(SDL_FRect box, float share) {
    return xy(box.x + box.w * share, rect_center(box).y);
}

const struct widget *order_mark(size_t number) {
    frame_lay_out(app);
    for (size_t i = 0; i < app->ui.widgets.count; i++) {
        if (app->ui.widgets.at[i].kind == WIDGET_MARK && number-- == 0) {
            return &app->ui.widgets.at[i];
        }
    }
    return NULL;
}

void unfold_panel(void) {
    static const char *const HEADINGS[] = {"1  SIMPLIFY", "2  CURVE", "3  SAIL", "4  FIRE", "SHOW"};
    const SDL_Point size = {1280, 1900};
    app_resize(app, screen_make(size, size, 1));
    for (size_t i = 0; i < LENGTH_OF(HEADINGS); i++) {
        if (find_widget(HEADINGS[i])->icon == ICON_RIGHT) {
            click_widget(HEADINGS[i]);
        }
    }
    frame_lay_out(app);
}

void type_into(const char *label, const char *text) {
    click_at(along(box_of(label), 1.2f), LEFT);
    type_text(text);
    press_key(SDLK_RETURN, 0);
}

uint64_t fingerprint(void) {
    return scene_fingerprint(&SCENE);
}

static Uint32 now;
static Uint32 between_events = 1000;

void use_device(int width, int height) {
    app_resize(app, screen_make((SDL_Point){width, height}, (SDL_Point){2 * width, 2 * height}, 1));
    window_event(SDL_WINDOWEVENT_SIZE_CHANGED);
    input_run(&input, app, COMMAND(DO_POINT, {POINTER_GONE, BY_FINGER}));
}

void send_finger(Uint32 type, SDL_FingerID id, vec2s at) {
    const vec2s share = glms_vec2_div(at, app->viewer.screen.size);
    now += between_events;
    send_event((SDL_Event){.tfinger = {.type = type,
                                       .timestamp = now,
                                       .fingerId = id,
                                       .x = share.x,
                                       .y = share.y,
                                       .windowID = 1}});
    app_settle(app);
}

void tap(vec2s at) {
    send_finger(SDL_FINGERDOWN, 7, at);
    send_finger(SDL_FINGERUP, 7, at);
}

void tap_widget(const char *label) {
    for (int page = 0; page < 5 && !find_widget(label) && find_widget("›"); page++) {
        tap(rect_center(box_of("›")));
    }
    tap(rect_center(box_of(label)));
}

void swipe_with(int count, const vec2s *from, const vec2s *to) {
    for (int i = 0; i < count; i++) {
        send_finger(SDL_FINGERDOWN, i, from[i]);
    }
    for (int step = 1; step <= 20; step++) {
        for (int i = 0; i < count; i++) {
            send_finger(SDL_FINGERMOTION, i, glms_vec2_lerp(from[i], to[i], (float)step / 20));
        }
    }
    for (int i = 0; i < count; i++) {
        send_finger(SDL_FINGERUP, i, to[i]);
    }
}

void swipe(vec2s from, vec2s to) {
    swipe_with(1, &from, &to);
}

void double_tap(vec2s at) {
    tap(at);
    between_events = 80;
    tap(xy(at.x + 3, at.y - 2));
    between_events = 1000;
}

/* Down the list and then up it, since the row may lie either way. */
static SDL_FRect swipe_to(const char *label, SDL_FRect view) {
    for (int i = 0; i < 120; i++) {
        const struct widget *widget = find_widget(label);
        if (widget && widget->box.y >= view.y && widget->box.y + widget->box.h <= view.y + view.h) {
            break;
        }
        const vec2s from = xy(view.x + 40, rect_center(view).y);
        swipe(from, xy(from.x, from.y + (i < 50 ? -40.0f : 40.0f)));
    }
    return box_of(label);
}

SDL_FRect find_setting(const char *label) {
    if (find_widget("Settings")) {
        tap_widget("Settings");
    }
    const SDL_FRect panel = app->viewer.layout.panel;
    return swipe_to(label, (SDL_FRect){panel.x, panel.y + HEADER_HEIGHT, panel.w,
                                       panel.h - HEADER_HEIGHT - PANEL_FOOT_HEIGHT});
}

void tap_example(int number) {
    tap_widget("Examples");
    const SDL_FRect first = box_of(EXAMPLES[0].title);
    tap(rect_center(
        swipe_to(EXAMPLES[number - 1].title,
                 (SDL_FRect){first.x, first.y, first.w, app->viewer.layout.window.h - first.y})));
}
