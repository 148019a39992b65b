/* The gunner's mounts: each one's arc, out to its range, and the water that none can hit. */
#include "arc_grips.h"
#include "evidence.h"
#include "gun_model.h"
#include "land_shadow.h"
#include "layers.h"

/* Well apart from the tint of a lit left arc, which is a dull purple too. */
#define COLOR_BLIND HEX(0x402A66)

struct sector {
    vec3s origin, rim[MAX_CIRCLE_SEGMENTS + 1];
    int segments; /* an even number, since it is filled as two convex halves */
    bool has_rim; /* in sight */
};

static const keel_mount *gun_of(const struct draw_context *context, size_t mount) {
    return &context->world->planned->units[context->world->gunner]->mounts[mount];
}

/* `from` and `arc` are degrees clockwise, from the mount's bearing. */
static struct sector sector_of(const struct draw_context *context, size_t mount, double from,
                               double arc, double range) {
    struct sector sector = {arc_point(context->world, mount, 0, 0)};
    const float sight = out_of_sight(context->lens, sector.origin);
    const double radius = fmin(range, sight);
    sector.has_rim = range < sight;
    /* A rim may pass close to the eye, where it is larger than at the gun. */
    const double closeness = 1 + 3 * context->lens->camera.perspective;
    const int in_circle =
        pen_circle_segments(context->pen, context->lens->camera.focus, (float)(closeness * radius));
    sector.segments = 2 * (int)SDL_clamp(ceil(in_circle * arc / 720), 1, MAX_CIRCLE_SEGMENTS / 2.0);
    for (int i = 0; i <= sector.segments; i++) {
        sector.rim[i] = arc_point(context->world, mount, from + arc * i / sector.segments, radius);
    }
    return sector;
}

static struct sector arc_of(const struct draw_context *context, size_t mount) {
    const keel_mount *gun = gun_of(context, mount);
    return sector_of(context, mount, -gun->arc / 2, gun->arc, gun->range);
}

/* Opaque, which costs far less than blending. Port's is chosen by eye, since a little vermilion
 * mixed into this blue makes grey. */
static SDL_Color tint_of(const struct draw_context *context, keel_side side) {
    if (shown(context->world, SHOW_SIDES)) {
        return color_mix(side_water_color(side), side_color(side), 0.07f);
    }
    return side == KEEL_LEFT ? HEX(0x22212F) : side == KEEL_RIGHT ? HEX(0x0C2A37) : HEX(0x172C3C);
}

static void fill_sector(const struct draw_context *context, struct sector sector, SDL_Color color) {
    const int count = sector.segments / 2 + 1;
    for (int half = 0; half < 2; half++) {
        vec3s corners[MAX_PEN_CORNERS] = {sector.origin};
        SDL_memcpy(corners + 1, &sector.rim[half ? count - 1 : 0], (size_t)count * sizeof *corners);
        pen_fill(context->pen, corners, count + 1, color);
    }
}

/* The whole arc; or with the blind spots on show, only what no land hides from the gun. */
static void fill_arc(const struct draw_context *context, size_t mount, SDL_Color color) {
    const struct world *world = context->world;
    const keel_mount *gun = gun_of(context, mount);
    if (!shown(world, SHOW_BLIND) || context->scene->island_count == 0) {
        fill_sector(context, arc_of(context, mount), color);
        return;
    }
    const vec3s origin = arc_point(world, mount, 0, 0);
    const struct land_shadow *shadow = land_shadow_of(
        context->scene, origin, arc_way(world, mount, -gun->arc / 2), gun->arc, (float)gun->range);
    for (int first = 0, end = 0; first < SHADOW_RAYS; first = end) {
        while (end < SHADOW_RAYS && shadow->edges[end] == shadow->edges[first]) {
            end++;
        }
        const double from = gun->arc * ((double)first / SHADOW_RAYS - 0.5);
        const double to = gun->arc * ((double)end / SHADOW_RAYS - 0.5);
        if (shadow->edges[first] == NO_SHORE) {
            fill_sector(context, sector_of(context, mount, from, to - from, gun->range), color);
        } else {
            pen_fill(context->pen,
                     (vec3s[]){origin, arc_point(world, mount, from, shadow->distances[first]),
                               arc_point(world, mount, to, shadow->distances[end - 1])},
                     3, color);
        }
    }
}

static void draw_edges(const struct draw_context *context, size_t mount) {
    const struct gun_look look = gun_look_of(context->world, context->world->gunner, mount);
    const struct sector sector = arc_of(context, mount);
    const float idle = has_target(context) && look.mount.is_broadside ? 0.15f : 0.3f;
    const SDL_Color edge = (int)mount == chosen_arc(context->world)
                               ? faded(COLOR_TEXT, 0.7f)
                               : faded(look.color, look.is_lit ? 0.5f : idle);
    if (look.mount.arc < 360) {
        pen_polyline(context->pen,
                     (vec3s[]){sector.rim[0], sector.origin, sector.rim[sector.segments]}, 3, 1.6f,
                     edge);
    }
    if (sector.has_rim) {
        pen_polyline(context->pen, sector.rim, (size_t)sector.segments + 1, 2.2f, edge);
    }
}

void draw_arcs(const struct draw_context *context) {
    for (size_t i = 0; i < context->gunner->mount_count; i++) {
        if (gun_look_of(context->world, context->world->gunner, i).is_lit) {
            fill_arc(context, i, tint_of(context, context->gunner->side));
        }
    }
    for (size_t i = 0; i < context->gunner->mount_count; i++) {
        draw_edges(context, i);
    }
}

/* The longest reach all round, and then each arc painted out of it. What is left is blind, wherever
 * the mounts stand. */
void draw_blind_spots(const struct draw_context *context) {
    const size_t count = context->gunner->mount_count;
    size_t longest = 0;
    if (count == 0) {
        return;
    }
    for (size_t i = 1; i < count; i++) {
        longest = gun_of(context, i)->range > gun_of(context, longest)->range ? i : longest;
    }
    /* A little short, so that no sliver is left between two polygons of one circle. */
    const struct sector reach =
        sector_of(context, longest, 0, 360, 0.995 * gun_of(context, longest)->range);
    fill_sector(context, reach, COLOR_BLIND);
    if (reach.has_rim) {
        /* A fill's edge is hard, and a line's is smooth. */
        pen_polyline(context->pen, reach.rim, (size_t)reach.segments + 1, 2, COLOR_WATER);
    }
    for (size_t i = 0; i < count; i++) {
        fill_arc(context, i, COLOR_WATER);
    }
    const double degrees = round(blind_degrees(gun_of(context, 0), count));
    labels_add_legend(
        context->labels, COLOR_FAULT,
        phrase("Purple water: no mount can hit it%s",
               degrees > 0 ? phrase(". %.0f° are outside every arc", degrees).text : ""));
}
