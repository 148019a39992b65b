/* At a steady rate a, going from speed u to v takes |v - u| / a seconds and |v² - u²| / 2a metres.
 * Over a length L, then:
 *
 *   - the fastest start that can still stop is w = sqrt(2aL), and a faster one brakes at u² / 2L;
 *   - a ramp up and the braking meet where (v² - u²) + v² = w², so the top speed is the lesser of
 *     the cruising speed and sqrt((w² + u²) / 2).
 *
 * No speed is squared below, so that any finite speed and rate will do. */
#include "run.h"

#include "../core/internal.h"

#include <float.h>

static double speed_gained(double acceleration, double distance) {
    return sqrt(acceleration) * sqrt(distance) * sqrt(2);
}

static double mean(double a, double b) {
    return a + (b - a) / 2;
}

static void add_ramp_and_braking(struct run *run, keel_sailing sailing) {
    const double rate = sailing.acceleration;
    const double start = sailing.start_speed;
    const double stoppable = speed_gained(rate, run->length);
    run->start_speed = start;
    if (start >= stoppable) {
        run->top_speed = start;
        run->brake_length = run->length;
        run->brake_time = 2 * run->length / start;
        return;
    }
    run->top_speed = smaller(sailing.speed, hypot(stoppable, start) / sqrt(2));
    run->acceleration = run->top_speed < start ? -rate : rate;
    run->ramp_time = fabs(run->top_speed - start) / rate;
    run->ramp_length = run->ramp_time * mean(start, run->top_speed);
    if (isfinite(run->length)) {
        run->brake_time = run->top_speed / rate;
        run->brake_length = run->brake_time * run->top_speed / 2;
    }
}

struct run keel_internal_run(keel_sailing sailing, double length) {
    struct run run = {.length = length, .start_speed = sailing.speed, .top_speed = sailing.speed};
    if (length == 0) {
        return run;
    }
    if (sailing.acceleration > 0) {
        add_ramp_and_braking(&run, sailing);
    }
    const double cruise =
        isfinite(length) ? larger(length - run.ramp_length - run.brake_length, 0) : length;
    run.duration = run.ramp_time + cruise / run.top_speed + run.brake_time;
    return run;
}

struct pace keel_internal_run_at(const struct run *run, double time) {
    const double left = run->duration - time;
    if (left <= 0) {
        return (struct pace){run->length, 0};
    }
    struct pace pace = {0, run->top_speed};
    if (time < run->ramp_time) {
        pace.speed = larger(run->start_speed + run->acceleration * time, 0);
        pace.distance = time * mean(run->start_speed, pace.speed);
    } else if (left < run->brake_time && time > 0) {
        pace.speed *= left / run->brake_time;
        pace.distance = run->length - left * pace.speed / 2;
    } else {
        pace.distance = run->ramp_length + run->top_speed * (time - run->ramp_time);
    }
    pace.distance = clamped(pace.distance, 0, smaller(run->length, DBL_MAX));
    return pace;
}

static double time_on_ramp(const struct run *run, double distance) {
    const double start = run->start_speed;
    const double gained = speed_gained(fabs(run->acceleration), distance);
    const double speed = run->acceleration > 0
                             ? hypot(start, gained)
                             : start * sqrt(larger(1 - gained / start * (gained / start), 0));
    return distance / mean(start, speed);
}

double keel_internal_run_time(const struct run *run, double distance) {
    if (distance <= 0 || distance >= run->length) {
        return distance <= 0 ? 0 : run->duration;
    }
    if (distance < run->ramp_length) {
        return time_on_ramp(run, distance);
    }
    const double left = run->length - distance;
    if (left < run->brake_length) {
        return run->duration - run->brake_time * sqrt(left / run->brake_length);
    }
    return run->ramp_time + (distance - run->ramp_length) / run->top_speed;
}
