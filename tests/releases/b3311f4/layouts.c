/* The types, constants and signatures of release b3311f4. If this builds, they are unchanged. */
#include <keel/keel.h>

struct cubic {
    float control[4][3];
};

struct pose {
    float position[3], heading[3];
};

struct nearest {
    float foot[3];
    double distance;
};

struct simplify_options {
    size_t max_waypoints;
    double tolerance;
    int metric;
};

struct pick {
    size_t index, order, chord_first, chord_last;
    struct nearest nearest;
};

struct deviation {
    double distance;
    float on_stroke[3], on_route[3];
};

struct parameter {
    size_t curve;
    double t;
};

struct guns {
    double arc, range;
};

struct aim {
    int side;
    double value, distance, off_beam;
    bool in_arc, in_range, bears;
};

#define HOLDS(condition) _Static_assert(condition, #condition)

/* A type name can't be put in parentheses. */
#define HAS_TYPE(value, type) HOLDS(_Generic(value, type : 1, default : 0)) /* NOLINT */

#define FIELD(name, type, field)                                                                   \
    HOLDS(sizeof(keel_##name) == sizeof(struct name));                                             \
    HOLDS(offsetof(keel_##name, field) == offsetof(struct name, field));                           \
    HAS_TYPE(((keel_##name *)NULL)->field, type)

FIELD(cubic, vec3s *, control);
FIELD(pose, vec3s, position);
FIELD(pose, vec3s, heading);
FIELD(nearest, vec3s, foot);
FIELD(nearest, double, distance);
FIELD(simplify_options, size_t, max_waypoints);
FIELD(simplify_options, double, tolerance);
FIELD(simplify_options, keel_metric, metric);
FIELD(pick, size_t, index);
FIELD(pick, size_t, order);
FIELD(pick, size_t, chord_first);
FIELD(pick, size_t, chord_last);
FIELD(pick, keel_nearest, nearest);
FIELD(deviation, double, distance);
FIELD(deviation, vec3s, on_stroke);
FIELD(deviation, vec3s, on_route);
FIELD(parameter, size_t, curve);
FIELD(parameter, double, t);
FIELD(guns, double, arc);
FIELD(guns, double, range);
FIELD(aim, keel_side, side);
FIELD(aim, double, value);
FIELD(aim, double, distance);
FIELD(aim, double, off_beam);
FIELD(aim, bool, in_arc);
FIELD(aim, bool, in_range);
FIELD(aim, bool, bears);

HOLDS(KEEL_OK == 0 && KEEL_ERROR_NOT_FINITE == 1 && KEEL_ERROR_TOO_LARGE == 2);
HOLDS(KEEL_ERROR_ARGUMENT == 3 && KEEL_ERROR_NO_MEMORY == 4);
HOLDS(KEEL_RIGHT == -1 && KEEL_ON_LINE == 0 && KEEL_LEFT == 1 && KEEL_SIDE_ERROR == 2);
HOLDS(KEEL_METRIC_SEGMENT == 0 && KEEL_METRIC_LINE == 1);

HAS_TYPE(keel_status_text, const char *(*)(keel_status));
HAS_TYPE(keel_to_ground, vec3s (*)(vec3s));
HAS_TYPE(keel_nearest_on_line, keel_nearest (*)(vec3s, vec3s, vec3s));
HAS_TYPE(keel_nearest_on_segment, keel_nearest (*)(vec3s, vec3s, vec3s));
HAS_TYPE(keel_nearest_on_chord, keel_nearest (*)(vec3s, vec3s, vec3s, keel_metric));
HAS_TYPE(keel_simplify_default, keel_simplify_options (*)(void));
HAS_TYPE(keel_simplify, keel_status (*)(const vec3s *, size_t, keel_simplify_options, vec3s *,
                                        keel_pick *, size_t *));
HAS_TYPE(keel_chain, keel_status (*)(const vec3s *, size_t, double, keel_cubic *));
HAS_TYPE(keel_fit, keel_status (*)(const vec3s *, size_t, const keel_pick *, size_t, double,
                                   keel_cubic *, keel_deviation *));
HAS_TYPE(keel_measure_deviation,
         keel_status (*)(const vec3s *, size_t, const keel_cubic *, size_t, keel_deviation *));
HAS_TYPE(keel_bezier_point, keel_status (*)(const vec3s *, size_t, double, vec3s *));
HAS_TYPE(keel_bezier_derivative, keel_status (*)(const vec3s *, size_t, double, vec3s *));
HAS_TYPE(keel_bezier_construction, keel_status (*)(const vec3s *, size_t, double, vec3s *));
HAS_TYPE(keel_route_create, keel_status (*)(const keel_cubic *, size_t, keel_route **));
HAS_TYPE(keel_route_create_bezier, keel_status (*)(const vec3s *, size_t, keel_route **));
HAS_TYPE(keel_route_destroy, void (*)(keel_route *));
HAS_TYPE(keel_route_length, double (*)(const keel_route *));
HAS_TYPE(keel_route_curve_start, double (*)(const keel_route *, size_t));
HAS_TYPE(keel_route_at, keel_status (*)(const keel_route *, double, keel_pose *));
HAS_TYPE(keel_route_follow,
         keel_status (*)(const keel_route *, const double *, size_t, keel_pose *));
HAS_TYPE(keel_route_parameter, keel_status (*)(const keel_route *, double, keel_parameter *));
HAS_TYPE(keel_side_of, keel_side (*)(vec3s, vec3s, vec3s));
HAS_TYPE(keel_side_value, double (*)(vec3s, vec3s, vec3s));
HAS_TYPE(keel_sides_from_ships, keel_status (*)(const keel_pose *, size_t, vec3s, keel_side *));
HAS_TYPE(keel_sides_of_targets, keel_status (*)(keel_pose, const vec3s *, size_t, keel_side *));
HAS_TYPE(keel_side_name, const char *(*)(keel_side));
HAS_TYPE(keel_guns_default, keel_guns (*)(void));
HAS_TYPE(keel_aim_at, keel_status (*)(keel_pose, vec3s, keel_guns, keel_aim *));
