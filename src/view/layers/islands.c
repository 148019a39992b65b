/* Islands: shallows, a beach, grass, and hills and trees wherever there is room for them. Only the
 * outline is the scene's. The rest is scenery, which follows from the outline's shape. */
#include "island_fill.h"
#include "layers.h"

enum { SPOT_ROWS = 7, MAX_SPOTS = SPOT_ROWS * SPOT_ROWS, MAX_HILLS = 4, MAX_TREES = 9, FACETS = 7 };

#define COLOR_SHALLOWS HEX(0x14475A)
#define COLOR_GRASS HEX(0x47663F)

/* In points. Below this across, an island has no scenery. */
static const float SMALLEST_SCENIC = 36;
/* Radii, in points. A smaller tree is a dot, and a smaller cone has hard edges, which are cheap. */
static const float SMALLEST_FACETED = 3.5f;
static const float SMALLEST_SMOOTH = 24;

struct spot {
    vec3s place;
    float room; /* to the shore, or to a hill */
    float chance;
};

struct cone {
    vec3s foot;
    float radius, height, turn;
    bool is_tree;
};

static float chance_of(unsigned number) {
    number = (number ^ number >> 3 ^ 0x5bd1U) * 0x9e3779b1U;
    return (float)((number ^ number >> 15) * 0x85ebca6bU >> 8) / 0x1p24f;
}

float island_room_at(const struct island *island, vec3s place) {
    float least = INFINITY;
    int winding = 0;
    vec2s a = xy(island->points[island->count - 1].x - place.x,
                 island->points[island->count - 1].z - place.z);
    for (size_t i = 0; i < island->count; i++) {
        const vec2s b = xy(island->points[i].x - place.x, island->points[i].z - place.z);
        const vec2s edge = xy(b.x - a.x, b.y - a.y);
        const float along =
            -(a.x * edge.x + a.y * edge.y) / (edge.x * edge.x + edge.y * edge.y + 1e-20f);
        const vec2s foot = xy_step(a, edge, along < 0 ? 0 : along > 1 ? 1 : along);
        const float square = foot.x * foot.x + foot.y * foot.y;
        least = square < least ? square : least;
        if ((a.y < 0) != (b.y < 0) && (a.x * b.y > a.y * b.x) == (a.y < 0)) {
            winding += a.y < 0 ? 1 : -1;
        }
        a = b;
    }
    return winding == 0 ? 0 : sqrtf(least);
}

/* Each hill takes the roomiest spot that is left, and trees take what remains. */
static size_t plant(const struct island *island, const vec3s box[2], struct cone *cones) {
    const vec3s size = glms_vec3_sub(box[1], box[0]);
    struct spot spots[MAX_SPOTS];
    for (unsigned i = 0; i < MAX_SPOTS; i++) {
        const unsigned seed = 4 * i + 256 * (unsigned)island->count;
        const unsigned row = i / SPOT_ROWS;
        const vec3s place = {
            {box[0].x + size.x * ((float)(i % SPOT_ROWS) + chance_of(seed)) / SPOT_ROWS, 0,
             box[0].z + size.z * ((float)row + chance_of(seed + 1)) / SPOT_ROWS}};
        spots[i] = (struct spot){place, island_room_at(island, place), chance_of(seed + 2)};
    }
    size_t count = 0;
    for (size_t k = 0; k < MAX_HILLS + MAX_TREES; k++) {
        const struct spot *best = spots;
        for (size_t i = 1; i < MAX_SPOTS; i++) {
            best = spots[i].room > best->room ? &spots[i] : best;
        }
        const bool is_tree = k >= MAX_HILLS;
        const float radius = is_tree ? 0.075f * cones[0].radius + 0.6f : 0.8f * best->room;
        if (best->room <= (is_tree ? 1.6f * radius : 0)) {
            break;
        }
        const struct cone cone = {best->place, radius,
                                  radius * (is_tree ? 2.4f : 0.34f + 0.14f * best->chance),
                                  7 * best->chance, is_tree};
        cones[count++] = cone;
        for (size_t i = 0; i < MAX_SPOTS; i++) {
            const float gap = glms_vec3_distance(spots[i].place, cone.foot) - radius;
            spots[i].room = fminf(spots[i].room, is_tree ? gap : 1.6f * gap);
        }
    }
    return count;
}

static void draw_cone(const struct draw_context *context, const struct cone *cone) {
    const int facets = cone->is_tree ? 5 : FACETS;
    const SDL_Color dark = cone->is_tree ? HEX(0x1C3A28) : HEX(0x354F36);
    const SDL_Color light = cone->is_tree ? HEX(0x3B6B42) : HEX(0x7E9459);
    const vec3s peak = xyz_step(cone->foot, GLMS_YUP, cone->height);
    const float size = cone->radius * lens_zoom_at(context->lens, cone->foot);
    if (cone->is_tree && size < SMALLEST_FACETED) {
        pen_dot(context->pen, glms_vec3_lerp(cone->foot, peak, 0.3f), size,
                color_mix(dark, light, 0.3f));
        return;
    }
    vec3s rim[FACETS + 1];
    for (int i = 0; i <= facets; i++) {
        const float angle = cone->turn + 2 * GLM_PIf * (float)(i % facets) / (float)facets;
        const float reach = cone->radius * (0.9f + 0.1f * sinf(5 * angle));
        rim[i] = xyz_step(cone->foot, (vec3s){{cosf(angle), 0, sinf(angle)}}, reach);
    }
    /* The faces that look away first. The light comes from the north-west. */
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < facets; i++) {
            const vec3s out = glms_vec3_normalize(
                glms_vec3_sub(glms_vec3_center(rim[i], rim[i + 1]), cone->foot));
            if ((glms_vec3_dot(out, context->lens->forward) > 0) == (pass == 0)) {
                (size < SMALLEST_SMOOTH ? pen_fill : pen_polygon)(
                    context->pen, (vec3s[]){peak, rim[i], rim[i + 1]}, 3,
                    color_mix(dark, light, 0.5f + 0.35f * (out.z - out.x)));
            }
        }
    }
}

static void draw_scenery(const struct draw_context *context, const struct island *island,
                         const vec3s box[2]) {
    struct cone cones[MAX_HILLS + MAX_TREES];
    for (size_t count = plant(island, box, cones); count > 0; count--) {
        struct cone *farthest = cones;
        for (size_t i = 1; i < count; i++) {
            const bool is_farther = lens_clip(context->lens, cones[i].foot).w >=
                                    lens_clip(context->lens, farthest->foot).w;
            farthest = is_farther ? &cones[i] : farthest;
        }
        draw_cone(context, farthest);
        *farthest = cones[count - 1];
    }
}

static void draw_shore(const struct draw_context *context, const struct island *island, float width,
                       SDL_Color color) {
    struct world_trail line = pen_trail(context->pen, width, color);
    vec3s before = keel_to_ground(island->points[island->count - 1]);
    vec3s way = {0};
    for (size_t i = 0; i < island->count + 2; i++) {
        const vec3s corner = keel_to_ground(island->points[i % island->count]);
        const vec3s next_way = glms_vec3_sub(corner, before);
        /* The line breaks at a sharp cape, and would leave a notch there. */
        if (glms_vec3_dot(way, next_way) < 0) {
            pen_dot(context->pen, before, width / 2, color);
        }
        pen_trail_to(&line, corner);
        before = corner;
        way = next_way;
    }
    pen_trail_end(&line);
}

static void draw_island(const struct draw_context *context, size_t index) {
    const struct island *island = &context->scene->islands[index];
    const struct thing thing = {THING_ISLAND, index};
    vec3s box[2] = {island->points[0], island->points[0]};
    for (size_t i = 1; i < island->count; i++) {
        box[0] = glms_vec3_minv(box[0], island->points[i]);
        box[1] = glms_vec3_maxv(box[1], island->points[i]);
    }
    const vec3s size = glms_vec3_sub(box[1], box[0]);
    const float across =
        fmaxf(size.x, size.z) * lens_zoom_at(context->lens, glms_vec3_center(box[0], box[1]));
    const float beach = glm_clamp(across / 30, 2.5f, 5);
    draw_shore(context, island, 3.6f * beach, COLOR_SHALLOWS);
    island_fill(context->pen, island, COLOR_GRASS);
    if (same_thing(thing, context->world->selected)) {
        draw_shore(context, island, beach + 5, COLOR_TEXT);
    }
    draw_shore(
        context, island, beach,
        color_mix(COLOR_SAND, COLOR_GRASS, same_thing(thing, context->world->hovered) ? 0 : 0.25f));
    if (across > SMALLEST_SCENIC) {
        draw_scenery(context, island, box);
    }
}

void draw_islands(const struct draw_context *context) {
    const struct world *world = context->world;
    for (size_t i = 0; i < context->scene->island_count; i++) {
        draw_island(context, i);
    }
    if (world->shore_count > 1) {
        pen_polyline(context->pen, world->shore, world->shore_count, 3, COLOR_SAND);
        pen_dashes(context->pen, world->shore[world->shore_count - 1], world->shore[0], 1.5f,
                   COLOR_SAND);
    }
}
