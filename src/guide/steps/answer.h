/* From a variable back to the program that computes it. */
#pragma once

#include "guide/steps/state.h"

/* A term in which `let` names each result that is read more than once. Replaces `derivation` with
 * that of the same program written out as a tree. NULL if the grammar has none, or the tree has
 * thousands of nodes. */
const sunder_term *sunder_answer_spell(const sunder_datum *result, const sunder_grammar *grammar,
                                       sunder_derivation *derivation, sunder_arena *arena);
