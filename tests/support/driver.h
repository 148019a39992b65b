/* Works the app as a user does: by SDL's events, through its real input path. */
#ifndef TESTS_DRIVER_H
#define TESTS_DRIVER_H

#include "app.h"
#include "samples.h"
#include "scratch.h"

#define APP_TEST(name) cmocka_unit_test_setup_teardown(name, driver_start, driver_stop)

/* A 1280 by 720 window on an empty scene, which keeps unsaved work in the scratch folder. */
extern struct app *app;

int driver_start(void **state);
int driver_stop(void **state);

/* Quits, as the window does, and starts again. */
void relaunch(void);

/* Opens a scene, pauses, and lets the camera arrive. */
void open_text(const char *json);
void drop_file(const char *path);

/* Runs the clock, and draws a frame. */
void pass_time(double seconds);

void hold_modifiers(Uint16 modifiers);
void press_key(SDL_Keycode key, Uint16 modifiers);
void type_text(const char *text);
void move_to(vec2s at);
void press_at(vec2s at, Uint8 button);
void release(Uint8 button);
void forget_buttons(void);
void click_at(vec2s at, Uint8 button);
void drag(vec2s from, vec2s to, Uint8 button);
void turn_wheel(float notches);
void window_event(Uint8 change);

vec2s on_screen(vec3s point);

/* By its label, as last laid out. NULL if there is none. */
const struct widget *find_widget(const char *label);
SDL_FRect box_of(const char *label);
void click_widget(const char *label);

uint64_t fingerprint(void);

#endif
