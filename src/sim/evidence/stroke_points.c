#include "stroke_points.h"

#include <stdlib.h>

struct left_out left_out_before(const struct plan *plan, const struct course *course,
                                size_t place) {
    const keel_plan *keel = plan->keel;
    return (struct left_out){place > 0 ? keel->kept[place - 1] + 1 : 0,
                             place < keel->kept_count ? keel->kept[place] : course->point_count};
}

static int by_index(const void *a, const void *b) {
    const size_t first = *(const size_t *)a;
    const size_t second = *(const size_t *)b;
    return (first > second) - (first < second);
}

/* That chord is the one which the later chosen of the waypoints on either side of it won on. */
bool measure_point(const struct plan *plan, const struct course *course, size_t index,
                   keel_pick *pick) {
    const keel_plan *keel = plan->keel;
    if (!bsearch(&index, keel->kept, keel->kept_count, sizeof index, by_index)) {
        return false;
    }
    size_t after = 1;
    while (after < keel->waypoint_count && keel->picks[after].index < index) {
        after++;
    }
    /* Past a ring's last waypoint comes its first. */
    const keel_pick *next = &keel->picks[after % keel->waypoint_count];
    const keel_pick *last = &keel->picks[after - 1];
    const keel_pick *winner = last->order > next->order ? last : next;
    *pick = winner->order > 0 ? *winner
                              : (keel_pick){.chord_first = last->index, .chord_last = next->index};
    pick->index = index;
    pick->nearest =
        keel_nearest_on_chord(course->points[index], course->points[pick->chord_first],
                              course->points[pick->chord_last], (keel_metric)course->metric);
    return true;
}

vec3s fitted_gain_place(const struct plan *plan) {
    keel_place place = {0};
    keel_route_nearest(plan->fitted->route, plan->keel->deviation.on_stroke, &place);
    return place.pose.position;
}
