/* From SDL's events to commands. Places are in points. */
#ifndef BROADSIDE_INPUT_H
#define BROADSIDE_INPUT_H

#include "app.h"

/* Ctrl, or on macOS Cmd too. */
bool holds_control(Uint16 modifiers);

/* ---- Gestures: a pointer's press, motions and release, which act only by commands ---- */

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
    struct thing clicked; /* by the last gesture, if that was a click */
};

void gesture_press(struct gesture *gesture, struct app *app, struct press press);
void gesture_move(struct gesture *gesture, struct app *app, vec2s to, Uint16 modifiers);
void gesture_release(struct gesture *gesture, struct app *app);

/* For a release that will never come: keeps a drag's work, and forgets a press. */
void gesture_interrupt(struct gesture *gesture, struct app *app);

/* Takes a drag's work back, and forgets a press. */
void gesture_cancel(struct gesture *gesture, struct app *app);

/* ---- Fingers: one is the left button, or scrolls a list; two pan and zoom; three orbit ---- */

enum { MAX_FINGERS = 3 };

enum touch_kind {
    TOUCH_CONTROL, /* a tap, a scroll or a slide, once the finger shows which */
    TOUCH_WATER,   /* pressed, and not yet moved */
    TOUCH_DRAG,    /* the gesture follows the finger */
    TOUCH_SCROLL,
    TOUCH_CAMERA,
    TOUCH_SPENT /* nothing more, until all have lifted */
};

/* Starts zeroed. The rest means nothing while `count` is 0. */
struct touch {
    size_t count;
    struct finger {
        SDL_FingerID id;
        vec2s at;
    } fingers[MAX_FINGERS];
    enum touch_kind kind;
    vec2s start;          /* of the first finger */
    vec2s aim;            /* the same, or a place on the control that it just missed */
    enum widget_kind hit; /* that control's kind */
    float start_scroll;
    vec2s screen_size; /* when the first finger landed */
    bool repeats;      /* it is the second of a double tap */
    Uint32 lifted_at;  /* in SDL's milliseconds. This and `start` outlast the fingers. */
};

/* ---- Events ---- */

/* Starts zeroed. */
struct input {
    struct gesture gesture;
    struct touch touch;
    vec2s last_click;
    Uint16 modifiers;
    bool key_was_bound; /* so that the text which that key also sends is no second command */
};

/* A dropped file's name stays the caller's to free. */
void input_handle(struct input *input, struct app *app, const SDL_Event *event);

void input_finger(struct input *input, struct app *app, const SDL_TouchFingerEvent *event);

/* Runs a command that comes from elsewhere, first ending a gesture that it does not suit. */
void input_run(struct input *input, struct app *app, struct command command);

/* For fingers that the system has taken over. What they were doing is taken back. */
void input_cancel_fingers(struct input *input, struct app *app);

/* For a release or a lift that will never come. A mouse's drag is kept, and a finger's is not. */
void input_interrupt(struct input *input, struct app *app);

#endif
