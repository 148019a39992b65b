/* Keeps a timeline: chooses its page, and sails ahead of the ship to mark the salvos. */
#ifndef BROADSIDE_SCOUT_H
#define BROADSIDE_SCOUT_H

#include "checkpoints.h"
#include "timeline.h"

struct scout {
    struct timeline timeline;
    int64_t next_tick;
    struct batteries batteries;
};

/* Starts again, on the page that holds `tick`. */
void scout_restart(struct scout *scout, const struct chart *chart,
                   const struct checkpoints *checkpoints, int64_t tick);

/* The same, but only if that is another page. */
void scout_follow(struct scout *scout, const struct chart *chart,
                  const struct checkpoints *checkpoints, int64_t tick);

/* Keeps the marks before an edit, and looks ahead from it. */
void scout_note_edit(struct scout *scout, const struct voyage *edit);

/* Looks ahead for a small part of a frame. */
void scout_advance(struct scout *scout, const struct chart *chart,
                   const struct checkpoints *checkpoints);

#endif
