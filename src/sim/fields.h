/* A scene's settings: the table that drives files, --set and the panel; which value is in force
 * where; and what keel is told. */
#ifndef BROADSIDE_FIELDS_H
#define BROADSIDE_FIELDS_H

#include "scene.h"

enum field {
    FIELD_MODE,
    FIELD_MAX_WAYPOINTS,
    FIELD_TOLERANCE,
    FIELD_METRIC,
    FIELD_TANGENTS,
    FIELD_TANGENT_SIZE,
    FIELD_JITTER,
    FIELD_CLOSED,
    FIELD_START_HEADING,
    FIELD_TURN_RADIUS,
    FIELD_RUDDER_LENGTH,
    FIELD_CLEARANCE,
    FIELD_KEEP_CLEAR,
    FIELD_SPEED,
    FIELD_AT_END,
    FIELD_ACCELERATION,
    FIELD_TURN_ACCELERATION,
    FIELD_START_SPEED,
    FIELD_HEAD_START,
    FIELD_FOLLOWS,
    FIELD_GAP,
    FIELD_ENGAGED,
    FIELD_ARC,
    FIELD_RANGE,
    FIELD_MIN_RANGE,
    FIELD_RELOAD,
    FIELD_SHELL_SPEED,
    FIELD_LEAD,
    FIELD_CROWD,
    FIELD_MOUNT_BEARING,
    FIELD_MOUNT_ARC,
    FIELD_MOUNT_RIGHT,
    FIELD_MOUNT_FORWARD,
    FIELD_MOUNT_RANGE,
    FIELD_MOUNT_RELOAD,
    FIELD_MOUNT_SHELL_SPEED,
    FIELD_MOUNT_MIN_RANGE,
    FIELD_MOUNT_BROADSIDE,
    FIELD_COUNT
};

/* Goes beside each table or function that must know every field, so that it cannot miss a new one.
 */
#define KNOWS_FIELDS(count) _Static_assert(FIELD_COUNT == (count), "add the new field here")

enum field_kind { KIND_WORD, KIND_SWITCH, KIND_WHOLE, KIND_REAL };

/* What a field belongs to. These are bits, so that a set of them is their sum. */
enum field_scope {
    SCOPE_ROUTE = 1,
    SCOPE_SAILING = 2,
    SCOPE_LINE = 4,
    SCOPE_GUNS = 8,
    SCOPE_SCENE = 16,
    SCOPE_MOUNT = 32
};

enum { SCOPES_OF_COURSE = SCOPE_ROUTE | SCOPE_SAILING };

struct field_info {
    const char *name;
    enum field_kind kind;
    enum field_scope scope;
    size_t offset;
    double least, most;
    const char *allowed;   /* completes "must be ..." */
    const char *words[4];  /* by value, for KIND_WORD */
    const char *null_word; /* what null means, if the field may be null */
};

extern const struct field_info FIELDS[FIELD_COUNT];

/* FIELD_COUNT for a name that those scopes lack. */
enum field field_named(const char *name, unsigned scopes);

/* The scopes of the fields that a unit has. */
unsigned unit_scopes(const struct scene *scene, int unit);

/* For any field but a mount's. Another unit is given by its number, and null is SETTING_NULL. A
 * value to set has passed field_check, and a follower has it as its own from then on. */
double field_get(const struct scene *scene, int unit, enum field field);
void field_set(struct scene *scene, int unit, enum field field, double value);

double course_field(const struct course *course, enum field field);
void course_set_field(struct course *course, enum field field, double value);
/* At the centre, with its unit's values. */
struct mount mount_default(double bearing);
double mount_field(const struct mount *mount, enum field field);
void mount_set_field(struct mount *mount, enum field field, double value);

/* A mount's value, or its unit's where it has none. */
double mount_field_in_force(const struct unit *unit, const struct mount *mount, enum field field);

/* From the value of a unit's `engaged` or `follows` to an id: NO_UNIT if it names none. */
int field_id_of(const struct scene *scene, int unit, enum field field, double number);

double field_default(enum field field);

/* Passes SETTING_NULL where the field may be null. */
bool field_check(enum field field, double value, struct problem *problem);

/* Whether the field can change anything for this course as it is now. The panel dims the rest. */
bool field_applies(const struct course *course, enum field field);

/* ---- Which value is in force ---- */

/* How a route order comes by a route or sailing field. */
enum order_field {
    ORDER_FIELD_OWN,       /* its own, or else the default */
    ORDER_FIELD_INHERITED, /* its own if given, or else the unit's; a follower's, or else its
                              leader's */
    ORDER_FIELD_REFUSED    /* from the unit's motion at that time */
};

enum order_field order_field_kind(enum field field);

void order_set_field(struct order *order, enum field field, double value);

/* Whether a file must hold that field of the order, or of the unit. */
bool order_has_field(const struct order *order, enum field field);
bool unit_has_field(const struct scene *scene, int unit, enum field field);

/* A route's settings as they are in force. It shares the scene's points. */
struct course course_in_force(const struct scene *scene, struct route_id route);

/* The last that a unit has been given by a tick, which may still be queued. */
struct route_id scene_route_at(const struct scene *scene, int unit, int64_t tick);

/* An id, or NO_UNIT, after the orders up to and on that tick. */
int unit_engaged_at(const struct unit *unit, int64_t tick);

/* ---- What keel is told ---- */

keel_course course_for_keel(const struct course *course);

/* A unit's guns, with every value in force. Returns how many. */
size_t unit_mounts(const struct scene *scene, int id, keel_mount mounts[KEEL_MAX_MOUNTS]);

/* Gives a unit whose `mounts` is NULL a list of the same guns. False when out of memory. */
bool unit_list_mounts(struct scene *scene, int id);

#endif
