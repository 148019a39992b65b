/* A scene lists its nodes with each parent before its children:
 *
 *     [node name="Lane" type="Path3D" parent="Sea/Routes"]
 *     transform = Transform3D(the basis, row by row, and then the origin)
 *     curve = SubResource("Curve3D_a1")
 *
 * The root has no parent, and is "." to its children. A 2D node has position, rotation, scale and
 * skew in place of a transform. */
#include "godot_nodes.h"

#include "reading_words.h"

#include <stdio.h>
#include <string.h>

enum { PATHS_IN_A_MESSAGE = 8 };

const struct placement UNMOVED = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

struct node_path {
    char text[2 * ID_SIZE];
};

static bool is_node(struct godot_section section) {
    return span_starts_with(section.heading, "node ");
}

/* An instance of another scene has no type here. */
static bool is_path_node(struct godot_section section) {
    const struct span type = section_attribute(section, "type");
    return is_node(section) && (!type.at || span_starts_with(type, "Path")) &&
           section_property(section, "curve").at;
}

/* The root's is its name. */
static struct node_path path_of(struct godot_section node) {
    const struct span name = section_attribute(node, "name");
    const struct span parent = section_attribute(node, "parent");
    const int above = span_is(parent, ".") ? 0 : span_length(parent);
    struct node_path path;
    snprintf(path.text, sizeof path.text, "%.*s%s%.*s", above, above > 0 ? parent.at : "",
             above > 0 ? "/" : "", span_length(name), name.at ? name.at : "");
    return path;
}

void godot_list_paths(struct span text, struct godot_paths *paths) {
    paths->count = 0;
    paths->has_more = false;
    for (struct godot_section node = first_section(text); node.heading.at && !paths->has_more;
         node = next_section(node)) {
        if (is_path_node(node)) {
            paths->has_more = paths->count == MAX_LISTED_PATHS;
            if (!paths->has_more) {
                snprintf(paths->names[paths->count++], ID_SIZE, "%.*s", ID_SIZE - 1,
                         path_of(node).text);
            }
        }
    }
}

struct problem godot_paths_text(const struct godot_paths *paths) {
    struct problem list = {""};
    for (size_t i = 0; i < paths->count && i < PATHS_IN_A_MESSAGE; i++) {
        problem_set(&list, "%s%s\"%.60s\"", list.text, i > 0 ? ", " : "", paths->names[i]);
    }
    if (paths->count > PATHS_IN_A_MESSAGE) {
        problem_set(&list, "%s and more", list.text);
    }
    return list;
}

/* People write a path from the root, with or without its name, and a script writes $Lane. */
static const char *below_root(struct span text, const char *name) {
    name += strspn(name, "$%/");
    name += strncmp(name, "./", 2) == 0 ? 2 : 0;
    struct godot_section root = first_section(text);
    while (root.heading.at && !is_node(root)) {
        root = next_section(root);
    }
    const struct node_path top = path_of(root);
    const size_t length = strlen(top.text);
    return strncmp(name, top.text, length) == 0 && name[length] == '/' ? name + length + 1 : name;
}

bool godot_find_path(struct span text, const char *name, struct godot_section *node,
                     struct problem *problem) {
    const char *relative = below_root(text, name);
    size_t namesakes = 0;
    for (struct godot_section at = first_section(text); at.heading.at; at = next_section(at)) {
        if (!is_path_node(at)) {
            continue;
        }
        const struct node_path path = path_of(at);
        if (strcmp(path.text, name) == 0 || strcmp(path.text, relative) == 0) {
            *node = at;
            return true;
        }
        if (span_is(section_attribute(at, "name"), relative)) {
            *node = at;
            namesakes++;
        }
    }
    if (namesakes == 1) {
        return true;
    }
    struct godot_paths paths;
    godot_list_paths(text, &paths);
    return FAIL(problem, "%s named \"%.60s\"; %s%s",
                namesakes > 1 ? "several Path nodes are" : "no Path node with a curve is", name,
                paths.count > 0 ? "the node paths are " : "this file has none",
                godot_paths_text(&paths).text);
}

/* Leaves the numbers as they are if the node has no such property. */
static bool read_numbers(struct godot_section node, const char *property, double *numbers,
                         int count, struct problem *problem) {
    const struct span value = section_property(node, property);
    struct span list = count > 1 ? span_before(span_after(value, "("), ")") : value;
    for (int i = 0; value.at && i < count; i++) {
        if (!span_take_number(&list, &numbers[i], problem)) {
            return FAIL(problem, "the %s of \"%.60s\" %s", property, path_of(node).text,
                        problem->text);
        }
    }
    return true;
}

static bool read_3d(struct godot_section node, struct placement *own, struct problem *problem) {
    double n[12] = {1, 0, 0, 0, 1, 0, 0, 0, 1};
    if (!read_numbers(node, "transform", n, 12, problem) ||
        !read_numbers(node, "position", &n[9], 3, problem)) {
        return false;
    }
    *own = (struct placement){
        {{n[0], n[1], n[2], n[9]}, {n[3], n[4], n[5], n[10]}, {n[6], n[7], n[8], n[11]}}};
    return true;
}

static bool read_2d(struct godot_section node, struct placement *own, struct problem *problem) {
    double at[2] = {0, 0};
    double scale[2] = {1, 1};
    double turn = 0;
    double skew = 0;
    if (!read_numbers(node, "position", at, 2, problem) ||
        !read_numbers(node, "offset", at,
                      span_is(section_attribute(node, "type"), "CanvasLayer") ? 2 : 0, problem) ||
        !read_numbers(node, "scale", scale, 2, problem) ||
        !read_numbers(node, "rotation", &turn, 1, problem) ||
        !read_numbers(node, "skew", &skew, 1, problem)) {
        return false;
    }
    *own = (struct placement){{{cos(turn) * scale[0], -sin(turn + skew) * scale[1], 0, at[0]},
                               {sin(turn) * scale[0], cos(turn + skew) * scale[1], 0, at[1]},
                               {0, 0, 1, 0}}};
    return true;
}

static struct placement within(const struct placement *parent, const struct placement *own) {
    struct placement both = {0};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            for (int k = 0; k < 3; k++) {
                both.rows[row][column] += parent->rows[row][k] * own->rows[k][column];
            }
        }
        both.rows[row][3] += parent->rows[row][3];
    }
    return both;
}

/* Such a node passes no transform on to its children. */
static bool has_no_place(struct godot_section node, int size) {
    static const char *const TYPES[] = {"Node",        "Timer",           "Viewport",
                                        "SubViewport", "AnimationPlayer", "WorldEnvironment"};
    const struct span type = section_attribute(node, "type");
    for (size_t i = 0; i < COUNT_OF(TYPES); i++) {
        if (span_is(type, TYPES[i])) {
            return true;
        }
    }
    return span_after(type, size == 2 ? "3D" : "2D").at ||
           (size == 2 ? span_is(type, "Spatial")
                      : span_is(type, "CanvasLayer") || span_is(type, "Control"));
}

/* An instance keeps its own scene's transform unless this one sets another. A Control is placed by
 * the layout. */
static bool is_placed_elsewhere(struct godot_section node, int size) {
    if (size == 2 &&
        (span_after(node.body, "\nanchor").at || span_after(node.body, "\noffset_").at ||
         span_after(node.body, "\nmargin_").at)) {
        return true;
    }
    if (size == 3 &&
        (section_property(node, "rotation").at || section_property(node, "scale").at)) {
        return true;
    }
    return !section_attribute(node, "type").at && !section_property(node, "transform").at;
}

static bool is_above(struct godot_section node, const char *path) {
    const struct node_path own = path_of(node);
    const size_t length = strlen(own.text);
    return !section_attribute(node, "parent").at ||
           (strncmp(path, own.text, length) == 0 && path[length] == '/');
}

bool godot_place_node(struct span text, struct godot_section node, int size,
                      struct placement *placement, struct problem *warning,
                      struct problem *problem) {
    const struct node_path path = path_of(node);
    bool is_in_doubt = false;
    int missing = section_attribute(node, "parent").at ? 2 : 1;
    for (const char *c = path.text; *c; c++) {
        missing += *c == '/';
    }
    *placement = UNMOVED;
    for (struct godot_section at = first_section(text);
         at.heading.at && at.heading.at <= node.heading.at; at = next_section(at)) {
        if (!is_node(at) || (at.heading.at != node.heading.at && !is_above(at, path.text))) {
            continue;
        }
        missing--;
        struct placement own = UNMOVED;
        const bool is_placed = !has_no_place(at, size);
        if (is_placed && !(size == 2 ? read_2d : read_3d)(at, &own, problem)) {
            return false;
        }
        const bool inherits = is_placed && !span_is(section_property(at, "top_level"), "true") &&
                              !span_is(section_attribute(at, "type"), "CanvasLayer");
        *placement = inherits ? within(placement, &own) : own;
        is_in_doubt = (is_in_doubt && inherits) || (is_placed && is_placed_elsewhere(at, size));
    }
    if (is_in_doubt || missing > 0) {
        warning_add(warning,
                    "\"%.60s\" or a parent of it may be placed by another scene or by a layout, "
                    "which is left out",
                    path.text);
    }
    return true;
}

bool placement_moves(const struct placement *placement) {
    bool moves = false;
    for (int i = 0; i < 12; i++) {
        moves |= placement->rows[i / 4][i % 4] != UNMOVED.rows[i / 4][i % 4];
    }
    return moves;
}
