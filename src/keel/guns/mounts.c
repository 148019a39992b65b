/* Mounts: making a set of them, aiming one, and firing a unit's. */
#include "../land/shore.h"
#include "armament.h"

keel_mount keel_mount_default(double bearing) {
    const keel_gunnery gunnery = keel_gunnery_default();
    return (keel_mount){.bearing = bearing,
                        .arc = gunnery.guns.arc,
                        .range = gunnery.guns.range,
                        .reload = 1,
                        .shell_speed = gunnery.shell_speed,
                        .lead = gunnery.lead};
}

keel_mount keel_mount_broadside(keel_side side) {
    keel_mount mount = keel_mount_default(side == KEEL_LEFT ? -90 : 90);
    mount.is_broadside = true;
    return mount;
}

const char *keel_mount_state_text(keel_mount_state state) {
    static const char *const TEXTS[] = {
        [KEEL_MOUNT_NO_TARGET] = "no target",       [KEEL_MOUNT_READY] = "ready",
        [KEEL_MOUNT_RELOADING] = "reloading",       [KEEL_MOUNT_OUT_OF_ARC] = "out of arc",
        [KEEL_MOUNT_OUT_OF_RANGE] = "out of range", [KEEL_MOUNT_UNCATCHABLE] = "can't be caught",
        [KEEL_MOUNT_BEHIND_LAND] = "behind land",   [KEEL_MOUNT_OTHER_SIDE] = "other side",
        [KEEL_MOUNT_CROSSING] = "crossing",         [KEEL_MOUNT_TOO_NEAR] = "too near"};
    return (unsigned)state < sizeof TEXTS / sizeof TEXTS[0] ? TEXTS[state] : "unknown";
}

keel_status keel_internal_check_mount(const keel_mount *mount) {
    const double values[] = {mount->bearing, mount->arc,    mount->right,       mount->forward,
                             mount->range,   mount->reload, mount->shell_speed, mount->min_range};
    for (size_t i = 0; i < sizeof values / sizeof values[0]; i++) {
        if (!isfinite(values[i])) {
            return KEEL_ERROR_NOT_FINITE;
        }
    }
    if (larger(fabs(mount->right), fabs(mount->forward)) > KEEL_MAX_COORDINATE) {
        return KEEL_ERROR_TOO_LARGE;
    }
    const bool can_be_broadside =
        fabs(mount->bearing) == 90 && mount->arc <= 180 && mount->right == 0 && mount->forward == 0;
    return mount->arc > 0 && mount->arc <= 360 && mount->range > 0 && mount->reload > 0 &&
                   mount->shell_speed > 0 && mount->min_range >= 0 &&
                   (unsigned)mount->lead <= KEEL_LEAD_EXACT &&
                   (can_be_broadside || !mount->is_broadside)
               ? KEEL_OK
               : KEEL_ERROR_ARGUMENT;
}

static struct gun_angles angles_of(const keel_mount *mount) {
    return (struct gun_angles){direction_of(mount->bearing), direction_of(mount->arc / 2)};
}

keel_status keel_internal_arm(const keel_mount *mounts, size_t count, struct armament **armament) {
    keel_status status =
        count <= KEEL_MAX_MOUNTS && (mounts || count == 0) ? KEEL_OK : KEEL_ERROR_ARGUMENT;
    for (size_t i = 0; status == KEEL_OK && i < count; i++) {
        status = keel_internal_check_mount(&mounts[i]);
    }
    const size_t each = sizeof(keel_mount) + sizeof(struct gun_angles);
    struct armament *made =
        status == KEEL_OK ? keel_internal_allocate(sizeof *made + count * each) : NULL;
    if (!made) {
        return status == KEEL_OK ? KEEL_ERROR_NO_MEMORY : status;
    }
    struct gun_angles *angles = (struct gun_angles *)(made->mounts + count);
    *made = (struct armament){1, count, angles};
    for (size_t i = 0; i < count; i++) {
        made->mounts[i] = mounts[i];
        angles[i] = angles_of(&mounts[i]);
    }
    keel_internal_drop_armament(*armament);
    *armament = made;
    return KEEL_OK;
}

keel_status keel_internal_arm_broadsides(struct armament **armament) {
    const keel_mount both[] = {keel_mount_broadside(KEEL_LEFT), keel_mount_broadside(KEEL_RIGHT)};
    return keel_internal_arm(both, 2, armament);
}

void keel_internal_drop_armament(struct armament *armament) {
    if (armament && keel_internal_drop_user(&armament->users)) {
        keel_internal_free(armament);
    }
}

/* The bow, a unit vector on the ground, turned clockwise by a direction. */
static struct xz from_bow(struct xz bow, struct xz direction) {
    return xz_turned(bow, direction.z, -direction.x);
}

static vec3s place_of_mount(const keel_mount *mount, keel_pose hull) {
    if (mount->right == 0 && mount->forward == 0) {
        return hull.position;
    }
    const struct xz offset =
        from_bow(xz_unit(xz_of(hull.heading)), (struct xz){mount->right, mount->forward});
    vec3s place = xz_rounded(xz_step(xz_of(hull.position), offset, 1));
    place.y = hull.position.y;
    return place;
}

static bool is_on_other_side(const keel_mount *mount, keel_side side) {
    return mount->is_broadside && side == (mount->bearing < 0 ? KEEL_RIGHT : KEEL_LEFT);
}

/* What a mount has worked out, which serves the next if that stands and leads alike. */
struct lead_so_far {
    const keel_mount *mount;
    keel_intercept intercept;
    bool has_looked, is_blocked; /* for land */
};

static bool leads_alike(const keel_mount *a, const keel_mount *b) {
    return a->right == b->right && a->forward == b->forward && a->shell_speed == b->shell_speed &&
           a->lead == b->lead;
}

static keel_mount_state state_of_shot(const keel_mount *mount, const struct engagement *engagement,
                                      struct lead_so_far *known, const keel_shot *shot) {
    static const keel_mount_state STATES[] = {[KEEL_HOLD_NONE] = KEEL_MOUNT_READY,
                                              [KEEL_HOLD_OUT_OF_ARC] = KEEL_MOUNT_OUT_OF_ARC,
                                              [KEEL_HOLD_OUT_OF_RANGE] = KEEL_MOUNT_OUT_OF_RANGE,
                                              [KEEL_HOLD_CROSSING] = KEEL_MOUNT_CROSSING,
                                              [KEEL_HOLD_UNCATCHABLE] = KEEL_MOUNT_UNCATCHABLE};
    const keel_guns guns = {mount->arc, mount->range};
    const struct xz from = xz_of(shot->from);
    const struct xz aim = xz_of(shot->intercept.aim);
    const struct gun_limits limits =
        keel_internal_judge_limits(from, aim, fabs(shot->off_bearing), guns);
    const keel_mount_state state =
        mount->is_broadside
            ? STATES[keel_internal_hold(engagement->hull, shot->side, shot->intercept.aim, guns)]
        : !limits.in_arc   ? KEEL_MOUNT_OUT_OF_ARC
        : !limits.in_range ? KEEL_MOUNT_OUT_OF_RANGE
                           : KEEL_MOUNT_READY;
    if (state != KEEL_MOUNT_READY || shot->distance + limits.slack < mount->min_range) {
        return state != KEEL_MOUNT_READY ? state : KEEL_MOUNT_TOO_NEAR;
    }
    if (!known->has_looked) {
        known->has_looked = true;
        known->is_blocked = keel_internal_line_is_blocked(engagement->land, from, aim,
                                                          xz_of(engagement->hull.position),
                                                          xz_of(engagement->target->pose.position));
    }
    return known->is_blocked ? KEEL_MOUNT_BEHIND_LAND : KEEL_MOUNT_READY;
}

/* The angle from the mount's own direction to the point is atan2(cross, dot), with no wrapping. */
static keel_status aim_mount(const keel_mount *mount, struct xz bearing,
                             const struct engagement *engagement, struct lead_so_far *known,
                             keel_shot *shot) {
    const keel_pose hull = engagement->hull;
    *shot = (keel_shot){.state = KEEL_MOUNT_NO_TARGET, .from = place_of_mount(mount, hull)};
    if (!engagement->target) {
        return KEEL_OK;
    }
    const vec3s target = engagement->target->pose.position;
    shot->side = keel_side_beyond_rounding(hull, target);
    shot->state = KEEL_MOUNT_UNCATCHABLE;
    if (!known->mount || !leads_alike(known->mount, mount)) {
        const keel_status status =
            shot->side == KEEL_SIDE_ERROR
                ? KEEL_ERROR_NOT_FINITE
                : keel_internal_lead_target(shot->from, mount->shell_speed, mount->lead, engagement,
                                            &shot->intercept);
        if (status != KEEL_OK) {
            return status;
        }
        *known = (struct lead_so_far){mount, shot->intercept};
    }
    shot->intercept = known->intercept;
    const struct xz way =
        xz_between(shot->from, shot->intercept.found ? shot->intercept.aim : target);
    const struct xz own = from_bow(xz_unit(xz_of(hull.heading)), bearing);
    shot->distance = xz_length(way);
    shot->off_bearing = shot->distance > 0 ? xz_angle(way, own) * DEGREES_PER_RADIAN : 0;
    shot->state = is_on_other_side(mount, shot->side) ? KEEL_MOUNT_OTHER_SIDE
                  : shot->intercept.found ? state_of_shot(mount, engagement, known, shot)
                                          : KEEL_MOUNT_UNCATCHABLE;
    return KEEL_OK;
}

keel_status keel_internal_aim(const keel_mount *mount, const struct engagement *engagement,
                              keel_shot *shot) {
    return aim_mount(mount, direction_of(mount->bearing), engagement, &(struct lead_so_far){0},
                     shot);
}

/* The target as the hull's centre sees it. */
struct sight_line {
    struct xz bow, way;
    double distance;
    double margin; /* far more than any rounding */
};

/* Aiming costs ten times as much as this, which settles most frames: the time until which a mount
 * surely cannot fire, or minus infinity if it may now.
 *
 * A shell of speed c that lands in range r flies for r / c seconds at most; and against a target of
 * speed v < c at a distance d, for d / (c - v) at most. The aim point is no farther from the target
 * than that can sail meanwhile. So if a disc of that radius is out of range or arc, so is the aim.
 */
static double surely_quiet_until(const keel_mount *mount, const struct gun_angles *angles,
                                 const struct engagement *engagement,
                                 const struct sight_line *sight) {
    const struct reach target = engagement->target_reach;
    const double speed = target.top_speed * 1.001;
    const double offset = fabs(mount->right) + fabs(mount->forward) + sight->margin;
    const double range = mount->range * 1.001;
    const double longest = (range + sight->margin) / mount->shell_speed;
    if (!(engagement->time + longest < target.steady_until)) {
        return -HUGE_VAL;
    }
    const double beyond = sight->distance - range - offset - speed * longest;
    if (beyond > 0) {
        const double closing = speed + engagement->own_reach.top_speed * 1.001;
        return smaller(engagement->time + beyond / closing,
                       smaller(target.steady_until - longest, engagement->own_reach.steady_until));
    }
    const double flight =
        speed < mount->shell_speed
            ? smaller(longest, (sight->distance + offset) / (mount->shell_speed - speed))
            : longest;
    const struct xz own = from_bow(sight->bow, angles->bearing);
    const double outside = fabs(xz_cross(sight->way, own)) * angles->half_arc.z -
                           xz_dot(sight->way, own) * angles->half_arc.x;
    return outside > offset + speed * flight ? engagement->time : -HUGE_VAL;
}

size_t keel_internal_fire(const struct armament *armament, keel_battery *batteries,
                          const struct engagement *engagement, double step, keel_shot *shots,
                          double *quiet_until) {
    const double time = engagement->time;
    const struct xz at = xz_of(engagement->hull.position);
    struct sight_line sight = {xz_unit(xz_of(engagement->hull.heading)),
                               xz_sub(xz_of(engagement->target->pose.position), at)};
    sight.distance = xz_length(sight.way);
    sight.margin = 1e-4 * (sight.distance + fabs(at.x) + fabs(at.z));
    const bool is_still = engagement->own_reach.top_speed + engagement->target_reach.top_speed == 0;
    struct lead_so_far known = {0};
    size_t count = 0;
    *quiet_until = HUGE_VAL;
    for (size_t i = 0; i < armament->count; i++) {
        const keel_mount *mount = &armament->mounts[i];
        keel_battery *battery = &batteries[i];
        double quiet = battery->loaded_at - 1e-9 * (1 + fabs(battery->loaded_at));
        if (battery->loaded_at == 0 || quiet <= time) {
            quiet = known.is_blocked && leads_alike(known.mount, mount)
                        ? time
                        : surely_quiet_until(mount, &armament->angles[i], engagement, &sight);
            keel_shot *shot = &shots[count];
            const bool bears = quiet == -HUGE_VAL &&
                               aim_mount(mount, armament->angles[i].bearing, engagement, &known,
                                         shot) == KEEL_OK &&
                               shot->state == KEEL_MOUNT_READY;
            if (bears && keel_battery_fire(battery, mount->reload, time, step)) {
                shots[count++].mount = (int)i;
            }
            quiet = is_still && !bears ? HUGE_VAL : quiet;
        }
        *quiet_until = smaller(*quiet_until, quiet);
    }
    return count;
}
