#include "drag_move.h"

#include "edits.h"
#include "fields.h"
#include "island_edits.h"
#include "picking.h"

/* In points. */
static const float WATERLINE_SNAP = 4;

bool drag_move_begin(struct drag_move *drag_move, struct workspace *workspace,
                     const struct lens *lens, struct thing thing, vec2s pressed_at,
                     struct problem *problem) {
    vec3s start = workspace_position(workspace, thing);
    if (thing.kind == THING_ISLAND) {
        pick_point(lens, pressed_at, 0, &start);
    }
    vec2s seen = pressed_at;
    lens_project(lens, start, &seen);
    *drag_move = (struct drag_move){thing,
                                    .tick = workspace_tick(workspace),
                                    .start = start,
                                    .place = start,
                                    .pressed_at = pressed_at,
                                    .offset = glms_vec2_sub(seen, pressed_at)};
    workspace_select(workspace, thing);
    return thing.kind == THING_TARGET || thing.kind == THING_ISLAND ||
           edit_take_hold(document_edit(&workspace->document), workspace_route(workspace), thing,
                          &drag_move->grip, problem);
}

void drag_move_put(struct drag_move *drag_move, struct workspace *workspace, vec3s place,
                   bool alone) {
    struct scene *scene = document_edit(&workspace->document);
    if (drag_move->thing.kind == THING_TARGET) {
        edit_move_target(scene, (int)drag_move->thing.index, drag_move->place, place);
    } else if (drag_move->thing.kind == THING_ISLAND) {
        edit_move_island(scene, drag_move->thing.index, drag_move->place, place);
    } else {
        drag_move->grip.route = scene_route_at(scene, drag_move->grip.route.unit, drag_move->tick);
        edit_move_held(scene, drag_move->grip, place, alone);
    }
    drag_move->place = place;
}

void drag_move_to(struct drag_move *drag_move, struct workspace *workspace, const struct lens *lens,
                  vec2s at, bool alone) {
    vec3s place;
    if (pick_point(lens, glms_vec2_add(at, drag_move->offset), drag_move->start.y, &place)) {
        drag_move_put(drag_move, workspace, place, alone);
    }
}

void drag_move_lift(struct drag_move *drag_move, struct workspace *workspace,
                    const struct lens *lens, vec2s at, bool alone) {
    vec3s place = drag_move->start;
    const float zoom = lens_zoom_at(lens, place);
    const float height = place.y + lens_rise(lens, place, drag_move->pressed_at.y - at.y);
    place.y = fabsf(height) * zoom < WATERLINE_SNAP ? 0 : tidy_metres(height, zoom);
    drag_move_put(drag_move, workspace, place, alone);
}
