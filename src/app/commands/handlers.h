/* The function that carries out each action of action_list.h. */
#ifndef BROADSIDE_HANDLERS_H
#define BROADSIDE_HANDLERS_H

#include "actions.h"
#include "app.h"

#define MAYBE_UNUSED __attribute__((unused))

/* The app is settled first, unless the command suits a drag or REPEATS: those must not cost a plan
 * each. To refuse, a handler sets `problem`, which is then said in the window. */
#define HANDLER(action)                                                                            \
    void handle_##action(struct app *app, MAYBE_UNUSED struct command command,                     \
                         MAYBE_UNUSED struct problem *problem)

#define ACTION(name, traits) HANDLER(name);
#include "action_list.h"
#undef ACTION

#endif
