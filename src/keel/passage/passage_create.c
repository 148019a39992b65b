/* Making and releasing passages. */
#include <keel/turn.h>

#include "../curve/seam.h"
#include "legs.h"

/* 0.1°, which is what a route's heading is good to. */
static const double SAME_HEADING_RADIANS = 1.75e-3;

keel_sailing keel_sailing_default(void) {
    return (keel_sailing){.speed = 10, .at_end = KEEL_END_STOP};
}

static keel_status check_sailing(keel_sailing sailing) {
    const double values[] = {sailing.speed, sailing.acceleration, sailing.start_speed,
                             sailing.head_start, sailing.turn_radius};
    bool in_range = sailing.speed > 0 && (unsigned)sailing.at_end <= KEEL_END_PINGPONG;
    for (size_t i = 0; i < sizeof values / sizeof values[0]; i++) {
        if (!isfinite(values[i])) {
            return KEEL_ERROR_NOT_FINITE;
        }
        in_range = in_range && values[i] >= 0;
    }
    return in_range ? KEEL_OK : KEEL_ERROR_ARGUMENT;
}

static bool ends_meet(keel_pose start, keel_pose end, double length) {
    return xyz_length(xyz_between(start.position, end.position)) <=
           FLT_EPSILON * (xyz_length(xyz_of(start.position)) + length);
}

static bool head_one_way(keel_pose start, keel_pose end, double radians) {
    const struct xz a = xz_of(start.heading);
    const struct xz b = xz_of(end.heading);
    return fabs(xz_cross(a, b)) <= radians * xz_dot(a, b);
}

static keel_status make_turn(keel_pose from, keel_pose to, double radius, keel_route **turn) {
    keel_cubic curves[KEEL_MOST_TURN_CURVES];
    size_t count = 0;
    const keel_status status = keel_turn_between(from, to, radius, curves, &count);
    return status == KEEL_OK ? keel_route_create(curves, count, turn) : status;
}

/* An end that points straight up or down takes its way over the ground from just inside it. */
static keel_pose pose_at_end(const keel_passage *passage, bool is_last) {
    keel_pose end;
    keel_route_at(passage->route, is_last ? passage->length : 0, &end);
    for (int halvings = 12; halvings > 0; halvings--) {
        const struct xz way = xz_of(end.heading);
        if (xz_dot(way, way) > SAME_HEADING_RADIANS * SAME_HEADING_RADIANS) {
            break;
        }
        const double inside = ldexp(passage->length, -halvings);
        keel_pose near = {0};
        keel_route_at(passage->route, is_last ? passage->length - inside : inside, &near);
        end.heading = near.heading;
    }
    return end;
}

/* Between ends that all but meet, a turn that has to go round a circle is left out. */
static keel_status join_laps(keel_passage *passage, keel_pose start, keel_pose end) {
    const double radius = passage->sailing.turn_radius;
    passage->seamless = ends_meet(start, end, passage->length) &&
                        (radius == 0 || head_one_way(start, end, SAME_HEADING_RADIANS));
    if (radius == 0 || passage->seamless) {
        return KEEL_OK;
    }
    const keel_status status = make_turn(end, start, radius, &passage->turns[0]);
    const double gap = xyz_length(xyz_between(start.position, end.position));
    if (gap <= SEAM_GAP * passage->length && head_one_way(start, end, tan(SEAM_RADIANS)) &&
        keel_route_length(passage->turns[0]) > gap + HALF_TURN * radius) {
        keel_route_destroy(passage->turns[0]);
        passage->turns[0] = NULL;
        passage->seamless = true;
    }
    return status;
}

static keel_status join_legs(keel_passage *passage) {
    const double radius = passage->sailing.turn_radius;
    const keel_pose start = pose_at_end(passage, false);
    const keel_pose end = pose_at_end(passage, true);
    if (passage->sailing.at_end == KEEL_END_LOOP) {
        return join_laps(passage, start, end);
    }
    if (radius == 0) {
        return KEEL_OK;
    }
    const keel_status status = make_turn(end, pose_reversed(end), radius, &passage->turns[0]);
    return status == KEEL_OK ? make_turn(pose_reversed(start), start, radius, &passage->turns[1])
                             : status;
}

static void time_legs(keel_passage *passage) {
    keel_sailing sailing = passage->sailing;
    const bool reverses = sailing.at_end == KEEL_END_PINGPONG;
    passage->leg_lengths[0] = passage->length + keel_route_length(passage->turns[0]);
    passage->leg_lengths[1] = passage->length + keel_route_length(passage->turns[reverses]);
    passage->brakes =
        passage->stops || (reverses && sailing.turn_radius == 0 && sailing.acceleration > 0);
    passage->first = keel_internal_run(sailing, passage->brakes ? passage->length : HUGE_VAL);
    sailing.start_speed = 0;
    passage->later = keel_internal_run(sailing, passage->length);
}

keel_status keel_passage_create(const keel_route *route, keel_sailing sailing,
                                keel_passage **passage) {
    if (!passage) {
        return KEEL_ERROR_ARGUMENT;
    }
    *passage = NULL;
    keel_status status = route ? check_sailing(sailing) : KEEL_ERROR_ARGUMENT;
    if (status != KEEL_OK) {
        return status;
    }
    keel_passage *made = keel_internal_allocate(sizeof *made);
    if (!made) {
        return KEEL_ERROR_NO_MEMORY;
    }
    *made = (keel_passage){.route = route, .sailing = sailing, .length = keel_route_length(route)};
    made->stops = sailing.at_end == KEEL_END_STOP || made->length == 0;
    status = made->stops ? KEEL_OK : join_legs(made);
    if (status != KEEL_OK) {
        keel_passage_destroy(made);
        return status;
    }
    time_legs(made);
    *passage = made;
    return KEEL_OK;
}

void keel_passage_destroy(keel_passage *passage) {
    if (passage) {
        keel_route_destroy(passage->turns[0]);
        keel_route_destroy(passage->turns[1]);
        keel_internal_free(passage);
    }
}
