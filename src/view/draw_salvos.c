/* Flash, smoke, shot and splash. Each is a function of its salvo's age, so scrubbing replays it. */
#include "draw.h"

static const float FLASH_SECONDS = 0.2f;
static const float SMOKE_SECONDS = 1.3f;
static const float SPLASH_SECONDS = 0.7f;
static const float SHORTEST_FLIGHT = 0.3f;
static const float LONGEST_FLIGHT = 1.1f;
static const float HULLS_PER_SECOND = 8;

/* With a very short reload, only this many of the latest salvos smoke. */
enum { MOST_SMOKING = 6 };

#define COLOR_FLAME HEX(0xFFD873)
#define COLOR_SPARK HEX(0xFFF7DE)

struct shot {
    const struct frame *frame;
    vec3s muzzle, outward, landing;
    float points_per_hull;
};

static void draw_flash(const struct shot *shot, const struct ship_axes *now, vec3s muzzle,
                       float life) {
    const float length = 0.1f + 0.2f * sqrtf(life);
    const vec3s widest = xyz_step(muzzle, shot->outward, length * 0.35f);
    pen_glow(shot->frame->pen, widest, 0.2f * shot->points_per_hull,
             faded(COLOR_FLAME, 0.6f * life));
    for (int core = 0; core < 2; core++) {
        const float width = (core ? 0.02f : 0.045f) * (0.5f + life / 2);
        pen_polygon(shot->frame->pen,
                    (vec3s[]){muzzle, xyz_step(widest, now->forward, width),
                              xyz_step(muzzle, shot->outward, length * (core ? 0.65f : 1)),
                              xyz_step(widest, now->forward, -width)},
                    4, faded(core ? COLOR_SPARK : COLOR_FLAME, 2.5f * life));
    }
}

static void draw_smoke(const struct shot *shot, float age) {
    vec3s center = xyz_step(shot->muzzle, shot->outward, 0.1f + 0.3f * sqrtf(age));
    center.y += 0.12f * age * shot->frame->hull;
    pen_glow(shot->frame->pen, center, (0.08f + 0.2f * sqrtf(age)) * shot->points_per_hull,
             faded(HEX(0xC5CED6), 0.34f * fminf(age * 10, 1) * (1 - age) * (1 - age)));
}

static vec3s in_flight(const struct shot *shot, float share) {
    const vec3s way = glms_vec3_sub(shot->landing, shot->muzzle);
    vec3s point = xyz_step(shot->muzzle, way, share);
    point.y += 0.4f * share * (1 - share) * hypotf(way.x, way.z);
    return point;
}

static void draw_ball(const struct shot *shot, float share) {
    const struct pen *pen = shot->frame->pen;
    const vec3s ball = in_flight(shot, share);
    pen_fading_line(pen, ball, in_flight(shot, fmaxf(share - 0.16f, 0)), 2,
                    faded(COLOR_FLAME, 0.7f));
    pen_glow(pen, ball, 8, faded(COLOR_FLAME, 0.5f));
    pen_dot(pen, ball, 2.6f, COLOR_SPARK);
}

static void draw_splash(const struct shot *shot, float age, bool with_ring) {
    const struct frame *frame = shot->frame;
    const float points_per_hull = frame->hull * lens_zoom_at(&frame->pen->lens, shot->landing);
    const float life = (1 - age) * (1 - age);
    pen_glow(frame->pen, shot->landing, (0.12f + 0.2f * age) * points_per_hull,
             faded(color_mix(COLOR_FLAME, COLOR_FOAM, 2 * age), 0.8f * life * life));
    if (with_ring) {
        pen_circle(frame->pen, shot->landing, (0.04f + 0.3f * sqrtf(age)) * frame->hull, 1.4f,
                   faded(COLOR_FOAM, 0.7f * life));
    }
}

static void draw_salvo(const struct frame *frame, const struct salvo *salvo, float age,
                       uint64_t rank) {
    const struct ship_axes then = ship_axes_of(salvo->ship, frame->hull);
    const struct ship_axes now = ship_axes_of(frame->world.voyage->ship, frame->hull);
    const vec3s way = glms_vec3_sub(salvo->aimed_at, salvo->ship.position);
    const float flight = glm_clamp(hypotf(way.x, way.z) / frame->hull / HULLS_PER_SECOND,
                                   SHORTEST_FLIGHT, LONGEST_FLIGHT);
    const float outward = salvo->side == KEEL_RIGHT ? 1 : -1;
    const bool latest = frame->world.voyage->last_fired[battery_index(salvo->side)] == salvo->tick;
    for (int gun = 0; gun < GUNS_PER_SIDE; gun++) {
        const float angle = 2.4f * (float)(gun + (int)(salvo->tick % 7));
        struct shot shot = {
            frame, ship_muzzle(&then, salvo->side, gun), glms_vec3_scale(then.right, outward),
            xyz_step(salvo->aimed_at, (vec3s){{cosf(angle), 0, sinf(angle)}}, 0.08f * frame->hull),
            frame->hull * lens_zoom_at(&frame->pen->lens, salvo->ship.position)};
        const float own_flight = flight * (1 + 0.05f * (float)(gun * 3 % GUNS_PER_SIDE));
        if (age < SMOKE_SECONDS && rank < MOST_SMOKING) {
            draw_smoke(&shot, age / SMOKE_SECONDS);
        }
        if (age < own_flight) {
            draw_ball(&shot, age / own_flight);
        } else if (age < own_flight + SPLASH_SECONDS) {
            draw_splash(&shot, (age - own_flight) / SPLASH_SECONDS, rank < MOST_SMOKING);
        }
        /* The flash stays on the muzzle as the ship moves on. */
        if (age < FLASH_SECONDS && latest) {
            shot.outward = glms_vec3_scale(now.right, outward);
            draw_flash(&shot, &now, ship_muzzle(&now, salvo->side, gun), 1 - age / FLASH_SECONDS);
        }
    }
}

void draw_salvos(const struct frame *frame) {
    const struct voyage *voyage = frame->world.voyage;
    for (uint64_t rank = 0; voyage_salvo(voyage, rank); rank++) {
        const struct salvo *salvo = voyage_salvo(voyage, rank);
        const float age = (float)(voyage->tick - salvo->tick) / TICKS_PER_SECOND;
        if (age > 1.2f * LONGEST_FLIGHT + SPLASH_SECONDS) {
            return;
        }
        draw_salvo(frame, salvo, age, rank);
    }
}
