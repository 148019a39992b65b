#include "salvo.h"

#include <float.h>

size_t salvos_fire(const struct planned_scene *planned, int unit, int64_t tick,
                   keel_battery batteries[KEEL_MAX_MOUNTS], struct salvo salvos[KEEL_MAX_MOUNTS]) {
    const int engaged = planned_engaged(planned, unit, tick);
    if (engaged == NO_UNIT) {
        return 0;
    }
    const keel_target target = planned_target(planned, engaged);
    const double seconds = tick_seconds(tick);
    keel_shot shots[KEEL_MAX_MOUNTS];
    const size_t count = keel_ship_fire(planned->units[unit]->ship, batteries, seconds,
                                        tick_seconds(1), &target, shots);
    for (size_t i = 0; i < count; i++) {
        salvos[i] = (struct salvo){.tick = tick,
                                   .unit = unit,
                                   .target = engaged,
                                   .mount = shots[i].mount,
                                   .side = shots[i].side,
                                   .hull = planned_motion(planned, unit, seconds).pose,
                                   .from = shots[i].from,
                                   .off_bearing = shots[i].off_bearing,
                                   .shot = shots[i].intercept};
    }
    return count;
}

keel_intercept shot_with_lead(const struct planned_scene *planned, int unit, int mount,
                              int64_t tick, keel_lead lead) {
    const keel_target target = planned_target(planned, planned_engaged(planned, unit, tick));
    const double seconds = tick_seconds(tick);
    keel_mount gun = planned->units[unit]->mounts[mount];
    keel_shot shot;
    gun.lead = lead;
    keel_mount_aim(&gun, planned_motion(planned, unit, seconds).pose, &target, NULL, seconds,
                   &shot);
    return shot.intercept;
}

double shot_miss(const struct planned_scene *planned, int target, int64_t tick,
                 keel_intercept shot) {
    const double lands = fmin(tick_seconds(tick) + shot.flight, DBL_MAX);
    const vec3s position = planned_motion(planned, target, lands).pose.position;
    return hypot((double)position.x - shot.aim.x, (double)position.z - shot.aim.z);
}
