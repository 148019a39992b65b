/* What keel needs of a compiler whose flags it does not choose. */
#ifndef KEEL_COMPILER_H
#define KEEL_COMPILER_H

/* The exact side test recovers what each sum rounded away, which a compiler that reorders sums
 * takes to be zero. One that assumes finite numbers drops the checks for NaN. */
#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(_M_FP_FAST) ||              \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error                                                                                             \
    "fast-math breaks keel's exact sides and NaN checks: give keel.c -fno-fast-math or /fp:precise"
#endif

/* Clang, and GCC before 12, have no macro that tells of reordering alone. A fused multiply-add
 * leaves sides exact, since their products are, but would change the last bits of everything else.
 */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#if __clang_major__ >= 13
#pragma clang fp reassociate(off)
#endif
#elif defined(__GNUC__)
/* Once it has vectorised them, GCC 12 drops the rounding of two doubles to floats and back. */
#pragma GCC optimize("fp-contract=off", "no-unsafe-math-optimizations", "no-tree-vectorize")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

/* keel leaves the last fields of a struct to be zero. */
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#endif

#endif
