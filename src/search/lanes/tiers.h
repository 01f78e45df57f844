/* Choosing among the builds of the tiers. */
#pragma once

#include "search/lanes/tier.h"
#include "task/settings.h"

#define SUNDER_PACKED_TIERS 3

/* The packed tiers, narrowest first, and after them the boxed one. NULL if this processor cannot
 * run that build. */
const sunder_tier *const *sunder_packed_tiers(sunder_kernels build);

/* NULL if the tier has no kernel for the primitive's operation. */
const sunder_named_kernel *sunder_tier_find(const sunder_tier *tier,
                                            const sunder_primitive *primitive);

/* Room for so many rows, starting on a cache line. */
static inline void *sunder_tier_room(const sunder_tier *tier, uint32_t rows, sunder_arena *arena)
{
    char *room = sunder_arena_allocate(arena, rows * tier->row_size + 64);
    return room + (-(uintptr_t)room & 63);
}
