/* Ways and tracks: making them, and finding a place on one. */
#include <keel/survey.h>

#include "../core/ends.h"
#include "../plan/planner.h"
#include "sailing.h"

/* 0.1°, which is what a route's heading is good to. */
static const double SAME_HEADING_RADIANS = 1.75e-3;

struct way *keel_internal_new_way(const keel_route *route, const double *marks, size_t mark_count) {
    struct way *way = keel_internal_allocate(sizeof *way + mark_count * sizeof *marks);
    if (way) {
        *way = (struct way){1, keel_internal_share_route(route), .mark_count = mark_count};
        for (size_t i = 0; marks && i < mark_count; i++) {
            way->marks[i] = marks[i];
        }
        keel_internal_measure_way(way);
    }
    return way;
}

void keel_internal_measure_way(struct way *way) {
    way->length = way->route->length;
    way->at_end = way->length > 0 ? way->at_end : KEEL_END_STOP;
    way->leg_lengths[0] = way->length + keel_route_length(way->turns[0]);
    way->leg_lengths[1] =
        way->length + keel_route_length(way->turns[way->at_end == KEEL_END_PINGPONG]);
}

void keel_internal_drop_way(struct way *way) {
    if (way && keel_internal_drop_user(&way->users)) {
        keel_route_destroy(way->route);
        keel_route_destroy(way->turns[0]);
        keel_route_destroy(way->turns[1]);
        keel_internal_free(way);
    }
}

double keel_internal_turn_rate(const keel_route *route, double distance) {
    if (route->source.kind == SOURCE_KNOTS) {
        double exact = 0;
        keel_route_curvature(route, distance, &exact);
        return exact;
    }
    const double reach = turn_rate_reach(route);
    const double from = larger(distance - reach, 0);
    const double to = smaller(distance + reach, route->length);
    keel_pose ends[2];
    keel_route_at(route, from, &ends[0]);
    keel_route_at(route, to, &ends[1]);
    const struct xz first = xz_of(ends[0].heading);
    const double ground = (to - from) * xz_length(first);
    return ground > 0 ? xz_angle(first, xz_of(ends[1].heading)) / ground : 0;
}

/* An end that points straight up or down takes its way over the ground from just inside it. */
static struct departure end_of_route(const keel_route *route, bool is_last, double own_radius) {
    struct departure end = {.curvature =
                                keel_internal_turn_rate(route, is_last ? route->length : 0),
                            .own_radius = own_radius};
    keel_route_at(route, is_last ? route->length : 0, &end.pose);
    for (int halvings = 12; halvings > 0; halvings--) {
        if (xz_length(xz_of(end.pose.heading)) > SAME_HEADING_RADIANS) {
            break;
        }
        const double inside = ldexp(route->length, -halvings);
        keel_pose near = {0};
        keel_route_at(route, is_last ? route->length - inside : inside, &near);
        end.pose.heading = near.heading;
    }
    return end;
}

static struct departure going_back(struct departure end) {
    end.pose.heading = heading_reversed(end.pose.heading);
    end.curvature = -end.curvature;
    return end;
}

static keel_status make_come_about(struct departure from, struct departure to,
                                   struct handling handling, const keel_land *land,
                                   keel_route **route) {
    const struct turn_request request = {from.pose,
                                         to.pose,
                                         from.curvature,
                                         to.curvature,
                                         handling.turn_radius,
                                         handling.rudder_length,
                                         land,
                                         handling.clearance,
                                         .own_radius = from.own_radius};
    struct chosen_turn turn = {0};
    const keel_status status = keel_internal_choose_turn(&request, &turn);
    *route = turn.route;
    return status;
}

static bool head_one_way(keel_pose start, keel_pose end, double tangent_of_angle) {
    const struct xz a = xz_of(start.heading);
    const struct xz b = xz_of(end.heading);
    return fabs(xz_cross(a, b)) <= tangent_of_angle * xz_dot(a, b);
}

/* Between ends that all but meet, a turn that has to go round a circle is left out. */
static keel_status join_laps(struct way *way, struct departure start, struct departure end,
                             struct handling handling, const keel_land *land) {
    const double radius = handling.turn_radius;
    const double gap = xyz_length(xyz_between(start.pose.position, end.pose.position));
    way->seamless = gap <= FLT_EPSILON * (xyz_length(xyz_of(start.pose.position)) + way->length) &&
                    (radius == 0 || head_one_way(start.pose, end.pose, SAME_HEADING_RADIANS));
    if (radius == 0 || way->seamless) {
        return KEEL_OK;
    }
    const keel_status status = make_come_about(end, start, handling, land, &way->turns[0]);
    if (gap <= SEAM_GAP * way->length &&
        head_one_way(start.pose, end.pose, tangent(SEAM_RADIANS)) &&
        keel_route_length(way->turns[0]) > gap + HALF_TURN * radius) {
        keel_route_destroy(way->turns[0]);
        way->turns[0] = NULL;
        way->seamless = true;
    }
    return status;
}

keel_status keel_internal_end_way(struct way *way, keel_ending at_end, struct handling handling,
                                  double own_radius, const keel_land *land) {
    if (at_end == KEEL_END_STOP || way->length == 0) {
        return KEEL_OK;
    }
    const struct departure start = end_of_route(way->route, false, own_radius);
    const struct departure end = end_of_route(way->route, true, own_radius);
    keel_status status = KEEL_OK;
    if (at_end == KEEL_END_LOOP) {
        status = join_laps(way, start, end, handling, land);
    } else if (handling.turn_radius > 0) {
        status = make_come_about(end, going_back(end), handling, land, &way->turns[0]);
        if (status == KEEL_OK) {
            status = make_come_about(going_back(start), start, handling, land, &way->turns[1]);
        }
    }
    way->at_end = at_end;
    keel_internal_measure_way(way);
    return status;
}

struct ship_track *keel_internal_new_track(size_t room) {
    struct ship_track *track = keel_internal_allocate(sizeof *track + room * sizeof(struct stint));
    if (track) {
        *track = (struct ship_track){.users = 1};
    }
    return track;
}

struct stint *keel_internal_add_stint(struct ship_track *track, struct stint stint) {
    keel_internal_add_user(&stint.way->users);
    track->stints[track->count] = stint;
    return &track->stints[track->count++];
}

/* A stint of no length is kept only where it comes first, and so says which way astern is. */
void keel_internal_add_stretch(struct ship_track *track, const struct ship_track *source,
                               keel_stretch places, double shift) {
    for (size_t i = 0; i < source->count; i++) {
        struct stint stint = source->stints[i];
        const bool is_first = track->count == 0;
        const bool is_last = i + 1 == source->count || stint.to >= places.to;
        stint.to = smaller(stint.to, places.to);
        stint.from = is_first ? smaller(stint.origin, stint.to) : larger(stint.from, places.from);
        if (is_first ? stint.to > places.from || is_last : stint.to > stint.from) {
            stint.from += shift;
            stint.to += shift;
            stint.origin += shift;
            keel_internal_add_stint(track, stint);
        }
        if (is_last) {
            return;
        }
    }
}

void keel_internal_finish_track(struct ship_track *track) {
    for (const struct stint *stint = track->stints; stint <= last_stint(track); stint++) {
        const struct way *way = stint->way;
        track->jumps |= way->route->gaps > 0 || (way->at_end == KEEL_END_LOOP && !way->turns[0] &&
                                                 stint->to > stint->origin + way->length);
        track->slows_for_turns |= stint->handling.turn_acceleration > 0;
        track->longest = larger(track->longest, way->leg_lengths[0]);
        track->extent += way->leg_lengths[0] + way->leg_lengths[1];
    }
}

void keel_internal_drop_track(struct ship_track *track) {
    if (track && keel_internal_drop_user(&track->users)) {
        for (size_t i = 0; i < track->count; i++) {
            keel_internal_drop_way(track->stints[i].way);
        }
        keel_internal_free(track);
    }
}

struct spot keel_internal_spot_on_way(const struct way *way, double origin, double place) {
    const double hair = smaller(hair_of(way->length, origin, place), 1e-6 * way->length);
    struct spot spot = {NULL, way, way->route, 0, origin};
    if (way_repeats(way)) {
        const double *lengths = way->leg_lengths;
        const double sailed = larger(place - origin - hair, 0);
        const double pairs = floor(smaller(sailed / (lengths[0] + lengths[1]), DBL_MAX / 4));
        const bool is_odd = sailed - pairs * (lengths[0] + lengths[1]) > lengths[0];
        spot.leg = 2 * pairs + is_odd;
        spot.start = smaller(origin + leg_start(way, spot.leg), DBL_MAX);
        spot.returning = is_odd && way->at_end == KEEL_END_PINGPONG;
        spot.coming_about = way->turns[spot.returning] && place - spot.start > way->length + hair;
    }
    if (spot.coming_about) {
        spot.route = way->turns[spot.returning];
        spot.start += way->length;
    }
    const double along = larger(place - spot.start, 0);
    spot.along = along >= spot.route->length - hair ? spot.route->length : along;
    return spot;
}

struct spot keel_internal_spot(const struct ship_track *track, double place) {
    const struct stint *stint = track->stints;
    for (size_t count = track->count; count > 1;) {
        const size_t half = count / 2;
        stint += stint[half].from <= place ? half : 0;
        count -= half;
    }
    struct spot spot = keel_internal_spot_on_way(stint->way, stint->origin,
                                                 clamped(place, stint->from, stint->to));
    spot.stint = stint;
    if (place < stint->origin) {
        spot.route = NULL;
        spot.start = stint->origin;
        spot.along = larger(place - stint->origin, -KEEL_MAX_COORDINATE);
    }
    return spot;
}

keel_motion keel_internal_spot_motion(const struct spot *spot) {
    if (!spot->route) {
        keel_pose start = {0};
        keel_route_at(spot->way->route, 0, &start);
        const struct xyz astern =
            xyz_step(xyz_of(start.position), xyz_of(start.heading), spot->along);
        return (keel_motion){{xyz_rounded(astern), start.heading}};
    }
    const double distance = spot_distance(spot);
    keel_motion motion = {.returning = spot->returning, .coming_about = spot->coming_about};
    motion.distance = !spot->coming_about ? distance : spot->returning ? 0 : spot->way->length;
    keel_route_at(spot->route, distance, &motion.pose);
    if (is_reversed(spot)) {
        motion.pose.heading = heading_reversed(motion.pose.heading);
    }
    return motion;
}
