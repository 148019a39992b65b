/* A scene from a file, or from a trace, and with the changes of --set. */
#include "files.h"
#include "scene_json.h"

#include <cglm/struct/vec3.h>

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* ---- One value of the top level ---- */

static bool read_version(const json_t *json, struct problem *problem) {
    const double version = json_number_value(json);
    if (version > SCENE_VERSION) {
        return FAIL(problem, "version: %.10g is newer than this program, which reads version %d",
                    version, SCENE_VERSION);
    }
    return (version >= 1 && version == floor(version)) ||
           refuse_value(problem, "version", "a whole number from 1 to 4", json);
}

static bool is_target_object(const struct scene *scene, int id, json_t *json) {
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(json, name, value) {
        if (unit_key_named(scene, id, name) != KEY_UNKNOWN) {
            return member_named(json, "points") || !member_named(json, "x");
        }
    }
    return false;
}

/* Item `index` of the ships or of the targets, in place of what that unit was. */
static bool read_listed_unit(struct reader *reader, int id, size_t index, json_t *json) {
    struct unit *unit = &reader->scene->units[id];
    unit_free(unit);
    unit->engaged = unit->is_ship ? 0 : NO_UNIT;
    if (unit->is_ship && !json_is_object(json)) {
        return FAIL(reader->problem, "ships[%zu]: must be an object, such as {\"follows\": 0}",
                    index);
    }
    if (unit->is_ship || is_target_object(reader->scene, id, json)) {
        return read_unit(reader, id, json) || fail_in_unit(reader->scene, id, reader->problem);
    }
    if (!course_reserve(&unit->course, 1)) {
        return FAIL(reader->problem, "out of memory");
    }
    unit->is_marker = true;
    unit->course.point_count = 1;
    return read_point(reader, json, "targets", index, unit->course.points);
}

static bool read_unit_list(struct reader *reader, bool of_ships, json_t *list) {
    struct scene *scene = reader->scene;
    if (!(of_ships
              ? check_list(list, "ships", "an array of objects", MAX_SHIPS - 1, reader->problem)
              : check_list(list, "targets", "an array of points or moving targets", MAX_TARGETS,
                           reader->problem))) {
        return false;
    }
    while (of_ships ? scene->ship_count > 1 : scene->target_count > 0) {
        scene_remove_unit(scene, of_ships ? scene_ship(scene, 1) : scene_target(scene, 0));
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!read_listed_unit(reader, scene_add_unit(scene, of_ships), i,
                              json_array_get(list, i))) {
            return false;
        }
    }
    return true;
}

static bool read_islands(struct reader *reader, json_t *list) {
    struct scene *scene = reader->scene;
    struct problem *problem = reader->problem;
    while (scene->island_count > 0) {
        scene_remove_island(scene, 0);
    }
    bool read = check_list(list, "islands", "an array of outlines", MAX_ISLANDS, problem);
    for (size_t i = 0; read && i < json_array_size(list); i++) {
        const json_t *outline = json_array_get(list, i);
        const struct problem name = in_words("islands[%zu]", i);
        read = check_list(outline, name.text, "an array of points", MAX_ISLAND_POINTS, problem) &&
               (scene_size_island(scene, i, json_array_size(outline)) ||
                FAIL(problem, "out of memory"));
        for (size_t k = 0; read && k < json_array_size(outline); k++) {
            read = read_point(reader, json_array_get(outline, k), name.text, k,
                              &scene->islands[i].points[k]);
        }
    }
    return read;
}

static bool read_scene_key(struct reader *reader, int key, json_t *json) {
    reader->has_points |= key == KEY_POINTS;
    return key <= KEY_MOUNTS    ? read_unit_key(reader, scene_ship(reader->scene, 0), key, json)
           : key == KEY_VERSION ? read_version(json, reader->problem)
           : key == KEY_ISLANDS ? read_islands(reader, json)
                                : read_unit_list(reader, key == KEY_SHIPS, json);
}

/* ---- --set ---- */

static bool refuse_name(const struct scene *scene, int unit, const char *name,
                        struct problem *problem) {
    problem_set(
        problem, "unknown field \"%s\"; %s, orders, mounts, mounts[N].FIELD", name,
        unit == scene_ship(scene, 0)
            ? "the fields are points, targets, targets[N].FIELD, ships, ships[N].FIELD, islands"
        : scene->units[unit].is_ship ? "a ship's fields are points"
                                     : "a target's fields are points");
    for (enum field field = 0; field < FIELD_COUNT; field++) {
        if (unit_key_named(scene, unit, FIELDS[field].name) == (int)field) {
            problem_add(problem, ", %s", FIELDS[field].name);
        }
    }
    return false;
}

/* From "2]" or "2].speed", which follow a list's bracket. `field` is NULL for the whole item. */
static bool read_item_name(const char *list, char *text, unsigned long *index, char **field,
                           struct problem *problem) {
    char *end = NULL;
    *index = strtoul(text, &end, 10);
    if (!isdigit((unsigned char)*text) || end[0] != ']' || (end[1] && end[1] != '.')) {
        return FAIL(problem, "\"%s[%s\" must be %s[N].FIELD", list, text, list);
    }
    *field = end[1] ? end + 2 : NULL;
    return true;
}

static bool override_mount(struct scene *scene, int id, char *item, json_t *json,
                           struct problem *problem) {
    struct unit *unit = &scene->units[id];
    unsigned long index = 0;
    char *name = NULL;
    if (!read_item_name("mounts", item, &index, &name, problem)) {
        return false;
    }
    if (unit->is_ship && !unit_list_mounts(scene, id)) {
        return FAIL(problem, "out of memory");
    }
    if (index >= unit->mount_count) {
        return FAIL(problem, "mounts[%lu]: there is no such item; \"mounts\" lists %zu", index,
                    unit->mount_count);
    }
    const enum field field = name ? field_named(name, SCOPE_MOUNT) : FIELD_COUNT;
    if (field == FIELD_COUNT) {
        problem_set(problem, "mounts[%lu]: must be followed by one of", index);
        for (enum field known = FIELD_MOUNT_BEARING; known < FIELD_COUNT; known++) {
            if (field_named(FIELDS[known].name, SCOPE_MOUNT) == known) {
                problem_add(problem, " .%s", FIELDS[known].name);
            }
        }
        return false;
    }
    return read_mount_field(field, json, &unit->mounts[index], problem) ||
           fail_in_list("mounts", index, problem);
}

static bool override(struct reader *reader, int id, char *name, json_t *json);

static bool override_unit(struct reader *reader, bool of_ships, char *item, json_t *json) {
    const struct scene *scene = reader->scene;
    struct problem *problem = reader->problem;
    const char *list = of_ships ? "ships" : "targets";
    const size_t count = of_ships ? scene->ship_count - 1 : scene->target_count;
    unsigned long index = 0;
    char *name = NULL;
    if (!read_item_name(list, item, &index, &name, problem)) {
        return false;
    }
    if (index >= count) {
        return FAIL(problem, "%s[%lu]: there is no such %s; the scene has %zu, from 0", list, index,
                    of_ships ? "item (ships[0] is ship 1)" : "target", count);
    }
    const int id = of_ships ? scene_ship(scene, index + 1) : scene_target(scene, index);
    return name ? override(reader, id, name, json) : read_listed_unit(reader, id, index, json);
}

static bool override(struct reader *reader, int id, char *name, json_t *json) {
    struct scene *scene = reader->scene;
    struct problem *problem = reader->problem;
    struct unit *unit = &scene->units[id];
    char *bracket = strchr(name, '[');
    if (bracket) {
        *bracket = '\0';
        const int list = unit_key_named(scene, id, name);
        if (list == KEY_MOUNTS) {
            return override_mount(scene, id, bracket + 1, json, problem) ||
                   fail_in_unit(scene, id, problem);
        }
        if (list == KEY_TARGETS || list == KEY_SHIPS) {
            return override_unit(reader, list == KEY_SHIPS, bracket + 1, json);
        }
        *bracket = '[';
    }
    const int key = unit_key_named(scene, id, name);
    if (key == KEY_UNKNOWN) {
        return refuse_name(scene, id, name, problem);
    }
    if (id == scene_ship(scene, 0)) {
        return read_scene_key(reader, key, json);
    }
    unit->is_marker &= key != KEY_POINTS && key != KEY_MOUNTS;
    return (unit->is_marker
                ? FAIL(problem, "%s: this target does not move; give it points first", name)
                : read_unit_key(reader, id, key, json)) ||
           fail_in_unit(scene, id, problem);
}

/* `text` is FIELD=VALUE, where FIELD may be a path such as ships[0].mounts[1].arc. */
static bool read_override(struct reader *reader, const char *text) {
    const char *equals = strchr(text, '=');
    if (!equals) {
        return FAIL(reader->problem, "\"%.40s\" must be FIELD=VALUE", text);
    }
    char name[41];
    snprintf(name, sizeof name, "%.*s", (int)(equals - text), text);
    json_t *json = typed_value(equals + 1, reader->problem);
    const bool read = json && override(reader, scene_ship(reader->scene, 0), name, json);
    json_decref(json);
    return read;
}

/* ---- A trace's route ---- */

enum { CUBIC_POINTS = 4 };

static bool is_trace(json_t *document) {
    return json_is_array(member_named(document, "curves")) && !member_named(document, "points") &&
           (member_named(document, "samples") || member_named(document, "waypoints"));
}

/* Each curve after the first begins on the course's last point, which is not repeated. */
static bool append_curve(struct reader *reader, json_t *curve, size_t index,
                         struct course *course) {
    const size_t count = json_array_size(curve);
    if (!course_reserve(course, course->point_count + count)) {
        return FAIL(reader->problem, "out of memory");
    }
    for (size_t i = 0; i < count; i++) {
        vec3s point;
        if (!read_point(reader, json_array_get(curve, i), "curves", index, &point)) {
            return false;
        }
        if (i > 0 || index == 0) {
            course->points[course->point_count++] = point;
        } else if (!glms_vec3_eqv(point, course->points[course->point_count - 1])) {
            return FAIL(reader->problem, "curves[%zu]: must begin where the curve before it ends",
                        index);
        }
    }
    return true;
}

/* A ship with no route to sail lies at its one waypoint, if it has one. */
static bool read_resting_place(struct reader *reader, json_t *trace, struct course *course) {
    json_t *first = json_array_get(member_named(trace, "waypoints"), 0);
    json_t *position = member_named(first, "position");
    if (!position) {
        return true;
    }
    if (!course_reserve(course, 1)) {
        return FAIL(reader->problem, "out of memory");
    }
    course->point_count = 1;
    return read_point(reader, position, "waypoints", 0, course->points);
}

/* Gives the course the trace's curves: as cubics, or as its one Bézier of another degree. */
static bool trace_read_route(struct reader *reader, json_t *trace, struct course *course) {
    json_t *curves = member_named(trace, "curves");
    const size_t count = json_array_size(curves);
    const bool is_bezier = count == 1 && json_array_size(json_array_get(curves, 0)) != CUBIC_POINTS;
    course->mode = is_bezier ? KEEL_MODE_BEZIER : KEEL_MODE_CURVES;
    for (size_t i = 0; i < count; i++) {
        json_t *curve = json_array_get(curves, i);
        if (is_bezier ? json_array_size(curve) < 2 : json_array_size(curve) != CUBIC_POINTS) {
            return FAIL(reader->problem, "curves[%zu]: must be an array of 4 control points", i);
        }
        if (!append_curve(reader, curve, i, course)) {
            return false;
        }
    }
    return count > 0 || read_resting_place(reader, trace, course);
}

/* ---- The whole ---- */

enum { DEEPEST_LIST_SOUGHT = 4 };

/* A ship engages the first target unless it says otherwise. */
static struct reader reader_for(struct scene_reading *reading) {
    reading->scene.units[scene_ship(&reading->scene, 0)].engaged = 0;
    return (struct reader){reading, &reading->scene, &reading->problem};
}

static bool has_list(json_t *json, int depth) {
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(json, name, value) {
        if (depth < DEEPEST_LIST_SOUGHT && has_list(value, depth + 1)) {
            return true;
        }
    }
    return json_is_array(json);
}

static void pass_over(struct reader *reader, const char *name, json_t *value) {
    ignore_field(reader, "", name);
    if (!reader->unread_list[0] && has_list(value, 0)) {
        snprintf(reader->unread_list, sizeof reader->unread_list, "%s", name[0] ? name : " ");
    }
}

static bool read_members(struct reader *reader, json_t *object) {
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(object, name, value) {
        const int key = unit_key_named(reader->scene, scene_ship(reader->scene, 0), name);
        if (key == KEY_UNKNOWN) {
            pass_over(reader, name, value);
        } else if (!is_given_once(object, name, reader->problem) ||
                   !read_scene_key(reader, key, value)) {
            return false;
        }
    }
    return true;
}

/* Other programs' files have versions too, and may share a field's name by chance. */
static bool may_be_scene(struct reader *reader, json_t *document) {
    const json_t *version = member_named(document, "version");
    const char *name = NULL;
    json_t *value = NULL;
    const char *unknown = NULL;
    const char *list = NULL;
    bool has_field = false;
    json_object_foreach(document, name, value) {
        const int key = unit_key_named(reader->scene, scene_ship(reader->scene, 0), name);
        has_field |= key != KEY_UNKNOWN && key != KEY_VERSION;
        unknown = key == KEY_UNKNOWN && !unknown ? name : unknown;
        list = key == KEY_UNKNOWN && !list && has_list(value, 0) ? name : list;
    }
    if (json_is_string(version) && !member_named(document, "points")) {
        return FAIL(reader->problem,
                    "not a scene: it has no \"points\", and its version is the text \"%.40s\"",
                    json_string_value(version));
    }
    if (has_field || !unknown || reader->result->override_count > 0) {
        return true;
    }
    if (json_number_value(version) > SCENE_VERSION) {
        return FAIL(reader->problem, "not a scene, unless it is from a newer program: it has "
                                     "none of a scene's fields");
    }
    return FAIL(reader->problem,
                "not a scene: points: is missing, and the unknown field \"%.40s\" %s; a route goes "
                "under \"points\", as [[x, z], [x, z], ...]",
                list ? list : unknown, list ? "holds a list" : "is none of a scene's");
}

static bool read_document(struct reader *reader, json_t *document) {
    if (json_is_array(document)) {
        return read_scene_key(reader, KEY_POINTS, document);
    }
    struct course *course = &reader->scene->units[scene_ship(reader->scene, 0)].course;
    if (json_is_array(member_named(document, "knots")) && !member_named(document, "points")) {
        reader->result->is_foreign = true;
        return read_unity_knots(reader, document, course);
    }
    if (!is_trace(document) && !may_be_scene(reader, document)) {
        return false;
    }
    /* The version first: in a newer file, it is why anything else looks wrong. */
    const json_t *version = member_named(document, "version");
    if (version && !read_version(version, reader->problem)) {
        return false;
    }
    reader->is_current = json_number_value(version) == SCENE_VERSION;
    if (!is_trace(document)) {
        return read_members(reader, document);
    }
    reader->result->is_foreign = true;
    json_t *targets = member_named(document, "targets");
    if (json_array_size(member_named(document, "routes")) > 0 ||
        member_named(json_array_get(member_named(document, "samples"), 0), "ships")) {
        problem_set(&reader->result->warning,
                    "a trace opens as its first route, without its orders and other ships");
    }
    return trace_read_route(reader, document, course) &&
           (!targets || read_unit_list(reader, false, targets));
}

bool scene_parse_setting(enum field field, const char *text, double *value,
                         struct problem *problem) {
    json_t *json = typed_value(text, problem);
    const bool read = json && read_setting(field, json, value, problem);
    json_decref(json);
    return read;
}

/* Up to version 3, a save wrote every field of a follower. Where it has its leader's value, it is
 * taken as left out, so that the line still handles as one when the leader is next tuned. */
static void release_copied_fields(struct scene *scene, int id) {
    const uint32_t of_version_3 =
        ((1U << FIELD_FOLLOWS) - 1) & ~(1U << FIELD_RUDDER_LENGTH | 1U << FIELD_TURN_ACCELERATION);
    struct unit *ship = &scene->units[id];
    const bool is_old_save = ship->follows != NO_UNIT && ship->given == of_version_3;
    for (enum field field = 0; is_old_save && FIELDS[field].scope & SCOPES_OF_COURSE; field++) {
        if (field_get(scene, id, field) == field_get(scene, ship->follows, field)) {
            ship->given &= ~(1U << field);
        }
    }
}

static bool finish(const struct reader *reader, struct scene *scene) {
    if (reader->unread_list[0] && !reader->has_points) {
        return FAIL(reader->problem,
                    "points: is missing, and the unknown field \"%s\" holds a list; a route goes "
                    "under \"points\", as [[x, z], [x, z], ...]",
                    reader->unread_list);
    }
    struct problem *problem = reader->problem;
    for (size_t i = 0; i < scene_unit_count(scene); i++) {
        if (!read_names(scene, scene->ids[i], problem)) {
            return fail_in_unit(scene, scene->ids[i], problem);
        }
    }
    if (!scene_check(scene, problem)) {
        return false;
    }
    for (size_t i = 0; !reader->is_current && i < scene->ship_count; i++) {
        release_copied_fields(scene, scene_ship(scene, i));
    }
    return true;
}

/* An override may fix a file, so the file's own check only decides who is at fault. */
static bool apply_overrides(struct reader *reader) {
    struct scene_reading *reading = reader->result;
    if (reading->override_count == 0) {
        return finish(reader, &reading->scene);
    }
    struct scene as_filed = {0};
    const bool file_is_good = scene_copy(&as_filed, &reading->scene) && finish(reader, &as_filed);
    scene_free(&as_filed);
    for (size_t i = 0; i < reading->override_count; i++) {
        if (!read_override(reader, reading->overrides[i])) {
            reading->override_at_fault = true;
            return false;
        }
    }
    const bool good = finish(reader, &reading->scene);
    reading->override_at_fault = file_is_good && !good;
    return good;
}

static bool keep_if(bool read, struct scene_reading *reading) {
    if (!read) {
        scene_free(&reading->scene);
    }
    return read;
}

bool scene_finish_reading(struct scene_reading *reading) {
    struct reader reader = reader_for(reading);
    return keep_if(apply_overrides(&reader), reading);
}

bool scene_parse(const char *text, size_t size, struct scene_reading *reading) {
    scene_start(&reading->scene);
    if (size > LARGEST_SCENE_FILE) {
        return FAIL(&reading->problem, "the file is larger than the limit of 16 MiB");
    }
    struct reader reader = reader_for(reading);
    json_t *document = json_text_parse(text, size, &reading->problem);
    const bool read = document && read_document(&reader, document);
    json_decref(document);
    if (reader.lacks_mounts) {
        warning_add(&reading->warning, "a target takes gun fields only if it has \"mounts\"");
    }
    reading->is_foreign |= reader.ignored > 0;
    return keep_if(read && apply_overrides(&reader), reading);
}

bool scene_load(const char *path, struct scene_reading *reading) {
    struct contents contents;
    if (!file_read(path, LARGEST_SCENE_FILE + 1, &contents, &reading->problem)) {
        return false;
    }
    const bool read = scene_parse(contents.bytes, contents.size, reading);
    free(contents.bytes);
    return read;
}
