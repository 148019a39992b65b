/* What keel 1.2 added for ships, mounts and land. If this builds, it is unchanged. Later fields may
 * take the room that is `reserved`. */
#include <keel/keel.h>

#pragma GCC diagnostic ignored "-Wredundant-decls"

#define HOLDS(condition) _Static_assert(condition, #condition)

#define FIELD(name, field)                                                                         \
    HOLDS(sizeof(keel_##name) == sizeof(struct name));                                             \
    HOLDS(offsetof(keel_##name, field) == offsetof(struct name, field));                           \
    HOLDS(__builtin_types_compatible_p(__typeof__(((keel_##name *)0)->field),                      \
                                       __typeof__(((struct name *)0)->field)))

struct course {
    keel_plan_options plan;
    keel_sailing sailing;
    double clearance;
    bool keep_clear;
    double reserved[4];
};
FIELD(course, plan);
FIELD(course, sailing);
FIELD(course, clearance);
FIELD(course, keep_clear);

struct mount {
    double bearing;
    double arc;
    double right;
    double forward;
    double range;
    double reload;
    double shell_speed;
    keel_lead lead;
    bool is_broadside;
    double reserved[4];
};
FIELD(mount, bearing);
FIELD(mount, arc);
FIELD(mount, right);
FIELD(mount, forward);
FIELD(mount, range);
FIELD(mount, reload);
FIELD(mount, shell_speed);
FIELD(mount, lead);
FIELD(mount, is_broadside);

struct target {
    const keel_ship *ship;
    vec3s position;
    vec3s velocity;
    double reserved[2];
};
FIELD(target, ship);
FIELD(target, position);
FIELD(target, velocity);

struct shot {
    int mount;
    keel_mount_state state;
    keel_side side;
    vec3s from;
    keel_intercept intercept;
    double distance;
    double off_bearing;
    double reserved[4];
};
FIELD(shot, mount);
FIELD(shot, state);
FIELD(shot, side);
FIELD(shot, from);
FIELD(shot, intercept);
FIELD(shot, distance);
FIELD(shot, off_bearing);

struct island {
    const vec3s *points;
    size_t count;
};
FIELD(island, points);
FIELD(island, count);

struct stretch {
    double from;
    double to;
};
FIELD(stretch, from);
FIELD(stretch, to);

HOLDS(KEEL_MAX_MOUNTS == 8);
HOLDS(KEEL_MOUNT_NO_TARGET == 0);
HOLDS(KEEL_MOUNT_READY == 1);
HOLDS(KEEL_MOUNT_RELOADING == 2);
HOLDS(KEEL_MOUNT_OUT_OF_ARC == 3);
HOLDS(KEEL_MOUNT_OUT_OF_RANGE == 4);
HOLDS(KEEL_MOUNT_UNCATCHABLE == 5);
HOLDS(KEEL_MOUNT_BEHIND_LAND == 6);
HOLDS(KEEL_MOUNT_OTHER_SIDE == 7);
HOLDS(KEEL_MOUNT_CROSSING == 8);

/* The calls that the library page names, and those of mount.h and land.h. */
KEEL_API keel_course keel_course_default(void);
KEEL_API keel_status keel_ship_create(const vec3s *points, size_t count, keel_course course,
                                      const keel_land *land, keel_ship **ship);
KEEL_API keel_status keel_ship_create_follower(keel_ship *leader, double gap, keel_ship **ship);
KEEL_API void keel_ship_destroy(keel_ship *ship);
KEEL_API keel_status keel_ship_set_mounts(keel_ship *ship, const keel_mount *mounts, size_t count);
KEEL_API keel_status keel_ship_order(keel_ship *ship, double time, const vec3s *points,
                                     size_t count, keel_course course);
KEEL_API keel_status keel_ship_stop(keel_ship *ship, double time, double acceleration);
KEEL_API keel_status keel_ship_at(const keel_ship *ship, double time, keel_motion *motion);
KEEL_API size_t keel_ship_step(keel_ship *ship, double time, double step, const keel_target *target,
                               keel_motion *motion, keel_shot shots[KEEL_MAX_MOUNTS]);
KEEL_API keel_status keel_ship_aim(const keel_ship *ship, size_t mount, double time,
                                   const keel_target *target, keel_shot *shot);
KEEL_API keel_status keel_ship_curvature(const keel_ship *ship, double time, double *curvature);
KEEL_API double keel_ship_arrival(const keel_ship *ship);
KEEL_API keel_mount keel_mount_default(double bearing);
KEEL_API keel_mount keel_mount_broadside(keel_side side);
KEEL_API keel_status keel_mount_aim(const keel_mount *mount, keel_pose hull,
                                    const keel_target *target, const keel_land *land, double time,
                                    keel_shot *shot);
KEEL_API const char *keel_mount_state_text(keel_mount_state state);
KEEL_API keel_status keel_land_create(const keel_island *islands, size_t count, keel_land **land);
KEEL_API void keel_land_destroy(keel_land *land);
KEEL_API double keel_land_distance(const keel_land *land, vec3s point);
KEEL_API bool keel_land_blocks(const keel_land *land, vec3s gun, vec3s aim);
KEEL_API keel_status keel_land_aground(const keel_land *land, const keel_route *route,
                                       double clearance, keel_stretch *stretches, size_t capacity,
                                       size_t *count);
KEEL_API keel_status keel_plan_create_clear(const vec3s *points, size_t count,
                                            keel_plan_options options, const keel_land *land,
                                            double clearance, keel_plan **plan);
KEEL_API bool keel_plan_waypoint_was_added(const keel_plan *plan, size_t waypoint);
