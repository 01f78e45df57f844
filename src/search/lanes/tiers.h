/* Choosing among the builds of the tiers. */
#pragma once

#include "search/lanes/tier.h"
#include "task/settings.h"

#define SUNDER_PACKED_TIERS 3

extern const sunder_tier sunder_boxed_tier;

/* The packed tiers, narrowest first. NULL if this processor cannot run that build. */
const sunder_tier *const *sunder_packed_tiers(sunder_kernels build);
