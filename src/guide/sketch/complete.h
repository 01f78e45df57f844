#pragma once

#include "guide/sketch/outline.h"

/* A grammar of the programs that complete any of the sketches, each derived as often as before and
 * at its old cost. NULL if it would be too large. */
sunder_grammar *sunder_easel_complete(sunder_easel *easel, const sunder_stroke *const *roots,
                                      uint32_t count, sunder_error *error);
