#include "land_shadow.h"

#include "layers.h"

/* Too large for a browser's stack. Places and directions are from the gun, with x along the arc's
 * left edge and y to the right of that. */
static struct land_shadow shadow;
static vec2s rays[SHADOW_RAYS];

/* A ray t·r meets the line through a and b where (t·r − a) × (b − a) = 0, so at
 * t = (a × b) / (r × (b − a)). `from` and `to` are the edge's ends, as angles counted in rays. */
static void shorten_rays(vec2s a, vec2s b, double from, double to, int edge) {
    const int first = (int)ceil(SDL_clamp(from - 0.5, 0, SHADOW_RAYS));
    const int end = (int)ceil(SDL_clamp(to - 0.5, 0, SHADOW_RAYS));
    for (int i = first; i < end; i++) {
        const float distance =
            glms_vec2_cross(a, b) / glms_vec2_cross(rays[i], glms_vec2_sub(b, a));
        if (distance >= 0 && distance < shadow.distances[i]) {
            shadow.distances[i] = distance;
            shadow.edges[i] = edge;
        }
    }
}

const struct land_shadow *land_shadow_of(const struct scene *scene, vec3s gun, vec3s left_edge,
                                         double arc, float range) {
    const double step = fmax(arc, 1e-6) / SHADOW_RAYS * GLM_PI / 180;
    const double full_turn = 2 * GLM_PI / step;
    const vec3s across = starboard_of(left_edge);
    for (int i = 0; i < SHADOW_RAYS; i++) {
        rays[i] = xy_around(xy(0, 0), 1, (float)(step * (i + 0.5)));
        shadow.distances[i] = range;
        shadow.edges[i] = NO_SHORE;
    }
    int edge = 0;
    for (const struct island *island = scene->islands;
         island < scene->islands + scene->island_count; island++) {
        if (island_room_at(island, gun) > 0) {
            continue;
        }
        vec2s last = {0};
        double last_angle = 0;
        for (size_t i = 0; i <= island->count; i++, edge++) {
            const vec3s way = glms_vec3_sub(island->points[i % island->count], gun);
            const vec2s next = xy(glms_vec3_dot(way, left_edge), glms_vec3_dot(way, across));
            const double angle = atan2f(next.y, next.x) / step;
            /* The edge spans less than half a turn, which may lie across the seam at ±180°. */
            const double low = fmin(angle, last_angle);
            const double high = fmax(angle, last_angle);
            if (i > 0 && high - low > full_turn / 2) {
                shorten_rays(last, next, high, low + full_turn, edge);
            } else if (i > 0) {
                shorten_rays(last, next, low, high, edge);
                shorten_rays(last, next, low + full_turn, high + full_turn, edge);
            }
            last = next;
            last_angle = angle;
        }
    }
    return &shadow;
}
