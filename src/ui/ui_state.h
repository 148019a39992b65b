/* What the window's controls show. They only read it. */
#ifndef BROADSIDE_UI_STATE_H
#define BROADSIDE_UI_STATE_H

#include "camera_control.h"
#include "document.h"
#include "layout.h"
#include "playback.h"
#include "replay.h"
#include "saving.h"
#include "thing.h"

struct ui_state {
    struct layout layout;
    bool water_only, in_browser, by_finger;
    const struct document *document;
    const struct recovery *recovery;
    const struct playback *playback;
    const struct planned_scene *nimble; /* playback_nimble, with Compare on; or NULL */
    const struct log_player *log;       /* NULL unless a log is shown */
    const struct camera_control *camera_control;
    unsigned overlays;
    int ship, unit, gunner, mount; /* as in the workspace */
    struct unit_set group;
    enum use use;
    struct thing selected;
    double selected_height;
};

static inline const struct scene *ui_state_scene(const struct ui_state *state) {
    return &playback_planned_scene(state->playback)->scene;
}

/* NULL unless a log is shown. */
static inline const struct replay *ui_state_replay(const struct ui_state *state) {
    return state->log ? state->log->replay : NULL;
}

static inline const struct moment *ui_state_moment(const struct ui_state *state) {
    return state->log ? &state->log->moment : playback_moment(state->playback);
}

static inline const struct timeline *ui_state_timeline(const struct ui_state *state) {
    return state->log ? &state->log->timeline : playback_timeline(state->playback);
}

static inline const struct route *ui_state_route(const struct ui_state *state) {
    return planned_route(playback_planned_scene(state->playback), state->unit,
                         ui_state_moment(state)->tick);
}

static inline const struct plan *ui_state_plan(const struct ui_state *state) {
    return ui_state_route(state)->plan;
}

#endif
