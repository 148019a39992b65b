/* Flash and smoke at the muzzles. Each is a function of its salvo's age, so seeking replays it. */
#include "layers.h"
#include "ship_model.h"

static const float FLASH_SECONDS = 0.2f;
static const float SMOKE_SECONDS = 1.3f;

/* With a very short reload, only this many of the latest salvos smoke. */
enum { MAX_SMOKING = 6 };

/* The directions are a hull long. */
struct muzzle {
    vec3s at, outward, forward;
    float points_per_hull;
};

static struct muzzle muzzle_of(const struct draw_context *context, keel_pose ship, keel_side side,
                               int gun) {
    const struct ship_axes axes = ship_axes_of(ship, context->hull);
    return (struct muzzle){ship_muzzle(&axes, side, gun),
                           glms_vec3_scale(axes.right, side == KEEL_RIGHT ? 1 : -1), axes.forward,
                           context->hull * lens_zoom_at(context->lens, ship.position)};
}

static void draw_flash(const struct draw_context *context, const struct muzzle *muzzle,
                       float life) {
    const float length = 0.1f + 0.2f * sqrtf(life);
    const vec3s widest = xyz_step(muzzle->at, muzzle->outward, length * 0.35f);
    pen_glow(context->pen, widest, 0.2f * muzzle->points_per_hull, faded(COLOR_FLAME, 0.6f * life));
    for (int core = 0; core < 2; core++) {
        const float width = (core ? 0.02f : 0.045f) * (0.5f + life / 2);
        pen_polygon(context->pen,
                    (vec3s[]){muzzle->at, xyz_step(widest, muzzle->forward, width),
                              xyz_step(muzzle->at, muzzle->outward, length * (core ? 0.65f : 1)),
                              xyz_step(widest, muzzle->forward, -width)},
                    4, faded(core ? COLOR_SPARK : COLOR_FLAME, 2.5f * life));
    }
}

static void draw_smoke(const struct draw_context *context, const struct muzzle *muzzle, float age) {
    vec3s center = xyz_step(muzzle->at, muzzle->outward, 0.1f + 0.3f * sqrtf(age));
    center.y += 0.12f * age * context->hull;
    pen_glow(context->pen, center, (0.08f + 0.2f * sqrtf(age)) * muzzle->points_per_hull,
             faded(HEX(0xC5CED6), 0.26f * fminf(age * 10, 1) * (1 - age) * (1 - age)));
}

void draw_gunfire(const struct draw_context *context) {
    const struct moment *moment = context->moment;
    bool flashed[2] = {false, false};
    for (size_t i = 0; i < moment->shell_count && i < MAX_SMOKING; i++) {
        const struct salvo *salvo = &moment->shells[i].salvo;
        const float age = (float)moment->shells[i].age;
        for (int gun = 0; gun < GUNS_PER_SIDE && age < SMOKE_SECONDS; gun++) {
            const struct muzzle then = muzzle_of(context, salvo->ship, salvo->side, gun);
            draw_smoke(context, &then, age / SMOKE_SECONDS);
            /* The flash stays on the muzzle as the ship moves on. */
            if (age < FLASH_SECONDS && !flashed[battery_index(salvo->side)]) {
                const struct muzzle now = muzzle_of(context, moment->ship.pose, salvo->side, gun);
                draw_flash(context, &now, 1 - age / FLASH_SECONDS);
            }
        }
        flashed[battery_index(salvo->side)] = true;
    }
}
