/* From fingers to gestures and commands. One finger is the left button, or scrolls a list. On the
 * water, two pan and zoom, and three orbit. */
#ifndef BROADSIDE_TOUCH_H
#define BROADSIDE_TOUCH_H

#include "gestures.h"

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

void touch_handle(struct touch *touch, struct gesture *gesture, struct app *app,
                  const SDL_TouchFingerEvent *event);

/* Takes back what the fingers were doing, and ignores them until they land again. */
void touch_cancel(struct touch *touch, struct gesture *gesture, struct app *app);

#endif
