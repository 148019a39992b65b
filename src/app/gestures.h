/* What the pointer does, from a press to its release. Each gesture is one step of undo. */
#ifndef BROADSIDE_GESTURES_H
#define BROADSIDE_GESTURES_H

#include "widgets.h"
#include "world.h"

enum gesture_kind {
    GESTURE_NONE,
    GESTURE_PRESS, /* not yet a click or a drag */
    GESTURE_DRAW,
    GESTURE_MOVE,
    GESTURE_LIFT,
    GESTURE_PAN,
    GESTURE_ORBIT,
    GESTURE_WIDGET
};

enum { MOST_EARLY_POINTS = 64 };

struct gesture {
    enum gesture_kind kind;
    Uint8 button;
    bool repeats; /* the second press of a double click */
    Uint16 modifiers;
    vec2s pressed_at, last;
    struct thing thing;
    size_t held;
    vec3s start;                    /* where the thing was */
    vec2s grip;                     /* from the pointer to the thing, on screen */
    int64_t tick;                   /* to go back to, if a drawing is cancelled */
    bool on_water;                  /* the press was below the horizon */
    vec3s early[MOST_EARLY_POINTS]; /* the stroke so far, should the press become one */
    size_t early_count;
    struct widget widget;
    bool widget_is_behind; /* the pointer has moved since the widget last followed it */
};

static inline bool gesture_edits_the_water(const struct gesture *gesture) {
    return gesture->kind == GESTURE_DRAW || gesture->kind == GESTURE_MOVE ||
           gesture->kind == GESTURE_LIFT;
}

/* All at the app's pointer. */
void gesture_press(struct app *app, Uint8 button, bool repeats);
void gesture_move(struct app *app);
void gesture_release(struct app *app);

/* A dragged widget needs only the pointer's latest place, and following it may cost a plan or a
 * replay. So it follows here, once a frame, and not on every motion. */
void gesture_catch_up(struct app *app);

/* For a release that will never come: keeps a drag's work, and forgets a press. */
void gesture_interrupt(struct app *app);

/* Takes a drag's work back. */
void gesture_cancel(struct app *app);

#endif
