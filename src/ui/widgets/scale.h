/* What a slider's travel means. It covers the useful part of a range; typing reaches the rest. */
#ifndef BROADSIDE_SCALE_H
#define BROADSIDE_SCALE_H

#include <stdbool.h>

struct scale {
    double least, most;
    enum { SPACING_EVEN, SPACING_LOGARITHMIC } spacing;
    bool is_whole;
    bool has_notch; /* the far left stands for `notch`, a value off the scale */
    double notch;
};

/* Between a value and its place on the slider, from 0 to 1. Values come out round. */
float scale_share(struct scale scale, double value);
double scale_value(struct scale scale, double share);

/* To the second significant figure of `magnitude`, which is above 0. */
double two_figures(double value, double magnitude);

#endif
