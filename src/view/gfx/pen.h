/* Between the world and the screen. */
#ifndef BROADSIDE_PEN_H
#define BROADSIDE_PEN_H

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

/* ---- Lines and polygons in the world, clipped to the view and the near plane ---- */

/* A polygon may be half of a circle, with its centre. */
enum { MAX_CIRCLE_SEGMENTS = 256, MAX_PEN_CORNERS = MAX_CIRCLE_SEGMENTS / 2 + 2 };

struct pen {
    struct canvas *canvas;
    struct lens lens;
};

/* A line through world points, broken wherever it leaves the view. */
struct world_trail {
    const struct pen *pen;
    struct trail trail;
    struct clip_point last;
    bool started;
};

/* A convex polygon's visible part. */
struct screen_polygon {
    vec2s corners[MAX_PEN_CORNERS + 5];
    int count;
};

static inline vec3s xyz_step(vec3s from, vec3s direction, float distance) {
    return glms_vec3_add(from, glms_vec3_scale(direction, distance));
}

struct world_trail pen_trail(const struct pen *pen, float width, SDL_Color color);
void pen_trail_to(struct world_trail *line, vec3s point);
void pen_trail_end(struct world_trail *line);

void pen_polyline(const struct pen *pen, const vec3s *points, size_t count, float width,
                  SDL_Color color);
void pen_line(const struct pen *pen, vec3s from, vec3s to, float width, SDL_Color color);
void pen_dashes(const struct pen *pen, vec3s from, vec3s to, float width, SDL_Color color);
void pen_fading_line(const struct pen *pen, vec3s solid_end, vec3s clear_end, float width,
                     SDL_Color color);

/* The two ends of what is in view of a line. False if none of it is. */
bool pen_visible_part(const struct pen *pen, vec3s from, vec3s to, vec2s ends[2]);

/* A level circle, with a radius in metres; and how many segments make it look round. */
void pen_circle(const struct pen *pen, vec3s center, float radius, float width, SDL_Color color);
int pen_circle_segments(const struct pen *pen, vec3s center, float radius);

/* These keep their size on screen; the radius is in points. */
void pen_dot(const struct pen *pen, vec3s center, float radius, SDL_Color color);
void pen_glow(const struct pen *pen, vec3s center, float radius, SDL_Color color);

void pen_clip(const struct pen *pen, const vec3s *corners, int count,
              struct screen_polygon *polygon);

/* Convex: with hard edges, for areas of faint colour; and with smooth ones, for solid things. */
void pen_fill(const struct pen *pen, const vec3s *corners, int count, SDL_Color color);
void pen_polygon(const struct pen *pen, const vec3s *corners, int count, SDL_Color color);

#endif
