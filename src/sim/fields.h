/* The table of a scene's settings, which drives files, --set and the panel. */
#ifndef BROADSIDE_FIELDS_H
#define BROADSIDE_FIELDS_H

#include "scene.h"
#include "words.h"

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
    FIELD_CLEARANCE,
    FIELD_KEEP_CLEAR,
    FIELD_SPEED,
    FIELD_AT_END,
    FIELD_ACCELERATION,
    FIELD_START_SPEED,
    FIELD_HEAD_START,
    FIELD_FOLLOWS,
    FIELD_GAP,
    FIELD_ENGAGED,
    FIELD_ARC,
    FIELD_RANGE,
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
    FIELD_COUNT
};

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

/* The scopes of the fields that a unit's object in a file may have. */
unsigned unit_scopes(const struct scene *scene, int unit);

/* For any field but a mount's. Another unit is given by its number, and null is SETTING_NULL. A
 * value to set has passed field_check. */
double field_get(const struct scene *scene, int unit, enum field field);
void field_set(struct scene *scene, int unit, enum field field, double value);

double course_field(const struct course *course, enum field field);
void course_set_field(struct course *course, enum field field, double value);
double mount_field(const struct mount *mount, enum field field);
void mount_set_field(struct mount *mount, enum field field, double value);

/* A mount's value, or its unit's where it has none. */
double mount_field_in_force(const struct unit *unit, const struct mount *mount, enum field field);

/* Between an id and the value of a unit's `engaged` or `follows`. */
double field_number_of(const struct scene *scene, int unit, enum field field, int id);
int field_id_of(const struct scene *scene, int unit, enum field field, double number);

double field_default(enum field field);

/* Passes SETTING_NULL where the field may be null. */
bool field_check(enum field field, double value, struct problem *problem);

/* Whether the field can change anything for this course as it is now. The panel dims the rest. */
bool field_applies(const struct course *course, enum field field);

#endif
