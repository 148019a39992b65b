/* Each of the gunner's mounts: its arc, out to its range. And the water that none of them reaches.
 */
#include "arc_grips.h"
#include "blind_spots.h"
#include "gun_model.h"
#include "layers.h"

/* A sector is filled as two halves, each one convex polygon. */
enum { HALF_SEGMENTS = 22, RIM_POINTS = 2 * HALF_SEGMENTS + 1 };

#define COLOR_BLIND HEX(0x2F2140)

struct sector {
    vec3s origin, rim[RIM_POINTS];
    bool has_rim; /* in sight */
};

static const keel_mount *gun_of(const struct draw_context *context, size_t mount) {
    return &context->world->planned->units[context->world->gunner]->mounts[mount];
}

static struct sector sector_of(const struct draw_context *context, size_t mount, double arc,
                               double range) {
    struct sector sector = {arc_point(context->world, mount, 0, 0)};
    const float sight = out_of_sight(context->lens, sector.origin);
    sector.has_rim = range < sight;
    for (int i = 0; i < RIM_POINTS; i++) {
        sector.rim[i] = arc_point(context->world, mount, arc * ((double)i / (RIM_POINTS - 1) - 0.5),
                                  fmin(range, sight));
    }
    return sector;
}

static struct sector arc_of(const struct draw_context *context, size_t mount) {
    return sector_of(context, mount, gun_of(context, mount)->arc, gun_of(context, mount)->range);
}

/* Opaque, which costs far less than blending. Port's is chosen by eye, since a little vermilion
 * mixed into this blue makes grey. */
static SDL_Color tint_of(const struct draw_context *context, keel_side side) {
    if (shown(context->world, SHOW_SIDES)) {
        return color_mix(side_water_color(side), side_color(side), 0.07f);
    }
    return side == KEEL_LEFT ? HEX(0x22212F) : side == KEEL_RIGHT ? HEX(0x0C2A37) : HEX(0x172C3C);
}

static void fill_sector(const struct draw_context *context, const struct sector *sector,
                        SDL_Color color) {
    for (int half = 0; half < 2; half++) {
        vec3s corners[HALF_SEGMENTS + 2] = {sector->origin};
        SDL_memcpy(corners + 1, sector->rim + (ptrdiff_t)half * HALF_SEGMENTS,
                   sizeof corners - sizeof *corners);
        pen_wash(context->pen, corners, NULL, COUNT_OF(corners), color);
    }
}

static void draw_edges(const struct draw_context *context, size_t mount) {
    const struct gun_look look = gun_look_of(context->world, context->world->gunner, mount);
    const struct sector sector = arc_of(context, mount);
    const float idle = has_target(context) && look.mount.is_broadside ? 0.15f : 0.3f;
    const SDL_Color edge = (int)mount == context->world->mount
                               ? faded(COLOR_TEXT, 0.7f)
                               : faded(look.color, look.is_lit ? 0.5f : idle);
    if (look.mount.arc < 360) {
        pen_polyline(context->pen,
                     (vec3s[]){sector.rim[0], sector.origin, sector.rim[RIM_POINTS - 1]}, 3, 1.6f,
                     edge);
    }
    if (sector.has_rim) {
        pen_polyline(context->pen, sector.rim, RIM_POINTS, 2.2f, edge);
    }
}

void draw_arcs(const struct draw_context *context) {
    for (size_t i = 0; i < context->gunner->mount_count; i++) {
        if (gun_look_of(context->world, context->world->gunner, i).is_lit) {
            const struct sector sector = arc_of(context, i);
            fill_sector(context, &sector, tint_of(context, context->gunner->side));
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
    const struct sector all =
        sector_of(context, longest, 360, 0.995 * gun_of(context, longest)->range);
    fill_sector(context, &all, COLOR_BLIND);
    for (size_t i = 0; i < count; i++) {
        const struct sector sector = arc_of(context, i);
        fill_sector(context, &sector, COLOR_WATER);
    }
    labels_add_legend(context->labels, COLOR_FAULT,
                      phrase("Purple water: no mount reaches it. %.0f° are blind at any range",
                             blind_degrees(gun_of(context, 0), count)));
}
