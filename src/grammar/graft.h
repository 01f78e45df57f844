/* A task's mined constants, put into a compiled grammar in a tenth of the time of compiling. */
#pragma once

#include "grammar/grammar.h"
#include "lang/dsl.h"

/* `stock` was compiled from `dsl` with uniform weights, `every_typing`, no bound on size and no
 * constraints. `extended` differs from `dsl` only in the weights of scalar or string constants, and
 * in more of them at its end. Returns what compiling that would give, apart from the rounding of
 * costs; or NULL if a new constant has a type of which `dsl` has none, or the rules are too many.
 *
 * The result borrows from `stock`. Release with sunder_grammar_free. */
sunder_grammar *sunder_grammar_graft(const sunder_grammar *stock, const sunder_dsl *dsl,
                                     const sunder_dsl *extended);
