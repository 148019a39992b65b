/* The file is sections, each under a heading in brackets, and a curve's looks like this:
 *
 *     [sub_resource type="Curve2D" id="Curve2D_a1"]
 *     _data = {
 *     "points": PackedVector2Array(in.x, in.y, out.x, out.y, position.x, position.y, ...)
 *     }
 *
 * The handles are relative to their knot. A file that is itself the curve has the type in its first
 * heading, and the data under [resource]. */
#include "godot_curve.h"

#include "log_number.h"

#include <ctype.h>
#include <string.h>

struct span {
    const char *at, *end;
};

struct knot {
    double in[3], out[3], position[3];
};

/* What follows the first `word`; its `at` is NULL if there is none. */
static struct span after(struct span text, const char *word) {
    const size_t length = strlen(word);
    for (; text.at && (size_t)(text.end - text.at) >= length; text.at++) {
        if (*text.at == *word && memcmp(text.at, word, length) == 0) {
            return (struct span){text.at + length, text.end};
        }
    }
    return (struct span){NULL, text.end};
}

static struct span before(struct span text, const char *word) {
    const char *past = after(text, word).at;
    return (struct span){text.at, past ? past - strlen(word) : text.end};
}

static struct span trimmed(struct span text) {
    while (text.at < text.end && isspace((unsigned char)*text.at)) {
        text.at++;
    }
    while (text.at < text.end && isspace((unsigned char)text.end[-1])) {
        text.end--;
    }
    return text;
}

static bool starts_with(struct span text, const char *word) {
    return (size_t)(text.end - text.at) >= strlen(word) && memcmp(text.at, word, strlen(word)) == 0;
}

/* The section of the first curve, and whether its points have 2 or 3 coordinates; else 0. */
static int find_curve(struct span text, struct span *section) {
    for (struct span rest = after(text, "["); rest.at; rest = after(rest, "\n[")) {
        const struct span heading = before(rest, "\n");
        const bool is_whole_file = starts_with(heading, "gd_resource");
        const int size = after(heading, "type=\"Curve2D\"").at   ? 2
                         : after(heading, "type=\"Curve3D\"").at ? 3
                                                                 : 0;
        if (size > 0 && (is_whole_file || starts_with(heading, "sub_resource"))) {
            *section = before(is_whole_file ? after(rest, "\n[resource]") : rest, "\n[");
            return size;
        }
    }
    return 0;
}

/* North is -z, or -y in 2D. */
static bool read_vector(struct span *list, int size, double vector[3], struct problem *problem) {
    vector[1] = 0;
    for (int i = 0; i < size; i++) {
        if (!list->at) {
            return FAIL(problem,
                        "the curve's points must be two handles and a position for each knot");
        }
        const struct span word = trimmed(before(*list, ","));
        const size_t length = (size_t)(word.end - word.at);
        struct log_number number;
        if (!log_number_parse(word.at, length, &number) ||
            !(fabs(number.value) <= 2 * WORLD_LIMIT)) {
            return FAIL(problem, "the curve's points must be numbers within ±1e6, not \"%.*s\"",
                        length < 40 ? (int)length : 40, word.at);
        }
        vector[i == size - 1 ? 2 : i] = i == size - 1 ? 0 - number.value : number.value;
        *list = after(*list, ",");
    }
    return true;
}

static void add_point(struct course *course, const double position[3], const double handle[3]) {
    vec3s *point = &course->points[course->point_count++];
    for (int i = 0; i < 3; i++) {
        point->raw[i] = (float)(position[i] + (handle ? handle[i] : 0));
    }
}

/* `from` is NULL for the first knot. */
static bool add_knot(struct course *course, const struct knot *from, const struct knot *to,
                     struct problem *problem) {
    if (course->point_count + 3 > MAX_POINTS) {
        return FAIL(problem, "a curve may have up to %d knots", (MAX_POINTS + 2) / 3);
    }
    if (!course_reserve(course, course->point_count + 3)) {
        return FAIL(problem, "out of memory");
    }
    if (from) {
        add_point(course, from->position, from->out);
        add_point(course, to->position, to->in);
    }
    add_point(course, to->position, NULL);
    return true;
}

static bool read_knots(struct span list, int size, struct course *course, struct problem *problem) {
    struct knot first = {0};
    struct knot last = {0};
    while (list.at && trimmed(list).at < list.end) {
        struct knot knot;
        if (!read_vector(&list, size, knot.in, problem) ||
            !read_vector(&list, size, knot.out, problem) ||
            !read_vector(&list, size, knot.position, problem) ||
            !add_knot(course, course->point_count > 0 ? &last : NULL, &knot, problem)) {
            return false;
        }
        first = course->point_count == 1 ? knot : first;
        last = knot;
    }
    if (course->point_count < 4) {
        return FAIL(problem, "the first Curve%dD has fewer than two points", size);
    }
    return !course->closed || add_knot(course, &last, &first, problem);
}

static bool read_curve(struct span text, struct course *course, struct problem *problem) {
    struct span section = {0};
    const int size = find_curve(text, &section);
    if (size == 0) {
        return text.end - text.at >= 2 && (unsigned char)text.at[0] >= 0xfe
                   ? FAIL(problem, "the text is UTF-16; save it as UTF-8")
                   : FAIL(problem, "there is no Curve2D or Curve3D in this file%s",
                          after(text, "type=\"Curve2D\"").at || after(text, "type=\"Curve3D\"").at
                              ? "; open the resource that its ext_resource names"
                              : "");
    }
    const struct span list = after(after(after(section, "_data"), "\"points\""), "(");
    if (list.at && !after(list, ")").at) {
        return FAIL(problem, "the file is cut off in the curve's points");
    }
    course->mode = KEEL_MODE_CURVES;
    course->closed = after(section, "\nclosed = true").at != NULL;
    return read_knots(before(list, ")"), size, course, problem);
}

bool godot_curve_parse(const char *text, size_t size, struct scene_reading *reading) {
    reading->scene = scene_default();
    if (size > LARGEST_SCENE_FILE) {
        return FAIL(&reading->problem, "the file is larger than the limit of 16 MiB");
    }
    if (!read_curve((struct span){text, text + size}, &reading->scene.ship, &reading->problem)) {
        scene_free(&reading->scene);
        return false;
    }
    reading->is_foreign = true;
    return scene_finish_reading(reading);
}
