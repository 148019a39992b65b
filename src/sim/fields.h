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
    FIELD_SPEED,
    FIELD_AT_END,
    FIELD_ENGAGED,
    FIELD_ARC,
    FIELD_RANGE,
    FIELD_RELOAD,
    FIELD_CROWD,
    FIELD_COUNT
};

enum field_kind { KIND_WORD, KIND_WHOLE, KIND_REAL };

struct field_info {
    const char *name;
    enum field_kind kind;
    size_t offset;
    double least, most;
    const char *allowed;   /* completes "must be ..." */
    const char *words[3];  /* by value, for KIND_WORD */
    const char *null_word; /* what null means, if the field may be null */
};

extern const struct field_info FIELDS[FIELD_COUNT];

/* FIELD_COUNT for an unknown name. */
enum field field_named(const char *name);

double field_get(const struct scene *scene, enum field field);

/* For SETTING_NULL or a value that passed field_check. */
void field_set(struct scene *scene, enum field field, double value);

bool field_is_null(enum field field, double value);
bool field_check(enum field field, double value, struct problem *problem);

#endif
