#include "arc_drag.h"

#include "edits.h"
#include "scale.h"
#include "ship_edits.h"

struct arc_drag arc_drag_begin(const struct workspace *workspace, struct thing thing) {
    const struct unit_moment *unit =
        &playback_moment(workspace->playback)->units[workspace->gunner];
    const size_t mount = thing.index / GRIPS_PER_ARC;
    const vec3s heading = unit->motion.pose.heading;
    return (struct arc_drag){
        mount, (enum arc_grip)(thing.index % GRIPS_PER_ARC),
        playback_planned_scene(workspace->playback)->units[workspace->gunner]->mounts[mount],
        unit->mounts[mount].shot.from, glm_deg(atan2f(heading.x, heading.z))};
}

bool arc_drag_to(const struct arc_drag *drag, struct workspace *workspace, const struct lens *lens,
                 vec2s at, struct problem *problem) {
    const keel_mount *gun = &drag->gun;
    const int unit = workspace->gunner;
    const struct route_id route = {unit, FIRST_ROUTE};
    vec3s point;
    if (!lens_pick(lens, at, 0, &point)) {
        return true;
    }
    struct scene *scene = document_edit(&workspace->document);
    const vec3s way = glms_vec3_sub(point, drag->from);
    if (drag->grip == GRIP_RANGE) {
        const double range = fmax(hypotf(way.x, way.z), 1e-3);
        const double tidy = two_figures(range, range / 10);
        return gun->is_broadside ? edit_set_field(scene, route, FIELD_RANGE, tidy, problem)
                                 : edit_set_mount_field(scene, unit, drag->mount, FIELD_MOUNT_RANGE,
                                                        tidy, problem);
    }
    /* Measured from where that edge was, so that it can go half a circle either way. */
    const double outward = drag->grip == GRIP_RIGHT_EDGE ? 1 : -1;
    const double edge = drag->yaw + fmod(gun->bearing, 360) + outward * gun->arc / 2;
    const double wider = round(outward * remainder(glm_deg(atan2f(way.x, way.z)) - edge, 360));
    if (gun->is_broadside) {
        return edit_set_field(scene, route, FIELD_ARC, SDL_clamp(gun->arc + 2 * wider, 1, 180),
                              problem);
    }
    const double arc = SDL_clamp(gun->arc + wider, 1, 360);
    const double bearing = remainder(gun->bearing + outward * (arc - gun->arc) / 2, 360);
    return edit_set_mount_field(scene, unit, drag->mount, FIELD_MOUNT_ARC, arc, problem) &&
           edit_set_mount_field(scene, unit, drag->mount, FIELD_MOUNT_BEARING, bearing, problem);
}
