/* A course's plan, with all of the window's evidence for it. */
#ifndef BENCH_LONE_PLAN_H
#define BENCH_LONE_PLAN_H

#include "bench.h"
#include "fields.h"
#include "plan.h"

static inline void plan_alone(const struct course *course) {
    struct plan_request request = {.order = keel_order_route(course->points, course->point_count),
                                   .course = *course};
    const keel_pose pose = {.heading = {{0, 0, 1}}};
    keel_fleet *fleet = NULL;
    struct plan *plan = NULL;
    insist(keel_fleet_create(NULL, &fleet) == KEEL_OK &&
               keel_fleet_add(fleet, pose, course_for_keel(course), &request.unit) == KEEL_OK,
           "no fleet");
    request.fleet = fleet;
    request.order.places = true;
    insist(plan_find(&request, &plan) == KEEL_OK, "no plan");
    plan_release(plan);
    keel_fleet_destroy(fleet);
}

#endif
