#include "log_row.h"

const struct axes_info AXES_INFO[AXES_COUNT] = {
    [AXES_UNITY] = {"unity", "Unity", {0, 1}},
    [AXES_UNITY_2D] = {"unity2d", "Unity 2D", {90, -1}},
    [AXES_GODOT] = {"godot", "Godot 3D", {0, -1}},
    [AXES_SCREEN] = {"screen", "Godot 2D, SDL", {90, 1}},
    [AXES_UNREAL] = {"unreal", "Unreal", {0, 1}},
};

struct problem names_in_words(const struct name_list *list) {
    struct problem words = {""};
    for (size_t i = 0; i < list->count; i++) {
        problem_set(&words, "%s%s\"%s\"", words.text, i > 0 ? ", " : "", list->names[i]);
    }
    problem_set(&words, "%s%s", words.text, list->has_more ? ", and more" : "");
    return words;
}

struct compass compass_of(enum log_axes axes, bool is_flat) {
    if (axes == AXES_UNREAL) {
        return (struct compass){.east = 1, .north = 0, .up = 2, .north_sign = 1};
    }
    const double sign = axes == AXES_UNITY || axes == AXES_UNITY_2D ? 1 : -1;
    return is_flat || axes == AXES_SCREEN || axes == AXES_UNITY_2D
               ? (struct compass){0, 1, -1, sign}
               : (struct compass){0, 2, 1, sign};
}

bool frame_has_forward(const struct log_frame *frame) {
    return frame->compass.up >= 0 || frame->axes == AXES_SCREEN;
}

/* sin(b + e) is within |cos b| e + e²/2 of sin b, and likewise cos. */
struct logged_vector heading_of_yaw(const struct log_frame *frame, struct logged yaw) {
    const double bearing = bearing_of_angle(AXES_INFO[frame->axes].yaw, yaw.value) * DEGREE;
    const double error = yaw.rounding * DEGREE;
    const double east = sin(bearing);
    const double north = cos(bearing);
    return (struct logged_vector){{east, (fabs(north) + error / 2) * error},
                                  {north, (fabs(east) + error / 2) * error}};
}

/* Forward is the first or the third column of the rotation's matrix, which is the same for either
 * hand. Each entry is a sum of products in which each part of q appears twice, so an error e in
 * each moves it by at most 2 e (|x| + |y| + |z| + |w|) + 4 e². */
struct logged_vector heading_of_rotation(const struct log_frame *frame, const struct logged q[4]) {
    double error = 0;
    double sum = 0;
    for (int i = 0; i < 4; i++) {
        error = q[i].rounding > error ? q[i].rounding : error;
        sum += fabs(q[i].value);
    }
    const double x = q[0].value;
    const double y = q[1].value;
    const double z = q[2].value;
    const double w = q[3].value;
    const double along_x[3] = {w * w + x * x - y * y - z * z, 2 * (x * y + w * z),
                               2 * (x * z - w * y)};
    const double along_z[3] = {2 * (x * z + w * y), 2 * (y * z - w * x),
                               w * w - x * x - y * y + z * z};
    const double *axis = frame->axes == AXES_UNITY || frame->axes == AXES_GODOT ? along_z : along_x;
    const struct compass *compass = &frame->compass;
    /* Beyond a float, the check would have no side for it. */
    const double size = sum > 4 ? 16 / (sum * sum) : 1;
    const double scale = frame->axes == AXES_GODOT ? -size : size;
    const double rounding = (2 * sum + 4 * error) * error * size;
    return (struct logged_vector){{scale * axis[compass->east], rounding},
                                  {scale * compass->north_sign * axis[compass->north], rounding},
                                  compass->up >= 0 ? scale * axis[compass->up] : 0};
}
