#include "app.h"

#include <stdlib.h>

static const double MESSAGE_SECONDS = 5;
/* Longer than this is a suspended machine, not a slow frame. */
static const double LONGEST_FRAME = 10;
/* A replay keeps this much of the time since the ship stopped. */
static const double MOST_TICKS_MOORED = 60 * TICKS_PER_SECOND;

/* Well inside what a double counts exactly. */
static const double LAST_TICK = 1e14;

struct app *app_create(struct screen screen, struct problem *problem) {
    struct app *app = calloc(1, sizeof *app);
    if (!app) {
        problem_set(problem, "out of memory");
        return NULL;
    }
    app->scene = scene_default();
    app->stale = STALE_PLAN;
    app->director = director_default();
    app->overlays = DEFAULT_OVERLAYS;
    app->screen = screen;
    if (!canvas_begin(&app->canvas, screen.scale, problem)) {
        app_destroy(app);
        return NULL;
    }
    return app;
}

void app_destroy(struct app *app) {
    if (app) {
        recovery_stop(&app->recovery);
        scene_free(&app->scene);
        history_free(&app->history);
        plan_free(&app->plan);
        canvas_free(&app->canvas);
        free(app);
    }
}

struct screen screen_make(SDL_Point window, SDL_Point output, float zoom) {
    const vec2s size = xy((float)SDL_max(window.x, 1) / zoom, (float)SDL_max(window.y, 1) / zoom);
    return (struct screen){size, output, (float)SDL_max(output.x, 1) / size.x, zoom};
}

SDL_FRect app_viewport(const struct app *app) {
    const vec2s size = app->screen.size;
    return app->screen.water_only
               ? (SDL_FRect){0, 0, size.x, size.y}
               : (SDL_FRect){0, 0, fmaxf(size.x - PANEL_WIDTH, 32), fmaxf(size.y - BAR_HEIGHT, 32)};
}

void app_resize(struct app *app, struct screen screen) {
    const SDL_FRect before = app_viewport(app);
    app->screen = screen;
    director_resize(&app->director, before, app_viewport(app));
}

struct lens app_lens(const struct app *app) {
    return lens_make(director_camera(&app->director), app_viewport(app));
}

struct outlook app_outlook(const struct app *app) {
    return (struct outlook){app->overlays, app->director.view};
}

struct problem *app_message(struct app *app, bool is_error) {
    app->message.is_error = is_error;
    app->message.seconds_left = MESSAGE_SECONDS;
    return &app->message.line;
}

void app_clear_message(struct app *app) {
    app->message.line.text[0] = '\0';
}

void app_outdate(struct app *app, enum staleness stale) {
    app->stale = SDL_max(app->stale, stale);
}

/* When the route or the speed changes, the ship keeps its distance along the route. */
static int64_t tick_of_same_place(const struct app *app) {
    const struct voyage *voyage = &app->voyage;
    const double length = app->plan.length;
    const double distance = fmin(voyage->distance, length);
    const bool returning = voyage->returning && app->scene.at_end == AT_END_PINGPONG;
    double tick =
        round((returning ? 2 * length - distance : distance) * TICKS_PER_SECOND / app->scene.speed);
    if (app->scene.at_end == AT_END_STOP && distance == length) {
        tick = voyage_ticks_to_end(&app->scene, &app->plan) +
               SDL_clamp((double)voyage->tick - app->arrival, 0, MOST_TICKS_MOORED);
    }
    return (int64_t)fmin(tick, LAST_TICK);
}

static void replay(struct app *app) {
    if (app->gesture.kind == GESTURE_DRAW) {
        voyage_moor(&app->voyage, &app->scene, &app->plan);
    } else {
        voyage_seek(&app->voyage, &app->scene, &app->plan, tick_of_same_place(app));
    }
    app->arrival = voyage_ticks_to_end(&app->scene, &app->plan);
    timeline_reset(&app->timeline, &app->scene, &app->plan, app->voyage.tick);
}

void app_settle(struct app *app) {
    struct problem problem;
    if (app->stale == STALE_PLAN && !plan_build(&app->plan, &app->scene, &problem)) {
        /* The old plan indexes points that may be gone. */
        plan_free(&app->plan);
        app->plan = (struct plan){0};
        app_complain(app, "%s", problem.text);
    }
    if (app->stale >= STALE_VOYAGE) {
        replay(app);
    } else if (app->stale == STALE_GUNS) {
        voyage_observe(&app->voyage, &app->scene, &app->plan);
        timeline_branch(&app->timeline, &app->voyage);
    }
    app->stale = FRESH;
    const size_t selectable =
        app->selected.kind == THING_TARGET ? app->scene.target_count : app->plan.waypoint_count;
    if (app->selected.index >= selectable) {
        app->selected = (struct thing){THING_NONE};
    }
}

void app_seek(struct app *app, int64_t tick) {
    app_settle(app);
    voyage_seek(&app->voyage, &app->scene, &app->plan, SDL_max(tick, 0));
    timeline_note_seek(&app->timeline, &app->scene, &app->plan, app->voyage.tick);
    app->owed_ticks = 0;
    app->director.chase_moving = true;
}

static bool clock_runs(const struct app *app) {
    const struct gesture *gesture = &app->gesture;
    const bool scrubbing = gesture->kind == GESTURE_WIDGET && gesture->widget.kind == WIDGET_TRACK;
    return !app->paused && gesture->kind != GESTURE_DRAW && !scrubbing;
}

void app_advance(struct app *app, double seconds) {
    gesture_catch_up(app);
    app_settle(app);
    if (clock_runs(app)) {
        app->owed_ticks += fmin(seconds, LONGEST_FRAME) * TICKS_PER_SECOND;
        /* Frames that add up to a whole tick must not fall short of it by rounding. */
        while (app->owed_ticks > 1 - 1e-6) {
            voyage_step(&app->voyage, &app->scene, &app->plan);
            app->owed_ticks--;
        }
    }
    timeline_advance(&app->timeline, &app->scene, &app->plan, &app->voyage);
    /* The water must hold still under a hand that is working on it. */
    if (!gesture_edits_the_water(&app->gesture)) {
        director_advance(&app->director, &app->scene, &app->plan, &app->voyage, seconds);
    }
    app->recovery_wait -= seconds;
    app->message.seconds_left -= seconds;
    if (!app->message.is_error && app->message.seconds_left <= 0) {
        app_clear_message(app);
    }
}

double app_still_seconds(const struct app *app) {
    if (clock_runs(app) || app->stale != FRESH || director_is_moving(&app->director) ||
        !timeline_is_complete(&app->timeline)) {
        return 0;
    }
    const bool fading = app->message.line.text[0] && !app->message.is_error;
    const bool behind = recovery_is_behind(&app->recovery, history_current(&app->history));
    return fmax(
        fmin(fading ? app->message.seconds_left : HUGE_VAL, behind ? app->recovery_wait : HUGE_VAL),
        0);
}
