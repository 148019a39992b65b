/* What the window's controls show. They only read it. */
#ifndef BROADSIDE_SHOWING_H
#define BROADSIDE_SHOWING_H

#include "director.h"
#include "document.h"
#include "layout.h"
#include "playback.h"
#include "recovery.h"
#include "thing.h"

struct showing {
    struct layout layout;
    bool water_only, in_browser, by_finger;
    const struct document *document;
    const struct recovery *recovery;
    const struct playback *playback;
    const struct director *director;
    unsigned overlays;
    int unit; /* whose course the panel tunes */
    struct thing selected;
    double selected_height;
};

static inline const struct scene *showing_scene(const struct showing *showing) {
    return &playback_chart(showing->playback)->scene;
}

/* NULL unless a log is shown. */
static inline const struct replay *showing_replay(const struct showing *showing) {
    return playback_chart(showing->playback)->replay;
}

static inline const struct plan *showing_plan(const struct showing *showing) {
    return chart_plan(playback_chart(showing->playback), showing->unit);
}

#endif
