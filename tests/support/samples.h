/* Seeded inputs for tests and benchmarks. */
#ifndef TESTS_SAMPLES_H
#define TESTS_SAMPLES_H

#include <keel/keel.h>

#include <math.h>
#include <stdint.h>

#define LENGTH_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline vec3s ground(double x, double z) {
    return (vec3s){{(float)x, 0, (float)z}};
}

/* The high half of a 64-bit linear congruential generator. */
static inline uint32_t random_bits(uint64_t *seed) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 32);
}

static inline double random_between(uint64_t *seed, double low, double high) {
    return low + (high - low) * random_bits(seed) / 4294967296.0;
}

static inline size_t random_below(uint64_t *seed, size_t limit) {
    return random_bits(seed) % limit;
}

static inline vec3s random_point(uint64_t *seed, double reach, double height) {
    const double x = random_between(seed, -reach, reach);
    const double y = random_between(seed, -height, height);
    const double z = random_between(seed, -reach, reach);
    return (vec3s){{(float)x, (float)y, (float)z}};
}

/* Like a hand's stroke: 400 m long, with a turn rate that drifts, and a little tremor. */
static inline void wandering_stroke(uint64_t *seed, vec3s *points, size_t count) {
    const double curl = random_between(seed, -5, 5);
    const double wobble = random_between(seed, 0, 1.2);
    const double frequency = random_between(seed, 3, 12);
    const double start = random_between(seed, 0, 6.28);
    double x = 0;
    double z = 0;
    for (size_t i = 0; i < count; i++) {
        const double share = (double)i / (double)count;
        const double angle = start + curl * share + wobble * sin(frequency * share + start);
        const vec3s tremor = random_point(seed, 0.2, 0);
        points[i] = ground(x + tremor.x, z + tremor.z);
        x += cos(angle) * 400 / (double)count;
        z += sin(angle) * 400 / (double)count;
    }
}

static inline void zigzag_stroke(vec3s *points, size_t count) {
    for (size_t i = 0; i < count; i++) {
        points[i] = ground((double)i, i % 2 ? 50 : -50);
    }
}

/* Forty points to a turn, however many points there are. */
static inline void spiral_stroke(vec3s *points, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const double angle = (double)i * 0.157;
        points[i] = ground(angle * cos(angle), angle * sin(angle));
    }
}

static inline double ground_diagonal(const vec3s *points, size_t count) {
    vec3s low = points[0];
    vec3s high = points[0];
    for (size_t i = 1; i < count; i++) {
        low = ground(fminf(low.x, points[i].x), fminf(low.z, points[i].z));
        high = ground(fmaxf(high.x, points[i].x), fmaxf(high.z, points[i].z));
    }
    return hypot((double)high.x - low.x, (double)high.z - low.z);
}

#endif
