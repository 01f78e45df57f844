/* Grammars and prefixes as text for people. */
#pragma once

#include "grammar/prefix.h"

/* Each non-terminal with its type and context, and under it its rules, likeliest first, with their
 * probabilities. Every line ends in a newline. */
void sunder_grammar_print(sunder_buffer *out, const sunder_grammar *grammar);

/* As a program with `?` for each hole: (TAKE (HEAD ?) ?) */
void sunder_prefix_print(sunder_buffer *out, const sunder_grammar *grammar,
                         const sunder_prefix *prefix);
