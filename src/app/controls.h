/* How the widgets answer the pointer and the keyboard, and what a slider's travel means. */
#ifndef BROADSIDE_CONTROLS_H
#define BROADSIDE_CONTROLS_H

#include "app.h"

double control_value(const struct app *app, int control);

/* Where the slider's knob is, from 0 to 1. */
float control_share(const struct app *app, int control);

void control_press(struct app *app, const struct widget *widget);
void control_drag(struct app *app, const struct widget *widget, vec2s to);

/* Typing over a slider's number. */
void typing_add(struct app *app, const char *text);
void typing_key(struct app *app, SDL_Keycode key);
void typing_finish(struct app *app);

#endif
