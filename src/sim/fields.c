#include "fields.h"

#include <float.h>

#define ROUTE(member, kind) #member, kind, SCOPE_ROUTE, offsetof(struct course, member)
#define SAILING(member, kind) #member, kind, SCOPE_SAILING, offsetof(struct course, member)
#define SCENE(member, kind) #member, kind, SCOPE_SCENE, offsetof(struct scene, member)
#define ABOVE_ZERO DBL_TRUE_MIN

/* FLT_MAX as other programs print it, since they write it to mean "no limit". */
#define LARGEST_FLOAT 3.40282350e38

#define POSITIVE ABOVE_ZERO, LARGEST_FLOAT, "a number above 0"
#define NOT_NEGATIVE 0, LARGEST_FLOAT, "a number, 0 or more"

const struct field_info FIELDS[FIELD_COUNT] = {
    [FIELD_MODE] = {ROUTE(mode, KIND_WORD), 0, 3,
                    "\"stroke\", \"waypoints\", \"bezier\" or \"curves\"",
                    .words = {"stroke", "waypoints", "bezier", "curves"}},
    [FIELD_MAX_WAYPOINTS] = {ROUTE(max_waypoints, KIND_WHOLE), 2, MAX_WAYPOINTS,
                             "a whole number from 2 to 256"},
    [FIELD_TOLERANCE] = {ROUTE(tolerance, KIND_REAL), NOT_NEGATIVE},
    [FIELD_METRIC] = {ROUTE(metric, KIND_WORD), 0, 1, "\"segment\" or \"line\"",
                      .words = {"segment", "line"}},
    [FIELD_TANGENTS] = {ROUTE(tangents, KIND_WORD), 0, 1, "\"chain\" or \"fit\"",
                        .words = {"chain", "fit"}},
    [FIELD_TANGENT_SIZE] = {ROUTE(tangent_size, KIND_REAL), 0, 1e30,
                            "a number, 0 or more, or null for automatic", .null_word = "auto"},
    [FIELD_JITTER] = {ROUTE(jitter, KIND_REAL), 0, 1e30, "a number, 0 or more"},
    [FIELD_CLOSED] = {ROUTE(closed, KIND_SWITCH), 0, 1, "true or false",
                      .words = {"false", "true"}},
    [FIELD_START_HEADING] = {ROUTE(start_heading, KIND_REAL), -LARGEST_FLOAT, LARGEST_FLOAT,
                             "a number of degrees, or null for any heading", .null_word = "free"},
    [FIELD_TURN_RADIUS] = {ROUTE(turn_radius, KIND_REAL), 0, 1e5, "a number from 0 to 100000"},
    [FIELD_SPEED] = {SAILING(speed, KIND_REAL), POSITIVE},
    [FIELD_AT_END] = {SAILING(at_end, KIND_WORD), 0, 2, "\"stop\", \"loop\" or \"pingpong\"",
                      .words = {"stop", "loop", "pingpong"}},
    [FIELD_ACCELERATION] = {SAILING(acceleration, KIND_REAL), ABOVE_ZERO, LARGEST_FLOAT,
                            "a number above 0, or null to change speed at once",
                            .null_word = "instant"},
    [FIELD_START_SPEED] = {SAILING(start_speed, KIND_REAL), NOT_NEGATIVE},
    [FIELD_HEAD_START] = {SAILING(head_start, KIND_REAL), NOT_NEGATIVE},
    [FIELD_ENGAGED] = {SCENE(engaged, KIND_WHOLE), 0, MAX_TARGETS - 1,
                       "a target's index, or null to hold fire", .null_word = "none"},
    [FIELD_ARC] = {SCENE(arc, KIND_REAL), ABOVE_ZERO, 180, "a number above 0 and up to 180"},
    [FIELD_RANGE] = {SCENE(range, KIND_REAL), POSITIVE},
    [FIELD_RELOAD] = {SCENE(reload, KIND_REAL), POSITIVE},
    [FIELD_SHELL_SPEED] = {SCENE(shell_speed, KIND_REAL), POSITIVE},
    [FIELD_LEAD] = {SCENE(lead, KIND_WORD), 0, 2, "\"none\", \"linear\" or \"exact\"",
                    .words = {"none", "linear", "exact"}},
    [FIELD_CROWD] = {SCENE(crowd, KIND_WHOLE), 0, MAX_CROWD, "a whole number from 0 to 100000"},
};

enum field field_named(const char *name) {
    enum field field = 0;
    while (field < FIELD_COUNT && !same_word(name, FIELDS[field].name)) {
        field++;
    }
    return field;
}

static double member_value(const void *owner, enum field field) {
    const void *member = (const char *)owner + FIELDS[field].offset;
    return FIELDS[field].kind == KIND_REAL ? *(const double *)member : *(const int *)member;
}

double course_field(const struct course *course, enum field field) {
    return member_value(course, field);
}

double field_get(const struct scene *scene, int unit, enum field field) {
    if (FIELDS[field].scope != SCOPE_SCENE) {
        return course_field(scene_course(scene, unit), field);
    }
    const bool holds_fire = field == FIELD_ENGAGED && scene->engaged == NO_TARGET;
    return holds_fire ? SETTING_NULL : member_value(scene, field);
}

void field_set(struct scene *scene, int unit, enum field field, double value) {
    char *owner = FIELDS[field].scope == SCOPE_SCENE ? (char *)scene
                                                     : (char *)scene_course_to_edit(scene, unit);
    void *member = owner + FIELDS[field].offset;
    if (FIELDS[field].kind == KIND_REAL) {
        *(double *)member = value;
    } else {
        *(int *)member = value == SETTING_NULL ? NO_TARGET : (int)value;
    }
}

double field_default(enum field field) {
    static struct scene defaults;
    if (defaults.reload == 0) {
        scene_start(&defaults);
    }
    return field_get(&defaults, UNIT_SHIP, field);
}

bool field_check(enum field field, double value, struct problem *problem) {
    const struct field_info *info = &FIELDS[field];
    if (value == SETTING_NULL && info->null_word) {
        return true;
    }
    if (value > info->most && info->most > MAX_CROWD) {
        return FAIL(problem, "%s: must be at most %.2g, not %.10g", info->name, info->most, value);
    }
    if (!(value >= info->least && value <= info->most) ||
        (info->kind != KIND_REAL && value != floor(value))) {
        return FAIL(problem, "%s: must be %s, not %.10g", info->name, info->allowed, value);
    }
    return true;
}

bool field_applies(const struct course *course, enum field field) {
    const bool is_stroke = course->mode == KEEL_MODE_STROKE;
    const bool has_waypoints = course->mode == KEEL_MODE_WAYPOINTS;
    switch (field) {
    case FIELD_MAX_WAYPOINTS:
    case FIELD_TOLERANCE:
    case FIELD_METRIC:
    case FIELD_TANGENTS:
    case FIELD_JITTER:
        return is_stroke;
    case FIELD_TANGENT_SIZE:
        return has_waypoints || (is_stroke && course->tangents == KEEL_TANGENTS_CHAIN);
    case FIELD_CLOSED:
        return course->mode != KEEL_MODE_BEZIER;
    case FIELD_START_HEADING:
        return !course->closed && (is_stroke || has_waypoints || course->turn_radius > 0);
    case FIELD_START_SPEED:
        return course->acceleration != SETTING_NULL;
    default:
        return true;
    }
}
