/* Everything that the window knows. It needs no display, so `render` and the tests use it too. */
#ifndef BROADSIDE_APP_H
#define BROADSIDE_APP_H

#include "drags.h"
#include "system.h"
#include "ui.h"
#include "viewer.h"
#include "world.h"

/* An edit that is still in hand. It becomes one step of undo when it ends. */
struct drag {
    enum drag_kind {
        DRAG_NONE,
        DRAG_CONTROL,
        DRAG_TIME,
        DRAG_SKETCH,
        DRAG_MOVE,
        DRAG_LIFT,
        DRAG_ARC,
        DRAG_SHORE
    } kind;
    struct sketch sketch;
    struct drag_move drag_move;
    struct arc_drag arc;
    struct shore shore;
    unsigned shown_for_sketch; /* overlays that a drawing has turned on */
    bool wants_seek;           /* a scrub needs only the pointer's latest place, once a frame */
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
