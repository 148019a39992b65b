/* A number being typed over a control's value. */
#ifndef BROADSIDE_TYPING_H
#define BROADSIDE_TYPING_H

#include "command.h"

struct typing {
    bool active;
    int control;
    struct text_box box;
};

/* Starts from the present value, selected. */
void typing_begin(struct typing *typing, int control, double value);

/* Whether the text is other than it began, and so is to be read. */
bool typing_has_changed(const struct typing *typing);
bool typing_read(const struct typing *typing, double *value, struct problem *problem);

#endif
