#include "carry.h"

#include "edits.h"
#include "picking.h"

/* In points. */
static const float WATERLINE_SNAP = 4;

bool carry_begin(struct carry *carry, struct desk *desk, const struct lens *lens,
                 struct thing thing, vec2s pressed_at, struct problem *problem) {
    const vec3s start = desk_position(desk, thing);
    vec2s seen = pressed_at;
    lens_project(lens, start, &seen);
    *carry = (struct carry){thing, .start = start, .place = start, .pressed_at = pressed_at,
                            .offset = glms_vec2_sub(seen, pressed_at)};
    desk_select(desk, thing);
    return thing.kind == THING_TARGET ||
           edit_take_hold(document_edit(&desk->document), desk->unit, desk_plan(desk), thing,
                          &carry->grip, problem);
}

void carry_put(struct carry *carry, struct desk *desk, vec3s place, bool alone) {
    struct scene *scene = document_edit(&desk->document);
    if (carry->thing.kind == THING_TARGET) {
        edit_move_target(scene, carry->thing.index, carry->place, place);
    } else {
        edit_move_held(scene, carry->grip, place, alone);
    }
    carry->place = place;
}

void carry_move(struct carry *carry, struct desk *desk, const struct lens *lens, vec2s at,
                bool alone) {
    vec3s place;
    if (pick_point(lens, glms_vec2_add(at, carry->offset), carry->start.y, &place)) {
        carry_put(carry, desk, place, alone);
    }
}

void carry_lift(struct carry *carry, struct desk *desk, const struct lens *lens, vec2s at,
                bool alone) {
    vec3s place = carry->start;
    const float zoom = lens_zoom_at(lens, place);
    const float height = place.y + lens_rise(lens, place, carry->pressed_at.y - at.y);
    place.y = fabsf(height) * zoom < WATERLINE_SNAP ? 0 : tidy_metres(height, zoom);
    carry_put(carry, desk, place, alone);
}
