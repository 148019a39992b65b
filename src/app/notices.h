/* Words over the water: the hint or caption, messages, and offers. */
#ifndef BROADSIDE_NOTICES_H
#define BROADSIDE_NOTICES_H

#include "app.h"

void notices_lay_out(struct app *app);

#endif
