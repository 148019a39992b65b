/* Looking up a route by distance. */
#include "../core/avx2.h"
#include "route_table.h"

#include <string.h>

struct place {
    const struct piece *piece;
    float u;
};

/* Pieces crowd into one bucket only at ends and hairpins. */
static const struct piece *search_bucket(const struct bucket *bucket, double distance) {
    const struct piece *low = bucket[0].pieces[0];
    const struct piece *high = bucket[1].pieces[0];
    while (low < high) {
        const struct piece *middle = low + (high - low + 1) / 2;
        if (middle->start <= distance) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

/* Doubles that are not negative order as their bits do, and integers compare without a branch. */
static inline bool has_passed(const double *mark, const double *distance) {
    uint64_t start = 0;
    uint64_t reached = 0;
    memcpy(&start, mark, sizeof start);
    memcpy(&reached, distance, sizeof reached);
    return start <= reached;
}

static inline const struct piece *piece_in(const keel_route *route, size_t bucket,
                                           const double *distance) {
    const struct bucket *here = &route->buckets[bucket];
    const struct piece *piece = here->pieces[has_passed(&here->split, distance)];
    return piece ? piece : search_bucket(here, *distance);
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
    const struct piece *piece = piece_in(route, route_bucket(route, distance), &distance);
    return (struct place){piece, piece_place(piece, distance)};
}

const struct piece *keel_internal_route_piece(const keel_route *route, double distance) {
    bool finite = true;
    return locate(route, distance, &finite).piece;
}

static inline void write_pose(struct place place, keel_pose *pose) {
    piece_pose(place.piece, place.u, pose);
}

#ifdef KEEL_AVX2
enum { BLOCK = 64 };

/* False if some distance is not inside the route, for locate to deal with. */
KEEL_AVX2 static inline bool find_buckets(const keel_route *route, const double *distances,
                                          int32_t *buckets) {
    int inside = 15;
    for (int i = 0; i < BLOCK; i += 4) {
        const __m256d distance = _mm256_loadu_pd(distances + i);
        inside &= _mm256_movemask_pd(
            _mm256_and_pd(_mm256_cmp_pd(distance, _mm256_setzero_pd(), _CMP_GT_OQ),
                          _mm256_cmp_pd(distance, _mm256_set1_pd(route->length), _CMP_LE_OQ)));
        _mm_storeu_si128((__m128i *)(buckets + i),
                         _mm256_cvttpd_epi32(distance * route->bucket_scale));
    }
    return inside == 15;
}

KEEL_AVX2 static inline __m128 four_places(const struct piece *const *pieces,
                                           const double *distances) {
    /* Each load takes a start and the scale that follows it. */
    const __m256d even = _mm256_loadu2_m128d(&pieces[2]->start, &pieces[0]->start);
    const __m256d odd = _mm256_loadu2_m128d(&pieces[3]->start, &pieces[1]->start);
    return _mm256_cvtpd_ps((_mm256_loadu_pd(distances) - _mm256_unpacklo_pd(even, odd)) *
                           _mm256_unpackhi_pd(even, odd));
}

KEEL_AVX2 static inline __m256 lanes_at(const struct piece *piece, const float *at) {
    const __m256 u = _mm256_broadcast_ss(at);
    __m256 value = _mm256_loadu_ps(piece->power[3]);
    value = _mm256_loadu_ps(piece->power[2]) + u * value;
    value = _mm256_loadu_ps(piece->power[1]) + u * value;
    return _mm256_loadu_ps(piece->power[0]) + u * value;
}

/* The last store spills one float into the pose after these two. */
KEEL_AVX2 static inline void write_two_poses(__m256 first, __m256 second, keel_pose *poses) {
    __m256 headings = _mm256_permute2f128_ps(first, second, 0x31);
    __m256 length2 = headings * headings;
    length2 += _mm256_permute_ps(length2, _MM_SHUFFLE(2, 3, 0, 1));
    length2 += _mm256_permute_ps(length2, _MM_SHUFFLE(1, 0, 3, 2));
    headings *= 1.5f - 0.5f * length2;
    float *out = (float *)poses;
    _mm_storeu_ps(out, _mm256_castps256_ps128(first));
    _mm_storeu_ps(out + 3, _mm256_castps256_ps128(headings));
    _mm_storeu_ps(out + 6, _mm256_castps256_ps128(second));
    _mm_storeu_ps(out + 9, _mm256_extractf128_ps(headings, 1));
}

/* A lookup is one long chain of dependent steps; done a stage at a time over a block, many overlap.
 * Returns how many poses it wrote, which is never all. */
KEEL_AVX2 static size_t follow_avx2(const keel_route *shared, const double *distances, size_t count,
                                    keel_pose *poses, bool *finite) {
    /* A copy that the stores cannot alias stays in registers. */
    const keel_route route = *shared;
    size_t done = 0;
    for (; done + BLOCK < count; done += BLOCK) {
        const double *block = distances + done;
        int32_t buckets[BLOCK];
        const struct piece *pieces[BLOCK];
        float at[BLOCK];
        if (find_buckets(&route, block, buckets)) {
#pragma GCC unroll 8
            for (int i = 0; i < BLOCK; i++) {
                pieces[i] = piece_in(&route, (size_t)buckets[i], &block[i]);
            }
            for (int i = 0; i < BLOCK; i += 4) {
                _mm_storeu_ps(at + i, four_places(pieces + i, block + i));
            }
        } else {
            for (int i = 0; i < BLOCK; i++) {
                const struct place place = locate(&route, block[i], finite);
                pieces[i] = place.piece;
                at[i] = place.u;
            }
        }
        const size_t next = count - done < 2 * (size_t)BLOCK ? done : done + BLOCK;
#pragma GCC unroll 4
        for (size_t i = 0; i < BLOCK; i += 2) {
            write_two_poses(lanes_at(pieces[i], at + i), lanes_at(pieces[i + 1], at + i + 1),
                            poses + done + i);
            /* The stages reach memory in bursts, which the processor's own prefetching follows
             * poorly. */
            __builtin_prefetch(&poses[next + i], 1);
            if (i % 8 == 0) {
                __builtin_prefetch(&distances[next + i]);
            }
        }
    }
    return done;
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
    if (count > BLOCK && KEEL_HAS_AVX2()) {
        done = follow_avx2(route, distances, count, poses, &finite);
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
    *parameter = (keel_parameter){place.piece->curve,
                                  clamped(float_lane(place.piece, LANE_T, place.u), 0, 1)};
    return finite ? KEEL_OK : KEEL_ERROR_NOT_FINITE;
}
