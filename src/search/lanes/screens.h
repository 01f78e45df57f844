/* Quick tests that rule out most lanes of a string operation before any string is searched or
 * built, when only one result is of interest. */
#pragma once

#include "search/lanes/tier.h"

/* NULL if the primitive's operation has none. */
sunder_screen *sunder_screen_find(const sunder_primitive *primitive);
