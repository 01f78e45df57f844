/* Most unfolds that a search makes never stop, and the commonest of them can be told at sight. */
#pragma once

#include "lang/primitive.h"

/* True only if no seed that `step` makes from this one, which has failed `stop`, passes it. */
bool sunder_unfold_is_endless(sunder_value seed, const sunder_closure *stop,
                              const sunder_closure *step);
