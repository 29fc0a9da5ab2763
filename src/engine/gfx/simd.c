// Choosing the kernels at run time.
#include "engine/gfx/kernels.h"

const char *simd_name(enum simd simd)
{
    static const char *const names[SIMD_COUNT] = {"auto", "scalar", "sse2", "avx2", "neon"};
    return names[simd];
}

const struct kernels *kernels_for(enum simd simd)
{
#ifdef __x86_64__
    if (simd == SIMD_SSE2)
        return &kernels_sse2;
    if (simd == SIMD_AVX2 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2"))
        return &kernels_avx2;
#elif defined(__aarch64__)
    if (simd == SIMD_NEON)
        return &kernels_neon;
#endif
    return simd == SIMD_SCALAR ? &kernels_scalar : NULL;
}

enum simd simd_resolve(enum simd simd)
{
    if (simd != SIMD_AUTO)
        return simd;
    enum simd best = SIMD_COUNT - 1;
    while (!kernels_for(best))
        best--;
    return best;
}

bool simd_is_available(enum simd simd)
{
    return kernels_for(simd_resolve(simd)) != NULL;
}
