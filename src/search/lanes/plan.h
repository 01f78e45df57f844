/* Which tiers hold a grammar's values, and how each of them runs each rule. */
#pragma once

#include "search/lanes/tiers.h"

typedef enum sunder_packing {
    SUNDER_PACK_NEVER,
    SUNDER_PACK_SAFELY,    /* if that is sure to lose no program */
    SUNDER_PACK_HOPEFULLY, /* also if a plug-in gives lists: the caller watches `outgrown` */
} sunder_packing;

typedef struct sunder_plan {
    const sunder_tier *const *tiers; /* narrowest first */
    uint32_t tier_count;
    bool guarded;                        /* a program may be defined where a part of it is not */
    const sunder_recipe *const *recipes; /* by rule, then by tier; NULL for an input or a literal */
} sunder_plan;

/* The processor must run the build. */
sunder_plan sunder_plan_make(const sunder_grammar *grammar, sunder_kernels build,
                             sunder_packing packing, sunder_arena *arena);
