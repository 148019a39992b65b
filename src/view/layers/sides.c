/* Left and right: the half-planes, the signed value, and where the tutorial formula errs. */
#include "compare.h"
#include "layers.h"

static const keel_side SIDES[] = {KEEL_LEFT, KEEL_RIGHT};
static const float HATCH_SPACING = 48;

/* The ship's line on the ground. */
struct ships_line {
    vec3s origin, ahead, starboard;
    float reach;
};

static struct ships_line ships_line_of(const struct easel *easel) {
    const keel_pose ship = easel->moment->ship.pose;
    const vec3s starboard = starboard_of(ship.heading);
    return (struct ships_line){keel_to_ground(ship.position),
                               {{-starboard.z, 0, starboard.x}},
                               starboard,
                               out_of_sight(easel->lens, ship.position)};
}

/* The tints take their side from keel, so a wrong sign there would show here. */
static keel_side half_plane(const struct easel *easel, keel_side toward, vec3s corners[4],
                            vec3s *probe) {
    const struct ships_line line = ships_line_of(easel);
    const keel_pose ship = easel->moment->ship.pose;
    *probe = xyz_step(line.origin, line.starboard, toward == KEEL_RIGHT ? line.reach : -line.reach);
    corners[0] = xyz_step(line.origin, line.ahead, line.reach);
    corners[1] = xyz_step(*probe, line.ahead, line.reach);
    corners[2] = xyz_step(*probe, line.ahead, -line.reach);
    corners[3] = xyz_step(line.origin, line.ahead, -line.reach);
    return keel_side_of(ship.position, ship.heading, *probe);
}

/* The half that holds the middle of the view is the larger, and costs nothing as the background. */
void draw_half_planes(const struct easel *easel) {
    const struct ships_line line = ships_line_of(easel);
    const vec3s to_middle = glms_vec3_sub(easel->lens->camera.focus, line.origin);
    const bool right_is_larger = glms_vec3_dot(to_middle, line.starboard) > 0;
    vec3s corners[4];
    vec3s probe;
    easel->canvas->background =
        side_water_color(half_plane(easel, SIDES[right_is_larger], corners, &probe));
    const keel_side smaller = half_plane(easel, SIDES[!right_is_larger], corners, &probe);
    pen_wash(easel->pen, corners, NULL, 4, side_water_color(smaller));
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
void draw_tutorial_faults(const struct easel *easel) {
    static const char *const VERDICTS[] = {"Tutorial side formula: agrees, in this pose",
                                           "Tutorial side formula: wrong on the hatched side",
                                           "Tutorial side formula: backwards everywhere (hatched)"};
    int wrong = 0;
    for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
        vec3s corners[4];
        vec3s probe;
        const keel_side exact = half_plane(easel, SIDES[i], corners, &probe);
        if (tutorial_side(easel->moment->ship.pose, probe) != exact) {
            const struct screen_polygon polygon = pen_clip(easel->pen, corners, NULL, 4);
            hatch(easel->canvas, &polygon, easel->lens->viewport);
            wrong++;
        }
    }
    labels_add_legend(easel->labels, wrong ? COLOR_FAULT : COLOR_MUTED,
                      phrase("%s", VERDICTS[wrong]));
}

void draw_side_value(const struct easel *easel) {
    const struct ships_line line = ships_line_of(easel);
    pen_dashes(easel->pen, line.origin, xyz_step(line.origin, line.ahead, line.reach), 1,
               faded(COLOR_MUTED, 0.55f));
    pen_dashes(easel->pen, line.origin, xyz_step(line.origin, line.ahead, -line.reach), 1,
               faded(COLOR_MUTED, 0.55f));
    if (!easel->moment->has_target) {
        return;
    }
    const keel_aim *aim = &easel->moment->solution.target;
    const vec3s target =
        keel_to_ground(easel->moment->targets[easel->scene->engaged].pose.position);
    const vec3s foot =
        keel_nearest_on_line(target, line.origin, xyz_step(line.origin, line.ahead, line.reach))
            .foot;
    const SDL_Color color = side_text_color(aim->side);
    draw_rule(easel, target, foot, 1.3f, faded(color, 0.8f));
    pen_dot(easel->pen, foot, 2.5f, color);
    label_line(easel, target, foot, RANK_MAIN, color,
               phrase("h × d = %s%s", aim->value > 0 ? "+" : "", figure(aim->value).text));
}
