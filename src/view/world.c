#include "draw.h"

enum { ALWAYS = -1 };

/* Back to front. */
static const struct {
    void (*draw)(const struct frame *frame);
    int overlay;
} LAYERS[] = {
    {draw_half_planes, SHOW_SIDES},
    {draw_tutorial_faults, SHOW_COMPARE},
    {draw_arcs, SHOW_ARCS},
    {draw_water, ALWAYS},
    {draw_sky, ALWAYS},
    {draw_crowd, ALWAYS},
    {draw_wake, ALWAYS},
    {draw_stroke, SHOW_STROKE},
    {draw_chords, SHOW_CHORD},
    {draw_drop_lines, ALWAYS},
    {draw_route, ALWAYS},
    {draw_ticks, SHOW_TICKS},
    {draw_handles, SHOW_HANDLES},
    {draw_construction, SHOW_CONSTRUCTION},
    {draw_deviation, SHOW_DEVIATION},
    {draw_side_value, SHOW_SIDES},
    {draw_turns, SHOW_TURNS},
    {draw_other_metric, SHOW_COMPARE},
    {draw_waypoints, ALWAYS},
    {draw_ghost, SHOW_COMPARE},
    {draw_heading, SHOW_HEADING},
    {draw_ship, ALWAYS},
    {draw_waypoint_in_hand, ALWAYS},
    {draw_targets, ALWAYS},
    {draw_salvos, ALWAYS},
    {draw_hovered_distance, SHOW_CHORD},
    {draw_compass, ALWAYS},
};

float ship_drawn_length(const struct camera *camera) {
    const float least = camera->hull_share * camera->span;
    return glm_clamp((float)HULL_LENGTH, least, least * (1.8f - 0.7f * camera->perspective));
}

vec3s starboard_of(vec3s heading) {
    const float level = hypotf(heading.x, heading.z);
    return level > 1e-20f ? (vec3s){{heading.z / level, 0, -heading.x / level}} : GLMS_XUP;
}

float out_of_sight(const struct frame *frame, vec3s point) {
    const struct lens *lens = &frame->pen->lens;
    const vec3s offset = glms_vec3_sub(point, lens->camera.focus);
    return hypotf(offset.x, offset.z) +
           lens->camera.span *
               (1 + lens->viewport.w / lens->viewport.h + 60 * lens->camera.perspective);
}

void frame_label(const struct frame *frame, vec3s anchor, float clearance, enum label_rank rank,
                 SDL_Color color, struct phrase text) {
    vec2s at;
    if (lens_project(&frame->pen->lens, anchor, &at)) {
        labels_add(frame->labels, (struct label){text, at, clearance, color, rank});
    }
}

void frame_end_label(const struct frame *frame, vec3s from, vec3s end, enum label_rank rank,
                     SDL_Color color, struct phrase text) {
    vec2s at;
    vec2s near;
    if (lens_project(&frame->pen->lens, end, &at) &&
        lens_project(&frame->pen->lens, glms_vec3_lerp(end, from, 0.05f), &near)) {
        labels_add(frame->labels, (struct label){text, at, WAYPOINT_RADIUS + 2, color, rank,
                                                 glms_vec2_sub(at, near)});
    }
}

void frame_line_label(const struct frame *frame, vec3s from, vec3s to, enum label_rank rank,
                      SDL_Color color, struct phrase text) {
    vec2s middle;
    vec2s near;
    if (lens_project(&frame->pen->lens, glms_vec3_center(from, to), &middle) &&
        lens_project(&frame->pen->lens, glms_vec3_lerp(from, to, 0.45f), &near)) {
        const vec2s along = glms_vec2_sub(near, middle);
        const vec2s rightward = along.y > 0 ? xy(along.y, -along.x) : xy(-along.y, along.x);
        labels_add(frame->labels, (struct label){text, middle, 4, color, rank, rightward});
    }
}

void world_draw(const struct world *world, const struct pen *pen, struct labels *labels) {
    const struct frame frame = {*world, pen, labels, ship_drawn_length(&pen->lens.camera)};
    for (size_t i = 0; i < COUNT_OF(LAYERS); i++) {
        if (LAYERS[i].overlay == ALWAYS || shown(&frame, (enum overlay)LAYERS[i].overlay)) {
            LAYERS[i].draw(&frame);
        }
    }
    labels_draw(labels, pen->canvas);
}
