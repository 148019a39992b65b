/* One number for all that a moment holds, to compare two that came by different ways. */
#ifndef TESTS_MOMENTS_H
#define TESTS_MOMENTS_H

#include "moment.h"

#include <string.h>

static inline uint64_t digest_number(uint64_t hash, double value) {
    uint64_t bits = 0;
    value += 0.0;
    memcpy(&bits, &value, sizeof bits);
    return (hash ^ bits ^ bits >> 32) * 0x9e3779b97f4a7c15U;
}

static inline uint64_t digest_point(uint64_t hash, vec3s point) {
    return digest_number(digest_number(digest_number(hash, point.x), point.y), point.z);
}

/* By its number, since ids differ between a scene that was edited and one that was read. */
static inline uint64_t digest_id(uint64_t hash, const struct scene *scene, int id) {
    return digest_number(hash,
                         id == NO_UNIT ? -1 : 2 * scene_number(scene, id) + is_ship(scene, id));
}

static inline uint64_t digest_unit(uint64_t hash, const struct unit_moment *unit) {
    hash = digest_point(digest_point(hash, unit->motion.pose.position), unit->motion.pose.heading);
    hash = digest_number(digest_number(hash, unit->motion.speed), unit->side);
    for (size_t i = 0; i < unit->mount_count; i++) {
        hash =
            digest_number(digest_number(hash, unit->mounts[i].loaded), unit->mounts[i].shot.state);
    }
    for (int lead = 0; lead < LEAD_COUNT; lead++) {
        const struct score *score = &unit->scores[lead];
        hash = digest_number(digest_number(hash, (double)score->landed), (double)score->hits);
        hash = digest_number(hash, score->total_miss);
    }
    return hash;
}

static inline uint64_t moment_digest(const struct moment *moment, const struct scene *scene) {
    uint64_t hash = digest_number(1, (double)moment->tick);
    for (size_t i = 0; i < scene_unit_count(scene); i++) {
        const struct unit_moment *unit = &moment->units[scene->ids[i]];
        hash = digest_id(digest_unit(hash, unit), scene, unit->engaged);
    }
    for (size_t i = 0; i < moment->shell_count; i++) {
        const struct shell *shell = &moment->shells[i];
        hash = digest_id(digest_id(hash, scene, shell->salvo.unit), scene, shell->salvo.target);
        hash = digest_point(digest_number(digest_number(hash, shell->age), shell->miss),
                            shell->position);
    }
    for (size_t i = 0; i < moment->wake_count; i++) {
        hash = digest_point(hash, moment->wakes[i].at[WAKE_POSES - 1].pose.position);
    }
    return hash;
}

#endif
