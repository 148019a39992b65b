/* Keeps a timeline: chooses its page, and sails ahead of the ship to mark the salvos. */
#ifndef BROADSIDE_LOOKAHEAD_H
#define BROADSIDE_LOOKAHEAD_H

#include "checkpoints.h"
#include "timeline.h"

struct lookahead {
    struct timeline timeline;
    int64_t next_tick;
    struct batteries batteries;
};

/* Starts again, on the page that holds `tick`. */
void lookahead_restart(struct lookahead *lookahead, const struct planned_scene *planned,
                       const struct checkpoints *checkpoints, int64_t tick);

/* The same, but only if that is another page. */
void lookahead_follow(struct lookahead *lookahead, const struct planned_scene *planned,
                      const struct checkpoints *checkpoints, int64_t tick);

/* Keeps the marks before an edit, and looks ahead from it. */
void lookahead_note_edit(struct lookahead *lookahead, const struct voyage *edit);

/* Looks ahead for a small part of a frame. */
void lookahead_advance(struct lookahead *lookahead, const struct planned_scene *planned,
                       const struct checkpoints *checkpoints);

#endif
