/* A curve's section looks like this:
 *
 *     [sub_resource type="Curve2D" id="Curve2D_a1"]
 *     _data = {
 *     "points": PackedVector2Array(in.x, in.y, out.x, out.y, position.x, position.y, ...)
 *     }
 *
 * The handles are relative to their knot. A file that is itself the curve has the type in its first
 * heading, and the data under [resource]. */
#include "godot_curve.h"

#include "godot_nodes.h"
#include "knots.h"
#include "reading_words.h"

#include <string.h>

struct found_curve {
    struct godot_section section;
    int size; /* of its points: 2 or 3 */
    struct placement placement;
};

/* 0 for a section that holds no curve. */
static int curve_size(struct godot_section section) {
    const struct span type = section_attribute(section, "type");
    if (!span_starts_with(section.heading, "gd_resource") &&
        !span_starts_with(section.heading, "sub_resource")) {
        return 0;
    }
    return span_is(type, "Curve2D") ? 2 : span_is(type, "Curve3D") ? 3 : 0;
}

/* Godot 4 writes SubResource("a1"), and Godot 3 SubResource( 1 ). */
static bool refers_to(struct span reference, struct godot_section resource) {
    struct span id = span_trimmed(span_before(span_after(reference, "("), ")"));
    id = span_starts_with(id, "\"") ? span_before(span_after(id, "\""), "\"") : id;
    const struct span own = section_attribute(resource, "id");
    return id.at && own.at && span_length(id) == span_length(own) &&
           memcmp(id.at, own.at, (size_t)span_length(id)) == 0 &&
           span_starts_with(resource.heading, span_starts_with(reference, "ExtResource")
                                                  ? "ext_resource"
                                                  : "sub_resource");
}

static bool find_named(struct span text, const char *name, struct found_curve *curve,
                       struct scene_reading *reading) {
    struct godot_section node;
    if (!godot_find_path(text, name, &node, &reading->problem)) {
        return false;
    }
    const struct span reference = section_property(node, "curve");
    struct godot_section at = first_section(text);
    while (at.heading.at && !refers_to(reference, at)) {
        at = next_section(at);
    }
    curve->section = at;
    curve->size = curve_size(at);
    const struct span file = section_attribute(at, "path");
    if (curve->size == 0) {
        return FAIL(&reading->problem, "the curve of \"%.60s\" is not in this file%s%.*s%s", name,
                    file.at ? ", but in " : "", span_length(file) < 200 ? span_length(file) : 200,
                    file.at ? file.at : "",
                    file.at ? "; open that, or use Make Unique on it in Godot" : "");
    }
    return godot_place_node(text, node, curve->size, &curve->placement, &reading->warning,
                            &reading->problem);
}

static void warn_of_the_rest(struct span text, const struct found_curve *curve, bool has_others,
                             const struct log_options *options, struct problem *warning) {
    struct godot_paths paths;
    godot_list_paths(text, &paths);
    struct godot_section node;
    struct placement placement = UNMOVED;
    struct problem doubt = {""};
    const bool is_moved = paths.count == 1 &&
                          (!godot_find_path(text, paths.names[0], &node, &doubt) ||
                           !godot_place_node(text, node, curve->size, &placement, &doubt, &doubt) ||
                           doubt.text[0] || placement_moves(&placement));
    if (!is_moved && !has_others && paths.count < 2) {
        return;
    }
    warning_add(warning, "%s",
                is_moved && !has_others
                    ? "the curve is read without its node's transform"
                    : "only the first curve is read, and without any node's transform");
    if (paths.count > 0) {
        warning_add(warning, "%s %s",
                    options->in_window ? "its Path nodes are"
                                       : "for world space, give --curve with one of",
                    godot_paths_text(&paths).text);
    }
}

static bool find_first(struct span text, const struct log_options *options,
                       struct found_curve *curve, struct scene_reading *reading) {
    bool has_others = false;
    for (struct godot_section at = first_section(text); at.heading.at; at = next_section(at)) {
        const int size = curve_size(at);
        has_others |= size > 0 && curve->size > 0;
        if (size > 0 && curve->size == 0) {
            curve->size = size;
            curve->section = at;
        }
    }
    if (curve->size == 0) {
        return FAIL(&reading->problem, "there is no Curve2D or Curve3D in this file%s",
                    span_after(text, "type=\"Curve2D\"").at ||
                            span_after(text, "type=\"Curve3D\"").at
                        ? "; open the resource that its ext_resource names"
                        : "");
    }
    if (span_starts_with(curve->section.heading, "gd_resource")) {
        while (curve->section.heading.at &&
               !span_starts_with(curve->section.heading, "resource]")) {
            curve->section = next_section(curve->section);
        }
    }
    warn_of_the_rest(text, curve, has_others, options, &reading->warning);
    return true;
}

/* North is -z, or -y in 2D. A handle is turned and scaled, but not moved. */
static bool read_vector(struct span *list, const struct found_curve *curve, bool is_handle,
                        double vector[3], struct problem *problem) {
    double own[4] = {0, 0, 0, !is_handle};
    for (int i = 0; i < curve->size; i++) {
        if (!list->at) {
            return FAIL(problem,
                        "the curve's points must be two handles and a position for each knot");
        }
        if (!span_take_number(list, &own[i], problem)) {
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

static bool read_knots(const struct found_curve *curve, struct course *course,
                       struct problem *problem) {
    const struct span rest =
        span_after(span_after(span_after(curve->section.body, "_data"), "\"points\""), "(");
    if (rest.at && !span_after(rest, ")").at) {
        return FAIL(problem, "the file is cut off in the curve's points");
    }
    struct knot_chain chain = {course};
    for (struct span list = span_before(rest, ")"); span_length(span_trimmed(list)) > 0;) {
        struct read_knot knot;
        if (!read_vector(&list, curve, true, knot.in, problem) ||
            !read_vector(&list, curve, true, knot.out, problem) ||
            !read_vector(&list, curve, false, knot.position, problem) ||
            !knots_add(&chain, &knot, problem)) {
            return false;
        }
    }
    return knots_finish(&chain, span_is(section_property(curve->section, "closed"), "true"),
                        problem);
}

bool godot_curve_parse(const char *text, size_t size, const struct log_options *options,
                       struct scene_reading *reading) {
    scene_start(&reading->scene);
    if (size > LARGEST_SCENE_FILE) {
        return FAIL(&reading->problem, "the file is larger than the limit of 16 MiB");
    }
    const struct span all = {text, text + size};
    struct found_curve curve = {.placement = UNMOVED};
    if (!text_is_not_utf16(text, size, &reading->problem) ||
        !(options->curve[0] ? find_named(all, options->curve, &curve, reading)
                            : find_first(all, options, &curve, reading)) ||
        !read_knots(&curve, &reading->scene.units[scene_ship(&reading->scene, 0)].course,
                    &reading->problem)) {
        scene_free(&reading->scene);
        return false;
    }
    reading->is_foreign = true;
    return scene_finish_reading(reading);
}
