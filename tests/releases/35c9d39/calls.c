/* A user's program, written against keel 1.1, that calls every function that 1.1 added. It must
 * pass as it stands. The expected values are worked out from the headers' formulas. */
#include <keel/keel.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const double PI = 3.14159265358979323846;
static int failures;

static void expect(bool holds, const char *condition, int line) {
    if (!holds) {
        fprintf(stderr, "calls.c:%d: %s\n", line, condition);
        failures++;
    }
}

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) EXPECT((call) == KEEL_OK)

static bool near(double actual, double expected) {
    return fabs(actual - expected) <= 0.01;
}

static bool at(vec3s point, double x, double z) {
    return near(point.x, x) && near(point.z, z);
}

static vec3s xz(float x, float z) {
    return (vec3s){{x, 0, z}};
}

static const vec3s NORTH[] = {{{0, 0, 0}}, {{0, 0, 100}}};
static const vec3s SQUARE[] = {{{0, 0, 0}}, {{0, 0, 90}}, {{90, 0, 90}}, {{90, 0, 0}}, {{0, 0, 0}}};

static void plans(void) {
    keel_plan_options options = keel_plan_default();
    EXPECT(options.mode == KEEL_MODE_STROKE && options.simplify.max_waypoints == 3);
    EXPECT(options.tangent_size == KEEL_AUTO_SIZE && !options.closed && options.turn_radius == 0);
    options.mode = KEEL_MODE_WAYPOINTS;
    options.closed = true;
    keel_plan *plan = NULL;
    OK(keel_plan_create(SQUARE, 5, options, &plan));
    EXPECT(plan->waypoint_count == 4 && plan->join_count == 4 && plan->curve_count == 4);
    EXPECT(at(plan->waypoints[2], 90, 90) && plan->picks[2].index == 2 && !plan->unlimited);
    EXPECT(near(plan->passed_at[2], keel_route_length(plan->route) / 2) && plan->missed_by[2] == 0);
    EXPECT(at(plan->curves[0].control[1], -30 / sqrt(2), 30 / sqrt(2)));
    keel_plan_destroy(plan);
}

static void stages(void) {
    keel_cubic curves[5];
    size_t count = 0;
    OK(keel_chain_from(90, NORTH, 2, 10, curves));
    EXPECT(at(curves[0].control[1], 10, 0));
    OK(keel_chain_ring(SQUARE, 5, 10, curves, &count));
    EXPECT(count == 4 && at(curves[3].control[3], 0, 0));
    OK(keel_closing_curve(curves, 3, &curves[3]));
    EXPECT(at(curves[3].control[0], 90, 0) && at(curves[3].control[3], 0, 0));
    OK(keel_lap_count(SQUARE, 4, &count));
    EXPECT(count == 4);
    size_t kept[5];
    OK(keel_drop_jitter(SQUARE, 4, 1, true, kept, &count));
    EXPECT(count == 4 && kept[3] == 3);

    const keel_pick picks[] = {
        {.index = 0}, {.index = 1}, {.index = 2}, {.index = 3}, {.index = 4}};
    keel_deviation deviation;
    OK(keel_fit_from(0, NORTH, 2, picks, 2, curves, &deviation));
    EXPECT(near(deviation.distance, 0) && at(curves[0].control[3], 0, 100));
    OK(keel_fit_ring(SQUARE, 5, picks, 5, curves, &deviation));
    EXPECT(deviation.distance < 30 && at(curves[3].control[3], 0, 0));
    OK(keel_bezier_to_cubics(SQUARE, 3, 0.01, curves, 5, &count));
    EXPECT(count == 1 && at(curves[0].control[1], 0, 60));
}

/* A half circle of radius 20, to the left. */
static void turns(void) {
    keel_cubic curves[KEEL_MOST_TURN_CURVES];
    size_t count = 0;
    OK(keel_turn_between((keel_pose){xz(0, 0), xz(0, 1)}, (keel_pose){xz(-40, 0), xz(0, -1)}, 20,
                         curves, &count));
    keel_route *route = NULL;
    OK(keel_route_create(curves, count, &route));
    EXPECT(near(keel_route_length(route), 20 * PI));
    double curvature = 0;
    keel_bend bend;
    keel_place place;
    OK(keel_route_curvature(route, 30, &curvature));
    OK(keel_route_tightest(route, &bend));
    OK(keel_route_nearest(route, xz(-20, 50), &place));
    EXPECT(near(20 * curvature, 1) && near(20 * bend.curvature, 1));
    EXPECT(near(place.gap, 30) && fabs(place.distance - 10 * PI) < 0.1);
    keel_route_destroy(route);

    keel_limited *limited = NULL;
    OK(keel_limit_turns(curves, count, keel_turn_default(), &limited));
    EXPECT(!limited->changed && limited->count == count && limited->radius == 10);
    EXPECT(at(limited->curves[count - 1].control[3], -40, 0));
    keel_limited_destroy(limited);
}

/* 100 m north. At 2 m/s², 10 m/s takes 5 s and 25 m, and so does stopping. */
static void passages(const keel_route *route) {
    keel_sailing sailing = keel_sailing_default();
    sailing.acceleration = 2;
    sailing.at_end = KEEL_END_PINGPONG;
    keel_passage *passage = NULL;
    OK(keel_passage_create(route, sailing, &passage));
    keel_motion motion;
    OK(keel_passage_at(passage, 18, &motion));
    EXPECT(at(motion.pose.position, 0, 91) && at(motion.pose.heading, 0, -1));
    EXPECT(near(motion.speed, 6) && near(motion.distance, 91));
    EXPECT(motion.returning && !motion.coming_about && !motion.arrived);
    EXPECT(near(keel_passage_arrival(passage), 15) && near(keel_passage_period(passage), 30));
    EXPECT(near(keel_passage_time_at(passage, 50, true), 22.5));
    double curvature = 1;
    OK(keel_passage_curvature(passage, 7, &curvature));
    EXPECT(curvature == 0);
    keel_passing passings[4];
    size_t count = 0;
    OK(keel_passage_passed(passage, (const double[]){25, 75}, 2, 0, 12, passings, 4, &count));
    EXPECT(count == 2 && passings[1].mark == 1 && near(passings[1].time, 10));
    keel_passage_destroy(passage);
}

/* A shell at 26 m/s from 48 m abeam meets a target at 10 m/s after 2 s: 20² + 48² = 52². */
static void guns(const keel_route *route) {
    keel_passage *target = NULL;
    OK(keel_passage_create(route, keel_sailing_default(), &target));
    const keel_pose ship = {xz(48, 0), xz(0, 1)};
    keel_gunnery gunnery = keel_gunnery_default();
    EXPECT(gunnery.shell_speed == 120 && gunnery.lead == KEEL_LEAD_EXACT);
    gunnery.shell_speed = 26;
    keel_intercept meetings[2];
    keel_solution shots[2];
    OK(keel_intercept_steady(ship.position, 26, xz(0, 0), xz(0, 10), &meetings[0]));
    OK(keel_intercept_passage(ship.position, 26, target, 0, 150, &meetings[1]));
    OK(keel_solve_steady(ship, xz(0, 0), xz(0, 10), gunnery, &shots[0]));
    OK(keel_solve_passage(ship, target, 0, gunnery, &shots[1]));
    for (int i = 0; i < 2; i++) {
        EXPECT(meetings[i].found && at(meetings[i].aim, 0, 20) && near(meetings[i].flight, 2));
        EXPECT(shots[i].hold == KEEL_HOLD_NONE && shots[i].target.side == KEEL_LEFT);
        EXPECT(near(shots[i].target.distance, 48) && near(shots[i].aim.distance, 52));
        EXPECT(at(shots[i].intercept.aim, 0, 20));
    }
    keel_passage_destroy(target);
    EXPECT(keel_side_beyond_rounding(ship, xz(60, 5)) == KEEL_RIGHT);

    keel_battery battery = {0};
    EXPECT(keel_battery_fire(&battery, 2, 10, 0) && !keel_battery_fire(&battery, 2, 11, 1));
    EXPECT(near(keel_battery_loaded(battery, 2, 11), 0.5) && keel_battery_fire(&battery, 2, 12, 1));
}

static void *allocate(void *held, size_t size) {
    *(size_t *)held += size;
    return malloc(size);
}

static void release(void *held, void *memory, size_t size) {
    *(size_t *)held -= size;
    free(memory);
}

int main(void) {
    EXPECT(keel_version() >= 10100);
    size_t held = 0;
    OK(keel_set_allocator(&(keel_allocator){allocate, release, &held}));
    keel_route *route = NULL;
    OK(keel_route_plan(NORTH, 2, keel_plan_default(), &route));
    EXPECT(held > 0);
    plans();
    stages();
    turns();
    passages(route);
    guns(route);
    keel_route_destroy(route);
    EXPECT(held == 0);
    return failures > 0;
}
