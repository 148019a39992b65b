/* The ship: one small model for every view, painted back to front. Lengths are in hulls. */
#include "draw.h"

/* Half the hull's outline from stern to bow: how far forward, and how far out. */
static const vec2s PROFILE[] = {{{-0.50f, 0.085f}}, {{-0.40f, 0.122f}}, {{-0.22f, 0.148f}},
                                {{0.02f, 0.152f}},  {{0.20f, 0.132f}},  {{0.33f, 0.092f}},
                                {{0.43f, 0.044f}},  {{0.50f, 0.0f}}};

enum { STATIONS = COUNT_OF(PROFILE), OUTLINE = 2 * STATIONS - 1, SAIL_PANELS = 4, SAIL_ROWS = 3 };

static const float DECK = 0.085f;

struct mast {
    float forward, height, yard;
};

static const struct mast MASTS[] = {{-0.22f, 0.6f, 0.15f}, {0.1f, 0.7f, 0.165f}};

struct model {
    const struct pen *pen;
    struct ship_axes axes;
    float points_per_hull;
};

struct ship_axes ship_axes_of(keel_pose pose, float hull) {
    const vec3s right = starboard_of(pose.heading);
    return (struct ship_axes){pose.position, glms_vec3_scale(pose.heading, hull),
                              glms_vec3_scale(right, hull),
                              glms_vec3_scale(glms_vec3_cross(pose.heading, right), hull)};
}

static vec3s aboard(const struct ship_axes *axes, float forward, float right, float up) {
    return xyz_step(xyz_step(xyz_step(axes->origin, axes->forward, forward), axes->right, right),
                    axes->up, up);
}

static vec3s along_gun(const struct ship_axes *axes, keel_side side, int gun, float out) {
    return aboard(axes, -0.28f + 0.16f * (float)gun, side == KEEL_RIGHT ? out : -out, DECK + 0.02f);
}

vec3s ship_muzzle(const struct ship_axes *axes, keel_side side, int gun) {
    return along_gun(axes, side, gun, 0.235f);
}

/* Up the starboard side and back down the port. */
static void outline_at(const struct ship_axes *axes, float length, float beam, float up,
                       vec3s points[OUTLINE]) {
    for (int i = 0; i < OUTLINE; i++) {
        const vec2s station = PROFILE[i < STATIONS ? i : OUTLINE - 1 - i];
        points[i] = aboard(axes, station.x * length, station.y * (i < STATIONS ? beam : -beam), up);
    }
}

static double depth_of(const struct model *model, vec3s point) {
    return lens_clip(&model->pen->lens, point).w;
}

static void draw_spar(const struct model *model, vec3s from, vec3s to, float width,
                      SDL_Color color) {
    pen_line(model->pen, from, to, width * model->points_per_hull, color);
}

static void draw_hull(const struct model *model) {
    const struct ship_axes *axes = &model->axes;
    vec3s waterline[OUTLINE];
    vec3s rail[OUTLINE];
    outline_at(axes, 1.05f, 1.3f, 0, waterline);
    pen_polygon(model->pen, waterline, OUTLINE, faded(COLOR_SHADOW, 0.4f));
    outline_at(axes, 0.9f, 0.84f, 0, waterline);
    outline_at(axes, 1, 1, DECK, rail);
    for (int i = 0; i < OUTLINE; i++) {
        const int next = (i + 1) % OUTLINE;
        const struct screen_polygon face = pen_clip(
            model->pen, (vec3s[]){waterline[i], waterline[next], rail[next], rail[i]}, NULL, 4);
        if (face.count >= 3 &&
            glms_vec2_cross(glms_vec2_sub(face.corners[1], face.corners[0]),
                            glms_vec2_sub(face.corners[2], face.corners[0])) < 0) {
            const float light = next == 0 ? 0.15f : 0.5f + PROFILE[i % STATIONS].y * 3;
            canvas_polygon(model->pen->canvas, face.corners, face.count,
                           color_mix(HEX(0x2E2119), HEX(0x5C4433), light));
        }
    }
    pen_polygon(model->pen, rail, OUTLINE, HEX(0x4A3628));
    outline_at(axes, 0.94f, 0.84f, DECK, rail);
    pen_polygon(model->pen, rail, OUTLINE, HEX(0xBFA381));
    for (int plank = -2; plank <= 2; plank++) {
        const float out = 0.04f * (float)plank;
        draw_spar(model, aboard(axes, -0.36f, out, DECK),
                  aboard(axes, 0.43f - 1.7f * fabsf(out), out, DECK), 0.004f, HEX(0x937A5C));
    }
    pen_polygon(model->pen,
                (vec3s[]){aboard(axes, -0.47f, -0.07f, DECK), aboard(axes, -0.47f, 0.07f, DECK),
                          aboard(axes, -0.36f, 0.104f, DECK), aboard(axes, -0.36f, -0.104f, DECK)},
                4, HEX(0x8A6F52));
    draw_spar(model, aboard(axes, 0.4f, 0, DECK), aboard(axes, 0.66f, 0, DECK + 0.06f), 0.018f,
              HEX(0xBFA381));
}

/* A barrel is round, so it is as thick from every side, and is drawn on the screen. */
static void draw_gun(const struct model *model, vec3s breech, vec3s muzzle, SDL_Color color) {
    struct canvas *canvas = model->pen->canvas;
    vec2s rear;
    vec2s front;
    if (!lens_project(&model->pen->lens, breech, &rear) ||
        !lens_project(&model->pen->lens, muzzle, &front)) {
        return;
    }
    /* Stouter on a small ship, where its colour must still be plain. */
    const float radius = 1.1f + 0.018f * model->points_per_hull;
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

/* `recoil` runs from 1 at the salvo to 0 when the guns have run out again. */
static void draw_battery(const struct model *model, keel_side side, bool lit, float recoil) {
    const struct ship_axes *axes = &model->axes;
    const SDL_Color color = lit ? side_color(side) : COLOR_IDLE;
    vec3s rail[OUTLINE];
    outline_at(axes, 0.97f, 0.93f, DECK, rail);
    pen_polyline(model->pen, rail + (side == KEEL_RIGHT ? 0 : STATIONS - 1), STATIONS,
                 0.9f + 0.014f * model->points_per_hull, color);
    const float back = 0.04f * recoil;
    for (int gun = 0; gun < GUNS_PER_SIDE; gun++) {
        if (lit) {
            pen_glow(model->pen, along_gun(axes, side, gun, 0.21f), 0.14f * model->points_per_hull,
                     faded(color, 0.45f));
        }
    }
    for (int gun = 0; gun < GUNS_PER_SIDE; gun++) {
        draw_gun(model, along_gun(axes, side, gun, 0.11f - back),
                 along_gun(axes, side, gun, 0.235f - back), color);
    }
}

/* `across` runs from -1 to 1, and `down` from 0 at the yard to 1 at the foot. */
static vec3s on_sail(const struct model *model, const struct mast *mast, float across, float down) {
    const float belly = (1 - 0.7f * across * across) * 0.15f * sinf(down * 2.1f);
    return aboard(&model->axes, mast->forward + 0.012f + belly,
                  across * mast->yard * (1 + 0.12f * down), mast->height * (0.88f - 0.5f * down));
}

static void draw_sail(const struct model *model, const struct mast *mast) {
    for (int row = SAIL_ROWS - 1; row >= 0; row--) {
        for (int panel = 0; panel < SAIL_PANELS; panel++) {
            const float left = 2 * (float)panel / SAIL_PANELS - 1;
            const float right = left + 2.0f / SAIL_PANELS;
            const float top = (float)row / SAIL_ROWS;
            const float bottom = top + 1.0f / SAIL_ROWS;
            pen_polygon(
                model->pen,
                (vec3s[]){on_sail(model, mast, left, top), on_sail(model, mast, right, top),
                          on_sail(model, mast, right, bottom), on_sail(model, mast, left, bottom)},
                4, color_mix(HEX(0xFFFCF3), HEX(0xC9C4B8), 0.25f + 0.22f * left + 0.4f * top));
        }
    }
}

static void draw_mast(const struct model *model, const struct mast *mast, float seconds) {
    const struct ship_axes *axes = &model->axes;
    const vec3s top = aboard(axes, mast->forward, 0, mast->height);
    const bool from_ahead = depth_of(model, xyz_step(top, axes->forward, 1)) < depth_of(model, top);
    if (!from_ahead) {
        draw_sail(model, mast);
    }
    draw_spar(model, aboard(axes, mast->forward, 0, DECK), top, 0.018f, HEX(0x5C4433));
    if (from_ahead) {
        draw_sail(model, mast);
    }
    draw_spar(model, on_sail(model, mast, -1.1f, 0), on_sail(model, mast, 1.1f, 0), 0.016f,
              HEX(0x5C4433));
    const float flutter = 0.025f * sinf(seconds * 2 * GLM_PIf + 9 * mast->forward);
    pen_polygon(model->pen,
                (vec3s[]){top, aboard(axes, mast->forward, 0.012f, mast->height - 0.05f),
                          aboard(axes, mast->forward + 0.13f, flutter, mast->height - 0.02f)},
                3, COLOR_ROUTE);
}

static float recoil_of(const struct voyage *voyage, keel_side side) {
    const int64_t fired = voyage->last_fired[battery_index(side)];
    const float age = (float)(voyage->tick - fired) / TICKS_PER_SECOND;
    return fired < 0 ? 0 : fminf(age / 0.05f, fmaxf(1 - age / 0.45f, 0));
}

void draw_ship(const struct frame *frame) {
    const struct voyage *voyage = frame->world.voyage;
    const struct lens *lens = &frame->pen->lens;
    const float points_per_hull = frame->hull * lens_zoom_at(lens, voyage->ship.position);
    const struct model model = {frame->pen, ship_axes_of(voyage->ship, frame->hull),
                                fminf(points_per_hull, lens->viewport.h)};
    const vec3s center = voyage->ship.position;
    draw_hull(&model);

    const double depth = depth_of(&model, center);
    const bool starboard_is_far = depth_of(&model, aboard(&model.axes, 0, 1, 0)) > depth;
    const bool bow_is_far = depth_of(&model, aboard(&model.axes, 1, 0, 0)) > depth;
    for (int turn = 0; turn < 2; turn++) {
        const keel_side side = (turn == 0) == starboard_is_far ? KEEL_RIGHT : KEEL_LEFT;
        draw_battery(&model, side, voyage->aim.side == side, recoil_of(voyage, side));
    }
    for (int turn = 0; turn < 2; turn++) {
        draw_mast(&model, &MASTS[(turn == 0) == bow_is_far],
                  (float)(voyage->tick % TICKS_PER_SECOND) / TICKS_PER_SECOND);
    }

    const vec3s extremes[] = {aboard(&model.axes, -0.3f, 0, 0), center,
                              aboard(&model.axes, 0.3f, 0, 0), aboard(&model.axes, 0, 0, 0.45f)};
    for (size_t i = 0; i < COUNT_OF(extremes); i++) {
        vec2s at;
        if (lens_project(lens, extremes[i], &at)) {
            labels_avoid(frame->labels, rect_around(at, 0.27f * model.points_per_hull));
        }
    }
}

void draw_ship_outline(const struct frame *frame, keel_pose pose, SDL_Color color) {
    const struct ship_axes axes = ship_axes_of(pose, frame->hull);
    vec3s rail[OUTLINE + 1];
    outline_at(&axes, 1, 1, 0, rail);
    rail[OUTLINE] = rail[0];
    pen_polygon(frame->pen, rail, OUTLINE, faded(color, 0.2f));
    pen_polyline(frame->pen, rail, OUTLINE + 1, 1.5f, color);
}
