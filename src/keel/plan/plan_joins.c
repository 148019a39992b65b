/* The stages of a plan that depend on its mode. */
#include <keel/chain.h>
#include <keel/jitter.h>
#include <keel/ring.h>

#include "../curve/seam.h"
#include "plan_stages.h"

/* Leaves room for a ring's first waypoint to come again, and for the join to it. */
static bool make_room(struct draft *draft, size_t waypoint_count) {
    draft->waypoints = keel_internal_zeroed(waypoint_count + 1, sizeof *draft->waypoints);
    draft->picks = keel_internal_zeroed(waypoint_count + 1, sizeof *draft->picks);
    draft->joins = keel_internal_zeroed(waypoint_count + 1, sizeof *draft->joins);
    return draft->waypoints && draft->picks && draft->joins;
}

static void add_waypoint(struct draft *draft, const vec3s *points, size_t index) {
    draft->picks[draft->shown.waypoint_count].index = index;
    draft->waypoints[draft->shown.waypoint_count++] = points[index];
}

static keel_status close_stroke(struct draft *draft) {
    size_t *count = &draft->shown.kept_count;
    const keel_status status = keel_lap_count(draft->cleaned, *count, count);
    if (*count > 1 && !same_point(draft->cleaned[0], draft->cleaned[*count - 1])) {
        *count = keel_internal_ring_count(draft->cleaned, *count);
    }
    draft->stroke.count = *count;
    if (*count > 0 && !same_point(draft->cleaned[0], draft->cleaned[*count - 1])) {
        draft->kept[*count] = draft->kept[0];
        draft->cleaned[draft->stroke.count++] = draft->cleaned[0];
    }
    return status;
}

static keel_status clean_stroke(struct draft *draft, const vec3s *points, size_t count) {
    const keel_plan_options *options = &draft->options;
    const bool as_drawn = options->jitter == 0 && !options->closed;
    draft->stroke = (struct picked_stroke){points, count, NULL, 0, ends_of(draft)};
    if (as_drawn && !draft->wants_evidence) {
        return KEEL_OK;
    }
    draft->kept = keel_internal_zeroed(count + 1, sizeof *draft->kept);
    draft->cleaned = as_drawn ? NULL : keel_internal_zeroed(count + 1, sizeof *draft->cleaned);
    if (!draft->kept || (!as_drawn && !draft->cleaned)) {
        return KEEL_ERROR_NO_MEMORY;
    }
    const keel_status status =
        keel_drop_jitter(points, count, options->jitter, draft->stroke.ends.headed, draft->kept,
                         &draft->shown.kept_count);
    if (status != KEEL_OK || as_drawn) {
        return status;
    }
    draft->stroke.points = draft->cleaned;
    draft->stroke.count = draft->shown.kept_count;
    for (size_t i = 0; i < draft->stroke.count; i++) {
        draft->cleaned[i] = points[draft->kept[i]];
    }
    return options->closed ? close_stroke(draft) : KEEL_OK;
}

static keel_status simplify_stroke(struct draft *draft) {
    struct picked_stroke *stroke = &draft->stroke;
    keel_simplify_options options = draft->options.simplify;
    const size_t most =
        options.max_waypoints < stroke->count ? options.max_waypoints : stroke->count;
    if (!make_room(draft,
                   draft->shore && most < MAX_CLEAR_WAYPOINTS ? MAX_CLEAR_WAYPOINTS : most)) {
        return KEEL_ERROR_NO_MEMORY;
    }
    if (draft->options.closed && most >= 2) {
        options.max_waypoints = most + 1;
    }
    stroke->picks = draft->picks;
    return keel_simplify(stroke->points, stroke->count, options, NULL, draft->picks,
                         &stroke->pick_count);
}

/* A patrol to one point has no stroke to follow: a fit would go out and back on one line. */
static bool is_fitted(const struct draft *draft) {
    const struct picked_stroke *stroke = &draft->stroke;
    return draft->options.tangents == KEEL_TANGENTS_FIT && draft->shown.join_count > 0 &&
           !(stroke->ends.ring && stroke->ends.headed && stroke->count == 3);
}

keel_status keel_internal_plan_rejoin(struct draft *draft) {
    const struct picked_stroke *stroke = &draft->stroke;
    for (size_t i = 0; i < stroke->pick_count; i++) {
        draft->waypoints[i] = stroke->points[stroke->picks[i].index];
    }
    draft->shown.waypoint_count =
        stroke->pick_count - (draft->options.closed && stroke->pick_count > 1);
    draft->shown.join_count = draft->shown.waypoint_count > 1 ? stroke->pick_count - 1 : 0;
    return is_fitted(draft) ? keel_internal_fit(&draft->stroke, KEEL_AUTO_SIZE, draft->joins,
                                                &draft->shown.deviation)
                            : keel_internal_chain_picks(&draft->stroke, draft->options.tangent_size,
                                                        draft->joins);
}

keel_status keel_internal_plan_deviation(struct draft *draft) {
    keel_plan *shown = &draft->shown;
    const struct picked_stroke *stroke = &draft->stroke;
    if (stroke->pick_count < 2 || (is_fitted(draft) && !shown->unlimited)) {
        return KEEL_OK;
    }
    /* A ring of one waypoint sails no curve, but its one join marks the spot. */
    return keel_measure_deviation(stroke->points, stroke->count, shown->curves,
                                  shown->curve_count > 0 ? shown->curve_count : 1,
                                  &shown->deviation);
}

static keel_status plan_stroke(struct draft *draft, const vec3s *points, size_t count) {
    keel_status status = clean_stroke(draft, points, count);
    if (status == KEEL_OK) {
        status = simplify_stroke(draft);
    }
    return status == KEEL_OK ? keel_internal_plan_rejoin(draft) : status;
}

void keel_internal_plan_renumber(struct draft *draft) {
    for (size_t i = 0; draft->cleaned && i < draft->stroke.pick_count; i++) {
        keel_pick *pick = &draft->picks[i];
        pick->index = draft->kept[pick->index];
        pick->chord_first = draft->kept[pick->chord_first];
        pick->chord_last = draft->kept[pick->chord_last];
    }
}

static keel_status plan_waypoints(struct draft *draft, const vec3s *points, size_t count) {
    keel_plan *shown = &draft->shown;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || !same_point(points[i], points[i - 1])) {
            add_waypoint(draft, points, i);
        }
    }
    if (shown->waypoint_count < 2) {
        return KEEL_OK;
    }
    if (draft->options.closed) {
        shown->waypoint_count = keel_internal_ring_count(draft->waypoints, shown->waypoint_count);
        draft->waypoints[shown->waypoint_count] = points[0];
    }
    shown->join_count = shown->waypoint_count - !draft->options.closed;
    return keel_internal_chain(draft->waypoints, shown->join_count + 1, draft->options.tangent_size,
                               ends_of(draft), draft->joins);
}

static keel_status plan_curves(struct draft *draft, const vec3s *points, size_t count) {
    keel_plan *shown = &draft->shown;
    for (size_t i = 0; i < count; i += 3) {
        add_waypoint(draft, points, i);
        if (i > 0) {
            draft->joins[shown->join_count++] =
                (keel_cubic){{points[i - 3], points[i - 2], points[i - 1], points[i]}};
        }
    }
    if (!draft->options.closed || shown->join_count == 0) {
        return KEEL_OK;
    }
    const keel_status status =
        keel_internal_close_curves(draft->joins, &shown->join_count, ends_of(draft));
    shown->waypoint_count = shown->join_count;
    return status;
}

keel_status keel_internal_plan_joins(struct draft *draft, const vec3s *points, size_t count) {
    const keel_mode mode = draft->options.mode;
    if (mode == KEEL_MODE_STROKE) {
        return plan_stroke(draft, points, count);
    }
    if (!make_room(draft, mode == KEEL_MODE_CURVES ? count / 3 + 1 : count)) {
        return KEEL_ERROR_NO_MEMORY;
    }
    if (mode == KEEL_MODE_BEZIER) {
        for (size_t i = 0; i < count; i++) {
            add_waypoint(draft, points, i);
        }
        return KEEL_OK;
    }
    return mode == KEEL_MODE_CURVES ? plan_curves(draft, points, count)
                                    : plan_waypoints(draft, points, count);
}
