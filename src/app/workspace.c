#include "workspace.h"

void workspace_select_first_ship(struct workspace *workspace) {
    workspace->ship = workspace->unit = workspace->gunner =
        scene_ship(&workspace->document.scene, 0);
    workspace->mount = NO_MOUNT;
    workspace->group.count = 0;
    workspace->selected = (struct thing){THING_NONE};
}

void workspace_check_unit(struct workspace *workspace) {
    const struct scene *scene = &workspace->document.scene;
    for (size_t i = 0; i < workspace->group.count; i++) {
        if (!scene_has(scene, workspace->group.ids[i]) ||
            !is_ship(scene, workspace->group.ids[i])) {
            workspace->group.count = 0;
        }
    }
    if (!scene_has(scene, workspace->ship) || !is_ship(scene, workspace->ship)) {
        workspace_select_first_ship(workspace);
    }
    if (!scene_has(scene, workspace->unit) || scene->units[workspace->unit].is_marker) {
        workspace->unit = workspace->ship;
        workspace->selected = (struct thing){THING_NONE};
    }
    if (!scene_has(scene, workspace->gunner)) {
        workspace->gunner = workspace->ship;
        workspace->mount = NO_MOUNT;
    }
    if (workspace->mount >= (int)scene->units[workspace->gunner].mount_count) {
        workspace->mount = NO_MOUNT;
    }
}

static void check_selection(struct workspace *workspace) {
    const struct planned_unit *unit =
        playback_planned_scene(workspace->playback)->units[workspace->unit];
    const size_t route = planned_unit_at(unit, workspace_tick(workspace))->route;
    const enum thing_kind kind = workspace->selected.kind;
    const bool is_on_route = kind == THING_WAYPOINT || kind == THING_HANDLE;
    if ((is_on_route && route != workspace->route) ||
        !workspace_has(workspace, workspace->selected)) {
        workspace->selected = (struct thing){THING_NONE};
    }
    workspace->route = route;
}

bool workspace_settle(struct workspace *workspace, struct problem *problem) {
    const bool is_new = workspace->taken != workspace->document.revision;
    if (is_new) {
        workspace->taken = workspace->document.revision;
        workspace->in_step =
            playback_take(workspace->playback, &workspace->document.scene, problem);
    }
    const struct opened_log *log = workspace->in_step ? document_log(&workspace->document) : NULL;
    const struct replay *replay = log ? &log->replay : NULL;
    if (replay != workspace->log.replay) {
        log_player_start(&workspace->log, replay);
    }
    if (replay) {
        log_player_seek(&workspace->log, workspace->log.seconds,
                        !playback_is_paused(workspace->playback));
    }
    if (!workspace->in_step) {
        workspace_select_first_ship(workspace);
    }
    workspace_check_unit(workspace);
    check_selection(workspace);
    return workspace->in_step || !is_new;
}

const struct moment *workspace_moment(const struct workspace *workspace) {
    return workspace->log.replay ? &workspace->log.moment : playback_moment(workspace->playback);
}

const struct timeline *workspace_timeline(const struct workspace *workspace) {
    return workspace->log.replay ? &workspace->log.timeline
                                 : playback_timeline(workspace->playback);
}

void workspace_seek(struct workspace *workspace, int64_t tick) {
    if (workspace->log.replay) {
        log_player_seek(&workspace->log, tick_seconds(tick),
                        !playback_is_paused(workspace->playback));
    } else {
        playback_seek(workspace->playback, tick);
    }
}

int64_t workspace_tick(const struct workspace *workspace) {
    return playback_moment(workspace->playback)->tick;
}

const struct route *workspace_route(const struct workspace *workspace) {
    return planned_route(playback_planned_scene(workspace->playback), workspace->unit,
                         workspace_tick(workspace));
}

const struct plan *workspace_plan(const struct workspace *workspace) {
    return workspace_route(workspace)->plan;
}

bool workspace_has(const struct workspace *workspace, struct thing thing) {
    const struct scene *scene = &workspace->document.scene;
    const int owner = (int)(thing.index / MAX_ORDERS);
    if (!workspace->in_step) {
        return false;
    }
    switch (thing.kind) {
    case THING_NONE:
        break;
    case THING_SHIP:
    case THING_TARGET:
        return scene_has(scene, (int)thing.index);
    case THING_WAYPOINT:
        return thing.index < workspace_plan(workspace)->keel->waypoint_count;
    case THING_HANDLE:
        return thing.index < 2 * workspace_plan(workspace)->keel->join_count;
    case THING_ISLAND:
        return thing.index < scene->island_count;
    case THING_ARC_GRIP:
        return thing.index / GRIPS_PER_ARC <
               playback_moment(workspace->playback)->units[workspace->gunner].mount_count;
    case THING_ORDER:
        return scene_has(scene, owner) &&
               thing.index % MAX_ORDERS < scene->units[owner].order_count;
    case THING_HAZARD:
        return thing.index < playback_planned_scene(workspace->playback)->hazards.count;
    }
    return false;
}

vec3s workspace_position(const struct workspace *workspace, struct thing thing) {
    if (thing_is_unit(thing)) {
        return moment_pose(playback_moment(workspace->playback), (int)thing.index).position;
    }
    return thing.kind == THING_WAYPOINT ? workspace_plan(workspace)->keel->waypoints[thing.index]
           : thing.kind == THING_HANDLE ? plan_handle(workspace_plan(workspace), thing.index)
                                        : (vec3s){{0}};
}

static void select_gunner(struct workspace *workspace, int ship) {
    workspace->mount = ship == workspace->gunner ? workspace->mount : NO_MOUNT;
    workspace->ship = workspace->gunner = ship;
}

void workspace_select(struct workspace *workspace, struct thing thing) {
    const struct scene *scene = &workspace->document.scene;
    const int id = (int)(thing.kind == THING_ORDER ? thing.index / MAX_ORDERS : thing.index);
    if (thing.kind == THING_SHIP || thing.kind == THING_ORDER) {
        select_gunner(workspace, is_ship(scene, id) ? id : workspace->ship);
        workspace->unit = id;
        workspace->group.count = 0;
    } else if (thing.kind == THING_TARGET) {
        const bool is_fight = scene->ship_count > 1 || scene_has_armed_target(scene);
        const bool takes_hand =
            unit_moves(&scene->units[id]) && (!is_fight || workspace->unit == id);
        select_gunner(workspace, workspace->ship);
        workspace->unit = takes_hand ? id : workspace->ship;
    } else if (thing.kind == THING_ARC_GRIP && scene->units[workspace->gunner].mounts) {
        workspace->mount = id / GRIPS_PER_ARC;
    }
    workspace->selected = thing;
}

struct unit_set workspace_subjects(const struct workspace *workspace, int unit) {
    const struct unit_set *group = &workspace->group;
    struct unit_set subjects = {0};
    for (size_t i = 0; set_has(group, unit) && i < group->count; i++) {
        if (unit_sinking_tick(&workspace->document.scene.units[group->ids[i]]) >
            workspace_tick(workspace)) {
            subjects.ids[subjects.count++] = group->ids[i];
        }
    }
    return subjects.count > 0 ? subjects : (struct unit_set){{unit}, 1};
}

void workspace_group(struct workspace *workspace, struct unit_set ships) {
    workspace_select(workspace, (struct thing){THING_SHIP, (size_t)ships.ids[0]});
    workspace->group = ships;
    workspace->group.count = ships.count > 1 ? ships.count : 0;
}
