/* Left and right: the half-planes, the signed value, and where the tutorial formula errs. */
#include "evidence.h"
#include "world.h"

static const keel_side SIDES[] = {KEEL_LEFT, KEEL_RIGHT};
static const float HATCH_SPACING = 48;

/* The ship's line on the ground. */
struct ships_line {
    vec3s origin, ahead, starboard;
    float reach;
};

static struct ships_line ships_line_of(const struct draw_context *context) {
    const keel_pose ship = context->gunner->motion.pose;
    const vec3s starboard = starboard_of(ship.heading);
    return (struct ships_line){keel_to_ground(ship.position),
                               {{-starboard.z, 0, starboard.x}},
                               starboard,
                               out_of_sight(context->lens, ship.position)};
}

/* The tints take their side from keel, so a wrong sign there would show here. */
static keel_side half_plane(const struct draw_context *context, keel_side toward, vec3s corners[4],
                            vec3s *probe) {
    const struct ships_line line = ships_line_of(context);
    const keel_pose ship = context->gunner->motion.pose;
    *probe = xyz_step(line.origin, line.starboard, toward == KEEL_RIGHT ? line.reach : -line.reach);
    corners[0] = xyz_step(line.origin, line.ahead, line.reach);
    corners[1] = xyz_step(*probe, line.ahead, line.reach);
    corners[2] = xyz_step(*probe, line.ahead, -line.reach);
    corners[3] = xyz_step(line.origin, line.ahead, -line.reach);
    return keel_side_of(ship.position, ship.heading, *probe);
}

/* The half that holds the middle of the view is the larger, and costs nothing as the background. */
void draw_half_planes(const struct draw_context *context) {
    const struct ships_line line = ships_line_of(context);
    const vec3s to_middle = glms_vec3_sub(context->lens->camera.focus, line.origin);
    const bool right_is_larger = glms_vec3_dot(to_middle, line.starboard) > 0;
    vec3s corners[4];
    vec3s probe;
    context->canvas->background =
        side_water_color(half_plane(context, SIDES[right_is_larger], corners, &probe));
    const keel_side smaller = half_plane(context, SIDES[!right_is_larger], corners, &probe);
    pen_fill(context->pen, corners, 4, side_water_color(smaller));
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
void draw_tutorial_faults(const struct draw_context *context) {
    static const char *const VERDICTS[] = {"Tutorial side formula: agrees, in this pose",
                                           "Tutorial side formula: wrong on the hatched side",
                                           "Tutorial side formula: backwards everywhere (hatched)"};
    int wrong = 0;
    for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
        vec3s corners[4];
        vec3s probe;
        const keel_side exact = half_plane(context, SIDES[i], corners, &probe);
        if (tutorial_side(context->gunner->motion.pose, probe) != exact) {
            struct screen_polygon polygon;
            pen_clip(context->pen, corners, 4, &polygon);
            hatch(context->canvas, &polygon, context->lens->viewport);
            wrong++;
        }
    }
    labels_add_legend(context->labels, wrong ? COLOR_FAULT : COLOR_MUTED,
                      phrase("%s", VERDICTS[wrong]));
}

void draw_side_value(const struct draw_context *context) {
    const struct ships_line line = ships_line_of(context);
    pen_dashes(context->pen, line.origin, xyz_step(line.origin, line.ahead, line.reach), 1,
               faded(COLOR_MUTED, 0.55f));
    pen_dashes(context->pen, line.origin, xyz_step(line.origin, line.ahead, -line.reach), 1,
               faded(COLOR_MUTED, 0.55f));
    if (!has_target(context)) {
        return;
    }
    const struct unit_moment *gunner = context->gunner;
    const vec3s target = keel_to_ground(target_place(context));
    const vec3s foot =
        keel_nearest_on_line(target, line.origin, xyz_step(line.origin, line.ahead, line.reach))
            .foot;
    const SDL_Color color = side_text_color(gunner->side);
    draw_rule(context, target, foot, 1.3f, faded(color, 0.8f));
    pen_dot(context->pen, foot, 2.5f, color);
    /* For a log, with the sign and in the unit that its own engine would give. */
    const struct log_frame *frame = context->replay ? &context->replay->report.frame : NULL;
    const double value =
        gunner->side_value * (frame ? engine_cross_of(frame).left_sign / frame->metres : 1) + 0.0;
    label_line(context, target, foot, RANK_MAIN, color,
               phrase("h × d = %s%s", value > 0 ? "+" : "", figure(value).text));
}
