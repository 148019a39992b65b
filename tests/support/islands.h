/* Seeded islands, and plain measures of them that share no code with keel. */
#ifndef TESTS_ISLANDS_H
#define TESTS_ISLANDS_H

#include "reference.h"
#include "samples.h"

/* Each corner is up to `roughness` of the radius nearer the centre, so the outline is concave. */
static inline keel_island round_island(vec3s *points, size_t count, vec3s centre, double radius,
                                       double roughness, uint64_t *seed) {
    for (size_t i = 0; i < count; i++) {
        const double angle = 2 * M_PI * (double)i / (double)count;
        const double out = radius * (1 - random_between(seed, 0, roughness));
        points[i] = ground(centre.x + out * cos(angle), centre.z + out * sin(angle));
    }
    return (keel_island){points, count};
}

static inline double distance_to_line(vec3s point, const vec3s *points, size_t count) {
    double least = HUGE_VAL;
    for (size_t i = 1; i < count; i++) {
        least = fmin(
            least, reference_chord_distance(point, points[i - 1], points[i], KEEL_METRIC_SEGMENT));
    }
    return least;
}

/* A point is inside if the outline, seen from it, sweeps out a whole turn or more. */
static inline double distance_to_island(vec3s point, keel_island island) {
    double swept = 0;
    for (size_t i = 0; i < island.count; i++) {
        const vec3s a = island.points[i];
        const vec3s b = island.points[(i + 1) % island.count];
        swept += remainder(atan2((double)b.z - point.z, (double)b.x - point.x) -
                               atan2((double)a.z - point.z, (double)a.x - point.x),
                           2 * M_PI);
    }
    const vec3s last_edge[] = {island.points[island.count - 1], island.points[0]};
    return fabs(swept) > M_PI ? 0
                              : fmin(distance_to_line(point, island.points, island.count),
                                     distance_to_line(point, last_edge, 2));
}

static inline double distance_to_islands(vec3s point, const keel_island *islands, size_t count) {
    double least = HUGE_VAL;
    for (size_t i = 0; i < count; i++) {
        least = fmin(least, distance_to_island(point, islands[i]));
    }
    return least;
}

static inline vec3s route_position(const keel_route *route, double distance) {
    keel_pose pose = {0};
    keel_route_at(route, distance, &pose);
    return pose.position;
}

/* The place on the route that is farthest from the stroke, of those at `steps` even steps. */
static inline vec3s widest_stray(const keel_route *route, const vec3s *stroke, size_t count,
                                 int steps, double *gap) {
    vec3s widest = stroke[0];
    *gap = 0;
    for (int i = 0; i <= steps; i++) {
        const vec3s place = route_position(route, keel_route_length(route) * i / steps);
        const double distance = distance_to_line(place, stroke, count);
        if (distance > *gap) {
            *gap = distance;
            widest = place;
        }
    }
    return widest;
}

#endif
