/* Each engine's axes, and how one log is read in them. */
#ifndef BROADSIDE_LOG_AXES_H
#define BROADSIDE_LOG_AXES_H

#include <stdbool.h>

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

enum heading_form { HEADING_AS_VECTOR, HEADING_AS_ROTATION, HEADING_AS_YAW, HEADING_AS_YAW_RAD };

struct log_frame {
    enum log_axes axes;
    bool has_axes, has_units; /* if not, they are assumed */
    double metres;            /* in one of the log's units, unless a column has its own */
    struct compass compass;
    enum heading_form heading_form;
    bool yaw_has_unit; /* its header says so, as "yaw (deg)" does */
    bool is_one_unit;  /* the rows of any others are left out */
};

/* A log is flat if its position has a y and no z. */
struct compass compass_of(enum log_axes axes, bool is_flat);

/* Whether a yaw or a rotation says which way a unit faces. A sprite may point any way. */
bool frame_has_forward(const struct log_frame *frame);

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

#endif
