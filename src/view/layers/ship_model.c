/* Painted back to front. Lengths are in hulls. */
#include "ship_model.h"

#include "evidence.h"

/* In radians; and the sideways m/s² that brings three quarters of it. */
static const float MOST_HEEL = 0.26f;
static const float HEELING_ACCELERATION = 4;

static const float DECK = 0.085f;

static vec3s aboard(const struct ship_axes *axes, float forward, float right, float up) {
    return xyz_step(xyz_step(xyz_step(axes->origin, axes->forward, forward), axes->right, right),
                    axes->up, up);
}

/* `heel` is in radians, with the mast to starboard. */
static struct ship_axes ship_axes_of(keel_pose pose, float hull, float heel) {
    const vec3s right = glms_vec3_scale(starboard_of(pose.heading), hull);
    const vec3s up = glms_vec3_cross(pose.heading, right);
    return (struct ship_axes){pose.position, glms_vec3_scale(pose.heading, hull),
                              xyz_step(glms_vec3_scale(right, cosf(heel)), up, -sinf(heel)),
                              xyz_step(glms_vec3_scale(up, cosf(heel)), right, sinf(heel))};
}

/* A hull leans out of its turn; but not from above, where its sides are judged. One that sinks
 * rolls over and dwindles. */
struct ship_axes unit_axes(const struct draw_context *context, int unit, keel_pose pose) {
    const float sunk = sinking_share(context->world->planned, context->moment, unit);
    const float depth = context->lens->camera.perspective;
    const float turning = depth > 0 ? (float)sideways_acceleration(context->moment, unit) : 0;
    struct ship_axes axes = ship_axes_of(
        pose, unit_drawn_length(context->scene, unit, context->hull) * (1 - sunk * sunk * sunk),
        depth * MOST_HEEL * tanhf(turning / HEELING_ACCELERATION) + 1.1f * sunk);
    axes.up = glms_vec3_scale(axes.up, 1 - 0.6f * sunk);
    return axes;
}

/* ---- Guns ---- */

/* For one that bears on a target dead ahead or astern, which has no side. */
#define COLOR_ON_LINE HEX(0xF4EBD0)

/* A battery's guns turn less than its arc, or they would lie along the rail. In degrees. */
static const double WIDEST_BATTERY_TRAINING = 40;

static struct gun_look broadside_look(keel_side side, keel_side lit) {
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

static void gun_draw(const struct pen *pen, const struct ship_axes *axes, float points_per_hull,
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

/* ---- The hull and its rig ---- */

/* Half the hull's outline from stern to bow: how far forward, and how far out. */
static const vec2s PROFILE[] = {{{-0.50f, 0.085f}}, {{-0.40f, 0.122f}}, {{-0.22f, 0.148f}},
                                {{0.02f, 0.152f}},  {{0.20f, 0.132f}},  {{0.33f, 0.092f}},
                                {{0.43f, 0.044f}},  {{0.50f, 0.0f}}};

enum {
    STATIONS = COUNT_OF(PROFILE),
    RAIL_POINTS = 2 * STATIONS - 1,
    SAIL_PANELS = 4,
    SAIL_ROWS = 3
};

/* In points. A smaller hull in a squadron is drawn plainly. */
static const float SMALLEST_DETAILED = 110;

struct mast {
    float forward, height, yard;
};

static const struct mast MASTS[] = {{-0.22f, 0.6f, 0.15f}, {0.1f, 0.7f, 0.165f}};
static const struct mast TARGET_MAST = {-0.08f, 0.74f, 0.27f};

struct livery {
    SDL_Color side, rail, deck, plank, sail, sail_shade, pennant;
};

struct model {
    const struct pen *pen;
    struct ship_axes axes;
    float points_per_hull;
    struct livery livery;
    bool is_plain; /* with no detail that would be a pixel or two */
};

/* Up the starboard side and back down the port. */
static void rail_at(const struct ship_axes *axes, float length, float beam, float up,
                    vec3s points[RAIL_POINTS]) {
    for (int i = 0; i < RAIL_POINTS; i++) {
        const vec2s station = PROFILE[i < STATIONS ? i : RAIL_POINTS - 1 - i];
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
    vec3s waterline[RAIL_POINTS];
    vec3s rail[RAIL_POINTS];
    rail_at(axes, 1.05f, 1.3f, 0, waterline);
    if (!model->is_plain) {
        pen_polygon(model->pen, waterline, RAIL_POINTS, faded(COLOR_SHADOW, 0.4f));
    }
    rail_at(axes, 0.9f, 0.84f, 0, waterline);
    rail_at(axes, 1, 1, DECK, rail);
    for (int i = 0; i < RAIL_POINTS; i++) {
        const int next = (i + 1) % RAIL_POINTS;
        struct screen_polygon face;
        pen_clip(model->pen, (vec3s[]){waterline[i], waterline[next], rail[next], rail[i]}, 4,
                 &face);
        if (face.count >= 3 &&
            glms_vec2_cross(glms_vec2_sub(face.corners[1], face.corners[0]),
                            glms_vec2_sub(face.corners[2], face.corners[0])) < 0) {
            const float light = next == 0 ? 0.15f : 0.5f + PROFILE[i % STATIONS].y * 3;
            canvas_polygon(model->pen->canvas, face.corners, face.count,
                           color_mix(COLOR_SHADOW, model->livery.side, 0.5f + light / 2));
        }
    }
    pen_polygon(model->pen, rail, RAIL_POINTS, model->livery.rail);
    rail_at(axes, 0.94f, 0.84f, DECK, rail);
    pen_polygon(model->pen, rail, RAIL_POINTS, model->livery.deck);
    for (int plank = -2; plank <= 2 && !model->is_plain; plank++) {
        const float out = 0.04f * (float)plank;
        draw_spar(model, aboard(axes, -0.36f, out, DECK),
                  aboard(axes, 0.43f - 1.7f * fabsf(out), out, DECK), 0.004f, model->livery.plank);
    }
    pen_polygon(model->pen,
                (vec3s[]){aboard(axes, -0.47f, -0.07f, DECK), aboard(axes, -0.47f, 0.07f, DECK),
                          aboard(axes, -0.36f, 0.104f, DECK), aboard(axes, -0.36f, -0.104f, DECK)},
                4, model->livery.plank);
    draw_spar(model, aboard(axes, 0.4f, 0, DECK), aboard(axes, 0.66f, 0, DECK + 0.06f), 0.018f,
              model->livery.deck);
}

static void draw_rail_of_battery(const struct model *model, const struct gun_look *look) {
    vec3s rail[RAIL_POINTS];
    rail_at(&model->axes, 0.97f, 0.93f, DECK, rail);
    pen_polyline(model->pen, rail + (look->mount.bearing > 0 ? 0 : STATIONS - 1), STATIONS,
                 0.9f + 0.014f * model->points_per_hull, look->color);
}

/* Those of one kind: the batteries, the far one first, or the single guns. */
static void draw_guns(const struct model *model, const struct gun_look *looks, size_t count,
                      bool batteries) {
    const bool starboard_is_far =
        depth_of(model, aboard(&model->axes, 0, 1, 0)) > depth_of(model, model->axes.origin);
    for (int turn = 0; turn < 2; turn++) {
        for (size_t i = 0; i < count; i++) {
            if (is_drawn_as_battery(&looks[i].mount) != batteries ||
                (looks[i].mount.bearing > 0) != ((turn == 0) == starboard_is_far)) {
                continue;
            }
            if (batteries && (looks[i].is_lit || !model->is_plain)) {
                draw_rail_of_battery(model, &looks[i]);
            }
            gun_draw(model->pen, &model->axes, model->points_per_hull, model->is_plain, &looks[i]);
        }
    }
}

/* `across` runs from -1 to 1, and `down` from 0 at the yard to 1 at the foot. */
static vec3s on_sail(const struct model *model, const struct mast *mast, float across, float down) {
    const float belly = (1 - 0.7f * across * across) * 0.15f * sinf(down * 2.1f);
    return aboard(&model->axes, mast->forward + 0.012f + belly,
                  across * mast->yard * (1 + 0.12f * down), mast->height * (0.88f - 0.5f * down));
}

static void draw_sail(const struct model *model, const struct mast *mast) {
    const int rows = model->is_plain ? 1 : SAIL_ROWS;
    const int panels = model->is_plain ? 3 : SAIL_PANELS;
    for (int row = rows - 1; row >= 0; row--) {
        for (int panel = 0; panel < panels; panel++) {
            const float left = 2 * (float)panel / (float)panels - 1;
            const float right = left + 2 / (float)panels;
            const float top = (float)row / (float)rows;
            const float bottom = top + 1 / (float)rows;
            pen_polygon(model->pen,
                        (vec3s[]){on_sail(model, mast, left, top), on_sail(model, mast, right, top),
                                  on_sail(model, mast, right, bottom),
                                  on_sail(model, mast, left, bottom)},
                        4,
                        color_mix(model->livery.sail, model->livery.sail_shade,
                                  0.25f + 0.22f * left + 0.4f * top));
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
    draw_spar(model, aboard(axes, mast->forward, 0, DECK), top, 0.018f, model->livery.side);
    if (from_ahead) {
        draw_sail(model, mast);
    }
    draw_spar(model, on_sail(model, mast, -1.1f, 0), on_sail(model, mast, 1.1f, 0), 0.016f,
              model->livery.side);
    const float flutter = 0.025f * sinf(seconds * 2 * GLM_PIf + 9 * mast->forward);
    pen_polygon(model->pen,
                (vec3s[]){top, aboard(axes, mast->forward, 0.012f, mast->height - 0.05f),
                          aboard(axes, mast->forward + 0.13f, flutter, mast->height - 0.02f)},
                3, model->livery.pennant);
}

static void keep_labels_off(const struct draw_context *context, const struct model *model) {
    static const vec2s PARTS[] = {{{-0.3f, 0}}, {{0, 0}}, {{0.3f, 0}}, {{0, 0.45f}}};
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
        vec2s at;
        if (lens_project(context->lens, aboard(&model->axes, PARTS[i].x, 0, PARTS[i].y), &at)) {
            labels_avoid(context->labels, rect_around(at, 0.27f * model->points_per_hull));
        }
    }
}

static void draw_model(const struct draw_context *context, struct ship_axes axes, bool is_target,
                       struct livery livery, const struct gun_look *looks, size_t look_count) {
    const float points = glms_vec3_norm(axes.forward) * lens_zoom_at(context->lens, axes.origin);
    const struct model model = {context->pen, axes, fminf(points, context->lens->viewport.h),
                                livery,
                                context->scene->ship_count > 1 && points < SMALLEST_DETAILED};
    const struct mast *masts = is_target ? &TARGET_MAST : MASTS;
    const int mast_count = is_target ? 1 : COUNT_OF(MASTS);
    const float flutter = (float)(context->moment->tick % TICKS_PER_SECOND) / TICKS_PER_SECOND;
    /* From above, a sail would hide a gun on the deck. */
    const bool guns_on_top = context->lens->camera.perspective < 0.5f;
    const bool bow_is_far =
        depth_of(&model, aboard(&axes, 1, 0, 0)) > depth_of(&model, axes.origin);
    draw_hull(&model);
    draw_guns(&model, looks, look_count, true);
    draw_guns(&model, looks, guns_on_top ? 0 : look_count, false);
    for (int i = 0; i < mast_count; i++) {
        draw_mast(&model, &masts[bow_is_far ? mast_count - 1 - i : i], flutter);
    }
    draw_guns(&model, looks, guns_on_top ? look_count : 0, false);
    keep_labels_off(context, &model);
}

static struct livery own_livery(void) {
    return (struct livery){HEX(0x5C4433), HEX(0x4A3628), HEX(0xBFA381), HEX(0x8F7557),
                           HEX(0xFFFCF3), HEX(0xC9C4B8), COLOR_ROUTE};
}

void model_draw_ship(const struct draw_context *context, keel_pose pose, keel_side lit) {
    const struct gun_look looks[] = {broadside_look(KEEL_LEFT, lit),
                                     broadside_look(KEEL_RIGHT, lit)};
    draw_model(context, ship_axes_of(pose, context->hull, 0), false, own_livery(), looks,
               COUNT_OF(looks));
}

void model_draw_unit(const struct draw_context *context, int unit) {
    const size_t count = context->moment->units[unit].mount_count;
    struct gun_look looks[KEEL_MAX_MOUNTS];
    for (size_t i = 0; i < count; i++) {
        looks[i] = gun_look_of(context->world, unit, i);
    }
    const bool is_target = !is_ship(context->scene, unit);
    const SDL_Color color = side_color(side_of_unit(context->world, unit));
    const struct livery dark = {
        HEX(0x4B5663), color,     HEX(0x2B343F), HEX(0x46525F), color_mix(color, COLOR_TEXT, 0.3f),
        color,         COLOR_TEXT};
    draw_model(context, unit_axes(context, unit, moment_pose(context->moment, unit)), is_target,
               is_target ? dark : own_livery(), looks, count);
}

/* From `at` to a rod of that radius, as it is seen. */
static float gap_to_rod(const struct lens *lens, vec2s at, vec3s from, vec3s to, float radius) {
    vec2s ends[2];
    if (!lens_project(lens, from, &ends[0]) || !lens_project(lens, to, &ends[1])) {
        return INFINITY;
    }
    const keel_nearest nearest =
        keel_nearest_on_segment((vec3s){{at.x, 0, at.y}}, (vec3s){{ends[0].x, 0, ends[0].y}},
                                (vec3s){{ends[1].x, 0, ends[1].y}});
    return (float)nearest.distance - radius * lens_zoom_at(lens, from);
}

float model_gap(const struct lens *lens, vec2s at, keel_pose pose, float hull, bool is_target) {
    const struct ship_axes axes = ship_axes_of(pose, hull, 0);
    float gap = gap_to_rod(lens, at, aboard(&axes, -0.36f, 0, DECK / 2),
                           aboard(&axes, 0.36f, 0, DECK / 2), 0.17f * hull);
    for (size_t i = 0; i < (is_target ? 1 : COUNT_OF(MASTS)); i++) {
        const struct mast *mast = is_target ? &TARGET_MAST : &MASTS[i];
        gap = fminf(gap, gap_to_rod(lens, at,
                                    aboard(&axes, mast->forward + 0.06f, 0, 0.4f * mast->height),
                                    aboard(&axes, mast->forward + 0.04f, 0, 0.8f * mast->height),
                                    1.15f * mast->yard * hull));
    }
    return gap;
}

void model_draw_ghost(const struct draw_context *context, keel_pose pose, SDL_Color color) {
    const struct ship_axes axes = ship_axes_of(pose, context->hull, 0);
    vec3s rail[RAIL_POINTS + 1];
    rail_at(&axes, 1, 1, 0, rail);
    rail[RAIL_POINTS] = rail[0];
    pen_polygon(context->pen, rail, RAIL_POINTS, faded(color, 0.2f));
    pen_polyline(context->pen, rail, RAIL_POINTS + 1, 1.5f, color);
}
