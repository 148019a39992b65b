/* The strokes that benchmarks measure: a file's, or generated ones. */
#ifndef TESTS_STROKES_H
#define TESTS_STROKES_H

#include "bench.h"
#include "samples.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jansson.h>

struct stroke {
    vec3s *points;
    size_t count;
};

struct strokes {
    struct stroke *items;
    size_t count;
    const char *source; /* for a heading: "over 500 strokes of SOURCE" */
};

static inline struct stroke *strokes_add(struct strokes *strokes, size_t point_count) {
    struct stroke *items = realloc(strokes->items, (strokes->count + 1) * sizeof *items);
    insist(items, "out of memory");
    strokes->items = items;
    items[strokes->count] = (struct stroke){allocate(point_count, sizeof(vec3s)), point_count};
    return &items[strokes->count++];
}

/* [x, z], [x, y, z], or an object with those names. */
static inline bool strokes_read_point(json_t *json, vec3s *point) {
    double x = 0;
    double y = 0;
    double z = 0;
    const bool read = json_unpack(json, "[FF!]", &x, &z) == 0 ||
                      json_unpack(json, "[FFF!]", &x, &y, &z) == 0 ||
                      json_unpack(json, "{s:F,s?F,s:F}", "x", &x, "y", &y, "z", &z) == 0;
    *point = (vec3s){{(float)x, (float)y, (float)z}};
    return read;
}

/* Returns what is wrong with the line, or NULL. */
static inline const char *strokes_read_line(struct strokes *strokes, json_t *line) {
    const json_t *list = json_is_object(line) ? json_object_get(line, "points") : line;
    if (json_array_size(list) < 2) {
        return "expected a list of two points or more";
    }
    const struct stroke *stroke = strokes_add(strokes, json_array_size(list));
    for (size_t i = 0; i < stroke->count; i++) {
        if (!strokes_read_point(json_array_get(list, i), &stroke->points[i])) {
            return "a point must be [x, z] or [x, y, z]";
        }
    }
    return NULL;
}

static inline void strokes_read_file(struct strokes *strokes, const char *path) {
    char message[1024];
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        snprintf(message, sizeof message, "%s: %s", path, strerror(errno));
        give_up(message);
    }
    char *line = NULL;
    size_t room = 0;
    for (size_t number = 1; getline(&line, &room, stream) >= 0; number++) {
        const char *text = line + (strncmp(line, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
        if (text[strspn(text, " \t\r\n")]) {
            json_error_t error;
            json_t *json = json_loads(text, 0, &error);
            const char *fault = json ? strokes_read_line(strokes, json) : error.text;
            if (fault) {
                snprintf(message, sizeof message, "%s: line %zu: %s", path, number, fault);
                give_up(message);
            }
            json_decref(json);
        }
    }
    free(line);
    fclose(stream);
    insist(strokes->count > 0, "the file has no strokes");
}

/* `path` has a list of points, or a scene, on each line. If it is NULL, strokes are generated. */
static inline struct strokes strokes_load(const char *path) {
    enum { GENERATED_STROKES = 500, GENERATED_POINTS = 150 };
    struct strokes strokes = {.source = path ? path : "a seeded generator"};
    if (path) {
        strokes_read_file(&strokes, path);
    }
    for (uint64_t seed = 7; !path && strokes.count < GENERATED_STROKES;) {
        wandering_stroke(&seed, strokes_add(&strokes, GENERATED_POINTS)->points, GENERATED_POINTS);
    }
    return strokes;
}

static inline void strokes_free(struct strokes *strokes) {
    for (size_t i = 0; i < strokes->count; i++) {
        free(strokes->items[i].points);
    }
    free(strokes->items);
}

#endif
