/* Between the world and the screen. */
#ifndef BROADSIDE_LENS_H
#define BROADSIDE_LENS_H

#include "canvas.h"

/* Anything nearer than this share of the distance to the focus is behind the camera. */
#define NEAR_PLANE 0.03

struct camera {
    vec3s focus;
    float span;        /* metres that the view's height covers, at the focus */
    float yaw, pitch;  /* radians: clockwise from +Z, and down from level */
    float perspective; /* 0 is orthographic; values between make a dolly zoom */
    float hull_share;  /* the least share of the span that the ship is drawn at */
};

struct lens {
    struct camera camera;
    SDL_FRect viewport;
    /* Takes a point relative to the focus, in half spans, so that floats serve at any place. */
    mat4s matrix;
    vec3s right, up, forward;
};

/* Homogeneous, and double, since a far point seen closely overflows a float. */
struct clip_point {
    double x, y, w;
};

struct lens lens_make(struct camera camera, SDL_FRect viewport);

struct clip_point lens_clip(const struct lens *lens, vec3s point);
vec2s lens_screen(const struct lens *lens, struct clip_point point);

/* False for a point behind the camera or well outside the viewport. */
bool lens_project(const struct lens *lens, vec3s point, vec2s *screen);

/* Which of the points is seen nearest to `screen`. False if none is within `reach` of it. */
bool lens_nearest(const struct lens *lens, const vec3s *points, size_t count, vec2s screen,
                  float reach, size_t *index);

/* Screen points to a metre, at `point`. */
float lens_zoom_at(const struct lens *lens, vec3s point);

/* Where the ray through `screen` meets the level plane at `height`. False if it never does, or so
 * near the horizon that a pixel would be a voyage. */
bool lens_pick(const struct lens *lens, vec2s screen, float height, vec3s *point);

/* How far `point` must rise to move `upward` points on the screen. From nearly above, where a rise
 * cannot be seen, it is that distance at the point's own scale. */
float lens_rise(const struct lens *lens, vec3s point, float upward);

/* Its screen y, which is far above the viewport when looking down. */
float lens_horizon(const struct lens *lens);

#endif
