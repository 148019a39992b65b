#include "fields.h"

#include <float.h>

#define ROUTE(member, kind) #member, kind, SCOPE_ROUTE, offsetof(struct course, member)
#define SAILING(member, kind) #member, kind, SCOPE_SAILING, offsetof(struct course, member)
#define LINE(member, kind) #member, kind, SCOPE_LINE, offsetof(struct unit, member)
#define GUNS(member, kind) #member, kind, SCOPE_GUNS, offsetof(struct unit, member)
#define MOUNT(name, member) name, KIND_REAL, SCOPE_MOUNT, offsetof(struct mount, member)
#define SCENE(member, kind) #member, kind, SCOPE_SCENE, offsetof(struct scene, member)
#define ABOVE_ZERO DBL_TRUE_MIN

/* FLT_MAX as other programs print it, since they write it to mean "no limit". */
#define LARGEST_FLOAT 3.40282350e38

#define AN_OFFSET -WORLD_LIMIT, WORLD_LIMIT, "[right, forward] in metres, each within ±1e6"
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
    [FIELD_CLEARANCE] = {ROUTE(clearance, KIND_REAL), 0, 1e5, "a number from 0 to 100000"},
    [FIELD_KEEP_CLEAR] = {ROUTE(keep_clear, KIND_SWITCH), 0, 1, "true or false",
                          .words = {"false", "true"}},
    [FIELD_SPEED] = {SAILING(speed, KIND_REAL), POSITIVE},
    [FIELD_AT_END] = {SAILING(at_end, KIND_WORD), 0, 2, "\"stop\", \"loop\" or \"pingpong\"",
                      .words = {"stop", "loop", "pingpong"}},
    [FIELD_ACCELERATION] = {SAILING(acceleration, KIND_REAL), ABOVE_ZERO, LARGEST_FLOAT,
                            "a number above 0, or null to change speed at once",
                            .null_word = "instant"},
    [FIELD_START_SPEED] = {SAILING(start_speed, KIND_REAL), NOT_NEGATIVE},
    [FIELD_HEAD_START] = {SAILING(head_start, KIND_REAL), NOT_NEGATIVE},
    [FIELD_FOLLOWS] = {LINE(follows, KIND_WHOLE), 0, MAX_SHIPS - 2,
                       "the number of an earlier ship, or null", .null_word = "none"},
    [FIELD_GAP] = {LINE(gap, KIND_REAL), ABOVE_ZERO, 1e5, "a number above 0 and up to 100000"},
    [FIELD_ENGAGED] = {GUNS(engaged, KIND_WHOLE), 0, MAX_TARGETS - 1,
                       "a target's index, or null to hold fire", .null_word = "none"},
    [FIELD_ARC] = {GUNS(arc, KIND_REAL), ABOVE_ZERO, 180, "a number above 0 and up to 180"},
    [FIELD_RANGE] = {GUNS(range, KIND_REAL), POSITIVE},
    [FIELD_RELOAD] = {GUNS(reload, KIND_REAL), POSITIVE},
    [FIELD_SHELL_SPEED] = {GUNS(shell_speed, KIND_REAL), POSITIVE},
    [FIELD_LEAD] = {GUNS(lead, KIND_WORD), 0, 2, "\"none\", \"linear\" or \"exact\"",
                    .words = {"none", "linear", "exact"}},
    [FIELD_CROWD] = {SCENE(crowd, KIND_WHOLE), 0, MAX_CROWD, "a whole number from 0 to 100000"},
    [FIELD_MOUNT_BEARING] = {MOUNT("bearing", bearing), -LARGEST_FLOAT, LARGEST_FLOAT,
                             "a number of degrees clockwise from the bow"},
    [FIELD_MOUNT_ARC] = {MOUNT("arc", arc), ABOVE_ZERO, 360, "a number above 0 and up to 360",
                         .null_word = "unit"},
    [FIELD_MOUNT_RIGHT] = {MOUNT("offset", right), AN_OFFSET},
    [FIELD_MOUNT_FORWARD] = {MOUNT("offset", forward), AN_OFFSET},
    [FIELD_MOUNT_RANGE] = {MOUNT("range", range), POSITIVE, .null_word = "unit"},
    [FIELD_MOUNT_RELOAD] = {MOUNT("reload", reload), POSITIVE, .null_word = "unit"},
    [FIELD_MOUNT_SHELL_SPEED] = {MOUNT("shell_speed", shell_speed), POSITIVE, .null_word = "unit"},
};

enum field field_named(const char *name, unsigned scopes) {
    enum field field = 0;
    while (field < FIELD_COUNT &&
           !(FIELDS[field].scope & scopes && same_word(name, FIELDS[field].name))) {
        field++;
    }
    return field;
}

unsigned unit_scopes(const struct scene *scene, int unit) {
    if (is_ship(unit)) {
        return SCOPES_OF_COURSE | SCOPE_GUNS | (unit == FIRST_SHIP ? SCOPE_SCENE : SCOPE_LINE);
    }
    return SCOPES_OF_COURSE | (scene->units[unit].mounts ? SCOPE_GUNS : 0);
}

static double member_value(const void *owner, enum field field) {
    const void *member = (const char *)owner + FIELDS[field].offset;
    return FIELDS[field].kind == KIND_REAL ? *(const double *)member : *(const int *)member;
}

static void set_member(void *owner, enum field field, double value) {
    void *member = (char *)owner + FIELDS[field].offset;
    if (FIELDS[field].kind == KIND_REAL) {
        *(double *)member = value;
    } else {
        *(int *)member = (int)value;
    }
}

double course_field(const struct course *course, enum field field) {
    return member_value(course, field);
}

void course_set_field(struct course *course, enum field field, double value) {
    set_member(course, field, value);
}

double mount_field(const struct mount *mount, enum field field) {
    return member_value(mount, field);
}

void mount_set_field(struct mount *mount, enum field field, double value) {
    set_member(mount, field, value);
}

double mount_field_in_force(const struct unit *unit, const struct mount *mount, enum field field) {
    const double value = mount_field(mount, field);
    return value == SETTING_NULL ? member_value(unit, field_named(FIELDS[field].name, SCOPE_GUNS))
                                 : value;
}

static bool names_unit(enum field field) {
    return field == FIELD_ENGAGED || field == FIELD_FOLLOWS;
}

/* A file may name a unit before it lists it, and gives out ids in order. So a number past the end
 * of the list has the id that it is going to have, and scene_check refuses it if it never does. */
double field_number_of(const struct scene *scene, int unit, enum field field, int id) {
    const bool of_ships = field == FIELD_FOLLOWS || !is_ship(unit);
    if (id == NO_UNIT) {
        return SETTING_NULL;
    }
    return scene_has(scene, id) && is_ship(id) == of_ships
               ? scene_number(scene, id)
               : id - (of_ships ? FIRST_SHIP : FIRST_TARGET);
}

int field_id_of(const struct scene *scene, int unit, enum field field, double number) {
    if (number == SETTING_NULL) {
        return NO_UNIT;
    }
    const size_t index = (size_t)number;
    if (field == FIELD_FOLLOWS || !is_ship(unit)) {
        return index < scene->ship_count ? scene_ship(scene, index) : FIRST_SHIP + (int)index;
    }
    return index < scene->target_count ? scene_target(scene, index) : FIRST_TARGET + (int)index;
}

double field_get(const struct scene *scene, int unit, enum field field) {
    const struct unit *owner = &scene->units[unit];
    if (FIELDS[field].scope & SCOPES_OF_COURSE) {
        return course_field(&owner->course, field);
    }
    if (FIELDS[field].scope == SCOPE_SCENE) {
        return member_value(scene, field);
    }
    const double value = member_value(owner, field);
    return names_unit(field) ? field_number_of(scene, unit, field, (int)value) : value;
}

void field_set(struct scene *scene, int unit, enum field field, double value) {
    struct unit *owner = &scene->units[unit];
    if (FIELDS[field].scope & SCOPES_OF_COURSE) {
        course_set_field(&owner->course, field, value);
    } else if (FIELDS[field].scope == SCOPE_SCENE) {
        set_member(scene, field, value);
    } else {
        set_member(owner, field,
                   names_unit(field) ? field_id_of(scene, unit, field, value) : value);
    }
}

double field_default(enum field field) {
    static struct scene defaults;
    static struct mount mount;
    if (defaults.ship_count == 0) {
        scene_start(&defaults);
        mount = mount_default(0);
    }
    return FIELDS[field].scope == SCOPE_MOUNT ? mount_field(&mount, field)
                                              : field_get(&defaults, FIRST_SHIP, field);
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
    case FIELD_KEEP_CLEAR:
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
