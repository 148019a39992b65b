/* How closely three waypoints follow a set of strokes, and whether a ship would sail the fit. */
#include "strokes.h"

/* Lines are compared at STEPS even steps. Jumps are sought as each stroke's last points come. */
enum { STEPS = 400, PER_CENT = STEPS / 100, LAST_POINTS = 15 };

struct tally {
    size_t faults, cases;
};

struct results {
    double *deviations[2]; /* percentages of each stroke's diagonal, by keel_tangents */
    struct tally cusps, backwards, jumps;
};

struct line {
    vec3s at[STEPS + 1];
};

static void count(struct tally *tally, bool fault) {
    tally->faults += fault;
    tally->cases++;
}

static vec3s move_between(vec3s from, vec3s to) {
    return ground((double)to.x - from.x, (double)to.z - from.z);
}

static double gap_between(vec3s a, vec3s b) {
    return hypot((double)a.x - b.x, (double)a.z - b.z);
}

static double degrees_between(vec3s a, vec3s b) {
    const double cross = (double)a.x * b.z - (double)a.z * b.x;
    return fabs(atan2(cross, (double)a.x * b.x + (double)a.z * b.z)) * 180 / M_PI;
}

static keel_plan *plan_stroke(struct stroke stroke, keel_tangents tangents) {
    keel_plan_options options = keel_plan_default();
    options.tangents = tangents;
    keel_plan *plan = NULL;
    const keel_status status = keel_plan_create(stroke.points, stroke.count, options, &plan);
    insist(status == KEEL_OK, keel_status_text(status));
    return plan;
}

static keel_pose pose_at_step(const keel_plan *plan, int step) {
    keel_pose pose;
    keel_route_at(plan->route, keel_route_length(plan->route) * step / STEPS, &pose);
    return pose;
}

static struct line even_steps(struct stroke stroke) {
    const vec3s *p = stroke.points;
    double length = 0;
    for (size_t i = 1; i < stroke.count; i++) {
        length += gap_between(p[i - 1], p[i]);
    }
    struct line line;
    double passed = 0;
    size_t i = 1;
    for (int step = 0; step <= STEPS; step++) {
        const double goal = length * step / STEPS;
        for (; i + 1 < stroke.count && passed + gap_between(p[i - 1], p[i]) <= goal; i++) {
            passed += gap_between(p[i - 1], p[i]);
        }
        const double t = (goal - passed) / fmax(gap_between(p[i - 1], p[i]), 1e-300);
        const vec3s move = move_between(p[i - 1], p[i]);
        line.at[step] = ground(p[i - 1].x + t * move.x, p[i - 1].z + t * move.z);
    }
    return line;
}

/* Between one 1% of the stroke and the next. */
static double sharpest_drawn_turn(const struct line *drawn) {
    double sharpest = 0;
    for (int i = PER_CENT; i + PER_CENT <= STEPS; i++) {
        const vec3s *at = &drawn->at[i];
        sharpest = fmax(sharpest, degrees_between(move_between(at[-PER_CENT], at[0]),
                                                  move_between(at[0], at[PER_CENT])));
    }
    return sharpest;
}

static double sharpest_sailed_turn(const keel_plan *plan) {
    double sharpest = 0;
    for (int i = 0; i + PER_CENT <= STEPS; i++) {
        sharpest = fmax(sharpest, degrees_between(pose_at_step(plan, i).heading,
                                                  pose_at_step(plan, i + PER_CENT).heading));
    }
    return sharpest;
}

static double route_moved(const keel_plan *before, const keel_plan *after) {
    struct line line;
    for (int i = 0; i <= STEPS; i++) {
        line.at[i] = pose_at_step(before, i).position;
    }
    keel_deviation moved;
    insist(keel_measure_deviation(line.at, STEPS + 1, after->curves, after->curve_count, &moved) ==
               KEEL_OK,
           "cannot compare two routes");
    return moved.distance;
}

/* A quick hand's next point may itself lie 10% away. The route must go there, so that is no jump.
 */
static void count_jumps(struct tally *jumps, struct stroke stroke) {
    keel_plan *after = plan_stroke(stroke, KEEL_TANGENTS_FIT);
    for (int i = 0; i < LAST_POINTS && stroke.count > 3; i++) {
        const double diagonal = ground_diagonal(stroke.points, stroke.count--);
        keel_plan *before = plan_stroke(stroke, KEEL_TANGENTS_FIT);
        if (before->waypoint_count == 3 && after->waypoint_count == 3 &&
            before->picks[1].index == after->picks[1].index) {
            const double step = gap_between(before->waypoints[2], after->waypoints[2]);
            count(jumps, route_moved(before, after) - step > 0.1 * diagonal);
        }
        keel_plan_destroy(after);
        after = before;
    }
    keel_plan_destroy(after);
}

static void measure(struct results *results, struct stroke stroke, size_t index) {
    const double diagonal = ground_diagonal(stroke.points, stroke.count);
    const struct line drawn = even_steps(stroke);
    keel_plan *plans[] = {plan_stroke(stroke, KEEL_TANGENTS_CHAIN),
                          plan_stroke(stroke, KEEL_TANGENTS_FIT)};
    const keel_plan *fit = plans[KEEL_TANGENTS_FIT];
    if (sharpest_drawn_turn(&drawn) < 60) {
        count(&results->cusps, sharpest_sailed_turn(fit) > 120);
    }
    const vec3s drawn_start = move_between(drawn.at[0], drawn.at[STEPS / 20]);
    count(&results->backwards, degrees_between(drawn_start, pose_at_step(fit, 0).heading) > 90);
    count_jumps(&results->jumps, stroke);
    for (int i = 0; i < 2; i++) {
        results->deviations[i][index] =
            diagonal > 0 ? 100 * plans[i]->deviation.distance / diagonal : 0;
        keel_plan_destroy(plans[i]);
    }
}

static void print_tally(const char *what, struct tally tally) {
    printf("| %s | %zu of %zu |\n", what, tally.faults, tally.cases);
}

int main(int argc, char **argv) {
    struct strokes strokes = strokes_load(argc > 1 ? argv[1] : NULL);
    struct results results = {
        {allocate(strokes.count, sizeof(double)), allocate(strokes.count, sizeof(double))}};
    for (size_t i = 0; i < strokes.count; i++) {
        measure(&results, strokes.items[i], i);
    }
    printf("Deviation at three waypoints, as a share of the diagonal, over %zu strokes of %s:\n\n"
           "| Tangents | Median | 90th percentile |\n|---|---|---|\n",
           strokes.count, strokes.source);
    for (int i = 0; i < 2; i++) {
        double *list = results.deviations[i];
        printf("| %s | %.2f%% | %.2f%% |\n", i == KEEL_TANGENTS_FIT ? "fit" : "chain",
               percentile(list, strokes.count, 0.5), percentile(list, strokes.count, 0.9));
        free(list);
    }
    puts("\n| Fitted routes that | Count |\n|---|---|");
    print_tally("turn over 120° within 1% of their length, where the stroke never turns 60° "
                "within 2%",
                results.cusps);
    print_tally("set off more than 90° from the stroke's first 5%", results.backwards);
    print_tally("move over 10% of the diagonal farther than their end does, for one more point and "
                "the same middle waypoint",
                results.jumps);
    strokes_free(&strokes);
}
