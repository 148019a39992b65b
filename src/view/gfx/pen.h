/* Lines and polygons in the world, clipped to the view and the near plane. */
#ifndef BROADSIDE_PEN_H
#define BROADSIDE_PEN_H

#include "lens.h"

enum { MAX_PEN_CORNERS = 24 };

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
    float opacity[MAX_PEN_CORNERS + 5];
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

/* A level circle, with a radius in metres. */
void pen_circle(const struct pen *pen, vec3s center, float radius, float width, SDL_Color color);

/* These keep their size on screen; the radius is in points. */
void pen_dot(const struct pen *pen, vec3s center, float radius, SDL_Color color);
void pen_glow(const struct pen *pen, vec3s center, float radius, SDL_Color color);

/* `opacity` has a value for each corner, or is NULL. */
struct screen_polygon pen_clip(const struct pen *pen, const vec3s *corners, const float *opacity,
                               int count);

/* With hard edges, for washes of colour; and with smooth ones, for solid things. */
void pen_wash(const struct pen *pen, const vec3s *corners, const float *opacity, int count,
              SDL_Color color);
void pen_polygon(const struct pen *pen, const vec3s *corners, int count, SDL_Color color);

#endif
