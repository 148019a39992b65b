/* Fleets for keel's tests. */
#ifndef TESTS_FLEETS_H
#define TESTS_FLEETS_H

#include "ships.h"

static inline keel_fleet *new_fleet(const keel_land *land) {
    keel_fleet *fleet = NULL;
    assert_ok(keel_fleet_create(land, &fleet));
    return fleet;
}

/* At rest, facing north. */
static inline keel_unit unit_at_rest(keel_fleet *fleet, vec3s position, keel_course course) {
    keel_unit unit = KEEL_NO_UNIT;
    assert_ok(keel_fleet_add(fleet, (keel_pose){position, ground(0, 1)}, course, &unit));
    return unit;
}

static inline keel_unit unit_placed(keel_fleet *fleet, keel_order order, keel_course course) {
    const keel_unit unit = unit_at_rest(fleet, ground(0, 0), course);
    order.places = true;
    assert_ok(keel_fleet_order(fleet, unit, order));
    return unit;
}

static inline keel_unit unit_sailing(keel_fleet *fleet, vec3s from, vec3s to, keel_course course) {
    return unit_placed(fleet, keel_order_route((vec3s[]){from, to}, 2), course);
}

static inline void order_move(keel_fleet *fleet, keel_unit unit, vec3s goal) {
    assert_ok(keel_fleet_order(fleet, unit, keel_order_route(&goal, 1)));
}

static inline keel_unit_state state_of(const keel_fleet *fleet, keel_unit unit) {
    keel_unit_state state = {0};
    assert_ok(keel_fleet_unit(fleet, unit, &state));
    return state;
}

static inline keel_motion motion_now(const keel_fleet *fleet, keel_unit unit) {
    keel_motion motion = {0};
    assert_ok(keel_fleet_motion(fleet, unit, &motion));
    return motion;
}

static inline keel_motion motion_then(const keel_fleet *fleet, keel_unit unit, double time) {
    keel_motion motion = {0};
    assert_ok(keel_passage_at(state_of(fleet, unit).passage, time, &motion));
    return motion;
}

static inline vec3s place_then(const keel_fleet *fleet, keel_unit unit, double time) {
    return motion_then(fleet, unit, time).pose.position;
}

static inline double arrival_of(const keel_fleet *fleet, keel_unit unit) {
    return keel_passage_arrival(state_of(fleet, unit).passage);
}

static inline bool same_motion(keel_motion a, keel_motion b) {
    bool same = a.speed == b.speed && a.distance == b.distance && a.returning == b.returning &&
                a.coming_about == b.coming_about && a.arrived == b.arrived;
    for (int i = 0; i < 3; i++) {
        same = same && a.pose.position.raw[i] == b.pose.position.raw[i] &&
               a.pose.heading.raw[i] == b.pose.heading.raw[i];
    }
    return same;
}

static inline keel_fleet *saved_and_loaded(const keel_fleet *fleet, const keel_land *land) {
    const size_t size = keel_fleet_save(fleet, NULL, 0);
    void *bytes = malloc(size);
    keel_fleet *copy = NULL;
    assert_int_equal(keel_fleet_save(fleet, bytes, size), size);
    assert_ok(keel_fleet_load(bytes, size, land, &copy));
    free(bytes);
    return copy;
}

static inline keel_land *box_of_land(double west, double south, double east, double north) {
    const vec3s corners[] = {ground(west, south), ground(east, south), ground(east, north),
                             ground(west, north)};
    keel_land *land = NULL;
    assert_ok(keel_land_create(&(keel_island){corners, 4}, 1, &land));
    return land;
}

#endif
