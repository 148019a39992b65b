/* Each engine's axes; and one row of a game's log, in keel's axes, with how far each number may be
 * from the game's own. */
#ifndef BROADSIDE_LOG_ROW_H
#define BROADSIDE_LOG_ROW_H

#include "problem.h"

#include <float.h>
#include <keel/keel.h>
#include <math.h>
#include <stdint.h>

enum log_axes { AXES_UNITY, AXES_UNITY_2D, AXES_GODOT, AXES_SCREEN, AXES_UNREAL, AXES_COUNT };

#define DEGREE (3.14159265358979323846 / 180)

/* Where an angle is 0, and which way it grows, seen from above. */
struct angle_rule {
    double zero;  /* degrees clockwise from north */
    double sense; /* 1 for clockwise, or -1 */
};

struct axes_info {
    const char *name;  /* as an option or a log gives it */
    const char *label; /* as the window does */
    struct angle_rule yaw;
};

extern const struct axes_info AXES_INFO[AXES_COUNT];

/* The offsets of the directions from a vector's x. */
struct compass {
    int east, north;
    int up; /* -1 for none */
    double north_sign;
};

enum { SHOWN_NAME_SIZE = 41, LISTED_NAMES = 24 };

/* Of columns, for a message. Starts zeroed. */
struct name_list {
    char names[LISTED_NAMES][SHOWN_NAME_SIZE];
    size_t count;
    bool has_more;
};

/* Each in quotes, with commas between. */
struct problem names_in_words(const struct name_list *list);

/* Of a list that ends with NULL, those whose bits are set, with commas between. */
struct problem names_in_set(const char *const *names, unsigned set);

enum heading_form { HEADING_AS_VECTOR, HEADING_AS_ROTATION, HEADING_AS_YAW, HEADING_AS_YAW_RAD };

struct log_frame {
    enum log_axes axes;
    bool has_axes, has_units; /* if not, they are assumed */
    double metres;            /* in one of the log's units, unless a column has its own */
    struct compass compass;
    enum heading_form heading_form;
    const char *heading_column;     /* one without which there is no heading */
    char yaw_name[SHOWN_NAME_SIZE]; /* as the log has it */
    bool yaw_has_unit;              /* its header says so, as "yaw (deg)" does */
    bool is_one_unit;               /* the rows of any others are left out */
};

/* A log is flat if its position has a y and no z. */
struct compass compass_of(enum log_axes axes, bool is_flat);

static inline bool frame_has_yaw(const struct log_frame *frame) {
    return frame->heading_form >= HEADING_AS_YAW;
}

/* Between an angle and its bearing, clockwise from north. Both are in degrees. */
static inline double bearing_of_angle(struct angle_rule rule, double angle) {
    return rule.zero + rule.sense * angle;
}

static inline double angle_of_bearing(struct angle_rule rule, double bearing) {
    return rule.sense * (bearing - rule.zero);
}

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
    size_t number, line; /* both from 1 */
    unsigned parts;      /* those that this row has values for */
    bool is_finite;      /* if not, no value can be relied on */
    size_t unit;         /* from 1, in the order that they first appear; 0 if it has no id */
    const char *unit_id;
    const struct log_frame *frame;
    size_t run; /* how many times the header has come again */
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
