/* One row of a game's log, in keel's axes, with how far each number may be from the game's own. */
#ifndef BROADSIDE_LOG_ROW_H
#define BROADSIDE_LOG_ROW_H

#include <keel/keel.h>

#include <math.h>
#include <stdint.h>

enum { MAX_SIGHTINGS = 256 };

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
};

struct log_row {
    uint64_t number, line; /* both from 1 */
    unsigned parts;        /* those that this row has values for */
    bool is_finite;        /* if not, no value can be relied on */
    struct logged time;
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

#endif
