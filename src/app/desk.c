#include "desk.h"

void desk_check_unit(struct desk *desk) {
    const struct scene *scene = &desk->document.scene;
    if (desk->unit >= (int)scene->target_count || !scene_course(scene, desk->unit)) {
        desk->unit = UNIT_SHIP;
        desk->selected = (struct thing){THING_NONE};
    }
}

static void follow_log(struct desk *desk) {
    const struct opened_log *log = desk->in_step ? document_log(&desk->document) : NULL;
    playback_replay(desk->playback, log ? &log->replay : NULL);
}

bool desk_settle(struct desk *desk, struct problem *problem) {
    if (desk->taken == desk->document.revision) {
        follow_log(desk);
        return true;
    }
    desk->taken = desk->document.revision;
    desk->in_step = playback_take(desk->playback, &desk->document.scene, desk->resume, problem);
    follow_log(desk);
    desk->unit = desk->in_step ? desk->unit : UNIT_SHIP;
    desk_check_unit(desk);
    if (!desk_has(desk, desk->selected)) {
        desk->selected = (struct thing){THING_NONE};
    }
    return desk->in_step;
}

const struct plan *desk_plan(const struct desk *desk) {
    return chart_plan(playback_chart(desk->playback), desk->unit);
}

bool desk_has(const struct desk *desk, struct thing thing) {
    if (!desk->in_step) {
        return false;
    }
    const keel_plan *keel = desk_plan(desk)->keel;
    const size_t counts[] = {[THING_TARGET] = desk->document.scene.target_count,
                             [THING_WAYPOINT] = keel->waypoint_count,
                             [THING_HANDLE] = 2 * keel->join_count,
                             [THING_SHIP] = 1};
    return thing.index < counts[thing.kind];
}

vec3s desk_position(const struct desk *desk, struct thing thing) {
    const struct moment *moment = playback_moment(desk->playback);
    switch (thing.kind) {
    case THING_TARGET:
        return moment->targets[thing.index].pose.position;
    case THING_WAYPOINT:
        return desk_plan(desk)->keel->waypoints[thing.index];
    case THING_HANDLE:
        return plan_handle(desk_plan(desk), thing.index);
    default:
        return moment->ship.pose.position;
    }
}

void desk_select(struct desk *desk, struct thing thing) {
    if (thing.kind == THING_TARGET && desk->document.scene.targets[thing.index].moves) {
        desk->unit = (int)thing.index;
    } else if (thing.kind == THING_TARGET || thing.kind == THING_SHIP) {
        desk->unit = UNIT_SHIP;
    }
    desk->selected = thing;
}
