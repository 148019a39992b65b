/* How a file carries out its list of actions in command.h. It has a handler for each, and then says
 * ITS_ACTIONS(RUN_PLAIN, RUN_WITH), which does not compile if one is missing. */
#ifndef BROADSIDE_HANDLERS_H
#define BROADSIDE_HANDLERS_H

#include "app.h"

#define MAYBE_UNUSED __attribute__((unused))

/* The app is settled first, unless the command suits a drag or REPEATS: those must not cost a plan
 * each. To refuse, a handler sets `problem`, which is then said in the window, and what it had done
 * to the scene is taken back. */
#define HANDLER(name)                                                                              \
    static void handle_##name(struct app *app, MAYBE_UNUSED struct problem *problem)
#define HANDLER_OF(name, parameter)                                                                \
    static void handle_##name(struct app *app, parameter, MAYBE_UNUSED struct problem *problem)

#define RUNNER(name)                                                                               \
    void run_##name(struct app *app, MAYBE_UNUSED struct command command, struct problem *problem)
#define RUN_PLAIN(name, traits)                                                                    \
    RUNNER(name) {                                                                                 \
        (handle_##name)(app, problem);                                                             \
    }
#define RUN_WITH(name, traits, type)                                                               \
    RUNNER(name) {                                                                                 \
        _Generic(handle_##name, void (*)(struct app *, type, struct problem *)                     \
                 : handle_##name)(app, command.name, problem);                                     \
    }

#define DECLARE_RUNNER(name, ...) RUNNER(name);
ALL_ACTIONS(DECLARE_RUNNER, DECLARE_RUNNER)

static inline struct scene *edited_scene(struct app *app) {
    return document_edit(&app->workspace.document);
}

void take_edit_back(struct app *app);

/* Says why, in the panel's words. */
void refuse(struct app *app, struct problem *problem);

/* The pointer is plain again, and the words that asked for its use go. */
void end_use(struct app *app);

/* For the selected ships, from now on. */
void order_speed(struct app *app, double speed, struct problem *problem);
void order_out_of_line(struct app *app, struct problem *problem);

/* Of what is selected. */
void set_height(struct app *app, float height, struct problem *problem);

/* Takes the drag's work back. */
void drag_cancel(struct app *app);

#endif
