/* A unit's mounts, and aiming and firing them. */
#ifndef KEEL_ARMAMENT_H
#define KEEL_ARMAMENT_H

#include <keel/battery.h>
#include <keel/mount.h>

#include "../passage/sailing.h"

struct gun_limits {
    bool in_arc, in_range;
    double slack; /* what rounding can have done to the distance */
};

/* `off_centre` is the degrees between the target and the middle of the arc, at least 0. */
struct gun_limits keel_internal_judge_limits(struct xz gun, struct xz target, double off_centre,
                                             keel_guns guns);

/* A broadside's rule, for an aim point. `side` is that of the target itself. */
keel_hold keel_internal_hold(keel_pose ship, keel_side side, vec3s aim_point, keel_guns guns);

/* A mount's angles, as directions clockwise from +Z. */
struct gun_angles {
    struct xz bearing, half_arc;
};

/* Never changes once made. Its angles follow its mounts. */
struct armament {
    long users;
    size_t count;
    const struct gun_angles *angles;
    keel_mount mounts[];
};

keel_status keel_internal_check_mount(const keel_mount *mount);
keel_status keel_internal_arm(const keel_mount *mounts, size_t count, struct armament **armament);
keel_status keel_internal_arm_broadsides(struct armament **armament);
void keel_internal_drop_armament(struct armament *armament);

static inline vec3s velocity_of(const keel_passage *passage, const keel_motion *motion) {
    const double speed = smaller(motion->speed, FLT_MAX / 2);
    return passage->track ? xyz_rounded(xyz_scale(xyz_of(motion->pose.heading), speed))
                          : passage->velocity;
}

/* How far a unit can get: it is never faster than that, and does not jump before then. */
struct reach {
    double top_speed, steady_until;
};

static inline struct reach reach_of(const keel_passage *passage, double time) {
    return (struct reach){keel_internal_top_speed(passage, time),
                          keel_internal_next_jump(passage, time)};
}

/* What every mount of a unit shares, at one time. */
struct engagement {
    keel_pose hull;
    const keel_land *land;
    double time;
    const keel_passage *passage; /* the target's; NULL if it only has a steady velocity */
    const keel_motion *target;
    vec3s velocity; /* with no passage */
    struct reach own_reach, target_reach;
};

/* For an engagement that has a target. */
keel_status keel_internal_lead_target(vec3s gun, double shell_speed, keel_lead lead,
                                      const struct engagement *engagement,
                                      keel_intercept *intercept);

/* Where a loaded mount would fire, or why it would not. With no target, it says only that. */
keel_status keel_internal_aim(const keel_mount *mount, const struct engagement *engagement,
                              keel_shot *shot);

/* Makes it the shot of one of a unit's own mounts, which is loaded that far. */
static inline void mark_reload(keel_shot *shot, size_t mount, double loaded) {
    shot->mount = (int)mount;
    shot->state =
        shot->state == KEEL_MOUNT_READY && loaded < 1 ? KEEL_MOUNT_RELOADING : shot->state;
}

/* Fires each mount that bears and is loaded, and returns how many did. `step` is the time since it
 * last could have. Unless either unit is given an order, none can fire before *quiet_until. */
size_t keel_internal_fire(const struct armament *armament, keel_battery *batteries,
                          const struct engagement *engagement, double step, keel_shot *shots,
                          double *quiet_until);

#endif
