/* Commands about a game's log that is being replayed. */
#ifndef BROADSIDE_LOG_COMMANDS_H
#define BROADSIDE_LOG_COMMANDS_H

#include "app.h"

/* What a command comes to while a log is open, since a log cannot be edited. */
struct command command_over_log(struct app *app, struct command command);

/* The track of the unit on show. The caller frees it, after planned_free. NULL after a problem. */
struct planned_scene *log_plan_track(const struct opened_log *log, struct problem *problem);

#endif
