#include "files.h"
#include "json_text.h"
#include "scene_file.h"

#include <stdlib.h>
#include <string.h>

/* The keys of a scene: its settings, then these. */
enum { KEY_VERSION = FIELD_COUNT, KEY_POINTS, KEY_TARGETS, KEY_UNKNOWN };

enum { MOST_NAMED_UNKNOWNS = 16 };

struct reader {
    struct scene_reading *result;
    bool given[KEY_UNKNOWN];
    int unknown_count;
};

static int key_named(const char *name) {
    static const char *const NAMES[] = {"version", "points", "targets"};
    int key = (int)field_named(name);
    while (key >= KEY_VERSION && key < KEY_UNKNOWN && !same_word(name, NAMES[key - KEY_VERSION])) {
        key++;
    }
    return key;
}

static bool refuse(struct problem *problem, const char *name, const char *allowed,
                   const json_t *value) {
    static const char *const KINDS[] = {[JSON_OBJECT] = "an object",
                                        [JSON_ARRAY] = "an array",
                                        [JSON_TRUE] = "true",
                                        [JSON_FALSE] = "false",
                                        [JSON_NULL] = "null"};
    if (json_is_string(value)) {
        return FAIL(problem, "%s: must be %s, not the text \"%.40s\"", name, allowed,
                    json_string_value(value));
    }
    if (json_is_number(value)) {
        return FAIL(problem, "%s: must be %s, not %.10g", name, allowed, json_number_value(value));
    }
    return FAIL(problem, "%s: must be %s, not %s", name, allowed, KINDS[json_typeof(value)]);
}

static void warn_of_unknown(struct reader *reader, const char *where, const char *name) {
    struct problem *warning = &reader->result->warning;
    char quoted[64];
    snprintf(quoted, sizeof quoted, "\"%s%.40s\"", where, name);
    if (reader->unknown_count > MOST_NAMED_UNKNOWNS || strstr(warning->text, quoted)) {
        return;
    }
    problem_set(warning, "%s%s%s", warning->text,
                reader->unknown_count == 0 ? "ignoring unknown field " : ", ",
                reader->unknown_count == MOST_NAMED_UNKNOWNS ? "and more" : quoted);
    reader->unknown_count++;
}

/* Puts the values of x, y and z in `parts`. Returns false if one is given twice. */
static bool gather_named_axes(struct reader *reader, const char *where, json_t *point,
                              json_t *parts[3]) {
    static const char *const AXES[] = {"x", "y", "z"};
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(point, key, value) {
        int axis = 0;
        while (axis < 3 && !same_word(key, AXES[axis])) {
            axis++;
        }
        if (axis == 3) {
            warn_of_unknown(reader, where, key);
        } else if (parts[axis]) {
            return false;
        } else {
            parts[axis] = value;
        }
    }
    return true;
}

static bool read_point(struct reader *reader, const char *where, json_t *json, vec3s *point) {
    json_t *parts[3] = {json_array_get(json, 0), json_array_get(json, 1), json_array_get(json, 2)};
    if (json_array_size(json) > 3 || !gather_named_axes(reader, where, json, parts)) {
        return false;
    }
    if (!parts[2]) {
        parts[2] = parts[1];
        parts[1] = NULL;
    }
    for (int axis = 0; axis < 3; axis++) {
        if (!json_is_number(parts[axis]) && (parts[axis] || axis != 1)) {
            return false;
        }
        /* Out of range stays out of range for scene_check, even where a float would round it in. */
        const double value = json_number_value(parts[axis]);
        point->raw[axis] = fabs(value) <= WORLD_LIMIT ? (float)value : HUGE_VALF;
    }
    return true;
}

static bool check_length(bool are_targets, size_t count, struct problem *problem) {
    const size_t most = are_targets ? MOST_TARGETS : MOST_POINTS;
    return count <= most || FAIL(problem, "%s: there may be up to %zu, not %zu",
                                 are_targets ? "targets" : "points", most, count);
}

/* Parsing a list of millions would take seconds and a gigabyte. Shorter ones wait their turn, so
 * that a newer version or a slip of syntax is reported first. */
static bool check_huge_lists(const char *text, size_t size, struct problem *problem) {
    static const char *const KEYS[] = {"targets", "points", ""};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        const size_t length = json_text_list_length(text, size, KEYS[i]);
        if (length > 2 * (size_t)MOST_POINTS) {
            return check_length(i == 0, length, problem);
        }
    }
    return true;
}

static bool read_points(struct reader *reader, bool are_targets, json_t *list) {
    struct scene *scene = &reader->result->scene;
    struct problem *problem = &reader->result->problem;
    const char *name = are_targets ? "targets" : "points";
    const size_t count = json_array_size(list);
    if (!json_is_array(list) && !json_is_null(list)) {
        return refuse(problem, name, "an array of points", list);
    }
    if (!check_length(are_targets, count, problem)) {
        return false;
    }
    if (!are_targets && !scene_reserve(scene, count)) {
        return FAIL(problem, "out of memory");
    }
    vec3s *points = are_targets ? scene->targets : scene->points;
    for (size_t i = 0; i < count; i++) {
        if (!read_point(reader, are_targets ? "targets[]." : "points[].", json_array_get(list, i),
                        &points[i])) {
            return FAIL(problem,
                        "%s[%zu]: must be [x, z], [x, y, z] or {\"x\": ..., \"y\": ..., \"z\": "
                        "...}, with a number for each",
                        name, i);
        }
    }
    *(are_targets ? &scene->target_count : &scene->point_count) = count;
    return true;
}

static bool read_setting(enum field field, const json_t *json, double *value,
                         struct problem *problem) {
    const struct field_info *info = &FIELDS[field];
    const char *word = json_string_value(json);
    if (info->null_word && (json_is_null(json) || (word && same_word(word, info->null_word)))) {
        *value = SETTING_NULL;
        return true;
    }
    if (info->kind != KIND_WORD && json_is_number(json)) {
        *value = json_number_value(json);
        return field_check(field, *value, problem);
    }
    for (int i = 0; info->kind == KIND_WORD && word && i <= info->most; i++) {
        if (same_word(word, info->words[i])) {
            *value = i;
            return true;
        }
    }
    return refuse(problem, info->name, info->allowed, json);
}

static bool read_version(const json_t *json, struct problem *problem) {
    const double version = json_number_value(json);
    if (version > SCENE_VERSION) {
        return FAIL(problem, "version: %.10g is newer than this program, which reads version %d",
                    version, SCENE_VERSION);
    }
    return version == SCENE_VERSION || refuse(problem, "version", "1", json);
}

static bool read_key(struct reader *reader, int key, json_t *json) {
    struct problem *problem = &reader->result->problem;
    reader->given[key] = true;
    if (key == KEY_VERSION) {
        return read_version(json, problem);
    }
    if (key == KEY_POINTS || key == KEY_TARGETS) {
        return read_points(reader, key == KEY_TARGETS, json);
    }
    double value = 0;
    if (!read_setting((enum field)key, json, &value, problem)) {
        return false;
    }
    field_set(&reader->result->scene, (enum field)key, value);
    return true;
}

static bool read_document(struct reader *reader, json_t *document) {
    if (json_is_array(document)) {
        return read_key(reader, KEY_POINTS, document);
    }
    const char *name = NULL;
    json_t *value = NULL;
    /* The version first: in a newer file, it is why anything else looks wrong. */
    json_object_foreach(document, name, value) {
        if (key_named(name) == KEY_VERSION && !read_version(value, &reader->result->problem)) {
            return false;
        }
    }
    json_object_foreach(document, name, value) {
        const int key = key_named(name);
        if (key == KEY_UNKNOWN) {
            warn_of_unknown(reader, "", name);
        } else if (reader->given[key]) {
            return FAIL(&reader->result->problem, "%.40s: is given twice", name);
        } else if (!read_key(reader, key, value)) {
            return false;
        }
    }
    return true;
}

static json_t *typed_value(const char *text, struct problem *problem) {
    json_t *json = json_loads(text, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
    if (!json) {
        /* People type .5 and +2, which JSON refuses. */
        const double number = typed_number(text);
        json = isfinite(number) ? json_real(number) : json_string(text);
    }
    if (!json) {
        problem_set(problem, "the value is not UTF-8");
    }
    return json;
}

bool scene_parse_setting(enum field field, const char *text, double *value,
                         struct problem *problem) {
    json_t *json = typed_value(text, problem);
    const bool read = json && read_setting(field, json, value, problem);
    json_decref(json);
    return read;
}

static bool read_override(struct reader *reader, const char *text) {
    struct problem *problem = &reader->result->problem;
    const char *equals = strchr(text, '=');
    if (!equals) {
        return FAIL(problem, "\"%.40s\" must be FIELD=VALUE", text);
    }
    char name[41];
    snprintf(name, sizeof name, "%.*s", (int)(equals - text), text);
    const int key = key_named(name);
    if (key == KEY_UNKNOWN) {
        problem_set(problem, "unknown field \"%s\"; the fields are points, targets", name);
        for (enum field field = 0; field < FIELD_COUNT; field++) {
            problem_set(problem, "%s, %s", problem->text, FIELDS[field].name);
        }
        return false;
    }
    json_t *json = typed_value(equals + 1, problem);
    const bool read = json && read_key(reader, key, json);
    json_decref(json);
    return read;
}

static bool finish(const struct reader *reader) {
    struct scene *scene = &reader->result->scene;
    if (!reader->given[FIELD_ENGAGED]) {
        scene->engaged = scene->target_count > 0 ? 0 : SETTING_NULL;
    }
    return scene_check(scene, &reader->result->problem);
}

/* An override may mend a file, so the file's own check only decides who is at fault. */
static bool apply_overrides(struct reader *reader) {
    struct scene_reading *reading = reader->result;
    const bool file_is_good = finish(reader);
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

bool scene_parse(const char *text, size_t size, struct scene_reading *reading) {
    reading->scene = scene_default();
    if (size > LARGEST_SCENE_FILE) {
        return FAIL(&reading->problem, "the file is larger than the limit of 16 MiB");
    }
    if (!check_huge_lists(text, size, &reading->problem)) {
        return false;
    }
    struct reader reader = {.result = reading};
    json_t *document = json_text_parse(text, size, &reading->problem);
    const bool read = document && read_document(&reader, document) && apply_overrides(&reader);
    json_decref(document);
    if (!read) {
        scene_free(&reading->scene);
    }
    return read;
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
