/* Packed lanes for a primitive that has no kernel, so that the others can keep theirs. */
#pragma once

#include "search/lanes/tiers.h"

/* The primitive's type, if all that it takes and gives has a packed form; else NULL. */
const sunder_type *sunder_forward_signature(const sunder_primitive *primitive, sunder_arena *arena);

/* Whether it can give a list that is longer than any it was given, for which a column has no room.
 * Of a plug-in's primitives nothing is known: if `hopeful`, they are taken not to. */
bool sunder_may_lengthen(const sunder_primitive *primitive, const sunder_tier *tier, bool hopeful,
                         sunder_arena *arena);
