#include <keel/side.h>

#include "../core/avx2.h"
#include "../core/internal.h"

#include <float.h>
#include <stdint.h>
#include <string.h>

/* Two differences, two products and a subtraction round by less than this share of the products. */
#define ROUNDING_BOUND (2 * DBL_EPSILON)

/* The type that the compiler really computes doubles in. On an x87 that is wider, and a plain
 * double would be rounded again or not, as registers ran out. MinGW's double_t misses that. */
#if FLT_EVAL_METHOD == 2
typedef long double working;
#else
typedef double working;
#endif

/* Knuth's two-sum: *sum becomes the rounded total, and the result is what rounding dropped. */
static working add_exactly(working *sum, working term) {
    const working before = *sum;
    *sum = before + term;
    const working added = *sum - before;
    return (before - (*sum - added)) + (term - added);
}

/* A product of two floats fits a double exactly, so the value is a sum of four exact terms. They
 * are added into parts whose bits don't overlap, of which the largest carries the sign. */
static double exact_value(vec3s ship, vec3s heading, vec3s target) {
    working parts[4] = {(working)heading.x * target.z, -(working)heading.x * ship.z,
                        -(working)heading.z * target.x, (working)heading.z * ship.x};
    for (int i = 1; i < 4; i++) {
        for (int j = 0; j < i; j++) {
            parts[j] = add_exactly(&parts[i], parts[j]);
        }
    }
    const working value = ((parts[3] + parts[2]) + parts[1]) + parts[0];
    return isfinite(value) ? (double)value + 0.0 : NAN;
}

double keel_side_value(vec3s ship, vec3s heading, vec3s target) {
    const working leftward = heading.x * ((working)target.z - ship.z);
    const working rightward = heading.z * ((working)target.x - ship.x);
    const working value = leftward - rightward;
    /* NaN and infinity fail this test too. */
    if (fabs((double)value) > ROUNDING_BOUND * (fabs((double)leftward) + fabs((double)rightward))) {
        return (double)value;
    }
    return exact_value(ship, heading, target);
}

/* Finite and not zero. One look at the bits is quicker than four comparisons. */
static inline bool is_decisive(double excess, keel_side *side) {
    uint64_t bits = 0;
    memcpy(&bits, &excess, sizeof bits);
    *side = (keel_side)(1 - 2 * (int)(bits >> 63));
    return (bits >> 52 & 0x7ff) - 1 < 0x7fe;
}

/* The sign needs less. With the terms sorted by sign, the value is L - R, where each is a sum of
 * two exact products. Rounding keeps order, so if the rounded sums differ they decide, and if not,
 * what rounding dropped from each decides. */
static inline keel_side decide(const vec3s *ship, const vec3s *heading, const vec3s *target) {
    working left = (working)heading->x * target->z;
    working right = (working)heading->z * target->x;
    const working more_left = (working)heading->z * ship->x;
    const working more_right = (working)heading->x * ship->z;
    working excess = (left + more_left) - (right + more_right);
    keel_side side = KEEL_ON_LINE;
    if (!is_decisive((double)excess, &side)) {
        excess =
            excess == 0 ? add_exactly(&left, more_left) - add_exactly(&right, more_right) : NAN;
        side = isnan(excess) ? KEEL_SIDE_ERROR : (keel_side)((excess > 0) - (excess < 0));
    }
    return side;
}

keel_side keel_side_of(vec3s ship, vec3s heading, vec3s target) {
    return decide(&ship, &heading, &target);
}

/* Ships and targets of a batch. A step of 0 repeats one. */
struct batch {
    const keel_pose *ships;
    size_t ship_step;
    const vec3s *targets;
    size_t target_step;
    keel_side *sides;
};

/* Returns whether all were finite. */
static bool decide_each(const struct batch *batch, size_t begin, size_t end) {
    bool finite = true;
    for (size_t i = begin; i < end; i++) {
        const keel_pose *ship = &batch->ships[i * batch->ship_step];
        batch->sides[i] =
            decide(&ship->position, &ship->heading, &batch->targets[i * batch->target_step]);
        finite &= batch->sides[i] != KEEL_SIDE_ERROR;
    }
    return finite;
}

#ifdef KEEL_AVX2
_Static_assert(sizeof(keel_side) == sizeof(int), "sides are stored four at a time");

struct xz4 {
    __m256d x, z;
};

/* x and z of four vectors that lie `step` bytes apart. */
KEEL_AVX2 static inline struct xz4 load_four(const vec3s *first, size_t step) {
    const char *bytes = (const char *)first;
    const vec3s *second = (const vec3s *)(bytes + step);
    const vec3s *third = (const vec3s *)(bytes + 2 * step);
    const vec3s *fourth = (const vec3s *)(bytes + 3 * step);
    return (struct xz4){_mm256_cvtps_pd(_mm_setr_ps(first->x, second->x, third->x, fourth->x)),
                        _mm256_cvtps_pd(_mm_setr_ps(first->z, second->z, third->z, fourth->z))};
}

KEEL_AVX2 static inline __m256d dropped_from_sum(__m256d a, __m256d b) {
    const __m256d added = (a + b) - a;
    return (a - ((a + b) - added)) + (b - added);
}

KEEL_AVX2 static inline __m256d one_where_above(__m256d a, __m256d b) {
    return _mm256_and_pd(_mm256_cmp_pd(a, b, _CMP_GT_OQ), _mm256_set1_pd(1));
}

/* The steps are arguments so that each caller's constants fold, and repeated loads go. */
KEEL_AVX2 __attribute__((always_inline)) static inline bool
decide_fours(const struct batch *batch, size_t count, size_t ship_step, size_t target_step) {
    const keel_pose one_ship = batch->ships[0];
    const vec3s one_target = batch->targets[0];
    const __m256d zero = _mm256_setzero_pd();
    bool finite = true;
    for (size_t i = 0; i + 4 <= count; i += 4) {
        const keel_pose *ships = ship_step ? &batch->ships[i] : &one_ship;
        const struct xz4 ship = load_four(&ships->position, ship_step * sizeof *ships);
        const struct xz4 heading = load_four(&ships->heading, ship_step * sizeof *ships);
        const struct xz4 target =
            load_four(target_step ? &batch->targets[i] : &one_target, target_step * sizeof(vec3s));
        const __m256d left[] = {heading.x * target.z, heading.z * ship.x};
        const __m256d right[] = {heading.z * target.x, heading.x * ship.z};
        __m256d excess = (left[0] + left[1]) - (right[0] + right[1]);
        const __m256d tied = _mm256_cmp_pd(excess, zero, _CMP_EQ_OQ);
        if (_mm256_movemask_pd(tied)) {
            excess = _mm256_blendv_pd(
                excess, dropped_from_sum(left[0], left[1]) - dropped_from_sum(right[0], right[1]),
                tied);
        }
        const __m256d sign = one_where_above(excess, zero) - one_where_above(zero, excess);
        _mm_storeu_si128((__m128i *)&batch->sides[i], _mm256_cvtpd_epi32(sign));
        /* Only NaN and infinity survive a product with zero. */
        if (_mm256_movemask_pd(_mm256_cmp_pd(excess * zero, zero, _CMP_NEQ_UQ))) {
            finite &= decide_each(batch, i, i + 4);
        }
    }
    return decide_each(batch, count - count % 4, count) && finite;
}

KEEL_AVX2 static bool decide_avx2(const struct batch *batch, size_t count) {
    return batch->ship_step ? decide_fours(batch, count, 1, 0) : decide_fours(batch, count, 0, 1);
}
#endif

static keel_status decide_batch(const struct batch *batch, size_t count) {
    if (count == 0) {
        return KEEL_OK;
    }
    if (!batch->ships || !batch->targets || !batch->sides) {
        return KEEL_ERROR_ARGUMENT;
    }
#ifdef KEEL_AVX2
    if (KEEL_HAS_AVX2()) {
        return decide_avx2(batch, count) ? KEEL_OK : KEEL_ERROR_NOT_FINITE;
    }
#endif
    return decide_each(batch, 0, count) ? KEEL_OK : KEEL_ERROR_NOT_FINITE;
}

keel_status keel_sides_from_ships(const keel_pose *ships, size_t count, vec3s target,
                                  keel_side *sides) {
    return decide_batch(&(struct batch){ships, 1, &target, 0, sides}, count);
}

keel_status keel_sides_of_targets(keel_pose ship, const vec3s *targets, size_t count,
                                  keel_side *sides) {
    return decide_batch(&(struct batch){&ship, 0, targets, 1, sides}, count);
}

const char *keel_side_name(keel_side side) {
    switch (side) {
    case KEEL_LEFT:
        return "left";
    case KEEL_RIGHT:
        return "right";
    case KEEL_ON_LINE:
        return "on_line";
    case KEEL_SIDE_ERROR:
        break;
    }
    return "error";
}
