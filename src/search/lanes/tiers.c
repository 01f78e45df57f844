#include "search/lanes/tiers.h"

#define DECLARE_BUILD(build)                                                             \
    extern const sunder_tier sunder_tier_##build##_16, sunder_tier_##build##_32,         \
        sunder_tier_##build##_64, sunder_boxed_tier_##build##_64;                        \
    static const sunder_tier *const build[SUNDER_PACKED_TIERS + 1] = {                   \
        &sunder_tier_##build##_16, &sunder_tier_##build##_32, &sunder_tier_##build##_64, \
        &sunder_boxed_tier_##build##_64}

DECLARE_BUILD(portable);
#ifdef __x86_64__
DECLARE_BUILD(avx2);
DECLARE_BUILD(avx512);
#endif

const sunder_tier *const *sunder_packed_tiers(sunder_kernels build)
{
    const bool any = build == SUNDER_KERNELS_AUTO;
#ifdef __x86_64__
    if ((any || build == SUNDER_KERNELS_AVX512) && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl"))
        return avx512;
    if ((any || build == SUNDER_KERNELS_AVX2) && __builtin_cpu_supports("avx2"))
        return avx2;
#endif
    return any || build == SUNDER_KERNELS_PORTABLE ? portable : NULL;
}

const sunder_named_kernel *sunder_tier_find(const sunder_tier *tier,
                                            const sunder_primitive *primitive)
{
    for (size_t f = 0; f < SUNDER_KERNEL_FAMILIES && tier->families[f]; f++)
        for (const sunder_named_kernel *entry = tier->families[f]; entry->primitive; entry++)
            if (sunder_primitive_is(primitive, entry->primitive))
                return entry;
    return NULL;
}
