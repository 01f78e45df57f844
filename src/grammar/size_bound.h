#pragma once

#include "grammar/grammar.h"

/* Keeps the programs of at most `size` nodes, in exactly their old order: at their old costs or,
 * if `conditional`, with their probabilities conditional on the bound. Consumes `grammar`. NULL if
 * the result would have too many rules. */
sunder_grammar *sunder_grammar_bound_size(sunder_grammar *grammar, uint32_t size, bool conditional,
                                          sunder_error *error);
