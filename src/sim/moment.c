#include "moment.h"

#include <cglm/struct/vec3.h>

#include <string.h>

static void observe_guns(struct moment *moment, const struct planned_scene *planned, int id,
                         const struct voyage *voyage) {
    const struct planned_unit *planned_unit = planned->units[id];
    struct unit_moment *unit = &moment->units[id];
    const keel_pose hull = unit->motion.pose;
    const bool is_engaged = unit->engaged != NO_UNIT;
    const keel_target target =
        is_engaged ? planned_target(planned, unit->engaged, moment->tick) : (keel_target){0};
    if (is_engaged) {
        unit->side = moment_side(moment, id, unit->engaged);
        unit->side_value = keel_side_value(hull.position, hull.heading,
                                           moment_pose(moment, unit->engaged).position);
    }
    unit->mount_count = planned_unit && !unit->is_sunk ? planned_unit->mount_count : 0;
    for (size_t i = 0; i < unit->mount_count; i++) {
        struct mount_moment *mount = &unit->mounts[i];
        if (!voyage || keel_fleet_aim(voyage->battle.fleet, voyage->battle.units[id], i,
                                      &mount->shot, &mount->loaded) != KEEL_OK) {
            keel_mount_aim(&planned_unit->mounts[i], hull, is_engaged ? &target : NULL,
                           planned->land, moment->seconds, &mount->shot);
            mount->shot.mount = (int)i;
            mount->loaded = 1;
        }
    }
    if (voyage) {
        memcpy(unit->scores, voyage->scores[id], sizeof unit->scores);
    }
}

static void observe_shells(struct moment *moment, const struct planned_scene *planned,
                           const struct voyage *voyage) {
    moment->shell_count = 0;
    for (size_t i = 0; voyage && i < voyage->salvo_count; i++) {
        const struct flying_salvo *flying = voyage_salvo(voyage, i);
        const struct salvo *salvo = &flying->salvo;
        const double age = tick_seconds(moment->tick - salvo->tick);
        score_salvo(moment->units[salvo->unit].scores, planned, flying, age);
        if (age >= salvo->shot.flight + SPLASH_SECONDS) {
            continue;
        }
        struct shell *shell = &moment->shells[moment->shell_count++];
        *shell =
            (struct shell){*salvo, age, 1, salvo->shot.aim, .landed = age >= salvo->shot.flight};
        if (shell->landed) {
            shell->miss = shot_miss(planned, salvo->target, salvo->tick, salvo->shot);
            shell->hit = shell->miss <= HIT_RADIUS;
        } else {
            shell->share = age / salvo->shot.flight;
            shell->position = glms_vec3_lerp(salvo->from, salvo->shot.aim, (float)shell->share);
        }
    }
}

static void observe_wake(struct moment *moment, const struct planned_scene *planned, int id) {
    struct wake *wake = &moment->wakes[moment->wake_count++];
    wake->unit = id;
    for (int i = 0; i < WAKE_POSES; i++) {
        wake->at[i] = planned_motion(planned, id, moment->seconds - i * WAKE_STEP);
    }
}

void observe(struct moment *moment, const struct planned_scene *planned, int64_t tick,
             const struct voyage *voyage) {
    const struct scene *scene = &planned->scene;
    moment->tick = tick;
    moment->seconds = tick_seconds(tick);
    moment->is_catching_up = !voyage;
    moment->wake_count = 0;
    for (size_t i = 0; i < scene_unit_count(scene); i++) {
        const int id = scene->ids[i];
        const struct planned_unit *unit = planned->units[id];
        moment->units[id] = (struct unit_moment){
            planned_motion(planned, id, moment->seconds), planned_engaged(planned, id, tick),
            unit ? planned_unit_at(unit, tick)->leader : NO_UNIT,
            planned_is_sunk(planned, id, tick)};
        if ((is_ship(scene, id) || unit_moves(&scene->units[id])) &&
            moment->wake_count < MAX_WAKES) {
            observe_wake(moment, planned, id);
        }
    }
    for (size_t i = 0; i < scene_unit_count(scene); i++) {
        observe_guns(moment, planned, scene->ids[i], voyage);
    }
    observe_shells(moment, planned, voyage);
}

float sinking_share(const struct planned_scene *planned, const struct moment *moment, int unit) {
    const double sinks = tick_seconds(unit_sinking_tick(&planned->scene.units[unit]));
    return (float)fmin(fmax((moment->seconds - sinks) / WAKE_SECONDS, 0), 1);
}

bool moment_is_final(const struct moment *moment, const struct planned_scene *planned) {
    const bool crowd_sails = planned->scene.crowd > 0 && planned_first_plan(planned)->length > 0;
    bool is_final = !crowd_sails && moment->shell_count == 0 &&
                    (double)moment->tick >= planned_last_tick(planned);
    for (size_t i = 0; i < moment->wake_count; i++) {
        const keel_motion *now = &moment->wakes[i].at[0];
        const keel_motion *oldest = &moment->wakes[i].at[WAKE_POSES - 1];
        is_final &= now->speed == 0 && oldest->speed == 0 &&
                    glms_vec3_eqv(oldest->pose.position, now->pose.position);
    }
    for (size_t i = 0; i < scene_unit_count(&planned->scene); i++) {
        const struct unit_moment *unit = &moment->units[planned->scene.ids[i]];
        is_final &= !unit->is_sunk || sinking_share(planned, moment, planned->scene.ids[i]) == 1;
        for (size_t k = 0; k < unit->mount_count; k++) {
            is_final &= unit->mounts[k].loaded == 1 && !mount_bears(&unit->mounts[k]);
        }
    }
    return is_final;
}
