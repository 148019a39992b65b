#include "pose_index.h"

#include <math.h>
#include <stdlib.h>

enum { LEAF_POSES = 16, WIDEST_SLACK_STEPS = 64 };

static const double HALF_TURN = 3.14159265358979323846;

struct ground_pose {
    float east, north, bearing;
};

struct pose_box {
    float west, east, south, north;
    bool has_poses;
};

double bearing_of(vec3s heading) {
    return atan2((double)heading.x, (double)heading.z);
}

/* Into ±π, for an angle within a turn of that. */
static double wrapped(double angle) {
    return fabs(angle) <= HALF_TURN ? angle : angle - copysign(2 * HALF_TURN, angle);
}

double angle_between(double bearing, double other) {
    return fabs(wrapped(bearing - other));
}

bool pose_index_reserve(struct pose_index *index, size_t capacity, double step) {
    size_t leaves = 1;
    while (leaves * LEAF_POSES < capacity) {
        leaves *= 2;
    }
    *index = (struct pose_index){calloc(capacity, sizeof *index->poses),
                                 calloc(2 * leaves, sizeof *index->boxes), 0, leaves, step};
    return index->poses && index->boxes;
}

void pose_index_add(struct pose_index *index, keel_pose pose) {
    const float east = pose.position.x;
    const float north = pose.position.z;
    for (size_t at = index->first_leaf + index->count / LEAF_POSES; at > 0; at /= 2) {
        struct pose_box *box = &index->boxes[at];
        *box = box->has_poses
                   ? (struct pose_box){fminf(box->west, east), fmaxf(box->east, east),
                                       fminf(box->south, north), fmaxf(box->north, north), true}
                   : (struct pose_box){east, east, north, north, true};
    }
    index->poses[index->count++] =
        (struct ground_pose){east, north, (float)bearing_of(pose.heading)};
}

void pose_index_free(struct pose_index *index) {
    free(index->poses);
    free(index->boxes);
    *index = (struct pose_index){0};
}

static double outside(double value, double low, double high) {
    return value < low ? low - value : value > high ? value - high : 0;
}

static double square_to_box(const struct pose_box *box, const struct pose_query *from) {
    const double east = outside(from->east, box->west, box->east);
    const double north = outside(from->north, box->south, box->north);
    return box->has_poses ? east * east + north * north : HUGE_VAL;
}

/* Beyond either end it is infinite, so that an end can be a nearest place. */
static double square_to_pose(const struct pose_index *index, size_t at,
                             const struct pose_query *from) {
    if (at >= index->count) {
        return HUGE_VAL;
    }
    const double east = from->east - index->poses[at].east;
    const double north = from->north - index->poses[at].north;
    return east * east + north * north;
}

/* Between two poses the way takes every bearing from the one's to the other's. Through a cusp it
 * may have turned either way round. */
static double angle_to_step(const struct ground_pose *from, const struct pose_query *query) {
    const double sweep = wrapped((double)from[1].bearing - from[0].bearing);
    if (fabs(sweep) > HALF_TURN / 2) {
        return 0;
    }
    double angle = angle_between(query->bearing, wrapped(from[0].bearing + sweep / 2));
    if (query->either_way && angle > HALF_TURN / 2) {
        angle = HALF_TURN - angle;
    }
    return angle > fabs(sweep) / 2 ? angle - fabs(sweep) / 2 : 0;
}

static double least_angle_near(const struct pose_index *index, size_t at,
                               const struct pose_query *query, double least) {
    const size_t width = 1 + (size_t)fmin(query->slack / index->step, WIDEST_SLACK_STEPS);
    for (size_t i = at > width ? at - width : 0; i < at + width && i + 1 < index->count; i++) {
        const double angle = angle_to_step(&index->poses[i], query);
        least = angle < least ? angle : least;
    }
    return least;
}

struct search {
    const struct pose_index *index;
    const struct pose_query *query;
    double square_reach, square_gap, angle;
};

static void search_leaf(struct search *search, size_t first) {
    const struct pose_index *index = search->index;
    double before = first > 0 ? square_to_pose(index, first - 1, search->query) : HUGE_VAL;
    double here = square_to_pose(index, first, search->query);
    for (size_t i = first; i < first + LEAF_POSES && i < index->count; i++) {
        const double after = square_to_pose(index, i + 1, search->query);
        search->square_gap = here < search->square_gap ? here : search->square_gap;
        if (here <= before && here <= after && here <= search->square_reach && search->angle > 0) {
            search->angle = least_angle_near(index, i, search->query, search->angle);
        }
        before = here;
        here = after;
    }
}

/* The nearer half goes first. The other is needed only if it may be nearer still, or have a part
 * within reach that faces better. */
static void search_box(struct search *search, size_t at) {
    const struct pose_index *index = search->index;
    if (at >= index->first_leaf) {
        search_leaf(search, (at - index->first_leaf) * LEAF_POSES);
        return;
    }
    const double squares[2] = {square_to_box(&index->boxes[2 * at], search->query),
                               square_to_box(&index->boxes[2 * at + 1], search->query)};
    for (size_t turn = 0; turn < 2; turn++) {
        const size_t half = turn ^ (squares[1] < squares[0]);
        if (squares[half] < search->square_gap ||
            (squares[half] <= search->square_reach && search->angle > 0)) {
            search_box(search, 2 * at + half);
        }
    }
}

struct pose_match pose_index_find(const struct pose_index *index, const struct pose_query *query) {
    /* A place within reach may lie midway between two poses. */
    struct search search = {index, query,
                            query->reach * query->reach + index->step * index->step / 4, HUGE_VAL,
                            HUGE_VAL};
    if (index->count > 0) {
        search_box(&search, 1);
    }
    return (struct pose_match){sqrt(search.square_gap), search.angle};
}
