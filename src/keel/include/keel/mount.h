/* A gun on a hull, pointing any way. Nothing here allocates. */
#ifndef KEEL_MOUNT_H
#define KEEL_MOUNT_H

#include <keel/base.h>
#include <keel/gunnery.h>
#include <keel/land.h>
#include <keel/side.h>

KEEL_BEGIN_DECLS

#define KEEL_MAX_MOUNTS 8

/* See ship.h. */
typedef struct keel_ship keel_ship;

/* Each `reserved` is room for later fields. Leave it zero. */
typedef struct keel_mount {
    double bearing;                    /* degrees clockwise from the bow: -90 is the left beam */
    double arc;                        /* degrees, centred on the bearing; above 0 and up to 360 */
    double right, forward;             /* from the ship's centre, on the ground */
    double range, reload, shell_speed; /* each above 0 */
    keel_lead lead;
    /* A broadside also needs the target itself on its side, and not on the line. It stands at the
     * centre, with a bearing of -90 or 90 and an arc of up to 180. */
    bool is_broadside;
    double min_range; /* at least 0: it holds fire at a nearer aim point */
    double reserved[3];
} keel_mount;

/* A ship, which is led by the orders that it has been given so far; or else a unit on a passage.
 * With both NULL, it is anything with a steady velocity, which may be zero. */
typedef struct keel_target {
    const keel_ship *ship;
    vec3s position, velocity;
    union {
        const keel_passage *passage;
        double reserved[2];
    };
} keel_target;

/* From READY to RELOADING, the mount bears. */
typedef enum keel_mount_state {
    KEEL_MOUNT_NO_TARGET,
    KEEL_MOUNT_READY,
    KEEL_MOUNT_RELOADING,
    KEEL_MOUNT_OUT_OF_ARC,
    KEEL_MOUNT_OUT_OF_RANGE,
    KEEL_MOUNT_UNCATCHABLE,
    KEEL_MOUNT_BEHIND_LAND,
    KEEL_MOUNT_OTHER_SIDE, /* these two are for a broadside */
    KEEL_MOUNT_CROSSING,
    KEEL_MOUNT_TOO_NEAR
} keel_mount_state;

typedef struct keel_shot {
    int mount; /* its index on the ship */
    keel_mount_state state;
    keel_side side; /* of the ship that the target is on, beyond rounding */
    vec3s from;     /* where the mount stands */
    keel_intercept intercept;
    /* From there to the aim point, or to the target if there is none: the distance, and the degrees
     * clockwise from the mount's own bearing, from -180 to 180. */
    double distance, off_bearing;
    double reserved[4];
} keel_shot;

/* At the centre, with keel_gunnery_default's values and a reload of 1 s. */
KEEL_API keel_mount keel_mount_default(double bearing);

/* The same as a broadside, for KEEL_LEFT or KEEL_RIGHT. */
KEEL_API keel_mount keel_mount_broadside(keel_side side);

/* Where a loaded mount on a hull at that pose would fire at `time`, or why it would not. Both
 * limits are included, to the rounding of the floats given. `target` and `land` may be NULL. After
 * an error the state is KEEL_MOUNT_UNCATCHABLE. */
KEEL_API keel_status keel_mount_aim(const keel_mount *mount, keel_pose hull,
                                    const keel_target *target, const keel_land *land, double time,
                                    keel_shot *shot);

/* Such as "out of arc", in static storage. */
KEEL_API const char *keel_mount_state_text(keel_mount_state state);

KEEL_END_DECLS

#endif
