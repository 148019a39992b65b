/* Works the app as a user does: by SDL's events, through its real input path. */
#ifndef TESTS_DRIVER_H
#define TESTS_DRIVER_H

#include "app.h"
#include "input.h"
#include "samples.h"
#include "scene.h"
#include "scratch.h"

#define APP_TEST(name) cmocka_unit_test_setup_teardown(name, driver_start, driver_stop)

/* A 1280 by 720 window on an empty scene, which keeps unsaved work in the scratch folder. */
extern struct app *app;
extern struct input input;

enum { LEFT = SDL_BUTTON_LEFT, MIDDLE = SDL_BUTTON_MIDDLE, RIGHT = SDL_BUTTON_RIGHT };

#define SCENE (app->workspace.document.scene)
#define GUNS (SCENE.units[scene_ship(&SCENE, 0)])
#define SHIP (GUNS.course)
#define TARGET_ID(number) scene_target(&SCENE, number)
#define TARGET(number) (SCENE.units[TARGET_ID(number)])
#define PLAN (*workspace_plan(&app->workspace)->keel)
#define MOMENT (*workspace_moment(&app->workspace))
#define SHIP_NOW (MOMENT.units[scene_ship(&SCENE, 0)])
#define TARGET_NOW(number) (MOMENT.units[TARGET_ID(number)])
#define MESSAGE (app->ui.notices.message.line.text)

#define assert_seen_at(point, expected)                                                            \
    assert_near(glms_vec2_distance(on_screen(point), expected), 0, 0.75)

int driver_start(void **state);
int driver_stop(void **state);

/* Quits, as the window does, and starts again. */
void relaunch(void);

/* Opens a scene, pauses, and lets the camera arrive. Single quotes stand for double ones. */
void open_text(const char *json);
void open_example(int number);
void drop_file(const char *path);

/* Runs the clock, and draws a frame. */
void pass_time(double seconds);

void seek(int64_t tick);

/* The number of the first ship's target at the present tick, or -1. */
int engaged(void);

/* Those that have landed, and those in the air. */
uint64_t salvos_fired(void);

/* Sends an event, and leaves the app unsettled. */
void send_event(SDL_Event event);

void hold_modifiers(Uint16 modifiers);
void press_key(SDL_Keycode key, Uint16 modifiers);
void type_text(const char *text);
void move_to(vec2s at);
void press_at(vec2s at, Uint8 button);
void release(Uint8 button);
void forget_buttons(void);
void click_at(vec2s at, Uint8 button);

/* Soon enough after the last for SDL to count a double click. */
void click_again_at(vec2s at);
void drag(vec2s from, vec2s to, Uint8 button);

/* Moves on to each place in turn, a few pixels at a time. */
void move_through(const vec2s *places, size_t count);
void turn_wheel(float notches);
void window_event(Uint8 change);

vec2s on_screen(vec3s point);

/* By its label, as last laid out. NULL if there is none. */
const struct widget *find_widget(const char *label);
SDL_FRect box_of(const char *label);
void click_widget(const char *label);
vec2s along(SDL_FRect box, float share);

/* A diamond of the timeline, from the left. NULL past the last. */
const struct widget *order_mark(size_t number);

/* Unfolds every section of the panel, in a window tall enough for that. */
void unfold_panel(void);

/* Over the number beside the slider of that label. */
void type_into(const char *label, const char *text);

uint64_t fingerprint(void);

/* A screen of that size in points, with two pixels to each, whose page says it is for fingers. */
void use_device(int width, int height);

/* Each comes a second after the last, by the events' own clock. */
void send_finger(Uint32 type, SDL_FingerID id, vec2s at);

void tap(vec2s at);
void double_tap(vec2s at);

/* Turns the strip of buttons on until it is there. */
void tap_widget(const char *label);

/* All land, move together and lift. */
void swipe_with(int count, const vec2s *from, const vec2s *to);
void swipe(vec2s from, vec2s to);

/* Opens the settings if need be, and swipes until the whole of that control is in sight. */
SDL_FRect find_setting(const char *label);

void tap_example(int number);

#endif
