/* The loop on this release's library page. */
#include <keel/keel.h>
#include <math.h>

struct ship {
    keel_route *route; keel_passage *passage; double time, ordered_at;
    keel_motion now; keel_battery batteries[2];
};

static bool order(struct ship *ship, vec3s *stroke, size_t count) {
    stroke[0] = ship->now.pose.position;
    keel_plan_options options = keel_plan_default();
    const float *heading = ship->now.pose.heading.raw;
    options.has_start_heading = true;
    options.start_heading = atan2f(heading[0], heading[2]) * 57.29578; /* in degrees */
    keel_route *route = NULL;
    if (keel_route_plan(stroke, count, options, &route) != KEEL_OK) return false;
    keel_passage_destroy(ship->passage);
    keel_route_destroy(ship->route);
    ship->route = route;
    ship->ordered_at = ship->time;
    keel_sailing sailing = keel_sailing_default();
    sailing.acceleration = 2;
    sailing.start_speed = ship->now.speed;
    return keel_passage_create(route, sailing, &ship->passage) == KEEL_OK;
}

static bool frame(struct ship *ship, double step, vec3s enemy, vec3s velocity, keel_solution *shot) {
    ship->time += step;
    keel_passage_at(ship->passage, ship->time - ship->ordered_at, &ship->now);
    keel_solve_steady(ship->now.pose, enemy, velocity, keel_gunnery_default(), shot);
    keel_battery *battery = &ship->batteries[shot->target.side == KEEL_LEFT];
    return shot->hold == KEEL_HOLD_NONE && keel_battery_fire(battery, 2, ship->time, step);
}
