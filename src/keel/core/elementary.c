/* Elementary functions from + - * / and sqrt, which IEEE 754 rounds alike everywhere. Each brings
 * its argument near 0, and sums Taylor's series until a term is under 1e-16 of the result. */
#include "plane.h"

/* A quarter turn in three parts. The first two have 33 bits, so their multiples up to 2²⁰ are
 * exact. */
static const double QUARTER_TURN_PARTS[] = {0x1.921fb544p+0, 0x1.0b4611a6p-34,
                                            0x1.3198a2e037073p-69};

/* Of 0, 1/8, 2/8 and so on. */
static const double ARCTANGENTS[] = {0,
                                     0.12435499454676144,
                                     0.24497866312686414,
                                     0.35877067027057225,
                                     0.4636476090008061,
                                     0.5585993153435624,
                                     0.6435011087932844,
                                     0.7188299996216245,
                                     0.7853981633974483};

/* The coefficients after the first, in powers of -x²: 1/3!, 1/5!, ... and 1/2!, 1/4!, ... */
static const double SINE_TERMS[] = {
    1 / 6.,        1 / 120.,        1 / 5040.,          1 / 362880.,
    1 / 39916800., 1 / 6227020800., 1 / 1307674368000., 1 / 355687428096000.};
static const double COSINE_TERMS[] = {
    1 / 2.,       1 / 24.,        1 / 720.,         1 / 40320.,
    1 / 3628800., 1 / 479001600., 1 / 87178291200., 1 / 20922789888000.};
static const double ODD_TERMS[] = {1 / 3.,  1 / 5.,  1 / 7.,  1 / 9.,
                                   1 / 11., 1 / 13., 1 / 15., 1 / 17.};

/* c[0] x + c[1] x² + ... + c[7] x⁸, in pairs, so that few steps wait on each other. */
static inline double series(const double c[8], double x) {
    const double x2 = x * x;
    const double low = (c[0] + c[1] * x) + (c[2] + c[3] * x) * x2;
    const double high = (c[4] + c[5] * x) + (c[6] + c[7] * x) * x2;
    return x * (low + high * (x2 * x2));
}

/* Less its nearest whole number of quarter turns, an angle is within π/4. Past a million radians
 * the result is still on the circle, and the same everywhere, but off by 4e-17 of the angle. */
struct xz keel_internal_unit_at(double radians) {
    int quarters = 0;
    double x = fabs(radians) < 1e6 ? radians : fmod(radians, FULL_TURN);
    if (fabs(x) > HALF_TURN / 4) {
        quarters = (int)(x * (2 / HALF_TURN) + copysign(0.5, x));
        for (int i = 0; i < 3; i++) {
            x -= quarters * QUARTER_TURN_PARTS[i];
        }
    }
    return quarter_turned(
        (struct xz){1 + series(COSINE_TERMS, -x * x), x + x * series(SINE_TERMS, -x * x)},
        quarters);
}

/* By symmetry the slope t is in [0, 1]. With c the nearest eighth, the angle between the two slopes
 * has the tangent d = (t - c) / (1 + t c), which is within 1/16, and is d - d³/3 + d⁵/5 - ... */
double keel_internal_arctangent2(double y, double x) {
    const bool is_steep = fabs(y) > fabs(x);
    const double slope = is_steep ? fabs(x / y) : y == 0 && x == 0 ? 0 : fabs(y / x);
    if (isnan(slope)) {
        return NAN;
    }
    const int eighths = (int)(8 * slope + 0.5);
    const double d = (slope - eighths / 8.0) / (1 + slope * (eighths / 8.0));
    const double low = ARCTANGENTS[eighths] + (d + d * series(ODD_TERMS, -d * d));
    const double angle = is_steep ? HALF_TURN / 2 - low : low;
    return copysign(signbit(x) ? HALF_TURN - angle : angle, y);
}

/* A value is m 2ᵉ with m between √½ and √2. With s = (m - 1) / (m + 1), which is within 0.172,
 * the logarithm of m = (1 + s) / (1 - s) is 2 (s + s³/3 + s⁵/5 + ...). */
double keel_internal_logarithm(double value) {
    if (!(value > 0 && isfinite(value))) {
        return value == 0 ? -HUGE_VAL : value > 0 ? value : NAN;
    }
    int exponent = 0;
    double m = frexp(value, &exponent);
    if (m * m < 0.5) {
        m *= 2;
        exponent--;
    }
    const double s = (m - 1) / (m + 1);
    const double s6 = (s * s * s) * (s * s * s);
    const double rest = series(ODD_TERMS, s * s) + s6 * s6 * s6 * (1 / 19. + s * s / 21);
    return exponent * 0.6931471805599453 + 2 * (s + s * rest);
}

/* Scaling by a power of two is exact, and keeps the squares in range. */
double keel_internal_hypotenuse(double a, double b) {
    const double size = larger(fabs(a), fabs(b));
    const double scale = size > 0x1p500 ? 0x1p-600 : size < 0x1p-400 ? 0x1p700 : 1;
    return xz_length((struct xz){a * scale, b * scale}) / scale;
}
