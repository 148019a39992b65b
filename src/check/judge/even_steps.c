/* A way of moving maps a share of the voyage, from 0 to 1, to a place. Under each way here the
 * share is rate × (time - origin). The game's rate is unknown, but each logged place proposes one:
 * its own share, over its time. A way fits if one such rate gives all the logged places. */
#include "checks.h"

#include "evidence.h"
#include "fields.h"

enum { FEWEST_PLACES = 8, THINNING = 64 };

/* A rate from the first lap is too rough to follow for longer. */
static const double MAX_LAPS = 4;

/* Over less of the route than this, even steps look like any gentle start. */
static const double LEAST_SHARE = 0.25;

/* Of the route's length: how near a way of moving must come to each place. */
static const double TOLERANCE_SHARE = 0.005;

enum way {
    WAY_STEADY,
    WAY_EQUAL_CURVES, /* even steps, and the same time for each curve */
    WAY_TIMED_CURVES  /* even steps, and each curve's time goes by its length */
};

struct guess {
    const struct timed_places *places;
    enum way way;
    double origin, rate;
};

void timed_places_begin(struct timed_places *places, const struct planned_scene *planned,
                        const struct route *route, double from) {
    const struct unit *ship = &planned->scene.units[scene_ship(&planned->scene, 0)];
    places->plan = route->plan;
    places->ending = (keel_ending)course_in_force(&planned->scene, route->id).at_end;
    places->from = from;
    places->until = HUGE_VAL;
    for (size_t i = ship->order_count; i-- > 0;) {
        const double at = tick_seconds(order_tick(&ship->orders[i]));
        places->until = at > from && ship->orders[i].kind != ORDER_ENGAGE ? at : places->until;
    }
}

void timed_places_add(struct timed_places *places, const struct log_row *row) {
    if (row->time.value > places->until || (places->from > 0 && row->time.value < places->from)) {
        return;
    }
    if (places->rows_seen++ >= places->next_kept && places->count < MAX_TIMED_PLACES) {
        places->at[places->count++] =
            (struct timed_place){{row->time.value - places->from, row->time.rounding},
                                 logged_point(&row->position),
                                 position_doubt(row)};
        places->next_kept = places->rows_seen + places->rows_seen / THINNING;
    }
}

static double share_at_curve(const struct guess *guess, size_t curve) {
    const struct plan *plan = guess->places->plan;
    return guess->way == WAY_EQUAL_CURVES
               ? (double)curve / (double)plan_curve_count(plan)
               : keel_route_curve_start(plan->keel->route, curve) / plan->length;
}

static vec3s place_at(const struct guess *guess, double share) {
    const struct plan *plan = guess->places->plan;
    if (guess->way == WAY_STEADY) {
        return plan_pose(plan, share * plan->length).position;
    }
    size_t first = 0;
    for (size_t end = plan_curve_count(plan); end - first > 1;) {
        const size_t middle = (first + end) / 2;
        *(share_at_curve(guess, middle) <= share ? &first : &end) = middle;
    }
    const double start = share_at_curve(guess, first);
    const double span = share_at_curve(guess, first + 1) - start;
    const double t = span > 0 ? fmin((share - start) / span, 1) : 0;
    return even_parameter_pose(plan, ((double)first + t) / (double)plan_curve_count(plan)).position;
}

static double share_of(const struct guess *guess, vec3s position) {
    const struct plan *plan = guess->places->plan;
    keel_place place = {0};
    keel_parameter parameter = {0};
    keel_route_nearest(plan->keel->route, position, &place);
    if (guess->way == WAY_STEADY) {
        return place.distance / plan->length;
    }
    keel_route_parameter(plan->keel->route, place.distance, &parameter);
    const double start = share_at_curve(guess, parameter.curve);
    return start + parameter.t * (share_at_curve(guess, parameter.curve + 1) - start);
}

static vec3s place_after(const struct guess *guess, double laps) {
    const double onward = fmax(laps, 0);
    switch (guess->places->ending) {
    case KEEL_END_LOOP:
        return place_at(guess, fmod(onward, 1));
    case KEEL_END_PINGPONG:
        return place_at(guess, 1 - fabs(1 - fmod(onward, 2)));
    default:
        return place_at(guess, fmin(onward, 1));
    }
}

/* The time is rounded, so the unit may be anywhere between an earlier place and a later one. */
static bool gives_place(const struct guess *guess, const struct timed_place *place, double laps) {
    const double spread = guess->rate * place->time.rounding + 1e-3;
    const vec3s earlier = place_after(guess, laps - spread);
    const vec3s later = place_after(guess, laps + spread);
    return keel_nearest_on_segment(place->position, earlier, later).distance <=
           TOLERANCE_SHARE * guess->places->plan->length + place->doubt;
}

/* From the last place back, since a wrong rate shows most there. */
static bool gives_places(const struct guess *guess) {
    const struct timed_places *places = guess->places;
    const bool stops = guess->places->ending == KEEL_END_STOP;
    size_t under_way = 0;
    double farthest = 0;
    for (size_t i = places->count; i-- > 0;) {
        const double laps = guess->rate * (places->at[i].time.value - guess->origin);
        if (laps > MAX_LAPS && !stops) {
            continue;
        }
        if (!gives_place(guess, &places->at[i], laps)) {
            return false;
        }
        under_way += laps > 0 && laps < 1;
        farthest = fmax(farthest, laps);
    }
    return guess->way == WAY_STEADY ? under_way > 0
                                    : under_way >= FEWEST_PLACES && farthest >= LEAST_SHARE;
}

/* The unit set off at time 0, at its first row, or one step before that. */
static bool way_fits(const struct timed_places *places, enum way way) {
    const double first = places->at[0].time.value;
    const double origins[] = {0, first, 2 * first - places->at[1].time.value};
    struct guess guess = {places, way};
    for (size_t i = 0; i < places->count; i++) {
        const double share = share_of(&guess, places->at[i].position);
        for (size_t k = 0; k < COUNT_OF(origins); k++) {
            guess.origin = origins[k];
            guess.rate = share / (places->at[i].time.value - guess.origin);
            if (guess.rate > 0 && isfinite(guess.rate) && gives_places(&guess)) {
                return true;
            }
        }
    }
    return false;
}

bool shows_even_steps(const struct timed_places *places) {
    return places->count >= FEWEST_PLACES && places->plan->length > 0 &&
           (way_fits(places, WAY_EQUAL_CURVES) || way_fits(places, WAY_TIMED_CURVES)) &&
           !way_fits(places, WAY_STEADY);
}
