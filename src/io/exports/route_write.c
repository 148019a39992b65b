#include "export_forms.h"

#include "json_write.h"

#include <cglm/struct/vec3.h>

static const double TOLERANCE = 0.5e-4;

static bool is_one_bezier(const struct plan *plan) {
    return plan_curve_count(plan) == 1 && plan_curve(plan, 0).count != 4;
}

void cubics_of(const struct plan *plan, struct cubics *cubics) {
    cubics->plan = plan;
    cubics->count = plan->length > 0 ? plan_curve_count(plan) : 0;
    if (cubics->count > 0 && is_one_bezier(plan)) {
        const struct curve curve = plan_curve(plan, 0);
        keel_bezier_to_cubics(curve.control, curve.count, TOLERANCE * plan->length, cubics->pieces,
                              MAX_PIECES, &cubics->count);
        cubics->count = cubics->count < MAX_PIECES ? cubics->count : MAX_PIECES;
    }
}

static keel_cubic cubic_at(const struct cubics *cubics, size_t index) {
    if (is_one_bezier(cubics->plan)) {
        return cubics->pieces[index];
    }
    const vec3s *control = plan_curve(cubics->plan, index).control;
    return (keel_cubic){{control[0], control[1], control[2], control[3]}};
}

/* A place where cubics meet, with handles relative to it. */
struct knot {
    vec3s position, in, out;
};

/* `index` goes up to the count of cubics. On a ring, the last knot is the first again. */
static struct knot knot_at(const struct cubics *cubics, size_t index) {
    struct knot knot = {plan_pose(cubics->plan, 0).position};
    const bool wraps = cubics->plan->closed && cubics->count > 0;
    if (index > 0 || wraps) {
        const keel_cubic arriving = cubic_at(cubics, (index > 0 ? index : cubics->count) - 1);
        knot.position = arriving.control[3];
        knot.in = glms_vec3_sub(arriving.control[2], arriving.control[3]);
    }
    if (index < cubics->count || wraps) {
        const keel_cubic leaving = cubic_at(cubics, index < cubics->count ? index : 0);
        knot.position = leaving.control[0];
        knot.out = glms_vec3_sub(leaving.control[1], leaving.control[0]);
    }
    return knot;
}

/* Shares of the drawing's longer side, and that side in pixels. */
static const double SVG_MARGIN = 0.04, SVG_LINE = 0.004, SVG_DOT = 0.01, SVG_PIXELS = 800;

static const struct plan *ship_of(const void *planned) {
    return planned_first_plan(planned);
}

static void write_after(FILE *stream, const char *text, float number) {
    fputs(text, stream);
    write_float(stream, number);
}

static void write_godot_vector(FILE *stream, const char *separator, vec3s vector) {
    write_after(stream, separator, vector.x);
    write_after(stream, ", ", vector.y);
    write_after(stream, ", ", -vector.z);
}

/* Godot 3 has no closed curve, so a ring ends with its first knot again. */
void route_write_godot(FILE *stream, const void *planned) {
    struct cubics cubics;
    cubics_of(ship_of(planned), &cubics);
    fputs("[gd_resource type=\"Curve3D\" format=2]\n\n[resource]\n_data = {\n"
          "\"points\": PoolVector3Array(",
          stream);
    for (size_t i = 0; i <= cubics.count; i++) {
        const struct knot knot = knot_at(&cubics, i);
        write_godot_vector(stream, i > 0 ? ", " : " ", knot.in);
        write_godot_vector(stream, ", ", knot.out);
        write_godot_vector(stream, ", ", knot.position);
    }
    fputs(" ),\n\"tilts\": PoolRealArray( 0", stream);
    for (size_t i = 0; i < cubics.count; i++) {
        fputs(", 0", stream);
    }
    fputs(" )\n}\n", stream);
}

static void write_unity_vector(FILE *stream, const char *before, vec3s vector) {
    fputs(before, stream);
    write_after(stream, "{\"x\": ", vector.x);
    write_after(stream, ", \"y\": ", vector.y);
    write_after(stream, ", \"z\": ", vector.z);
    fputc('}', stream);
}

void route_write_unity(FILE *stream, const void *planned) {
    struct cubics cubics;
    cubics_of(ship_of(planned), &cubics);
    const bool closed = cubics.plan->closed && cubics.count > 0;
    const size_t count = cubics.count + !closed;
    fprintf(stream, "{\n  \"closed\": %s,\n  \"knots\": [", closed ? "true" : "false");
    for (size_t i = 0; i < count; i++) {
        const struct knot knot = knot_at(&cubics, i);
        write_item_start(stream, i, 1);
        write_unity_vector(stream, "{\"position\": ", knot.position);
        write_unity_vector(stream, ", \"tangentIn\": ", knot.in);
        write_unity_vector(stream, ", \"tangentOut\": ", knot.out);
        fputc('}', stream);
    }
    write_list_end(stream, count, 1);
    fputs("\n}\n", stream);
}

struct box {
    double west, east, south, north;
};

static struct box box_with(struct box box, vec3s point) {
    return (struct box){fmin(box.west, point.x), fmax(box.east, point.x), fmin(box.south, point.z),
                        fmax(box.north, point.z)};
}

/* Handles may lie far outside the curve, so it is sampled. The margin covers what that misses. */
static struct box box_round(const struct cubics *cubics) {
    const keel_plan *plan = cubics->plan->keel;
    const vec3s start = plan_pose(cubics->plan, 0).position;
    struct box box = {start.x, start.x, start.z, start.z};
    for (size_t i = 0; i < plan->waypoint_count; i++) {
        box = box_with(box, plan->waypoints[i]);
    }
    for (size_t i = 0; i < cubics->count; i++) {
        const keel_cubic cubic = cubic_at(cubics, i);
        for (int step = 1; step <= 32; step++) {
            vec3s point = {0};
            keel_bezier_point(cubic.control, 4, step / 32.0, &point);
            box = box_with(box, point);
        }
    }
    return box;
}

/* SVG's y runs down the page. */
static void write_svg_point(FILE *stream, const char *before, const char *between, vec3s point) {
    write_after(stream, before, point.x);
    write_after(stream, between, -point.z);
}

static void write_svg_path(FILE *stream, const struct cubics *cubics, double side) {
    fprintf(stream,
            "  <path fill=\"none\" stroke=\"#1c6fb8\" stroke-width=\"%.4g\" "
            "stroke-linecap=\"round\" stroke-linejoin=\"round\"\n",
            SVG_LINE * side);
    write_svg_point(stream, "        d=\"M ", " ", knot_at(cubics, 0).position);
    for (size_t i = 0; i < cubics->count; i++) {
        const keel_cubic cubic = cubic_at(cubics, i);
        for (int k = 1; k < 4; k++) {
            write_svg_point(stream, k == 1 ? "\n           C " : " ", " ", cubic.control[k]);
        }
    }
    fputs(cubics->plan->closed ? " Z\"/>\n" : "\"/>\n", stream);
}

void route_write_svg(FILE *stream, const void *planned) {
    struct cubics cubics;
    cubics_of(ship_of(planned), &cubics);
    const keel_plan *plan = cubics.plan->keel;
    const struct box box = box_round(&cubics);
    const double extent = fmax(box.east - box.west, box.north - box.south);
    const double margin = extent > 0 ? SVG_MARGIN * extent : 1;
    const double side = extent + 2 * margin;
    const double width = box.east - box.west + 2 * margin;
    const double height = box.north - box.south + 2 * margin;
    fprintf(stream,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
            "viewBox=\"%.9g %.9g %.9g %.9g\">\n",
            SVG_PIXELS * width / side, SVG_PIXELS * height / side, box.west - margin,
            -box.north - margin, width, height);
    write_svg_path(stream, &cubics, side);
    for (size_t i = 0; i < plan->waypoint_count; i++) {
        write_svg_point(stream, "  <circle cx=\"", "\" cy=\"", plan->waypoints[i]);
        fprintf(stream, "\" r=\"%.4g\" fill=\"#e8892b\"/>\n", SVG_DOT * side);
    }
    fputs("</svg>\n", stream);
}
