/* Flash and smoke at the muzzles. Each is a function of its salvo's age, so seeking replays it. */
#include "gun_model.h"
#include "layers.h"

static const float FLASH_SECONDS = 0.2f;
static const float SMOKE_SECONDS = 1.3f;

/* With a very short reload, only this many of the latest salvos smoke. */
enum { MAX_SMOKING = 8 };

/* The directions are a hull long. */
struct muzzle {
    vec3s at, outward, across;
    float points_per_hull;
};

static int muzzles_of(const struct draw_context *context, const struct salvo *salvo, keel_pose hull,
                      struct muzzle muzzles[GUNS_PER_SIDE]) {
    const float length = unit_drawn_length(context->scene, salvo->unit, context->hull);
    const struct ship_axes axes = ship_axes_of(hull, length);
    struct barrel barrels[GUNS_PER_SIDE];
    const int count =
        barrels_of(&axes, &context->world->planned->units[salvo->unit]->mounts[salvo->mount],
                   salvo->off_bearing, barrels);
    for (int i = 0; i < count; i++) {
        const vec3s way = barrels[i].way;
        muzzles[i] = (struct muzzle){xyz_step(barrels[i].breech, way, barrels[i].length), way,
                                     glms_vec3_scale(starboard_of(way), length),
                                     length * lens_zoom_at(context->lens, hull.position)};
    }
    return count;
}

static void draw_flash(const struct draw_context *context, const struct muzzle *muzzle,
                       float life) {
    const float length = 0.1f + 0.2f * sqrtf(life);
    const vec3s widest = xyz_step(muzzle->at, muzzle->outward, length * 0.35f);
    pen_glow(context->pen, widest, 0.2f * muzzle->points_per_hull, faded(COLOR_FLAME, 0.6f * life));
    for (int core = 0; core < 2; core++) {
        const float width = (core ? 0.02f : 0.045f) * (0.5f + life / 2);
        pen_polygon(context->pen,
                    (vec3s[]){muzzle->at, xyz_step(widest, muzzle->across, width),
                              xyz_step(muzzle->at, muzzle->outward, length * (core ? 0.65f : 1)),
                              xyz_step(widest, muzzle->across, -width)},
                    4, faded(core ? COLOR_SPARK : COLOR_FLAME, 2.5f * life));
    }
}

static void draw_smoke(const struct draw_context *context, const struct muzzle *muzzle, float age) {
    vec3s center = xyz_step(muzzle->at, muzzle->outward, 0.1f + 0.3f * sqrtf(age));
    center.y += 0.12f * age * context->hull;
    pen_glow(context->pen, center, (0.08f + 0.2f * sqrtf(age)) * muzzle->points_per_hull,
             faded(HEX(0xC5CED6), 0.26f * fminf(age * 10, 1) * (1 - age) * (1 - age)));
}

static bool has_fired_since(const struct moment *moment, size_t shell) {
    const struct salvo *salvo = &moment->shells[shell].salvo;
    bool has_fired = false;
    for (size_t i = 0; i < shell; i++) {
        has_fired |= moment->shells[i].salvo.unit == salvo->unit &&
                     moment->shells[i].salvo.mount == salvo->mount;
    }
    return has_fired;
}

void draw_gunfire(const struct draw_context *context) {
    const struct moment *moment = context->moment;
    for (size_t i = 0; i < moment->shell_count && i < MAX_SMOKING; i++) {
        const struct salvo *salvo = &moment->shells[i].salvo;
        const float age = (float)moment->shells[i].age;
        struct muzzle muzzles[GUNS_PER_SIDE];
        int count = age < SMOKE_SECONDS ? muzzles_of(context, salvo, salvo->hull, muzzles) : 0;
        for (int gun = 0; gun < count; gun++) {
            draw_smoke(context, &muzzles[gun], age / SMOKE_SECONDS);
        }
        /* The flash stays on the muzzle as the ship moves on. */
        count = age < FLASH_SECONDS && !has_fired_since(moment, i)
                    ? muzzles_of(context, salvo, moment_pose(moment, salvo->unit), muzzles)
                    : 0;
        for (int gun = 0; gun < count; gun++) {
            draw_flash(context, &muzzles[gun], 1 - age / FLASH_SECONDS);
        }
    }
}
