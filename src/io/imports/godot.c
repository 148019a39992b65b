/* A file is sections, each a heading in brackets and then its properties:
 *
 *     [sub_resource type="Curve3D" id="a1"]
 *     _data = {
 *     "points": PackedVector3Array(for each knot: its two handles, relative to it, and its
 * position)
 *     }
 *
 *     [node name="Lane" type="Path3D" parent="Sea/Routes"]
 *     transform = Transform3D(the basis, row by row, and then the origin)
 *     curve = SubResource("a1")
 *
 * Each parent comes before its children. The root has no parent, and is "." to its children. A file
 * that is itself the curve has the type in its first heading, and the data under [resource]. */
#include "godot.h"

#include "knots.h"

#include <ctype.h>
#include <string.h>

/* The text */

/* `at` is NULL for one that was not found, and every call passes that on. */
struct span {
    const char *at, *end;
};

static int length_of(struct span text) {
    return text.at ? (int)(text.end - text.at) : 0;
}

static bool starts_with(struct span text, const char *word) {
    return text.at && (size_t)length_of(text) >= strlen(word) &&
           memcmp(text.at, word, strlen(word)) == 0;
}

static bool is_word(struct span text, const char *word) {
    return (size_t)length_of(text) == strlen(word) && starts_with(text, word);
}

static bool are_same(struct span a, struct span b) {
    return a.at && b.at && length_of(a) == length_of(b) &&
           memcmp(a.at, b.at, (size_t)length_of(a)) == 0;
}

/* What follows the first `word`. */
static struct span after(struct span text, const char *word) {
    for (; text.at && text.at < text.end; text.at++) {
        if (*text.at == *word && starts_with(text, word)) {
            return (struct span){text.at + strlen(word), text.end};
        }
    }
    return (struct span){NULL, text.end};
}

static struct span trimmed(struct span text) {
    while (text.at && text.at < text.end && isspace((unsigned char)*text.at)) {
        text.at++;
    }
    while (text.at && text.at < text.end && isspace((unsigned char)text.end[-1])) {
        text.end--;
    }
    return text;
}

static struct span unquoted(struct span text) {
    return text.at && length_of(text) >= 2 && *text.at == '"'
               ? (struct span){text.at + 1, text.end - 1}
               : text;
}

struct name {
    char text[ID_SIZE];
};

static struct name name_from(struct span text) {
    struct name name;
    snprintf(name.text, sizeof name.text, "%.*s", length_of(text), text.at ? text.at : "");
    return name;
}

/* The first of `stops` that is in no string and no brackets, or else the end. NULL if the text ends
 * inside one of those. */
static const char *next_of(struct span text, const char *stops) {
    int depth = 0;
    bool in_string = false;
    for (const char *c = text.at; c && c < text.end; c++) {
        if (in_string) {
            in_string = *c != '"';
            c += *c == '\\' && c + 1 < text.end;
        } else if (depth <= 0 && *c && strchr(stops, *c)) {
            return c;
        } else {
            in_string = *c == '"';
            depth += (*c == '(' || *c == '[' || *c == '{') - (*c == ')' || *c == ']' || *c == '}');
        }
    }
    return in_string || depth > 0 ? NULL : text.end;
}

/* Takes all before the next of `stops` off the text, which has no `at` once the last has gone. */
static struct span take_until(struct span *text, const char *stops) {
    const char *stop = next_of(*text, stops);
    const struct span taken = {text->at, stop ? stop : text->end};
    text->at = text->at && taken.end < text->end ? taken.end + 1 : NULL;
    return trimmed(taken);
}

/* What is between the parentheses of "Vector2(1, 2)". */
static struct span arguments_of(struct span value) {
    struct span rest = after(value, "(");
    return take_until(&rest, ")");
}

/* A heading or a property, over however many lines. A semicolon starts a comment. */
static struct span take_statement(struct span *text) {
    struct span statement = {NULL};
    while (text->at && length_of(statement) == 0) {
        statement = take_until(text, "\n\r;");
        if (text->at && text->at[-1] == ';') {
            while (text->at < text->end && *text->at != '\n' && *text->at != '\r') {
                text->at++;
            }
        }
    }
    return length_of(statement) > 0 ? statement : (struct span){NULL};
}

/* Godot ends each statement with a value, and a value that begins as a call with its bracket. */
static bool is_whole(struct span text, struct problem *problem) {
    struct span last = {NULL};
    for (struct span rest = text, next; (next = take_statement(&rest)).at;) {
        last = next;
    }
    struct span value = last;
    take_until(&value, "=");
    value = trimmed(value);
    if (!last.at ||
        (next_of(last, "") &&
         (*last.at == '[' || (length_of(value) > 0 &&
                              (!isupper((unsigned char)*value.at) || value.end[-1] == ')'))))) {
        return true;
    }
    int line = 1;
    for (const char *c = text.at; c < last.at; c++) {
        line += *c == '\n';
    }
    return FAIL(problem, "the file is cut off, or damaged: what begins in line %d never ends",
                line);
}

struct section {
    struct span heading, body, rest;
};

/* For `for (s = section_in(text); s.heading.at; s = section_in(s.rest))`. */
static struct section section_in(struct span text) {
    struct section section = {take_statement(&text)};
    while (section.heading.at && *section.heading.at != '[') {
        section.heading = take_statement(&text);
    }
    section.body = (struct span){text.at, text.at};
    section.rest = text;
    for (struct span next; (next = take_statement(&text)).at && *next.at != '[';) {
        section.body.end = next.end;
        section.rest = text;
    }
    return section;
}

static struct span attribute(struct section section, const char *name) {
    for (struct span rest = after(section.heading, "["); rest.at;) {
        struct span pair = take_until(&rest, " \t]");
        if (is_word(take_until(&pair, "="), name)) {
            return unquoted(pair);
        }
    }
    return (struct span){NULL};
}

static struct span property(struct section section, const char *name) {
    for (struct span statement; (statement = take_statement(&section.body)).at;) {
        if (is_word(take_until(&statement, "="), name)) {
            return trimmed(statement);
        }
    }
    return (struct span){NULL};
}

static bool take_number(struct span *list, double *number, struct problem *problem) {
    const struct span word = take_until(list, ",");
    *number = typed_number(name_from(word).text);
    return word.at ? fabs(*number) <= 2 * WORLD_LIMIT ||
                         FAIL(problem, "must be numbers within ±1e6, not \"%.40s\"",
                              name_from(word).text)
                   : FAIL(problem, "must have more numbers");
}

/* Where a node stands */

/* In Godot's own axes. A 2D one leaves z alone. */
struct placement {
    double rows[3][4];
};

static const struct placement UNMOVED = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

static bool is_node(struct section section) {
    return starts_with(section.heading, "[node ");
}

/* The root's is its name. */
static struct name path_of(struct section node) {
    const struct span parent = attribute(node, "parent");
    const struct name above = name_from(is_word(parent, ".") ? (struct span){NULL} : parent);
    char path[2 * ID_SIZE];
    const int length = snprintf(path, sizeof path, "%s%s%s", above.text, above.text[0] ? "/" : "",
                                name_from(attribute(node, "name")).text);
    return name_from((struct span){path, path + length});
}

/* Leaves the numbers as they are if the node has no such property. */
static bool read_numbers(struct section node, const char *name, double *numbers, int count,
                         struct problem *problem) {
    const struct span value = property(node, name);
    struct span list = count > 1 ? arguments_of(value) : value;
    bool read = true;
    for (int i = 0; value.at && read && i < count; i++) {
        read = take_number(&list, &numbers[i], problem);
    }
    return (read && (!list.at || FAIL(problem, "has too many numbers"))) ||
           FAIL(problem, "the %s of \"%.60s\" %s", name, path_of(node).text, problem->text);
}

static bool read_3d(struct section node, struct placement *own, struct problem *problem) {
    double n[12] = {1, 0, 0, 0, 1, 0, 0, 0, 1};
    const bool read = read_numbers(node, "transform", n, 12, problem) &&
                      read_numbers(node, "position", &n[9], 3, problem);
    *own = (struct placement){
        {{n[0], n[1], n[2], n[9]}, {n[3], n[4], n[5], n[10]}, {n[6], n[7], n[8], n[11]}}};
    return read;
}

/* A Control has its corner at its offsets, and turns and scales about its pivot. Godot 3 has other
 * names for all of these, and degrees. */
static bool read_2d(struct section node, struct placement *own, struct problem *problem) {
    double at[2] = {0, 0}, pivot[2] = {0, 0}, scale[2] = {1, 1};
    double turn = 0, degrees = 0, skew = 0;
    const struct {
        const char *name;
        double *numbers;
        int count;
    } parts[] = {{"position", at, 2},
                 {"offset_left", &at[0], 1},
                 {"offset_top", &at[1], 1},
                 {"margin_left", &at[0], 1},
                 {"margin_top", &at[1], 1},
                 {"pivot_offset", pivot, 2},
                 {"rect_pivot_offset", pivot, 2},
                 {"scale", scale, 2},
                 {"rect_scale", scale, 2},
                 {"rotation", &turn, 1},
                 {"rotation_degrees", &degrees, 1},
                 {"rect_rotation", &degrees, 1},
                 {"skew", &skew, 1}};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (!read_numbers(node, parts[i].name, parts[i].numbers, parts[i].count, problem)) {
            return false;
        }
    }
    turn += degrees * DEGREE;
    *own = (struct placement){{{cos(turn) * scale[0], -sin(turn + skew) * scale[1]},
                               {sin(turn) * scale[0], cos(turn + skew) * scale[1]},
                               {0, 0, 1, 0}}};
    for (int i = 0; i < 2; i++) {
        double *row = own->rows[i];
        row[3] = at[i] + pivot[i] - row[0] * pivot[0] - row[1] * pivot[1];
    }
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

/* Why the file alone cannot place a node; or NULL. An instance has no type here, and keeps its own
 * scene's transform unless this one sets another. */
static const char *doubt_about(struct section node, enum godot_branch branch, int size,
                               struct span parent_type) {
    const bool has_type = attribute(node, "type").at;
    if (!has_type && !property(node, "transform").at) {
        return "may be placed by another scene, which is not read";
    }
    if (has_type && branch == BRANCH_UNKNOWN) {
        return "is of a type that is not known, and is taken to pass its parent's transform on";
    }
    if ((branch == BRANCH_CONTROL || branch == BRANCH_POPUP) &&
        (property(node, "anchor_left").at || property(node, "anchor_top").at ||
         after(parent_type, "Container").at)) {
        return "is placed by a layout, which is not worked out";
    }
    return size == 3 && (property(node, "rotation").at || property(node, "scale").at)
               ? "has a rotation or a scale outside its transform, which is left out"
               : NULL;
}

/* Whether `node` is the parent that `parent` names, or is above that. */
static bool leads_to(struct section node, struct span parent) {
    const struct span above = attribute(node, "parent");
    const struct span steps[] = {above, attribute(node, "name")};
    for (int i = is_word(above, "."); above.at && i < 2; i++) {
        const int length = length_of(steps[i]);
        if (!parent.at || length_of(parent) < length ||
            (length_of(parent) > length && parent.at[length] != '/') ||
            !are_same(steps[i], (struct span){parent.at, parent.at + length})) {
            return false;
        }
        parent.at += length + (length_of(parent) > length);
    }
    return true;
}

/* As Godot's global_transform: a node takes its parent's only if both are 3D, or both are not. */
static bool place_node(struct span text, struct section node, int size, struct placement *placement,
                       struct scene_reading *reading) {
    const struct span parent = attribute(node, "parent");
    const bool is_godot_3 = is_word(attribute(section_in(text), "format"), "2");
    struct problem doubt = {""};
    struct span parent_type = {NULL};
    int missing = !parent.at ? 1 : is_word(parent, ".") ? 2 : 3;
    for (struct span rest = parent; (rest = after(rest, "/")).at;) {
        missing++;
    }
    for (struct section at = section_in(text); at.heading.at && at.heading.at <= node.heading.at;
         at = section_in(at.rest)) {
        if (!is_node(at) || (at.heading.at != node.heading.at && !leads_to(at, parent))) {
            continue;
        }
        const struct span type = attribute(at, "type");
        const enum godot_branch branch = godot_branch_of(name_from(type).text, is_godot_3);
        const bool has_place = branch == BRANCH_UNKNOWN ||
                               (branch != BRANCH_PLAIN && (branch == BRANCH_3D) == (size == 3));
        struct placement own = UNMOVED;
        if (has_place && !(size == 2 ? read_2d : read_3d)(at, &own, &reading->problem)) {
            return false;
        }
        const bool inherits =
            has_place && branch != BRANCH_POPUP && !is_word(property(at, "top_level"), "true");
        const char *why = has_place ? doubt_about(at, branch, size, parent_type) : NULL;
        *placement = inherits ? within(placement, &own) : own;
        if (why) {
            problem_set(&doubt, "\"%.60s\"%s%.40s%s %s", path_of(at).text, type.at ? " (" : "",
                        name_from(type).text, type.at ? ")" : "", why);
        } else if (!inherits) {
            doubt.text[0] = '\0';
        }
        parent_type = type;
        missing--;
    }
    if (doubt.text[0]) {
        warning_add(&reading->warning, "%s", doubt.text);
    } else if (missing > 0) {
        warning_add(&reading->warning,
                    "a parent of \"%.60s\" is in another scene, which is not read",
                    path_of(node).text);
    }
    return true;
}

/* Which curve */

/* Of its points: 2 or 3. 0 for a section that is no curve. */
static int curve_size(struct section section) {
    if (!starts_with(section.heading, "[gd_resource") &&
        !starts_with(section.heading, "[sub_resource")) {
        return 0;
    }
    const struct span type = attribute(section, "type");
    return is_word(type, "Curve2D") ? 2 : is_word(type, "Curve3D") ? 3 : 0;
}

/* An instance of another scene, or an extension's class, may be one too. */
static bool is_path_node(struct section section) {
    if (!is_node(section) || !arguments_of(property(section, "curve")).at) {
        return false;
    }
    const struct span type = attribute(section, "type");
    return starts_with(type, "Path") ||
           godot_branch_of(name_from(type).text, false) == BRANCH_UNKNOWN;
}

/* Godot 4 writes SubResource("a1"), and Godot 3 SubResource( 1 ). */
static struct span id_in(struct span reference) {
    return unquoted(arguments_of(reference));
}

static struct span own_curve_id(struct section path) {
    const struct span reference = property(path, "curve");
    return starts_with(reference, "SubResource") ? id_in(reference) : (struct span){NULL};
}

static struct section resource_with_id(struct span text, const char *kind, struct span id) {
    struct section at = section_in(text);
    while (at.heading.at && !(starts_with(at.heading, kind) && are_same(attribute(at, "id"), id))) {
        at = section_in(at.rest);
    }
    return at;
}

static void list_curve(struct godot_curves *curves, struct name name) {
    curves->has_more = curves->count == MAX_LISTED_CURVES;
    if (!curves->has_more) {
        memcpy(curves->names[curves->count++], name.text, ID_SIZE);
    }
}

static void list_curves(struct span text, struct godot_curves *curves) {
    struct span used[MAX_LISTED_CURVES + 1];
    curves->count = 0;
    curves->has_more = false;
    for (struct section at = section_in(text); at.heading.at && !curves->has_more;
         at = section_in(at.rest)) {
        if (is_path_node(at)) {
            used[curves->count] = own_curve_id(at);
            list_curve(curves, path_of(at));
        }
    }
    curves->path_count = curves->count;
    for (struct section at = section_in(text); at.heading.at && !curves->has_more;
         at = section_in(at.rest)) {
        const struct span id = curve_size(at) > 0 ? attribute(at, "id") : (struct span){NULL};
        size_t path = 0;
        while (id.at && path < curves->path_count && !are_same(used[path], id)) {
            path++;
        }
        if (id.at && path == curves->path_count) {
            list_curve(curves, name_from(id));
        }
    }
}

/* Without any byte order mark. */
static struct span text_of(const char *bytes, size_t size) {
    const struct span text = {bytes, bytes + size};
    return (struct span){bytes + (starts_with(text, "\xef\xbb\xbf") ? 3 : 0), text.end};
}

void godot_list_curves(const char *text, size_t size, struct godot_curves *curves) {
    list_curves(text_of(text, size), curves);
}

/* "A", "B/C" and so on, for a message. */
static struct problem names_of(const struct godot_curves *curves) {
    enum { MOST = 8 };
    struct problem list = {""};
    for (size_t i = 0; i < curves->count && i < MOST; i++) {
        problem_join(&list, ", ", "\"%.60s\"%s", curves->names[i],
                     i + 1 == MOST && curves->count > MOST ? " and more" : "");
    }
    return list;
}

/* People write a path from the root, with or without its name, and a script writes $Lane. */
static const char *below_root(struct span text, const char *name) {
    name += strspn(name, "$%/");
    name += strncmp(name, "./", 2) == 0 ? 2 : 0;
    struct section root = section_in(text);
    while (root.heading.at && !is_node(root)) {
        root = section_in(root.rest);
    }
    const struct name top = path_of(root);
    const size_t length = strlen(top.text);
    return strncmp(name, top.text, length) == 0 && name[length] == '/' ? name + length + 1 : name;
}

/* How many answer to the name as well as `found` does. A Path node's node path is best, then its
 * name, its curve's id, and the id or resource_name of any curve. */
static int find_named(struct span text, const char *name, struct section *found) {
    const char *relative = below_root(text, name);
    int best = 1, count = 0;
    for (struct section at = section_in(text); at.heading.at; at = section_in(at.rest)) {
        int fit = 0;
        if (is_path_node(at)) {
            const struct name path = path_of(at);
            fit = strcmp(path.text, name) == 0               ? 5
                  : strcmp(path.text, relative) == 0         ? 4
                  : is_word(attribute(at, "name"), relative) ? 3
                  : is_word(own_curve_id(at), name)          ? 2
                                                             : 0;
        } else if (curve_size(at) > 0) {
            fit = is_word(attribute(at, "id"), name) ||
                  is_word(unquoted(property(at, "resource_name")), name);
        }
        if (fit >= best) {
            count = fit > best ? 1 : count + 1;
            best = fit;
            *found = at;
        }
    }
    return count;
}

/* Godot saves a curve in a scene only if something further down uses it. So one that nothing uses
 * shows that the end is lost, and with it perhaps a transform. */
static bool last_curve_is_used(struct span text, struct problem *problem) {
    struct section last = {{NULL}};
    for (struct section at = section_in(text); at.heading.at; at = section_in(at.rest)) {
        last = curve_size(at) > 0 ? at : last;
    }
    const struct span id = attribute(last, "id");
    for (struct span rest = last.rest; (rest = after(rest, "SubResource")).at;) {
        const int room = length_of(rest) < ID_SIZE ? length_of(rest) : ID_SIZE;
        if (are_same(id_in((struct span){rest.at, rest.at + room}), id)) {
            return true;
        }
    }
    return !id.at || !starts_with(section_in(text).heading, "[gd_scene") ||
           FAIL(problem, "the file is cut off: no node uses its curve \"%.60s\"",
                name_from(id).text);
}

/* A Path node, or a curve's own section. */
static bool choose(struct span text, const struct log_options *options, struct section *chosen,
                   struct scene_reading *reading) {
    struct godot_curves curves;
    list_curves(text, &curves);
    *chosen = section_in(text);
    if (!options->curve[0] && curve_size(*chosen) > 0) {
        return true;
    }
    if (curves.count == 0 && curve_size(*chosen) == 0) {
        const bool is_cut = starts_with(chosen->heading, "[gd_scene") && !after(text, "[node ").at;
        return FAIL(&reading->problem, "%s",
                    !starts_with(chosen->heading, "[gd_") ? "this is not a text file of Godot's"
                    : is_cut                              ? "the file is cut off: it has no nodes"
                    : after(text, "type=\"Curve2D\"").at || after(text, "type=\"Curve3D\"").at
                        ? "its curve is in another file; open the one that its ext_resource names"
                        : "there is no Curve2D or Curve3D in this file");
    }
    const char *name = options->curve[0] ? options->curve : curves.names[0];
    const int count = find_named(text, name, chosen);
    if ((count == 0 || !is_node(*chosen)) && !last_curve_is_used(text, &reading->problem)) {
        return false;
    }
    if (count != 1) {
        return FAIL(&reading->problem, "%s named \"%.60s\"%s%s",
                    count > 1 ? "several Path nodes or curves are" : "no Path node or curve is",
                    name, curves.count > 0 ? "; the names are " : "", names_of(&curves).text);
    }
    if (!options->curve[0] && curves.count > 1) {
        warning_add(&reading->warning, "only the first curve is read, of %s%s",
                    names_of(&curves).text, unless_in_window(options, "; --curve picks another"));
    }
    return true;
}

/* The curve itself */

struct curve {
    struct section section;
    int size;
    struct placement placement;
};

static bool find_curve(struct span text, struct section chosen, struct curve *curve,
                       struct scene_reading *reading) {
    const struct section own =
        is_node(chosen) ? resource_with_id(text, "[sub_resource", own_curve_id(chosen)) : chosen;
    *curve = (struct curve){own, curve_size(own), UNMOVED};
    if (curve->size == 0) {
        const struct span file = attribute(
            resource_with_id(text, "[ext_resource", id_in(property(chosen, "curve"))), "path");
        return FAIL(&reading->problem, "the curve of \"%.60s\" is not in this file%s%.200s%s",
                    path_of(chosen).text, file.at ? ", but in " : "", name_from(file).text,
                    file.at ? "; use Make Unique on it in Godot" : "");
    }
    while (starts_with(own.heading, "[gd_resource") &&
           !is_word(curve->section.heading, "[resource]")) {
        if (!curve->section.heading.at) {
            return FAIL(&reading->problem, "the file is cut off: it has no [resource]");
        }
        curve->section = section_in(curve->section.rest);
    }
    return !is_node(chosen) || place_node(text, chosen, curve->size, &curve->placement, reading);
}

/* North is -z, or -y in 2D. A handle is turned and scaled, but not moved. */
static bool read_vector(struct span *list, const struct curve *curve, bool is_handle,
                        double vector[3], struct problem *problem) {
    double own[4] = {0, 0, 0, !is_handle};
    for (int i = 0; i < curve->size; i++) {
        if (!list->at) {
            return FAIL(problem,
                        "the curve's points must be two handles and a position for each knot");
        }
        if (!take_number(list, &own[i], problem)) {
            return FAIL(problem, "the curve's points %s", problem->text);
        }
    }
    double world[3] = {0};
    for (int i = 0; i < 12; i++) {
        world[i / 4] += curve->placement.rows[i / 4][i % 4] * own[i % 4];
    }
    vector[0] = world[0];
    vector[1] = curve->size == 3 ? world[1] : 0;
    vector[2] = 0 - world[curve->size - 1];
    return true;
}

static bool read_knots(const struct curve *curve, struct course *course, struct problem *problem) {
    struct knot_chain chain = {course};
    struct span list = arguments_of(after(property(curve->section, "_data"), "\"points\""));
    while (length_of(list) > 0) {
        struct read_knot knot;
        if (!read_vector(&list, curve, true, knot.in, problem) ||
            !read_vector(&list, curve, true, knot.out, problem) ||
            !read_vector(&list, curve, false, knot.position, problem) ||
            !knots_add(&chain, &knot, problem)) {
            return false;
        }
    }
    return knots_finish(&chain, is_word(property(curve->section, "closed"), "true"), problem);
}

bool godot_curve_parse(const char *text, size_t size, const struct log_options *options,
                       struct scene_reading *reading) {
    struct problem *problem = &reading->problem;
    const struct span all = text_of(text, size);
    struct section chosen;
    struct curve curve;
    if (size == 0 || size > LARGEST_SCENE_FILE) {
        return FAIL(problem, "the file is %s",
                    size > 0 ? "larger than the limit of 16 MiB" : "empty");
    }
    if (!text_is_not_utf16(text, size, problem) ||
        (starts_with(section_in(all).heading, "[") && !is_whole(all, problem)) ||
        !choose(all, options, &chosen, reading)) {
        return false;
    }
    scene_start(&reading->scene);
    if (!find_curve(all, chosen, &curve, reading) ||
        !read_knots(&curve, &reading->scene.units[scene_ship(&reading->scene, 0)].course,
                    problem)) {
        scene_free(&reading->scene);
        /* The first of several may be an empty one, so the others are named. */
        return reading->warning.text[0] &&
               FAIL(problem, "%s (%s)", problem->text, reading->warning.text);
    }
    reading->is_foreign = true;
    return scene_finish_reading(reading);
}
