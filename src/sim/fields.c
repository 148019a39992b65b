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

KNOWS_FIELDS(38);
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
    [FIELD_RUDDER_LENGTH] = {ROUTE(rudder_length, KIND_REAL), 0, 1e5, "a number from 0 to 100000"},
    [FIELD_CLEARANCE] = {ROUTE(clearance, KIND_REAL), 0, 1e5, "a number from 0 to 100000"},
    [FIELD_KEEP_CLEAR] = {ROUTE(keep_clear, KIND_SWITCH), 0, 1, "true or false",
                          .words = {"false", "true"}},
    [FIELD_SPEED] = {SAILING(speed, KIND_REAL), POSITIVE},
    [FIELD_AT_END] = {SAILING(at_end, KIND_WORD), 0, 2, "\"stop\", \"loop\" or \"pingpong\"",
                      .words = {"stop", "loop", "pingpong"}},
    [FIELD_ACCELERATION] = {SAILING(acceleration, KIND_REAL), ABOVE_ZERO, LARGEST_FLOAT,
                            "a number above 0, or null to change speed at once",
                            .null_word = "instant"},
    [FIELD_TURN_ACCELERATION] = {SAILING(turn_acceleration, KIND_REAL), ABOVE_ZERO, LARGEST_FLOAT,
                                 "a number above 0, or null to take turns at full speed",
                                 .null_word = "any"},
    [FIELD_START_SPEED] = {SAILING(start_speed, KIND_REAL), NOT_NEGATIVE},
    [FIELD_HEAD_START] = {SAILING(head_start, KIND_REAL), NOT_NEGATIVE},
    [FIELD_FOLLOWS] = {LINE(follows, KIND_WHOLE), 0, MAX_SHIPS - 2,
                       "the number of an earlier ship, or null", .null_word = "none"},
    [FIELD_GAP] = {LINE(gap, KIND_REAL), ABOVE_ZERO, 1e5, "a number above 0 and up to 100000"},
    [FIELD_ENGAGED] = {GUNS(engaged, KIND_WHOLE), 0, MAX_TARGETS - 1,
                       "a target's index, or null to hold fire", .null_word = "none"},
    [FIELD_ARC] = {GUNS(arc, KIND_REAL), ABOVE_ZERO, 180, "a number above 0 and up to 180"},
    [FIELD_RANGE] = {GUNS(range, KIND_REAL), POSITIVE},
    [FIELD_MIN_RANGE] = {GUNS(min_range, KIND_REAL), NOT_NEGATIVE},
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
    [FIELD_MOUNT_MIN_RANGE] = {MOUNT("min_range", min_range), NOT_NEGATIVE, .null_word = "unit"},
    [FIELD_MOUNT_BROADSIDE] = {"broadside", KIND_SWITCH, SCOPE_MOUNT,
                               offsetof(struct mount, broadside), 0, 1, "true or false",
                               .words = {"false", "true"}},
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
    const struct unit *owner = &scene->units[unit];
    return SCOPES_OF_COURSE | (owner->is_ship  ? SCOPE_LINE | SCOPE_GUNS
                               : owner->mounts ? SCOPE_GUNS
                                               : 0);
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

struct mount mount_default(double bearing) {
    struct mount mount = {.bearing = bearing};
    for (enum field field = FIELD_MOUNT_BEARING; field < FIELD_COUNT; field++) {
        if (FIELDS[field].null_word) {
            set_member(&mount, field, SETTING_NULL);
        }
    }
    return mount;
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

int field_id_of(const struct scene *scene, int unit, enum field field, double number) {
    const bool of_ships = field == FIELD_FOLLOWS || !scene->units[unit].is_ship;
    if (number < 0 || number >= (double)(of_ships ? scene->ship_count : scene->target_count)) {
        return NO_UNIT;
    }
    return (of_ships ? scene_ship : scene_target)(scene, (size_t)number);
}

double field_get(const struct scene *scene, int unit, enum field field) {
    const struct unit *owner = &scene->units[unit];
    if (FIELDS[field].scope & SCOPES_OF_COURSE) {
        const struct course course = course_in_force(scene, (struct route_id){unit, FIRST_ROUTE});
        return course_field(&course, field);
    }
    if (FIELDS[field].scope == SCOPE_SCENE) {
        return member_value(scene, field);
    }
    const double value = member_value(owner, field);
    return !names_unit(field) ? value
           : value == NO_UNIT ? SETTING_NULL
                              : scene_number(scene, (int)value);
}

void field_set(struct scene *scene, int unit, enum field field, double value) {
    struct unit *owner = &scene->units[unit];
    if (FIELDS[field].scope & SCOPES_OF_COURSE) {
        course_set_field(&owner->course, field, value);
        owner->given |= 1U << field;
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
    return FIELDS[field].scope == SCOPE_MOUNT
               ? mount_field(&mount, field)
               : field_get(&defaults, scene_ship(&defaults, 0), field);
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
    case FIELD_RUDDER_LENGTH:
        return course->turn_radius > 0;
    case FIELD_START_SPEED:
        return course->acceleration != SETTING_NULL;
    default:
        return true;
    }
}

/* ---- Which value is in force ---- */

enum order_field order_field_kind(enum field field) {
    if (field == FIELD_MODE || field == FIELD_CLOSED || field == FIELD_AT_END) {
        return ORDER_FIELD_OWN;
    }
    return field == FIELD_START_HEADING || field == FIELD_START_SPEED || field == FIELD_HEAD_START
               ? ORDER_FIELD_REFUSED
               : ORDER_FIELD_INHERITED;
}

void order_set_field(struct order *order, enum field field, double value) {
    course_set_field(&order->course, field, value);
    order->given |= 1U << field;
}

bool order_has_field(const struct order *order, enum field field) {
    if (!(FIELDS[field].scope & SCOPES_OF_COURSE)) {
        return false;
    }
    return order_field_kind(field) == ORDER_FIELD_OWN
               ? course_field(&order->course, field) != field_default(field)
               : order->given >> field & 1;
}

static bool is_inherited(uint32_t given, enum field field) {
    _Static_assert(FIELD_FOLLOWS <= 32, "`given` has a bit for each field of a course");
    return FIELDS[field].scope & SCOPES_OF_COURSE &&
           order_field_kind(field) == ORDER_FIELD_INHERITED && !(given >> field & 1);
}

bool unit_has_field(const struct scene *scene, int unit, enum field field) {
    const struct unit *owner = &scene->units[unit];
    return FIELDS[field].scope & unit_scopes(scene, unit) &&
           (owner->follows == NO_UNIT || !is_inherited(owner->given, field));
}

static struct course inheriting(struct course course, uint32_t given, struct course from) {
    for (enum field field = 0; field < FIELD_COUNT; field++) {
        if (is_inherited(given, field)) {
            course_set_field(&course, field, course_field(&from, field));
        }
    }
    return course;
}

struct course course_in_force(const struct scene *scene, struct route_id route) {
    const struct unit *unit = &scene->units[route.unit];
    if (route.order != FIRST_ROUTE) {
        const struct order *order = &unit->orders[route.order];
        return inheriting(order->course, order->given,
                          course_in_force(scene, (struct route_id){route.unit, FIRST_ROUTE}));
    }
    return unit->follows == NO_UNIT
               ? unit->course
               : inheriting(unit->course, unit->given,
                            course_in_force(scene, (struct route_id){unit->follows, FIRST_ROUTE}));
}

struct route_id scene_route_at(const struct scene *scene, int unit, int64_t tick) {
    const struct unit *owner = &scene->units[unit];
    struct route_id route = {unit, FIRST_ROUTE};
    for (size_t i = 0; i < owner->order_count && order_tick(&owner->orders[i]) <= tick; i++) {
        route.order = owner->orders[i].kind == ORDER_ROUTE ? (int)i : route.order;
    }
    return route;
}

int unit_engaged_at(const struct unit *unit, int64_t tick) {
    int engaged = unit->engaged;
    for (size_t i = 0; i < unit->order_count && order_tick(&unit->orders[i]) <= tick; i++) {
        engaged = unit->orders[i].kind == ORDER_ENGAGE ? unit->orders[i].engaged : engaged;
    }
    return engaged;
}

/* ---- What keel is told ---- */

KNOWS_FIELDS(38);

static double value_or(double setting, double for_null) {
    return setting == SETTING_NULL ? for_null : setting;
}

static keel_plan_options plan_options_of(const struct course *course) {
    return (keel_plan_options){
        .mode = (keel_mode)course->mode,
        .simplify = {(size_t)course->max_waypoints, course->tolerance, (keel_metric)course->metric},
        .tangents = (keel_tangents)course->tangents,
        .tangent_size = value_or(course->tangent_size, KEEL_AUTO_SIZE),
        .jitter = course->jitter,
        .closed = course->closed,
        .has_start_heading = course->start_heading != SETTING_NULL,
        .start_heading = value_or(course->start_heading, 0),
        .turn_radius = course->turn_radius};
}

static keel_sailing sailing_of(const struct course *course) {
    return (keel_sailing){.speed = course->speed,
                          .acceleration = value_or(course->acceleration, 0),
                          .start_speed = course->start_speed,
                          .head_start = course->head_start,
                          .at_end = (keel_ending)course->at_end,
                          .turn_radius = course->turn_radius};
}

keel_course course_for_keel(const struct course *course) {
    return (keel_course){.plan = plan_options_of(course),
                         .sailing = sailing_of(course),
                         .clearance = course->clearance,
                         .keep_clear = course->keep_clear,
                         .turn_acceleration = value_or(course->turn_acceleration, 0),
                         .rudder_length = course->rudder_length};
}

static struct mount broadside_at(double bearing) {
    struct mount mount = mount_default(bearing);
    mount.broadside = true;
    return mount;
}

size_t unit_mounts(const struct scene *scene, int id, keel_mount mounts[KEEL_MAX_MOUNTS]) {
    const struct unit *unit = &scene->units[id];
    const size_t count = unit->mounts ? unit->mount_count : unit->is_ship ? 2 : 0;
    for (size_t i = 0; i < count; i++) {
        const struct mount mount = unit->mounts ? unit->mounts[i] : broadside_at(i ? 90 : -90);
        mounts[i] = (keel_mount){.bearing = mount.bearing,
                                 .arc = value_or(mount.arc, unit->arc),
                                 .right = mount.right,
                                 .forward = mount.forward,
                                 .range = value_or(mount.range, unit->range),
                                 .min_range = value_or(mount.min_range, unit->min_range),
                                 .reload = value_or(mount.reload, unit->reload),
                                 .shell_speed = value_or(mount.shell_speed, unit->shell_speed),
                                 .lead = (keel_lead)unit->lead,
                                 .is_broadside = mount.broadside};
    }
    return count;
}

bool unit_list_mounts(struct scene *scene, int id) {
    struct unit *unit = &scene->units[id];
    const bool has_broadsides = unit->is_ship && !unit->mounts;
    if (!unit_reserve_mounts(unit)) {
        return false;
    }
    for (int bearing = -90; has_broadsides && bearing <= 90; bearing += 180) {
        unit->mounts[unit->mount_count++] = broadside_at(bearing);
    }
    return true;
}
