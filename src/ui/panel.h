/* The panel: a section for each stage, with its rarer controls folded away. */
#ifndef BROADSIDE_PANEL_H
#define BROADSIDE_PANEL_H

#include "controls.h"
#include "ui_state.h"

#define PANEL_FOOT_HEIGHT 28.0f

struct panel {
    unsigned unfolded; /* a bit for each section */
    float scroll;
    bool is_open; /* where it is stacked below the water */
};

void panel_lay_out(struct panel *panel, struct widgets *widgets, const struct ui_state *state,
                   const struct typing *typing);

/* Unfolds just the sections that would hide a setting which shapes this scene. */
void panel_reveal(struct panel *panel, const struct scene *scene);

#endif
