#include "fields.h"

#include <float.h>

#define FIELD(member, kind) #member, kind, offsetof(struct scene, member)
#define ABOVE_ZERO DBL_TRUE_MIN

/* FLT_MAX as other programs print it, since they write it to mean "no limit". */
#define LARGEST_FLOAT 3.40282350e38

const struct field_info FIELDS[FIELD_COUNT] = {
    [FIELD_MODE] = {FIELD(mode, KIND_WORD), 0, 2, "\"stroke\", \"waypoints\" or \"bezier\"",
                    .words = {"stroke", "waypoints", "bezier"}},
    [FIELD_MAX_WAYPOINTS] = {FIELD(max_waypoints, KIND_WHOLE), 2, MOST_WAYPOINTS,
                             "a whole number from 2 to 256"},
    [FIELD_TOLERANCE] = {FIELD(tolerance, KIND_REAL), 0, LARGEST_FLOAT, "a number, 0 or more"},
    [FIELD_METRIC] = {FIELD(metric, KIND_WORD), 0, 1, "\"segment\" or \"line\"",
                      .words = {"segment", "line"}},
    [FIELD_TANGENTS] = {FIELD(tangents, KIND_WORD), 0, 1, "\"chain\" or \"fit\"",
                        .words = {"chain", "fit"}},
    [FIELD_TANGENT_SIZE] = {FIELD(tangent_size, KIND_REAL), 0, 1e30,
                            "a number, 0 or more, or null for automatic", .null_word = "auto"},
    [FIELD_SPEED] = {FIELD(speed, KIND_REAL), ABOVE_ZERO, LARGEST_FLOAT, "a number above 0"},
    [FIELD_AT_END] = {FIELD(at_end, KIND_WORD), 0, 2, "\"stop\", \"loop\" or \"pingpong\"",
                      .words = {"stop", "loop", "pingpong"}},
    [FIELD_ENGAGED] = {FIELD(engaged, KIND_WHOLE), 0, MOST_TARGETS - 1,
                       "a target's index, or null to hold fire", .null_word = "none"},
    [FIELD_ARC] = {FIELD(arc, KIND_REAL), ABOVE_ZERO, 180, "a number above 0 and up to 180"},
    [FIELD_RANGE] = {FIELD(range, KIND_REAL), ABOVE_ZERO, LARGEST_FLOAT, "a number above 0"},
    [FIELD_RELOAD] = {FIELD(reload, KIND_REAL), ABOVE_ZERO, LARGEST_FLOAT, "a number above 0"},
    [FIELD_CROWD] = {FIELD(crowd, KIND_WHOLE), 0, MOST_CROWD, "a whole number from 0 to 100000"},
};

enum field field_named(const char *name) {
    enum field field = 0;
    while (field < FIELD_COUNT && !same_word(name, FIELDS[field].name)) {
        field++;
    }
    return field;
}

double field_get(const struct scene *scene, enum field field) {
    const void *member = (const char *)scene + FIELDS[field].offset;
    return FIELDS[field].kind == KIND_REAL ? *(const double *)member : *(const int *)member;
}

void field_set(struct scene *scene, enum field field, double value) {
    void *member = (char *)scene + FIELDS[field].offset;
    if (FIELDS[field].kind == KIND_REAL) {
        *(double *)member = value;
    } else {
        *(int *)member = (int)value;
    }
}

bool field_is_null(enum field field, double value) {
    return FIELDS[field].null_word && value == SETTING_NULL;
}

bool field_check(enum field field, double value, struct problem *problem) {
    const struct field_info *info = &FIELDS[field];
    if (value > info->most && info->most > MOST_CROWD) {
        return FAIL(problem, "%s: must be at most %.2g, not %.10g", info->name, info->most, value);
    }
    if (!(value >= info->least && value <= info->most) ||
        (info->kind != KIND_REAL && value != floor(value))) {
        return FAIL(problem, "%s: must be %s, not %.10g", info->name, info->allowed, value);
    }
    return true;
}
