/* The top of a program: gaps, courses and mounts. */
#ifndef BROADSIDE_PROGRAM_TUNING_H
#define BROADSIDE_PROGRAM_TUNING_H

#include "program_writer.h"

void write_tuning(struct program_writer *writer);

#endif
