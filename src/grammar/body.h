/* The body of a lambda of one parameter, as a grammar of its own. */
#pragma once

#include "grammar/grammar.h"

/* Its programs take the whole's inputs, and then the parameter. It lives in `arena`, and borrows
 * from the whole. `origins` gets the whole's number for each of its rules. */
sunder_grammar sunder_grammar_of_body(const sunder_grammar *whole, uint32_t body,
                                      const sunder_type *parameter, sunder_arena *arena,
                                      const uint32_t **origins);
