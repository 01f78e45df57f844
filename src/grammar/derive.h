/* The way back: from a text to its term, and from a term to its rules. */
#pragma once

#include "grammar/grammar.h"

/* The most rules in what sunder_grammar_derive_term appends, since a `let` can double them. */
#define SUNDER_LONGEST_DERIVATION 4096

/* Appends a derivation of a term, which may hold lambdas. Each `let` is written out. False, and
 * nothing appended, if the grammar has none. */
bool sunder_grammar_derive_term(const sunder_grammar *grammar, const sunder_term *program,
                                sunder_derivation *derivation);

/* The term that a text spells in the grammar's own words; it shares its leaves with the grammar.
 * NULL on failure. */
const sunder_term *sunder_grammar_parse_term(const sunder_grammar *grammar, const char *text,
                                             sunder_arena *arena, sunder_error *error);
