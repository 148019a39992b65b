/* Speed along one stretch: a ramp to the top speed, a cruise, and braking to rest at its end. */
#ifndef KEEL_RUN_H
#define KEEL_RUN_H

#include <keel/passage.h>

struct run {
    double length, duration; /* both infinite for a run that never brakes */
    double start_speed, top_speed;
    double acceleration; /* on the ramp; below 0 if it starts above the top speed */
    double ramp_time, ramp_length;
    double brake_time, brake_length;
};

struct pace {
    double distance, speed;
};

struct run keel_internal_run(keel_sailing sailing, double length);

/* For a time of 0 or more. From the run's duration on, it is at the end and at rest. */
struct pace keel_internal_run_at(const struct run *run, double time);

/* For a distance from 0 to the run's length. */
double keel_internal_run_time(const struct run *run, double distance);

#endif
