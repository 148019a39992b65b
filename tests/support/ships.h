/* Ships for keel's tests. */
#ifndef TESTS_SHIPS_H
#define TESTS_SHIPS_H

#include "check.h"

static inline keel_course course_at(double speed, double acceleration, double radius) {
    keel_course course = keel_course_default();
    course.sailing.speed = speed;
    course.sailing.acceleration = acceleration;
    course.plan.turn_radius = radius;
    return course;
}

static inline keel_ship *ship_sailing(vec3s from, vec3s to, keel_course course) {
    keel_ship *ship = NULL;
    assert_ok(keel_ship_create((vec3s[]){from, to}, 2, course, NULL, &ship));
    return ship;
}

static inline keel_ship *ship_behind(keel_ship *leader, double gap) {
    keel_ship *ship = NULL;
    assert_ok(keel_ship_create_follower(leader, gap, &ship));
    return ship;
}

static inline keel_motion motion_at(const keel_ship *ship, double time) {
    keel_motion motion = {0};
    assert_ok(keel_ship_at(ship, time, &motion));
    return motion;
}

static inline vec3s place_at(const keel_ship *ship, double time) {
    return motion_at(ship, time).pose.position;
}

static inline double apart(vec3s a, vec3s b) {
    return hypot((double)a.x - b.x, (double)a.z - b.z);
}

/* A stop, a plain move or a ping-pong, about every 6 s up to `until`. */
static inline void give_random_orders(uint64_t *seed, keel_ship *ship, keel_course course,
                                      double until) {
    double time = random_between(seed, 0, 12);
    while (time < until) {
        const vec3s goal = random_point(seed, 150, 0);
        const size_t kind = random_below(seed, 4);
        course.sailing.at_end = kind == 1 ? KEEL_END_PINGPONG : KEEL_END_STOP;
        assert_ok(kind == 0 ? keel_ship_stop(ship, time, course.sailing.acceleration)
                            : keel_ship_order(ship, time, &goal, 1, course));
        time += random_between(seed, 0, 12);
    }
}

#endif
