#include "commands.h"

#include "document.h"
#include "edits.h"

static void set_height(struct app *app, double height) {
    const struct thing thing = app->selected;
    if (thing.kind == THING_NONE) {
        return;
    }
    vec3s point = thing_position(app, thing);
    if (point.y != (float)height) {
        point.y = (float)height;
        edit_move_held(app, thing, edit_take_hold(app, thing), point);
    }
}

static void nudge(struct app *app, enum field field, int step) {
    const struct scene *scene = &app->scene;
    const int value = (int)field_get(scene, field) + step;
    if (field == FIELD_ENGAGED) {
        /* Holding fire is one stop on the way round. */
        const int stops = (int)scene->target_count + 1;
        edit_set_field(app, field, (value + 1 + stops) % stops - 1);
    } else if (FIELDS[field].kind == KIND_WORD) {
        /* A mode that cannot take these points is passed over. */
        const int words = (int)FIELDS[field].most + 1;
        if (!edit_set_field(app, field, value % words)) {
            edit_set_field(app, field, (value + 1) % words);
        }
    } else {
        edit_set_field(app, field, SDL_clamp(value, FIELDS[field].least, FIELDS[field].most));
    }
    if (scene->mode != MODE_STROKE && (field == FIELD_TANGENTS || field == FIELD_MAX_WAYPOINTS)) {
        app_say(app, "Set for the next stroke that you draw. It has no effect in this mode.");
    }
}

static void step(struct app *app, int ticks) {
    app->paused = true;
    if (ticks > 0) {
        voyage_step(&app->voyage, &app->scene, &app->plan);
    } else {
        app_seek(app, app->voyage.tick - 1);
    }
}

static void escape(struct app *app) {
    if (app->gesture.kind != GESTURE_NONE) {
        gesture_cancel(app);
    } else if (app->help) {
        app->help = false;
    } else {
        edit_set_field(app, FIELD_ENGAGED, SETTING_NULL);
    }
}

/* Whether the command can run while a drag goes on. Any other ends the drag first. */
static bool suits_gesture(const struct app *app, struct command command) {
    switch (command.action) {
    case DO_SET:
    case DO_NUDGE:
        return command.which != FIELD_MODE;
    case DO_STEP:
    case DO_RESTART:
        return app->gesture.kind != GESTURE_DRAW;
    case DO_TOGGLE_OVERLAY:
    case DO_PAUSE:
    case DO_SCREENSHOT:
    case DO_ESCAPE:
        return true;
    default:
        return false;
    }
}

static void carry_out(struct app *app, struct command command) {
    switch (command.action) {
    case DO_NOTHING:
        break;
    case DO_SET:
        if (command.which == CONTROL_HEIGHT) {
            set_height(app, command.value);
        } else {
            edit_set_field(app, (enum field)command.which, command.value);
        }
        break;
    case DO_NUDGE:
        nudge(app, (enum field)command.which, (int)command.value);
        break;
    case DO_TOGGLE_OVERLAY:
        app->overlays ^= 1U << command.which;
        break;
    case DO_SET_VIEW:
        director_set_view(&app->director, (enum view)command.which);
        break;
    case DO_NEXT_VIEW:
        director_set_view(&app->director, (app->director.view + 1) % VIEW_COUNT);
        break;
    case DO_FRAME:
        director_frame(&app->director, app_viewport(app), &app->scene, &app->plan);
        break;
    case DO_ORBIT:
        director_orbit(&app->director, glms_vec2_scale(command.which == 0 ? xy(1, 0) : xy(0, 1),
                                                       (float)command.value));
        break;
    case DO_PAUSE:
        app->paused = !app->paused;
        break;
    case DO_STEP:
        step(app, command.which);
        break;
    case DO_RESTART:
        app_seek(app, 0);
        break;
    case DO_UNDO:
    case DO_REDO:
        edit_step_history(app, command.action == DO_UNDO ? -1 : 1);
        break;
    case DO_REMOVE_SELECTED:
        edit_remove(app, app->selected);
        break;
    case DO_OPEN_EXAMPLE:
        document_open_example(app, command.which);
        break;
    case DO_SAVE:
        document_save(app);
        break;
    case DO_EXPORT:
        document_export_trace(app);
        break;
    case DO_SCREENSHOT:
        document_screenshot(app);
        break;
    case DO_RESTORE:
        document_restore_offer(app);
        break;
    case DO_DISCARD:
        document_discard_offers(app, command.which);
        break;
    case DO_POSTPONE:
        app->recovery.offer.count = 0;
        break;
    case DO_DISMISS_MESSAGE:
        app_clear_message(app);
        break;
    case DO_DISMISS_ADVICE:
        app->advice_dismissed = true;
        break;
    case DO_ESCAPE:
        escape(app);
        break;
    case DO_HELP:
        app->help = !app->help;
        break;
    case DO_QUIT:
        document_keep(app, history_current(&app->history));
        app->quit = true;
        break;
    }
}

void command_run(struct app *app, struct command command) {
    if (!suits_gesture(app, command)) {
        gesture_interrupt(app);
    }
    app_settle(app);
    carry_out(app, command);
    if (app->gesture.kind == GESTURE_NONE) {
        edit_commit(app);
    }
}
