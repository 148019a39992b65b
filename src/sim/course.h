/* What one unit sails: its points, how they become a route, and how it follows that. */
#ifndef BROADSIDE_COURSE_H
#define BROADSIDE_COURSE_H

#include "problem.h"

#include <keel/keel.h>

#include <math.h>
#include <stdint.h>

enum { MAX_POINTS = 100000, MAX_WAYPOINTS = 256, MAX_CONTROL_POINTS = 64 };

#define WORLD_LIMIT 1e6

/* JSON's null, in a setting that may be null. */
#define SETTING_NULL (-HUGE_VAL)

/* Owns `points`. Words and switches are ints, so that fields.h can reach them alike. */
struct course {
    vec3s *points;
    size_t point_count, point_capacity;

    int mode;     /* a keel_mode */
    int metric;   /* a keel_metric */
    int tangents; /* a keel_tangents */
    int max_waypoints, closed, keep_clear;
    double tolerance, tangent_size, jitter, start_heading, turn_radius, clearance;

    int at_end; /* a keel_ending */
    double speed, acceleration, start_speed, head_start;
};

struct course course_default(void);
void course_free(struct course *course);

/* These return false when out of memory, and leave the course as it was. */
bool course_reserve(struct course *course, size_t point_count);
bool course_copy(struct course *to, const struct course *from);

keel_course course_for_keel(const struct course *course);

/* Whether a mode takes so many points. The problem says what it does take. */
bool mode_takes(int mode, size_t point_count, struct problem *problem);

#endif
