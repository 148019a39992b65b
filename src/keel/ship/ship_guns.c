/* Aiming a mount, and firing a ship's. */
#include "../core/ends.h"
#include "../guns/gunnery.h"
#include "ship_intercept.h"
#include "ship_track.h"

#include <string.h>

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

static keel_status check_mount(const keel_mount *mount) {
    const double values[] = {mount->bearing, mount->arc,    mount->right,      mount->forward,
                             mount->range,   mount->reload, mount->shell_speed};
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
                   mount->shell_speed > 0 && (unsigned)mount->lead <= KEEL_LEAD_EXACT &&
                   (can_be_broadside || !mount->is_broadside)
               ? KEEL_OK
               : KEEL_ERROR_ARGUMENT;
}

keel_status keel_ship_set_mounts(keel_ship *ship, const keel_mount *mounts, size_t count) {
    keel_status status =
        ship && count <= KEEL_MAX_MOUNTS && (mounts || count == 0) ? KEEL_OK : KEEL_ERROR_ARGUMENT;
    for (size_t i = 0; status == KEEL_OK && i < count; i++) {
        status = check_mount(&mounts[i]);
    }
    for (size_t i = 0; status == KEEL_OK && i < count; i++) {
        ship->mounts[i] = mounts[i];
    }
    if (status == KEEL_OK) {
        ship->mount_count = count;
    }
    return status;
}

/* What every mount of a ship shares, on one frame. */
struct engagement {
    keel_pose hull;
    const keel_land *land;
    double time;
    const keel_ship *moving_ship; /* the target, if it is a ship that has not arrived */
    vec3s position, velocity;
    keel_side side;
};

static keel_status engage(keel_pose hull, const keel_target *target, const keel_land *land,
                          double time, struct engagement *engagement) {
    *engagement = (struct engagement){hull, land, time, NULL, target->position, target->velocity};
    if (target->ship) {
        keel_motion motion;
        const keel_status status = keel_ship_at(target->ship, time, &motion);
        if (status != KEEL_OK) {
            return status;
        }
        engagement->moving_ship = motion.arrived ? NULL : target->ship;
        engagement->position = motion.pose.position;
        engagement->velocity =
            xyz_rounded(xyz_scale(xyz_of(motion.pose.heading), smaller(motion.speed, FLT_MAX / 2)));
    }
    engagement->side = keel_side_beyond_rounding(hull, engagement->position);
    return engagement->side == KEEL_SIDE_ERROR ? KEEL_ERROR_NOT_FINITE : KEEL_OK;
}

static keel_side broadside_of(const keel_mount *mount) {
    return mount->bearing < 0 ? KEEL_LEFT : KEEL_RIGHT;
}

/* A unit vector on the ground. A hull that points straight up faces +Z. */
static struct xz bow_of(keel_pose hull) {
    const struct xz way = xz_of(hull.heading);
    const double level = sqrt(xz_dot(way, way));
    return level > 0 ? (struct xz){way.x / level, way.z / level} : (struct xz){0, 1};
}

static vec3s place_of_mount(const keel_mount *mount, keel_pose hull) {
    if (mount->right == 0 && mount->forward == 0) {
        return hull.position;
    }
    const struct xz bow = bow_of(hull);
    vec3s place = xz_rounded(xz_step(xz_step(xz_of(hull.position), bow, mount->forward),
                                     (struct xz){bow.z, -bow.x}, mount->right));
    place.y = hull.position.y;
    return place;
}

static keel_status lead_target(const keel_mount *mount, const struct engagement *engagement,
                               keel_shot *shot) {
    const keel_status status =
        mount->lead == KEEL_LEAD_EXACT && engagement->moving_ship
            ? keel_internal_intercept_ship(shot->from, mount->shell_speed, engagement->moving_ship,
                                           engagement->time, &shot->intercept)
            : keel_intercept_steady(shot->from, mount->shell_speed, engagement->position,
                                    xyz_rounded(xyz_scale(xyz_of(engagement->velocity),
                                                          mount->lead != KEEL_LEAD_NONE)),
                                    &shot->intercept);
    /* Extreme speeds can put the meeting beyond what a number holds. */
    if (status != KEEL_OK || !isfinite(shot->intercept.flight)) {
        shot->intercept = (keel_intercept){0};
    }
    return status;
}

/* The mount's own direction is the bow turned clockwise by its bearing. The angle from there to the
 * point is atan2(cross, dot), which needs no wrapping. */
static void measure_shot(const keel_mount *mount, keel_pose hull, vec3s point, keel_shot *shot) {
    const struct xz way = xz_sub(xz_of(point), xz_of(shot->from));
    const struct xz bow = bow_of(hull);
    const struct xz turn = start_direction((struct ends){.start_heading = mount->bearing});
    const struct xz own = {bow.x * turn.z + bow.z * turn.x, bow.z * turn.z - bow.x * turn.x};
    shot->distance = sqrt(xz_dot(way, way));
    shot->off_bearing =
        shot->distance > 0 ? atan2(xz_cross(way, own), xz_dot(way, own)) * DEGREES_PER_RADIAN : 0;
}

/* Each limit is widened by as much as rounding the two positions to floats can have moved them. */
static keel_mount_state state_of_mount(const keel_mount *mount, const keel_shot *shot) {
    const struct xz from = xz_of(shot->from);
    const struct xz aim = xz_of(shot->intercept.aim);
    const double rounding =
        FLT_EPSILON / 2 *
        (fabs(from.x) + fabs(from.z) + fabs(aim.x) + fabs(aim.z) + shot->distance);
    const double beyond_arc = (fabs(shot->off_bearing) - mount->arc / 2) / DEGREES_PER_RADIAN;
    return beyond_arc * shot->distance > rounding + FLT_EPSILON * shot->distance
               ? KEEL_MOUNT_OUT_OF_ARC
           : shot->distance - mount->range > rounding ? KEEL_MOUNT_OUT_OF_RANGE
                                                      : KEEL_MOUNT_READY;
}

static keel_mount_state state_of_broadside(const keel_mount *mount,
                                           const struct engagement *engagement,
                                           const keel_shot *shot) {
    static const keel_mount_state STATES[] = {[KEEL_HOLD_NONE] = KEEL_MOUNT_READY,
                                              [KEEL_HOLD_OUT_OF_ARC] = KEEL_MOUNT_OUT_OF_ARC,
                                              [KEEL_HOLD_OUT_OF_RANGE] = KEEL_MOUNT_OUT_OF_RANGE,
                                              [KEEL_HOLD_CROSSING] = KEEL_MOUNT_CROSSING,
                                              [KEEL_HOLD_UNCATCHABLE] = KEEL_MOUNT_UNCATCHABLE};
    return STATES[keel_internal_hold(engagement->hull, engagement->side, shot->intercept.aim,
                                     (keel_guns){mount->arc, mount->range})];
}

/* A broadside is measured only if `measures`, since its own rule does not need that. */
static keel_status aim_mount(const keel_mount *mount, const struct engagement *engagement,
                             bool measures, keel_shot *shot) {
    shot->side = engagement->side;
    shot->from = place_of_mount(mount, engagement->hull);
    const keel_status status = lead_target(mount, engagement, shot);
    const keel_intercept *intercept = &shot->intercept;
    const bool is_other_side = mount->is_broadside && shot->side != KEEL_ON_LINE &&
                               shot->side != broadside_of(mount) && status == KEEL_OK;
    if (measures || !mount->is_broadside) {
        measure_shot(mount, engagement->hull,
                     intercept->found ? intercept->aim : engagement->position, shot);
    }
    shot->state = is_other_side         ? KEEL_MOUNT_OTHER_SIDE
                  : !intercept->found   ? KEEL_MOUNT_UNCATCHABLE
                  : mount->is_broadside ? state_of_broadside(mount, engagement, shot)
                                        : state_of_mount(mount, shot);
    if (shot->state == KEEL_MOUNT_READY && engagement->land &&
        keel_land_blocks(engagement->land, shot->from, intercept->aim)) {
        shot->state = KEEL_MOUNT_BEHIND_LAND;
    }
    return status;
}

keel_status keel_mount_aim(const keel_mount *mount, keel_pose hull, const keel_target *target,
                           const keel_land *land, double time, keel_shot *shot) {
    if (!shot) {
        return KEEL_ERROR_ARGUMENT;
    }
    *shot = (keel_shot){.state = KEEL_MOUNT_UNCATCHABLE};
    keel_status status = mount ? check_mount(mount) : KEEL_ERROR_ARGUMENT;
    if (status == KEEL_OK) {
        status = keel_internal_check_points((vec3s[]){hull.position, hull.heading}, 2);
    }
    if (status == KEEL_OK && !target) {
        *shot = (keel_shot){.state = KEEL_MOUNT_NO_TARGET, .from = place_of_mount(mount, hull)};
        return KEEL_OK;
    }
    struct engagement engagement;
    if (status == KEEL_OK) {
        status = engage(hull, target, land, time, &engagement);
    }
    return status == KEEL_OK ? aim_mount(mount, &engagement, true, shot) : status;
}

keel_status keel_ship_aim(const keel_ship *ship, size_t mount, double time,
                          const keel_target *target, keel_shot *shot) {
    keel_motion motion = {0};
    const keel_status status = keel_ship_at(ship, time, &motion);
    if (status != KEEL_OK || mount >= ship->mount_count) {
        keel_mount_aim(NULL, motion.pose, NULL, NULL, time, shot);
        return status != KEEL_OK ? status : KEEL_ERROR_ARGUMENT;
    }
    const keel_status aimed =
        keel_mount_aim(&ship->mounts[mount], motion.pose, target, ship->land, time, shot);
    if (aimed != KEEL_OK) {
        return aimed;
    }
    shot->mount = (int)mount;
    if (shot->state == KEEL_MOUNT_READY &&
        keel_battery_loaded(ship->batteries[mount], ship->mounts[mount].reload, time) < 1) {
        shot->state = KEEL_MOUNT_RELOADING;
    }
    return KEEL_OK;
}

/* A shell of speed c flies its range r in r / c seconds, so a steady target of speed v is met in
 * range only from within r(1 + v / c). The margin is far more than any rounding. A ship on a route
 * may jump, and has no such bound. */
static bool is_surely_out_of_range(const keel_mount *mount, const struct engagement *engagement) {
    const struct xz at = xz_of(engagement->hull.position);
    const struct xz velocity = xz_of(engagement->velocity);
    const double reach = mount->range + fabs(mount->right) + fabs(mount->forward);
    const double farthest = (reach + 1e-4 * (reach + fabs(at.x) + fabs(at.z))) *
                            (1 + (fabs(velocity.x) + fabs(velocity.z)) / mount->shell_speed);
    return !engagement->moving_ship &&
           xz_distance2(at, xz_of(engagement->position)) > farthest * farthest;
}

static size_t fire_mounts(const keel_ship *ship, keel_pose hull, keel_battery *batteries,
                          double time, double step, const keel_target *target, keel_shot *shots) {
    struct engagement engagement;
    size_t count = 0;
    if (!target || !shots || engage(hull, target, ship->land, time, &engagement) != KEEL_OK) {
        return 0;
    }
    for (size_t i = 0; i < ship->mount_count; i++) {
        const keel_mount *mount = &ship->mounts[i];
        keel_shot *shot = &shots[count];
        /* These are far cheaper than the aim, and settle most frames. */
        if ((mount->is_broadside && engagement.side != broadside_of(mount)) ||
            keel_battery_loaded(batteries[i], mount->reload, time) < 1 ||
            is_surely_out_of_range(mount, &engagement)) {
            continue;
        }
        aim_mount(mount, &engagement, false, shot);
        if (shot->state == KEEL_MOUNT_READY &&
            keel_battery_fire(&batteries[i], mount->reload, time, step)) {
            measure_shot(mount, hull, shot->intercept.aim, shot);
            memset(shot->reserved, 0, sizeof shot->reserved);
            shot->mount = (int)i;
            count++;
        }
    }
    return count;
}

size_t keel_ship_fire(const keel_ship *ship, keel_battery *batteries, double time, double step,
                      const keel_target *target, keel_shot shots[KEEL_MAX_MOUNTS]) {
    bool is_any_loaded = false;
    for (size_t i = 0; ship && batteries && target && i < ship->mount_count; i++) {
        is_any_loaded |= keel_battery_loaded(batteries[i], ship->mounts[i].reload, time) == 1;
    }
    keel_motion motion;
    return is_any_loaded && keel_ship_at(ship, time, &motion) == KEEL_OK
               ? fire_mounts(ship, motion.pose, batteries, time, step, target, shots)
               : 0;
}

size_t keel_ship_step(keel_ship *ship, double time, double step, const keel_target *target,
                      keel_motion *motion, keel_shot shots[KEEL_MAX_MOUNTS]) {
    keel_motion unasked;
    motion = motion ? motion : &unasked;
    return keel_ship_at(ship, time, motion) == KEEL_OK
               ? fire_mounts(ship, motion->pose, ship->batteries, time, step, target, shots)
               : 0;
}
