/* Looking up a route by distance. */
#include "route_table.h"

struct place {
    const struct piece *piece;
    float u;
};

/* Pieces crowd into one bucket only at ends and hairpins. */
static size_t search_bucket(const keel_route *route, size_t bucket, double distance) {
    size_t low = route->buckets[bucket];
    size_t high = route->buckets[bucket + 1];
    while (low < high) {
        const size_t middle = (low + high + 1) / 2;
        if (route->pieces[middle].start <= distance) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

static inline struct place locate(const keel_route *route, double distance, bool *finite) {
    if (!(distance > 0 && distance <= route->length)) {
        if (!isfinite(distance)) {
            *finite = false;
        } else if (distance > 0) {
            return (struct place){&route->pieces[route->piece_count - 2], 0};
        }
        return (struct place){route->pieces, 0};
    }
    const size_t bucket = route_bucket(route, distance);
    const struct piece *piece = &route->pieces[route->buckets[bucket]];
    piece += piece[1].start <= distance;
    if (piece[1].start <= distance) {
        piece = &route->pieces[search_bucket(route, bucket, distance)];
    }
    return (struct place){piece, (float)((distance - piece->start) * piece->scale)};
}

static inline float lane_at(struct place place, int lane) {
    const float(*power)[LANES] = place.piece->power;
    const float u = place.u;
    return power[0][lane] + u * (power[1][lane] + u * (power[2][lane] + u * power[3][lane]));
}

static inline void write_pose(struct place place, keel_pose *pose) {
    float value[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        value[lane] = lane_at(place, lane);
    }
    const float *h = value + LANE_HEADING;
    /* The heading is within 4e-4 of unit length, which one Newton step squares away. */
    const float unit = 1.5f - 0.5f * ((h[0] * h[0] + h[1] * h[1]) + h[2] * h[2]);
    pose->position = (vec3s){{value[0], value[1], value[2]}};
    pose->heading = (vec3s){{h[0] * unit, h[1] * unit, h[2] * unit}};
}

#ifdef KEEL_AVX2
/* Each store spills one float into the next pose, so this leaves the last pose to the caller. */
KEEL_AVX2 static bool follow_avx2(const keel_route *shared, const double *distances, size_t count,
                                  keel_pose *poses) {
    /* A copy that the stores cannot alias stays in registers. */
    const keel_route route = *shared;
    bool finite = true;
    for (size_t i = 0; i + 1 < count; i++) {
        const struct place place = locate(&route, distances[i], &finite);
        const __m256 u = _mm256_set1_ps(place.u);
        __m256 value = _mm256_loadu_ps(place.piece->power[3]);
        value = _mm256_loadu_ps(place.piece->power[2]) + u * value;
        value = _mm256_loadu_ps(place.piece->power[1]) + u * value;
        value = _mm256_loadu_ps(place.piece->power[0]) + u * value;
        const __m128 heading = _mm256_extractf128_ps(value, 1);
        __m128 length2 = heading * heading;
        length2 += _mm_permute_ps(length2, _MM_SHUFFLE(2, 3, 0, 1));
        length2 += _mm_permute_ps(length2, _MM_SHUFFLE(1, 0, 3, 2));
        float *out = (float *)&poses[i];
        _mm_storeu_ps(out, _mm256_castps256_ps128(value));
        _mm_storeu_ps(out + 3, heading * (1.5f - 0.5f * length2));
    }
    return finite;
}
#endif

keel_status keel_route_at(const keel_route *route, double distance, keel_pose *pose) {
    if (!route || !pose) {
        return KEEL_ERROR_ARGUMENT;
    }
    bool finite = true;
    write_pose(locate(route, distance, &finite), pose);
    return finite ? KEEL_OK : KEEL_ERROR_NOT_FINITE;
}

keel_status keel_route_follow(const keel_route *route, const double *distances, size_t count,
                              keel_pose *poses) {
    if (!route || (count > 0 && (!distances || !poses))) {
        return KEEL_ERROR_ARGUMENT;
    }
    bool finite = true;
    size_t done = 0;
#ifdef KEEL_AVX2
    if (count > 1 && KEEL_HAS_AVX2()) {
        finite = follow_avx2(route, distances, count, poses);
        done = count - 1;
    }
#endif
    for (size_t i = done; i < count; i++) {
        write_pose(locate(route, distances[i], &finite), &poses[i]);
    }
    return finite ? KEEL_OK : KEEL_ERROR_NOT_FINITE;
}

keel_status keel_route_parameter(const keel_route *route, double distance,
                                 keel_parameter *parameter) {
    if (!route || !parameter) {
        return KEEL_ERROR_ARGUMENT;
    }
    bool finite = true;
    const struct place place = locate(route, distance, &finite);
    *parameter = (keel_parameter){place.piece->curve, clamped(lane_at(place, LANE_T), 0, 1)};
    return finite ? KEEL_OK : KEEL_ERROR_NOT_FINITE;
}
