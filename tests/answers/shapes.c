/* The topics in which no time passes. */
#include "samples.h"
#include "topics.h"
#include "values.h"

static const keel_plan_options AUTOMATIC = {.tangent_size = KEEL_AUTO_SIZE};

static struct track track;

static json_t *track_fields(void) {
    json_t *curves = json_array();
    for (size_t i = 0; i < track.count; i++) {
        json_array_append_new(curves, point_list(track.curves[i].control, 4));
    }
    return json_pack("{soso}", "curves", curves, "length", number(track.length));
}

static json_t *index_list(const size_t *indices, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(list, number((double)indices[i]));
    }
    return list;
}

json_t *simplify_answers(void) {
    const struct points backtrack = {4,
                                     {ground(0, 0), ground(90, 8), ground(200, 0), ground(60, 0)}};
    const struct {
        struct points stroke;
        keel_simplify_options options;
    } cases[] = {
        {{4, {ground(0, 0), ground(30, 40), ground(60, 45), ground(120, 0)}}, {3}},
        {{5, {ground(0, 0), ground(80, 0), ground(80, 80), ground(0, 80), ground(0, 0)}}, {3}},
        {backtrack, {3}},
        {backtrack, {3, 0, KEEL_METRIC_LINE}},
        {{4, {ground(0, 0), ground(10, 5), ground(20, 5), ground(30, 0)}}, {3}},
        {{3, {ground(0, 0), ground(10, 0), ground(20, 0)}}, {3}},
        {{6,
          {ground(0, 0), ground(20, 12), ground(40, 21), ground(60, -15), ground(80, -6),
           ground(100, 0)}},
         {256, 4}}};
    json_t *answers = json_array();
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        const struct points *stroke = &cases[i].stroke;
        const keel_simplify_options options = cases[i].options;
        size_t indices[MAX_POINTS];
        const size_t kept = model_simplify(stroke, options, indices).count;
        json_array_append_new(
            answers, json_pack("{sosisossso}", "points", point_list(stroke->at, stroke->count),
                               "max_waypoints", (int)options.max_waypoints, "tolerance",
                               number(options.tolerance), "metric",
                               options.metric == KEEL_METRIC_LINE ? "line" : "segment", "indices",
                               index_list(indices, kept)));
    }
    return answers;
}

static json_t *route_answer(struct points waypoints, double size, const double *distances,
                            size_t count) {
    model_chain(&waypoints, (keel_plan_options){.tangent_size = size}, &track);
    json_t *poses = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(poses, with(json_pack("{so}", "distance", number(distances[i])),
                                          pose_fields(model_pose(&track, distances[i]))));
    }
    json_t *answer = json_pack("{soso}", "waypoints", point_list(waypoints.at, waypoints.count),
                               "tangent_size", size < 0 ? json_null() : number(size));
    return with(with(answer, track_fields()), json_pack("{so}", "poses", poses));
}

json_t *route_answers(void) {
    const struct points arch = {3, {ground(0, 0), ground(60, 45), ground(120, 0)}};
    const struct points climb = {3, {ground(0, 0), {{30, 12, 40}}, ground(90, 10)}};
    const struct points cusp = {3, {ground(0, 0), ground(50, 0), ground(0, 0)}};
    return json_pack("[ooo]", route_answer(arch, 20, (double[]){0, 10, 100, 500}, 4),
                     route_answer(climb, KEEL_AUTO_SIZE, (double[]){25, 80}, 2),
                     route_answer(cusp, KEEL_AUTO_SIZE, (double[]){20, 70}, 2));
}

json_t *side_answers(void) {
    const struct {
        double x, z;
        vec3s heading, target;
    } cases[] = {
        {20, 0, ground(0, 1), ground(12, 0)},  {-20, 0, ground(0, 1), ground(-28, 0)},
        {20, 0, ground(0, -1), ground(12, 0)}, {0, 0, ground(1, 0), {{3, 99, -1}}},
        {1, 2, ground(3, 4), ground(-5, -6)},  {0, 0, ground(4097, 4096), ground(4098, 4097)},
        {1e-20, 0, ground(1, 1), ground(1, 1)}};
    json_t *answers = json_array();
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        json_t *ship = json_pack("[oio]", unrounded(cases[i].x), 0, unrounded(cases[i].z));
        const int side =
            reference_side(ground(cases[i].x, cases[i].z), cases[i].heading, cases[i].target);
        json_array_append_new(answers, json_pack("{sosososo}", "ship", ship, "heading",
                                                 point(cases[i].heading), "target",
                                                 point(cases[i].target), "side", side_word(side)));
    }
    return answers;
}

static json_t *plan_answer(struct points points, keel_plan_options options) {
    const bool is_stroke = options.mode == KEEL_MODE_STROKE;
    size_t indices[MAX_POINTS];
    const struct points waypoints =
        is_stroke ? model_simplify(&points, (keel_simplify_options){3}, indices) : points;
    options.tangent_size = KEEL_AUTO_SIZE;
    model_chain(&waypoints, options, &track);
    json_t *passed_at = json_array();
    for (size_t i = 0; i < waypoints.count; i++) {
        json_array_append_new(passed_at, number(model_curve_start(&track, i)));
    }
    json_t *answer =
        json_pack("{sosssbsososo}", "points", point_list(points.at, points.count), "mode",
                  is_stroke ? "stroke" : "waypoints", "closed", options.closed, "start_heading",
                  options.has_start_heading ? number(options.start_heading) : json_null(),
                  "waypoints", point_list(waypoints.at, waypoints.count), "passed_at", passed_at);
    return with(answer, track_fields());
}

json_t *plan_answers(void) {
    const struct points stroke = {
        5, {ground(0, 0), ground(30, 40), ground(60, 45), ground(90, 30), ground(120, 0)}};
    const struct points ring = {3, {ground(60, 0), ground(-30, 52), ground(-30, -52)}};
    return json_pack(
        "[oooo]", plan_answer(stroke, (keel_plan_options){0}),
        plan_answer(stroke, (keel_plan_options){.has_start_heading = true, .start_heading = -30}),
        plan_answer(stroke, (keel_plan_options){KEEL_MODE_WAYPOINTS}),
        plan_answer(ring, (keel_plan_options){KEEL_MODE_WAYPOINTS, .closed = true}));
}

/* A small route, so that its curvature is large beside the file's tolerance. */
json_t *survey_answers(void) {
    const struct points bend = {4, {ground(0, 0), ground(3, 4), ground(7, 1), ground(10, 6)}};
    const double distances[] = {2, 4.5, 6, 9.5, 12};
    const vec3s asked[] = {ground(3, 6), {{6, 50, 3.5f}}, ground(9, 0), ground(-3, -4)};
    model_chain(&bend, AUTOMATIC, &track);
    json_t *curvatures = json_array();
    for (size_t i = 0; i < LENGTH_OF(distances); i++) {
        json_array_append_new(curvatures,
                              json_pack("{soso}", "distance", number(distances[i]), "curvature",
                                        number(model_curvature(&track, distances[i]))));
    }
    json_t *nearest = json_array();
    for (size_t i = 0; i < LENGTH_OF(asked); i++) {
        const double distance = model_nearest(&track, asked[i]);
        const keel_pose pose = model_pose(&track, distance);
        json_array_append_new(
            nearest,
            with(json_pack("{sososo}", "point", point(asked[i]), "distance", number(distance),
                           "gap", number(model_ground_distance(pose.position, asked[i]))),
                 pose_fields(pose)));
    }
    return json_pack("[{sososo}]", "waypoints", point_list(bend.at, bend.count), "curvatures",
                     curvatures, "nearest", nearest);
}

static json_t *turn_answer(vec3s position, vec3s heading, double length) {
    return json_pack("{sososiso}", "from", pose_fields((keel_pose){ground(0, 0), ground(0, 1)}),
                     "to", pose_fields((keel_pose){position, heading}), "radius", 2, "length",
                     number(length));
}

/* Each is from the origin, heading north, at a radius r of 2:
 * - a quarter circle, then 8 m straight;
 * - two quarter circles with 6 m between them;
 * - an S round (2, 0) and (6, 8). These are √80 apart, so the tangent that crosses between the
 *   circles is √(80 - (2r)²) = 8 long, and heads atan(4/8) + asin(2r/√80) east of north;
 * - about on the spot, by three circles that touch: 60° one way, 300° the other, and 60°. */
json_t *turn_answers(void) {
    const double r = 2;
    const double s_turn = atan(4.0 / 8) + asin(2 * r / sqrt(80));
    return json_pack("[oooo]", turn_answer(ground(10, 2), ground(1, 0), r * M_PI / 2 + 8),
                     turn_answer(ground(-10, 0), ground(0, -1), r * M_PI + 6),
                     turn_answer(ground(8, 8), ground(0, 1), 2 * r * s_turn + 8),
                     turn_answer(ground(0, 0), ground(0, -1), r * M_PI * 7 / 3));
}
