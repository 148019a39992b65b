/* The types, constants and signatures of keel 1.1. If this builds, they are unchanged. */
#include <keel/keel.h>

/* A field that is added in a struct's padding leaves its size alone, but no initialiser sets it. */
#pragma GCC diagnostic error "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wmissing-prototypes"

#define HOLDS(condition) _Static_assert(condition, #condition)

#define FIELD(name, field)                                                                         \
    HOLDS(sizeof(keel_##name) == sizeof(struct name));                                             \
    HOLDS(offsetof(keel_##name, field) == offsetof(struct name, field));                           \
    HOLDS(__builtin_types_compatible_p(__typeof__(((keel_##name *)0)->field),                      \
                                       __typeof__(((struct name *)0)->field)))

struct guns {
    double arc;
    double range;
};
FIELD(guns, arc);
FIELD(guns, range);
keel_guns whole_guns(struct guns s) {
    return (keel_guns){s.arc, s.range};
}

struct aim {
    keel_side side;
    double value;
    double distance;
    double off_beam;
    bool in_arc;
    bool in_range;
    bool bears;
};
FIELD(aim, side);
FIELD(aim, value);
FIELD(aim, distance);
FIELD(aim, off_beam);
FIELD(aim, in_arc);
FIELD(aim, in_range);
FIELD(aim, bears);
keel_aim whole_aim(struct aim s) {
    return (keel_aim){s.side, s.value, s.distance, s.off_beam, s.in_arc, s.in_range, s.bears};
}

struct cubic {
    vec3s control[4];
};
FIELD(cubic, control);

struct pose {
    vec3s position;
    vec3s heading;
};
FIELD(pose, position);
FIELD(pose, heading);
keel_pose whole_pose(struct pose s) {
    return (keel_pose){s.position, s.heading};
}

struct battery {
    double loaded_at;
};
FIELD(battery, loaded_at);
keel_battery whole_battery(struct battery s) {
    return (keel_battery){s.loaded_at};
}

struct deviation {
    double distance;
    vec3s on_stroke;
    vec3s on_route;
};
FIELD(deviation, distance);
FIELD(deviation, on_stroke);
FIELD(deviation, on_route);
keel_deviation whole_deviation(struct deviation s) {
    return (keel_deviation){s.distance, s.on_stroke, s.on_route};
}

struct nearest {
    vec3s foot;
    double distance;
};
FIELD(nearest, foot);
FIELD(nearest, distance);
keel_nearest whole_nearest(struct nearest s) {
    return (keel_nearest){s.foot, s.distance};
}

struct gunnery {
    keel_guns guns;
    double shell_speed;
    keel_lead lead;
};
FIELD(gunnery, guns);
FIELD(gunnery, shell_speed);
FIELD(gunnery, lead);
keel_gunnery whole_gunnery(struct gunnery s) {
    return (keel_gunnery){s.guns, s.shell_speed, s.lead};
}

struct solution {
    keel_aim target;
    keel_intercept intercept;
    keel_aim aim;
    keel_hold hold;
};
FIELD(solution, target);
FIELD(solution, intercept);
FIELD(solution, aim);
FIELD(solution, hold);
keel_solution whole_solution(struct solution s) {
    return (keel_solution){s.target, s.intercept, s.aim, s.hold};
}

struct intercept {
    bool found;
    vec3s aim;
    double flight;
};
FIELD(intercept, found);
FIELD(intercept, aim);
FIELD(intercept, flight);
keel_intercept whole_intercept(struct intercept s) {
    return (keel_intercept){s.found, s.aim, s.flight};
}

struct allocator {
    void *(*allocate)(void *context, size_t size);
    void (*release)(void *context, void *memory, size_t size);
    void *context;
};
FIELD(allocator, allocate);
FIELD(allocator, release);
FIELD(allocator, context);
keel_allocator whole_allocator(struct allocator s) {
    return (keel_allocator){s.allocate, s.release, s.context};
}

struct sailing {
    double speed;
    double acceleration;
    double start_speed;
    double head_start;
    keel_ending at_end;
    double turn_radius;
};
FIELD(sailing, speed);
FIELD(sailing, acceleration);
FIELD(sailing, start_speed);
FIELD(sailing, head_start);
FIELD(sailing, at_end);
FIELD(sailing, turn_radius);
keel_sailing whole_sailing(struct sailing s) {
    return (keel_sailing){s.speed,      s.acceleration, s.start_speed,
                          s.head_start, s.at_end,       s.turn_radius};
}

struct motion {
    keel_pose pose;
    double speed;
    double distance;
    bool returning;
    bool coming_about;
    bool arrived;
};
FIELD(motion, pose);
FIELD(motion, speed);
FIELD(motion, distance);
FIELD(motion, returning);
FIELD(motion, coming_about);
FIELD(motion, arrived);
keel_motion whole_motion(struct motion s) {
    return (keel_motion){s.pose, s.speed, s.distance, s.returning, s.coming_about, s.arrived};
}

struct passing {
    size_t mark;
    double time;
};
FIELD(passing, mark);
FIELD(passing, time);
keel_passing whole_passing(struct passing s) {
    return (keel_passing){s.mark, s.time};
}

struct plan_options {
    keel_mode mode;
    keel_simplify_options simplify;
    keel_tangents tangents;
    double tangent_size;
    double jitter;
    bool closed;
    bool has_start_heading;
    double start_heading;
    double turn_radius;
};
FIELD(plan_options, mode);
FIELD(plan_options, simplify);
FIELD(plan_options, tangents);
FIELD(plan_options, tangent_size);
FIELD(plan_options, jitter);
FIELD(plan_options, closed);
FIELD(plan_options, has_start_heading);
FIELD(plan_options, start_heading);
FIELD(plan_options, turn_radius);
keel_plan_options whole_plan_options(struct plan_options s) {
    return (keel_plan_options){s.mode,       s.simplify, s.tangents,          s.tangent_size,
                               s.jitter,     s.closed,   s.has_start_heading, s.start_heading,
                               s.turn_radius};
}

struct plan {
    keel_route *route;
    const size_t *kept;
    size_t kept_count;
    const vec3s *waypoints;
    const keel_pick *picks;
    size_t waypoint_count;
    const double *passed_at, *missed_by;
    const keel_cubic *joins;
    size_t join_count;
    const keel_cubic *curves;
    size_t curve_count;
    keel_route *unlimited;
    double turn_radius;
    keel_deviation deviation;
};
FIELD(plan, route);
FIELD(plan, kept);
FIELD(plan, kept_count);
FIELD(plan, waypoints);
FIELD(plan, picks);
FIELD(plan, waypoint_count);
FIELD(plan, passed_at);
FIELD(plan, missed_by);
FIELD(plan, joins);
FIELD(plan, join_count);
FIELD(plan, curves);
FIELD(plan, curve_count);
FIELD(plan, unlimited);
FIELD(plan, turn_radius);
FIELD(plan, deviation);
keel_plan whole_plan(struct plan s) {
    return (keel_plan){s.route,          s.kept,        s.kept_count, s.waypoints,   s.picks,
                       s.waypoint_count, s.passed_at,   s.missed_by,  s.joins,       s.join_count,
                       s.curves,         s.curve_count, s.unlimited,  s.turn_radius, s.deviation};
}

struct parameter {
    size_t curve;
    double t;
};
FIELD(parameter, curve);
FIELD(parameter, t);
keel_parameter whole_parameter(struct parameter s) {
    return (keel_parameter){s.curve, s.t};
}

struct simplify_options {
    size_t max_waypoints;
    double tolerance;
    keel_metric metric;
};
FIELD(simplify_options, max_waypoints);
FIELD(simplify_options, tolerance);
FIELD(simplify_options, metric);
keel_simplify_options whole_simplify_options(struct simplify_options s) {
    return (keel_simplify_options){s.max_waypoints, s.tolerance, s.metric};
}

struct pick {
    size_t index;
    size_t order;
    size_t chord_first;
    size_t chord_last;
    keel_nearest nearest;
};
FIELD(pick, index);
FIELD(pick, order);
FIELD(pick, chord_first);
FIELD(pick, chord_last);
FIELD(pick, nearest);
keel_pick whole_pick(struct pick s) {
    return (keel_pick){s.index, s.order, s.chord_first, s.chord_last, s.nearest};
}

struct place {
    double distance;
    keel_pose pose;
    double gap;
};
FIELD(place, distance);
FIELD(place, pose);
FIELD(place, gap);
keel_place whole_place(struct place s) {
    return (keel_place){s.distance, s.pose, s.gap};
}

struct bend {
    double distance;
    double curvature;
};
FIELD(bend, distance);
FIELD(bend, curvature);
keel_bend whole_bend(struct bend s) {
    return (keel_bend){s.distance, s.curvature};
}

struct turn_options {
    double radius;
    bool closed;
    bool has_start_heading;
    double start_heading;
};
FIELD(turn_options, radius);
FIELD(turn_options, closed);
FIELD(turn_options, has_start_heading);
FIELD(turn_options, start_heading);
keel_turn_options whole_turn_options(struct turn_options s) {
    return (keel_turn_options){s.radius, s.closed, s.has_start_heading, s.start_heading};
}

struct limited {
    keel_cubic *curves;
    size_t count;
    double radius;
    bool changed;
};
FIELD(limited, curves);
FIELD(limited, count);
FIELD(limited, radius);
FIELD(limited, changed);
keel_limited whole_limited(struct limited s) {
    return (keel_limited){s.curves, s.count, s.radius, s.changed};
}

HOLDS(KEEL_OK == 0 && KEEL_ERROR_NOT_FINITE == 1 && KEEL_ERROR_TOO_LARGE == 2 &&
      KEEL_ERROR_ARGUMENT == 3 && KEEL_ERROR_NO_MEMORY == 4);
HOLDS(KEEL_LEAD_NONE == 0 && KEEL_LEAD_LINEAR == 1 && KEEL_LEAD_EXACT == 2);
HOLDS(KEEL_HOLD_NONE == 0 && KEEL_HOLD_OUT_OF_ARC == 1 && KEEL_HOLD_OUT_OF_RANGE == 2 &&
      KEEL_HOLD_CROSSING == 3 && KEEL_HOLD_UNCATCHABLE == 4);
HOLDS(KEEL_END_STOP == 0 && KEEL_END_LOOP == 1 && KEEL_END_PINGPONG == 2);
HOLDS(KEEL_MODE_STROKE == 0 && KEEL_MODE_WAYPOINTS == 1 && KEEL_MODE_BEZIER == 2 &&
      KEEL_MODE_CURVES == 3);
HOLDS(KEEL_TANGENTS_CHAIN == 0 && KEEL_TANGENTS_FIT == 1);
HOLDS(KEEL_RIGHT == -1 && KEEL_ON_LINE == 0 && KEEL_LEFT == 1 && KEEL_SIDE_ERROR == 2);
HOLDS(KEEL_METRIC_SEGMENT == 0 && KEEL_METRIC_LINE == 1);
HOLDS(KEEL_MOST_TURN_CURVES == 32);

/* To declare a function again with another type is an error. */
KEEL_API keel_guns keel_guns_default(void);
KEEL_API keel_status keel_aim_at(keel_pose ship, vec3s target, keel_guns guns, keel_aim *aim);
KEEL_API int keel_version(void);
KEEL_API const char *keel_status_text(keel_status status);
KEEL_API bool keel_battery_fire(keel_battery *battery, double reload, double now, double step);
KEEL_API double keel_battery_loaded(keel_battery battery, double reload, double now);
KEEL_API keel_status keel_bezier_point(const vec3s *control, size_t count, double t, vec3s *point);
KEEL_API keel_status keel_bezier_derivative(const vec3s *control, size_t count, double t,
                                            vec3s *derivative);
KEEL_API keel_status keel_bezier_construction(const vec3s *control, size_t count, double t,
                                              vec3s *rows);
KEEL_API keel_status keel_chain(const vec3s *waypoints, size_t count, double tangent_size,
                                keel_cubic *curves);
KEEL_API keel_status keel_chain_from(double start_heading, const vec3s *waypoints, size_t count,
                                     double tangent_size, keel_cubic *curves);
KEEL_API keel_status keel_chain_ring(const vec3s *waypoints, size_t count, double tangent_size,
                                     keel_cubic *curves, size_t *curve_count);
KEEL_API keel_status keel_measure_deviation(const vec3s *stroke, size_t count,
                                            const keel_cubic *curves, size_t curve_count,
                                            keel_deviation *deviation);
KEEL_API keel_status keel_fit(const vec3s *stroke, size_t count, const keel_pick *picks,
                              size_t pick_count, double tangent_size, keel_cubic *curves,
                              keel_deviation *deviation);
KEEL_API keel_status keel_fit_from(double start_heading, const vec3s *stroke, size_t count,
                                   const keel_pick *picks, size_t pick_count, keel_cubic *curves,
                                   keel_deviation *deviation);
KEEL_API keel_status keel_fit_ring(const vec3s *stroke, size_t count, const keel_pick *picks,
                                   size_t pick_count, keel_cubic *curves,
                                   keel_deviation *deviation);
KEEL_API vec3s keel_to_ground(vec3s point);
KEEL_API keel_nearest keel_nearest_on_line(vec3s point, vec3s a, vec3s b);
KEEL_API keel_nearest keel_nearest_on_segment(vec3s point, vec3s a, vec3s b);
KEEL_API keel_gunnery keel_gunnery_default(void);
KEEL_API keel_side keel_side_beyond_rounding(keel_pose ship, vec3s target);
KEEL_API keel_status keel_solve_steady(keel_pose ship, vec3s target, vec3s velocity,
                                       keel_gunnery gunnery, keel_solution *solution);
KEEL_API keel_status keel_solve_passage(keel_pose ship, const keel_passage *target, double time,
                                        keel_gunnery gunnery, keel_solution *solution);
KEEL_API keel_status keel_intercept_steady(vec3s gun, double shell_speed, vec3s target,
                                           vec3s velocity, keel_intercept *intercept);
KEEL_API keel_status keel_intercept_passage(vec3s gun, double shell_speed,
                                            const keel_passage *target, double time, double reach,
                                            keel_intercept *intercept);
KEEL_API keel_status keel_drop_jitter(const vec3s *stroke, size_t count, double jitter,
                                      bool keep_first, size_t *kept, size_t *kept_count);
KEEL_API keel_status keel_set_allocator(const keel_allocator *allocator);
KEEL_API keel_sailing keel_sailing_default(void);
KEEL_API keel_status keel_passage_create(const keel_route *route, keel_sailing sailing,
                                         keel_passage **passage);
KEEL_API void keel_passage_destroy(keel_passage *passage);
KEEL_API keel_status keel_passage_at(const keel_passage *passage, double time, keel_motion *motion);
KEEL_API keel_status keel_passage_curvature(const keel_passage *passage, double time,
                                            double *curvature);
KEEL_API double keel_passage_arrival(const keel_passage *passage);
KEEL_API double keel_passage_period(const keel_passage *passage);
KEEL_API double keel_passage_time_at(const keel_passage *passage, double distance, bool returning);
KEEL_API keel_status keel_passage_passed(const keel_passage *passage, const double *marks,
                                         size_t mark_count, double from, double to,
                                         keel_passing *passings, size_t capacity, size_t *count);
KEEL_API keel_plan_options keel_plan_default(void);
KEEL_API keel_status keel_route_plan(const vec3s *points, size_t count, keel_plan_options options,
                                     keel_route **route);
KEEL_API keel_status keel_plan_create(const vec3s *points, size_t count, keel_plan_options options,
                                      keel_plan **plan);
KEEL_API void keel_plan_destroy(keel_plan *plan);
KEEL_API keel_status keel_lap_count(const vec3s *stroke, size_t count, size_t *lap_count);
KEEL_API keel_status keel_closing_curve(const keel_cubic *curves, size_t count,
                                        keel_cubic *closing);
KEEL_API keel_status keel_route_create(const keel_cubic *curves, size_t count, keel_route **route);
KEEL_API keel_status keel_route_create_bezier(const vec3s *control, size_t count,
                                              keel_route **route);
KEEL_API void keel_route_destroy(keel_route *route);
KEEL_API double keel_route_length(const keel_route *route);
KEEL_API double keel_route_curve_start(const keel_route *route, size_t curve);
KEEL_API keel_status keel_route_at(const keel_route *route, double distance, keel_pose *pose);
KEEL_API keel_status keel_route_follow(const keel_route *route, const double *distances,
                                       size_t count, keel_pose *poses);
KEEL_API keel_status keel_route_parameter(const keel_route *route, double distance,
                                          keel_parameter *parameter);
KEEL_API keel_side keel_side_of(vec3s ship, vec3s heading, vec3s target);
KEEL_API double keel_side_value(vec3s ship, vec3s heading, vec3s target);
KEEL_API keel_status keel_sides_from_ships(const keel_pose *ships, size_t count, vec3s target,
                                           keel_side *sides);
KEEL_API keel_status keel_sides_of_targets(keel_pose ship, const vec3s *targets, size_t count,
                                           keel_side *sides);
KEEL_API const char *keel_side_name(keel_side side);
KEEL_API keel_simplify_options keel_simplify_default(void);
KEEL_API keel_nearest keel_nearest_on_chord(vec3s point, vec3s a, vec3s b, keel_metric metric);
KEEL_API keel_status keel_simplify(const vec3s *stroke, size_t count, keel_simplify_options options,
                                   vec3s *waypoints, keel_pick *picks, size_t *waypoint_count);
KEEL_API keel_status keel_route_curvature(const keel_route *route, double distance,
                                          double *curvature);
KEEL_API keel_status keel_route_tightest(const keel_route *route, keel_bend *bend);
KEEL_API keel_status keel_route_nearest(const keel_route *route, vec3s point, keel_place *place);
KEEL_API keel_status keel_turn_between(keel_pose from, keel_pose to, double radius,
                                       keel_cubic curves[KEEL_MOST_TURN_CURVES], size_t *count);
KEEL_API keel_turn_options keel_turn_default(void);
KEEL_API keel_status keel_limit_turns(const keel_cubic *curves, size_t count,
                                      keel_turn_options options, keel_limited **limited);
KEEL_API void keel_limited_destroy(keel_limited *limited);
KEEL_API keel_status keel_bezier_to_cubics(const vec3s *control, size_t count, double tolerance,
                                           keel_cubic *curves, size_t capacity,
                                           size_t *curve_count);
