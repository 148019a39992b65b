/* Everything that the window knows. It needs no display, so `render` and the tests use it too. */
#ifndef BROADSIDE_APP_H
#define BROADSIDE_APP_H

#include "system.h"
#include "ui.h"
#include "viewer.h"
#include "workspace.h"
#include "world.h"

/* In points: a stroke that stays within this of where it began is a click. */
#define SHORTEST_STROKE 16.0f

enum { MAX_TRAIL_POINTS = 2048 };

struct drag {
    enum drag_kind kind;
    struct grab grab; /* how one on the water began */

    struct sketch {
        int unit;
        int64_t began_at; /* where the clock goes back to, if it is cancelled */
        float ring_light; /* from 0 to 1, as the pointer nears the start of a ring */
        unsigned shown;   /* overlays that it has turned on */
        vec3s start;

        /* A unit is pressed off its centre. Until the pointer has left that circle, where it goes
         * is not yet the route. */
        vec2s center;
        float clearance;

        vec3s joint;       /* where a queued route sets off */
        float joint_reach; /* how near that the pointer must come, to begin the stroke afresh */
    } sketch;

    /* Of a target, an island, a waypoint or a handle. */
    struct move {
        struct thing thing;
        struct grip grip;     /* of the last two */
        size_t routes_before; /* of its unit's orders, which others may shift meanwhile */
        vec3s start, place;   /* where it was, and is */
        vec2s offset;         /* from the pointer to the thing, on the screen */
    } move;

    keel_mount gun; /* whose arc is dragged, as it was before */

    /* Where the pointer has been, where that does not go straight into the scene. */
    struct pointer_trail {
        vec3s points[MAX_TRAIL_POINTS];
        size_t count;
        vec2s last; /* on the screen */
    } trail;

    bool wants_seek; /* a scrub needs only the pointer's latest place, once a frame */
    double seek_share;
};

struct app {
    struct workspace workspace;
    struct drag drag;
    struct viewer viewer;
    struct ui ui;

    const struct page *page; /* NULL outside a browser */

    struct recovery recovery;
    double recovery_wait; /* seconds */
    bool quit;

    struct labels labels;
    struct canvas canvas;
};

/* It has an empty scene until a command opens one. NULL after a problem. */
struct app *app_create(struct screen screen, struct problem *problem);
void app_destroy(struct app *app);
void app_resize(struct app *app, struct screen screen);

static inline const struct scene *app_scene(const struct app *app) {
    return &app->workspace.document.scene;
}

static inline const struct planned_scene *app_planned(const struct app *app) {
    return playback_planned_scene(app->workspace.playback);
}

/* As the last finished edit left it. */
static inline const struct snapshot *app_snapshot(const struct app *app) {
    return history_current(&app->workspace.document.history);
}

/* Brings the playback up to date with the document. False if they disagree even so. */
bool app_settle(struct app *app);

/* What the view and the controls read, of a settled app. The world has nothing hovered. */
struct world app_world(const struct app *app);
struct ui_state app_ui_state(const struct app *app);

/* Brings the copy of a scene's unsaved work up to date. */
void app_keep(struct app *app, const struct snapshot *snapshot);

#define app_say(app, ...) message_say(&(app)->ui.notices.message, __VA_ARGS__)
/* With a button that undoes the edit in hand. Whatever that takes away is added to the words. */
#define app_say_undoable(app, ...)                                                                 \
    (app_say(app, __VA_ARGS__),                                                                    \
     message_offer_undo(&(app)->ui.notices.message, (app)->workspace.document.history.current))
#define app_complain(app, ...) message_complain(&(app)->ui.notices.message, __VA_ARGS__)

/* ---- One frame: time passes, then the water is drawn, and the controls over it ---- */

/* Runs the clock, the camera and the messages on, and keeps unsaved work when that is due. */
void frame_advance(struct app *app, double seconds);

/* Settles the app, and lists its widgets. */
void frame_lay_out(struct app *app);

/* Does that, then fills the app's canvas. */
bool frame_draw(struct app *app, struct problem *problem);

/* How long nothing on show will change without input: 0, some seconds, or HUGE_VAL. */
double frame_still_seconds(const struct app *app);

/* For the frame last laid out. */
SDL_SystemCursor frame_cursor(const struct app *app);
struct problem frame_title(const struct app *app);

#endif
