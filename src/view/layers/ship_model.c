/* Painted back to front. Lengths are in hulls. */
#include "ship_model.h"

#include "gun_model.h"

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

static struct model model_of(const struct draw_context *context, keel_pose pose, float hull,
                             struct livery livery) {
    const float points = hull * lens_zoom_at(context->lens, pose.position);
    return (struct model){context->pen, ship_axes_of(pose, hull),
                          fminf(points, context->lens->viewport.h), livery,
                          context->scene->ship_count > 1 && points < SMALLEST_DETAILED};
}

static float flutter_seconds(const struct draw_context *context) {
    return (float)(context->moment->tick % TICKS_PER_SECOND) / TICKS_PER_SECOND;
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

static void draw_model(const struct draw_context *context, const struct model *model,
                       const struct mast *masts, int mast_count, const struct gun_look *looks,
                       size_t look_count) {
    /* From above, a sail would hide a gun on the deck. */
    const bool guns_on_top = context->lens->camera.perspective < 0.5f;
    const bool bow_is_far =
        depth_of(model, aboard(&model->axes, 1, 0, 0)) > depth_of(model, model->axes.origin);
    draw_hull(model);
    draw_guns(model, looks, look_count, true);
    draw_guns(model, looks, guns_on_top ? 0 : look_count, false);
    for (int i = 0; i < mast_count; i++) {
        draw_mast(model, &masts[bow_is_far ? mast_count - 1 - i : i], flutter_seconds(context));
    }
    draw_guns(model, looks, guns_on_top ? look_count : 0, false);
    keep_labels_off(context, model);
}

static void draw_own_ship(const struct draw_context *context, keel_pose pose,
                          const struct gun_look *looks, size_t count) {
    const struct model model =
        model_of(context, pose, context->hull,
                 (struct livery){HEX(0x5C4433), HEX(0x4A3628), HEX(0xBFA381), HEX(0x8F7557),
                                 HEX(0xFFFCF3), HEX(0xC9C4B8), COLOR_ROUTE});
    draw_model(context, &model, MASTS, COUNT_OF(MASTS), looks, count);
}

void model_draw_ship(const struct draw_context *context, keel_pose pose, keel_side lit) {
    const struct gun_look looks[] = {broadside_look(KEEL_LEFT, lit),
                                     broadside_look(KEEL_RIGHT, lit)};
    draw_own_ship(context, pose, looks, COUNT_OF(looks));
}

void model_draw_unit(const struct draw_context *context, int unit) {
    const keel_pose pose = moment_pose(context->moment, unit);
    const size_t count = context->moment->units[unit].mount_count;
    struct gun_look looks[KEEL_MAX_MOUNTS];
    for (size_t i = 0; i < count; i++) {
        looks[i] = gun_look_of(context->world, unit, i);
    }
    if (is_ship(context->scene, unit)) {
        draw_own_ship(context, pose, looks, count);
        return;
    }
    const SDL_Color color = side_color(moment_side(context->moment, context->world->ship, unit));
    const struct model model =
        model_of(context, pose, TARGET_HULL * context->hull,
                 (struct livery){HEX(0x4B5663), color, HEX(0x2B343F), HEX(0x46525F),
                                 color_mix(color, COLOR_TEXT, 0.3f), color, COLOR_TEXT});
    draw_model(context, &model, &TARGET_MAST, 1, looks, count);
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
    const struct ship_axes axes = ship_axes_of(pose, hull);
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
    const struct ship_axes axes = ship_axes_of(pose, context->hull);
    vec3s rail[RAIL_POINTS + 1];
    rail_at(&axes, 1, 1, 0, rail);
    rail[RAIL_POINTS] = rail[0];
    pen_polygon(context->pen, rail, RAIL_POINTS, faded(color, 0.2f));
    pen_polyline(context->pen, rail, RAIL_POINTS + 1, 1.5f, color);
}
