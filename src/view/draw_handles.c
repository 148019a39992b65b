/* What shapes the curves: handles, the control polygon, de Casteljau's rows, and sharp turns. */
#include "draw.h"

/* More rows than this are thinned, or they would be one solid patch. */
enum { MOST_ROWS_DRAWN = 16 };

static void draw_handle(const struct frame *frame, vec3s waypoint, vec3s tip) {
    vec2s at;
    if (glms_vec3_eqv(waypoint, tip)) {
        return;
    }
    pen_line(frame->pen, waypoint, tip, 1.2f, faded(COLOR_HANDLE, 0.85f));
    if (lens_project(&frame->pen->lens, tip, &at)) {
        const float reach = frame->world.plan->waypoint_count > 24 ? 2 : 4;
        canvas_square(frame->pen->canvas, at, reach, COLOR_HANDLE);
    }
}

void draw_handles(const struct frame *frame) {
    const struct plan *plan = frame->world.plan;
    if (plan->mode == MODE_BEZIER) {
        pen_polyline(frame->pen, plan->waypoints, plan->waypoint_count, 1.2f,
                     faded(COLOR_HANDLE, 0.6f));
        return;
    }
    for (size_t i = 0; i < plan->curve_count; i++) {
        const vec3s *control = plan->cubics[i].control;
        draw_handle(frame, control[0], control[1]);
        draw_handle(frame, control[3], control[2]);
    }
}

void draw_construction(const struct frame *frame) {
    const struct plan *plan = frame->world.plan;
    const size_t count = plan->waypoint_count;
    vec3s rows[MOST_CONTROL_POINTS * (MOST_CONTROL_POINTS - 1) / 2];
    keel_parameter place;
    if (plan->mode != MODE_BEZIER ||
        keel_route_parameter(plan->route, frame->world.voyage->distance, &place) != KEEL_OK ||
        keel_bezier_construction(plan->waypoints, count, place.t, rows) != KEEL_OK) {
        return;
    }
    const size_t every = (count - 1) / MOST_ROWS_DRAWN + 1;
    const vec3s *row = rows;
    for (size_t length = count - 1; length >= 2; row += length--) {
        if ((length - 2) % every != 0) {
            continue;
        }
        const float depth = 1 - (float)(length - 2) / (float)(count - 2);
        const SDL_Color color = color_mix(COLOR_HANDLE, COLOR_WAYPOINT, depth);
        pen_polyline(frame->pen, row, length, 1, faded(color, 0.3f + 0.55f * depth));
        for (size_t i = 0; i < length && (count <= 8 || length <= 4); i++) {
            pen_dot(frame->pen, row[i], 2.5f, color);
        }
    }
    labels_add_legend(frame->labels, COLOR_HANDLE,
                      phrase("De Casteljau, degree %zu, at t = %.3f", count - 1, place.t));
}

void draw_turns(const struct frame *frame) {
    const struct plan *plan = frame->world.plan;
    for (size_t i = 0; i < plan->turns.count; i++) {
        const vec3s point = plan_pose(plan, plan->turns.at[i].distance).position;
        vec2s at;
        if (lens_project(&frame->pen->lens, point, &at)) {
            canvas_disc(frame->pen->canvas, at, 18, faded(COLOR_FAULT, 0.16f));
            canvas_ring(frame->pen->canvas, at, 18, 1.5f, COLOR_FAULT);
            frame_label(frame, point, 19, plan->turns.count > 4 ? RANK_MINOR : RANK_MAIN,
                        COLOR_FAULT, phrase("sharp turn: %.0f°", plan->turns.at[i].degrees));
        }
    }
}
