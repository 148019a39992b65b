/* From SDL's events to commands. */
#ifndef BROADSIDE_INPUT_H
#define BROADSIDE_INPUT_H

#include "touch.h"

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

/* Runs a command that comes from elsewhere, first ending a gesture that it does not suit. */
void input_run(struct input *input, struct app *app, struct command command);

/* For fingers that the system has taken over. What they were doing is taken back. */
void input_cancel_fingers(struct input *input, struct app *app);

/* For a release or a lift that will never come. A mouse's drag is kept, and a finger's is not. */
void input_interrupt(struct input *input, struct app *app);

#endif
