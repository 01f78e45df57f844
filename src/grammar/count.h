#pragma once

#include "grammar/grammar.h"

/* Appends the exact number of programs in decimal, or "infinite". Fails, quickly, if the number
 * has too many digits to work out. */
bool sunder_grammar_count(const sunder_grammar *grammar, sunder_buffer *out, sunder_error *error);
