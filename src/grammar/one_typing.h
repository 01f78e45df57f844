#pragma once

#include "grammar/grammar.h"

/* Leaves one derivation of each term, though it may be typed in several ways, as (length empty) is.
 * Probabilities become conditional on that. `grammar` must derive a term in all its typings or in
 * none. Consumes it, and returns NULL if the result would be too large. */
sunder_grammar *sunder_grammar_keep_one_typing(sunder_grammar *grammar, sunder_error *error);
