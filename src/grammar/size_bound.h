#pragma once

#include "grammar/grammar.h"

/* Keeps the programs of at most `size` nodes, with their probabilities conditional on that, so in
 * exactly their old order. Consumes `grammar`. NULL if the result would have too many rules. */
sunder_grammar *sunder_grammar_bound_size(sunder_grammar *grammar, uint32_t size,
                                          sunder_error *error);
