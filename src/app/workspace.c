#include "workspace.h"

void workspace_check_unit(struct workspace *workspace) {
    const struct scene *scene = &workspace->document.scene;
    if (workspace->unit >= (int)scene->target_count || !scene_course(scene, workspace->unit)) {
        workspace->unit = UNIT_SHIP;
        workspace->selected = (struct thing){THING_NONE};
    }
}

static void follow_log(struct workspace *workspace) {
    const struct opened_log *log = workspace->in_step ? document_log(&workspace->document) : NULL;
    playback_replay(workspace->playback, log ? &log->replay : NULL);
}

bool workspace_settle(struct workspace *workspace, struct problem *problem) {
    if (workspace->taken == workspace->document.revision) {
        follow_log(workspace);
        return true;
    }
    workspace->taken = workspace->document.revision;
    workspace->in_step =
        playback_take(workspace->playback, &workspace->document.scene, workspace->resume, problem);
    follow_log(workspace);
    workspace->unit = workspace->in_step ? workspace->unit : UNIT_SHIP;
    workspace_check_unit(workspace);
    if (!workspace_has(workspace, workspace->selected)) {
        workspace->selected = (struct thing){THING_NONE};
    }
    return workspace->in_step;
}

const struct plan *workspace_plan(const struct workspace *workspace) {
    return planned_plan(playback_planned_scene(workspace->playback), workspace->unit);
}

bool workspace_has(const struct workspace *workspace, struct thing thing) {
    if (!workspace->in_step) {
        return false;
    }
    const keel_plan *keel = workspace_plan(workspace)->keel;
    const size_t counts[] = {[THING_TARGET] = workspace->document.scene.target_count,
                             [THING_WAYPOINT] = keel->waypoint_count,
                             [THING_HANDLE] = 2 * keel->join_count,
                             [THING_SHIP] = 1};
    return thing.index < counts[thing.kind];
}

vec3s workspace_position(const struct workspace *workspace, struct thing thing) {
    const struct moment *moment = playback_moment(workspace->playback);
    switch (thing.kind) {
    case THING_TARGET:
        return moment->targets[thing.index].pose.position;
    case THING_WAYPOINT:
        return workspace_plan(workspace)->keel->waypoints[thing.index];
    case THING_HANDLE:
        return plan_handle(workspace_plan(workspace), thing.index);
    default:
        return moment->ship.pose.position;
    }
}

void workspace_select(struct workspace *workspace, struct thing thing) {
    if (thing.kind == THING_TARGET && workspace->document.scene.targets[thing.index].moves) {
        workspace->unit = (int)thing.index;
    } else if (thing.kind == THING_TARGET || thing.kind == THING_SHIP) {
        workspace->unit = UNIT_SHIP;
    }
    workspace->selected = thing;
}
