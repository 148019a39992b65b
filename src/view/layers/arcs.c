/* The gunner's mounts: each one's arc, the grips that drag it, and the water that none can hit. */
#include "evidence.h"
#include "ship_model.h"
#include "world.h"

/* ---- Places on an arc, and its grips ---- */

static const keel_mount *gun_of(const struct world *world, size_t mount) {
    return &world->planned->units[world->gunner]->mounts[mount];
}

/* On the ground, `degrees` clockwise from the mount's bearing. */
static vec3s arc_way(const struct world *world, size_t mount, double degrees) {
    const double bearing = fmod(gun_of(world, mount)->bearing, 360);
    const float angle = glm_rad((float)(bearing + degrees));
    const vec3s starboard = starboard_of(world->moment->units[world->gunner].motion.pose.heading);
    const vec3s ahead = {{-starboard.z, 0, starboard.x}};
    return xyz_step(glms_vec3_scale(starboard, sinf(angle)), ahead, cosf(angle));
}

static vec3s arc_point(const struct world *world, size_t mount, double degrees, double distance) {
    return xyz_step(keel_to_ground(world->moment->units[world->gunner].mounts[mount].shot.from),
                    arc_way(world, mount, degrees), (float)distance);
}

size_t arc_grip_count(const struct world *world) {
    const bool are_wanted =
        world->mount != NO_MOUNT || world->selected.kind == THING_ARC_GRIP ||
        !is_ship(&world->planned->scene, world->gunner) ||
        same_thing(world->selected, unit_thing(&world->planned->scene, world->gunner));
    return are_wanted && shown(world, SHOW_ARCS) && !world->drawing
               ? GRIPS_PER_ARC * world->moment->units[world->gunner].mount_count
               : 0;
}

/* An edge's grip stays near enough to be in view, and each mount's is a little farther out. */
vec3s arc_grip_place(const struct world *world, const struct lens *lens, size_t index) {
    const size_t mount = index / GRIPS_PER_ARC;
    const keel_mount *gun = gun_of(world, mount);
    const int way = (int)(index % GRIPS_PER_ARC) - GRIP_RANGE;
    const double inner = fmin(gun->min_range, gun->range);
    const double near =
        inner + fmin(gun->range - inner, 0.36 * lens->camera.span) * (0.6 + 0.05 * (double)mount);
    return arc_point(world, mount, way * gun->arc / 2,
                     way == 0 ? fmin(gun->range, 8 * WORLD_LIMIT) : near);
}

int chosen_arc(const struct world *world) {
    const int mount = world->selected.kind == THING_ARC_GRIP
                          ? (int)(world->selected.index / GRIPS_PER_ARC)
                          : NO_MOUNT;
    return world->mount != NO_MOUNT ? world->mount : mount;
}

bool arc_nearest_point(const struct world *world, size_t index, vec3s place, vec3s *point) {
    const size_t mount = index / GRIPS_PER_ARC;
    const keel_mount *gun = gun_of(world, mount);
    const int way = (int)(index % GRIPS_PER_ARC) - GRIP_RANGE;
    const vec3s offset = glms_vec3_sub(place, arc_point(world, mount, 0, 0));
    const vec3s middle = arc_way(world, mount, 0);
    const double degrees =
        glm_deg(atan2f(glms_vec3_dot(offset, starboard_of(middle)), glms_vec3_dot(offset, middle)));
    *point =
        way == 0
            ? arc_point(world, mount, SDL_clamp(degrees, -gun->arc / 2, gun->arc / 2), gun->range)
            : arc_point(world, mount, way * gun->arc / 2, fmin(glms_vec3_norm(offset), gun->range));
    return way == 0 || gun->arc < 360;
}

void draw_arc_grips(const struct draw_context *context) {
    for (size_t i = 0; i < arc_grip_count(context->world); i++) {
        const struct thing grip = {THING_ARC_GRIP, i};
        const vec3s place = arc_grip_place(context->world, context->lens, i);
        const bool is_chosen = (int)(i / GRIPS_PER_ARC) == chosen_arc(context->world);
        vec2s at;
        if (!marker_place(context->lens, place, &at)) {
            continue;
        }
        draw_halo(context, grip, at, GRIP_RADIUS);
        canvas_square(context->canvas, at, GRIP_RADIUS, is_chosen ? COLOR_TEXT : COLOR_MUTED);
        canvas_square(context->canvas, at, GRIP_RADIUS - 1.8f,
                      is_chosen ? COLOR_CHOSEN : COLOR_WATER);
        if (same_thing(grip, context->world->hovered)) {
            const keel_mount *gun = gun_of(context->world, i / GRIPS_PER_ARC);
            label_traveller(context, place, 12, RANK_URGENT, COLOR_TEXT,
                            i % GRIPS_PER_ARC == GRIP_RANGE
                                ? phrase("range %s m", figure(gun->range).text)
                                : phrase("arc %.0f° about %.0f°", gun->arc, gun->bearing));
        }
    }
}

/* ---- Arcs and blind water ---- */

/* Well apart from the tint of a lit left arc, which is a dull purple too. */
#define COLOR_BLIND HEX(0x402A66)

/* With land, each segment of a rim is asked about by this many rays, about two points apart. */
enum { RAYS_PER_SEGMENT = 16 };

/* About a mount's bearing, in degrees and metres. */
struct sector {
    size_t mount;
    double arc, nearest, farthest;
    int segments; /* an even number, since it is filled as two convex halves */
    bool has_rim; /* in sight */
};

static struct sector sector_of(const struct draw_context *context, size_t mount, double arc,
                               double nearest, double range) {
    const float sight = out_of_sight(context->lens, arc_point(context->world, mount, 0, 0));
    const double farthest = fmin(range, sight);
    /* A rim may pass close to the eye, where it is larger than at the gun. */
    const double closeness = 1 + 3 * context->lens->camera.perspective;
    const int in_circle = pen_circle_segments(context->pen, context->lens->camera.focus,
                                              (float)(closeness * farthest));
    return (struct sector){mount,
                           arc,
                           fmin(nearest, farthest),
                           farthest,
                           2 * (int)fmax(ceil(in_circle * arc / 720), 1),
                           range < sight};
}

static struct sector arc_of(const struct draw_context *context, size_t mount) {
    const keel_mount *gun = gun_of(context->world, mount);
    return sector_of(context, mount, gun->arc, gun->min_range, gun->range);
}

/* `along` is counted in segments, from the left edge. */
static vec3s sector_point(const struct draw_context *context, const struct sector *sector,
                          double along, double distance) {
    return arc_point(context->world, sector->mount, sector->arc * (along / sector->segments - 0.5),
                     distance);
}

/* Opaque, which costs far less than blending. Port's is chosen by eye, since a little vermilion
 * mixed into this blue makes grey. */
static SDL_Color tint_of(const struct draw_context *context, keel_side side) {
    if (shown(context->world, SHOW_SIDES)) {
        return color_mix(side_water_color(side), side_color(side), 0.07f);
    }
    return side == KEEL_LEFT ? HEX(0x22212F) : side == KEEL_RIGHT ? HEX(0x0C2A37) : HEX(0x172C3C);
}

static void fill_wedge(const struct draw_context *context, const struct sector *sector, double from,
                       double to, double first_reach, double last_reach, SDL_Color color) {
    const vec3s corners[] = {
        sector_point(context, sector, from, fmin(sector->nearest, first_reach)),
        sector_point(context, sector, from, first_reach),
        sector_point(context, sector, to, last_reach),
        sector_point(context, sector, to, fmin(sector->nearest, last_reach))};
    pen_fill(context->pen, corners, sector->nearest > 0 ? 4 : 3, color);
}

/* As far as keel says that a shell gets. Rays whose reach changes evenly are one wedge. False,
 * with nothing drawn, if no land is in the way. */
static bool fill_to_land(const struct draw_context *context, const struct sector *sector,
                         int segment, SDL_Color color) {
    const double uneven = 0.03 * context->lens->camera.span / context->lens->viewport.h;
    const vec3s gun = sector_point(context, sector, 0, 0);
    const vec3s left = sector_point(context, sector, segment, sector->farthest);
    const vec3s right = sector_point(context, sector, segment + 1, sector->farthest);
    const double step = 1.0 / RAYS_PER_SEGMENT;
    double reach[RAYS_PER_SEGMENT + 1];
    bool is_hidden = false;
    for (int i = 0; i <= RAYS_PER_SEGMENT; i++) {
        const vec3s aim = glms_vec3_lerp(left, right, (float)(i * step));
        reach[i] = fmin(sector->farthest,
                        keel_land_reach(context->world->planned->land,
                                        context->gunner->motion.pose.position, gun, aim));
        is_hidden |= reach[i] < sector->farthest;
    }
    for (int first = 0, i = 1; is_hidden && i <= RAYS_PER_SEGMENT; i++) {
        if (i == RAYS_PER_SEGMENT || fabs(reach[i - 1] - 2 * reach[i] + reach[i + 1]) > uneven) {
            fill_wedge(context, sector, segment + first * step, segment + i * step, reach[first],
                       reach[i], color);
            first = i;
        }
    }
    return is_hidden;
}

/* Clear segments in a row are one polygon, which is far cheaper than wedges; unless it is hollow.
 */
static void fill_sector(const struct draw_context *context, struct sector sector, bool land_hides,
                        SDL_Color color) {
    vec3s corners[MAX_PEN_CORNERS] = {sector_point(context, &sector, 0, 0)};
    for (int i = 0, count = 1; i <= sector.segments; i++) {
        const bool is_last = i == sector.segments;
        const bool is_hidden = !is_last && land_hides && fill_to_land(context, &sector, i, color);
        corners[count++] = sector_point(context, &sector, i, sector.farthest);
        if (sector.nearest > 0 && !is_hidden && !is_last) {
            fill_wedge(context, &sector, i, i + 1, sector.farthest, sector.farthest, color);
        }
        if (is_hidden || is_last || i == sector.segments / 2) {
            pen_fill(context->pen, corners, sector.nearest > 0 ? 0 : count, color);
            corners[1] = corners[count - 1];
            count = is_hidden ? 1 : 2;
        }
    }
}

static void draw_rim(const struct draw_context *context, const struct sector *sector,
                     double distance, SDL_Color color) {
    struct world_trail line = pen_trail(context->pen, 2.2f, color);
    for (int i = 0; distance > 0 && i <= sector->segments; i++) {
        pen_trail_to(&line, sector_point(context, sector, i, distance));
    }
    pen_trail_end(&line);
}

static void draw_edges(const struct draw_context *context, size_t mount) {
    const struct gun_look look = gun_look_of(context->world, context->world->gunner, mount);
    const struct sector sector = arc_of(context, mount);
    const float idle = has_target(context) && look.mount.is_broadside ? 0.15f : 0.3f;
    const SDL_Color edge = (int)mount == chosen_arc(context->world)
                               ? faded(COLOR_TEXT, 0.7f)
                               : faded(look.color, look.is_lit ? 0.5f : idle);
    for (int i = 0; sector.arc < 360 && i <= sector.segments; i += sector.segments) {
        pen_line(context->pen, sector_point(context, &sector, i, sector.nearest),
                 sector_point(context, &sector, i, sector.farthest), 1.6f, edge);
    }
    draw_rim(context, &sector, sector.nearest, edge);
    draw_rim(context, &sector, sector.has_rim ? sector.farthest : 0, edge);
}

void draw_arcs(const struct draw_context *context) {
    for (size_t i = 0; i < context->gunner->mount_count; i++) {
        if (gun_look_of(context->world, context->world->gunner, i).is_lit) {
            fill_sector(context, arc_of(context, i), shown(context->world, SHOW_BLIND),
                        tint_of(context, context->gunner->side));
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
        longest =
            gun_of(context->world, i)->range > gun_of(context->world, longest)->range ? i : longest;
    }
    /* A little short, so that no sliver is left between two polygons of one circle. */
    const struct sector reach =
        sector_of(context, longest, 360, 0, 0.995 * gun_of(context->world, longest)->range);
    fill_sector(context, reach, false, COLOR_BLIND);
    /* A fill's edge is hard, and a line's is smooth. */
    draw_rim(context, &reach, reach.has_rim ? reach.farthest : 0, COLOR_WATER);
    for (size_t i = 0; i < count; i++) {
        fill_sector(context, arc_of(context, i), true, COLOR_WATER);
    }
    const double degrees = round(blind_degrees(gun_of(context->world, 0), count));
    labels_add_legend(
        context->labels, COLOR_FAULT,
        phrase("Purple water: no mount can hit it%s",
               degrees > 0 ? phrase(". %.0f° are outside every arc", degrees).text : ""));
}
