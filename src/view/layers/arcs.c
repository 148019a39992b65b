/* Each battery's arc, out to its range. */
#include "layers.h"

/* A sector is filled as its fore and aft halves, each one convex polygon. */
enum { HALF_SEGMENTS = 22, RIM_POINTS = 2 * HALF_SEGMENTS + 1 };

/* Opaque, which costs far less than blending. Port's is chosen by eye, since a little vermilion
 * mixed into this blue makes grey. */
static SDL_Color tint_of(const struct draw_context *context, keel_side side) {
    if (shown(context->world, SHOW_SIDES)) {
        return color_mix(side_water_color(side), side_color(side), 0.07f);
    }
    return side == KEEL_LEFT ? HEX(0x22212F) : HEX(0x0C2A37);
}

static void fill_sector(const struct draw_context *context, vec3s origin,
                        const vec3s rim[RIM_POINTS], SDL_Color color) {
    for (int half = 0; half < 2; half++) {
        vec3s corners[HALF_SEGMENTS + 2] = {origin};
        SDL_memcpy(corners + 1, rim + (ptrdiff_t)half * HALF_SEGMENTS,
                   sizeof corners - sizeof origin);
        pen_wash(context->pen, corners, NULL, COUNT_OF(corners), color);
    }
}

static void draw_arc(const struct draw_context *context, keel_side side) {
    const keel_pose ship = context->moment->ship.pose;
    const vec3s origin = keel_to_ground(ship.position);
    const vec3s starboard = starboard_of(ship.heading);
    const vec3s ahead = {{-starboard.z, 0, starboard.x}};
    const float sight = out_of_sight(context->lens, origin);
    const float range = (float)fmin(context->scene->range, sight);
    vec3s rim[RIM_POINTS];
    for (int i = 0; i < RIM_POINTS; i++) {
        const float angle =
            glm_rad((float)context->scene->arc) * ((float)i / (RIM_POINTS - 1) - 0.5f);
        const float outward = (side == KEEL_RIGHT ? range : -range) * cosf(angle);
        rim[i] = xyz_step(xyz_step(origin, starboard, outward), ahead, range * sinf(angle));
    }
    const bool lit = engaged_side(context->moment) == side;
    const SDL_Color color = lit ? side_color(side) : COLOR_IDLE;
    if (lit) {
        fill_sector(context, origin, rim, tint_of(context, side));
    }
    const SDL_Color edge = faded(color, lit ? 0.5f : context->moment->has_target ? 0.15f : 0.3f);
    pen_polyline(context->pen, (vec3s[]){rim[0], origin, rim[RIM_POINTS - 1]}, 3, 1.6f, edge);
    if (range < sight) {
        pen_polyline(context->pen, rim, RIM_POINTS, 2.2f, edge);
    }
}

void draw_arcs(const struct draw_context *context) {
    /* The lit one first, since its tint would cover the other's edge at 180°. */
    const bool left_first = engaged_side(context->moment) == KEEL_LEFT;
    draw_arc(context, left_first ? KEEL_LEFT : KEEL_RIGHT);
    draw_arc(context, left_first ? KEEL_RIGHT : KEEL_LEFT);
}
