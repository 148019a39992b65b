/* Apart from internal.h, because immintrin.h takes longer to compile than most of keel's files. */
#ifndef KEEL_AVX2_H
#define KEEL_AVX2_H

/* GCC on 64-bit Windows spills AVX registers as if the stack were aligned to 32 bytes. It is not.
 * To have AVX2 there, pass -Wa,-muse-unaligned-vector-move -DKEEL_UNALIGNED_MOVES. */
#if defined(__x86_64__) && defined(__GNUC__) && !defined(_MSC_VER) && !defined(KEEL_PORTABLE) &&   \
    (!defined(_WIN32) || defined(__clang__) || defined(KEEL_UNALIGNED_MOVES))
#include <immintrin.h>
#define KEEL_AVX2 __attribute__((target("avx2")))
#define KEEL_HAS_AVX2() __builtin_cpu_supports("avx2")
#endif

#endif
