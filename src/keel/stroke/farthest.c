#include "farthest.h"

#include "../core/avx2.h"

static struct farthest scan(struct columns points, size_t begin, size_t end,
                            const struct chord *chord) {
    struct farthest best = {-1, begin};
    for (size_t i = begin; i < end; i++) {
        const struct xz offset = xz_sub((struct xz){points.x[i], points.z[i]}, chord->start);
        const double cross = xz_cross(chord->edge, offset);
        const double along = xz_dot(chord->edge, offset);
        const double overshoot = along - clamped(along, chord->low, chord->high);
        const double score = cross * cross + overshoot * overshoot;
        if (score > best.score) {
            best = (struct farthest){score, i};
        }
    }
    return best;
}

#ifdef KEEL_AVX2
/* Needs four points or more. The last step overlaps the one before, which changes no maximum. */
KEEL_AVX2 static struct farthest scan_avx2(struct columns points, size_t begin, size_t end,
                                           const struct chord *chord) {
    const __m256d start_x = _mm256_set1_pd(chord->start.x);
    const __m256d start_z = _mm256_set1_pd(chord->start.z);
    const __m256d edge_x = _mm256_set1_pd(chord->edge.x);
    const __m256d edge_z = _mm256_set1_pd(chord->edge.z);
    const __m256d low = _mm256_set1_pd(chord->low);
    const __m256d high = _mm256_set1_pd(chord->high);
    const __m256d last = _mm256_set1_pd((double)(end - 4)) + _mm256_setr_pd(0, 1, 2, 3);
    __m256d index = _mm256_set1_pd((double)begin) + _mm256_setr_pd(0, 1, 2, 3);
    __m256d best = _mm256_set1_pd(-1);
    __m256d best_index = index;
    for (size_t next = begin; next < end; next += 4) {
        const size_t i = next < end - 4 ? next : end - 4;
        const __m256d x = _mm256_loadu_pd(points.x + i) - start_x;
        const __m256d z = _mm256_loadu_pd(points.z + i) - start_z;
        const __m256d cross = edge_x * z - edge_z * x;
        const __m256d along = edge_x * x + edge_z * z;
        const __m256d overshoot = along - _mm256_min_pd(_mm256_max_pd(along, low), high);
        const __m256d score = cross * cross + overshoot * overshoot;
        best_index = _mm256_blendv_pd(best_index, _mm256_min_pd(index, last),
                                      _mm256_cmp_pd(score, best, _CMP_GT_OQ));
        best = _mm256_max_pd(best, score);
        index += _mm256_set1_pd(4);
    }
    __m256d top = _mm256_max_pd(best, _mm256_permute2f128_pd(best, best, 1));
    top = _mm256_max_pd(top, _mm256_permute_pd(top, 5));
    __m256d first = _mm256_blendv_pd(index, best_index, _mm256_cmp_pd(best, top, _CMP_EQ_OQ));
    first = _mm256_min_pd(first, _mm256_permute2f128_pd(first, first, 1));
    first = _mm256_min_pd(first, _mm256_permute_pd(first, 5));
    return (struct farthest){top[0], (size_t)(long long)first[0]};
}
#endif

struct farthest keel_internal_farthest(struct columns points, size_t begin, size_t end,
                                       const struct chord *chord) {
#ifdef KEEL_AVX2
    if (begin + 4 <= end && KEEL_HAS_AVX2()) {
        return scan_avx2(points, begin, end, chord);
    }
#endif
    return scan(points, begin, end, chord);
}
