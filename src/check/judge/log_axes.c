#include "log_axes.h"

const struct axes_info AXES_INFO[AXES_COUNT] = {
    [AXES_UNITY] = {"unity", "Unity", {0, 1}},
    [AXES_UNITY_2D] = {"unity2d", "Unity 2D", {90, -1}},
    [AXES_GODOT] = {"godot", "Godot 3D", {0, -1}},
    [AXES_SCREEN] = {"screen", "Godot 2D, SDL", {90, 1}},
    [AXES_UNREAL] = {"unreal", "Unreal", {0, 1}},
};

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
