#include "crowd.h"

/* Paces are whole multiples of 1 / PACE_STEPS, so the crowd repeats after that many of the ship's
 * laps, and the count of laps can wrap there without a jump. */
enum { PACE_STEPS = 1024, SLOWEST_PACE = 614, PACE_SPREAD = 820 };

static uint64_t scramble(uint64_t number) {
    number = (number + 1) * 0x9e3779b97f4a7c15U;
    number = (number ^ number >> 31) * 0xd6e8feb86659fd93U;
    return number ^ number >> 32;
}

static int32_t bits_of(uint64_t number, int first_bit, int count) {
    return (int32_t)(number >> first_bit & ((1U << count) - 1));
}

/* To the right of the route, for a follower `sideways` of the way to its lane's edge, from -1 to 1.
 */
static float offset_in_lanes(const struct crowd_lanes *lanes, float sideways, uint64_t progress) {
    const int cell = bits_of(progress, 64 - LANE_CELL_BITS, LANE_CELL_BITS);
    const float within = (float)bits_of(progress, 64 - LANE_CELL_BITS - 20, 20) * 0x1p-20f;
    const float *width = &lanes->widths[sideways > 0 ? LANE_RIGHT : LANE_LEFT][cell];
    return sideways * (width[0] + (width[1] - width[0]) * within);
}

void crowd_place(struct crowd_chunk *chunk, const struct planned_scene *planned,
                 const struct moment *moment, size_t first) {
    const struct scene *scene = &planned->scene;
    const struct plan *plan = planned_first_plan(planned);
    const struct course *course = &scene->units[scene_ship(scene, 0)].course;
    const int engaged = moment->units[scene_ship(scene, 0)].engaged;
    const size_t remaining = (size_t)scene->crowd - first;
    chunk->count = remaining < CROWD_CHUNK ? remaining : CROWD_CHUNK;
    /* Followers keep steady paces of their own, round about the ship's full speed. */
    const double travelled = course->speed * (moment->seconds + course->head_start);
    const double laps = plan->length > 0 ? fmod(travelled / plan->length, PACE_STEPS) : 0;
    /* Progress round the route is in 2⁻⁶⁴ of a lap, so that whole laps drop out by themselves. */
    const uint64_t progress_per_pace = (uint64_t)(laps / PACE_STEPS * 0x1p63) << 1;
    const double metres_per_step = plan->length * 0x1p-53;
    double distances[CROWD_CHUNK] = {0};
    float offsets[CROWD_CHUNK] = {0};
    for (size_t i = 0; i < chunk->count; i++) {
        const uint64_t traits = scramble(first + i);
        const int32_t pace = SLOWEST_PACE + (bits_of(traits, 0, 16) * PACE_SPREAD >> 16);
        const uint64_t progress = (traits >> 16 << 40) + progress_per_pace * (uint64_t)pace;
        distances[i] = (double)(int64_t)(progress >> 11) * metres_per_step;
        const int32_t sideways = bits_of(traits, 40, 12) - bits_of(traits, 52, 12);
        offsets[i] = offset_in_lanes(&plan->lanes, (float)sideways * 0x1p-12f, progress);
    }
    keel_route_follow(plan->keel->route, distances, chunk->count, chunk->poses);
    for (size_t i = 0; i < chunk->count; i++) {
        keel_pose *pose = &chunk->poses[i];
        pose->position.x += pose->heading.z * offsets[i];
        pose->position.z -= pose->heading.x * offsets[i];
        chunk->sides[i] = KEEL_ON_LINE;
    }
    if (engaged != NO_UNIT) {
        keel_sides_from_ships(chunk->poses, chunk->count, moment_pose(moment, engaged).position,
                              chunk->sides);
    }
}
