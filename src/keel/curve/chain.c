#include <keel/chain.h>

#include "../core/ends.h"

/* As a share of the first chord. With no length, the first handle could not hold a heading. */
static const double SHORTEST_START_HANDLE = 0.02;

/* Of a chord on the ground, the most that an automatic handle may cover there. Two that covered
 * more might overlap, and send the ground track backwards. Only a climb makes one that long. */
static const double LONGEST_ON_GROUND = 0.5;

static inline double automatic_size(struct xyz chord, double level_share) {
    const double size = xyz_length(chord) / 3;
    const double room = LONGEST_ON_GROUND * xz_length((struct xz){chord.x, chord.z});
    return size * level_share > room ? room / level_share : size;
}

/* Sets the two handles at the waypoint where `arriving` ends and `leaving` begins. */
static void join(keel_cubic *arriving, keel_cubic *leaving, double size, bool on_ring) {
    const vec3s before = arriving->control[0];
    const vec3s waypoint = leaving->control[0];
    const vec3s after = leaving->control[3];
    const struct xyz chord = xyz_between(waypoint, after);
    const struct xyz across = on_ring && same_point(before, after)
                                  ? (struct xyz){chord.z, 0, -chord.x}
                                  : xyz_between(before, after);
    const double length = xyz_length(across);
    if (size == KEEL_AUTO_SIZE) {
        const double level_share =
            length > 0 ? xz_length((struct xz){across.x, across.z}) / length : 0;
        size = smaller(automatic_size(xyz_between(before, waypoint), level_share),
                       automatic_size(chord, level_share));
    }
    const struct xyz handle = xyz_scale(across, length > 0 ? size / length : 0);
    arriving->control[2] = xyz_rounded(xyz_step(xyz_of(waypoint), handle, -1));
    leaving->control[1] = xyz_rounded(xyz_step(xyz_of(waypoint), handle, 1));
}

static void hold_heading(keel_cubic *curve, bool at_end, struct xz direction, double size) {
    const struct xyz chord = xyz_between(curve->control[0], curve->control[3]);
    size = size == KEEL_AUTO_SIZE ? automatic_size(chord, ground_chord(curve) > 0)
                                  : larger(size, SHORTEST_START_HANDLE * xyz_length(chord));
    aim_handle(curve, at_end, direction, size);
}

/* An oval that is left in a given heading goes round on that side. The more the heading lies along
 * it, the more room it needs to turn back at one end, and the longer its handles are. */
static void shape_oval(keel_cubic oval[2], struct xz direction, double size) {
    const struct xz chord = xz_between(oval[0].control[0], oval[0].control[3]);
    const struct xz across =
        xz_scale(xz_left(xz_unit(chord)), xz_cross(direction, chord) < 0 ? -1 : 1);
    if (size == KEEL_AUTO_SIZE) {
        const double along = xz_dot(direction, chord);
        aim_handle(&oval[along > 0], along > 0, direction,
                   (xz_length(chord) + 2 * fabs(along)) / 3);
        size = (xz_length(chord) + fabs(along)) / 3;
    }
    aim_handle(&oval[0], true, across, size);
    aim_handle(&oval[1], false, across, size);
}

static void bend(keel_cubic *curves, size_t count, double size, struct ends ends) {
    for (size_t i = 1; i < count; i++) {
        join(&curves[i - 1], &curves[i], size, ends.ring);
    }
    if (!ends.headed) {
        if (ends.ring) {
            join(&curves[count - 1], &curves[0], size, true);
        }
        return;
    }
    const struct xz direction = direction_of(ends.start_heading);
    hold_heading(&curves[0], false, direction, size);
    if (ends.ring) {
        hold_heading(&curves[count - 1], true, direction, size);
    }
    if (ends.ring && count == 2) {
        shape_oval(curves, direction, size);
    }
}

keel_status keel_internal_check_size(double size) {
    if (!isfinite(size)) {
        return KEEL_ERROR_NOT_FINITE;
    }
    if (size < 0) {
        return KEEL_ERROR_ARGUMENT;
    }
    return size > KEEL_MAX_COORDINATE ? KEEL_ERROR_TOO_LARGE : KEEL_OK;
}

static keel_status check_chain_options(size_t count, double tangent_size, struct ends ends,
                                       const keel_cubic *curves) {
    if (!isfinite(tangent_size) || !isfinite(ends.start_heading)) {
        return KEEL_ERROR_NOT_FINITE;
    }
    if (count > 1 && !curves) {
        return KEEL_ERROR_ARGUMENT;
    }
    return tangent_size == KEEL_AUTO_SIZE ? KEEL_OK : keel_internal_check_size(tangent_size);
}

keel_status keel_internal_chain(const vec3s *waypoints, size_t count, double tangent_size,
                                struct ends ends, keel_cubic *curves) {
    const keel_status status = first_error(check_chain_options(count, tangent_size, ends, curves),
                                           keel_internal_check_points(waypoints, count));
    if (status == KEEL_OK && count > 1) {
        for (size_t i = 0; i + 1 < count; i++) {
            curves[i] = straight_cubic(waypoints[i], waypoints[i + 1]);
        }
        bend(curves, count - 1, tangent_size, ends);
    }
    return status;
}

keel_status keel_chain(const vec3s *waypoints, size_t count, double tangent_size,
                       keel_cubic *curves) {
    return keel_internal_chain(waypoints, count, tangent_size, (struct ends){0}, curves);
}

static keel_cubic cubic_reversed(keel_cubic curve) {
    return (keel_cubic){{curve.control[3], curve.control[2], curve.control[1], curve.control[0]}};
}

keel_status keel_internal_chain_picks(const struct picked_stroke *stroke, double tangent_size,
                                      keel_cubic *curves) {
    const keel_status status =
        check_chain_options(stroke->pick_count, tangent_size, stroke->ends, curves);
    if (status != KEEL_OK || stroke->pick_count < 2) {
        return status;
    }
    const size_t count = stroke->pick_count - 1;
    for (size_t i = 0; i < count; i++) {
        curves[i] = straight_cubic(stroke->points[stroke->picks[i].index],
                                   stroke->points[stroke->picks[i + 1].index]);
    }
    bend(curves, count, tangent_size, stroke->ends);
    /* Two waypoints don't say which way round their oval goes, but the stroke does. */
    if (stroke->ends.ring && !stroke->ends.headed && count == 2 &&
        runs_clockwise(stroke->points, stroke->count)) {
        const keel_cubic first = curves[0];
        curves[0] = cubic_reversed(curves[1]);
        curves[1] = cubic_reversed(first);
    }
    return KEEL_OK;
}

keel_status keel_chain_from(double start_heading, const vec3s *waypoints, size_t count,
                            double tangent_size, keel_cubic *curves) {
    return keel_internal_chain(waypoints, count, tangent_size,
                               (struct ends){.headed = true, .start_heading = start_heading},
                               curves);
}

keel_status keel_chain_ring(const vec3s *waypoints, size_t count, double tangent_size,
                            keel_cubic *curves, size_t *curve_count) {
    if (!curve_count) {
        return KEEL_ERROR_ARGUMENT;
    }
    *curve_count = 0;
    const keel_status status = keel_chain(waypoints, count, tangent_size, curves);
    if (status != KEEL_OK || count < 2) {
        return status;
    }
    count = keel_internal_ring_count(waypoints, count);
    if (count > 1) {
        curves[count - 1] = straight_cubic(waypoints[count - 1], waypoints[0]);
        bend(curves, count, tangent_size, (struct ends){.ring = true});
        *curve_count = count;
    }
    return KEEL_OK;
}
