/* What one non-terminal derives, such as the body of a lambda, as a grammar of its own. */
#pragma once

#include "grammar/grammar.h"

/* It lives in `arena`, and borrows from the whole. `origins` gets the whole's number for each of
 * its rules. */
sunder_grammar sunder_grammar_of_part(const sunder_grammar *whole, uint32_t start,
                                      sunder_arena *arena, const uint32_t **origins);

/* The same under a lambda of one parameter. Its programs take the whole's inputs, and then that. */
sunder_grammar sunder_grammar_of_body(const sunder_grammar *whole, uint32_t body,
                                      const sunder_type *parameter, sunder_arena *arena,
                                      const uint32_t **origins);
