#include "scale.h"

#include <math.h>

/* The share of the travel that the notch takes. */
static const double NOTCH = 0.05;

float scale_share(struct scale scale, double value) {
    if (scale.has_notch && value == scale.notch) {
        return 0;
    }
    const double held = fmin(fmax(value, scale.least), scale.most);
    const double share = scale.spacing == SPACING_EVEN
                             ? (held - scale.least) / (scale.most - scale.least)
                             : log(held / scale.least) / log(scale.most / scale.least);
    return (float)(scale.has_notch ? NOTCH + share * (1 - NOTCH) : share);
}

double two_figures(double value, double magnitude) {
    const double exponent = floor(log10(magnitude)) - 1;
    /* Dividing by a whole power of ten gives the double that the decimal stands for. */
    return exponent < 0 ? round(value * pow(10, -exponent)) / pow(10, -exponent)
                        : round(value / pow(10, exponent)) * pow(10, exponent);
}

double scale_value(struct scale scale, double share) {
    if (scale.has_notch && share < NOTCH * 0.6) {
        return scale.notch;
    }
    share = fmin(fmax(scale.has_notch ? (share - NOTCH) / (1 - NOTCH) : share, 0), 1);
    const bool even = scale.spacing == SPACING_EVEN;
    const double value = even ? scale.least + share * (scale.most - scale.least)
                              : scale.least * pow(scale.most / scale.least, share);
    if (scale.is_whole) {
        return round(value);
    }
    /* A scale that runs through zero sticks there a little. */
    if (scale.least < 0 && fabs(value) < scale.most / 40) {
        return 0;
    }
    return two_figures(value, even ? scale.most / 2 : value);
}
