/* Lines and polygons in the world, clipped to the view and the near plane. */
#ifndef BROADSIDE_PEN_H
#define BROADSIDE_PEN_H

#include "lens.h"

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
