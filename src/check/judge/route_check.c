/* A logged unit against a scene's first ship: its place, its pace and its heading.
 *
 * What the ship sails is traced from its motion alone, so orders, waits, laps and lines need no
 * rules here. keel_route_nearest would give one place, but a unit at a crossing may be on either
 * part, and the turn by which a ship comes about is on no route at all. */
#include "checks.h"

#include "fields.h"

#include <cglm/struct/vec3.h>

enum {
    FEWEST_STEPS = 4096,
    MAX_STEPS = 65536,
    STEPS_PER_CURVE = 64,
    MAX_SAMPLES = 1 << 22,
    LEAF_STRETCHES = 8
};

/* The default tolerance is this share of the length, but no more than so many metres. */
static const double TOLERANCE_SHARE = 0.01, WIDEST_TOLERANCE = 2;

/* In metres: how finely the widest gap is found. */
static const double GAP_PRECISION = 0.01;

static const double HEADING_TOLERANCE = 5 * DEGREE, HALF_TURN = 180 * DEGREE;

/* The most that the ship turns in one stretch, except at a corner. */
static const double STRETCH_TURN = 4 * DEGREE;

/* A short, straight part of the voyage, seen from above. */
struct stretch {
    float east, north;         /* of its start */
    float way_east, way_north; /* of unit length, unless it has none */
    float length;
    float bearing, sweep;   /* radians: at its middle, and how far it turns to each side of that */
    bool is_first, is_last; /* the voyage begins or ends here, or jumps */
};

struct box {
    float west, east, south, north;
};

static double bearing_of(vec3s heading) {
    return atan2((double)heading.x, (double)heading.z);
}

/* Into ±π, for an angle within a turn of that. */
static double wrapped(double angle) {
    return fabs(angle) <= HALF_TURN ? angle : angle - copysign(2 * HALF_TURN, angle);
}

static struct stretch stretch_between(vec3s from, vec3s to) {
    const double length = ground_length(to.x - from.x, to.z - from.z);
    const float scale = length > 0 ? (float)(1 / length) : 0;
    return (struct stretch){from.x, from.z, (to.x - from.x) * scale, (to.z - from.z) * scale,
                            (float)length};
}

static vec3s stretch_end(const struct stretch *stretch) {
    return (vec3s){{stretch->east + stretch->way_east * stretch->length, 0,
                    stretch->north + stretch->way_north * stretch->length}};
}

static double outside(double value, double low, double high) {
    return value < low ? low - value : value > high ? value - high : 0;
}

/* The squared distance to a point. Its foot is `past` beyond the end, or before the start if that
 * is below 0. */
static double square_to_stretch(const struct stretch *stretch, double east, double north,
                                double *past) {
    east -= stretch->east;
    north -= stretch->north;
    const double along = east * stretch->way_east + north * stretch->way_north;
    *past = along < 0 ? along : outside(along, 0, stretch->length);
    east -= (along - *past) * stretch->way_east;
    north -= (along - *past) * stretch->way_north;
    return east * east + north * north;
}

static keel_motion ship_at(const struct route_check *check, double seconds) {
    return planned_motion(check->planned, check->ship, seconds);
}

/* One pass over the voyage. The first only measures it, so that the second can choose its step. */
struct tracing {
    struct route_check *check;
    double step;        /* metres; HUGE_VAL in the first pass */
    double last, later; /* seconds: when all ships have arrived, and two laps after that */
    double length, curves;
    size_t samples, capacity;
    bool is_broken; /* the next stretch does not join the last */
};

static bool add_stretch(struct tracing *tracing, keel_pose from, keel_pose to) {
    struct route_check *check = tracing->check;
    if (!RESERVE(check->stretches, tracing->capacity, check->count + 1)) {
        return false;
    }
    struct stretch *stretch = &check->stretches[check->count++];
    const double turn = wrapped(bearing_of(to.heading) - bearing_of(from.heading));
    *stretch = stretch_between(from.position, to.position);
    stretch->bearing = (float)wrapped(bearing_of(from.heading) + turn / 2);
    /* Through a cusp it may have turned either way round. */
    stretch->sweep = (float)(fabs(turn) > HALF_TURN / 2 ? HALF_TURN : fabs(turn) / 2);
    stretch->is_first = tracing->is_broken;
    stretch->is_last = true;
    if (!tracing->is_broken) {
        stretch[-1].is_last = false;
    }
    tracing->is_broken = false;
    return true;
}

/* What a head start has put behind the ship is route too. Times below 0 stand for metres of it. */
static keel_motion traced_at(const struct route_check *check, const struct plan *plan, double ahead,
                             double time) {
    return time < 0 ? (keel_motion){plan_pose(plan, ahead + time), .speed = 1}
                    : ship_at(check, time);
}

/* One route, from a tick until the next takes over or a whole lap has been sailed. The step in time
 * is halved until the stretch is short and straight; if it never is, that is a corner or a jump. */
static bool trace_route(struct tracing *tracing, int64_t tick, double until) {
    struct route_check *check = tracing->check;
    const struct route *route = planned_route(check->planned, check->ship, tick);
    const int ending = course_in_force(&check->planned->scene, route->id).at_end;
    const double length = route->plan->length; /* 0 for a ship in line */
    const double lap = length == 0 || ending == KEEL_END_STOP ? HUGE_VAL
                       : ending == KEEL_END_PINGPONG          ? 2.001 * length
                                                              : 1.001 * length;
    const double step = fmin(tracing->step, length > 0 ? length / STEPS_PER_CURVE : HUGE_VAL);
    const double ahead = tick == 0 && length > 0 ? ship_at(check, 0).distance : 0;
    double time = tick_seconds(tick) - ahead;
    double pace = tick_seconds(1);
    double sailed = 0;
    keel_motion from = traced_at(check, route->plan, ahead, time);
    until = length > 0 ? until : fmin(until, tracing->later);
    while (time < until && sailed <= ahead + lap && tracing->samples++ < MAX_SAMPLES) {
        const double next = fmin(time + pace, until);
        const keel_motion to = traced_at(check, route->plan, ahead, next);
        const double noise = 8 * FLT_EPSILON * (glms_vec3_norm(from.pose.position) + length + 1);
        const double chord = glms_vec3_distance(from.pose.position, to.pose.position);
        const double travel = (next - time) * fmax(from.speed, to.speed);
        const double turn = glms_vec3_distance(from.pose.heading, to.pose.heading);
        const double size = fmax(travel / fmax(step, 4 * noise), turn / STRETCH_TURN);
        const bool jumps = chord > 2 * travel + noise;
        if ((jumps || size > 1) && pace > 1e-9 * (1 + fabs(time))) {
            pace /= 2;
            continue;
        }
        if (chord == 0 && time >= tracing->last && (to.arrived || to.speed == 0)) {
            break;
        }
        tracing->is_broken |= jumps;
        check->has_jumps |= jumps;
        check->has_returns |= to.returning;
        if (!jumps && chord + turn > 0 && isfinite(tracing->step) &&
            !add_stretch(tracing, from.pose, to.pose)) {
            return false;
        }
        sailed += jumps || from.coming_about || to.coming_about ? 0 : chord;
        pace = size < 0.5 || size > 1 ? fmin(2 * pace, (ahead + tracing->later) / 256) : pace;
        time = next;
        from = to;
    }
    if (sailed > 0 && tracing->length == 0) {
        timed_places_begin(&check->places, check->planned, route, tick_seconds(tick));
    }
    tracing->is_broken |= sailed > ahead + lap;
    tracing->length += length > 0 && sailed > 0.999 * length ? length : sailed;
    tracing->curves += (double)plan_curve_count(route->plan);
    return true;
}

static bool trace_voyage(struct tracing *tracing) {
    const struct planned_scene *planned = tracing->check->planned;
    const int ship = tracing->check->ship;
    const int64_t last = (int64_t)fmin(planned_last_tick(planned), LAST_TICK);
    tracing->is_broken = true;
    tracing->last = planned_last_tick(planned) / TICKS_PER_SECOND;
    tracing->later = tracing->last + 1;
    for (size_t i = 0; i < planned->scene.ship_count; i++) {
        const struct route *route = planned_route(planned, scene_ship(&planned->scene, i), last);
        tracing->later =
            fmax(tracing->later, tracing->last + 2 * keel_passage_period(route->passage));
    }
    for (int64_t tick = 0; tick <= last;) {
        const int order = planned_route(planned, ship, tick)->id.order;
        int64_t next = last + 1;
        for (int64_t on = tick; next - on > 1;) {
            const int64_t middle = (on + next) / 2;
            *(planned_route(planned, ship, middle)->id.order == order ? &on : &next) = middle;
        }
        if (!trace_route(tracing, tick, next > last ? HUGE_VAL : tick_seconds(next))) {
            return false;
        }
        tick = next;
    }
    return true;
}

static bool add_boxes(struct route_check *check) {
    check->first_leaf = 1;
    while (check->first_leaf * LEAF_STRETCHES < check->count) {
        check->first_leaf *= 2;
    }
    check->boxes = calloc(2 * check->first_leaf, sizeof *check->boxes);
    for (size_t at = 0; check->boxes && at < 2 * check->first_leaf; at++) {
        check->boxes[at] = (struct box){INFINITY, -INFINITY, INFINITY, -INFINITY};
    }
    for (size_t i = 0; check->boxes && i < check->count; i++) {
        const struct stretch *stretch = &check->stretches[i];
        const vec3s end = stretch_end(stretch);
        for (size_t at = check->first_leaf + i / LEAF_STRETCHES; at > 0; at /= 2) {
            struct box *box = &check->boxes[at];
            *box = (struct box){fminf(box->west, fminf(stretch->east, end.x)),
                                fmaxf(box->east, fmaxf(stretch->east, end.x)),
                                fminf(box->south, fminf(stretch->north, end.z)),
                                fmaxf(box->north, fmaxf(stretch->north, end.z))};
        }
    }
    return check->boxes;
}

static void add_marks(struct route_check *check) {
    double length = 0;
    for (size_t i = 0; i < check->count; i++) {
        length += check->stretches[i].length;
    }
    double passed = 0;
    for (size_t i = 0; i < check->count; i++) {
        passed += check->stretches[i].length;
        while (check->marks_left < ROUTE_MARKS &&
               ((double)check->marks_left + 0.5) * length <= passed * ROUTE_MARKS) {
            check->marks[check->marks_left++] = stretch_end(&check->stretches[i]);
        }
    }
}

bool route_check_begin(struct route_check *check, const struct planned_scene *planned,
                       double tolerance) {
    check->planned = planned;
    check->ship = scene_ship(&planned->scene, 0);
    struct tracing measured = {check, HUGE_VAL};
    trace_voyage(&measured);
    const double steps = fmin(fmax(measured.curves * STEPS_PER_CURVE, FEWEST_STEPS), MAX_STEPS);
    struct tracing traced = {check, measured.length / steps};
    if (measured.length > 0 && !trace_voyage(&traced)) {
        return false;
    }
    check->length = traced.length;
    check->fit.tolerance =
        tolerance > 0 ? tolerance : fmin(TOLERANCE_SHARE * check->length, WIDEST_TOLERANCE);
    add_marks(check);
    return add_boxes(check);
}

struct search {
    double east, north, bearing;
    double reach; /* how far from the point a place may be */
    double slack; /* how far along the way from its foot the unit may be */

    double square_gap, nearest_angle; /* to the nearest part */
    double angle; /* the least between the bearing and a part that passes within reach */
    const struct stretch *match; /* that part */
};

static void search_stretch(struct search *search, const struct stretch *stretch) {
    double past = 0;
    const double square = square_to_stretch(stretch, search->east, search->north, &past);
    if (square >= search->square_gap && square > search->reach * search->reach) {
        return;
    }
    const double off = fabs(wrapped(search->bearing - stretch->bearing)) - stretch->sweep;
    const double angle = off > 0 ? off : 0;
    if (square < search->square_gap) {
        search->square_gap = square;
        search->nearest_angle = angle;
    }
    /* On the outside of a bend, a foot may fall between two stretches. */
    const double spare = fabs(past) - search->slack;
    const bool passes = spare <= 0 || 100 * spare * spare <= square ||
                        (past < 0 ? stretch->is_first : stretch->is_last);
    if (passes && square <= search->reach * search->reach && angle <= search->angle) {
        search->angle = angle;
        search->match = stretch;
    }
}

/* The nearer half goes first. The other is needed only if it may be nearer still, or have a part
 * within reach that faces better. */
static void search_box(const struct route_check *check, struct search *search, size_t at) {
    if (at >= check->first_leaf) {
        const size_t first = (at - check->first_leaf) * LEAF_STRETCHES;
        for (size_t i = first; i < first + LEAF_STRETCHES && i < check->count; i++) {
            search_stretch(search, &check->stretches[i]);
        }
        return;
    }
    double squares[2];
    for (size_t half = 0; half < 2; half++) {
        const struct box *box = &check->boxes[2 * at + half];
        const double east = outside(search->east, box->west, box->east);
        const double north = outside(search->north, box->south, box->north);
        squares[half] = east * east + north * north;
    }
    for (size_t turn = 0; turn < 2; turn++) {
        const size_t half = turn ^ (squares[1] < squares[0]);
        if (squares[half] < search->square_gap ||
            (squares[half] <= search->reach * search->reach && search->angle > HEADING_TOLERANCE)) {
            search_box(check, search, 2 * at + half);
        }
    }
}

/* A unit is mostly close by where it last was, and no farther off than it has been before. */
static void search_route(struct route_check *check, struct search *search) {
    const double near = fmin(check->fit.widest_gap + GAP_PRECISION, search->reach);
    for (size_t i = check->last_match; i < check->count && i < check->last_match + LEAF_STRETCHES;
         i++) {
        search_stretch(search, &check->stretches[i]);
    }
    if (search->square_gap > near * near || search->angle > HEADING_TOLERANCE) {
        search_box(check, search, 1);
    } else {
        search->square_gap = 0; /* it is not the nearest part's, and must not widen the widest */
    }
    check->last_match = search->match ? (size_t)(search->match - check->stretches) : 0;
}

/* Strikes off the marks that the unit has passed since it was last here. */
static void pass_marks(struct route_check *check, const struct log_row *row, bool is_new_track) {
    const vec3s at = logged_point(&row->position);
    if (!is_new_track &&
        logged_gap(&row->position, check->stride_start) < check->length / (2 * ROUTE_MARKS)) {
        return;
    }
    const struct stretch stride = stretch_between(is_new_track ? at : check->stride_start, at);
    const double reach = check->fit.tolerance + position_doubt(row) + stride.length / 4;
    for (size_t i = check->marks_left; i-- > 0;) {
        double past = 0;
        if (square_to_stretch(&stride, check->marks[i].x, check->marks[i].z, &past) <=
            reach * reach) {
            check->marks[i] = check->marks[--check->marks_left];
        }
    }
    check->stride_start = at;
    check->fit.sailed = 1 - (double)check->marks_left / ROUTE_MARKS;
}

/* In radians. HUGE_VAL where the row says nothing of its bearing. */
static double heading_allowance(const struct log_row *row) {
    const double length = logged_length(&row->heading);
    const double rounding = logged_rounding(&row->heading);
    return has_parts(row->parts, PART_HEADING) && rounding < length
               ? HEADING_TOLERANCE + asin(rounding / length)
               : HUGE_VAL;
}

/* Where the ship is `metres` back, or on, at its present speed. */
static keel_motion ship_beyond(const struct route_check *check, const struct log_row *row,
                               const keel_motion *ship, double metres) {
    return ship_at(check, fmax(row->time.value + (ship->speed > 0 ? metres / ship->speed : 0), 0));
}

/* A looping ship jumps from the route's end to its start, and a unit that is within the tolerance
 * along the route may be on the other side of that jump. */
static bool is_across_a_jump(const struct route_check *check, const struct log_row *row,
                             const keel_motion *ship, double reach) {
    for (int way = -1; way <= 1 && check->has_jumps; way += 2) {
        const vec3s place = ship_beyond(check, row, ship, way * reach).pose.position;
        if (glms_vec3_distance(place, ship->pose.position) > 2 * reach &&
            logged_gap(&row->position, place) <= reach) {
            return true;
        }
    }
    return false;
}

/* On a ping-pong, a unit that has kept pace so far is going the ship's way, unless it is about to
 * turn or just has. Of any other, the way is unknown. */
static bool faces_backwards(const struct route_check *check, const struct log_row *row,
                            const keel_motion *ship, double reach) {
    bool is_backwards = check->has_returns && !check->has_lost_pace;
    for (int way = -3; way <= 3 && is_backwards; way++) {
        const keel_motion near = ship_beyond(check, row, ship, way * reach);
        is_backwards = near.speed > 0 && near.returning == ship->returning && !near.coming_about &&
                       glms_vec3_dot(near.pose.heading, logged_point(&row->heading)) < 0;
    }
    return is_backwards;
}

/* A unit by the ship is this far from the route at most, on any bend of a metre's radius. */
static double gap_by_ship(const struct log_row *row, keel_pose ship, double gap) {
    const double aside = ship.heading.x * (row->position.north.value - ship.position.z) -
                         ship.heading.z * (row->position.east.value - ship.position.x);
    return fabs(aside) + gap * gap / 2;
}

void route_check_row(struct route_check *check, const struct log_row *row, bool is_new_track,
                     double off[FINDING_COUNT]) {
    struct route_fit *fit = &check->fit;
    const double allowance = heading_allowance(row);
    struct search search = {row->position.east.value,
                            row->position.north.value,
                            isinf(allowance) ? 0 : bearing_of(logged_point(&row->heading)),
                            fit->tolerance + position_doubt(row),
                            position_doubt(row),
                            HUGE_VAL,
                            HUGE_VAL,
                            isinf(allowance) ? 0 : HUGE_VAL};
    const double reach = search.reach;
    keel_motion ship = {0};
    double gap = HUGE_VAL;
    double ship_angle = HUGE_VAL;
    pass_marks(check, row, is_new_track);
    if (has_parts(row->parts, PART_TIME)) {
        timed_places_add(&check->places, row);
        ship = ship_at(check, row->time.value);
        gap = logged_gap(&row->position, ship.pose.position);
        if (gap <= reach) {
            ship_angle = fabs(wrapped(search.bearing - bearing_of(ship.pose.heading)));
            if (ship_angle <= allowance &&
                gap_by_ship(row, ship.pose, gap) <= fit->widest_gap + GAP_PRECISION) {
                return;
            }
        }
        const double leeway = reach + ship.speed * row->time.rounding;
        off[FINDING_PACE] = gap <= leeway || is_across_a_jump(check, row, &ship, leeway) ? 0 : gap;
        fit->widest_lag = fmax(fit->widest_lag, off[FINDING_PACE]);
    }
    search_route(check, &search);
    gap = fmin(gap, sqrt(search.square_gap));
    fit->widest_gap = fmax(fit->widest_gap, gap);
    if (gap > reach) {
        /* Would a wider tolerance pass it? */
        search.reach = gap + search.slack;
        if (!fit->faces_off && search.nearest_angle > allowance) {
            search_box(check, &search, 1);
            fit->faces_off = search.angle > allowance;
        }
        off[FINDING_OFF_ROUTE] = gap;
        off[FINDING_PACE] = 0;
        return;
    }
    check->has_lost_pace |= off[FINDING_PACE] > 0;
    const double angle = fmin(fmin(search.angle, search.nearest_angle), ship_angle);
    if (angle > allowance) {
        off[FINDING_HEADING] = angle / DEGREE;
    } else if (ship_angle > allowance && isfinite(ship_angle) &&
               faces_backwards(check, row, &ship, reach)) {
        off[FINDING_HEADING] = ship_angle / DEGREE;
    }
    fit->faces_off |= off[FINDING_HEADING] > 0;
}
