/* A fit is never farther from its stroke than the chain is. */
#include <keel/chain.h>
#include <keel/fit.h>

#include "../stroke/hausdorff.h"
#include "fit_descent.h"

#include <string.h>

/* Where a stroke loops more than its cubics can, the chain may come closer by luck. Leaping to it
 * would make the route jump as the stroke is drawn. So the fit gives way by these shares in turn:
 * first to a fit that ignores the stroke's order, as deviation does, and only then to the chain. */
static const double CONCESSIONS[] = {0.1, 0.25, 0.5, 0.75, 0.95};

struct best_fit {
    struct polyline drawn;
    size_t count;
    keel_cubic *best, *fitted, *unordered, *between;
    keel_deviation deviation; /* the best's, which is the chain until something beats it */
    bool decided;
};

static void keep_if_closer(struct best_fit *c, const keel_cubic *curves, keel_deviation deviation) {
    if (deviation.distance < c->deviation.distance) {
        memcpy(c->best, curves, c->count * sizeof *curves);
        c->deviation = deviation;
        c->decided = true;
    }
}

static bool picks_span_stroke(const struct picked_stroke *stroke) {
    const keel_pick *picks = stroke->picks;
    for (size_t i = 1; i < stroke->pick_count; i++) {
        if (picks[i].index <= picks[i - 1].index) {
            return false;
        }
    }
    const size_t last = picks[stroke->pick_count - 1].index;
    return picks[0].index == 0 && last < stroke->count && last + 1 == stroke->count &&
           (!stroke->ends.ring || same_point(stroke->points[0], stroke->points[last]));
}

/* Direction and length are mixed apart, which keeps a joint's two handles in line. */
static vec3s handle_between(vec3s waypoint, vec3s from, vec3s to, double share) {
    const struct xyz a = xyz_between(waypoint, from);
    const struct xyz b = xyz_between(waypoint, to);
    const double a_length = xyz_length(a);
    const double b_length = xyz_length(b);
    const struct xyz direction = xyz_step(xyz_scale(a, a_length > 0 ? (1 - share) / a_length : 0),
                                          b, b_length > 0 ? share / b_length : 0);
    const double length = a_length + (b_length - a_length) * share;
    return handle_tip(waypoint, direction,
                      xyz_length(direction) > 0 ? length / xyz_length(direction) : 0);
}

static keel_cubic blend_cubics(const vec3s *from, const vec3s *to, double share) {
    return (keel_cubic){{from[0], handle_between(from[0], from[1], to[1], share),
                         handle_between(from[3], from[2], to[2], share), from[3]}};
}

static keel_status concede(struct best_fit *c, const keel_cubic *goal) {
    for (size_t i = 0; i < sizeof CONCESSIONS / sizeof CONCESSIONS[0] && !c->decided; i++) {
        for (size_t j = 0; j < c->count; j++) {
            c->between[j] = blend_cubics(c->fitted[j].control, goal[j].control, CONCESSIONS[i]);
        }
        keel_deviation measured;
        const keel_status status = keel_internal_hausdorff(&c->drawn, c->between, c->count,
                                                           c->deviation.distance, &measured);
        if (status != KEEL_OK) {
            return status;
        }
        keep_if_closer(c, c->between, measured);
    }
    return KEEL_OK;
}

static keel_status choose_fit(struct best_fit *c, const struct picked_stroke *stroke) {
    keel_deviation measured;
    keel_status status = keel_internal_fit_handles(stroke, false, c->fitted);
    if (status == KEEL_OK) {
        status = keel_internal_hausdorff(&c->drawn, c->fitted, c->count, HUGE_VAL, &measured);
    }
    if (status == KEEL_OK) {
        status =
            keel_internal_hausdorff(&c->drawn, c->best, c->count, measured.distance, &c->deviation);
    }
    if (status != KEEL_OK || c->deviation.distance == 0) {
        return status;
    }
    keep_if_closer(c, c->fitted, measured);
    if (!c->decided) {
        status = keel_internal_fit_handles(stroke, true, c->unordered);
    }
    if (status == KEEL_OK) {
        status = concede(c, c->unordered);
    }
    return status == KEEL_OK ? concede(c, c->best) : status;
}

/* `curves` come in as the chain's. */
static keel_status improve_on_chain(const struct picked_stroke *stroke, keel_cubic *curves,
                                    keel_deviation *deviation) {
    const size_t count = stroke->pick_count - 1;
    struct best_fit c = {.count = count, .best = curves};
    c.fitted = keel_internal_zeroed(3 * count, sizeof *c.fitted);
    keel_status status = KEEL_ERROR_NO_MEMORY;
    if (c.fitted && keel_internal_trace_stroke(&c.drawn, stroke->points, stroke->count)) {
        c.unordered = c.fitted + count;
        c.between = c.unordered + count;
        memcpy(c.fitted, curves, count * sizeof *curves);
        memcpy(c.unordered, curves, count * sizeof *curves);
        status = choose_fit(&c, stroke);
    }
    *deviation = c.deviation;
    keel_internal_polyline_free(&c.drawn);
    keel_internal_free(c.fitted);
    return status;
}

keel_status keel_internal_fit(const struct picked_stroke *stroke, double tangent_size,
                              keel_cubic *curves, keel_deviation *deviation) {
    keel_deviation result = {0};
    keel_status status = keel_internal_check_points(stroke->points, stroke->count);
    if (status == KEEL_OK && stroke->pick_count > 1) {
        if (!stroke->picks || !picks_span_stroke(stroke)) {
            return KEEL_ERROR_ARGUMENT;
        }
        status = keel_internal_chain_picks(stroke, tangent_size, curves);
        if (status == KEEL_OK) {
            status = keel_internal_check_cubics(curves, stroke->pick_count - 1);
        }
        if (status == KEEL_OK) {
            status = improve_on_chain(stroke, curves, &result);
        }
    }
    if (deviation) {
        *deviation = result;
    }
    return status;
}

keel_status keel_fit(const vec3s *stroke, size_t count, const keel_pick *picks, size_t pick_count,
                     double tangent_size, keel_cubic *curves, keel_deviation *deviation) {
    const struct picked_stroke picked = {stroke, count, picks, pick_count, {0}};
    return keel_internal_fit(&picked, tangent_size, curves, deviation);
}

keel_status keel_fit_from(double start_heading, const vec3s *stroke, size_t count,
                          const keel_pick *picks, size_t pick_count, keel_cubic *curves,
                          keel_deviation *deviation) {
    const struct picked_stroke picked = {
        stroke, count, picks, pick_count, {.headed = true, .start_heading = start_heading}};
    return keel_internal_fit(&picked, KEEL_AUTO_SIZE, curves, deviation);
}

keel_status keel_fit_ring(const vec3s *stroke, size_t count, const keel_pick *picks,
                          size_t pick_count, keel_cubic *curves, keel_deviation *deviation) {
    const struct picked_stroke picked = {stroke, count, picks, pick_count, {.ring = true}};
    return keel_internal_fit(&picked, KEEL_AUTO_SIZE, curves, deviation);
}
