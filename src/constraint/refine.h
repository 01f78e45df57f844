#pragma once

#include "grammar/grammar.h"
#include "lang/constraint.h"

/* A grammar of the programs that satisfy regular constraints, each derived as often as before and
 * at its old cost. Consumes `grammar`. NULL if the result would be too large. */
sunder_grammar *sunder_grammar_refine(sunder_grammar *grammar, const sunder_constraints *regular,
                                      sunder_error *error);
