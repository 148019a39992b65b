/* The list of unsaved work that earlier runs left. */
#ifndef BROADSIDE_OFFERS_H
#define BROADSIDE_OFFERS_H

#include "ui_state.h"
#include "widgets.h"

struct phrase offer_time(const struct offer *offer);
void offers_lay_out(struct widgets *widgets, const struct ui_state *state, float *scroll,
                    bool is_asking);

#endif
