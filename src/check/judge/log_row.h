/* One row of a game's log, in keel's axes, with how far each number may be from the game's own. */
#ifndef BROADSIDE_LOG_ROW_H
#define BROADSIDE_LOG_ROW_H

#include <keel/keel.h>

#include <float.h>
#include <math.h>
#include <stdint.h>

enum { MAX_SIGHTINGS = 256, MAX_IDS = 4096, ID_SIZE = 256 };

enum log_part {
    PART_POSITION = 1,
    PART_HEADING = 2,
    PART_TARGET = 4,
    PART_SIDE = 8,
    PART_TIME = 16,
    PARTS_OF_POSE = PART_POSITION | PART_HEADING,
    PARTS_OF_SIDE_CHECK = PARTS_OF_POSE | PART_TARGET | PART_SIDE
};

struct logged {
    double value, rounding;
};

struct logged_vector {
    struct logged east, north;
    double up;
};

struct sighting {
    struct logged_vector target;
    keel_side answer; /* the game's; KEEL_SIDE_ERROR if it gave none */
    size_t index;     /* which target: from 0, in the order that they first appear */
};

struct log_row {
    uint64_t number, line; /* both from 1 */
    unsigned parts;        /* those that this row has values for */
    bool is_finite;        /* if not, no value can be relied on */
    size_t unit;           /* from 1, in the order that they first appear; 0 if it has no id */
    const char *unit_id;
    struct logged time;
    struct logged yaw; /* in degrees, by the engine's own rule, if the heading came from one */
    struct logged_vector position, heading;
    const struct sighting *sightings; /* one; in a trace, one for each target */
    size_t sighting_count;
};

static inline bool has_parts(unsigned parts, unsigned wanted) {
    return (parts & wanted) == wanted;
}

static inline vec3s logged_point(const struct logged_vector *vector) {
    return (vec3s){{(float)vector->east.value, (float)vector->up, (float)vector->north.value}};
}

/* hypot is slow, and a float's square cannot overflow a double. */
static inline double ground_length(double east, double north) {
    return sqrt(east * east + north * north);
}

static inline double logged_length(const struct logged_vector *vector) {
    return ground_length(vector->east.value, vector->north.value);
}

static inline double logged_rounding(const struct logged_vector *vector) {
    return ground_length(vector->east.rounding, vector->north.rounding);
}

static inline double logged_gap(const struct logged_vector *vector, vec3s point) {
    return ground_length(vector->east.value - point.x, vector->north.value - point.z);
}

/* How far a right game's logged position may be from the true one. */
static inline double position_doubt(const struct log_row *row) {
    return logged_rounding(&row->position) + 2 * FLT_EPSILON * logged_length(&row->position);
}

#endif
