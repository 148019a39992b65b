#include "arc_grips.h"

#include "layers.h"

vec3s arc_way(const struct world *world, size_t mount, double degrees) {
    const double bearing = fmod(world->planned->units[world->gunner]->mounts[mount].bearing, 360);
    const float angle = glm_rad((float)(bearing + degrees));
    const vec3s starboard = starboard_of(world->moment->units[world->gunner].motion.pose.heading);
    const vec3s ahead = {{-starboard.z, 0, starboard.x}};
    return xyz_step(glms_vec3_scale(starboard, sinf(angle)), ahead, cosf(angle));
}

vec3s arc_point(const struct world *world, size_t mount, double degrees, double distance) {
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
    const keel_mount *gun = &world->planned->units[world->gunner]->mounts[mount];
    const int way = (int)(index % GRIPS_PER_ARC) - GRIP_RANGE;
    const double near = fmin(gun->range, 0.36 * lens->camera.span) * (0.6 + 0.05 * (double)mount);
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
    const keel_mount *gun = &world->planned->units[world->gunner]->mounts[mount];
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

static void label_grip(const struct draw_context *context, size_t index, vec3s place) {
    const keel_mount *gun =
        &context->world->planned->units[context->world->gunner]->mounts[index / GRIPS_PER_ARC];
    label_traveller(context, place, 12, RANK_URGENT, COLOR_TEXT,
                    index % GRIPS_PER_ARC == GRIP_RANGE
                        ? phrase("range %s m", figure(gun->range).text)
                        : phrase("arc %.0f° about %.0f°", gun->arc, gun->bearing));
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
            label_grip(context, i, place);
        }
    }
}
