/* A battery's reload, at an exact rate whatever the step. */
#ifndef KEEL_BATTERY_H
#define KEEL_BATTERY_H

#include <keel/base.h>

KEEL_BEGIN_DECLS

/* All zero is a loaded battery. */
typedef struct keel_battery {
    double loaded_at;
} keel_battery;

/* Fires if it is loaded at `now`. `step` is the time since the last frame: a battery that came
 * ready within it reloads from that moment, and one that has waited longer reloads from `now`.
 * It fires at most once at any one time, and never with a bad argument. */
KEEL_API bool keel_battery_fire(keel_battery *battery, double reload, double now, double step);

/* From 0 just after a salvo to exactly 1 when keel_battery_fire would fire; 0 for a bad argument.
 */
KEEL_API double keel_battery_loaded(keel_battery battery, double reload, double now);

KEEL_END_DECLS

#endif
