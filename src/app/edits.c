#include "edits.h"

#include "document.h"

#include <string.h>

void edit_commit(struct app *app) {
    if (!history_commit(&app->history, &app->scene, &app->origin)) {
        app_complain(app, "Out of memory: this edit cannot be undone.");
    }
}

void edit_revert(struct app *app) {
    const struct snapshot *snapshot = history_current(&app->history);
    if (!scene_copy(&app->scene, &snapshot->scene)) {
        app_complain(app, "Out of memory: cannot bring the scene back.");
        return;
    }
    app->origin = snapshot->origin;
    app_outdate(app, STALE_PLAN);
}

static void start_afresh(struct app *app, struct outlook outlook) {
    app->overlays = outlook.overlays;
    director_set_view(&app->director, outlook.view);
    app->selected = (struct thing){THING_NONE};
    app->advice_dismissed = false;
    app->voyage.distance = 0;
    app_outdate(app, STALE_PLAN);
    app_seek(app, 0);
    director_frame(&app->director, app_viewport(app), &app->scene, &app->plan);
}

void edit_step_history(struct app *app, int way) {
    if (!history_can_step(&app->history, way)) {
        app_say(app, "Nothing to %s.", way < 0 ? "undo" : "redo");
        return;
    }
    const struct snapshot *leaving = history_current(&app->history);
    history_note_outlook(&app->history, app_outlook(app));
    history_step(&app->history, way);
    edit_revert(app);
    app_clear_message(app);
    if (app->origin.id != leaving->origin.id) {
        document_keep(app, leaving);
        start_afresh(app, history_current(&app->history)->outlook);
    }
}

void edit_replace_scene(struct app *app, struct scene *scene, struct origin origin,
                        struct outlook outlook) {
    history_note_outlook(&app->history, app_outlook(app));
    app_clear_message(app);
    document_keep(app, history_current(&app->history));
    scene_free(&app->scene);
    app->scene = *scene;
    *scene = scene_default();
    app->origin = origin;
    app->origin.id = ++app->origins_made;
    app->paused = false;
    edit_commit(app);
    start_afresh(app, outlook);
}

static void keep_only_waypoints(struct app *app) {
    struct scene *scene = &app->scene;
    app_settle(app);
    if (scene->point_count > app->plan.waypoint_count) {
        app_say(app, "The waypoints are now the scene's points. Undo brings the stroke back.");
    }
    scene->point_count = app->plan.waypoint_count;
    for (size_t i = 0; i < scene->point_count; i++) {
        scene->points[i] = app->plan.waypoints[i];
    }
    scene->mode = MODE_WAYPOINTS;
    app_outdate(app, STALE_PLAN);
}

static bool fits_mode(struct app *app, int mode, size_t count) {
    if (mode_takes(mode, count)) {
        return true;
    }
    if (mode == MODE_BEZIER) {
        app_say(app, "A Bézier takes 2 to %d control points, not %zu.", MOST_CONTROL_POINTS, count);
    } else {
        app_say(app, "A %s takes up to %zu points.", mode == MODE_STROKE ? "stroke" : "chain",
                scene_most_points(mode));
    }
    return false;
}

static bool set_mode(struct app *app, int mode) {
    const bool leaves_stroke = app->scene.mode == MODE_STROKE;
    app_settle(app);
    if (!fits_mode(app, mode, leaves_stroke ? app->plan.waypoint_count : app->scene.point_count)) {
        return false;
    }
    if (leaves_stroke) {
        keep_only_waypoints(app);
    }
    app->scene.mode = mode;
    app_outdate(app, STALE_PLAN);
    return true;
}

static enum staleness staleness_of(enum field field) {
    switch (field) {
    case FIELD_CROWD:
        return FRESH;
    case FIELD_ENGAGED:
    case FIELD_ARC:
    case FIELD_RANGE:
    case FIELD_RELOAD:
        return STALE_GUNS;
    case FIELD_SPEED:
    case FIELD_AT_END:
        return STALE_VOYAGE;
    default:
        return STALE_PLAN;
    }
}

bool edit_set_field(struct app *app, enum field field, double value) {
    struct problem problem;
    if (!field_is_null(field, value) && !field_check(field, value, &problem)) {
        app_say(app, "%s", problem.text);
        return false;
    }
    if (field == FIELD_ENGAGED && value >= (double)app->scene.target_count) {
        return false;
    }
    if (value != field_get(&app->scene, field)) {
        if (field == FIELD_MODE) {
            return set_mode(app, (int)value);
        }
        field_set(&app->scene, field, value);
        app_outdate(app, staleness_of(field));
    }
    /* At once, not on the next tick, which in a paused window may never come. */
    if (field == FIELD_ENGAGED && app->gesture.kind != GESTURE_DRAW) {
        app_settle(app);
        voyage_fire(&app->voyage, &app->scene);
        app_outdate(app, STALE_GUNS);
    }
    return true;
}

static vec3s within_limits(vec3s point) {
    return glms_vec3_clamp(point, -(float)WORLD_LIMIT, (float)WORLD_LIMIT);
}

static void insert_point(struct app *app, size_t index, vec3s point) {
    struct scene *scene = &app->scene;
    if (!scene_reserve(scene, scene->point_count + 1)) {
        app_complain(app, "Out of memory: cannot add a point.");
        return;
    }
    memmove(scene->points + index + 1, scene->points + index,
            (scene->point_count++ - index) * sizeof point);
    scene->points[index] = within_limits(point);
    app_outdate(app, STALE_PLAN);
}

void edit_begin_stroke(struct app *app) {
    app->scene.mode = MODE_STROKE;
    app->scene.point_count = 0;
    /* An example may have hidden what a stroke needs, to show something else. */
    if (app->origin.example > 0) {
        app->overlays |= OVERLAY(STROKE) | OVERLAY(CHORD) | OVERLAY(HANDLES);
    }
    app->origin.example = 0;
    app->selected = (struct thing){THING_NONE};
    app_outdate(app, STALE_PLAN);
}

void edit_extend_stroke(struct app *app, vec3s point) {
    const size_t count = app->scene.point_count;
    const bool repeats =
        count > 0 && glms_vec3_eqv(app->scene.points[count - 1], within_limits(point));
    if (!repeats && fits_mode(app, MODE_STROKE, count + 1)) {
        insert_point(app, count, point);
    }
}

void edit_add_target(struct app *app, vec3s point) {
    struct scene *scene = &app->scene;
    if (scene->target_count == MOST_TARGETS) {
        app_say(app, "A scene takes up to %d targets. Right-click one to remove it.", MOST_TARGETS);
        return;
    }
    app->selected = (struct thing){THING_TARGET, scene->target_count};
    scene->targets[scene->target_count++] = within_limits(point);
    edit_set_field(app, FIELD_ENGAGED, (double)app->selected.index);
}

void edit_insert_waypoint(struct app *app, size_t index, vec3s point) {
    struct scene *scene = &app->scene;
    if (scene->mode == MODE_STROKE) {
        app_say(app, "Shift+click adds a point in Waypoints and Bézier modes. M changes the mode.");
        return;
    }
    app_settle(app);
    const bool appends = index >= app->plan.waypoint_count;
    if (scene->point_count == 0) {
        insert_point(app, 0, app->voyage.ship.position);
    }
    if (fits_mode(app, scene->mode, scene->point_count + 1)) {
        insert_point(app, appends ? scene->point_count : app->plan.picks[index].index, point);
        app_settle(app);
        app->selected =
            (struct thing){THING_WAYPOINT, appends ? app->plan.waypoint_count - 1 : index};
    }
}

vec3s thing_position(const struct app *app, struct thing thing) {
    return thing.kind == THING_TARGET ? app->scene.targets[thing.index]
                                      : app->plan.waypoints[thing.index];
}

size_t edit_take_hold(struct app *app, struct thing thing) {
    if (thing.kind == THING_TARGET) {
        return thing.index;
    }
    if (app->scene.mode == MODE_STROKE) {
        keep_only_waypoints(app);
        return thing.index;
    }
    return app->plan.picks[thing.index].index;
}

void edit_move_held(struct app *app, struct thing thing, size_t held, vec3s point) {
    const bool is_target = thing.kind == THING_TARGET;
    (is_target ? app->scene.targets : app->scene.points)[held] = within_limits(point);
    app_outdate(app, is_target ? STALE_GUNS : STALE_PLAN);
}

static void remove_target(struct app *app, size_t index) {
    struct scene *scene = &app->scene;
    memmove(scene->targets + index, scene->targets + index + 1,
            (--scene->target_count - index) * sizeof(vec3s));
    if (scene->engaged >= (int)index) {
        scene->engaged = scene->engaged == (int)index ? SETTING_NULL : scene->engaged - 1;
    }
    app_outdate(app, STALE_GUNS);
}

static void remove_waypoint(struct app *app, struct thing thing) {
    struct scene *scene = &app->scene;
    if (!fits_mode(app, scene->mode, scene->point_count - 1)) {
        return;
    }
    const size_t first = edit_take_hold(app, thing);
    /* A chain shows a run of repeats as one waypoint. */
    size_t end = first + 1;
    while (scene->mode == MODE_WAYPOINTS && end < scene->point_count &&
           glms_vec3_eqv(scene->points[end], scene->points[first])) {
        end++;
    }
    memmove(scene->points + first, scene->points + end, (scene->point_count - end) * sizeof(vec3s));
    scene->point_count -= end - first;
    app_outdate(app, STALE_PLAN);
}

void edit_remove(struct app *app, struct thing thing) {
    if (thing.kind == THING_TARGET) {
        remove_target(app, thing.index);
    } else if (thing.kind == THING_WAYPOINT) {
        remove_waypoint(app, thing);
    }
    app->selected = (struct thing){THING_NONE};
}
