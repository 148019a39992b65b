/* From a pointer's press, motions and release to commands. It reads the app, and changes it only by
 * running those. Places are in points. */
#ifndef BROADSIDE_GESTURES_H
#define BROADSIDE_GESTURES_H

#include "app.h"

enum gesture_kind {
    GESTURE_NONE,
    GESTURE_PRESS, /* not yet a click or a drag */
    GESTURE_DRAG,  /* of an edit, which the app holds */
    GESTURE_PAN,
    GESTURE_ORBIT,
    GESTURE_WIDGET
};

enum { MAX_EARLY_PLACES = 64 };

struct press {
    vec2s at;
    Uint8 button;
    Uint16 modifiers;
    bool repeats; /* it comes soon after the last, and near it, as in a double click */
};

struct gesture {
    enum gesture_kind kind;
    struct press press;
    vec2s last;
    float travel; /* the farthest that it has been from the press */
    struct thing thing;
    vec2s early[MAX_EARLY_PLACES]; /* the stroke so far, should the press become one */
    size_t early_count;

    /* The last press that was acted on, and its control, if any. They outlast the gesture. */
    vec2s control_at;
    struct widget control;
};

void gesture_press(struct gesture *gesture, struct app *app, struct press press);
void gesture_move(struct gesture *gesture, struct app *app, vec2s to, Uint16 modifiers);
void gesture_release(struct gesture *gesture, struct app *app);

/* For a release that will never come: keeps a drag's work, and forgets a press. */
void gesture_interrupt(struct gesture *gesture, struct app *app);

/* Takes a drag's work back, and forgets a press. */
void gesture_cancel(struct gesture *gesture, struct app *app);

#endif
