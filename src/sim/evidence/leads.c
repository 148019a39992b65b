#include "leads.h"

static double nearness_to_firing(const struct mount_moment *mount) {
    static const int RANKS[] = {
        [KEEL_MOUNT_READY] = 6,        [KEEL_MOUNT_RELOADING] = 6,  [KEEL_MOUNT_BEHIND_LAND] = 5,
        [KEEL_MOUNT_OUT_OF_RANGE] = 4, [KEEL_MOUNT_CROSSING] = 3,   [KEEL_MOUNT_OUT_OF_ARC] = 2,
        [KEEL_MOUNT_UNCATCHABLE] = 1,  [KEEL_MOUNT_OTHER_SIDE] = 0, [KEEL_MOUNT_NO_TARGET] = 0};
    return RANKS[mount->shot.state] + (mount_bears(mount) ? mount->loaded : 0);
}

const struct mount_moment *foremost_mount(const struct unit_moment *unit) {
    const struct mount_moment *best = unit->mounts;
    for (size_t i = 1; i < unit->mount_count; i++) {
        best = nearness_to_firing(&unit->mounts[i]) > nearness_to_firing(best) ? &unit->mounts[i]
                                                                               : best;
    }
    return best;
}

static vec3s foreseen(const keel_ship *target, double now, double ahead) {
    keel_motion motion = {0};
    keel_ship_forecast(target, now, now + ahead, &motion);
    return motion.pose.position;
}

struct leads leads_of(const struct planned_scene *planned, const struct moment *moment, int unit) {
    const keel_ship *target = planned->units[moment->units[unit].engaged]->ship;
    const int mount = foremost_mount(&moment->units[unit])->shot.mount;
    struct leads leads = {0};
    for (int lead = 0; lead < LEAD_COUNT; lead++) {
        const keel_intercept shot =
            shot_with_lead(planned, unit, mount, moment->tick, (keel_lead)lead);
        const vec3s there = foreseen(target, moment->seconds, shot.flight);
        leads.shots[lead] = shot;
        leads.misses[lead] = hypot((double)there.x - shot.aim.x, (double)there.z - shot.aim.z);
    }
    for (int i = 0; i < TRACK_POINTS; i++) {
        leads.track[i] = foreseen(target, moment->seconds,
                                  leads.shots[KEEL_LEAD_EXACT].flight * i / (TRACK_POINTS - 1));
    }
    return leads;
}
