#pragma once

#include "grammar/grammar.h"

/* Makes one of the non-terminals that have the same context and, after that, the same rules.
 * Consumes `grammar`, which must come from a builder. NULL if the allowance is overdue. */
sunder_grammar *sunder_grammar_merge(sunder_grammar *grammar);
