#include <keel/battery.h>

#include "../core/internal.h"

#include <float.h>

/* Reloads that add up to a frame's time come out a hair off it; that must not cost a frame. */
static double hair_at(double reload, double now) {
    return 1e-10 * smaller(reload, 1) + 1e-13 * fabs(now);
}

static bool is_usable(keel_battery battery, double reload, double now) {
    return isfinite(reload) && reload > 0 && isfinite(now) && !isnan(battery.loaded_at);
}

static bool is_loaded(keel_battery battery, double reload, double now) {
    return battery.loaded_at == 0 || battery.loaded_at <= now + hair_at(reload, now);
}

bool keel_battery_fire(keel_battery *battery, double reload, double now, double step) {
    if (!battery || !is_usable(*battery, reload, now) || !isfinite(step) || step < 0 ||
        !is_loaded(*battery, reload, now)) {
        return false;
    }
    const double hair = hair_at(reload, now);
    const double waited = now - battery->loaded_at;
    /* A wait as long as the reload would bank a salvo, and one of a hair is only rounding. */
    const bool keeps_time =
        battery->loaded_at != 0 && waited > hair && waited < smaller(step, reload) - 2 * hair;
    const double next = larger((keeps_time ? battery->loaded_at : now) + reload, now + 2 * hair);
    battery->loaded_at = next == 0 ? DBL_MIN : next;
    return true;
}

double keel_battery_loaded(keel_battery battery, double reload, double now) {
    if (!is_usable(battery, reload, now)) {
        return 0;
    }
    return is_loaded(battery, reload, now)
               ? 1
               : clamped(1 - (battery.loaded_at - now) / reload, 0, 1 - DBL_EPSILON);
}
