/* Sums of probabilities. */
#pragma once

#include "grammar/grammar.h"

/* Rescales each non-terminal's rules so that their probabilities sum to 1. */
void sunder_grammar_normalise(sunder_grammar *grammar);
/* The same for one non-terminal, whose costs may have been negative. */
void sunder_nonterminal_normalise(sunder_grammar *grammar, uint32_t nonterminal);

/* Rescales the rules so that each non-terminal's probabilities sum to 1, while every whole
 * program's cost moves by the same amount: exactly if the grammar is finite, else very nearly. The
 * probabilities of all programs must have a finite sum. */
void sunder_grammar_condition(sunder_grammar *grammar);
