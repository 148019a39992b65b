#include "voyage.h"

#include <cglm/struct/vec3.h>

/* Lengths and times come out a hair above or below round numbers; that must not cost a tick. */
static const double HAIR = 1e-10;

double voyage_ticks_to_end(const struct scene *scene, const struct plan *plan) {
    return ceil(plan->length * (1 - HAIR) * TICKS_PER_SECOND / scene->speed);
}

static void advance_along_route(struct voyage *voyage, const struct scene *scene, double length) {
    const double travelled = scene->speed * (double)voyage->tick / TICKS_PER_SECOND;
    voyage->distance = travelled;
    voyage->returning = false;
    if (travelled < length * (1 - HAIR)) {
        return;
    }
    voyage->distance = length;
    if (scene->at_end == AT_END_STOP || length == 0) {
        return;
    }
    /* A leg includes its far end, so a ship that lands exactly there is seen there. */
    const double lap = fmod(travelled, 2 * length);
    const double nearest_end = round(lap / length);
    const bool on_an_end = fabs(lap - nearest_end * length) <= length * HAIR;
    const bool second_leg = on_an_end ? nearest_end != 1 : lap > length;
    const double along_leg = on_an_end ? length : second_leg ? lap - length : lap;
    voyage->returning = second_leg && scene->at_end == AT_END_PINGPONG;
    voyage->distance = voyage->returning ? length - along_leg : along_leg;
}

keel_pose voyage_pose_at(const struct voyage *voyage, const struct plan *plan, double distance) {
    keel_pose pose = plan_pose(plan, distance);
    if (voyage->returning) {
        pose.heading = glms_vec3_negate(pose.heading);
    }
    return pose;
}

void voyage_observe(struct voyage *voyage, const struct scene *scene, const struct plan *plan) {
    advance_along_route(voyage, scene, plan->length);
    voyage->ship = voyage_pose_at(voyage, plan, voyage->distance);
    const vec3s *target = scene_engaged_target(scene);
    voyage->has_target = target != NULL;
    voyage->aim = (keel_aim){.side = KEEL_ON_LINE};
    if (target) {
        keel_aim_at(voyage->ship, *target, scene_guns(scene), &voyage->aim);
    }
}

double voyage_loaded_share(const struct voyage *voyage, const struct scene *scene, keel_side side) {
    const int64_t fired = voyage->last_fired[battery_index(side)];
    const double needed = ceil(scene->reload * (1 - HAIR) * TICKS_PER_SECOND);
    return fired < 0 ? 1 : fmin((double)(voyage->tick - fired) / needed, 1);
}

enum battery_state voyage_battery(const struct voyage *voyage, const struct scene *scene,
                                  keel_side side) {
    const keel_aim *aim = &voyage->aim;
    if (!voyage->has_target) {
        return BATTERY_NO_TARGET;
    }
    if (aim->side != side && aim->side != KEEL_ON_LINE) {
        return BATTERY_OTHER_SIDE;
    }
    if (!aim->bears) {
        return aim->in_arc ? BATTERY_OUT_OF_RANGE : BATTERY_OUT_OF_ARC;
    }
    return voyage_loaded_share(voyage, scene, side) < 1 ? BATTERY_RELOADING : BATTERY_READY;
}

const char *battery_state_text(enum battery_state state) {
    static const char *const TEXTS[] = {"no target",    "other side", "out of arc",
                                        "out of range", "reloading",  "ready"};
    return TEXTS[state];
}

void voyage_fire(struct voyage *voyage, const struct scene *scene) {
    const keel_side side = voyage->aim.side;
    if (voyage_battery(voyage, scene, side) == BATTERY_READY) {
        voyage->last_fired[battery_index(side)] = voyage->tick;
        voyage->recent[voyage->salvo_count++ % RECENT_SALVOS] = (struct salvo){
            voyage->tick, side, scene->engaged, voyage->ship, scene->targets[scene->engaged]};
    }
}

void voyage_moor(struct voyage *voyage, const struct scene *scene, const struct plan *plan) {
    voyage->tick = 0;
    voyage->last_fired[0] = voyage->last_fired[1] = -1;
    voyage->salvo_count = 0;
    voyage_observe(voyage, scene, plan);
}

void voyage_step(struct voyage *voyage, const struct scene *scene, const struct plan *plan) {
    voyage->tick++;
    voyage_observe(voyage, scene, plan);
    voyage_fire(voyage, scene);
}

void voyage_rewind(struct voyage *voyage, const struct scene *scene, const struct plan *plan,
                   int64_t tick) {
    voyage_moor(voyage, scene, plan);
    voyage->tick = (tick - 1) / LONGEST_RUN_TICKS * LONGEST_RUN_TICKS;
    voyage_observe(voyage, scene, plan);
    voyage_fire(voyage, scene);
}

void voyage_seek(struct voyage *voyage, const struct scene *scene, const struct plan *plan,
                 int64_t tick) {
    voyage_rewind(voyage, scene, plan, tick);
    while (voyage->tick < tick) {
        voyage_step(voyage, scene, plan);
    }
}

const struct salvo *voyage_salvo(const struct voyage *voyage, uint64_t age) {
    return age < voyage->salvo_count && age < RECENT_SALVOS
               ? &voyage->recent[(voyage->salvo_count - 1 - age) % RECENT_SALVOS]
               : NULL;
}
