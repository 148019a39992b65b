#include "json_values.h"

#include "reading_words.h"

#include <stdio.h>
#include <string.h>

enum { MAX_NAMED_UNKNOWNS = 16 };

void ignore_field(struct ignored *ignored, const char *where, const char *name) {
    struct problem *warning = ignored->warning;
    char quoted[128];
    snprintf(quoted, sizeof quoted, "\"%s%.40s\"", where, name);
    if (ignored->count > MAX_NAMED_UNKNOWNS || strstr(warning->text, quoted)) {
        return;
    }
    if (ignored->count == 0) {
        warning_add(warning, "ignoring unknown field %s", quoted);
    } else if (ignored->count < MAX_NAMED_UNKNOWNS) {
        problem_set(warning, "%s, %s", warning->text, quoted);
    } else {
        problem_set(warning, "%s, and more", warning->text);
    }
    ignored->count++;
}

bool refuse_value(struct problem *problem, const char *name, const char *allowed,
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

json_t *member_named(json_t *object, const char *name) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(object, key, value) {
        if (same_word(key, name)) {
            return value;
        }
    }
    return NULL;
}

/* Puts the values of x, y and z in `parts`. Returns false if one is given twice. */
static bool gather_named_axes(json_t *point, const char *list, struct ignored *ignored,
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
            char where[24];
            snprintf(where, sizeof where, "%s[].", list);
            ignore_field(ignored, where, key);
        } else if (parts[axis]) {
            return false;
        } else {
            parts[axis] = value;
        }
    }
    return true;
}

static bool refuse_point(const char *list, size_t index, const json_t *culprit,
                         struct problem *problem) {
    problem_set(
        problem,
        "%s[%zu]: must be [x, z], [x, y, z] or {\"x\": ..., \"y\": ..., \"z\": ...}, with a "
        "number for each",
        list, index);
    return json_is_string(culprit) &&
           FAIL(problem, "%s, not the text \"%.40s\"", problem->text, json_string_value(culprit));
}

bool read_point(json_t *json, const char *list, size_t index, vec3s *point, struct ignored *ignored,
                struct problem *problem) {
    json_t *parts[3] = {json_array_get(json, 0), json_array_get(json, 1), json_array_get(json, 2)};
    if (json_array_size(json) > 3 || !gather_named_axes(json, list, ignored, parts)) {
        return refuse_point(list, index, json, problem);
    }
    if (!parts[2]) {
        parts[2] = parts[1];
        parts[1] = NULL;
    }
    for (int axis = 0; axis < 3; axis++) {
        if (!json_is_number(parts[axis]) && (parts[axis] || axis != 1)) {
            return refuse_point(list, index, parts[axis] ? parts[axis] : json, problem);
        }
        /* Out of range stays out of range for scene_check, even where a float would round it in. */
        const double value = json_number_value(parts[axis]);
        point->raw[axis] = fabs(value) <= WORLD_LIMIT ? (float)value : HUGE_VALF;
    }
    return true;
}

bool read_points(json_t *list, struct course *course, struct ignored *ignored,
                 struct problem *problem) {
    const size_t count = json_array_size(list);
    if (!json_is_array(list) && !json_is_null(list)) {
        return refuse_value(problem, "points", "an array of points", list);
    }
    if (!mode_takes(KEEL_MODE_STROKE, count, problem)) {
        return false;
    }
    if (!course_reserve(course, count)) {
        return FAIL(problem, "out of memory");
    }
    for (size_t i = 0; i < count; i++) {
        if (!read_point(json_array_get(list, i), "points", i, &course->points[i], ignored,
                        problem)) {
            return false;
        }
    }
    course->point_count = count;
    return true;
}

bool read_setting(enum field field, const json_t *json, double *value, struct problem *problem) {
    const struct field_info *info = &FIELDS[field];
    const char *word = json_string_value(json);
    if (info->null_word && (json_is_null(json) || (word && same_word(word, info->null_word)))) {
        *value = SETTING_NULL;
        return true;
    }
    if (info->kind == KIND_SWITCH && json_is_boolean(json)) {
        *value = json_is_true(json);
        return true;
    }
    if ((info->kind == KIND_WHOLE || info->kind == KIND_REAL) && json_is_number(json)) {
        *value = json_number_value(json);
        return field_check(field, *value, problem);
    }
    for (int i = 0; info->kind == KIND_WORD && word && i <= info->most; i++) {
        if (same_word(word, info->words[i])) {
            *value = i;
            return true;
        }
    }
    refuse_value(problem, info->name, info->allowed, json);
    /* As Unity's JsonUtility writes an enum. Only the game knows the order of its words. */
    return info->kind == KIND_WORD && json_is_number(json) &&
           FAIL(problem, "%s; write an enum's name, not its number", problem->text);
}

json_t *typed_value(const char *text, struct problem *problem) {
    json_t *json = json_loads(text, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
    if (!json && (same_word(text, "true") || same_word(text, "false"))) {
        json = json_boolean(same_word(text, "true"));
    }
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
