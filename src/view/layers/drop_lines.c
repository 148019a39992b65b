/* A line down to the water from whatever is raised, and its shadow there. */
#include "layers.h"

static void draw_drop_line(const struct draw_context *context, vec3s point, SDL_Color color,
                           bool labelled) {
    const struct pen *pen = context->pen;
    const vec3s foot = keel_to_ground(point);
    vec2s at;
    if (point.y == 0) {
        return;
    }
    if (lens_project(&pen->lens, foot, &at)) {
        /* From straight above the shadow would be hidden, so there it falls a little aside. */
        const float aside = (1 - pen->lens.camera.perspective) *
                            glm_clamp(point.y * lens_zoom_at(&pen->lens, foot) / 3, -26, 26);
        const vec2s center = xy(at.x + aside, at.y + aside);
        vec2s rim[14];
        for (int i = 0; i < 14; i++) {
            rim[i] = xy_around(center, 10, (float)i * GLM_PIf / 7);
            rim[i].y = center.y + (rim[i].y - center.y) * -pen->lens.forward.y;
        }
        canvas_polygon(pen->canvas, rim, 14, faded(COLOR_SHADOW, 0.75f));
        canvas_line(pen->canvas, at, center, 1, faded(color, 0.6f));
        canvas_disc(pen->canvas, center, 2, color);
    }
    pen_line(pen, point, foot, 1, faded(color, 0.6f));
    if (labelled) {
        const struct phrase text = phrase("y %s m", figure(point.y).text);
        if (pen->lens.camera.perspective > 0.5f) {
            label_line(context, point, foot, RANK_MINOR, COLOR_MUTED, text);
        } else {
            label_point(context, point, TARGET_RADIUS + 10, RANK_MINOR, COLOR_MUTED, text);
        }
    }
}

void draw_drop_lines(const struct draw_context *context) {
    const keel_plan *keel = context->plan->keel;
    for (size_t i = 0; i < keel->waypoint_count && keel->waypoint_count <= MAX_WAYPOINTS; i++) {
        draw_drop_line(context, keel->waypoints[i], waypoint_color(context->plan), true);
    }
    for (size_t i = scene_unit_count(context->scene); i-- > 0;) {
        const int unit = context->scene->ids[i];
        draw_drop_line(context, moment_pose(context->moment, unit).position,
                       is_ship(context->scene, unit) ? COLOR_FOAM : COLOR_TEXT,
                       !is_ship(context->scene, unit));
    }
}
