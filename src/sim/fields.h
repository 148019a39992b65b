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
    FIELD_SPEED,
    FIELD_AT_END,
    FIELD_ACCELERATION,
    FIELD_START_SPEED,
    FIELD_HEAD_START,
    FIELD_ENGAGED,
    FIELD_ARC,
    FIELD_RANGE,
    FIELD_RELOAD,
    FIELD_SHELL_SPEED,
    FIELD_LEAD,
    FIELD_CROWD,
    FIELD_COUNT
};

enum field_kind { KIND_WORD, KIND_SWITCH, KIND_WHOLE, KIND_REAL };

/* The first two belong to a course, and the last to the scene. */
enum field_scope { SCOPE_ROUTE, SCOPE_SAILING, SCOPE_SCENE };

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

/* FIELD_COUNT for an unknown name. */
enum field field_named(const char *name);

/* `unit` has a course, and is ignored for a field of the scene. Null is SETTING_NULL, for
 * `engaged` too. */
double field_get(const struct scene *scene, int unit, enum field field);

double course_field(const struct course *course, enum field field);

/* For a value that passed field_check. */
void field_set(struct scene *scene, int unit, enum field field, double value);
double field_default(enum field field);

/* Passes SETTING_NULL where the field may be null. */
bool field_check(enum field field, double value, struct problem *problem);

/* Whether the field can change anything for this course as it is now. The panel dims the rest. */
bool field_applies(const struct course *course, enum field field);

#endif
