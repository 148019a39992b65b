/* What the keys and the controls ask for. */
#ifndef BROADSIDE_COMMANDS_H
#define BROADSIDE_COMMANDS_H

#include "fields.h"

struct app;

enum action {
    DO_NOTHING,
    DO_SET,   /* `which` control, to `value` */
    DO_NUDGE, /* `which` field, by `value`; words and targets go round */
    DO_TOGGLE_OVERLAY,
    DO_SET_VIEW,
    DO_NEXT_VIEW,
    DO_FRAME,
    DO_ORBIT, /* along screen axis `which`, by `value` points */
    DO_PAUSE,
    DO_STEP, /* `which` ticks */
    DO_RESTART,
    DO_UNDO,
    DO_REDO,
    DO_REMOVE_SELECTED,
    DO_OPEN_EXAMPLE,
    DO_SAVE,
    DO_EXPORT,
    DO_SCREENSHOT,
    DO_RESTORE,
    DO_DISCARD, /* `which` scenes on offer */
    DO_POSTPONE,
    DO_DISMISS_MESSAGE,
    DO_DISMISS_ADVICE,
    DO_ESCAPE,
    DO_HELP,
    DO_QUIT
};

/* A control is a field of the scene, or this: the height of what is selected. */
enum { CONTROL_HEIGHT = FIELD_COUNT };

struct command {
    enum action action;
    int which;
    double value;
};

void command_run(struct app *app, struct command command);

#endif
