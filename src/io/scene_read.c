#include "files.h"
#include "json_text.h"
#include "reading_words.h"
#include "scene_check.h"
#include "scene_file.h"
#include "scene_key_read.h"
#include "scene_override.h"
#include "trace_read.h"
#include "unity_knots.h"

#include <stdlib.h>

enum { DEEPEST_LIST_SOUGHT = 4 };

struct reader {
    struct scene_reading *result;
    struct unit_reader units;
    char unread_list[41]; /* the first unknown field that holds a list */
};

/* A ship engages the first target unless it says otherwise. */
static struct reader reader_for(struct scene_reading *reading) {
    reading->scene.units[FIRST_SHIP].engaged = FIRST_TARGET;
    return (struct reader){reading, {&reading->scene, {&reading->warning}, &reading->problem}};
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
    ignore_field(&reader->units.ignored, "", name);
    if (!reader->unread_list[0] && has_list(value, 0)) {
        snprintf(reader->unread_list, sizeof reader->unread_list, "%s", name[0] ? name : " ");
    }
}

static bool read_members(struct reader *reader, json_t *object) {
    bool seen[KEY_UNKNOWN] = {false};
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(object, name, value) {
        const int key = unit_key_named(reader->units.scene, FIRST_SHIP, name);
        if (key == KEY_UNKNOWN) {
            pass_over(reader, name, value);
        } else if (!note_key(seen, key, name, reader->units.problem) ||
                   !read_scene_key(&reader->units, key, value)) {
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
        const int key = unit_key_named(reader->units.scene, FIRST_SHIP, name);
        has_field |= key != KEY_UNKNOWN && key != KEY_VERSION;
        unknown = key == KEY_UNKNOWN && !unknown ? name : unknown;
        list = key == KEY_UNKNOWN && !list && has_list(value, 0) ? name : list;
    }
    if (json_is_string(version) && !member_named(document, "points")) {
        return FAIL(reader->units.problem,
                    "not a scene: it has no \"points\", and its version is the text \"%.40s\"",
                    json_string_value(version));
    }
    if (has_field || !unknown || reader->result->override_count > 0) {
        return true;
    }
    if (json_number_value(version) > SCENE_VERSION) {
        return FAIL(reader->units.problem, "not a scene, unless it is from a newer program: it has "
                                           "none of a scene's fields");
    }
    return FAIL(reader->units.problem,
                "not a scene: points: is missing, and the unknown field \"%.40s\" %s; a route goes "
                "under \"points\", as [[x, z], [x, z], ...]",
                list ? list : unknown, list ? "holds a list" : "is none of a scene's");
}

static bool read_document(struct reader *reader, json_t *document) {
    if (json_is_array(document)) {
        return read_scene_key(&reader->units, KEY_POINTS, document);
    }
    if (is_unity_knots(document)) {
        struct unit_reader *units = &reader->units;
        reader->result->is_foreign = true;
        return unity_knots_read(document, &units->scene->units[FIRST_SHIP].course, &units->ignored,
                                units->problem);
    }
    if (!is_trace(document) && !may_be_scene(reader, document)) {
        return false;
    }
    /* The version first: in a newer file, it is why anything else looks wrong. */
    const json_t *version = member_named(document, "version");
    if (version && !read_version(version, reader->units.problem)) {
        return false;
    }
    if (!is_trace(document)) {
        return read_members(reader, document);
    }
    reader->result->is_foreign = true;
    json_t *targets = member_named(document, "targets");
    struct unit_reader *units = &reader->units;
    if (json_array_size(member_named(document, "routes")) > 0 ||
        member_named(json_array_get(member_named(document, "samples"), 0), "ships")) {
        problem_set(&reader->result->warning,
                    "a trace opens as its first route, without its orders and other ships");
    }
    return trace_read_route(document, &units->scene->units[FIRST_SHIP].course, &units->ignored,
                            units->problem) &&
           (!targets || read_unit_list(units, false, targets));
}

bool scene_parse_setting(enum field field, const char *text, double *value,
                         struct problem *problem) {
    json_t *json = typed_value(text, problem);
    const bool read = json && read_setting(field, json, value, problem);
    json_decref(json);
    return read;
}

/* An index of 0 with no targets is the default, and what a serialiser writes for an unset int. */
static void hold_fire_at_nothing(struct scene *scene) {
    for (size_t i = 0; scene->target_count == 0 && i < scene->ship_count; i++) {
        struct unit *ship = &scene->units[scene_ship(scene, i)];
        ship->engaged = ship->engaged == FIRST_TARGET ? NO_UNIT : ship->engaged;
        for (size_t k = 0; k < ship->order_count; k++) {
            struct order *order = &ship->orders[k];
            order->engaged = order->engaged == FIRST_TARGET ? NO_UNIT : order->engaged;
        }
    }
}

static bool finish(const struct reader *reader, struct scene *scene) {
    hold_fire_at_nothing(scene);
    if (reader->unread_list[0] && !reader->units.has_points) {
        return FAIL(reader->units.problem,
                    "points: is missing, and the unknown field \"%s\" holds a list; a route goes "
                    "under \"points\", as [[x, z], [x, z], ...]",
                    reader->unread_list);
    }
    return scene_check(scene, reader->units.problem);
}

/* An override may fix a file, so the file's own check only decides who is at fault. */
static bool apply_overrides(struct reader *reader) {
    struct scene_reading *reading = reader->result;
    if (reading->override_count == 0) {
        return finish(reader, &reading->scene);
    }
    struct scene *as_filed = calloc(1, sizeof *as_filed);
    const bool file_is_good =
        as_filed && scene_copy(as_filed, &reading->scene) && finish(reader, as_filed);
    if (as_filed) {
        scene_free(as_filed);
    }
    free(as_filed);
    for (size_t i = 0; i < reading->override_count; i++) {
        if (!read_override(&reader->units, reading->overrides[i])) {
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
    if (reader.units.lacks_mounts) {
        warning_add(&reading->warning, "a target takes gun fields only if it has \"mounts\"");
    }
    reading->is_foreign |= reader.units.ignored.count > 0;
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
