/* Packed lanes for a primitive that has no kernel, so that the others can keep theirs. */
#pragma once

#include "search/lanes/tiers.h"

/* The primitive's type, if all that it takes and gives is sure to fit packed lanes; else NULL. */
const sunder_type *sunder_forward_signature(const sunder_primitive *primitive,
                                            const sunder_tier *tier, sunder_arena *arena);
