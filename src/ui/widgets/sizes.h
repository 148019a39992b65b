/* Every size that depends on the tool in use, in points. */
#ifndef BROADSIDE_SIZES_H
#define BROADSIDE_SIZES_H

#include <stdbool.h>

struct sizes {
    float pitch;  /* the least from one control's middle to the next one's */
    float button; /* a button's height */
    float line;   /* the least height of a line of figures */
    float knob;   /* a slider's radius */
};

static inline const struct sizes *sizes_for(bool by_finger) {
    static const struct sizes FOR_MOUSE = {0, 22, 0, 4};
    static const struct sizes FOR_FINGER = {44, 40, 24, 7};
    return by_finger ? &FOR_FINGER : &FOR_MOUSE;
}

#endif
