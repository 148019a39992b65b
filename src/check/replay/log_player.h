/* Plays a replay: its clock, and the same moment and timeline that a voyage gives. */
#ifndef BROADSIDE_LOG_PLAYER_H
#define BROADSIDE_LOG_PLAYER_H

#include "moment.h"
#include "replay.h"
#include "timeline.h"

/* The ids, in the moment, of the unit on show and of its target. */
enum { LOGGED_UNIT, LOGGED_TARGET };

struct log_player {
    const struct replay *replay; /* NULL unless a log is shown */
    double seconds;              /* a log's rows need not fall on ticks */
    size_t row;                  /* the last one at or before then */
    struct moment moment;
    struct timeline timeline; /* its marks are the wrong rows, by the side that the game gave */
};

/* From the first row of the track on show. */
void log_player_start(struct log_player *player, const struct replay *replay);

/* Sides are always one row's own. With `glides`, places move on towards the next row, so that a
 * sparse log plays smoothly. */
void log_player_seek(struct log_player *player, double seconds, bool glides);

/* One row back if `way` is -1, or on if it is 1. */
void log_player_step(struct log_player *player, int way);

#endif
