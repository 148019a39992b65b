/* Why a battery bears or doesn't: half-planes, arcs and the signed value. */
#include "compare.h"
#include "draw.h"

enum { ARC_SEGMENTS = 42, SEGMENTS_PER_WEDGE = 3 };

static const keel_side SIDES[] = {KEEL_LEFT, KEEL_RIGHT};
static const float HATCH_SPACING = 48;
static const float LIT_GLOW_HULLS = 2.3f;
static const float IDLE_GLOW_HULLS = 1.4f;
#define PORT_WATER HEX(0x2D2321)
#define STARBOARD_WATER HEX(0x0B303A)

/* The ship's line on the ground. */
struct bearings {
    vec3s origin, ahead, starboard;
    float reach;
};

static struct bearings bearings_of(const struct frame *frame) {
    const keel_pose ship = frame->world.voyage->ship;
    const vec3s starboard = starboard_of(ship.heading);
    return (struct bearings){keel_to_ground(ship.position),
                             {{-starboard.z, 0, starboard.x}},
                             starboard,
                             out_of_sight(frame, ship.position)};
}

/* `forward` is in radians from the beam. */
static vec3s abeam(const struct bearings *b, keel_side side, float forward, float distance) {
    const float outward = side == KEEL_RIGHT ? distance : -distance;
    return xyz_step(xyz_step(b->origin, b->starboard, outward * cosf(forward)), b->ahead,
                    distance * sinf(forward));
}

/* The tints take their side from keel, so a wrong sign there would show here. */
static keel_side half_plane(const struct frame *frame, keel_side toward, vec3s corners[4],
                            vec3s *probe) {
    const struct bearings b = bearings_of(frame);
    const keel_pose ship = frame->world.voyage->ship;
    *probe = abeam(&b, toward, 0, b.reach);
    corners[0] = xyz_step(b.origin, b.ahead, b.reach);
    corners[1] = xyz_step(*probe, b.ahead, b.reach);
    corners[2] = xyz_step(*probe, b.ahead, -b.reach);
    corners[3] = xyz_step(b.origin, b.ahead, -b.reach);
    return keel_side_of(ship.position, ship.heading, *probe);
}

static SDL_Color water_on(keel_side side) {
    return side == KEEL_LEFT ? PORT_WATER : side == KEEL_RIGHT ? STARBOARD_WATER : COLOR_WATER;
}

/* The half that holds the middle of the view is the larger, and costs nothing as the background. */
void draw_half_planes(const struct frame *frame) {
    const struct bearings b = bearings_of(frame);
    const vec3s to_middle = glms_vec3_sub(frame->pen->lens.camera.focus, b.origin);
    const bool right_is_larger = glms_vec3_dot(to_middle, b.starboard) > 0;
    vec3s corners[4];
    vec3s probe;
    frame->pen->canvas->background =
        water_on(half_plane(frame, SIDES[right_is_larger], corners, &probe));
    const keel_side smaller = half_plane(frame, SIDES[!right_is_larger], corners, &probe);
    pen_wash(frame->pen, corners, NULL, 4, water_on(smaller));
}

/* Diagonals x + y = c across a convex polygon. */
static void hatch(struct canvas *canvas, const struct screen_polygon *polygon, SDL_FRect view) {
    for (int line = 0; (float)line * HATCH_SPACING < view.w + view.h; line++) {
        /* Off the pixel centres, where rounding would make the line ragged. */
        const float c = view.x + view.y + (float)line * HATCH_SPACING + 0.13f;
        vec2s ends[2];
        int found = 0;
        for (int i = 0; i < polygon->count && found < 2; i++) {
            const vec2s a = polygon->corners[i];
            const vec2s b = polygon->corners[(i + 1) % polygon->count];
            const float from = a.x + a.y - c;
            const float to = b.x + b.y - c;
            if ((from < 0) != (to < 0)) {
                ends[found++] = glms_vec2_lerp(a, b, from / (from - to));
            }
        }
        if (found == 2) {
            canvas_hairline(canvas, ends[0], ends[1], faded(COLOR_FAULT, 0.36f),
                            faded(COLOR_FAULT, 0.36f));
        }
    }
}

/* The formula's boundary is the ship's own line, so one probe speaks for each half-plane. */
void draw_tutorial_faults(const struct frame *frame) {
    static const char *const VERDICTS[] = {"Tutorial side formula: agrees, in this pose",
                                           "Tutorial side formula: wrong on the hatched side",
                                           "Tutorial side formula: backwards everywhere (hatched)"};
    int wrong = 0;
    for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
        vec3s corners[4];
        vec3s probe;
        const keel_side exact = half_plane(frame, SIDES[i], corners, &probe);
        if (tutorial_side(frame->world.voyage->ship, probe) != exact) {
            const struct screen_polygon polygon = pen_clip(frame->pen, corners, NULL, 4);
            hatch(frame->pen->canvas, &polygon, frame->pen->lens.viewport);
            wrong++;
        }
    }
    labels_add_legend(frame->labels, wrong ? COLOR_FAULT : COLOR_MUTED,
                      phrase("%s", VERDICTS[wrong]));
}

static void draw_arc(const struct frame *frame, keel_side side) {
    const struct bearings b = bearings_of(frame);
    const struct scene *scene = frame->world.scene;
    const bool lit = frame->world.voyage->aim.side == side;
    const SDL_Color color = lit ? side_color(side) : COLOR_IDLE;
    const float range = (float)fmin(scene->range, b.reach);
    /* A glow near the ship shows the arc even when its range is far out of view. */
    const float fade = (lit ? LIT_GLOW_HULLS : IDLE_GLOW_HULLS) * frame->hull;
    const float glow = fminf(range, fade);
    const float rim = 1 - glow / fade;
    vec3s far[ARC_SEGMENTS + 1];
    vec3s near[ARC_SEGMENTS + 1];
    for (int i = 0; i <= ARC_SEGMENTS; i++) {
        const float angle = glm_rad((float)scene->arc) * ((float)i / ARC_SEGMENTS - 0.5f);
        far[i] = abeam(&b, side, angle, range);
        near[i] = abeam(&b, side, angle, glow);
        if (i > 0 && i % SEGMENTS_PER_WEDGE == 0) {
            pen_wash(frame->pen, (vec3s[]){b.origin, near[i - SEGMENTS_PER_WEDGE], near[i]},
                     (float[]){1, rim, rim}, 3, faded(color, lit ? 0.28f : 0.16f));
        }
    }
    const SDL_Color edge = faded(color, lit ? 0.5f : 0.2f);
    for (int end = 0; end <= ARC_SEGMENTS; end += ARC_SEGMENTS) {
        pen_fading_line(frame->pen, b.origin, near[end], 1, edge);
        pen_line(frame->pen, b.origin, far[end], 1, faded(edge, 0.3f));
    }
    if (scene->range <= b.reach) {
        pen_polyline(frame->pen, far, COUNT_OF(far), 1, faded(edge, 0.65f));
    }
}

void draw_arcs(const struct frame *frame) {
    draw_arc(frame, KEEL_LEFT);
    draw_arc(frame, KEEL_RIGHT);
}

void draw_side_value(const struct frame *frame) {
    const struct bearings b = bearings_of(frame);
    pen_dashes(frame->pen, b.origin, xyz_step(b.origin, b.ahead, b.reach), 1,
               faded(COLOR_MUTED, 0.55f));
    pen_dashes(frame->pen, b.origin, xyz_step(b.origin, b.ahead, -b.reach), 1,
               faded(COLOR_MUTED, 0.55f));
    const vec3s *engaged = scene_engaged_target(frame->world.scene);
    if (!engaged) {
        return;
    }
    const keel_aim *aim = &frame->world.voyage->aim;
    const vec3s target = keel_to_ground(*engaged);
    const vec3s foot =
        keel_nearest_on_line(target, b.origin, xyz_step(b.origin, b.ahead, b.reach)).foot;
    const SDL_Color color = side_text_color(aim->side);
    pen_line(frame->pen, target, foot, 1.3f, faded(color, 0.8f));
    pen_dot(frame->pen, foot, 2.5f, color);
    frame_line_label(frame, target, foot, RANK_MAIN, color,
                     phrase("h × d = %s%s", aim->value > 0 ? "+" : "", figure(aim->value).text));
}
