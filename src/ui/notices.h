/* Words over the water: the hint or caption, messages, and the offer of unsaved work. */
#ifndef BROADSIDE_NOTICES_H
#define BROADSIDE_NOTICES_H

#include "message.h"
#include "ui_state.h"
#include "widgets.h"

struct notices {
    struct message message;
    bool offers_postponed;
    unsigned closed_caption; /* one more than the id of the origin whose caption was closed */
    struct problem caption, offer, shown; /* the text of those cards, as last laid out */
};

void notices_lay_out(struct notices *notices, struct widgets *widgets,
                     const struct ui_state *state);

/* For a picture of the water alone, which has no words but a log's verdict. */
void notices_lay_out_picture(struct notices *notices, struct widgets *widgets,
                             const struct ui_state *state);

#endif
