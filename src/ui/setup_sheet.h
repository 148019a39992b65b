/* The sheet that asks how a file is to be read. */
#ifndef BROADSIDE_SETUP_SHEET_H
#define BROADSIDE_SETUP_SHEET_H

#include "file_setup.h"
#include "widgets.h"

/* What DO_SET_UP sets, to its value. */
enum setup_part {
    SETUP_AXES,
    SETUP_UNITS,
    SETUP_SHOWS_COLUMNS,
    SETUP_PICKING,
    SETUP_ROLE,
    SETUP_CURVE /* an index of the paths, or -1 for the first curve as it is */
};

void setup_sheet_lay_out(struct widgets *widgets, SDL_FRect window, const struct file_setup *setup,
                         float *scroll);

#endif
