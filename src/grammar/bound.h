/* Bounds on a grammar that is already made, such as a task's own. */
#pragma once

#include "grammar/compile.h"

/* A new grammar of the programs within the bounds on depth, size and variable depth, each at its
 * old cost. NULL if it would have too many rules. */
sunder_grammar *sunder_grammar_bound(const sunder_grammar *grammar, const sunder_bounds *bounds,
                                     sunder_error *error);
