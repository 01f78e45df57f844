/* Which tiers hold a grammar's values, and how each of them runs each rule. */
#pragma once

#include "search/lanes/tiers.h"

typedef struct sunder_plan {
    const sunder_tier *const *tiers; /* narrowest first */
    uint32_t tier_count;
    bool guarded;                        /* a program may be defined where a part of it is not */
    const sunder_recipe *const *recipes; /* by rule, then by tier; NULL for an input or a literal */
} sunder_plan;

/* Packed if that loses no program and `may_pack` allows it. The processor must run the build. */
sunder_plan sunder_plan_make(const sunder_grammar *grammar, sunder_kernels build, bool may_pack,
                             sunder_arena *arena);
