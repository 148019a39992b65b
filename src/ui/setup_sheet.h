/* The sheet that asks how a file is to be read. */
#ifndef BROADSIDE_SETUP_SHEET_H
#define BROADSIDE_SETUP_SHEET_H

#include "file_setup.h"
#include "widgets.h"

void setup_sheet_lay_out(struct widgets *widgets, SDL_FRect window, const struct file_setup *setup,
                         float *scroll);

#endif
