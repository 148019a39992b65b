#include "even_times.h"

/* The first of 1, 2 or 5 times a power of ten that is at least `least`. */
static double round_up(double least) {
    const double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

struct even_times even_times_of(const struct route *route, double spacing, int most) {
    const double start = keel_passage_time_at(route->passage, 0, false);
    const double duration = keel_passage_arrival(route->passage) - start;
    const double interval = round_up(duration * fmax(spacing / route->plan->length, 1.0 / most));
    if (route->plan->length == 0 || !(interval > 0) || !isfinite(interval)) {
        return (struct even_times){0};
    }
    return (struct even_times){start, interval, (int)ceil(duration / interval * (1 - 1e-9)) - 1};
}

keel_motion even_times_mark(const struct route *route, struct even_times times, int index) {
    keel_motion motion = {0};
    keel_passage_at(route->passage, times.start + (index + 1) * times.interval, &motion);
    return motion;
}
