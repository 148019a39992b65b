#include "files.h"
#include "json_text.h"
#include "scene_check.h"
#include "scene_file.h"
#include "trace_read.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* The keys of a scene: its settings, then these. */
enum { KEY_VERSION = FIELD_COUNT, KEY_POINTS, KEY_TARGETS, KEY_UNKNOWN };

enum { DEEPEST_LIST_SOUGHT = 4 };

struct reader {
    struct scene_reading *result;
    struct scene *scene;
    struct problem *problem;
    struct ignored ignored;
    bool given[KEY_UNKNOWN]; /* of the ship and the scene */
    char unread_list[41];    /* the first unknown field that holds a list */
};

static struct reader reader_for(struct scene_reading *reading) {
    return (struct reader){reading, &reading->scene, &reading->problem, {&reading->warning}};
}

/* A target has only the keys of a course. */
static int key_named(const char *name, int unit) {
    static const char *const NAMES[] = {"version", "points", "targets"};
    int key = (int)field_named(name);
    while (key >= KEY_VERSION && key < KEY_UNKNOWN && !same_word(name, NAMES[key - KEY_VERSION])) {
        key++;
    }
    const bool of_course = key < FIELD_COUNT ? FIELDS[key].scope != SCOPE_SCENE : key == KEY_POINTS;
    return of_course || unit == UNIT_SHIP ? key : KEY_UNKNOWN;
}

static bool holds_list(json_t *json, int depth) {
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(json, name, value) {
        if (depth < DEEPEST_LIST_SOUGHT && holds_list(value, depth + 1)) {
            return true;
        }
    }
    return json_is_array(json);
}

static bool read_version(const json_t *json, struct problem *problem) {
    const double version = json_number_value(json);
    if (version > SCENE_VERSION) {
        return FAIL(problem, "version: %.10g is newer than this program, which reads version %d",
                    version, SCENE_VERSION);
    }
    return version == 1 || version == SCENE_VERSION ||
           refuse_value(problem, "version", "1 or 2", json);
}

static bool read_members(struct reader *reader, int unit, json_t *object);

static bool has_course_key(json_t *json) {
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(json, name, value) {
        if (key_named(name, 0) != KEY_UNKNOWN) {
            return true;
        }
    }
    return false;
}

static bool read_target(struct reader *reader, size_t index, json_t *json) {
    struct target *target = &reader->scene->targets[index];
    course_free(&target->course);
    target->position = (vec3s){{0}};
    target->moves =
        member_named(json, "points") || (has_course_key(json) && !member_named(json, "x"));
    return target->moves ? read_members(reader, (int)index, json)
                         : read_point(json, "targets", index, &target->position, &reader->ignored,
                                      reader->problem);
}

static bool read_targets(struct reader *reader, json_t *list) {
    struct scene *scene = reader->scene;
    const size_t count = json_array_size(list);
    if (!json_is_array(list) && !json_is_null(list)) {
        return refuse_value(reader->problem, "targets", "an array of points or moving targets",
                            list);
    }
    if (count > MAX_TARGETS) {
        return FAIL(reader->problem, "targets: there may be up to %d, not %zu", MAX_TARGETS, count);
    }
    while (scene->target_count > 0) {
        course_free(&scene->targets[--scene->target_count].course);
    }
    for (size_t i = 0; i < count; i++) {
        scene->target_count++;
        if (!read_target(reader, i, json_array_get(list, i))) {
            return false;
        }
    }
    return true;
}

static bool read_key(struct reader *reader, int unit, int key, json_t *json) {
    struct problem *problem = reader->problem;
    reader->given[key] |= unit == UNIT_SHIP;
    if (key == KEY_VERSION) {
        return read_version(json, problem);
    }
    if (key == KEY_TARGETS) {
        return read_targets(reader, json);
    }
    if (key == KEY_POINTS) {
        struct course *course = scene_course_to_edit(reader->scene, unit);
        return read_points(json, course, &reader->ignored, problem) || fail_in_unit(unit, problem);
    }
    double value = 0;
    if (!read_setting((enum field)key, json, &value, problem)) {
        return fail_in_unit(unit, problem);
    }
    field_set(reader->scene, unit, (enum field)key, value);
    return true;
}

static void pass_over(struct reader *reader, int unit, const char *name, json_t *value) {
    ignore_field(&reader->ignored, unit == UNIT_SHIP ? "" : "targets[].", name);
    if (unit == UNIT_SHIP && !reader->unread_list[0] && holds_list(value, 0)) {
        snprintf(reader->unread_list, sizeof reader->unread_list, "%s", name[0] ? name : " ");
    }
}

static bool read_members(struct reader *reader, int unit, json_t *object) {
    bool seen[KEY_UNKNOWN] = {false};
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(object, name, value) {
        const int key = key_named(name, unit);
        if (key == KEY_UNKNOWN) {
            pass_over(reader, unit, name, value);
            continue;
        }
        if (seen[key]) {
            problem_set(reader->problem, "%.40s: is given twice", name);
            return fail_in_unit(unit, reader->problem);
        }
        seen[key] = true;
        if (!read_key(reader, unit, key, value)) {
            return false;
        }
    }
    return true;
}

static bool read_document(struct reader *reader, json_t *document) {
    if (json_is_array(document)) {
        return read_key(reader, UNIT_SHIP, KEY_POINTS, document);
    }
    /* The version first: in a newer file, it is why anything else looks wrong. */
    const json_t *version = member_named(document, "version");
    if (version && !read_version(version, reader->problem)) {
        return false;
    }
    if (!is_trace(document)) {
        return read_members(reader, UNIT_SHIP, document);
    }
    reader->result->is_foreign = true;
    json_t *targets = member_named(document, "targets");
    return trace_read_route(document, &reader->scene->ship, &reader->ignored, reader->problem) &&
           (!targets || read_targets(reader, targets));
}

bool scene_parse_setting(enum field field, const char *text, double *value,
                         struct problem *problem) {
    json_t *json = typed_value(text, problem);
    const bool read = json && read_setting(field, json, value, problem);
    json_decref(json);
    return read;
}

static bool refuse_name(const char *name, int unit, struct problem *problem) {
    problem_set(problem, "unknown field \"%s\"; %s", name,
                unit == UNIT_SHIP ? "the fields are points, targets, targets[N].FIELD"
                                  : "a target's fields are points");
    for (enum field field = 0; field < FIELD_COUNT; field++) {
        if (key_named(FIELDS[field].name, unit) != KEY_UNKNOWN) {
            problem_set(problem, "%s, %s", problem->text, FIELDS[field].name);
        }
    }
    return false;
}

/* `place` is what follows the bracket: "2]" or "2].speed". */
static bool override_target(struct reader *reader, const char *place, json_t *json) {
    struct problem *problem = reader->problem;
    char *end = NULL;
    const unsigned long index = strtoul(place, &end, 10);
    if (!isdigit((unsigned char)*place) || end[0] != ']' || (end[1] && end[1] != '.')) {
        return FAIL(problem, "\"targets[%s\" must be targets[N] or targets[N].FIELD", place);
    }
    if (index >= reader->scene->target_count) {
        return FAIL(problem, "targets[%lu]: there is no such target; the scene has %zu, from 0",
                    index, reader->scene->target_count);
    }
    if (!end[1]) {
        return read_target(reader, index, json);
    }
    const int key = key_named(end + 2, (int)index);
    if (key == KEY_UNKNOWN) {
        return refuse_name(end + 2, (int)index, problem);
    }
    struct target *target = &reader->scene->targets[index];
    target->moves |= key == KEY_POINTS;
    if (!target->moves) {
        return FAIL(problem, "targets[%lu].%s: this target does not move; give it points first",
                    index, end + 2);
    }
    return read_key(reader, (int)index, key, json);
}

static bool override(struct reader *reader, char *name, json_t *json) {
    char *bracket = strchr(name, '[');
    if (bracket) {
        *bracket = '\0';
        if (key_named(name, UNIT_SHIP) == KEY_TARGETS) {
            return override_target(reader, bracket + 1, json);
        }
        *bracket = '[';
    }
    const int key = key_named(name, UNIT_SHIP);
    return key == KEY_UNKNOWN ? refuse_name(name, UNIT_SHIP, reader->problem)
                              : read_key(reader, UNIT_SHIP, key, json);
}

static bool read_override(struct reader *reader, const char *text) {
    const char *equals = strchr(text, '=');
    if (!equals) {
        return FAIL(reader->problem, "\"%.40s\" must be FIELD=VALUE", text);
    }
    char name[41];
    snprintf(name, sizeof name, "%.*s", (int)(equals - text), text);
    json_t *json = typed_value(equals + 1, reader->problem);
    const bool read = json && override(reader, name, json);
    json_decref(json);
    return read;
}

/* An index of 0 with no targets is what a serialiser writes for an int that was never set. */
static bool finish(const struct reader *reader) {
    struct scene *scene = reader->scene;
    if (!reader->given[FIELD_ENGAGED] || scene->engaged == 0) {
        scene->engaged = scene->target_count > 0 ? 0 : NO_TARGET;
    }
    if (reader->unread_list[0] && !reader->given[KEY_POINTS]) {
        return FAIL(reader->problem,
                    "points: is missing, and the unknown field \"%s\" holds a list; a route goes "
                    "under \"points\", as [[x, z], [x, z], ...]",
                    reader->unread_list);
    }
    return scene_check(scene, reader->problem);
}

/* An override may mend a file, so the file's own check only decides who is at fault. */
static bool apply_overrides(struct reader *reader) {
    struct scene_reading *reading = reader->result;
    const int engaged = reader->scene->engaged;
    const bool file_is_good = finish(reader);
    if (reading->override_count == 0) {
        return file_is_good;
    }
    reader->scene->engaged = engaged;
    for (size_t i = 0; i < reading->override_count; i++) {
        if (!read_override(reader, reading->overrides[i])) {
            reading->override_at_fault = true;
            return false;
        }
    }
    const bool good = finish(reader);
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
    reading->is_foreign |= reader.ignored.count > 0;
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
