#include "gun_model.h"

/* For one that bears on a target dead ahead or astern, which has no side. */
#define COLOR_ON_LINE HEX(0xF4EBD0)

/* A battery's guns turn less than its arc, or they would lie along the rail. In degrees. */
static const double WIDEST_BATTERY_TRAINING = 40;

struct gun_look broadside_look(keel_side side, keel_side lit) {
    return (struct gun_look){keel_mount_broadside(side), .is_lit = lit == side,
                             .color = lit == side ? side_color(side) : COLOR_IDLE};
}

static float recoil_of(const struct moment *moment, int unit, size_t mount) {
    for (size_t i = 0; i < moment->shell_count; i++) {
        const struct shell *shell = &moment->shells[i];
        if (shell->salvo.unit == unit && shell->salvo.mount == (int)mount) {
            return fminf((float)shell->age / 0.05f, fmaxf(1 - (float)shell->age / 0.45f, 0));
        }
    }
    return 0;
}

/* A broadside is lit by the side alone, since that is what it is there to show. */
struct gun_look gun_look_of(const struct world *world, int unit, size_t mount) {
    const keel_mount *gun = &world->planned->units[unit]->mounts[mount];
    const struct mount_moment *now = &world->moment->units[unit].mounts[mount];
    const keel_side side = world->moment->units[unit].side;
    const bool is_lit =
        gun->is_broadside ? side == (gun->bearing < 0 ? KEEL_LEFT : KEEL_RIGHT) : mount_bears(now);
    return (struct gun_look){*gun, now->shot.off_bearing, recoil_of(world->moment, unit, mount),
                             is_lit,
                             !is_lit                ? COLOR_IDLE
                             : side == KEEL_ON_LINE ? COLOR_ON_LINE
                                                    : side_color(side)};
}

bool is_drawn_as_battery(const keel_mount *mount) {
    return fabs(mount->bearing) == 90 && mount->arc <= 180 && mount->right == 0 &&
           mount->forward == 0;
}

static vec3s way_of(const struct ship_axes *axes, double degrees) {
    const float angle = glm_rad((float)fmod(degrees, 360));
    return xyz_step(glms_vec3_scale(axes->forward, cosf(angle)), axes->right, sinf(angle));
}

int barrels_of(const struct ship_axes *axes, const keel_mount *mount, double off_bearing,
               struct barrel barrels[GUNS_PER_SIDE]) {
    const bool is_battery = is_drawn_as_battery(mount);
    const double widest = mount->is_broadside ? 0
                          : is_battery        ? fmin(mount->arc / 2, WIDEST_BATTERY_TRAINING)
                                              : mount->arc / 2;
    const vec3s way =
        way_of(axes, fmod(mount->bearing, 360) + SDL_clamp(off_bearing, -widest, widest));
    for (int gun = 0; is_battery && gun < GUNS_PER_SIDE; gun++) {
        const float out = mount->bearing > 0 ? 0.11f : -0.11f;
        barrels[gun] = (struct barrel){aboard(axes, -0.28f + 0.16f * (float)gun, out, DECK + 0.02f),
                                       way, 0.125f};
    }
    if (is_battery) {
        return GUNS_PER_SIDE;
    }
    /* One with no offset stands towards its own bearing, so that several are seen apart. */
    const float angle = glm_rad((float)fmod(mount->bearing, 360));
    const bool is_central = mount->right == 0 && mount->forward == 0;
    const float reach = is_central && mount->arc < 360 ? 1 : 0;
    const float forward = (float)(mount->forward / HULL_LENGTH) + reach * 0.38f * cosf(angle);
    const float right = (float)(mount->right / HULL_LENGTH) + reach * 0.11f * sinf(angle);
    barrels[0] = (struct barrel){aboard(axes, glm_clamp(forward, -0.46f, 0.44f),
                                        glm_clamp(right, -0.14f, 0.14f), DECK + 0.04f),
                                 way, 0.2f};
    return 1;
}

/* A barrel is round, so it is as thick from every side, and is drawn on the screen. */
static void draw_barrel(const struct pen *pen, vec3s breech, vec3s muzzle, float radius,
                        SDL_Color color) {
    struct canvas *canvas = pen->canvas;
    vec2s rear;
    vec2s front;
    if (!lens_project(&pen->lens, breech, &rear) || !lens_project(&pen->lens, muzzle, &front)) {
        return;
    }
    const vec2s along = glms_vec2_normalize(glms_vec2_sub(front, rear));
    const vec2s up = along.x > 0 ? xy(along.y, -along.x) : xy(-along.y, along.x);
    for (int coat = 0; coat < 2; coat++) {
        const float edge = coat == 0 ? 0.8f : 0;
        const SDL_Color paint = coat == 0 ? color_mix(color, COLOR_SHADOW, 0.75f) : color;
        canvas_disc(canvas, rear, radius + edge, paint);
        canvas_disc(canvas, front, 0.8f * radius + edge, paint);
        canvas_polygon(canvas,
                       (vec2s[]){xy_step(rear, up, radius + edge - 0.4f),
                                 xy_step(front, up, 0.62f * radius + edge - 0.2f),
                                 xy_step(front, up, 0.2f - 0.62f * radius - edge),
                                 xy_step(rear, up, 0.4f - radius - edge)},
                       4, paint);
    }
    canvas_line(canvas, xy_step(rear, up, 0.5f * radius), xy_step(front, up, 0.3f * radius),
                0.3f * radius, faded(COLOR_TEXT, 0.35f));
}

void gun_draw(const struct pen *pen, const struct ship_axes *axes, float points_per_hull,
              bool is_plain, const struct gun_look *look) {
    struct barrel barrels[GUNS_PER_SIDE];
    const int count = barrels_of(axes, &look->mount, look->off_bearing, barrels);
    /* Stouter on a small ship, where its colour must still be plain. */
    const float radius = 1.1f + (count == 1 ? 0.022f : 0.018f) * points_per_hull;
    for (int i = 0; look->is_lit && !is_plain && i < count; i++) {
        pen_glow(pen, xyz_step(barrels[i].breech, barrels[i].way, 0.8f * barrels[i].length),
                 0.14f * points_per_hull, faded(look->color, 0.45f));
    }
    if (count == 1) {
        pen_dot(pen, barrels[0].breech, 2.2f * radius, color_mix(look->color, COLOR_SHADOW, 0.75f));
        pen_dot(pen, barrels[0].breech, 2.2f * radius - 1.2f,
                color_mix(look->color, COLOR_SHADOW, 0.3f));
    }
    for (int i = 0; i < count; i++) {
        const vec3s breech = xyz_step(barrels[i].breech, barrels[i].way, -0.04f * look->recoil);
        const vec3s muzzle = xyz_step(breech, barrels[i].way, barrels[i].length);
        if (is_plain) {
            pen_line(pen, breech, muzzle, 1.8f * radius,
                     color_mix(look->color, COLOR_TEXT, look->is_lit ? 0.15f : 0));
        } else {
            draw_barrel(pen, breech, muzzle, radius, look->color);
        }
    }
}
