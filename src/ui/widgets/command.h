/* A request to change the app. Widgets and key bindings hold them, and command_run runs them. */
#ifndef BROADSIDE_COMMAND_H
#define BROADSIDE_COMMAND_H

#include "canvas.h"

enum action {
    DO_NOTHING,
#define ACTION(name, traits) name,
#include "action_list.h"
#undef ACTION
    ACTION_COUNT
};

struct command {
    enum action action;
    int which;
    double value;
    vec2s at; /* in points, on the screen */
    const char *text;
};

#endif
