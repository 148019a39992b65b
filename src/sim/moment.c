#include "moment.h"

/* Times come out a hair above round numbers; that must not cost a tick. */
static const double HAIR = 1e-10;

double ticks_until(double seconds) {
    return fmax(ceil(seconds * (1 - HAIR) * TICKS_PER_SECOND), 0);
}

const char *battery_state_text(enum battery_state state) {
    static const char *const TEXTS[] = {
        [BATTERY_NO_TARGET] = "no target",   [BATTERY_OTHER_SIDE] = "other side",
        [BATTERY_OUT_OF_ARC] = "out of arc", [BATTERY_OUT_OF_RANGE] = "out of range",
        [BATTERY_CROSSING] = "crossing",     [BATTERY_UNCATCHABLE] = "can't be caught",
        [BATTERY_RELOADING] = "reloading",   [BATTERY_READY] = "ready"};
    return TEXTS[state];
}
