#include "crowd.h"

#include "voyage.h"

/* Paces are whole multiples of 1 / PACE_STEPS, so the crowd repeats after that many of the ship's
 * laps, and the count of laps can wrap there without a jump. */
enum { PACE_STEPS = 1024, SLOWEST_PACE = 614, PACE_SPREAD = 820 };

/* The widest offset, as a share of the size of the scene's points. */
static const double SPREAD = 0.075;

static uint64_t scramble(uint64_t number) {
    number = (number + 1) * 0x9e3779b97f4a7c15U;
    number = (number ^ number >> 31) * 0xd6e8feb86659fd93U;
    return number ^ number >> 32;
}

/* In [0, 1). */
static double share_of(uint64_t traits, int first_bit, int bits) {
    return (double)(int32_t)(traits >> first_bit & ((1U << bits) - 1)) / (1 << bits);
}

void crowd_place(struct crowd_chunk *chunk, const struct scene *scene, const struct plan *plan,
                 int64_t tick, size_t first) {
    const size_t remaining = (size_t)scene->crowd - first;
    chunk->count = remaining < CROWD_CHUNK ? remaining : CROWD_CHUNK;
    const double travelled = scene->speed * (double)tick / TICKS_PER_SECOND;
    const double laps = plan->length > 0 ? fmod(travelled / plan->length, PACE_STEPS) : 0;
    double distances[CROWD_CHUNK] = {0};
    float offsets[CROWD_CHUNK] = {0};
    for (size_t i = 0; i < chunk->count; i++) {
        const uint64_t traits = scramble(first + i);
        const int pace = SLOWEST_PACE + (int)(share_of(traits, 0, 16) * PACE_SPREAD);
        const double progress = share_of(traits, 16, 24) + laps * pace / PACE_STEPS;
        distances[i] = (progress - (int)progress) * plan->length;
        const double sideways = share_of(traits, 40, 12) - share_of(traits, 52, 12);
        offsets[i] = (float)(sideways * SPREAD * plan->size);
    }
    keel_route_follow(plan->route, distances, chunk->count, chunk->poses);
    for (size_t i = 0; i < chunk->count; i++) {
        keel_pose *pose = &chunk->poses[i];
        pose->position.x += pose->heading.z * offsets[i];
        pose->position.z -= pose->heading.x * offsets[i];
        chunk->sides[i] = KEEL_ON_LINE;
    }
    const vec3s *target = scene_engaged_target(scene);
    if (target) {
        keel_sides_from_ships(chunk->poses, chunk->count, *target, chunk->sides);
    }
}
