/* The commands that change the scene, or what is selected in it. */
#ifndef BROADSIDE_EDIT_COMMANDS_H
#define BROADSIDE_EDIT_COMMANDS_H

#include "app.h"

/* A thing as a command holds it, and back. */
struct command command_for_thing(enum action action, struct thing thing, vec2s at);
struct thing thing_of_command(struct command command);

#endif
