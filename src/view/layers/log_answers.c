/* A log's unit, with the game's answer pointing off its beam. targets.c gives keel's. */
#include "layers.h"
#include "ship_model.h"

static const struct replay_row *present_row(const struct draw_context *context) {
    return &context->replay->rows[context->world->log->row];
}

/* The lit battery is the one that the game would fire. */
void draw_logged_unit(const struct draw_context *context) {
    const keel_side answer = present_row(context)->answer;
    model_draw_ship(context, context->gunner->motion.pose,
                    answer == KEEL_SIDE_ERROR ? KEEL_ON_LINE : answer);
}

void draw_logged_answer(const struct draw_context *context) {
    static const char *const REMARKS[] = {[VERDICT_UNCHECKED] = " · not checked",
                                          [VERDICT_IN_DEAD_BAND] = " · in the dead band",
                                          [VERDICT_RIGHT] = "",
                                          [VERDICT_TOO_CLOSE] = " · too close to call",
                                          [VERDICT_WRONG] = ", wrongly"};
    const struct replay_row *row = present_row(context);
    const keel_pose unit = context->gunner->motion.pose;
    const SDL_Color color =
        row->verdict == VERDICT_WRONG ? COLOR_FAULT : side_text_color(row->answer);
    if (row->findings >> FINDING_NOT_FINITE & 1) {
        label_traveller(context, unit.position, 30, RANK_URGENT, color,
                        phrase("the game logged NaN or infinity"));
        return;
    }
    if (row->answer == KEEL_SIDE_ERROR) {
        return;
    }
    const float abeam = row->answer == KEEL_RIGHT ? 1 : -1;
    const vec3s way = row->answer == KEEL_ON_LINE
                          ? unit.heading
                          : glms_vec3_scale(starboard_of(unit.heading), abeam);
    const float clear_of_hull = row->answer == KEEL_ON_LINE ? 0.7f : 0.3f;
    vec2s from;
    vec2s to;
    if (lens_project(context->lens, xyz_step(unit.position, way, clear_of_hull * context->hull),
                     &from) &&
        lens_project(context->lens,
                     xyz_step(unit.position, way, (clear_of_hull + 0.55f) * context->hull), &to)) {
        canvas_line(context->canvas, from, glms_vec2_lerp(from, to, 0.85f), 3, color);
        canvas_arrowhead(context->canvas, to, from, 13, color);
        labels_avoid(context->labels, rect_around(glms_vec2_lerp(from, to, 0.85f), 9));
        labels_add(context->labels,
                   (struct label){
                       phrase("the game says %s%s", side_word(row->answer), REMARKS[row->verdict]),
                       to, 12, color, RANK_URGENT, glms_vec2_sub(to, from), true});
    }
}
