/* A user's program, written against release b3311f4, that calls every function keel had then.
 * It must pass as it stands. The expected values are worked out from the headers' formulas. */
#include <keel/keel.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

static int failures;

static void expect(bool holds, const char *condition, int line) {
    if (!holds) {
        fprintf(stderr, "calls.c:%d: %s\n", line, condition);
        failures++;
    }
}

#define EXPECT(condition) expect(condition, #condition, __LINE__)

static bool near(double actual, double expected) {
    return fabs(actual - expected) <= 1e-3;
}

static bool at(vec3s point, double x, double y, double z) {
    return near(point.x, x) && near(point.y, y) && near(point.z, z);
}

static vec3s xz(float x, float z) {
    return (vec3s){{x, 0, z}};
}

static void ground(void) {
    EXPECT(at(keel_to_ground((vec3s){{1, 2, 3}}), 1, 0, 3));
    const vec3s beyond = {{13, 7, 4}};
    const keel_nearest line = keel_nearest_on_line(beyond, xz(0, 0), xz(10, 0));
    const keel_nearest segment = keel_nearest_on_segment(beyond, xz(0, 0), xz(10, 0));
    EXPECT(at(line.foot, 13, 0, 0) && near(line.distance, 4));
    EXPECT(at(segment.foot, 10, 0, 0) && near(segment.distance, 5));
    EXPECT(near(keel_nearest_on_chord(beyond, xz(0, 0), xz(10, 0), KEEL_METRIC_LINE).distance, 4));
}

static void simplifying(void) {
    const vec3s stroke[] = {xz(0, 0), xz(30, 40), xz(60, 45), xz(90, 30), xz(120, 0)};
    const keel_simplify_options options = keel_simplify_default();
    EXPECT(options.max_waypoints == 3 && options.tolerance == 0 &&
           options.metric == KEEL_METRIC_SEGMENT);
    vec3s waypoints[5] = {0};
    keel_pick picks[5] = {0};
    size_t count = 0;
    EXPECT(keel_simplify(stroke, 5, options, waypoints, picks, &count) == KEEL_OK && count == 3);
    EXPECT(at(waypoints[1], 60, 0, 45) && picks[1].index == 2 && picks[1].order == 1);
    EXPECT(picks[1].chord_first == 0 && picks[1].chord_last == 4);
    EXPECT(at(picks[1].nearest.foot, 60, 0, 0) && near(picks[1].nearest.distance, 45));

    /* The second and fourth points are 14 and 6 from their chords. */
    const keel_simplify_options loose = {5, 10, KEEL_METRIC_LINE};
    EXPECT(keel_simplify(stroke, 5, loose, NULL, picks, &count) == KEEL_OK && count == 4);
    EXPECT(picks[1].index == 1 && picks[1].order == 2);
}

static void chaining(void) {
    const vec3s waypoints[] = {xz(0, 0), xz(60, 45), xz(120, 0)};
    keel_cubic curves[2] = {0};
    EXPECT(keel_chain(waypoints, 3, KEEL_AUTO_SIZE, curves) == KEEL_OK);
    EXPECT(at(curves[0].control[1], 0, 0, 0) && at(curves[0].control[2], 35, 0, 45));
    EXPECT(at(curves[1].control[1], 85, 0, 45) && at(curves[1].control[2], 120, 0, 0));
    EXPECT(keel_chain(waypoints, 3, 10, curves) == KEEL_OK && at(curves[1].control[1], 70, 0, 45));
    EXPECT(keel_chain(waypoints, 3, -1.0, curves) == KEEL_OK);
}

/* A parabola is a cubic, so a fit can follow it closely; the chain is metres off. */
static void fitting(void) {
    vec3s stroke[41];
    for (int i = 0; i <= 40; i++) {
        stroke[i] = xz(3.0f * (float)i, (float)(i * (40 - i)) / 8);
    }
    const keel_pick picks[] = {{.index = 0}, {.index = 20}, {.index = 40}};
    keel_cubic curves[2] = {0};
    keel_deviation deviation = {0};
    EXPECT(keel_fit(stroke, 41, picks, 3, KEEL_AUTO_SIZE, curves, &deviation) == KEEL_OK);
    EXPECT(deviation.distance < 0.1);
    EXPECT(at(curves[0].control[0], 0, 0, 0) && at(curves[0].control[3], 60, 0, 50));
    EXPECT(at(curves[1].control[0], 60, 0, 50) && at(curves[1].control[3], 120, 0, 0));

    const keel_cubic chord = {{xz(0, 0), xz(40, 0), xz(80, 0), xz(120, 0)}};
    EXPECT(keel_measure_deviation(stroke, 41, &chord, 1, &deviation) == KEEL_OK);
    EXPECT(fabs(deviation.distance - 50) <= 1);
    EXPECT(fabsf(deviation.on_stroke.z - 50) <= 1 && near(deviation.on_route.z, 0));
}

static void beziers(void) {
    const vec3s control[] = {{{0, 0, 0}}, {{4, 8, 16}}, {{16, 0, 0}}};
    vec3s out[3] = {0};
    EXPECT(keel_bezier_point(control, 3, 0.25, out) == KEEL_OK && at(out[0], 2.5, 3, 6));
    EXPECT(keel_bezier_derivative(control, 3, 0.25, out) == KEEL_OK && at(out[0], 12, 8, 16));
    EXPECT(keel_bezier_construction(control, 3, 0.25, out) == KEEL_OK);
    EXPECT(at(out[0], 1, 2, 4) && at(out[1], 7, 6, 12) && at(out[2], 2.5, 3, 6));
}

static void routes(void) {
    const keel_cubic curves[] = {{{xz(0, 0), xz(6, 8), xz(12, 16), xz(18, 24)}},
                                 {{xz(18, 24), xz(28, 24), xz(38, 24), xz(48, 24)}}};
    keel_route *route = NULL;
    keel_pose poses[2] = {0};
    keel_parameter parameter = {0};
    EXPECT(keel_route_create(curves, 2, &route) == KEEL_OK);
    EXPECT(near(keel_route_length(route), 60) && near(keel_route_curve_start(route, 1), 30));
    EXPECT(keel_route_at(route, 10, poses) == KEEL_OK);
    EXPECT(at(poses[0].position, 6, 0, 8) && at(poses[0].heading, 0.6, 0, 0.8));
    EXPECT(keel_route_follow(route, (double[]){99, -1}, 2, poses) == KEEL_OK);
    EXPECT(at(poses[0].position, 48, 0, 24) && at(poses[1].position, 0, 0, 0));
    EXPECT(keel_route_parameter(route, 45, &parameter) == KEEL_OK);
    EXPECT(parameter.curve == 1 && near(parameter.t, 0.5));
    keel_route_destroy(route);

    /* z = x² from 0 to 1. */
    const vec3s parabola[] = {xz(0, 0), xz(0.5f, 0), xz(1, 1)};
    EXPECT(keel_route_create_bezier(parabola, 3, &route) == KEEL_OK);
    EXPECT(near(keel_route_length(route), sqrt(5) / 2 + asinh(2) / 4));
    keel_route_destroy(route);
    keel_route_destroy(NULL);
}

static void sides(void) {
    const keel_pose ships[] = {{xz(20, 0), xz(0, 1)}, {xz(20, 0), xz(0, -1)}};
    const vec3s targets[] = {xz(12, 6), xz(20, 9)};
    keel_side found[2] = {KEEL_SIDE_ERROR, KEEL_SIDE_ERROR};
    EXPECT(keel_side_of(xz(1e-20f, 0), xz(1, 1), xz(1, 1)) == KEEL_LEFT);
    EXPECT(keel_side_value(ships[0].position, ships[0].heading, targets[0]) == 8);
    EXPECT(keel_sides_from_ships(ships, 2, targets[0], found) == KEEL_OK);
    EXPECT(found[0] == KEEL_LEFT && found[1] == KEEL_RIGHT);
    EXPECT(keel_sides_of_targets(ships[1], targets, 2, found) == KEEL_OK);
    EXPECT(found[0] == KEEL_RIGHT && found[1] == KEEL_ON_LINE);
    EXPECT(strcmp(keel_side_name(KEEL_ON_LINE), "on_line") == 0);
}

static void aiming(void) {
    const keel_pose ship = {xz(20, 0), xz(0, 1)};
    const keel_guns guns = keel_guns_default();
    keel_aim aim = {0};
    EXPECT(guns.arc == 160 && guns.range == 150);
    EXPECT(keel_aim_at(ship, xz(12, 6), guns, &aim) == KEEL_OK);
    EXPECT(aim.side == KEEL_LEFT && aim.value == 8 && near(aim.distance, 10));
    EXPECT(near(aim.off_beam, 36.8699) && aim.in_arc && aim.in_range && aim.bears);
    EXPECT(keel_aim_at(ship, xz(12, 6), (keel_guns){70, 10}, &aim) == KEEL_OK);
    EXPECT(!aim.in_arc && aim.in_range && !aim.bears);
}

static void errors(void) {
    vec3s point = xz(NAN, 0);
    EXPECT(keel_bezier_point(&point, 1, 0, &point) == KEEL_ERROR_NOT_FINITE);
    point = xz((float)(2 * KEEL_MAX_COORDINATE), 0);
    EXPECT(keel_bezier_point(&point, 1, 0, &point) == KEEL_ERROR_TOO_LARGE);
    EXPECT(keel_bezier_point(NULL, 1, 0, &point) == KEEL_ERROR_ARGUMENT);
    EXPECT(keel_side_of(xz(NAN, 0), xz(0, 1), xz(1, 1)) == KEEL_SIDE_ERROR);
    EXPECT(strcmp(keel_status_text(KEEL_ERROR_NO_MEMORY), "out of memory") == 0);
}

int main(void) {
    ground();
    simplifying();
    chaining();
    fitting();
    beziers();
    routes();
    sides();
    aiming();
    errors();
    return failures > 0;
}
